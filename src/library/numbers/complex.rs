//! The class `complex`.

use super::parse;
use crate::library::special::OTHER;
use crate::library::text::format;
use crate::runtime::{
    Args, BinaryOp, ClassId, Complex, Doc, Error, Heap, Native, NativeClass, Param, Property,
    Result, Value, Vm,
};

macro_rules! operators {
    ($($name:literal $op:ident),*) => {
        [$(
            Native::method(concat!("__", $name, "__"), OTHER, |vm, args| {
                operate(vm, BinaryOp::$op, args[0], args[1])
            })
            .quick(|heap, args| quick_operate(heap, BinaryOp::$op, args)),
            Native::method(concat!("__r", $name, "__"), OTHER, |vm, args| {
                operate(vm, BinaryOp::$op, args[1], args[0])
            }),
        )*]
    };
}

const POWER: &[Param] = &[Param::required("value"), Param::optional("mod")];

pub static COMPLEX: NativeClass = NativeClass {
    constructor: Some(Native::function(
        "complex",
        &[Param::optional("real"), Param::optional("imag")],
        construct,
    )),
    methods: &[
        &operators!("add" Add, "sub" Sub, "mul" Mul, "truediv" Div),
        format::COMPLEX_METHODS,
        &[
            Native::method("__pow__", POWER, |vm, args| power(vm, args[0], args[1], args.given(2))),
            Native::method("__rpow__", POWER, |vm, args| {
                power(vm, args[1], args[0], args.given(2))
            }),
            Native::method("conjugate", &[], |vm, args| {
                map(vm, args, |z| Complex { im: -z.im, ..z })
            }),
            Native::method("__neg__", &[], |vm, args| {
                map(vm, args, |z| Complex { re: -z.re, im: -z.im })
            }),
            Native::method("__pos__", &[], |vm, args| map(vm, args, |z| z)),
            Native::method("__complex__", &[], |vm, args| map(vm, args, |z| z)),
            Native::method("__abs__", &[], modulus),
            Native::method("__bool__", &[], |vm, args| {
                Ok((number(vm, args[0])? != Complex::ZERO).into())
            }),
            Native::method("__repr__", &[], |vm, args| {
                Ok(vm.new_string(number(vm, args[0])?.to_string()))
            }),
            Native::method("__eq__", OTHER, |vm, args| {
                Ok(equal(vm, args)?.map_or(Value::NotImplemented, Value::from))
            }),
            Native::method("__hash__", &[], hash),
            Native::method("__getnewargs__", &[], |vm, args| {
                let Complex { re, im } = number(vm, args[0])?;
                Ok(vm.new_tuple(&[re.into(), im.into()]))
            }),
        ],
    ],
    properties: &[
        Property::new("real", |vm, z| Ok(number(vm, z)?.re.into())),
        Property::new("imag", |vm, z| Ok(number(vm, z)?.im.into())),
    ],
    doc: Some(Doc {
        summary: "Les nombres complexes. Le nombre i s'écrit 1j.",
        example: ">>> complex(1, 2) * 1j, abs(3 + 4j)\n((-2+1j), 5.0)",
    }),
    ..NativeClass::core("complex", ClassId::COMPLEX)
};

fn number(vm: &Vm, value: Value) -> Result<Complex> {
    vm.expect_state(value).copied()
}

fn map(vm: &mut Vm, args: &Args, change: fn(Complex) -> Complex) -> Result {
    Ok(vm.new_complex(change(number(vm, args[0])?)))
}

/// `None` for what is no built-in number.
fn operand(heap: &Heap, value: Value) -> Result<Option<Complex>> {
    let real = heap.as_number(value).map(|real| real.to_float().map(Complex::from)).transpose()?;
    Ok(real.or(heap.state(value).copied()))
}

fn operate(vm: &mut Vm, op: BinaryOp, a: Value, b: Value) -> Result {
    let (Some(a), Some(b)) = (operand(vm, a)?, operand(vm, b)?) else {
        return Ok(Value::NotImplemented);
    };
    Ok(a.binary(op, b)?.map_or(Value::NotImplemented, |result| vm.new_complex(result)))
}

#[inline]
fn quick_operate(heap: &mut Heap, op: BinaryOp, args: &[Value]) -> Option<Value> {
    let &[a, b] = args else { return None };
    let result = operand(heap, a).ok()??.binary(op, operand(heap, b).ok()??).ok()??;
    Some(heap.add_object(ClassId::COMPLEX, result))
}

fn power(vm: &mut Vm, base: Value, exponent: Value, modulus: Option<Value>) -> Result {
    match modulus {
        Some(_) => Err(Error::value("complex modulo")),
        None => operate(vm, BinaryOp::Pow, base, exponent),
    }
}

fn modulus(vm: &mut Vm, args: &Args) -> Result {
    let Complex { re, im } = number(vm, args[0])?;
    match re.hypot(im) {
        f64::INFINITY if re.is_finite() && im.is_finite() => {
            Err(Error::overflow("absolute value too large"))
        }
        modulus => Ok(modulus.into()),
    }
}

fn equal(vm: &mut Vm, args: &Args) -> Result<Option<bool>> {
    let z = number(vm, args[0])?;
    if vm.as_number(args[1]).is_none() {
        return Ok(vm.state(args[1]).map(|&other| z == other));
    }
    // An integer is compared exactly, without becoming a float.
    Ok(Some(z.im == 0.0 && !z.re.is_nan() && vm.equal(z.re.into(), vm.unwrapped(args[1]))?))
}

/// A real number keeps its own hash.
fn hash(vm: &mut Vm, args: &Args) -> Result {
    const IMAGINARY_FACTOR: i64 = 1_000_003;
    let Complex { re, im } = number(vm, args[0])?;
    Ok(match vm.hash(im.into())?.wrapping_mul(IMAGINARY_FACTOR).wrapping_add(vm.hash(re.into())?) {
        -1 => Value::Int(-2),
        hash => Value::Int(hash),
    })
}

fn construct(vm: &mut Vm, args: &Args) -> Result {
    let (first, second) = (args.get(0).unwrap_or(Value::Int(0)), args.get(1));
    let z = match (vm.as_str(first), second) {
        (Some(text), None) => {
            let work = text.len();
            let z = parse::complex(text)
                .ok_or_else(|| Error::value("complex() arg is a malformed string"))?;
            vm.spend(work).map(|()| z)?
        }
        (Some(_), Some(_)) => {
            return Err(Error::type_error("complex() can't take second arg if first is a string"));
        }
        (_, Some(second)) if vm.as_str(second).is_some() => {
            return Err(Error::type_error("complex() second arg can't be a string"));
        }
        (_, second) => {
            let first = converted(vm, first)?;
            let (re, im) = parts(vm, first, "first argument must be a string or a number")?;
            // A missing part is not a zero, whose sign would count.
            match second
                .map(|second| parts(vm, second, "second argument must be a number"))
                .transpose()?
            {
                None => Complex { re, im: im.unwrap_or(0.0) },
                Some((up, left)) => Complex {
                    re: left.map_or(re, |left| re - left),
                    im: im.map_or(up, |im| up + im),
                },
            }
        }
    };
    Ok(vm.new_complex(z))
}

fn converted(vm: &mut Vm, value: Value) -> Result {
    match vm.call_special(value, "__complex__", &[])? {
        Some(result) if vm.state::<Complex>(result).is_none() => Err(Error::type_error(format!(
            "__complex__ returned non-complex (type {})",
            vm.type_name(result)
        ))),
        result => Ok(result.unwrap_or(value)),
    }
}

/// The real part of an argument, and its imaginary part if it is complex.
fn parts(vm: &mut Vm, value: Value, demand: &str) -> Result<(f64, Option<f64>)> {
    let has = |name| vm.lookup_override(vm.class_of(value), name).is_some();
    match vm.state(value) {
        Some(&Complex { re, im }) => Ok((re, Some(im))),
        None if has("__float__") || has("__index__") => {
            Ok((super::float::to_float(vm, value)?, None))
        }
        None => {
            Err(Error::type_error(format!("complex() {demand}, not '{}'", vm.type_name(value))))
        }
    }
}
