//! A loop over a core container keeps its place in three values, and allocates nothing.

use super::QUICK_ITEMS;
use crate::runtime::{
    Absorb, ClassId, Dict, DictPart, DictView, Heap, Id, List, Object, Range, State, Tracer,
    VALUE_BYTES, Value, position_or_beyond,
};

/// A place in an iteration. The first value tells what the other two mean:
///
/// | first | second | third |
/// |---|---|---|
/// | the next integer of a range | how many are left | the step |
/// | a list, tuple, bytes or string | the position, in bytes for a string | |
/// | a set | the position | its length at the start |
/// | a dict | the position, and how many entries were given | its length at the start, and the part wanted |
/// | an object with only `__getitem__` | the index | |
/// | an iterator | unbound | |
/// | `None`, once it is over | | |
///
/// A `for` loop has [a few more](super::loop_cursor).
#[derive(Clone, Copy)]
pub struct Cursor(pub(in crate::runtime) [Value; 3]);

impl Cursor {
    #[inline(always)]
    pub(in crate::runtime) fn over(range: Range) -> Self {
        Self([range.start, range.count() as i64, range.step].map(Value::Int))
    }

    /// Whether it holds its own place, so that advancing a copy changes nothing.
    #[inline(always)]
    pub fn is_direct(&self) -> bool {
        !self.0[1].is_unbound()
    }

    /// Goes past the item that [`Heap::peek`] has given.
    #[inline(always)]
    pub fn pass(&mut self) {
        match &mut self.0 {
            [Value::Int(next), Value::Int(left), Value::Int(step)] => {
                (*next, *left) = (next.wrapping_add(*step), left.wrapping_sub(1));
            }
            [_, Value::Int(at), _] => *at += 1,
            _ => {}
        }
    }
}

/// A cursor is also the state of the iterator that `iter` returns.
impl State for Cursor {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.0[0]);
    }
}

pub enum Advance<T = Value> {
    Item(T),
    Done,
    /// It takes [`Vm::advance`].
    Slow,
}

impl<T> Advance<T> {
    #[inline(always)]
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Advance<U> {
        match self {
            Self::Item(item) => Advance::Item(change(item)),
            Self::Done => Advance::Done,
            Self::Slow => Advance::Slow,
        }
    }

    #[inline(always)]
    pub fn item(self) -> Option<T> {
        if let Self::Item(item) = self { Some(item) } else { None }
    }
}

/// What each entry given adds to the position in a dict.
const GIVEN: i64 = 1 << 32;

/// With a fourth, a stamp is read with no division.
pub(super) const PARTS: [DictPart; 4] =
    [DictPart::Keys, DictPart::Values, DictPart::Items, DictPart::Items];

impl Heap {
    #[inline]
    pub fn quick_cursor(&self, iterable: Value) -> Option<Cursor> {
        let start = Value::Int(0);
        Some(Cursor(match iterable {
            Value::Range(id) => Cursor::over(self[id]).0,
            Value::List(_) | Value::Tuple(_) | Value::Str(_) | Value::Bytes(_) => {
                [iterable, start, start]
            }
            Value::Set(id) | Value::FrozenSet(id) => [Value::Set(id), start, self[id].len().into()],
            Value::Dict(dict) => self.dict_cursor(dict, DictPart::Keys),
            Value::Generator(_) => [iterable, Value::Unbound, start],
            Value::Instance(id) => self.quick_cursor(self.plain_container(id)?)?.0,
            Value::Object(id) if self.is_native_iterator(id) => [iterable, Value::Unbound, start],
            _ => self
                .state::<DictView>(iterable)
                .map(|view| self.dict_cursor(view.dict, view.part))?,
        }))
    }

    fn is_native_iterator(&self, object: Id<Object>) -> bool {
        self[self[object].class].native.is_some_and(|native| native.next.is_some())
            || self.state::<Cursor>(Value::Object(object)).is_some()
    }

    /// The next item of a range, a list, a tuple or an ASCII text, if it has one.
    #[inline(always)]
    pub fn peek(&self, Cursor([source, place, _]): &Cursor) -> Option<Value> {
        let &Value::Int(at) = place else { return None };
        match *source {
            Value::Int(next) => (at != 0).then_some(Value::Int(next)),
            sequence => self.plain_nth(sequence, at),
        }
    }

    /// Advances without running Python code, if that is possible.
    #[inline(always)]
    pub fn quick_step(&mut self, cursor: &mut Cursor) -> Advance {
        match (self.peek(cursor), cursor.0[0]) {
            (Some(item), _) => {
                cursor.pass();
                Advance::Item(item)
            }
            (None, Value::Int(_)) => Advance::Done,
            (None, Value::Generator(_)) => Advance::Slow,
            (None, _) => self.quick_advance_any(&mut cursor.0),
        }
    }

    fn dict_cursor(&self, dict: Id<Dict>, part: DictPart) -> [Value; 3] {
        [Value::Dict(dict), Value::Int(0), (self[dict].len() * PARTS.len() + part as usize).into()]
    }

    #[inline(never)]
    pub(in crate::runtime) fn quick_advance_any(&mut self, cursor: &mut [Value; 3]) -> Advance {
        let [source, Value::Int(at), Value::Int(stamp)] = *cursor else {
            return self
                .advance_loop_cursor(cursor)
                .unwrap_or_else(|| self.quick_advance_iterator(cursor[0]));
        };
        if let Value::Dict(dict) = source {
            let entry = self.entry_at(dict, at, stamp);
            if let Advance::Done = entry {
                cursor[0] = Value::None;
            }
            return entry.map(|([key, value], part, next)| {
                cursor[1] = Value::Int(next);
                match part {
                    DictPart::Keys => key,
                    DictPart::Values => value,
                    DictPart::Items => Value::Tuple(self.add_pair(key, value)),
                }
            });
        }
        let (at, stamp) = (position_or_beyond(at), position_or_beyond(stamp));
        let next = match source {
            Value::None => None,
            Value::List(id) => self[id].get(at).map(|&item| (item, at + 1)),
            Value::Tuple(id) => self[id].get(at).map(|&item| (item, at + 1)),
            Value::Bytes(id) => self[id].0.get(at).map(|&byte| (Value::Int(byte.into()), at + 1)),
            Value::Str(id) => {
                let c = self.str(id).get(at..).and_then(|rest| rest.chars().next());
                c.map(|c| (Value::Str(self.add_char(c)), at + c.len_utf8()))
            }
            Value::Set(id) if self[id].len() == stamp => {
                let found = self[id].item_from(at);
                // A set that has been emptied keeps its slots.
                self.spend(found.map_or(self[id].slots(), |(_, next)| next).saturating_sub(at));
                found
            }
            _ => return Advance::Slow,
        };
        match next {
            Some((item, next)) => {
                cursor[1] = next.into();
                Advance::Item(item)
            }
            None => {
                cursor[0] = Value::None;
                Advance::Done
            }
        }
    }

    /// The halves of the next item of a native iterator, if they can be had without building it.
    #[inline(always)]
    pub(in crate::runtime) fn quick_pair(&mut self, iterator: Value) -> Option<[Value; 2]> {
        let Value::Object(id) = iterator else { return None };
        self[self[id].class].native?.quick_pair?(self, iterator)
    }

    /// The next entry of a loop over a dict, the part of it that is wanted, and the place after it.
    #[inline(always)]
    pub(in crate::runtime) fn entry_at(
        &self,
        dict: Id<Dict>,
        place: i64,
        stamp: i64,
    ) -> Advance<([Value; 2], DictPart, i64)> {
        let (position, given) = (position_or_beyond(place & (GIVEN - 1)), place >> GIVEN.ilog2());
        let (length, stamp) = (self[dict].len(), position_or_beyond(stamp));
        if length != stamp / PARTS.len() {
            return Advance::Slow;
        }
        match self[dict].entry_from(position) {
            None => Advance::Done,
            Some(_) if given == length as i64 => Advance::Slow,
            Some((key, value, next)) => Advance::Item((
                [key, value],
                PARTS[stamp % PARTS.len()],
                (given + 1) * GIVEN + next as i64,
            )),
        }
    }

    /// `list.extend(iterable)`, for a core container that is not long.
    pub fn quick_extend(&mut self, list: Id<List>, iterable: Value) -> Option<()> {
        let mut cursor = self.quick_cursor(iterable).filter(Cursor::is_direct)?;
        let count = match cursor.0[0] {
            Value::List(other) if other == list => return None,
            Value::Set(set) if self[set].slots() > QUICK_ITEMS => return None,
            Value::Int(_) => self.plain_len(iterable)?,
            source => self.plain_len(source)?,
        };
        (count <= QUICK_ITEMS).then(|| self.spend(count * VALUE_BYTES))?;
        self.make_room_in(list, count);
        let mut items = std::mem::take(&mut self[list].0);
        match (self.items(iterable), cursor.0) {
            (Some(added), _) => items.extend_from_slice(added),
            (_, [Value::Int(start), _, Value::Int(step)]) => {
                items.extend(
                    (0..count as i64)
                        .map(|rank| Value::Int(start.wrapping_add(rank.wrapping_mul(step)))),
                );
            }
            (_, [Value::Dict(dict), _, Value::Int(stamp)])
                if let part @ (DictPart::Keys | DictPart::Values) =
                    PARTS[position_or_beyond(stamp) % PARTS.len()] =>
            {
                items.extend(
                    self[dict]
                        .iter()
                        .map(|(key, value)| if part == DictPart::Keys { key } else { value }),
                );
            }
            (_, [Value::Set(set), ..]) => items.extend(self[set].iter()),
            _ => items.extend(std::iter::from_fn(|| self.quick_step(&mut cursor).item())),
        }
        self[list].0 = items;
        Some(())
    }

    /// `iter(iterable)`, where that runs no Python code.
    #[inline(never)]
    pub fn quick_iter(&mut self, iterable: Value) -> Option<Value> {
        self.quick_cursor(iterable).map(|cursor| self.iterator_at(cursor))
    }

    pub(super) fn iterator_at(&mut self, cursor: Cursor) -> Value {
        let class = match cursor.0 {
            [iterator, Value::Unbound, _] => return iterator,
            [Value::Int(_), ..] => ClassId::RANGE_ITERATOR,
            [Value::List(_), ..] => ClassId::LIST_ITERATOR,
            [Value::Tuple(_), ..] => ClassId::TUPLE_ITERATOR,
            [Value::Str(text), ..] if self[text].chars() == self.str(text).len() => {
                ClassId::ASCII_ITERATOR
            }
            [Value::Str(_), ..] => ClassId::STR_ITERATOR,
            [Value::Bytes(_), ..] => ClassId::BYTES_ITERATOR,
            [Value::Set(_), ..] => ClassId::SET_ITERATOR,
            [Value::Dict(_), _, Value::Int(stamp)] => {
                match PARTS[position_or_beyond(stamp) % PARTS.len()] {
                    DictPart::Keys => ClassId::KEY_ITERATOR,
                    DictPart::Values => ClassId::VALUE_ITERATOR,
                    DictPart::Items => ClassId::ITEM_ITERATOR,
                }
            }
            _ => ClassId::ITERATOR,
        };
        self.add_object(class, cursor)
    }

    /// Folds some of the items that can be peeked at, as long as `absorb` agrees.
    #[inline(always)]
    pub(super) fn absorb_batch(&mut self, cursor: &mut Cursor, state: &mut Value, absorb: Absorb) {
        let mut taken = 0;
        while taken < QUICK_ITEMS
            && let Some(next) = self.peek(cursor).and_then(|item| absorb(self, *state, item))
        {
            cursor.pass();
            (*state, taken) = (next, taken + 1);
        }
        self.spend(taken * VALUE_BYTES);
    }

    /// How many items a loop over a core container has left.
    pub fn items_left(&self, cursor: Cursor) -> Option<u64> {
        let [source, Value::Int(at), _] = cursor.0 else { return None };
        let left = match source {
            Value::Int(_) => return Some(at.cast_unsigned()),
            Value::None => 0,
            Value::Str(text) => self.str(text).get(usize::try_from(at).ok()?..)?.chars().count(),
            Value::Set(set) => {
                let first = self[set].item_from(usize::try_from(at).ok()?);
                std::iter::successors(first, |&(_, next)| self[set].item_from(next)).count()
            }
            Value::Dict(dict) => self[dict].len().saturating_sub(usize::try_from(at / GIVEN).ok()?),
            _ => self.plain_len(source)?.saturating_sub(usize::try_from(at).ok()?),
        };
        Some(left as u64)
    }

    fn quick_advance_iterator(&mut self, iterator: Value) -> Advance {
        let Value::Object(id) = iterator else { return Advance::Slow };
        if let Some(quick_next) = self[self[id].class].native.and_then(|native| native.quick_next) {
            return quick_next(self, iterator);
        }
        let Some(&(mut inner)) = self.state::<Cursor>(iterator) else { return Advance::Slow };
        let advance = self.quick_step(&mut inner);
        if let Some(state) = self.state_mut(iterator) {
            *state = inner;
        }
        advance
    }

    pub fn is_iterator(&self, value: Value) -> bool {
        matches!(value, Value::Generator(_))
            || matches!(self.unwrapped(value), Value::Object(id) if self.is_native_iterator(id))
            || self.lookup_override(self.class_of(value), "__next__").is_some()
    }

    pub fn is_iterable(&self, value: Value) -> bool {
        let has = |name| self.lookup_override(self.class_of(value), name).is_some();
        self.quick_cursor(self.unwrapped(value)).is_some()
            || has("__iter__")
            || has("__getitem__")
            || (matches!(self.unwrapped(value), Value::Object(_)) && self.is_iterator(value))
    }
}
