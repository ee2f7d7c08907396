//! When to collect, how much of the heap, and from which roots.

use super::{Vm, frame::Frame};
use crate::compile::MAX_REGISTERS;
use crate::runtime::heap::{Census, Extent};
use crate::runtime::{Result, Tracer, VALUE_BYTES, Value};

/// Small enough for short-lived objects to be born, die and be reused within the processor's cache.
const NURSERY: usize = 1 << 18;
/// An old object may grow unseen and then die, so all are looked at once the young have come to
/// this many times what the old may gain.
const TURNOVER: usize = 16;

#[derive(Default)]
pub struct Collector {
    /// As of the last full collection.
    pub live_bytes: usize,
    /// What was allocated between that one and the last of any kind.
    allocated: usize,
    /// How much of it has become old.
    aged: usize,
    /// How much may become old before the next full collection.
    aged_allowance: usize,
    /// What may be allocated before the next collection.
    young_allowance: usize,
    /// What the last one had to sweep.
    slots: usize,
    pub stress: Stress,
}

/// How far the current entry has gone under [`stress_collector`](super::Settings::stress_collector).
#[derive(Default)]
pub struct Stress {
    swept: usize,
    skipped: usize,
}

impl Collector {
    /// A long loop only meets the same safe points again. After a thousand collections or so of a
    /// small heap, they are spaced out enough to cost little.
    fn bears_stress(&mut self) -> bool {
        const SWEPT_FREELY: usize = 1_000_000;
        let Stress { swept, skipped } = &mut self.stress;
        let collects = *swept < SWEPT_FREELY || *skipped > self.slots;
        (*swept, *skipped) =
            if collects { (*swept + self.slots, 0) } else { (*swept, *skipped + 1) };
        collects
    }
}

impl Vm {
    /// Since the last full collection.
    fn recently_allocated(&self) -> usize {
        self.collector.allocated.saturating_add(self.heap.allocated)
    }

    pub(super) fn most_in_use(&self) -> usize {
        self.collector.live_bytes.saturating_add(self.recently_allocated())
    }

    pub(super) fn collect_if_due(&mut self) -> Result<()> {
        let limit = self.settings.memory_limit;
        let Collector { live_bytes, aged, aged_allowance, young_allowance, .. } = self.collector;
        let headroom = limit.saturating_sub(live_bytes).max(limit / 16);
        let most_allocated = aged_allowance.max(NURSERY).saturating_mul(TURNOVER).min(headroom);
        let is_young_due = self.heap.allocated > young_allowance.max(NURSERY);
        if self.recently_allocated() > most_allocated.max(NURSERY)
            || (is_young_due
                && aged.saturating_add(self.heap.allocated) > aged_allowance.max(2 * NURSERY))
            || (self.settings.stress_collector && self.collector.bears_stress())
        {
            self.collect_garbage();
            if self.collector.live_bytes > limit {
                return Err(self.out_of_memory());
            }
        } else if is_young_due {
            self.collector.allocated = self.recently_allocated();
            let census = self.run_collection(Extent::Young);
            self.collector.aged += census.bytes;
            self.collector.young_allowance = census.slots / 4 + census.reread.saturating_mul(32);
        }
        Ok(())
    }

    /// As [`check_room`](Self::check_room), for a sequence that is to be made of `sources`. A
    /// collection that it would bring about comes first, so that it can take the room of the dead.
    #[inline]
    pub(in crate::runtime) fn prepare_copy(
        &mut self,
        bytes: usize,
        sources: &[Value],
    ) -> Result<()> {
        let Collector { aged, aged_allowance, .. } = self.collector;
        if bytes > NURSERY && bytes.saturating_add(aged + self.heap.allocated) > aged_allowance {
            sources.iter().for_each(|&source| _ = self.pin(source));
            self.collect_garbage();
        }
        self.check_room(bytes)
    }

    /// Frees now what nothing refers to. It is a safe point.
    pub fn collect_garbage(&mut self) {
        let Census { bytes, objects, slots, .. } = self.run_collection(Extent::All);
        let collector = &mut self.collector;
        // A program that keeps what it builds is likely to go on so.
        let is_building = bytes > collector.live_bytes + collector.aged / 8 * 7;
        // In proportion to what a collection costs: far more for each object than for each number.
        let for_objects = objects.saturating_mul(if is_building { 96 } else { 32 });
        collector.aged_allowance = (bytes / 4 + slots).saturating_add(for_objects);
        (collector.live_bytes, collector.slots) = (bytes, slots);
        (collector.allocated, collector.aged) = (0, 0);
    }

    fn run_collection(&mut self, extent: Extent) -> Census {
        let mut tracer = Tracer::default();
        tracer.is_stressed = self.settings.stress_collector;
        let top = self.stack_top();
        tracer.bytes =
            (top + self.pins.len()) * VALUE_BYTES + self.frames.len() * size_of::<Frame>();
        tracer.visit_all(self.stack[..top].iter().chain(&self.pins));
        self.frames.iter().for_each(|frame| frame.trace(&mut tracer));
        self.sequels.iter().for_each(|sequel| tracer.visit_all(&sequel.held));
        self.globals.iter().for_each(|global| tracer.visit_all([&global.value, &global.builtin]));
        for state in self.shared.values() {
            tracer.bytes += state.bytes();
            state.trace(&mut tracer);
        }
        tracer.bytes += self.captures.iter().map(String::len).sum::<usize>();
        tracer.bytes += self.globals.len() * 4 * VALUE_BYTES;
        self.mentioned().for_each(|object| tracer.visit(object));

        // Registers above the top keep outdated values, which must not come back to life.
        if extent == Extent::All {
            let window = if tracer.is_stressed { self.stack.len() } else { MAX_REGISTERS };
            let dirty = self.stack.len().min(top + window);
            self.stack[top..dirty].fill(Value::Unbound);
        }

        self.heap.collect(extent, &mut self.codes, tracer)
    }
}
