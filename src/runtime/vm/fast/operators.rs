//! Operators on anything but two small numbers. A special method gets a frame, as a call would.

use super::{Core, Flow, Instruction, Window};
use crate::compile::{Assignment, BinaryOp, CompareOp, Label, Reg};
use crate::runtime::protocol::{binary_methods, comparison_method};
use crate::runtime::vm::frame::{Exit, Frame};
use crate::runtime::{Binding, Value};

impl<'a> Core<'a> {
    /// Calls a Python function above the registers of the frame, which all keep their values.
    #[inline(always)]
    pub(super) fn call_aside<const N: usize>(
        &mut self,
        function: Value,
        args: [Value; N],
        exit: Exit,
        here: &[Instruction],
    ) -> Option<Flow<'a>> {
        let Value::Function(function) = function else { return None };
        self.heap[function].takes_exactly(N).then_some(())?;
        let (base, registers) = self.window_above()?;
        registers.set_all(Reg::FIRST, &args);
        let linked = self.heap[function].linked;
        let code = &self.codes[linked.0];
        self.enter(Frame { function, linked, base, pc: code.entry, exit }, code, registers, here)
    }

    #[inline(always)]
    fn special(&self, object: Value, name: &'static str) -> Option<Value> {
        self.heap.lookup_override(self.heap.class_of(object), name)
    }

    /// The method of `a` that an operator asks first, unless `b` is of a subclass and comes before.
    #[inline(always)]
    fn first_asked(&self, a: Value, b: Value, name: &'static str) -> Option<Value> {
        let (left, right) = (self.heap.class_of(a), self.heap.class_of(b));
        (left == right || !self.heap.is_subclass(right, left)).then_some(())?;
        self.heap.lookup_override(left, name)
    }

    /// What the quick path of a special method written in Rust answers.
    #[inline(always)]
    fn ask_native(&mut self, method: Value, args: [Value; 2]) -> Option<Value> {
        let Value::Native(native) = method else { return None };
        let quick = native.quick.filter(|_| native.binding == Binding::Method)?;
        self.scratch[..2].copy_from_slice(&args);
        quick(self.heap, &self.scratch[..2]).filter(|&answer| answer != Value::NotImplemented)
    }

    /// Has a special method answer in `dst`: at once, or through a frame that has this `exit`.
    #[inline(always)]
    fn ask(
        &mut self,
        method: Value,
        args: [Value; 2],
        (r, dst): (Window<'a>, Reg),
        exit: Exit,
        here: &[Instruction],
    ) -> Option<Flow<'a>> {
        match self.ask_native(method, args) {
            Some(answer) => Some(r.store(dst, answer)),
            None => self.call_aside(method, args, exit, here),
        }
    }

    #[inline(never)]
    pub(super) fn operate(
        &mut self,
        here: &[Instruction],
        target @ (r, dst): (Window<'a>, Reg),
        (op, mode): (BinaryOp, Assignment),
        a: Value,
        b: Value,
    ) -> Option<Flow<'a>> {
        if !matches!(a, Value::Instance(_) | Value::Object(_) | Value::Set(_)) {
            return Some(r.store(dst, self.heap.quick_binary(op, a, b, mode)?));
        }
        let [plain, _, in_place] = binary_methods(op);
        (mode == Assignment::Plain || self.special(a, in_place).is_none()).then_some(())?;
        self.ask(self.first_asked(a, b, plain)?, [a, b], target, Exit::Operator(dst), here)
    }

    #[inline(never)]
    pub(super) fn compare(
        &mut self,
        here: &[Instruction],
        target: (Window<'a>, Reg),
        op: CompareOp,
        a: Value,
        b: Value,
    ) -> Option<Flow<'a>> {
        let (Value::Instance(_) | Value::Object(_)) = a else { return None };
        let method = self.first_asked(a, b, comparison_method(op)?)?;
        self.ask(method, [a, b], target, Exit::Operator(target.1), here)
    }

    /// Jumps if the truth of `a op b`, as a special method has it, equals `when`.
    #[inline(never)]
    pub(super) fn branch(
        &mut self,
        here: &[Instruction],
        (when, to): (bool, Label),
        op: CompareOp,
        a: Value,
        b: Value,
    ) -> Option<Flow<'a>> {
        let (method, args, when) = match (op, a, b) {
            (CompareOp::In | CompareOp::NotIn, _, Value::Instance(_)) => {
                (self.special(b, "__contains__")?, [b, a], when == (op == CompareOp::In))
            }
            (CompareOp::Ne, Value::Instance(_), _) if self.special(a, "__ne__").is_none() => {
                (self.first_asked(a, b, "__eq__")?, [a, b], !when)
            }
            (_, Value::Instance(_), _) => {
                (self.first_asked(a, b, comparison_method(op)?)?, [a, b], when)
            }
            _ => return None,
        };
        self.call_aside(method, args, Exit::Branch(when, to), here)
    }

    #[inline(never)]
    pub(super) fn get_item(
        &mut self,
        here: &[Instruction],
        target @ (_, dst): (Window<'a>, Reg),
        object: Value,
        index: Value,
    ) -> Option<Flow<'a>> {
        let (Value::Instance(_) | Value::Object(_)) = object else { return None };
        let is_missing = matches!(object, Value::Instance(id)
            if matches!(self.heap.plain_container(id), Some(Value::Dict(dict)) if self.heap.plain_dict_get(dict, index) == Some(None)));
        let method =
            self.special(object, if is_missing { "__missing__" } else { "__getitem__" })?;
        self.ask(method, [object, index], target, Exit::Store(dst), here)
    }

    /// Calls a special method of the first of `args`, if that is an instance.
    #[inline(never)]
    pub(super) fn call_special<const N: usize>(
        &mut self,
        here: &[Instruction],
        name: &'static str,
        args: [Value; N],
        exit: Exit,
    ) -> Option<Flow<'a>> {
        let Value::Instance(instance) = args[0] else { return None };
        let method = self.heap.lookup_override(self.heap[instance].class, name)?;
        self.call_aside(method, args, exit, here)
    }

    /// Jumps if the truth of an instance equals `when`.
    #[inline(always)]
    pub(super) fn branch_on_truth(
        &mut self,
        here: &[Instruction],
        (when, to): (bool, Label),
        object: Value,
    ) -> Option<Flow<'a>> {
        match self.special(object, "__bool__") {
            Some(_) => self.call_special(here, "__bool__", [object], Exit::Branch(when, to)),
            None => self.call_special(here, "__len__", [object], Exit::Emptiness(when, to)),
        }
    }

    #[inline(never)]
    pub(super) fn format_field(&mut self, value: Value, spec: Value) -> Option<Value> {
        let (Value::Int(_) | Value::Float(_) | Value::Str(_)) = value else { return None };
        self.ask_native(self.special(value, "__format__")?, [value, spec])
    }
}
