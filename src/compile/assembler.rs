//! A list of ops under construction: its registers, jumps and protected ranges.
//!
//! The assembler also follows which registers are surely bound at the op being written. One forward
//! pass is enough, because a loop can only add to that set: variables that are ever deleted are
//! kept out of it. Ops that nothing reaches are dropped.

use super::pools::push;
use super::{Label, MAX_REGISTERS, Op, Reg, Region};
use crate::source::Span;

#[derive(Clone, Copy, Default)]
struct RegisterSet([u64; MAX_REGISTERS / 64]);

impl RegisterSet {
    /// Wraps around beyond the limit: such code is refused once it is finished.
    fn slot(reg: Reg) -> (usize, u64) {
        let index = reg.index() % MAX_REGISTERS;
        (index / 64, 1 << (index % 64))
    }

    fn contains(&self, reg: Reg) -> bool {
        let (word, bit) = Self::slot(reg);
        self.0[word] & bit != 0
    }

    fn set(&mut self, reg: Reg, member: bool) {
        let (word, bit) = Self::slot(reg);
        self.0[word] = if member { self.0[word] | bit } else { self.0[word] & !bit };
    }
}

/// The registers bound on every path to a place, or `None` if no path leads there.
type Flow = Option<RegisterSet>;

fn join(a: Flow, b: Flow) -> Flow {
    match (a, b) {
        (Some(a), Some(b)) => Some(RegisterSet(std::array::from_fn(|i| a.0[i] & b.0[i]))),
        _ => a.or(b),
    }
}

/// Until [`Assembler::finish`], the labels in ops are indexes of these.
#[derive(Default)]
struct Target {
    position: Option<Label>,
    flow: Flow,
}

/// Where an exception goes.
#[derive(Clone, Copy)]
pub struct Catch {
    pub exception: Reg,
    pub handler: Label,
}

pub struct Assembler {
    ops: Vec<Op>,
    spans: Vec<Span>,
    targets: Vec<Target>,
    flow: Flow,
    bound: Vec<(Label, u64)>,
    /// Registers are taken and given back as a stack.
    top: usize,
    highest: usize,
    catch: Option<Catch>,
    catch_start: Label,
    protected: Vec<(Region, Label)>,
    /// The exceptions of the handlers being written, outermost first.
    handled: Vec<Reg>,
    handled_start: Label,
    handling: Vec<Region>,
}

pub struct Assembled {
    pub ops: Vec<Op>,
    pub spans: Vec<Span>,
    pub bound: Vec<(Label, u64)>,
    pub entry: Label,
    pub registers: u16,
    pub protected: Vec<(Region, Label)>,
    pub handling: Vec<Region>,
}

/// A height of the register stack.
#[derive(Clone, Copy)]
pub struct Mark(usize);

impl Assembler {
    pub fn new() -> Self {
        Self {
            ops: Vec::new(),
            spans: Vec::new(),
            targets: Vec::new(),
            flow: Some(RegisterSet::default()),
            bound: Vec::new(),
            top: 0,
            highest: 0,
            catch: None,
            catch_start: Label(0),
            protected: Vec::new(),
            handled: Vec::new(),
            handled_start: Label(0),
            handling: Vec::new(),
        }
    }

    /// The register that will be taken next.
    pub fn next_register(&self) -> Reg {
        Reg::FIRST.after(self.top.min(MAX_REGISTERS) as u16)
    }

    pub fn register(&mut self) -> Reg {
        self.registers(1)
    }

    /// Takes `count` consecutive registers and gives the first.
    pub fn registers(&mut self, count: usize) -> Reg {
        let first = self.next_register();
        self.top += count;
        self.highest = self.highest.max(self.top);
        first
    }

    /// Whether `count` values can wait in registers and leave plenty for what is nested in them.
    pub fn has_room_for(&self, count: usize) -> bool {
        count <= 32 && self.top + count <= MAX_REGISTERS / 2
    }

    pub fn is_overfull(&self) -> bool {
        self.highest > MAX_REGISTERS
    }

    pub fn mark(&self) -> Mark {
        Mark(self.top)
    }

    pub fn release(&mut self, mark: Mark) {
        self.top = mark.0;
    }

    pub fn is_bound(&self, reg: Reg) -> bool {
        self.flow.as_ref().is_none_or(|bound| bound.contains(reg))
    }

    pub fn set_bound(&mut self, reg: Reg, bound: bool) {
        if let Some(flow) = &mut self.flow {
            flow.set(reg, bound);
        }
    }

    /// The position of the next op.
    pub fn here(&self) -> Label {
        Label(self.ops.len() as u32)
    }

    pub fn emit(&mut self, mut op: Op, span: Span) {
        let Some(RegisterSet([bound, ..])) = self.flow else { return };
        if self.bound.last().map_or(0, |&(_, before)| before) != bound {
            self.bound.push((self.here(), bound));
        }
        if let Some(label) = label_mut(&mut op) {
            self.reach(*label);
        }
        if !falls_through(op) {
            self.flow = None;
        }
        self.ops.push(op);
        self.spans.push(span);
    }

    pub fn label(&mut self) -> Label {
        Label(push(&mut self.targets, Target::default()))
    }

    /// A label that is entered with at least what is bound now, by a jump that is not written yet
    /// or by an exception.
    pub fn reached_label(&mut self) -> Label {
        let label = self.label();
        self.reach(label);
        label
    }

    fn reach(&mut self, label: Label) {
        let target = &mut self.targets[label.0 as usize];
        target.flow = join(target.flow, self.flow);
    }

    pub fn place(&mut self, label: Label) {
        let position = Some(self.here());
        let target = &mut self.targets[label.0 as usize];
        target.position = position;
        self.flow = join(self.flow, target.flow);
    }

    pub fn jump(&mut self, to: Label, span: Span) {
        let is_backward = self.targets[to.0 as usize].position.is_some();
        self.emit(if is_backward { Op::Loop { to } } else { Op::Jump { to } }, span);
    }

    pub fn catch(&self) -> Option<Catch> {
        self.catch
    }

    /// Sends what the next ops raise to `catch`. Protected ranges therefore never overlap.
    pub fn set_catch(&mut self, catch: Option<Catch>) {
        let (start, end) = (self.catch_start, self.here());
        if let Some(Catch { exception, handler }) = self.catch
            && start < end
        {
            self.protected.push((Region { start, end, exception }, handler));
        }
        (self.catch, self.catch_start) = (catch, end);
    }

    pub fn enter_handler(&mut self, catch: Catch) {
        self.place(catch.handler);
        self.end_handled_run();
        self.handled.push(catch.exception);
    }

    pub fn leave_handler(&mut self) {
        self.end_handled_run();
        self.handled.pop();
    }

    fn end_handled_run(&mut self) {
        let (start, end) = (self.handled_start, self.here());
        let regions = self.handled.iter().rev().map(|&exception| Region { start, end, exception });
        self.handling.extend(regions.filter(|_| start < end));
        self.handled_start = end;
    }

    /// Resolves the labels, and appends `prologue`, which runs first.
    pub fn finish(mut self, prologue: Vec<Op>, span: Span) -> Assembled {
        let handlers = self.protected.iter_mut().map(|(_, handler)| handler);
        for label in self.ops.iter_mut().filter_map(label_mut).chain(handlers) {
            *label = self.targets[label.0 as usize].position.expect("every label is placed");
        }
        self.shorten_jumps();
        let mut entry = Label(0);
        if !prologue.is_empty() {
            entry = self.here();
            self.ops.extend(prologue);
            self.ops.push(Op::Jump { to: Label(0) });
            self.spans.resize(self.ops.len(), span);
        }
        let Self { ops, spans, bound, protected, handling, highest, .. } = self;
        Assembled { ops, spans, bound, entry, registers: highest as u16, protected, handling }
    }

    /// Makes forward jumps skip the jumps they land on. Going from the end shortens whole chains.
    fn shorten_jumps(&mut self) {
        for index in (0..self.ops.len()).rev() {
            let mut op = self.ops[index];
            let is_plain = matches!(op, Op::Jump { .. });
            let Some(label) = label_mut(&mut op).filter(|to| to.0 as usize > index) else {
                continue;
            };
            match self.ops[label.0 as usize] {
                Op::Jump { to } => *label = to,
                exit @ (Op::Return { .. } | Op::ReturnNone | Op::Loop { .. }) if is_plain => {
                    op = exit;
                }
                _ => {}
            }
            self.ops[index] = op;
        }
    }
}

pub fn label_mut(op: &mut Op) -> Option<&mut Label> {
    match op {
        Op::Jump { to }
        | Op::Loop { to }
        | Op::JumpIf { to, .. }
        | Op::JumpIfNone { to, .. }
        | Op::JumpIfCompare { to, .. }
        | Op::JumpIfCompareInt { to, .. }
        | Op::JumpIfGlobalBound { to, .. }
        | Op::JumpUnlessCaught { to, .. }
        | Op::LoadClassName { to, .. }
        | Op::CallFinally { to, .. }
        | Op::LoadInherited { to, .. }
        | Op::ForPair { body: to, .. }
        | Op::ForNext { body: to, .. } => Some(to),
        _ => None,
    }
}

pub fn falls_through(op: Op) -> bool {
    !matches!(
        op,
        Op::Jump { .. }
            | Op::Loop { .. }
            | Op::Return { .. }
            | Op::ReturnNone
            | Op::Raise { .. }
            | Op::RaiseCurrent
            | Op::RaiseAssertion { .. }
            | Op::Rethrow { .. }
            | Op::EndFinally { .. }
    )
}
