//! Expressions, computed into the register where their value is wanted.

use std::rc::Rc;

use super::Unit;
use crate::compile::misuse::Misuse;
use crate::compile::{Assignment, BinaryOp, CallStyle, Constant, Literal, Op, Reg, fold};
use crate::source::Span;
use crate::syntax::ast::{Expr, ExprKind};

impl Unit<'_> {
    /// Computes `expr` into `dst`. A variable is only written by the last op, since `expr` may read
    /// it or fail; a temporary also serves as scratch space on the way.
    pub(super) fn expr(&mut self, expr: &Expr, dst: Reg) {
        match fold::constant(expr) {
            Some(constant) => self.load_constant(constant, dst, expr.span),
            None => self.scoped(|this| this.compute(expr, dst)),
        }
    }

    fn compute(&mut self, expr: &Expr, dst: Reg) {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Literal(value) => self.load_literal(value.clone(), dst, span),
            ExprKind::Name(name) => self.load(name, dst, span),
            ExprKind::FString(parts) => self.fstring(parts, dst, span),
            ExprKind::Tuple(items) => self.tuple(items, dst, span),
            ExprKind::List(items) => self.list(items, dst, span),
            ExprKind::Set(items) => self.set(items, dst, span),
            ExprKind::Dict(items) => self.dict(items, dst, span),
            ExprKind::Starred(_) => self.refuse(Misuse::StarredValue, span),
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension, dst, span),
            ExprKind::Attribute { object, name } => {
                let (object, name) = (self.operand_for(object, dst), self.site(name));
                self.emit(Op::GetAttr { dst, object, name }, span);
            }
            ExprKind::Subscript { object, index } => self.subscript(object, index, dst, span),
            ExprKind::Slice { start, stop, step } => {
                let first = self.slice_bounds([start, stop, step], span);
                self.emit(Op::BuildSlice { dst, first }, span);
            }
            ExprKind::Call { callee, args } => self.call(callee, args, dst, span),
            ExprKind::Unary { op, operand } => {
                let src = self.operand_for(operand, dst);
                self.emit(Op::Unary { op: *op, dst, src }, span);
            }
            ExprKind::Binary { op, left, right } => {
                let a = self.operand_for(left, dst);
                self.arithmetic(*op, Assignment::Plain, a, right, dst, span);
            }
            ExprKind::Logical { op, operands } => self.logical(*op, operands, dst, span),
            ExprKind::Compare { first, rest } => self.comparison(first, rest, dst, span),
            ExprKind::Conditional { test, then, otherwise } => {
                self.conditional(test, then, otherwise, dst);
            }
            ExprKind::Lambda { params, body } => self.lambda(expr, params, body, dst),
            ExprKind::Named { name, value } => self.in_steps(dst, span, |this, result| {
                this.expr(value, result);
                this.store(name, result, span);
            }),
            ExprKind::Yield(value) => {
                let src = match value {
                    Some(value) => self.operand_for(value, dst),
                    None => self.push_optional(None, span),
                };
                self.emit(Op::Yield { dst, src }, span);
            }
            ExprKind::YieldFrom(value) => self.in_steps(dst, span, |this, dst| {
                let iterator = this.push(value);
                this.emit(Op::GetIter { dst: iterator, src: iterator }, span);
                this.emit(Op::YieldFrom { dst, iterator }, span);
            }),
            ExprKind::Command(command) => self.by_reading(
                &command.verb,
                command.python.as_ref(),
                |this, python| this.expr(python, dst),
                |this| this.command(command, CallStyle::QuietCommand, dst, span),
            ),
            ExprKind::Word { text, name, python } => self.by_reading(
                name,
                python.as_deref(),
                |this, python| this.expr(python, dst),
                |this| this.load_literal(Literal::Str(text.clone()), dst, span),
            ),
        }
    }

    /// Computes `expr` into a new temporary.
    pub(super) fn push(&mut self, expr: &Expr) -> Reg {
        let dst = self.asm.register();
        self.expr(expr, dst);
        dst
    }

    pub(super) fn push_optional(&mut self, expr: Option<&Expr>, span: Span) -> Reg {
        let dst = self.asm.register();
        match expr {
            Some(expr) => self.expr(expr, dst),
            None => self.emit(Op::LoadNone { dst }, span),
        }
        dst
    }

    /// A register that holds the value of `expr`, and must not be written.
    pub(super) fn operand(&mut self, expr: &Expr) -> Reg {
        self.read_in_place(expr).unwrap_or_else(|| self.push(expr))
    }

    /// As [`Self::operand`] for an op that writes `dst`, which is free until then.
    pub(super) fn operand_for(&mut self, expr: &Expr, dst: Reg) -> Reg {
        self.read_in_place(expr).unwrap_or_else(|| {
            let scratch = self.scratch_for(dst);
            self.expr(expr, scratch);
            scratch
        })
    }

    pub(super) fn is_temporary(&self, reg: Reg) -> bool {
        reg >= self.first_temporary
    }

    pub(super) fn scratch_for(&mut self, dst: Reg) -> Reg {
        if self.is_temporary(dst) { dst } else { self.asm.register() }
    }

    /// For a value that takes several writes, which a variable must not see.
    pub(super) fn in_steps(&mut self, dst: Reg, span: Span, build: impl FnOnce(&mut Self, Reg)) {
        let scratch = self.scratch_for(dst);
        build(self, scratch);
        self.copy(scratch, dst, span);
    }

    pub(super) fn load_constant(&mut self, constant: Constant, dst: Reg, span: Span) {
        let op = match constant {
            Constant::Literal(Literal::None) => Op::LoadNone { dst },
            Constant::Literal(Literal::Int(value)) if let Ok(value) = i32::try_from(value) => {
                Op::LoadInt { dst, value }
            }
            other => Op::LoadConst { dst, constant: self.pools.constant(other) },
        };
        self.emit(op, span);
    }

    pub(super) fn load_literal(&mut self, value: Literal, dst: Reg, span: Span) {
        self.load_constant(Constant::Literal(value), dst, span);
    }

    /// Loads a string into a new temporary.
    pub(super) fn text(&mut self, text: Rc<str>, span: Span) -> Reg {
        let dst = self.asm.register();
        self.load_literal(Literal::Str(text), dst, span);
        dst
    }

    pub(super) fn arithmetic(
        &mut self,
        op: BinaryOp,
        mode: Assignment,
        a: Reg,
        right: &Expr,
        dst: Reg,
        span: Span,
    ) {
        let instruction = match (op, fold::integer::<i32>(right)) {
            (BinaryOp::Add, Some(b)) => Op::AddInt { dst, a, b, mode },
            (BinaryOp::Sub, Some(b)) => Op::SubInt { dst, a, b, mode },
            (BinaryOp::Mul, Some(b)) => Op::MulInt { dst, a, b, mode },
            (BinaryOp::FloorDiv, Some(b @ 1..)) => Op::FloorDivInt { dst, a, b, mode },
            (BinaryOp::Mod, Some(b @ 1..)) => Op::ModInt { dst, a, b, mode },
            (BinaryOp::Add, None) => Op::Add { dst, a, b: self.operand(right), mode },
            (BinaryOp::Sub, None) => Op::Sub { dst, a, b: self.operand(right), mode },
            (BinaryOp::Mul, None) => Op::Mul { dst, a, b: self.operand(right), mode },
            _ => Op::Binary { op, dst, a, b: self.operand(right), mode },
        };
        self.emit(instruction, span);
    }

    fn subscript(&mut self, object: &Expr, index: &Expr, dst: Reg, span: Span) {
        let object = self.operand_for(object, dst);
        let op = if let ExprKind::Slice { start, stop, step } = &index.kind {
            Op::GetSlice { dst, object, first: self.slice_bounds([start, stop, step], span) }
        } else if let Some(index) = fold::integer(index) {
            Op::GetItemInt { dst, object, index }
        } else {
            Op::GetItem { dst, object, index: self.operand(index) }
        };
        self.emit(op, span);
    }

    fn slice_bounds(&mut self, bounds: [&Option<Box<Expr>>; 3], span: Span) -> Reg {
        bounds.map(|bound| self.push_optional(bound.as_deref(), span))[0]
    }
}
