//! All the objects of one type. An arena never shrinks, so an outdated [`Id`] reads an empty or
//! unrelated object and cannot panic.

use std::cell::Cell;
use std::ops::{Index, IndexMut};

use super::{Spares, Tracer};
use crate::runtime::Id;

/// What the collector needs to know about an object.
pub trait Collectable {
    /// Visits every value held.
    fn trace(&self, _tracer: &mut Tracer) {}

    /// The memory held besides the object itself.
    fn bytes(&self) -> usize {
        0
    }

    /// Gives that memory back.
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
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { objects: Vec::new(), slots: Vec::new(), free: Vec::new() }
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
    pub fn sweep(&mut self, spares: &mut Spares) -> usize {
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
        self.slots.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.objects.iter()
    }
}

impl<T> Index<Id<T>> for Arena<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, id: Id<T>) -> &T {
        &self.objects[id.0]
    }
}

impl<T> IndexMut<Id<T>> for Arena<T> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.objects[id.0]
    }
}
