//! The cursors that a `for` loop has in place of an `enumerate`, a `zip` or a `reversed` that nothing
//! else can see, over lists, tuples and ASCII texts.
//!
//! | For | first | second | third |
//! |---|---|---|---|
//! | `enumerate` | `True` | the position | the sequence |
//! | `reversed` | `False` | how many items are left | the sequence |
//! | `zip` | a sequence | the other | the position |

use super::{Advance, Cursor};
use crate::runtime::{Heap, Intrinsic, Str, Value, position_or_beyond};

impl Heap {
    /// For the call of a native on these arguments.
    #[inline(always)]
    pub(in crate::runtime) fn loop_cursor(
        &self,
        native: Intrinsic,
        args: &[Value],
    ) -> Option<Cursor> {
        let length = |sequence| match sequence {
            Value::Str(id) => Some(self[id].chars()).filter(|&chars| chars == self.str(id).len()),
            _ => self.items(sequence).map(<[_]>::len),
        };
        let start = Value::Int(0);
        Some(match (native, args) {
            (Intrinsic::Enumerate, &[items]) => {
                length(items).map(|_| Cursor([Value::True, start, items]))?
            }
            (Intrinsic::Zip, &[left, right]) => {
                length(left).and(length(right)).map(|_| Cursor([left, right, start]))?
            }
            (Intrinsic::Reversed, &[Value::Range(range)]) => Cursor::over(self[range].reversed()?),
            (Intrinsic::Reversed, &[items]) => Cursor([Value::False, length(items)?.into(), items]),
            _ => return None,
        })
    }

    #[inline(always)]
    pub(in crate::runtime) fn plain_nth(&self, sequence: Value, at: i64) -> Option<Value> {
        match sequence {
            Value::List(id) => self[id].get(position_or_beyond(at))?.bound(),
            Value::Tuple(id) => self[id].get(position_or_beyond(at))?.bound(),
            Value::Str(id) => {
                Str::ascii(*self.str(id).as_bytes().get(position_or_beyond(at))?).map(Value::Str)
            }
            _ => None,
        }
    }

    /// `None` if it is another kind of cursor.
    pub(super) fn advance_loop_cursor(&mut self, cursor: &mut [Value; 3]) -> Option<Advance> {
        let item = match cursor {
            [Value::True, Value::Int(at), items] => {
                *at += 1;
                self.plain_nth(*items, *at - 1)
                    .map(|item| Value::Tuple(self.add_pair(Value::Int(*at - 1), item)))
            }
            [Value::False, Value::Int(left), items] => {
                *left -= 1;
                self.plain_nth(*items, *left)
            }
            [left, right @ (Value::List(_) | Value::Tuple(_) | Value::Str(_)), Value::Int(at)] => {
                let pair = self.plain_nth(*left, *at).zip(self.plain_nth(*right, *at));
                *at += 1;
                pair.map(|(left, right)| Value::Tuple(self.add_pair(left, right)))
            }
            _ => return None,
        };
        Some(item.map_or(Advance::Done, Advance::Item))
    }
}
