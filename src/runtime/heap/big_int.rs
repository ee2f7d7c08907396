//! Big integers. A short one is computed in the digits of a dead one, and meets no allocator.

use num_bigint::{BigInt, Sign};

use super::{Collectable, Heap, LINGERING, Spares, buffer_bytes};
use crate::runtime::{Id, clamped_size};

impl Heap {
    #[inline]
    pub(in crate::runtime) fn add_double_word(&mut self, n: i128) -> Id<BigInt> {
        let (id, place) = self.big_ints.vacancy(BigInt::default);
        let digits = [0, 32, 64, 96].map(|shift| (n.unsigned_abs() >> shift) as u32);
        place.assign_from_slice(if n < 0 { Sign::Minus } else { Sign::Plus }, &digits);
        self.charge(size_of::<BigInt>() + buffer_bytes(size_of::<i128>()));
        id
    }

    /// A copy of `a`, after a change that makes it no more than a word longer.
    #[inline(always)]
    pub(in crate::runtime) fn add_changed(
        &mut self,
        a: Id<BigInt>,
        change: impl FnOnce(&mut BigInt),
    ) -> Id<BigInt> {
        self.charge(size_of::<BigInt>() + self.big_ints[a].bytes());
        let (id, _) = self.big_ints.vacancy(BigInt::default);
        if let Some((copy, a)) = self.big_ints.newborn_and(id, a) {
            copy.clone_from(a);
            change(copy);
        }
        id
    }

    /// A copy of `a`, to which `b` has been added or from which it has been taken.
    #[inline(always)]
    pub(in crate::runtime) fn add_combined(
        &mut self,
        a: Id<BigInt>,
        b: Id<BigInt>,
        combine: impl FnOnce(&mut BigInt, &BigInt),
    ) -> Id<BigInt> {
        let id = self.add_changed(a, |_| {});
        self.charge(self.big_ints[b].bytes().saturating_sub(self.big_ints[a].bytes()));
        if let Some((result, b)) = self.big_ints.newborn_and(id, b) {
            combine(result, b);
        }
        id
    }
}

impl Collectable for BigInt {
    #[inline]
    fn bytes(&self) -> usize {
        buffer_bytes(self.reading_cost())
    }

    /// Whatever is done with a big integer is paid for, by whichever path.
    #[inline(always)]
    fn reading_cost(&self) -> usize {
        clamped_size(self.bits() / 8)
    }

    #[inline]
    fn clear(&mut self, _: &mut Spares) {
        if self.bytes() > LINGERING {
            *self = BigInt::ZERO;
        }
    }

    #[inline]
    fn retire(&mut self, spares: &mut Spares) {
        if self.bytes() > 2 * LINGERING {
            self.clear(spares);
        }
    }
}
