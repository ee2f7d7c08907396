//! Each kind of statement, and the small ones in full.

use super::Unit;
use super::commands::Level;
use crate::compile::scope::bound_by;
use crate::compile::{Op, Reg};
use crate::source::Span;
use crate::syntax::ast::{Alias, Expr, Imported, Name, Stmt, StmtKind};

impl Unit<'_> {
    pub(super) fn block(&mut self, body: &[Stmt]) {
        body.iter().for_each(|stmt| self.statement(stmt));
    }

    pub(super) fn statement(&mut self, stmt: &Stmt) {
        let span = stmt.span;
        self.cue_statement(stmt);
        self.scoped(|this| match &stmt.kind {
            StmtKind::Pass | StmtKind::Global(_) | StmtKind::Nonlocal(_) => {}
            StmtKind::Expr(value) => this.expression_statement(value, Level::Nested),
            StmtKind::Assign { targets, value } => this.assignment(targets, value),
            StmtKind::AugAssign { target, op, value } => this.update(target, *op, value, span),
            StmtKind::AnnAssign { target, value, .. } => {
                if let Some(value) = value {
                    this.assignment(std::slice::from_ref(target), value);
                }
            }
            StmtKind::Delete(targets) => targets.iter().for_each(|it| this.delete_target(it)),
            StmtKind::Break => this.break_loop(span),
            StmtKind::Continue => this.continue_loop(span),
            StmtKind::Return(value) => this.return_statement(value.as_ref(), span),
            StmtKind::Raise { exception: None, .. } => this.emit(Op::RaiseCurrent, span),
            StmtKind::Raise { exception: Some(exception), cause } => {
                let exception = this.operand(exception);
                let cause = cause.as_ref().map(|cause| this.operand(cause));
                this.emit(Op::Raise { exception, cause }, span);
            }
            StmtKind::Assert { test, message } => this.assertion(test, message.as_ref()),
            StmtKind::Import(aliases) => {
                aliases.iter().for_each(|alias| this.scoped(|this| this.import(alias, span)));
            }
            StmtKind::ImportFrom { module, names } => this.import_from(module, names, span),
            StmtKind::If { branches, otherwise } => this.if_statement(branches, otherwise),
            StmtKind::While { test, body, otherwise } => this.while_loop(test, body, otherwise),
            StmtKind::For { target, iterable, body, otherwise } => {
                this.for_loop(target, iterable, body, otherwise);
            }
            StmtKind::Try { body, handlers, otherwise, finally } => {
                this.try_finally(finally, span, |it| {
                    it.try_except(body, handlers, otherwise, span)
                });
            }
            StmtKind::With { items, body } => this.with_statement(items, body),
            StmtKind::Match { subject, cases } => this.match_statement(subject, cases),
            StmtKind::Def(def) => this.function(def, span),
            StmtKind::Class(class) => this.class(class, span),
        });
        self.check_size(span);
    }

    fn assertion(&mut self, test: &Expr, message: Option<&Expr>) {
        let holds = self.asm.label();
        self.jump_if(test, true, holds);
        let message = message.map(|message| self.operand(message));
        self.emit(Op::RaiseAssertion { message }, test.span);
        self.asm.place(holds);
    }

    fn import(&mut self, alias: &Alias, span: Span) {
        let (dst, name) = (self.asm.register(), bound_by(alias));
        let path = self.pools.site(alias.name.clone());
        self.emit(Op::Import { dst, path }, span);
        if alias.rename.is_none() && name != alias.name {
            let path = self.pools.site(name.clone());
            self.emit(Op::Import { dst, path }, span);
        }
        self.store(&name, dst, span);
    }

    /// Loads `module.name` into a new temporary, for a construct that the library implements.
    pub(super) fn push_imported(&mut self, module: &str, name: &str, span: Span) -> Reg {
        let dst = self.asm.register();
        let [path, name] = [module, name].map(|text| self.pools.site(text.into()));
        self.emit(Op::Import { dst, path }, span);
        self.emit(Op::ImportName { dst, module: dst, name }, span);
        dst
    }

    fn import_from(&mut self, path: &Name, names: &Imported, span: Span) {
        let (module, path) = (self.asm.register(), self.pools.site(path.clone()));
        self.emit(Op::Import { dst: module, path }, span);
        let Imported::Names(aliases) = names else {
            return self.emit(Op::ImportAll { module }, span);
        };
        let dst = self.asm.register();
        for alias in aliases {
            let name = self.site(&alias.name);
            self.emit(Op::ImportName { dst, module, name }, span);
            self.store(&bound_by(alias), dst, span);
        }
    }
}
