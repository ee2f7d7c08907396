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
    pub fn resume(&mut self, generator: Id<Generator>, resumption: Resumption) -> Result<Resumed> {
        let Generator { function, progress, .. } = self[generator];
        let linked = self[function].linked;
        let (pc, resumption) = match (progress, resumption) {
            (Progress::Running, _) => return Err(Error::value("generator already executing")),
            (Progress::Finished, Resumption::Send(_)) => return Ok(Resumed::Returned(Value::None)),
            (Progress::Finished | Progress::Unstarted, Resumption::Throw(error)) => {
                self[generator].progress = Progress::Finished;
                return Err(error);
            }
            (Progress::Unstarted, Resumption::Send(Value::None)) => {
                (self.codes[linked].entry, None)
            }
            (Progress::Unstarted, Resumption::Send(_)) => {
                return Err(Error::type_error(
                    "can't send non-None value to a just-started generator",
                ));
            }
            (Progress::Suspended { pc }, resumption) => (pc, Some(resumption)),
        };
        self.pin(Value::Generator(generator));
        let resumed = self.nested(|vm| {
            let base = vm.next_base()?;
            for (register, &saved) in vm.stack[base..].iter_mut().zip(&vm.heap[generator].registers)
            {
                *register = saved;
            }
            vm[generator].progress = Progress::Running;
            vm.frames.push(Frame { function, linked, base, pc, exit: Exit::Native });
            let thrown = resumption.and_then(|resumption| vm.deliver(resumption));
            let ending = vm.execute(thrown);
            vm.put_aside(generator, ending)
        })?;
        let (Resumed::Yielded(value) | Resumed::Returned(value)) = resumed;
        self.pin(value);
        Ok(resumed)
    }

    /// Hands what is sent to the op that yielded, or returns the error to raise there.
    #[inline]
    fn deliver(&mut self, resumption: Resumption) -> Option<Error> {
        match (self.current_op(), resumption) {
            (Op::Yield { dst, .. }, Resumption::Send(sent)) => self.set_register(dst, sent),
            (Op::Yield { .. }, Resumption::Throw(error)) => return Some(error),
            (_, resumption) => {
                self.frame_mut().pc -= 1;
                self.delegated = Some(resumption);
            }
        }
        None
    }

    #[inline]
    fn put_aside(&mut self, generator: Id<Generator>, ending: Result<Ending>) -> Result<Resumed> {
        self[generator].progress = Progress::Finished;
        match ending {
            Ok(Ending::Yielded(value)) => {
                let Frame { base, pc, .. } = *self.frame();
                self.frames.pop();
                let generator = &mut self.heap[generator];
                for (saved, &register) in generator.registers.iter_mut().zip(&self.stack[base..]) {
                    *saved = register;
                }
                generator.progress = Progress::Suspended { pc };
                Ok(Resumed::Yielded(value))
            }
            Ok(Ending::Returned(value)) => Ok(Resumed::Returned(value)),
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
