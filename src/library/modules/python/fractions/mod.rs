//! `fractions`. The four operations and the comparisons, which sit in loops, are here.

use num_integer::Integer;

use crate::library::numbers::{gcd, to_big_int};
use crate::library::special::{OTHER, comparisons};
use crate::runtime::BinaryOp::{Add, Div, FloorDiv, Mul, Sub};
use crate::runtime::{
    Args, BinaryOp, ClassId, CompareOp, Complex, Error, Native, NativeClass, NativeModule, Number,
    Param, Result, Value, Vm,
};

pub static MODULE: NativeModule = NativeModule {
    functions: &[&[Native::function(
        "_reduced",
        &[Param::required("cls"), Param::required("numerator"), Param::required("denominator")],
        reduced,
    )]],
    classes: &[&RATIONAL],
    source: Some(include_str!("fraction.py")),
    ..NativeModule::new("fractions")
};

/// The base of `Fraction`, and of nothing else.
static RATIONAL: NativeClass = NativeClass {
    methods: &[
        &[
            Native::method("__add__", OTHER, |vm, args| operate(vm, Add, args[0], args[1])),
            Native::method("__radd__", OTHER, |vm, args| operate(vm, Add, args[1], args[0])),
            Native::method("__sub__", OTHER, |vm, args| operate(vm, Sub, args[0], args[1])),
            Native::method("__rsub__", OTHER, |vm, args| operate(vm, Sub, args[1], args[0])),
            Native::method("__mul__", OTHER, |vm, args| operate(vm, Mul, args[0], args[1])),
            Native::method("__rmul__", OTHER, |vm, args| operate(vm, Mul, args[1], args[0])),
            Native::method("__truediv__", OTHER, |vm, args| operate(vm, Div, args[0], args[1])),
            Native::method("__rtruediv__", OTHER, |vm, args| operate(vm, Div, args[1], args[0])),
        ],
        &comparisons!(compare),
    ],
    ..NativeClass::new("_Rational")
};

const FIELDS: [&str; 2] = ["_numerator", "_denominator"];
const ZERO: Value = Value::Int(0);
const ONE: Value = Value::Int(1);

/// A numerator and a positive denominator, with no common divisor.
type Terms = [Value; 2];

/// Those of a fraction or of an integer.
fn terms(vm: &mut Vm, number: Value) -> Option<Terms> {
    let rational = vm.class(&RATIONAL);
    match (vm.unwrapped(number), vm.as_number(number)) {
        (Value::Instance(fraction), _) if vm.is_instance(number, rational) => {
            Some([vm.field(fraction, FIELDS[0])?, vm.field(fraction, FIELDS[1])?])
        }
        (_, Some(Number::Int(n))) => Some([Value::Int(n), ONE]),
        (integer, Some(Number::Big(_))) => Some([integer, ONE]),
        _ => None,
    }
}

fn new(vm: &mut Vm, class: ClassId, terms: Terms) -> Value {
    let fraction = vm.new_bare_instance(class, Value::Unbound);
    if let Value::Instance(instance) = fraction {
        FIELDS
            .into_iter()
            .zip(terms)
            .for_each(|(name, term)| _ = vm.set_field(instance, name, term));
    }
    fraction
}

fn reduced(vm: &mut Vm, args: &Args) -> Result {
    let rational = vm.class(&RATIONAL);
    match args[0] {
        Value::Class(class) if vm.is_subclass(class, rational) && class != rational => {
            let inverse = inverse(vm, [args[2], ONE], args[1])?;
            product(vm, [args[1], ONE], inverse).map(|terms| new(vm, class, terms))
        }
        other => Err(vm.wrong_type("Fraction", other)),
    }
}

fn operate(vm: &mut Vm, op: BinaryOp, left: Value, right: Value) -> Result {
    let (Some(x), Some(y)) = (terms(vm, left), terms(vm, right)) else {
        return match (inexact(vm, left)?, inexact(vm, right)?) {
            (Some(left), Some(right)) => vm.binary(op, left, right),
            _ => Ok(Value::NotImplemented),
        };
    };
    let result = match op {
        Mul => product(vm, x, y)?,
        Div => inverse(vm, y, y[1]).and_then(|inverse| product(vm, x, inverse))?,
        _ => sum(vm, op, x, y)?,
    };
    let rational = vm.class(&RATIONAL);
    let fraction = vm[rational].subclasses().first().copied().unwrap_or(rational);
    Ok(new(vm, fraction, result))
}

/// Beside a float or a complex, a fraction becomes a float.
fn inexact(vm: &mut Vm, number: Value) -> Result<Option<Value>> {
    if let Some([numerator, denominator]) = terms(vm, number) {
        return vm.binary(Div, numerator, denominator).map(Some);
    }
    Ok((vm.as_number(number).is_some() || vm.state::<Complex>(number).is_some()).then_some(number))
}

/// `dividend` is for the message.
fn inverse(vm: &mut Vm, [n, d]: Terms, dividend: Value) -> Result<Terms> {
    if n == ZERO {
        return Err(Error::zero_division(format!("Fraction({}, 0)", vm.repr(dividend)?)));
    }
    if vm.holds(CompareOp::Gt, n, ZERO)? {
        return Ok([d, n]);
    }
    Ok([vm.binary(Sub, ZERO, d)?, vm.binary(Sub, ZERO, n)?])
}

// These two divide before they multiply, so that their gcds are of small numbers.

fn product(vm: &mut Vm, [a, b]: Terms, [c, d]: Terms) -> Result<Terms> {
    let ([a, d, _], [c, b, _]) = (cancel(vm, a, d)?, cancel(vm, c, b)?);
    Ok([vm.binary(Mul, a, c)?, vm.binary(Mul, b, d)?])
}

fn sum(vm: &mut Vm, op: BinaryOp, [a, b]: Terms, [c, d]: Terms) -> Result<Terms> {
    let [b, d, shared] = cancel(vm, b, d)?;
    let (left, right) = (vm.binary(Mul, a, d)?, vm.binary(Mul, c, b)?);
    let total = vm.binary(op, left, right)?;
    let [total, shared, _] = cancel(vm, total, shared)?;
    let rest = vm.binary(Mul, d, shared)?;
    Ok([total, vm.binary(Mul, b, rest)?])
}

/// Two integers, of which the second is positive, divided by their gcd; then that gcd.
fn cancel(vm: &mut Vm, a: Value, b: Value) -> Result<[Value; 3]> {
    let shared = match (a, b) {
        (ONE, _) | (_, ONE) => ONE,
        (Value::Int(a), Value::Int(b @ 1..)) => Value::Int((a % b).gcd(&b)),
        _ => {
            let (a, b) = (to_big_int(vm, a)?, to_big_int(vm, b)?);
            gcd(vm, &a, &b).and_then(|shared| vm.new_int(shared))?
        }
    };
    if shared == ONE {
        return Ok([a, b, ONE]);
    }
    Ok([vm.binary(FloorDiv, a, shared)?, vm.binary(FloorDiv, b, shared)?, shared])
}

fn compare(vm: &mut Vm, args: &Args, op: CompareOp) -> Result {
    let (Some([a, b]), Some([c, d])) = (terms(vm, args[0]), terms(vm, args[1])) else {
        let is_equality = matches!(op, CompareOp::Eq | CompareOp::Ne);
        return match vm.call_method(args[0], "_comparable", &[args[1], is_equality.into()])? {
            Value::Tuple(pair) if let [mine, theirs] = *vm[pair] => vm.compare(op, mine, theirs),
            _ => Ok(Value::NotImplemented),
        };
    };
    let (left, right) = (vm.binary(Mul, a, d)?, vm.binary(Mul, c, b)?);
    vm.compare(op, left, right)
}
