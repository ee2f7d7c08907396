//! The ops that leave a frame: `return`, `yield` and `yield from`.
//!
//! Each gives the value that goes to Rust, if the frame that is left was run from there.

use crate::compile::{CompareOp, Op, Operator, Reg};
use crate::runtime::heap::Progress;
use crate::runtime::vm::frame::{Exit, Frame};
use crate::runtime::{Call, ClassId, Error, Result, Resumed, Resumption, Value, Vm};

impl Vm {
    pub(super) fn leave(&mut self, value: Value) -> Result<Option<Value>> {
        let Frame { exit, base, .. } = *self.frame();
        if !matches!(exit, Exit::Native | Exit::Feed) {
            self.frames.pop();
        }
        if let Some(generator) = exit.generator() {
            self[generator].progress = Progress::Finished;
        }
        match exit {
            Exit::Native | Exit::Feed => return Ok(Some(value)),
            Exit::Store(dst) | Exit::Delegate(dst, _) => self.set_register(dst, value),
            Exit::Construct(dst, instance) => {
                self.check_init_result(value)?;
                self.set_register(dst, Value::Instance(instance.into()));
            }
            Exit::Loop(_) | Exit::Discard => {}
            Exit::Fold(fold) => self.end_fold(fold, base),
            Exit::Item(dst, body) => {
                self.set_register(dst, value);
                self.jump_if(true, body);
            }
            Exit::Operator(dst) => {
                let result =
                    if value == Value::NotImplemented { self.ask_others()? } else { value };
                self.set_register(dst, result);
            }
            Exit::Branch(when, to) => {
                let is_taken = self.takes_branch(value, when)?;
                self.jump_if(is_taken, to);
            }
            Exit::Length(dst) => {
                let length = self.checked_length(value)?;
                self.set_register(dst, length.into());
            }
            Exit::Emptiness(when, to) => {
                let length = self.checked_length(value)?;
                self.jump_if((length > 0) == when, to);
            }
            Exit::Sequel(dst) | Exit::Ahead(dst, _) => self.run_sequel(dst, value)?,
        }
        Ok(None)
    }

    /// Goes on with the current operator, whose left operand has answered `NotImplemented`.
    fn ask_others(&mut self) -> Result {
        match self.current_op().operation() {
            Some((Operator::Arithmetic(op, mode), a, b)) => {
                self.binary_once_declined(op, mode, self.register(a), self.operand(b))
            }
            Some((Operator::Comparison(op), a, b)) => {
                self.compare_once_declined(op, self.register(a), self.operand(b))
            }
            None => Ok(Value::NotImplemented),
        }
    }

    /// Whether the current op jumps, as it does if the truth of a method's `answer` is `wanted`.
    fn takes_branch(&mut self, answer: Value, wanted: bool) -> Result<bool> {
        match self.current_op() {
            Op::JumpIf { .. } => Ok(self.checked_truth(answer)? == wanted),
            Op::JumpIfCompare { op, when, .. }
                if answer == Value::NotImplemented
                    && !matches!(op, CompareOp::In | CompareOp::NotIn) =>
            {
                let answer = self.ask_others()?;
                Ok(self.truth(answer)? == when)
            }
            _ => Ok(self.truth(answer)? == wanted),
        }
    }

    /// Hands `item` out through the generators that wait in a `yield from`.
    pub(super) fn yield_item(&mut self, item: Value) -> Result<Option<Value>> {
        while let Exit::Delegate(_, generator) = self.frame().exit {
            self.suspend(generator.into());
        }
        let exit = self.frame().exit;
        match exit {
            Exit::Loop(generator) => {
                self.suspend(generator.into());
                if let Op::ForNext { dst, body, .. } = self.current_op() {
                    self.set_register(dst, item);
                    self.jump_if(true, body);
                }
            }
            Exit::Ahead(..) if self.keep_for_later(item)? => match self.current_op() {
                Op::Yield { dst, .. } => self.set_register(dst, Value::None),
                _ => self.frame_mut().pc -= 1,
            },
            Exit::Ahead(dst, generator) => {
                self.suspend(generator.into());
                self.run_sequel(dst, Value::None)?;
            }
            Exit::Fold(fold) => self.hand_over(fold, item),
            _ => return Ok(Some(item)),
        }
        Ok(None)
    }

    pub(super) fn yield_from(&mut self, iterator: Reg) -> Result<Option<Value>> {
        let items = self.register(iterator);
        if !matches!(items, Value::Generator(_) | Value::Object(_) | Value::Instance(_)) {
            let started = self.iter(items)?;
            self.set_register(iterator, started);
        }
        self.deliver(Resumption::NEXT)
    }

    /// Passes what is sent or thrown down to the innermost `yield from`, as PEP 380 says.
    pub(in crate::runtime::vm) fn deliver(
        &mut self,
        mut resumption: Resumption,
    ) -> Result<Option<Value>> {
        while let Op::YieldFrom { dst, iterator } = self.current_op() {
            let resumed = match (self.register(iterator), resumption) {
                (iterator, Resumption::Throw(error))
                    if self.is_raised(&error, ClassId::GENERATOR_EXIT) =>
                {
                    if let Some(close) = self.find_attr(iterator, "close")? {
                        self.call(close, &[])?;
                    }
                    return Err(error);
                }
                (Value::Generator(inner), given) if self.can_resume(inner, &given) => {
                    match self.restore(inner, given, Exit::Delegate(dst, inner.into()))? {
                        Some(undelivered) => resumption = undelivered,
                        None => return Ok(None),
                    }
                    continue;
                }
                (Value::Generator(inner), given) => self.resume_idle(inner, given)?,
                (iterator, given) => self.resume_iterator(iterator, given)?,
            };
            return match resumed {
                Resumed::Yielded(item) => self.yield_item(item),
                Resumed::Returned(value) => {
                    self.set_register(dst, value);
                    Ok(None)
                }
            };
        }
        match resumption {
            Resumption::Throw(error) => Err(error),
            Resumption::Send(_) => Ok(None),
        }
    }

    /// One step of `yield from` on what is no generator.
    fn resume_iterator(&mut self, iterator: Value, resumption: Resumption) -> Result<Resumed> {
        let step = match resumption {
            Resumption::Send(Value::None) => match self.python_method(iterator, "__next__") {
                Some(next) => self.call_on(next, iterator, Call::default()),
                None => {
                    let item = self.next(iterator)?;
                    return Ok(item.map_or(Resumed::Returned(Value::None), Resumed::Yielded));
                }
            },
            Resumption::Send(sent) => self.call_method(iterator, "send", &[sent]),
            Resumption::Throw(error) => {
                let Some(throw) = self.find_attr(iterator, "throw")? else { return Err(error) };
                let exception = self.exception_of(error)?;
                self.call(throw, &[exception])
            }
        };
        step.map(Resumed::Yielded).or_else(|error| self.returned_by(error))
    }

    /// The value that a `StopIteration` carries. Any other error goes on.
    fn returned_by(&mut self, error: Error) -> Result<Resumed> {
        if !self.is_raised(&error, ClassId::STOP_ITERATION) {
            return Err(error);
        }
        let exception = self.exception_of(error)?;
        self.get_attr(exception, "value").map(Resumed::Returned)
    }
}
