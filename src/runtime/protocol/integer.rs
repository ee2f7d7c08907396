//! Integer arithmetic: `i64` while it fits, then big integers up to the limit.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::runtime::{BinaryOp, Error, Heap, Result, Value, Vm, clamped_size};

/// Integers up to this size are exact as floats.
pub const EXACT_FLOAT: u64 = 1 << f64::MANTISSA_DIGITS;

/// `a op b`, unless it overflows or fails.
#[inline(always)]
pub fn small(op: BinaryOp, a: i64, b: i64) -> Option<Value> {
    Some(Value::Int(match op {
        BinaryOp::Add => a.checked_add(b)?,
        BinaryOp::Sub => a.checked_sub(b)?,
        BinaryOp::Mul => a.checked_mul(b)?,
        BinaryOp::FloorDiv if b > 0 => a.div_euclid(b),
        BinaryOp::Mod if b > 0 => a.rem_euclid(b),
        BinaryOp::Div if b != 0 && a.unsigned_abs() | b.unsigned_abs() < EXACT_FLOAT => {
            return Some(Value::from(a as f64 / b as f64));
        }
        BinaryOp::Pow => a.checked_pow(u32::try_from(b).ok()?)?,
        BinaryOp::Shl if (0..63).contains(&b) => a.checked_mul(1 << b)?,
        BinaryOp::Shr if b >= 0 => a >> b.min(63),
        BinaryOp::BitAnd => a & b,
        BinaryOp::BitOr => a | b,
        BinaryOp::BitXor => a ^ b,
        _ => return None,
    }))
}

impl Heap {
    /// An `Int` if it fits, else a `BigInt`.
    #[inline]
    pub fn add_int(&mut self, n: BigInt) -> Value {
        as_small(&n).map_or_else(|| Value::BigInt(self.add(n)), Value::Int)
    }

    /// `a op b` on integers of a few words, unless it fails.
    pub(super) fn quick_wide(&mut self, op: BinaryOp, a: Value, b: Value) -> Option<Value> {
        const QUICK_BITS: u64 = 1 << 15;
        let bits = |value| match value {
            Value::BigInt(id) => Some(self[id].bits()),
            _ => value.small_int().map(|_| 0),
        };
        let bits = bits(a)?.max(bits(b)?);
        if bits < i128::BITS.into()
            && let Some(result) = medium(op, self.narrowed(a)?, self.narrowed(b)?)
        {
            let small = i64::try_from(result).map(Value::Int);
            return Some(small.unwrap_or_else(|_| Value::BigInt(self.add_double_word(result))));
        }
        (bits <= QUICK_BITS).then_some(())?;
        use {
            BinaryOp::*,
            Value::{BigInt as Big, Int},
        };
        let result = match (op, a, b) {
            (Add, Big(a), Big(b)) => self.add_combined(a, b, |sum, b| *sum += b),
            (Sub, Big(a), Big(b)) => self.add_combined(a, b, |rest, b| *rest -= b),
            (Add, Big(a), Int(n)) | (Add, Int(n), Big(a)) => self.add_changed(a, |sum| *sum += n),
            (Sub, Big(a), Int(n)) => self.add_changed(a, |rest| *rest -= n),
            (Mul, Big(a), Int(n)) | (Mul, Int(n), Big(a)) => {
                self.add_changed(a, |product| *product *= n)
            }
            (Mod, Big(a), Int(modulus @ 1..)) if self[a].is_positive() => {
                return Some(Int(remainder(&self[a], modulus.cast_unsigned()).cast_signed()));
            }
            (FloorDiv, Big(a), Int(n @ 1..)) if self[a].is_positive() => {
                self.add_changed(a, |quotient| *quotient /= n.cast_unsigned())
            }
            (Shr, Big(a), Int(count @ 0..64)) => self.add_changed(a, |rest| *rest >>= count),
            _ if bits > QUICK_BITS / 4 => return None,
            _ => {
                let (x, y) = (&*self.as_big_int(a)?, &*self.as_big_int(b)?);
                let result = match op {
                    Add => x + y,
                    Sub => x - y,
                    Mul => x * y,
                    Mod if x.is_positive() && y.is_positive() => x % y,
                    FloorDiv if x.is_positive() && y.is_positive() => x / y,
                    BitAnd => x & y,
                    BitOr => x | y,
                    BitXor => x ^ y,
                    _ => return None,
                };
                return Some(self.add_int(result));
            }
        };
        Some(as_small(&self[result]).map_or(Big(result), Int))
    }

    /// For an integer of fewer than 128 bits.
    #[inline(always)]
    fn narrowed(&self, integer: Value) -> Option<i128> {
        let Value::BigInt(id) = integer else { return integer.small_int().map(i128::from) };
        let n = &self[id];
        let magnitude =
            n.iter_u64_digits().rev().fold(0, |high, digit| high << 64 | i128::from(digit));
        Some(if n.is_negative() { -magnitude } else { magnitude })
    }
}

#[inline(always)]
fn as_small(n: &BigInt) -> Option<i64> {
    if n.bits() <= i64::BITS.into() { n.to_i64() } else { None }
}

/// `a op b` within 128 bits, where hashes and modular products live.
#[inline(always)]
fn medium(op: BinaryOp, a: i128, b: i128) -> Option<i128> {
    match op {
        BinaryOp::Add => a.checked_add(b),
        BinaryOp::Sub => a.checked_sub(b),
        BinaryOp::Mul => a.checked_mul(b),
        BinaryOp::FloorDiv if b != 0 => Some(Integer::div_floor(&a, &b)),
        BinaryOp::Mod if b > 0 && b.count_ones() == 1 => Some(a & (b - 1)),
        BinaryOp::Mod if b != 0 => Some(a.mod_floor(&b)),
        BinaryOp::Pow => a.checked_pow(b.try_into().ok()?),
        BinaryOp::Shl if (0..127).contains(&b) => a.checked_mul(1 << b),
        BinaryOp::Shr if b >= 0 => Some(a >> b.min(127)),
        BinaryOp::BitAnd => Some(a & b),
        BinaryOp::BitOr => Some(a | b),
        BinaryOp::BitXor => Some(a ^ b),
        _ => None,
    }
}

/// The magnitude of `n`, modulo one word.
fn remainder(n: &BigInt, modulus: u64) -> u64 {
    let step = |rest, digit| (u128::from(rest) << 64 | u128::from(digit)) % u128::from(modulus);
    n.iter_u64_digits().rev().fold(0, |rest, digit| step(rest, digit) as u64)
}

impl Vm {
    /// An `Int` if it fits, else a `BigInt` within the limit.
    pub fn new_int(&mut self, n: BigInt) -> Result {
        self.check_int_bits(n.bits())?;
        self.pace()?;
        Ok(self.build(|heap| heap.add_int(n)))
    }

    /// `None` unless both are integers and `op` applies to them.
    pub(super) fn integer_binary(
        &mut self,
        op: BinaryOp,
        a: Value,
        b: Value,
    ) -> Result<Option<Value>> {
        if self.takes_shortcuts()
            && let Some(result) = self.heap.quick_wide(op, a, b)
        {
            return Ok(Some(self.pin(result)));
        }
        let (Some(x), Some(y)) = (self.as_big_int(a), self.as_big_int(b)) else { return Ok(None) };
        let (x, y) = (&*x, &*y);
        let shift = || match y.to_u64() {
            _ if y.is_negative() => Err(Error::value("negative shift count")),
            count => Ok(count.unwrap_or(u64::MAX)),
        };
        let result = match op {
            BinaryOp::Add => x + y,
            BinaryOp::Sub => x - y,
            BinaryOp::Mul => {
                self.check_int_bits((x.bits() + y.bits()).saturating_sub(1))?;
                x * y
            }
            BinaryOp::FloorDiv if y.is_zero() => {
                return Err(Error::zero_division("integer division or modulo by zero"));
            }
            BinaryOp::FloorDiv => x.div_floor(y),
            BinaryOp::Mod if y.is_zero() => {
                return Err(Error::zero_division("integer modulo by zero"));
            }
            BinaryOp::Mod => x.mod_floor(y),
            BinaryOp::Div => return divide(x, y).map(|quotient| Some(quotient.into())),
            BinaryOp::Pow if y.is_negative() => {
                let (x, y) = (self.expect_float(a)?, self.expect_float(b)?);
                return super::float::binary(op, x, y);
            }
            BinaryOp::Pow => self.power(x, y)?,
            BinaryOp::Shl if x.is_zero() => shift().map(|_| BigInt::ZERO)?,
            BinaryOp::Shl => {
                self.check_int_bits(x.bits().saturating_add(shift()?))?;
                x << shift()?
            }
            BinaryOp::Shr => x >> shift()?.min(x.bits() + 1),
            BinaryOp::BitAnd => x & y,
            BinaryOp::BitOr => x | y,
            BinaryOp::BitXor => x ^ y,
            BinaryOp::MatMul => return Ok(None),
        };
        let work = clamped_size(x.bits() + y.bits() + result.bits());
        let result = self.new_int(result)?;
        self.spend(work).map(|()| Some(result))
    }

    fn power(&self, base: &BigInt, exponent: &BigInt) -> Result<BigInt> {
        if base.magnitude() <= &BigUint::one() && !exponent.is_zero() {
            return Ok(if exponent.is_even() { base.abs() } else { base.clone() });
        }
        let log2 = base
            .to_f64()
            .filter(|x| x.is_finite())
            .map_or(base.bits() as f64 - 1.0, |x| x.abs().log2());
        let exponent = exponent.to_u32().unwrap_or(u32::MAX);
        self.check_int_bits((log2 * f64::from(exponent)).to_u64().unwrap_or(u64::MAX))?;
        Ok(base.pow(exponent))
    }
}

/// `a / b`, correctly rounded whatever their size.
fn divide(a: &BigInt, b: &BigInt) -> Result<f64> {
    if b.is_zero() {
        return Err(Error::zero_division("division by zero"));
    }
    // The quotient keeps two bits more than a float, the last of which tells if any were lost.
    let digits = i64::from(f64::MANTISSA_DIGITS);
    let scale = (a.bits() as i64 - b.bits() as i64).max(f64::MIN_EXP.into()) - digits - 2;
    let (x, y) = (a.magnitude() << (-scale).max(0), b.magnitude() << scale.max(0));
    let (quotient, remainder) = x.div_rem(&y);
    let extra = (quotient.bits() as i64).max(i64::from(f64::MIN_EXP) - scale) - digits;
    let quotient = quotient.to_u64().unwrap_or(u64::MAX) | u64::from(!remainder.is_zero());
    let unit = 1 << extra.clamp(2, 3);
    let (kept, lost) = (quotient / unit, quotient % unit);
    let rounds_up = lost > unit / 2 || (lost == unit / 2 && kept % 2 == 1);
    let magnitude = libm::ldexp(((kept + u64::from(rounds_up)) * unit) as f64, scale as i32);
    if magnitude.is_infinite() {
        return Err(Error::overflow("integer division result too large for a float"));
    }
    Ok(if a.is_negative() == b.is_negative() { magnitude } else { -magnitude })
}
