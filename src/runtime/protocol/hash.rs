//! Hashes. Numbers, tuples and frozensets get CPython's, since they decide how a set prints.

use num_bigint::BigInt;
use num_traits::{Float, Signed};

use super::compare::PLAIN_DEPTH;
use super::has_own_protocols;
use crate::runtime::{Complaint, Error, Heap, Number, Result, Set, Slice, Value, Vm};

/// Numbers hash to their value modulo this prime, so that equal ones agree across types.
const MODULUS: u64 = (1 << 61) - 1;
const NONE_HASH: i64 = 0xfca8_6420;
const INFINITY_HASH: u64 = 314_159;

fn signed(magnitude: u64, is_negative: bool) -> i64 {
    match (magnitude as i64, is_negative) {
        (1, true) => -2,
        (hash, true) => -hash,
        (hash, false) => hash,
    }
}

#[inline(always)]
fn int_hash(n: i64) -> i64 {
    if n.cast_unsigned() < MODULUS { n } else { signed(n.unsigned_abs() % MODULUS, n < 0) }
}

fn shifted(n: u64, bits: u32) -> u128 {
    (u128::from(n) << bits) % u128::from(MODULUS)
}

fn big_hash(n: &BigInt) -> i64 {
    // 2 to the power 61 is 1 modulo the prime: what overflows is added back, with no division.
    let fold = |n: u128| (n & u128::from(MODULUS)) + (n >> 61);
    let step = |hash: u64, digit| fold(fold(u128::from(hash) << 3) + u128::from(digit)) as u64;
    signed(n.iter_u64_digits().rev().fold(0, step) % MODULUS, n.is_negative())
}

fn float_hash(x: f64) -> i64 {
    let (mantissa, exponent, sign) = x.integer_decode();
    // 2 to the power 61 is 1 modulo the prime, so a negative power is also a shift.
    let finite = shifted(mantissa, exponent.rem_euclid(61) as u32) as u64;
    signed(if x.is_infinite() { INFINITY_HASH } else { finite }, sign < 0)
}

/// One round of xxHash for each item.
struct TupleHash(u64);

impl TupleHash {
    const PRIMES: [u64; 3] =
        [11_400_714_785_074_694_791, 14_029_467_366_897_019_727, 2_870_177_450_012_600_261];
    const START: Self = Self(Self::PRIMES[2]);

    #[inline(always)]
    fn add(&mut self, hash: i64) {
        let mixed = self.0.wrapping_add(hash.cast_unsigned().wrapping_mul(Self::PRIMES[1]));
        self.0 = mixed.rotate_left(31).wrapping_mul(Self::PRIMES[0]);
    }

    #[inline(always)]
    fn finish(self, length: usize) -> i64 {
        match self.0.wrapping_add(length as u64 ^ (Self::PRIMES[2] ^ 3_527_539)) as i64 {
            -1 => 1_546_275_796,
            hash => hash,
        }
    }
}

fn frozenset_hash(set: &Set) -> i64 {
    let scatter = |hash: u64| ((hash ^ 89_869_747) ^ (hash << 16)).wrapping_mul(3_644_798_167);
    let mut hash = set.hashes().fold(0, |all, hash| all ^ scatter(hash.cast_unsigned()));
    hash ^= (set.len() as u64 + 1).wrapping_mul(1_927_868_237);
    hash ^= (hash >> 11) ^ (hash >> 25);
    match hash.wrapping_mul(69_069).wrapping_add(907_133_923) as i64 {
        -1 => 590_923_713,
        hash => hash,
    }
}

fn identity_hash(value: Value) -> i64 {
    (value.address() >> 4) as i64
}

impl Heap {
    #[inline(always)]
    pub fn plain_hash(&self, value: Value) -> Option<i64> {
        self.plain_hash_within(value, PLAIN_DEPTH)
    }

    #[inline(always)]
    fn plain_hash_within(&self, value: Value, depth: u8) -> Option<i64> {
        match value {
            Value::Int(n) => Some(int_hash(n)),
            Value::Str(id) => Some(self.str_hash(id)),
            _ => self.plain_hash_of_any(value, depth),
        }
    }

    fn plain_hash_of_any(&self, value: Value, depth: u8) -> Option<i64> {
        Some(match value {
            Value::Tuple(id) => {
                let (items, mut hash) = (&*self[id], TupleHash::START);
                let depth = self.plain_descent(items.len(), depth)?;
                for &item in items {
                    hash.add(self.plain_hash_within(item, depth)?);
                }
                hash.finish(items.len())
            }
            Value::None => NONE_HASH,
            Value::Instance(id) if self[self[id].class].plain_identity => identity_hash(value),
            Value::Instance(_)
            | Value::Object(_)
            | Value::List(_)
            | Value::Dict(_)
            | Value::Set(_) => return None,
            Value::FrozenSet(_) | Value::Bytes(_) | Value::Range(_) | Value::Bound(_) => {
                return None;
            }
            _ => match self.as_number(value) {
                Some(Number::Int(n)) => int_hash(n),
                Some(Number::Big(n)) => big_hash(n),
                Some(Number::Float(x)) => float_hash(x),
                None => identity_hash(value),
            },
        })
    }
}

impl Vm {
    #[inline]
    pub fn hash(&mut self, value: Value) -> Result<i64> {
        self.pace()?;
        self.plain_hash(value).map_or_else(|| self.hash_by_methods(value), Ok)
    }

    fn hash_by_methods(&mut self, value: Value) -> Result<i64> {
        let method = self.lookup_override(self.class_of(value), "__hash__");
        match method.filter(|_| has_own_protocols(value)) {
            None => self.builtin_hash(value),
            Some(Value::None) => Err(self.unhashable(value)),
            Some(method) => match self.call_found(method, value, Default::default())? {
                Value::Int(-1) => Ok(-2),
                Value::Int(hash) => Ok(hash),
                result => self
                    .as_big_int(result)
                    .map(|hash| big_hash(&hash))
                    .ok_or_else(|| Error::type_error("__hash__ method should return an integer")),
            },
        }
    }

    pub fn builtin_hash(&mut self, value: Value) -> Result<i64> {
        let inner = self.unwrapped(value);
        self.spend(
            self.plain_len(inner).filter(|_| !matches!(inner, Value::Range(_))).unwrap_or(0) * 8,
        )?;
        Ok(match inner {
            Value::List(_) | Value::Dict(_) | Value::Set(_) => return Err(self.unhashable(value)),
            Value::Tuple(id) => self.nested(|vm| {
                let mut hash = TupleHash::START;
                vm.for_each(inner, |vm, item| vm.hash(item).map(|item| hash.add(item)))?;
                Ok(hash.finish(vm[id].len()))
            })?,
            Value::FrozenSet(id) => frozenset_hash(&self[id]),
            Value::Bytes(id) => self[id]
                .0
                .iter()
                .fold(0, |hash: i64, &byte| (hash * 257 + i64::from(byte)) % (1 << 52)),
            Value::Range(id) => int_hash(self[id].essence().0 as i64),
            _ if let Some(&Slice(parts)) = self.state(inner) => {
                let parts = self.new_tuple(&parts);
                self.builtin_hash(parts)?
            }
            Value::Bound(id) => identity_hash(self[id].function) ^ identity_hash(self[id].receiver),
            _ => self.plain_hash(inner).unwrap_or_else(|| identity_hash(value)),
        })
    }

    #[cold]
    fn unhashable(&self, value: Value) -> Error {
        Complaint::Unhashable(self.class_of(value)).into()
    }
}
