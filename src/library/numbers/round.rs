//! Rounding to a number of decimals: exact, with ties going to the even neighbour.

use std::cmp::Ordering;

use crate::library::rounding::in_decimal_units;
use crate::runtime::clamped_size;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, ToPrimitive, Zero};

/// The float nearest to the rounded decimal. It is infinite if that is too large.
pub fn float(number: f64, decimals: i64) -> f64 {
    match decimals {
        _ if !number.is_finite() => number,
        324.. => number,
        0.. => in_decimal_units(number, clamped_size(decimals)).map_or_else(
            || by_writing(number, clamped_size(decimals)),
            |(units, scale)| units / scale,
        ),
        ..0 => {
            // Rounding to odd keeps on the right side of a tie what the fraction had put there.
            let tenths = BigInt::from_f64(number).unwrap_or_default() * 10
                + number.fract().abs().ceil().copysign(number) as i8;
            let rounded: BigInt = integer(&tenths, decimals.unsigned_abs().saturating_add(1)) / 10;
            rounded.to_f64().unwrap_or(f64::INFINITY).copysign(number)
        }
    }
}

fn by_writing(number: f64, decimals: usize) -> f64 {
    format!("{number:.decimals$}").parse().unwrap_or(number)
}

/// The nearest number that ends in that many zeros.
pub fn integer(number: &BigInt, zeros: u64) -> BigInt {
    // Ten is more than three bits, so the unit would dwarf the number.
    if zeros > number.bits() / 3 + 1 {
        return BigInt::zero();
    }
    let unit = BigInt::from(10).pow(zeros as u32);
    let (quotient, remainder) = number.div_mod_floor(&unit);
    let goes_up = match (remainder << 1_u8).cmp(&unit) {
        Ordering::Less => false,
        Ordering::Equal => quotient.is_odd(),
        Ordering::Greater => true,
    };
    (quotient + u8::from(goes_up)) * unit
}
