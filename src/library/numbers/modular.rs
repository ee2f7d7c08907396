//! Modular powers and Euclid's algorithm, in steps short enough for Ctrl-C to be heard.

use std::mem;

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::runtime::{Error, Result, Vm, clamped_size};

/// The most word products that `num-bigint` is left to do in one go: a few hundredths of a second.
const UNINTERRUPTED_WORK: u64 = 1 << 25;

/// `pow(base, exponent, modulus)`
pub fn power(vm: &mut Vm, base: &BigInt, exponent: &BigInt, modulus: &BigInt) -> Result<BigInt> {
    if modulus.is_zero() {
        return Err(Error::value("pow() 3rd argument cannot be 0"));
    }
    let positive = modulus.abs();
    let base = base.mod_floor(&positive);
    let base = if exponent.is_negative() { inverse(vm, base, &positive)? } else { base };
    let power = unsigned_power(vm, base.magnitude(), exponent.magnitude(), modulus.magnitude())?;
    Ok(BigInt::from_biguint(Sign::Plus, power).mod_floor(modulus))
}

/// `modulus` is not zero.
pub fn small_power(base: u64, exponent: u64, modulus: u64) -> u64 {
    let product = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64;
    (0..u64::BITS - exponent.leading_zeros()).rev().fold(1 % modulus, |power, bit| {
        let square = product(power, power);
        if exponent >> bit & 1 == 1 { product(square, base) } else { square }
    })
}

fn unsigned_power(
    vm: &mut Vm,
    base: &BigUint,
    exponent: &BigUint,
    modulus: &BigUint,
) -> Result<BigUint> {
    let step = (modulus.bits() / 64 + 4).pow(2);
    if step * exponent.bits().max(64) <= UNINTERRUPTED_WORK {
        vm.spend(clamped_size(step * exponent.bits()))?;
        return Ok(base.modpow(exponent, modulus));
    }
    let mut power = BigUint::one();
    for bit in (0..exponent.bits()).rev() {
        vm.spend(clamped_size(step))?;
        power = &power * &power % modulus;
        if exponent.bit(bit) {
            power = power * base % modulus;
        }
    }
    Ok(power)
}

fn inverse(vm: &mut Vm, number: BigInt, modulus: &BigInt) -> Result<BigInt> {
    // Each remainder is `number` times its factor, modulo `modulus`.
    let (mut remainder, mut next) = (modulus.clone(), number);
    let (mut factor, mut next_factor) = (BigInt::zero(), BigInt::one());
    while !next.is_zero() {
        vm.spend(clamped_size(modulus.bits()))?;
        let (quotient, rest) = remainder.div_rem(&next);
        remainder = mem::replace(&mut next, rest);
        factor -= quotient * &next_factor;
        mem::swap(&mut factor, &mut next_factor);
    }
    if remainder.is_one() {
        Ok(factor.mod_floor(modulus))
    } else {
        Err(Error::value("base is not invertible for the given modulus"))
    }
}

pub fn gcd(vm: &mut Vm, a: &BigInt, b: &BigInt) -> Result<BigInt> {
    let (mut a, mut b) = (a.abs(), b.abs());
    while !b.is_zero() {
        if let (Some(a), Some(b)) = (a.to_u128(), b.to_u128()) {
            return Ok(a.gcd(&b).into());
        }
        vm.spend(clamped_size(a.bits()))?;
        if let Some([p, q, r, s]) = leading_steps(&a, &b) {
            (a, b) = (&a * p + &b * q, &a * r + &b * s);
        } else {
            a %= &b;
            mem::swap(&mut a, &mut b);
        }
    }
    Ok(a)
}

/// Lehmer's shortcut: the matrix of those steps of Euclid's that the leading bits are enough for.
fn leading_steps(a: &BigInt, b: &BigInt) -> Option<[i128; 4]> {
    let shift = a.bits().checked_sub(120).filter(|_| b.bits() > 128 && a > b)?;
    let (mut x, mut y) = ((a >> shift).to_i128()?, (b >> shift).to_i128()?);
    let [mut p, mut q, mut r, mut s] = [1, 0, 0, 1];
    // The true quotient lies between these two.
    while let Some(quotient) = (x + p).checked_div(y + r)
        && (x + q).checked_div(y + s) == Some(quotient)
    {
        (p, r, q, s) = (r, p - quotient * r, s, q - quotient * s);
        (x, y) = (y, x - quotient * y);
    }
    (q != 0).then_some([p, q, r, s])
}
