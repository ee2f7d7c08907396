//! The watcher that makes a [`Recording`].

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::scanner::Scanner;
use super::{
    CALLS_SHOWN, Call, Ending, Event, Fatal, RESULT, Recording, Routine, Step, field, subscripts,
    variables_of_call, variables_of_module,
};
use crate::diagram::{Identity, Item, Kind, Object, Role, read};
use crate::runtime::{
    ClassId, Code, CodeKind, Cue, Exception, Id, List, ModuleId, Name, Result, Value, Vm, Watcher,
};
use crate::shell::steps::stack::{self, Stack, is_data, is_internal};
use crate::shell::steps::{Bounded, Extent, MOST_STEPS};
use crate::shell::{Raised, explain};
use crate::source::without_colours;
use crate::syntax::ast::Block;

/// Besides its steps, a run is cut by the memory that it takes and by the items read for it.
const MOST_BYTES: usize = 128 << 20;
const MOST_WORK: usize = 250_000_000;
const MOST_OUTPUT: usize = 1 << 20;
const MOST_GLOBALS: usize = 200;

type Variables = Vec<(Name, Value)>;

pub struct Recorder {
    recording: Recording,
    stack: Stack,
    /// For each call of the stack, its index in the recording.
    open: Vec<u32>,
    routines: FxHashMap<*const Code, (u32, Rc<Code>)>,
    /// The tree of each listing.
    programs: Vec<Block>,
    /// Each module, with the names that the code run so far mentions: a session has many others.
    globals: Vec<(ModuleId, IndexSet<Name, FxBuildHasher>)>,
    scanner: Scanner,
    /// The exceptions that have been raised lately, and the step of each.
    raised: (Id<List>, Vec<usize>),
}

impl Recorder {
    pub fn new(vm: &mut Vm) -> Self {
        Self {
            recording: Recording::default(),
            stack: Stack::new(vm),
            open: Vec::new(),
            routines: FxHashMap::default(),
            programs: Vec::new(),
            globals: Vec::new(),
            scanner: Scanner::new(vm),
            raised: (vm.empty_list(), Vec::new()),
        }
    }

    pub fn steps(&self) -> usize {
        self.recording.steps.len()
    }

    pub fn finish(self, extent: Extent) -> Option<Recording> {
        self.end(if extent == Extent::Cut { Ending::Cut } else { Ending::Finished })
    }

    pub fn fail(self, vm: &mut Vm, exception: Value) -> Option<Recording> {
        let step = self.step_of(vm, exception);
        let step = step.filter(|_| !vm.is_instance(exception, ClassId::SYSTEM_EXIT));
        let fatal = step.map(|step| Fatal { step, hint: explain::hint(vm, exception) });
        self.end(fatal.map_or(Ending::Finished, Ending::Failed))
    }

    fn end(self, ending: Ending) -> Option<Recording> {
        let sources = self.stack.listings.into_iter().map(|listing| listing.source).collect();
        Some(Recording { ending, sources, ..self.recording }).filter(|it| !it.steps.is_empty())
    }

    /// What is left of a run that was not watched: a step for each call in the traceback.
    pub fn reconstruct(vm: &mut Vm, exception: Value) -> Result<Option<Recording>> {
        let mut this = Self::new(vm);
        let traceback = vm.state::<Exception>(exception).map(|state| &state.steps);
        let is_users = |step: &&crate::runtime::Step| explain::is_users(vm, step);
        let steps: Vec<_> =
            traceback.into_iter().flatten().rev().filter(is_users).cloned().collect();
        for (depth, step) in steps.iter().enumerate() {
            let module = vm.module_read_from(&step.code.source).unwrap_or(vm.settings.namespace);
            this.stack.push(step, module, depth);
            this.open_calls(vm, depth);
            let is_last = depth + 1 == steps.len();
            let event = if is_last { Event::Raise(message(vm, exception)) } else { Event::Line };
            let variables =
                |_: &Vm, call: &stack::Call| stack::visible(steps[call.depth].variables.clone());
            this.note(vm, event, None, variables)?;
        }
        let fatal =
            Fatal { step: steps.len().saturating_sub(1), hint: explain::hint(vm, exception) };
        Ok(this.end(Ending::Reconstructed(fatal)))
    }

    fn step_of(&self, vm: &Vm, exception: Value) -> Option<usize> {
        let (exceptions, steps) = &self.raised;
        vm[*exceptions].iter().rposition(|&raised| raised == exception).map(|at| steps[at])
    }

    /// Whether it is news: an exception is seen again in each call that it goes through.
    fn note_raise(&mut self, vm: &mut Vm, exception: Value) -> bool {
        const REMEMBERED: usize = 8;
        if self.step_of(vm, exception).is_some() {
            return false;
        }
        let (exceptions, steps) = &mut self.raised;
        if steps.len() == REMEMBERED {
            (_, _) = (vm[*exceptions].0.remove(0), steps.remove(0));
        }
        vm.push(*exceptions, exception);
        steps.push(self.recording.steps.len());
        true
    }

    /// Matches the recording's calls with those of the stack, of which the first `kept` do.
    fn open_calls(&mut self, vm: &Vm, kept: usize) {
        let step = self.steps() as u32;
        for call in self.open.drain(kept..) {
            self.recording.memory.forget(step, variables_of_call(call));
            self.recording.calls[call as usize].end = Some(step);
        }
        for depth in kept..self.stack.calls.len() {
            let routine = self.routine(vm, depth);
            let Recording { calls, routines, .. } = &mut self.recording;
            let caller =
                self.open.last().map(|&call| (call, self.stack.calls[depth - 1].line as u32));
            let rank = caller.map_or(0, |(call, _)| calls[call as usize].rank)
                + u32::from(routines[routine as usize].name.is_some());
            self.open.push(calls.len() as u32);
            calls.push(Call { routine, caller, depth: depth as u32, rank, end: None });
        }
    }

    fn routine(&mut self, vm: &Vm, depth: usize) -> u32 {
        let call = &self.stack.calls[depth];
        if let Some(&(routine, _)) = self.routines.get(&Rc::as_ptr(&call.code)) {
            return routine;
        }
        let unread = &self.stack.listings[self.programs.len()..];
        self.programs.extend(unread.iter().map(|listing| subscripts::parse(vm, &listing.source)));
        let known = self.globals.iter().position(|&(module, _)| module == call.module);
        let module = known.unwrap_or_else(|| {
            self.recording.modules.push(match &**vm.module_name(call.module) {
                "__main__" => "globales".to_owned(),
                name => format!("module {name}"),
            });
            self.globals.push((call.module, IndexSet::default()));
            self.globals.len() - 1
        });
        let names = call.code.globals.iter().filter(|name| !is_internal(name));
        self.globals[module].1.extend(names.cloned());
        let name = match call.code.kind {
            CodeKind::Module => None,
            CodeKind::ClassBody => Some(format!("class {}", call.name())),
            _ => (!call.code.is_deferred()).then(|| call.name().to_owned()),
        };
        let subscripts = subscripts::of(&call.code, &self.programs[call.listing]);
        self.recording.has_objects |= !subscripts.is_empty();
        let routine = self.recording.routines.len() as u32;
        let locals = call.code.locals.iter().map(|local| Name::clone(&local.name)).collect();
        let (source, first_line) = (call.listing, call.code.source.line(call.code.span).number);
        self.recording.routines.push(Routine {
            name,
            source,
            first_line,
            module,
            locals,
            subscripts,
        });
        self.routines.insert(Rc::as_ptr(&call.code), (routine, Rc::clone(&call.code)));
        routine
    }

    /// Adds a step of the running call, with the memory as it is.
    fn note(
        &mut self,
        vm: &mut Vm,
        event: Event,
        mut result: Option<Value>,
        variables_of: impl Fn(&Vm, &stack::Call) -> Variables,
    ) -> Result<()> {
        let mut scopes: Vec<(Identity, Variables)> = Vec::new();
        for (call, &index) in self.stack.calls.iter().zip(&self.open).rev().take(CALLS_SHOWN) {
            let mut variables = variables_of(vm, call);
            if call.code.kind == CodeKind::ClassBody {
                variables.retain(|&(_, value)| is_data(vm, value));
            }
            variables.extend(result.take().map(|value| (RESULT.into(), value)));
            scopes.push((variables_of_call(index), variables));
        }
        for (index, (module, names)) in self.globals.iter().enumerate() {
            let bound = names.iter().filter_map(|name| Some((name, vm.global(*module, name)?)));
            let data = bound.filter(|&(_, value)| is_data(vm, value)).take(MOST_GLOBALS);
            let variables = data.map(|(name, value)| (Name::clone(name), value));
            scopes.push((variables_of_module(index), variables.collect()));
        }
        let (step, mut objects) = (self.steps() as u32, Vec::new());
        for (identity, variables) in scopes {
            self.note_scope(vm, identity, &variables, &mut objects)?;
        }
        self.recording.has_objects |= !objects.is_empty();
        self.scanner.scan(vm, objects, step, &mut self.recording.memory)?;
        self.recording.steps.push(Step {
            event,
            call: self.open[self.open.len() - 1],
            line: self.stack.running().line as u32,
            printed: self.recording.output.len() as u32,
        });
        Ok(())
    }

    /// Adds to `objects` those that the variables hold.
    fn note_scope(
        &mut self,
        vm: &mut Vm,
        identity: Identity,
        variables: &Variables,
        objects: &mut Vec<Value>,
    ) -> Result<()> {
        let (step, Recording { memory, bindings, .. }) = (self.steps() as u32, &mut self.recording);
        let (mut keys, mut items) = (Vec::new(), Vec::new());
        for (name, value) in variables {
            let (key, item) = (Item::Other(Name::clone(name)), read::item(vm, *value)?);
            if memory.latest(identity).and_then(|before| field(before, name)) != Some(&item) {
                bindings.entry(Name::clone(name)).or_default().push(step);
            }
            objects.extend(matches!(item, Item::Ref(_)).then_some(value));
            keys.push(key);
            items.push(item);
        }
        let (kind, length) = (Kind::Record(Role::Plain), items.len());
        memory.note(step, identity, Object { class: Rc::default(), kind, keys, items, length });
        Ok(())
    }
}

/// The line of an exception. A `__str__` of the user's is not run, since the program would feel it.
fn message(vm: &mut Vm, exception: Value) -> Rc<str> {
    const LONGEST: usize = 300;
    let is_plain = |value: &Value| !matches!(value, Value::Instance(_));
    let has_plain_text = vm.python_method(exception, "__str__").is_none()
        && vm.state::<Exception>(exception).is_some_and(|state| state.args.iter().all(is_plain));
    if !has_plain_text {
        return vm.type_name(exception).into();
    }
    crate::draw::fit(&Raised::of(vm, exception).to_string(), LONGEST).into()
}

impl Bounded for Recorder {
    fn is_full(&self) -> bool {
        self.steps() >= MOST_STEPS
            || self.recording.memory.bytes > MOST_BYTES
            || self.scanner.work > MOST_WORK
    }
}

impl Watcher for Recorder {
    fn see(&mut self, vm: &mut Vm, cue: Cue, value: Value) -> Result<()> {
        let Some(progress) = self.stack.follow(vm, cue) else { return Ok(()) };
        self.open_calls(vm, progress.kept);
        let call = self.stack.running();
        let (event, result) = match cue {
            Cue::Item => (Event::Item, None),
            // The command's own line says nothing.
            _ if progress.is_step && !call.code.is_deferred() => (Event::Line, None),
            Cue::Yield => (Event::Yield, Some(value)),
            Cue::Return if call.is_function() => (Event::Return, Some(value)),
            Cue::Return if self.open.len() == 1 => {
                (Event::End, Some(value).filter(|it| !it.is_none()))
            }
            Cue::Raise if self.note_raise(vm, value) => (Event::Raise(message(vm, value)), None),
            _ => return Ok(()),
        };
        self.stop_if_full()?;
        self.note(vm, event, result, |vm, call| call.variables(vm))
    }

    fn hear(&mut self, text: &str) {
        let output = &mut self.recording.output;
        if output.len() < MOST_OUTPUT {
            let room = text.ceil_char_boundary(MOST_OUTPUT - output.len());
            output.push_str(&without_colours(&text[..room]));
            if output.len() >= MOST_OUTPUT {
                output.push_str("\n(la suite est trop longue pour être gardée)\n");
            }
        }
    }
}
