//! The ways of drawing an object, and the choice among them.
//!
//! Unasked, a form takes an object only if there is no doubt that it is meant. The plain forms,
//! a row of cells and a box of entries, take anything.

mod cells;
mod chain;
mod entries;
mod graph;
mod grid;
mod links;
mod structure;
mod table;
mod tree;
mod vessels;

use self::links::Links;
use super::block::Block;
use super::sheet::Sheet;
use super::snapshot::{Identity, Item, Kind, Object, Snapshot};
use super::{Form, Misfit};
use crate::draw::{Scene, at, fit, width};

/// The most columns that an element takes in a node or in a cell.
const LABEL_COLUMNS: usize = 24;

/// An object to be drawn, and the room for it.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub sheet: &'a Sheet<'a>,
    pub identity: Identity,
    pub object: &'a Object,
    pub columns: usize,
    /// The form was asked for, so doubts do not count.
    pub is_requested: bool,
}

impl<'a> Subject<'a> {
    fn new(sheet: &'a Sheet, identity: Identity, columns: usize) -> Self {
        Self {
            sheet,
            identity,
            object: &sheet.snapshot.objects[&identity],
            columns,
            is_requested: false,
        }
    }

    fn item(self) -> Item {
        Item::Ref(self.identity)
    }

    fn label_columns(self) -> usize {
        LABEL_COLUMNS.min(self.columns / 2)
    }
}

pub fn draw(sheet: &Sheet, identity: Identity, columns: usize) -> Block {
    let subject = Subject::new(sheet, identity, columns);
    let special = match sheet.requests.get(&identity) {
        Some(&form) => requested(subject, form).ok(),
        None if subject.object.kind == Kind::Table => table::draw(subject),
        None if sheet.has_only_boxes => None,
        None => structure::draw(subject)
            .or_else(|| grid::draw(subject))
            .or_else(|| linked(subject))
            .or_else(|| table::draw(subject))
            .or_else(|| graph::draw(subject).ok()),
    };
    special.unwrap_or_else(|| plain(subject))
}

fn plain(subject: Subject) -> Block {
    cells::draw(subject).unwrap_or_else(|| entries::draw(subject))
}

fn linked(subject: Subject) -> Option<Block> {
    let links = Links::of(subject.sheet.snapshot, &subject.item(), subject.is_requested)?;
    chain::draw(subject, &links).or_else(|| tree::draw(subject, &links))
}

pub fn is_linked(snapshot: &Snapshot, item: &Item) -> bool {
    Links::of(snapshot, item, false).is_some()
}

fn requested(subject: Subject, form: Form) -> Result<Block, Misfit> {
    let subject = Subject { is_requested: true, ..subject };
    let links = || Links::of(subject.sheet.snapshot, &subject.item(), true);
    let block = match form {
        Form::Graph => return graph::draw(subject),
        Form::Grid => grid::draw(subject),
        Form::Table => table::draw(subject),
        Form::Tree => links()
            .and_then(|links| tree::draw(subject, &links))
            .or_else(|| tree::implicit(subject)),
        Form::List if subject.object.is_record() => {
            links().and_then(|links| chain::draw(subject, &links))
        }
        Form::List | Form::Boxes => Some(plain(subject)),
    };
    block.ok_or_else(|| needs(form))
}

fn needs(form: Form) -> Misfit {
    Misfit(String::from(match form {
        Form::Graph => "il faut des listes d'adjacence, une matrice carrée ou une liste d'arêtes",
        Form::Grid => {
            "il faut une liste de lignes, qui soient des listes, des tuples ou des chaînes"
        }
        Form::Table => "il faut des lignes qui aient toutes les mêmes colonnes",
        Form::Tree => {
            "il faut des nœuds liés à leurs enfants, un dictionnaire des enfants ou un tas rangé dans une liste"
        }
        Form::List | Form::Boxes => "il faut une séquence, ou des maillons liés chacun au suivant",
    }))
}

/// The object that takes the form: this one, or one of its attributes. A string needs none.
pub fn taker(sheet: &Sheet, item: &Item, form: Form) -> Result<Option<Identity>, Misfit> {
    let attempt =
        |item: &Item| match item.identity().filter(|_| sheet.snapshot.object(item).is_some()) {
            Some(identity) => requested(Subject::new(sheet, identity, sheet.columns()), form)
                .map(|_| Some(identity)),
            None => Err(needs(form)),
        };
    if matches!((item, form), (Item::Text { .. }, Form::List)) {
        return Ok(None);
    }
    attempt(item).or_else(|misfit| {
        let record = sheet.snapshot.object(item).filter(|object| object.is_record());
        let fields = record.into_iter().flat_map(|it| &it.items);
        fields.rev().find_map(|field| attempt(field).ok()).ok_or(misfit)
    })
}

/// The roots that are no objects: `i = 3`, or the cells of a string.
pub fn atoms(sheet: &Sheet) -> Scene {
    let (mut scene, mut words) = (Scene::new(), Vec::new());
    for root in sheet.view.roots.iter().filter(|root| sheet.snapshot.object(&root.item).is_none()) {
        let name = if root.name.is_empty() {
            String::new()
        } else {
            format!("{} = ", fit(&root.name, sheet.columns() / 3))
        };
        let (y, room) = (scene.height(), sheet.columns() - width(&name));
        let is_indexed = sheet.view.indices.iter().any(|index| index.of == root.item);
        let text = sheet.snapshot.line(&root.item, room);
        match cells::of_string(sheet, &root.item, room).filter(|_| is_indexed || name.is_empty()) {
            Some(block) => {
                scene.text(at(0, y + block.entry().y), &name, root.ink);
                scene.place(at(width(&name), y), block.scene);
            }
            None => scene.text(at(0, y), &format!("{name}{text}"), root.ink),
        }
        words.push(format!("{name}{text}."));
    }
    scene.description = (!words.is_empty()).then(|| words.join(" "));
    scene
}
