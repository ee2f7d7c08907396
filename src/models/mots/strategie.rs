//! Palier 4: calling vowels and consonants so as to maximise the chance of a nine-letter word.
//!
//! The answer is exact, by backward induction. The order of a draw's letters does not matter, and
//! only the draws that are part of some nine-letter word have any chance, so each layer of the
//! table is made by taking one letter out of the draws of the layer after it.

use std::array;
use std::sync::OnceLock;

use super::anagram::{Anagram, AnagramSet, Numbering};
use super::{Error, Genre, Lettre, Sac, Tirage};
use crate::models::hasard::Hasard;

/// Two chances closer than this ratio differ by rounding alone.
const TIE: f64 = 1.0 + 1e-12;

/// How many words or draws are looked at between two chances to give up.
const STEPS_AT_ONCE: usize = 1 << 13;

/// The fixed split that does best with French words.
const USUAL_VOYELLES: usize = 4;

/// The probability of ending with a nine-letter word after each call, playing at best from then on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Chances {
    pub voyelle: f64,
    pub consonne: f64,
}

/// Optimal play for one dictionary and one law.
pub struct Strategie {
    sac: Sac,
    /// By number of letters, the unfinished draws that can still become a nine-letter word.
    layers: [Layer; Tirage::LEN],
    /// The draws that are a nine-letter word, sorted.
    wins: Vec<Anagram>,
    /// The shorter words, a line each, and their sets by number of letters. Only a whole game needs
    /// those, so they wait for the first one.
    short_words: String,
    short_sets: OnceLock<[AnagramSet; Tirage::LEN]>,
}

impl Strategie {
    /// Calls `go_on` every few milliseconds, and gives up at its first error.
    pub(super) fn new<'a, E>(
        list: impl Iterator<Item = &'a str>,
        sac: &Sac,
        mut go_on: impl FnMut() -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut steps = 0_usize;
        let mut step = || {
            steps += 1;
            if steps.is_multiple_of(STEPS_AT_ONCE) { go_on() } else { Ok(()) }
        };
        let (mut short_words, mut wins) = (String::new(), Vec::new());
        for word in list {
            step()?;
            match word.bytes().filter(|&byte| byte != b'-').count() {
                ..Tirage::LEN => short_words.extend([word, "\n"]),
                Tirage::LEN => wins.push(Lettre::of_word(word).collect()),
                _ => {}
            }
        }
        wins.retain(|&word| has_enough_vowels(word));
        wins.sort_unstable();
        wins.dedup();

        let mut layers: [Layer; Tirage::LEN] = Default::default();
        layers[Tirage::LEN - 1] =
            Layer::before(wins.iter().map(|&win| (win, 1.0)), sac, &mut step)?;
        for len in (1..Tirage::LEN).rev() {
            layers[len - 1] = Layer::before(layers[len].best_chances(), sac, &mut step)?;
        }
        Ok(Self { sac: sac.clone(), layers, wins, short_words, short_sets: OnceLock::new() })
    }

    /// A call that the rules forbid has no chance.
    pub fn chances(&self, tirage: &Tirage) -> Result<Chances, Error> {
        tirage.allows(Genre::Voyelle)?;
        Ok(self.lookup(tirage.lettres().iter().copied().collect()))
    }

    /// The call with the better chance; the vowel on a tie. Once nine letters are out of reach,
    /// it is the kind that the draw has fewer of, up to four vowels.
    pub fn conseil(&self, tirage: &Tirage) -> Result<Genre, Error> {
        self.chances(tirage).map(|chances| choose(chances, tirage))
    }

    /// Draws the missing letters, following [`conseil`](Self::conseil).
    pub fn completer(&self, tirage: &mut Tirage, hasard: &mut Hasard) {
        self.finish(tirage, hasard);
    }

    /// Plays a whole game, and gives the length of its best word.
    pub fn partie(&self, hasard: &mut Hasard) -> u8 {
        let draw = self.finish(&mut Tirage::new(), hasard);
        if self.wins.binary_search(&draw).is_ok() {
            return Tirage::LEN as u8;
        }
        (1..Tirage::LEN).rev().find(|&len| self.has_word(draw, len, 0)).unwrap_or(0) as u8
    }

    fn finish(&self, tirage: &mut Tirage, hasard: &mut Hasard) -> Anagram {
        let mut draw = tirage.lettres().iter().copied().collect();
        while let Ok(lettre) = tirage.tirer(choose(self.lookup(draw), tirage), &self.sac, hasard) {
            draw = draw.with(lettre);
        }
        draw
    }

    fn lookup(&self, draw: Anagram) -> Chances {
        self.layers.get(draw.len()).and_then(|layer| layer.get(draw)).unwrap_or_default()
    }

    fn short_sets(&self) -> &[AnagramSet; Tirage::LEN] {
        self.short_sets.get_or_init(|| {
            let mut sets = array::from_fn(AnagramSet::of_size);
            for word in self.short_words.lines() {
                let word: Anagram = Lettre::of_word(word).collect();
                sets[word.len()].insert(word.rank());
            }
            sets
        })
    }

    /// Whether `len` letters of `draw`, which include its first `kept`, make a word.
    fn has_word(&self, draw: Anagram, len: usize, kept: usize) -> bool {
        let mut removals = draw.removals().filter(|out| out.place >= kept);
        if draw.len() == len + 1 {
            let words = &self.short_sets()[len];
            removals.any(|out| words.contains(out.rank))
        } else {
            removals.any(|out| out.is_new && self.has_word(out.rest, len, out.place))
        }
    }
}

/// The draws of one size that have some chance.
#[derive(Default)]
struct Layer {
    numbering: Numbering,
    /// Each draw, with its chances by [`Genre`].
    draws: Vec<(Anagram, [f64; 2])>,
}

impl Layer {
    /// The draws that lack one letter of one of `next`, each of which comes with its best chance.
    fn before<E>(
        next: impl Iterator<Item = (Anagram, f64)> + Clone,
        sac: &Sac,
        mut step: impl FnMut() -> Result<(), E>,
    ) -> Result<Self, E> {
        let Some((first, _)) = next.clone().next() else { return Ok(Self::default()) };
        let mut set = AnagramSet::of_size(first.len() - 1);
        for (draw, _) in next.clone() {
            step()?;
            draw.removals().for_each(|out| set.insert(out.rank));
        }
        let numbering = Numbering::new(set);

        let law: Vec<_> = Lettre::all().map(|l| (l.genre(), sac.probability(l))).collect();
        let mut draws = vec![(Anagram::default(), [0.0; 2]); numbering.len()];
        for (draw, best) in next {
            step()?;
            for out in draw.removals() {
                let Some(index) = numbering.index(out.rank) else { continue };
                let (genre, probability) = law[out.lettre.index()];
                let (rest, chances) = &mut draws[index];
                *rest = out.rest;
                // A product, because a branch here is often mispredicted.
                chances[genre as usize] += probability * best * f64::from(out.is_new);
            }
        }
        Ok(Self { numbering, draws })
    }

    fn best_chances(&self) -> impl Iterator<Item = (Anagram, f64)> + Clone {
        self.draws.iter().map(|&(draw, [voyelle, consonne])| (draw, voyelle.max(consonne)))
    }

    fn get(&self, draw: Anagram) -> Option<Chances> {
        let (_, [voyelle, consonne]) = self.draws[self.numbering.index(draw.rank())?];
        Some(Chances { voyelle, consonne })
    }
}

fn has_enough_vowels(word: Anagram) -> bool {
    word.lettres().filter(|lettre| lettre.genre() == Genre::Voyelle).count() >= Tirage::MIN_VOYELLES
}

fn choose(chances: Chances, tirage: &Tirage) -> Genre {
    let wants_vowel = if chances == Chances::default() {
        let voyelles = tirage.count(Genre::Voyelle);
        voyelles < USUAL_VOYELLES && voyelles <= tirage.count(Genre::Consonne)
    } else {
        chances.voyelle * TIE >= chances.consonne
    };
    if wants_vowel { Genre::Voyelle } else { Genre::Consonne }
}

#[cfg(test)]
mod tests {
    use super::super::{Dictionnaire, Loi};

    #[test]
    fn the_table_holds_only_the_draws_that_can_still_win() {
        let layers = &Dictionnaire::built_in().strategie(Loi::Frequences).layers;
        assert_eq!(layers.iter().map(|layer| layer.draws.len()).sum::<usize>(), 510_047);
    }

    #[test]
    fn its_making_can_be_given_up_and_started_again() {
        let (dictionnaire, _) = Dictionnaire::parse(Dictionnaire::built_in().text()).unwrap();
        for _ in 0..2 {
            assert!(dictionnaire.try_strategie(Loi::Uniforme, || Err("Ctrl-C")).is_err());
        }
    }
}
