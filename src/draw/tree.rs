//! A tree, with its subtrees drawn as close as their outlines allow.

use super::grid::{Area, Point, at};
use super::ink::Ink;
use super::scene::{Align, Scene};
use super::text::{fit, width};

pub struct Tree {
    pub label: String,
    /// A faint node stands for what is not drawn, and has no box.
    pub ink: Ink,
    /// Written under the label.
    pub note: Option<(String, Ink)>,
    /// `None` is the absent side of a binary tree.
    pub children: Vec<Option<Tree>>,
}

impl Tree {
    pub fn leaf(label: String, ink: Ink) -> Self {
        Self { label, ink, note: None, children: Vec::new() }
    }

    /// From the top down if that fits, and else with a row for each node.
    pub fn picture(&self, columns: usize) -> Scene {
        self.top_down(columns).unwrap_or_else(|| self.indented(columns)).0
    }

    /// The picture, and where its root is, unless it is too wide.
    pub fn top_down(&self, columns: usize) -> Option<(Scene, Area)> {
        let mut layouts = [2, 0].into_iter().map(|padding| Layout::of(self, padding));
        let layout = layouts.find(|it| it.reach(LEFT) + it.reach(RIGHT) < columns)?;
        let mut noted = vec![false; layout.outline.len()];
        self.find_notes(&mut noted);
        let mut scene = Scene::new();
        let root = layout.draw(&mut scene, layout.reach(LEFT), 0, &noted);
        Some((scene, root))
    }

    /// Marks the levels that need a row for notes.
    fn find_notes(&self, levels: &mut [bool]) {
        levels[0] |= self.note.is_some();
        self.children.iter().flatten().for_each(|child| child.find_notes(&mut levels[1..]));
    }

    /// The picture with a row for each node, and where its root is.
    pub fn indented(&self, columns: usize) -> (Scene, Area) {
        let mut scene = Scene::new();
        let root = self.draw_rows(&mut scene, at(0, 0), columns);
        (scene, root)
    }

    fn draw_rows(&self, scene: &mut Scene, Point { x, y }: Point, columns: usize) -> Area {
        const NARROWEST: usize = 8;
        let room = |x: usize| columns.saturating_sub(x + 2).max(NARROWEST);
        for child in self.children.iter().flatten() {
            let row = scene.height().max(y + 1);
            scene.line(&[at(x + 1, y), at(x + 1, row), at(x + 2, row)], Ink::Faint);
            child.draw_rows(scene, at(x + 3, row), columns);
        }
        let label = fit(&self.label, room(x));
        let area = at(x, y).sized(width(&label) + 2, 1);
        self.draw_label(scene, area, &label);
        if let Some((note, ink)) = &self.note {
            scene.text(at(area.right() + 1, y), &fit(note, room(area.right())), *ink);
        }
        area
    }

    fn draw_label(&self, scene: &mut Scene, area: Area, label: &str) {
        match self.ink {
            Ink::Faint => scene.aligned(area.corner, area.width, Align::Centre, label, Ink::Faint),
            ink => scene.chip(area.corner, area.width, label, ink),
        }
    }
}

const LEFT: usize = 0;
const RIGHT: usize = 1;

struct Layout<'a> {
    tree: &'a Tree,
    columns: usize,
    /// Each with how many columns it is to the right of this node.
    children: Vec<(isize, Layout<'a>)>,
    /// For each level, how far the subtree reaches to the left and to the right of this node.
    outline: Vec<[isize; 2]>,
}

impl<'a> Layout<'a> {
    fn of(tree: &'a Tree, padding: usize) -> Self {
        const CLOSEST: isize = 4;
        let mut children: Vec<(isize, Self)> = Vec::new();
        // For each level, the last column that the children take so far.
        let (mut edge, mut x): (Vec<isize>, isize) = (Vec::new(), -CLOSEST);
        for (rank, child) in tree.children.iter().enumerate() {
            x += CLOSEST;
            let Some(child) = child else { continue };
            let child = Self::of(child, padding);
            x = edge
                .iter()
                .zip(&child.outline)
                .map(|(edge, it)| edge + it[LEFT] + 2)
                .fold(x, isize::max);
            if rank + 1 == tree.children.len() {
                x += x % 2;
            }
            edge.resize(edge.len().max(child.outline.len()), 0);
            edge.iter_mut().zip(&child.outline).for_each(|(edge, it)| *edge = x + it[RIGHT]);
            children.push((x, child));
        }
        let columns = width(&tree.label).max(1) + if tree.ink == Ink::Faint { 0 } else { padding };
        let widest = columns.max(tree.note.as_ref().map_or(0, |(note, _)| width(note))) as isize;
        let mut outline = vec![[widest / 2, (widest - 1) / 2]];
        outline.resize(edge.len() + 1, [isize::MIN; 2]);
        for (offset, child) in &mut children {
            *offset -= x / 2;
            for (level, [left, right]) in outline[1..].iter_mut().zip(&child.outline) {
                *level = [level[LEFT].max(left - *offset), level[RIGHT].max(right + *offset)];
            }
        }
        Self { tree, columns, children, outline }
    }

    fn reach(&self, side: usize) -> usize {
        self.outline.iter().map(|level| level[side]).fold(0, isize::max) as usize
    }

    fn draw(&self, scene: &mut Scene, x: usize, y: usize, noted: &[bool]) -> Area {
        let foot = at(x, y + usize::from(self.tree.note.is_some()));
        for (offset, child) in &self.children {
            let below = at(x.saturating_add_signed(*offset), y + 2 + usize::from(noted[0]));
            scene.branch(foot, below, Ink::Faint);
            child.draw(scene, below.x, below.y, &noted[1..]);
        }
        if let Some((note, ink)) = &self.tree.note {
            scene.aligned(at(x - width(note) / 2, y + 1), width(note), Align::Centre, note, *ink);
        }
        let area = at(x - self.columns / 2, y).sized(self.columns, 1);
        self.tree.draw_label(scene, area, &self.tree.label);
        area
    }
}
