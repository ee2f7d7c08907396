//! From text to a tree.

pub mod ast;
mod verbs;

pub use verbs::{Dialect, VerbForm, Verbs};
