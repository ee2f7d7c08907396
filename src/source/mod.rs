//! Users' text: decoding it, pointing into it, and saying what is wrong with it.

mod diagnostic;
mod file;

pub use diagnostic::{Diagnostic, DiagnosticKind};
pub use file::{SourceFile, Span};
