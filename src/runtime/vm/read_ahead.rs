//! Recursion through `sum(f(x) for x in …)` and its like, where the Rust stack is short.
//!
//! The generator runs first, in a frame of the machine, for as long as the native is sure to take
//! its items with no effect that Python code could see. The native is then called on an iterator
//! that gives those items again, and goes on with the generator.

use std::collections::VecDeque;

use super::frame::Exit;
use super::{Resumption, Sequel, Vm};
use crate::compile::Reg;
use crate::runtime::{
    Binding, Call, Generator, Heap, Id, Keyword, Native, NativeClass, Result, State, Tracer,
    VALUE_BYTES, Value,
};

/// A generator that goes on for longer is a loop, not a recursion.
const MOST_ITEMS: usize = 4096;

/// Whether a native that has taken the `first` item, and then the `latest`, quietly asks for more.
pub type Appetite = fn(&Heap, first: Value, latest: Value) -> bool;

struct Reading {
    native: Native,
    receiver: Option<Value>,
    keywords: Vec<Keyword>,
    generator: Id<Generator>,
    items: VecDeque<Value>,
}

impl State for Reading {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(Value::Generator(self.generator));
        tracer.visit_all(self.receiver.iter().chain(&self.items));
        tracer.visit_all(self.keywords.iter().map(|(_, value)| value));
    }

    fn bytes(&self) -> usize {
        self.items.capacity() * VALUE_BYTES
    }
}

static READING: NativeClass = NativeClass {
    next: Some(|vm, reading| {
        let Reading { items, generator, .. } = vm.expect_state_mut(reading)?;
        let generator = *generator;
        items.pop_front().map_or_else(|| vm.next_yielded(generator), |item| Ok(Some(item)))
    }),
    ..NativeClass::new("generator")
};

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
        let (keywords, items) = (call.keywords.to_vec(), VecDeque::new());
        let reading = self.new_object(
            &READING,
            Reading { native: *native, receiver, keywords, generator, items },
        );
        self.restore(generator, Resumption::NEXT, Exit::Ahead(dst, generator.into()))?;
        self.sequels.push(Sequel { held: [reading; 3], finish: call_native });
        Ok(true)
    }

    /// Keeps an item for the native, and says whether to go on to the next.
    pub(super) fn keep_for_later(&mut self, item: Value) -> Result<bool> {
        let reading = self.sequels.last().expect("the frame has a sequel").held[0];
        self.heap.charge(VALUE_BYTES);
        self.expect_state_mut::<Reading>(reading)?.items.push_back(item);
        let Reading { native, items, .. } = self.expect_state(reading)?;
        let is_wanted = native.appetite.is_some_and(|wants| wants(self, items[0], item));
        Ok(is_wanted && items.len() < MOST_ITEMS)
    }
}

fn call_native(vm: &mut Vm, [reading, ..]: [Value; 3], _: Value) -> Result {
    let Reading { native, receiver, keywords, .. } = vm.expect_state(reading)?;
    let positional = &receiver.iter().copied().chain([reading]).collect::<Vec<_>>();
    let (native, keywords) = (*native, &keywords.clone());
    vm.run_native(&native, Call { keywords, ..Call::new(positional) })
}
