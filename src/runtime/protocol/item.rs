//! `container[index]`: reading, assigning and deleting.

use super::{QUICK_ITEMS, has_own_protocols};
use crate::runtime::{
    Access, ClassId, Complaint, Error, Heap, Result, Slice, Str, Value, Vm, position_or_beyond,
};

/// Counts a negative index from the end. What is out of range stays so.
#[inline(always)]
fn offset(index: i64, length: usize) -> usize {
    position_or_beyond(if index < 0 { index.wrapping_add(length as i64) } else { index })
}

impl Heap {
    /// An item of a list or a tuple.
    #[inline(always)]
    pub fn item_by_index(&self, sequence: Value, index: i64) -> Option<Value> {
        let items = self.items(sequence)?;
        if let Some(&item) = items.get(position_or_beyond(index)) {
            return Some(item);
        }
        std::hint::cold_path();
        items.get(offset(index, items.len())).copied()
    }

    #[inline(always)]
    pub fn quick_item(&mut self, container: Value, index: Value) -> Option<Value> {
        match (container, index) {
            (Value::Dict(dict), key) => self.plain_dict_get(dict, key)?,
            (Value::Str(id), Value::Int(index))
                if let bytes = self.str(id).as_bytes()
                    && bytes.len() == self[id].chars() =>
            {
                Str::ascii(*bytes.get(offset(index, bytes.len()))?).map(Value::Str)
            }
            _ => self.quick_item_of_any(container, index),
        }
    }

    #[inline(never)]
    fn quick_item_of_any(&mut self, container: Value, index: Value) -> Option<Value> {
        match (container, index) {
            (Value::List(_) | Value::Tuple(_), Value::Int(index)) => {
                self.item_by_index(container, index)
            }
            (Value::Instance(id), _) => self.quick_item(self.plain_container(id)?, index),
            (Value::Str(id), Value::Int(index)) => {
                let c = self.char_at(id, offset(index, self[id].chars()))?;
                Some(Value::Str(self.add_char(c)))
            }
            (Value::Bytes(id), Value::Int(index)) => {
                self[id].0.get(offset(index, self[id].0.len())).map(|&byte| Value::Int(byte.into()))
            }
            (Value::Range(id), Value::Int(index)) => {
                let (range, count) = (self[id], self[id].count());
                let index = if index < 0 {
                    count.checked_add_signed(index)?
                } else {
                    index.cast_unsigned()
                };
                (index < count).then(|| Value::Int(range.nth(index)))
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn quick_set_item(&mut self, container: Value, index: Value, value: Value) -> Option<()> {
        match (container, index) {
            (Value::List(id), Value::Int(index)) => {
                let items = self.list_to_store(id, value);
                let at = offset(index, items.len());
                items.get_mut(at).map(|place| *place = value)
            }
            (Value::Dict(dict), key) => self.quick_dict_set(dict, key, value),
            (Value::List(list), Value::Object(_)) => {
                self.quick_set_slice(list, *self.state(index)?, value)
            }
            (Value::Instance(id), key) if let Value::Dict(dict) = self.plain_container(id)? => {
                self.quick_dict_set(dict, key, value)
            }
            _ => None,
        }
    }

    /// Takes an item out of a dict, or out of a list where that moves few others.
    pub fn quick_remove(&mut self, container: Value, index: Value) -> Option<Value> {
        match (container, index) {
            (Value::List(id), Value::Int(index)) => {
                let at = offset(index, self[id].len());
                let moved = self[id].len().checked_sub(at)?;
                self.spend(moved.min(QUICK_ITEMS));
                (1..=QUICK_ITEMS)
                    .contains(&moved)
                    .then(|| self.list_to_store(id, Value::None).remove(at))
            }
            (Value::Dict(dict), key) => self.quick_dict_remove(dict, key),
            _ => None,
        }
    }
}

impl Vm {
    pub fn get_item(&mut self, container: Value, index: Value) -> Result {
        if has_own_protocols(container)
            && let Some(item) = self.call_special(container, "__getitem__", &[index])?
        {
            return Ok(item);
        }
        self.builtin_item(container, index)
    }

    pub fn builtin_item(&mut self, container: Value, index: Value) -> Result {
        self.pace()?;
        let inner = self.unwrapped(container);
        match inner {
            Value::Dict(dict) => {
                let found = match self.dict_get(dict, index)? {
                    None if inner != container => {
                        self.call_special(container, "__missing__", &[index])?
                    }
                    found => found,
                };
                return found.ok_or_else(|| self.error_with(ClassId::KEY_ERROR, &[index]));
            }
            Value::Class(class) => return self.class_item(class, index),
            Value::List(_)
            | Value::Tuple(_)
            | Value::Str(_)
            | Value::Range(_)
            | Value::Bytes(_) => {}
            _ => return Err(self.lacks(container, Access::Read)),
        }
        if let Some(&slice) = self.state::<Slice>(index) {
            return self.get_slice(inner, slice);
        }
        let index = self.sequence_index(inner, index)?;
        let item = self.heap.quick_item(inner, Value::Int(index));
        item.map(|item| self.pin(item))
            .ok_or_else(|| Complaint::OutOfRange(self.class_of(inner)).into())
    }

    /// `list[int]`
    fn class_item(&mut self, class: ClassId, index: Value) -> Result {
        let Some(found) = self.lookup(class, "__class_getitem__") else {
            return Err(Complaint::ClassWithoutItems(class).into());
        };
        self.call_class_hook(found, class, &[index])
    }

    pub fn set_item(&mut self, container: Value, index: Value, value: Value) -> Result<()> {
        if has_own_protocols(container)
            && self.call_special(container, "__setitem__", &[index, value])?.is_some()
        {
            return Ok(());
        }
        self.builtin_set_item(container, index, value)
    }

    pub fn builtin_set_item(&mut self, container: Value, index: Value, value: Value) -> Result<()> {
        match (self.unwrapped(container), self.state::<Slice>(index).copied()) {
            (Value::Dict(dict), _) => self.dict_set(dict, index, value),
            (Value::List(list), Some(slice)) => self.set_slice(list, slice, value),
            (list @ Value::List(_), None) => {
                let index = Value::Int(self.sequence_index(list, index)?);
                self.heap.quick_set_item(list, index, value).ok_or_else(assignment_out_of_range)
            }
            _ => Err(self.lacks(container, Access::Write)),
        }
    }

    pub fn delete_item(&mut self, container: Value, index: Value) -> Result<()> {
        if has_own_protocols(container)
            && self.call_special(container, "__delitem__", &[index])?.is_some()
        {
            return Ok(());
        }
        self.builtin_delete_item(container, index)
    }

    pub fn builtin_delete_item(&mut self, container: Value, index: Value) -> Result<()> {
        match (self.unwrapped(container), self.state::<Slice>(index).copied()) {
            (Value::Dict(dict), _) => self
                .dict_remove(dict, index)?
                .map(drop)
                .ok_or_else(|| self.error_with(ClassId::KEY_ERROR, &[index])),
            (Value::List(list), Some(slice)) => self.delete_slice(list, slice),
            (Value::List(list), None) => {
                let at = offset(self.sequence_index(Value::List(list), index)?, self[list].len());
                let moved = self[list].len().checked_sub(at).filter(|&moved| moved > 0);
                let moved = moved.ok_or_else(assignment_out_of_range)?;
                self[list].remove(at);
                self.spend(moved)
            }
            (
                Value::Tuple(_) | Value::Str(_) | Value::Bytes(_) | Value::Range(_) | Value::Set(_),
                None,
            ) => Err(self.lacks(container, Access::DeleteFromSequence)),
            _ => Err(self.lacks(container, Access::Delete)),
        }
    }

    fn sequence_index(&mut self, sequence: Value, index: Value) -> Result<i64> {
        let Some(integer) = self.try_index(index)? else {
            let (sequence, index) = (self.class_of(sequence), self.class_of(index));
            return Err(Complaint::IndexType { sequence, index }.into());
        };
        integer
            .small_int()
            .ok_or_else(|| Error::index("cannot fit 'int' into an index-sized integer"))
    }

    #[cold]
    fn lacks(&self, value: Value, access: Access) -> Error {
        Complaint::NoItems { class: self.class_of(value), access }.into()
    }
}

fn assignment_out_of_range() -> Error {
    Complaint::AssignmentOutOfRange.into()
}
