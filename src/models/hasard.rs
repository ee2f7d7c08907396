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

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn a_seed_gives_the_same_results_for_ever() {
        let mut hasard = Hasard::new(0);
        assert_eq!(hasard.bits(), 0x5317_5d61_490b_23df);
        assert_eq!([6, 32, 1000].map(|n| hasard.below(n)), [2, 11, 11]);
        let mut items = [0, 1, 2, 3, 4, 5];
        hasard.shuffle(&mut items);
        assert_eq!(items, [1, 4, 5, 3, 0, 2]);
    }

    #[test]
    fn a_range_of_one_or_none_gives_zero() {
        assert_eq!([0, 1].map(|n| Hasard::new(3).below(n)), [0, 0]);
    }

    #[test]
    fn a_huge_range_is_not_biased() {
        // Without the redraw, multiples of 3 would come up half of the time.
        let mut hasard = Hasard::new(1);
        let n = usize::MAX / 4 * 3 + 3;
        let multiples = (0..9000).filter(|_| hasard.below(n).is_multiple_of(3)).count();
        assert!((2800..3200).contains(&multiples), "{multiples}");
    }

    #[test]
    fn every_order_is_as_likely() {
        let mut hasard = Hasard::new(1);
        let mut counts = HashMap::new();
        for _ in 0..24_000 {
            let mut items = [0, 1, 2, 3];
            hasard.shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 24);
        assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
    }
}
