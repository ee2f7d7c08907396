//! What every form must know of the whole picture: what is shared, named, changed or drawn already.

use rustc_hash::{FxHashMap, FxHashSet};

use super::excerpt::Excerpt;
use super::line::{ELLIPSIS, Line, bare};
use super::snapshot::{Identity, Item, Kind, Object, Snapshot};
use super::{Axis, Form, Root, View};
use crate::draw::{Ink, fit};

/// The most columns that the names of an object take.
const TAG_COLUMNS: usize = 24;

pub struct Sheet<'a> {
    pub snapshot: &'a Snapshot,
    pub view: &'a View,
    /// How many times other objects refer to each one.
    holders: FxHashMap<Identity, usize>,
    names: FxHashMap<Identity, Vec<&'a Root>>,
    changed: FxHashMap<Identity, Vec<usize>>,
    pub requests: FxHashMap<Identity, Form>,
    pub has_only_boxes: bool,
    /// The objects that no arrow goes to, each with the name or the number that stands for it.
    pub citations: FxHashMap<Identity, String>,
    /// Those that there is no room for.
    pub left_out: FxHashSet<Identity>,
    /// Those that an earlier block shows.
    pub drawn: FxHashSet<Identity>,
}

/// A short text that stands for an item.
#[derive(Clone)]
pub struct Cell {
    pub text: String,
    pub ink: Ink,
    pub cited: Vec<Identity>,
}

impl Cell {
    pub fn new(text: impl Into<String>, ink: Ink) -> Self {
        Self { text: text.into(), ink, cited: Vec::new() }
    }

    pub fn faint(text: impl Into<String>) -> Self {
        Self::new(text, Ink::Faint)
    }
}

/// What becomes of a container that is too wide for its cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overflow {
    OwnBlock,
    Cut,
}

pub enum Content {
    Written(Cell),
    Arrow(Identity),
}

impl<'a> Sheet<'a> {
    pub fn new(snapshot: &'a Snapshot, view: &'a View) -> Self {
        let mut names: FxHashMap<Identity, Vec<&Root>> = FxHashMap::default();
        let mut holders = FxHashMap::default();
        for root in &view.roots {
            let Some(identity) = root.item.identity() else { continue };
            names.entry(identity).or_default().push(root);
            holders.insert(identity, 0);
        }
        let mut waiting = Vec::from_iter(holders.keys().copied());
        while let Some(identity) = waiting.pop() {
            for held in snapshot.objects.get(&identity).into_iter().flat_map(Object::held) {
                *holders.entry(held).or_insert_with(|| {
                    waiting.push(held);
                    0
                }) += 1;
            }
        }
        let mut changed: FxHashMap<Identity, Vec<usize>> = FxHashMap::default();
        view.changed
            .iter()
            .for_each(|&(object, rank)| changed.entry(object).or_default().push(rank));
        Self {
            snapshot,
            view,
            holders,
            names,
            changed,
            requests: FxHashMap::default(),
            has_only_boxes: false,
            citations: FxHashMap::default(),
            left_out: FxHashSet::default(),
            drawn: FxHashSet::default(),
        }
    }

    pub fn columns(&self) -> usize {
        const NARROWEST: usize = 30;
        self.view.columns.max(NARROWEST)
    }

    /// How many rows of items a block may have: more if it has the screen to itself.
    pub fn rows(&self) -> usize {
        if self.names.len() > 1 { 12 } else { 18 }
    }

    /// Whether that object is all there is to draw, and needs no name.
    pub fn is_alone(&self, identity: Identity) -> bool {
        matches!(&*self.view.roots, [root] if root.name.is_empty() && root.item == Item::Ref(identity))
    }

    pub fn holders(&self, identity: Identity) -> usize {
        self.holders.get(&identity).copied().unwrap_or(0)
    }

    pub fn is_named(&self, identity: Identity) -> bool {
        self.names.contains_key(&identity)
    }

    /// Whether nothing but one other object refers to it. It may still have names.
    pub fn is_owned(&self, identity: Identity) -> bool {
        let is_constant = self.snapshot.objects.get(&identity).is_some_and(Object::is_constant);
        is_constant || self.holders(identity) == 1 && !self.drawn.contains(&identity)
    }

    /// Whether it must be drawn once, for itself, rather than spelt out where it is held.
    pub fn is_apart(&self, identity: Identity) -> bool {
        let Some(object) = self.snapshot.objects.get(&identity) else { return false };
        let is_indexed = self.view.indices.iter().any(|index| index.of == Item::Ref(identity));
        self.requests.contains_key(&identity)
            || !object.is_constant()
                && (self.holders(identity) > 1 || self.is_named(identity) || is_indexed)
    }

    /// Its names, and its number if it has one.
    pub fn tag(&self, objects: &[Identity]) -> Option<(String, Ink)> {
        let roots = objects.iter().filter_map(|object| self.names.get(object)).flatten();
        let numbers = objects.iter().filter_map(|object| self.citations.get(object));
        let mut words: Vec<&str> = Vec::new();
        for word in numbers.chain(roots.clone().map(|root| &root.name)) {
            if !word.is_empty() && !words.contains(&&**word) {
                words.push(word);
            }
        }
        let has_ink = |&ink: &Ink| roots.clone().any(|root| root.ink == ink);
        let ink =
            [Ink::Accent, Ink::Plain, Ink::Faint].into_iter().find(has_ink).unwrap_or_default();
        (!words.is_empty())
            .then(|| (fit(&words.join(", "), TAG_COLUMNS.min(self.columns() / 3)), ink))
    }

    /// From now on, it is referred to by a name that only it has, or else by a number.
    pub fn cite(&mut self, identity: Identity) {
        const LONGEST_NAME: usize = 10;
        let is_its_own = |name: &&String| {
            let mut bearers = self.view.roots.iter().filter(|root| root.name == **name);
            (1..=LONGEST_NAME).contains(&name.len())
                && bearers.all(|root| root.item == Item::Ref(identity))
        };
        let name =
            self.names.get(&identity).into_iter().flatten().map(|root| &root.name).find(is_its_own);
        let number = self.citations.values().filter(|word| word.starts_with('#')).count() + 1;
        let word = name.cloned().unwrap_or_else(|| format!("#{number}"));
        self.citations.entry(identity).or_insert(word);
    }

    pub fn citation(&self, identity: Identity) -> Cell {
        let text = match self.citations.get(&identity) {
            // Until the picture is started again, a number of the right width stands in for a new one.
            _ if self.left_out.contains(&identity) => ELLIPSIS.to_owned(),
            word => format!("→ {}", word.map_or("#0", |word| word)),
        };
        Cell { text, ink: Ink::Plain, cited: vec![identity] }
    }

    fn line(&self, item: &Item, columns: usize) -> Line {
        let citation = |identity| self.is_apart(identity).then(|| self.citation(identity).text);
        Line::of(self.snapshot, item, columns, &citation)
    }

    fn cell(&self, line: Line) -> Cell {
        let is_changed = line.entered.iter().any(|object| self.changed.contains_key(object));
        Cell {
            text: line.text,
            ink: if is_changed { Ink::Accent } else { Ink::Plain },
            cited: line.cited,
        }
    }

    /// An item as Python writes it.
    pub fn written(&self, item: &Item, columns: usize) -> Cell {
        self.cell(self.line(item, columns))
    }

    /// An item as a handout writes it in a node: strings bare, and objects by their own text.
    pub fn label(&self, item: &Item, columns: usize) -> Cell {
        let private = item.identity().filter(|&object| !self.is_apart(object));
        let caption = private.and_then(|object| self.snapshot.captions.get(&object));
        match bare(item).or(caption.map(|caption| &**caption)) {
            Some(text) => self.cell(Line::plain(text, columns)),
            None => self.written(item, columns),
        }
    }

    /// An item in a box: a container that nothing else holds is written there.
    pub fn content(&self, item: &Item, columns: usize, overflow: Overflow) -> Content {
        let (Some(identity), Some(_)) = (item.identity(), self.snapshot.object(item)) else {
            return Content::Written(self.written(item, columns));
        };
        let line = self.line(item, columns);
        let is_container = |object| {
            !matches!(
                self.snapshot.objects[object].kind,
                Kind::Record(_) | Kind::Stack | Kind::Table
            )
        };
        if !self.has_only_boxes
            && (!line.is_cut || overflow == Overflow::Cut)
            && line.cited.is_empty()
            && line.entered.iter().all(is_container)
        {
            Content::Written(self.cell(line))
        } else if self.citations.contains_key(&identity) || self.left_out.contains(&identity) {
            Content::Written(self.citation(identity))
        } else {
            Content::Arrow(identity)
        }
    }

    pub fn changes(&self, identity: Identity) -> &[usize] {
        self.changed.get(&identity).map_or(&[], |ranks| ranks)
    }

    /// The cell, highlighted if that item has just changed.
    pub fn marked(&self, cell: Cell, identity: Identity, rank: usize) -> Cell {
        if self.changes(identity).contains(&rank) {
            Cell { ink: Ink::Accent, ..cell }
        } else {
            cell
        }
    }

    /// The variables that index something of that length.
    pub fn pointers(&self, of: &Item, axis: Axis, length: usize) -> Pointers {
        let mut pointers = Pointers::default();
        for index in self.view.indices.iter().filter(|index| index.of == *of && index.axis == axis)
        {
            let (name, spelt_out) = (index.name.clone(), format!("{} = {}", index.name, index.at));
            let rank = if index.at < 0 { index.at.saturating_add(length as i64) } else { index.at };
            match usize::try_from(rank).ok().filter(|&rank| rank < length) {
                Some(rank) => pointers.add(rank, if index.at < 0 { spelt_out } else { name }),
                None => pointers.beyond.push(spelt_out),
            }
        }
        let indexed = of.identity().filter(|_| axis == Axis::Items);
        pointers.wanted.extend(indexed.into_iter().flat_map(|object| self.changes(object)));
        pointers
    }
}

#[derive(Default)]
pub struct Pointers {
    names: Vec<(usize, String)>,
    /// `i = 7`, for each one that is out of range.
    beyond: Vec<String>,
    /// The ranks that are pointed at, or have just changed.
    pub wanted: Vec<usize>,
}

impl Pointers {
    fn add(&mut self, rank: usize, name: String) {
        self.wanted.push(rank);
        self.names.push((rank, name));
    }

    pub fn extend(&mut self, others: Self) {
        self.names.extend(others.names);
        self.beyond.extend(others.beyond);
        self.wanted.extend(others.wanted);
    }

    pub fn at(&self, rank: usize) -> Option<String> {
        let mut names =
            Vec::from_iter(self.names.iter().filter(|it| it.0 == rank).map(|it| &*it.1));
        names.dedup();
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// A rank, after the names that point at it.
    pub fn rank_cell(&self, rank: usize) -> Cell {
        match self.at(rank) {
            Some(names) => Cell::new(format!("{} ► {rank}", fit(&names, 10)), Ink::Red),
            None => Cell::faint(rank.to_string()),
        }
    }

    pub fn remark(&self) -> Option<String> {
        (!self.beyond.is_empty()).then(|| format!("hors limites : {}", self.beyond.join(", ")))
    }

    pub fn excerpt(&self, object: &Object) -> Excerpt<'_> {
        Excerpt { length: object.length, known: object.items.len(), wanted: &self.wanted }
    }
}
