//! The handout's graphics window: a current point, and the cards that were drawn.
//!
//! Coordinates are the handout's, in points from the bottom left corner. 32 packets make a line
//! twice as wide as a terminal, so the picture folds it into bands.

use std::collections::BTreeMap;

use crate::draw::figure::{Figure, Packet, PlayingCard};
use crate::draw::{Align, Ink, Scene, at};
use crate::models::reussite::{Carte, Reussite};
use crate::workshops::wording::counted;

/// In points: where `draw_jeu` starts, and how far the current point moves after a packet and a card.
const ORIGIN: (i64, i64) = (5, 5);
const PILE_WIDTH: i64 = 30;
const CARD_HEIGHT: i64 = 20;
/// In points. As in any window, what is drawn outside is not seen.
const WINDOW_SIZE: i64 = 2000;

const PILE_COLUMNS: usize = 5;
const CARD_COLUMNS: usize = 4;

#[derive(Default)]
pub struct Window {
    pub point: (i64, i64),
    /// The card on each row of each column. Rows are counted from the bottom.
    columns: BTreeMap<usize, Column>,
    /// The column of the packet that is about to move.
    marked: Option<usize>,
}

type Column = BTreeMap<usize, Carte>;

impl Window {
    pub fn clear(&mut self) {
        *self = Self { point: self.point, ..Self::default() };
    }

    pub fn draw_carte(&mut self, carte: Carte) {
        if let Some((column, row)) = self.cell() {
            self.columns.entry(column).or_default().insert(row, carte);
        }
        self.point.1 = self.point.1.saturating_add(CARD_HEIGHT);
    }

    /// `cartes` go from the top down.
    pub fn draw_pile(&mut self, cartes: impl DoubleEndedIterator<Item = Carte>) {
        let (x, y) = self.point;
        cartes.rev().for_each(|carte| self.draw_carte(carte));
        self.point = (x.saturating_add(PILE_WIDTH), y);
    }

    pub fn draw_jeu(&mut self, jeu: &Reussite) {
        self.clear();
        self.point = ORIGIN;
        let next_move = jeu.next_move();
        for (i, paquet) in jeu.paquets.iter().enumerate() {
            if next_move == Some(i) {
                self.marked = self.cell().map(|(column, _)| column);
            }
            self.draw_pile(paquet.cartes());
        }
    }

    /// The column and the row of the current point, if it is inside the window.
    fn cell(&self) -> Option<(usize, usize)> {
        let (x, y) = self.point;
        let inside = [x, y].iter().all(|coordinate| (0..WINDOW_SIZE).contains(coordinate));
        inside
            .then(|| ((x * PILE_COLUMNS as i64 / PILE_WIDTH) as usize, (y / CARD_HEIGHT) as usize))
    }

    /// The bands one under the other. Packets lose their lower cards if `rows` are too few.
    pub fn picture(&self, columns: usize, rows: usize) -> Scene {
        let band_width = (columns / PILE_COLUMNS).max(1) * PILE_COLUMNS;
        let all: Vec<(usize, &Column)> =
            self.columns.iter().map(|(&x, column)| (x, column)).collect();
        let bands: Vec<_> = all.chunk_by(|a, b| a.0 / band_width == b.0 / band_width).collect();
        let heights: Vec<usize> =
            bands.iter().map(|band| band.iter().map(|c| height(c.1)).fold(0, usize::max)).collect();
        let fits = |limit: &usize| {
            heights.iter().map(|height| height.min(limit) + 1).sum::<usize>() <= rows
        };
        let limit = (2..=heights.iter().copied().fold(2, usize::max)).rfind(fits).unwrap_or(2);

        let (mut scene, mut top) = (Scene::new(), 0);
        for (band, height) in bands.into_iter().zip(heights) {
            let floor = top + height.min(limit);
            for &(x, column) in band {
                let left = (x % band_width).min(band_width - CARD_COLUMNS);
                draw_column(&mut scene, column, left, floor, limit);
                if self.marked == Some(x) {
                    scene
                        .arrow(&[at(left + CARD_COLUMNS - 1, floor), at(left, floor)], Ink::Accent);
                }
            }
            top = floor + 1;
        }
        scene.figure = Some(self.figure());
        scene.description = Some(self.in_words());
        scene
    }

    fn figure(&self) -> Figure {
        let card = |(&row, &Carte { haut, coul }): (&usize, &Carte)| {
            (
                row,
                PlayingCard { rank: haut.abrege(), suit: coul.symbole(), is_red: coul.est_rouge() },
            )
        };
        let packets = self.columns.iter().map(|(&x, column)| Packet {
            place: x / PILE_COLUMNS,
            cards: column.iter().map(card).collect(),
            is_marked: self.marked == Some(x),
        });
        Figure::Deal(packets.collect())
    }

    fn in_words(&self) -> String {
        let packets = self.columns.iter().filter_map(|(&x, column)| {
            let top = column.last_key_value()?.1.string_of_carte();
            let below = match column.len() - 1 {
                0 => String::new(),
                count => format!(" sur {}", counted(count as u64, "carte")),
            };
            let mark = if self.marked == Some(x) { ", qui va bouger" } else { "" };
            Some(format!("{top}{below}{mark}"))
        });
        let count = counted(self.columns.len() as u64, "paquet");
        format!("{count} : {}.", Vec::from_iter(packets).join(" ; "))
    }
}

fn height(column: &Column) -> usize {
    column.last_key_value().map_or(0, |(row, _)| row + 1)
}

/// Stands the cards on `floor`. Beyond `limit` rows, the lowest ones give way to their count.
fn draw_column(scene: &mut Scene, column: &Column, left: usize, floor: usize, limit: usize) {
    let sunk = height(column).saturating_sub(limit);
    let first_shown = if sunk == 0 { 0 } else { sunk + 1 };
    for (row, carte) in column.range(first_shown..) {
        let ink = if carte.coul.est_rouge() { Ink::Red } else { Ink::Plain };
        scene.card(at(left, floor - 1 - (row - sunk)), CARD_COLUMNS, &carte.to_string(), ink);
    }
    let hidden = column.range(..first_shown).count();
    if hidden > 0 {
        scene.aligned(
            at(left, floor - 1),
            CARD_COLUMNS,
            Align::Right,
            &format!("+{hidden}"),
            Ink::Faint,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Palette;
    use crate::models::hasard::Hasard;

    #[test]
    fn every_step_of_a_game_fits_the_screen_and_accounts_for_32_cards() {
        for seed in 0..100 {
            let mut jeu = Reussite::donne(&mut Hasard::new(seed));
            loop {
                let mut window = Window::default();
                window.draw_jeu(&jeu);
                let scene = window.picture(80, 21);
                assert!(scene.width() <= 80 && scene.height() <= 21, "seed {seed}");
                let text = scene.to_text(Palette::Plain);
                let hidden: usize = text
                    .split_whitespace()
                    .filter_map(|w| w.strip_prefix('+')?.parse::<usize>().ok())
                    .sum();
                assert_eq!(text.matches(['♣', '♦', '♥', '♠']).count() + hidden, 32, "{text}");
                assert!(
                    jeu.paquets.iter().all(|paquet| text.contains(&paquet.sommet().to_string())),
                    "{text}"
                );
                assert_eq!(text.contains('◄'), jeu.next_move().is_some(), "{text}");
                if !jeu.reduc() {
                    break;
                }
            }
        }
    }
}
