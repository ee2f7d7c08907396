//! Whether the methods of an object can be run on its copy without leaving a trace.
//!
//! They must reach nothing but the copy: a global list, a closure, `random` or `input` would feel it.

use rustc_hash::FxHashSet;

use crate::runtime::{Builtin, ClassId, Code, Descriptor, ModuleId, Portrait, Value, Vm};
use crate::workshops::structures::{is_structure, trace};

/// Copying more objects would be felt.
const MOST_OBJECTS: usize = 5_000;

/// The built-in names that depend on their arguments alone. What `print` writes is captured.
const PURE: &str = "abs all any bool chr classmethod creer_file creer_pile dict divmod enumerate \
                    File float format hasattr int isinstance iter len list map max min next \
                    NotImplemented object ord Pile print property range repr reversed round set \
                    sorted staticmethod str sum super tuple type zip";

/// The attributes that lead out of an object, and the methods that could keep it from being copied.
const WAYS_OUT: [&str; 9] = [
    "__closure__",
    "__deepcopy__",
    "__dict__",
    "__getstate__",
    "__globals__",
    "__new__",
    "__reduce__",
    "__reduce_ex__",
    "__subclasses__",
];

/// The pupil's classes that its methods can reach, unless they can reach anything else that changes.
pub fn classes_if_harmless(vm: &Vm, object: Value) -> Option<Vec<ClassId>> {
    let (mut seen, mut waiting, mut classes) = (FxHashSet::default(), vec![object], Vec::new());
    while let Some(value) = waiting.pop() {
        if is_constant(value) || !seen.insert(value.address()) {
            continue;
        }
        if let Value::Class(class) = value {
            classes.extend(vm.ancestry(class).filter(|&class| !vm[class].is_builtin()));
        }
        waiting.extend(reached_from(vm, value).filter(|_| seen.len() <= MOST_OBJECTS)?);
    }
    Some(classes)
}

/// `None` if code that is reached from `value` could change something that is not copied with it.
fn reached_from(vm: &Vm, value: Value) -> Option<Vec<Value>> {
    Some(match value {
        Value::Instance(id) => {
            let fields = vm.fields(id).map(|(_, field)| field);
            fields.chain([Value::Class(vm[id].class), vm[id].base]).collect()
        }
        Value::Dict(id) => vm[id].iter().flat_map(|(key, value)| [key, value]).collect(),
        Value::Set(id) | Value::FrozenSet(id) => vm[id].iter().collect(),
        Value::List(_) | Value::Tuple(_) => vm.items(value)?.to_vec(),
        Value::Class(class) => {
            let own = vm.ancestry(class).filter(|&class| !vm[class].is_builtin());
            let mut reached = Vec::new();
            for (name, value) in own.flat_map(|class| vm[class].attributes()) {
                match shared_code(vm, value) {
                    _ if WAYS_OUT.contains(&&**name) => return None,
                    None if name.starts_with("__")
                        && name.ends_with("__")
                        && !vm.is_callable(value) => {}
                    code => reached.extend(code?),
                }
            }
            reached
        }
        Value::Function(id) => {
            let (function, mut reached) = (&vm[id], Vec::new());
            for value in function.defaults.iter().copied().chain(vm.captured(id)) {
                reached.extend(shared_code(vm, value)?);
            }
            let is_bare = function.attributes.is_none() && !vm.code_of(id).changes_its_closure();
            add_globals(vm, vm.code_of(id), vm.module_of(id), &mut reached).filter(|()| is_bare)?;
            reached
        }
        Value::Object(_) => match vm.portrait(value, usize::MAX) {
            Some(Portrait::Row { items, .. } | Portrait::Stack { items, .. }) => items,
            Some(Portrait::Queue { entry, exit }) => vec![entry.1, exit.1],
            _ => vm.lookup(vm.class_of(value), "__copy__").map(|_| Vec::new())?,
        },
        _ => return None,
    })
}

/// For a value that the copy shares with the original, the code that it leads to. `None` if it can change.
fn shared_code(vm: &Vm, value: Value) -> Option<Vec<Value>> {
    let value = trace::unspied(vm, value);
    match (value, vm.state::<Descriptor>(value)) {
        (Value::Class(_) | Value::Function(_), _) => Some(vec![value]),
        (_, Some(&Descriptor::Property { get, set, delete, .. })) => Some(vec![get, set, delete]),
        (_, Some(&(Descriptor::StaticMethod(it) | Descriptor::ClassMethod(it)))) => Some(vec![it]),
        (Value::Tuple(id), _) => vm[id].iter().copied().all(is_constant).then(Vec::new),
        _ => is_constant(value).then(Vec::new),
    }
}

fn add_globals(vm: &Vm, code: &Code, module: ModuleId, found: &mut Vec<Value>) -> Option<()> {
    if code.changes_its_module() || code.sites.iter().any(|name| WAYS_OUT.contains(&&**name)) {
        return None;
    }
    for name in &code.globals {
        match vm.global(module, name) {
            Some(value) => found.extend(shared_code(vm, value)?),
            None => is_pure(vm, name).then_some(())?,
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
    use Value::{BigInt, Bytes, Ellipsis, False, Float, Int, None, Range, Str, True, Unbound};
    matches!(
        value,
        Unbound
            | None
            | False
            | True
            | Ellipsis
            | Int(_)
            | BigInt(_)
            | Float(_)
            | Str(_)
            | Bytes(_)
            | Range(_)
    )
}

/// For a pupil's stack or queue with no container of its own, those of its class and those
/// that its methods name.
pub fn stores_outside(vm: &Vm, value: Value) -> Vec<(String, Value)> {
    let is_store = |value| {
        matches!(value, Value::List(_) | Value::Dict(_) | Value::Object(_) | Value::Instance(_))
            && shared_code(vm, value).is_none()
    };
    let Value::Instance(id) = value else { return Vec::new() };
    if !is_structure(vm, value)
        || !vm[id].base.is_unbound()
        || vm.fields(id).any(|(_, field)| is_store(field))
    {
        return Vec::new();
    }
    let mut stores: Vec<(String, Value)> = Vec::new();
    for class in vm.ancestry(vm[id].class) {
        for (name, attribute) in vm[class].attributes().filter(|(name, _)| !name.ends_with("__")) {
            stores.push((format!("{}.{name}", vm[class].name), attribute));
            if let Value::Function(method) = attribute {
                let global =
                    |name: &str| Some((name.to_owned(), vm.global(vm.module_of(method), name)?));
                let code = vm.code_of(method);
                stores.extend(code.globals.iter().filter_map(|name| global(name)));
                let captured =
                    code.locals.iter().filter(|local| local.register >= code.first_captured);
                stores
                    .extend(captured.map(|local| local.name.to_string()).zip(vm.captured(method)));
            }
        }
    }
    stores.retain(|&(_, value)| is_store(value));
    stores
}
