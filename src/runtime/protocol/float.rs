//! Float arithmetic and text, as CPython has them.

use crate::runtime::{BinaryOp, Error, Result, Value};

/// `a op b`, unless it fails or is rare.
#[inline(always)]
pub fn small(op: BinaryOp, a: f64, b: f64) -> Option<Value> {
    Some(Value::from(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Sub => a - b,
        BinaryOp::Mul => a * b,
        BinaryOp::Div if b != 0.0 => a / b,
        BinaryOp::Pow => {
            Some(if b == 2.0 { a * a } else { a.powf(b) }).filter(|power| power.is_finite())?
        }
        _ => return None,
    }))
}

/// `None` if `op` does not apply to floats.
pub fn binary(op: BinaryOp, a: f64, b: f64) -> Result<Option<Value>> {
    let by_zero = |message| Err(Error::zero_division(message));
    let result = match op {
        BinaryOp::Div if b == 0.0 => return by_zero("float division by zero"),
        BinaryOp::FloorDiv if b == 0.0 => return by_zero("float floor division by zero"),
        BinaryOp::Mod if b == 0.0 => return by_zero("float modulo by zero"),
        BinaryOp::Pow if a == 0.0 && b < 0.0 && b.is_finite() => {
            return by_zero("0.0 cannot be raised to a negative power");
        }
        BinaryOp::FloorDiv => floor_div_mod(a, b).0,
        BinaryOp::Mod => floor_div_mod(a, b).1,
        BinaryOp::Pow => power(a, b)?,
        _ => return Ok(small(op, a, b)),
    };
    Ok(Some(result.into()))
}

fn power(base: f64, exponent: f64) -> Result<f64> {
    match base.powf(exponent) {
        power if power.is_finite() || !base.is_finite() || !exponent.is_finite() => Ok(power),

        _ => Err(Error::overflow("(34, 'Numerical result out of range')")),
    }
}

/// The remainder has the sign of `b`, and the quotient is the integer that goes with it.
fn floor_div_mod(a: f64, b: f64) -> (f64, f64) {
    let truncated = a % b;
    let quotient = (a - truncated) / b;
    let (quotient, remainder) = match truncated {
        0.0 => (quotient, 0.0_f64.copysign(b)),
        _ if (b < 0.0) != (truncated < 0.0) => (quotient - 1.0, truncated + b),
        _ => (quotient, truncated),
    };
    let floor = quotient.floor();
    match quotient {
        0.0 => (0.0_f64.copysign(a / b), remainder),
        _ if quotient - floor > 0.5 => (floor + 1.0, remainder),
        _ => (floor, remainder),
    }
}

/// `repr(x)`: the fewest digits that read back as `x`.
pub fn float_repr(x: f64) -> String {
    if x.is_nan() {
        return "nan".to_owned();
    }
    // Rust switches to an exponent at the same sizes, but writes it without sign or padding.
    let text = nearest_even(x, format!("{x:?}"));
    match text
        .split_once('e')
        .and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?)))
    {
        Some((digits, power)) => format!("{digits}e{power:+03}"),
        None => text,
    }
}

/// When `x` is midway between two shortest texts, Rust rounds up and CPython to even.
fn nearest_even(x: f64, shortest: String) -> String {
    let digits = shortest.split('e').next().unwrap_or_default();
    if digits.len() <= f64::DIGITS as usize || digits.ends_with(['0', '2', '4', '6', '8']) {
        return shortest;
    }
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let rounded =
        if digits == shortest { format!("{x:.decimals$}") } else { format!("{x:.decimals$e}") };
    if rounded.parse() == Ok(x) { rounded } else { shortest }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_print_as_in_cpython() {
        for text in
            ["995786544903436.2", "0.30000000000000004", "1e+16", "1.5e-07", "5e-324", "-inf"]
        {
            assert_eq!(float_repr(text.parse().unwrap()), text);
        }
    }
}
