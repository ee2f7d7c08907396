//! Le Mot le Plus Long: draw nine letters, then spell the longest word with them.
//!
//! ```
//! use pupitre::models::mots::Dictionnaire;
//!
//! let mots = Dictionnaire::built_in().solutions(&"sinusamor".parse()?);
//! assert_eq!(mots, ["marsouins", "sous-marin"]);
//! # Ok::<(), pupitre::models::mots::Error>(())
//! ```

mod anagram;
mod dictionnaire;
mod lettre;
mod sac;
mod search;
mod strategie;
#[cfg(test)]
mod tests;
mod tirage;

pub use dictionnaire::{Dictionnaire, Refus};
pub use lettre::{Genre, Lettre, Lettres};
pub use sac::{Loi, Sac};
pub use strategie::{Chances, Strategie};
pub use tirage::Tirage;

/// A request that the rules refuse. It has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{0:?} n'est pas une lettre : de A à Z, avec ou sans accent")]
    NotALetter(char),
    #[error("il faut de 1 à {max} lettres, pas {0}", max = Lettres::MAX)]
    LetterCount(usize),
    #[error("un tirage a au plus {max} lettres, pas {0}", max = Tirage::LEN)]
    DrawTooLong(usize),
    #[error("le tirage a déjà ses {len} lettres", len = Tirage::LEN)]
    DrawComplete,
    #[error("il faut au moins {min} voyelles", min = Tirage::MIN_VOYELLES)]
    TooFewVowels,
    #[error("aucun mot : il en faut un par ligne, fait de lettres et de tirets")]
    NoWords,
}
