//! A draw, and the rules that it obeys.

use std::fmt;
use std::str::FromStr;

use super::lettre::{self, Genre, Lettre};
use super::{Error, Sac};
use crate::models::hasard::Hasard;

/// The letters drawn so far: at most nine, with room left for two vowels.
///
/// Parsing ignores case, accents, spaces and hyphens.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tirage {
    lettres: [Lettre; Self::LEN],
    len: usize,
    voyelles: usize,
}

impl Tirage {
    pub const LEN: usize = 9;
    pub const MIN_VOYELLES: usize = 2;

    pub fn new() -> Self {
        Self::default()
    }

    /// In the order of their drawing.
    pub fn lettres(&self) -> &[Lettre] {
        &self.lettres[..self.len]
    }

    pub fn count(&self, genre: Genre) -> usize {
        match genre {
            Genre::Voyelle => self.voyelles,
            Genre::Consonne => self.len - self.voyelles,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.len == Self::LEN
    }

    /// Whether the rules let the player call for `genre` now.
    pub fn allows(&self, genre: Genre) -> Result<(), Error> {
        if self.is_complete() {
            Err(Error::DrawComplete)
        } else if genre == Genre::Consonne && self.count(genre) == Self::LEN - Self::MIN_VOYELLES {
            Err(Error::TooFewVowels)
        } else {
            Ok(())
        }
    }

    /// Draws one more letter. A refusal leaves `hasard` untouched too.
    pub fn tirer(&mut self, genre: Genre, sac: &Sac, hasard: &mut Hasard) -> Result<Lettre, Error> {
        self.allows(genre)?;
        let lettre = sac.draw(genre, hasard);
        self.push(lettre, genre);
        Ok(lettre)
    }

    fn push(&mut self, lettre: Lettre, genre: Genre) {
        self.lettres[self.len] = lettre;
        self.len += 1;
        self.voyelles += usize::from(genre == Genre::Voyelle);
    }
}

impl FromStr for Tirage {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lettres = lettre::parse(text).map_err(Error::NotALetter)?;
        if lettres.len() > Self::LEN {
            return Err(Error::DrawTooLong(lettres.len()));
        }
        let mut tirage = Self::new();
        for lettre in lettres {
            tirage.allows(lettre.genre())?;
            tirage.push(lettre, lettre.genre());
        }
        Ok(tirage)
    }
}

impl fmt::Display for Tirage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        lettre::write_draw(f, self.lettres())
    }
}
