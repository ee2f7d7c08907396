//! Records that have the same fields, as the rows of a table.

use super::{LABEL_COLUMNS, Subject};
use crate::diagram::Axis;
use crate::diagram::block::Block;
use crate::diagram::excerpt::{Excerpt, Piece};
use crate::diagram::line::ELLIPSIS;
use crate::diagram::sheet::Cell;
use crate::diagram::snapshot::{Item, Kind, Object, Role};
use crate::draw::{Ink, Table, at};
use crate::source::count;

pub fn draw(
    subject @ Subject { sheet, object, is_requested, columns, .. }: Subject,
) -> Option<Block> {
    if object.kind == Kind::Table {
        return Some(native(subject));
    }
    let is_keyed = object.kind == Kind::Dict && is_requested;
    let first = sheet.snapshot.object(object.items.first()?)?;
    let is_row = |item: &Item| match (item.identity(), sheet.snapshot.object(item)) {
        (Some(identity), Some(row)) => {
            let is_alike =
                row.class == first.class && row.keys == first.keys && row.length == first.length;
            is_alike
                && row.is_whole()
                && (is_requested || sheet.is_owned(identity) && is_plain_row(subject, row))
        }
        (identity, _) => identity.is_some(),
    };
    let has_columns =
        first.length > 0 && !matches!(first.kind, Kind::Set | Kind::Stack | Kind::Table);
    let is_list = object.is_sequence() && (is_requested || object.length > 1);
    if !(is_list || is_keyed) || !has_columns || !object.items.iter().all(is_row) {
        return None;
    }

    let label = |item: &Item| sheet.label(item, 2 * LABEL_COLUMNS);
    let header =
        |rank: usize| first.keys.get(rank).map_or_else(|| rank.to_string(), |key| label(key).text);
    let corner = if first.is_record() { first.class.to_string() } else { String::new() };
    let headers = Vec::from_iter([corner].into_iter().chain((0..first.length).map(header)));
    let mut pointers = sheet.pointers(&subject.item(), Axis::Items, object.length);
    let stands_out = |row: &Item| {
        row.identity().is_some_and(|it| sheet.is_named(it) || !sheet.changes(it).is_empty())
    };
    pointers.wanted.extend((0..object.items.len()).filter(|&rank| stands_out(&object.items[rank])));
    let known = object.items.iter().take_while(|row| sheet.snapshot.object(row).is_some()).count();
    let pieces = Excerpt { known, ..pointers.excerpt(object) }.in_rows(sheet.rows() - 1);
    let (mut parts, mut rows) = (Vec::new(), Vec::new());
    for &piece in &pieces {
        let Some((rank, identity)) =
            piece.rank().and_then(|rank| Some((rank, object.items[rank].identity()?)))
        else {
            rows.push(vec![Cell::faint(ELLIPSIS); headers.len()]);
            continue;
        };
        let mut head = object.keys.get(rank).map_or_else(|| pointers.rank_cell(rank), label);
        if let Some((tag, ink)) = sheet.tag(&[identity]) {
            head = Cell { text: format!("{tag} ► {}", head.text), ink, ..head };
        }
        let fields = sheet.snapshot.objects[&identity].items.iter().enumerate();
        let cells = fields.map(|(field, item)| sheet.marked(label(item), identity, field));
        rows.push([head].into_iter().chain(cells).collect());
        parts.push((identity, None));
    }
    let mut block = Block { parts, ..picture(subject, headers, rows) };
    if pieces.iter().any(|piece| piece.rank().is_none()) {
        block.footnote(
            &format!("{} en tout", count(object.length, "ligne", "lignes")),
            Ink::Faint,
            columns,
        );
    }
    Some(block)
}

/// A record of plain values, under names.
fn is_plain_row(subject: Subject, row: &Object) -> bool {
    let is_plain = |item: &Item| {
        subject
            .sheet
            .snapshot
            .object(item)
            .is_none_or(|it| !it.is_record() && it.held().next().is_none())
    };
    matches!(row.kind, Kind::Dict | Kind::Record(Role::Plain))
        && row.keys.iter().all(|key| key.name().is_some())
        && row.items.iter().all(is_plain)
}

fn native(subject @ Subject { sheet, object, columns, .. }: Subject) -> Block {
    let fields = object.keys.len().max(1);
    let length = object.length / fields;
    let cell = |item: &Item| sheet.label(item, columns);
    let excerpt = Excerpt { length, known: object.items.len() / fields, wanted: &[] };
    let rows = excerpt.in_rows(sheet.rows() - 1).into_iter().map(|piece| match piece {
        Piece::Item(rank) => object.items[rank * fields..][..fields].iter().map(cell).collect(),
        Piece::Gap(_) => vec![Cell::faint(ELLIPSIS); fields],
    });
    let headers = object.keys.iter().map(|key| cell(key).text).collect();
    let mut block = picture(subject, headers, rows.collect());
    block.footnote(&count(length, "ligne", "lignes"), Ink::Faint, columns);
    block
}

fn picture(subject: Subject, headers: Vec<String>, rows: Vec<Vec<Cell>>) -> Block {
    let cited = rows.iter().flatten().flat_map(|cell| cell.cited.clone()).collect();
    let plain = |row: Vec<Cell>| row.into_iter().map(|cell| (cell.text, cell.ink)).collect();
    let scene =
        Table { headers, rows: rows.into_iter().map(plain).collect() }.picture(subject.columns);
    let frame = at(0, 0).sized(scene.width(), scene.height());
    Block { cited, ..Block::new(scene, frame) }
}
