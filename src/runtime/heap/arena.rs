//! All the objects of one type. An arena never shrinks, so an outdated [`Id`] reads an empty or
//! unrelated object and does not panic, except in a debug build, which is there to find it.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use super::{Spares, Tracer};
use crate::runtime::Id;

/// Under stress, a freed slot waits for this many others before it is used again: an outdated
/// [`Id`] then finds it free, and not holding a newer object.
const QUARANTINE: usize = 32;

/// A dead object may keep this much until its slot is taken. The allocator then gets a block back
/// just as it is asked for one, which is its fastest case.
pub const LINGERING: usize = 512;

/// What the collector needs to know about an object.
pub trait Collectable {
    /// Visits every value held.
    fn trace(&self, _tracer: &mut Tracer) {}

    /// The memory held besides the object itself.
    fn bytes(&self) -> usize {
        0
    }

    /// The work that any use of it stands for, if it is mostly read whole.
    #[inline(always)]
    fn reading_cost(&self) -> usize {
        0
    }

    /// Gives that memory back, unless it is no more than [`LINGERING`] bytes.
    fn clear(&mut self, _: &mut Spares) {}
}

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Free,
    Used,
    Reached,
}

pub struct Arena<T> {
    objects: Vec<T>,
    slots: Vec<Cell<Slot>>,
    free: Vec<u32>,
    quarantine: VecDeque<u32>,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self {
            objects: Vec::new(),
            slots: Vec::new(),
            free: Vec::new(),
            quarantine: VecDeque::new(),
        }
    }
}

impl<T: Collectable> Arena<T> {
    #[inline(always)]
    pub fn add(&mut self, object: T) -> Id<T> {
        let Some(index) = self.free.pop() else { return self.append(object) };
        self.slots[index as usize].set(Slot::Used);
        self.objects[index as usize] = object;
        Id::new(index as usize)
    }

    /// A slot that holds a dead object, or else a `blank` one, to be filled where it is. An object
    /// that is built first and moved here is read back while the processor is still storing it.
    #[inline(always)]
    pub fn vacancy(&mut self, blank: impl FnOnce() -> T) -> (Id<T>, &mut T) {
        let index =
            self.free.pop().map_or_else(|| self.append_blank(blank), |index| index as usize);
        self.slots[index].set(Slot::Used);
        (Id::new(index), &mut self.objects[index])
    }

    #[inline(never)]
    fn append_blank(&mut self, blank: impl FnOnce() -> T) -> usize {
        self.append(blank()).0
    }

    #[inline(always)]
    fn append(&mut self, object: T) -> Id<T> {
        self.objects.push(object);
        self.slots.push(Cell::new(Slot::Used));
        Id::new(self.objects.len() - 1)
    }

    /// Marks an object and visits what it holds, unless that is already done.
    #[inline(always)]
    pub fn reach(&self, id: Id<T>, tracer: &mut Tracer) {
        let slot = &self.slots[id.0];
        if slot.get() == Slot::Used {
            slot.set(Slot::Reached);
            let object = &self[id];
            tracer.bytes += size_of::<T>() + object.bytes();
            tracer.objects += 1;
            object.trace(tracer);
        } else if cfg!(debug_assertions) && tracer.is_stressed {
            self.check_alive(id);
        }
    }

    #[inline(always)]
    pub fn both_mut(&mut self, a: Id<T>, b: Id<T>) -> Option<[&mut T; 2]> {
        self.objects.get_disjoint_mut([a.0, b.0]).ok()
    }

    pub fn has_been_used(&self) -> bool {
        !self.objects.is_empty()
    }

    pub fn is_reached(&self, id: Id<T>) -> bool {
        self.slots[id.0].get() == Slot::Reached
    }

    /// Frees what was not reached, and returns how many slots it had to look at.
    pub fn sweep(&mut self, spares: &mut Spares, is_stressed: bool) -> usize {
        let were_free = self.free.len();
        let slots = self.slots.iter_mut().zip(&mut self.objects).enumerate();
        for (index, (slot, object)) in slots.rev() {
            match slot.get() {
                Slot::Free => {}
                Slot::Reached => slot.set(Slot::Used),
                Slot::Used => {
                    slot.set(Slot::Free);
                    object.clear(spares);
                    self.free.push(index as u32);
                }
            }
        }
        if is_stressed {
            self.quarantine.extend(self.free.drain(were_free..));
            let rested = self.quarantine.len().saturating_sub(QUARANTINE);
            self.free.extend(self.quarantine.drain(..rested));
        }
        self.slots.len()
    }

    /// Those that have not been freed.
    pub fn ids(&self) -> impl Iterator<Item = Id<T>> {
        (0..self.slots.len()).filter(|&index| self.slots[index].get() != Slot::Free).map(Id::new)
    }

    /// The freed objects are among them.
    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        &self.objects
    }
}

impl<T> Arena<T> {
    #[inline(always)]
    fn check_alive(&self, id: Id<T>) {
        debug_assert!(
            !matches!(self.slots[id.0].get(), Slot::Free),
            "missed pin: {} {id:?} is used after it was freed",
            std::any::type_name::<T>()
        );
    }
}

impl<T> Index<Id<T>> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id<T>) -> &T {
        self.check_alive(id);
        &self.objects[id.0]
    }
}

impl<T> IndexMut<Id<T>> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        self.check_alive(id);
        &mut self.objects[id.0]
    }
}

#[cfg(all(test, debug_assertions))]
mod tests {
    use super::*;
    use crate::runtime::Value;

    #[test]
    #[should_panic(expected = "missed pin")]
    fn an_outdated_id_is_caught_even_after_more_objects_are_made() {
        let mut cells = Arena::default();
        let outdated = cells.add(Value::Int(1));
        cells.sweep(&mut Spares::default(), true);
        cells.add(Value::Int(2));
        let _ = cells[outdated];
    }
}
