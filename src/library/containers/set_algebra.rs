//! Operations between a set and any iterable. Which operand is copied and which is walked decides
//! the order in which the result prints, so each makes the same choices as CPython.

use crate::runtime::{Heap, Id, Key, Result, Set, Value, Vm};

pub fn set_of(vm: &mut Vm, items: Value) -> Result<Id<Set>> {
    let set = vm.new_set(Set::default());
    vm.set_update(set, items).map(|()| set)
}

pub fn copy(vm: &mut Vm, set: Id<Set>) -> Result<Id<Set>> {
    set_of(vm, Value::Set(set))
}

pub fn as_set(heap: &Heap, value: Value) -> Option<Id<Set>> {
    match heap.unwrapped(value) {
        Value::Set(set) | Value::FrozenSet(set) => Some(set),
        _ => None,
    }
}

/// The set of the items that pass a test.
pub fn select(
    vm: &mut Vm,
    items: Value,
    mut test: impl FnMut(&mut Vm, Key) -> Result<bool>,
) -> Result<Id<Set>> {
    let kept = vm.new_set(Set::default());
    vm.for_each_key(
        items,
        |vm, item| if test(vm, item)? { vm.set_add(kept, item) } else { Ok(()) },
    )?;
    Ok(kept)
}

/// The set to search, and what to look for in it: the smaller of two sets.
fn by_size(heap: &Heap, set: Id<Set>, other: Value) -> (Id<Set>, Value) {
    match as_set(heap, other) {
        Some(other) if heap[other].len() > heap[set].len() => (other, Value::Set(set)),
        _ => (set, other),
    }
}

pub fn union(vm: &mut Vm, set: Id<Set>, other: Value) -> Result<Id<Set>> {
    let union = copy(vm, set)?;
    if as_set(vm, other) != Some(set) {
        vm.set_update(union, other)?;
    }
    Ok(union)
}

pub fn intersection(vm: &mut Vm, set: Id<Set>, other: Value) -> Result<Id<Set>> {
    if as_set(vm, other) == Some(set) {
        return copy(vm, set);
    }
    let (searched, walked) = by_size(vm, set, other);
    select(vm, walked, |vm, item| vm.set_contains(searched, item))
}

pub fn quick_intersection(heap: &mut Heap, set: Id<Set>, other: Id<Set>) -> Option<Id<Set>> {
    let (searched, walked) = by_size(heap, set, Value::Set(other));
    let common = heap.add_empty_set();
    heap.quick_select(common, as_set(heap, walked)?, searched, true).map(|()| common)
}

/// Whether a difference picks what is left, rather than taking the others out of a copy.
fn picks_the_rest(length: usize, removed: usize) -> bool {
    length / 4 <= removed
}

pub fn quick_difference(heap: &mut Heap, set: Id<Set>, other: Id<Set>) -> Option<Id<Set>> {
    let rest = picks_the_rest(heap[set].len(), heap[other].len()).then(|| heap.add_empty_set())?;
    heap.quick_select(rest, set, other, false).map(|()| rest)
}

pub fn difference(vm: &mut Vm, set: Id<Set>, other: Value) -> Result<Id<Set>> {
    let table = as_set(vm, other).map_or(other, Value::Set);
    if matches!(table, Value::Set(_) | Value::Dict(_))
        && picks_the_rest(vm[set].len(), vm.len(table)?)
    {
        return select(vm, Value::Set(set), |vm, item| match table {
            Value::Dict(dict) => Ok(vm.dict_get(dict, item)?.is_none()),
            _ => Ok(!vm.set_contains(vm.expect_set(table)?, item)?),
        });
    }
    let rest = copy(vm, set)?;
    remove_all(vm, rest, other).map(|()| rest)
}

pub fn symmetric_difference(vm: &mut Vm, set: Id<Set>, other: Value) -> Result<Id<Set>> {
    let result = set_of(vm, other)?;
    toggle_all(vm, result, Value::Set(set)).map(|()| result)
}

pub fn keep_only(vm: &mut Vm, set: Id<Set>, other: Value) -> Result<()> {
    let common = intersection(vm, set, other)?;
    let common = std::mem::take(&mut vm[common]);
    vm[set].replace_with(common);
    Ok(())
}

pub fn remove_all(vm: &mut Vm, set: Id<Set>, other: Value) -> Result<()> {
    let removed = match as_set(vm, other) {
        Some(other) if other == set => {
            vm[set].replace_with(Set::default());
            return Ok(());
        }
        Some(larger) if vm[larger].len() / 8 > vm[set].len() => {
            Value::Set(intersection(vm, set, other)?)
        }
        _ => other,
    };
    vm.for_each_key(removed, |vm, item| vm.set_discard(set, item).map(drop))?;
    vm[set].tidy();
    Ok(())
}

/// Removes the items that are there, and adds the others.
pub fn toggle_all(vm: &mut Vm, set: Id<Set>, other: Value) -> Result<()> {
    let distinct = match (other, as_set(vm, other)) {
        (_, Some(same)) if same == set => return remove_all(vm, set, other),
        (_, Some(other)) => Value::Set(other),
        (Value::Dict(_), _) => other,
        _ => Value::Set(set_of(vm, other)?),
    };
    vm.for_each_key(distinct, |vm, item| match vm.set_discard(set, item)? {
        true => Ok(()),
        false => vm.set_add(set, item),
    })
}

pub fn is_disjoint(vm: &mut Vm, set: Id<Set>, other: Value) -> Result<bool> {
    let (searched, walked) = by_size(vm, set, other);
    vm.any(walked, |vm, item| vm.set_contains(searched, item)).map(|shares| !shares)
}
