//! Calls and returns.

use super::{Core, Flow, Instruction, Window, natives};
use crate::compile::{Label, Reg};
use crate::runtime::heap::Linked;
use crate::runtime::vm::frame::{Exit, Frame};
use crate::runtime::{Binding, Bound, ClassId, Function, Id, Native, Value};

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

/// What a Python function gets before the arguments of a call.
#[derive(Clone, Copy, PartialEq)]
pub enum Receiver {
    Absent,
    Given(Value),
    /// The function is the `__init__` of this class.
    New(ClassId),
}

impl<'a> Core<'a> {
    /// A Python function that is given all its arguments, and has the code of the last one called
    /// here. The processor can then start on that code while it is still fetching the function.
    #[inline(always)]
    pub(super) fn call_exact(&mut self, callee: Value, site: Site<'a>) -> Option<Flow<'a>> {
        let Value::Function(function) = callee else { return None };
        let (linked, callee) = (site.here[0].cache.expected_code(), &self.heap[function]);
        (callee.linked == linked && callee.takes_exactly(site.count.into())).then_some(())?;
        // What is written beyond the top commits to nothing, and frees the processor's registers.
        let pc = self.position(site.here) as u32 + 1;
        let [caller, frame, ..] = self.frames.get_mut(self.top..)? else { return None };
        (caller.pc, frame.function, frame.linked) = (pc, function, linked);
        frame.exit = Exit::Store(site.dst);
        frame.base = self.base + site.callee.index() as u32 + 1;
        let (registers, code) = (Window::at(self.stack, frame.base)?, self.codes.get(linked.0)?);
        (self.code, self.base, self.top) = (code, frame.base, self.top + 1);
        Some(Flow::Switch(registers, Label(code.entry)))
    }

    #[inline(always)]
    pub(super) fn call_any(&mut self, callee: Value, site: Site<'a>) -> Option<Flow<'a>> {
        if let Some(native) = self.heap.native_behind(callee) {
            self.specialise(site.here, |_| natives::choice(native, site.here));
            return self.call_native(native, site);
        }
        let (function, receiver) = self.function_behind(callee)?;
        // A receiver takes the place of the callee, just before the arguments.
        let receivers = u16::from(receiver != Receiver::Absent);
        let window @ (_, registers) = self.next_window(site.callee.after(1 - receivers))?;
        fill_defaults(&self.heap[function], registers, site.count + receivers)?;
        self.start(function, receiver, window, site)
    }

    /// The Python function that a call of `callee` comes down to.
    #[inline(always)]
    pub(super) fn function_behind(&self, callee: Value) -> Option<(Id<Function>, Receiver)> {
        match callee {
            Value::Function(function) => Some((function, Receiver::Absent)),
            Value::Class(class) => Some((self.heap[class].plain_init?, Receiver::New(class))),
            _ => match self.method_behind(callee)? {
                Bound { function: Value::Function(method), receiver } => {
                    Some((method, Receiver::Given(receiver)))
                }
                _ => None,
            },
        }
    }

    #[inline(always)]
    fn method_behind(&self, callee: Value) -> Option<Bound> {
        match callee {
            Value::Bound(bound) => Some(self.heap[bound]),
            Value::Instance(instance) => {
                let function = self.heap.lookup_override(self.heap[instance].class, "__call__")?;
                Some(Bound { function, receiver: callee })
            }
            _ => None,
        }
    }

    /// Enters a function whose parameters are in its registers, but for the receiver.
    #[inline(always)]
    pub(super) fn start(
        &mut self,
        function: Id<Function>,
        receiver: Receiver,
        (base, registers): (u32, Window<'a>),
        site: Site<'a>,
    ) -> Option<Flow<'a>> {
        let mut exit = Exit::Store(site.dst);
        match receiver {
            Receiver::Absent => {}
            Receiver::Given(receiver) => registers.set(Reg::FIRST, receiver),
            Receiver::New(class) => {
                let instance = self.heap.add_instance(class);
                registers.set(Reg::FIRST, Value::Instance(instance));
                exit = Exit::Construct(site.dst, instance.into());
            }
        }
        let linked = self.heap[function].linked;
        site.here[0].cache.expect_code(linked);
        let code = &self.codes[linked.0];
        let frame = Frame { function, linked, base, pc: code.entry, exit };
        self.enter(frame, code, registers, site.here)
    }

    #[inline(always)]
    pub(super) fn call_native(&mut self, native: &Native, site: Site<'a>) -> Option<Flow<'a>> {
        let quick = native.quick?;
        let args = site.registers.copy(site.callee.after(1), site.count, self.scratch)?;
        let result = quick(self.heap, args)?;
        site.registers.set(site.dst, result);
        Some(Flow::Next)
    }

    /// What is left once [`call_any`](Self::call_any) has given up.
    #[inline(always)]
    pub(super) fn call_rare(&mut self, callee: Value, site: Site<'a>) -> Option<Flow<'a>> {
        match self.method_behind(callee) {
            Some(Bound { function: Value::Native(native), receiver }) => {
                let quick = native.quick.filter(|_| native.binding == Binding::Method)?;
                let (first, rest) = self.scratch.split_first_mut()?;
                *first = receiver;
                let count = site.registers.copy(site.callee.after(1), site.count, rest)?.len();
                let result = quick(self.heap, &self.scratch[..=count])?;
                Some(site.registers.store(site.dst, result))
            }
            _ if self.call_generator(callee, site).is_some() => Some(Flow::Next),
            _ => self.call_matching(callee, site, None),
        }
    }

    /// The window that follows all the registers of the frame.
    #[inline(always)]
    pub(super) fn window_above(&self) -> Option<(u32, Window<'a>)> {
        self.next_window(Reg::FIRST.after(self.code.registers as u16))
    }

    /// The base and the registers of a frame that starts at `first`, if there is room for it.
    #[inline(always)]
    pub(super) fn next_window(&self, first: Reg) -> Option<(u32, Window<'a>)> {
        self.frames.get(self.top + 1)?;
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
        let (pc, top) = (self.position(here) as u32 + 1, self.top);
        let [caller, callee] = self.frames.get_mut(top..top + 2)? else { return None };
        (caller.pc, *callee) = (pc, frame);
        self.top += 1;
        (self.code, self.base) = (code, frame.base);
        Some(Flow::Switch(registers, Label(frame.pc)))
    }

    /// Returns to a call.
    #[inline(always)]
    pub(super) fn leave(&mut self, value: Value) -> Option<Flow<'a>> {
        let Exit::Store(dst) = self.frame()?.exit else { return None };
        let caller = *self.caller()?;
        let registers = self.go_back(caller)?;
        registers.set(dst, value);
        Some(Flow::Switch(registers, Label(caller.pc)))
    }

    /// Returns to anything else.
    #[inline(always)]
    pub(super) fn answer(&mut self, value: Value) -> Option<Flow<'a>> {
        let exit = self.frame()?.exit;
        if let Exit::Native | Exit::Feed = exit {
            *self.result = value;
            return Some(Flow::End);
        }
        let caller = *self.caller()?;
        let next = Label(caller.pc);
        let branch = |is_taken, to| (None, if is_taken { to } else { next });
        let (result, to) = match (exit, value) {
            (Exit::Construct(dst, instance), Value::None) => {
                (Some((dst, Value::Instance(instance.into()))), next)
            }
            (Exit::Loop(generator), _) => return self.finish(generator.into(), caller),
            (Exit::Fold(fold), _) => return self.end_fold(fold, caller),
            (Exit::Discard, _) => (None, next),
            (Exit::Item(dst, body), _) => (Some((dst, value)), body),
            (Exit::Operator(dst), _) if value != Value::NotImplemented => {
                (Some((dst, value)), next)
            }
            (Exit::Length(dst), Value::Int(0..)) => (Some((dst, value)), next),
            (Exit::Branch(when, to), Value::True) => branch(when, to),
            (Exit::Branch(when, to), Value::False) => branch(!when, to),
            (Exit::Emptiness(when, to), Value::Int(length @ 0..)) => {
                branch(when == (length > 0), to)
            }
            _ => return None,
        };
        let registers = self.go_back(caller)?;
        result.into_iter().for_each(|(dst, value)| registers.set(dst, value));
        Some(Flow::Switch(registers, to))
    }

    /// Pops a frame, and gives the registers of its caller.
    #[inline(always)]
    pub(super) fn go_back(&mut self, caller: Frame) -> Option<Window<'a>> {
        let registers = Window::at(self.stack, caller.base)?;
        (self.code, self.base) = (self.codes.get(caller.linked.0)?, caller.base);
        self.top -= 1;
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
