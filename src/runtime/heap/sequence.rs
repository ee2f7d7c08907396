//! Lists, tuples, ranges and bytes.

use std::ops::{Deref, DerefMut};

use super::{Collectable, Heap, LINGERING, MANY_ITEMS, Spares, Tracer, VALUE_BYTES, buffer_bytes};
use crate::runtime::{Id, Value};

#[derive(Default)]
pub struct List(pub Vec<Value>);

pub enum Tuple {
    /// By far the commonest, it needs no buffer.
    Pair([Value; 2]),
    Other(Vec<Value>),
}

impl Default for Tuple {
    fn default() -> Self {
        Self::Pair(Default::default())
    }
}

impl Tuple {
    #[inline(always)]
    fn places(&mut self) -> &mut [Value] {
        match self {
            Self::Pair(items) => items,
            Self::Other(items) => items,
        }
    }

    /// Its items are lost.
    #[inline(never)]
    fn resize(&mut self, count: usize, spares: &mut Spares) {
        self.clear(spares);
        if count != 2 {
            let mut items = spares.take(count);
            items.resize(count, Value::None);
            *self = Self::Other(items);
        }
    }
}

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
            2 | -2 => high.abs_diff(low).div_ceil(2),
            step => high.abs_diff(low).div_ceil(step.unsigned_abs()),
        }
    }

    pub fn nth(self, index: u64) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(index as i64))
    }

    /// `None` if it is empty, or if the bounds would not fit.
    pub fn reversed(self) -> Option<Self> {
        let (start, step) = (self.nth(self.count().checked_sub(1)?), self.step.checked_neg()?);
        Some(Self { start, stop: self.start.checked_add(step)?, step })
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
        if let Value::List(id) = value {
            return Some(&self[id]);
        }
        std::hint::cold_path();
        if let Value::Tuple(id) = value { Some(&self[id]) } else { None }
    }

    #[inline(always)]
    pub fn add_list(&mut self, items: &[Value]) -> Id<List> {
        self.add_list_of(items.iter().copied())
    }

    /// An empty list with room for `count` items, if it can in the buffer of a dead one.
    #[inline(always)]
    fn add_list_for(&mut self, count: usize) -> (Id<List>, &mut Vec<Value>) {
        self.charge(size_of::<List>() + buffer_bytes(count.max(1) * VALUE_BYTES));
        let (id, List(items)) = self.lists.vacancy(List::default);
        items.clear();
        if items.capacity() < count {
            // Rounded up, it will suit more of those that take the slot later.
            let is_kept = count * VALUE_BYTES <= LINGERING;
            self.spares.exchange(items, if is_kept { count.next_power_of_two() } else { count });
        }
        (id, items)
    }

    #[inline(always)]
    pub fn add_empty_list(&mut self) -> Id<List> {
        self.add_list_for(0).0
    }

    /// A list with room for `count` items, which `fill` may read from the heap.
    #[inline(always)]
    pub fn add_list_with(
        &mut self,
        count: usize,
        fill: impl FnOnce(&Heap, &mut Vec<Value>),
    ) -> Id<List> {
        let (id, items) = self.add_list_for(count);
        let mut items = std::mem::take(items);
        fill(self, &mut items);
        self[id].0 = items;
        id
    }

    /// A list of these runs of other lists, end to end.
    #[inline(always)]
    pub fn add_list_from<const N: usize>(
        &mut self,
        runs: [(Id<List>, std::ops::Range<usize>); N],
    ) -> Id<List> {
        let (id, _) = self.add_list_for(runs.iter().map(|(_, run)| run.len()).sum());
        for (source, run) in runs {
            if let Some((list, source)) = self.lists.newborn_and(id, source) {
                match *source.get(run).unwrap_or_default() {
                    [] => {}
                    [only] => list.push(only),
                    ref items => list.extend_from_slice(items),
                }
            }
        }
        id
    }

    #[inline(always)]
    pub fn add_tuple(&mut self, items: &[Value]) -> Id<Tuple> {
        match *items {
            [first, second] => self.add_pair(first, second),
            _ => self.add_tuple_of(items.iter().copied()),
        }
    }

    /// A tuple of `count` items that are still to be written, if it can over those of a dead one.
    #[inline(always)]
    fn add_tuple_for(&mut self, count: usize) -> (Id<Tuple>, &mut Tuple) {
        self.charge(size_of::<Tuple>() + count * VALUE_BYTES);
        let (id, tuple) = self.tuples.vacancy(Tuple::default);
        match tuple {
            Tuple::Other(items) if items.len() == count => {}
            _ => tuple.resize(count, &mut self.spares),
        }
        (id, tuple)
    }

    #[inline(always)]
    pub fn add_tuple_of(&mut self, items: impl ExactSizeIterator<Item = Value>) -> Id<Tuple> {
        let (id, tuple) = self.add_tuple_for(items.len());
        tuple.places().iter_mut().zip(items).for_each(|(place, item)| *place = item);
        id
    }

    /// A tuple of the items at these positions in another.
    #[inline(always)]
    pub fn add_tuple_from(
        &mut self,
        source: Id<Tuple>,
        positions: impl ExactSizeIterator<Item = usize>,
    ) -> Id<Tuple> {
        let (id, _) = self.add_tuple_for(positions.len());
        if let Some((tuple, source)) = self.tuples.newborn_and(id, source) {
            let source = &**source;
            tuple.places().iter_mut().zip(positions).for_each(|(place, at)| *place = source[at]);
        }
        id
    }

    #[inline(always)]
    pub fn add_list_of(&mut self, items: impl ExactSizeIterator<Item = Value>) -> Id<List> {
        let (id, list) = self.add_list_for(items.len());
        list.extend(items);
        id
    }

    /// A tuple of the items that `fill` gathers, unless it gives up.
    #[inline(always)]
    pub fn add_tuple_by(
        &mut self,
        fill: impl FnOnce(&mut Heap, &mut Vec<Value>) -> Option<()>,
    ) -> Option<Value> {
        let mut items = std::mem::take(&mut self.row);
        items.clear();
        let tuple = fill(self, &mut items).map(|()| Value::Tuple(self.add_tuple(&items)));
        self.row = items;
        tuple
    }

    #[inline(always)]
    pub(in crate::runtime) fn add_tuple_sum(&mut self, parts: [Id<Tuple>; 2]) -> Id<Tuple> {
        let (id, _) = self.add_tuple_for(self[parts[0]].len() + self[parts[1]].len());
        let mut filled = 0;
        for part in parts {
            if let Some((tuple, part)) = self.tuples.newborn_and(id, part) {
                tuple.places()[filled..][..part.len()].copy_from_slice(part);
                filled += part.len();
            }
        }
        id
    }

    /// Makes room for `count` more items in a list, and accounts for it.
    #[inline]
    pub(in crate::runtime) fn make_room_in(&mut self, list: Id<List>, count: usize) {
        let items = &mut self.lists[list].0;
        if items.capacity() - items.len() < count {
            self.spares.grow(items, count);
            let bytes = items.capacity() * VALUE_BYTES;
            self.charge_growth(list, bytes / 2);
        }
    }

    #[inline(always)]
    pub fn add_pair(&mut self, first: Value, second: Value) -> Id<Tuple> {
        let (id, tuple) = self.tuples.vacancy(Tuple::default);
        if let Tuple::Other(_) = tuple {
            tuple.resize(2, &mut self.spares);
        }
        *tuple = Tuple::Pair([first, second]);
        self.charge(size_of::<Tuple>());
        id
    }

    /// Appends to a list, and accounts for its growth.
    #[inline(always)]
    pub fn push(&mut self, list: Id<List>, item: Value) {
        let items = &mut self.lists.adding(list, item).0;
        let length = items.len();
        if length < items.capacity() {
            return items.push(item);
        }
        self.spares.grow(items, 1);
        items.push(item);
        self.charge_growth(list, length.max(4) * VALUE_BYTES);
    }

    #[inline]
    fn charge_growth(&mut self, list: Id<List>, bytes: usize) {
        self.charge(bytes);
        self.old_growth += if self.lists.is_old(list) { bytes } else { 0 };
    }

    /// Appends to a list, unless it would have to grow.
    #[inline(always)]
    pub(in crate::runtime) fn push_in_room(&mut self, list: Id<List>, item: Value) -> Option<()> {
        (self[list].len() < self[list].capacity()).then_some(())?;
        let items = self.lists.adding(list, item);
        (items.len() < items.capacity()).then(|| items.push(item))
    }

    #[inline(always)]
    pub fn pop(&mut self, list: Id<List>) -> Option<Value> {
        self.list_to_store(list, Value::None).pop()
    }

    /// A list that is to gain no other value than this one.
    #[inline(always)]
    pub fn list_to_store(&mut self, list: Id<List>, value: Value) -> &mut List {
        self.lists.storing(list, value)
    }
}

#[inline]
pub(super) fn values_bytes(values: &Vec<Value>) -> usize {
    buffer_bytes(values.capacity() * VALUE_BYTES)
}

impl Collectable for List {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.skimmed += self.len();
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

    #[inline(always)]
    fn retire(&mut self, spares: &mut Spares) {
        if self.capacity() * VALUE_BYTES > LINGERING {
            self.clear(spares);
        }
    }

    #[inline(always)]
    fn is_large(&self) -> bool {
        self.len() >= MANY_ITEMS
    }

    #[inline(always)]
    fn settle(&mut self, spares: &mut Spares) {
        if (2 * self.len().max(2) + 1..=Spares::LARGEST).contains(&self.capacity()) {
            let length = self.len();
            spares.exchange(&mut self.0, length);
        }
    }
}

impl Collectable for Tuple {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&**self);
    }

    fn bytes(&self) -> usize {
        if let Self::Other(items) = self { values_bytes(items) } else { 0 }
    }

    #[inline(always)]
    fn clear(&mut self, spares: &mut Spares) {
        if let Self::Other(_) = self
            && let Self::Other(items) = std::mem::take(self)
        {
            spares.give(items);
        }
    }

    #[inline(always)]
    fn retire(&mut self, spares: &mut Spares) {
        if self.len() * VALUE_BYTES > LINGERING {
            self.clear(spares);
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

impl Collectable for Range {}

impl From<Vec<Value>> for Tuple {
    #[inline]
    fn from(items: Vec<Value>) -> Self {
        if let [first, second] = *items { Self::Pair([first, second]) } else { Self::Other(items) }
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
        match self {
            Self::Pair(items) => items,
            Self::Other(items) => items,
        }
    }
}
