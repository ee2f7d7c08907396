//! The trials of the réussite's `haut_of_int` and `faitjeu`, whatever a height or a card is made of.

use super::candidate::Candidate;
use super::scripts::Scripts;
use crate::grading::step::{Expect, Step};
use crate::models::reussite::{Carte, Haut};

/// A deck of 32 with a repeated card shows it almost every time.
const DECKS: usize = 5;

fn gives(code: String, value: impl ToString) -> Vec<Step> {
    vec![Step { code, expect: Expect::Repr(value.to_string()) }]
}

pub fn haut_of_int(candidate: &Candidate, function: &str) -> Scripts {
    let mut scripts =
        Vec::from_iter((7..=14).map(|n| gives(format!("{function}({n}) is None"), "False")));
    scripts.push(gives(format!("len({{repr({function}(n)) for n in range(7, 15)}})"), 8));
    // A copy that spells the figures out must not mix them up.
    for (n, haut) in (7..).zip(Haut::ALL).skip(4) {
        let is_named = |n: &str| {
            format!("str({function}({n})).lower().endswith('{}')", haut.nom().to_lowercase())
        };
        if candidate.holds(&format!("any({} for n in range(7, 15))", is_named("n"))) {
            scripts.push(gives(is_named(&n.to_string()), "True"));
        }
    }
    let refusal = |n| vec![Step { code: format!("{function}({n})"), expect: Expect::Refusal }];
    scripts.extend([6, 15, 0, -1].map(refusal));
    Scripts { scripts, ..Scripts::default() }
}

pub fn faitjeu(candidate: &Candidate, function: &str) -> Scripts {
    let has_accessors =
        candidate.accepts(&format!("x = {{(haut(c), coul(c)) for c in {function}(2)}}"));
    let card = if has_accessors { "(haut(c), coul(c))" } else { "str(c)" };
    let deck = format!("{card} for c in {function}({})", Carte::COUNT);
    let mut scripts = Vec::from_iter(
        [1, 2, 0, 5, Carte::COUNT].map(|n| gives(format!("len({function}({n}))"), n)),
    );
    scripts.push(
        [gives(format!("len({function}(3))"), 3), gives(format!("len({function}(3))"), 3)].concat(),
    );
    let sizes = format!("{{len({{{deck}}}) for _ in range({DECKS})}}");
    scripts.push([vec![Step::seed()], gives(sizes, format!("{{{}}}", Carte::COUNT))].concat());
    scripts.push(gives(format!("[{deck}] == [{deck}]"), "False"));
    Scripts { scripts, ..Scripts::default() }
}
