//! The class `float`.

use num_bigint::BigInt;
use num_traits::float::FloatCore;

use super::parse;
use crate::library::special;
use crate::library::text::format;
use crate::runtime::{
    Args, ClassId, Complaint, Doc, Error, Heap, Native, NativeClass, Param, Property, Result,
    Value, Vm, float_repr,
};

pub static FLOAT: NativeClass = NativeClass {
    constructor: Some(
        Native::function("float", &[Param::optional("x")], |vm, args| {
            to_float(vm, args.get(0).unwrap_or(Value::Int(0))).map(Value::from)
        })
        .by_position()
        .quick(quick_construct),
    ),
    methods: &[
        format::FLOAT_METHODS,
        special::methods!(FLOAT),
        &[
            Native::method("is_integer", &[], |vm, args| {
                Ok((vm.expect_float(args[0])?.fract() == 0.0).into())
            }),
            Native::method("as_integer_ratio", &[], as_integer_ratio),
            Native::class_method("__getformat__", &[Param::required("typestr")], layout),
            Native::method("conjugate", &[], |vm, args| real(vm, args[0])),
            Native::method("hex", &[], |vm, args| {
                vm.expect_float(args[0]).map(|x| vm.new_string(hex(x)))
            }),
        ],
    ],
    properties: &[Property::new("real", real), Property::new("imag", |_, _| Ok(0.0.into()))],
    absent: &["fromhex"],
    doc: Some(Doc {
        summary: "Les flottants, valeurs approchées des réels. float(x) convertit une chaîne ou un entier.",
        example: ">>> float(\"2.5\"), float(3)\n(2.5, 3.0)",
    }),
    ..NativeClass::core("float", ClassId::FLOAT)
};

/// `float(value)`
pub fn to_float(vm: &mut Vm, value: Value) -> Result<f64> {
    if let Value::Instance(_) = value
        && let Some(result) = vm.call_special(value, "__float__", &[])?
    {
        let Value::Float(x) = vm.unwrapped(result) else {
            let (class, found) = (vm.type_name(value), vm.type_name(result));
            return Err(Error::type_error(format!(
                "{class}.__float__ returned non-float (type {found})"
            )));
        };
        return Ok(x.get());
    }
    match parse::literal_text(vm, value).map(|text| (parse::float(text), text.len())) {
        Some((Some(x), work)) => vm.spend(work).map(|()| x),
        Some((None, _)) => Err(Complaint::NotAFloatLiteral(vm.repr(value)?.into()).into()),
        None if let Some(number) = vm.as_number(value) => number.to_float(),
        None if let Some(integer) = vm.try_index(value)? => vm.expect_float(integer),
        None => {
            Err(Complaint::Inconvertible { to: ClassId::FLOAT, found: vm.class_of(value) }.into())
        }
    }
}

/// A float or a small integer, as the quick paths take them.
#[inline(always)]
pub fn plain_float(value: Value) -> Option<f64> {
    match value {
        Value::Float(x) => Some(x.get()),
        Value::Int(n) => Some(n as f64),
        _ => None,
    }
}

fn quick_construct(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    match *args {
        [Value::Str(id)] if heap[id].chars() <= 32 => {
            heap.str(id).parse::<f64>().ok().map(Value::from)
        }
        [number] => plain_float(number).map(Value::from),
        _ => None,
    }
}

fn real(vm: &mut Vm, number: Value) -> Result {
    vm.expect_float(number).map(Value::from)
}

fn layout(vm: &mut Vm, args: &Args) -> Result {
    let order = if cfg!(target_endian = "little") { "little" } else { "big" };
    match vm.str(vm.expect_str(args[1])?) {
        "double" | "float" => Ok(vm.new_string(format!("IEEE, {order}-endian"))),
        _ => Err(Error::value("__getformat__() argument 1 must be 'double' or 'float'")),
    }
}

fn as_integer_ratio(vm: &mut Vm, args: &Args) -> Result {
    let (mantissa, exponent, sign) = match vm.expect_float(args[0])? {
        x if x.is_nan() => return Err(Error::value("cannot convert NaN to integer ratio")),
        x if x.is_infinite() => {
            return Err(Error::overflow("cannot convert Infinity to integer ratio"));
        }
        0.0 => return Ok(vm.new_tuple(&[Value::Int(0), Value::Int(1)])),
        x => x.integer_decode(),
    };
    let twos = mantissa.trailing_zeros();
    let exponent = i32::from(exponent) + twos as i32;
    let numerator = vm.new_int((BigInt::from(mantissa >> twos) * sign) << exponent.max(0))?;
    let denominator = vm.new_int(BigInt::from(1) << (-exponent).max(0))?;
    Ok(vm.new_tuple(&[numerator, denominator]))
}

fn hex(x: f64) -> String {
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    const BIAS: i64 = 1023;
    let sign = if x.is_sign_negative() { "-" } else { "" };
    let bits = x.abs().to_bits();
    let (exponent, fraction) = ((bits >> FRACTION_BITS) as i64, bits & ((1 << FRACTION_BITS) - 1));
    match x {
        _ if !x.is_finite() => float_repr(x),
        0.0 => format!("{sign}0x0.0p+0"),
        _ => format!("{sign}0x{}.{fraction:013x}p{:+}", exponent.min(1), exponent.max(1) - BIAS),
    }
}
