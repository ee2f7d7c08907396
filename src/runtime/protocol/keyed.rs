//! Reading and changing dicts and sets, whose keys may have their own `__hash__` and `__eq__`.

use super::QUICK_ITEMS;
use crate::runtime::heap::Probe;
use crate::runtime::{Dict, Error, Heap, Id, Result, Set, VALUE_BYTES, Value, Vm};

/// What dicts and sets have in common.
#[derive(Clone, Copy)]
enum Table {
    Dict(Id<Dict>),
    Set(Id<Set>),
}

/// A key, with its hash if that is known already: `__hash__` then does not run again.
#[derive(Clone, Copy)]
pub struct Key {
    pub value: Value,
    hash: Option<i64>,
}

impl From<Value> for Key {
    #[inline(always)]
    fn from(value: Value) -> Self {
        Self { value, hash: None }
    }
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
        self.plain_place_by_hash(table, key, self.plain_hash(key)?)
    }

    #[inline(always)]
    fn plain_place_by_hash(&self, table: Table, key: Value, hash: i64) -> Option<Place> {
        match self.find(
            table,
            hash,
            #[inline(always)]
            |other| if other.is_same_key(key) { Some(true) } else { self.is_equal_key(other, key) },
        ) {
            Probe::Found(position) => Some((hash, Some(position))),
            Probe::Missing => Some((hash, None)),
            Probe::Undecided => None,
        }
    }

    #[inline(never)]
    fn is_equal_key(&self, other: Value, key: Value) -> Option<bool> {
        match (other, key) {
            (Value::Str(a), Value::Str(b)) if self[a].chars() <= QUICK_ITEMS => {
                Some(self.has_same_text(a, b))
            }
            _ => self.plain_equal(other, key),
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

    /// `None` also if the key is missing.
    pub fn quick_dict_remove(&mut self, dict: Id<Dict>, key: Value) -> Option<Value> {
        let position = self.plain_place(Table::Dict(dict), key)?.1?;
        Some(self[dict].remove_at(position).1)
    }

    /// Makes an entry the newest, and gives its value. `None` also if the key is missing.
    pub fn quick_renew(&mut self, dict: Id<Dict>, key: Value) -> Option<Value> {
        let (hash, position) = self.plain_place(Table::Dict(dict), key)?;
        let (key, value) = self[dict].remove_at(position?);
        self[dict].append(hash, key, value);
        Some(value)
    }

    pub fn quick_set_default(
        &mut self,
        dict: Id<Dict>,
        key: Value,
        default: Value,
    ) -> Option<Value> {
        let place = self.plain_place(Table::Dict(dict), key)?;
        if let Some(position) = place.1 {
            return Some(self[dict].value_at(position));
        }
        self.put_entry(dict, place, key, default);
        Some(default)
    }

    /// Says whether the item was there.
    pub fn quick_set_discard(&mut self, set: Id<Set>, item: Value) -> Option<bool> {
        let (_, position) = self.plain_place(Table::Set(set), item)?;
        Some(position.map(|position| self[set].remove_at(position)).is_some())
    }

    /// Adds to `target` the items of a small set whose presence in `searched` is the one `wanted`.
    /// They must all be missing from `target`, which is left half filled after a `None`.
    pub fn quick_select(
        &mut self,
        target: Id<Set>,
        walked: Id<Set>,
        searched: Id<Set>,
        wanted: bool,
    ) -> Option<()> {
        (self[walked].slots() <= QUICK_ITEMS).then(|| self.spend(self[walked].slots()))?;
        let mut position = 0;
        while let Some((item, next)) = self[walked].item_from(position) {
            let hash = self[walked].hash_before(next);
            if self.plain_place_by_hash(Table::Set(searched), item, hash)?.1.is_some() == wanted {
                self.put_item(target, (hash, None), item);
            }
            position = next;
        }
        Some(())
    }

    /// `a | b`, for two distinct small sets that are not empty.
    pub fn quick_union(&mut self, a: Id<Set>, b: Id<Set>) -> Option<Id<Set>> {
        let is_small = |set: &Set| !set.is_empty() && set.slots() <= QUICK_ITEMS;
        (is_small(&self[a]) && is_small(&self[b])).then_some(())?;
        let (union, incoming) = (self.add_set_copy(a), self[b].len());
        self[union].expect(incoming);
        self.quick_select(union, b, a, false).map(|()| union)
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
            Some(position) => {
                self.dict_to_add(dict, [Value::None, value]).replace_at(position, value)
            }
            None => {
                self.dict_to_add(dict, [key, value]).append(hash, key, value);
                self.charge(Dict::ENTRY_BYTES);
            }
        }
    }

    #[inline(always)]
    fn put_item(&mut self, set: Id<Set>, (hash, position): Place, item: Value) {
        if position.is_none() {
            self.set_to_add(set, item).append(hash, item);
            self.charge(Set::ENTRY_BYTES);
        }
    }
}

impl Vm {
    #[inline(always)]
    fn place(&mut self, table: Table, key: Key) -> Result<Place> {
        self.pace()?;
        self.plain_place(table, key.value).map_or_else(|| self.place_by_methods(table, key), Ok)
    }

    /// `__eq__` may change the table, so it runs on a copy of the candidates.
    #[inline(never)]
    fn place_by_methods(&mut self, table: Table, Key { value: key, hash }: Key) -> Result<Place> {
        self.pin(key);
        let hash = hash.map_or_else(|| self.hash(key), Ok)?;
        let mut candidates = smallvec::SmallVec::<[Value; 2]>::new();
        self.find(table, hash, |candidate| {
            candidates.push(candidate);
            Some(false)
        });
        for &candidate in &candidates {
            self.pin(candidate);
        }
        for candidate in candidates {
            if self.equal(candidate, key)?
                && let Probe::Found(position) =
                    self.find(table, hash, |other| Some(other == candidate))
            {
                return Ok((hash, Some(position)));
            }
        }
        Ok((hash, None))
    }

    /// As [`for_each`](Self::for_each), with the hashes that a dict or a set has kept.
    pub fn for_each_key(
        &mut self,
        items: Value,
        mut visit: impl FnMut(&mut Self, Key) -> Result<()>,
    ) -> Result<()> {
        let table = match (items, self.unwrapped(items)) {
            (Value::Dict(dict), _) => Table::Dict(dict),
            (_, Value::Set(set) | Value::FrozenSet(set)) => Table::Set(set),
            _ => return self.for_each(items, |vm, item| visit(vm, item.into())),
        };
        self.pin(items);
        let (mark, mut position) = (self.pin_mark(), 0);
        while let Some((key, next)) = self.key_from(table, position) {
            self.release(mark, &[key.value]);
            visit(self, key)?;
            self.tick()?;
            position = next;
        }
        Ok(())
    }

    fn key_from(&self, table: Table, position: usize) -> Option<(Key, usize)> {
        let (value, hash, next) = match table {
            Table::Dict(dict) => self[dict]
                .entry_from(position)
                .map(|(key, _, next)| (key, self[dict].hash_before(next), next))?,
            Table::Set(set) => self[set]
                .item_from(position)
                .map(|(item, next)| (item, self[set].hash_before(next), next))?,
        };
        Some((Key { value, hash: Some(hash) }, next))
    }

    pub fn dict_set_default(&mut self, dict: Id<Dict>, key: Value, default: Value) -> Result {
        let place = self.place(Table::Dict(dict), key.into())?;
        let value = place.1.map_or(default, |position| self[dict].value_at(position));
        self.heap.put_entry(dict, place, key, value);
        Ok(self.pin(value))
    }

    pub fn dict_get(&mut self, dict: Id<Dict>, key: impl Into<Key>) -> Result<Option<Value>> {
        let (_, position) = self.place(Table::Dict(dict), key.into())?;
        Ok(position.map(|position| self.pin(self[dict].value_at(position))))
    }

    pub fn dict_set(&mut self, dict: Id<Dict>, key: impl Into<Key>, value: Value) -> Result<()> {
        let key = key.into();
        let place = self.place(Table::Dict(dict), key)?;
        self.heap.put_entry(dict, place, key.value, value);
        Ok(())
    }

    pub fn dict_remove(&mut self, dict: Id<Dict>, key: Value) -> Result<Option<Value>> {
        let (_, position) = self.place(Table::Dict(dict), key.into())?;
        let removed = position.map(|position| self[dict].remove_at(position));
        Ok(removed.map(|(_, value)| self.pin(value)))
    }

    /// Adds the entries of a dict, or of anything that has `keys`. Says whether it was such.
    pub fn dict_merge(&mut self, dict: Id<Dict>, mapping: Value) -> Result<bool> {
        let iterates_its_way = self.python_method(mapping, "__iter__").is_some();
        if let (Value::Dict(other), false) = (self.unwrapped(mapping), iterates_its_way) {
            let length = self[other].len();
            self.check_room(self[other].len() * Dict::ENTRY_BYTES)?;
            let (mark, mut position) = (self.pin_mark(), 0);
            while let Some((key, value, next)) = self[other].entry_from(position) {
                self.release(mark, &[key, value]);
                self.dict_set(
                    dict,
                    Key { value: key, hash: Some(self[other].hash_before(next)) },
                    value,
                )?;
                if self[other].len() != length {
                    return Err(Error::runtime("dict mutated during update"));
                }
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
    pub fn set_contains(&mut self, set: Id<Set>, item: impl Into<Key>) -> Result<bool> {
        Ok(self.place(Table::Set(set), self.as_searched(item.into()))?.1.is_some())
    }

    fn as_searched(&self, item: Key) -> Key {
        match self.unwrapped(item.value) {
            Value::Set(set) if self.python_method(item.value, "__hash__").is_none() => {
                Value::FrozenSet(set).into()
            }
            _ => item,
        }
    }

    pub fn set_add(&mut self, set: Id<Set>, item: impl Into<Key>) -> Result<()> {
        let item = item.into();
        let place = self.place(Table::Set(set), item)?;
        self.heap.put_item(set, place, item.value);
        Ok(())
    }

    /// Says whether the item was there.
    pub fn set_discard(&mut self, set: Id<Set>, item: impl Into<Key>) -> Result<bool> {
        let (_, position) = self.place(Table::Set(set), self.as_searched(item.into()))?;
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
        self.for_each_key(items, |vm, item| vm.set_add(set, item))
    }
}
