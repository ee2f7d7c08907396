//! Code that is ready to run, and the objects made of it.

use std::rc::Rc;

use super::sequence::values_bytes;
use super::{Collectable, Dict, Heap, LINGERING, Spares, Str, Tracer, VALUE_BYTES};
use crate::compile::{Code, CodeKind};
use crate::runtime::vm::{Instruction, Overflow};
use crate::runtime::{Id, ModuleId, Value};

/// [`Code`] tied to one machine: globals are slots, constants are values, and ops have caches.
pub struct Linked {
    pub ops: Box<[Instruction]>,
    pub constants: Box<[Value]>,
    /// The names in the signature, interned as those of a call's keywords are.
    pub parameters: Box<[Id<Str>]>,
    /// One for each site.
    pub overflows: Box<[Overflow]>,
    pub children: Box<[Id<Linked>]>,
    pub registers: usize,
    pub entry: u32,
    pub module: ModuleId,
    pub code: Rc<Code>,
    pub twin: Twin,
}

/// The other form of code that has been watched.
#[derive(Clone, Copy, PartialEq)]
pub enum Twin {
    None,
    Watched(Id<Linked>),
    Plain(Id<Linked>),
}

impl Heap {
    pub(in crate::runtime) fn function_ids(&self) -> Vec<Id<Function>> {
        self.functions.ids().collect()
    }

    #[inline(always)]
    pub(in crate::runtime) fn add_function(
        &mut self,
        (linked, code): (Id<Linked>, &Code),
        defaults: impl ExactSizeIterator<Item = Value>,
        captured: impl ExactSizeIterator<Item = Value>,
    ) -> Id<Function> {
        let (id, function) = self.functions.vacancy(|| Function {
            linked,
            plain_arity: None,
            captured: Vec::new(),
            defaults: Vec::new(),
            attributes: None,
        });
        (function.linked, function.attributes) = (linked, None);
        function.plain_arity =
            code.signature.plain_arity().filter(|_| code.kind != CodeKind::Generator);
        refill(&mut function.defaults, defaults);
        refill(&mut function.captured, captured);
        let bytes = size_of::<Function>() + function.bytes();
        self.charge(bytes);
        id
    }

    /// A generator that has not started. It has `registers` in all, its `parameters` first.
    #[inline(always)]
    pub(in crate::runtime) fn add_generator(
        &mut self,
        function: Id<Function>,
        parameters: &[Value],
        registers: usize,
    ) -> Id<Generator> {
        let (linked, progress) = (self[function].linked, Progress::Unstarted);
        let blank = || Generator { function, linked, registers: Vec::new(), progress };
        let (id, generator) = self.generators.vacancy(blank);
        (generator.function, generator.linked, generator.progress) = (function, linked, progress);
        let register = |at| parameters.get(at).copied().unwrap_or_default();
        refill(&mut generator.registers, (0..registers).map(register));
        let bytes = size_of::<Generator>() + generator.bytes();
        self.charge(bytes);
        id
    }
}

#[inline(always)]
fn refill(buffer: &mut Vec<Value>, values: impl ExactSizeIterator<Item = Value>) {
    buffer.clear();
    buffer.reserve_exact(values.len());
    buffer.extend(values);
}

pub struct Function {
    pub(in crate::runtime) linked: Id<Linked>,
    /// The number of arguments that can go straight into the registers, if there is one.
    pub(in crate::runtime) plain_arity: Option<u16>,
    pub(in crate::runtime) captured: Vec<Value>,
    /// In the order of `Signature::defaults`.
    pub defaults: Vec<Value>,
    /// What was assigned to it, `__name__` and `__doc__` included.
    pub attributes: Option<Id<Dict>>,
}

impl Function {
    #[inline(always)]
    pub(in crate::runtime) fn takes_exactly(&self, count: usize) -> bool {
        self.plain_arity.map(usize::from) == Some(count)
    }
}

/// A method with its receiver.
#[derive(Clone, Copy, PartialEq)]
pub struct Bound {
    pub function: Value,
    pub receiver: Value,
}

/// A frame put aside.
pub struct Generator {
    pub function: Id<Function>,
    pub(in crate::runtime) linked: Id<Linked>,
    pub(in crate::runtime) registers: Vec<Value>,
    pub(in crate::runtime) progress: Progress,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Unstarted,
    /// Just after a `Yield`, or just after a `YieldFrom` that has more to give.
    Suspended {
        pc: u32,
    },
    Running,
    Finished,
}

impl Collectable for Linked {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&self.constants);
        self.parameters.iter().for_each(|&name| tracer.visit(Value::Str(name)));
        tracer.codes.extend(&self.children);
        if let Twin::Watched(twin) | Twin::Plain(twin) = self.twin {
            tracer.codes.push(twin);
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Code>() + 2 * size_of_val(&*self.ops) + self.constants.len() * VALUE_BYTES
    }
}

impl Collectable for Function {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.codes.push(self.linked);
        tracer.visit_all(self.captured.iter().chain(&self.defaults));
        tracer.visit(self.attributes.map_or(Value::None, Value::Dict));
    }

    fn bytes(&self) -> usize {
        values_bytes(&self.captured) + values_bytes(&self.defaults)
    }
}

impl Collectable for Bound {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&[self.function, self.receiver]);
    }
}

impl Collectable for Generator {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(Value::Function(self.function));
        // Its function may have changed twins since.
        tracer.codes.push(self.linked);
        tracer.visit_all(&self.registers);
    }

    fn bytes(&self) -> usize {
        values_bytes(&self.registers)
    }

    fn clear(&mut self, _: &mut Spares) {
        if self.bytes() > LINGERING {
            self.registers = Vec::new();
        }
        self.progress = Progress::Finished;
    }
}

/// A closure's cell.
impl Collectable for Value {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(*self);
    }
}
