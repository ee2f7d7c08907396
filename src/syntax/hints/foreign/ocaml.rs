//! The OCaml of the réussite: `let`, `type`, `match`, lists, and calls without parentheses.

use super::Tongue::OCaml;
use super::{Counterpart, Word, cut, dotted, group, has, outside_brackets, split, texts, trimmed};
use crate::syntax::Dialect;
use crate::syntax::hints::{Rule, Scene, parses};

/// Infix operators, and Python's.
const OPERATORS: &[(&[&str], &str)] = &[
    (&["=", "=="], "=="),
    (&["<>", "!="], "!="),
    (&["&&"], "and"),
    (&["||"], "or"),
    (&["+", "+.", "@", "^"], "+"),
    (&["-", "-."], "-"),
    (&["*", "*."], "*"),
    (&["/."], "/"),
    (&["/"], "//"),
    (&["mod"], "%"),
    (&["<"], "<"),
    (&["<="], "<="),
    (&[">"], ">"),
    (&[">="], ">="),
];

/// Words that a translation gives up on.
const RESERVED: [&str; 10] =
    ["let", "match", "function", "fun", "then", "begin", "end", "do", "when", "ref"];

fn line<'a, 'w>(scene: &'w Scene<'a>) -> &'w [Word<'a>] {
    trimmed(&scene.written, &[";;"])
}

/// `(* … *)` has no other meaning in Python, where a lone `(*` may start a spread.
pub const COMMENT: Rule = Rule {
    catches: ("(* l'as vaut 14 *)", "OCaml ; en Python, un commentaire commence par « # »"),
    passes: "print(* )",
    advise: |scene| {
        let (before, rest) = scene.physical.split_once("(*")?;
        let is_apart = before.is_empty() || before.ends_with(' ') && !before.contains(['"', '\'']);
        (is_apart && (rest.contains(" *)") || before.trim().is_empty() && rest.starts_with(' ')))
            .then(|| OCaml.explain("un commentaire commence par « # »."))
    },
};

/// `let` defines a function if it has parameters, and else a variable.
pub const LET: Rule = Rule {
    catches: ("let rec reussite jeu =", "OCaml ; en Python, écrivez « def reussite(jeu): »"),
    passes: "let x = 3;",
    advise: |scene| {
        let words = line(scene);
        // One semicolon at the end is JavaScript's.
        let definition = match *texts(words) {
            ["let", .., ";"] => return None,
            ["let", "rec", ..] => &words[2..],
            ["let", ..] => &words[1..],
            _ => return None,
        };
        let (head, body) = cut(definition, "=")?;
        let body = cut(body, "in").filter(|_| !has(body, "let")).map_or(body, |(body, _)| body);
        let value = || expression(body).filter(|value| parses(value));
        let (name, mut parameters) = match *texts(head) {
            ["_"] | ["(", ")"] => return Some(OCaml.say(&value()?)),
            ["(", ..] | [_, ",", ..] => {
                let names: Vec<_> =
                    head.iter().filter(|word| word.is_name()).map(|it| it.text).collect();
                return Some(OCaml.say(&format!(
                    "{} = {}",
                    names.join(", "),
                    value().unwrap_or("…".into())
                )));
            }
            [name, ..] if head[0].is_name() => (name, parameters(&head[1..])),
            _ => return None,
        };
        let is_function = head.get(1).is_some_and(|next| next.text != ":");
        match *texts(body) {
            ["function", ..] => parameters.push("x"),
            ["ref", ..] if !is_function => {
                return Some(OCaml.say(&format!("{name} = {}", expression(&body[1..])?)));
            }
            _ if !is_function => {
                return Some(OCaml.say(&format!("{name} = {}", value().unwrap_or("…".into()))));
            }
            _ => {}
        }
        let header = format!("def {name}({}):", parameters.join(", "));
        Some(match value().filter(|value| parses(&format!("x = {value}"))) {
            Some(value) => OCaml.say(&format!("{header} return {value}")),
            None => OCaml.explain(&format!(
                "écrivez « {header} », puis son corps indenté, qui donne son résultat par return."
            )),
        })
    },
};

/// The names in `h (c : carte) ()`.
fn parameters<'a>(words: &[Word<'a>]) -> Vec<&'a str> {
    let words = cut(words, ":").map_or(words, |(parameters, _)| parameters);
    let name = |at: usize| match group(&words[at..]) {
        Some((inside, _)) => {
            split(inside, ",").iter().filter_map(|it| it.first()).copied().collect()
        }
        None => vec![words[at]],
    };
    outside_brackets(words).flat_map(name).filter(Word::is_name).map(|word| word.text).collect()
}

/// Python declares no type. Those of the handout are pupitre's own.
pub const TYPE: Rule = Rule {
    catches: ("type carte = { h : haut; c : coul }", "pupitre fournit déjà « carte »"),
    passes: "type de carte = 3",
    advise: |scene| {
        let ["type", name, "=", ..] = *texts(line(scene)) else { return None };
        // Python has `type` too, and writes `list[int]`.
        let marks: &[&str] =
            if has(&scene.written, "[") { &[";;", "of"] } else { &[";;", "of", ";", "|", "list"] };
        let is_marked =
            line(scene).len() == 3 || marks.iter().any(|mark| has(&scene.written, mark));
        let instead = match scene.dialect {
            Dialect::Commands(verbs) if verbs.verb(name).is_some() => {
                format!("pupitre fournit déjà « {name} », voyez « aide {name} ».")
            }
            _ => "employez des chaînes, des tuples, ou une classe.".into(),
        };
        is_marked.then(|| OCaml.explain(&format!("un type ne se déclare pas ainsi : {instead}")))
    },
};

/// The handout shows what OCaml answers to each definition, which is nothing to type.
pub const SIGNATURE: Rule = Rule {
    catches: ("val carte : int -> string -> carte = <fun>", "« def carte(a, b): »"),
    passes: "val x = 3",
    advise: |scene| {
        let ["val", name, ":", first, ..] = *texts(line(scene)) else { return None };
        let arrows = split(line(scene), "->").len() - 1;
        let count = if first == "unit" { 0 } else { arrows.min(4) };
        (arrows > 0).then(|| {
            format!(
                "c'est le type qu'OCaml affiche pour {name}, et non du code ; \
                 en Python, cette fonction commence par « def {name}({}): ».",
                ["a", "b", "c", "d"][..count].join(", ")
            )
        })
    },
};

/// Python's `match` has a colon, and a `case` on each line.
pub const MATCH: Rule = Rule {
    catches: ("match jeu with", "« match jeu: »"),
    passes: "match jeu:",
    advise: |scene| {
        let words = line(scene);
        let subject = match *texts(words) {
            ["match", subject, "with", ..] => subject,
            ["match", ..] if has(words, "with") => "valeur",
            ["|", ..] if has(words, "->") => "valeur",
            ["|", _, ..] if words[1].is_capitalised() => "valeur",
            _ => return None,
        };
        Some(OCaml.explain(&format!(
            "distinguez les cas par if et elif, ou par « match {subject}: » suivi de lignes \
             indentées, comme « case 11: », « case []: » ou « case [x, *reste]: »."
        )))
    },
};

/// Lines that Python has no use for, or says in its own way.
pub const STATEMENT: Rule = Rule {
    catches: ("for i = 1 to 32 do", "« for i in range(1, 32 + 1): »"),
    passes: "open Fichier.txt",
    advise: |scene| {
        let words = line(scene);
        match *texts(words) {
            ["open", "Graphics"] => Some(OCaml.explain(
                "retirez cette ligne : open_graph, moveto et les autres sont déjà dans pupitre.",
            )),
            ["open", "List" | "Random" | "Printf"] => Some(OCaml.explain("retirez cette ligne.")),
            ["exception", name, ..] if words[1].is_capitalised() && !has(words, ":") => {
                Some(OCaml.say(&format!("class {name}(Exception): pass")))
            }
            ["for", variable, "=", ..] => {
                let (bounds, _) = cut(&words[3..], "do")?;
                let up = cut(bounds, "to").map(|bounds| (bounds, "+ 1"));
                let ((start, end), past) =
                    up.or_else(|| Some((cut(bounds, "downto")?, "- 1, -1")))?;
                let (start, end) = (expression(start)?, expression(end)?);
                Some(OCaml.say(&format!("for {variable} in range({start}, {end} {past}):")))
            }
            [name, ":=", ..] if has(words, "!") => {
                Some(OCaml.say(&format!("{name} = {}", expression(&words[2..])?)))
            }
            [_, ".", "(", ..] if let Some((target, value)) = cut(words, "<") => {
                let value = value.split_first().filter(|(minus, _)| minus.text == "-")?.1;
                Some(OCaml.say(&format!("{} = {}", expression(target)?, expression(value)?)))
            }
            ["if", ..] if !has(words, "else") => {
                let (test, then) = cut(&words[1..], "then")?;
                let is_marked = is_marked(words) || has(test, "&&") || has(test, "||");
                let python = format!("if {}: {}", expression(test)?, expression(then)?);
                (is_marked && parses(&python)).then(|| OCaml.say(&python))
            }
            _ => None,
        }
    },
};

/// `;;`, `::`, `fun` or a function of its library shows OCaml.
pub const EXPRESSION: Rule = Rule {
    catches: (
        "List.map (fun c -> [c]) (faitjeu 32);;",
        "« list(map(lambda c: [c], faitjeu(32))) »",
    ),
    passes: "t[1::2] 3",
    advise: |scene| {
        let words = line(scene);
        let (start, value) = match *texts(words) {
            [name, "=", ..] => (format!("{name} = "), &words[2..]),
            ["return", ..] => ("return ".into(), &words[1..]),
            _ => (String::new(), words),
        };
        let is_ended = words.len() < scene.written.len();
        let is_choice = has(words, "then") && has(words, "else");
        let python = expression(value).map(|value| start + &value).filter(|python| parses(python));
        match python {
            Some(python) if is_ended || is_choice || is_marked(words) => Some(OCaml.say(&python)),
            _ => is_ended.then(|| OCaml.explain("une ligne ne se termine pas par « ;; ».")),
        }
    },
};

fn is_marked(words: &[Word]) -> bool {
    let is_library = |at: usize| {
        let is_member = at > 0 && words[at - 1].text == ".";
        !is_member && Counterpart::of(&dotted(&words[at..]).0).is_some_and(|it| it.tongue == OCaml)
    };
    let is_cons = |word: &Word| word.text == "::" && word.is_spaced;
    (0..words.len()).any(is_library)
        || words.iter().any(is_cons)
        || cut(words, "::").is_some()
        || has(words, "fun") && has(words, "->")
        || has(words, "[|")
        || words.windows(2).any(|it| matches!(it[0].text, "+." | "*." | "/.") && it[1].is_spaced)
}

/// The same expression in Python. The two languages rank their common operators alike.
fn expression(words: &[Word]) -> Option<String> {
    match *texts(words) {
        ["fun", ..] => {
            let (head, body) = cut(&words[1..], "->")?;
            return Some(format!("lambda {}: {}", parameters(head).join(", "), expression(body)?));
        }
        ["if", ..] => {
            let (test, branches) = cut(&words[1..], "then")?;
            let (then, otherwise) = cut(branches, "else")?;
            let [then, test, otherwise] = [then, test, otherwise].map(expression);
            return Some(format!("{} if {} else {}", then?, test?, otherwise?));
        }
        _ => {}
    }
    if let Some((first, others)) = cut(words, ",") {
        return Some(format!("{}, {}", expression(first)?, expression(others)?));
    }
    if let Some((head, tail)) = cut(words, "::") {
        // A comparison would bind less tightly than the list being built.
        let is_plain = !["=", "<>", "&&", "||", "@"].iter().any(|sign| cut(head, sign).is_some());
        return is_plain.then_some(format!("[{}] + {}", expression(head)?, right_operand(tail)?));
    }
    let operator = |at: usize| {
        let &(_, python) = OPERATORS.iter().find(|(signs, _)| signs.contains(&words[at].text))?;
        Some((at, python))
    };
    match outside_brackets(words).find_map(operator) {
        Some((0, "-")) => Some(format!("-{}", expression(&words[1..])?)),
        Some((at, python)) => Some(format!(
            "{} {python} {}",
            application(&words[..at])?,
            right_operand(&words[at + 1..])?
        )),
        None => application(words),
    }
}

/// Python's `if` would take in the operator on its left.
fn right_operand(words: &[Word]) -> Option<String> {
    expression(words).map(|it| if words[0].text == "if" { format!("({it})") } else { it })
}

/// `f a (g b)`, or a single operand.
fn application(words: &[Word]) -> Option<String> {
    match *texts(words) {
        ["not", ..] => return Some(format!("not {}", application(&words[1..])?)),
        ["raise", ..] => {
            let exception = group(&words[1..]).map_or(&words[1..], |(inside, _)| inside);
            let python = application(exception)?;
            return Some(format!("raise {}", python.trim_start_matches("raise ")));
        }
        _ => {}
    }
    let (function, mut rest) = operand(words)?;
    let (is_applied, mut args) = (!rest.is_empty(), Vec::new());
    while !rest.is_empty() {
        let (argument, others) = match group(rest) {
            Some(([], others)) if rest[0].text == "(" => (None, others),
            Some((inside, others)) if rest[0].text == "(" && cut(inside, ",").is_none() => {
                (Some(expression(inside)?), others)
            }
            _ => operand(rest).map(|(argument, others)| (Some(argument), others))?,
        };
        args.extend(argument);
        rest = others;
    }
    match Counterpart::of(&function) {
        Some(known) => Some(known.applied_to(&args)),
        None if !is_applied => Some(function),
        None => words[0].is_name().then(|| format!("{function}({})", args.join(", "))),
    }
}

/// The Python for the operand that `words` start with, and the words that are left.
fn operand<'a, 'w>(words: &'w [Word<'a>]) -> Option<(String, &'w [Word<'a>])> {
    let first = words.first()?;
    let (mut python, mut rest) = match first.text {
        "!" => return operand(&words[1..]),
        "(" => group(words)
            .and_then(|(inside, rest)| Some((format!("({})", expression(inside)?), rest)))?,
        "[" | "[|" => {
            let (inside, rest) = group(words)?;
            let items: Option<Vec<_>> = split(inside, ";").into_iter().map(expression).collect();
            (format!("[{}]", items?.join(", ")), rest)
        }
        "true" => ("True".into(), &words[1..]),
        "false" => ("False".into(), &words[1..]),
        text if first.is_literal() => (text.into(), &words[1..]),
        text if first.is_name() && !RESERVED.contains(&text) => dotted(words),
        _ => return None,
    };
    while let [dot, others @ ..] = rest
        && dot.text == "."
    {
        let (index, others) = group(others)?;
        python += &format!("[{}]", expression(index)?);
        rest = others;
    }
    Some((python, rest))
}
