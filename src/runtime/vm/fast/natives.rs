//! The handlers of a call that has met a native. If it meets anything else, it gets its first back.

use super::calls::Site;
use super::handlers::handlers;
use super::{Core, Flow, Handler, Instruction, Pause, Window, ops, pause};
use crate::compile::Op;
use crate::runtime::vm::frame::Exit;
use crate::runtime::{Intrinsic, Native, Value};

pub fn handler(native: &Native, op: &Op) -> Handler {
    match (native.intrinsic, op) {
        (Some(Intrinsic::Length), Op::Call { count: 1, .. } | Op::CallGlobal { count: 1, .. })
        | (Some(Intrinsic::Append), Op::CallMethod { count: 1, .. }) => intrinsic(op),
        _ => quick_path(op),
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
    Op::Call { dst, callee, .. } => { r.set(dst, core.length(r.get(callee), r.get(callee.after(1)))?) }
        else { core.call_on_one(r.get(callee), Site { registers: r, here, dst, callee, count: 1 })? },
    Op::CallGlobal { dst, callee, global, .. } => { r.set(dst, core.length(core.resolve(global)?, r.get(callee.after(1)))?) }
        else { core.call_on_one(core.resolve(global)?, Site { registers: r, here, dst, callee, count: 1 })? },
    Op::CallMethod { dst, callee, .. } => {
        let Value::List(list) = r.get(callee.after(1)) else { return None };
        let (items, item) = (&mut core.heap[list], r.bound(callee.after(2))?);
        let has_room = items.len() < items.capacity();
        (is_intrinsic(r.get(callee), Intrinsic::Append) && has_room).then(|| items.push(item))?;
        r.set(dst, Value::None)
    } else {
        core.call_native(core.expect_native(r.get(callee), here)?, Site::of_method(r, here, dst, callee, 1))?
    },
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
            self.specialise(here, ops::handler(&here[0].op));
        }
        native
    }

    #[inline(always)]
    fn length(&self, callee: Value, sequence: Value) -> Option<Value> {
        is_intrinsic(callee, Intrinsic::Length).then_some(())?;
        match sequence {
            Value::List(id) => Some(self.heap[id].len().into()),
            Value::Str(id) => Some(self.heap[id].chars().into()),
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
