//! `object`, whose methods a class reaches through `super()`, and the built-ins that suit any value.

use super::functions::ANY_ARGUMENTS;
use super::listing::attribute_list;
use super::namespace::{DICT_ATTRIBUTE, dict_from};
use super::types::expect_class;
use crate::library::by_position;
use crate::library::special::OTHER;
use crate::runtime::{
    Args, ClassId, CompareOp, Error, Name, Native, NativeClass, Param, Property, Result, Value, Vm,
};

const OBJ: Param = Param::required("obj");
const NAME: Param = Param::required("name");
const VALUE: Param = Param::required("value");

pub static OBJECT: NativeClass = NativeClass {
    methods: &[&METHODS],
    properties: &[
        Property::new("__class__", |vm, object| Ok(Value::Class(vm.class_of(object))))
            .setter(|_, _, _| Err(Error::unsupported("l'affectation de __class__"))),
        DICT_ATTRIBUTE,
        Property::new("__weakref__", |vm, object| match vm.has_dict(vm.class_of(object)) {
            true => Ok(Value::None),
            false => Err(vm.no_attribute(object, "__weakref__")),
        }),
        Property::new("__doc__", documentation),
        Property::new("__module__", |vm, object| match &vm[vm.class_of(object)] {
            class if class.is_builtin() => Err(vm.no_attribute(object, "__module__")),
            class => Ok(vm.new_string(class.module.to_string())),
        }),
    ],

    ..NativeClass::core("object", ClassId::OBJECT)
};

/// The docstring of a built-in, which may be passed around but is refused once it is used.
static NO_DOCSTRING: NativeClass = NativeClass {
    methods: &[&[Native::method("__repr__", ANY_ARGUMENTS, |_, _| {
        Err(Error::unsupported("les docstrings de ce qui est prédéfini")
            .with_hint("help(…) en donne une description en français."))
    })
    .aliases(&[
        "__getattr__",
        "__getitem__",
        "__contains__",
        "__len__",
        "__eq__",
        "__add__",
        "__radd__",
    ])]],
    ..NativeClass::new("docstring")
};

static METHODS: [Native; 21] = [
    Native::method("__init__", ANY_ARGUMENTS, |vm, args| {
        vm.init_base(args[0], args.forwarded()).map(|()| Value::None)
    }),
    Native::function(
        "__new__",
        &[Param::required("type"), Param::rest("args"), Param::keywords("kwargs")],
        |vm, args| vm.new_instance(expect_class(vm, args[0])?, args.forwarded()),
    ),
    Native::method("__repr__", &[], |vm, args| match args[0] {
        Value::Instance(_) | Value::Object(_) => Ok(vm.new_string(vm.default_repr(args[0]))),
        _ => repr(vm, args),
    }),
    Native::method("__str__", &[], |vm, args| match vm.unwrapped(args[0]) {
        text @ Value::Str(_) => Ok(text),
        _ => repr(vm, args),
    }),
    Native::method("__format__", &[Param::required("format_spec")], |vm, args| {
        let text = vm.str_of(args[0])?;
        vm.format(text, Some(args[1]))
    }),
    Native::method("__eq__", OTHER, equal),
    Native::method("__ne__", OTHER, |vm, args| {
        match vm.call_method(args[0], "__eq__", &[args[1]])? {
            Value::NotImplemented => Ok(Value::NotImplemented),
            is_equal => vm.truth(is_equal).map(|is_equal| Value::from(!is_equal)),
        }
    }),
    Native::method("__lt__", OTHER, |_, _| Ok(Value::NotImplemented)),
    Native::method("__le__", OTHER, |_, _| Ok(Value::NotImplemented)),
    Native::method("__gt__", OTHER, |_, _| Ok(Value::NotImplemented)),
    Native::method("__ge__", OTHER, |_, _| Ok(Value::NotImplemented)),
    Native::method("__getattribute__", &[NAME], |vm, args| {
        let name = name(vm, args)?;
        vm.builtin_attr(args[0], &name)?.ok_or_else(|| vm.no_attribute(args[0], &name))
    }),
    Native::method("__dir__", &[], |vm, args| attribute_list(vm, args[0])),
    Native::method("__getstate__", &[], state),
    Native::method("__reduce__", ANY_ARGUMENTS, |_, _| {
        Err(Error::unsupported("object.__reduce__"))
    })
    .aliases(&["__reduce_ex__"]),
    Native::method("__sizeof__", &[], |_, _| Err(Error::unsupported("object.__sizeof__"))),
    Native::class_method("__subclasshook__", OTHER, |_, _| Ok(Value::NotImplemented)),
    Native::method("__hash__", &[], |vm, args| vm.builtin_hash(args[0]).map(Value::Int)),
    Native::method("__setattr__", &[NAME, VALUE], |vm, args| {
        vm.builtin_set_attr(args[0], &name(vm, args)?, args[2]).map(|()| Value::None)
    }),
    Native::method("__delattr__", &[NAME], |vm, args| {
        vm.builtin_set_attr(args[0], &name(vm, args)?, Value::Unbound).map(|()| Value::None)
    }),
    Native::class_method("__init_subclass__", &[], |_, _| Ok(Value::None)),
];

pub static FUNCTIONS: [Native; 8] = by_position([
    Native::function("repr", &[OBJ], repr),
    Native::function("hash", &[OBJ], |vm, args| vm.hash(args[0]).map(Value::Int)).quick(
        |heap, args| {
            if let [value] = *args { heap.plain_hash(value).map(Value::Int) } else { None }
        },
    ),
    Native::function("id", &[OBJ], |_, args| Ok(Value::Int(args[0].address() as i64))),
    Native::function("callable", &[OBJ], |vm, args| Ok(vm.is_callable(args[0]).into())),
    Native::function("getattr", &[OBJ, NAME, Param::optional("default")], |vm, args| {
        let name = name(vm, args)?;
        match args.get(2) {
            Some(default) => Ok(vm.find_attr(args[0], &name)?.unwrap_or(default)),
            None => vm.get_attr(args[0], &name),
        }
    }),
    Native::function("hasattr", &[OBJ, NAME], |vm, args| {
        Ok(vm.find_attr(args[0], &name(vm, args)?)?.is_some().into())
    }),
    Native::function("setattr", &[OBJ, NAME, VALUE], |vm, args| {
        vm.set_attr(args[0], &name(vm, args)?, args[2]).map(|()| Value::None)
    }),
    Native::function("delattr", &[OBJ, NAME], |vm, args| {
        vm.delete_attr(args[0], &name(vm, args)?).map(|()| Value::None)
    }),
]);

/// The attribute that the second argument names.
fn name(vm: &Vm, args: &Args) -> Result<Name> {
    vm.as_str(args[1]).map(Name::from).ok_or_else(|| {
        Error::type_error(format!("attribute name must be string, not '{}'", vm.type_name(args[1])))
    })
}

fn repr(vm: &mut Vm, args: &Args) -> Result {
    vm.repr_for(args.caller, args[0])
}

fn equal(vm: &mut Vm, args: &Args) -> Result {
    let is_equal = vm.builtin_compare(CompareOp::Eq, args[0], args[1])?;
    let is_same = (args[0] == args[1]).then_some(true);
    Ok(is_equal.or(is_same).map_or(Value::NotImplemented, Value::from))
}

fn documentation(vm: &mut Vm, object: Value) -> Result {
    match object {
        Value::Class(class) if !vm[class].is_builtin() => {
            vm.bind(vm.lookup(class, "__doc__").unwrap_or(Value::None), None, class)
        }
        Value::Module(module) if vm.native_module(module).is_none() => Ok(Value::None),
        _ => Ok(vm.new_object(&NO_DOCSTRING, ())),
    }
}

fn state(vm: &mut Vm, args: &Args) -> Result {
    let Value::Instance(instance) = args[0] else { return Ok(Value::None) };
    let fields: Vec<_> =
        vm.fields(instance).map(|(name, value)| (Name::clone(name), value)).collect();
    if fields.is_empty() { Ok(Value::None) } else { dict_from(vm, &fields).map(Value::Dict) }
}
