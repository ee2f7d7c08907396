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

/// A piece of the user's text, short enough to be quoted in a hint.
pub fn abridge(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    let kept: String = text.chars().take_while(|&c| c != '\n').take(MAX_CHARS).collect();
    if kept.len() < text.len() { kept + "…" } else { kept }
}
