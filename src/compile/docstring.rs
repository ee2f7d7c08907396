//! Docstrings, with their indentation removed as CPython 3.13 removes it.

use std::rc::Rc;

use crate::syntax::ast::{Expr, ExprKind, Literal, Stmt, StmtKind};

const TAB_WIDTH: usize = 8;

/// The docstring that opens `body`, if any.
pub fn of(body: &[Stmt]) -> Option<Rc<str>> {
    match &body.first()?.kind {
        StmtKind::Expr(Expr { kind: ExprKind::Literal(Literal::Str(text)), .. }) => {
            Some(dedent(&expand_tabs(text)).into())
        }
        _ => None,
    }
}

fn dedent(text: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let mut lines = text.split_inclusive('\n');
    let first = lines.next().unwrap_or_default();
    let filled = lines.clone().filter(|line| line.trim_start_matches(' ') != "\n");
    let margin = filled.map(indent).min().unwrap_or(0);
    let mut result = first.trim_start_matches(' ').to_owned();
    result.extend(lines.map(|line| &line[indent(line).min(margin)..]));
    result
}

fn expand_tabs(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    let mut column = 0;
    for character in text.chars() {
        let (shown, width) = match character {
            '\t' => (' ', TAB_WIDTH - column % TAB_WIDTH),
            other => (other, 1),
        };
        result.extend(std::iter::repeat_n(shown, width));
        column = if matches!(character, '\n' | '\r') { 0 } else { column + width };
    }
    result
}
