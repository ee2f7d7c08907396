//! Values as plain data: what a diagram is drawn from, and what a recorded run keeps.

use std::rc::Rc;

use rustc_hash::FxHashMap;

/// Tells one object from another within a snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Identity(pub u64);

/// What a variable, a cell or an attribute holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    None,
    Bool(bool),
    Int(i64),
    /// Any other number, as Python writes it.
    Number(Rc<str>),
    /// A string. If it is long, only its start.
    Text {
        start: Rc<str>,
        length: usize,
    },
    /// A value with nothing to draw inside, in words: a function, a date, a playing card.
    Other(Rc<str>),
    /// An object. One that the snapshot lacks was beyond its bounds, and is drawn as `…`.
    Ref(Identity),
}

/// One object, without those that it holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub class: Rc<str>,
    pub kind: Kind,
    /// For each item, its key in a dict or its name in a record. For a table, its headers.
    pub keys: Vec<Item>,
    /// The first of them, if there are many.
    pub items: Vec<Item>,
    /// How many items it really has.
    pub length: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    List,
    Tuple,
    Deque,
    Set,
    Dict,
    /// Attributes, whose names are [`Item::Other`].
    Record(Role),
    /// A built-in `Pile`, from the top down.
    Stack,
    /// The cells of a native table, row after row.
    Table,
}

/// What the methods of a record's class say that it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Plain,
    /// `entry` is the attribute at whose end new elements go, if the code leaves no doubt.
    Stack {
        entry: Option<usize>,
    },
    Queue {
        entry: Option<usize>,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub objects: FxHashMap<Identity, Object>,
    /// What only a pupil's methods can tell, where `voir` could safely ask them: the elements of
    /// a stack or a queue, the latest first.
    pub elements: FxHashMap<Identity, Vec<Item>>,
    /// In the same way, what `str` gives for an object.
    pub captions: FxHashMap<Identity, String>,
}

impl Item {
    pub fn identity(&self) -> Option<Identity> {
        if let Self::Ref(identity) = self { Some(*identity) } else { None }
    }

    /// What it spells, if it is the name of an attribute or a short string.
    pub(super) fn name(&self) -> Option<&str> {
        match self {
            Self::Other(name) => Some(name),
            Self::Text { start, length } => (start.chars().count() == *length).then_some(start),
            _ => None,
        }
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self, Self::Int(_) | Self::Number(_))
    }
}

impl Object {
    pub(super) fn is_whole(&self) -> bool {
        self.items.len() == self.length
    }

    pub(super) fn is_sequence(&self) -> bool {
        matches!(self.kind, Kind::List | Kind::Tuple)
    }

    pub fn is_record(&self) -> bool {
        matches!(self.kind, Kind::Record(_))
    }

    /// The objects that it refers to, once for each reference.
    pub fn held(&self) -> impl Iterator<Item = Identity> {
        self.keys.iter().chain(&self.items).filter_map(Item::identity)
    }

    /// Nothing in it can change, so whether it is shared makes no difference.
    pub fn is_constant(&self) -> bool {
        self.kind == Kind::Tuple && self.held().next().is_none()
    }
}

impl Snapshot {
    pub fn object(&self, item: &Item) -> Option<&Object> {
        self.objects.get(&item.identity()?)
    }
}
