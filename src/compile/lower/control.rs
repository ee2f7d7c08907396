//! Branches and loops, and the statements that leave them.

use super::Unit;
use crate::compile::assembler::Catch;
use crate::compile::misuse::Misuse;
use crate::compile::scope::ScopeKind;
use crate::compile::{Cue, Label, Name, Op, Reg};
use crate::source::Span;
use crate::syntax::ast::{Block, Expr, Stmt};

/// A construct around the statement being written.
#[derive(Clone)]
pub enum Enclosure {
    Loop(LoopExits),
    /// The body of an `except*`, which nothing may jump out of.
    GroupHandler,
    /// A protected body. `outer` catches what its `cleanup` raises.
    Protected {
        cleanup: Cleanup,
        outer: Option<Catch>,
    },
}

#[derive(Clone, Copy)]
pub struct LoopExits {
    next: Label,
    end: Label,
}

/// What runs when control leaves a protected body without an exception.
#[derive(Clone)]
pub enum Cleanup {
    Nothing,
    /// `result` keeps a returned value while the `finally` body runs.
    Finally {
        pending: Reg,
        result: Reg,
        body: Label,
    },
    With {
        exit: Reg,
        span: Span,
    },
    Forget(Name),
}

/// A `for` loop that has been started.
#[derive(Clone, Copy)]
pub struct Iteration {
    pub state: Reg,
    pub span: Span,
}

impl Iteration {
    pub const REGISTERS: usize = 3;
}

impl Unit<'_> {
    pub(super) fn if_statement(&mut self, branches: &[(Expr, Block)], otherwise: &[Stmt]) {
        let end = self.asm.label();
        for (index, (test, body)) in branches.iter().enumerate() {
            let next = self.asm.label();
            if index > 0 {
                self.cue(Cue::Statement, test.span);
            }
            self.jump_if(test, false, next);
            self.block(body);
            if index + 1 < branches.len() || !otherwise.is_empty() {
                self.asm.jump(end, test.span);
            }
            self.asm.place(next);
        }
        self.block(otherwise);
        self.asm.place(end);
    }

    /// The test is written twice, so that an iteration takes no other jump.
    pub(super) fn while_loop(&mut self, test: &Expr, body: &[Stmt], otherwise: &[Stmt]) {
        let [top, next, exhausted, end] = [(); 4].map(|()| self.asm.label());
        self.jump_if(test, false, exhausted);
        self.asm.place(top);
        self.loop_body(body, LoopExits { next, end });
        self.asm.place(next);
        self.cue(self.turn(), test.span);
        self.jump_if(test, true, top);
        self.asm.place(exhausted);
        self.block(otherwise);
        self.asm.place(end);
    }

    pub(super) fn for_loop(
        &mut self,
        target: &Expr,
        iterable: &Expr,
        body: &[Stmt],
        otherwise: &[Stmt],
    ) {
        let end = self.asm.label();
        let iteration = self.start_iteration(iterable);
        self.iterate(iteration, target, self.turn(), |this, next| {
            this.loop_body(body, LoopExits { next, end });
        });
        self.block(otherwise);
        self.asm.place(end);
    }

    fn loop_body(&mut self, body: &[Stmt], exits: LoopExits) {
        self.enclosures.push(Enclosure::Loop(exits));
        self.block(body);
        self.enclosures.pop();
    }

    pub(super) fn start_iteration(&mut self, iterable: &Expr) -> Iteration {
        let state = self.asm.register();
        let src = self.items_for(iterable, state);
        self.asm.registers(Iteration::REGISTERS - 1);
        self.emit(Op::ForStart { state, src }, iterable.span);
        Iteration { state, span: iterable.span }
    }

    /// Runs `write_body` for each item. It is given the label that goes on to the next item.
    pub(super) fn iterate(
        &mut self,
        Iteration { state, span }: Iteration,
        target: &Expr,
        turn: Cue,
        write_body: impl FnOnce(&mut Self, Label),
    ) {
        let (body, next, test) = (self.asm.reached_label(), self.asm.label(), self.asm.label());
        self.asm.jump(test, span);
        self.asm.place(body);
        let (dst, halves) = self.scoped(|this| {
            let item = this.register_of(target).unwrap_or_else(|| this.asm.register());
            (item, this.assign_item(target, item))
        });
        self.scoped(|this| write_body(this, next));
        self.asm.place(next);
        self.cue(turn, target.span);
        self.asm.place(test);
        if let Some((first, body)) = halves {
            self.emit(Op::ForPair { first, state, body }, span);
        }
        self.emit(Op::ForNext { dst, state, body }, span);
    }

    pub(super) fn break_loop(&mut self, span: Span) {
        self.leave_loop(|exits| exits.end, Misuse::BreakOutsideLoop, span);
    }

    pub(super) fn continue_loop(&mut self, span: Span) {
        self.leave_loop(|exits| exits.next, Misuse::ContinueOutsideLoop, span);
    }

    fn leave_loop(&mut self, exit: fn(LoopExits) -> Label, misuse: Misuse, span: Span) {
        let innermost = self.enclosures.iter().enumerate().rev().find_map(|(depth, it)| match it {
            Enclosure::Loop(exits) => Some((depth, *exits)),
            Enclosure::GroupHandler | Enclosure::Protected { .. } => None,
        });
        let Some((depth, exits)) = innermost else { return self.refuse(misuse, span) };
        self.leave(depth, None, span, |this, _| this.asm.jump(exit(exits), span));
    }

    pub(super) fn return_statement(&mut self, value: Option<&Expr>, span: Span) {
        if self.frame.kind != ScopeKind::Function {
            return self.refuse(Misuse::ReturnOutsideFunction, span);
        }
        let is_protected = self.asm.catch().is_some();
        match value {
            Some(value) if !is_protected => self.return_value(value),
            _ => {
                let value = value.map(|value| self.push(value));
                self.leave(0, value, span, |this, value| {
                    this.emit(value.map_or(Op::ReturnNone, |src| Op::Return { src }), span);
                });
            }
        }
    }

    pub(super) fn return_value(&mut self, value: &Expr) {
        let src = self.operand(value);
        self.emit(Op::Return { src }, value.span);
    }

    /// Runs the cleanups of the enclosures from `depth` on, then `exit`, which is told where
    /// `value` has gone. None of this code is protected by the enclosures that it has left.
    fn leave(
        &mut self,
        depth: usize,
        mut value: Option<Reg>,
        span: Span,
        exit: impl FnOnce(&mut Self, Option<Reg>),
    ) {
        if self.enclosures[depth..].iter().any(|it| matches!(it, Enclosure::GroupHandler)) {
            self.refuse(Misuse::ExitFromGroupHandler, span);
        }
        let catch = self.asm.catch();
        for index in (depth..self.enclosures.len()).rev() {
            let Enclosure::Protected { cleanup, outer } = self.enclosures[index].clone() else {
                continue;
            };
            self.asm.set_catch(outer);
            if let (Cleanup::Finally { result, .. }, Some(src)) = (&cleanup, value) {
                self.copy(src, *result, span);
                value = Some(*result);
            }
            self.clean_up(&cleanup, span);
        }
        exit(self, value);
        self.asm.set_catch(catch);
    }

    pub(super) fn clean_up(&mut self, cleanup: &Cleanup, span: Span) {
        match *cleanup {
            Cleanup::Nothing => {}
            Cleanup::Finally { pending, body, .. } => {
                self.emit(Op::CallFinally { pending, to: body }, span);
            }
            Cleanup::With { exit, span } => self.emit(Op::ExitWith { exit, exception: None }, span),
            Cleanup::Forget(ref name) => self.forget(name, span),
        }
    }
}
