//! The trials of the bonneteau's Emplacement.

use super::instances::Class;
use super::spelling::Interface;
use crate::grading::step::{Expect, Step};
use crate::models::bonneteau::Emplacement;
use crate::models::hasard::Hasard;

/// Each card's variable, and its name. Two of them look alike.
const CARDS: [(&str, &str); 3] = [("dame", "Dame"), ("valet1", "Valet"), ("valet2", "Valet")];

pub struct Spot(pub Interface);

/// A card is an index into [`CARDS`].
#[derive(Clone, Copy)]
pub enum Call {
    /// The constructor with two arguments. It counts only as an object's first call.
    CreateWith(usize),
    Poser(usize),
    Enlever,
    EstVide,
    /// With the index of a display.
    Show(usize),
}

impl Class for Spot {
    type Model = Emplacement<(), &'static str>;
    type Call = Call;

    fn initial(&self) -> char {
        'e'
    }

    fn short_lives(&self) -> Vec<Vec<Call>> {
        use Call::{CreateWith, Enlever, EstVide, Poser};
        let pasts: [&[Call]; 6] = [
            &[],
            &[Enlever],
            &[CreateWith(0)],
            &[Poser(0)],
            &[Poser(0), Enlever],
            &[Poser(0), Poser(1)],
        ];
        let lives =
            pasts.map(|past| [EstVide, Enlever, Poser(0)].map(|last| [past, &[last]].concat()));
        let shows = (0..self.0.displays.len()).map(Call::Show);
        let shown = shows.flat_map(|show| pasts.map(|past| [past, &[show]].concat()));
        lives.concat().into_iter().chain(shown).collect()
    }

    fn random_call(&self, hasard: &mut Hasard) -> Call {
        let card = hasard.below(CARDS.len());
        match hasard.below(7) {
            0 => Call::CreateWith(card),
            1..=2 => Call::Poser(card),
            3..=4 => Call::Enlever,
            _ => Call::EstVide,
        }
    }

    fn simpler(&self, call: &Call) -> Vec<Call> {
        match *call {
            Call::CreateWith(card) => (0..card).map(Call::CreateWith).collect(),
            Call::Poser(card) => {
                (0..card).map(Call::Poser).chain([Call::CreateWith(card)]).collect()
            }
            Call::Enlever | Call::EstVide | Call::Show(_) => vec![],
        }
    }

    fn create(&self, name: &str, call: &Call, steps: &mut Vec<Step>) -> Self::Model {
        let mut model = Emplacement::new(());
        let mut arguments = format!("\"{name}\"");
        if let Call::CreateWith(card) = *call {
            let card = card_variable(card, steps);
            model.poser(card);
            arguments = format!("{arguments}, {card}");
        }
        steps.push(Step::statement(format!("{name} = {}({arguments})", self.0.class)));
        model
    }

    fn apply(&self, name: &str, model: &mut Self::Model, call: &Call, steps: &mut Vec<Step>) {
        let Interface { put: poser, take: enlever, is_empty: est_vide, .. } = &self.0;
        let step = match *call {
            Call::CreateWith(_) => return,
            Call::Poser(card) => {
                let card = card_variable(card, steps);
                Step::question(format!("{name}.{poser}({card})"), model.poser(card))
            }
            Call::Enlever => Step {
                code: format!("{name}.{enlever}()"),
                expect: Expect::Same(model.enlever().unwrap_or("None").into()),
            },
            Call::EstVide => Step::question(format!("{name}.{est_vide}()"), model.est_vide()),
            // The handout asks for the spot's name, and leaves the word for no card open.
            Call::Show(index) => {
                Step::question(format!("\"{name}\" in {}", self.0.displays[index].of(name)), true)
            }
        };
        steps.push(step);
    }
}

/// The variable that holds `card`, which `steps` defines if it does not yet.
fn card_variable(card: usize, steps: &mut Vec<Step>) -> &'static str {
    let (variable, nom) = CARDS[card];
    let definition = Step::statement(format!("{variable} = Carte(\"{nom}\")"));
    if !steps.contains(&definition) {
        steps.push(definition);
    }
    variable
}
