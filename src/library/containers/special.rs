//! The special methods of the core containers. Operators do not need them: they are there for
//! `super().__getitem__(key)` and `items.__len__()`, so they skip what a subclass overrides.

use crate::runtime::{Args, BinaryOp, CompareOp, Complaint, Native, Param, Result, Value, Vm};

pub const OTHER: &[Param] = &[Param::required("value")];
const KEY: &[Param] = &[Param::required("key")];

pub static COLLECTION: [Native; 4] = [
    Native::method("__len__", &[], |vm, args| vm.full_len(vm.unwrapped(args[0])).map(Value::Int)),
    Native::method("__iter__", &[], |vm, args| vm.iter(vm.unwrapped(args[0]))),
    Native::method("__contains__", KEY, |vm, args| {
        vm.builtin_contains(args[0], args[1]).map(Into::into)
    }),
    Native::method("__repr__", &[], |vm, args| {
        let mut text = String::new();
        vm.push_builtin_repr(&mut text, args[0])?;
        Ok(vm.new_string(text))
    }),
];

/// The six comparison methods, from a function of the machine, the arguments and the operator.
macro_rules! comparisons {
    ($compare:path) => {{
        use $crate::library::containers::special::OTHER;
        use $crate::runtime::{CompareOp, Native};
        [
            Native::method("__eq__", OTHER, |vm, args| $compare(vm, args, CompareOp::Eq)),
            Native::method("__ne__", OTHER, |vm, args| $compare(vm, args, CompareOp::Ne)),
            Native::method("__lt__", OTHER, |vm, args| $compare(vm, args, CompareOp::Lt)),
            Native::method("__le__", OTHER, |vm, args| $compare(vm, args, CompareOp::Le)),
            Native::method("__gt__", OTHER, |vm, args| $compare(vm, args, CompareOp::Gt)),
            Native::method("__ge__", OTHER, |vm, args| $compare(vm, args, CompareOp::Ge)),
        ]
    }};
}
pub(in crate::library) use comparisons;

pub static COMPARISONS: [Native; 6] = comparisons!(compare);

pub static INDEXING: [Native; 1] =
    [Native::method("__getitem__", KEY, |vm, args| vm.builtin_item(args[0], args[1]))];

pub static ASSIGNMENT: [Native; 2] = [
    Native::method(
        "__setitem__",
        &[Param::required("key"), Param::required("value")],
        |vm, args| vm.builtin_set_item(args[0], args[1], args[2]).map(|()| Value::None),
    ),
    Native::method("__delitem__", KEY, |vm, args| {
        vm.builtin_delete_item(args[0], args[1]).map(|()| Value::None)
    }),
];

pub static HASHING: [Native; 1] =
    [Native::method("__hash__", &[], |vm, args| vm.builtin_hash(args[0]).map(Value::Int))];

pub const UNHASHABLE: Native = Native::method("__hash__", &[], |vm, args| {
    Err(Complaint::Unhashable(vm.class_of(args[0])).into())
});

pub static CONCATENATION: [Native; 2] = [
    Native::method("__add__", OTHER, |vm, args| operate(vm, args, BinaryOp::Add)),
    Native::method("__mul__", OTHER, |vm, args| operate(vm, args, BinaryOp::Mul))
        .aliases(&["__rmul__"]),
];

fn compare(vm: &mut Vm, args: &Args, op: CompareOp) -> Result {
    Ok(vm.builtin_compare(op, args[0], args[1])?.map_or(Value::NotImplemented, Value::from))
}

fn operate(vm: &mut Vm, args: &Args, op: BinaryOp) -> Result {
    Ok(vm.builtin_binary(op, args[0], args[1])?.unwrap_or(Value::NotImplemented))
}
