//! The function that each instruction is given: that of its op, or of its op and the next one.

use std::cell::Cell;
use std::hint::cold_path;
use std::marker::PhantomData;

use super::{CHAINS, Cache, Core, Flow, Handler, Instruction, LOOPS, Pause, Window, ops};
use crate::compile::Op;

/// In straight code, one op in so many counts as a hop.
const STRAIGHT: usize = 64;

/// One way of doing an op.
pub(super) trait Case {
    const PLACE: Place = Place::Apart;

    /// Does the first of the instructions, or changes nothing.
    fn attempt<'a>(core: &mut Core<'a>, r: Window<'a>, here: &'a [Instruction])
    -> Option<Flow<'a>>;

    fn otherwise() -> Handler;
}

/// Where a case may stand in a pair, which is one function and saves a jump. Each first is compiled
/// with each second, so only the commonest cases have a place.
pub enum Place {
    Apart,
    Second,
    /// Its first block always goes on to the next op.
    Either,
}

/// The case of an op that only the slow path does.
pub(super) struct Slow;

impl Case for Slow {
    fn attempt<'a>(_: &mut Core<'a>, _: Window<'a>, _: &'a [Instruction]) -> Option<Flow<'a>> {
        None
    }

    fn otherwise() -> Handler {
        pause
    }
}

/// What to make of the case that fits an op.
pub(super) trait Pick {
    type Picked;

    fn pick<C: Case>() -> Self::Picked;
}

pub(super) struct Alone;

impl Pick for Alone {
    type Picked = Handler;

    #[inline(always)]
    fn pick<C: Case>() -> Handler {
        alone::<C>
    }
}

/// The function of an op that comes before an `S`, if it can be the first of a pair.
struct Before<S>(PhantomData<S>);

impl<S: Case> Pick for Before<S> {
    type Picked = Option<Handler>;

    #[inline(always)]
    fn pick<C: Case>() -> Option<Handler> {
        if const { !matches!(C::PLACE, Place::Either) } {
            None
        } else if const { matches!(S::PLACE, Place::Apart) } {
            Some(alone::<C>)
        } else {
            Some(pair::<C, S>)
        }
    }
}

/// A case, with what it takes to give it to an instruction.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    alone: Handler,
    before: fn(&Op) -> Option<Handler>,
}

impl Pick for Choice {
    type Picked = Self;

    #[inline(always)]
    fn pick<C: Case>() -> Self {
        let before = if const { CHAINS && !matches!(C::PLACE, Place::Apart) } {
            ops::common::<Before<C>>
        } else {
            ops::common::<Before<Slow>>
        };
        Self { alone: alone::<C>, before }
    }
}

impl Choice {
    /// The instruction before it gets the function that goes with this one.
    pub fn give(self, instructions: &[Instruction], position: usize) {
        if is_counted(position) {
            return instructions[position].run.set(counted);
        }
        instructions[position].run.set(self.alone);
        if let Some(previous) = position.checked_sub(1).filter(|&previous| !is_counted(previous))
            && let Some(run) = (self.before)(&instructions[previous].op)
        {
            instructions[previous].run.set(run);
        }
    }
}

/// Gives each op its function, or one that `always_pauses`. A last instruction, never run, means
/// that each has a successor.
pub fn instructions(ops: impl Iterator<Item = Op>, always_pauses: bool) -> Box<[Instruction]> {
    let paused = |op| Instruction { run: Cell::new(pause), op, cache: Cache::default() };
    let all: Box<[_]> = ops.chain([Op::ReturnNone]).map(paused).collect();
    if !LOOPS && !always_pauses {
        for (position, instruction) in all[..all.len() - 1].iter().enumerate() {
            ops::common::<Choice>(&instruction.op).give(&all, position);
        }
    }
    all
}

fn is_counted(position: usize) -> bool {
    position % STRAIGHT == STRAIGHT - 1
}

#[inline(never)]
fn alone<'a, C: Case>(core: &mut Core<'a>, r: Window<'a>, here: &'a [Instruction]) -> Pause {
    if here.len() < 2 {
        cold_path();
        return pause(core, r, here);
    }
    step::<C>(core, r, here)
}

#[inline(never)]
fn pair<'a, F: Case, S: Case>(
    core: &mut Core<'a>,
    r: Window<'a>,
    here: &'a [Instruction],
) -> Pause {
    if here.len() < 3 {
        cold_path();
        return pause(core, r, here);
    }
    if F::attempt(core, r, here).is_none() {
        cold_path();
        return F::otherwise()(core, r, here);
    }
    step::<S>(core, r, &here[1..])
}

/// Runs the first of two instructions or more, and goes on.
#[inline(always)]
fn step<'a, C: Case>(core: &mut Core<'a>, r: Window<'a>, here: &'a [Instruction]) -> Pause {
    match C::attempt(core, r, here) {
        Some(Flow::Next) if CHAINS => (here[1].run.get())(core, r, &here[1..]),
        Some(Flow::Next) => core.stop(core.position(here) + 1, Pause::Checkpoint),
        Some(Flow::Jump(to)) => core.hop(r, to),
        Some(Flow::Switch(registers, to)) => core.hop(registers, to),
        Some(Flow::End) => core.stop(core.position(here), Pause::Ended),
        None => {
            cold_path();
            C::otherwise()(core, r, here)
        }
    }
}

#[cold]
#[inline(never)]
fn pause<'a>(core: &mut Core<'a>, _: Window<'a>, here: &'a [Instruction]) -> Pause {
    // Were the result known, callers would call this and return it themselves, with a frame each.
    std::hint::black_box(core.stop(core.position(here), Pause::Op))
}

fn counted<'a>(core: &mut Core<'a>, registers: Window<'a>, here: &'a [Instruction]) -> Pause {
    if core.hops > 1 {
        core.hops -= 1;
    } else if core.position(here) != core.stopped_at {
        core.hops = 0;
        return core.stop(core.position(here), Pause::Checkpoint);
    }
    ops::common::<Alone>(&here[0].op)(core, registers, here)
}
