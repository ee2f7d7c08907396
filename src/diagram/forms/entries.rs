//! Any object as a box with a row for each attribute, key or index, from which arrows may leave.

use super::Subject;
use crate::diagram::Axis;
use crate::diagram::block::Block;
use crate::diagram::excerpt::{Piece, gap_text};
use crate::diagram::line::ELLIPSIS;
use crate::diagram::sheet::{Cell, Content, Overflow, Pointers};
use crate::diagram::snapshot::{Identity, Item, Kind};
use crate::draw::{Align, Ink, Scene, at, fit, width};

/// Its borders, its margins and the start of its arrows.
const PADDING: usize = 12;
/// A container that is any wider gets a block of its own, unless there are too many of them.
const WIDEST_CONTAINER: usize = 40;
const MOST_UNFOLDED: usize = 4;

pub fn draw(subject @ Subject { sheet, object, columns, .. }: Subject) -> Block {
    let pointers = sheet.pointers(&subject.item(), Axis::Items, object.length);
    let pieces = pointers.excerpt(object).in_rows(sheet.rows());
    let mut keys = Vec::from_iter(pieces.iter().map(|&piece| key(subject, &pointers, piece)));
    let key_columns = keys.iter().map(|key| width(&key.text)).max().unwrap_or(0);
    let room = columns.saturating_sub(key_columns + PADDING).max(4);
    let mut values = Vec::from_iter(pieces.iter().map(|&piece| value(subject, piece, room)));
    if values.is_empty() {
        keys.push(Cell::faint(""));
        values.push((Cell::faint(if object.is_record() { "sans attribut" } else { "vide" }), None));
    }
    let value_columns = values.iter().map(|(cell, _)| width(&cell.text)).max().unwrap_or(0);
    let divider = if key_columns == 0 { 0 } else { key_columns + 3 };
    let frame = at(0, 1).sized(divider + value_columns + 4, values.len() + 2);

    let mut block = Block::new(Scene::new(), frame);
    block.scene.text(at(0, 0), &fit(&object.class, columns), Ink::Faint);
    block.scene.tile(frame, &[], Ink::Blue);
    if divider > 0 {
        block.scene.line(&[at(divider, 1), at(divider, frame.bottom() - 1)], Ink::Blue);
    }
    let mut words = Vec::new();
    for ((key, (mut cell, target)), y) in keys.iter().zip(values).zip(2..) {
        let align = if object.keys.is_empty() { Align::Right } else { Align::Left };
        block.write(at(2, y), key_columns, align, key);
        if let Some(target) = target {
            block.port(at(divider + 2, y), frame.right() - 1, target, cell.ink);
            let glimpse = sheet.snapshot.line(&Item::Ref(target), WIDEST_CONTAINER);
            cell.text = format!("flèche vers {glimpse}");
        } else {
            block.write(at(divider + 2, y), value_columns, Align::Left, &cell);
        }
        words.push(format!("{} {}", key.text, cell.text).trim().to_owned());
    }
    block.describe(&format!("{} : {}.", object.class, words.join(" ; ")));
    if let Some(remark) = pointers.remark() {
        block.footnote(&remark, Ink::Red, columns);
    }
    block
}

fn key(
    subject @ Subject { sheet, object, .. }: Subject,
    pointers: &Pointers,
    piece: Piece,
) -> Cell {
    match (piece, object.kind) {
        (_, Kind::Set) => Cell::faint(""),
        (Piece::Gap(_), _) => Cell::faint(ELLIPSIS),
        (Piece::Item(rank), Kind::Stack) => Cell::faint(if rank == 0 { "sommet" } else { "" }),
        (Piece::Item(rank), _) => match object.keys.get(rank) {
            Some(key) => Cell { ink: Ink::Blue, ..sheet.written(key, subject.label_columns()) },
            None => pointers.rank_cell(rank),
        },
    }
}

/// What is written on a row, and the object that its arrow goes to.
fn value(
    Subject { sheet, identity, object, .. }: Subject,
    piece: Piece,
    room: usize,
) -> (Cell, Option<Identity>) {
    let rank = match piece {
        Piece::Gap(count) => return (Cell::faint(gap_text(count)), None),
        Piece::Item(rank) => rank,
    };
    let content = match &object.items[rank] {
        item @ Item::Ref(_) if object.is_record() || object.length <= MOST_UNFOLDED => {
            sheet.content(item, room.min(WIDEST_CONTAINER), Overflow::OwnBlock)
        }
        item => sheet.content(item, room, Overflow::Cut),
    };
    let (cell, target) = match content {
        Content::Written(cell) => (cell, None),
        Content::Arrow(target) => (Cell::new("●", Ink::Plain), Some(target)),
    };
    (sheet.marked(cell, identity, rank), target)
}
