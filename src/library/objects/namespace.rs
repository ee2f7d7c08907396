//! Variables seen as a dict: `__dict__`, `vars`, `globals`, `locals` and `dir`.
//!
//! Attributes and globals live in slots, so that dict is a stand-in. Each of its methods runs on a
//! real dict built for the occasion, and what it changes there is written back.

use std::collections::BTreeSet;

use super::functions::ANY_ARGUMENTS;
use crate::library::containers::special::UNHASHABLE;
use crate::runtime::{
    Args, Call, ClassId, Dict, Error, Id, Keyword, Lineage, Name, Native, NativeClass, Param,
    Property, Result, State, Tracer, Value, Vm,
};

/// The variables of this instance, module or class.
#[derive(Clone, Copy)]
pub struct Namespace(pub Value);

impl State for Namespace {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.0);
    }
}

pub static FUNCTIONS: [Native; 4] = [
    Native::function("globals", &[], |vm, _| dict_of(vm, Value::Module(vm.calling_module()))),
    Native::function("locals", &[], |vm, _| locals(vm)),
    Native::function("vars", &[Param::optional("object")], |vm, args| {
        let Some(object) = args.get(0) else { return locals(vm) };
        let lacking = || Error::type_error("vars() argument must have __dict__ attribute");
        vm.find_attr(object, "__dict__")?.ok_or_else(lacking)
    }),
    Native::function("dir", &[Param::optional("object")], dir),
];

pub const DICT_ATTRIBUTE: Property = Property::new("__dict__", dict_of).setter(|vm, owner, new| {
    let variables = dict_of(vm, owner)?;
    let entries = vm.call(Value::Class(ClassId::DICT), &[new])?;
    vm.call_method(variables, "clear", &[])?;
    vm.call_method(variables, "update", &[entries]).map(drop)
});

pub static MODULE: NativeClass =
    NativeClass { properties: &[DICT_ATTRIBUTE], ..NativeClass::core("module", ClassId::MODULE) };

static VARIABLES: NativeClass = NativeClass {
    lineage: Lineage::Extends(ClassId::DICT),
    methods: &[&READING, &WRITING, &[Native::method("__repr__", &[], show), UNHASHABLE]],
    ..NativeClass::new("dict")
};

static CLASS_VARIABLES: NativeClass = NativeClass {
    methods: &[
        &READING,
        &[
            Native::method("__str__", &[], show),
            Native::method("__repr__", &[], |vm, args| {
                let entries = vm.text_of(args[0])?;
                Ok(vm.new_string(format!("mappingproxy({entries})")))
            }),
        ],
    ],
    ..NativeClass::new("mappingproxy")
};

macro_rules! relayed {
    ($relay:ident: $($name:literal)*) => {
        [$(Native::method($name, ANY_ARGUMENTS, |vm, args| $relay(vm, args, $name))),*]
    };
}

static READING: [Native; 15] = relayed!(read:
    "__getitem__" "__contains__" "__len__" "__iter__" "__reversed__" "__eq__" "__ne__" "__or__"
    "__ror__" "get" "keys" "values" "items" "copy" "__copy__"
);

static WRITING: [Native; 8] = relayed!(write:
    "__setitem__" "__delitem__" "__ior__" "setdefault" "pop" "popitem" "update" "clear"
);

fn dict_of(vm: &mut Vm, owner: Value) -> Result {
    match owner {
        Value::Class(_) => Ok(vm.new_object(&CLASS_VARIABLES, Namespace(owner))),
        Value::Instance(_) | Value::Module(_) => Ok(vm.new_object(&VARIABLES, Namespace(owner))),
        _ => Err(vm.no_attribute(owner, "__dict__")),
    }
}

/// In a function, a copy, as in CPython.
fn locals(vm: &mut Vm) -> Result {
    match vm.calling_locals() {
        Some(locals) => dict_from(vm, &locals).map(Value::Dict),
        None => dict_of(vm, Value::Module(vm.calling_module())),
    }
}

pub fn variables(vm: &mut Vm, owner: Value) -> Result<Vec<Keyword>> {
    let owned = |(name, value): (&Name, Value)| (Name::clone(name), value);
    Ok(match owner {
        Value::Instance(instance) => vm.fields(instance).map(owned).collect(),
        Value::Class(class) => {
            let module = ("__module__".into(), vm.get_attr(owner, "__module__")?);
            std::iter::once(module).chain(vm[class].attributes().map(owned)).collect()
        }
        Value::Module(module) => {
            vm.load_all_members(module)?;
            vm.globals(module).map(owned).collect()
        }
        Value::Function(function) if let Some(attributes) = vm[function].attributes => {
            vm.keywords(vm[attributes].iter())?
        }
        _ => Vec::new(),
    })
}

fn dict_from(vm: &mut Vm, variables: &[Keyword]) -> Result<Id<Dict>> {
    let dict = vm.new_dict(Dict::default());
    for (name, value) in variables {
        let key = vm.new_str(name);
        vm.dict_set(dict, key, *value)?;
    }
    Ok(dict)
}

/// A real dict in the place of a stand-in; any other value as it is.
fn materialised(vm: &mut Vm, value: Value) -> Result {
    let Some(&Namespace(owner)) = vm.state(value) else { return Ok(value) };
    let variables = variables(vm, owner)?;
    dict_from(vm, &variables).map(Value::Dict)
}

/// Runs a method of `dict`. Gives its result, and the dict as it leaves it.
fn relay(vm: &mut Vm, args: &Args, name: &str) -> Result<(Value, Id<Dict>)> {
    let Namespace(owner) = *vm.expect_state(args[0])?;
    let takes_key = ["__getitem__", "__setitem__", "__contains__", "get"].contains(&name);
    let key = args.rest.first().and_then(|&key| vm.as_str(key)).filter(|_| takes_key);
    // One variable is enough for those, so that a loop over the names stays linear.
    let known = match (owner, key) {
        (Value::Instance(instance), Some(key)) => {
            Vec::from_iter(vm.field(instance, key).map(|value| (key.into(), value)))
        }
        (Value::Module(module), Some(key)) if vm.native_module(module).is_none() => {
            Vec::from_iter(vm.global(module, key).map(|value| (key.into(), value)))
        }
        _ => variables(vm, owner)?,
    };
    let dict = dict_from(vm, &known)?;
    let operands: Vec<_> = match name {
        "__eq__" | "__ne__" | "__or__" | "__ror__" => {
            args.rest.iter().map(|&arg| materialised(vm, arg)).collect::<Result<_>>()?
        }
        _ => args.rest.to_vec(),
    };
    let method = vm.get_attr(Value::Dict(dict), if name == "__copy__" { "copy" } else { name })?;
    let result = vm.call_with(method, Call { positional: &operands, ..args.forwarded() })?;
    Ok((if result == Value::Dict(dict) { args[0] } else { result }, dict))
}

fn read(vm: &mut Vm, args: &Args, name: &str) -> Result {
    relay(vm, args, name).map(|(result, _)| result)
}

fn write(vm: &mut Vm, args: &Args, name: &str) -> Result {
    let Namespace(owner) = *vm.expect_state(args[0])?;
    let (result, dict) = relay(vm, args, name)?;
    let not_a_name = |_| Error::unsupported("les attributs dont le nom n'est pas une chaîne");
    let entries = vm.keywords(vm[dict].iter()).map_err(not_a_name)?;
    if name != "__setitem__" {
        for (old, _) in variables(vm, owner)? {
            assign(vm, owner, &old, Value::Unbound);
        }
    }
    entries.iter().for_each(|(name, value)| assign(vm, owner, name, *value));
    Ok(result)
}

fn assign(vm: &mut Vm, owner: Value, name: &str, value: Value) {
    match owner {
        Value::Instance(instance) => drop(vm.set_field(instance, name, value)),
        Value::Module(module) => vm.set_global(module, name, value),
        _ => {}
    }
}

fn show(vm: &mut Vm, args: &Args) -> Result {
    let dict = materialised(vm, args[0])?;
    let shown = vm.unless_cycle(args[0], |vm| vm.repr(dict))?;
    Ok(vm.new_str(shown.as_deref().unwrap_or("{...}")))
}

fn dir(vm: &mut Vm, args: &Args) -> Result {
    let listed = match args.get(0) {
        None => locals(vm)?,
        Some(object) if let Some(listed) = vm.call_special(object, "__dir__", &[])? => listed,
        Some(object) => {
            let names = attribute_names(vm, object)?;
            let names = names.iter().map(|name| vm.new_str(name)).collect();
            vm.new_list(names)
        }
    };
    let names = Value::List(vm.collect_list(listed)?);
    vm.call_method(names, "sort", &[]).map(|_| names)
}

fn attribute_names(vm: &mut Vm, object: Value) -> Result<BTreeSet<Name>> {
    let mut names: BTreeSet<_> = variables(vm, object)?.into_iter().map(|(name, _)| name).collect();
    let class = match object {
        Value::Module(_) => return Ok(names),
        Value::Class(class) => class,
        _ => vm.class_of(object),
    };
    for class in vm.ancestry(class).map(|class| &vm[class]) {
        names.extend(class.attributes().map(|(name, _)| Name::clone(name)));
        if let Some(native) = class.native {
            names.extend(native.all_methods().flat_map(Native::names).map(Name::from));
            names.extend(native.properties.iter().map(|property| property.name.into()));
        }
    }
    Ok(names)
}
