//! Le Mot le Plus Long: `Tirage` and its verbs, the solver, and a game to play in the terminal.

mod dictionary;
mod play;
mod solver;
mod tirage;

pub use dictionary::{fetch_dictionary, replace_dictionary};

use super::{Experiment, Game, Trial, Workshop};
use crate::models::mots::{self, Loi};
use crate::runtime::{Error, Package, Result, Vm};

pub(super) static WORKSHOP: Workshop = Workshop {
    name: "mots",
    package: &PACKAGE,
    picture: tirage::picture,
    game: Some(Game {
        play: play::play,
        experiment: Experiment { outcome: "lettres du meilleur mot", names: &[], prepare },
    }),
};

static PACKAGE: Package = Package {
    title: Some("Le Mot le Plus Long"),
    functions: &[solver::FUNCTIONS],
    classes: &[&tirage::CLASS],
    files: &[dictionary::FILE],
    ..Package::EMPTY
};

fn prepare(vm: &mut Vm) -> Result<Trial> {
    let strategie = tirage::strategie(vm, Loi::Frequences)?;
    Ok(Box::new(|hasard| strategie.partie(hasard)))
}

impl From<mots::Error> for Error {
    fn from(error: mots::Error) -> Self {
        let refusal = Self::value(error.to_string());
        match error {
            mots::Error::DrawComplete => {
                refusal.with_hint("« creer Tirage » en commence un autre.")
            }
            _ => refusal,
        }
    }
}
