//! `property`, `staticmethod`, `classmethod` and `super`. The runtime gives them their effect.

use super::functions::ANY_ARGUMENTS;
use crate::runtime::{
    Args, ClassId, Descriptor, Error, Heap, Native, NativeClass, Param, Property, Result, Super,
    Value, Vm,
};

const FUNCTION: &[Param] = &[Param::required("function")];

/// The three functions of a property, in the order of its parameters.
#[derive(Clone, Copy)]
enum Role {
    Get,
    Set,
    Delete,
}

pub static PROPERTY: NativeClass = NativeClass {
    constructor: Some(Native::function(
        "property",
        &[
            Param::optional("fget"),
            Param::optional("fset"),
            Param::optional("fdel"),
            Param::optional("doc"),
        ],
        |vm, args| Ok(new_property(vm, [0, 1, 2].map(|at| args.get(at).unwrap_or(Value::None)))),
    )),
    methods: &[&[
        Native::method("getter", FUNCTION, |vm, args| replace(vm, args, Role::Get)),
        Native::method("setter", FUNCTION, |vm, args| replace(vm, args, Role::Set)),
        Native::method("deleter", FUNCTION, |vm, args| replace(vm, args, Role::Delete)),
    ]],
    properties: &[
        Property::new("fget", |vm, property| Ok(roles(vm, property)?[Role::Get as usize])),
        Property::new("fset", |vm, property| Ok(roles(vm, property)?[Role::Set as usize])),
        Property::new("fdel", |vm, property| Ok(roles(vm, property)?[Role::Delete as usize])),
        Property::new("__doc__", |vm, property| inherited(vm, property, "__doc__")),
    ],
    absent: &["__get__", "__set__", "__delete__"],
    ..NativeClass::core("property", ClassId::PROPERTY)
};

const WRAPPER_PROPERTIES: &[Property] = &[
    Property::new("__func__", |vm, wrapper| wrapped(vm, wrapper)),
    Property::new("__wrapped__", |vm, wrapper| wrapped(vm, wrapper)),
    Property::new("__name__", |vm, wrapper| inherited(vm, wrapper, "__name__")),
    Property::new("__doc__", |vm, wrapper| inherited(vm, wrapper, "__doc__")),
];

pub static STATIC_METHOD: NativeClass = NativeClass {
    constructor: Some(Native::function("staticmethod", FUNCTION, |vm, args| {
        Ok(vm.new_object_of(ClassId::STATIC_METHOD, Descriptor::StaticMethod(args[0])))
    })),
    methods: &[&[Native::method("__call__", ANY_ARGUMENTS, |vm, args| {
        vm.call_with(wrapped(vm, args[0])?, args.forwarded())
    })]],
    properties: WRAPPER_PROPERTIES,
    ..NativeClass::core("staticmethod", ClassId::STATIC_METHOD)
};

pub static CLASS_METHOD: NativeClass = NativeClass {
    constructor: Some(Native::function("classmethod", FUNCTION, |vm, args| {
        Ok(vm.new_object_of(ClassId::CLASS_METHOD, Descriptor::ClassMethod(args[0])))
    })),
    properties: WRAPPER_PROPERTIES,
    ..NativeClass::core("classmethod", ClassId::CLASS_METHOD)
};

pub static SUPER: NativeClass = NativeClass {
    constructor: Some(
        Native::function("super", &[Param::optional("type"), Param::optional("obj")], new_super)
            .by_position()
            .quick(quick_super),
    ),
    ..NativeClass::core("super", ClassId::SUPER)
};

fn new_property(vm: &mut Vm, [get, set, delete]: [Value; 3]) -> Value {
    vm.new_object_of(ClassId::PROPERTY, Descriptor::Property { get, set, delete })
}

fn roles(vm: &Vm, property: Value) -> Result<[Value; 3]> {
    match vm.state(property) {
        Some(&Descriptor::Property { get, set, delete }) => Ok([get, set, delete]),
        _ => Err(vm.wrong_type("property", property)),
    }
}

fn replace(vm: &mut Vm, args: &Args, role: Role) -> Result {
    let mut roles = roles(vm, args[0])?;
    roles[role as usize] = args[1];
    Ok(new_property(vm, roles))
}

fn wrapped(vm: &Vm, descriptor: Value) -> Result {
    let (Descriptor::Property { get: function, .. }
    | Descriptor::StaticMethod(function)
    | Descriptor::ClassMethod(function)) = *vm.expect_state(descriptor)?;
    Ok(function)
}

fn inherited(vm: &mut Vm, descriptor: Value, name: &str) -> Result {
    let function = wrapped(vm, descriptor)?;
    Ok(vm.nested(|vm| vm.find_attr(function, name))?.unwrap_or(Value::None))
}

fn quick_super(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[Value::Class(class), receiver] = args else { return None };
    let fits = matches!(receiver, Value::Class(own) if heap.is_subclass(own, class))
        || heap.is_instance(receiver, class);
    fits.then(|| heap.add_object(ClassId::SUPER, Super { class, receiver }))
}

fn new_super(vm: &mut Vm, args: &Args) -> Result {
    let (class, receiver) = match (args.get(0), args.get(1)) {
        (None, _) => return Err(Error::runtime("super(): no arguments")),
        (Some(Value::Class(class)), Some(receiver)) => (class, receiver),
        (Some(Value::Class(_)), None) => return Err(Error::unsupported("super() à un argument")),
        (Some(other), _) => {
            let given = vm.type_name(other);
            let message = format!("super() argument 1 must be a type, not {given}");
            return Err(Error::type_error(message));
        }
    };
    let above = vm.build(|heap| quick_super(heap, &[args[0], receiver]).unwrap_or_default());
    above.bound().ok_or_else(|| {
        let given = match receiver {
            Value::Class(own) => format!("type {}", vm[own].name),
            _ => format!("instance of {}", vm.type_name(receiver)),
        };
        Error::type_error(format!(
            "super(type, obj): obj ({given}) is not an instance or subtype of type ({}).",
            vm[class].name
        ))
    })
}
