//! Natives that end by calling Python code, and leave the Rust stack before it runs.
//!
//! A recursion through `functools.cache`, `len` or `str` then goes as deep as a plain one, even
//! where that stack is small.

use super::Vm;
use super::frame::Exit;
use crate::compile::Reg;
use crate::runtime::{Call, Result, Value};

/// Who waits for the result of a native.
#[derive(Clone, Copy)]
pub enum Caller {
    Rust,
    /// An op of the top frame, for this register.
    Op(Reg),
}

/// What a native has left to do once its last call has returned.
#[derive(Clone, Copy)]
pub struct Sequel {
    /// Kept alive until then.
    pub held: [Value; 3],
    /// Gets `held` and the result of the call, and gives that of the native.
    pub finish: fn(&mut Vm, [Value; 3], Value) -> Result,
}

impl Sequel {
    pub const fn new(finish: fn(&mut Vm, [Value; 3], Value) -> Result) -> Self {
        Self { held: [Value::None; 3], finish }
    }
}

impl Vm {
    /// Calls `callee`, then runs `sequel`. The native must return the outcome untouched: it is
    /// unbound if both are still to come.
    pub fn call_then(
        &mut self,
        caller: Caller,
        callee: Value,
        call: Call,
        sequel: Sequel,
    ) -> Result {
        let result = match (caller, callee) {
            (Caller::Op(dst), Value::Function(function)) => {
                let Some(generator) = self.enter(function, call, Exit::Sequel(dst))? else {
                    self.sequels.push(sequel);
                    return Ok(Value::Unbound);
                };
                generator
            }
            _ => self.call_with(callee, call)?,
        };
        (sequel.finish)(self, sequel.held, result)
    }

    /// Runs the sequel of the frame that has just been popped.
    pub(super) fn run_sequel(&mut self, dst: Reg, result: Value) -> Result<()> {
        let Sequel { held, finish } = self.sequels.pop().expect("the frame had a sequel");
        for value in held.into_iter().chain([result]) {
            self.pin(value);
        }
        finish(self, held, result).map(|result| self.set_register(dst, result))
    }

    /// The special method of `object`, if it is written in Python.
    #[inline]
    pub fn python_method(&self, object: Value, name: &'static str) -> Option<Value> {
        let Value::Instance(instance) = object else { return None };
        self.lookup_override(self[instance].class, name)
            .filter(|method| matches!(method, Value::Function(_)))
    }
}
