//! The special methods of containers, and those that numbers share with them.

use super::{OTHER, comparisons};
use crate::library::iteration::reversed::reverse_core;
use crate::runtime::{Args, BinaryOp, CompareOp, Native, Param, Result, Value, Vm};

const KEY: &[Param] = &[Param::required("key")];

pub const COLLECTION: &[Native] = &[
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

pub const INDEXING: &[Native] =
    &[Native::method("__getitem__", KEY, |vm, args| vm.builtin_item(args[0], args[1]))];

pub const ASSIGNMENT: &[Native] = &[
    Native::method(
        "__setitem__",
        &[Param::required("key"), Param::required("value")],
        |vm, args| vm.builtin_set_item(args[0], args[1], args[2]).map(|()| Value::None),
    ),
    Native::method("__delitem__", KEY, |vm, args| {
        vm.builtin_delete_item(args[0], args[1]).map(|()| Value::None)
    }),
];

pub const REVERSAL: &[Native] =
    &[Native::method("__reversed__", &[], |vm, args| reverse_core(vm, vm.unwrapped(args[0])))];

pub const CONCATENATION: &[Native] = &[
    Native::method("__add__", OTHER, |vm, args| operate(vm, args, BinaryOp::Add)),
    Native::method("__mul__", OTHER, |vm, args| operate(vm, args, BinaryOp::Mul)),
    Native::method("__rmul__", OTHER, |vm, args| operate(vm, args, BinaryOp::Mul)),
];

pub const EXTENSION: &[Native] = &[
    Native::method("__iadd__", OTHER, |vm, args| {
        vm.builtin_in_place(BinaryOp::Add, args[0], args[1])
    }),
    Native::method("__imul__", OTHER, |vm, args| {
        vm.builtin_in_place(BinaryOp::Mul, args[0], args[1])
    }),
];

pub const COMPARISONS: &[Native] = &comparisons!(compare);

pub const HASHING: &[Native] =
    &[Native::method("__hash__", &[], |vm, args| vm.builtin_hash(args[0]).map(Value::Int))];

pub const TRUTH: &[Native] = &[Native::method("__bool__", &[], |vm, args| {
    Ok(vm.plain_truth(vm.unwrapped(args[0])).unwrap_or(true).into())
})];

pub const REBUILDING: &[Native] =
    &[Native::method("__getnewargs__", &[], |vm, args| Ok(vm.new_tuple(&[vm.unwrapped(args[0])])))];

fn compare(vm: &mut Vm, args: &Args, op: CompareOp) -> Result {
    // An integer leaves to a float the comparisons between them.
    if vm.as_big_int(args[0]).is_some() && vm.as_big_int(args[1]).is_none() {
        return Ok(Value::NotImplemented);
    }
    Ok(vm.builtin_compare(op, args[0], args[1])?.map_or(Value::NotImplemented, Value::from))
}

fn operate(vm: &mut Vm, args: &Args, op: BinaryOp) -> Result {
    Ok(vm.builtin_binary(op, args[0], args[1])?.unwrap_or(Value::NotImplemented))
}
