//! A binary tree, with its two subtrees drawn as close as their outlines allow.

use crate::draw::{Align, Ink, Scene, at, width};

/// How many levels fit a screen.
pub const MOST_LEVELS: usize = 10;
const COLUMNS: usize = 80;

pub enum Tree {
    Node {
        label: String,
        children: [Option<Box<Tree>>; 2],
    },
    /// Stands for a subtree that is not drawn, and says why.
    Cut(String),
}

pub const ELLIPSIS: &str = "…";

impl Tree {
    /// As many levels as fit the width of a screen.
    pub fn picture(&self) -> Scene {
        let mut levels = MOST_LEVELS;
        loop {
            let layout = Layout::of(self, levels);
            let mut scene = Scene::new();
            layout.draw(&mut scene, layout.reach(LEFT), 0);
            if scene.width() <= COLUMNS || levels == 1 {
                scene.description = Some(format!("Arbre binaire : {}.", self.in_words()));
                return scene;
            }
            levels -= 1;
        }
    }

    fn in_words(&self) -> String {
        match self {
            Self::Cut(label) | Self::Node { label, children: [None, None] } => label.clone(),
            Self::Node { label, children } => {
                let sides = ["à gauche", "à droite"].into_iter().zip(children);
                let sides = sides
                    .filter_map(|(side, it)| Some(format!("{side} {}", it.as_ref()?.in_words())));
                format!("{label} ({})", Vec::from_iter(sides).join(", "))
            }
        }
    }
}

const LEFT: usize = 0;
const RIGHT: usize = 1;

struct Layout<'a> {
    label: &'a str,
    is_cut: bool,
    children: [Option<Box<Layout<'a>>>; 2],
    /// How many columns lie between this node and each child.
    spread: usize,
    /// For each level, how far the subtree reaches to the left and to the right of this node.
    outline: Vec<[isize; 2]>,
}

impl<'a> Layout<'a> {
    fn of(tree: &'a Tree, levels: usize) -> Self {
        match tree {
            Tree::Cut(label) => Self::joining(label, true, [None, None]),
            Tree::Node { .. } if levels == 0 => Self::joining(ELLIPSIS, true, [None, None]),
            Tree::Node { label, children } => {
                let lay_out = |child: &'a Option<Box<Tree>>| {
                    Some(Box::new(Self::of(child.as_ref()?, levels - 1)))
                };
                Self::joining(label, false, children.each_ref().map(lay_out))
            }
        }
    }

    fn joining(label: &'a str, is_cut: bool, children: [Option<Box<Self>>; 2]) -> Self {
        let [left, right] =
            children.each_ref().map(|child| child.as_ref().map_or(&[][..], |child| &child.outline));
        let overlap = left
            .iter()
            .zip(right)
            .map(|(left, right)| left[RIGHT] + right[LEFT])
            .fold(0, isize::max);
        let spread = ((overlap + 3) / 2).max(2);
        let columns = chip_columns(label, is_cut) as isize;
        let mut outline = vec![[columns / 2, (columns - 1) / 2]];
        for level in 0..left.len().max(right.len()) {
            let reach = |side: usize, near: &[[isize; 2]], far: &[[isize; 2]]| match near.get(level)
            {
                Some(near) => near[side] + spread,
                None => far[level][side] - spread,
            };
            outline.push([reach(LEFT, left, right), reach(RIGHT, right, left)]);
        }
        Self { label, is_cut, children, spread: spread as usize, outline }
    }

    fn reach(&self, side: usize) -> usize {
        self.outline.iter().map(|level| level[side]).fold(0, isize::max) as usize
    }

    fn draw(&self, scene: &mut Scene, x: usize, y: usize) {
        for (side, child) in self.children.iter().enumerate() {
            let Some(child) = child else { continue };
            let child_x = if side == LEFT { x - self.spread } else { x + self.spread };
            scene.branch(at(x, y), at(child_x, y + 2), Ink::Faint);
            child.draw(scene, child_x, y + 2);
        }
        let columns = chip_columns(self.label, self.is_cut);
        let start = at(x - columns / 2, y);
        if self.is_cut {
            scene.aligned(start, columns, Align::Centre, self.label, Ink::Accent);
        } else {
            scene.chip(start, columns, self.label, Ink::Green);
        }
    }
}

fn chip_columns(label: &str, is_cut: bool) -> usize {
    width(label).max(1) + if is_cut { 0 } else { 2 }
}
