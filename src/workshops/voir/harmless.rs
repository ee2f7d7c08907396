//! Whether an object can be drawn without being asked.
//!
//! Reading a pupil's structure runs its methods on a copy. That leaves no trace only if they reach
//! nothing but the copy: a counter of operations, `random` or `input` would feel it.

use rustc_hash::FxHashSet;

use crate::runtime::{Builtin, Code, ModuleId, Value, Vm};
use crate::workshops::structures::{piles_of, stacked};

/// Beyond this many objects, drawing after each entry would be felt too.
const MOST_OBJECTS: usize = 5_000;

/// The built-in names that depend on their arguments alone. What `print` writes is captured.
const PURE: &str = "abs all any bool chr classmethod creer_file creer_pile dict enumerate File \
                    float format getattr hasattr int isinstance iter len list map max min next \
                    NotImplemented object ord Pile print property range repr reversed round set \
                    sorted staticmethod str sum super tuple type zip";

pub fn is_harmless(vm: &Vm, object: Value) -> bool {
    let (mut seen, mut waiting) = (FxHashSet::default(), vec![object]);
    while let Some(value) = waiting.pop() {
        if is_constant(value) || !seen.insert(value.address()) {
            continue;
        }
        match reached_from(vm, value) {
            Some(others) if seen.len() <= MOST_OBJECTS => waiting.extend(others),
            _ => return false,
        }
    }
    true
}

/// `None` if code that is reached from `value` could change something that is not copied with it.
fn reached_from(vm: &Vm, value: Value) -> Option<Vec<Value>> {
    Some(match value {
        Value::Instance(id) => {
            let fields = vm.fields(id).map(|(_, field)| field);
            fields.chain([Value::Class(vm[id].class), vm[id].base]).collect()
        }
        Value::Dict(id) => vm[id].iter().flat_map(|(key, value)| [key, value]).collect(),
        Value::Class(class) => {
            let own = vm.ancestry(class).filter(|&class| !vm[class].is_builtin());
            let attributes = own.flat_map(|class| vm[class].attributes());
            // A class is not copied, so even a number in it could be counted up.
            let methods = attributes.filter_map(|(name, value)| match value {
                Value::Function(_) => Some(Some(value)),
                _ => (!name.starts_with("__")).then_some(None),
            });
            return methods.collect();
        }
        Value::Function(id) => {
            let mut globals = Vec::new();
            add_globals(vm, vm.code_of(id), vm.module_of(id), &mut globals)?;
            globals
        }
        Value::Bound(_) | Value::Generator(_) | Value::Module(_) => return None,
        _ => match vm.items(value) {
            Some(items) => items.to_vec(),
            None => stacked(vm, value)
                .unwrap_or_else(|| piles_of(vm, value).into_iter().map(|(_, pile)| pile).collect()),
        },
    })
}

fn add_globals(vm: &Vm, code: &Code, module: ModuleId, found: &mut Vec<Value>) -> Option<()> {
    if code.changes_its_module() {
        return None;
    }
    for name in &code.globals {
        match vm.global(module, name) {
            Some(value @ (Value::Class(_) | Value::Function(_))) => found.push(value),
            Some(value) if is_constant(value) => {}
            None if is_pure(vm, name) => {}
            _ => return None,
        }
    }
    code.children.iter().try_for_each(|child| add_globals(vm, child, module, found))
}

/// A name that nothing defines only raises an error.
fn is_pure(vm: &Vm, name: &str) -> bool {
    matches!(vm.registry().builtin(name), None | Some(Builtin::Exception(_)))
        || PURE.split_whitespace().any(|pure| pure == name)
}

fn is_constant(value: Value) -> bool {
    use Value::{BigInt, False, Float, Int, None, Str, True, Unbound};
    matches!(value, Unbound | None | False | True | Int(_) | BigInt(_) | Float(_) | Str(_))
}
