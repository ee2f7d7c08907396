//! What can be tested.

use std::fmt;
use std::str::FromStr;

use super::spelling::{self, Spellings};
use crate::grading::stand_ins::StandIns;
use crate::shell::{Edition, without_accents};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    File,
    Pile,
    Emplacement,
    Reduc,
    Reussite,
}

impl Target {
    /// A `FileDeuxPiles` is a File: when a name evokes several, the first wins.
    pub const ALL: [Self; 5] =
        [Self::File, Self::Pile, Self::Emplacement, Self::Reduc, Self::Reussite];
    pub const CHOICES: &str = "File, Pile, Emplacement, reduc ou reussite";

    pub const fn name(self) -> &'static str {
        match self {
            Self::File => "File",
            Self::Pile => "Pile",
            Self::Emplacement => "Emplacement",
            Self::Reduc => "reduc",
            Self::Reussite => "reussite",
        }
    }

    /// For a class: the methods that put in, take out, and tell whether it is empty.
    pub(super) fn methods(self) -> Option<[Spellings; 3]> {
        match self {
            Self::File => Some([spelling::ENFILER, spelling::DEFILER, spelling::EST_VIDE]),
            Self::Pile => Some([spelling::EMPILER, spelling::DEPILER, spelling::EST_VIDE]),
            Self::Emplacement => Some([spelling::POSER, spelling::ENLEVER, spelling::EST_VIDE]),
            Self::Reduc | Self::Reussite => None,
        }
    }

    /// Cards are the data of a test rather than its subject, so the built-in ones stay.
    pub(super) fn stand_ins(self, edition: &Edition) -> StandIns {
        match self {
            Self::File | Self::Pile => StandIns::all(edition),
            Self::Emplacement => StandIns::only(edition, &["Emplacement", "Jeu"]),
            Self::Reduc | Self::Reussite => {
                StandIns::only(edition, &["reduc", "reussite", "Reussite"])
            }
        }
    }

    /// What the pupil's class or function `name` is meant to be: by its methods, else by its name.
    pub(super) fn guess(name: &str, attributes: &[String]) -> Option<Self> {
        let name = without_accents(name).to_lowercase();
        let evokes = |target: &Self| name.contains(&target.name().to_lowercase());
        let fits = |target: &Self| {
            target.methods().is_some_and(|[add, ..]| add.find(attributes).is_some())
        };
        let all = || Self::ALL.into_iter();
        all().filter(fits).find(evokes).or_else(|| all().find(fits)).or_else(|| all().find(evokes))
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = without_accents(text);
        let found = Self::ALL.into_iter().find(|target| target.name().eq_ignore_ascii_case(&text));
        found.ok_or_else(|| format!("il faut {}", Self::CHOICES))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
