//! The 32 cards, and how to draw some at random: sections 1 and 2 of the handout.

use std::fmt;

use crate::models::hasard::Hasard;

/// A suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Coul {
    Trefle,
    Carreau,
    Coeur,
    Pique,
}

impl Coul {
    pub const ALL: [Self; 4] = [Self::Trefle, Self::Carreau, Self::Coeur, Self::Pique];

    /// The handout's `coul_of_string`, which also takes the French spellings.
    pub fn of_string(nom: &str) -> Option<Self> {
        match nom {
            "Trefle" | "Trèfle" => Some(Self::Trefle),
            "Carreau" => Some(Self::Carreau),
            "Coeur" | "Cœur" => Some(Self::Coeur),
            "Pique" => Some(Self::Pique),
            _ => None,
        }
    }

    pub const fn nom(self) -> &'static str {
        ["Trefle", "Carreau", "Coeur", "Pique"][self as usize]
    }

    pub const fn symbole(self) -> char {
        ['♣', '♦', '♥', '♠'][self as usize]
    }

    pub const fn est_rouge(self) -> bool {
        matches!(self, Self::Carreau | Self::Coeur)
    }
}

/// A rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Haut {
    Sept,
    Huit,
    Neuf,
    Dix,
    Valet,
    Dame,
    Roi,
    As,
}

impl Haut {
    pub const ALL: [Self; 8] = [
        Self::Sept,
        Self::Huit,
        Self::Neuf,
        Self::Dix,
        Self::Valet,
        Self::Dame,
        Self::Roi,
        Self::As,
    ];

    /// The handout's `haut_of_int`: from 7 to 14, the ace.
    pub fn of_int(n: i64) -> Option<Self> {
        Self::ALL.get(usize::try_from(n).ok()?.checked_sub(7)?).copied()
    }

    pub const fn nom(self) -> &'static str {
        ["Sept", "Huit", "Neuf", "Dix", "Valet", "Dame", "Roi", "As"][self as usize]
    }

    /// As in the corner of a card.
    pub(crate) const fn abrege(self) -> &'static str {
        ["7", "8", "9", "10", "V", "D", "R", "As"][self as usize]
    }
}

/// A card. It displays as in the handout's figure.
///
/// ```
/// use pupitre::models::reussite::{Carte, Coul, Haut};
///
/// let carte = Carte { haut: Haut::Valet, coul: Coul::Pique };
/// assert_eq!(carte.to_string(), "V ♠");
/// assert_eq!(carte.string_of_carte(), "Valet de Pique");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Carte {
    pub haut: Haut,
    pub coul: Coul,
}

impl Carte {
    /// How many cards there are.
    pub const COUNT: usize = 32;

    /// The card with this [`number`](Self::number), which is below [`COUNT`](Self::COUNT).
    pub(crate) const fn from_number(number: usize) -> Self {
        Self { haut: Haut::ALL[number >> 2], coul: Coul::ALL[number & 3] }
    }

    /// Five bits: three for the rank, then two for the suit.
    pub(crate) const fn number(self) -> usize {
        (self.haut as usize) << 2 | self.coul as usize
    }

    pub fn string_of_carte(self) -> String {
        let haut = if self.haut < Haut::Valet { self.haut.abrege() } else { self.haut.nom() };
        format!("{haut} de {}", self.coul.nom())
    }

    /// The same rank or the same suit.
    pub fn matches(self, other: Self) -> bool {
        self.haut == other.haut || self.coul == other.coul
    }
}

impl fmt::Display for Carte {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} {}", self.haut.abrege(), self.coul.symbole()))
    }
}

pub fn random_carte(hasard: &mut Hasard) -> Carte {
    Carte::from_number(hasard.below(Carte::COUNT))
}

/// The same cards after a new one, which they did not hold. `None` if they hold all 32.
pub fn ajtcarte(cartes: &[Carte], hasard: &mut Hasard) -> Option<Vec<Carte>> {
    let absentes: Vec<Carte> =
        (0..Carte::COUNT).map(Carte::from_number).filter(|c| !cartes.contains(c)).collect();
    let nouvelle = *absentes.get(hasard.below(absentes.len()))?;
    Some([&[nouvelle], cartes].concat())
}

/// `n` different cards. `None` if there are not that many.
pub fn faitjeu(n: usize, hasard: &mut Hasard) -> Option<Vec<Carte>> {
    Some(
        shuffled_numbers(hasard)
            .get(..n)?
            .iter()
            .map(|&number| Carte::from_number(number.into()))
            .collect(),
    )
}

/// The [numbers](Carte::number) of all the cards, in a random order.
#[inline]
pub(super) fn shuffled_numbers(hasard: &mut Hasard) -> [u8; Carte::COUNT] {
    let mut numbers = std::array::from_fn(|number| number as u8);
    hasard.shuffle(&mut numbers);
    numbers
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn ranks_go_from_7_to_14() {
        let hauts = [i64::MIN, 6, 7, 14, 15].map(Haut::of_int);
        assert_eq!(hauts, [None, None, Some(Haut::Sept), Some(Haut::As), None]);
    }

    #[test]
    fn a_suit_is_read_back_from_its_name() {
        assert_eq!(Coul::ALL.map(|coul| Coul::of_string(coul.nom())), Coul::ALL.map(Some));
        assert_eq!(
            ["Trèfle", "Cœur", "Rouge"].map(Coul::of_string),
            [Some(Coul::Trefle), Some(Coul::Coeur), None]
        );
    }

    #[test]
    fn adding_cards_ends_with_the_whole_pack() {
        let mut hasard = Hasard::new(1);
        let mut cartes = Vec::new();
        while let Some(plus) = ajtcarte(&cartes, &mut hasard) {
            assert_eq!(plus[1..], cartes);
            cartes = plus;
        }
        assert_eq!(cartes.len(), 32);
        assert_eq!(
            HashSet::from_iter(cartes),
            faitjeu(32, &mut hasard).unwrap().into_iter().collect::<HashSet<_>>()
        );
        assert_eq!(faitjeu(33, &mut hasard), None);
    }
}
