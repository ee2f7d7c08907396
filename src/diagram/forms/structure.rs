//! Recognises stacks and queues, and accounts for what their picture does not show.

use rustc_hash::FxHashMap;

use super::Subject;
use super::vessels::{self, Entry, InnerPile};
use crate::diagram::block::Block;
use crate::diagram::excerpt::{Excerpt, Piece};
use crate::diagram::sheet::Sheet;
use crate::diagram::snapshot::{Identity, Item, Kind, Object, Role};
use crate::draw::{Ink, Scene, at};

/// The most elements that the tube of a queue shows, and the most rows of the stacks under it.
const TUBE_ENTRIES: usize = 13;
const INNER_PILE_ROWS: usize = 10;
/// The columns that an element may take in a crowded queue, and at most.
const ELEMENT_COLUMNS: (usize, usize) = (14, 40);

/// The latest first.
#[derive(Default)]
struct Elements {
    items: Vec<Item>,
    length: usize,
    /// Which of them have just changed.
    changed: Vec<usize>,
}

pub fn draw(subject @ Subject { sheet, identity, object, columns, .. }: Subject) -> Option<Block> {
    let mut cited = Vec::new();
    let mut entries = |elements: &Elements, rows: usize, columns: usize| {
        let excerpt = Excerpt { length: elements.length, known: elements.items.len(), wanted: &[] };
        Vec::from_iter(excerpt.in_rows(rows).into_iter().map(|piece| match piece {
            Piece::Gap(count) => Entry::Gap(count),
            Piece::Item(rank) => {
                let cell = sheet.label(&elements.items[rank], columns);
                cited.extend(cell.cited);
                Entry::Element(
                    cell.text,
                    cell.ink == Ink::Accent || elements.changed.contains(&rank),
                )
            }
        }))
    };
    let (elements, scene) = match object.kind {
        Kind::Record(Role::Queue { entry }) => {
            let piles = two_piles(sheet, subject, entry);
            let elements = queued(sheet, identity, piles.as_ref())?;
            let share = columns.saturating_sub(vessels::TUBE_ENDS) / elements.length.max(1);
            let room = share
                .saturating_sub(3)
                .clamp(ELEMENT_COLUMNS.0, ELEMENT_COLUMNS.1)
                .min(columns / 3);
            let piles = piles.map(|piles| {
                piles.map(|(name, pile)| InnerPile {
                    name,
                    entries: entries(&pile, INNER_PILE_ROWS, room),
                })
            });
            let scene = vessels::file(entries(&elements, TUBE_ENTRIES, room), piles, columns);
            (elements, scene)
        }
        _ => {
            let elements = stacked(sheet, identity)?;
            let scene = vessels::pile(&entries(
                &elements,
                sheet.rows(),
                ELEMENT_COLUMNS.1.min(columns / 2),
            ));
            (elements, scene)
        }
    };
    let remarks = remarks(subject, &elements)?;
    let mut block = Block { cited, ..framed(subject, scene) };
    remarks.iter().for_each(|remark| block.footnote(remark, Ink::Faint, columns));
    Some(block)
}

fn framed(Subject { sheet, identity, object, .. }: Subject, mut scene: Scene) -> Block {
    if sheet.is_alone(identity) {
        return Block::new(scene, at(0, 0).sized(1, 1));
    }
    let description = scene.description.take();
    let mut block = Block::titled(&object.class, scene);
    block.scene.description = description;
    block
}

/// What its methods gave, or else the list at whose end they add.
fn held(sheet: &Sheet, identity: Identity, entry: Option<usize>) -> Option<Elements> {
    if let Some(items) = sheet.snapshot.elements.get(&identity) {
        return Some(Elements { items: items.clone(), length: items.len(), changed: Vec::new() });
    }
    let holder = sheet.snapshot.objects.get(&identity)?.items.get(entry?)?;
    let list = sheet
        .snapshot
        .object(holder)
        .filter(|it| matches!(it.kind, Kind::List | Kind::Deque) && it.is_whole())?;
    let changed = sheet
        .changes(holder.identity()?)
        .iter()
        .filter_map(|rank| list.length.checked_sub(rank + 1));
    Some(Elements {
        items: list.items.iter().rev().cloned().collect(),
        length: list.length,
        changed: changed.collect(),
    })
}

fn stacked(sheet: &Sheet, identity: Identity) -> Option<Elements> {
    let object = sheet.snapshot.objects.get(&identity)?;
    match object.kind {
        Kind::Stack => Some(Elements {
            items: object.items.clone(),
            length: object.length,
            changed: sheet.changes(identity).to_vec(),
        }),
        Kind::Record(Role::Stack { entry }) => held(sheet, identity, entry),
        _ => None,
    }
}

type Piles = [(String, Elements); 2];

/// The stack that elements enter, then the one that they leave.
fn two_piles(
    sheet: &Sheet,
    Subject { identity, object, .. }: Subject,
    entry: Option<usize>,
) -> Option<Piles> {
    let fields = object.keys.iter().zip(&object.items).enumerate();
    let piles = fields.filter_map(|(rank, (name, item))| {
        Some((rank, (name.name()?.to_owned(), stacked(sheet, item.identity()?)?)))
    });
    let [(first_rank, first), (_, second)] = <[_; 2]>::try_from(Vec::from_iter(piles)).ok()?;
    let enters_the_first = match entry {
        Some(entry) => entry == first_rank,
        None => {
            let order = sheet.snapshot.elements.get(&identity)?;
            *order == poured(&first.1, &second.1).items
        }
    };
    Some(if enters_the_first { [first, second] } else { [second, first] })
}

fn poured(entry: &Elements, exit: &Elements) -> Elements {
    let length = entry.length + exit.length;
    let is_whole = entry.items.len() + exit.items.len() == length;
    let rest = exit.items.iter().rev().filter(|_| is_whole);
    Elements {
        items: entry.items.iter().chain(rest).cloned().collect(),
        length,
        changed: Vec::new(),
    }
}

fn queued(sheet: &Sheet, identity: Identity, piles: Option<&Piles>) -> Option<Elements> {
    let object = &sheet.snapshot.objects[&identity];
    let Some([(_, entry), (_, exit)]) = piles else {
        // With a second list, the one that elements enter may not hold them all.
        let Kind::Record(Role::Queue { entry }) = object.kind else { return None };
        return held(sheet, identity, entry.filter(|_| object.held().count() == 1));
    };
    // The stacks are worth seeing most of all when the pupil's `defiler` does not work yet.
    let given = held(sheet, identity, None).filter(|it| it.length == entry.length + exit.length);
    Some(given.unwrap_or_else(|| poured(entry, exit)))
}

/// Its attributes that are not elements. `None` if what holds the elements is shared or named.
fn remarks(
    Subject { sheet, object, columns, .. }: Subject,
    elements: &Elements,
) -> Option<Vec<String>> {
    if !object.is_record() {
        return Some(Vec::new());
    }
    let mut unmatched: FxHashMap<&Item, usize> = FxHashMap::default();
    elements.items.iter().for_each(|item| *unmatched.entry(item).or_default() += 1);
    let mut references: FxHashMap<Identity, usize> = FxHashMap::default();
    let (mut values, mut hidden) = (Vec::new(), Vec::new());
    for (name, field) in object.keys.iter().filter_map(Item::name).zip(&object.items) {
        let (mut waiting, mut hides) = (vec![field], false);
        if field.identity().is_none() {
            values.extend(
                (*field != Item::None)
                    .then(|| format!("{name} = {}", sheet.snapshot.line(field, columns / 2))),
            );
            continue;
        }
        while let Some(item) = waiting.pop() {
            match (unmatched.get_mut(item), item.identity()) {
                (Some(count @ 1..), _) => *count -= 1,
                (_, Some(inner)) => {
                    let count = references.entry(inner).or_default();
                    *count += 1;
                    let parts = sheet.snapshot.objects.get(&inner).filter(|_| *count == 1);
                    waiting.extend(parts.into_iter().flat_map(|it: &Object| &it.items));
                }
                _ => hides |= *item != Item::None,
            }
        }
        hidden.extend((hides && elements.items.len() == elements.length).then_some(name));
    }
    let is_private = |(&inner, &count): (&Identity, &usize)| {
        !sheet.is_apart(inner) || sheet.holders(inner) == count && !sheet.is_named(inner)
    };
    references.iter().all(is_private).then_some(())?;
    let hidden =
        (!hidden.is_empty()).then(|| format!("… et d'autres valeurs dans {}", hidden.join(", ")));
    Some((!values.is_empty()).then(|| values.join(", ")).into_iter().chain(hidden).collect())
}
