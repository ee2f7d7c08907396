//! What a `deque` holds, and its iterators.

use std::collections::VecDeque;

use crate::library::iteration::ITERATOR_METHODS;
use crate::runtime::{
    Advance, Error, Heap, NativeClass, Portrait, Result, State, Tracer, VALUE_BYTES, Value, Vm,
};

#[derive(Default)]
pub struct Deque {
    pub items: VecDeque<Value>,
    pub maxlen: Option<usize>,
    /// Counts the changes that move items, which an iterator must notice.
    version: usize,
}

#[derive(Clone, Copy)]
pub enum End {
    Left,
    Right,
}

impl State for Deque {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&self.items);
    }

    fn bytes(&self) -> usize {
        self.items.capacity() * VALUE_BYTES
    }

    fn length(&self) -> Option<usize> {
        Some(self.items.len())
    }

    fn portrait(&self, _: &Heap, most: usize) -> Option<Portrait> {
        let items = self.items.iter().take(most).copied().collect();
        Some(Portrait::Row { items, length: self.items.len() })
    }
}

impl Deque {
    pub fn new(maxlen: Option<usize>) -> Self {
        Self { maxlen, ..Self::default() }
    }

    #[inline(always)]
    pub fn changed(&mut self) -> &mut VecDeque<Value> {
        self.version += 1;
        &mut self.items
    }

    #[inline(always)]
    pub fn push(&mut self, end: End, item: Value) {
        let (maxlen, items) = (self.maxlen, self.changed());
        match end {
            End::Left => items.push_front(item),
            End::Right => items.push_back(item),
        }
        if maxlen.is_some_and(|maxlen| items.len() > maxlen) {
            match end {
                End::Left => items.pop_back(),
                End::Right => items.pop_front(),
            };
        }
    }

    #[inline(always)]
    pub fn pop(&mut self, end: End) -> Option<Value> {
        match end {
            End::Left => self.changed().pop_front(),
            End::Right => self.changed().pop_back(),
        }
    }
}

static WALK: NativeClass = NativeClass {
    module: "collections",
    methods: &[&ITERATOR_METHODS],
    next: Some(next),
    quick_next: Some(quick_next),
    ..NativeClass::new("_deque_iterator")
};

#[derive(Clone, Copy)]
struct Walk {
    deque: Value,
    version: usize,
    from: End,
    done: usize,
}

impl State for Walk {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.deque);
    }
}

pub fn walk(vm: &mut Vm, deque: Value, from: End) -> Result {
    let version = vm.expect_state::<Deque>(deque)?.version;
    Ok(vm.new_object(&WALK, Walk { deque, version, from, done: 0 }))
}

/// The item that comes next, unless the deque has changed.
#[inline]
fn upcoming(heap: &Heap, walk: Value) -> Option<Option<Value>> {
    let &Walk { deque, version, from, done } = heap.state(walk)?;
    let items = &heap.state::<Deque>(deque).filter(|deque| deque.version == version)?.items;
    Some(match from {
        End::Left => items.get(done).copied(),
        End::Right => items.iter().nth_back(done).copied(),
    })
}

fn next(vm: &mut Vm, walk: Value) -> Result<Option<Value>> {
    let item =
        upcoming(vm, walk).ok_or_else(|| Error::runtime("deque mutated during iteration"))?;
    vm.expect_state_mut::<Walk>(walk)?.done += 1;
    Ok(item)
}

fn quick_next(heap: &mut Heap, walk: Value) -> Advance {
    match (upcoming(heap, walk), heap.state_mut::<Walk>(walk)) {
        (Some(Some(item)), Some(walk)) => {
            walk.done += 1;
            Advance::Item(item)
        }
        _ => Advance::Slow,
    }
}
