//! Calls and returns.

use super::{Core, Flow, Instruction, Window};
use crate::compile::{Label, Reg};
use crate::runtime::heap::Linked;
use crate::runtime::vm::frame::{Exit, Frame};
use crate::runtime::{Bound, Function, Native, Value};

/// A call op: its `count` arguments follow `callee`.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub registers: Window<'a>,
    pub here: &'a [Instruction],
    pub dst: Reg,
    pub callee: Reg,
    pub count: u16,
}

impl<'a> Site<'a> {
    /// After `LoadMethod`, whose receiver is the first argument if there is one.
    #[inline(always)]
    pub fn of_method(
        registers: Window<'a>,
        here: &'a [Instruction],
        dst: Reg,
        callee: Reg,
        count: u16,
    ) -> Self {
        let receivers = u16::from(!registers.get(callee.after(1)).is_unbound());
        Self { registers, here, dst, callee: callee.after(1 - receivers), count: count + receivers }
    }
}

impl<'a> Core<'a> {
    /// A Python function that is given all its arguments, and has the code of the last one called
    /// here. The processor can then start on that code while it is still fetching the function.
    #[inline(always)]
    pub(super) fn call_exact(&mut self, callee: Value, site: Site<'a>) -> Option<Flow<'a>> {
        let linked = site.here[0].cache.expected_code();

        let Value::Function(function) = callee else { return None };
        let (base, registers) = self.next_window(site.callee.after(1))?;
        let callee = &self.heap[function];
        (callee.linked == linked && callee.takes_exactly(site.count.into())).then_some(())?;
        self.enter(
            Frame {
                function,
                linked,
                base,
                pc: self.codes[linked].entry,
                exit: Exit::Store(site.dst),
            },
            &self.codes[linked],
            registers,
            site.here,
        )
    }

    #[inline(always)]
    pub(super) fn call_any(&mut self, callee: Value, site: Site<'a>) -> Option<Flow<'a>> {
        // A receiver takes the place of the callee, just before the arguments.
        let (function, first, count) = match callee {
            Value::Function(function) => (function, site.callee.after(1), site.count),
            Value::Native(native) => {
                self.specialise(site.here, super::ops::native_call_handler(&site.here[0].op));
                return self.call_native(native, site);
            }
            Value::Class(class) => match self.heap[class].plain_init {
                Some(init) => (init, site.callee, site.count + 1),
                None => {
                    let constructor = self.heap[class].native?.constructor.as_ref()?;
                    return self.call_native(constructor, site);
                }
            },
            Value::Bound(bound)
                if let Bound { function: Value::Function(method), .. } = self.heap[bound] =>
            {
                (method, site.callee, site.count + 1)
            }
            _ => return None,
        };
        let (base, registers) = self.next_window(first)?;
        fill_defaults(&self.heap[function], registers, count)?;
        let mut exit = Exit::Store(site.dst);
        match callee {
            Value::Class(class) => {
                let instance = self.heap.add_instance(class);
                registers.set(Reg::FIRST, Value::Instance(instance));
                exit = Exit::Construct(site.dst, instance.into());
            }
            Value::Bound(bound) => registers.set(Reg::FIRST, self.heap[bound].receiver),
            _ => {}
        }
        let linked = self.heap[function].linked;
        site.here[0].cache.expect_code(linked);
        self.enter(
            Frame { function, linked, base, pc: self.codes[linked].entry, exit },
            &self.codes[linked],
            registers,
            site.here,
        )
    }

    #[inline(always)]
    pub(super) fn call_native(&mut self, native: &Native, site: Site<'a>) -> Option<Flow<'a>> {
        let args = site.registers.copy(site.callee.after(1), site.count, self.scratch)?;
        let result = native.quick?(self.heap, args)?;
        site.registers.set(site.dst, result);
        Some(Flow::Next)
    }

    /// The base and the registers of a frame that starts at `first`, if there is room for it.
    #[inline(always)]
    pub(super) fn next_window(&self, first: Reg) -> Option<(u32, Window<'a>)> {
        (self.frames.len() < self.deepest).then_some(())?;
        let base = self.base + first.index() as u32;
        Some((base, Window::at(self.stack, base)?))
    }

    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        frame: Frame,
        code: &'a Linked,
        registers: Window<'a>,
        here: &[Instruction],
    ) -> Option<Flow<'a>> {
        let pc = self.position(here) as u32 + 1;
        let frames = &mut *self.frames;
        frames.last_mut()?.pc = pc;
        // A push that cannot grow the vector needs no call.
        (frames.len() < frames.capacity()).then(|| frames.push(frame))?;
        (self.code, self.base) = (code, frame.base);
        Some(Flow::Switch(registers, Label(frame.pc)))
    }

    #[inline(always)]
    pub(super) fn leave(&mut self, value: Value) -> Option<Flow<'a>> {
        let (caller, dst, value) = match self.frames[..] {
            [.., caller, Frame { exit: Exit::Store(dst), .. }] => (caller, dst, value),
            [.., caller, Frame { exit: Exit::Construct(dst, instance), .. }] => {
                (caller, dst, value.is_none().then_some(Value::Instance(instance.into()))?)
            }
            [.., caller, Frame { exit: Exit::Loop(generator), .. }] => {
                return self.finish(generator.into(), caller);
            }
            [.., Frame { exit: Exit::Native | Exit::Feed, .. }] => {
                *self.result = value;
                return Some(Flow::End);
            }
            _ => return None,
        };
        let registers = self.go_back(caller)?;
        registers.set(dst, value);
        Some(Flow::Switch(registers, Label(caller.pc)))
    }

    /// Pops a frame, and gives the registers of its caller.
    #[inline(always)]
    pub(super) fn go_back(&mut self, caller: Frame) -> Option<Window<'a>> {
        let registers = Window::at(self.stack, caller.base)?;
        self.frames.pop();
        (self.code, self.base) = (&self.codes[caller.linked], caller.base);
        Some(registers)
    }
}

/// Completes `count` arguments, if default values are all that they lack.
#[inline(always)]
fn fill_defaults(function: &Function, registers: Window, count: u16) -> Option<()> {
    let omitted = function.plain_arity?.checked_sub(count)?;
    let unused = function.defaults.len().checked_sub(omitted.into())?;
    registers.set_all(Reg::FIRST.after(count), &function.defaults[unused..]);
    Some(())
}
