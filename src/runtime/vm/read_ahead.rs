//! Recursion through `sum(f(x) for x in …)` and its like, where the Rust stack is short.
//!
//! The generator runs first, in a frame of the machine, for as long as the native is sure to take
//! its items with no effect that Python code could see. The native is then called on an iterator
//! that gives those items again, and goes on with the generator.

use std::collections::VecDeque;

use super::frame::Exit;
use super::replay::Replay;
use super::{Resumption, Sequel, Vm};
use crate::compile::Reg;
use crate::runtime::{
    Binding, Call, ClassId, Heap, Keyword, Native, Result, State, Tracer, VALUE_BYTES, Value,
};

/// A generator that goes on for longer is a loop, not a recursion.
const MOST_ITEMS: usize = 4096;

/// Whether a native that has taken the `first` item, and then the `latest`, quietly asks for more.
pub type Appetite = fn(&Heap, first: Value, latest: Value) -> bool;

struct Reading {
    native: Native,
    receiver: Option<Value>,
    keywords: Vec<Keyword>,
}

impl State for Reading {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&self.receiver);
        tracer.visit_all(self.keywords.iter().map(|(_, value)| value));
    }
}

impl Vm {
    /// Starts on the generator that `native` is given, if there is one, and says so.
    #[cold]
    pub(super) fn read_ahead(&mut self, dst: Reg, native: &Native, call: Call) -> Result<bool> {
        let (receiver, generator) = match (native.binding, call.positional) {
            (Binding::Function, &[Value::Generator(generator)]) => (None, generator),
            (Binding::Method, &[receiver, Value::Generator(generator)]) => {
                (Some(receiver), generator)
            }
            _ => return Ok(false),
        };
        // Any other option, such as `key`, may run Python code between two items.
        let is_plain = call.keywords.iter().all(|(name, _)| &**name == "default");
        if !is_plain || !self.can_resume(generator, &Resumption::NEXT) {
            return Ok(false);
        }
        let reading = Reading { native: *native, receiver, keywords: call.keywords.to_vec() };
        let reading = self.new_object_of(ClassId::OBJECT, reading);
        let replay = self.replay(VecDeque::new(), generator);
        self.restore(generator, Resumption::NEXT, Exit::Ahead(dst, generator.into()))?;
        self.sequels.push(Sequel { held: [reading, replay, Value::None], finish: call_native });
        Ok(true)
    }

    /// Keeps an item for the native, and says whether to go on to the next.
    pub(super) fn keep_for_later(&mut self, item: Value) -> Result<bool> {
        let [reading, replay, _] = self.sequels.last().expect("the frame has a sequel").held;
        self.heap.charge(VALUE_BYTES);
        self.expect_state_mut::<Replay>(replay)?.items.push_back(item);
        let (Reading { native, .. }, Replay { items, .. }) =
            (self.expect_state(reading)?, self.expect_state(replay)?);
        let is_wanted = native.appetite.is_some_and(|wants| wants(self, items[0], item));
        Ok(is_wanted && items.len() < MOST_ITEMS)
    }
}

fn call_native(vm: &mut Vm, [reading, replay, _]: [Value; 3], _: Value) -> Result {
    let Reading { native, receiver, keywords } = vm.expect_state(reading)?;
    let positional = &receiver.iter().copied().chain([replay]).collect::<Vec<_>>();
    let (native, keywords) = (*native, &keywords.clone());
    vm.run_native(&native, Call { keywords, ..Call::new(positional) })
}
