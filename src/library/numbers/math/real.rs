//! The functions of `math` on floats. Like CPython's, most are those of the system's C library.

use std::f64::consts::PI;

use num_traits::{Signed, ToPrimitive};

use crate::library::numbers::float::plain_float;
use crate::library::numbers::functions::overridden;
use crate::library::rounding::{integer_part, small_integer_part};
use crate::runtime::{Args, BinaryOp, Complaint, Error, Native, Number, Param, Result, Value, Vm};

const X: &[Param] = &[Param::required("x")];
const XY: &[Param] = &[Param::required("x"), Param::required("y")];

/// What it means when finite arguments give an infinite result.
#[derive(Clone, Copy)]
enum Infinity {
    OutOfDomain,
    Overflow,
    Allowed,
}

/// A function from as many floats as it has parameters to one float.
macro_rules! real {
    ($name:literal, $infinity:ident, |$($x:ident),+| $result:expr) => {
        Native::function($name, &[$(Param::required(stringify!($x))),+], |vm, args| {
            let arguments @ [$($x),+] = floats(vm, args)?;
            checked($result, &arguments, Infinity::$infinity).map(Value::from)
        }).by_position_in("math")
        .quick(|_, args| {
            let &[$($x),+] = args else { return None };
            let [$($x),+] = [$(plain_float($x)?),+];
            Some($result).filter(|result: &f64| result.is_finite()).map(Value::from)
        })
    };
}

/// A function from a float to an integer, which a class may define for itself.
macro_rules! rounding {
    ($name:literal, $round:expr) => {
        Native::function($name, X, |vm, args| {
            to_integer(vm, args[0], concat!("__", $name, "__"), $round)
        })
        .by_position_in("math")
        .quick(|_, args| match *args {
            [Value::Float(x)] => small_integer_part($round(x.get())),
            [n @ Value::Int(_)] => Some(n),
            _ => None,
        })
    };
}

pub const FUNCTIONS: &[Native] = &[
    real!("sqrt", OutOfDomain, |x| x.sqrt()).doc(
        "Renvoie la racine carrée d'un nombre positif.",
        ">>> from math import sqrt\n>>> sqrt(9)\n3.0",
    ),
    real!("cbrt", OutOfDomain, |x| x.cbrt()),
    real!("exp", Overflow, |x| x.exp()),
    real!("exp2", Overflow, |x| x.exp2()),
    real!("expm1", Overflow, |x| x.exp_m1()),
    real!("log1p", OutOfDomain, |x| x.ln_1p()),
    real!("sin", OutOfDomain, |x| x.sin()),
    real!("cos", OutOfDomain, |x| x.cos()),
    real!("tan", OutOfDomain, |x| x.tan()),
    real!("asin", OutOfDomain, |x| x.asin()),
    real!("acos", OutOfDomain, |x| x.acos()),
    real!("atan", OutOfDomain, |x| x.atan()),
    real!("atan2", OutOfDomain, |y, x| y.atan2(x)),
    real!("sinh", Overflow, |x| x.sinh()),
    real!("cosh", Overflow, |x| x.cosh()),
    real!("tanh", OutOfDomain, |x| x.tanh()),
    real!("asinh", OutOfDomain, |x| libm::asinh(x)),
    real!("acosh", OutOfDomain, |x| if x < 1.0 { f64::NAN } else { libm::acosh(x) }),
    real!("atanh", OutOfDomain, |x| libm::atanh(x)),
    real!("erf", OutOfDomain, |x| libm::erf(x)),
    real!("erfc", OutOfDomain, |x| libm::erfc(x)),
    real!("gamma", Overflow, |x| if is_pole(x) { f64::NAN } else { libm::tgamma(x) }),
    real!("lgamma", Overflow, |x| if is_pole(x) { f64::NAN } else { libm::lgamma(x) }),
    real!("degrees", Allowed, |x| x * (180.0 / PI)),
    real!("radians", Allowed, |x| x * (PI / 180.0)),
    real!("fabs", Allowed, |x| x.abs()),
    real!("ulp", Allowed, |x| ulp(x.abs())),
    real!("copysign", Allowed, |x, y| x.copysign(y)),
    real!("nextafter", Allowed, |x, y| libm::nextafter(x, y)),
    real!("fmod", OutOfDomain, |x, y| x % y),
    real!("remainder", OutOfDomain, |x, y| libm::remainder(x, y)),
    real!("pow", Overflow, |x, y| if x == 0.0 && y < 0.0 && y.is_finite() {
        f64::NAN
    } else {
        x.powf(y)
    }),
    real!("fma", Overflow, |x, y, z| x.mul_add(y, z)),
    rounding!("floor", f64::floor),
    rounding!("ceil", f64::ceil),
    rounding!("trunc", f64::trunc),
    Native::function("log", &[Param::required("x"), Param::optional("base")], log)
        .by_position_in("math")
        .quick(|_, args| quick_log(args, f64::ln)),
    Native::function("log2", X, |vm, args| logarithm(vm, args[0], f64::log2))
        .by_position_in("math")
        .quick(|_, args| quick_log(args, f64::log2)),
    Native::function("log10", X, |vm, args| logarithm(vm, args[0], f64::log10))
        .by_position_in("math")
        .quick(|_, args| quick_log(args, f64::log10)),
    Native::function("isfinite", X, |vm, args| Ok(vm.expect_float(args[0])?.is_finite().into()))
        .by_position_in("math"),
    Native::function("isinf", X, |vm, args| Ok(vm.expect_float(args[0])?.is_infinite().into()))
        .by_position_in("math"),
    Native::function("isnan", X, |vm, args| Ok(vm.expect_float(args[0])?.is_nan().into()))
        .by_position_in("math"),
    Native::function(
        "isclose",
        &[
            Param::required("a"),
            Param::required("b"),
            Param::keyword("rel_tol"),
            Param::keyword("abs_tol"),
        ],
        is_close,
    ),
    Native::function("modf", X, |vm, args| {
        let (fraction, whole) = libm::modf(vm.expect_float(args[0])?);
        Ok(vm.new_tuple(&[fraction.into(), whole.into()]))
    })
    .by_position_in("math"),
    Native::function("frexp", X, |vm, args| {
        let (mantissa, exponent) = libm::frexp(vm.expect_float(args[0])?);
        Ok(vm.new_tuple(&[mantissa.into(), Value::Int(exponent.into())]))
    })
    .by_position_in("math"),
    Native::function("ldexp", XY, ldexp).by_position_in("math"),
];

fn floats<const N: usize>(vm: &mut Vm, args: &Args) -> Result<[f64; N]> {
    let mut floats = [0.0; N];
    for (index, x) in floats.iter_mut().enumerate() {
        *x = vm.expect_float(args[index])?;
    }
    Ok(floats)
}

fn out_of_domain() -> Error {
    Complaint::MathDomain.into()
}

/// Python raises an error where C makes up a NaN or an infinity.
fn checked(result: f64, arguments: &[f64], infinity: Infinity) -> Result<f64> {
    let is_new_infinity = result.is_infinite() && arguments.iter().all(|x| x.is_finite());
    match infinity {
        _ if result.is_nan() && !arguments.iter().any(|x| x.is_nan()) => Err(out_of_domain()),
        Infinity::OutOfDomain if is_new_infinity => Err(out_of_domain()),
        Infinity::Overflow if is_new_infinity => Err(Error::overflow("math range error")),
        _ => Ok(result),
    }
}

fn is_pole(x: f64) -> bool {
    x <= 0.0 && x.fract() == 0.0
}

fn ulp(magnitude: f64) -> f64 {
    match magnitude {
        f64::INFINITY => magnitude,
        f64::MAX => magnitude - magnitude.next_down(),
        _ => magnitude.next_up() - magnitude,
    }
}

fn to_integer(vm: &mut Vm, value: Value, method: &'static str, round: fn(f64) -> f64) -> Result {
    if let Some(result) = overridden(vm, value, method, &[])? {
        return Ok(result);
    }
    match vm.as_number(value) {
        Some(Number::Int(_) | Number::Big(_)) => vm.expect_index(value),
        None if method == "__trunc__" => Err(Error::type_error(format!(
            "type {} doesn't define __trunc__ method",
            vm.type_name(value)
        ))),
        _ => vm.expect_float(value).and_then(|x| integer_part(vm, round(x))),
    }
}

fn log(vm: &mut Vm, args: &Args) -> Result {
    let natural = logarithm(vm, args[0], f64::ln)?;
    let Some(base) = args.get(1) else { return Ok(natural) };
    let unit = logarithm(vm, base, f64::ln)?;
    vm.binary(BinaryOp::Div, natural, unit)
}

#[inline]
fn quick_log(args: &[Value], log: fn(f64) -> f64) -> Option<Value> {
    let &[x] = args else { return None };
    plain_float(x).filter(|&x| x > 0.0).map(|x| log(x).into())
}

fn logarithm(vm: &mut Vm, value: Value, log: fn(f64) -> f64) -> Result {
    match vm.as_number(value) {
        Some(Number::Big(n)) if n.is_negative() => Err(out_of_domain()),
        // An integer too large for a float is split into a mantissa and a power of two.
        Some(number @ Number::Big(n)) if number.to_float().is_err() => {
            let dropped = n.bits() - 128;
            let (mantissa, exponent) = libm::frexp((n >> dropped).to_f64().unwrap_or_default());
            Ok((log(mantissa) + log(2.0) * (dropped as f64 + f64::from(exponent))).into())
        }
        _ => vm
            .expect_float(value)
            .and_then(|x| checked(log(x), &[x], Infinity::OutOfDomain))
            .map(Value::from),
    }
}

fn is_close(vm: &mut Vm, args: &Args) -> Result {
    let [a, b] = floats(vm, args)?;
    let relative = args.get(2).map_or(Ok(1e-9), |tolerance| vm.expect_float(tolerance))?;
    let absolute = args.get(3).map_or(Ok(0.0), |tolerance| vm.expect_float(tolerance))?;
    if relative < 0.0 || absolute < 0.0 {
        return Err(Error::value("tolerances must be non-negative"));
    }
    let tolerance = absolute.max(relative * a.abs().max(b.abs()));
    Ok((a == b || (a.is_finite() && b.is_finite() && (a - b).abs() <= tolerance)).into())
}

fn ldexp(vm: &mut Vm, args: &Args) -> Result {
    let x = vm.expect_float(args[0])?;
    if vm.as_big_int(args[1]).is_none() {
        return Err(Error::type_error("Expected an int as second argument to ldexp."));
    }
    let exponent = vm.slice_bound(args[1])?.clamp(i16::MIN.into(), i16::MAX.into());
    checked(libm::ldexp(x, exponent as i32), &[x], Infinity::Overflow).map(Value::from)
}
