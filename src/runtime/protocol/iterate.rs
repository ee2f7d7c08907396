//! Iteration over anything, which may run Python code.

use super::cursor::PARTS;
use super::{Advance, Cursor, has_own_protocols};
use crate::runtime::{Absorb, ClassId, Complaint, Error, Id, List, Result, VALUE_BYTES, Value, Vm};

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
        match self.heap.quick_step(cursor) {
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
            if self.takes_shortcuts() {
                self.heap.absorb_batch(cursor, state, absorb);
            }
            let item = match self.generator_behind(cursor.0[0]) {
                Some(generator) if self.takes_shortcuts() => self.feed(generator, state, absorb)?,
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
        Ok(self.build(|heap| heap.iterator_at(cursor)))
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
        if self.takes_shortcuts() && self.heap.quick_extend(list, iterable).is_some() {
            return self.spend(0);
        }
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
