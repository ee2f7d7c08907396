//! The ops that report a run to a watcher. They fall where CPython reports a line.

use super::Unit;
use super::control::Enclosure;
use crate::compile::scope::ScopeKind;
use crate::compile::{Cue, Op};
use crate::source::Span;
use crate::syntax::ast::{Stmt, StmtKind};

impl Unit<'_> {
    pub(super) fn cue(&mut self, cue: Cue, span: Span) {
        if self.scopes.are_watched {
            self.asm.emit(Op::Watch { cue, src: None }, span);
        }
    }

    pub(super) fn cue_statement(&mut self, stmt: &Stmt) {
        let in_function = self.frame.kind == ScopeKind::Function;
        match stmt.kind {
            StmtKind::Global(_) | StmtKind::Nonlocal(_) => {}
            StmtKind::AnnAssign { value: None, .. } if in_function => {}
            StmtKind::While { .. } | StmtKind::For { .. } => {
                self.cue(Cue::Loop { level: self.loop_level() }, stmt.span);
            }
            _ => self.cue(Cue::Statement, stmt.span),
        }
    }

    /// Announces an op that leaves the code or a `with` block, wherever it is written.
    pub(super) fn cue_exit(&mut self, op: Op, span: Span) {
        let (cue, src) = match op {
            Op::Return { src } => (Cue::Return, Some(src)),
            Op::ReturnNone => (Cue::Return, None),
            Op::Yield { src, .. } => (Cue::Yield, Some(src)),
            Op::ExitWith { .. } => (Cue::Statement, None),
            _ => return,
        };
        self.asm.emit(Op::Watch { cue, src }, span);
    }

    /// The cue of the next turn of the loop being written, from outside its body.
    pub(super) fn turn(&self) -> Cue {
        Cue::Turn { level: self.loop_level() }
    }

    fn loop_level(&self) -> u8 {
        let loops = self.enclosures.iter().filter(|it| matches!(it, Enclosure::Loop(_)));
        loops.count().try_into().unwrap_or(u8::MAX)
    }
}
