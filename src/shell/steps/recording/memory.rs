//! Every state that each object has been in, kept as the changes from one to the next.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::diagram::{Identity, Item, Kind, Object, Snapshot};

/// One version in so many is kept whole, so that none takes long to rebuild.
const WHOLE_EVERY: usize = 128;
/// What a new object or a new value costs, with the spare room of its table.
const ENTRY_BYTES: usize = 160;

#[derive(Default)]
pub struct Memory {
    values: IndexSet<Item, FxBuildHasher>,
    histories: FxHashMap<Identity, Vec<Edit>>,
    /// While recording: the objects as they were last noted.
    latest: FxHashMap<Identity, Object>,
    pub bytes: usize,
}

struct Edit {
    step: u32,
    /// `None` when the object goes out of sight. Another may later take its address.
    version: Option<Box<Version>>,
}

struct Version {
    class: Rc<str>,
    kind: Kind,
    length: usize,
    keys: Box<[Piece]>,
    items: Box<[Piece]>,
}

/// Part of a sequence: a run of the version before, or one of [`Memory::values`].
enum Piece {
    Kept { from: u16, count: u16 },
    New(u32),
}

impl Memory {
    pub fn latest(&self, identity: Identity) -> Option<&Object> {
        self.latest.get(&identity)
    }

    /// Notes what an object is from `step` on.
    pub fn note(&mut self, step: u32, identity: Identity, mut object: Object) {
        if self.latest(identity) == Some(&object) {
            return;
        }
        let before = self.latest.remove(&identity);
        if let Some(before) = before.as_ref().filter(|before| before.class == object.class) {
            object.class = Rc::clone(&before.class);
        }
        let edits = self.histories.get(&identity).map_or(0, Vec::len);
        let base = before.filter(|_| !edits.is_multiple_of(WHOLE_EVERY));
        let (keys, items) = base.map(|base| (base.keys, base.items)).unwrap_or_default();
        let version = Version {
            class: Rc::clone(&object.class),
            kind: object.kind,
            length: object.length,
            keys: self.pieces(&keys, &object.keys),
            items: self.pieces(&items, &object.items),
        };
        self.bytes += ENTRY_BYTES * (1 + usize::from(edits == 0))
            + size_of_val(&*version.keys)
            + size_of_val(&*version.items);
        let edit = Edit { step, version: Some(Box::new(version)) };
        self.histories.entry(identity).or_default().push(edit);
        self.latest.insert(identity, object);
    }

    pub fn forget(&mut self, step: u32, identity: Identity) {
        if self.latest.remove(&identity).is_some() {
            self.histories.entry(identity).or_default().push(Edit { step, version: None });
        }
    }

    /// Describes `new` by the runs of `old` that have stayed in place or moved along.
    fn pieces(&mut self, old: &[Item], new: &[Item]) -> Box<[Piece]> {
        let shifts = [0, old.len() as isize - new.len() as isize, 1, -1];
        let (mut pieces, mut at) = (Vec::new(), 0);
        while at < new.len() {
            let mut runs = shifts.iter().filter_map(|&shift| {
                let from = at.checked_add_signed(shift)?;
                let pairs = old.get(from..)?.iter().zip(&new[at..]);
                let count = pairs.take_while(|(old, new)| old == new).count();
                Some((u16::try_from(from).ok()?, u16::try_from(count).ok()?))
            });
            let run = runs.find(|&(_, count)| count > 1);
            pieces.push(match run {
                Some((from, count)) => Piece::Kept { from, count },
                None => Piece::New(self.value(&new[at])),
            });
            at += run.map_or(1, |(_, count)| count.into());
        }
        pieces.into()
    }

    fn value(&mut self, item: &Item) -> u32 {
        let (index, is_new) = self.values.insert_full(item.clone());
        if is_new {
            self.bytes += ENTRY_BYTES
                + match item {
                    Item::Number(text) | Item::Other(text) | Item::Text { start: text, .. } => {
                        text.len()
                    }
                    _ => 0,
                };
        }
        index as u32
    }

    /// The edits of an object up to `step`, and those after it.
    fn edits_around(&self, identity: Identity, step: usize) -> (&[Edit], &[Edit]) {
        let edits = self.histories.get(&identity).map_or(&[][..], Vec::as_slice);
        edits.split_at(edits.partition_point(|edit| edit.step as usize <= step))
    }

    pub fn object(&self, identity: Identity, step: usize) -> Option<Object> {
        let (edits, _) = self.edits_around(identity, step);
        let last = edits.last()?.version.as_ref()?;
        let since_whole = &edits[(edits.len() - 1) / WHOLE_EVERY * WHOLE_EVERY..];
        let rebuild = |part: fn(&Version) -> &[Piece]| {
            let versions = since_whole.iter().filter_map(|edit| edit.version.as_deref());
            let indexes = versions.map(part).fold(Vec::new(), |old, pieces| apply(&old, pieces));
            indexes.into_iter().map(|index| self.values[index as usize].clone()).collect()
        };
        Some(Object {
            class: Rc::clone(&last.class),
            kind: last.kind,
            keys: rebuild(|version| &version.keys),
            items: rebuild(|version| &version.items),
            length: last.length,
        })
    }

    /// Adds to `snapshot` all that `item` reached at `step`.
    pub fn gather(&self, item: &Item, step: usize, snapshot: &mut Snapshot) {
        let mut pending = Vec::from_iter(item.identity());
        while let Some(identity) = pending.pop() {
            if !snapshot.objects.contains_key(&identity)
                && let Some(object) = self.object(identity, step)
            {
                pending.extend(object.keys.iter().chain(&object.items).filter_map(Item::identity));
                snapshot.objects.insert(identity, object);
            }
        }
    }

    pub fn is_edited_at(&self, identity: Identity, step: usize) -> bool {
        self.edits_around(identity, step).0.last().is_some_and(|edit| edit.step as usize == step)
    }

    /// Whether an object changes at all while it is in sight, before `step` or after it.
    pub fn ever_changes(&self, identity: Identity, step: usize) -> bool {
        let earlier = self.edits_around(identity, step).0.iter().nth_back(1);
        earlier.is_some_and(|it| it.version.is_some()) || self.next_change(identity, step).is_some()
    }

    /// The first step after `step` at which an object changes, if it is still in sight.
    pub fn next_change(&self, identity: Identity, step: usize) -> Option<usize> {
        let next = self.edits_around(identity, step).1.first()?;
        next.version.is_some().then_some(next.step as usize)
    }
}

fn apply(old: &[u32], pieces: &[Piece]) -> Vec<u32> {
    let mut new = Vec::with_capacity(old.len());
    for piece in pieces {
        match *piece {
            Piece::Kept { from, count } => new.extend(&old[from.into()..][..count.into()]),
            Piece::New(index) => new.push(index),
        }
    }
    new
}
