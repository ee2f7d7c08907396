//! A generator expression that a native [folds](crate::runtime::vm::fold), as a plain frame.

use super::{Core, Flow, Instruction, Window};
use crate::compile::{CompareOp, Label, Op, Reg};
use crate::runtime::vm::fold::so_far;
use crate::runtime::vm::frame::{Exit, Frame};
use crate::runtime::{Binding, FloatSum, Fold, Intrinsic, Value};

impl<'a> Core<'a> {
    /// `here` is an [`Op::Fold`], and the two calls that it stands for.
    #[inline(always)]
    pub(super) fn start_fold(
        &mut self,
        r: Window<'a>,
        here: &'a [Instruction],
        argument: Reg,
    ) -> Option<Flow<'a>> {
        (!here[0].cache.has_given_up()).then_some(())?;
        let (callee, binding) = match here.get(2)?.op {
            Op::Call { callee, .. } => (callee, Binding::Function),
            Op::CallMethod { callee, .. } if matches!(r.get(callee.after(1)), Value::Str(_)) => {
                (callee, Binding::Method)
            }
            _ => return None,
        };
        let native = self.heap.native_behind(r.get(callee)).filter(|it| it.binding == binding)?;
        let (Intrinsic::Fold(fold), Value::Function(function)) =
            (native.intrinsic?, r.get(argument))
        else {
            return None;
        };
        let (base, registers) = self.next_window(argument.after(1))?;
        r.set(
            argument,
            match fold {
                Fold::Sum => Value::Int(0),
                Fold::Min | Fold::Max => Value::Unbound,
                Fold::Any => Value::False,
                Fold::All => Value::True,
                Fold::Gather => Value::List(self.heap.add_empty_list()),
            },
        );
        let linked = self.heap[function].linked;
        let code = &self.codes[linked.0];
        let frame = Frame { function, linked, base, pc: code.entry, exit: Exit::Fold(fold) };
        self.enter(frame, code, registers, &here[2..])
    }

    /// Nothing reads what a generator expression is sent, so the `Yield` stores nothing.
    #[inline(always)]
    pub(super) fn fold_item(&mut self, item: Value) -> Option<Flow<'a>> {
        let Exit::Fold(fold) = self.frame()?.exit else { return None };
        let state = self.stack.get((self.base as usize).wrapping_sub(1))?;
        match (fold, state.get(), item) {
            (Fold::Sum, Value::Int(sum), _) if let Some(n) = item.small_int() => {
                state.set(Value::Int(sum.checked_add(n)?))
            }
            (Fold::Any, _, Value::False) | (Fold::All, _, Value::True) => {}
            _ => return self.fold_any_item(fold, item),
        }
        Some(Flow::Next)
    }

    #[inline(never)]
    fn fold_any_item(&mut self, fold: Fold, item: Value) -> Option<Flow<'a>> {
        let state = self.stack.get((self.base as usize).wrapping_sub(1))?;
        match (fold, state.get()) {
            (Fold::Gather, Value::List(list)) => self.heap.push(list, item),
            (Fold::Min | Fold::Max, Value::Unbound) => state.set(item),
            (Fold::Min | Fold::Max, best) => {
                let beats = if fold == Fold::Min { CompareOp::Lt } else { CompareOp::Gt };
                state.set(if self.heap.quick_compare(beats, item, best)? { item } else { best });
            }
            (Fold::Any | Fold::All, _) if self.heap.plain_truth(item)? == (fold == Fold::Any) => {
                state.set(Value::from(fold == Fold::Any));
                return self.end_fold(fold, *self.caller()?);
            }
            (Fold::Any | Fold::All, _) => {}
            (Fold::Sum, sum) => {
                let lost = self.stack.get(self.base as usize)?;
                let partial = match (sum, item) {
                    (Value::Int(sum), Value::Float(x)) => FloatSum::of(sum as f64 + x.get()),
                    _ => FloatSum::from_values([sum, lost.get()])?.plus(item)?,
                };
                [state, lost]
                    .into_iter()
                    .zip(partial.to_values())
                    .for_each(|(place, part)| place.set(part));
            }
            (Fold::Gather, _) => return None,
        }
        Some(Flow::Next)
    }

    #[inline(always)]
    pub(super) fn end_fold(&mut self, fold: Fold, caller: Frame) -> Option<Flow<'a>> {
        let [state, first] =
            self.stack.get((self.base as usize).wrapping_sub(1)..)?.first_chunk()?;
        let result = so_far(fold, [state.get(), first.get()])?;
        let registers = self.go_back(caller)?;
        match self.code.ops[caller.pc as usize - 1].op {
            Op::Call { dst, .. } if fold != Fold::Gather => {
                registers.set(dst, result);
                Some(Flow::Switch(registers, Label(caller.pc)))
            }
            _ => Some(Flow::Switch(registers, Label(caller.pc - 1))),
        }
    }
}
