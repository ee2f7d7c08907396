//! Type hints as values: `list[int]` and `int | None`.

use super::functions::ANY_ARGUMENTS;
use super::relations::is_subclass;
use crate::library::special::OTHER;
use crate::runtime::{
    Args, ClassId, Error, Native, NativeClass, Property, Result, State, Tracer, Value, Vm,
};

#[derive(Clone, Copy)]
struct Hint {
    /// The class before the brackets; `None` for a union.
    origin: Value,
    /// A tuple.
    args: Value,
}

impl State for Hint {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&[self.origin, self.args]);
    }
}

/// For a class that can be written `class[…]`.
pub static GENERIC: [Native; 1] = [Native::class_method("__class_getitem__", OTHER, |vm, args| {
    let given = if let Value::Tuple(_) = args[1] { args[1] } else { vm.new_tuple(&[args[1]]) };
    Ok(vm.new_object(&ALIAS, Hint { origin: args[0], args: given }))
})];

pub static ALTERNATIVES: [Native; 2] = [
    Native::method("__or__", OTHER, |vm, args| union(vm, [args[0], args[1]])),
    Native::method("__ror__", OTHER, |vm, args| union(vm, [args[1], args[0]])),
];

static AS_VALUE: [Native; 3] = [
    Native::method("__repr__", &[], |vm, args| {
        let mut text = String::new();
        push_hint(vm, &mut text, args[0]).map(|()| vm.new_string(text))
    }),
    Native::method("__eq__", OTHER, |vm, args| {
        if vm.class_of(args[0]) != vm.class_of(args[1]) {
            return Ok(Value::NotImplemented);
        }
        let (a, b) = (essence(vm, args[0])?, essence(vm, args[1])?);
        vm.equal(a, b).map(Value::from)
    }),
    Native::method("__hash__", &[], |vm, args| {
        let essence = essence(vm, args[0])?;
        vm.hash(essence).map(Value::Int)
    }),
];

const ARGS: Property =
    Property::new("__args__", |vm, hint| Ok(vm.expect_state::<Hint>(hint)?.args));

static ALIAS: NativeClass = NativeClass {
    module: "types",
    methods: &[
        &AS_VALUE,
        &ALTERNATIVES,
        &[
            Native::method("__call__", ANY_ARGUMENTS, |vm, args| {
                vm.call_with(vm.expect_state::<Hint>(args[0])?.origin, args.forwarded())
            }),
            Native::method("__subclasscheck__", OTHER, |_, _| {
                Err(Error::type_error("isinstance() argument 2 cannot be a parameterized generic"))
            }),
        ],
    ],
    properties: &[
        ARGS,
        Property::new("__origin__", |vm, hint| Ok(vm.expect_state::<Hint>(hint)?.origin)),
    ],
    ..NativeClass::new("GenericAlias")
};

static UNION: NativeClass = NativeClass {
    module: "types",
    methods: &[&AS_VALUE, &ALTERNATIVES, &[Native::method("__subclasscheck__", OTHER, includes)]],
    properties: &[ARGS],
    ..NativeClass::new("UnionType")
};

fn union(vm: &mut Vm, sides: [Value; 2]) -> Result {
    let mut members = Vec::new();
    for side in sides {
        let offered = match (side, vm.state(side)) {
            (_, Some(&Hint { origin: Value::None, args })) => vm.collect(args)?,
            (Value::None, _) => vec![Value::Class(ClassId::NONE)],
            (Value::Class(_), _) | (_, Some(_)) => vec![side],
            _ => return Ok(Value::NotImplemented),
        };
        for member in offered {
            let known = vm.new_tuple(&members);
            if !vm.contains(known, member)? {
                members.push(member);
            }
        }
    }
    if let [only] = *members {
        return Ok(only);
    }
    let args = vm.new_tuple(&members);
    Ok(vm.new_object(&UNION, Hint { origin: Value::None, args }))
}

fn includes(vm: &mut Vm, args: &Args) -> Result {
    is_subclass(vm, args[1], vm.expect_state::<Hint>(args[0])?.args).map(Value::from)
}

/// What two equal hints have in common.
fn essence(vm: &mut Vm, hint: Value) -> Result {
    match *vm.expect_state(hint)? {
        Hint { origin: Value::None, args } => vm.call(Value::Class(ClassId::FROZENSET), &[args]),
        Hint { origin, args } => Ok(vm.new_tuple(&[origin, args])),
    }
}

fn push_hint(vm: &mut Vm, out: &mut String, hint: Value) -> Result<()> {
    let push_all = |vm: &mut Vm, out: &mut String, hints, separator| {
        let mut before = "";
        vm.for_each(hints, |vm, hint| {
            out.push_str(std::mem::replace(&mut before, separator));
            vm.check_room(out.len())?;
            vm.nested(|vm| push_hint(vm, out, hint))
        })
    };
    match (hint, vm.state(hint).copied()) {
        (Value::Class(ClassId::NONE), _) => out.push_str("None"),
        (Value::Class(class), _) => out.push_str(&vm[class].full_name()),
        (Value::Ellipsis, _) => out.push_str("..."),
        (_, Some(Hint { origin: Value::None, args })) => push_all(vm, out, args, " | ")?,
        (_, Some(Hint { origin, args })) => {
            push_hint(vm, out, origin)?;
            out.push_str(if vm.truth(args)? { "[" } else { "[()" });
            push_all(vm, out, args, ", ")?;
            out.push(']');
        }
        _ => vm.push_repr(out, hint)?,
    }
    Ok(())
}
