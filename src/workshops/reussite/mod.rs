//! The réussite handout: its OCaml functions, a live `Reussite`, and its graphics window.

mod cartes;
mod graphics;
mod jeu;
mod window;

use super::{Experiment, Game, Workshop, screen};
use crate::draw::Scene;
use crate::models::reussite::partie;
use crate::runtime::{Package, Result, Value, Vm};
pub use graphics::print_unseen_drawing;
use window::Window;

pub(super) static WORKSHOP: Workshop = Workshop {
    name: "reussite",
    package: &PACKAGE,
    picture,
    game: Some(Game {
        play: graphics::play,
        experiment: Experiment {
            outcome: "paquets restants",
            names: &[],
            prepare: |_| Ok(Box::new(|hasard| partie(hasard) as u8)),
        },
    }),
};

static PACKAGE: Package = Package {
    title: Some("Réussite"),
    functions: &[cartes::FUNCTIONS, jeu::FUNCTIONS, graphics::FUNCTIONS],
    classes: &[&jeu::CLASS],
    parts: &[&cartes::CONSTANTS, &graphics::CONSTANTS],
    ..Package::EMPTY
};

/// The window, a game, a packet or a card, as the window would show it.
fn picture(vm: &mut Vm, value: Value) -> Result<Option<Scene>> {
    let (columns, rows) = screen::STANDARD_SIZE;
    if let Some(window) = vm.state::<Window>(value) {
        let picture = window.picture(columns, rows - 2);
        graphics::mark_as_seen(vm);
        return Ok(Some(picture));
    }
    let first = |value| vm.items(value).and_then(|items| items.first().copied());
    let mut window = Window::default();
    if let Some(carte) = cartes::as_carte(vm, value) {
        window.draw_carte(carte);
    } else if first(value).is_some_and(|item| cartes::as_carte(vm, item).is_some()) {
        window.draw_pile(cartes::read_list(vm, value)?.into_iter());
    } else if jeu::is_live(vm, value)
        || first(value).and_then(first).is_some_and(|item| cartes::as_carte(vm, item).is_some())
    {
        window.draw_jeu(&jeu::read(vm, value)?);
    } else {
        return Ok(None);
    }
    Ok(Some(window.picture(columns, rows - 2)))
}
