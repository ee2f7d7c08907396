//! The bag of letters: each is drawn within its kind, then put back.

use std::fmt;

use super::lettre::{ALPHABET, Genre, Lettre};
use crate::models::hasard::Hasard;

/// How likely each letter is among those of its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loi {
    /// As often as it appears in the dictionary.
    #[default]
    Frequences,
    Uniforme,
}

impl Loi {
    pub(crate) const ALL: [Self; 2] = [Self::Frequences, Self::Uniforme];
}

impl fmt::Display for Loi {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Frequences => "frequences",
            Self::Uniforme => "uniforme",
        })
    }
}

/// The letters of one dictionary under one [`Loi`].
#[derive(Clone, Debug)]
pub struct Sac {
    /// For each kind, and each letter: the weight of the letters of that kind up to this one.
    running_totals: [[usize; ALPHABET]; 2],
}

impl Sac {
    pub(super) fn weighted(weights: [usize; ALPHABET]) -> Self {
        let running_totals = [Genre::Voyelle, Genre::Consonne].map(|genre| {
            // A list with no letter of a kind must still let a player call for one.
            match running_totals(weights, genre) {
                [.., 0] => running_totals([1; _], genre),
                totals => totals,
            }
        });
        Self { running_totals }
    }

    pub(super) fn draw(&self, genre: Genre, hasard: &mut Hasard) -> Lettre {
        let totals = &self.running_totals[genre as usize];
        let ticket = hasard.below(totals[ALPHABET - 1]);
        Lettre(totals.partition_point(|&total| total <= ticket) as u8)
    }

    /// The probability of getting `lettre` when calling for its kind.
    pub fn probability(&self, lettre: Lettre) -> f64 {
        let totals = &self.running_totals[lettre.genre() as usize];
        let before = totals[..lettre.index()].last().unwrap_or(&0);
        (totals[lettre.index()] - before) as f64 / totals[ALPHABET - 1] as f64
    }
}

fn running_totals(mut weights: [usize; ALPHABET], genre: Genre) -> [usize; ALPHABET] {
    let mut total = 0;
    for (lettre, weight) in Lettre::all().zip(&mut weights) {
        if lettre.genre() == genre {
            total += *weight;
        }
        *weight = total;
    }
    weights
}
