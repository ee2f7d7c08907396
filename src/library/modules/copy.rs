//! `copy`. An object written in Rust is copied by its `__copy__` and `__deepcopy__`, which need
//! not care about subclasses.

use crate::library::containers::copy_dict;
use crate::library::only_argument;
use crate::runtime::{
    Args, Call, ClassId, Dict, Error, Exception, Id, Instance, List, Native, NativeModule, Param,
    Result, Set, Slice, Value, Vm,
};

pub static MODULE: NativeModule = NativeModule {
    functions: &[&[
        Native::function("copy", &[Param::required("x")], |vm, args| copy(vm, args[0])),
        Native::function(
            "deepcopy",
            &[Param::required("x"), Param::optional("memo")],
            |vm, args| {
                let memo = match args.given(1) {
                    Some(memo) => vm.expect_dict(memo)?,
                    None => vm.new_dict(Dict::default()),
                };
                deep_copy(vm, args[0], memo)
            },
        ),
        Native::function("replace", &[Param::rest("obj"), Param::keywords("changes")], replace),
    ]],
    absent: &["Error"],
    ..NativeModule::new("copy")
};

pub fn deep_copy(vm: &mut Vm, value: Value, memo: Id<Dict>) -> Result {
    Copier::new(vm, memo)?.copy(vm, value)
}

fn replace(vm: &mut Vm, args: &Args) -> Result {
    let object = only_argument("replace", args)?;
    let Some(method) = vm.lookup_override(vm.class_of(object), "__replace__") else {
        return Err(Error::type_error(format!(
            "replace() does not support {} objects",
            vm.type_name(object)
        )));
    };
    vm.call_found(method, object, Call { positional: &[], ..args.forwarded() })
}

/// Calls a special method, if it is written in Python.
fn own_way(
    vm: &mut Vm,
    object: Value,
    name: &'static str,
    args: &[Value],
) -> Result<Option<Value>> {
    match vm.lookup_override(vm.class_of(object), name) {
        None | Some(Value::Native(_)) => Ok(None),
        Some(method) => vm.call_found(method, object, Call::new(args)).map(Some),
    }
}

fn copy(vm: &mut Vm, value: Value) -> Result {
    match value {
        Value::List(_) => vm.collect_list(value).map(Value::List),
        Value::Dict(dict) => copy_dict(vm, dict).map(Value::Dict),
        Value::Set(_) => vm.call(Value::Class(ClassId::SET), &[value]),
        Value::Object(_) => copy_native(vm, value),
        Value::Generator(_) => Err(Error::type_error("cannot pickle 'generator' object")),
        Value::Module(_) => Err(Error::type_error("cannot pickle 'module' object")),
        Value::Instance(_) if let Some(copy) = own_way(vm, value, "__copy__", &[])? => Ok(copy),
        Value::Instance(instance) => copy_instance(vm, instance, None),
        _ => Ok(value),
    }
}

fn copy_native(vm: &mut Vm, object: Value) -> Result {
    if let Some(Exception { args, .. }) = vm.state(object) {
        let exception = Exception { args: args.clone(), ..Exception::default() };
        return Ok(vm.new_object_of(ClassId::OBJECT, exception));
    }
    if let Some(copy) = vm.call_special(object, "__copy__", &[])? {
        return Ok(copy);
    }
    // What is hashed by its value never changes; nor does what stands for a function.
    let has = |name| vm.lookup_override(vm.class_of(object), name).is_some();
    let is_constant =
        has("__call__") || [ClassId::SLICE, ClassId::PROPERTY].contains(&vm.class_of(object));
    if is_constant || (has("__hash__") && vm.hash(object).is_ok()) {
        return Ok(object);
    }
    Err(Error::unsupported(&format!("la copie d'un objet {}", vm.type_name(object))))
}

/// A deep copy has a `copier`, for the parts of the instance.
fn copy_instance(vm: &mut Vm, instance: Id<Instance>, copier: Option<Copier>) -> Result {
    const PICKLE_PROTOCOL: Value = Value::Int(4);
    let original = Value::Instance(instance);
    for (hook, args) in [("__reduce_ex__", &[PICKLE_PROTOCOL][..]), ("__reduce__", &[])] {
        if let Some(recipe) = own_way(vm, original, hook, args)? {
            return follow_recipe(vm, original, recipe, copier);
        }
    }
    let bare = vm.new_bare_instance(vm[instance].class, Value::Unbound);
    let Value::Instance(twin) =
        copier.map_or(Ok(bare), |copier| copier.remember(vm, original, bare))?
    else {
        return Ok(bare);
    };
    let base = vm[instance].base;
    vm[twin].base = match copier {
        Some(copier) => copier.copy(vm, base)?,
        None => copy(vm, base)?,
    };
    if ["__getstate__", "__setstate__"]
        .into_iter()
        .any(|hook| vm.python_method(original, hook).is_some())
    {
        let state = vm.call_method(original, "__getstate__", &[])?;
        return restore(vm, bare, state, copier).map(|()| bare);
    }
    let fields: Vec<_> = vm.fields(instance).map(|(name, value)| (name.clone(), value)).collect();
    fields.iter().for_each(|&(_, value)| _ = vm.pin(value));
    for (name, value) in fields {
        let value = part(vm, value, copier)?;
        vm.set_field(twin, &name, value);
    }
    Ok(bare)
}

fn part(vm: &mut Vm, value: Value, copier: Option<Copier>) -> Result {
    copier.map_or(Ok(value), |copier| copier.copy(vm, value))
}

/// What `__reduce__` returns: a function and its arguments, then perhaps a state, items and entries.
fn follow_recipe(vm: &mut Vm, original: Value, recipe: Value, copier: Option<Copier>) -> Result {
    if vm.as_str(recipe).is_some() {
        return Ok(original);
    }
    let [build, args, ref rest @ ..] = *vm.collect(recipe)? else { return Err(bad_recipe()) };
    if rest.len() > 3 {
        return Err(bad_recipe());
    }
    let [state, items, entries] =
        [0, 1, 2].map(|at| rest.get(at).copied().filter(|given| !given.is_none()));
    let args = vm.collect(args)?.into_iter().map(|arg| part(vm, arg, copier));
    let args = args.collect::<Result<Vec<_>>>()?;
    let copy = vm.call(build, &args)?;
    copier.map(|copier| copier.remember(vm, original, copy)).transpose()?;
    restore(vm, copy, state.unwrap_or(Value::None), copier)?;
    if let Some(items) = items {
        vm.for_each(items, |vm, item| {
            let item = part(vm, item, copier)?;
            vm.call_method(copy, "append", &[item]).map(drop)
        })?;
    }
    if let Some(entries) = entries {
        vm.for_each(entries, |vm, entry| {
            let entry = vm.unpack(entry, 2)?;
            let (key, value) = (part(vm, entry[0], copier)?, part(vm, entry[1], copier)?);
            vm.set_item(copy, key, value)
        })?;
    }
    Ok(copy)
}

fn bad_recipe() -> Error {
    Error::type_error("__reduce__ must return a string, or from 2 to 5 items")
}

/// A state is for `__setstate__`, or else is a dict of attributes, or a pair of those.
fn restore(vm: &mut Vm, copy: Value, state: Value, copier: Option<Copier>) -> Result<()> {
    let state = part(vm, state, copier)?;
    if state.is_none() || vm.call_special(copy, "__setstate__", &[state])?.is_some() {
        return Ok(());
    }
    let groups = if let Value::Tuple(_) = state { vm.collect(state)? } else { vec![state] };
    groups.into_iter().filter(|group| !group.is_none()).try_for_each(|group| {
        vm.for_each(group, |vm, key| {
            let (name, value) = (vm.text_of(key)?, vm.get_item(group, key)?);
            vm.builtin_set_attr(copy, &name, value)
        })
    })
}

#[derive(Clone, Copy)]
struct Copier {
    /// From the `id` of each original to its copy.
    memo: Id<Dict>,
    /// Kept alive, so that no other object gets their `id`.
    originals: Id<List>,
}

/// The key of a value in a memo.
pub fn id(value: Value) -> Value {
    Value::Int(value.address() as i64)
}

impl Copier {
    fn new(vm: &mut Vm, memo: Id<Dict>) -> Result<Self> {
        let key = id(Value::Dict(memo));
        let originals = match vm.dict_get(memo, key)? {
            Some(Value::List(originals)) => originals,
            _ => vm.empty_list(),
        };
        vm.dict_set(memo, key, Value::List(originals)).map(|()| Self { memo, originals })
    }

    #[inline]
    fn copy(self, vm: &mut Vm, value: Value) -> Result {
        use Value::{Dict, FrozenSet, Generator, Instance, List, Module, Object, Set, Tuple};
        match value {
            List(_) | Tuple(_) | Dict(_) | Set(_) | FrozenSet(_) | Instance(_) | Object(_) => {
                match vm.dict_get(self.memo, id(value))? {
                    Some(copy) => Ok(copy),
                    None => vm.nested(|vm| self.copy_anew(vm, value)),
                }
            }
            Value::Bound(bound) => {
                let receiver = vm.nested(|vm| self.copy(vm, vm[bound].receiver))?;
                Ok(vm.new_bound(vm[bound].function, receiver))
            }
            Generator(_) | Module(_) => copy(vm, value),
            _ => Ok(value),
        }
    }

    /// To be called before the contents are copied, since they may lead back to the original.
    fn remember(self, vm: &mut Vm, original: Value, copy: Value) -> Result {
        vm.push(self.originals, original);
        vm.dict_set(self.memo, id(original), copy).map(|()| copy)
    }

    fn copy_anew(self, vm: &mut Vm, value: Value) -> Result {
        vm.pin(value);
        match value {
            Value::Tuple(_) => self.copy_tuple(vm, value),
            Value::Instance(instance) => {
                if let Some(copy) = own_way(vm, value, "__deepcopy__", &[Value::Dict(self.memo)])? {
                    return self.remember(vm, value, copy);
                }
                copy_instance(vm, instance, Some(self))
            }
            Value::Object(_) if let Some(&Slice(bounds)) = vm.state(value) => {
                let [start, stop, step] = bounds.map(|bound| self.copy(vm, bound));
                Ok(vm.new_object_of(ClassId::SLICE, Slice([start?, stop?, step?])))
            }
            Value::Object(_) => self.copy_native(vm, value),
            _ => self.copy_container(vm, value),
        }
    }

    fn copy_tuple(self, vm: &mut Vm, tuple: Value) -> Result {
        let items = vm.collect(tuple)?;
        let copies: Vec<_> =
            items.iter().map(|&item| self.copy(vm, item)).collect::<Result<_>>()?;
        let copy = match vm.dict_get(self.memo, id(tuple))? {
            Some(made_meanwhile) => made_meanwhile,
            None if copies == items => return Ok(tuple),
            None => vm.new_tuple_from(copies),
        };
        self.remember(vm, tuple, copy)
    }

    fn copy_native(self, vm: &mut Vm, object: Value) -> Result {
        let copy = match vm.call_special(object, "__deepcopy__", &[Value::Dict(self.memo)])? {
            Some(copy) => copy,
            None => match copy_native(vm, object)? {
                // From the stand-in for a `__dict__`.
                variables @ Value::Dict(_) => self.copy(vm, variables)?,
                copy => copy,
            },
        };
        self.remember(vm, object, copy)
    }

    fn copy_container(self, vm: &mut Vm, container: Value) -> Result {
        let copy = match container {
            Value::List(_) => Value::List(vm.empty_list()),
            Value::Dict(_) => Value::Dict(vm.new_dict(Dict::default())),
            Value::Set(_) => Value::Set(vm.new_set(Set::default())),
            _ => Value::FrozenSet(vm.new_set(Set::default())),
        };
        self.remember(vm, container, copy)?;
        vm.for_each(container, |vm, original| {
            let item = self.copy(vm, original)?;
            match copy {
                Value::List(list) => vm.push(list, item),
                Value::Dict(dict) => {
                    let value = vm.builtin_item(container, original)?;
                    let value = self.copy(vm, value)?;
                    vm.dict_set(dict, item, value)?;
                }
                _ => vm.set_add(vm.expect_set(copy)?, item)?,
            }
            Ok(())
        })?;
        Ok(copy)
    }
}
