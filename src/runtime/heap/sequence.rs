//! Lists, tuples, ranges and bytes.

use std::ops::{Deref, DerefMut};

use num_bigint::BigInt;
use smallvec::SmallVec;

use super::{Collectable, Heap, Tracer, VALUE_BYTES, buffer_bytes};
use crate::runtime::{Id, Value};

#[derive(Default)]
pub struct List(pub Vec<Value>);

/// Pairs, by far the commonest, need no buffer.
#[derive(Default)]
pub struct Tuple(SmallVec<[Value; 2]>);

pub struct Bytes(pub Vec<u8>);

#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub start: i64,
    pub stop: i64,
    /// Never zero.
    pub step: i64,
}

impl Range {
    #[inline(always)]
    pub fn count(self) -> u64 {
        let (low, high) =
            if self.step > 0 { (self.start, self.stop) } else { (self.stop, self.start) };
        match self.step {
            _ if low >= high => 0,
            1 | -1 => high.abs_diff(low),
            step => high.abs_diff(low).div_ceil(step.unsigned_abs()),
        }
    }

    pub fn nth(self, index: u64) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(index as i64))
    }

    /// What equal ranges have in common: the length, then the first and last items.
    pub fn essence(self) -> (u64, Option<(i64, i64)>) {
        (self.count(), self.count().checked_sub(1).map(|last| (self.start, self.nth(last))))
    }

    pub fn position(self, n: i64) -> Option<u64> {
        let offset = i128::from(n) - i128::from(self.start);
        let index = u64::try_from(offset / i128::from(self.step)).ok()?;
        (offset % i128::from(self.step) == 0 && index < self.count()).then_some(index)
    }
}

impl Heap {
    /// The items of a list or a tuple.
    #[inline(always)]
    pub fn items(&self, value: Value) -> Option<&[Value]> {
        match value {
            Value::List(id) => Some(&self[id]),
            Value::Tuple(id) => Some(&self[id]),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn add_list(&mut self, items: &[Value]) -> Id<List> {
        self.add_list_with(items.len(), |_, list| list.extend_from_slice(items))
    }

    /// A list with room for `count` items, which `fill` may read from the heap.
    #[inline(always)]
    pub fn add_list_with(
        &mut self,
        count: usize,
        fill: impl FnOnce(&Heap, &mut Vec<Value>),
    ) -> Id<List> {
        let id = self.lists.add_empty();
        let mut items = std::mem::take(&mut self[id].0);
        items.reserve_exact(count);
        fill(self, &mut items);
        self.charge(size_of::<List>() + values_bytes(&items));
        self[id].0 = items;
        id
    }

    #[inline(always)]
    pub fn add_tuple(&mut self, items: &[Value]) -> Id<Tuple> {
        let id = self.tuples.add_empty();
        let tuple = &mut self[id];
        match *items {
            [first, second] if !tuple.0.spilled() => tuple.0 = SmallVec::from_buf([first, second]),
            _ => {
                tuple.0.reserve_exact(items.len());
                tuple.0.extend_from_slice(items);
            }
        }
        let bytes = tuple.bytes();
        self.charge(size_of::<Tuple>() + bytes);
        id
    }

    /// Appends to a list, and accounts for its growth.
    #[inline(always)]
    pub fn push(&mut self, list: Id<List>, item: Value) {
        let items = &mut self[list].0;
        let growth = if items.len() == items.capacity() { items.len().max(4) } else { 0 };
        items.push(item);
        if growth > 0 {
            self.charge(growth * VALUE_BYTES);
        }
    }
}

pub(super) fn values_bytes(values: &Vec<Value>) -> usize {
    buffer_bytes(values.capacity() * VALUE_BYTES)
}

/// The largest buffer that a dead object leaves to the next one.
const REUSED_CAPACITY: usize = 8;

pub(super) fn clear_values(values: &mut Vec<Value>) {
    if values.capacity() > REUSED_CAPACITY {
        *values = Vec::new();
    }
    values.clear();
}

impl Collectable for List {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&self.0);
    }

    fn bytes(&self) -> usize {
        values_bytes(&self.0)
    }

    fn clear(&mut self) {
        clear_values(&mut self.0);
    }
}

impl Collectable for Tuple {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&self.0);
    }

    fn bytes(&self) -> usize {
        if self.0.spilled() { buffer_bytes(self.0.capacity() * VALUE_BYTES) } else { 0 }
    }

    fn clear(&mut self) {
        if self.0.capacity() > REUSED_CAPACITY {
            self.0 = SmallVec::new();
        }
        self.0.clear();
    }
}

impl Collectable for Bytes {
    fn bytes(&self) -> usize {
        buffer_bytes(self.0.capacity())
    }

    fn clear(&mut self) {
        self.0 = Vec::new();
    }
}

impl Collectable for BigInt {
    fn bytes(&self) -> usize {
        buffer_bytes(self.bits() as usize / 8)
    }

    fn clear(&mut self) {
        *self = BigInt::ZERO;
    }
}

impl Collectable for Range {}

impl From<Vec<Value>> for Tuple {
    fn from(items: Vec<Value>) -> Self {
        Self(SmallVec::from_vec(items))
    }
}

impl Deref for List {
    type Target = Vec<Value>;

    #[inline(always)]
    fn deref(&self) -> &Vec<Value> {
        &self.0
    }
}

impl DerefMut for List {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<Value> {
        &mut self.0
    }
}

impl Deref for Tuple {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        &self.0
    }
}
