//! `try` and `with`. Entering them costs nothing: tables say where an exception goes.

use super::Unit;
use super::control::{Cleanup, Enclosure};
use crate::compile::assembler::Catch;
use crate::compile::misuse::Misuse;
use crate::compile::{Cue, Label, Op, Reg};
use crate::source::Span;
use crate::syntax::ast::{Handler, HandlerKind, Stmt, WithItem};

impl Unit<'_> {
    fn new_catch(&mut self) -> Catch {
        Catch { exception: self.asm.register(), handler: self.asm.reached_label() }
    }

    /// Writes a body whose exceptions go to `catch`, and whose every other exit runs `cleanup`.
    fn protect(
        &mut self,
        catch: Catch,
        cleanup: Cleanup,
        span: Span,
        write_body: impl FnOnce(&mut Self),
    ) {
        let outer = self.asm.catch();
        self.enclosures.push(Enclosure::Protected { cleanup: cleanup.clone(), outer });
        self.asm.set_catch(Some(catch));
        self.scoped(write_body);
        self.asm.set_catch(outer);
        self.enclosures.pop();
        self.clean_up(&cleanup, span);
    }

    /// Writes the handler of `catch`, which the code before it jumps over, to `end`.
    fn handle(&mut self, catch: Catch, end: Label, span: Span, write: impl FnOnce(&mut Self)) {
        self.asm.jump(end, span);
        self.asm.enter_handler(catch);
        write(self);
        self.asm.leave_handler();
    }

    pub(super) fn try_finally(
        &mut self,
        finally: &[Stmt],
        span: Span,
        write_body: impl FnOnce(&mut Self),
    ) {
        if finally.is_empty() {
            return write_body(self);
        }
        let (catch, result, end) = (self.new_catch(), self.asm.register(), self.asm.label());
        let pending = catch.exception;
        let cleanup = Cleanup::Finally { pending, result, body: catch.handler };
        self.protect(catch, cleanup, span, write_body);
        self.handle(catch, end, span, |this| {
            this.block(finally);
            this.emit(Op::EndFinally { pending }, span);
        });
        self.asm.place(end);
    }

    pub(super) fn try_except(
        &mut self,
        body: &[Stmt],
        handlers: &[Handler],
        otherwise: &[Stmt],
        span: Span,
    ) {
        let Some((last, others)) = handlers.split_last() else { return self.block(body) };
        if let Some(bare) = others.iter().find(|handler| handler.class.is_none()) {
            self.refuse(Misuse::BareExceptNotLast, bare.span);
        }
        let (catch, end) = (self.new_catch(), self.asm.label());
        self.protect(catch, Cleanup::Nothing, span, |this| this.block(body));
        self.block(otherwise);
        if last.kind == HandlerKind::Group {
            self.group_clauses(handlers, catch, end, last.span);
            return self.asm.place(end);
        }
        self.handle(catch, end, span, |this| {
            for handler in handlers {
                this.scoped(|this| this.except_clause(handler, catch.exception, end));
            }
            this.emit(Op::Rethrow { exception: catch.exception }, span);
        });
        self.asm.place(end);
    }

    fn except_clause(&mut self, handler: &Handler, exception: Reg, end: Label) {
        let next = self.asm.label();
        self.cue(Cue::Statement, handler.span);
        if let Some(test) = &handler.class {
            let class = self.scoped(|this| this.operand(test));
            self.emit(Op::JumpUnlessCaught { exception, class, to: next }, test.span);
        }
        self.clause_body(handler, exception, end);
        self.asm.place(next);
    }

    /// Runs the body with the name of the clause bound to `exception`, then jumps to `end`.
    fn clause_body(&mut self, handler: &Handler, exception: Reg, end: Label) {
        let span = handler.span;
        if let Some(name) = &handler.name {
            self.store(name, exception, span);
            let (catch, cleanup) = (self.new_catch(), Cleanup::Forget(name.clone()));
            self.protect(catch, cleanup, span, |this| this.block(&handler.body));
            self.handle(catch, end, span, |this| {
                this.forget(name, span);
                this.emit(Op::Rethrow { exception: catch.exception }, span);
            });
        } else {
            self.block(&handler.body);
            self.asm.jump(end, span);
        }
    }

    /// Every `except*` clause has its turn. The library's `Triage` shares the exceptions among
    /// them, and says what is left to raise.
    fn group_clauses(&mut self, handlers: &[Handler], catch: Catch, end: Label, span: Span) {
        let triage = self.asm.register();
        self.handle(catch, end, span, |this| {
            this.scoped(|this| {
                let callee = this.push_imported("_exceptions", "Triage", span);
                this.push_copy(catch.exception, span);
                this.emit(Op::Call { dst: triage, callee, count: 1 }, span);
            });
            for handler in handlers {
                this.scoped(|this| this.group_clause(handler, triage));
            }
        });
        let left = catch.exception;
        self.call_method(triage, "outcome", None, left, span);
        self.emit(Op::JumpIfNone { src: left, when: true, to: end }, span);
        self.emit(Op::Rethrow { exception: left }, span);
    }

    fn group_clause(&mut self, handler: &Handler, triage: Reg) {
        let (next, span) = (self.asm.label(), handler.span);
        self.cue(Cue::Statement, span);
        let class = self.push_optional(handler.class.as_ref(), span);
        let (share, failure) = (self.new_catch(), self.new_catch());
        self.call_method(triage, "take", Some(class), share.exception, span);
        self.emit(Op::JumpIfNone { src: share.exception, when: true, to: next }, span);
        self.asm.enter_handler(share);
        self.enclosures.push(Enclosure::GroupHandler);
        self.protect(failure, Cleanup::Nothing, span, |this| {
            this.clause_body(handler, share.exception, next)
        });
        self.enclosures.pop();
        self.asm.leave_handler();
        self.handle(failure, next, span, |this| {
            this.call_method(triage, "note", Some(failure.exception), class, span);
        });
        self.asm.place(next);
    }

    fn call_method(
        &mut self,
        object: Reg,
        name: &str,
        argument: Option<Reg>,
        dst: Reg,
        span: Span,
    ) {
        self.scoped(|this| {
            let (callee, name) = (this.asm.registers(2), this.pools.site(name.into()));
            this.emit(Op::LoadMethod { callee, object, name }, span);
            let count = argument.map(|argument| this.push_copy(argument, span)).is_some().into();
            this.emit(Op::CallMethod { dst, callee, count }, span);
        });
    }

    pub(super) fn with_statement(&mut self, items: &[WithItem], body: &[Stmt]) {
        let Some((item, inner)) = items.split_first() else { return self.block(body) };
        let span = item.manager.span;
        let [exit, entered] = [(); 2].map(|()| self.asm.register());
        let manager = self.operand_for(&item.manager, entered);
        self.emit(Op::EnterWith { dst: entered, exit, manager }, span);
        let (catch, end) = (self.new_catch(), self.asm.label());
        self.protect(catch, Cleanup::With { exit, span }, span, |this| {
            if let Some(target) = &item.target {
                this.assign(target, entered);
            }
            this.with_statement(inner, body);
        });
        self.handle(catch, end, span, |this| {
            this.emit(Op::ExitWith { exit, exception: Some(catch.exception) }, span);
        });
        self.asm.place(end);
    }
}
