//! The parser's tests. Most compare the tree of a text with that of a plainer text.

mod commands;
mod errors;
mod properties;
mod python;

use super::*;
use crate::source::Diagnostic;

struct SomeVerbs;

const VERBS: [&str; 7] = ["enfiler", "echanger", "taille", "reduc", "carte", "proposer", "creer"];
pub const COMMANDS: Dialect = Dialect::Commands(&SomeVerbs);

impl Verbs for SomeVerbs {
    fn verb(&self, name: &str) -> Option<VerbForm> {
        match name {
            "proposer" => Some(VerbForm::Words),
            "creer" | "créer" => Some(VerbForm::Naming),
            _ => VERBS.contains(&name).then_some(VerbForm::Expressions),
        }
    }

    fn nearest(&self, name: &str) -> Option<String> {
        closest(name, VERBS).map(String::from)
    }
}

/// A tree without its spans.
fn shape(tree: impl std::fmt::Debug) -> String {
    let dump = format!("{tree:?}");
    let pieces = dump.split("Span {").enumerate();
    pieces
        .map(|(at, piece)| if at == 0 { piece } else { piece.split_once('}').unwrap().1 })
        .collect()
}

fn tree(text: &str, dialect: Dialect) -> ast::Block {
    parse(text, dialect).unwrap_or_else(|error| panic!("{text:?}: {error:?}")).body
}

fn error(text: &str, dialect: Dialect) -> Diagnostic {
    parse(text, dialect).expect_err(text).diagnostic
}

fn assert_same(text: &str, plain: &str) {
    assert_eq!(shape(tree(text, Dialect::Python)), shape(tree(plain, Dialect::Python)), "{text}");
}
