//! The registers of a frame.

use std::cell::Cell;

use super::Flow;
use crate::compile::{MAX_REGISTERS, Reg};
use crate::runtime::Value;

/// They come with whatever follows them up to a fixed size, so that a mask replaces a bounds check.
#[derive(Clone, Copy)]
pub struct Window<'a>(&'a [Cell<Value>; MAX_REGISTERS]);

impl<'a> Window<'a> {
    #[inline(always)]
    pub fn at(stack: &'a [Cell<Value>], base: u32) -> Option<Self> {
        stack.get(base as usize..base as usize + MAX_REGISTERS)?.try_into().ok().map(Self)
    }

    #[inline(always)]
    pub fn get(self, register: Reg) -> Value {
        self.0[register.index() % MAX_REGISTERS].get()
    }

    /// For a value that is only copied. Testing its tag makes the copy two word moves: one 16-byte
    /// move would wait for the two stores that have just written the register.
    #[inline(always)]
    pub fn bound(self, register: Reg) -> Option<Value> {
        self.get(register).bound()
    }

    #[inline(always)]
    pub fn int(self, register: Reg) -> Option<i64> {
        if let Value::Int(n) = self.get(register) { Some(n) } else { None }
    }

    #[inline(always)]
    pub fn set(self, register: Reg, value: Value) {
        self.0[register.index() % MAX_REGISTERS].set(value);
    }

    /// Ends an op with its result.
    #[inline(always)]
    pub(super) fn store(self, register: Reg, value: Value) -> Flow<'a> {
        self.set(register, value);
        Flow::Next
    }

    #[inline(always)]
    pub fn set_all(self, first: Reg, values: &[Value]) {
        (0..).zip(values).for_each(|(offset, &value)| self.set(first.after(offset), value));
    }

    #[inline(always)]
    pub fn save(self, values: &mut [Value]) {
        values.iter_mut().zip(self.0).for_each(|(value, register)| *value = register.get());
    }

    #[inline(always)]
    pub fn values(self, first: Reg, count: u16) -> impl ExactSizeIterator<Item = Value> {
        (0..count).map(move |offset| self.get(first.after(offset)))
    }

    /// Copies `count` registers to `scratch`, if they fit.
    #[inline(always)]
    pub fn copy(self, first: Reg, count: u16, scratch: &mut [Value]) -> Option<&[Value]> {
        let values = scratch.get_mut(..count.into())?;
        for (offset, value) in (0..).zip(&mut *values) {
            *value = self.bound(first.after(offset))?;
        }
        Some(values)
    }
}
