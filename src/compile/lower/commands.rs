//! What the shell adds to Python: commands, echoes, and the names that choose the current object.

use super::variables::Place;
use super::{Origin, Unit};
use crate::compile::{CallStyle, GlobalId, Name, Op, Reg};
use crate::source::Span;
use crate::syntax::ast::{Argument, Command, Expr, ExprKind, Stmt, StmtKind};

/// The globals that a top-level statement names.
#[derive(Default)]
pub struct Mentions {
    pub read: Vec<GlobalId>,
    pub assigned: Vec<GlobalId>,
}

/// Whether a statement of the module stands alone or inside a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Top,
    Nested,
}

impl Unit<'_> {
    pub(super) fn top_level_statement(&mut self, stmt: &Stmt) {
        match &stmt.kind {
            StmtKind::Expr(value) => {
                self.cue_statement(stmt);
                self.expression_statement(value, Level::Top);
                self.check_size(stmt.span);
            }
            StmtKind::If { .. }
            | StmtKind::While { .. }
            | StmtKind::For { .. }
            | StmtKind::Try { .. }
            | StmtKind::With { .. }
            | StmtKind::Match { .. }
            | StmtKind::Def(_)
            | StmtKind::Class(_) => self.statement(stmt),
            _ => self.mentioning(Level::Top, stmt.span, |this| this.statement(stmt)),
        }
    }

    /// Writes a simple statement, then notes the globals that it named if it is at top level.
    fn mentioning(&mut self, level: Level, span: Span, write: impl FnOnce(&mut Self)) {
        let is_noted = level == Level::Top && self.origin != Origin::Library;
        self.mentions = is_noted.then(Mentions::default);
        write(self);
        let Mentions { read, assigned } = self.mentions.take().unwrap_or_default();
        for global in read.into_iter().chain(assigned) {
            self.emit(Op::Mention { global }, span);
        }
    }

    pub(super) fn expression_statement(&mut self, value: &Expr, level: Level) {
        let span = value.span;
        match &value.kind {
            ExprKind::Command(command) => self.by_reading(
                &command.verb,
                command.python.as_ref(),
                |this, python| this.expression_statement(python, level),
                |this| this.command_statement(command, level, span),
            ),
            ExprKind::Literal(_) if self.origin != Origin::Typed => {}
            _ => self.mentioning(level, span, |this| {
                let src = this.scoped(|this| this.operand(value));
                match (this.origin, level) {
                    (Origin::Typed, Level::Top) => this.emit(Op::Echo { src }, span),
                    (Origin::Typed, Level::Nested) => this.emit(Op::EchoNested { src }, span),
                    _ => {}
                }
            }),
        }
    }

    fn command_statement(&mut self, command: &Command, level: Level, span: Span) {
        let src = self.asm.register();
        if level == Level::Top {
            self.command(command, CallStyle::TopLevelCommand, src, span);
            self.emit(Op::Echo { src }, span);
        } else {
            self.command(command, CallStyle::QuietCommand, src, span);
        }
    }

    pub(super) fn command(&mut self, command: &Command, style: CallStyle, dst: Reg, span: Span) {
        // The verb notes its own object; its other arguments do not become current.
        let mentions = self.mentions.take();
        let positional = command.args.iter().filter(|it| matches!(it, Argument::Positional(_)));
        self.commands.push((span, positional.map(|it| it.value().span).collect()));
        let callee = self.callee_for(dst);
        self.load(&command.verb, callee, span);
        self.spread_call(callee, &command.args, style, dst, span);
        self.mentions = mentions;
    }

    /// Writes a text that has two readings: as `python` where the user has bound `name`, else as
    /// part of a command. For a global, that is only known when the code runs.
    pub(super) fn by_reading(
        &mut self,
        name: &Name,
        python: Option<&Expr>,
        as_python: impl FnOnce(&mut Self, &Expr),
        as_command: impl FnOnce(&mut Self),
    ) {
        let Some(python) = python else { return self.scoped(as_command) };
        let Place::Global(name) = self.place(name) else { return as_python(self, python) };
        let (bound, end) = (self.asm.label(), self.asm.label());
        let global = self.pools.global(&name);
        self.emit(Op::JumpIfGlobalBound { global, to: bound }, python.span);
        self.scoped(as_command);
        self.asm.jump(end, python.span);
        self.asm.place(bound);
        as_python(self, python);
        self.asm.place(end);
    }
}
