//! The special methods of `int` and `float`. Operators do not need them: they are there for
//! `super().__add__(other)` and `(1).__add__(2)`, so they skip what a subclass overrides.

use super::functions::builtin_abs;
use super::int::builtin_int;
use crate::library::containers::special::OTHER;
use crate::runtime::{BinaryOp, Native, Number, Result, UnaryOp, Value, Vm};

/// For each operator, its method and the reflected one.
macro_rules! operators {
    ($($name:literal $op:ident),* $(,)?) => {
        &[$(
            Native::method(concat!("__", $name, "__"), OTHER, |vm, args| operate(vm, args[0], BinaryOp::$op, [args[0], args[1]])),
            Native::method(concat!("__r", $name, "__"), OTHER, |vm, args| operate(vm, args[0], BinaryOp::$op, [args[1], args[0]])),
        )*]
    };
}

pub static ARITHMETIC: &[Native] = operators!["add" Add, "sub" Sub, "mul" Mul, "truediv" Div, "floordiv" FloorDiv, "mod" Mod, "pow" Pow];

pub static BITWISE: &[Native] =
    operators!["and" BitAnd, "or" BitOr, "xor" BitXor, "lshift" Shl, "rshift" Shr];

pub static UNARY: &[Native] = &[
    Native::method("__neg__", &[], |vm, args| vm.unary(UnaryOp::Neg, number(vm, args[0])?)),
    Native::method("__pos__", &[], |vm, args| vm.unary(UnaryOp::Pos, number(vm, args[0])?)),
    Native::method("__abs__", &[], |vm, args| builtin_abs(vm, args[0])),
    Native::method("__bool__", &[], |vm, args| vm.truth(number(vm, args[0])?).map(Value::from)),
    Native::method("__int__", &[], |vm, args| {
        Ok(builtin_int(vm, number(vm, args[0])?)?.unwrap_or(Value::NotImplemented))
    }),
    Native::method("__float__", &[], |vm, args| {
        vm.expect_float(number(vm, args[0])?).map(Value::from)
    }),
    Native::method("__repr__", &[], |vm, args| vm.str_of(number(vm, args[0])?)),
];

fn number(vm: &Vm, receiver: Value) -> Result {
    vm.as_number(receiver)
        .map(|_| vm.unwrapped(receiver))
        .ok_or_else(|| vm.wrong_type("a number", receiver))
}

/// An integer leaves to a float the operations between them.
fn operate(vm: &mut Vm, receiver: Value, op: BinaryOp, [a, b]: [Value; 2]) -> Result {
    let is_float = |value| vm.as_number(value).map(|number| matches!(number, Number::Float(_)));
    match (is_float(receiver), is_float(a), is_float(b)) {
        (Some(true), Some(_), Some(_)) | (_, Some(false), Some(false)) => {
            Ok(vm.builtin_binary(op, a, b)?.unwrap_or(Value::NotImplemented))
        }
        _ => Ok(Value::NotImplemented),
    }
}
