//! A hash table that keeps insertion order and removes in constant time.
//!
//! Comparing keys may run Python code, which the table cannot do: the caller brings the hash and
//! the comparison.

use hashbrown::HashTable;

use super::{Collectable, Spares, Tracer, buffer_bytes};
use crate::runtime::Value;

#[derive(Clone, Default)]
pub struct Dict {
    /// A removed entry stays, with an unbound key, until half of them are such.
    entries: Vec<Entry>,
    positions: HashTable<u32>,
    /// No live entry comes before this one, so a dict used as a queue is not scanned again.
    first: usize,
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

/// Small integers hash to themselves, but the table wants well-mixed bits.
#[inline(always)]
fn spread(hash: i64) -> u64 {
    (hash as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26)
}

impl Dict {
    pub(in crate::runtime) const ENTRY_BYTES: usize = size_of::<Entry>() + 8;

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn is_empty(&self) -> bool {
        self.positions.is_empty()
    }

    /// Keys and values, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Value, Value)> {
        let live = self.entries[self.first..].iter().filter(|entry| !entry.key.is_unbound());
        live.map(|entry| (entry.key, entry.value))
    }

    /// The first entry at or after `position`, and the position after it.
    #[inline]
    pub fn entry_from(&self, position: usize) -> Option<(Value, Value, usize)> {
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
        Some(self.remove_at(self.entries.len().checked_sub(1)?))
    }

    #[inline(always)]
    pub(in crate::runtime) fn find(
        &self,
        hash: i64,
        mut is_key: impl FnMut(Value) -> Option<bool>,
    ) -> Probe {
        let mut probe = Probe::Missing;
        self.positions.find(spread(hash), |&position| {
            let entry = &self.entries[position as usize];
            probe = match if entry.hash == hash { is_key(entry.key) } else { Some(false) } {
                Some(false) => return false,
                Some(true) => Probe::Found(position as usize),
                None => Probe::Undecided,
            };
            true
        });
        probe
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
        let Self { entries, positions, .. } = self;
        entries.push(Entry { hash, key, value });
        let position = entries.len() as u32 - 1;
        positions.insert_unique(spread(hash), position, |&p| spread(entries[p as usize].hash));
    }

    pub(in crate::runtime) fn remove_at(&mut self, position: usize) -> (Value, Value) {
        let Entry { hash, key, value } = self.entries[position];
        self.entries[position] = Entry { hash, key: Value::Unbound, value: Value::Unbound };
        if let Ok(found) = self.positions.find_entry(spread(hash), |&p| p as usize == position) {
            found.remove();
        }
        while self.entries.pop_if(|last| last.key.is_unbound()).is_some() {}
        self.first = self.entry_from(0).map_or(0, |(_, _, after)| after - 1);
        if self.entries.len() > 2 * self.len() + 8 {
            self.compact();
        }
        (key, value)
    }

    fn compact(&mut self) {
        for Entry { hash, key, value } in std::mem::take(self).entries {
            if !key.is_unbound() {
                self.append(hash, key, value);
            }
        }
    }
}

impl Collectable for Dict {
    fn trace(&self, tracer: &mut Tracer) {
        for entry in &self.entries {
            tracer.visit(entry.key);
            tracer.visit(entry.value);
        }
    }

    fn bytes(&self) -> usize {
        buffer_bytes(self.entries.capacity() * Self::ENTRY_BYTES)
    }

    fn clear(&mut self, _: &mut Spares) {
        *self = Self::default();
    }
}
