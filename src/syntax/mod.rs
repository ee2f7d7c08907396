//! From text to a tree: the lexer cuts tokens, the layout pass shapes them into lines and blocks,
//! and the parser builds the tree.

pub mod ast;
mod error;
mod hints;
mod layout;
mod lexer;
mod parser;
mod pattern;
mod pieces;
mod problem;
mod readiness;
mod spelling;
mod token;
mod verbs;
mod walk;

pub use error::ParseError;
pub use hints::{Counterpart, RuleOf as Rule, Tongue, is_file_extension, terminal_advice};
pub use lexer::is_identifier;
pub use pieces::{Piece, PieceKind, pieces};
pub use readiness::{Readiness, readiness};
pub use spelling::closest;
pub use token::KEYWORDS;
pub use verbs::{Dialect, VerbForm, Verbs};
pub use walk::Node;

use crate::source::Span;

#[derive(Debug)]
pub struct Parsed {
    pub body: ast::Block,
    /// The typographic characters that were read as the ASCII ones they stand for.
    pub repairs: Vec<Span>,
}

pub fn parse(text: &str, dialect: Dialect) -> Result<Parsed, ParseError> {
    let layout = layout::lay_out(text);
    let body =
        error::conclude(text, dialect, &layout, parser::program(text, &layout.tokens, dialect))?;
    Ok(Parsed { body, repairs: layout.repairs })
}

/// Parses what `eval` is given.
pub fn parse_expression(text: &str) -> Result<ast::Expr, ParseError> {
    let layout = layout::lay_out(text);
    error::conclude(text, Dialect::Python, &layout, parser::lone_expression(text, &layout.tokens))
}

#[cfg(test)]
mod tests;
