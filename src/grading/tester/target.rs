//! The handouts' questions that can be tested.

use std::rc::Rc;
use std::str::FromStr;

use super::solver::WithDictionary;
use super::spelling::{self, Spellings};
use crate::grading::program::Script;
use crate::grading::stand_ins::StandIns;
use crate::grading::wording::quoted;
use crate::shell::{Edition, without_accents};
use crate::transcript::Files;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    File,
    Pile,
    Emplacement,
    Reduc,
    Reussite,
    HautOfInt,
    Faitjeu,
    Solutions,
    Carte,
    Jeu,
}

/// What pupils call their solver, the surest first.
const SOLVERS: [&str; 7] =
    ["solution", "plus_long", "pluslong", "resou", "meilleur", "solve", "cherche"];

impl Target {
    /// A `FileDeuxPiles` is a File: when a name evokes several, the first wins.
    pub const ALL: [Self; 10] = [
        Self::File,
        Self::Pile,
        Self::Emplacement,
        Self::Reduc,
        Self::Reussite,
        Self::HautOfInt,
        Self::Faitjeu,
        Self::Solutions,
        Self::Carte,
        Self::Jeu,
    ];
    pub const CHOICES: &str =
        "File, Pile, Emplacement, Carte, Jeu, haut_of_int, faitjeu, reduc, reussite ou solutions";

    pub const fn name(self) -> &'static str {
        match self {
            Self::File => "File",
            Self::Pile => "Pile",
            Self::Emplacement => "Emplacement",
            Self::Reduc => "reduc",
            Self::Reussite => "reussite",
            Self::HautOfInt => "haut_of_int",
            Self::Faitjeu => "faitjeu",
            Self::Solutions => "solutions",
            Self::Carte => "Carte",
            Self::Jeu => "Jeu",
        }
    }

    /// What a copy calls it. Only the solver has no name in its handout.
    pub fn name_in(self, copy: &Script) -> String {
        let solver = |stem: &&str| copy.defined().filter(|it| plain(it).contains(*stem)).last();
        let own = SOLVERS.iter().find_map(solver).filter(|_| self == Self::Solutions);
        own.filter(|_| !copy.binds(self.name())).unwrap_or(self.name()).to_owned()
    }

    /// For a class: the methods that put in, take out, and tell whether it is empty.
    pub fn methods(self) -> Option<[Spellings; 3]> {
        match self {
            Self::File => Some([spelling::ENFILER, spelling::DEFILER, spelling::EST_VIDE]),
            Self::Pile => Some([spelling::EMPILER, spelling::DEPILER, spelling::EST_VIDE]),
            Self::Emplacement => Some([spelling::POSER, spelling::ENLEVER, spelling::EST_VIDE]),
            _ => None,
        }
    }

    /// Cards are the data of a test rather than its subject, so the built-in ones stay.
    pub fn stand_ins(self, edition: &Edition) -> StandIns {
        let names: &[_] = match self {
            Self::File | Self::Pile | Self::Solutions => return StandIns::all(edition),
            Self::Carte => &["Carte", "Jeu"],
            Self::Emplacement => &["Emplacement", "Jeu"],
            Self::Jeu => &["Jeu"],
            Self::HautOfInt => &["haut_of_int", "carte"],
            Self::Faitjeu => &["faitjeu", "ajtcarte", "Reussite"],
            Self::Reduc | Self::Reussite => &["reduc", "reussite", "Reussite"],
        };
        StandIns::only(edition, names)
    }

    /// What the copy reads during the trials.
    pub fn files(self, own: Rc<dyn Files>) -> Rc<dyn Files> {
        if self == Self::Solutions { Rc::new(WithDictionary(own)) } else { own }
    }

    /// What the pupil's class or function `name` is meant to be: by its methods, else by its name.
    pub fn guess(name: &str, attributes: &[String]) -> Option<Self> {
        let name = plain(name);
        let evokes = |target: &Self| match target {
            Self::Solutions => SOLVERS[..4].iter().any(|stem| name.contains(stem)),
            // `carte` and `draw_jeu` are the réussite's.
            Self::Carte | Self::Jeu if attributes.is_empty() => false,
            _ => name.contains(&target.name().to_lowercase()),
        };
        let fits = |target: &Self| {
            target.methods().is_some_and(|[add, ..]| add.find(attributes).is_some())
        };
        let all = || Self::ALL.into_iter();
        all().filter(fits).find(evokes).or_else(|| all().find(fits)).or_else(|| all().find(evokes))
    }
}

fn plain(name: &str) -> String {
    without_accents(name).to_lowercase()
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|target| plain(target.name()) == plain(text));
        found.or((text == "mots").then_some(Self::Solutions)).ok_or_else(|| {
            let (text, choices) = (quoted(text), Self::CHOICES);
            format!("tester connaît {choices} ; pour {text}, donnez votre corrigé avec --modele")
        })
    }
}
