//! `dir`.

use std::collections::BTreeSet;

use super::namespace::{locals, variables};
use crate::runtime::{Args, ClassId, Name, Native, Param, Result, Value, Vm};

pub static FUNCTIONS: [Native; 1] = [Native::function("dir", &[Param::optional("object")], dir)];

fn dir(vm: &mut Vm, args: &Args) -> Result {
    let listed = match args.get(0) {
        None => locals(vm)?,
        Some(object) if let Some(listed) = vm.call_special(object, "__dir__", &[])? => listed,
        Some(object) => attribute_list(vm, object)?,
    };
    let names = Value::List(vm.collect_list(listed)?);
    vm.call_method(names, "sort", &[]).map(|_| names)
}

/// `object.__dir__`
pub fn attribute_list(vm: &mut Vm, object: Value) -> Result {
    let mut names = match object {
        Value::Module(_) => BTreeSet::new(),
        Value::Class(class) => inherited_names(vm, class),
        _ => inherited_names(vm, vm.class_of(object)),
    };
    if !matches!(object, Value::Class(_)) {
        names.extend(variables(vm, object)?.into_iter().map(|(name, _)| name));
    }
    let names = names.iter().map(|name| vm.new_str(name)).collect();
    Ok(vm.new_list(names))
}

fn inherited_names(vm: &Vm, class: ClassId) -> BTreeSet<Name> {
    // `object` holds these three for the classes that have them.
    let applies = |name: &&str| match *name {
        "__module__" => !vm[class].is_builtin() || class == ClassId::FUNCTION,
        "__dict__" => vm.has_dict(class) || class == ClassId::FUNCTION,
        "__weakref__" => vm.has_dict(class) && !vm[class].is_builtin(),
        _ => true,
    };
    let mut names: BTreeSet<_> = vm.slot_names(class).cloned().collect();
    for class in vm.ancestry(class).map(|class| &vm[class]) {
        names.extend(class.attributes().map(|(name, _)| Name::clone(name)));
        if let Some(native) = class.native {
            let properties = native.properties.iter().map(|property| property.name);
            let methods = native.all_methods().flat_map(Native::names);
            names.extend(methods.chain(properties).filter(applies).map(Name::from));
        }
    }
    names
}
