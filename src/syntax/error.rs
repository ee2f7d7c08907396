//! Chooses what to report when a text does not parse, and whether more text could mend it.

use super::Dialect;
use super::hints::hint;
use super::layout::Layout;
use super::parser::Failure;
use super::problem::{Problem, line_number};
use super::token::TokenKind;
use crate::source::{Diagnostic, DiagnosticKind, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub diagnostic: Diagnostic,
    pub flaw: Flaw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The text stops too early: more lines could make it valid.
    NeedsMore,
    Invalid,
}

impl From<ParseError> for Diagnostic {
    fn from(error: ParseError) -> Self {
        error.diagnostic
    }
}

/// The outcome of a parse, given what the layout pass and the parser each found.
pub fn conclude<T>(
    text: &str,
    dialect: Dialect,
    layout: &Layout,
    parsed: Result<T, Failure>,
) -> Result<T, ParseError> {
    blame(text, layout, parsed).map_err(|(problem, span, flaw)| {
        let hint = hint(text, dialect, &layout.tokens, problem, span);
        let diagnostic =
            Diagnostic { kind: problem.kind(), message: problem.to_string(), span, hint };
        ParseError { diagnostic, flaw }
    })
}

/// As [`conclude`], without the words.
pub fn blame<T>(
    text: &str,
    layout: &Layout,
    parsed: Result<T, Failure>,
) -> Result<T, (Problem, Span, Flaw)> {
    Err(match (parsed, layout.fault) {
        (Ok(tree), None) => return Ok(tree),
        (Err(failure), None) => (failure.problem, failure.span, flaw_of_failure(failure, layout)),
        (Err(failure), Some((problem, span))) if failure.tokens_left > 1 => {
            let reached = layout.tokens[layout.tokens.len() - failure.tokens_left as usize].span;
            if outranks(problem, span, failure.problem, reached, text) {
                (problem, span, Flaw::Invalid)
            } else {
                (failure.problem, failure.span, Flaw::Invalid)
            }
        }
        (_, Some((problem, span))) => (problem, span, flaw_of_fault(problem, span, text)),
    })
}

/// Whether a fault further down explains the parser's failure at `reached`, as CPython judges it.
fn outranks(fault: Problem, span: Span, failure: Problem, reached: Span, text: &str) -> bool {
    match fault {
        _ if failure == Problem::UnexpectedIndent
            || failure.kind() == DiagnosticKind::Unsupported =>
        {
            false
        }
        Problem::Unclosed(_) => {
            reached == span || line_number(text, reached.start) > line_number(text, span.start)
        }
        Problem::TextAfterBackslash | Problem::EndAfterBackslash => false,
        _ => fault.kind() == DiagnosticKind::Syntax,
    }
}

fn flaw_of_failure(failure: Failure, layout: &Layout) -> Flaw {
    let left = &layout.tokens[layout.tokens.len() - failure.tokens_left as usize..];
    let is_at_end =
        left.iter().all(|token| matches!(token.kind, TokenKind::Dedent | TokenKind::End));
    if is_at_end { Flaw::NeedsMore } else { Flaw::Invalid }
}

fn flaw_of_fault(problem: Problem, span: Span, text: &str) -> Flaw {
    let is_continued = || {
        let string = text[span.start as usize..].trim_end_matches(['\r', '\n']);
        span.end as usize == text.len()
            && (string.len() - string.trim_end_matches('\\').len()) % 2 == 1
    };
    match problem {
        Problem::Unclosed(_) | Problem::UnclosedTripleQuote { .. } | Problem::EndAfterBackslash => {
            Flaw::NeedsMore
        }
        Problem::UnclosedString { .. } | Problem::EscapedEndQuote { .. } if is_continued() => {
            Flaw::NeedsMore
        }
        _ => Flaw::Invalid,
    }
}
