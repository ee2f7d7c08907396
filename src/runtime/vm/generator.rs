//! Resuming a generator: its registers go back on the stack, and come off again at the next yield.

use super::Vm;
use super::frame::{Ending, Exit, Frame};
use crate::compile::Op;
use crate::runtime::heap::Progress;
use crate::runtime::{ClassId, Error, Generator, Id, Result, Value};

pub enum Resumption {
    /// `next` sends `None`.
    Send(Value),
    Throw(Error),
}

#[derive(Clone, Copy)]
pub enum Resumed {
    Yielded(Value),
    Returned(Value),
}

impl Vm {
    /// `next(generator)`, with `None` at the end.
    #[inline(never)]
    pub(in crate::runtime) fn next_yielded(
        &mut self,
        generator: Id<Generator>,
    ) -> Result<Option<Value>> {
        Ok(match self.resume(generator, Resumption::Send(Value::None))? {
            Resumed::Yielded(item) => Some(item),
            Resumed::Returned(_) => None,
        })
    }

    #[inline(always)]
    pub fn resume(&mut self, generator: Id<Generator>, resumption: Resumption) -> Result<Resumed> {
        match (self[generator].progress, &resumption) {
            (Progress::Suspended { .. }, _)
            | (Progress::Unstarted, Resumption::Send(Value::None)) => {}
            _ => return self.resume_idle(generator, resumption),
        }
        self.nested(
            #[inline(always)]
            |vm| {
                let thrown = vm.restore(generator, resumption)?;
                let ending = vm.execute(thrown);
                vm.put_aside(generator, ending)
            },
        )
    }

    /// What happens when there is nothing to run.
    #[cold]
    fn resume_idle(&mut self, generator: Id<Generator>, resumption: Resumption) -> Result<Resumed> {
        match (self[generator].progress, resumption) {
            (Progress::Running, _) => Err(Error::value("generator already executing")),
            (_, Resumption::Throw(error)) => {
                self[generator].progress = Progress::Finished;
                Err(error)
            }
            (Progress::Finished, _) => Ok(Resumed::Returned(Value::None)),
            _ => Err(Error::type_error("can't send non-None value to a just-started generator")),
        }
    }

    /// Pushes the frame and hands what is sent to the op that yielded. Returns an error to raise there.
    #[inline(always)]
    fn restore(
        &mut self,
        generator: Id<Generator>,
        resumption: Resumption,
    ) -> Result<Option<Error>> {
        let base = self.next_base()?;
        let Generator { function, linked, registers, progress } = &mut self.heap[generator];
        let (code, window) = (&self.codes[*linked], &mut self.stack[base..][..registers.len()]);
        window.copy_from_slice(registers);
        let mut thrown = None;
        let pc = match std::mem::replace(progress, Progress::Running) {
            Progress::Suspended { pc } => match (code.ops[pc as usize - 1], resumption) {
                (Op::Yield { dst, .. }, Resumption::Send(sent)) => {
                    window[usize::from(dst.0)] = sent;
                    pc
                }
                (Op::Yield { .. }, Resumption::Throw(error)) => {
                    thrown = Some(error);
                    pc
                }
                (_, resumption) => {
                    self.delegated = Some(resumption);
                    pc - 1
                }
            },
            _ => code.entry,
        };
        self.frames.push(Frame {
            function: *function,
            linked: *linked,
            base,
            pc,
            exit: Exit::Native,
        });
        Ok(thrown)
    }

    #[inline(always)]
    fn put_aside(&mut self, generator: Id<Generator>, ending: Result<Ending>) -> Result<Resumed> {
        let generator = &mut self.heap[generator];
        generator.progress = Progress::Finished;
        match ending {
            Ok(Ending::Yielded(value)) => {
                if let Some(Frame { base, pc, .. }) = self.frames.pop() {
                    let count = generator.registers.len();
                    generator.registers.copy_from_slice(&self.stack[base..][..count]);
                    generator.progress = Progress::Suspended { pc };
                }
                Ok(Resumed::Yielded(self.pin(value)))
            }
            Ok(Ending::Returned(value)) => Ok(Resumed::Returned(self.pin(value))),
            Err(error) if self.is_raised(&error, ClassId::STOP_ITERATION) => {
                Err(Error::runtime("generator raised StopIteration"))
            }
            Err(error) => Err(error),
        }
    }

    /// One step of `yield from iterator`.
    pub(super) fn delegate(&mut self, iterator: Value, resumption: Resumption) -> Result<Resumed> {
        match (iterator, resumption) {
            (Value::Generator(inner), resumption) => self.resume(inner, resumption),
            (_, Resumption::Throw(error)) => Err(error),
            (_, Resumption::Send(Value::None)) => {
                Ok(self.next(iterator)?.map_or(Resumed::Returned(Value::None), Resumed::Yielded))
            }
            (_, Resumption::Send(sent)) => {
                self.call_method(iterator, "send", &[sent]).map(Resumed::Yielded)
            }
        }
    }
}
