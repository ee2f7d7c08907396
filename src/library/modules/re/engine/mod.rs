//! Python's regular expressions, with no interpreter type: text → tree → program → matcher.
//!
//! A subject is bytes, UTF-8 for a string, and positions in it are byte offsets.

mod class;
mod compile;
mod escape;
mod fault;
mod group;
mod matcher;
mod parse;
mod reader;
mod start;
mod template;
mod text;
mod tree;

pub use compile::Program;
pub use fault::Fault;
pub use matcher::{Goal, Matcher, Progress, Span};
pub use template::{Piece, parse_template};
pub use tree::{Alphabet, Flags};
