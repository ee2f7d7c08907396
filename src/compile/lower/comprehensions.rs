//! Comprehensions, which run in the frame around them, and generator expressions, which cannot.

use super::control::Iteration;
use super::{Unit, positional};
use crate::compile::scope::Opener;
use crate::compile::{Cue, Label, Op, Reg};
use crate::source::Span;
use crate::syntax::ast::{Comprehension, ComprehensionLoop, Expr, ExprKind, Yields};

impl Unit<'_> {
    pub(super) fn comprehension(&mut self, node: &Comprehension, dst: Reg, span: Span) {
        let add = |this: &mut Self, result| match &node.yields {
            Yields::Dict(key, value) => this.add_pair(result, key, value),
            Yields::List(item) | Yields::Set(item) | Yields::Generator(item) => {
                this.add_item(result, item);
            }
        };
        let create = match &node.yields {
            Yields::List(_) => |dst| Op::BuildList { dst, first: dst, count: 0 },
            Yields::Set(_) => |dst| Op::BuildSet { dst },
            Yields::Dict(..) => |dst| Op::BuildDict { dst },
            Yields::Generator(item) => {
                let callee = self.generator_function(node, item, dst, span);
                return self.emit(Op::Call { dst, callee, count: 1 }, span);
            }
        };
        self.in_steps(dst, span, |this, result| {
            this.emit(create(result), span);
            let first = this.start_iteration(&node.loops[0].iterable);
            let outer = this.scope;
            let binds_first = matches!(
                &node.loops[..],
                [ComprehensionLoop { target: Expr { kind: ExprKind::Name(_), .. }, .. }]
            );
            this.enter(node, binds_first, span);
            let start = this.asm.here();
            this.nested_loops(first, &node.loops, &|this| add(this, result));
            this.expose_variables(start);
            this.scope = outer;
        });
    }

    /// Gives registers to the variables of an inlined scope. `binds_first` says that none of them
    /// can be read before it is bound.
    pub(super) fn enter(&mut self, node: &impl Opener, binds_first: bool, span: Span) {
        self.scope = &self.scopes[self.scopes.opened_by(node)];
        for &variable in &self.scope.variables {
            let reg = self.asm.register();
            self.registers.insert(variable, reg);
            self.asm.set_bound(reg, false);
            let is_captured = self.scopes[variable].is_captured;
            if is_captured || !binds_first || self.scope.is_inspected {
                self.emit(Op::Unbind { reg }, span);
            }
            if is_captured {
                self.emit(Op::MakeCell { reg }, span);
            }
        }
    }

    /// Lets `eval` and errors see the variables of the comprehension that runs from `start` to here.
    fn expose_variables(&mut self, start: Label) {
        for &variable in &self.scope.variables {
            let local = self.local(variable, self.scope.is_inspected);
            self.comprehension_locals.push((start..self.asm.here(), local));
        }
    }

    /// Writes `loops` one inside the other around `innermost`. The first is already started.
    fn nested_loops(
        &mut self,
        first: Iteration,
        loops: &[ComprehensionLoop],
        innermost: &dyn Fn(&mut Self),
    ) {
        let Some((level, inner)) = loops.split_first() else { return };
        self.iterate(first, &level.target, Cue::Item, |this, next| {
            for condition in &level.conditions {
                this.jump_if(condition, false, next);
            }
            match inner.first() {
                Some(level) => {
                    let iteration = this.start_iteration(&level.iterable);
                    this.nested_loops(iteration, inner, innermost);
                }
                None => innermost(this),
            }
        });
    }

    /// Computes into a new temporary the one argument of the call that comes next.
    pub(super) fn push_sole_argument(&mut self, argument: &Expr) {
        let dst = self.asm.register();
        let ExprKind::Comprehension(node) = &argument.kind else { return self.expr(argument, dst) };
        match &node.yields {
            Yields::Generator(item) if !self.scopes.are_watched => self.scoped(|this| {
                let callee = this.generator_function(node, item, dst, argument.span);
                this.emit(Op::Fold { function: callee }, argument.span);
                this.emit(Op::Call { dst, callee, count: 1 }, argument.span);
            }),
            _ => self.expr(argument, dst),
        }
    }

    /// A generator function, followed by its argument: an iterator over the first iterable.
    fn generator_function(
        &mut self,
        node: &Comprehension,
        item: &Expr,
        dst: Reg,
        span: Span,
    ) -> Reg {
        let iterable = &node.loops[0].iterable;
        let header = self.header(&"<genexpr>".into(), positional(vec![".0".into()]), span);
        let child = self.child(node, header, |unit| {
            unit.cue(Cue::Statement, span);
            let state = unit.asm.registers(Iteration::REGISTERS);
            unit.emit(Op::ForStart { state, src: Reg::FIRST }, iterable.span);
            unit.nested_loops(Iteration { state, span: iterable.span }, &node.loops, &|unit| {
                let dst = unit.asm.register();
                let src = unit.operand_for(item, dst);
                unit.emit(Op::Yield { dst, src }, item.span);
            });
        });
        let callee = self.callee_for(dst);
        self.emit(Op::MakeFunction { dst: callee, defaults: callee, child }, span);
        let iterator = self.asm.register();
        let src = self.items_for(iterable, iterator);
        self.emit(Op::GetIter { dst: iterator, src }, iterable.span);
        callee
    }
}
