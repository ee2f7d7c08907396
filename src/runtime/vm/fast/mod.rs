//! The inner loop: the common case of each op, on parts of the machine borrowed once.
//!
//! Each op has a small function that ends by calling that of the next op. The optimiser turns those
//! calls into jumps, and gives each function its own registers and its own branch to predict: one
//! large `match` ran twice as many instructions. Rust does not promise these jumps, so a chain
//! returns to [`Vm::run_fast`] after a bounded number of ops, which bounds the stack in any case.

mod arguments;
mod build;
mod cache;
mod calls;
mod dispatch;
mod folds;
mod generators;
mod handlers;
mod loops;
mod members;
mod natives;
mod operators;
mod ops;
mod window;

use std::cell::Cell;
use std::hint::cold_path;

use super::Vm;
use super::frame::Frame;
use super::generator::Feed;
use super::limits::TURN;
use super::module::Global;
use crate::compile::{Label, Op};
use crate::runtime::heap::Linked;
use crate::runtime::{Heap, Value};
pub use cache::{Cache, Found, Overflow, Owner};
use dispatch::Choice;
pub use dispatch::instructions;
pub use window::WINDOW;
use window::Window;

/// The jumps, calls and returns in one chain.
const HOPS: u32 = 128;
/// Without the optimiser every call takes stack, and much of it.
const CHAINS: bool = !cfg!(debug_assertions);
/// A browser builds a frame at each call, even a last one: there, the ops are one `match`.
const LOOPS: bool = cfg!(target_family = "wasm");

/// Why the loop stopped. The frame's `pc` is past the op concerned.
#[derive(Clone, Copy, PartialEq)]
pub enum Pause {
    /// The frame returns or yields to Rust. The value is in `Vm::result`.
    Ended,
    /// The op is to be run after a checkpoint.
    Checkpoint,
    /// The op needs the whole machine.
    Op,
}

/// Runs the first of the instructions, and goes on with the next.
type Handler = for<'a> fn(&mut Core<'a>, Window<'a>, &'a [Instruction]) -> Pause;

pub struct Instruction {
    run: Cell<Handler>,
    pub op: Op,
    pub cache: Cache,
}

/// What the ops work on, besides their registers.
struct Core<'a> {
    heap: &'a mut Heap,
    codes: &'a [Linked],
    stack: &'a [Cell<Value>],
    /// They end at the recursion limit, or sooner if there is no room for so many.
    frames: &'a mut [Frame],
    /// The rank of the running one.
    top: usize,
    globals: &'a mut [Global],
    feed: Option<&'a mut Feed>,
    /// Those of the top frame.
    code: &'a Linked,
    base: u32,
    /// How many are left. The chain stops when none is.
    hops: u32,
    /// Where the chain stopped: the op concerned.
    stopped_at: usize,
    /// For values that a callee borrows. On a handler's own stack, they would prevent its jump.
    scratch: &'a mut Scratch,
    result: &'a mut Value,
}

pub type Scratch = [Value; 12];

/// What comes after an op that has done its whole job. One that cannot changes nothing, and
/// answers `None`.
enum Flow<'a> {
    Next,
    Jump(Label),
    /// To another frame, whose code is already in [`Core::code`].
    Switch(Window<'a>, Label),
    End,
}

impl From<()> for Flow<'_> {
    #[inline(always)]
    fn from((): ()) -> Self {
        Self::Next
    }
}

impl<'a> Core<'a> {
    #[inline(always)]
    fn position(&self, here: &[Instruction]) -> usize {
        self.code.ops.len().wrapping_sub(here.len())
    }

    #[inline(always)]
    fn frame(&self) -> Option<&Frame> {
        self.frames.get(self.top)
    }

    #[inline(always)]
    fn caller(&self) -> Option<&Frame> {
        self.frames.get(self.top.wrapping_sub(1))
    }

    /// Gives an op another function, better suited to the values that it has met.
    #[inline(always)]
    fn specialise(&self, here: &[Instruction], choose: impl FnOnce(&Op) -> Choice) {
        if !LOOPS {
            choose(&here[0].op).give(&self.code.ops, self.position(here));
        }
    }

    #[inline(always)]
    fn stop(&mut self, at: usize, pause: Pause) -> Pause {
        cold_path();
        self.stopped_at = at;
        pause
    }

    #[inline(always)]
    fn run_from(&mut self, registers: Window<'a>, at: usize) -> Pause {
        let ops = &*self.code.ops;
        let Some(first) = ops.get(at) else {
            cold_path();
            return self.stop(at, Pause::Op);
        };
        (first.run.get())(self, registers, &ops[at..])
    }

    #[inline(always)]
    fn hop(&mut self, registers: Window<'a>, Label(to): Label) -> Pause {
        self.hops -= 1;
        if self.hops == 0 || !CHAINS {
            return self.stop(to as usize, Pause::Checkpoint);
        }
        self.run_from(registers, to as usize)
    }

    /// Does the work of a chain, from where the last one stopped. It returns as often, so that a
    /// browser can swap it for its optimised form.
    #[inline(never)]
    fn run_in_loop(&mut self, mut registers: Window<'a>) -> Pause {
        let mut here = &self.code.ops[self.stopped_at..];
        loop {
            let Label(to) = match ops::run_one(self, registers, here) {
                Some(Flow::Next) => {
                    here = &here[1..];
                    continue;
                }
                Some(Flow::Jump(to)) => to,
                Some(Flow::Switch(other, to)) => {
                    registers = other;
                    to
                }
                Some(Flow::End) => return self.stop(self.position(here), Pause::Ended),
                None => return self.stop(self.position(here), Pause::Op),
            };
            self.hops -= 1;
            if self.hops == 0 {
                return self.stop(to as usize, Pause::Checkpoint);
            }
            here = &self.code.ops[to as usize..];
        }
    }

    /// Gives `?` something to leave, within a `match`.
    #[inline(always)]
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Option<Flow<'a>>) -> Option<Flow<'a>> {
        work(self)
    }
}

impl Vm {
    #[inline(always)]
    pub(super) fn run_fast(&mut self) -> Pause {
        let &Frame { linked, base, pc, .. } = self.frame();
        let hops = if self.settings.stress_collector { 1 } else { HOPS };
        let (frames, depth) = self.frames.with_room(self.settings.recursion_limit);
        let mut core = Core {
            heap: &mut self.heap,
            codes: self.codes.as_slice(),
            stack: Cell::from_mut(&mut self.stack[..]).as_slice_of_cells(),
            frames,
            top: *depth - 1,
            globals: &mut self.globals,
            feed: self.feeds.last_mut(),
            base,
            code: &self.codes[linked],
            hops,
            stopped_at: pc as usize,
            scratch: &mut self.scratch,
            result: &mut self.result,
        };

        loop {
            let registers =
                Window::at(core.stack, core.base).expect("each frame has a whole window");
            let pause = if LOOPS {
                core.run_in_loop(registers)
            } else {
                core.run_from(registers, core.stopped_at)
            };
            let taken = hops - std::mem::replace(&mut core.hops, hops);
            core.heap.fuel.update(|fuel| fuel - i64::from(taken) * TURN);
            if pause != Pause::Checkpoint || (taken > 0 && core.heap.fuel.get() < 0) {
                core.frames[core.top].pc = core.stopped_at as u32 + 1;
                *depth = core.top + 1;
                return pause;
            }
        }
    }
}
