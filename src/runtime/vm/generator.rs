//! Resuming a generator: its registers go back on the stack, and come off again at the next yield.

use super::Vm;
use super::frame::{Exit, Frame};
use crate::compile::Op;
use crate::runtime::heap::Progress;
use crate::runtime::{Cause, ClassId, Error, Exception, Generator, Heap, Id, Result, Value};
use crate::stack::Descent;

pub enum Resumption {
    Send(Value),
    Throw(Error),
}

impl Resumption {
    pub const NEXT: Self = Self::Send(Value::None);
}

#[derive(Clone, Copy)]
pub enum Resumed {
    Yielded(Value),
    Returned(Value),
}

impl Resumed {
    #[inline(always)]
    fn yielded(self) -> Option<Value> {
        if let Self::Yielded(item) = self { Some(item) } else { None }
    }
}

/// Folds an item into a state, with the rules of a native's quick path: `None` declines it.
pub type Absorb = fn(&mut Heap, Value, Value) -> Option<Value>;

/// Takes a generator's items where they are yielded, so that it need not stop at each one.
pub struct Feed {
    pub absorb: Absorb,
    pub state: Value,
}

impl Vm {
    /// Runs a generator up to the first item that `absorb` declines.
    pub(in crate::runtime) fn feed(
        &mut self,
        generator: Id<Generator>,
        state: &mut Value,
        absorb: Absorb,
    ) -> Result<Option<Value>> {
        self.feeds.push(Feed { absorb, state: *state });
        let resumed = self.resume_until(generator, Resumption::NEXT, Exit::Feed);
        *state = self.feeds.pop().map_or(*state, |feed| feed.state);
        resumed.map(Resumed::yielded)
    }

    /// `next(generator)`, with `None` at the end.
    #[inline(never)]
    pub(in crate::runtime) fn next_yielded(
        &mut self,
        generator: Id<Generator>,
    ) -> Result<Option<Value>> {
        self.resume_until(generator, Resumption::NEXT, Exit::Native).map(Resumed::yielded)
    }

    pub fn resume(&mut self, generator: Id<Generator>, resumption: Resumption) -> Result<Resumed> {
        self.resume_until(generator, resumption, Exit::Native)
    }

    #[inline(always)]
    fn resume_until(
        &mut self,
        generator: Id<Generator>,
        resumption: Resumption,
        exit: Exit,
    ) -> Result<Resumed> {
        self.tick()?;
        if !self.can_resume(generator, &resumption) {
            return self.resume_idle(generator, resumption);
        }
        self.descend(
            Descent::Call,
            #[inline(always)]
            |vm| {
                let undelivered = vm.restore(generator, resumption, exit)?;
                let ending = vm.execute(undelivered);
                vm.put_aside(generator, ending)
            },
        )
    }

    #[inline(always)]
    pub(super) fn can_resume(&self, generator: Id<Generator>, resumption: &Resumption) -> bool {
        matches!(
            (self[generator].progress, resumption),
            (Progress::Suspended { .. }, _) | (Progress::Unstarted, Resumption::Send(Value::None))
        )
    }

    /// What happens when there is nothing to run.
    #[cold]
    pub(super) fn resume_idle(
        &mut self,
        generator: Id<Generator>,
        resumption: Resumption,
    ) -> Result<Resumed> {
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

    /// Pushes the frame and hands what is sent to the op that yielded. What takes more than that
    /// is returned, for [`deliver`](Self::deliver).
    #[inline(always)]
    pub(super) fn restore(
        &mut self,
        generator: Id<Generator>,
        resumption: Resumption,
        exit: Exit,
    ) -> Result<Option<Resumption>> {
        let base = self.next_base()?;
        let Generator { function, linked, registers, progress } = &mut self.heap[generator];
        let (code, window) = (&self.codes[*linked], &mut self.stack[base..][..registers.len()]);
        window.copy_from_slice(registers);
        let mut undelivered = None;
        let pc = match std::mem::replace(progress, Progress::Running) {
            Progress::Suspended { pc } => match (code.ops[pc as usize - 1].op, resumption) {
                (Op::Yield { dst, .. }, Resumption::Send(sent)) => {
                    window[dst.index()] = sent;
                    pc
                }
                (_, Resumption::Send(Value::None)) => pc - 1,
                (_, resumption) => {
                    undelivered = Some(resumption);
                    pc
                }
            },
            _ => code.entry,
        };
        self.frames.push(Frame {
            function: *function,
            linked: *linked,
            base: base as u32,
            pc,
            exit,
        });
        Ok(undelivered)
    }

    #[inline(always)]
    fn put_aside(&mut self, generator: Id<Generator>, ending: Result) -> Result<Resumed> {
        let value = ending.map_err(|error| self.abandon(generator, error))?;
        self.pin(value);
        if let Op::Return { .. } | Op::ReturnNone = self.current_op() {
            self.frames.pop();
            self.heap[generator].progress = Progress::Finished;
            return Ok(Resumed::Returned(value));
        }
        self.suspend(generator);
        Ok(Resumed::Yielded(value))
    }

    /// Pops the frame of a generator that has yielded, and saves it.
    #[inline(always)]
    pub(super) fn suspend(&mut self, generator: Id<Generator>) {
        let Frame { base, pc, .. } = *self.frame();
        self.frames.pop();
        let generator = &mut self.heap[generator];
        let count = generator.registers.len();
        generator.registers.copy_from_slice(&self.stack[base as usize..][..count]);
        generator.progress = Progress::Suspended { pc };
    }

    /// Ends a generator that an error has left.
    pub(super) fn abandon(&mut self, generator: Id<Generator>, error: Error) -> Error {
        self[generator].progress = Progress::Finished;
        self.leaving_generator(error)
    }

    /// A `StopIteration` must not pass for the generator's own end.
    pub(super) fn leaving_generator(&mut self, error: Error) -> Error {
        if !self.is_raised(&error, ClassId::STOP_ITERATION) {
            return error;
        }
        let (cause, args) =
            (self.exception_of(error).ok(), vec![self.new_str("generator raised StopIteration")]);
        let exception = Exception { args, cause, context: cause, ..Exception::default() };
        Cause::Raised(self.new_exception(ClassId::RUNTIME_ERROR, exception)).into()
    }
}
