//! The table and its three cards, at rest or in the middle of a swap.

use std::f64::consts::PI;

use crate::draw::figure::{Figure, Spot, TableCard};
use crate::draw::{Align, Ink, Point, Scene, at, fit};
use crate::models::bonneteau::{DAME, Place};

const CARD_COLUMNS: usize = 17;
const CARD_ROWS: usize = 7;
const STRIDE: usize = CARD_COLUMNS + 4;
/// How far a moving card strays from the line, to pass over or under the other.
pub const SWERVE: usize = 4;

/// What lies on a spot.
#[derive(Clone)]
pub enum Face {
    Up(String),
    Down,
    Missing,
}

/// The cards side by side, each above its number and the name of its spot. `ids` tell a card from
/// the others, wherever it goes.
pub fn table(faces: &[Face; 3], ids: [u64; 3]) -> Scene {
    let mut scene = Scene::new();
    let spots = Place::ALL.map(|place| spot(place, &faces[place as usize], ids[place as usize]));
    let words = spots.iter().map(|Spot { name, card, .. }| {
        let card = card.as_ref().map_or("vide", |it| it.name.as_deref().unwrap_or("carte cachée"));
        format!("{name} : {card}.")
    });
    scene.description = Some(Vec::from_iter(words).join(" "));
    scene.figure = Some(Figure::Table(spots.into()));
    for (place, face) in Place::ALL.into_iter().zip(faces) {
        card(&mut scene, at(left_of(place), 0), face);
        caption(&mut scene, place, &format!("{} {}", place as usize, place.nom()), Ink::Faint);
    }
    scene
}

fn spot(place: Place, face: &Face, id: u64) -> Spot {
    let card = match face {
        Face::Up(name) => Some(TableCard { id, name: Some(name.clone()), is_queen: name == DAME }),
        Face::Down => Some(TableCard { id, name: None, is_queen: false }),
        Face::Missing => None,
    };
    Spot { name: place.nom().to_owned(), card, mark: None, key: None }
}

fn spots_of(scene: &mut Scene) -> &mut [Spot] {
    if let Some(Figure::Table(spots)) = &mut scene.figure { spots } else { &mut [] }
}

/// Lets a click on a card of a [`table`] answer with the initial of its spot.
pub fn offer_cards(scene: &mut Scene) {
    spots_of(scene).iter_mut().for_each(|spot| spot.key = spot.name.chars().next());
}

/// Adds a line under the card of a [`table`], below what is already there.
pub fn mark(scene: &mut Scene, place: Place, text: &str, ink: Ink) {
    if let Some(spot) = spots_of(scene).get_mut(place as usize) {
        spot.mark = Some((text.to_owned(), ink));
    }
    scene.aligned(at(left_of(place), CARD_ROWS + 1), CARD_COLUMNS, Align::Centre, text, ink);
}

/// Two cards on their way to each other's place. `progress` goes from 0 to 1, and the line of the
/// cards is [`SWERVE`] rows down.
pub fn swap([a, b]: [Place; 2], progress: f64) -> Scene {
    let mut scene = Scene::new();
    for still in Place::ALL.into_iter().filter(|place| ![a, b].contains(place)) {
        card(&mut scene, at(left_of(still), SWERVE), &Face::Down);
    }
    let swerve = ((progress * PI).sin() * SWERVE as f64).round() as usize;
    for (from, to, y) in [(a, b, SWERVE - swerve), (b, a, SWERVE + swerve)] {
        let x = left_of(from) as f64 * (1.0 - progress) + left_of(to) as f64 * progress;
        card(&mut scene, at(x.round() as usize, y), &Face::Down);
    }
    scene
}

fn left_of(place: Place) -> usize {
    place as usize * STRIDE
}

fn caption(scene: &mut Scene, place: Place, text: &str, ink: Ink) {
    scene.aligned(at(left_of(place), CARD_ROWS), CARD_COLUMNS, Align::Centre, text, ink);
}

fn card(scene: &mut Scene, corner: Point, face: &Face) {
    let area = corner.sized(CARD_COLUMNS, CARD_ROWS);
    match face {
        Face::Up(nom) if nom == DAME => scene.tile(area, &["♥", nom, "♥"], Ink::Red),
        Face::Up(nom) => scene.tile(area, &[&fit(nom, CARD_COLUMNS - 2)], Ink::Plain),
        Face::Down => scene.tile(area, &["░░░░░░░░░░░░░"; CARD_ROWS - 2], Ink::Blue),
        Face::Missing => scene.tile(area, &["vide"], Ink::Faint),
    }
}
