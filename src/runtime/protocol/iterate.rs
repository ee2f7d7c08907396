//! Iteration. A loop over a core container keeps its place in three values, and allocates nothing.

use super::has_own_protocols;
use crate::runtime::{
    Absorb, ClassId, Complaint, Dict, DictPart, DictView, Error, Heap, Id, List, Object, Result,
    State, Tracer, VALUE_BYTES, Value, Vm, position_or_beyond,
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
#[derive(Clone, Copy)]
pub struct Cursor(pub(in crate::runtime) [Value; 3]);

impl Cursor {
    /// Whether it holds its own place, so that advancing a copy changes nothing.
    #[inline(always)]
    pub fn is_direct(&self) -> bool {
        !self.0[1].is_unbound()
    }
}

/// A cursor is also the state of the iterator that `iter` returns.
impl State for Cursor {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.0[0]);
    }
}

pub enum Advance {
    Item(Value),
    Done,
    /// It takes [`Vm::advance`].
    Slow,
}

/// What each entry given adds to the position in a dict.
const GIVEN: i64 = 1 << 32;

const PARTS: [DictPart; 3] = [DictPart::Keys, DictPart::Values, DictPart::Items];

impl Heap {
    #[inline]
    pub fn quick_cursor(&self, iterable: Value) -> Option<Cursor> {
        let start = Value::Int(0);
        Some(Cursor(match iterable {
            Value::Range(id) => {
                [self[id].start, self[id].count() as i64, self[id].step].map(Value::Int)
            }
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

    /// Advances without running Python code, if that is possible.
    #[inline(always)]
    pub fn quick_step(&mut self, cursor: &mut Cursor) -> Advance {
        self.quick_advance(&mut cursor.0)
    }

    fn dict_cursor(&self, dict: Id<Dict>, part: DictPart) -> [Value; 3] {
        [Value::Dict(dict), Value::Int(0), (self[dict].len() * PARTS.len() + part as usize).into()]
    }

    #[inline(always)]
    pub(in crate::runtime) fn quick_advance(&mut self, cursor: &mut [Value; 3]) -> Advance {
        match cursor {
            [Value::Int(next), Value::Int(left), Value::Int(step)] => {
                if *left == 0 {
                    return Advance::Done;
                }
                let item = *next;
                (*next, *left) = (item.wrapping_add(*step), left.wrapping_sub(1));
                Advance::Item(Value::Int(item))
            }
            [Value::List(id), Value::Int(at), _]
                if let Some(&item) = self[*id].get(position_or_beyond(*at)) =>
            {
                *at += 1;
                Advance::Item(item)
            }
            [Value::Generator(_), ..] => Advance::Slow,
            _ => self.quick_advance_any(cursor),
        }
    }

    #[inline(never)]
    pub(in crate::runtime) fn quick_advance_any(&mut self, cursor: &mut [Value; 3]) -> Advance {
        let [source, Value::Int(at), Value::Int(stamp)] = *cursor else {
            return self.quick_advance_iterator(cursor[0]);
        };
        if let Value::Dict(dict) = source {
            return self.quick_advance_in_dict(cursor, dict, at, position_or_beyond(stamp));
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

    #[inline(always)]
    fn quick_advance_in_dict(
        &mut self,
        cursor: &mut [Value; 3],
        dict: Id<Dict>,
        place: i64,
        stamp: usize,
    ) -> Advance {
        let (position, given) = (position_or_beyond(place & (GIVEN - 1)), place / GIVEN);
        let length = self[dict].len();
        if length != stamp / PARTS.len() {
            return Advance::Slow;
        }
        let Some((key, value, next)) = self[dict].entry_from(position) else {
            cursor[0] = Value::None;
            return Advance::Done;
        };
        if given == length as i64 {
            return Advance::Slow;
        }
        cursor[1] = Value::Int((given + 1) * GIVEN + next as i64);
        Advance::Item(match PARTS[stamp % PARTS.len()] {
            DictPart::Keys => key,
            DictPart::Values => value,
            DictPart::Items => Value::Tuple(self.add_pair(key, value)),
        })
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
        let advance = self.quick_advance(&mut inner.0);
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

impl Vm {
    /// Starts iterating. A native that stores the cursor must trace it.
    #[inline]
    pub fn cursor(&mut self, iterable: Value) -> Result<Cursor> {
        self.pin(iterable);
        self.quick_cursor(iterable).map_or_else(|| self.cursor_by_methods(iterable), Ok)
    }

    fn cursor_by_methods(&mut self, iterable: Value) -> Result<Cursor> {
        let over = |iterator| Cursor([iterator, Value::Unbound, Value::Int(0)]);
        let inner = self.unwrapped(iterable);
        match self.call_special(iterable, "__iter__", &[])? {
            Some(iterator) if self.is_iterator(iterator) => Ok(over(iterator)),
            Some(other) => Err(Error::type_error(format!(
                "iter() returned non-iterator of type '{}'",
                self.type_name(other)
            ))),
            None if let Some(cursor) = self.quick_cursor(inner) => Ok(cursor),
            None if !self.is_iterable(iterable) => {
                Err(Complaint::NotIterable(self.class_of(iterable)).into())
            }
            None if matches!(inner, Value::Object(_)) && self.is_iterator(inner) => {
                Ok(over(iterable))
            }
            None => Ok(Cursor([iterable, Value::Int(0), Value::Int(0)])),
        }
    }

    /// The next item. Each call is a [`tick`](Self::tick).
    #[inline(always)]
    pub fn advance(&mut self, cursor: &mut Cursor) -> Result<Option<Value>> {
        if let Value::Generator(generator) = cursor.0[0] {
            return self.next_yielded(generator);
        }
        self.tick()?;
        if !self.takes_shortcuts() && !cursor.is_direct() {
            return self.advance_by_methods(cursor);
        }
        match self.heap.quick_advance(&mut cursor.0) {
            Advance::Item(item) => Ok(Some(self.pin(item))),
            Advance::Done => Ok(None),
            Advance::Slow => self.advance_by_methods(cursor),
        }
    }

    /// Folds items into `state` with `absorb`, and returns the first one that it declines. Much
    /// faster than [`advance`](Self::advance) on a generator. `state` is not pinned.
    #[inline(always)]
    pub fn advance_past(
        &mut self,
        cursor: &mut Cursor,
        state: &mut Value,
        absorb: Absorb,
    ) -> Result<Option<Value>> {
        let mark = self.pin_mark();
        loop {
            let item = match cursor.0[0] {
                Value::Generator(generator) if self.takes_shortcuts() => {
                    self.feed(generator, state, absorb)?
                }
                _ => self.advance(cursor)?,
            };
            match item.and_then(|item| absorb(&mut self.heap, *state, item)) {
                Some(next) => *state = next,
                None => return Ok(item),
            }
            self.release(mark, &[]);
        }
    }

    fn advance_by_methods(&mut self, Cursor(cursor): &mut Cursor) -> Result<Option<Value>> {
        match *cursor {
            [Value::Dict(dict), _, Value::Int(stamp)] if self[dict].len() as i64 == stamp / PARTS.len() as i64 => {
                Err(Error::runtime("dictionary keys changed during iteration").with_hint(
                    "la boucle change les clés du dictionnaire qu'elle parcourt : parcourez-en une copie, avec list(…).",
                ))
            }
            [Value::Dict(_), ..] => Err(Complaint::Resized(ClassId::DICT).into()),
            [Value::Set(_), ..] => Err(Complaint::Resized(ClassId::SET).into()),
            [sequence, Value::Int(index), _] => {
                let item = self.get_item(sequence, Value::Int(index));
                let item = self.unless_raised(item, ClassId::INDEX_ERROR);
                let item = self.unless_raised(item, ClassId::STOP_ITERATION)?.flatten();
                (cursor[0], cursor[1]) = (item.map_or(Value::None, |_| sequence), Value::Int(index + 1));
                Ok(item)
            }
            [iterator, ..] => self.next(iterator),
        }
    }

    /// `iter(iterable)`
    pub fn iter(&mut self, iterable: Value) -> Result {
        let cursor = self.cursor(iterable)?;
        let class = match cursor.0 {
            [iterator, Value::Unbound, _] => return Ok(iterator),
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
        Ok(self.new_object_of(class, cursor))
    }

    /// `next(iterator)`, with `None` at the end.
    pub fn next(&mut self, iterator: Value) -> Result<Option<Value>> {
        if let Value::Generator(generator) = iterator {
            self.pin(iterator);
            return self.next_yielded(generator);
        }
        if let Some(&(mut cursor)) = self.state::<Cursor>(iterator) {
            let item = self.advance(&mut cursor)?;
            *self.expect_state_mut(iterator)? = cursor;
            return Ok(item);
        }
        let native =
            |vm: &Self, value| vm[vm.class_of(value)].native.and_then(|native| native.next);
        if native(self, iterator).is_none() && has_own_protocols(iterator) {
            let item = self.call_special(iterator, "__next__", &[]);
            if !matches!(item, Ok(None)) {
                return Ok(self.unless_raised(item, ClassId::STOP_ITERATION)?.flatten());
            }
        }
        let next = native(self, self.unwrapped(iterator)).ok_or_else(|| {
            Error::type_error(format!("'{}' object is not an iterator", self.type_name(iterator)))
        })?;
        self.pace()?;
        let item = self.nested(|vm| next(vm, iterator))?;
        Ok(item.map(|item| self.pin(item)))
    }

    /// Whether `test` holds for some item. What a turn pins is released at the next one, so an
    /// item that `test` keeps must go in a container of the heap.
    #[inline(always)]
    pub fn any(
        &mut self,
        iterable: Value,
        mut test: impl FnMut(&mut Self, Value) -> Result<bool>,
    ) -> Result<bool> {
        let mut cursor = self.cursor(iterable)?;
        let mark = self.pin_mark();
        while let Some(item) = self.advance(&mut cursor)? {
            if test(self, item)? {
                return Ok(true);
            }
            self.release(mark, &[]);
        }
        Ok(false)
    }

    /// Calls `visit` on each item, releasing as [`any`](Self::any) does.
    #[inline(always)]
    pub fn for_each(
        &mut self,
        iterable: Value,
        mut visit: impl FnMut(&mut Self, Value) -> Result<()>,
    ) -> Result<()> {
        self.any(iterable, |vm, item| visit(vm, item).map(|()| false)).map(drop)
    }

    /// `list.extend(iterable)`
    pub fn extend(&mut self, list: Id<List>, iterable: Value) -> Result<()> {
        if let Some(count) = self.plain_len(iterable) {
            self.reserve(count, VALUE_BYTES)?;
            self[list].reserve(count);
        }
        match iterable {
            Value::List(other) if other == list => self[list].extend_from_within(..),
            Value::List(_) | Value::Tuple(_) => {
                let mut items = std::mem::take(&mut self[list].0);
                items.extend_from_slice(self.items(iterable).unwrap_or_default());
                self[list].0 = items;
            }
            _ => {
                let mut cursor = self.cursor(iterable)?;
                self.advance_past(&mut cursor, &mut Value::List(list), |heap, list, item| {
                    heap.push(heap.expect_list(list).ok()?, item);
                    Some(list)
                })?;
            }
        }
        Ok(())
    }

    /// `list(iterable)`
    pub fn collect_list(&mut self, iterable: Value) -> Result<Id<List>> {
        let list = self.empty_list();
        self.extend(list, iterable).map(|()| list)
    }

    /// All the items, pinned.
    pub fn collect(&mut self, iterable: Value) -> Result<Vec<Value>> {
        let list = self.collect_list(iterable)?;
        self.check_room(self[list].len() * VALUE_BYTES)?;
        Ok(self[list].0.clone())
    }
}
