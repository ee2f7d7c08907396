//! Reading, writing and deleting a name, wherever it lives.

use super::Unit;
use crate::compile::misuse::Misuse;
use crate::compile::scope::{Binding, Variable};
use crate::compile::{GlobalId, Literal, Name, Op, Reg, SiteId};
use crate::source::Span;
use crate::syntax::ast::{Expr, ExprKind};

/// Where the value of a name is kept.
pub enum Place<'a> {
    Register(Reg, &'a Variable),
    Cell(Reg, &'a Variable),
    /// These two hold the mangled name.
    Global(Name),
    ClassAttribute(Name),
}

impl<'a> Unit<'a> {
    pub(super) fn place(&self, name: &Name) -> Place<'a> {
        let name = self.scope.mangle(name);
        match self.scope.binding(&name) {
            Binding::Global => Place::Global(name),
            Binding::ClassAttribute => Place::ClassAttribute(name),
            Binding::Variable(id) => match (self.registers[&id], &self.scopes[id]) {
                (reg, variable) if variable.is_captured => Place::Cell(reg, variable),
                (reg, variable) => Place::Register(reg, variable),
            },
        }
    }

    /// A site for the attribute `name`.
    pub(super) fn site(&mut self, name: &Name) -> SiteId {
        self.pools.site(self.scope.mangle(name))
    }

    /// The register of `expr`, if it is a plain variable.
    pub(super) fn register_of(&self, expr: &Expr) -> Option<Reg> {
        match &expr.kind {
            ExprKind::Name(name) => match self.place(name) {
                Place::Register(reg, _) => Some(reg),
                _ => None,
            },
            _ => None,
        }
    }

    /// Reads a variable without a copy, if nothing can change it before the statement uses it.
    pub(super) fn read_in_place(&mut self, expr: &Expr) -> Option<Reg> {
        let ExprKind::Name(name) = &expr.kind else { return None };
        match self.place(name) {
            Place::Register(reg, variable) if !variable.is_volatile => {
                self.check_bound(reg, variable, expr.span);
                Some(reg)
            }
            _ => None,
        }
    }

    pub(super) fn is_surely_bound(&self, reg: Reg, variable: &Variable) -> bool {
        !variable.is_deleted && self.asm.is_bound(reg)
    }

    fn check_bound(&mut self, reg: Reg, variable: &Variable, span: Span) {
        if !self.is_surely_bound(reg, variable) {
            let name = self.pools.site(variable.name.clone());
            self.emit(Op::CheckBound { reg, name }, span);
            self.asm.set_bound(reg, true);
            self.checked.push(reg);
        }
    }

    pub(super) fn copy(&mut self, src: Reg, dst: Reg, span: Span) {
        if src != dst {
            self.emit(Op::Move { dst, src }, span);
        }
    }

    /// Copies `src` to a new temporary.
    pub(super) fn push_copy(&mut self, src: Reg, span: Span) -> Reg {
        let dst = self.asm.register();
        self.copy(src, dst, span);
        dst
    }

    pub(super) fn read_global(&mut self, name: &Name) -> GlobalId {
        let global = self.pools.global(name);
        if let Some(mentions) = &mut self.mentions {
            mentions.read.push(global);
        }
        global
    }

    pub(super) fn load(&mut self, name: &Name, dst: Reg, span: Span) {
        match self.place(name) {
            Place::Register(reg, variable) => {
                self.check_bound(reg, variable, span);
                self.copy(reg, dst, span);
            }
            Place::Cell(cell, variable) => {
                let name = self.pools.site(variable.name.clone());
                self.emit(Op::LoadCell { dst, cell, name }, span);
            }
            Place::Global(name) => {
                let global = self.read_global(&name);
                self.emit(Op::LoadGlobal { dst, global }, span);
            }
            Place::ClassAttribute(name) => self.load_class_attribute(name, dst, span),
        }
    }

    /// Until the class binds it, the name means the global.
    fn load_class_attribute(&mut self, name: Name, dst: Reg, span: Span) {
        let global = self.pools.global(&name);
        let Ok(name) = u16::try_from(self.pools.site(name).0) else {
            return self.refuse(Misuse::TooLarge, span);
        };
        let to = self.asm.label();
        self.emit(Op::LoadClassName { dst, namespace: self.namespace, name, to }, span);
        self.emit(Op::LoadGlobal { dst, global }, span);
        self.asm.place(to);
    }

    pub(super) fn store(&mut self, name: &Name, src: Reg, span: Span) {
        match self.place(name) {
            Place::Register(reg, _) => {
                self.copy(src, reg, span);
                self.asm.set_bound(reg, true);
            }
            Place::Cell(cell, _) => self.emit(Op::StoreCell { cell, src }, span),
            Place::Global(name) => {
                let global = self.pools.global(&name);
                if let Some(mentions) = &mut self.mentions {
                    mentions.assigned.push(global);
                }
                self.emit(Op::StoreGlobal { src, global }, span);
            }
            Place::ClassAttribute(name) => self.set_entry(self.namespace, name, src, span),
        }
    }

    /// `del name`, which fails if it is unbound.
    pub(super) fn delete(&mut self, name: &Name, span: Span) {
        self.scoped(|this| match this.place(name) {
            Place::Register(reg, variable) => {
                this.check_bound(reg, variable, span);
                this.emit(Op::Unbind { reg }, span);
            }
            Place::Cell(cell, _) => {
                let reg = this.asm.register();
                this.load(name, reg, span);
                this.emit(Op::Unbind { reg }, span);
                this.emit(Op::StoreCell { cell, src: reg }, span);
            }
            Place::Global(name) => {
                let global = this.pools.global(&name);
                this.emit(Op::DeleteGlobal { global }, span);
            }
            Place::ClassAttribute(name) => {
                let index = this.text(name, span);
                this.emit(Op::DeleteItem { object: this.namespace, index }, span);
            }
        });
    }

    /// Unbinds `name`, whether it is bound or not.
    pub(super) fn forget(&mut self, name: &Name, span: Span) {
        self.scoped(|this| {
            let none = this.asm.register();
            this.load_literal(Literal::None, none, span);
            this.store(name, none, span);
            this.delete(name, span);
        });
    }
}
