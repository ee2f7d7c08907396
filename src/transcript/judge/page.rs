//! What the claims of a page tell when they are taken together.

use std::collections::{HashMap, HashSet};

use super::Case;
use super::stand_in::{self, Fit};
use crate::shell::outline::Name;
use crate::transcript::document::first_word;
use crate::transcript::resolve::{Key, Standing};
use crate::transcript::run::Use;

#[derive(Default)]
pub(super) struct Findings {
    /// For each guess, by how many the results that agree with it outnumber those that differ.
    support: HashMap<Key, Support>,
    /// The built-in objects that the page displays exactly as pupitre does.
    pub confirmed_stand_ins: HashSet<Name>,
    /// Whether it keeps to Python 2's `print`.
    pub is_python_2: bool,
}

#[derive(Default)]
struct Support {
    agreeing: usize,
    differing: usize,
}

impl Findings {
    pub fn of<'c>(cases: impl Iterator<Item = Case<'c>>) -> Self {
        /// One `print x` is a slip.
        const FEWEST_OLD_PRINTS: usize = 2;
        let mut findings = Self::default();
        let (mut old_prints, mut new_prints) = (0, 0);
        for case in cases {
            let is_telling = !case.comparison.expected.is_empty()
                || case.seen.run.failure.is_some()
                || case.is_assertion();
            let guesses = case.seen.basis.iter().filter(|it| it.standing == Standing::Likely);
            for guess in guesses.filter(|_| is_telling && case.evidence.is_clean()) {
                let support = findings.support.entry(guess.statement.key()).or_default();
                support.agreeing += usize::from(case.evidence.agrees());
                support.differing += usize::from(case.evidence.differs());
            }
            if let Some(Fit::Confirmed(name)) = stand_in::fit(&case) {
                findings.confirmed_stand_ins.insert(name);
            }
            for statement in case.page.statements_of(case.claim) {
                let prints = || {
                    statement.code.lines().any(|line| {
                        first_word(line.trim_start()) == "print"
                            && !line.trim_start()["print".len()..].trim_start().starts_with('(')
                    })
                };
                old_prints += usize::from(statement.error.is_some() && prints());
                new_prints += usize::from(statement.names.calls.contains("print"));
            }
        }
        findings.is_python_2 = old_prints >= FEWEST_OLD_PRINTS && old_prints > new_prints;
        findings
    }

    /// A guess is confirmed once the page agrees with it at least as often as it differs.
    pub fn confirms(&self, used: &Use) -> bool {
        let support = self.support.get(&used.statement.key());
        used.standing == Standing::Sure
            || support.is_some_and(|it| it.agreeing > 0 && it.agreeing >= it.differing)
    }
}
