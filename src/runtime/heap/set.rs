//! Sets. Pupils print them, so the table has CPython's sizes and probe sequence: with the same
//! hashes, items come out in the same order.

use super::{Collectable, Heap, LINGERING, MANY_ITEMS, Probe, Spares, Tracer, buffer_bytes};
use crate::runtime::{Id, Value};

const SMALLEST: usize = 8;
const LINEAR_PROBES: usize = 9;

#[derive(Clone, Default)]
pub struct Set {
    /// Empty, or a power of two long.
    slots: Vec<Slot>,
    used: usize,
    /// Used slots and vacated ones.
    filled: usize,
    /// Where `pop` looks first.
    finger: usize,
}

#[derive(Clone, Copy, PartialEq)]
struct Slot {
    hash: i64,
    key: Value,
}

const EMPTY: Slot = Slot { hash: 0, key: Value::Unbound };
/// No hash is ever -1.
const VACATED: Slot = Slot { hash: -1, key: Value::Unbound };

/// The slots where a hash may be, in order.
struct Probes {
    mask: usize,
    perturb: u64,
    run_start: usize,
    next: usize,
}

impl Probes {
    #[inline(always)]
    fn new(hash: i64, slots: usize) -> Self {
        let start = hash.cast_unsigned() as usize & (slots - 1);
        Self { mask: slots - 1, perturb: hash.cast_unsigned(), run_start: start, next: start }
    }

    #[inline(always)]
    fn advance(&mut self) -> usize {
        let current = self.next;
        let run_end = self.run_start + LINEAR_PROBES;
        if run_end <= self.mask && current < run_end {
            self.next += 1;
        } else {
            self.perturb >>= 5;
            self.run_start =
                (self.run_start * 5 + 1).wrapping_add(self.perturb as usize) & self.mask;
            self.next = self.run_start;
        }
        current
    }
}

impl Set {
    pub(in crate::runtime) const ENTRY_BYTES: usize = 3 * size_of::<Slot>();

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.used
    }

    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    pub fn iter(&self) -> impl Iterator<Item = Value> {
        self.slots.iter().filter_map(|slot| slot.key.bound())
    }

    pub(in crate::runtime) fn hashes(&self) -> impl Iterator<Item = i64> {
        self.slots.iter().filter(|slot| !slot.key.is_unbound()).map(|slot| slot.hash)
    }

    /// The first item at or after `position`, and the position after it.
    #[inline]
    pub fn item_from(&self, position: usize) -> Option<(Value, usize)> {
        let skipped = self.slots.get(position..)?.iter().position(|s| !s.key.is_unbound())?;
        Some((self.slots[position + skipped].key, position + skipped + 1))
    }

    /// The hash of the item that [`item_from`](Self::item_from) gave with this position.
    pub(in crate::runtime) fn hash_before(&self, position: usize) -> i64 {
        self.slots[position - 1].hash
    }

    pub fn pop(&mut self) -> Option<Value> {
        let start = self.finger & self.slots.len().checked_sub(1)?;
        let (key, after) = self.item_from(start).or_else(|| self.item_from(0))?;
        self.remove_at(after - 1);
        self.finger = after;
        Some(key)
    }

    /// Takes the items of `other`, and remembers where `pop` had got to, as CPython does.
    pub fn replace_with(&mut self, other: Self) {
        *self = Self { finger: self.finger, ..other };
    }

    /// What CPython does after a difference in place: rebuild if many slots are vacated.
    pub fn tidy(&mut self) {
        if self.filled - self.used > self.mask() / 4 {
            self.grow();
        }
    }

    #[inline(always)]
    pub(in crate::runtime) fn find(
        &self,
        hash: i64,
        mut is_key: impl FnMut(Value) -> Option<bool>,
    ) -> Probe {
        if self.slots.is_empty() {
            return Probe::Missing;
        }
        let mut probes = Probes::new(hash, self.slots.len());
        loop {
            let position = probes.advance();
            let slot = self.slots[position];
            if slot.key.is_unbound() {
                if slot.hash == EMPTY.hash {
                    return Probe::Missing;
                }
            } else if slot.hash == hash {
                match is_key(slot.key) {
                    Some(true) => return Probe::Found(position),
                    Some(false) => {}
                    None => return Probe::Undecided,
                }
            }
        }
    }

    /// Adds a key that is known to be missing.
    #[inline]
    pub(in crate::runtime) fn append(&mut self, hash: i64, key: Value) {
        if self.slots.is_empty() {
            self.resize(0);
        }
        let filled = self.filled;
        self.place(Slot { hash, key });
        if self.filled > filled && self.filled * 5 >= self.mask() * 3 {
            self.grow();
        }
    }

    pub(in crate::runtime) fn remove_at(&mut self, position: usize) {
        self.slots[position] = VACATED;
        self.used -= 1;
    }

    /// Makes room once, before adding the keys of another set or of a dict.
    pub(in crate::runtime) fn expect(&mut self, incoming: usize) {
        if self.is_short_of(incoming) {
            self.resize((self.used + incoming) * 2);
        }
    }

    /// The copy that CPython's `set(s)` makes, whose order may differ from the original's.
    pub fn rebuilt(&self) -> Self {
        let mut copy = Self::default();
        copy.rebuild_from(self);
        copy
    }

    /// It has no slot yet.
    fn rebuild_from(&mut self, model: &Self) {
        if model.used == 0 {
            return;
        }
        let room = if self.is_short_of(model.used) { 2 * model.used } else { 0 };
        if table_size(room) == model.slots.len() && model.filled == model.used {
            self.slots.extend_from_slice(&model.slots);
            (self.used, self.filled) = (model.used, model.used);
        } else {
            self.resize(room);
            self.place_all(&model.slots);
        }
    }

    fn is_short_of(&self, incoming: usize) -> bool {
        (self.filled + incoming) * 5 >= self.mask() * 3
    }

    pub(in crate::runtime) fn is_untouched(&self) -> bool {
        self.filled == 0 && self.slots.len() <= SMALLEST
    }

    fn mask(&self) -> usize {
        self.slots.len().max(SMALLEST) - 1
    }

    fn grow(&mut self) {
        self.resize(self.used * if self.used > 50_000 { 2 } else { 4 });
    }

    fn resize(&mut self, at_least: usize) {
        let size = table_size(at_least);
        (self.used, self.filled) = (0, 0);
        if self.slots.len() <= SMALLEST && size <= self.slots.capacity() {
            let old = self.slots.first_chunk().copied().unwrap_or([EMPTY; SMALLEST]);
            self.slots.clear();
            self.slots.resize(size, EMPTY);
            self.place_all(&old);
        } else {
            let old = std::mem::replace(&mut self.slots, vec![EMPTY; size]);
            self.place_all(&old);
        }
    }

    fn place_all(&mut self, slots: &[Slot]) {
        slots.iter().filter(|slot| !slot.key.is_unbound()).for_each(|&slot| self.place(slot));
    }

    /// Takes the last vacated slot on the way to the first empty one, or else that one.
    #[inline]
    fn place(&mut self, slot: Slot) {
        let mut probes = Probes::new(slot.hash, self.slots.len());
        let mut vacated = None;
        let empty = loop {
            let position = probes.advance();
            match self.slots[position] {
                Slot { key: Value::Unbound, hash: 0 } => break position,
                Slot { key: Value::Unbound, .. } => vacated = Some(position),
                _ => {}
            }
        };
        self.slots[vacated.unwrap_or(empty)] = slot;
        self.used += 1;
        self.filled += usize::from(vacated.is_none());
    }
}

fn table_size(at_least: usize) -> usize {
    (at_least + 1).next_power_of_two().max(SMALLEST)
}

impl Heap {
    /// See [`Set::rebuilt`].
    pub fn add_set_copy(&mut self, model: Id<Set>) -> Id<Set> {
        let id = self.add_empty_set();
        if let Some((copy, model)) = self.sets.newborn_and(id, model) {
            copy.rebuild_from(model);
        }
        self.charge(size_of_val(&*self[id].slots));
        id
    }

    /// A set that is to gain no other item than this one.
    #[inline(always)]
    pub(in crate::runtime) fn set_to_add(&mut self, set: Id<Set>, item: Value) -> &mut Set {
        self.sets.adding(set, item)
    }

    #[inline(never)]
    pub fn add_empty_set(&mut self) -> Id<Set> {
        let (id, set) = self.sets.vacancy(Set::default);
        set.slots.clear();
        (set.used, set.filled, set.finger) = (0, 0, 0);
        self.charge(size_of::<Set>());
        id
    }
}

impl Collectable for Set {
    #[inline(always)]
    fn is_large(&self) -> bool {
        self.slots.len() >= MANY_ITEMS
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.skimmed += 4 * self.slots.len();
        self.iter().for_each(|key| tracer.visit(key));
    }

    fn bytes(&self) -> usize {
        buffer_bytes(self.slots.capacity() * size_of::<Slot>())
    }

    fn clear(&mut self, _: &mut Spares) {
        if self.bytes() > LINGERING {
            *self = Self::default();
        }
    }

    fn retire(&mut self, spares: &mut Spares) {
        if self.slots.capacity() > 4 * SMALLEST {
            self.clear(spares);
        }
    }

    fn settle(&mut self, _: &mut Spares) {
        self.slots.shrink_to_fit();
    }
}
