//! The picture of any values: a [`Snapshot`] is read from them, each object gets a form, and the
//! resulting blocks are arranged and joined by arrows.
//!
//! Only [`read`] sees the machine, and it runs none of the pupil's code. The rest is a pure
//! function of plain data, so a recorded step is drawn as a live value is. A form takes an object
//! only if it loses nothing of it, and whatever a picture has no room for is marked with `…`.

mod arrange;
mod block;
mod excerpt;
mod forms;
mod line;
pub mod read;
mod sheet;
mod snapshot;

pub use snapshot::{Identity, Item, Kind, Object, Role, Snapshot};

use self::sheet::Sheet;
use crate::draw::{Ink, Scene};

/// What to draw of a snapshot.
#[derive(Default)]
pub struct View {
    pub roots: Vec<Root>,
    /// The items that have just changed, each by its object and its rank there.
    pub changed: Vec<(Identity, usize)>,
    pub indices: Vec<Index>,
    /// The width to fit.
    pub columns: usize,
}

/// A value to draw. Its name may be empty.
pub struct Root {
    pub name: String,
    pub item: Item,
    pub ink: Ink,
}

/// A variable that is written by the cell that it indexes.
pub struct Index {
    pub name: String,
    /// A sequence, a grid or a string.
    pub of: Item,
    pub at: i64,
    pub axis: Axis,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Items,
    /// The `j` of `m[i][j]`, where it indexes `m`.
    Columns,
}

/// A way of drawing that can be asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Boxes,
    Graph,
    Grid,
    List,
    Table,
    Tree,
}

/// Why a value cannot take a form, in French.
pub struct Misfit(pub String);

pub fn draw(snapshot: &Snapshot, view: &View) -> Scene {
    arrange::draw(Sheet::new(snapshot, view))
}

/// Draws each root in that form, or else the one attribute of it that can take the form.
pub fn draw_as(snapshot: &Snapshot, view: &View, form: Form) -> Result<Scene, Misfit> {
    let mut sheet = Sheet::new(snapshot, view);
    sheet.has_only_boxes = form == Form::Boxes;
    for root in view.roots.iter().filter(|_| form != Form::Boxes) {
        let taker = forms::taker(&sheet, &root.item, form)?;
        sheet.requests.extend(taker.map(|identity| (identity, form)));
    }
    Ok(arrange::draw(sheet))
}

/// Whether it is a stack, a queue, a linked list or a tree.
pub fn is_structure(snapshot: &Snapshot, item: &Item) -> bool {
    snapshot.object(item).is_some_and(|object| match object.kind {
        Kind::Stack | Kind::Record(Role::Stack { .. } | Role::Queue { .. }) => true,
        _ => forms::is_linked(snapshot, item),
    })
}
