//! The calls of the user's code that are under way, as every watcher needs them.

use std::rc::Rc;

use crate::runtime::{Code, CodeKind, Cue, ModuleId, Name, Step, Value, Vm};
use crate::source::{SourceFile, Span};

/// A source, with what finds a line in it at once.
pub struct Listing {
    pub source: Rc<SourceFile>,
    line_ends: Vec<usize>,
}

impl Listing {
    fn line_of(&self, span: Span) -> usize {
        self.source.first_line + self.line_ends.partition_point(|&end| end < span.range().start)
    }
}

pub struct Call {
    pub code: Rc<Code>,
    pub module: ModuleId,
    /// Its place among all the calls of the machine.
    pub depth: usize,
    /// Its index in [`Stack::listings`].
    pub listing: usize,
    pub line: usize,
    has_begun_its_line: bool,
}

impl Call {
    /// `File.defiler`
    pub fn name(&self) -> &str {
        self.code.qualified_name.rsplit("<locals>.").next().unwrap_or_default()
    }

    /// Whether a pupil would call it a call.
    pub fn is_function(&self) -> bool {
        matches!(self.code.kind, CodeKind::Function | CodeKind::Generator)
            && !self.code.is_deferred()
            && &*self.code.name != "<genexpr>"
    }

    pub fn variables(&self, vm: &Vm) -> Vec<(Name, Value)> {
        visible(vm.variables_of_call(self.depth))
    }
}

/// Leaves out the names that are Python's own business. Of two with one name, the last is meant.
pub fn visible(variables: impl IntoIterator<Item = (Name, Value)>) -> Vec<(Name, Value)> {
    let mut visible: Vec<(Name, Value)> = Vec::new();
    for (name, value) in variables {
        match visible.iter_mut().find(|(other, _)| *other == name) {
            Some(hidden) => hidden.1 = value,
            None if is_internal(&name) => {}
            None => visible.push((name, value)),
        }
    }
    visible
}

pub fn is_internal(name: &str) -> bool {
    name.starts_with("__") || name.starts_with('.')
}

/// Whether it is anything but a function, a class or a module.
pub fn is_data(vm: &Vm, value: Value) -> bool {
    match value {
        Value::Module(_) => false,
        Value::Instance(_) => true,
        _ => !vm.is_callable(value) && vm.state::<crate::runtime::Descriptor>(value).is_none(),
    }
}

/// What a cue has changed.
pub struct Progress {
    /// How many of the calls were there before. The others are new.
    pub kept: usize,
    /// A line is about to run, or the test of a loop. Statements on one line make one step.
    pub is_step: bool,
}

pub struct Stack {
    /// The calls below this depth began before the watch.
    floor: usize,
    pub calls: Vec<Call>,
    pub listings: Vec<Listing>,
    /// The last call has returned or yielded.
    is_leaving: bool,
}

impl Stack {
    pub fn new(vm: &Vm) -> Self {
        Self { floor: vm.depth(), calls: Vec::new(), listings: Vec::new(), is_leaving: false }
    }

    /// Catches up with the machine. `None` if the cue is not about the code being watched.
    pub fn follow(&mut self, vm: &Vm, cue: Cue) -> Option<Progress> {
        let top = vm.depth().checked_sub(1).filter(|&top| top >= self.floor)?;
        let (Step { span, .. }, _) = vm.watched_call(top)?;
        if std::mem::replace(&mut self.is_leaving, matches!(cue, Cue::Return | Cue::Yield)) {
            self.calls.pop();
        }
        // An exception ends calls with no cue, and `yield from` resumes several at once.
        let (mut kept, mut new) = (0, Vec::new());
        for depth in (self.floor..=top).rev() {
            let Some((step, module)) = vm.watched_call(depth) else { continue };
            let below = self.calls.partition_point(|call| call.depth <= depth);
            let is_it = |call: &Call| call.depth == depth && Rc::ptr_eq(&call.code, &step.code);
            if self.calls[..below].last().is_some_and(is_it) && (depth, cue) != (top, Cue::Enter) {
                kept = below;
                break;
            }
            new.push((step, module, depth));
        }
        self.calls.truncate(kept);
        new.into_iter().rev().for_each(|(step, module, depth)| self.push(&step, module, depth));

        let call = self.calls.last_mut()?;
        let line = self.listings[call.listing].line_of(span);
        let is_step = match cue {
            Cue::Statement | Cue::Loop { .. } => line != call.line || !call.has_begun_its_line,
            Cue::Turn { .. } | Cue::Item => true,
            Cue::Enter | Cue::Return | Cue::Yield | Cue::Raise => false,
        };
        if is_step || cue == Cue::Raise {
            (call.line, call.has_begun_its_line) = (line, true);
        }
        Some(Progress { kept, is_step })
    }

    pub fn push(&mut self, Step { code, span, .. }: &Step, module: ModuleId, depth: usize) {
        let known = self.listings.iter().position(|it| Rc::ptr_eq(&it.source, &code.source));
        let listing = known.unwrap_or_else(|| {
            let line_ends = memchr::memchr_iter(b'\n', code.source.text.as_bytes()).collect();
            self.listings.push(Listing { source: Rc::clone(&code.source), line_ends });
            self.listings.len() - 1
        });
        let (code, line) = (Rc::clone(code), self.listings[listing].line_of(*span));
        self.calls.push(Call { code, module, depth, listing, line, has_begun_its_line: false });
    }

    pub fn running(&self) -> &Call {
        self.calls.last().expect("a cue that is followed comes from a call")
    }
}
