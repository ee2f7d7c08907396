//! `sum(x for x in …)` and its like, with no generator and without leaving the inner loop.
//!
//! The expression runs in a frame, as if the call of the native had pushed it. The register of the
//! argument, just below that frame, holds a value that stands for the items so far. A sum of floats
//! also takes the frame's first register, which has served by then. Whatever is out of the ordinary
//! is handed back here: the call then runs after all, on what is left.

use super::Vm;
use super::frame::Frame;
use crate::runtime::{FloatSum, Fold, Value};

/// From the register of the argument and the one after it. `None` if no value can stand for no item.
#[inline(always)]
pub fn so_far(fold: Fold, registers: [Value; 2]) -> Option<Value> {
    match FloatSum::from_values(registers) {
        Some(sum) if fold == Fold::Sum => Some(sum.total()),
        _ => registers[0].bound(),
    }
}

impl Vm {
    /// The frame has yielded an `item` that only the native can take.
    #[cold]
    pub(super) fn hand_over(&mut self, fold: Fold, item: Value) {
        let Frame { function, linked, base, .. } = *self.frame();
        let generator = self.heap.add_generator(function, &[], self.codes[linked].registers);
        self.suspend(generator);
        let argument = base as usize - 1;
        let taken = so_far(fold, [self.stack[argument], self.stack[argument + 1]])
            .into_iter()
            .chain([item]);
        self.stack[argument] = self.replay(taken.collect(), generator);
        self.frame_mut().pc -= 1;
        let Frame { linked, pc, .. } = *self.frame();
        self.codes[linked].ops[pc as usize - 2].cache.give_up();
    }

    /// The frame, which started at `base`, has ended and been popped.
    pub(super) fn end_fold(&mut self, fold: Fold, base: u32) {
        let argument = base as usize - 1;
        if fold != Fold::Gather {
            let state = so_far(fold, [self.stack[argument], self.stack[argument + 1]]);
            self.stack[argument] = self.new_tuple(state.as_slice());
        }
        self.frame_mut().pc -= 1;
    }
}
