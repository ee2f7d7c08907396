//! What is wrong with a text, as data: the shell decides how it looks.

use super::Span;

/// A reason why source cannot be run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub kind: DiagnosticKind,
    /// CPython's wording, where CPython refuses the same text.
    pub message: String,
    pub span: Span,
    /// The likely cause and its mend, in French.
    pub hint: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiagnosticKind {
    Syntax,
    Indentation,
    Tab,
    /// Valid Python that pupitre does not have. It is a `SyntaxError`, but not the author's fault.
    Unsupported,
}
