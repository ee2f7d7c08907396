//! Rewrites the comparisons of a test, so that the judge makes them rather than the pupil's values.

use std::ops::Range;

use crate::grading::tree;
use crate::shell::observe::EQUAL;
use crate::syntax::ast::{Argument, CompareOp, Expr, ExprKind, Stmt, StmtKind, Yields};
use crate::syntax::pieces;

/// `code`, with each `a == b` that decides a test turned into a call.
pub fn judged(code: &str) -> String {
    let mut rewriter = Rewriter { code, edits: Vec::new() };
    rewriter.block(&tree::statements(code));
    rewriter.edits.sort_by_key(|(range, _)| range.start);
    let mut code = code.to_owned();
    for (range, text) in rewriter.edits.into_iter().rev() {
        code.replace_range(range, &text);
    }
    code
}

struct Rewriter<'c> {
    code: &'c str,
    edits: Vec<(Range<usize>, String)>,
}

impl Rewriter<'_> {
    fn block(&mut self, block: &[Stmt]) {
        for stmt in block {
            match &stmt.kind {
                StmtKind::Assert { test, .. } | StmtKind::Expr(test) => self.condition(test),
                StmtKind::If { branches, otherwise } => {
                    branches.iter().for_each(|(_, body)| self.block(body));
                    self.block(otherwise);
                }
                StmtKind::For { body, .. }
                | StmtKind::While { body, .. }
                | StmtKind::Try { body, .. }
                | StmtKind::With { body, .. } => self.block(body),
                StmtKind::Def(function) => self.block(&function.body),
                _ => {}
            }
        }
    }

    fn condition(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Compare { first, rest } => {
                if let [(op, second)] = &rest[..] {
                    self.comparison(expr, first, *op, second);
                }
            }
            ExprKind::Unary { operand, .. } => self.condition(operand),
            ExprKind::Logical { operands: items, .. }
            | ExprKind::Tuple(items)
            | ExprKind::List(items) => items.iter().for_each(|item| self.condition(item)),
            ExprKind::Call { args, .. } => args.iter().for_each(|argument| {
                if let Argument::Positional(argument) = argument {
                    self.condition(argument);
                }
            }),
            ExprKind::Comprehension(comprehension) => {
                if let Yields::List(item) | Yields::Generator(item) = &comprehension.yields {
                    self.condition(item);
                }
            }
            _ => {}
        }
    }

    fn comparison(&mut self, whole: &Expr, first: &Expr, op: CompareOp, second: &Expr) {
        let is_display = matches!(second.kind, ExprKind::List(_) | ExprKind::Tuple(_));
        let function = match op {
            // The judge reports its first operand as what the copy gave.
            CompareOp::Eq if tree::literal(first).is_some() => {
                format!("(lambda a, b: {EQUAL}(b, a))")
            }
            CompareOp::Eq => EQUAL.to_owned(),
            CompareOp::Ne => format!("(lambda a, b: not {EQUAL}(a, b))"),
            CompareOp::In if is_display => format!("(lambda a, t: any({EQUAL}(a, b) for b in t))"),
            _ => return,
        };
        let gap = first.span.range().end..second.span.range().start;
        let Some(between) = self.code.get(gap.clone()) else { return };
        let mut signs = pieces(between).into_iter().map(|piece| piece.span.range());
        let Some(sign) = signs.find(|sign| matches!(&between[sign.clone()], "==" | "!=" | "in"))
        else {
            return;
        };
        let Range { start, end } = whole.span.range();
        self.edits.extend([
            (start..start, format!("{function}(")),
            (gap.start + sign.start..gap.start + sign.end, ",".to_owned()),
            (end..end, ")".to_owned()),
        ]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_comparisons_that_decide_are_rewritten() {
        assert_eq!(
            judged("assert (f(1)) == (2), 'a == b'"),
            "assert _egal((f(1)) , (2)), 'a == b'"
        );
        assert_eq!(
            judged("for i in t: assert not (f(i) == i)"),
            "for i in t: assert not (_egal(f(i) , i))"
        );
        for code in ["x = a == b", "assert a < b", "assert 'a' in f()", "enfiler 2 == 2"] {
            assert_eq!(judged(code), code);
        }
    }
}
