//! Gives each block a place, to the right of the one that holds it, and draws the arrows.
//!
//! Some facts come too late for the blocks that are already drawn: no arrow can reach an object,
//! or there is no room for it. The sheet learns them, and the picture is started again.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::block::Block;
use super::forms;
use super::sheet::Sheet;
use super::snapshot::Identity;
use crate::draw::{Area, Direction, Door, Ink, Maze, Point, Scene, at, width};

/// Beyond this many blocks, what is only held by others is left out, and then even what is named.
const MOST_BLOCKS: [usize; 2] = [24, 48];
/// The columns that arrows need after a port.
const LANES: usize = 4;
/// The columns of the arrow between a name and its object.
const NAME_ARROW: usize = 4;
/// How far a block is set in, when it goes under the one that holds it.
const INDENT: usize = 5;
/// More arrows from one block to those under it would be a tangle.
const MOST_UNDER: usize = 2;

struct Placed {
    identity: Identity,
    block: Block,
    corner: Point,
    /// Its name, which is written before its frame.
    tag: Option<(String, Ink)>,
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    /// No arrow leads to it yet.
    Margin,
    /// This block, from a port on this row of it, has it on its right.
    Beside(usize, usize),
    Under(usize),
}

pub fn draw(mut sheet: Sheet) -> Scene {
    loop {
        let known = sheet.citations.len() + sheet.left_out.len();
        let (mut blocks, unseen) = blocks(&mut sheet);
        stack_up(&mut blocks);
        let scene = assemble(&mut sheet, blocks, unseen);
        if sheet.citations.len() + sheet.left_out.len() == known {
            return scene;
        }
    }
}

/// The blocks, breadth first and each in its column, and how many named objects are left out.
fn blocks(sheet: &mut Sheet) -> (Vec<Placed>, usize) {
    sheet.drawn.clear();
    let roots = sheet.view.roots.iter().filter(|root| sheet.snapshot.object(&root.item).is_some());
    let roots = Vec::from_iter(roots.filter_map(|root| root.item.identity()));
    // What nothing holds comes first, so that a name inside a list or a tree does not split it.
    let (outer, inner): (Vec<_>, Vec<_>) =
        roots.iter().partition(|&&root| sheet.holders(root) == 0);
    let mut waiting = VecDeque::from_iter(outer.into_iter().map(|root| (root, Origin::Margin)));
    let mut inner = inner.into_iter().map(|root| (root, Origin::Margin));
    let (mut placed, mut unseen): (Vec<Placed>, _) = (Vec::new(), 0);
    while let Some((identity, origin)) = waiting.pop_front().or_else(|| inner.next()) {
        if sheet.drawn.contains(&identity) {
            continue;
        }
        let is_named = sheet.is_named(identity);
        if sheet.left_out.contains(&identity) || placed.len() >= MOST_BLOCKS[usize::from(is_named)]
        {
            sheet.left_out.insert(identity);
            sheet.drawn.insert(identity);
            unseen += usize::from(is_named);
            continue;
        }
        let next = place(sheet, identity, origin, &placed);
        let (block, rank) = (&next.block, placed.len());
        sheet.drawn.extend(block.parts.iter().map(|&(part, _)| part).chain([identity]));
        waiting
            .extend(block.ports.iter().map(|&(port, held)| (held, Origin::Beside(rank, port.y))));
        waiting.extend(block.cited.iter().map(|&cited| (cited, Origin::Margin)));
        block.cited.iter().for_each(|&cited| sheet.cite(cited));
        let siblings = placed.iter().filter(|other| other.origin == next.origin).count();
        if matches!(next.origin, Origin::Under(_)) && siblings >= MOST_UNDER {
            sheet.cite(identity);
        }
        placed.push(next);
    }
    (placed, unseen)
}

fn place(sheet: &Sheet, identity: Identity, mut origin: Origin, placed: &[Placed]) -> Placed {
    let tag = sheet.tag(&[identity]);
    let tag_columns = tag.as_ref().map_or(0, |(name, _)| width(name) + NAME_ARROW);
    let indent = if origin == Origin::Margin { 0 } else { INDENT };
    let block = forms::draw(sheet, identity, sheet.columns() - indent - tag_columns);
    let lead = tag_columns.saturating_sub(block.frame.corner.x);
    let mut x = indent + lead;
    if let Origin::Beside(holder, _) = origin {
        let Placed { block: before, corner, .. } = &placed[holder];
        let beside = corner.x + before.scene.width() + LANES + before.ports.len().min(4) + lead;
        let lanes = if block.ports.is_empty() { 0 } else { LANES };
        if beside + block.scene.width() + lanes <= sheet.columns() {
            x = beside;
        } else {
            origin = Origin::Under(holder);
        }
    }
    Placed { identity, block, corner: at(x, 0), tag, origin }
}

impl Placed {
    /// With its name.
    fn area(&self) -> Area {
        let tag_columns = self.tag.as_ref().map_or(0, |(name, _)| width(name) + NAME_ARROW);
        let lead = tag_columns.saturating_sub(self.block.frame.corner.x);
        let (width, height) = (self.block.scene.width(), self.block.scene.height());
        at(self.corner.x - lead, self.corner.y).sized(lead + width, height)
    }
}

/// Chooses the rows, depth first: a block faces the port that leads to it if there is room.
fn stack_up(blocks: &mut [Placed]) {
    /// Blocks may rise above the one that holds them, and arrows may pass over all of them.
    const TOP: usize = 4;
    let holder = |block: &Placed| match block.origin {
        Origin::Margin => None,
        Origin::Beside(holder, _) | Origin::Under(holder) => Some(holder),
    };
    let held_by = |blocks: &[Placed], by: Option<usize>| {
        Vec::from_iter((0..blocks.len()).rev().filter(|&rank| holder(&blocks[rank]) == by))
    };
    let (mut waiting, mut taken): (_, Vec<Area>) = (held_by(blocks, None), Vec::new());
    while let Some(rank) = waiting.pop() {
        let bottom = taken.iter().map(|area| area.bottom()).max();
        let has_arrows = blocks.iter().any(|it| !it.block.ports.is_empty());
        blocks[rank].corner.y = match blocks[rank].origin {
            Origin::Beside(holder, row) => {
                (blocks[holder].corner.y + row).saturating_sub(blocks[rank].block.entry().y)
            }
            Origin::Under(_) | Origin::Margin => {
                bottom.map_or(TOP, |y| y + usize::from(has_arrows))
            }
        };
        let collides = |area: Area, other: Area| {
            area.corner.x < other.right() + LANES
                && other.corner.x < area.right() + LANES
                && area.corner.y < other.bottom()
        };
        while taken.iter().any(|&other| collides(blocks[rank].area(), other)) {
            blocks[rank].corner.y += 1;
        }
        taken.push(blocks[rank].area());
        waiting.extend(held_by(blocks, Some(rank)));
    }
}

fn assemble(sheet: &mut Sheet, blocks: Vec<Placed>, unseen: usize) -> Scene {
    let (mut scene, mut words) = (Scene::new(), Vec::new());
    let (mut doors, mut ports, mut areas) = (FxHashMap::default(), Vec::new(), Vec::new());
    for placed in blocks {
        areas.push(placed.area());
        let Placed { identity, mut block, corner, tag, .. } = placed;
        let entry = block.entry().moved(corner);
        if let Some((name, ink)) = &tag {
            scene.text(at(entry.x - NAME_ARROW - width(name), entry.y), name, *ink);
            scene.arrow(&[at(entry.x + 1 - NAME_ARROW, entry.y), at(entry.x - 1, entry.y)], *ink);
        }
        let name = tag.map(|(name, _)| format!("{name} : ")).unwrap_or_default();
        words.extend(block.scene.description.take().map(|description| name + &description));
        let frames = block.parts.iter().filter_map(|&(part, frame)| Some((part, frame?)));
        doors.extend(frames.map(|(part, frame)| (part, frame.moved(corner).entrances())));
        doors.insert(identity, favouring(block.frame.moved(corner), entry));
        ports.extend(block.ports.iter().map(|&(port, held)| (port.moved(corner), held)));
        scene.place(corner, block.scene);
    }
    if !ports.is_empty() {
        let mut maze = Maze::around(&scene, sheet.columns().max(scene.width()), scene.height() + 3);
        areas.into_iter().for_each(|area| maze.shun(area));
        for (port, held) in ports {
            let start =
                Door { cell: port, heading: Direction::Right, toll: 0, is_on_a_border: true };
            match doors.get(&held).and_then(|ends| maze.lay(&[start], ends, Some(held.0))) {
                Some(route) if route.end.is_some() => scene.arrow(&route.corners(), Ink::Plain),
                Some(route) => scene.line(&route.corners(), Ink::Plain),
                None => sheet.cite(held),
            }
        }
    }
    scene.trim();
    if unseen > 0 {
        scene.text(at(0, scene.height()), &format!("… et {unseen} de plus"), Ink::Faint);
    }
    let mut page = forms::atoms(sheet);
    words.splice(0..0, page.description.take());
    page.place(at(0, page.height()), scene);
    page.description = Some(words.join(" "));
    page
}

/// The ways into a frame, of which the best is from the left of `entry`.
fn favouring(frame: Area, entry: Point) -> Vec<Door> {
    const ELSEWHERE: u32 = 120;
    let is_best = |door: &Door| door.heading == Direction::Right && door.cell.y == entry.y;
    let toll = |door: &Door| if is_best(door) { 0 } else { ELSEWHERE + door.toll / 4 };
    frame.entrances().into_iter().map(|door| Door { toll: toll(&door), ..door }).collect()
}
