//! The Mersenne Twister, seeded and drawn from exactly as CPython does, so that a seed gives the same results.

use std::f64::consts::TAU;

use num_bigint::BigUint;
use rand_mt::Mt;
use sha2::{Digest, Sha512};

/// `rand_mt` would ignore the end of a longer seed, which CPython does not.
pub const MAX_SEED_BITS: u64 = 624 * 32;

#[derive(Clone)]
pub struct Generator {
    twister: Mt,
    /// `gauss` draws its numbers in pairs.
    spare_gauss: Option<f64>,
}

/// The number that stands for a seed given as text or bytes.
pub fn seed_of_bytes(bytes: &[u8]) -> BigUint {
    BigUint::from_bytes_be(&[bytes, &Sha512::digest(bytes)].concat())
}

impl Generator {
    pub fn new(seed: &BigUint) -> Self {
        let mut key = seed.to_u32_digits();
        key.resize(key.len().max(1), 0);
        Self { twister: Mt::new_with_key(key), spare_gauss: None }
    }

    pub fn random(&mut self) -> f64 {
        let high = self.bits(27);
        (high << 26 | self.bits(26)) as f64 / (1_u64 << 53) as f64
    }

    /// `count` is at most 64.
    #[inline]
    pub fn bits(&mut self, count: u32) -> u64 {
        match count {
            0 => 0,
            1..=32 => u64::from(self.twister.next_u32() >> (32 - count)),
            _ => {
                u64::from(self.twister.next_u32())
                    | u64::from(self.twister.next_u32() >> (64 - count)) << 32
            }
        }
    }

    pub fn big_bits(&mut self, count: u64) -> BigUint {
        BigUint::new(
            (0..count)
                .step_by(32)
                .map(|done| self.bits((count - done).min(32) as u32) as u32)
                .collect(),
        )
    }

    /// `bound` is not zero.
    #[inline]
    fn below(&mut self, bound: u64) -> u64 {
        let count = u64::BITS - bound.leading_zeros();
        loop {
            let drawn = self.bits(count);
            if drawn < bound {
                return drawn;
            }
        }
    }

    /// `bound` is not zero.
    pub fn big_below(&mut self, bound: &BigUint) -> BigUint {
        loop {
            let drawn = self.big_bits(bound.bits());
            if drawn < *bound {
                return drawn;
            }
        }
    }

    /// `start` is less than `stop`, which is left out.
    #[inline]
    pub fn between(&mut self, start: i64, stop: i64) -> i64 {
        start.wrapping_add_unsigned(self.below(stop.abs_diff(start)))
    }

    /// `length` is not zero.
    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }

    /// A standard normal number, by the method of Box and Muller.
    pub fn gauss(&mut self) -> f64 {
        self.spare_gauss.take().unwrap_or_else(|| {
            let angle = self.random() * TAU;
            let radius = (2.0 * self.exponential()).sqrt();
            self.spare_gauss = Some(angle.sin() * radius);
            angle.cos() * radius
        })
    }

    /// A standard normal number, by the method of Kinderman and Monahan.
    pub fn normal(&mut self) -> f64 {
        let scale = 4.0 * (-0.5_f64).exp() / 2.0_f64.sqrt();
        loop {
            let (u, v) = (self.random(), 1.0 - self.random());
            let z = scale * (u - 0.5) / v;
            if z * z / 4.0 <= -v.ln() {
                return z;
            }
        }
    }

    pub fn exponential(&mut self) -> f64 {
        -(1.0 - self.random()).ln()
    }

    pub fn triangular(&mut self, low: f64, high: f64, mode: Option<f64>) -> f64 {
        let drawn = self.random();
        match mode.map_or(0.5, |mode| (mode - low) / (high - low)) {
            _ if high == low => low,
            peak if drawn > peak => high + (low - high) * ((1.0 - drawn) * (1.0 - peak)).sqrt(),
            peak => low + (high - low) * (drawn * peak).sqrt(),
        }
    }
}
