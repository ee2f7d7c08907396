//! The registers of a frame.

use std::cell::Cell;

use super::Flow;
use crate::compile::Reg;
use crate::runtime::Value;

/// The widest row of registers that is reached from its first.
const ROW: usize = 3;
pub const WINDOW: usize = Reg::PLACES + ROW;

/// They come with whatever follows them up to a fixed size, so that no `Reg` needs a bounds check.
#[derive(Clone, Copy)]
pub struct Window<'a>(&'a [Cell<Value>; WINDOW]);

impl<'a> Window<'a> {
    #[inline(always)]
    pub fn at(stack: &'a [Cell<Value>], base: u32) -> Option<Self> {
        stack.get(base as usize..base as usize + WINDOW)?.try_into().ok().map(Self)
    }

    #[inline(always)]
    pub fn get(self, register: Reg) -> Value {
        self.0[register.index()].get()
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
        self.0[register.index()].set(value);
    }

    /// A register and those that follow it, for the price of one.
    #[inline(always)]
    pub fn row(self, first: Reg) -> [&'a Cell<Value>; ROW] {
        let at = first.index();
        [&self.0[at], &self.0[at + 1], &self.0[at + 2]]
    }

    #[inline(always)]
    pub fn set_row<const N: usize>(self, first: Reg, values: [Value; N]) {
        const { assert!(N <= ROW) };
        for (register, &value) in self.0[first.index()..].iter().zip(&values) {
            register.set(value);
        }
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
