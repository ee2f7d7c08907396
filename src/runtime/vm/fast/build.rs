//! The ops that build a value. Most are apart from their handlers, which then save no register.

use super::{Core, Window};
use crate::compile::Reg;
use crate::runtime::Value;

/// The longest f-string, in bytes, that is joined without a look at the memory limit.
const QUICK_TEXT: usize = 2048;

impl Core<'_> {
    /// A slice with no step.
    #[inline(never)]
    pub(super) fn run(&mut self, r: Window, object: Reg, first: Reg) -> Option<Value> {
        self.heap.quick_run(r.get(object), r.get(first), r.get(first.after(1)))
    }

    #[inline(never)]
    pub(super) fn slice(&mut self, r: Window, object: Reg, first: Reg) -> Option<Value> {
        self.heap.quick_slice(
            r.get(object),
            [r.bound(first)?, r.bound(first.after(1))?, r.bound(first.after(2))?],
        )
    }

    #[inline(never)]
    pub(super) fn join(&mut self, r: Window, first: Reg, count: u16) -> Option<Value> {
        self.heap.add_text_with(|heap, text| {
            r.values(first, count).try_for_each(|part| {
                let Value::Str(part) = part else { return None };
                (text.len() + heap[part].chars() <= QUICK_TEXT).then(|| heap.write_str(part, text))
            })
        })
    }

    #[inline(never)]
    pub(super) fn make_function(&mut self, r: Window, child: u32, defaults: Reg) -> Option<Value> {
        let linked = *self.code.children.get(child as usize)?;
        let code = &self.codes[linked.0].code;
        let defaults = r.values(defaults, code.signature.defaults.len() as u16);
        let captured = code.captures.iter().map(|&cell| r.get(cell));
        Some(Value::Function(self.heap.add_function((linked, code), defaults, captured)))
    }
}
