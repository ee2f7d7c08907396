//! A hash table that keeps insertion order and removes in constant time.
//!
//! Comparing keys may run Python code, which the table cannot do: the caller brings the hash and
//! the comparison.

use super::positions::Positions;

use super::{Collectable, Heap, LINGERING, MANY_ITEMS, Spares, Tracer, buffer_bytes};
use crate::runtime::{Id, Value};

#[derive(Clone)]
pub struct Dict {
    /// A removed entry stays, with an unbound key, until `room` runs out.
    entries: Vec<Entry>,
    positions: Positions,
    len: u32,
    /// How many keys can be added before the entries are packed. It is counted as in CPython, since
    /// it decides what a loop that changes the keys sees.
    room: u32,
    /// No live entry comes before this one, so a dict used as a queue is not scanned again.
    first: usize,
}

impl Default for Dict {
    #[inline]
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            positions: Positions::default(),
            len: 0,
            room: room_for(0),
            first: 0,
        }
    }
}

/// How many entries fit in the table that CPython gives a dict of this length when it is full.
#[inline]
fn room_for(len: u32) -> u32 {
    (2 * ((3 * u64::from(len)) | 8).next_power_of_two() / 3) as u32
}

#[derive(Clone, Copy)]
struct Entry {
    hash: i64,
    key: Value,
    value: Value,
}

/// The outcome of a search in a dict or a set.
#[derive(Clone, Copy)]
pub enum Probe {
    Found(usize),
    Missing,
    /// A key could not be compared without running Python code.
    Undecided,
}

impl Dict {
    pub(in crate::runtime) const ENTRY_BYTES: usize = size_of::<Entry>() + 8;

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Keys and values, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Value, Value)> {
        let live = self.entries[self.first..].iter().filter(|entry| !entry.key.is_unbound());
        live.map(|entry| (entry.key, entry.value))
    }

    /// The first entry at or after `position`, and the position after it.
    #[inline(always)]
    pub fn entry_from(&self, position: usize) -> Option<(Value, Value, usize)> {
        match self.entries.get(position)? {
            Entry { key: Value::Unbound, .. } => self.entry_after_gap(position),
            entry => Some((entry.key, entry.value, position + 1)),
        }
    }

    #[inline(always)]
    fn entry_after_gap(&self, position: usize) -> Option<(Value, Value, usize)> {
        std::hint::cold_path();
        let start = position.max(self.first);
        let skipped = self.entries.get(start..)?.iter().position(|e| !e.key.is_unbound())?;
        let entry = &self.entries[start + skipped];
        Some((entry.key, entry.value, start + skipped + 1))
    }

    /// The last entry before `position`, and its own position. Start from `usize::MAX`.
    pub fn entry_before(&self, position: usize) -> Option<(Value, Value, usize)> {
        let before = &self.entries[..position.min(self.entries.len())];
        let at = before.iter().rposition(|entry| !entry.key.is_unbound())?;
        Some((before[at].key, before[at].value, at))
    }

    /// Removes the newest entry.
    pub fn pop(&mut self) -> Option<(Value, Value)> {
        let (_, _, last) = self.entry_before(if self.is_empty() { 0 } else { usize::MAX })?;
        let entry = self.remove_at(last);
        self.entries.truncate(last);
        self.first = self.first.min(last);
        Some(entry)
    }

    /// The hash of the entry that [`entry_from`](Self::entry_from) gave with this position.
    pub(in crate::runtime) fn hash_before(&self, position: usize) -> i64 {
        self.entries[position - 1].hash
    }

    #[inline(always)]
    pub(in crate::runtime) fn find(
        &self,
        hash: i64,
        mut is_key: impl FnMut(Value) -> Option<bool>,
    ) -> Probe {
        let mut judge = |position: usize| {
            let entry = self
                .entries
                .get(position)
                .filter(|entry| entry.hash == hash && !entry.key.is_unbound())?;
            match is_key(entry.key) {
                Some(false) => None,
                Some(true) => Some(Probe::Found(position)),
                None => Some(Probe::Undecided),
            }
        };
        self.positions.search(hash, self.entries.len(), &mut judge).unwrap_or(Probe::Missing)
    }

    #[inline(always)]
    pub(in crate::runtime) fn value_at(&self, position: usize) -> Value {
        self.entries[position].value
    }

    #[inline(always)]
    pub(in crate::runtime) fn replace_at(&mut self, position: usize, value: Value) {
        self.entries[position].value = value;
    }

    /// Adds a key that is known to be missing.
    #[inline]
    pub(in crate::runtime) fn append(&mut self, hash: i64, key: Value, value: Value) {
        if self.room == 0 || self.positions.is_full(self.entries.len()) {
            self.rebuild();
        }
        self.positions.insert(hash, self.entries.len());
        self.entries.push(Entry { hash, key, value });
        (self.len, self.room) = (self.len + 1, self.room - 1);
    }

    pub(in crate::runtime) fn remove_at(&mut self, position: usize) -> (Value, Value) {
        let Entry { hash, key, value } = self.entries[position];
        self.entries[position] = Entry { hash, key: Value::Unbound, value: Value::Unbound };
        self.positions.remove(hash, position);
        self.len -= 1;
        if position == self.first {
            self.first =
                self.entry_from(position).map_or(self.entries.len(), |(_, _, after)| after - 1);
        }
        (key, value)
    }

    /// Drops the removed entries if it is time to, and indexes the others anew.
    #[inline(never)]
    fn rebuild(&mut self) {
        if self.room == 0 {
            self.entries.retain(|entry| !entry.key.is_unbound());
            self.first = 0;
            self.room = room_for(self.len) - self.len;
        }
        self.positions = Positions::with_room_after(self.entries.len());
        let live = self.entries.iter().enumerate().filter(|(_, entry)| !entry.key.is_unbound());
        live.for_each(|(position, entry)| self.positions.insert(entry.hash, position));
    }
}

impl Heap {
    /// A dict that is to gain no other values than these.
    #[inline(always)]
    pub(in crate::runtime) fn dict_to_add(
        &mut self,
        dict: Id<Dict>,
        [key, value]: [Value; 2],
    ) -> &mut Dict {
        self.dicts.adding(dict, key);
        self.dicts.adding(dict, value)
    }

    #[inline(never)]
    pub fn add_empty_dict(&mut self) -> Id<Dict> {
        let (id, dict) = self.dicts.vacancy(Dict::default);
        dict.entries.clear();
        (dict.positions, dict.len, dict.room, dict.first) =
            (Positions::default(), 0, room_for(0), 0);
        let bytes = size_of::<Dict>() + dict.bytes();
        self.charge(bytes);
        id
    }
}

impl Collectable for Dict {
    #[inline(always)]
    fn is_large(&self) -> bool {
        self.entries.len() >= MANY_ITEMS
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.skimmed += 8 * self.entries.len();
        for entry in &self.entries {
            tracer.visit(entry.key);
            tracer.visit(entry.value);
        }
    }

    fn bytes(&self) -> usize {
        buffer_bytes(self.entries.len().max(4) * Self::ENTRY_BYTES)
    }

    fn clear(&mut self, _: &mut Spares) {
        if self.entries.capacity() * Self::ENTRY_BYTES > LINGERING {
            *self = Self::default();
        }
    }
}
