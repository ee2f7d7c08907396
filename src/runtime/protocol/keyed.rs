//! Reading and changing dicts and sets, whose keys may have their own `__hash__` and `__eq__`.

use crate::runtime::heap::Probe;
use crate::runtime::{Dict, Heap, Id, Result, Set, VALUE_BYTES, Value, Vm};

/// What dicts and sets have in common.
#[derive(Clone, Copy)]
enum Table {
    Dict(Id<Dict>),
    Set(Id<Set>),
}

/// A key's hash, and where it is if it is there.
type Place = (i64, Option<usize>);

impl Heap {
    #[inline(always)]
    fn find(&self, table: Table, hash: i64, is_key: impl FnMut(Value) -> Option<bool>) -> Probe {
        match table {
            Table::Dict(dict) => self[dict].find(hash, is_key),
            Table::Set(set) => self[set].find(hash, is_key),
        }
    }

    #[inline(always)]
    fn plain_place(&self, table: Table, key: Value) -> Option<Place> {
        let hash = self.plain_hash(key)?;
        match self.find(table, hash, |other| self.plain_equal(other, key)) {
            Probe::Found(position) => Some((hash, Some(position))),
            Probe::Missing => Some((hash, None)),
            Probe::Undecided => None,
        }
    }

    /// `Some(None)` if the key is surely missing.
    pub fn plain_dict_get(&self, dict: Id<Dict>, key: Value) -> Option<Option<Value>> {
        let (_, position) = self.plain_place(Table::Dict(dict), key)?;
        Some(position.map(|position| self[dict].value_at(position)))
    }

    pub fn quick_dict_set(&mut self, dict: Id<Dict>, key: Value, value: Value) -> Option<()> {
        let place = self.plain_place(Table::Dict(dict), key)?;
        self.put_entry(dict, place, key, value);
        Some(())
    }

    pub fn plain_set_contains(&self, set: Id<Set>, item: Value) -> Option<bool> {
        self.plain_place(Table::Set(set), item).map(|(_, position)| position.is_some())
    }

    pub fn quick_set_add(&mut self, set: Id<Set>, item: Value) -> Option<()> {
        let place = self.plain_place(Table::Set(set), item)?;
        self.put_item(set, place, item);
        Some(())
    }

    #[inline(always)]
    fn put_entry(&mut self, dict: Id<Dict>, (hash, position): Place, key: Value, value: Value) {
        match position {
            Some(position) => self[dict].replace_at(position, value),
            None => {
                self[dict].append(hash, key, value);
                self.charge(Dict::ENTRY_BYTES);
            }
        }
    }

    #[inline(always)]
    fn put_item(&mut self, set: Id<Set>, (hash, position): Place, item: Value) {
        if position.is_none() {
            self[set].append(hash, item);
            self.charge(Set::ENTRY_BYTES);
        }
    }
}

impl Vm {
    #[inline(always)]
    fn place(&mut self, table: Table, key: Value) -> Result<Place> {
        self.pace()?;
        self.plain_place(table, key).map_or_else(|| self.place_by_methods(table, key), Ok)
    }

    /// `__eq__` may change the table, so it runs on a copy of the candidates.
    #[inline(never)]
    fn place_by_methods(&mut self, table: Table, key: Value) -> Result<Place> {
        self.pin(key);
        let (hash, mut candidates) = (self.hash(key)?, smallvec::SmallVec::<[Value; 2]>::new());
        self.find(table, hash, |candidate| {
            candidates.push(candidate);
            Some(false)
        });
        for candidate in candidates {
            self.pin(candidate);
            if self.equal(candidate, key)?
                && let Probe::Found(position) =
                    self.find(table, hash, |other| Some(other == candidate))
            {
                return Ok((hash, Some(position)));
            }
        }
        Ok((hash, None))
    }

    pub fn dict_get(&mut self, dict: Id<Dict>, key: Value) -> Result<Option<Value>> {
        let (_, position) = self.place(Table::Dict(dict), key)?;
        Ok(position.map(|position| self.pin(self[dict].value_at(position))))
    }

    pub fn dict_set(&mut self, dict: Id<Dict>, key: Value, value: Value) -> Result<()> {
        let place = self.place(Table::Dict(dict), key)?;
        self.heap.put_entry(dict, place, key, value);
        Ok(())
    }

    pub fn dict_remove(&mut self, dict: Id<Dict>, key: Value) -> Result<Option<Value>> {
        let (_, position) = self.place(Table::Dict(dict), key)?;
        let removed = position.map(|position| self[dict].remove_at(position));
        Ok(removed.map(|(_, value)| self.pin(value)))
    }

    /// Adds the entries of a dict, or of anything that has `keys`. Says whether it was such.
    pub fn dict_merge(&mut self, dict: Id<Dict>, mapping: Value) -> Result<bool> {
        if let Value::Dict(other) = self.unwrapped(mapping) {
            self.check_room(self[other].len() * Dict::ENTRY_BYTES)?;
            let (mark, mut position) = (self.pin_mark(), 0);
            while let Some((key, value, next)) = self[other].entry_from(position) {
                self.release(mark, &[key, value]);
                self.dict_set(dict, key, value)?;
                self.tick()?;
                position = next;
            }
            return Ok(true);
        }
        let Some(keys) = self.find_attr(mapping, "keys")? else { return Ok(false) };
        let keys = self.call(keys, &[])?;
        self.for_each(keys, |vm, key| {
            let value = vm.get_item(mapping, key)?;
            vm.dict_set(dict, key, value)
        })?;
        Ok(true)
    }

    /// A set may be looked for in a set, as the frozenset that it equals.
    pub fn set_contains(&mut self, set: Id<Set>, item: Value) -> Result<bool> {
        Ok(self.place(Table::Set(set), frozen(item))?.1.is_some())
    }

    pub fn set_add(&mut self, set: Id<Set>, item: Value) -> Result<()> {
        let place = self.place(Table::Set(set), item)?;
        self.heap.put_item(set, place, item);
        Ok(())
    }

    /// Says whether the item was there.
    pub fn set_discard(&mut self, set: Id<Set>, item: Value) -> Result<bool> {
        let (_, position) = self.place(Table::Set(set), frozen(item))?;
        Ok(position.map(|position| self[set].remove_at(position)).is_some())
    }

    /// `set.update(items)`, resizing when CPython does.
    pub fn set_update(&mut self, set: Id<Set>, items: Value) -> Result<()> {
        let incoming = match self.unwrapped(items) {
            Value::Set(other) | Value::FrozenSet(other)
                if other == set || self[other].is_empty() =>
            {
                return Ok(());
            }
            Value::Set(other) | Value::FrozenSet(other) if self[set].is_untouched() => {
                self.reserve(self[other].len(), Set::ENTRY_BYTES)?;
                let copy = self[other].rebuilt();
                self[set].replace_with(copy);
                return Ok(());
            }
            Value::Set(other) | Value::FrozenSet(other) => Some(self[other].len()),
            Value::Dict(other) => Some(self[other].len()),
            _ => None,
        };
        if let Some(incoming) = incoming {
            self.check_room(incoming * VALUE_BYTES)?;
            self[set].expect(incoming);
        }
        self.for_each(items, |vm, item| vm.set_add(set, item))
    }
}

fn frozen(item: Value) -> Value {
    if let Value::Set(set) = item { Value::FrozenSet(set) } else { item }
}
