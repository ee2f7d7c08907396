//! The special methods of `int` and `float`.

use super::OTHER;
use crate::library::numbers::{builtin_abs, builtin_divmod, builtin_round, modular_power};
use crate::library::rounding::integer_part;
use crate::runtime::{BinaryOp, Native, Param, Result, UnaryOp, Value, Vm};

/// For each operator, its method and the reflected one; then any other methods.
macro_rules! operators {
    ($($name:literal $op:ident),* $(; $($other:expr),* $(,)?)?) => {
        &[
            $(
                Native::method(concat!("__", $name, "__"), OTHER, |vm, args| {
                    operate(vm, args[0], BinaryOp::$op, [args[0], args[1]])
                }),
                Native::method(concat!("__r", $name, "__"), OTHER, |vm, args| {
                    operate(vm, args[0], BinaryOp::$op, [args[1], args[0]])
                }),
            )*
            $($($other),*)?
        ]
    };
}

const POWER: &[Param] = &[Param::required("value"), Param::optional("mod")];

pub const ARITHMETIC: &[Native] = operators![
    "add" Add, "sub" Sub, "mul" Mul, "truediv" Div, "floordiv" FloorDiv, "mod" Mod;
    Native::method("__pow__", POWER, |vm, args| power(vm, args[0], [args[0], args[1]], args.given(2))),
    Native::method("__rpow__", POWER, |vm, args| power(vm, args[0], [args[1], args[0]], args.given(2))),
    Native::method("__divmod__", OTHER, |vm, args| divide(vm, args[0], [args[0], args[1]])),
    Native::method("__rdivmod__", OTHER, |vm, args| divide(vm, args[0], [args[1], args[0]])),
];

pub const BITWISE: &[Native] =
    operators!["and" BitAnd, "or" BitOr, "xor" BitXor, "lshift" Shl, "rshift" Shr];

pub const UNARY: &[Native] = &[
    Native::method("__neg__", &[], |vm, args| vm.unary(UnaryOp::Neg, vm.unwrapped(args[0]))),
    Native::method("__pos__", &[], |vm, args| vm.unary(UnaryOp::Pos, vm.unwrapped(args[0]))),
    Native::method("__abs__", &[], |vm, args| builtin_abs(vm, args[0])),
    Native::method("__int__", &[], |vm, args| to_integer(vm, args[0], f64::trunc)),
    Native::method("__trunc__", &[], |vm, args| to_integer(vm, args[0], f64::trunc)),
    Native::method("__floor__", &[], |vm, args| to_integer(vm, args[0], f64::floor)),
    Native::method("__ceil__", &[], |vm, args| to_integer(vm, args[0], f64::ceil)),
    Native::method("__round__", &[Param::optional("ndigits")], |vm, args| {
        builtin_round(vm, args[0], args.given(1))
    }),
    Native::method("__float__", &[], |vm, args| vm.expect_float(args[0]).map(Value::from)),
    Native::method("__repr__", &[], |vm, args| vm.str_of(vm.unwrapped(args[0]))),
];

pub const INTEGRAL: &[Native] = &[
    Native::method("__index__", &[], |vm, args| vm.expect_index(args[0])),
    Native::method("__invert__", &[], |vm, args| vm.unary(UnaryOp::Invert, vm.unwrapped(args[0]))),
];

fn to_integer(vm: &mut Vm, number: Value, round: fn(f64) -> f64) -> Result {
    match vm.unwrapped(number) {
        Value::Float(x) => integer_part(vm, round(x.get())),
        integer => vm.expect_index(integer),
    }
}

/// An integer leaves to a float the operations between them.
fn accepts(vm: &Vm, receiver: Value, operands: [Value; 2]) -> bool {
    let is_integer = |value| vm.as_big_int(value).is_some();
    operands.into_iter().all(|operand| match is_integer(receiver) {
        true => is_integer(operand),
        false => vm.as_number(operand).is_some(),
    })
}

fn operate(vm: &mut Vm, receiver: Value, op: BinaryOp, [a, b]: [Value; 2]) -> Result {
    let result = if accepts(vm, receiver, [a, b]) { vm.builtin_binary(op, a, b)? } else { None };
    Ok(result.unwrap_or(Value::NotImplemented))
}

fn power(vm: &mut Vm, receiver: Value, [a, b]: [Value; 2], modulus: Option<Value>) -> Result {
    match modulus {
        Some(modulus) if accepts(vm, receiver, [a, b]) => modular_power(vm, [a, b, modulus]),
        _ => operate(vm, receiver, BinaryOp::Pow, [a, b]),
    }
}

fn divide(vm: &mut Vm, receiver: Value, [a, b]: [Value; 2]) -> Result {
    if accepts(vm, receiver, [a, b]) { builtin_divmod(vm, a, b) } else { Ok(Value::NotImplemented) }
}
