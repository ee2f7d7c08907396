//! A linked list as boxes and arrows, folded into rows.

use indexmap::IndexMap;

use super::Subject;
use super::links::{Links, Node, Shape, is_usual};
use crate::diagram::block::Block;
use crate::diagram::line::ELLIPSIS;
use crate::diagram::snapshot::{Identity, Item};
use crate::draw::{Area, Ink, Point, Scene, at, fit, width};

const ARROW: usize = 3;
/// Leaves room on the left for the arrow that comes from the row above.
const INDENT: usize = 3;

enum Ending {
    /// How the program writes the empty list.
    Empty(String),
    /// The last link points back to the one at this index.
    Loop(usize),
    /// It goes on in a list that is drawn elsewhere.
    Shared(Identity),
}

pub fn draw(subject @ Subject { sheet, columns, .. }: Subject, links: &Links) -> Option<Block> {
    let Shape::Fields(fields) = &links.shape else { return None };
    let &[next] = &fields[..] else { return None };
    let (nodes, ending) = follow(subject, links, next);
    let mut block = Block::new(Scene::new(), at(0, 0).sized(0, 0));
    let (mut slots, mut labels, mut pointers) = (Vec::<Area>::new(), Vec::new(), Vec::new());
    let (mut corner, mut rows) = (at(0, 0), 1);
    for (rank, node) in nodes.iter().enumerate() {
        let label = links.label(sheet, node, subject.label_columns());
        let size = width(&label.text) + 4;
        if rank > 0 && corner.x + size + ARROW >= columns {
            if rows > sheet.rows() / 4 {
                break;
            }
            block.point_at(corner.y + 3, &std::mem::take(&mut pointers), columns);
            (corner, rows) = (at(INDENT, block.scene.height() + 1), rows + 1);
        }
        let slot = corner.sized(size, 3);
        let is_marked =
            label.ink == Ink::Accent || matches!(ending, Ending::Loop(target) if target == rank);
        block.scene.tile(slot, &[&label.text], if is_marked { Ink::Accent } else { Ink::Blue });
        let others =
            Vec::from_iter(node.aliases.iter().copied().filter(|&it| it != subject.identity));
        pointers.extend(sheet.tag(&others).map(|(names, ink)| (corner.x + size / 2, names, ink)));
        block.parts.extend(others.into_iter().map(|alias| (alias, Some(slot))));
        block.cited.extend(label.cited);
        labels.push(label.text);
        slots.push(slot);
        corner.x += size + ARROW;
    }
    block.point_at(corner.y + 3, &pointers, columns);
    block.frame = *slots.first()?;
    for pair in slots.windows(2) {
        let start = exit(pair[0]);
        link(&mut block.scene, start, pair[1].corner);
        if links.back.is_some() {
            block.scene.arrow(&[at(start.x + 2, start.y), at(start.x + 1, start.y)], Ink::Plain);
        }
    }
    let ending = end(subject, &mut block, &slots, &ending, nodes.len() - slots.len());
    block.describe(&format!("Liste chaînée : {}, puis {ending}.", labels.join(", ")));
    if let Some(name) = links.name(next).filter(|name| !is_usual(name)) {
        block.footnote(&format!("lien : {name}"), Ink::Faint, columns);
    }
    Some(block)
}

fn follow<'a>(
    Subject { sheet, identity, .. }: Subject,
    links: &Links<'a>,
    next: usize,
) -> (Vec<Node<'a>>, Ending) {
    let (mut nodes, head) = (IndexMap::new(), Item::Ref(identity));
    let mut item = &head;
    let ending = loop {
        let Some(node) = links.node(item) else {
            let text = match sheet.snapshot.object(item) {
                _ if links.is_unread(item) => ELLIPSIS.to_owned(),
                Some(blank) if blank.is_record() => format!("{} vide", blank.class),
                _ => sheet.snapshot.line(item, super::LABEL_COLUMNS),
            };
            break Ending::Empty(text);
        };
        match nodes.get_index_of(&node.identity) {
            Some(rank) => break Ending::Loop(rank),
            None if sheet.drawn.contains(&node.identity) => break Ending::Shared(node.identity),
            None => {}
        }
        item = &node.object.items[next];
        nodes.insert(node.identity, node);
    };
    (nodes.into_values().collect(), ending)
}

/// Draws what follows the last box, and tells it in words.
fn end(
    Subject { sheet, columns, .. }: Subject,
    block: &mut Block,
    slots: &[Area],
    ending: &Ending,
    left_out: usize,
) -> String {
    let last = slots[slots.len() - 1];
    let (start, is_clear_below) = (exit(last), block.scene.height() == last.bottom());
    let text = match *ending {
        Ending::Loop(target) => format!("retour au maillon n° {}", target + 1),
        Ending::Empty(ref empty) => empty.clone(),
        Ending::Shared(rest) => format!("la suite {}", sheet.citation(rest).text),
    };
    match *ending {
        Ending::Loop(target)
            if left_out == 0 && slots[target].corner.y == last.corner.y && is_clear_below =>
        {
            let (x, right, y) =
                (slots[target].corner.x + slots[target].width / 2, start.x + 2, start.y);
            let corners = [start, at(right, y), at(right, y + 3), at(x, y + 3), at(x, y + 2)];
            block.scene.arrow(&corners, Ink::Accent);
            return text;
        }
        Ending::Shared(rest) if left_out == 0 && !sheet.citations.contains_key(&rest) => {
            block.scene.line(&[start, at(start.x + 1, start.y)], Ink::Plain);
            block.ports.push((at(start.x + 1, start.y), rest));
            return format!(
                "la suite déjà dessinée, {}",
                sheet.snapshot.line(&Item::Ref(rest), super::LABEL_COLUMNS)
            );
        }
        Ending::Shared(rest) => block.cited.push(rest),
        Ending::Loop(_) | Ending::Empty(_) => {}
    }
    let text = if left_out == 0 { text } else { format!("… {left_out} de plus, puis {text}") };
    let mut corner = at(start.x + ARROW + 1, last.corner.y);
    if corner.x + width(&text) >= columns {
        corner = at(INDENT, block.scene.height() + 1);
    }
    link(&mut block.scene, start, corner);
    block.scene.text(corner.moved(at(1, 1)), &fit(&text, columns - INDENT - 1), Ink::Faint);
    text
}

/// The middle of the right border of a box.
fn exit(slot: Area) -> Point {
    at(slot.right() - 1, slot.corner.y + 1)
}

/// An arrow to the box whose top left cell is `to`, on the same row or at the start of the next.
fn link(scene: &mut Scene, start: Point, to: Point) {
    let (end, right) = (at(to.x - 1, to.y + 1), start.x + 2);
    if start.y == end.y {
        return scene.arrow(&[start, end], Ink::Plain);
    }
    let under = to.y - 1;
    scene.arrow(
        &[start, at(right, start.y), at(right, under), at(0, under), at(0, end.y), end],
        Ink::Plain,
    );
}
