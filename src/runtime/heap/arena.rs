//! All the objects of one type. An arena never shrinks, so an outdated [`Id`] reads an empty or
//! unrelated object and does not panic, except in a debug build, which is there to find it.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use super::{Extent, Spares, Tracer};
use crate::runtime::{Id, Value};

/// Under stress, a freed slot waits for this many others before it is used again: an outdated
/// [`Id`] then finds it free, and not holding a newer object.
const QUARANTINE: usize = 32;

/// A dead object may keep this much until its slot is taken. The allocator then gets a block back
/// just as it is asked for one, which is its fastest case.
pub const LINGERING: usize = 512;

/// What the collector needs to know about an object.
pub trait Collectable {
    /// Whether it may come to hold other values with no `&mut` to it.
    const CHANGES_UNSEEN: bool = false;

    /// Visits every value held.
    fn trace(&self, _tracer: &mut Tracer) {}

    /// The memory held besides the object itself.
    fn bytes(&self) -> usize {
        0
    }

    /// Whether reading it again at each collection would cost more than it is worth.
    #[inline(always)]
    fn is_large(&self) -> bool {
        false
    }

    /// The work that any use of it stands for, if it is mostly read whole.
    #[inline(always)]
    fn reading_cost(&self) -> usize {
        0
    }

    /// Gives that memory back, unless it is no more than [`LINGERING`] bytes.
    fn clear(&mut self, _: &mut Spares) {}

    /// As `clear`, where its slot is soon to be taken: it may keep more.
    #[inline(always)]
    fn retire(&mut self, spares: &mut Spares) {
        self.clear(spares);
    }

    /// It has outlived a collection: gives back the room that it has no use for.
    #[inline(always)]
    fn settle(&mut self, _: &mut Spares) {}
}

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Free,
    /// It was made after the last collection.
    Young,
    /// The collection under way has found it.
    Reached,
    Old,
}

/// About as many objects as are born between two collections.
const BIRTHS: usize = 1 << 14;

pub struct Arena<T> {
    objects: Vec<T>,
    slots: Vec<Cell<Slot>>,
    /// 1 for each that has been lent as `&mut` since the last collection, and so may hold young values.
    touched: Vec<u8>,
    /// What has been added since then to large old objects, which are not counted as touched.
    adopted: Vec<Value>,
    /// The slots that the last collection left free. The first `unused` still are.
    free: Vec<u32>,
    unused: usize,
    /// How many slots there were then.
    swept: usize,
    quarantine: VecDeque<u32>,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self {
            objects: Vec::new(),
            slots: Vec::new(),
            touched: Vec::new(),
            adopted: Vec::new(),
            free: Vec::new(),
            unused: 0,
            swept: 0,
            quarantine: VecDeque::new(),
        }
    }
}

impl<T: Collectable> Arena<T> {
    #[inline(always)]
    pub fn add(&mut self, object: T) -> Id<T> {
        let Some(index) = self.take_free() else { return self.append(object) };
        self.slots[index].set(Slot::Young);
        self.objects[index] = object;
        Id::new(index)
    }

    #[inline(always)]
    fn take_free(&mut self) -> Option<usize> {
        let index = *self.free.get(self.unused.wrapping_sub(1))?;
        self.unused -= 1;
        Some(index as usize)
    }

    /// A slot that holds a dead object, or else a `blank` one, to be filled where it is. An object
    /// that is built first and moved here is read back while the processor is still storing it.
    #[inline(always)]
    pub fn vacancy(&mut self, blank: impl FnOnce() -> T) -> (Id<T>, &mut T) {
        let index = self.take_free().unwrap_or_else(|| self.append_blank(blank));
        self.slots[index].set(Slot::Young);
        (Id::new(index), &mut self.objects[index])
    }

    #[inline(never)]
    fn append_blank(&mut self, blank: impl FnOnce() -> T) -> usize {
        self.append(blank()).0
    }

    #[inline(always)]
    fn append(&mut self, object: T) -> Id<T> {
        self.objects.push(object);
        self.slots.push(Cell::new(Slot::Young));
        self.touched.push(0);
        Id::new(self.objects.len() - 1)
    }

    /// Marks an object and visits what it holds, unless that is already done.
    #[inline(always)]
    pub fn reach(&self, id: Id<T>, tracer: &mut Tracer) {
        let slot = &self.slots[id.0];
        if slot.get() == Slot::Young {
            slot.set(Slot::Reached);
            let object = &self[id];
            tracer.bytes += size_of::<T>() + object.bytes();
            tracer.objects += 1;
            object.trace(tracer);
        } else if cfg!(debug_assertions) && tracer.is_stressed {
            self.check_alive(id);
        }
    }

    /// An object that is to gain no other value than this one: the collector would not see it.
    #[inline(always)]
    pub fn storing(&mut self, id: Id<T>, value: Value) -> &mut T {
        self.check_alive(id);
        if value.is_collectable() { &mut self[id] } else { &mut self.objects[id.0] }
    }

    /// The same, for a value that is likely to live as long as it does.
    #[inline(always)]
    pub fn adding(&mut self, id: Id<T>, value: Value) -> &mut T {
        if value.is_collectable()
            && self[id].is_large()
            && self.is_old(id)
            && self.adopted.len() < self.adopted.capacity()
        {
            self.adopted.push(value);
            return &mut self.objects[id.0];
        }
        self.storing(id, value)
    }

    /// An object to be filled, which no collection has seen yet, and another to be read.
    #[inline(always)]
    pub fn newborn_and(&mut self, newborn: Id<T>, other: Id<T>) -> Option<(&mut T, &T)> {
        let [newborn, other] = self.objects.get_disjoint_mut([newborn.0, other.0]).ok()?;
        Some((newborn, other))
    }

    /// Visits what old objects have gained.
    pub fn visit_adopted(&mut self, tracer: &mut Tracer) {
        self.adopted.drain(..).for_each(|value| tracer.visit(value));
    }

    /// Starts a collection. One of the young takes the old for alive, and visits those that changed.
    pub fn prepare(&mut self, extent: Extent, tracer: &mut Tracer) {
        if extent == Extent::All {
            let rejuvenated = |slot| if slot == Slot::Old { Slot::Young } else { slot };
            self.slots.iter().for_each(|slot| slot.update(rejuvenated));
            self.adopted.clear();
            return self.touched.fill(0);
        }

        if T::CHANGES_UNSEEN {
            self.touched.fill(1);
        }
        // The young are left out first: they are many, and each would stop the search.
        self.free[self.unused..].iter().for_each(|&young| self.touched[young as usize] = 0);
        for index in memchr::memchr_iter(1, &self.touched[..self.swept]) {
            if self.slots[index].get() == Slot::Old {
                tracer.objects += 1;
                self.objects[index].trace(tracer);
                if self.objects[index].is_large() {
                    self.adopted.reserve(BIRTHS);
                }
            }
        }
        self.touched.fill(0);
    }

    #[inline]
    pub fn is_old(&self, id: Id<T>) -> bool {
        self.slots[id.0].get() == Slot::Old
    }

    pub fn has_been_used(&self) -> bool {
        !self.objects.is_empty()
    }

    pub fn is_reached(&self, id: Id<T>) -> bool {
        matches!(self.slots[id.0].get(), Slot::Reached | Slot::Old)
    }

    /// Frees what was not reached, and returns how many slots there are.
    pub fn sweep(&mut self, extent: Extent, spares: &mut Spares, is_stressed: bool) -> usize {
        let is_soon_taken = extent == Extent::Young || self.slots.len() < BIRTHS;
        let Self { objects, slots, free, .. } = self;
        let mut dies = |&index: &u32| {
            let (slot, object) = (&slots[index as usize], &mut objects[index as usize]);
            if slot.get() == Slot::Young {
                slot.set(Slot::Free);
                if is_soon_taken {
                    object.retire(spares)
                } else {
                    object.clear(spares)
                }
                return true;
            }
            if slot.get() == Slot::Reached {
                slot.set(Slot::Old);
                object.settle(spares);
            }
            false
        };
        let (mut kept, first) = (self.unused, if extent == Extent::Young { self.swept } else { 0 });
        if extent == Extent::Young {
            for at in self.unused..free.len() {
                free[kept] = free[at];
                kept += usize::from(dies(&free[kept]));
            }
        }
        free.truncate(kept);
        free.extend((first as u32..slots.len() as u32).rev().filter(dies));
        if is_stressed {
            self.quarantine.extend(self.free.drain(self.unused..));
            let rested = self.quarantine.len().saturating_sub(QUARANTINE);
            self.free.extend(self.quarantine.drain(..rested));
        }
        (self.unused, self.swept) = (self.free.len(), self.slots.len());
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
        self.touched[id.0] = 1;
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
        cells.sweep(Extent::All, &mut Spares::default(), true);
        cells.add(Value::Int(2));
        let _ = cells[outdated];
    }
}
