//! Commands and calls that lack parentheses where they need them.

use super::foreign::{Word, spelt, texts};
use super::{Rule, Scene};
use crate::syntax::Dialect;
use crate::syntax::token::{Punct, TokenKind};

/// Built-in functions that are often written as if they were keywords.
const FUNCTIONS: [&str; 9] = ["range", "len", "input", "int", "float", "str", "sum", "max", "min"];

fn is_verb(scene: &Scene, at: usize) -> bool {
    let Dialect::Commands(verbs) = scene.dialect else { return false };
    scene.kind(at) == TokenKind::Name && verbs.verb(scene.word(at)).is_some()
}

/// The call of the word at `function` on the simple operands that follow it.
fn as_call(scene: &Scene, function: usize) -> String {
    let is_simple = |&at: &usize| {
        matches!(scene.kind(at), TokenKind::Name | TokenKind::Number(_) | TokenKind::Str(_))
    };
    let args: Vec<_> =
        (function + 1..).take_while(is_simple).map(|at| scene.excerpt(at, at)).collect();
    let is_whole = !args.is_empty()
        && !matches!(
            scene.word(function + args.len() + 1),
            "(" | "[" | "." | "+" | "-" | "*" | "/"
        );
    format!("{}({})", scene.word(function), if is_whole { args.join(", ") } else { "…".into() })
}

/// Commands make one forget that a method, or a function of Python's, is never one.
pub const FUNCTION_AS_COMMAND: Rule = Rule {
    catches: ("P.enfiler 1", "« P.enfiler(1) »"),
    passes: "P.x y z = 1",
    advise: |scene| {
        let (function, name) = (scene.before(), scene.word(scene.before()));
        if !scene.is_juxtaposed(scene.at) || scene.kind(function) != TokenKind::Name {
            return None;
        }
        let is_method = function > 1 && scene.kind(function - 1) == Punct::Dot;
        // At the start of a line, `sum 0` may as well lack its `=`.
        let is_known = (function > 0 || scene.kind(1) == TokenKind::Name)
            && (FUNCTIONS.contains(&name) || name.ends_with("Error"));
        let is_last = scene.line[scene.at..].iter().all(|token| token.kind != Punct::Assign);
        let is_statement = function == 2 && (scene.line.len() == 4 || is_verb(scene, function));
        let object = match is_method {
            true if is_statement || is_verb(scene, function) => {
                scene.excerpt(function - 2, function - 1)
            }
            false if is_known => String::new(),
            _ => return None,
        };
        is_last.then(|| {
            format!("cet appel demande des parenthèses : « {object}{} ».", as_call(scene, function))
        })
    },
};

/// In `if est_vide P:`, nothing would tell where the arguments stop.
pub const COMMAND_IN_EXPRESSION: Rule = Rule {
    catches: ("l = [carte 14 'Pique']", "« carte(14, 'Pique') »"),
    passes: "l = [valet 14]",
    advise: |scene| {
        // The parser stops at the argument if no command may start there, or else at a comma.
        let verb =
            scene.at.checked_sub(if scene.kind(scene.at) == Punct::Comma { 2 } else { 1 })?;
        (verb > 0 && is_verb(scene, verb) && scene.is_juxtaposed(verb + 1)).then(|| {
            let call = as_call(scene, verb);
            format!("une commande sans parenthèses doit être seule : ici, écrivez « {call} ».")
        })
    },
};

/// `P empiler 1` has the order of a method and the spaces of a command.
pub const VERB_AFTER_OBJECT: Rule = Rule {
    catches: ("F enfiler 1", "« enfiler F 1 »"),
    passes: "je veux enfiler",
    advise: |scene| {
        let [object, verb, rest @ ..] = &*scene.written else { return None };
        let is_simple = |word: &Word| word.is_name() || word.is_literal();
        let is_short = object.is_name() && rest.len() <= 2 && rest.iter().all(is_simple);
        (scene.at == 1 && is_verb(scene, 1) && is_short).then(|| {
            let command = format!("{} {} {}", verb.text, object.text, spelt(rest));
            let call = format!("{}.{}({})", object.text, verb.text, texts(rest).join(", "));
            format!(
                "le verbe vient en premier, « {} », ou après un point, « {call} ».",
                command.trim_end()
            )
        })
    },
};

/// An unknown word before an argument is no call in Python, so it was meant for a command.
pub const MISSPELT_VERB: Rule = Rule {
    catches: ("enfiller 5", "« enfiler » ?"),
    passes: "Carte c = 5",
    advise: |scene| {
        let Dialect::Commands(verbs) = scene.dialect else { return None };
        let word = scene.word(scene.before());
        let is_in_place = scene.is_juxtaposed(scene.at)
            && (scene.at == 1 || matches!(scene.word(scene.at - 2), "=" | "("))
            && scene.kind(scene.at + 1) != Punct::Assign;
        if !is_in_place
            || scene.kind(scene.before()) != TokenKind::Name
            || is_verb(scene, scene.before())
        {
            return None;
        }
        verbs.nearest(word).map(|meant| super::slips::suggest(word, &meant))
    },
};
