//! `property`, `staticmethod`, `classmethod` and `super`. The runtime gives them their effect.

use super::functions::{ANY_ARGUMENTS, DESCRIBED};
use crate::runtime::{
    Args, ClassId, Descriptor, Error, Heap, Native, NativeClass, Param, Property, Result, Super,
    Value, Vm,
};

const INSTANCE: Param = Param::required("instance");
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
        |vm, args| {
            let [get, set, delete, doc] =
                [0, 1, 2, 3].map(|at| args.get(at).unwrap_or(Value::None));
            let property = Descriptor::Property { get, set, delete, doc, name: Value::None };
            Ok(vm.new_object_of(ClassId::PROPERTY, property))
        },
    )),
    methods: &[
        &[
            Native::method("getter", FUNCTION, |vm, args| replace(vm, args, Role::Get)),
            Native::method("setter", FUNCTION, |vm, args| replace(vm, args, Role::Set)),
            Native::method("deleter", FUNCTION, |vm, args| replace(vm, args, Role::Delete)),
            Native::method("__set__", &[INSTANCE, Param::required("value")], |vm, args| {
                assign(vm, args[0], args[1], args[2])
            }),
            Native::method("__delete__", &[INSTANCE], |vm, args| {
                assign(vm, args[0], args[1], Value::Unbound)
            }),
            Native::method(
                "__set_name__",
                &[Param::required("owner"), Param::required("name")],
                |vm, args| set_name(vm, args[0], args[2]).map(|()| Value::None),
            ),
        ],
        &GET,
    ],
    properties: &[
        Property::new("fget", |vm, property| Ok(roles(vm, property)?[Role::Get as usize])),
        Property::new("fset", |vm, property| Ok(roles(vm, property)?[Role::Set as usize])),
        Property::new("fdel", |vm, property| Ok(roles(vm, property)?[Role::Delete as usize])),
        Property::new("__doc__", |vm, property| match *vm.expect_state(property)? {
            Descriptor::Property { get, doc, .. } if get.is_none() || !doc.is_none() => Ok(doc),
            _ => inherited(vm, property, "__doc__"),
        })
        .setter(|vm, property, text| {
            if let Descriptor::Property { doc, .. } = vm.expect_state_mut(property)? {
                *doc = text;
            }
            Ok(())
        }),
        Property::new("__name__", name).setter(set_name),
        Property::new("__isabstractmethod__", |vm, property| {
            is_abstract(vm, &roles(vm, property)?)
        }),
    ],
    ..NativeClass::core("property", ClassId::PROPERTY)
};

static GET: [Native; 1] = [Native::method("__get__", DESCRIBED, |vm, args| {
    let descriptor = vm.expect_state::<Descriptor>(args[0]).map(|_| vm.unwrapped(args[0]))?;
    let class = match (args.given(1), args.given(2)) {
        (_, Some(Value::Class(class))) => class,
        (Some(object), _) => vm.class_of(object),
        _ => return Err(Error::type_error("__get__(None, None) is invalid")),
    };
    let bound = vm.bind(descriptor, args.given(1), class)?;
    Ok(if bound == descriptor { args[0] } else { bound })
})];

static SHOW_WRAPPER: [Native; 1] = [Native::method("__repr__", &[], |vm, args| {
    let function = wrapped(vm, args[0])?;
    let function = vm.repr(function)?;
    Ok(vm.new_string(format!("<{}({function})>", vm.type_name(vm.unwrapped(args[0])))))
})];

const WRAPPER_PROPERTIES: &[Property] = &[
    Property::new("__isabstractmethod__", |vm, wrapper| is_abstract(vm, &[wrapped(vm, wrapper)?])),
    Property::new("__module__", |vm, wrapper| inherited(vm, wrapper, "__module__")),
    Property::new("__qualname__", |vm, wrapper| inherited(vm, wrapper, "__qualname__")),
    Property::new("__func__", |vm, wrapper| wrapped(vm, wrapper)),
    Property::new("__wrapped__", |vm, wrapper| wrapped(vm, wrapper)),
    Property::new("__name__", |vm, wrapper| inherited(vm, wrapper, "__name__")),
    Property::new("__doc__", |vm, wrapper| inherited(vm, wrapper, "__doc__")),
];

pub static STATIC_METHOD: NativeClass = NativeClass {
    constructor: Some(Native::function("staticmethod", FUNCTION, |vm, args| {
        Ok(vm.new_object_of(ClassId::STATIC_METHOD, Descriptor::StaticMethod(args[0])))
    })),
    methods: &[
        &[Native::method("__call__", ANY_ARGUMENTS, |vm, args| {
            vm.call_with(wrapped(vm, args[0])?, args.forwarded())
        })],
        &GET,
        &SHOW_WRAPPER,
    ],
    properties: WRAPPER_PROPERTIES,
    ..NativeClass::core("staticmethod", ClassId::STATIC_METHOD)
};

pub static CLASS_METHOD: NativeClass = NativeClass {
    constructor: Some(Native::function("classmethod", FUNCTION, |vm, args| {
        Ok(vm.new_object_of(ClassId::CLASS_METHOD, Descriptor::ClassMethod(args[0])))
    })),
    methods: &[&GET, &SHOW_WRAPPER],
    properties: WRAPPER_PROPERTIES,
    ..NativeClass::core("classmethod", ClassId::CLASS_METHOD)
};

pub static SUPER: NativeClass = NativeClass {
    constructor: Some(
        Native::function("super", &[Param::optional("type"), Param::optional("obj")], new_super)
            .by_position()
            .quick(quick_super),
    ),
    methods: &[&[Native::method("__repr__", &[], |vm, args| {
        let &Super { class, receiver } = vm.expect_state(args[0])?;
        let heir = if let Value::Class(heir) = receiver { heir } else { vm.class_of(receiver) };
        Ok(vm.new_string(format!(
            "<super: <class '{}'>, <{} object>>",
            vm[class].name, vm[heir].name
        )))
    })]],
    ..NativeClass::core("super", ClassId::SUPER)
};

fn assign(vm: &mut Vm, property: Value, object: Value, value: Value) -> Result {
    roles(vm, property)?;
    vm.set_through(vm.unwrapped(property), object, value).map(|()| Value::None)
}

fn name(vm: &mut Vm, property: Value) -> Result {
    match *vm.expect_state(property)? {
        Descriptor::Property { name, .. } if !name.is_none() => Ok(name),
        _ => match inherited(vm, property, "__name__")? {
            Value::None => Err(vm.no_attribute(property, "__name__")),
            name => Ok(name),
        },
    }
}

fn set_name(vm: &mut Vm, property: Value, given: Value) -> Result<()> {
    if let Descriptor::Property { name, .. } = vm.expect_state_mut(property)? {
        *name = given;
    }
    Ok(())
}

fn is_abstract(vm: &mut Vm, functions: &[Value]) -> Result {
    let functions = vm.new_tuple(functions);
    let is_marked = |vm: &mut Vm, function| {
        let mark = vm.nested(|vm| vm.find_attr(function, "__isabstractmethod__"))?;
        vm.truth(mark.unwrap_or(Value::False))
    };
    vm.any(functions, is_marked).map(Value::from)
}

fn roles(vm: &Vm, property: Value) -> Result<[Value; 3]> {
    match vm.state(property) {
        Some(&Descriptor::Property { get, set, delete, .. }) => Ok([get, set, delete]),
        _ => Err(vm.wrong_type("property", property)),
    }
}

fn replace(vm: &mut Vm, args: &Args, role: Role) -> Result {
    let mut roles = roles(vm, args[0])?;
    roles[role as usize] = args[1];
    let Descriptor::Property { doc, name, .. } = *vm.expect_state(args[0])? else {
        return Ok(args[0]);
    };
    let [get, set, delete] = roles;
    let copy = vm.call(Value::Class(vm.class_of(args[0])), &[get, set, delete, doc])?;
    if vm.state::<Descriptor>(copy).is_some() {
        set_name(vm, copy, name)?;
    }
    Ok(copy)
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
