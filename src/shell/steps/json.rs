//! `derouler --json`: each step as Python's own line tracing gives it, written as it happens.

use std::io::{self, Write};

use serde_json::{Map, json};

use super::stack::{Stack, is_data, is_internal};
use super::{Bounded, Extent, MOST_STEPS};
use crate::runtime::{ClassId, CodeKind, Cue, Name, Result, Stop, Value, Vm, Watcher};

pub struct Writer<W> {
    stack: Stack,
    out: W,
    failure: Option<io::Error>,
    steps: usize,
}

impl<W: Write + 'static> Writer<W> {
    pub fn new(vm: &Vm, out: W) -> Self {
        Self { stack: Stack::new(vm), out, failure: None, steps: 0 }
    }

    pub fn finish(mut self) -> io::Result<Extent> {
        let extent = if self.is_full() { Extent::Cut } else { Extent::Whole };
        self.failure.map_or_else(|| self.out.flush(), Err).map(|()| extent)
    }
}

impl<W: Write + 'static> Bounded for Writer<W> {
    fn is_full(&self) -> bool {
        self.steps > MOST_STEPS
    }
}

impl<W: Write + 'static> Watcher for Writer<W> {
    fn see(&mut self, vm: &mut Vm, cue: Cue, _: Value) -> Result<()> {
        if !self.stack.follow(vm, cue).is_some_and(|progress| progress.is_step) {
            return Ok(());
        }
        self.steps += 1;
        self.stop_if_full()?;
        let call = self.stack.running();
        let mut named = call.variables(vm);
        // As in CPython, a comprehension at top level has only its own variables.
        if call.code.kind == CodeKind::Module && named.is_empty() {
            let globals = vm.globals(call.module).filter(|(name, _)| !is_internal(name));
            named.extend(globals.map(|(name, value)| (Name::clone(name), value)));
        }
        named.retain(|&(_, value)| is_data(vm, value));
        named.iter().for_each(|&(_, value)| _ = vm.pin(value));
        let mut variables = Map::new();
        for (name, value) in named {
            variables.insert(name.to_string(), quiet_repr(vm, value)?.into());
        }
        let row = json!({"ligne": call.line, "fonction": *call.code.name, "variables": variables});
        writeln!(self.out, "{row}").map_err(|error| {
            self.failure = Some(error);
            Stop::OutputClosed.into()
        })
    }
}

/// A `__repr__` may print, or fail on an object that `__init__` has yet to fill.
fn quiet_repr(vm: &mut Vm, value: Value) -> Result<String> {
    let (text, _) = vm.capture(|vm| vm.repr(value));
    Ok(vm.unless_raised(text, ClassId::EXCEPTION)?.unwrap_or_else(|| vm.default_repr(value)))
}
