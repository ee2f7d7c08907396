//! The small buffers that lists, tuples and instances have left, kept for the next ones.

use crate::runtime::Value;

/// Empty buffers, by capacity.
pub struct Spares([Vec<Vec<Value>>; Spares::LARGEST + 1]);

impl Default for Spares {
    fn default() -> Self {
        Self([const { Vec::new() }; _])
    }
}

impl Spares {
    pub const LARGEST: usize = 64;

    #[inline(always)]
    pub fn take(&mut self, capacity: usize) -> Vec<Value> {
        let spare = self.0.get_mut(capacity).and_then(Vec::pop);
        spare.unwrap_or_else(|| Vec::with_capacity(capacity))
    }

    #[inline(always)]
    pub fn give(&mut self, mut buffer: Vec<Value>) {
        if let capacity @ 1..=Self::LARGEST = buffer.capacity() {
            buffer.clear();
            self.0[capacity].push(buffer);
        }
    }

    /// Makes room for `count` more values, in a buffer at least twice as long as those it has.
    #[inline(never)]
    pub fn grow(&mut self, buffer: &mut Vec<Value>, count: usize) {
        let capacity = (buffer.len() + buffer.len().max(count)).max(4);
        if capacity > Self::LARGEST {
            return buffer.reserve(count);
        }
        self.exchange(buffer, capacity);
    }

    /// Moves the values to a buffer of this capacity.
    #[inline(never)]
    pub fn exchange(&mut self, buffer: &mut Vec<Value>, capacity: usize) {
        let mut other = self.take(capacity);
        other.extend_from_slice(buffer);
        self.give(std::mem::replace(buffer, other));
    }

    /// Frees half of those that found no use, so that they dwindle once a program has moved on.
    pub fn thin_out(&mut self) {
        self.0.iter_mut().for_each(|buffers| buffers.truncate(buffers.len() / 2));
    }
}
