//! The handouts as live objects. Each workshop binds its model to the language, declares its verbs
//! and draws it.
//!
//! To add a handout, write its model and its workshop, and name that in [`WORKSHOPS`]. Commands,
//! help, `jouer`, `simuler`, `voir` and `exporter` find the rest from there.

mod arguments;
mod bonneteau;
mod commands;
mod copying;
mod methods;
mod mots;
mod reussite;
pub mod screen;
mod simulation;
mod structures;
mod verbs;
mod voir;
pub mod wording;

pub use mots::{fetch_dictionary, replace_dictionary};
pub use reussite::print_unseen_drawing;
pub use structures::trace::{SETTINGS as TRACE_SETTINGS, switch_trace, trace_setting};
pub use voir::{current_picture, keep_drawing};

pub use self::arguments::mismatch;
use self::arguments::{choice, either, hidden_word, refusal, word};
use crate::draw::Scene;
use crate::models::hasard::Hasard;
use crate::runtime::{CallStyle, Package, Result, Value, Vm};

/// When several classes have a verb, the first one is created for want of a current object.
static WORKSHOPS: &[&Workshop] = &[
    &structures::WORKSHOP,
    &bonneteau::WORKSHOP,
    &reussite::WORKSHOP,
    &mots::WORKSHOP,
    &simulation::WORKSHOP,
];

pub static PACKAGE: Package = Package {
    title: Some("Tous les ateliers"),
    functions: &[commands::FUNCTIONS, voir::FUNCTIONS],
    dispatch: Some(verbs::dispatch),
    parts: &PACKAGES,
    ..Package::EMPTY
};

struct Workshop {
    /// What follows `jouer` and `simuler`.
    name: &'static str,
    package: &'static Package,
    /// What `voir` and `exporter` draw, or `None` to leave the value to `diagram`.
    picture: fn(&mut Vm, Value) -> Result<Option<Scene>>,
    game: Option<Game>,
}

struct Game {
    play: fn(&mut Vm) -> Result<()>,
    experiment: Experiment,
}

/// What `simuler` repeats.
struct Experiment {
    /// What an outcome counts, such as "paquets restants".
    outcome: &'static str,
    /// The names of outcomes 0, 1…, if they are not plain numbers.
    names: &'static [&'static str],
    prepare: fn(&mut Vm) -> Result<Trial>,
}

/// Plays one game, and gives its outcome.
type Trial = Box<dyn Fn(&mut Hasard) -> u8 + Sync>;

static PACKAGES: [&Package; WORKSHOPS.len()] = {
    let (mut packages, mut i) = ([WORKSHOPS[0].package; WORKSHOPS.len()], 0);
    while i < WORKSHOPS.len() {
        packages[i] = WORKSHOPS[i].package;
        i += 1;
    }
    packages
};

/// The names of the workshops that have a game.
const GAME_NAMES: &[&str] = {
    const FOUND: ([&str; WORKSHOPS.len()], usize) = {
        let (mut names, mut found, mut i) = ([""; WORKSHOPS.len()], 0, 0);
        while i < WORKSHOPS.len() {
            if WORKSHOPS[i].game.is_some() {
                names[found] = WORKSHOPS[i].name;
                found += 1;
            }
            i += 1;
        }
        (names, found)
    };
    FOUND.0.split_at(FOUND.1).0
};

/// The game that an argument names, with or without its accents, and that name.
fn game(vm: &mut Vm, name: Value, style: CallStyle) -> Result<(&'static str, &'static Game)> {
    let chosen = choice(vm, name, style, GAME_NAMES);
    let workshop = WORKSHOPS.iter().find(|workshop| Some(workshop.name) == chosen);
    let found = workshop.and_then(|workshop| Some((workshop.name, workshop.game.as_ref()?)));
    found.ok_or_else(|| match refusal(vm, "jeu", name, "inconnu", &either(GAME_NAMES)) {
        error if vm.as_str(name).is_some() => error,
        // Between parentheses, or in a function, a variable still hides the word.
        error => error
            .with_hint("si une de vos variables porte le nom du jeu, écrivez-le entre guillemets."),
    })
}

/// The chance of all the games, which `graine` starts again.
fn hasard(vm: &mut Vm) -> &mut Hasard {
    vm.generator(Hasard::new)
}
