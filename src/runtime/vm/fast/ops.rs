//! The common case of each op.

use std::cell::Cell;
use std::hint::cold_path;

use super::calls::Site;
use super::dispatch::{Alone, Case, Pick, Place, Slow};
use super::handlers::handlers;
use super::{Core, Flow, Found, Handler, Instruction, Owner, Window};
use crate::compile::{BinaryOp, CompareOp, Conversion, GlobalId, Label, Op, Reg, UnaryOp};
use crate::runtime::protocol::{compare_ints, quick_integer, quick_number};
use crate::runtime::vm::frame::Exit;
use crate::runtime::{ClassId, Slice, Value};

handlers! { common, run_one: |core, r, here|
    #[Either] Op::Move { dst, src } => { r.set(dst, r.bound(src)?) },
    Op::LoadNone { dst } => { r.set(dst, Value::None) },
    #[Either] Op::LoadInt { dst, value } => { r.set(dst, int(value)) },
    #[Either] Op::LoadConst { dst, constant } => { r.set(dst, *core.code.constants.get(constant.0 as usize)?) },

    Op::Unbind { reg } => { r.set(reg, Value::Unbound) },
    Op::CheckBound { reg, .. } => { r.bound(reg).map(|_| ())? },
    #[Either] Op::LoadGlobal { dst, global } => { r.set(dst, core.resolve(global)?) },
    #[Either] Op::StoreGlobal { src, global } => { core.globals.get_mut(global.0 as usize)?.value = r.bound(src)? },
    Op::DeleteGlobal { global } => {
        core.variable(global)?;
        core.globals.get_mut(global.0 as usize)?.value = Value::Unbound
    },
    Op::JumpIfGlobalBound { global, to } => { jump_if(core.variable(global).is_some(), to) },
    Op::Mention { global } => {
        if let Some(Value::Instance(_) | Value::Object(_)) = core.variable(global) { return None; }
    },
    Op::MakeCell { reg } => { r.set(reg, Value::Cell(core.heap.add(r.get(reg)))) },
    Op::LoadCaptured => {
        r.set_all(core.code.code.first_captured, &core.heap[core.frame()?.function].captured)
    },
    #[Either] Op::LoadCell { dst, cell, .. } => {
        let Value::Cell(cell) = r.get(cell) else { return None };
        r.set(dst, core.heap[cell].bound()?)
    },
    Op::StoreCell { cell, src } => {
        if let Value::Cell(cell) = r.get(cell) { core.heap[cell] = r.get(src); }
    },

    #[Either] Op::Add { dst, a, b, mode } => { r.set(dst, number(BinaryOp::Add, r, a, b)?)
    } else {
        r.set(dst, core.heap.quick_concat(r.get(a), r.get(b), mode)?)
    } else { core.operate(here, (r, dst), (BinaryOp::Add, mode), r.get(a), r.get(b))? },
    #[Either] Op::Sub { dst, a, b, mode } => { r.set(dst, number(BinaryOp::Sub, r, a, b)?) }
        else { core.operate(here, (r, dst), (BinaryOp::Sub, mode), r.get(a), r.get(b))? },
    #[Second] Op::Mul { dst, a, b, mode } => { r.set(dst, number(BinaryOp::Mul, r, a, b)?) }
        else { core.operate(here, (r, dst), (BinaryOp::Mul, mode), r.get(a), r.get(b))? },
    Op::Binary { op: op @ BinaryOp::Div, dst, a, b, mode }
    | Op::Binary { op: op @ BinaryOp::Mod, dst, a, b, mode }
    | Op::Binary { op: op @ BinaryOp::FloorDiv, dst, a, b, mode }
    | Op::Binary { op: op @ BinaryOp::Pow, dst, a, b, mode }
    | Op::Binary { op, dst, a, b, mode } => { r.set(dst, number(op, r, a, b)?) }
        else { core.operate(here, (r, dst), (op, mode), r.get(a), r.get(b))? },
    #[Either] Op::AddInt { dst, a, b, mode } => { r.set(dst, with_int(BinaryOp::Add, r.get(a), b)?) }
        else { core.operate(here, (r, dst), (BinaryOp::Add, mode), r.get(a), int(b))? },
    #[Either] Op::SubInt { dst, a, b, mode } => { r.set(dst, with_int(BinaryOp::Sub, r.get(a), b)?) }
        else { core.operate(here, (r, dst), (BinaryOp::Sub, mode), r.get(a), int(b))? },
    #[Either] Op::MulInt { dst, a, b, mode } => { r.set(dst, with_int(BinaryOp::Mul, r.get(a), b)?) }
        else { core.operate(here, (r, dst), (BinaryOp::Mul, mode), r.get(a), int(b))? },
    Op::FloorDivInt { dst, a, b: b @ 2, mode } | Op::FloorDivInt { dst, a, b, mode } => {
        r.set(dst, quick_integer(BinaryOp::FloorDiv, r.int(a)?, b.into())?)
    } else { core.operate(here, (r, dst), (BinaryOp::FloorDiv, mode), r.get(a), int(b))? },
    #[Second] Op::ModInt { dst, a, b: b @ 2, mode } | Op::ModInt { dst, a, b, mode } => {
        r.set(dst, quick_integer(BinaryOp::Mod, r.int(a)?, b.into())?)
    } else { core.operate(here, (r, dst), (BinaryOp::Mod, mode), r.get(a), int(b))? },
    Op::Unary { op: UnaryOp::Not, dst, src } => { r.set(dst, Value::from(!core.heap.plain_truth(r.get(src))?)) },
    Op::Unary { op: UnaryOp::Invert, dst, src } => { r.set(dst, Value::Int(!r.int(src)?)) },
    Op::Unary { op: UnaryOp::Neg, dst, src } => {
        r.set(dst, match r.get(src) {
            Value::Int(n) => Value::Int(n.checked_neg()?),
            Value::Float(x) => Value::from(-x.get()),
            _ => return None,
        })
    } else { core.call_special(here, "__neg__", [r.get(src)], Exit::Store(dst))? },
    Op::Compare { op: CompareOp::Eq, dst, a, b } => { r.set(dst, core.heap.shallow_equal(r.get(a), r.get(b))?.into()) }
        else { r.set(dst, core.heap.plain_equality(r.get(a), r.get(b))?.into()) }
        else { core.compare(here, (r, dst), CompareOp::Eq, r.get(a), r.get(b))? },
    Op::Compare { op: op @ (CompareOp::In | CompareOp::NotIn), dst, a, b } => {
        r.set(dst, (core.heap.plain_contains(r.get(b), r.get(a))? == (op == CompareOp::In)).into())
    },
    Op::Compare { op, dst, a, b } => { r.set(dst, core.heap.quick_compare(op, r.get(a), r.get(b))?.into()) }
        else { core.compare(here, (r, dst), op, r.get(a), r.get(b))? },

    #[Second] Op::Jump { to } | Op::Loop { to } => { Flow::Jump(to) },
    #[Second] Op::JumpIf { src, when, to } => {
        let truth = match r.get(src) { Value::True => true, Value::False => false, _ => return None };
        jump_if(truth == when, to)
    } else { jump_if(core.heap.plain_truth(r.get(src))? == when, to) }
        else { core.branch_on_truth(here, (when, to), r.get(src))? },
    #[Second] Op::JumpIfNone { src, when, to } => { jump_if(r.get(src).is_none() == when, to) },
    Op::JumpIfCompare { op: op @ (CompareOp::In | CompareOp::NotIn), a, b, when, to } => {
        jump_if(core.heap.plain_contains(r.get(b), r.get(a))? == (when == (op == CompareOp::In)), to)
    } else { core.branch(here, (when, to), op, r.get(a), r.get(b))? },
    #[Second] Op::JumpIfCompare { op: op @ CompareOp::Eq, a, b, when, to }
    | Op::JumpIfCompare { op: op @ CompareOp::Ne, a, b, when, to } => {
        jump_if(core.heap.shallow_equal(r.get(a), r.get(b))? == (when == (op == CompareOp::Eq)), to)
    } else {
        jump_if(core.heap.plain_equality(r.get(a), r.get(b))? == (when == (op == CompareOp::Eq)), to)
    }
        else { core.branch(here, (when, to), op, r.get(a), r.get(b))? },
    #[Second] Op::JumpIfCompare { op: op @ CompareOp::Lt, a, b, when, to }
    | Op::JumpIfCompare { op: op @ CompareOp::Le, a, b, when, to }
    | Op::JumpIfCompare { op: op @ CompareOp::Gt, a, b, when, to }
    | Op::JumpIfCompare { op: op @ CompareOp::Ge, a, b, when, to }
    | Op::JumpIfCompare { op, a, b, when, to } => {
        jump_if(compare_ints(op, r.int(a)?, r.int(b)?) == when, to)
    } else {
        jump_if(core.heap.plain_ordering(op, r.get(a), r.get(b))? == when, to) }
        else { core.branch(here, (when, to), op, r.get(a), r.get(b))? },
    #[Second] Op::JumpIfCompareInt { op: op @ CompareOp::Eq, a, b, when, to }
    | Op::JumpIfCompareInt { op: op @ CompareOp::Ne, a, b, when, to }
    | Op::JumpIfCompareInt { op: op @ CompareOp::Le, a, b, when, to }
    | Op::JumpIfCompareInt { op: op @ CompareOp::Lt, a, b, when, to }
    | Op::JumpIfCompareInt { op: op @ CompareOp::Gt, a, b, when, to }
    | Op::JumpIfCompareInt { op: op @ CompareOp::Ge, a, b, when, to }
    | Op::JumpIfCompareInt { op, a, b, when, to } => {
        jump_if(compare_ints(op, r.int(a)?, b.into()) == when, to)
    } else { jump_if(core.heap.plain_compare(op, r.get(a), int(b.into()))? == when, to) },
    Op::JumpUnlessCaught { exception, class, to } => {
        let Value::Class(class) = r.get(class) else { return None };
        let is_caught = core.heap.is_instance(r.get(exception), class);
        core.heap.is_subclass(class, ClassId::BASE_EXCEPTION).then(|| jump_if(!is_caught, to))?
    },
    Op::CallFinally { pending, to } => {
        r.set(pending, Value::from(core.position(here) + 1));
        Flow::Jump(to)
    },
    Op::EndFinally { pending } => { Flow::Jump(Label(r.int(pending)?.cast_unsigned() as u32)) },

    Op::ForStart { state, src } => {
        let sequence @ (Value::List(_) | Value::Tuple(_) | Value::Str(_)) = r.get(src) else { return None };
        r.set_row(state, [sequence, int(0), int(0)]);
        let Op::Jump { to } = here.get(1)?.op else { return Some(Flow::Next) };
        Flow::Jump(to)
    } else {
        core.start_loop(r, state, src)?
    },
    Op::ForPair { first, state, body } => {
        core.next_pair_of_sequence(r, first, state).map(|()| Flow::Jump(body))?
    } else {
        jump_if(core.next_pair(r, first, state).is_some(), body)
    },
    #[Second] Op::ForNext { dst, state, body } => { core.next_of_range_or_list(r, dst, state, body)? }
        else { core.next_of_text_or_dict(r, dst, state).map(|()| Flow::Jump(body))? }
        else {
            match r.get(state) {
                Value::Generator(generator) => core.resume(generator, Exit::Loop(generator.into()), here)?,
                iterator @ Value::Instance(_) if r.get(state.after(1)).is_unbound() => {
                    core.call_special(here, "__next__", [iterator], Exit::Item(dst, body))?
                }
                _ => jump_if(core.next_of_any(r, dst, state)?, body),
            }
        },
    // Nothing could tell these from their iterators, and a loop is faster on them.
    Op::GetIter { dst, src } => {
        let sequence @ (Value::Range(_) | Value::List(_) | Value::Tuple(_) | Value::Str(_)) = r.get(src) else { return None };
        r.set(dst, sequence)
    } else { r.set(dst, core.heap.quick_iter(r.get(src))?) },

    Op::BuildTuple { dst, first, count: 2 } => {
        r.set(dst, Value::Tuple(core.heap.add_pair(r.bound(first)?, r.bound(first.after(1))?)))
    },
    Op::BuildTuple { dst, first, count } => {
        r.set(dst, Value::Tuple(core.heap.add_tuple_of(r.values(first, count))))
    },
    Op::BuildList { dst, count: 0, .. } => { r.set(dst, Value::List(core.heap.add_empty_list())) },
    #[Second] Op::CompareToEmpty { compared } => {
        let Value::List(list) = r.get(compared) else { return Some(Flow::Next) };
        let holds = |op| core.heap[list].is_empty() == (op == CompareOp::Eq);
        let after = Label(core.position(here) as u32 + 3);
        match here.get(2)?.op {
            Op::Compare { op, dst, .. } => r.set(dst, holds(op).into()),
            Op::JumpIfCompare { op, when, to, .. } if holds(op) == when => return Some(Flow::Jump(to)),
            _ => {}
        }
        Flow::Jump(after)
    },
    Op::BuildList { dst, first, count } => {
        r.set(dst, Value::List(core.heap.add_list_of(r.values(first, count))))
    },
    Op::BuildSet { dst } => { r.set(dst, Value::Set(core.heap.add_empty_set())) },
    Op::BuildDict { dst } => { r.set(dst, Value::Dict(core.heap.add_empty_dict())) },
    Op::BuildSlice { dst, first } => { r.set(dst, core.heap.add_object(ClassId::SLICE, Slice(r.row(first).map(Cell::get)))) },
    Op::BuildString { dst, first, count } => { r.set(dst, core.join(r, first, count)?) },
    Op::Format { dst, src, spec: None, conversion: None | Some(Conversion::Str) } => {
        r.set(dst, core.heap.quick_str(r.get(src))?)
    },
    Op::Format { dst, src, spec: Some(spec), conversion: None } => { r.set(dst, core.format_field(r.get(src), r.get(spec))?) },
    #[Second] Op::Push { collection, src } => {
        let Value::List(list) = r.get(collection) else { return None };
        core.heap.push_in_room(list, r.bound(src)?)?
    } else {
        match r.get(collection) {
            Value::List(list) => core.heap.push(list, r.bound(src)?),
            Value::Set(set) => core.heap.quick_set_add(set, r.get(src))?,
            _ => return None,
        }
    },
    Op::Extend { collection, src } => {
        let Value::List(list) = r.get(collection) else { return None };
        core.heap.quick_extend(list, r.get(src))?
    },
    Op::MergeKeywords { src, .. } => {
        let Value::Dict(keywords) = r.get(src) else { return None };
        core.heap[keywords].is_empty().then_some(())?
    },
    #[Either] Op::Unpack { first, src, count: 2 } => {
        let &[left, right] = core.heap.items(r.get(src))? else { return None };
        r.set_row(first, [left.bound()?, right.bound()?])
    } else { unpack(r, first, core.heap.plain_items(r.get(src))?, 2)? },
    Op::Unpack { first, src, count } => { unpack(r, first, core.heap.plain_items(r.get(src))?, count)? },

    Op::UnpackStarred { first, src, before: 1, after: 0 } => {
        let Value::List(list) = r.get(src) else { return None };
        let head = *core.heap[list].first()?;
        r.set_row(first, [head, core.heap.quick_run(Value::List(list), int(1), Value::None)?])
    },

    #[Either] Op::GetItem { dst, object, index } => { r.set(dst, core.heap.item_by_index(r.get(object), r.int(index)?)?) }
        else { r.set(dst, core.heap.quick_item(r.get(object), r.get(index))?) }
        else { core.get_item(here, (r, dst), r.get(object), r.get(index))? },
    #[Either] Op::GetItemInt { dst, object, index } => { r.set(dst, core.heap.item_by_index(r.get(object), index.into())?) }
        else { r.set(dst, core.heap.quick_item(r.get(object), int(index))?) }
        else { core.get_item(here, (r, dst), r.get(object), int(index))? },
    Op::GetSlice { dst, object, first } => {
        r.get(first.after(2)).is_none().then_some(())?;
        r.set(dst, core.run(r, object, first)?)
    } else {
        r.set(dst, core.slice(r, object, first)?)
    },
    #[Either] Op::SetItem { object, index, src } => {
        let list @ Value::List(_) = r.get(object) else { return None };
        core.heap.quick_set_item(list, Value::Int(r.int(index)?), r.bound(src)?)?
    } else { core.heap.quick_set_item(r.get(object), r.get(index), r.get(src))? }
        else { core.call_special(here, "__setitem__", [r.get(object), r.get(index), r.get(src)], Exit::Discard)? },
    Op::DeleteItem { object, index } => { core.heap.quick_remove(r.get(object), r.get(index)).map(drop)? },
    #[Either] Op::GetAttr { dst, object, name } => {
        let Value::Instance(id) = r.get(object) else { return None };
        let instance = &core.heap[id];
        r.set(dst, instance.slot(here[0].cache.field(instance.class)?)?.bound()?)
    } else { core.get_attr(r, here, dst, r.get(object), name)? },
    #[Either] Op::SetAttr { object, src, name } => {
        let Value::Instance(id) = r.get(object) else { return None };
        let instance = &mut core.heap[id];
        *instance.slot_mut(here[0].cache.field(instance.class)?)? = r.bound(src)?
    } else { core.set_attr(here, r.get(object), name, r.bound(src)?)? },

    #[Second] Op::Call { dst, callee, count } => { core.call_exact(r.get(callee), Site { registers: r, here, dst, callee, count })? }
        else { core.call_any(r.get(callee), Site { registers: r, here, dst, callee, count })? }
        else { core.call_rare(r.get(callee), Site { registers: r, here, dst, callee, count })? },
    #[Second] Op::CallGlobal { dst, callee, count, global } => {
        core.call_exact(core.variable(global)?, Site { registers: r, here, dst, callee, count })?
    } else { core.call_any(core.resolve(global)?, Site { registers: r, here, dst, callee, count })? }
        else { core.call_rare(core.resolve(global)?, Site { registers: r, here, dst, callee, count })? },
    #[Either] Op::LoadMethod { callee, object, name } => {
        let receiver = r.get(object);
        let class = match receiver {
            Value::Instance(id) => core.heap[id].class,
            Value::List(_) => ClassId::LIST,
            Value::Str(_) => { cold_path(); ClassId::STR }
            Value::Dict(_) => { cold_path(); ClassId::DICT }
            _ => return None,
        };
        r.set_row(callee, [here[0].cache.method(class)?, receiver])
    } else { r.set_all(callee, &core.method(here, r.get(object), name)?) },
    Op::Import { dst, .. } => {
        let Found::Module(module) = here[0].cache.found(Owner::objects_of(ClassId::MODULE))? else { return None };
        r.set(dst, Value::Module(module))
    },
    Op::ImportName { dst, module, name } => { core.get_attr(r, here, dst, r.get(module), name)? },
    Op::LoadInherited { callee, name, to } => { core.load_inherited(r, here, callee, name, to)? },
    #[Second] Op::CallMethod { dst, callee, count } => {
        r.row(callee)[1].get().bound()?;
        core.call_exact(r.get(callee), Site { registers: r, here, dst, callee, count: count + 1 })?
    } else { core.call_any(r.get(callee), Site::of_method(r, here, dst, callee, count))? }
        else { core.call_rare(r.get(callee), Site::of_method(r, here, dst, callee, count))? },
    Op::CallKeywords { dst, callee, count, names } => {
        let &Value::Tuple(names) = core.code.constants.get(names.0 as usize)? else { return None };
        core.call_matching(r.get(callee), Site::of_method(r, here, dst, callee, count - 1), Some(names))?
    },
    Op::CallSpread { dst, callee, .. } => { core.call_spread(Site { registers: r, here, dst, callee, count: 0 })? },
    #[Second] Op::Return { src } => { core.leave(r.bound(src)?)? } else { core.answer(r.bound(src)?)? },
    #[Second] Op::ReturnNone => { core.leave(Value::None)? } else { core.answer(Value::None)? },
    Op::MakeFunction { dst, defaults, child } => { r.set(dst, core.make_function(r, child, defaults)?) },
    Op::Fold { function } => { core.start_fold(r, here, function).unwrap_or(Flow::Next) },
    Op::Yield { dst, src } => {
        core.fold_item(r.bound(src)?)?
    } else { core.yield_item(r, here, dst, r.bound(src)?)? },
    Op::YieldFrom { dst, iterator } => {
        let Value::Generator(inner) = r.get(iterator) else { return None };
        core.resume(inner, Exit::Delegate(dst, inner.into()), here)?
    },
}

#[inline(always)]
fn int(n: i32) -> Value {
    Value::Int(n.into())
}

#[inline(always)]
fn jump_if<'a>(condition: bool, to: Label) -> Flow<'a> {
    if condition { Flow::Jump(to) } else { Flow::Next }
}

#[inline(always)]
fn unpack(r: Window, first: Reg, items: &[Value], count: u16) -> Option<()> {
    (items.len() == usize::from(count)).then(|| r.set_all(first, items))
}

#[inline(always)]
fn number(op: BinaryOp, r: Window, a: Reg, b: Reg) -> Option<Value> {
    // With both registers read before any test, their places are worked out in a vector, slowly.
    match r.get(a) {
        Value::Int(a) if let Some(b) = r.int(b) => quick_integer(op, a, b),
        a @ (Value::Int(_) | Value::Float(_)) => quick_number(op, a, r.get(b)),
        _ => None,
    }
}

#[inline(always)]
fn with_int(op: BinaryOp, a: Value, b: i32) -> Option<Value> {
    let Value::Int(a) = a else {
        cold_path();
        return quick_number(op, a, int(b));
    };
    quick_integer(op, a, b.into())
}

impl<'a> Core<'a> {
    #[inline(always)]
    fn variable(&self, global: GlobalId) -> Option<Value> {
        self.globals.get(global.0 as usize)?.value.bound()
    }

    #[inline(always)]
    pub(super) fn resolve(&self, global: GlobalId) -> Option<Value> {
        self.variable(global).or_else(|| self.globals.get(global.0 as usize)?.builtin.bound())
    }
}
