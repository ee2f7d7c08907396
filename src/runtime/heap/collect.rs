//! Marking with a worklist, so that cycles and long chains need no special care.
//!
//! Most objects die young, so most collections look at no others. A mark stays on its object, and
//! an arena notes which objects it lends as `&mut`: no other code has to report a write.

use super::{Arena, Heap, Linked, Str, text::Buffer};
use crate::runtime::{Id, Value};

/// Which objects a collection may free.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    Young,
    All,
}

/// Gathers the values that an object keeps alive.
#[derive(Default)]
pub struct Tracer {
    values: Vec<Value>,
    strs: Vec<Id<Str>>,
    pub(super) buffers: Vec<Id<Buffer>>,
    pub(in crate::runtime) codes: Vec<Id<Linked>>,
    pub(in crate::runtime) bytes: usize,
    pub(super) objects: usize,
    /// How many values were passed over, since they refer to nothing.
    pub(super) skimmed: usize,
    /// No root is outdated, so a freed object that is reached was held without a pin.
    pub(in crate::runtime) is_stressed: bool,
}

impl Tracer {
    #[inline(always)]
    pub fn visit(&mut self, value: Value) {
        match value {
            _ if !value.is_collectable() => {}
            Value::Str(id) => self.strs.push(id),
            _ => self.values.push(value),
        }
    }

    #[inline(always)]
    pub fn visit_all<'a>(&mut self, values: impl IntoIterator<Item = &'a Value>) {
        values.into_iter().for_each(|&value| self.visit(value));
    }
}

/// The outcome of a collection.
pub struct Census {
    /// What is alive; or for a collection of the young, what the old have gained.
    pub bytes: usize,
    pub objects: usize,
    /// How many values it had to read in the roots and in old objects.
    pub reread: usize,
    pub slots: usize,
}

impl Heap {
    /// Frees whatever cannot be reached from the roots already given to `tracer`.
    pub(in crate::runtime) fn collect(
        &mut self,
        extent: Extent,
        codes: &mut Arena<Linked>,
        mut tracer: Tracer,
    ) -> Census {
        let reads_tables = std::mem::take(&mut self.has_changed_tables) || extent == Extent::All;
        if reads_tables {
            self.classes.iter().for_each(|class| class.trace(&mut tracer));
            tracer.strs.extend(Str::permanent());
        }
        self.prepare_arenas(extent, &mut tracer);
        codes.prepare(extent, &mut tracer);
        let reread = tracer.objects + tracer.values.len() + tracer.strs.len() + tracer.skimmed / 8;
        if extent == Extent::Young {
            (tracer.bytes, tracer.objects) = (self.old_growth, 0);
        }
        self.visit_adopted(&mut tracer);
        self.mark(codes, &mut tracer);
        if reads_tables {
            self.interned.retain(|_, id| self.strs.is_reached(*id));
        }
        (self.allocated, self.old_growth) = (0, 0);
        let slots = self.sweep_arenas(extent, tracer.is_stressed)
            + codes.sweep(extent, &mut self.spares, tracer.is_stressed);
        Census { bytes: tracer.bytes, objects: tracer.objects, reread, slots }
    }

    fn mark(&self, codes: &Arena<Linked>, tracer: &mut Tracer) {
        // The objects of a batch do not depend on each other, so the processor fetches them together.
        const BATCH: usize = 16;
        let mut batch = [Value::Unbound; BATCH];
        loop {
            while let Some(id) = tracer.strs.pop() {
                self.strs.reach(id, tracer);
            }
            if !tracer.values.is_empty() {
                let taken = tracer.values.drain(tracer.values.len().saturating_sub(BATCH)..);
                let count = taken.zip(&mut batch).map(|(value, place)| *place = value).count();
                batch[..count].iter().for_each(|&value| self.reach(value, tracer));
            } else if let Some(id) = tracer.buffers.pop() {
                self.buffers.reach(id, tracer);
            } else if let Some(id) = tracer.codes.pop() {
                codes.reach(id, tracer);
            } else {
                return;
            }
        }
    }

    #[inline(always)]
    fn reach(&self, value: Value, tracer: &mut Tracer) {
        match value {
            Value::BigInt(id) => self.big_ints.reach(id, tracer),
            Value::Bytes(id) => self.bytes.reach(id, tracer),
            Value::Range(id) => self.ranges.reach(id, tracer),
            Value::List(id) => self.lists.reach(id, tracer),
            Value::Tuple(id) => self.tuples.reach(id, tracer),
            Value::Dict(id) => self.dicts.reach(id, tracer),
            Value::Set(id) | Value::FrozenSet(id) => self.sets.reach(id, tracer),
            Value::Instance(id) => self.instances.reach(id, tracer),
            Value::Object(id) => self.objects.reach(id, tracer),
            Value::Function(id) => self.functions.reach(id, tracer),
            Value::Bound(id) => self.bounds.reach(id, tracer),
            Value::Generator(id) => self.generators.reach(id, tracer),
            Value::Cell(id) => self.cells.reach(id, tracer),
            _ => {}
        }
    }
}
