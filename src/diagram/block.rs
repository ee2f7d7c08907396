//! The picture of one object, with what it takes in, before it is given a place.

use super::sheet::Cell;
use super::snapshot::Identity;
use crate::draw::{Align, Area, Ink, Point, Scene, at, fit, width};
use crate::source::wrap;

pub struct Block {
    pub scene: Scene,
    /// What an arrow to the object points at.
    pub frame: Area,
    /// The other objects that it shows, each with what an arrow could point at.
    pub parts: Vec<(Identity, Option<Area>)>,
    /// Where arrows leave it, to the right, and for which object.
    pub ports: Vec<(Point, Identity)>,
    /// The objects that its texts refer to.
    pub cited: Vec<Identity>,
}

impl Block {
    pub fn new(scene: Scene, frame: Area) -> Self {
        Self { scene, frame, parts: Vec::new(), ports: Vec::new(), cited: Vec::new() }
    }

    /// A picture without a border: arrows point at a title above it.
    pub fn titled(title: &str, picture: Scene) -> Self {
        let mut scene = Scene::new();
        scene.text(at(1, 0), title, Ink::Faint);
        scene.place(at(0, 1), picture);
        Self::new(scene, at(0, 0).sized(width(title) + 2, 1))
    }

    /// The cell of its frame at which arrows prefer to arrive, from the left.
    pub fn entry(&self) -> Point {
        self.frame.corner.moved(at(0, usize::from(self.frame.height > 2)))
    }

    pub fn write(&mut self, start: Point, columns: usize, align: Align, cell: &Cell) {
        self.cited.extend(&cell.cited);
        if cell.ink == Ink::Accent && align == Align::Centre {
            self.scene.chip(start, columns, &cell.text, cell.ink);
        } else {
            self.scene.aligned(start, columns, align, &cell.text, cell.ink);
        }
    }

    /// Starts an arrow at a dot, and takes it past the border, which is in column `border`.
    pub fn port(&mut self, dot: Point, border: usize, target: Identity, ink: Ink) {
        let exit = at(border + 1, dot.y);
        self.scene.line(&[dot, exit], Ink::Plain);
        self.scene.text(dot, "●", ink);
        self.ports.push((exit, target));
    }

    /// Adds a remark under the picture, and to its description.
    pub fn footnote(&mut self, text: &str, ink: Ink, columns: usize) {
        for line in wrap(text, columns) {
            self.scene.text(at(0, self.scene.height()), &fit(&line, columns), ink);
        }
        self.describe(&format!("{text}."));
    }

    pub fn describe(&mut self, sentence: &str) {
        let before = self.scene.description.take().map(|words| words + " ");
        self.scene.description = Some(before.unwrap_or_default() + sentence);
    }

    /// Points at cells from under the row above `y`, and writes the names of the pointers.
    pub fn point_at(&mut self, y: usize, pointers: &[(usize, String, Ink)], columns: usize) {
        let mut ends: Vec<usize> = Vec::new();
        for (x, name, ink) in pointers {
            let name = fit(name, columns);
            let start = x.saturating_sub((width(&name).max(1) - 1) / 2).min(columns - width(&name));
            let level = ends.iter().position(|&end| end < start).unwrap_or(ends.len());
            ends.resize(ends.len().max(level + 1), 0);
            ends[level] = start + width(&name);
            self.scene.text(at(*x, y), "▲", *ink);
            self.scene.text(at(start, y + 1 + level), &name, *ink);
        }
    }
}
