//! The full meaning of every op. The inner loop only takes shortcuts to the same results.

mod build;
mod calls;
mod frames;
mod members;
mod statements;

use super::call::Values;
use super::frame::Exit;
use super::{Instruction, Resumption, Vm};
use crate::compile::{Assignment, BinaryOp, ConstId, Label, Op, Operand, Reg, SiteId};
use crate::runtime::heap::Linked;
use crate::runtime::{
    Cause, ClassId, Complaint, Cursor, Dict, Error, Name, Result, Set, Slice, Value,
};

impl Vm {
    /// Runs the op at which the inner loop paused. Returns a value if it goes to Rust.
    #[inline(never)]
    #[deny(clippy::wildcard_enum_match_arm, reason = "each op has its meaning here")]
    pub(super) fn run_slow(&mut self) -> Result<Option<Value>> {
        self.tick()?;
        let base = self.frame().base as usize;
        macro_rules! r {
            ($register:expr) => {
                self.stack[base + $register.index()]
            };
        }
        let int = |n: i32| Value::Int(n.into());
        match self.current_op() {
            Op::Move { dst, src } => r!(dst) = r!(src),
            Op::LoadNone { dst } => r!(dst) = Value::None,
            Op::LoadInt { dst, value } => r!(dst) = int(value),
            Op::LoadConst { dst, constant } => r!(dst) = self.constant_at(constant),

            Op::Unbind { reg } => r!(reg) = Value::Unbound,
            Op::CheckBound { reg, name } => {
                r!(reg).bound().ok_or_else(|| unbound_local(&self.site_name(name)))?;
            }
            Op::MakeCell { reg } => r!(reg) = Value::Cell(self.heap.add(r!(reg))),
            Op::LoadCaptured => {
                let cells = Values::from_slice(&self[self.frame().function].captured);
                self.set_registers(self.linked().code.first_captured, &cells);
            }
            Op::LoadCell { dst, cell, name } => {
                let content = if let Value::Cell(id) = r!(cell) { self[id].bound() } else { None };
                r!(dst) = content.ok_or_else(|| self.unbound_cell(cell, name))?;
            }
            Op::StoreCell { cell, src } => {
                if let Value::Cell(id) = r!(cell) {
                    self[id] = r!(src);
                }
            }
            Op::StoreGlobal { src, global } => self.globals[global.0 as usize].value = r!(src),
            Op::JumpIfGlobalBound { global, to } => {
                self.jump_if(!self.globals[global.0 as usize].value.is_unbound(), to);
            }
            Op::LoadGlobal { dst, global } => {
                r!(dst) = self.load_global(self.linked().module, global)?
            }
            Op::DeleteGlobal { global } => self.delete_global(global)?,
            Op::LoadClassName { dst, namespace, name, to } => {
                let name = self.site_name(SiteId(name.into()));
                let (namespace, key) = (self.expect_dict(r!(namespace))?, self.new_str(&name));
                if let Some(value) = self.dict_get(namespace, key)? {
                    r!(dst) = value;
                    self.jump_if(true, to);
                }
            }

            Op::Add { dst, a, b, mode } => {
                r!(dst) = self.operate(BinaryOp::Add, r!(a), r!(b), mode)?
            }
            Op::Sub { dst, a, b, mode } => {
                r!(dst) = self.operate(BinaryOp::Sub, r!(a), r!(b), mode)?
            }
            Op::Mul { dst, a, b, mode } => {
                r!(dst) = self.operate(BinaryOp::Mul, r!(a), r!(b), mode)?
            }
            Op::Binary { op, dst, a, b, mode } => r!(dst) = self.operate(op, r!(a), r!(b), mode)?,
            Op::AddInt { dst, a, b, mode } => {
                r!(dst) = self.operate(BinaryOp::Add, r!(a), int(b), mode)?
            }
            Op::SubInt { dst, a, b, mode } => {
                r!(dst) = self.operate(BinaryOp::Sub, r!(a), int(b), mode)?
            }
            Op::MulInt { dst, a, b, mode } => {
                r!(dst) = self.operate(BinaryOp::Mul, r!(a), int(b), mode)?
            }
            Op::FloorDivInt { dst, a, b, mode } => {
                r!(dst) = self.operate(BinaryOp::FloorDiv, r!(a), int(b), mode)?
            }
            Op::ModInt { dst, a, b, mode } => {
                r!(dst) = self.operate(BinaryOp::Mod, r!(a), int(b), mode)?
            }
            Op::Unary { op, dst, src } => r!(dst) = self.unary(op, r!(src))?,
            Op::Compare { op, dst, a, b } => r!(dst) = self.compare(op, r!(a), r!(b))?,

            Op::Jump { to } | Op::Loop { to } => self.jump_if(true, to),
            Op::JumpIfNone { src, when, to } => self.jump_if(r!(src).is_none() == when, to),
            Op::JumpIf { src, when, to } => {
                let truth = self.truth(r!(src))?;
                self.jump_if(truth == when, to);
            }
            Op::JumpIfCompare { op, a, b, when, to } => {
                let truth = self.holds(op, r!(a), r!(b))?;
                self.jump_if(truth == when, to);
            }
            Op::JumpIfCompareInt { op, a, b, when, to } => {
                let truth = self.holds(op, r!(a), int(b.into()))?;
                self.jump_if(truth == when, to);
            }
            Op::ForStart { state, src } => {
                let Cursor(cursor) = self.cursor(r!(src))?;
                self.set_registers(state, &cursor);
            }
            Op::ForNext { state, .. }
                if let Value::Generator(generator) = r!(state)
                    && self.can_resume(generator, &Resumption::NEXT) =>
            {
                self.restore(generator, Resumption::NEXT, Exit::Loop(generator.into()))?;
            }
            Op::ForNext { dst, state, body } => {
                let mut cursor = Cursor(self.three_registers(state));
                let item = self.advance(&mut cursor)?;
                self.set_registers(state, &cursor.0);
                if let Some(item) = item {
                    r!(dst) = item;
                    self.jump_if(true, body);
                }
            }
            // The ops that follow do it all.
            Op::ForPair { .. } | Op::Fold { .. } | Op::CompareToEmpty { .. } => {}
            Op::GetIter { dst, src } => r!(dst) = self.iter(r!(src))?,

            Op::BuildTuple { dst, first, count } => {
                r!(dst) = self.new_tuple(&self.copy_registers(first, count))
            }
            Op::BuildList { dst, first, count } => {
                r!(dst) = self.new_list(self.registers(first, count).to_vec())
            }

            Op::BuildSet { dst } => r!(dst) = Value::Set(self.new_set(Set::default())),
            Op::BuildConstantSet { dst, items } => {
                let items = self.expect_set(self.constant_at(items))?;
                r!(dst) = Value::Set(self.new_set(self[items].rebuilt()))
            }
            Op::BuildDict { dst } => r!(dst) = Value::Dict(self.new_dict(Dict::default())),
            Op::BuildSlice { dst, first } => {
                r!(dst) = self.new_object_of(ClassId::SLICE, Slice(self.three_registers(first)))
            }
            Op::BuildString { dst, first, count } => r!(dst) = self.join_registers(first, count)?,
            Op::Format { dst, src, spec, conversion } => {
                let text =
                    self.format_field(dst, r!(src), conversion, spec.map(|spec| r!(spec)))?;
                self.set_result(dst, text);
            }
            Op::Push { collection, src } if let Value::List(list) = r!(collection) => {
                self.push(list, r!(src))
            }
            Op::Push { collection, src } => {
                self.set_add(self.expect_set(r!(collection))?, r!(src))?
            }
            Op::Extend { collection, src } => self.spread_into(r!(collection), r!(src))?,
            Op::MergeKeywords { keywords, src, callee } => {
                self.merge_keywords(r!(keywords), r!(src), r!(callee))?
            }
            Op::ListToTuple { dst, src } => {
                let items = self.collect(r!(src))?;
                r!(dst) = self.new_tuple_from(items);
            }
            Op::Unpack { first, src, count } => {
                let items = self.unpack(r!(src), count.into())?;
                self.set_registers(first, &items);
            }
            Op::UnpackStarred { first, src, before, after } => {
                let items = self.unpack_starred(r!(src), before.into(), after.into())?;
                self.set_registers(first, &items);
            }

            Op::GetItem { dst, object, index } => self.get_item_into(dst, r!(object), r!(index))?,
            Op::GetItemInt { dst, object, index } => {
                self.get_item_into(dst, r!(object), int(index))?
            }
            Op::GetSlice { dst, object, first } => {
                let slice = self.new_object_of(ClassId::SLICE, Slice(self.three_registers(first)));
                r!(dst) = self.get_item(r!(object), slice)?;
            }
            Op::SetItem { object, index, src } => self.set_item(r!(object), r!(index), r!(src))?,
            Op::DeleteItem { object, index } => self.delete_item(r!(object), r!(index))?,
            Op::GetAttr { dst, object, name } => self.get_attr_at(dst, r!(object), name)?,
            Op::SetAttr { object, src, name } => self.set_attr_at(r!(object), name, r!(src))?,
            Op::DeleteAttr { object, name } => {
                self.delete_attr(r!(object), &self.site_name(name))?
            }

            Op::Call { dst, callee, count } => self.call_registers(dst, callee, count, None)?,
            Op::CallGlobal { dst, callee, count, global } => {
                // Left unbound if the name is unknown, which tells the two faults apart.
                r!(callee) = Value::Unbound;
                r!(callee) = self.load_global(self.linked().module, global)?;
                self.call_registers(dst, callee, count, None)?;
            }
            Op::LoadMethod { callee, object, name } => {
                let pair = self.load_method_at(r!(object), name)?;
                self.set_registers(callee, &pair);
            }
            Op::LoadInherited { callee, name, to } => {
                if let Some(pair) = self.inherited_method_at(self.three_registers(callee), name) {
                    self.set_registers(callee, &pair);
                    self.jump_if(true, to);
                }
            }
            Op::CallMethod { dst, callee, count } => {
                self.call_registers(dst, callee, count + 1, None)?
            }
            Op::CallKeywords { dst, callee, count, names } => {
                self.call_registers(dst, callee, count, Some(names))?
            }
            Op::CallSpread { dst, callee, style } => self.call_spread(dst, callee, style)?,
            Op::Return { src } => return self.leave(r!(src)),
            Op::ReturnNone => return self.leave(Value::None),
            Op::Yield { src, .. } => return self.yield_item(r!(src)),
            Op::YieldFrom { iterator, .. } => return self.yield_from(iterator),
            Op::MakeFunction { dst, defaults, child } => {
                r!(dst) = self.make_function(child, defaults)
            }
            Op::PrepareClass { dst, bases } => r!(dst) = self.prepare_class(r!(bases))?,
            Op::MakeClass { dst, namespace, bases } => {
                r!(dst) = self.make_class(r!(namespace), r!(bases))?
            }
            Op::AnnounceClass { class } => {
                let class = self.class_behind(r!(class))?;
                self.announce_class(class)?
            }

            Op::Raise { exception, cause } => {
                return Err(self.raise(r!(exception), cause.map(|cause| r!(cause)))?);
            }
            Op::RaiseCurrent => {
                let none = || Error::runtime("No active exception to reraise");
                return Err(Cause::Raised(self.handled_exception().ok_or_else(none)?).into());
            }
            Op::RaiseAssertion { message } => {
                let message = message.map(|message| r!(message));
                return Err(self.error_with(ClassId::ASSERTION_ERROR, message.as_slice()));
            }
            Op::CallFinally { pending, to } => {
                r!(pending) = Value::Int(self.frame().pc.into());
                self.jump_if(true, to);
            }
            Op::EndFinally { pending } if let Value::Int(back) = r!(pending) => {
                self.jump_if(true, Label(back.cast_unsigned() as u32));
            }
            Op::Rethrow { exception } | Op::EndFinally { pending: exception } => {
                return Err(Cause::Raised(r!(exception)).into());
            }
            Op::JumpUnlessCaught { exception, class, to } => {
                self.jump_if(!self.is_caught(r!(exception), r!(class))?, to);
            }
            Op::EnterWith { dst, exit, manager } => {
                (r!(exit), r!(dst)) = self.enter_with(r!(manager))?
            }
            Op::ExitWith { exit, exception } => {
                self.exit_with(r!(exit), exception.map(|raised| r!(raised)))?
            }

            Op::Import { dst, path } => r!(dst) = self.import_at(path)?,
            Op::ImportName { dst, module, name } => {
                r!(dst) = self.import_name_at(r!(module), name)?
            }
            Op::ImportAll { module } => {
                self.import_all(self.expect_module(r!(module))?, self.linked().module)?
            }
            Op::Echo { src } => self.echo(r!(src))?,
            Op::EchoNested { src } => self.echo_nested(r!(src))?,
            Op::ReachHole { hole } => self.reach_hole(hole),
            Op::Watch { cue, src } => self.give_cue(cue, src.map_or(Value::None, |src| r!(src)))?,
            Op::Mention { global } => self.mention_global(global),
        }
        Ok(None)
    }

    fn operate(&mut self, op: BinaryOp, a: Value, b: Value, mode: Assignment) -> Result {
        match mode {
            Assignment::Plain => self.binary(op, a, b),
            Assignment::InPlace => self.binary_in_place(op, a, b),
        }
    }

    fn unbound_cell(&self, cell: Reg, name: SiteId) -> Error {
        let (code, name) = (&self.linked().code, &self.site_name(name));
        if cell.index().wrapping_sub(code.first_captured.index()) >= code.captures.len() {
            return unbound_local(name);
        }
        Complaint::UnboundFree(Name::clone(name)).into()
    }

    #[inline(always)]
    fn linked(&self) -> &Linked {
        &self.codes[self.frame().linked]
    }

    #[inline(always)]
    fn instruction(&self) -> &Instruction {
        &self.linked().ops[self.frame().pc.saturating_sub(1) as usize]
    }

    #[inline(always)]
    pub(super) fn current_op(&self) -> Op {
        self.instruction().op
    }

    pub(super) fn site_name(&self, site: SiteId) -> Name {
        Name::clone(&self.linked().code.sites[site.0 as usize])
    }

    fn constant_at(&self, constant: ConstId) -> Value {
        self.linked().constants[constant.0 as usize]
    }

    #[inline(always)]
    fn jump_if(&mut self, condition: bool, to: Label) {
        if condition {
            self.frame_mut().pc = to.0;
        }
    }

    #[inline(always)]
    pub(super) fn register(&self, register: Reg) -> Value {
        self.stack[self.frame().place(register)]
    }

    pub(super) fn operand(&self, operand: Operand) -> Value {
        match operand {
            Operand::Register(register) => self.register(register),
            Operand::Int(n) => Value::Int(n.into()),
        }
    }

    #[inline(always)]
    pub(super) fn registers(&self, first: Reg, count: u16) -> &[Value] {
        &self.stack[self.frame().place(first)..][..count.into()]
    }

    #[inline(always)]
    fn three_registers(&self, first: Reg) -> [Value; 3] {
        std::array::from_fn(|offset| self.registers(first, 3)[offset])
    }

    #[inline(always)]
    fn copy_registers(&self, first: Reg, count: u16) -> Values {
        let mut values = Values::new();
        self.registers(first, count)
            .iter()
            .filter_map(|it| it.bound())
            .for_each(|it| values.push(it));
        values
    }

    #[inline(always)]
    pub(super) fn set_register(&mut self, register: Reg, value: Value) {
        self.set_registers(register, &[value]);
    }

    /// Stores what a native has returned, unless it has left that to a [`Sequel`](super::Sequel).
    #[inline(always)]
    pub(super) fn set_result(&mut self, register: Reg, result: Value) {
        if !result.is_unbound() {
            self.set_register(register, result);
        }
    }

    #[inline(always)]
    fn set_registers(&mut self, first: Reg, values: &[Value]) {
        let start = self.frame().place(first);
        self.stack[start..][..values.len()].copy_from_slice(values);
    }
}

fn unbound_local(name: &str) -> Error {
    Complaint::UnboundLocal(name.into()).into()
}
