//! A list of rows as a grid, with its indices above it and on its left.

use super::Subject;
use crate::diagram::Axis;
use crate::diagram::block::Block;
use crate::diagram::excerpt::{Excerpt, Piece};
use crate::diagram::line::ELLIPSIS;
use crate::diagram::sheet::{Cell, Pointers};
use crate::diagram::snapshot::{Item, Kind, Object};
use crate::draw::{Align, Ink, Scene, at, width};

/// `None` if it is no grid, or if a row is shared, which only arrows can show.
pub fn draw(subject @ Subject { sheet, object, is_requested, .. }: Subject) -> Option<Block> {
    let row_length = |item: &Item| match (item, sheet.snapshot.object(item)) {
        (Item::Text { length, .. }, _) => is_requested.then_some(*length),
        (Item::Ref(_), None) => Some(0),
        (&Item::Ref(identity), Some(row)) => {
            // Tuples within tuples are more often a tree or a linked list.
            let is_cell = |it: &Object| it.is_constant() && row.kind == Kind::List;
            let is_flat =
                || row.items.iter().all(|it| sheet.snapshot.object(it).is_none_or(is_cell));
            let is_plain_row = row.class == object.class && is_flat();
            let fits = if is_requested {
                row.is_sequence()
            } else {
                is_plain_row && sheet.is_owned(identity)
            };
            fits.then_some(row.length)
        }
        _ => None,
    };
    if !object.is_sequence()
        || !is_requested && (object.length < 2 || !["list", "tuple"].contains(&&*object.class))
    {
        return None;
    }
    let lengths: Vec<usize> = object.items.iter().map(row_length).collect::<Option<_>>()?;
    let length = lengths.iter().copied().max().filter(|&longest| longest > 0)?;
    let mut across = sheet.pointers(&subject.item(), Axis::Columns, length);
    let mut down = sheet.pointers(&subject.item(), Axis::Items, object.length);
    for (rank, (row, &length)) in object.items.iter().zip(&lengths).enumerate() {
        let pointers = sheet.pointers(row, Axis::Items, length);
        let is_named = row.identity().is_some_and(|row| sheet.is_named(row));
        down.wanted.extend((is_named || !pointers.wanted.is_empty()).then_some(rank));
        across.extend(pointers);
    }
    let rows = down.excerpt(object).in_rows(sheet.rows() + 2);
    Some(Grid { subject, rows, length, across, down }.draw())
}

struct Grid<'a> {
    subject: Subject<'a>,
    rows: Vec<Piece>,
    /// That of its longest row.
    length: usize,
    across: Pointers,
    down: Pointers,
}

impl Grid<'_> {
    fn row(&self, piece: Piece) -> Option<&Item> {
        self.subject.object.items.get(piece.rank()?)
    }

    /// `None` beyond the end of a short row.
    fn cell(&self, row: Piece, column: Piece) -> Option<Cell> {
        let (sheet, left_out) = (self.subject.sheet, || Some(Cell::faint(ELLIPSIS)));
        let (Some(row), Some(rank)) = (self.row(row), column.rank()) else { return left_out() };
        let (length, item) = match (row, sheet.snapshot.object(row)) {
            (Item::Text { start, length }, _) => {
                let letter = start.chars().nth(rank).map(|c| c.to_string().into());
                (*length, letter.map(Item::Other))
            }
            (_, Some(row)) => (row.length, row.items.get(rank).cloned()),
            _ => return left_out(),
        };
        let Some(item) = item else { return left_out().filter(|_| rank < length) };
        let cell = sheet.label(&item, self.subject.label_columns());
        let cell = if item == Item::None { Cell { ink: Ink::Faint, ..cell } } else { cell };
        Some(row.identity().into_iter().fold(cell, |cell, row| sheet.marked(cell, row, rank)))
    }

    fn column_width(&self, column: Piece) -> usize {
        let cells = self.rows.iter().filter_map(|&row| self.cell(row, column));
        let index = column.rank().map_or(1, |rank| rank.to_string().len());
        cells.map(|cell| width(&cell.text)).fold(index, usize::max)
    }

    /// The names of a row, or the earlier row that it is too.
    fn tag(&self, row: Piece) -> Option<(String, Ink)> {
        let Subject { sheet, object, .. } = self.subject;
        let identity = self.row(row)?.identity()?;
        let is_shared = sheet.snapshot.objects.get(&identity)?.kind == Kind::List
            && sheet.holders(identity) > 1;
        let first = is_shared
            .then(|| object.items.iter().position(|it| *it == Item::Ref(identity)))
            .flatten();
        match first.filter(|&first| Some(first) != row.rank()) {
            Some(first) => Some((format!("c'est la ligne {first}"), Ink::Accent)),
            None => sheet.tag(&[identity]),
        }
    }

    fn draw(&self) -> Block {
        let Subject { sheet, object, columns, .. } = self.subject;
        let ranks = Vec::from_iter(
            self.rows
                .iter()
                .map(|row| row.rank().map_or(Cell::faint(""), |it| self.down.rank_cell(it))),
        );
        let left = ranks.iter().map(|rank| width(&rank.text)).max().unwrap_or(0) + 1;
        let tags = Vec::from_iter(self.rows.iter().map(|&row| self.tag(row)));
        let right = tags.iter().flatten().map(|(tag, _)| width(tag) + 3).max().unwrap_or(0);
        let room = columns.saturating_sub(left + right + 3);
        let excerpt =
            Excerpt { length: self.length, known: self.length, wanted: &self.across.wanted };
        let pick = |gutter| {
            excerpt.within(room, 1 + gutter, |rank| self.column_width(Piece::Item(rank)) + gutter)
        };
        // Rules between the cells are the first thing to go when room is short.
        let is_ruled =
            2 * self.rows.len() <= sheet.rows() + 2 && pick(3).iter().all(|it| it.rank().is_some());
        let (gutter, pitch) = if is_ruled { (3, 2) } else { (1, 1) };
        let picked = pick(gutter);
        let mut widths = Vec::from_iter(picked.iter().map(|&column| self.column_width(column)));
        let widest = widths.iter().copied().max().unwrap_or(1);
        if widest <= 5 && (widest + gutter) * widths.len() <= room {
            widths.fill(widest);
        }
        let inner = widths.iter().map(|it| it + gutter).sum::<usize>() - gutter;
        let frame = at(left, 1).sized(inner + 4, pitch * (self.rows.len() - 1) + 3);

        let mut block = Block::new(Scene::new(), frame.corner.sized(frame.width, 1));
        block.scene.tile(frame, &[], Ink::Blue);
        let (mut x, mut pointers) = (left + 2, Vec::new());
        let align = if is_ruled { Align::Centre } else { Align::Right };
        for (&column, &size) in picked.iter().zip(&widths) {
            if is_ruled && x > left + 2 {
                block.scene.line(&[at(x - 2, 1), at(x - 2, frame.bottom() - 1)], Ink::Blue);
            }
            if let Some(rank) = column.rank() {
                block.scene.aligned(at(x, 0), size, align, &rank.to_string(), Ink::Faint);
                pointers.extend(self.across.at(rank).map(|names| (x + size / 2, names, Ink::Red)));
            }
            for (i, &row) in self.rows.iter().enumerate() {
                self.cell(row, column)
                    .inspect(|cell| block.write(at(x, 2 + pitch * i), size, align, cell));
            }
            x += size + gutter;
        }
        for (i, ((&row, rank), tag)) in self.rows.iter().zip(&ranks).zip(tags).enumerate() {
            let y = 2 + pitch * i;
            if is_ruled && i > 0 {
                block.scene.line(&[at(left, y - 1), at(frame.right() - 1, y - 1)], Ink::Blue);
            }
            block.write(at(0, y), left - 1, Align::Right, rank);
            tag.inspect(|(tag, ink)| {
                block.scene.text(at(frame.right() + 1, y), &format!("◄ {tag}"), *ink)
            });
            block.parts.extend(self.row(row).and_then(Item::identity).map(|row| (row, None)));
        }
        block.point_at(frame.bottom(), &pointers, columns);
        block.describe(&self.in_words(&picked));
        if self.rows.iter().chain(&picked).any(|piece| piece.rank().is_none()) {
            block.footnote(
                &format!("{} × {} en tout", object.length, self.length),
                Ink::Faint,
                columns,
            );
        }
        for remark in [&self.down, &self.across].into_iter().filter_map(Pointers::remark) {
            block.footnote(&remark, Ink::Red, columns);
        }
        block
    }

    fn in_words(&self, picked: &[Piece]) -> String {
        let rows = self.rows.iter().map(|&row| {
            let cells = picked.iter().filter_map(|&column| Some(self.cell(row, column)?.text));
            Vec::from_iter(cells).join(", ")
        });
        format!("Grille, ligne par ligne : {}.", Vec::from_iter(rows).join(" ; "))
    }
}
