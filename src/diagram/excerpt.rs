//! Chooses what to show of something too long: what matters now, then both ends.

use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Piece {
    /// The item of this rank.
    Item(usize),
    /// So many items are left out.
    Gap(usize),
}

impl Piece {
    pub fn rank(self) -> Option<usize> {
        if let Self::Item(rank) = self { Some(rank) } else { None }
    }
}

pub struct Excerpt<'a> {
    pub length: usize,
    /// How many of the first items were read.
    pub known: usize,
    /// The ranks to show first, with their neighbours.
    pub wanted: &'a [usize],
}

impl Excerpt<'_> {
    /// At most `rows` pieces.
    pub fn in_rows(&self, rows: usize) -> Vec<Piece> {
        self.within(rows, 1, |_| 1)
    }

    pub fn within(
        &self,
        room: usize,
        gap_size: usize,
        size: impl Fn(usize) -> usize,
    ) -> Vec<Piece> {
        let known = self.known;
        if known == self.length && known <= room && (0..known).map(&size).sum::<usize>() <= room {
            return (0..known).map(Piece::Item).collect();
        }
        let neighbours = self.wanted.iter().flat_map(|&rank| [rank.saturating_sub(1), rank + 1]);
        let ends = (0..known).flat_map(|rank| [rank, self.length - 1 - rank]);
        let (mut shown, mut used) = (BTreeSet::new(), 0);
        for rank in self.wanted.iter().copied().chain(neighbours).chain(ends) {
            if rank >= known || !shown.insert(rank) {
                continue;
            }
            used += size(rank);
            let gaps = self.pieces(&shown).len() - shown.len();
            if used + gaps * gap_size > room && shown.len() > 1 {
                shown.remove(&rank);
                break;
            }
        }
        self.pieces(&shown)
    }

    fn pieces(&self, shown: &BTreeSet<usize>) -> Vec<Piece> {
        let (mut pieces, mut next) = (Vec::new(), 0);
        for &rank in shown {
            pieces.extend((rank > next).then(|| Piece::Gap(rank - next)));
            pieces.push(Piece::Item(rank));
            next = rank + 1;
        }
        pieces.extend((self.length > next).then(|| Piece::Gap(self.length - next)));
        pieces
    }
}

/// `… 12 …`
pub fn gap_text(count: usize) -> String {
    format!("… {count} …")
}
