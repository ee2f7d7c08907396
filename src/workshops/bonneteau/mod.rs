//! The bonneteau handout: `Carte`, `Emplacement`, `Jeu`, and a game to play in the terminal.

mod carte;
mod emplacement;
mod jeu;
mod picture;
mod play;

use super::{Experiment, Game, Workshop, mismatch};
use crate::models::bonneteau::experience;
use crate::runtime::{Args, Package, Result, Value, Vm};

pub(super) static WORKSHOP: Workshop = Workshop {
    name: "bonneteau",
    package: &PACKAGE,
    picture: jeu::picture,
    game: Some(Game {
        play: play::play,
        experiment: Experiment {
            outcome: "victoires",
            names: &["perdu", "gagné"],
            prepare: |_| Ok(Box::new(|hasard| experience(hasard).into())),
        },
    }),
};

static PACKAGE: Package = Package {
    title: Some("Bonneteau"),
    classes: &[&carte::CLASS, &emplacement::CLASS, &jeu::CLASS],
    ..Package::EMPTY
};

/// Java's `toString`, which is Python's `str`.
fn to_string(vm: &mut Vm, args: &Args) -> Result {
    vm.str_of(args[0])
}

/// The name of a card or of a spot.
fn nom(vm: &Vm, value: Value) -> Result<String> {
    vm.as_str(value)
        .map(str::to_owned)
        .ok_or_else(|| mismatch(vm, "un nom entre guillemets", value))
}
