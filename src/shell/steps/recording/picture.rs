//! The objects of a step: which names point to them, which cells are new, and where the indices are.

use rustc_hash::FxHashSet;

use super::field;
use super::frame::{Moment, Owner, named, shown_name};
use super::subscripts::{Path, Subscript};
use crate::diagram::{self, Axis, Index, Item, Kind, Object, Root, View};
use crate::draw::{Ink, Scene};

impl Moment<'_> {
    pub fn picture(&self, columns: usize) -> Scene {
        let indices = self.indices();
        let mut roots = self.roots(&indices);
        // A small screen shows the first ones: the queue of a search matters more than its graph.
        roots.sort_by_cached_key(|root| !self.ever_changes(&root.item));
        if roots.is_empty() {
            return Scene::new();
        }
        let changed = self.edited.iter().flat_map(|(identity, before)| {
            let ranks = changed_ranks(before, &self.snapshot.objects[identity]);
            ranks.into_iter().map(|rank| (*identity, rank))
        });
        diagram::draw(&self.snapshot, &View { roots, changed: changed.collect(), indices, columns })
    }

    fn ever_changes(&self, item: &Item) -> bool {
        let mut reached = FxHashSet::default();
        self.reach(item, &mut reached);
        reached.into_iter().any(|it| self.recording.memory.ever_changes(it, self.step))
    }

    /// The running call and the modules name their objects. A call that waits only names those
    /// that would otherwise not be seen.
    fn roots(&self, indices: &[Index]) -> Vec<Root> {
        let (mut roots, mut reached) = (Vec::<Root>::new(), FxHashSet::default());
        let is_waiting = |&(at, (owner, _)): &(usize, &(Owner, Object))| {
            at > 0 && matches!(owner, Owner::Call(_))
        };
        let (waiting, present): (Vec<_>, Vec<_>) =
            self.scopes.iter().enumerate().partition(is_waiting);
        for (at, (owner, scope)) in present.into_iter().chain(waiting) {
            let before = self.before(owner.identity());
            for (name, item) in named(scope) {
                let is_drawn =
                    item.identity().is_some() || indices.iter().any(|index| index.of == *item);
                let is_rebound = before.as_ref().and_then(|it| field(it, name)) != Some(item);
                let is_taken = roots.iter().any(|root| root.name == name && root.item != *item);
                let (name, ink) = match *owner {
                    _ if !is_drawn => continue,
                    Owner::Call(call) if at > 0 => {
                        if item.identity().is_none_or(|it| reached.contains(&it)) {
                            continue;
                        }
                        let rank = self.recording.calls[call as usize].rank;
                        (format!("{name} (appel {rank})"), Ink::Faint)
                    }
                    _ if is_taken => (format!("{name} (globale)"), Ink::Faint),
                    _ if is_rebound => (shown_name(name).to_owned(), Ink::Accent),
                    _ => (name.to_owned(), Ink::Plain),
                };
                self.reach(item, &mut reached);
                roots.push(Root { name, item: item.clone(), ink });
            }
        }
        roots
    }

    fn indices(&self) -> Vec<Index> {
        let routine = self.recording.routine_of(self.recording.call_at(self.step));
        let mut indices: Vec<Index> = Vec::new();
        for index in routine.subscripts.iter().filter_map(|it| self.index(it)) {
            let is_same =
                |it: &Index| (&it.name, &it.of, it.axis) == (&index.name, &index.of, index.axis);
            if !indices.iter().any(is_same) {
                indices.push(index);
            }
        }
        indices
    }

    fn index(&self, Subscript { sequence, index, is_column }: &Subscript) -> Option<Index> {
        let (of, &Item::Int(at)) = (self.lookup(sequence)?, self.lookup(index)?) else {
            return None;
        };
        let is_sequence = match of {
            Item::Ref(identity) => {
                let kind = self.snapshot.objects.get(identity)?.kind;
                matches!(kind, Kind::List | Kind::Tuple | Kind::Deque)
            }
            _ => matches!(of, Item::Text { .. }) && !is_column,
        };
        let axis = if *is_column { Axis::Columns } else { Axis::Items };
        let name = index.last()?.to_string();
        is_sequence.then(|| Index { name, of: of.clone(), at, axis })
    }

    fn lookup(&self, path: &Path) -> Option<&Item> {
        let (name, attributes) = path.split_first()?;
        attributes.iter().try_fold(self.lookup_variable(name)?, |item, attribute| {
            field(self.snapshot.objects.get(&item.identity()?)?, attribute)
        })
    }
}

/// The items that are new. Those that have only moved along are not.
fn changed_ranks(before: &Object, now: &Object) -> Vec<usize> {
    let entries = |object: &Object| -> Vec<(Option<Item>, Item)> {
        let keys = object.keys.iter().cloned().map(Some).chain(std::iter::repeat(None));
        keys.zip(object.items.iter().cloned()).collect()
    };
    let (old, new) = (entries(before), entries(now));
    if now.kind == Kind::Set || !now.keys.is_empty() {
        let old = FxHashSet::from_iter(old);
        return (0..new.len()).filter(|&rank| !old.contains(&new[rank])).collect();
    }
    if before.length == now.length {
        return (0..new.len().min(old.len())).filter(|&rank| old[rank] != new[rank]).collect();
    }
    let is_same = |(old, new): &(_, _)| old == new;
    let start = old.iter().zip(&new).take_while(is_same).count();
    let added = now.length.saturating_sub(before.length);
    (start..new.len().min(start + added)).collect()
}
