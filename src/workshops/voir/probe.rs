//! Adds to a snapshot what only the pupil's methods can tell: the order of a stack or a queue, and
//! the text of an object. They run on a copy, in silence, and only if they can reach nothing else.

use rustc_hash::FxHashMap;

use super::harmless::classes_if_harmless;
use crate::diagram::read::{self, Reading};
use crate::diagram::{Identity, Item, Kind, Role};
use crate::runtime::{ClassId, Dict, Name, Result, Value, Vm};
use crate::workshops::copying::deepcopy;
use crate::workshops::structures::{DEFILER, DEPILER, drain};

/// No picture has room for more stacks and queues, nor for more texts.
const MOST_STRUCTURES: usize = 24;
const MOST_CAPTIONS: usize = 300;

pub fn complete(vm: &mut Vm, reading: &mut Reading) -> Result<()> {
    let (mut structures, mut captions) = (0, 0);
    for &value in &reading.values {
        let (identity, mark) = (read::identity(value), vm.pin_mark());
        let object = &reading.snapshot.objects[&identity];
        let has_text =
            |name| matches!(vm.lookup_override(vm.class_of(value), name), Some(Value::Function(_)));
        match (value, object.kind) {
            (Value::Instance(_), Kind::Record(Role::Plain))
                if captions < MOST_CAPTIONS
                    && object.held().next().is_none()
                    && (has_text("__str__") || has_text("__repr__")) =>
            {
                captions += 1;
                let text = on_a_copy(vm, value, |vm, copy, _| vm.text_of(copy))?;
                reading.snapshot.captions.extend(text.map(|text| (identity, text)));
            }
            (Value::Instance(_), Kind::Record(role))
                if role != Role::Plain && structures < MOST_STRUCTURES =>
            {
                structures += 1;
                let items = on_a_copy(vm, value, |vm, copy, originals| {
                    elements(vm, copy, role, originals)
                })?;
                let is_known = |item: &Item| {
                    item.identity().is_none_or(|it| reading.snapshot.objects.contains_key(&it))
                };
                let items = items.filter(|items| items.iter().all(is_known));
                reading.snapshot.elements.extend(items.map(|items| (identity, items)));
            }
            _ => {}
        }
        vm.release(mark, &[]);
    }
    Ok(())
}

/// What each copied object is the copy of.
type Originals = FxHashMap<Identity, Identity>;

/// The latest first.
fn elements(vm: &mut Vm, copy: Value, role: Role, originals: &Originals) -> Result<Vec<Item>> {
    let is_queue = matches!(role, Role::Queue { .. });
    let mut elements = drain(vm, copy, if is_queue { &DEFILER } else { &DEPILER })?;
    if is_queue {
        elements.reverse();
    }
    let original = |element| {
        Ok(match read::item(vm, element)? {
            Item::Ref(copy) => Item::Ref(originals.get(&copy).copied().unwrap_or(copy)),
            item => item,
        })
    };
    elements.into_iter().map(original).collect()
}

/// `None` if the pupil's code could leave a trace, or if it fails.
fn on_a_copy<T>(
    vm: &mut Vm,
    value: Value,
    probe: impl FnOnce(&mut Vm, Value, &Originals) -> Result<T>,
) -> Result<Option<T>> {
    let Some(classes) = classes_if_harmless(vm, value) else { return Ok(None) };
    let before = Vec::from_iter(classes.into_iter().map(|class| (class, attributes(vm, class))));
    let (outcome, _) = vm.capture(|vm| {
        let memo = vm.new_dict(Dict::default());
        let copy = deepcopy(vm, &[value, Value::Dict(memo)])?;
        let pairs = vm[memo].iter().filter_map(|(address, copy)| {
            Some((read::identity(copy), Identity(address.small_int()?.cast_unsigned())))
        });
        let originals = pairs.collect();
        probe(vm, copy, &originals)
    });
    for (class, attributes) in before {
        restore(vm, class, &attributes)?;
    }
    vm.unless_raised(outcome, ClassId::EXCEPTION)
}

fn attributes(vm: &mut Vm, class: ClassId) -> Vec<(Name, Value)> {
    let attributes =
        Vec::from_iter(vm[class].attributes().map(|(name, value)| (name.clone(), value)));
    attributes.iter().for_each(|&(_, value)| _ = vm.pin(value));
    attributes
}

/// A class is not copied, and a method may well count its calls there.
fn restore(vm: &mut Vm, class: ClassId, before: &[(Name, Value)]) -> Result<()> {
    let now = attributes(vm, class);
    for (name, _) in now.iter().filter(|(name, _)| before.iter().all(|(old, _)| old != name)) {
        vm.delete_attr(Value::Class(class), name)?;
    }
    for (name, value) in before.iter().filter(|attribute| !now.contains(attribute)) {
        vm.set_attr(Value::Class(class), name, *value)?;
    }
    Ok(())
}
