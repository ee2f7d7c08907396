//! The source of chance of every game.
//!
//! Teachers print seeded results in their handouts, so a seed must give the same game for ever
//! and on every platform. Hence a named generator, and sampling code of our own: that of `rand`
//! may change between releases.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A xoshiro256++ generator.
///
/// ```
/// use pupitre::models::hasard::Hasard;
///
/// assert_eq!(Hasard::new(1).below(6), Hasard::new(1).below(6));
/// ```
#[derive(Clone, Debug)]
pub struct Hasard(Xoshiro256PlusPlus);

impl Hasard {
    pub fn new(seed: u64) -> Self {
        Self::seed_from_u64(seed)
    }

    /// 64 random bits, to seed another generator for instance.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// One of `0..n`, all equally likely; 0 if there is none.
    #[inline]
    pub fn below(&mut self, n: usize) -> usize {
        // Lemire's method: the high word of a product, drawn again in the rare biased cases.
        let n = n as u64;
        loop {
            let product = u128::from(self.bits()) * u128::from(n);
            let low = product as u64;
            if low >= n || low >= n.wrapping_neg() % n {
                return (product >> 64) as usize;
            }
        }
    }

    /// Puts `items` in a random order, all orders being equally likely.
    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

impl SeedableRng for Hasard {
    type Seed = [u8; 32];

    fn from_seed(seed: Self::Seed) -> Self {
        Self(Xoshiro256PlusPlus::from_seed(seed))
    }

    fn seed_from_u64(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }
}
