//! Generators that a `for` loop or a `yield from` resumes, or whose items a native absorbs.

use super::{Core, Flow, Instruction, Window};
use crate::compile::{Label, Op, Reg};
use crate::runtime::heap::Progress;
use crate::runtime::vm::frame::{Exit, Frame};
use crate::runtime::{Generator, Id, Value};

impl<'a> Core<'a> {
    /// Resumes a generator as a call would.
    #[inline(always)]
    pub(super) fn resume(
        &mut self,
        id: Id<Generator>,
        exit: Exit,
        here: &[Instruction],
    ) -> Option<Flow<'a>> {
        let (base, registers) = self.window_above()?;
        let generator = &mut self.heap[id];
        let (function, linked) = (generator.function, generator.linked);
        let code = &self.codes[linked.0];
        let (pc, sent) = match generator.progress {
            Progress::Unstarted => (code.entry, None),
            Progress::Suspended { pc }
                if let Op::Yield { dst, .. } = code.ops[pc as usize - 1].op =>
            {
                (pc, Some(dst))
            }
            // Its `yield from` runs again.
            Progress::Suspended { pc } => (pc - 1, None),
            Progress::Running | Progress::Finished => return None,
        };
        generator.progress = Progress::Running;
        registers.set_all(Reg::FIRST, &generator.registers);
        sent.into_iter().for_each(|dst| registers.set(dst, Value::None));
        self.enter(Frame { function, linked, base, pc, exit }, code, registers, here)
    }

    #[inline(always)]
    pub(super) fn yield_item(
        &mut self,
        registers: Window<'a>,
        here: &[Instruction],
        dst: Reg,
        item: Value,
    ) -> Option<Flow<'a>> {
        match (self.frame()?.exit, &mut self.feed) {
            (Exit::Feed, Some(feed))
                if let Some(state) = (feed.absorb)(self.heap, feed.state, item) =>
            {
                feed.state = state;
                registers.set(dst, Value::None);
                Some(Flow::Next)
            }
            (Exit::Loop(id), _) => {
                let (pc, caller) = (self.position(here) as u32 + 1, *self.caller()?);
                let generator = &mut self.heap[Id::from(id)];
                generator.progress = Progress::Suspended { pc };
                registers.save(&mut generator.registers);
                let registers = self.go_back(caller)?;
                let Op::ForNext { dst, body, .. } = self.code.ops[caller.pc as usize - 1].op else {
                    return None;
                };
                registers.set(dst, item);
                Some(Flow::Switch(registers, body))
            }
            (Exit::Native | Exit::Feed, _) => {
                *self.result = item;
                Some(Flow::End)
            }
            _ => None,
        }
    }

    /// The generator has returned: its loop is over.
    #[inline(always)]
    pub(super) fn finish(&mut self, generator: Id<Generator>, caller: Frame) -> Option<Flow<'a>> {
        self.heap[generator].progress = Progress::Finished;
        Some(Flow::Switch(self.go_back(caller)?, Label(caller.pc)))
    }
}
