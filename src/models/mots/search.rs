//! Finds the words that some letters can spell, with no index.
//!
//! In a sorted list, the words that begin alike are neighbours: the text is already a prefix tree,
//! whose branches bisection finds. A search for nine letters thus reads a small part of the list,
//! and a process that makes only one has nothing to build first.

use memchr::{memchr, memrchr};

use super::lettre::{self, ALPHABET, Lettre};

/// Calls `found` with each word of `list` that `lettres` can spell, in order, and with its number
/// of letters. `list` is sorted, and each of its words ends with a line feed.
pub(super) fn playable<'a>(list: &'a str, lettres: &[Lettre], found: impl FnMut(&'a str, usize)) {
    Search { stock: lettre::count(lettres.iter().copied()), found }.explore(list, 0, 0);
}

struct Search<F> {
    /// The letters that the current prefix leaves.
    stock: [usize; ALPHABET],
    found: F,
}

impl<'a, F: FnMut(&'a str, usize)> Search<F> {
    /// `words` share their first `depth` bytes, `used` of which are letters.
    fn explore(&mut self, mut words: &'a str, depth: usize, used: usize) {
        while let Some(&next) = words.as_bytes().get(depth) {
            let Some(wanted) = self.first_playable_from(next) else { return };
            if wanted != next {
                words = &words[lines_below(words.as_bytes(), depth, wanted)..];
                continue;
            }
            let (branch, rest) = words.split_at(lines_below(words.as_bytes(), depth, next + 1));
            if let Some(lettre) = Lettre::from_plain(next) {
                self.stock[lettre.index()] -= 1;
                self.explore(branch, depth + 1, used + 1);
                self.stock[lettre.index()] += 1;
            } else if next == b'-' {
                self.explore(branch, depth + 1, used);
            } else {
                (self.found)(&branch[..depth], used);
            }
            words = rest;
        }
    }

    /// Hyphens and line feeds cost no letter.
    fn first_playable_from(&self, byte: u8) -> Option<u8> {
        let Some(lettre) = Lettre::from_plain(byte) else { return Some(byte) };
        let skipped = self.stock[lettre.index()..].iter().position(|&left| left > 0)?;
        Some(byte + skipped as u8)
    }
}

/// The size of the leading lines of `words` whose byte at `depth` is below `bound`.
fn lines_below(words: &[u8], depth: usize, bound: u8) -> usize {
    let line_start = |at: usize| memrchr(b'\n', &words[..at]).map_or(0, |end| end + 1);
    // Both bounds are starts of lines. Deep in the tree, all the lines often go together.
    let (mut low, mut high) = (0, line_start(words.len() - 1));
    if words[high + depth] < bound {
        return words.len();
    }
    while low < high {
        let middle = low.midpoint(high);
        let start = line_start(middle);
        if words[start + depth] < bound {
            low = memchr(b'\n', &words[middle..]).map_or(high, |end| middle + end + 1);
        } else {
            high = start;
        }
    }
    low
}
