//! From source to a function that this machine can call.

use std::iter;
use std::rc::Rc;

use super::{Mode, ModuleId, Vm, fast, limits};
use crate::compile::{self, Code, Constant, Literal};
use crate::runtime::heap::{Collectable, Linked, Twin};
use crate::runtime::{Complex, Function, Id, Result, Set, Stream, Value};
use crate::source::{SourceFile, Span};
use crate::stack::Descent;

impl Vm {
    /// Compiles `source` and runs it with the variables of `module`.
    pub fn run_source(&mut self, source: &Rc<SourceFile>, mode: Mode, module: ModuleId) -> Result {
        let function = self.compile(source, mode, module)?;
        self.call(function, &[])
    }

    /// A function that runs `source`. In [`Mode::Eval`], it takes the locals as arguments.
    pub fn compile(&mut self, source: &Rc<SourceFile>, mode: Mode, module: ModuleId) -> Result {
        // The tree and the code take many times the size of the text.
        const BYTES_PER_SOURCE_BYTE: usize = 16;
        // With less, an ordinary text would be blamed for the depth of the program that reads it.
        const ORDINARY_NESTING: u32 = 24;
        if Descent::Syntax.room() < ORDINARY_NESTING {
            return Err(limits::recursion_error());
        }
        self.check_room(source.text.len().saturating_mul(BYTES_PER_SOURCE_BYTE))?;
        self.charge_work(source.text.len().saturating_mul(BYTES_PER_SOURCE_BYTE));
        let compiled = compile::compile(source, mode, self.settings.holes)
            .map_err(|flaw| self.syntax_error(source, flaw))?;
        if let Some(&first) = compiled.repairs.first() {
            self.warn_of_repairs(source, first)?;
        }
        let function = self.link(&compiled.code, module)?;
        if self.watcher.is_some() {
            self.watch_function(function, mode, &mut Vec::new())?;
        }
        Ok(Value::Function(function))
    }

    fn warn_of_repairs(&mut self, source: &SourceFile, first: Span) -> Result<()> {
        let warning = format!(
            "Attention : {}, ligne {} : des guillemets, espaces ou tirets typographiques ont été \
             lus comme ceux du clavier ; Python les refuserait.\n",
            source.name,
            source.line(first).number
        );
        self.write(Stream::Error, &warning)
    }

    pub(super) fn link(&mut self, code: &Rc<Code>, module: ModuleId) -> Result<Id<Function>> {
        let slots: Vec<_> = code.globals.iter().map(|name| self.slot(module, name)).collect();
        let ops = code.ops.iter().map(|&(mut op)| {
            if let Some(global) = op.global_mut() {
                *global = slots[global.0 as usize];
            }
            op
        });
        let ops = fast::instructions(ops, self.settings.shuns_shortcuts);
        let constants = self.constants(&code.constants)?.into();
        let children = code.children.iter().map(|child| {
            self.nested(|vm| vm.link(child, module)).map(|function| self[function].linked)
        });
        let linked = Linked {
            children: children.collect::<Result<_>>()?,
            ops,
            constants,
            parameters: code.signature.names.iter().map(|name| self.heap.intern(name)).collect(),
            overflows: code.sites.iter().map(|_| Default::default()).collect(),
            registers: code.registers.into(),
            entry: code.entry.0,
            module,
            code: Rc::clone(code),
            twin: Twin::None,
        };
        self.heap.charge(linked.bytes());
        let linked = self.codes.add(linked);
        // Code is kept alive by its functions, so it gets one until its parent holds it.
        let function = self.heap.add_function((linked, code), iter::empty(), iter::empty());
        self.pin(Value::Function(function));
        Ok(function)
    }

    fn constants(&mut self, constants: &[Constant]) -> Result<Vec<Value>> {
        constants
            .iter()
            .map(|constant| self.constant(constant).map(|value| self.pin(value)))
            .collect()
    }

    fn constant(&mut self, constant: &Constant) -> Result {
        Ok(match constant {
            Constant::Literal(Literal::None) => Value::None,
            Constant::Literal(Literal::Ellipsis) => Value::Ellipsis,
            Constant::Literal(Literal::Bool(truth)) => (*truth).into(),
            Constant::Literal(Literal::Int(n)) => (*n).into(),
            Constant::Literal(Literal::BigInt(n)) => self.heap.add_int(n.clone()),
            Constant::Literal(Literal::Float(x)) => (*x).into(),
            Constant::Literal(Literal::Imaginary(im)) => {
                self.new_complex(Complex { re: 0.0, im: *im })
            }
            Constant::Literal(Literal::Str(text)) => Value::Str(self.heap.intern(text)),
            Constant::Literal(Literal::Bytes(bytes)) => self.new_bytes(bytes.to_vec()),
            Constant::Tuple(items) => {
                self.constants(items).map(|items| self.new_tuple_from(items))?
            }
            Constant::FrozenSet(items) => {
                // CPython's compiler builds the set, then builds it again in the order that it got.
                let items = self.constants(items)?;
                let first = self.set_of(items)?;
                Value::FrozenSet(self.set_of(self[first].iter().collect())?)
            }
        })
    }

    fn set_of(&mut self, items: Vec<Value>) -> Result<Id<Set>> {
        let set = self.new_set(Set::default());
        items.into_iter().try_for_each(|item| self.set_add(set, item)).map(|()| set)
    }

    /// The signature, name, docstring and source of a function.
    pub fn code_of(&self, function: Id<Function>) -> &Rc<Code> {
        &self.codes[self[function].linked].code
    }

    /// The values of the variables that a function shares with those around it.
    pub fn captured(&self, function: Id<Function>) -> impl Iterator<Item = Value> {
        self[function]
            .captured
            .iter()
            .map(|&it| if let Value::Cell(cell) = it { self[cell] } else { it })
    }

    pub fn module_of(&self, function: Id<Function>) -> ModuleId {
        self.codes[self[function].linked].module
    }
}
