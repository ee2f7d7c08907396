//! A patience game: a packet that lies between two matching cards goes onto its left neighbour.

mod carte;
mod partie;

use std::collections::LinkedList;
use std::fmt;

pub use carte::{Carte, Coul, Haut, ajtcarte, faitjeu, random_carte};
pub use partie::partie;

use super::hasard::Hasard;

/// One card or more, top first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paquet {
    sommet: Carte,
    /// Linked, so that laying a packet on another takes constant time.
    dessous: LinkedList<Carte>,
}

impl Paquet {
    /// `None` if there is no card.
    pub fn new(cartes: impl IntoIterator<Item = Carte>) -> Option<Self> {
        let mut cartes = cartes.into_iter();
        Some(Self { sommet: cartes.next()?, dessous: cartes.collect() })
    }

    pub fn sommet(&self) -> Carte {
        self.sommet
    }

    /// From the top down.
    pub fn cartes(&self) -> impl DoubleEndedIterator<Item = Carte> {
        std::iter::once(self.sommet).chain(self.dessous.iter().copied())
    }

    fn poser_sur(&mut self, mut autre: Self) {
        self.dessous.push_back(autre.sommet);
        self.dessous.append(&mut autre.dessous);
    }
}

/// A line of packets. It displays like the handout's figure, wrapped to 80 columns.
///
/// ```
/// use pupitre::models::hasard::Hasard;
/// use pupitre::models::reussite::Reussite;
///
/// let mut jeu = Reussite::donne(&mut Hasard::new(1));
/// assert_eq!(jeu.paquets.len(), 32);
/// jeu.reussite();
/// assert_eq!(jeu.next_move(), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reussite {
    pub paquets: Vec<Paquet>,
}

impl Reussite {
    /// 32 packets of one card, shuffled.
    pub fn donne(hasard: &mut Hasard) -> Self {
        let cartes = faitjeu(Carte::COUNT, hasard).into_iter().flatten();
        Self { paquets: cartes.filter_map(|carte| Paquet::new([carte])).collect() }
    }

    /// The leftmost packet whose two neighbours show the same rank or the same suit.
    pub fn next_move(&self) -> Option<usize> {
        self.move_from(1)
    }

    fn move_from(&self, first: usize) -> Option<usize> {
        let paquets = self.paquets.get(first - 1..)?;
        paquets.windows(3).position(|w| w[0].sommet.matches(w[2].sommet)).map(|i| i + first)
    }

    /// Makes one move, and says whether there was one.
    pub fn reduc(&mut self) -> bool {
        self.next_move().map(|milieu| self.play(milieu)).is_some()
    }

    fn play(&mut self, milieu: usize) {
        let gauche = self.paquets.remove(milieu - 1);
        self.paquets[milieu - 1].poser_sur(gauche);
    }

    /// Makes moves for as long as there are some, in linear time.
    pub fn reussite(&mut self) {
        // The line is laid out again from the left, so only the packet just laid can allow a move.
        let mut a_etaler = std::mem::take(&mut self.paquets);
        a_etaler.reverse();
        while let Some(paquet) = a_etaler.pop() {
            self.paquets.push(paquet);
            if let Some(milieu) = self.move_from(self.paquets.len().saturating_sub(2).max(1)) {
                self.play(milieu);
                a_etaler.extend(self.paquets.drain(milieu - 1..).rev());
            }
        }
    }
}

impl fmt::Display for Reussite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const PACKETS_PER_BAND: usize = 13;
        let bands: Vec<String> = self.paquets.chunks(PACKETS_PER_BAND).map(band).collect();
        f.write_str(&bands.join("\n\n"))
    }
}

/// Packets side by side, standing on the same line.
fn band(paquets: &[Paquet]) -> String {
    const COLUMN: usize = 6;
    let mut rows: Vec<String> = Vec::new();
    for (i, paquet) in paquets.iter().enumerate() {
        for (level, carte) in paquet.cartes().rev().enumerate() {
            if level == rows.len() {
                rows.push(String::new());
            }
            rows[level] = format!("{:1$}{carte}", rows[level], i * COLUMN);
        }
    }
    rows.reverse();
    rows.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn example() -> Reussite {
        use Coul::*;
        let paquets = [
            [(14, Trefle), (10, Coeur)],
            [(7, Pique), (11, Carreau)],
            [(14, Carreau), (8, Pique)],
            [(7, Carreau), (10, Trefle)],
        ];
        let carte = |(haut, coul)| Carte { haut: Haut::of_int(haut).unwrap(), coul };
        Reussite { paquets: paquets.map(|paquet| Paquet::new(paquet.map(carte)).unwrap()).into() }
    }

    #[test]
    fn plays_the_example_of_the_handout() {
        let mut jeu = example();
        assert_eq!(jeu.to_string(), "As ♣  7 ♠   As ♦  7 ♦\n10 ♥  V ♦   8 ♠   10 ♣");
        assert!(jeu.reduc());
        assert_eq!(jeu.to_string(), "7 ♠\nV ♦\nAs ♣  As ♦  7 ♦\n10 ♥  8 ♠   10 ♣");
        assert!(jeu.reduc());
        assert_eq!(jeu.to_string(), "As ♦\n8 ♠\n7 ♠\nV ♦\nAs ♣  7 ♦\n10 ♥  10 ♣");
        assert!(!jeu.reduc());
    }

    #[test]
    fn a_whole_deal_is_wrapped_to_80_columns() {
        let text = Reussite::donne(&mut Hasard::new(1)).to_string();
        assert!(text.lines().all(|line| line.chars().count() <= 80));
        assert_eq!(text.matches(['♣', '♦', '♥', '♠']).count(), 32);
    }

    #[test]
    fn the_shortcuts_agree_with_one_move_at_a_time() {
        for seed in 0..2000 {
            let mut step_by_step = Reussite::donne(&mut Hasard::new(seed));
            let mut at_once = step_by_step.clone();
            while step_by_step.reduc() {}
            at_once.reussite();
            assert_eq!(at_once, step_by_step, "seed {seed}");
            assert_eq!(partie(&mut Hasard::new(seed)), step_by_step.paquets.len(), "seed {seed}");
        }
    }
}
