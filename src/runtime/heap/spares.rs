//! The small buffers of dead objects, kept for the next ones: most never meet the allocator.

use super::{Dict, Set};
use crate::runtime::Value;

const LARGEST: usize = 64;

pub struct Spares {
    /// Empty buffers, by capacity.
    buffers: [Vec<Vec<Value>>; LARGEST + 1],
    /// Empty ones, with room for a few entries.
    pub dicts: Vec<Dict>,
    pub sets: Vec<Set>,
}

impl Default for Spares {
    fn default() -> Self {
        Self { buffers: [const { Vec::new() }; _], dicts: Vec::new(), sets: Vec::new() }
    }
}

impl Spares {
    #[inline(always)]
    pub fn take(&mut self, capacity: usize) -> Vec<Value> {
        let spare = self.buffers.get_mut(capacity).and_then(Vec::pop);
        spare.unwrap_or_else(|| Vec::with_capacity(capacity))
    }

    #[inline(always)]
    pub fn give(&mut self, mut buffer: Vec<Value>) {
        if let capacity @ 1..=LARGEST = buffer.capacity() {
            buffer.clear();
            self.buffers[capacity].push(buffer);
        }
    }

    /// Makes room for `count` more values, in a buffer at least twice as long as those it has.
    #[inline(never)]
    pub fn grow(&mut self, buffer: &mut Vec<Value>, count: usize) {
        let capacity = (buffer.len() + buffer.len().max(count)).max(4);
        if capacity > LARGEST {
            return buffer.reserve(count);
        }
        let mut larger = self.take(capacity);
        larger.extend_from_slice(buffer);
        self.give(std::mem::replace(buffer, larger));
    }

    /// Frees half of those that found no use, so that they dwindle once a program has moved on.
    pub fn thin_out(&mut self) {
        fn halve<T>(spares: &mut Vec<T>) {
            spares.truncate(spares.len() / 2);
        }
        self.buffers.iter_mut().for_each(halve);
        halve(&mut self.dicts);
        halve(&mut self.sets);
    }
}
