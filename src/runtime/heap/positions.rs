//! From a hash to the positions of a dict's entries that may have it.
//!
//! Written here rather than taken from hashbrown, whose extra table of control bytes and scattering
//! of consecutive integers cost one cache miss more for each search.

/// A dict this small has no table: its entries are simply gone through.
const UNINDEXED: usize = 8;
const EMPTY: u32 = u32::MAX;
const VACATED: u32 = u32::MAX - 1;

#[derive(Clone, Default)]
pub struct Positions {
    /// A power of two long. The bits that a position leaves free hold some of the hash, so that
    /// most wrong entries are never read. A position is below two thirds of the length, so it
    /// cannot be taken for one of the marks.
    slots: Box<[u32]>,
    /// Used slots and vacated ones.
    filled: usize,
}

impl Positions {
    pub fn with_room_after(entries: usize) -> Self {
        let size = if entries < UNINDEXED { 0 } else { (3 * entries).next_power_of_two() };
        Self { slots: vec![EMPTY; size].into(), filled: 0 }
    }

    #[inline(always)]
    pub fn is_full(&self, entries: usize) -> bool {
        entries.max(self.filled) >= UNINDEXED.max(self.slots.len() * 2 / 3)
    }

    /// The first answer of `judge` among the positions, out of `entries`, that may have this hash.
    #[inline(always)]
    pub fn search<T>(
        &self,
        hash: i64,
        entries: usize,
        judge: &mut impl FnMut(usize) -> Option<T>,
    ) -> Option<T> {
        let (mask, tag) = (self.mask(), self.tag(hash));
        let (mut probes, mut unindexed) = (self.probes(hash), 0..entries);
        loop {
            let position = match probes.next().and_then(|at| self.slots.get(at)) {
                None => unindexed.next()?,
                Some(&EMPTY) => return None,
                Some(&slot) if slot & !mask == tag => (slot & mask) as usize,
                Some(_) => continue,
            };
            if let Some(answer) = judge(position) {
                return Some(answer);
            }
        }
    }

    #[inline]
    pub fn insert(&mut self, hash: i64, position: usize) {
        if let Some(at) = self.find_slot(hash, |slot| slot >= VACATED) {
            self.filled += usize::from(self.slots[at] == EMPTY);
            self.slots[at] = self.tag(hash) | position as u32;
        }
    }

    pub fn remove(&mut self, hash: i64, position: usize) {
        let wanted = self.tag(hash) | position as u32;
        if let Some(at) = self.find_slot(hash, |slot| slot == wanted) {
            self.slots[at] = VACATED;
        }
    }

    #[inline(always)]
    fn find_slot(&self, hash: i64, is_wanted: impl Fn(u32) -> bool) -> Option<usize> {
        self.probes(hash)
            .take_while(|_| !self.slots.is_empty())
            .find(|&at| is_wanted(self.slots[at]))
    }

    #[inline(always)]
    fn mask(&self) -> u32 {
        (self.slots.len() as u32).wrapping_sub(1)
    }

    #[inline(always)]
    fn tag(&self, hash: i64) -> u32 {
        (scatter(hash) >> 32) as u32 & !self.mask()
    }

    /// Starts at the hash itself, which keeps consecutive integers together, and ends by visiting
    /// every slot.
    #[inline(always)]
    fn probes(&self, hash: i64) -> impl Iterator<Item = usize> + use<> {
        let (mask, mut at, mut perturb) =
            (self.mask() as usize, hash.cast_unsigned() as usize, scatter(hash));
        std::iter::repeat_with(move || {
            let current = at & mask;
            at = current.wrapping_mul(5).wrapping_add(1).wrapping_add((perturb >> 24) as usize);
            perturb >>= 8;
            current
        })
    }
}

#[inline(always)]
fn scatter(hash: i64) -> u64 {
    hash.cast_unsigned().wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
