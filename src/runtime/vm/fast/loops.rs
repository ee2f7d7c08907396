//! `for` loops, whose [`Cursor`] is in three registers.

use std::hint::cold_path;

use super::{Core, Flow, Window};
use crate::compile::{Label, Reg};
use crate::runtime::{Advance, Cursor, Str, Value, position_or_beyond};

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

    /// The next character of a string, if it is an ASCII one.
    #[inline(always)]
    pub(super) fn next_letter(&self, r: Window, dst: Reg, state: Reg) -> Option<()> {
        let (Value::Str(text), at) = (r.get(state), r.int(state.after(1))?) else { return None };
        let letter = Str::ascii(*self.heap.str(text).as_bytes().get(position_or_beyond(at))?)?;
        r.set(state.after(1), Value::Int(at + 1));
        r.set(dst, Value::Str(letter));
        Some(())
    }

    /// Says whether there was an item.
    #[inline(never)]
    pub(super) fn next_of_any(&mut self, r: Window, dst: Reg, state: Reg) -> Option<bool> {
        let mut cursor = cursor_in(r, state)?;
        match self.heap.quick_advance_any(&mut cursor.0) {
            Advance::Item(item) => {
                keep_position(r, state, &cursor);
                r.set(dst, item.bound()?);
                Some(true)
            }
            Advance::Done => Some(false),
            Advance::Slow => None,
        }
    }

    #[inline(always)]
    pub(super) fn next_pair_of_sequence(&self, r: Window, first: Reg, state: Reg) -> Option<()> {
        let at = r.int(state.after(1))?;
        let item = *self.heap.items(r.get(state))?.get(position_or_beyond(at))?;
        let &[left, right] = self.heap.items(item)? else { return None };
        r.set_row(first, [left, right]);
        r.set(state.after(1), Value::Int(at + 1));
        Some(())
    }

    /// Stores the halves of the next item, if it is known to be a pair.
    #[inline(never)]
    pub(super) fn next_pair(&mut self, r: Window, first: Reg, state: Reg) -> Option<()> {
        let mut cursor = cursor_in(r, state)?;
        let [left, right] = self.heap.quick_pair(&mut cursor)?;
        keep_position(r, state, &cursor);
        r.set(first, left.bound()?);
        r.set(first.after(1), right.bound()?);
        Some(())
    }
}

#[inline(always)]
fn cursor_in(r: Window, state: Reg) -> Option<Cursor> {
    Some(Cursor([r.bound(state)?, r.get(state.after(1)), r.get(state.after(2))]))
}

#[inline(always)]
fn keep_position(r: Window, state: Reg, cursor: &Cursor) {
    if let Value::Int(position) = cursor.0[1] {
        r.set(state.after(1), Value::Int(position));
    }
}
