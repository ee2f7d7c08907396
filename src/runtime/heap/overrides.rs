//! Remembers where special methods were found, since operators ask for the same few again and again.

use std::cell::Cell;

use super::ClassId;
use crate::runtime::Value;

const ENTRIES: usize = 128;

/// A name is known by its address, which is why it must be static.
#[derive(Clone, Copy, Default)]
struct Entry {
    class: ClassId,
    name: (usize, usize),
    found: Value,
}

pub struct Overrides([Cell<Entry>; ENTRIES]);

impl Default for Overrides {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Cell::default()))
    }
}

impl Overrides {
    #[inline(always)]
    pub fn get(
        &self,
        class: ClassId,
        name: &'static str,
        search: impl FnOnce() -> Option<Value>,
    ) -> Option<Value> {
        let name = (name.as_ptr().addr(), name.len());
        let entry = &self.0[(name.0 ^ class.0.wrapping_mul(37)) % ENTRIES];
        if (entry.get().class, entry.get().name) != (class, name) {
            entry.set(Entry { class, name, found: search().unwrap_or_default() });
        }
        entry.get().found.bound()
    }

    /// To be called whenever an attribute of a class changes.
    pub fn forget(&self, name: &str) {
        self.0
            .iter()
            .filter(|entry| entry.get().name.1 == name.len())
            .for_each(|entry| entry.set(Entry::default()));
    }
}
