//! Watching a run, statement by statement, at no cost to a run that is not watched.
//!
//! Ordinary code has no hook. While a watcher is there, each function of the user's runs a twin of
//! its code instead: the same source, compiled again with [`Op::Watch`](crate::compile::Op::Watch).

use std::any::Any;
use std::rc::Rc;

use super::{Mode, ModuleId, Vm};
use crate::compile::{self, Code, Cue, Label, Op};
use crate::runtime::heap::{Linked, Twin};
use crate::runtime::{Function, Id, Name, Result, SourceFile, Step, Value};

/// It is not told of the code that it runs itself, and must pin the values that it keeps.
pub trait Watcher: Any {
    /// `value` is what is returned, yielded or raised. An error is raised in the watched code.
    fn see(&mut self, vm: &mut Vm, cue: Cue, value: Value) -> Result<()>;

    /// What the run has written on the screen, or the user has typed there.
    fn hear(&mut self, _text: &str) {}
}

/// How a source that the shell has started was read.
pub type Readings<'a> = &'a dyn Fn(&Rc<SourceFile>) -> Option<Mode<'a>>;

impl Vm {
    /// Does `work` under the eyes of `watcher`, which is then given back.
    pub fn watch<W: Watcher>(
        &mut self,
        watcher: W,
        readings: Readings,
        work: impl FnOnce(&mut Self) -> Result,
    ) -> (W, Result) {
        let outer = self.watcher.replace(Box::new(watcher));
        let result = self.watch_all_functions(readings).and_then(|()| work(self));
        let watcher = std::mem::replace(&mut self.watcher, outer);
        if self.watcher.is_none() {
            for function in self.heap.function_ids() {
                if let Twin::Plain(plain) = self.codes[self[function].linked].twin {
                    self[function].linked = plain;
                }
            }
        }
        let watcher = watcher.and_then(|it| (it as Box<dyn Any>).downcast().ok());
        (*watcher.expect("a watcher is always put back"), result)
    }

    /// Does `work`, which is the shell's business and not the program's.
    pub fn unwatched<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let watcher = self.watcher.take();
        let result = work(self);
        self.watcher = watcher;
        result
    }

    fn watch_all_functions(&mut self, readings: Readings) -> Result<()> {
        // Each entry of a session has left a function behind, which would be compiled again.
        self.collect_garbage();
        let (mark, functions) = (self.pin_mark(), self.heap.function_ids());
        functions.iter().for_each(|&function| _ = self.pin(Value::Function(function)));
        let mut compiled = Vec::new();
        for function in functions {
            let mode = readings(&self.code_of(function).source).unwrap_or(Mode::Module);
            self.watch_function(function, mode, &mut compiled)?;
        }
        self.release(mark, &[]);
        Ok(())
    }

    /// Gives a function the twin of its code, if that is the user's. `compiled` keeps the sources
    /// that have been compiled again.
    pub(super) fn watch_function(
        &mut self,
        function: Id<Function>,
        mode: Mode,
        compiled: &mut Vec<Rc<Code>>,
    ) -> Result<()> {
        let plain = self[function].linked;
        let (code, module) = (Rc::clone(self.code_of(function)), self.module_of(function));
        let is_same_source = |source: &Rc<SourceFile>| Rc::ptr_eq(source, &code.source);
        let is_users = matches!(mode, Mode::Program | Mode::Typed(_))
            || self.modules[module.0].file.as_ref().is_some_and(is_same_source);
        if is_users && self.codes[plain].twin == Twin::None {
            if !compiled.iter().any(|whole| is_same_source(&whole.source)) {
                self.spend(code.source.text.len())?;
                compiled.extend(compile::watched(&code.source, mode, self.settings.holes));
            }
            let whole = compiled.iter().find(|whole| is_same_source(&whole.source));
            if let Some(twin) = whole.and_then(|whole| counterpart(whole, &code)) {
                let twin = self.link(twin, module)?;
                self.pair(plain, self[twin].linked);
            }
        }
        if let Twin::Watched(watched) = self.codes[plain].twin {
            self[function].linked = watched;
        }
        Ok(())
    }

    fn pair(&mut self, plain: Id<Linked>, watched: Id<Linked>) {
        let mut pending = vec![(plain, watched)];
        while let Some((plain, watched)) = pending.pop() {
            self.codes[plain].twin = Twin::Watched(watched);
            self.codes[watched].twin = Twin::Plain(plain);
            let children = |linked: Id<Linked>| self.codes[linked].children.iter().copied();
            pending.extend(children(plain).zip(children(watched)));
        }
    }

    #[cold]
    pub(super) fn give_cue(&mut self, cue: Cue, value: Value) -> Result<()> {
        let Some(mut watcher) = self.watcher.take() else { return Ok(()) };
        let result = watcher.see(self, cue, value);
        self.watcher = Some(watcher);
        result
    }

    /// The module of the user's that was imported from `source`.
    pub fn module_read_from(&self, source: &Rc<SourceFile>) -> Option<ModuleId> {
        let is_it = |file: &Rc<SourceFile>| Rc::ptr_eq(file, source);
        self.modules
            .iter()
            .rposition(|module| module.file.as_ref().is_some_and(is_it))
            .map(ModuleId)
    }

    /// How many calls are under way. They are numbered from 0, the outermost.
    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    /// Where a call has got to, and its module, if it reports to a watcher.
    pub fn watched_call(&self, depth: usize) -> Option<(Step, ModuleId)> {
        let frame = self.frames.get(depth)?;
        let Linked { twin, module, .. } = self.codes[frame.linked];
        matches!(twin, Twin::Plain(_)).then(|| (self.step_of(frame), module))
    }

    /// The variables of a call, with the attributes so far if it is the body of a class.
    pub fn variables_of_call(&self, depth: usize) -> Vec<(Name, Value)> {
        let Some(frame) = self.frames.get(depth) else { return Vec::new() };
        let code = &self.codes[frame.linked].code;
        if code.kind != compile::CodeKind::ClassBody {
            return self.locals_of(frame);
        }
        let has_begun = code.is_past_prologue(Label(frame.pc.saturating_sub(1)));
        let namespace = code.ops.iter().rev().find_map(|op| match *op {
            Op::MakeClass { namespace, .. } if has_begun => Some(frame.place(namespace)),
            _ => None,
        });
        let Some(Value::Dict(dict)) = namespace.map(|place| self.stack[place]) else {
            return Vec::new();
        };
        let attribute = |(name, value)| Some((self.as_str(name)?.into(), value));
        self[dict].iter().filter_map(attribute).collect()
    }
}

/// The code in `whole` that was compiled from the same text as `code`.
fn counterpart<'a>(whole: &'a Rc<Code>, code: &Code) -> Option<&'a Rc<Code>> {
    let mut pending = vec![whole];
    while let Some(candidate) = pending.pop() {
        if (candidate.span, &candidate.name) == (code.span, &code.name) {
            return Some(candidate);
        }
        pending.extend(&candidate.children);
    }
    None
}
