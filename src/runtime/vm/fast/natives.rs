//! The handlers of a call that has met a native. If it meets anything else, it gets its first back.

use super::calls::Site;
use super::dispatch::{Alone, Case, Choice, Pick, Place, Slow};
use super::handlers::handlers;
use super::{Core, Flow, Handler, Instruction, Window, ops};
use crate::compile::Op;
use crate::runtime::vm::frame::Exit;
use crate::runtime::{ClassId, Cursor, Fold, Intrinsic, Native, Range, Value};

pub(super) fn choice(native: &Native, here: &[Instruction]) -> Choice {
    let op = &here[0].op;
    match (native.intrinsic, op) {
        (Some(Intrinsic::Length), Op::Call { count: 1, .. } | Op::CallGlobal { count: 1, .. })
        | (Some(Intrinsic::Fold(Fold::Min | Fold::Max)), Op::Call { count: 2, .. })
        | (Some(Intrinsic::Pop), Op::CallMethod { count: 0, .. })
        | (Some(Intrinsic::Append), Op::CallMethod { count: 1, .. }) => intrinsic::<Choice>(op),
        (
            Some(Intrinsic::Range | Intrinsic::Enumerate | Intrinsic::Zip | Intrinsic::Reversed),
            &(Op::Call { dst, .. } | Op::CallGlobal { dst, .. }),
        ) if here.get(1).is_some_and(|next| next.op == Op::ForStart { state: dst, src: dst }) => {
            head_of_loop::<Choice>(op)
        }
        _ => quick_path::<Choice>(op),
    }
}

// A count that is known copies the arguments without a loop.
handlers! { quick_path: |core, r, here|
    Op::Call { dst, callee, count: count @ 1 }
    | Op::Call { dst, callee, count: count @ 2 }
    | Op::Call { dst, callee, count } => {
        core.call_native(core.expect_native(r.get(callee), here)?, Site { registers: r, here, dst, callee, count })?
    },
    Op::CallGlobal { dst, callee, count: count @ 1, global }
    | Op::CallGlobal { dst, callee, count: count @ 2, global }
    | Op::CallGlobal { dst, callee, count, global } => {
        let native = core.expect_native(core.resolve(global)?, here)?;
        core.call_native(native, Site { registers: r, here, dst, callee, count })?
    },
    Op::CallMethod { dst, callee, count: count @ 0 }
    | Op::CallMethod { dst, callee, count: count @ 1 }
    | Op::CallMethod { dst, callee, count } => {
        let native = core.expect_native(r.get(callee), here)?;
        match r.bound(callee.after(1)) {
            Some(_) => core.call_native(native, Site { registers: r, here, dst, callee, count: count + 1 })?,
            None => core.call_native(native, Site { registers: r, here, dst, callee: callee.after(1), count })?,
        }
    },
}

handlers! { intrinsic: |core, r, here|

    Op::Call { dst, callee, count: 2 } => {
        let [function, first, second] = r.row(callee);
        let (Value::Native(native), Value::Int(a), Value::Int(b)) = (function.get(), first.get(), second.get()) else { return None };
        r.set(dst, Value::Int(match native.intrinsic? {
            Intrinsic::Fold(Fold::Min) => a.min(b),
            Intrinsic::Fold(Fold::Max) => a.max(b),
            _ => return None,
        }))
    } else {
        core.call_native(core.expect_native(r.get(callee), here)?, Site { registers: r, here, dst, callee, count: 2 })?
    },
    #[Second] Op::Call { dst, callee, .. } => { r.set(dst, core.length(r.get(callee), r.get(callee.after(1)))?) }
        else { core.call_on_one(r.get(callee), Site { registers: r, here, dst, callee, count: 1 })? },
    #[Second] Op::CallGlobal { dst, callee, global, .. } => {
        r.set(dst, core.length(core.resolve(global)?, r.get(callee.after(1)))?) }
        else { core.call_on_one(core.resolve(global)?, Site { registers: r, here, dst, callee, count: 1 })? },
    #[Second] Op::CallMethod { dst, callee, count: 0 } => {
        let [method, receiver, _] = r.row(callee);
        let Value::List(list) = receiver.get() else { return None };
        is_intrinsic(method.get(), Intrinsic::Pop).then_some(())?;
        r.set(dst, core.heap.pop(list)?)
    } else {
        core.call_native(core.expect_native(r.get(callee), here)?, Site::of_method(r, here, dst, callee, 0))?
    },
    #[Second] Op::CallMethod { dst, callee, .. } => {
        let [method, receiver, item] = r.row(callee);
        let Value::List(list) = receiver.get() else { return None };
        is_intrinsic(method.get(), Intrinsic::Append).then_some(())?;
        core.heap.push_in_room(list, item.get().bound()?)?;
        r.set(dst, Value::None)
    } else {
        core.call_native(core.expect_native(r.get(callee), here)?, Site::of_method(r, here, dst, callee, 1))?
    },
}

// The `ForStart` that follows is done too, with no object.
handlers! {
    head_of_loop: |core, r, here|

    Op::Call { dst, callee, count: count @ 1 } | Op::Call { dst, callee, count } => {
        start_range(r.get(callee), Site { registers: r, here, dst, callee, count })?
    } else {
        core.start_loop_on_call(r.get(callee), Site { registers: r, here, dst, callee, count })?
    } else {
        core.call_native(core.expect_native(r.get(callee), here)?, Site { registers: r, here, dst, callee, count })?
    },
    Op::CallGlobal { dst, callee, count: count @ 1, global } | Op::CallGlobal { dst, callee, count, global } => {
        start_range(core.resolve(global)?, Site { registers: r, here, dst, callee, count })?
    } else {
        core.start_loop_on_call(core.resolve(global)?, Site { registers: r, here, dst, callee, count })?
    } else {
        core.call_native(core.expect_native(core.resolve(global)?, here)?, Site { registers: r, here, dst, callee, count })?
    },
}

#[inline(always)]
fn start_range<'a>(callee: Value, site: Site<'a>) -> Option<Flow<'a>> {
    let (Value::Class(ClassId::RANGE), Op::Jump { to }) = (callee, site.here.get(2)?.op) else {
        return None;
    };
    let bound = |rank| site.registers.int(site.callee.after(rank));
    let range = match site.count {
        1 => Range { start: 0, stop: bound(1)?, step: 1 },
        2 => Range { start: bound(1)?, stop: bound(2)?, step: 1 },
        3 => Range { start: bound(1)?, stop: bound(2)?, step: bound(3).filter(|&step| step != 0)? },
        _ => return None,
    };
    site.registers.set_row(site.dst, Cursor::over(range).0);
    Some(Flow::Jump(to))
}

#[inline(always)]
fn is_intrinsic(callee: Value, intrinsic: Intrinsic) -> bool {
    matches!(callee, Value::Native(native) if native.intrinsic == Some(intrinsic))
}

impl<'a> Core<'a> {
    #[inline(always)]
    fn expect_native(&self, callee: Value, here: &[Instruction]) -> Option<&'static Native> {
        let native = self.heap.native_behind(callee);
        if native.is_none() {
            self.specialise(here, ops::common::<Choice>);
        }
        native
    }

    #[inline(always)]
    fn length(&self, callee: Value, sequence: Value) -> Option<Value> {
        is_intrinsic(callee, Intrinsic::Length).then_some(())?;
        match sequence {
            Value::List(id) => Some(self.heap[id].len().into()),
            Value::Str(id) => Some(self.heap[id].chars().into()),
            Value::Tuple(id) => Some(self.heap[id].len().into()),
            _ => None,
        }
    }

    /// A call of one argument, which is likely to be `len`.
    #[inline(always)]
    fn call_on_one(&mut self, callee: Value, site: Site<'a>) -> Option<Flow<'a>> {
        match site.registers.get(site.callee.after(1)) {
            object @ Value::Instance(_) if is_intrinsic(callee, Intrinsic::Length) => {
                self.call_special(site.here, "__len__", [object], Exit::Length(site.dst))
            }
            _ => self.call_native(self.expect_native(callee, site.here)?, site),
        }
    }
}
