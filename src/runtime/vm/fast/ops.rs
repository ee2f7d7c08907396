//! The common case of each op.

use super::calls::Site;
use super::{Cache, Core, Flow, Handler, Instruction, Pause, Window, pause};
use crate::compile::{BinaryOp, CompareOp, GlobalId, Label, Op, Reg, UnaryOp};
use crate::runtime::protocol::{Advance, compare_ints, quick_integer, quick_number};
use crate::runtime::vm::frame::Exit;
use crate::runtime::{ClassId, Id, List, Native, Stored, Value, position_or_beyond};

/// Reads as a `match`, but makes a [`Handler`] of each pattern. `?` gives up: to the `else` block if
/// there is one, and otherwise to the slow path. An `else` block keeps calls out of the first
/// block, which then has no register to save.
///
/// With a second name, it also makes that `match`, for [`Core::run_in_loop`].
macro_rules! handlers {
    ($name:ident, $matcher:ident: |$core:ident, $r:ident, $here:ident| $($($pattern:pat_param)|+ => $first:block $(else $second:block)?,)*) => {
        handlers!(@all $name $core $r $here $($($pattern)|+ => [$first $($second)?])*);
        handlers!(@match $matcher $core $r $here $($($pattern)|+ => [$first $($second)?])*);
    };
    (@match $name:ident $core:ident $r:ident $here:ident $($($pattern:pat_param)|+ => $blocks:tt)*) => {
        #[inline(always)]
        pub fn $name<'a>(core: &mut Core<'a>, $r: Window<'a>, $here: &'a [Instruction]) -> Option<Flow<'a>> {
            match $here.first()?.op {
                $($($pattern => handlers!(@try core $core, $blocks),)+)*
                _ => None,
            }
        }
    };
    (@try $outer:ident $core:ident, []) => { None };
    (@try $outer:ident $core:ident, [$body:block $($rest:block)?]) => {
        match $outer.attempt(#[inline(always)] #[allow(unused_variables)] |$core| {
            let flow = $body;
            Some(flow.into())
        }) {
            None => handlers!(@try $outer $core, [$($rest)?]),
            done => done,
        }
    };
    ($name:ident: |$core:ident, $r:ident, $here:ident| $($($pattern:pat_param)|+ => $first:block $(else $second:block)?,)*) => {
        handlers!(@all $name $core $r $here $($($pattern)|+ => [$first $($second)?])*);
    };
    (@all $name:ident $core:ident $r:ident $here:ident $($($pattern:pat_param)|+ => $blocks:tt)*) => {
        #[expect(unused_variables, reason = "a pattern both selects a handler and binds its operands")]
        pub fn $name(op: &Op) -> Handler {
            match *op {
                $($($pattern => handlers!(@one $core $r $here $pattern, $blocks),)+)*
                _ => pause,
            }
        }
    };
    (@one $core:ident $r:ident $here:ident $pattern:pat, []) => { pause };
    (@one $core:ident $r:ident $here:ident $pattern:pat, [$body:block $($rest:block)?]) => {{
        #[inline(never)]
        fn run<'a>(core: &mut Core<'a>, $r: Window<'a>, $here: &'a [Instruction]) -> Pause {
            let otherwise = handlers!(@one $core $r $here $pattern, [$($rest)?]);
            core.step($r, $here, #[inline(always)] |$core, op| {
                let $pattern = *op else { return None };
                let flow = $body;
                Some(flow.into())
            }, otherwise)
        }
        run
    }};
}

handlers! { handler, run_one: |core, r, here|
    Op::Move { dst, src } => { r.set(dst, r.bound(src)?) },
    Op::LoadNone { dst } => { r.set(dst, Value::None) },
    Op::LoadInt { dst, value } => { r.set(dst, int(value)) },
    Op::LoadConst { dst, constant } => { r.set(dst, *core.code.constants.get(constant.0 as usize)?) },

    Op::Unbind { reg } => { r.set(reg, Value::Unbound) },
    Op::CheckBound { reg, .. } => { r.bound(reg).map(|_| ())? },
    Op::LoadGlobal { dst, global } => { r.set(dst, core.resolve(global)?) },
    Op::StoreGlobal { src, global } => { core.globals.get_mut(global.0 as usize)?.value = r.bound(src)? },
    Op::JumpIfGlobalBound { global, to } => { jump_if(core.variable(global).is_some(), to) },
    Op::Mention { global } => {
        if let Some(Value::Instance(_) | Value::Object(_)) = core.variable(global) { return None; }
    },
    Op::MakeCell { reg } => { r.set(reg, Value::Cell(core.heap.add(r.get(reg)))) },
    Op::LoadCaptured => {
        r.set_all(core.code.code.first_captured, &core.heap[core.frames.last()?.function].captured)
    },
    Op::LoadCell { dst, cell, .. } => {
        let Value::Cell(cell) = r.get(cell) else { return None };
        r.set(dst, core.heap[cell].bound()?)
    },
    Op::StoreCell { cell, src } => {
        if let Value::Cell(cell) = r.get(cell) { core.heap[cell] = r.get(src); }
    },

    Op::Add { dst, a, b, mode } => { r.set(dst, number(BinaryOp::Add, r, a, b)?) }
        else { r.set(dst, core.heap.quick_sum(r.get(a), r.get(b), mode)?) },
    Op::Sub { dst, a, b, .. } => { r.set(dst, number(BinaryOp::Sub, r, a, b)?) },
    Op::Mul { dst, a, b, .. } => { r.set(dst, number(BinaryOp::Mul, r, a, b)?) },
    Op::Binary { op: op @ BinaryOp::Div, dst, a, b, .. }
    | Op::Binary { op: op @ BinaryOp::Mod, dst, a, b, .. }
    | Op::Binary { op, dst, a, b, .. } => { r.set(dst, number(op, r, a, b)?) },
    Op::AddInt { dst, a, b, .. } => { r.set(dst, with_int(BinaryOp::Add, r.get(a), b)?) },
    Op::SubInt { dst, a, b, .. } => { r.set(dst, with_int(BinaryOp::Sub, r.get(a), b)?) },
    Op::MulInt { dst, a, b, .. } => { r.set(dst, with_int(BinaryOp::Mul, r.get(a), b)?) },
    Op::FloorDivInt { dst, a, b: 2, .. } => { r.set(dst, Value::Int(r.int(a)? >> 1)) },
    Op::FloorDivInt { dst, a, b, .. } => { r.set(dst, with_int(BinaryOp::FloorDiv, r.get(a), b)?) },
    Op::ModInt { dst, a, b: 2, .. } => { r.set(dst, Value::Int(r.int(a)? & 1)) },
    Op::ModInt { dst, a, b, .. } => { r.set(dst, with_int(BinaryOp::Mod, r.get(a), b)?) },
    Op::Unary { op: UnaryOp::Not, dst, src } => { r.set(dst, Value::from(!core.heap.plain_truth(r.get(src))?)) },
    Op::Unary { op: UnaryOp::Neg, dst, src } => { r.set(dst, Value::Int(r.int(src)?.checked_neg()?)) }
        else {
            let Value::Float(x) = r.get(src) else { return None };
            r.set(dst, Value::from(-x.get()))
        },
    Op::Compare { op: CompareOp::Eq, dst, a, b } => { r.set(dst, core.heap.shallow_equal(r.get(a), r.get(b))?.into()) }
        else { r.set(dst, core.heap.plain_compare(CompareOp::Eq, r.get(a), r.get(b))?.into()) },
    Op::Compare { op, dst, a, b } => { r.set(dst, core.heap.quick_compare(op, r.get(a), r.get(b))?.into()) },

    Op::Jump { to } | Op::Loop { to } => { Flow::Jump(to) },
    Op::JumpIf { src, when, to } => {
        let truth = match r.get(src) { Value::True => true, Value::False => false, _ => return None };
        jump_if(truth == when, to)
    } else { jump_if(core.heap.plain_truth(r.get(src))? == when, to) },
    Op::JumpIfNone { src, when, to } => { jump_if(r.get(src).is_none() == when, to) },
    Op::JumpIfCompare { op: op @ (CompareOp::In | CompareOp::NotIn), a, b, when, to } => {
        jump_if(core.heap.plain_compare(op, r.get(a), r.get(b))? == when, to)
    },
    Op::JumpIfCompare { op: op @ CompareOp::Eq, a, b, when, to }
    | Op::JumpIfCompare { op: op @ CompareOp::Ne, a, b, when, to } => {
        jump_if(core.heap.shallow_equal(r.get(a), r.get(b))? == (when == (op == CompareOp::Eq)), to)
    } else { jump_if(core.heap.plain_compare(op, r.get(a), r.get(b))? == when, to) },
    Op::JumpIfCompare { op: op @ CompareOp::Lt, a, b, when, to }
    | Op::JumpIfCompare { op: op @ CompareOp::Le, a, b, when, to }
    | Op::JumpIfCompare { op: op @ CompareOp::Gt, a, b, when, to }
    | Op::JumpIfCompare { op: op @ CompareOp::Ge, a, b, when, to }
    | Op::JumpIfCompare { op, a, b, when, to } => {
        jump_if(compare_ints(op, r.int(a)?, r.int(b)?) == when, to)
    } else { jump_if(core.heap.plain_compare(op, r.get(a), r.get(b))? == when, to) },
    Op::JumpIfCompareInt { op: op @ CompareOp::Eq, a, b, when, to }
    | Op::JumpIfCompareInt { op: op @ CompareOp::Ne, a, b, when, to }
    | Op::JumpIfCompareInt { op: op @ CompareOp::Le, a, b, when, to }
    | Op::JumpIfCompareInt { op: op @ CompareOp::Lt, a, b, when, to }
    | Op::JumpIfCompareInt { op: op @ CompareOp::Gt, a, b, when, to }
    | Op::JumpIfCompareInt { op, a, b, when, to } => {
        jump_if(compare_ints(op, r.int(a)?, b.into()) == when, to)
    } else { jump_if(core.heap.plain_compare(op, r.get(a), int(b.into()))? == when, to) },
    Op::CallFinally { pending, to } => {
        r.set(pending, Value::from(core.position(here) + 1));
        Flow::Jump(to)
    },
    Op::EndFinally { pending } => { Flow::Jump(Label(r.int(pending)?.cast_unsigned() as u32)) },

    Op::ForStart { state, src } => { core.start_loop(r, state, src)? },
    Op::ForNext { dst, state, body } => { core.next_of_range_or_list(r, dst, state, body)? }
        else {
            match r.get(state) {
                Value::Generator(generator) => core.resume(generator, Exit::Loop(generator.into()), here)?,
                _ => jump_if(core.next_of_any(r, dst, state)?, body),
            }
        },
    // Nothing could tell these from their iterators, and a loop is faster on them.
    Op::GetIter { dst, src } => {
        let sequence @ (Value::Range(_) | Value::List(_) | Value::Tuple(_) | Value::Str(_)) = r.get(src) else { return None };
        r.set(dst, sequence)
    },

    Op::BuildTuple { dst, first, count: 2 } => {
        r.set(dst, Value::Tuple(core.heap.add_pair(r.bound(first)?, r.bound(first.after(1))?)))
    },
    Op::BuildTuple { dst, first, count } => {
        r.set(dst, Value::Tuple(core.heap.add_tuple(r.copy(first, count, core.scratch)?)))
    },
    Op::BuildList { dst, count: 0, .. } => { r.set(dst, Value::List(core.heap.add(List::default()))) },
    Op::BuildList { dst, first, count } => {
        r.set(dst, Value::List(core.heap.add_list(r.copy(first, count, core.scratch)?)))
    },
    Op::BuildSet { dst } => { r.set(dst, Value::Set(core.empty())) },
    Op::BuildDict { dst } => { r.set(dst, Value::Dict(core.empty())) },
    Op::Format { dst, src, spec: None, conversion: None } => {
        let text @ Value::Str(_) = r.get(src) else { return None };
        r.set(dst, text)
    },
    Op::Push { collection, src } => {
        match r.get(collection) {
            Value::List(list) => core.heap.push(list, r.bound(src)?),
            Value::Set(set) => core.heap.quick_set_add(set, r.get(src))?,
            _ => return None,
        }
    },
    Op::Unpack { first, src, count: 2 } => {
        let &[left, right] = core.heap.items(r.get(src))? else { return None };
        let (left, right) = (left.bound()?, right.bound()?);
        r.set(first, left);
        r.set(first.after(1), right)
    },
    Op::Unpack { first, src, count } => {
        r.set_all(first, core.heap.items(r.get(src)).filter(|items| items.len() == usize::from(count))?)
    },

    Op::GetItem { dst, object, index } => { r.set(dst, core.heap.item_by_index(r.get(object), r.int(index)?)?) }
        else { r.set(dst, core.heap.quick_item(r.get(object), r.get(index))?) },
    Op::GetItemInt { dst, object, index } => { r.set(dst, core.heap.item_by_index(r.get(object), index.into())?) }
        else { r.set(dst, core.heap.quick_item(r.get(object), int(index))?) },
    Op::GetSlice { dst, object, first } => { r.set(dst, core.slice(r, object, first)?) },
    Op::SetItem { object, index, src } => {
        let list @ Value::List(_) = r.get(object) else { return None };
        core.heap.quick_set_item(list, Value::Int(r.int(index)?), r.bound(src)?)?
    } else { core.heap.quick_set_item(r.get(object), r.get(index), r.get(src))? },
    Op::GetAttr { dst, object, .. } => {
        let Value::Instance(id) = r.get(object) else { return None };
        let instance = &core.heap[id];
        r.set(dst, instance.slot(here[0].cache.slot(instance.class)?)?.bound()?)
    } else { r.set(dst, core.module_attribute(r.get(object), &here[0].cache)?) },
    Op::SetAttr { object, src, .. } => {
        let Value::Instance(id) = r.get(object) else { return None };
        let instance = &mut core.heap[id];
        *instance.slot_mut(here[0].cache.slot(instance.class)?)? = r.bound(src)?
    },

    Op::Call { dst, callee, count } => { core.call_exact(r.get(callee), Site { registers: r, here, dst, callee, count })? }
        else { core.call_any(r.get(callee), Site { registers: r, here, dst, callee, count })? },
    Op::CallGlobal { dst, callee, count, global } => {
        core.call_exact(core.variable(global)?, Site { registers: r, here, dst, callee, count })?
    } else { core.call_any(core.resolve(global)?, Site { registers: r, here, dst, callee, count })? },
    Op::LoadMethod { callee, object, .. } => {
        let receiver = r.get(object);
        let class = match receiver {
            Value::Instance(id) => core.heap[id].class,
            Value::List(_) => ClassId::LIST,
            _ => return None,
        };
        r.set_all(callee, &[here[0].cache.method(class)?, receiver])
    } else {
        let (receiver, cache) = (r.get(object), &here[0].cache);
        match cache.method(core.heap.class_of(receiver)) {
            Some(method) => r.set_all(callee, &[method, receiver]),
            None => r.set_all(callee, &[core.module_attribute(receiver, cache)?, Value::Unbound]),
        }
    },
    Op::CallMethod { dst, callee, count } => {
        r.bound(callee.after(1))?;
        core.call_exact(r.get(callee), Site { registers: r, here, dst, callee, count: count + 1 })?
    } else {
        core.call_any(r.get(callee), Site::of_method(r, here, dst, callee, count))?
    },
    Op::Return { src } => { core.leave(r.bound(src)?)? },
    Op::ReturnNone => { core.leave(Value::None)? },
    Op::Yield { dst, src } => { core.yield_item(r, here, dst, r.bound(src)?)? },
    Op::YieldFrom { dst, iterator } => {
        let Value::Generator(inner) = r.get(iterator) else { return None };
        core.resume(inner, Exit::Delegate(dst, inner.into()), here)?
    },
}

// For a call that has met a native. If it meets anything else, it goes back to its first handler.
handlers! { native_call_handler: |core, r, here|
    Op::Call { dst, callee, count } => {
        core.call_native(core.expect_native(r.get(callee), here)?, Site { registers: r, here, dst, callee, count })?
    },
    Op::CallGlobal { dst, callee, count, global } => {
        let native = core.expect_native(core.resolve(global)?, here)?;
        core.call_native(native, Site { registers: r, here, dst, callee, count })?
    },
    Op::CallMethod { dst, callee, count } => {
        core.call_native(core.expect_native(r.get(callee), here)?, Site::of_method(r, here, dst, callee, count))?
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
fn number(op: BinaryOp, r: Window, a: Reg, b: Reg) -> Option<Value> {
    if let Some(a) = r.int(a)
        && let Some(b) = r.int(b)
    {
        return quick_integer(op, a, b);
    }
    quick_number(op, r.get(a), r.get(b))
}

#[inline(always)]
fn with_int(op: BinaryOp, a: Value, b: i32) -> Option<Value> {
    quick_number(op, a, int(b))
}

impl<'a> Core<'a> {
    #[inline(always)]
    fn expect_native(&self, callee: Value, here: &[Instruction]) -> Option<&'static Native> {
        let Value::Native(native) = callee else {
            self.specialise(here, handler(&here[0].op));
            return None;
        };
        Some(native)
    }

    #[inline(always)]
    fn variable(&self, global: GlobalId) -> Option<Value> {
        self.globals.get(global.0 as usize)?.value.bound()
    }

    #[inline(always)]
    fn resolve(&self, global: GlobalId) -> Option<Value> {
        self.variable(global).or_else(|| self.globals.get(global.0 as usize)?.builtin.bound())
    }

    #[inline(always)]
    fn module_attribute(&self, object: Value, cache: &Cache) -> Option<Value> {
        let Value::Module(module) = object else { return None };
        self.globals.get(cache.slot(module)?)?.value.bound()
    }

    #[inline(never)]
    fn empty<T: Stored + Default>(&mut self) -> Id<T> {
        self.heap.add(T::default())
    }

    #[inline(never)]
    fn slice(&mut self, r: Window, object: Reg, first: Reg) -> Option<Value> {
        self.heap.quick_slice(
            r.get(object),
            [r.bound(first)?, r.bound(first.after(1))?, r.bound(first.after(2))?],
        )
    }

    #[inline(never)]
    fn start_loop(&self, r: Window, state: Reg, src: Reg) -> Option<()> {
        self.heap.quick_cursor(r.get(src)).map(|cursor| r.set_all(state, &cursor.0))
    }

    /// The two commonest cases of a [`Cursor`](crate::runtime::Cursor), worked in its registers.
    #[inline(always)]
    fn next_of_range_or_list(
        &self,
        r: Window,
        dst: Reg,
        state: Reg,
        body: Label,
    ) -> Option<Flow<'a>> {
        let count = r.int(state.after(1))?;
        match r.get(state) {
            Value::Int(_) if count == 0 => return Some(Flow::Next),
            Value::Int(next) => {
                r.set(state, Value::Int(next.wrapping_add(r.int(state.after(2))?)));
                r.set(state.after(1), Value::Int(count.wrapping_sub(1)));
                r.set(dst, Value::Int(next));
            }
            sequence => {
                r.set(dst, *self.heap.items(sequence)?.get(position_or_beyond(count))?);
                r.set(state.after(1), Value::Int(count + 1));
            }
        }
        Some(Flow::Jump(body))
    }

    /// Says whether there was an item.
    #[inline(never)]
    fn next_of_any(&mut self, r: Window, dst: Reg, state: Reg) -> Option<bool> {
        let mut cursor = [r.bound(state)?, r.get(state.after(1)), r.get(state.after(2))];
        match self.heap.quick_advance_any(&mut cursor) {
            Advance::Item(item) => {
                if let Value::Int(position) = cursor[1] {
                    r.set(state.after(1), Value::Int(position));
                }
                r.set(dst, item.bound()?);
                Some(true)
            }
            Advance::Done => Some(false),
            Advance::Slow => None,
        }
    }
}
