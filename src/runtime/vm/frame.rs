//! Frames, and the loop that runs them until one returns to Rust.

use std::ops::Deref;
use std::rc::Rc;

use super::fast::{Pause, WINDOW};
use super::{ModuleId, Resumption, Vm, limits};
use crate::compile::{CodeKind, Label, Reg};
use crate::runtime::heap::Linked;
use crate::runtime::value::ShortId;
use crate::runtime::{
    Fold, Function, Generator, Id, Instance, Name, Result, Step, Tracer, VALUE_BYTES, Value,
};

#[derive(Clone, Copy)]
pub struct Frame {
    pub function: Id<Function>,
    pub linked: Id<Linked>,
    /// Where its registers start in the stack.
    pub base: u32,
    /// The op after the one that is running.
    pub pc: u32,
    pub exit: Exit,
}

/// Where a frame's result goes.
#[derive(Clone, Copy)]
pub enum Exit {
    /// To a register of the caller.
    Store(Reg),
    /// The frame is an `__init__`: the caller gets the instance.
    Construct(Reg, ShortId<Instance>),
    /// Nowhere: the frame is a setter.
    Discard,
    /// The frame is the first method that an operator asks. As `Store`, unless it declines.
    Operator(Reg),
    /// The frame answers a test: the caller jumps if the truth of its result is this one.
    Branch(bool, Label),
    /// As `Branch`, for a `__len__`.
    Emptiness(bool, Label),
    /// The frame is a `__len__`. As `Store`, once the length is checked.
    Length(Reg),
    /// The frame is a `__next__`: the caller's `for` loop stores the item and runs its body.
    Item(Reg, Label),
    /// The frame is a generator, which the `for` loop of the caller has resumed.
    Loop(ShortId<Generator>),
    /// The frame is a generator, for which the caller waits in a `yield from`.
    Delegate(Reg, ShortId<Generator>),
    /// To the latest [`Sequel`](super::Sequel), then to a register of the caller.
    Sequel(Reg),
    /// As `Sequel`, for a generator that is [read ahead](super::read_ahead).
    Ahead(Reg, ShortId<Generator>),
    /// The frame is a generator expression that has no generator: see [`fold`](super::fold).
    Fold(Fold),
    Native,
    /// As `Native`, for a generator whose items go to the latest [`Feed`](super::generator::Feed).
    Feed,
}

impl Exit {
    /// The generator that the frame stands for, unless Rust code has resumed it.
    pub fn generator(self) -> Option<Id<Generator>> {
        match self {
            Self::Loop(id) | Self::Delegate(_, id) | Self::Ahead(_, id) => Some(id.into()),
            _ => None,
        }
    }
}

impl Frame {
    #[inline(always)]
    pub fn place(&self, register: Reg) -> usize {
        self.base as usize + register.index()
    }

    pub fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(Value::Function(self.function));
        tracer.codes.push(self.linked);
        if let Exit::Construct(_, instance) = self.exit {
            tracer.visit(Value::Instance(instance.into()));
        }
    }
}

/// The calls under way, outermost first. Unlike a `Vec`, it lends the inner loop the room after them.
#[derive(Default)]
pub struct Frames {
    slots: Vec<Frame>,
    depth: usize,
}

impl Frames {
    #[inline(always)]
    pub fn push(&mut self, frame: Frame) {
        if self.depth == self.slots.len() {
            self.slots.resize(2 * self.depth + 16, frame);
        }
        self.slots[self.depth] = frame;
        self.depth += 1;
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.depth -= 1;
    }

    /// The frames and the room after them, up to `limit` in all, then how many there are.
    #[inline(always)]
    pub fn with_room(&mut self, limit: usize) -> (&mut [Frame], &mut usize) {
        let room = limit.max(self.depth).min(self.slots.len());
        (&mut self.slots[..room], &mut self.depth)
    }
}

impl Deref for Frames {
    type Target = [Frame];

    #[inline(always)]
    fn deref(&self) -> &[Frame] {
        &self.slots[..self.depth]
    }
}

impl Vm {
    /// Runs the top frame, which a native has pushed, after handing it what is `undelivered`. Unless
    /// that ends in an error, the frame is still there, past its return or its yield.
    #[inline(always)]
    pub(super) fn execute(&mut self, undelivered: Option<Resumption>) -> Result {
        let mark = self.pin_mark();
        match undelivered.map(|resumption| self.deliver(resumption)) {
            Some(Ok(Some(value))) => return Ok(value),
            Some(Err(error)) => self.unwind(error)?,
            Some(Ok(None)) | None => {}
        }
        loop {
            let outcome = match self.run_fast() {
                Pause::Ended => return Ok(self.result.bound().unwrap_or(Value::None)),
                Pause::Checkpoint => self.checkpoint().map(|()| {
                    self.frame_mut().pc -= 1;
                    None
                }),
                Pause::Op => self.run_slow(),
            };
            match outcome {
                Ok(None) => {}
                Ok(Some(value)) => return Ok(value),
                Err(error) => self.unwind(error)?,
            }
            self.release(mark, &[]);
        }
    }

    /// As [`execute`](Self::execute), for a function, whose frame then goes.
    #[inline(always)]
    pub(super) fn execute_function(&mut self) -> Result {
        let result = self.execute(None)?;
        self.frames.pop();
        Ok(result)
    }

    #[inline(always)]
    pub(super) fn frame(&self) -> &Frame {
        &self.frames.slots[self.frames.depth.wrapping_sub(1)]
    }

    #[inline(always)]
    pub(super) fn frame_mut(&mut self) -> &mut Frame {
        &mut self.frames.slots[self.frames.depth.wrapping_sub(1)]
    }

    #[inline(always)]
    pub(super) fn stack_top(&self) -> usize {
        self.frames
            .last()
            .map_or(0, |frame| frame.base as usize + self.codes[frame.linked].registers)
    }

    /// Makes room for one more frame, and returns its base.
    #[inline(always)]
    pub(super) fn next_base(&mut self) -> Result<usize> {
        if self.frames.len() >= self.settings.recursion_limit {
            return Err(limits::recursion_error());
        }
        let base = self.stack_top();
        if base + WINDOW > self.stack.len() {
            self.grow_stack(base)?;
        }
        Ok(base)
    }

    #[cold]
    fn grow_stack(&mut self, base: usize) -> Result<()> {
        let size = base + base / 2 + WINDOW + 256;
        u32::try_from(size).map_err(|_| limits::recursion_error())?;
        self.reserve(size - self.stack.len(), VALUE_BYTES)?;
        self.stack.resize(size, Value::Unbound);
        Ok(())
    }

    /// Where each call under way has got to, outermost first.
    pub fn call_steps(&self) -> impl DoubleEndedIterator<Item = Step> {
        self.frames.iter().map(|frame| self.step_of(frame))
    }

    pub(super) fn step_of(&self, frame: &Frame) -> Step {
        let code = &self.codes[frame.linked].code;
        let span = code.spans[frame.pc.saturating_sub(1) as usize];
        Step { code: Rc::clone(code), span, variables: Vec::new() }
    }

    /// The text of each positional argument, if a command called the running native.
    pub fn written_arguments(&self) -> Option<Vec<String>> {
        let Step { code, span, .. } = self.step_of(self.frames.last()?);
        let (_, arguments) = code.commands.iter().find(|(command, _)| *command == span)?;
        Some(arguments.iter().map(|&it| code.source.excerpt(it).to_owned()).collect())
    }

    /// The module whose code called the running native.
    pub fn calling_module(&self) -> ModuleId {
        self.frames.last().map_or(ModuleId::MAIN, |frame| self.codes[frame.linked].module)
    }

    /// The module of the nearest code that is not the Python part of a built-in module.
    pub fn users_module(&self) -> ModuleId {
        let mut modules = self.frames.iter().rev().map(|frame| self.codes[frame.linked].module);
        modules.find(|&module| self.native_module(module).is_none()).unwrap_or(ModuleId::MAIN)
    }

    /// The variables of the function that called the running native; `None` outside a function.
    /// Some may be missing unless it mentions `eval`, `exec`, `locals` or `vars`.
    pub fn calling_locals(&self) -> Option<Vec<(Name, Value)>> {
        let frame = self.frames.last()?;
        let is_module = self.codes[frame.linked].code.kind == CodeKind::Module;
        Some(self.locals_of(frame)).filter(|locals| !is_module || !locals.is_empty())
    }

    pub(super) fn locals_of(&self, frame: &Frame) -> Vec<(Name, Value)> {
        let code = &self.codes[frame.linked].code;
        let locals = code.locals_at(Label(frame.pc.saturating_sub(1))).filter_map(|local| {
            let value = match self.stack[frame.place(local.register)] {
                Value::Cell(cell) => self[cell],
                value => value,
            };
            Some((Name::clone(&local.name), value.bound()?))
        });
        locals.collect()
    }
}
