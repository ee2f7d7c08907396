//! A few letters regardless of their order, and sets of those: what the strategy's tables hold.
//!
//! The anagrams of one size are numbered without gaps, by the combinatorial number system. A set
//! is then one bit for each, which is several times faster to fill than a hash table.

use super::lettre::ALPHABET;
use super::{Lettre, Tirage};

const BITS: usize = 5;
const MASK: u64 = (1 << BITS) - 1;

/// `SMALLER[place][n]` anagrams of `place + 1` letters use only the first `n` of the alphabet.
const SMALLER: [[u32; ALPHABET + 1]; Tirage::LEN] = {
    let mut table = [[0; _]; _];
    let mut cell = 0;
    while cell < Tirage::LEN * ALPHABET {
        let (place, n) = (cell / ALPHABET, cell % ALPHABET + 1);
        table[place][n] = table[place][n - 1] + if place == 0 { 1 } else { table[place - 1][n] };
        cell += 1;
    }
    table
};

/// Up to nine letters, sorted, five bits each from the low end; 0 stands for no letter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Anagram(u64);

/// The number of an anagram among those of its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rank(u32);

/// An anagram with one letter taken out.
pub(super) struct Removal {
    pub(super) place: usize,
    pub(super) lettre: Lettre,
    /// False if the removal before gave the same result, the two letters being alike.
    pub(super) is_new: bool,
    pub(super) rest: Anagram,
    pub(super) rank: Rank,
}

impl Anagram {
    pub(super) fn len(self) -> usize {
        ((u64::BITS - self.0.leading_zeros()) as usize).div_ceil(BITS)
    }

    pub(super) fn lettres(self) -> impl Iterator<Item = Lettre> {
        (0..self.len()).map(move |place| Lettre(self.code(place) as u8 - 1))
    }

    pub(super) fn with(self, lettre: Lettre) -> Self {
        // A fixed number of steps, so no branch. Empty places wrap around and do not count.
        let is_before = |&place: &usize| self.code(place).wrapping_sub(1) < lettre.0.into();
        let place = (0..Tirage::LEN - 1).filter(is_before).count();
        let (low, high) = self.split(place);
        Self(low | (u64::from(lettre.0) + 1) << (place * BITS) | high << BITS)
    }

    pub(super) fn rank(self) -> Rank {
        Rank(self.lettres().zip(&SMALLER).map(|(lettre, row)| row[lettre.index()]).sum())
    }

    /// One removal for each place. Each rank follows from the one before in constant time.
    pub(super) fn removals(self) -> impl Iterator<Item = Removal> {
        let Rank(mut rank) = Self(self.0 >> BITS).rank();
        let mut previous = None;
        self.lettres().enumerate().map(move |(place, lettre)| {
            let previous = previous.replace(lettre);
            if let Some(previous) = previous {
                let row = &SMALLER[place - 1];
                rank -= row[lettre.index()] - row[previous.index()];
            }
            let rest = Self(self.split(place).0 | self.split(place + 1).1 >> BITS);
            Removal { place, lettre, is_new: previous != Some(lettre), rest, rank: Rank(rank) }
        })
    }

    fn code(self, place: usize) -> u64 {
        self.0 >> (place * BITS) & MASK
    }

    /// The bits of the first `count` letters, and those of the others.
    fn split(self, count: usize) -> (u64, u64) {
        let low = self.0 & ((1 << (count * BITS)) - 1);
        (low, self.0 ^ low)
    }
}

impl FromIterator<Lettre> for Anagram {
    fn from_iter<I: IntoIterator<Item = Lettre>>(lettres: I) -> Self {
        lettres.into_iter().fold(Self::default(), Self::with)
    }
}

/// Anagrams of one size.
#[derive(Default)]
pub(super) struct AnagramSet(Vec<u64>);

impl AnagramSet {
    pub(super) fn of_size(len: usize) -> Self {
        let possible = SMALLER[..len].last().map_or(1, |row| row[ALPHABET]);
        Self(vec![0; possible.div_ceil(u64::BITS) as usize])
    }

    pub(super) fn contains(&self, rank: Rank) -> bool {
        let (word, bit) = locate(rank);
        self.0.get(word).is_some_and(|word| word & bit != 0)
    }

    pub(super) fn insert(&mut self, rank: Rank) {
        let (word, bit) = locate(rank);
        self.0[word] |= bit;
    }
}

/// A finished set whose members are numbered from 0, to index a vector with.
#[derive(Default)]
pub(super) struct Numbering {
    set: AnagramSet,
    /// How many members come before each word of the set.
    before: Vec<u32>,
    len: usize,
}

impl Numbering {
    pub(super) fn new(set: AnagramSet) -> Self {
        let mut len = 0;
        let count = |word: &u64| {
            let before = len;
            len += word.count_ones();
            before
        };
        let before = set.0.iter().map(count).collect();
        Self { set, before, len: len as usize }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn index(&self, rank: Rank) -> Option<usize> {
        let (word, bit) = locate(rank);
        let index = || self.before[word] + (self.set.0[word] & (bit - 1)).count_ones();
        self.set.contains(rank).then(|| index() as usize)
    }
}

fn locate(Rank(rank): Rank) -> (usize, u64) {
    ((rank / u64::BITS) as usize, 1 << (rank % u64::BITS))
}
