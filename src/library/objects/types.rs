//! `type`.

use super::evaluation::evaluate_text;
use super::functions::{postpones_annotations, type_parameters};
use super::hints::ALTERNATIVES;

use crate::runtime::{
    Args, Class, ClassId, Dict, Doc, Error, Native, NativeClass, Param, Property, Result, Value, Vm,
};

pub static TYPE: NativeClass = NativeClass {
    constructor: Some(Native::function("type", &[Param::rest("object")], type_of).quick(
        |heap, args| match *args {
            [object] => Some(Value::Class(heap.class_of(object))),
            _ => None,
        },
    )),
    methods: &[
        &[
            Native::method("mro", &[], |vm, args| Ok(vm.new_list(ancestry(vm, args[0])?))),
            Native::method("__subclasses__", &[], subclasses),
        ],
        &ALTERNATIVES,
    ],
    properties: &[
        Property::new("__name__", |vm, class| {
            Ok(vm.new_string(short_name(&vm[expect_class(vm, class)?]).to_owned()))
        })
        .setter(|vm, class, name| {
            let (class, name) = (own_class(vm, class, "__name__")?, text_of(vm, name)?);
            vm[class].qualified_name = Some(vm[class].qualified_name().into());
            vm[class].name = name.into();
            Ok(())
        }),
        Property::new("__qualname__", |vm, class| {
            Ok(vm.new_string(vm[expect_class(vm, class)?].qualified_name().to_owned()))
        })
        .setter(|vm, class, name| {
            let (class, name) = (own_class(vm, class, "__qualname__")?, text_of(vm, name)?);
            vm[class].qualified_name = Some(name.into());
            Ok(())
        }),
        Property::new("__module__", |vm, class| {
            Ok(vm.new_string(vm[expect_class(vm, class)?].module.to_string()))
        })
        .setter(|vm, class, name| {
            let (class, name) = (own_class(vm, class, "__module__")?, text_of(vm, name)?);
            vm[class].module = name.into();
            Ok(())
        }),
        Property::new("__base__", |vm, class| {
            Ok(vm[expect_class(vm, class)?].base.map_or(Value::None, Value::Class))
        }),
        Property::new("__bases__", |vm, class| {
            let bases = vm[expect_class(vm, class)?].bases.iter().copied();
            Ok(vm.new_tuple_from(bases.map(Value::Class).collect()))
        })
        .setter(|_, _, _| Err(Error::unsupported("l'affectation de __bases__"))),
        Property::new("__annotations__", annotations),
        Property::new("__type_params__", |vm, class| {
            Ok(own_attribute(vm, expect_class(vm, class)?, "__type_params__")
                .unwrap_or_else(|| vm.new_tuple(&[])))
        }),
        Property::new("__mro__", |vm, class| Ok(vm.new_tuple_from(ancestry(vm, class)?))),
    ],

    doc: Some(Doc { summary: "La classe d'un objet.", example: ">>> type(1.5)\n<class 'float'>" }),
    ..NativeClass::core("type", ClassId::TYPE)
};

pub fn expect_class(vm: &Vm, value: Value) -> Result<ClassId> {
    if let Value::Class(class) = value { Ok(class) } else { Err(vm.wrong_type("type", value)) }
}

/// `__name__`: error messages give some classes a longer one, such as `collections.deque`.
pub fn short_name(class: &Class) -> &str {
    let after_module = class.name.strip_prefix(&*class.module);
    after_module.and_then(|rest| rest.strip_prefix('.')).unwrap_or(&class.name)
}

/// A class whose `attribute` may be set.
fn own_class(vm: &Vm, value: Value, attribute: &str) -> Result<ClassId> {
    let class = expect_class(vm, value)?;
    if vm[class].is_builtin() {
        let name = &vm[class].name;
        let message = format!("cannot set '{attribute}' attribute of immutable type '{name}'");
        return Err(Error::type_error(message));
    }
    Ok(class)
}

fn text_of(vm: &Vm, value: Value) -> Result<String> {
    Ok(vm.str(vm.expect_str(value)?).to_owned())
}

fn ancestry(vm: &Vm, class: Value) -> Result<Vec<Value>> {
    Ok(vm.ancestry(expect_class(vm, class)?).map(Value::Class).collect())
}

fn type_of(vm: &mut Vm, args: &Args) -> Result {
    match *args.rest {
        [object] => Ok(Value::Class(vm.class_of(object))),
        [name, bases, attributes] => new_class(vm, name, bases, attributes),
        _ => Err(Error::type_error("type() takes 1 or 3 arguments")),
    }
}

fn new_class(vm: &mut Vm, name: Value, bases: Value, attributes: Value) -> Result {
    let expected = [(name, ClassId::STR), (bases, ClassId::TUPLE), (attributes, ClassId::DICT)];
    for (rank, (value, class)) in (1..).zip(expected) {
        if !vm.is_instance(value, class) {
            let (expected, given) = (&vm[class].name, vm.type_name(value));
            let message = format!("type.__new__() argument {rank} must be {expected}, not {given}");
            return Err(Error::type_error(message));
        }
    }
    let bases = vm.items(vm.unwrapped(bases)).unwrap_or_default().iter();
    let bases = bases.map(|&base| expect_class(vm, base)).collect::<Result<Vec<_>>>()?;
    let entries = vm.new_dict(Dict::default());
    vm.dict_merge(entries, attributes)?;
    let attributes = vm.keywords(vm[entries].iter())?;
    let class = vm.new_class(&text_of(vm, name)?, &bases, vm.users_module(), attributes)?;
    vm.announce_class(class).map(|()| Value::Class(class))
}

fn subclasses(vm: &mut Vm, args: &Args) -> Result {
    let class = &vm[expect_class(vm, args[0])?];
    if class.is_builtin() {
        return Err(Error::unsupported("__subclasses__ pour les classes prédéfinies"));
    }
    Ok(vm.new_list(class.subclasses().iter().copied().map(Value::Class).collect()))
}

fn own_attribute(vm: &Vm, class: ClassId, name: &str) -> Option<Value> {
    vm[class].attributes().find_map(|(own, value)| (&**own == name).then_some(value))
}

/// A class keeps the text of its annotations. They are evaluated here, among its type parameters and
/// the variables of its module; one that needs any other name stays a text.
fn annotations(vm: &mut Vm, class: Value) -> Result {
    let (id, evaluated) = (expect_class(vm, class)?, vm.new_dict(Dict::default()));
    if let Some(written) = own_attribute(vm, id, "__annotations__") {
        vm.dict_merge(evaluated, written)?;
    }
    let module = vm.imported(&vm[id].module).filter(|&module| !postpones_annotations(vm, module));
    let Some(module) = module else { return Ok(Value::Dict(evaluated)) };
    let type_params = type_parameters(vm, class)?;
    for (name, written) in vm[evaluated].iter().collect::<Vec<_>>() {
        let Some(text) = vm.as_str(written).map(|text| format!("({text})")) else { continue };
        let value = evaluate_text(vm, &text, module, &type_params);
        if let Some(value) = vm.unless_raised(value, ClassId::EXCEPTION)? {
            vm.dict_set(evaluated, name, value)?;
        }
    }
    Ok(Value::Dict(evaluated))
}
