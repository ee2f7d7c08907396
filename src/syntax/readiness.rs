//! Whether the lines typed so far make an entry: the one answer that the prompt, the paste handler
//! and the transcript reader all rely on.

use super::ast::StmtKind;
use super::error::{Flaw, blame};
use super::layout::lay_out;
use super::lexer::is_blank;
use super::{Dialect, parser};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    Complete,
    /// Valid, but it ends with a compound statement that may go on until a blank line.
    Open,
    /// It cannot end here.
    NeedsMore,
    Invalid,
}

/// Judges lines joined by `\n`. A final `\n` is thus followed by a blank line.
pub fn readiness(text: &str, dialect: Dialect) -> Readiness {
    let blank_lines =
        text.rsplit('\n').take_while(|line| line.chars().all(|c| is_blank(c) || c == '\r')).count();
    let layout = lay_out(text);
    match blame(text, &layout, parser::sketch(text, &layout.tokens, dialect)) {
        Ok(body) if blank_lines == 0 && body.last().is_some_and(|last| is_compound(&last.kind)) => {
            Readiness::Open
        }
        Ok(_) => Readiness::Complete,
        // One blank line is common in pasted code. A second one is somebody asking for a way out.
        Err((_, _, Flaw::NeedsMore)) if layout.fault.is_some() || blank_lines < 2 => {
            Readiness::NeedsMore
        }
        Err(_) => Readiness::Invalid,
    }
}

fn is_compound(statement: &StmtKind) -> bool {
    use StmtKind::*;
    matches!(
        statement,
        If { .. }
            | While { .. }
            | For { .. }
            | Try { .. }
            | With { .. }
            | Match { .. }
            | Def(_)
            | Class(_)
    )
}
