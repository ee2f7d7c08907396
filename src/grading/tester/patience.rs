//! The trials of `reduc` and `reussite`.
//!
//! Cards are built with `carte(…)` and compared with `==`, so a pupil may represent them in any way.

use super::search::Exercise;
use crate::grading::step::{Expect, Step, list};
use crate::models::hasard::Hasard;
use crate::models::reussite::{Carte, Paquet, Reussite, faitjeu};

/// The numbers of packets to try, and how many deals of each.
const SIZES: [(usize, usize); 10] =
    [(3, 30), (2, 3), (1, 1), (0, 1), (4, 40), (5, 40), (6, 30), (8, 20), (12, 15), (32, 20)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// `reduc`
    OneMove,
    /// `reussite`
    ToTheEnd,
}

/// The pupil's function.
pub struct Patience {
    pub function: String,
    pub extent: Extent,
}

impl Exercise for Patience {
    /// A packet, top first.
    type Move = Vec<Carte>;

    fn trials(&self, hasard: &mut Hasard) -> Vec<Vec<Vec<Carte>>> {
        let sizes = SIZES.into_iter().flat_map(|(packets, deals)| vec![packets; deals]);
        sizes.map(|packets| deal(packets, hasard)).collect()
    }

    fn simpler(&self, packet: &Vec<Carte>) -> Vec<Vec<Carte>> {
        let without = |i: usize| [&packet[..i], &packet[i + 1..]].concat();
        (0..packet.len()).rev().map(without).collect()
    }

    fn script(&self, packets: &[Vec<Carte>]) -> Vec<Step> {
        let paquets = packets.iter().filter_map(|packet| Paquet::new(packet.iter().copied()));
        let mut model = Reussite { paquets: paquets.collect() };
        let cards = packets.concat();
        let code = format!("{}({})", self.function, notation(&model, &cards));
        match self.extent {
            Extent::OneMove => _ = model.reduc(),
            Extent::ToTheEnd => model.reussite(),
        }
        let call = Step { code, expect: Expect::Equal(notation(&model, &cards)) };
        definition(&cards).into_iter().chain([call]).collect()
    }
}

/// Packets of one to three cards, as far as the deck allows.
fn deal(packets: usize, hasard: &mut Hasard) -> Vec<Vec<Carte>> {
    let mut deck = faitjeu(Carte::COUNT, hasard).unwrap_or_default();
    let packet = |still_to_deal: usize| {
        let cards = 1 + hasard.below(3).min(deck.len() - still_to_deal);
        deck.split_off(deck.len() - cards)
    };
    (1..=packets).rev().map(packet).collect()
}

/// The name of the card at `index` in a deal.
fn variable(index: usize) -> String {
    format!("c{}", index + 1)
}

fn definition(cards: &[Carte]) -> Option<Step> {
    let names: Vec<_> = (0..cards.len()).map(variable).collect();
    let build = |card: &Carte| format!("carte({}, \"{}\")", 7 + card.haut as u8, card.coul.nom());
    let values: Vec<_> = cards.iter().map(build).collect();
    let code = format!("{} = {}", names.join(", "), values.join(", "));
    (!cards.is_empty()).then(|| Step::statement(code))
}

fn notation(game: &Reussite, cards: &[Carte]) -> String {
    let name = |card| cards.iter().position(|&other| other == card).map(variable);
    list(game.paquets.iter().map(|paquet| list(paquet.cartes().filter_map(name))))
}
