//! Variables seen as a dict: `__dict__`, `vars`, `globals` and `locals`.
//!
//! Attributes and globals live in slots, so that dict is a stand-in. Each of its methods runs on a
//! real dict built for the occasion, and what it changes there is written back.

use super::functions::ANY_ARGUMENTS;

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

pub static FUNCTIONS: [Native; 3] = [
    Native::function("globals", &[], |vm, _| dict_of(vm, Value::Module(vm.calling_module()))),
    Native::function("locals", &[], |vm, _| locals(vm)),
    Native::function("vars", &[Param::optional("object")], |vm, args| {
        let Some(object) = args.get(0) else { return locals(vm) };
        let lacking = || Error::type_error("vars() argument must have __dict__ attribute");
        vm.find_attr(object, "__dict__")?.ok_or_else(lacking)
    }),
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
    methods: &[&READING, &WRITING, &[Native::method("__repr__", &[], show)]],
    ..NativeClass::new("dict")
};

static PROXY: NativeClass = NativeClass {
    methods: &[
        &PROXIED,
        &[
            Native::method("__str__", &[], |vm, args| {
                let mapping = proxied(vm, args[0])?;
                vm.str_of(mapping)
            }),
            Native::method("__repr__", &[], |vm, args| {
                let entries = vm.text_of(args[0])?;
                Ok(vm.new_string(format!("mappingproxy({entries})")))
            }),
        ],
    ],
    is_unhashable: true,
    ..NativeClass::new("mappingproxy")
};

macro_rules! relayed {
    ($relay:ident: $($name:literal)*) => {
        [$(Native::method($name, ANY_ARGUMENTS, |vm, args| $relay(vm, args, $name))),*]
    };
}

macro_rules! readers {
    ($relay:ident) => {
        relayed!($relay:
            "__getitem__" "__contains__" "__len__" "__iter__" "__reversed__" "__eq__" "__ne__"
            "__or__" "__ror__" "get" "keys" "values" "items" "copy" "__copy__"
        )
    };
}

static READING: [Native; 15] = readers!(read);
static PROXIED: [Native; 15] = readers!(read_proxied);

static WRITING: [Native; 8] = relayed!(write:
    "__setitem__" "__delitem__" "__ior__" "setdefault" "pop" "popitem" "update" "clear"
);

fn dict_of(vm: &mut Vm, owner: Value) -> Result {
    match owner {
        Value::Class(_) => {
            let variables = vm.new_object(&VARIABLES, Namespace(owner));
            read_only(vm, variables)
        }
        Value::Instance(id) if !vm.has_dict(vm[id].class) => {
            Err(vm.no_attribute(owner, "__dict__"))
        }
        Value::Instance(_) | Value::Module(_) => Ok(vm.new_object(&VARIABLES, Namespace(owner))),
        _ => Err(vm.no_attribute(owner, "__dict__")),
    }
}

/// The state of a `mappingproxy`.
struct Proxy(Value);

impl State for Proxy {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.0);
    }
}

/// A view of a mapping through which it cannot be changed.
pub fn read_only(vm: &mut Vm, mapping: Value) -> Result {
    if vm.items(vm.unwrapped(mapping)).is_some()
        || vm.lookup(vm.class_of(mapping), "__getitem__").is_none()
    {
        let given = vm.type_name(mapping);
        return Err(Error::type_error(format!(
            "mappingproxy() argument must be a mapping, not {given}"
        )));
    }
    Ok(vm.new_object(&PROXY, Proxy(mapping)))
}

/// Whether it is a dict, or a read-only view of one.
pub fn is_mapping(vm: &Vm, value: Value) -> bool {
    vm.is_instance(value, ClassId::DICT) || vm.state::<Proxy>(value).is_some()
}

fn proxied(vm: &Vm, proxy: Value) -> Result {
    Ok(vm.expect_state::<Proxy>(proxy)?.0)
}

fn read_proxied(vm: &mut Vm, args: &Args, name: &str) -> Result {
    let operands: Vec<_> = args.rest.iter().map(|&arg| proxied(vm, arg).unwrap_or(arg)).collect();
    let mapping = proxied(vm, args[0])?;
    let method = vm.get_attr(mapping, name)?;
    vm.call_with(method, Call { positional: &operands, ..args.forwarded() })
}

/// In a function, a copy, as in CPython.
pub fn locals(vm: &mut Vm) -> Result {
    match vm.calling_locals() {
        Some(locals) => dict_from(vm, &locals).map(Value::Dict),
        None => dict_of(vm, Value::Module(vm.calling_module())),
    }
}

pub fn variables(vm: &mut Vm, owner: Value) -> Result<Vec<Keyword>> {
    let owned = |(name, value): (&Name, Value)| (Name::clone(name), value);
    Ok(match owner {
        Value::Instance(instance) => {
            let is_slot = |name| vm.slot_names(vm[instance].class).any(|slot| slot == name);
            vm.fields(instance).filter(|&(name, _)| !is_slot(name)).map(owned).collect()
        }
        Value::Class(class) => class_variables(vm, class)?,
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

fn class_variables(vm: &mut Vm, class: ClassId) -> Result<Vec<Keyword>> {
    let member = |name: &str| Some((Name::from(name), vm.lookup(class, name)?));
    if let Some(native) = vm[class].native {
        let properties = native.properties.iter().map(|property| property.name);
        return Ok(native
            .all_methods()
            .flat_map(Native::names)
            .chain(properties)
            .filter_map(member)
            .collect());
    }
    let mut variables: Vec<_> =
        vm[class].attributes().map(|(name, value)| (Name::clone(name), value)).collect();
    if vm.has_dict(class) && !vm[class].bases.iter().any(|&base| vm.has_dict(base)) {
        let last = variables.iter().position(|(name, _)| &**name == "__static_attributes__");
        let at = last.map_or(variables.len(), |last| last + 1);
        variables.splice(at..at, ["__dict__", "__weakref__"].into_iter().filter_map(member));
    }
    variables.insert(0, ("__module__".into(), vm.get_attr(Value::Class(class), "__module__")?));
    Ok(variables)
}

pub fn dict_from(vm: &mut Vm, variables: &[Keyword]) -> Result<Id<Dict>> {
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
