//! `for` loops, whose [`Cursor`](crate::runtime::Cursor) is in three registers.

use std::hint::cold_path;

use super::calls::Site;
use super::{Core, Flow, Window};
use crate::compile::{Label, Op, Reg};
use crate::runtime::{Advance, DictPart, Value, position_or_beyond};

impl<'a> Core<'a> {
    #[inline(never)]
    pub(super) fn start_loop(&self, r: Window, state: Reg, src: Reg) -> Option<()> {
        self.heap.quick_cursor(r.get(src)).map(|cursor| r.set_row(state, cursor.0))
    }

    /// The two commonest cases, worked in the registers.
    #[inline(always)]
    pub(super) fn next_of_range_or_list(
        &self,
        r: Window,
        dst: Reg,
        state: Reg,
        body: Label,
    ) -> Option<Flow<'a>> {
        let [source, place, step] = r.row(state);
        let Value::Int(count) = place.get() else { return None };
        match source.get() {
            Value::Int(next) if let Value::Int(step) = step.get() => {
                if count == 0 {
                    cold_path();
                    return Some(Flow::Next);
                }
                source.set(Value::Int(next.wrapping_add(step)));
                place.set(Value::Int(count.wrapping_sub(1)));
                r.set(dst, Value::Int(next));
            }
            sequence => {
                let Some(&item) = self.heap.items(sequence)?.get(position_or_beyond(count)) else {
                    cold_path();
                    return Some(Flow::Next);
                };
                place.set(Value::Int(count + 1));
                r.set(dst, item);
            }
        }
        Some(Flow::Jump(body))
    }

    /// The next character of a string, if it is an ASCII one, or the next key or value of a dict.
    #[inline(always)]
    pub(super) fn next_of_text_or_dict(&self, r: Window, dst: Reg, state: Reg) -> Option<()> {
        let [source, place, other] = r.row(state);
        let Value::Int(at) = place.get() else { return None };
        let (item, next) = match (source.get(), other.get()) {
            (text @ Value::Str(_), _) => (self.heap.plain_nth(text, at)?, at + 1),
            (Value::Dict(dict), Value::Int(stamp)) => {
                match self.heap.entry_at(dict, at, stamp).item()? {
                    ([key, _], DictPart::Keys, next) => (key, next),
                    ([_, value], DictPart::Values, next) => (value, next),
                    _ => return None,
                }
            }
            (Value::False, backwards) => (self.heap.plain_nth(backwards, at - 1)?, at - 1),
            _ => return None,
        };
        place.set(Value::Int(next));
        r.set(dst, item);
        Some(())
    }

    /// Says whether there was an item.
    #[inline(never)]
    pub(super) fn next_of_any(&mut self, r: Window, dst: Reg, state: Reg) -> Option<bool> {
        let [source, place, other] = r.row(state);
        let mut cursor = [source.get().bound()?, place.get(), other.get()];
        match self.heap.quick_advance_any(&mut cursor) {
            Advance::Item(item) => {
                for (register, value) in [(place, &cursor[1]), (other, &cursor[2])] {
                    if let Value::Int(position) = *value {
                        register.set(Value::Int(position));
                    }
                }
                r.set(dst, item.bound()?);
                Some(true)
            }
            Advance::Done => Some(false),
            Advance::Slow => None,
        }
    }

    /// Stores the halves of the next item of a sequence of pairs, or of an `enumerate`.
    #[inline(always)]
    pub(super) fn next_pair_of_sequence(&self, r: Window, first: Reg, state: Reg) -> Option<()> {
        let [source, place, other] = r.row(state);
        let Value::Int(at) = place.get() else { return None };
        let nth = |sequence| self.heap.items(sequence)?.get(position_or_beyond(at))?.bound();
        let pair = match source.get() {
            Value::True => [Value::Int(at), nth(other.get())?],
            sequence => {
                let &[left, right] = self.heap.items(nth(sequence)?)? else { return None };
                [left.bound()?, right.bound()?]
            }
        };
        place.set(Value::Int(at + 1));
        r.set_row(first, pair);
        Some(())
    }

    /// Stores the halves of the next item, if it is known to be a pair.
    #[inline(always)]
    pub(super) fn next_pair(&mut self, r: Window, first: Reg, state: Reg) -> Option<()> {
        let [source, second, third] = r.row(state);
        let [left, right] = match (source.get(), second.get(), third.get()) {
            (Value::Dict(dict), Value::Int(at), Value::Int(stamp)) => {
                let (entry, DictPart::Items, next) = self.heap.entry_at(dict, at, stamp).item()?
                else {
                    return None;
                };
                second.set(Value::Int(next));
                entry
            }
            (Value::True, Value::Int(at), items) => {
                let item = self.heap.plain_nth(items, at)?;
                second.set(Value::Int(at + 1));
                [Value::Int(at), item]
            }
            (iterator, Value::Unbound, _) => self.heap.quick_pair(iterator)?,
            (left, right, Value::Int(at)) => {
                let (right, left) =
                    (self.heap.plain_nth(right, at)?, self.heap.plain_nth(left, at)?);
                third.set(Value::Int(at + 1));
                [left, right]
            }
            _ => return None,
        };
        r.set_row(first, [left.bound()?, right.bound()?]);
        Some(())
    }

    /// Starts the loop that follows a call of `enumerate`, `zip` or `reversed`.
    #[inline(always)]
    pub(super) fn start_loop_on_call(&self, callee: Value, site: Site<'a>) -> Option<Flow<'a>> {
        let ([_, first, second], Op::Jump { to }) =
            (site.registers.row(site.callee), site.here.get(2)?.op)
        else {
            return None;
        };
        let native = self.heap.native_behind(callee)?.intrinsic?;
        let cursor = match site.count {
            1 => self.heap.loop_cursor(native, &[first.get()])?,
            2 => self.heap.loop_cursor(native, &[first.get(), second.get()])?,
            _ => return None,
        };
        site.registers.set_row(site.dst, cursor.0);
        Some(Flow::Jump(to))
    }
}
