//! Tests. Where only its truth matters, an expression becomes jumps and builds no value.

use super::Unit;
use crate::compile::{CompareOp, Label, Literal, Op, Reg, UnaryOp, fold};
use crate::source::Span;
use crate::syntax::ast::{Expr, ExprKind, LogicalOp};

/// A jump to `to`, taken when the truth of a test equals `when`.
#[derive(Clone, Copy)]
struct Branch {
    when: bool,
    to: Label,
}

impl Unit<'_> {
    /// Jumps to `to` if the truth of `test` equals `when`.
    pub(super) fn jump_if(&mut self, test: &Expr, when: bool, to: Label) {
        if let Some(truth) = fold::truth(test) {
            if truth == when {
                self.asm.jump(to, test.span);
            }
            return;
        }
        let branch = Branch { when, to };
        self.scoped(|this| match &test.kind {
            ExprKind::Unary { op: UnaryOp::Not, operand } => this.jump_if(operand, !when, to),
            ExprKind::Logical { op, operands } => {
                let decisive = *op == LogicalOp::Or;
                this.short_circuit(operands, decisive, branch, |this, operand, branch| {
                    this.jump_if(operand, branch.when, branch.to);
                });
            }
            ExprKind::Compare { first, rest } => this.jump_on_chain(first, rest, branch, test.span),
            _ => {
                let src = this.operand(test);
                this.emit(Op::JumpIf { src, when, to }, test.span);
            }
        });
    }

    /// Branches on a series of tests that stops at the first whose truth is `decisive`.
    fn short_circuit<T>(
        &mut self,
        tests: &[T],
        decisive: bool,
        branch: Branch,
        mut jump: impl FnMut(&mut Self, &T, Branch),
    ) {
        let Some((last, others)) = tests.split_last() else { return };
        let skip = self.asm.label();
        let early = if branch.when == decisive { branch.to } else { skip };
        for test in others {
            jump(self, test, Branch { when: decisive, to: early });
        }
        jump(self, last, branch);
        self.asm.place(skip);
    }

    fn jump_on_chain(
        &mut self,
        first: &Expr,
        rest: &[(CompareOp, Expr)],
        branch: Branch,
        span: Span,
    ) {
        let mut chain = Chain::start(self, first, rest.len());
        self.short_circuit(rest, false, branch, |this, (op, right), Branch { when, to }| {
            let (op, a) = (*op, chain.left);
            let is_none = matches!(right.kind, ExprKind::Literal(Literal::None));
            let jump = match (op, fold::integer(right)) {
                (CompareOp::Is | CompareOp::IsNot, _) if is_none && chain.is_at_last() => {
                    Op::JumpIfNone { src: a, when: when == (op == CompareOp::Is), to }
                }
                (_, Some(b)) if is_ordering(op) && chain.is_at_last() => {
                    Op::JumpIfCompareInt { op, a, b, when, to }
                }
                _ => Op::JumpIfCompare { op, a, b: chain.advance(this, op, right), when, to },
            };
            this.emit(jump, span);
        });
    }

    pub(super) fn comparison(
        &mut self,
        first: &Expr,
        rest: &[(CompareOp, Expr)],
        dst: Reg,
        span: Span,
    ) {
        let compare = |this: &mut Self, dst| {
            let end = this.asm.label();
            let mut chain = Chain::start(this, first, rest.len());
            for (op, right) in rest {
                let (a, is_last) = (chain.left, chain.is_at_last());
                let b = chain.advance(this, *op, right);
                this.emit(Op::Compare { op: *op, dst, a, b }, span);
                if !is_last {
                    this.emit(Op::JumpIf { src: dst, when: false, to: end }, span);
                }
            }
            this.asm.place(end);
        };
        if rest.len() == 1 { compare(self, dst) } else { self.in_steps(dst, span, compare) }
    }

    pub(super) fn logical(&mut self, op: LogicalOp, operands: &[Expr], dst: Reg, span: Span) {
        self.in_steps(dst, span, |this, result| {
            let end = this.asm.label();
            for (index, operand) in operands.iter().enumerate() {
                if index > 0 {
                    this.emit(Op::JumpIf { src: result, when: op == LogicalOp::Or, to: end }, span);
                }
                this.expr(operand, result);
            }
            this.asm.place(end);
        });
    }

    pub(super) fn conditional(&mut self, test: &Expr, then: &Expr, otherwise: &Expr, dst: Reg) {
        let (second, end) = (self.asm.label(), self.asm.label());
        self.jump_if(test, false, second);
        self.expr(then, dst);
        self.asm.jump(end, then.span);
        self.asm.place(second);
        self.expr(otherwise, dst);
        self.asm.place(end);
    }
}

/// The operands of `a < b < c`. Each is computed once, and two temporaries serve in turn.
struct Chain {
    left: Reg,
    spares: [Reg; 2],
    remaining: usize,
}

impl Chain {
    fn start(unit: &mut Unit<'_>, first: &Expr, links: usize) -> Self {
        let spare = unit.asm.register();
        let left = unit.operand_for(first, spare);
        let other = if left == spare || links > 1 { unit.asm.register() } else { spare };
        Self { left, spares: [other, spare], remaining: links }
    }

    fn is_at_last(&self) -> bool {
        self.remaining == 1
    }

    /// Computes the next operand, which becomes the left one.
    fn advance(&mut self, unit: &mut Unit<'_>, op: CompareOp, right: &Expr) -> Reg {
        let is_searched = matches!(op, CompareOp::In | CompareOp::NotIn) && self.is_at_last();
        let is_emptiness_test = matches!(op, CompareOp::Eq | CompareOp::Ne)
            && matches!(&right.kind, ExprKind::List(items) if items.is_empty())
            && self.is_at_last();
        if is_emptiness_test {
            unit.emit(Op::CompareToEmpty { compared: self.left }, right.span);
        }
        self.left = if is_searched {
            unit.items_for(right, self.spares[0])
        } else {
            unit.operand_for(right, self.spares[0])
        };
        self.spares.reverse();
        self.remaining -= 1;
        self.left
    }
}

fn is_ordering(op: CompareOp) -> bool {
    !matches!(op, CompareOp::Is | CompareOp::IsNot | CompareOp::In | CompareOp::NotIn)
}
