//! Creating values, and keeping them alive while only Rust code holds them.

use super::Vm;
use crate::runtime::{
    Bound, Bytes, ClassId, Dict, Heap, Id, List, NativeClass, Range, Set, State, Stored, Tuple,
    Value,
};

/// How many values were pinned at some point.
#[derive(Clone, Copy)]
pub struct PinMark(usize);

impl Vm {
    /// Keeps a value alive until the running native returns. Needed only for an item read straight
    /// out of a container that Python code might then change.
    #[inline(always)]
    pub fn pin(&mut self, value: Value) -> Value {
        if value.is_collectable() {
            self.pins.push(value);
        }
        value
    }

    #[inline(always)]
    pub fn pin_mark(&self) -> PinMark {
        PinMark(self.pins.len())
    }

    /// Lets go of what was pinned since `mark`, except for `kept`.
    #[inline(always)]
    pub fn release(&mut self, mark: PinMark, kept: &[Value]) {
        self.pins.truncate(mark.0);
        for &value in kept {
            self.pin(value);
        }
    }

    /// Builds a value with the heap's own methods, and pins it.
    #[inline(always)]
    pub fn build(&mut self, build: impl FnOnce(&mut Heap) -> Value) -> Value {
        let value = build(&mut self.heap);
        self.pin(value)
    }

    #[inline(always)]
    pub(in crate::runtime) fn store<T: Stored>(
        &mut self,
        object: T,
        wrap: fn(Id<T>) -> Value,
    ) -> Id<T> {
        let id = self.heap.add(object);
        self.pins.push(wrap(id));
        id
    }

    #[inline]
    pub fn new_str(&mut self, text: &str) -> Value {
        self.build(|heap| Value::Str(heap.add_str(text)))
    }

    pub fn new_string(&mut self, text: String) -> Value {
        self.build(|heap| Value::Str(heap.add_string(text)))
    }

    #[inline]
    pub fn new_char(&mut self, c: char) -> Value {
        self.build(|heap| Value::Str(heap.add_char(c)))
    }

    pub fn new_bytes(&mut self, bytes: Vec<u8>) -> Value {
        Value::Bytes(self.store(Bytes(bytes), Value::Bytes))
    }

    pub fn new_range(&mut self, range: Range) -> Value {
        Value::Range(self.store(range, Value::Range))
    }

    pub fn new_list(&mut self, items: Vec<Value>) -> Value {
        Value::List(self.store(List(items), Value::List))
    }

    /// A list to be filled with [`push`](Self::push).
    pub fn empty_list(&mut self) -> Id<List> {
        let id = self.heap.add_empty_list();
        self.pins.push(Value::List(id));
        id
    }

    #[inline]
    pub fn new_tuple(&mut self, items: &[Value]) -> Value {
        self.build(|heap| Value::Tuple(heap.add_tuple(items)))
    }

    pub fn new_tuple_from(&mut self, items: Vec<Value>) -> Value {
        Value::Tuple(self.store(Tuple::from(items), Value::Tuple))
    }

    pub fn new_dict(&mut self, dict: Dict) -> Id<Dict> {
        self.store(dict, Value::Dict)
    }

    /// Wrap it in `Value::Set` or `Value::FrozenSet`.
    pub fn new_set(&mut self, set: Set) -> Id<Set> {
        self.store(set, Value::Set)
    }

    pub fn new_bound(&mut self, function: Value, receiver: Value) -> Value {
        Value::Bound(self.store(Bound { function, receiver }, Value::Bound))
    }

    pub fn new_object(&mut self, class: &'static NativeClass, state: impl State) -> Value {
        let class = self.class(class);
        self.new_object_of(class, state)
    }

    pub fn new_object_of(&mut self, class: ClassId, state: impl State) -> Value {
        self.build(|heap| heap.add_object(class, state))
    }

    #[inline(always)]
    pub fn state_mut<T: State>(&mut self, value: Value) -> Option<&mut T> {
        self.heap.state_mut(value)
    }

    /// Appends to a list, and accounts for its growth.
    #[inline(always)]
    pub fn push(&mut self, list: Id<List>, item: Value) {
        self.heap.push(list, item);
    }
}
