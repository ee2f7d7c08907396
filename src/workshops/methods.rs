//! Finds and calls the method that a verb stands for, on a built-in object or on a pupil's own.

use crate::runtime::{Call, ClassId, Name, Native, Result, Value, Vm, without_accents};

pub fn is_object(value: Value) -> bool {
    matches!(value, Value::Instance(_) | Value::Object(_))
}

pub fn knows(vm: &Vm, object: Value, verb: &Native) -> bool {
    is_object(object) && method(vm, vm.class_of(object), verb).is_some()
}

/// Calls the method that `verb` stands for, however the class of `object` spells it.
pub fn send(vm: &mut Vm, object: Value, verb: &Native, call: Call) -> Result {
    match method(vm, vm.class_of(object), verb) {
        Some(found) => vm.call_found(found, object, call),
        None => {
            let attribute = vm.get_attr(object, verb.name)?;
            vm.call_with(attribute, call)
        }
    }
}

fn method(vm: &Vm, class: ClassId, verb: &Native) -> Option<Value> {
    let by_name = verb.names().find_map(|name| vm.lookup(class, name));
    let found = by_name.or_else(|| Some(spelt_otherwise(vm, class, verb)?.1));
    found.filter(|&found| vm.is_callable(found))
}

/// A pupil's own method for `verb`, and its name: `dépiler`, `estVide` and `Empiler` all count.
pub fn spelt_otherwise<'a>(vm: &'a Vm, class: ClassId, verb: &Native) -> Option<(&'a Name, Value)> {
    let plain = |name: &str| without_accents(name).to_lowercase().replace('_', "");
    let attributes = vm.ancestry(class).flat_map(|class| vm[class].attributes());
    let mut public = attributes.filter(|(name, _)| !name.starts_with('_'));
    public.find(|(name, _)| verb.names().any(|spelling| plain(spelling) == plain(name)))
}
