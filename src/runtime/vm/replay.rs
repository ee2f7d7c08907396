//! An iterator that gives again the items taken from a generator, then goes on with it.

use std::collections::VecDeque;

use super::Vm;
use crate::runtime::{Generator, Heap, Id, NativeClass, State, Tracer, VALUE_BYTES, Value};

pub struct Replay {
    pub items: VecDeque<Value>,
    generator: Id<Generator>,
}

impl State for Replay {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(Value::Generator(self.generator));
        tracer.visit_all(&self.items);
    }

    fn bytes(&self) -> usize {
        self.items.capacity() * VALUE_BYTES
    }
}

static REPLAY: NativeClass = NativeClass {
    next: Some(|vm, replay| {
        let Replay { items, generator } = vm.expect_state_mut(replay)?;
        let generator = *generator;
        items.pop_front().map_or_else(|| vm.next_yielded(generator), |item| Ok(Some(item)))
    }),
    ..NativeClass::new("generator")
};

impl Vm {
    pub(super) fn replay(&mut self, items: VecDeque<Value>, generator: Id<Generator>) -> Value {
        self.new_object(&REPLAY, Replay { items, generator })
    }
}

impl Heap {
    /// The generator that gives all the items that an iterator has left, if there is one.
    #[inline(always)]
    pub(in crate::runtime) fn generator_behind(&self, iterator: Value) -> Option<Id<Generator>> {
        match iterator {
            Value::Generator(generator) => Some(generator),
            _ => self
                .state::<Replay>(iterator)
                .filter(|it| it.items.is_empty())
                .map(|it| it.generator),
        }
    }
}
