//! From a real number to an integer, which both the numbers and their formatting need.

use num_bigint::BigInt;
use num_traits::FromPrimitive;

use crate::runtime::{Error, Result, Value, Vm};

/// The integer part of a float, if it is a small integer.
#[inline(always)]
pub fn small_integer_part(x: f64) -> Option<Value> {
    (x.abs() < i64::MAX as f64).then_some(Value::Int(x as i64))
}

pub fn integer_part(vm: &mut Vm, x: f64) -> Result {
    match small_integer_part(x) {
        Some(integer) => Ok(integer),
        None if x.is_nan() => Err(Error::value("cannot convert float NaN to integer")),
        None => vm.new_int(
            BigInt::from_f64(x)
                .ok_or_else(|| Error::overflow("cannot convert float infinity to integer"))?,
        ),
    }
}

/// `int(value)` for a number; `None` for anything else.
pub fn try_truncate(vm: &mut Vm, value: Value) -> Result<Option<Value>> {
    if let Value::Instance(_) = value
        && let Some(result) = vm.call_special(value, "__int__", &[])?
    {
        if vm.as_big_int(result).is_none() {
            return Err(Error::type_error(format!(
                "__int__ returned non-int (type {})",
                vm.type_name(result)
            )));
        }
        return vm.try_index(result);
    }
    builtin_int(vm, value)
}

fn builtin_int(vm: &mut Vm, value: Value) -> Result<Option<Value>> {
    match vm.unwrapped(value) {
        Value::Float(x) => integer_part(vm, x.get()).map(Some),
        _ => vm.try_index(value),
    }
}

/// The rounded number in units of its last decimal, and how many of those make one. This quick way
/// is right whenever that scale is exact and the product's own rounding has not made a tie.
#[inline]
pub fn in_decimal_units(number: f64, decimals: usize) -> Option<(f64, f64)> {
    let scale = (decimals <= 15).then(|| 10_u64.pow(decimals as u32) as f64)?;
    let scaled = number * scale;
    let units = scaled.round();
    (scaled.abs() < 1e15 && (units - scaled).abs() != 0.5).then_some((units, scale))
}
