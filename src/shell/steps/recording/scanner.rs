//! Finds, at each step, the objects that have changed.
//!
//! The machine reports no write. So each object in sight has a copy of its values, against which it
//! is compared, and is only read again if they differ. The part in sight is bounded, so that a step
//! costs the same in a heap of any size.

use rustc_hash::{FxHashMap, FxHashSet};

use super::memory::Memory;
use crate::diagram::{Identity, Item, read};
use crate::runtime::{Id, List, Result, Value, Vm};

const MOST_OBJECTS: usize = 400;
/// Of one object.
const MOST_ITEMS: usize = 1200;
/// Once so many items have been looked at in a step, only the first few of each object are.
const ITEMS_PER_STEP: usize = 4000;
const FEW_ITEMS: usize = 24;
/// What it costs to read a value that only Rust code can put in words, against a number.
const NATIVE_COST: usize = 20;

pub struct Scanner {
    in_sight: FxHashMap<Identity, Sighting>,
    /// Keeps the copies alive, and with them all that is in sight: no address can be reused.
    copies: Id<List>,
    /// How many items have been read in all.
    pub work: usize,
}

struct Sighting {
    /// The object, then its values.
    copy: Id<List>,
    /// The objects that it refers to.
    held: Vec<Value>,
    /// It may change while its values stay the same.
    is_opaque: bool,
}

impl Scanner {
    pub fn new(vm: &mut Vm) -> Self {
        Self { in_sight: FxHashMap::default(), copies: vm.empty_list(), work: 0 }
    }

    /// Notes in `memory` what the objects in `queue` reach, the nearest first.
    pub fn scan(
        &mut self,
        vm: &mut Vm,
        mut queue: Vec<Value>,
        step: u32,
        memory: &mut Memory,
    ) -> Result<()> {
        let mut queued = FxHashSet::default();
        queue.retain(|value| queued.insert(value.address()));
        let (mut copies, mut values, mut looked_at) = (Vec::new(), Vec::new(), 0);
        while let Some(&value) = queue.get(copies.len()) {
            let identity = Identity(value.address());
            let most = if looked_at < ITEMS_PER_STEP { MOST_ITEMS } else { FEW_ITEMS };
            values.clear();
            values.extend([value, most.into()]);
            push_values(vm, value, most, &mut values);
            let is_same = |seen: &Sighting| !seen.is_opaque && vm[seen.copy].0 == values;
            if !self.in_sight.get(&identity).is_some_and(is_same) {
                self.read(vm, &values, most, step, memory)?;
            }
            let seen = &self.in_sight[&identity];
            looked_at += memory.latest(identity).map_or(0, |object| object.items.len());
            copies.push(Value::List(seen.copy));
            let room = MOST_OBJECTS.saturating_sub(queue.len());
            queue.extend(seen.held.iter().filter(|held| queued.insert(held.address())).take(room));
        }
        if self.in_sight.len() > queue.len() {
            let gone = self.in_sight.extract_if(|identity, _| !queued.contains(&identity.0));
            gone.for_each(|(identity, _)| memory.forget(step, identity));
        }
        vm[self.copies].0 = copies;
        Ok(())
    }

    /// `values` start with the object.
    fn read(
        &mut self,
        vm: &mut Vm,
        values: &[Value],
        most: usize,
        step: u32,
        memory: &mut Memory,
    ) -> Result<()> {
        let (value, mut held) = (values[0], Vec::new());
        let identity = Identity(value.address());
        let mut is_opaque = matches!(vm.unwrapped(value), Value::Object(_));
        if let Some(object) = read::object(vm, value, most, &mut held)? {
            let in_words =
                object.items.iter().filter(|item| matches!(item, Item::Other(_))).count();
            is_opaque |= in_words > 0 && values.iter().any(|it| matches!(it, Value::Object(_)));
            self.work += object.items.len() + NATIVE_COST * in_words;
            memory.note(step, identity, object);
        }
        let copy = match self.in_sight.get(&identity) {
            Some(seen) => seen.copy,
            None => {
                // It must outlive a scan that is interrupted.
                let copy = vm.empty_list();
                vm.push(self.copies, Value::List(copy));
                copy
            }
        };
        vm[copy].0 = [values, if is_opaque { &held } else { &[] }].concat();
        self.in_sight.insert(identity, Sighting { copy, held, is_opaque });
        Ok(())
    }
}

/// Adds what tells one state of an object from another, unless only Rust code knows.
fn push_values(vm: &Vm, value: Value, most: usize, values: &mut Vec<Value>) {
    if let Value::Instance(id) = value {
        values.extend(vm.fields(id).take(most).map(|(_, field)| field));
    }
    let length = match vm.unwrapped(value) {
        Value::Dict(id) => {
            values.extend(vm[id].iter().take(most).flat_map(|(key, value)| [key, value]));
            vm[id].len()
        }
        Value::Set(id) | Value::FrozenSet(id) => {
            values.extend(vm[id].iter().take(most));
            vm[id].len()
        }
        other => {
            let items = vm.items(other).unwrap_or_default();
            values.extend(&items[..items.len().min(most)]);
            items.len()
        }
    };
    values.push(length.into());
}
