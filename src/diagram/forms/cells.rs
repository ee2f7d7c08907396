//! A sequence or a set as a row of cells, folded if it is long.

use super::{LABEL_COLUMNS, Subject};
use crate::diagram::Axis;
use crate::diagram::block::Block;
use crate::diagram::excerpt::{Excerpt, Piece, gap_text};
use crate::diagram::sheet::{Cell, Content, Overflow, Pointers, Sheet};
use crate::diagram::snapshot::{Item, Kind};
use crate::draw::{Align, Ink, Scene, at, fit, width};
use crate::runtime::{is_printable, quote};

/// The border and the margins of a cell.
const PADDING: usize = 3;

struct Row<'a> {
    /// Its type, unless it is a plain list.
    caption: &'a str,
    has_indices: bool,
    pointers: &'a Pointers,
    columns: usize,
}

/// `None` unless every cell can be written in place.
pub fn draw(subject @ Subject { sheet, identity, object, columns, .. }: Subject) -> Option<Block> {
    if !matches!(object.kind, Kind::List | Kind::Tuple | Kind::Deque | Kind::Set) {
        return None;
    }
    let pointers = sheet.pointers(&subject.item(), Axis::Items, object.length);
    let caption = fit(if &*object.class == "list" { "" } else { &object.class }, columns / 3);
    let row = Row {
        caption: &caption,
        has_indices: object.kind != Kind::Set,
        pointers: &pointers,
        columns,
    };
    let cell = |rank: usize| {
        let item = &object.items[rank];
        let most = if item.identity().is_some() { LABEL_COLUMNS } else { 2 * LABEL_COLUMNS };
        match sheet.content(item, most.min(row.room() - PADDING), Overflow::OwnBlock) {
            Content::Written(cell) => Some(sheet.marked(cell, identity, rank)),
            Content::Arrow(_) => None,
        }
    };
    row.draw(sheet, &pointers.excerpt(object), cell)
}

pub fn of_string(sheet: &Sheet, item: &Item, columns: usize) -> Option<Block> {
    let Item::Text { start, length } = item else { return None };
    let (pointers, letters) =
        (sheet.pointers(item, Axis::Items, *length), Vec::from_iter(start.chars()));
    let cell = |rank: usize| {
        let letter = letters[rank].to_string();
        let is_visible = is_printable(letters[rank]) && width(&letter) > 0;
        let text = if is_visible { letter } else { quote(&letter).trim_matches('\'').to_owned() };
        Some(Cell::new(text, Ink::Plain))
    };
    let excerpt = Excerpt { length: *length, known: letters.len(), wanted: &pointers.wanted };
    Row { caption: "str", has_indices: true, pointers: &pointers, columns }
        .draw(sheet, &excerpt, cell)
}

impl Row<'_> {
    /// The columns for the cells of one line.
    fn room(&self) -> usize {
        self.columns - 1 - if self.caption.is_empty() { 0 } else { width(self.caption) + 1 }
    }

    fn size(&self, piece: Piece, cell: &Cell) -> usize {
        let index =
            piece.rank().filter(|_| self.has_indices).map_or(0, |rank| rank.to_string().len());
        width(&cell.text).max(index).max(1) + PADDING
    }

    fn draw(
        &self,
        sheet: &Sheet,
        excerpt: &Excerpt,
        cell: impl Fn(usize) -> Option<Cell>,
    ) -> Option<Block> {
        let most_lines = sheet.rows() / 4;
        let size = |rank| cell(rank).map_or(PADDING, |cell| self.size(Piece::Item(rank), &cell));
        let gap_size = width(&gap_text(excerpt.length)) + PADDING;
        let mut room = most_lines * self.room();
        let lines = loop {
            let cells = excerpt.within(room, gap_size, size).into_iter().map(|piece| match piece {
                Piece::Item(rank) => Some((piece, cell(rank)?)),
                Piece::Gap(count) => Some((piece, Cell::faint(gap_text(count)))),
            });
            let lines = self.fold(cells.collect::<Option<_>>()?);
            if lines.len() <= most_lines || room <= self.room() {
                break lines;
            }
            room -= self.room() / 4 + 1;
        };
        let mut block = Block::new(Scene::new(), at(0, 0).sized(0, 0));
        lines.iter().for_each(|line| self.draw_line(&mut block, line));
        let texts = Vec::from_iter(lines.iter().flatten().map(|(_, cell)| &*cell.text));
        let title = if self.caption.is_empty() { "Liste" } else { self.caption };
        block.describe(&format!("{title} : {}.", texts.join(", ")));
        if let Some(remark) = self.pointers.remark() {
            block.footnote(&remark, Ink::Red, self.columns);
        }
        Some(block)
    }

    fn fold(&self, cells: Vec<(Piece, Cell)>) -> Vec<Vec<(Piece, Cell)>> {
        if cells.is_empty() {
            return vec![vec![(
                Piece::Gap(0),
                Cell::faint(if self.caption.is_empty() { "liste vide" } else { "vide" }),
            )]];
        }
        let (mut lines, mut used): (Vec<Vec<_>>, _) = (Vec::new(), 0);
        for (piece, cell) in cells {
            let size = self.size(piece, &cell);
            used += size;
            match lines.last_mut() {
                Some(line) if used <= self.room() => line.push((piece, cell)),
                _ => {
                    lines.push(vec![(piece, cell)]);
                    used = size;
                }
            }
        }
        lines
    }

    fn draw_line(&self, block: &mut Block, line: &[(Piece, Cell)]) {
        let is_first = block.scene.height() == 0;
        let has_indices = self.has_indices && line.iter().any(|(piece, _)| piece.rank().is_some());
        let y = block.scene.height() + usize::from(has_indices);
        let frame = at(0, y)
            .sized(line.iter().map(|(piece, cell)| self.size(*piece, cell)).sum::<usize>() + 1, 3);
        block.scene.tile(frame, &[], Ink::Blue);
        let (mut x, mut pointers) = (0, Vec::new());
        for (piece, cell) in line {
            let size = self.size(*piece, cell);
            if x > 0 {
                block.scene.line(&[at(x, y), at(x, y + 2)], Ink::Blue);
            }
            block.write(at(x + 2, y + 1), size - PADDING, Align::Centre, cell);
            if let Some(rank) = piece.rank().filter(|_| has_indices) {
                block.scene.aligned(
                    at(x + 2, y - 1),
                    size - PADDING,
                    Align::Centre,
                    &rank.to_string(),
                    Ink::Faint,
                );
                pointers
                    .extend(self.pointers.at(rank).map(|names| (x + size / 2, names, Ink::Red)));
            }
            x += size;
        }
        block.point_at(y + 3, &pointers, self.columns);
        if is_first {
            // An arrow further along would seem to point at one cell.
            block.frame = frame.corner.sized(self.size(line[0].0, &line[0].1) + 1, 3);
            if !self.caption.is_empty() {
                block.scene.text(at(x + 2, y + 1), self.caption, Ink::Faint);
            }
        }
    }
}
