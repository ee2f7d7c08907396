//! Lists, tuples, ranges and bytes.

use std::ops::{Deref, DerefMut};

use num_bigint::BigInt;
use smallvec::SmallVec;

use super::{Collectable, Heap, LINGERING, Spares, Tracer, VALUE_BYTES, buffer_bytes};
use crate::runtime::{Id, Value, clamped_size};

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
        self.add_list_of(items.iter().copied())
    }

    /// A list with room for `count` items, which `fill` may read from the heap.
    #[inline(always)]
    pub fn add_list_with(
        &mut self,
        count: usize,
        fill: impl FnOnce(&Heap, &mut Vec<Value>),
    ) -> Id<List> {
        let mut items = self.spares.take(count);
        fill(self, &mut items);
        self.charge(size_of::<List>() + values_bytes(&items));
        let (id, list) = self.lists.vacancy(List::default);
        list.0 = items;
        id
    }

    #[inline(always)]
    pub fn add_tuple(&mut self, items: &[Value]) -> Id<Tuple> {
        match *items {
            [first, second] => self.add_pair(first, second),
            _ => self.add_tuple_of(items.iter().copied()),
        }
    }

    #[inline(always)]
    pub fn add_tuple_of(&mut self, items: impl ExactSizeIterator<Item = Value>) -> Id<Tuple> {
        let count = items.len();
        let (id, tuple) = self.tuples.vacancy(Tuple::default);
        if count > 2 {
            let mut buffer = self.spares.take(count);
            buffer.extend(items);
            *tuple = buffer.into();
        } else {
            tuple.0.clear();
            items.for_each(|item| tuple.0.push(item));
        }
        self.charge(size_of::<Tuple>() + count * VALUE_BYTES);
        id
    }

    #[inline(always)]
    pub fn add_list_of(&mut self, items: impl ExactSizeIterator<Item = Value>) -> Id<List> {
        let count = items.len();
        // A dead list has given up its buffer.
        let (id, list) = self.lists.vacancy(List::default);
        if count > 0 {
            list.0 = self.spares.take(count);
            list.0.extend(items);
        }
        self.charge(size_of::<List>() + buffer_bytes(count * VALUE_BYTES));
        id
    }

    /// A tuple of `count` items, which `fill` may read from the heap.
    #[inline(always)]
    pub fn add_tuple_with(
        &mut self,
        count: usize,
        fill: impl FnOnce(&Heap, &mut Vec<Value>),
    ) -> Id<Tuple> {
        let mut items = self.spares.take(count);
        fill(self, &mut items);
        if items.len() > 2 {
            return self.add(items.into());
        }
        let tuple = self.add_tuple(&items);
        self.spares.give(items);
        tuple
    }

    /// Makes room for `count` more items in a list, and accounts for it.
    #[inline]
    pub(in crate::runtime) fn make_room_in(&mut self, list: Id<List>, count: usize) {
        let items = &mut self.lists[list].0;
        if items.capacity() - items.len() < count {
            self.spares.grow(items, count);
            let bytes = items.capacity() * VALUE_BYTES;
            self.charge(bytes / 2);
        }
    }

    #[inline(always)]
    pub fn add_pair(&mut self, first: Value, second: Value) -> Id<Tuple> {
        let (id, tuple) = self.tuples.vacancy(Tuple::default);
        tuple.0 = SmallVec::from_buf([first, second]);
        self.charge(size_of::<Tuple>());
        id
    }

    /// Appends to a list, and accounts for its growth.
    #[inline(always)]
    pub fn push(&mut self, list: Id<List>, item: Value) {
        let items = &mut self.lists[list].0;
        let length = items.len();
        if length < items.capacity() {
            return items.push(item);
        }
        self.spares.grow(items, 1);
        items.push(item);
        self.charge(length.max(4) * VALUE_BYTES);
    }
}

#[inline]
pub(super) fn values_bytes(values: &Vec<Value>) -> usize {
    buffer_bytes(values.capacity() * VALUE_BYTES)
}

impl Collectable for List {
    fn trace(&self, tracer: &mut Tracer) {
        // Long lists mostly hold numbers, which this passes over with one branch for several.
        let has_objects =
            |items: &&[Value]| items.iter().fold(false, |any, item| any | item.is_collectable());
        self.0.chunks(8).filter(has_objects).for_each(|items| tracer.visit_all(items));
    }

    fn bytes(&self) -> usize {
        values_bytes(&self.0)
    }

    fn clear(&mut self, spares: &mut Spares) {
        spares.give(std::mem::take(&mut self.0));
    }
}

impl Collectable for Tuple {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&self.0);
    }

    fn bytes(&self) -> usize {
        if self.0.spilled() { buffer_bytes(self.0.capacity() * VALUE_BYTES) } else { 0 }
    }

    fn clear(&mut self, spares: &mut Spares) {
        if self.0.spilled() {
            spares.give(std::mem::take(&mut self.0).into_vec());
        }
    }
}

impl Collectable for Bytes {
    fn bytes(&self) -> usize {
        buffer_bytes(self.0.capacity())
    }

    fn clear(&mut self, _: &mut Spares) {
        self.0 = Vec::new();
    }
}

impl Collectable for BigInt {
    fn bytes(&self) -> usize {
        buffer_bytes(self.reading_cost())
    }

    /// Whatever is done with a big integer is paid for, by whichever path.
    #[inline(always)]
    fn reading_cost(&self) -> usize {
        clamped_size(self.bits() / 8)
    }

    fn clear(&mut self, _: &mut Spares) {
        if self.bytes() > LINGERING {
            *self = BigInt::ZERO;
        }
    }
}

impl Collectable for Range {}

impl From<Vec<Value>> for Tuple {
    #[inline]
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
