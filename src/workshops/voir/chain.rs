//! A linked list as boxes and arrows, folded into rows.

use crate::draw::{Ink, Point, Scene, at, width};

/// How many rows of boxes fit a screen.
const ROWS: usize = 5;
/// More links than can ever be shown.
pub const MOST_SHOWN: usize = 45;
const COLUMNS: usize = 76;
const ARROW: usize = 3;
/// Leaves room on the left for the arrow that comes from the row above.
const INDENT: usize = 3;

pub struct Chain {
    /// Those of the first links.
    pub labels: Vec<String>,
    pub length: usize,
    pub ending: Ending,
    /// Whether each link also points to the one before.
    pub doubly_linked: bool,
}

pub enum Ending {
    /// How the program writes the empty list.
    Empty(String),
    /// The last link points back to the one at this index.
    Loop(usize),
}

/// A box: its top left cell, and its width.
type Slot = (Point, usize);

impl Chain {
    pub fn picture(&self) -> Scene {
        let slots = self.slots();
        let mut scene = Scene::new();
        for (i, (&(corner, columns), label)) in slots.iter().zip(&self.labels).enumerate() {
            let ink = if matches!(self.ending, Ending::Loop(target) if target == i) {
                Ink::Accent
            } else {
                Ink::Blue
            };
            scene.tile(corner.sized(columns, 3), &[label], ink);
        }
        for pair in slots.windows(2) {
            let start = exit(pair[0]);
            link(&mut scene, start, pair[1].0);
            if self.doubly_linked {
                scene.arrow(&[at(start.x + 2, start.y), at(start.x + 1, start.y)], Ink::Plain);
            }
        }
        self.end(&mut scene, &slots);
        scene.description = Some(self.in_words());
        scene
    }

    fn in_words(&self) -> String {
        let others = if self.length > self.labels.len() { ", …" } else { "" };
        let ending = match &self.ending {
            Ending::Empty(empty) => empty.clone(),
            Ending::Loop(index) => format!("retour au maillon numéro {}", index + 1),
        };
        format!("Liste chaînée : {}{others}, puis {ending}.", self.labels.join(", "))
    }

    fn slots(&self) -> Vec<Slot> {
        let mut next = at(0, 0);
        let slots = self.labels.iter().map(|label| {
            let columns = width(label) + 4;
            if next.x + columns > COLUMNS {
                next = at(INDENT, next.y + 4);
            }
            let corner = next;
            next.x += columns + ARROW;
            (corner, columns)
        });
        slots.take_while(|(corner, _)| corner.y < 4 * ROWS).collect()
    }

    fn end(&self, scene: &mut Scene, slots: &[Slot]) {
        let Some(&last) = slots.last() else {
            return scene.text(at(0, 0), "liste vide", Ink::Faint);
        };
        let (start, left_out) = (exit(last), self.length - slots.len());
        let ending = match self.ending {
            Ending::Loop(target) if left_out == 0 && slots[target].0.y == last.0.y => {
                let x = slots[target].0.x + slots[target].1 / 2;
                let (right, y) = (start.x + 2, start.y);
                return scene.arrow(
                    &[start, at(right, y), at(right, y + 3), at(x, y + 3), at(x, y + 2)],
                    Ink::Accent,
                );
            }
            Ending::Loop(target) => format!("retour au maillon n° {}", target + 1),
            Ending::Empty(ref empty) => empty.clone(),
        };
        let text =
            if left_out == 0 { ending } else { format!("… {left_out} de plus, puis {ending}") };
        let mut corner = at(start.x + ARROW + 1, last.0.y);
        if corner.x + width(&text) > COLUMNS + ARROW {
            corner = at(INDENT, corner.y + 4);
        }
        link(scene, start, corner);
        scene.text(at(corner.x + 1, corner.y + 1), &text, Ink::Faint);
    }
}

/// The middle of the right border of a box.
fn exit((corner, columns): Slot) -> Point {
    at(corner.x + columns - 1, corner.y + 1)
}

/// An arrow to the box whose top left cell is `to`, on the same row or at the start of the next.
fn link(scene: &mut Scene, start: Point, to: Point) {
    let (end, right, under) = (at(to.x - 1, to.y + 1), start.x + 2, start.y + 2);
    if start.y == end.y {
        scene.arrow(&[start, end], Ink::Plain);
    } else {
        scene.arrow(
            &[start, at(right, start.y), at(right, under), at(0, under), at(0, end.y), end],
            Ink::Plain,
        );
    }
}
