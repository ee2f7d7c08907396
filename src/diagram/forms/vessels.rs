//! A stack as an open box, and a queue as a tube above the two stacks that make it.

use crate::diagram::excerpt::gap_text;
use crate::draw::{Align, Ink, Scene, at, width};

/// The columns that the words and the arrows at the ends of a tube take.
pub const TUBE_ENDS: usize = 24;

/// What a picture shows of a sequence.
pub enum Entry {
    /// Its text, and whether it has just changed.
    Element(String, bool),
    /// So many elements are left out.
    Gap(usize),
}

impl Entry {
    fn label(&self) -> String {
        match self {
            Self::Element(label, _) => label.clone(),
            Self::Gap(count) => gap_text(*count),
        }
    }

    fn count(&self) -> usize {
        match self {
            Self::Element(..) => 1,
            Self::Gap(count) => *count,
        }
    }

    fn columns(&self) -> usize {
        width(&self.label()) + 2
    }

    fn draw(&self, scene: &mut Scene, x: usize, y: usize, columns: usize, ink: Ink) {
        match self {
            Self::Element(label, false) => scene.chip(at(x, y), columns, label, ink),
            Self::Element(label, true) => scene.chip(at(x, y), columns, label, Ink::Accent),
            Self::Gap(_) => {
                scene.aligned(at(x, y), columns, Align::Centre, &self.label(), Ink::Faint)
            }
        }
    }
}

/// `entries` go from the top down.
pub fn pile(entries: &[Entry]) -> Scene {
    let mut scene = open_box(entries, entries.len(), Ink::Blue);
    let beside = scene.width() + 1;
    if entries.is_empty() {
        scene.text(at(beside, 0), "pile vide", Ink::Faint);
    } else {
        scene.arrow(&[at(beside + 2, 1), at(beside + 1, 1)], Ink::Faint);
        scene.text(at(beside + 4, 1), "sommet", Ink::Faint);
    }
    scene.description = Some(in_words("Pile", "du sommet au fond", entries));
    scene
}

fn in_words(name: &str, order: &str, entries: &[Entry]) -> String {
    if entries.is_empty() {
        return format!("{name} vide.");
    }
    let words = entries.iter().map(|entry| match entry {
        Entry::Element(label, _) => label.clone(),
        Entry::Gap(count) => format!("{count} autres"),
    });
    format!("{name}, {order} : {}.", Vec::from_iter(words).join(", "))
}

/// A box with room for `rows` entries, and one more row above them.
fn open_box(entries: &[Entry], rows: usize, ink: Ink) -> Scene {
    let columns = entries.iter().map(Entry::columns).fold(5, usize::max);
    let (right, floor) = (columns + 1, rows + 1);
    let mut scene = Scene::new();
    scene.line(&[at(0, 0), at(0, floor), at(right, floor), at(right, 0)], Ink::Plain);
    for (entry, y) in entries.iter().zip(floor - entries.len()..) {
        entry.draw(&mut scene, 1, y, columns, ink);
    }
    scene
}

/// One of the two stacks of a queue, from the top down, and the attribute that holds it.
pub struct InnerPile {
    pub name: String,
    pub entries: Vec<Entry>,
}

/// `entries` go newest first. `piles` are the one that elements enter, then the one that they leave.
pub fn file(entries: Vec<Entry>, piles: Option<[InnerPile; 2]>, columns: usize) -> Scene {
    let entered =
        piles.as_ref().map_or(usize::MAX, |[fin, _]| fin.entries.iter().map(Entry::count).sum());
    let mut words = vec![in_words("File", "de l'entrée à la sortie", &entries)];
    let mut scene = tube(&narrow(entries, columns.saturating_sub(TUBE_ENDS)), entered);
    if let Some(piles) = piles {
        words.extend(piles.iter().map(|InnerPile { name, entries }| {
            in_words(&format!("Pile {name}"), "du sommet au fond", entries)
        }));
        let below = two_piles(&piles);
        scene.place(at(scene.width().saturating_sub(below.width()) / 2, scene.height() + 1), below);
    }
    scene.description = Some(words.join(" "));
    scene
}

/// Leaves out more of the middle, until the tube fits a screen.
fn narrow(mut entries: Vec<Entry>, columns: usize) -> Vec<Entry> {
    while entries.len() > 3
        && entries.iter().map(|entry| entry.columns() + 1).sum::<usize>() > columns
    {
        let gap = entries
            .iter()
            .position(|entry| matches!(entry, Entry::Gap(_)))
            .unwrap_or(entries.len() / 2);
        let first = if gap > entries.len() - 1 - gap { gap - 1 } else { gap };
        entries[first] = Entry::Gap(entries[first].count() + entries[first + 1].count());
        entries.remove(first + 1);
    }
    entries
}

/// The first `entered` elements have the ink of the stack that elements enter.
fn tube(entries: &[Entry], entered: usize) -> Scene {
    const MOUTH: usize = 10;
    let mut scene = Scene::new();
    let (mut x, mut seen) = (MOUTH + 1, 0);
    for entry in entries {
        entry.draw(
            &mut scene,
            x,
            1,
            entry.columns(),
            if seen < entered { Ink::Blue } else { Ink::Green },
        );
        x += entry.columns() + 1;
        seen += entry.count();
    }
    if entries.is_empty() {
        scene.text(at(x, 1), "file vide", Ink::Faint);
        x = scene.width() + 1;
    }
    for y in [0, 2] {
        scene.line(&[at(MOUTH, y), at(x - 1, y)], Ink::Plain);
    }
    scene.text(at(0, 1), "entrée", Ink::Faint);
    scene.arrow(&[at(MOUTH - 3, 1), at(MOUTH - 2, 1)], Ink::Faint);
    scene.arrow(&[at(x + 1, 1), at(x + 2, 1)], Ink::Faint);
    scene.text(at(x + 4, 1), "sortie", Ink::Faint);
    scene
}

fn two_piles([fin, debut]: &[InnerPile; 2]) -> Scene {
    const GAP: usize = 11;
    let rows = fin.entries.len().max(debut.entries.len());
    let mut scene = Scene::new();
    let mut add = |pile: &InnerPile, x: usize, verb: &str, ink: Ink| {
        let walls = open_box(&pile.entries, rows, ink);
        let columns = walls.width();
        scene.aligned(at(x, 0), columns, Align::Centre, verb, Ink::Faint);
        scene.aligned(at(x, walls.height() + 3), columns, Align::Centre, &pile.name, ink);
        scene.place(at(x, 3), walls);
        (x + columns / 2, x + columns)
    };
    let (entry, gap) = add(fin, 0, "enfiler", Ink::Blue);
    let (exit, _) = add(debut, gap + GAP, "defiler", Ink::Green);
    scene.arrow(&[at(entry, 1), at(entry, 2)], Ink::Faint);
    scene.arrow(&[at(exit, 2), at(exit, 1)], Ink::Faint);
    scene.aligned(at(gap, 2), GAP, Align::Centre, "verser", Ink::Faint);
    scene.arrow(&[at(gap + 2, 3), at(gap + GAP - 3, 3)], Ink::Faint);
    scene
}
