//! Any object as a box with a row for each attribute, key or index, from which arrows may leave.

use super::Subject;
use crate::diagram::Axis;
use crate::diagram::block::Block;
use crate::diagram::excerpt::{Piece, gap_text};
use crate::diagram::line::ELLIPSIS;
use crate::diagram::sheet::{Cell, Content, Overflow};
use crate::diagram::snapshot::{Item, Kind};
use crate::draw::{Align, Ink, Scene, at, fit, width};

/// Its borders, its margins and the start of its arrows.
const PADDING: usize = 12;
/// A container that is any wider gets a block of its own, unless there are too many of them.
const WIDEST_CONTAINER: usize = 40;
const MOST_UNFOLDED: usize = 4;

pub fn draw(subject @ Subject { sheet, identity, object, columns, .. }: Subject) -> Block {
    let pointers = sheet.pointers(&subject.item(), Axis::Items, object.length);
    let pieces = pointers.excerpt(object).in_rows(sheet.rows());
    let key = |piece: &Piece| match (*piece, object.kind) {
        (_, Kind::Set) => Cell::faint(""),
        (Piece::Gap(_), _) => Cell::faint(ELLIPSIS),
        (Piece::Item(rank), Kind::Stack) => Cell::faint(if rank == 0 { "sommet" } else { "" }),
        (Piece::Item(rank), _) => match object.keys.get(rank) {
            Some(key) => Cell { ink: Ink::Blue, ..sheet.written(key, subject.label_columns()) },
            None => pointers.rank_cell(rank),
        },
    };
    let keys = Vec::from_iter(pieces.iter().map(key));
    let key_columns = keys.iter().map(|key| width(&key.text)).max().unwrap_or(0);
    let room = columns.saturating_sub(key_columns + PADDING).max(4);
    let contents = Vec::from_iter(pieces.iter().map(|&piece| match piece {
        Piece::Gap(count) => Content::Written(Cell::faint(gap_text(count))),
        Piece::Item(rank) => match &object.items[rank] {
            item @ Item::Ref(_) if object.is_record() || object.length <= MOST_UNFOLDED => {
                sheet.content(item, room.min(WIDEST_CONTAINER), Overflow::OwnBlock)
            }
            item => sheet.content(item, room, Overflow::Cut),
        },
    }));
    let text = |content: &Content| match content {
        Content::Written(cell) => cell.text.clone(),
        Content::Arrow(_) => "●".to_owned(),
    };
    let empty =
        pieces.is_empty().then_some(if object.is_record() { "sans attribut" } else { "vide" });
    let value_columns =
        contents.iter().map(|it| width(&text(it))).max().unwrap_or(width(empty.unwrap_or("")));
    let divider = if key_columns == 0 { 0 } else { key_columns + 3 };
    let frame = at(0, 1).sized(divider + value_columns + 4, pieces.len().max(1) + 2);

    let mut block = Block::new(Scene::new(), frame);
    block.scene.text(at(0, 0), &fit(&object.class, columns), Ink::Faint);
    block.scene.tile(frame, &[], Ink::Blue);
    if let Some(empty) = empty {
        block.scene.text(at(2, 2), empty, Ink::Faint);
    } else if divider > 0 {
        block.scene.line(&[at(divider, 1), at(divider, frame.bottom() - 1)], Ink::Blue);
    }
    let mut words = Vec::new();
    for (((piece, key), content), y) in pieces.iter().zip(&keys).zip(contents).zip(2..) {
        let align = if object.keys.is_empty() { Align::Right } else { Align::Left };
        block.write(at(2, y), key_columns, align, key);
        let marked = |cell| {
            piece.rank().into_iter().fold(cell, |cell, rank| sheet.marked(cell, identity, rank))
        };
        let start = at(divider + 2, y);
        let value = match content {
            Content::Written(cell) => {
                let cell = marked(cell);
                block.write(start, value_columns, Align::Left, &cell);
                cell.text
            }
            Content::Arrow(held) => {
                let ink = marked(Cell { ink: Ink::Plain, ..Cell::faint("") }).ink;
                block.port(start, frame.right() - 1, held, ink);
                format!(
                    "flèche vers {}",
                    sheet.snapshot.line(&object.items[piece.rank().unwrap_or(0)], WIDEST_CONTAINER)
                )
            }
        };
        words.push(format!("{} {value}", key.text).trim().to_owned());
    }
    block.describe(&format!(
        "{} : {}.",
        object.class,
        empty.map_or(words.join(" ; "), str::to_owned)
    ));
    if let Some(remark) = pointers.remark() {
        block.footnote(&remark, Ink::Red, columns);
    }
    block
}
