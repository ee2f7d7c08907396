//! Time, memory and depth.
//!
//! Loops, calls and allocations all burn one counter. When it runs out, a checkpoint asks the host
//! about interruptions and collects if enough was allocated.

use super::Vm;
use crate::runtime::{ClassId, Error, Interruption, Result, Stop};
use crate::stack::Descent;

pub const DEFAULT_RECURSION: usize = 1000;
pub const DEFAULT_MEMORY: usize = 1 << 30;
/// A million decimal digits.
pub const MAX_INT_BITS: u64 = 3_321_929;

/// The work between two checkpoints.
const FUEL: i64 = 1 << 17;
/// The work that one turn of a loop stands for.
pub const TURN: i64 = 32;
/// The work that one comparison, hash or operation stands for.
const STEP: usize = 4;
/// An allocation this small is only counted; the next checkpoint judges the total.
pub const SMALL_ALLOCATION: usize = 1 << 16;
/// Offsets in strings and positions in dicts have 32 bits. If sizes have no more, a few times the
/// largest one must not overflow.
const LARGEST_ALLOCATION: usize = if usize::BITS > 32 { u32::MAX as usize } else { usize::MAX / 8 };
/// Rust stack is added by segments when less than the margin is left.
const STACK_MARGIN: usize = 256 << 10;
const STACK_SEGMENT: usize = 8 << 20;
const MAX_STACK_SEGMENTS: usize = 48;
/// How deep data may nest, besides what the recursion limit allows.
const DATA_DEPTH: usize = 10_000;

#[derive(Default)]
pub struct Budget {
    fuel_given: i64,
    depth: usize,
    stack_segments: usize,
}

impl Vm {
    /// To be called at each turn of a loop whose length the user decides.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<()> {
        self.spend(TURN as usize)
    }

    /// As [`tick`](Self::tick), for work worth reading about this many bytes.
    #[inline(always)]
    pub fn spend(&mut self, work: usize) -> Result<()> {
        self.heap.spend(work);
        if self.heap.fuel.get() < 0 { self.checkpoint() } else { Ok(()) }
    }

    /// Part of each protocol that a loop could go on using, so that a native that forgets to
    /// [`tick`](Self::tick) is still stopped. It is no safe point.
    #[inline(always)]
    pub(in crate::runtime) fn pace(&mut self) -> Result<()> {
        self.heap.spend(STEP);
        if self.heap.fuel.get() < -FUEL { self.overdue() } else { Ok(()) }
    }

    /// What a checkpoint does without collecting. The next one stays due.
    #[cold]
    fn overdue(&mut self) -> Result<()> {
        self.set_fuel(-1);
        self.heed_host()?;
        let is_beyond_doubt = self.heap.allocated / 2 > self.settings.memory_limit;
        if is_beyond_doubt { Err(self.out_of_memory()) } else { Ok(()) }
    }

    /// Counts work that has been done, for the next checkpoint to see. It is no safe point.
    #[inline(always)]
    pub fn charge_work(&mut self, work: usize) {
        self.heap.spend(work);
    }

    /// To be called before allocating, or growing an object by, `count` items of `size` bytes.
    #[inline(always)]
    pub fn reserve(&mut self, count: usize, size: usize) -> Result<()> {
        let bytes = count.saturating_mul(size);
        self.check_room(bytes)?;
        self.heap.charge(bytes);
        self.spend(0)
    }

    /// Fails unless this many bytes would fit. For a Rust buffer that keeps growing.
    #[inline(always)]
    pub fn check_room(&mut self, bytes: usize) -> Result<()> {
        if bytes <= SMALL_ALLOCATION { Ok(()) } else { self.make_room(bytes) }
    }

    fn make_room(&mut self, bytes: usize) -> Result<()> {
        let limit = self.settings.memory_limit;
        if bytes > limit.min(LARGEST_ALLOCATION) {
            return Err(self.out_of_memory());
        }
        if self.most_in_use().saturating_add(bytes) > limit {
            self.collect_garbage();
        }
        if self.collector.live_bytes + bytes > limit { Err(self.out_of_memory()) } else { Ok(()) }
    }

    /// Asks the host about interruptions now, and collects if it is time.
    #[cold]
    pub fn checkpoint(&mut self) -> Result<()> {
        self.refuel();
        self.heed_host()?;
        self.collect_if_due()
    }

    fn heed_host(&mut self) -> Result<()> {
        match self.host.interruption() {
            Some(Interruption::CtrlC) => Err(Error::new(ClassId::KEYBOARD_INTERRUPT, "")),
            Some(Interruption::TimeLimit) => Err(Stop::TimeLimit.into()),
            None => Ok(()),
        }
    }

    pub(crate) fn refuel(&mut self) {
        self.set_fuel(if self.settings.stress_collector { 0 } else { FUEL });
    }

    fn set_fuel(&mut self, fuel: i64) {
        self.budget.fuel_given += fuel - self.heap.fuel.replace(fuel);
    }

    /// All the fuel burnt so far: a measure of cost that does not depend on the machine.
    pub fn work_done(&self) -> i64 {
        self.budget.fuel_given - self.heap.fuel.get()
    }

    pub fn out_of_memory(&self) -> Error {
        Error::new(ClassId::MEMORY_ERROR, "").with_hint(format!(
            "le programme dépasserait la limite de {} Mio de mémoire. Une structure grandit-elle \
             sans fin ? Sinon, dans un terminal, --memoire relève la limite.",
            self.settings.memory_limit >> 20
        ))
    }

    /// Guards Rust recursion whose depth the user decides: `work` gets enough stack, or does not
    /// run and gives a `RecursionError`.
    #[inline(always)]
    pub fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.descend(Descent::Data, work)
    }

    #[inline(always)]
    pub(super) fn descend<T>(
        &mut self,
        descent: Descent,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let _levels = descent.start().ok_or_else(recursion_error)?;
        // Asking how much stack is left has a start-up cost that most programs need not pay.
        const SURELY_FITS: usize = 3;
        self.budget.depth += 1;
        let result = if self.budget.depth <= SURELY_FITS || self.has_stack() {
            work(self)
        } else {
            self.on_new_stack(work)
        };
        self.budget.depth -= 1;
        result
    }

    /// Whether a recursion is under way on a Rust stack that could not take it to its end.
    pub(super) fn is_short_of_stack(&self) -> bool {
        const ORDINARY_DEPTH: usize = 4;
        self.budget.depth > ORDINARY_DEPTH
            && (Descent::Call.room() as usize) < self.settings.recursion_limit
    }

    fn has_stack(&self) -> bool {
        !self.too_deep() && stacker::remaining_stack().is_some_and(|left| left > STACK_MARGIN)
    }

    fn too_deep(&self) -> bool {
        self.budget.depth
            > self.settings.recursion_limit.saturating_mul(4).saturating_add(DATA_DEPTH)
    }

    #[cold]
    #[inline(never)]
    fn on_new_stack<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.too_deep() || self.budget.stack_segments == MAX_STACK_SEGMENTS {
            return Err(recursion_error());
        }
        self.budget.stack_segments += 1;
        let result = stacker::grow(STACK_SEGMENT, || work(self));
        self.budget.stack_segments -= 1;
        result
    }

    /// To be called before computing an integer of about this many bits.
    pub fn check_int_bits(&self, bits: u64) -> Result<()> {
        if bits > MAX_INT_BITS {
            return Err(Error::overflow("too many digits in integer")
                .with_hint("un entier a au plus un million de chiffres dans pupitre."));
        }
        Ok(())
    }
}

#[cold]
pub fn recursion_error() -> Error {
    Error::new(ClassId::RECURSION_ERROR, "maximum recursion depth exceeded")
}
