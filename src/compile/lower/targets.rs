//! Assignment to, and deletion of, names, attributes, items and sequences of them.

use super::displays::is_starred;
use super::{Unit, nth};
use crate::compile::misuse::Misuse;
use crate::compile::{Assignment, BinaryOp, Label, Op, Reg};
use crate::source::Span;
use crate::syntax::ast::{Expr, ExprKind};

fn sequence(expr: &Expr) -> Option<&[Expr]> {
    match &expr.kind {
        ExprKind::Tuple(items) | ExprKind::List(items) => Some(items),
        _ => None,
    }
}

/// Whether assigning to `target` leaves every variable as it is.
fn is_inside_object(target: &Expr) -> bool {
    matches!(target.kind, ExprKind::Attribute { .. } | ExprKind::Subscript { .. })
}

impl Unit<'_> {
    pub(super) fn assignment(&mut self, targets: &[Expr], value: &Expr) {
        let [target] = targets else {
            let src = self.push(value);
            return targets.iter().for_each(|target| self.assign(target, src));
        };
        if let (Some(targets), Some(values)) = (sequence(target), sequence(value))
            && targets.len() == values.len()
            && self.asm.has_room_for(values.len())
            && !targets.iter().chain(values).any(is_starred)
        {
            return self.parallel_assignment(targets, values);
        }
        let src = match self.register_of(target) {
            Some(variable) => {
                self.expr(value, variable);
                variable
            }
            None => self.operand(value),
        };
        self.assign(target, src);
    }

    /// `a, b = b, a + b`, without the tuple.
    fn parallel_assignment(&mut self, targets: &[Expr], values: &[Expr]) {
        let keeps_variables = targets.iter().all(is_inside_object);
        // Storing in a variable cannot fail, so the last value may be the first one stored.
        let variables: Option<Vec<Reg>> = targets.iter().map(|it| self.register_of(it)).collect();
        let direct = variables.and_then(|mut all| all.pop().filter(|last| !all.contains(last)));
        let mut sources = Vec::with_capacity(values.len());
        for (index, value) in values.iter().enumerate() {
            sources.push(match direct {
                Some(variable) if index + 1 == values.len() => {
                    self.expr(value, variable);
                    variable
                }
                _ if keeps_variables => self.operand(value),
                _ => self.push(value),
            });
        }
        targets.iter().zip(sources).for_each(|(target, src)| self.assign(target, src));
    }

    pub(super) fn assign(&mut self, target: &Expr, src: Reg) {
        let span = target.span;
        self.scoped(|this| match &target.kind {
            ExprKind::Name(name) => this.store(name, src, span),
            ExprKind::Attribute { object, name } => {
                let (object, name) = (this.operand(object), this.site(name));
                this.emit(Op::SetAttr { object, src, name }, span);
            }
            ExprKind::Subscript { object, index } => {
                let (object, index) = (this.operand(object), this.operand(index));
                this.emit(Op::SetItem { object, index, src }, span);
            }
            ExprKind::Tuple(targets) | ExprKind::List(targets) => {
                let first = this.unpack(targets, src, span);
                this.assign_parts(targets, first);
            }
            // The parser lets no other kind of target through.
            _ => this.refuse(Misuse::StarredTarget, span),
        });
    }

    /// Assigns the item of a loop. For a pair, it gives where the halves go, and what comes next.
    pub(super) fn assign_item(&mut self, target: &Expr, src: Reg) -> Option<(Reg, Label)> {
        let is_pair = |targets: &&[Expr]| targets.len() == 2 && !targets.iter().any(is_starred);
        let Some(targets) = sequence(target).filter(is_pair) else {
            self.assign(target, src);
            return None;
        };
        let (first, unpacked) = (self.unpack(targets, src, target.span), self.asm.label());
        self.asm.place(unpacked);
        self.assign_parts(targets, first);
        Some((first, unpacked))
    }

    /// Gives the first of the registers that get the parts of `src`.
    fn unpack(&mut self, targets: &[Expr], src: Reg, span: Span) -> Reg {
        let variables = self.consecutive_variables(targets);
        let first = variables.unwrap_or_else(|| self.asm.registers(targets.len().max(1)));
        let op = match targets.iter().position(is_starred) {
            None => Op::Unpack { first, src, count: targets.len() as u16 },
            Some(star) => {
                let after = &targets[star + 1..];
                if after.iter().any(is_starred) {
                    self.refuse(Misuse::SeveralStarredTargets, span);
                }
                Op::UnpackStarred { first, src, before: star as u16, after: after.len() as u16 }
            }
        };
        self.emit(op, span);
        first
    }

    fn assign_parts(&mut self, targets: &[Expr], first: Reg) {
        for (index, target) in targets.iter().enumerate() {
            let target = if let ExprKind::Starred(inner) = &target.kind { inner } else { target };
            self.assign(target, nth(first, index));
        }
    }

    /// The first register of `targets`, if they are variables that follow each other.
    fn consecutive_variables(&self, targets: &[Expr]) -> Option<Reg> {
        let first = self.register_of(targets.first()?)?;
        let follows = |(index, target)| self.register_of(target) == Some(nth(first, index));
        targets.iter().enumerate().all(follows).then_some(first)
    }

    /// `target += value`, where the parts of `target` are computed once.
    pub(super) fn update(&mut self, target: &Expr, op: BinaryOp, value: &Expr, span: Span) {
        let apply = |this: &mut Self, old, new| {
            this.arithmetic(op, Assignment::InPlace, old, value, new, span);
        };
        match &target.kind {
            ExprKind::Attribute { object, name } => {
                let (object, dst) = (self.operand(object), self.asm.register());
                let (read, write) = (self.site(name), self.site(name));
                self.emit(Op::GetAttr { dst, object, name: read }, target.span);
                apply(self, dst, dst);
                self.emit(Op::SetAttr { object, src: dst, name: write }, target.span);
            }
            ExprKind::Subscript { object, index } => {
                let (object, index) = (self.operand(object), self.operand(index));
                let dst = self.asm.register();
                self.emit(Op::GetItem { dst, object, index }, target.span);
                apply(self, dst, dst);
                self.emit(Op::SetItem { object, index, src: dst }, target.span);
            }
            _ => {
                let old = self.operand(target);
                let new = self.register_of(target).unwrap_or(old);
                apply(self, old, new);
                self.assign(target, new);
            }
        }
    }

    pub(super) fn delete_target(&mut self, target: &Expr) {
        let span = target.span;
        self.scoped(|this| match &target.kind {
            ExprKind::Name(name) => this.delete(name, span),
            ExprKind::Attribute { object, name } => {
                let (object, name) = (this.operand(object), this.site(name));
                this.emit(Op::DeleteAttr { object, name }, span);
            }
            ExprKind::Subscript { object, index } => {
                let (object, index) = (this.operand(object), this.operand(index));
                this.emit(Op::DeleteItem { object, index }, span);
            }
            ExprKind::Tuple(targets) | ExprKind::List(targets) => {
                targets.iter().for_each(|target| this.delete_target(target));
            }
            _ => this.refuse(Misuse::StarredValue, span),
        });
    }
}
