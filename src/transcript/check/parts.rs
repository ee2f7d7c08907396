//! Reads a page as a series of exercises, whose statements come before their corrections.
//!
//! In the order of the page, the examples of "write `recherche`" would run the `recherche` of an
//! earlier exercise. So a page that fails that way is run a second time, with such names set aside.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::doubt::{Doubt, Taint};
use super::plan::{Item, Plan};
use super::session::Session;
use crate::shell::outline::Name;
use crate::transcript::document::{Cue, Document};

/// A name whose definition no longer holds from some point of the page.
pub(super) struct Lapse {
    name: Name,
    /// Whether the page leaves its new definition to the pupil.
    is_requested: bool,
}

#[derive(Default)]
pub(super) struct Lapses {
    /// By the item that they come before.
    before: HashMap<usize, Vec<Lapse>>,
    /// For each name, the parts that leave it to the pupil, in order.
    exercises: HashMap<Name, Vec<Range<usize>>>,
}

impl Lapses {
    pub fn of(document: &Document, plan: &Plan) -> Self {
        let mut lapses = Self::default();
        let mut earlier: HashSet<&str> = HashSet::new();
        for part in parts(document, plan) {
            let defined = part.definitions(plan);
            for name in defined.keys().filter(|name| earlier.contains(*name)) {
                lapses.add(part.items.start, name, false);
            }
            for &(at, name) in &part.requests {
                match defined.get(name) {
                    Some(&(first, last)) if first < at && at <= last => lapses.add(at, name, false),
                    None if earlier.contains(name) => lapses.add(at, name, true),
                    _ => {}
                }
            }
            for &at in &part.extensions {
                let next =
                    plan.items[at..part.items.end].iter().find(|item| item.is_definition_block());
                let class =
                    next.filter(|item| item.flaw.is_none() && item.code.starts_with("class"));
                class
                    .into_iter()
                    .flat_map(|item| &item.names.binds)
                    .for_each(|name| lapses.add(at, name, false));
            }
            for name in part.left_to_the_pupil(plan) {
                lapses.exercises.entry(name.into()).or_default().push(part.items.clone());
            }
            earlier.extend(defined.into_keys());
        }
        lapses
    }

    fn add(&mut self, position: usize, name: &str, is_requested: bool) {
        self.before.entry(position).or_default().push(Lapse { name: name.into(), is_requested });
    }

    pub fn is_empty(&self) -> bool {
        self.before.is_empty() && self.exercises.values().all(|parts| parts.len() < 2)
    }

    /// When two exercises ask for `name`, the correction of one does not answer the other.
    pub fn lets_borrow(&self, name: &str, definition: usize, position: usize) -> bool {
        let parts = self.exercises.get(name).map_or(&[][..], Vec::as_slice);
        let exercise = |index| {
            parts
                .get(parts.partition_point(|part| part.end <= index))
                .filter(|part| part.contains(&index))
        };
        exercise(definition).zip(exercise(position)).is_none_or(|(theirs, ours)| theirs == ours)
    }
}

/// The items between two headings.
struct Part<'d> {
    items: Range<usize>,
    /// The names that its prose asks for, each with the item that follows the request.
    requests: Vec<(usize, &'d str)>,
    /// The items that follow a request for a method.
    extensions: Vec<usize>,
}

fn parts<'d>(document: &'d Document, plan: &'d Plan) -> Vec<Part<'d>> {
    let first = plan.items.partition_point(|item| item.is_supplied);
    let starting_at = |start| Part {
        items: start..plan.items.len(),
        requests: Vec::new(),
        extensions: Vec::new(),
    };
    let (mut parts, mut part) = (Vec::new(), starting_at(first));
    for (step, cue) in &document.cues {
        let position = first + plan.items[first..].partition_point(|item| item.step < *step);
        match cue {
            Cue::Part => {
                part.items.end = position;
                parts.push(std::mem::replace(&mut part, starting_at(position)));
            }
            Cue::Request(name) => part.requests.push((position, name)),
            Cue::UnnamedRequest => {
                let example = plan.items.get(position).filter(|item| item.example.is_some());
                let calls = example.into_iter().flat_map(|item| &item.names.calls);
                part.requests.extend(calls.map(|name| (position, &**name)));
            }
            Cue::Extension => part.extensions.push(position),
            Cue::Error(_) | Cue::Print => {}
        }
    }
    parts.push(part);
    parts
}

impl<'d> Part<'d> {
    /// For each function or class that its blocks give in full, where they do so first and last.
    fn definitions(&self, plan: &'d Plan) -> HashMap<&'d str, (usize, usize)> {
        let is_full = |item: &Item| item.is_definition_block() && item.flaw.is_none();
        let mut defined = HashMap::new();
        for index in self.items.clone().filter(|&index| is_full(&plan.items[index])) {
            for name in &plan.items[index].names.binds {
                defined.entry(&**name).or_insert((index, index)).1 = index;
            }
        }
        defined
    }

    fn left_to_the_pupil(&self, plan: &'d Plan) -> HashSet<&'d str> {
        let drafts = plan.items[self.items.clone()].iter().filter(|item| item.flaw.is_some());
        let drafted = drafts.flat_map(|item| &item.names.binds).map(|name| &**name);
        drafted.chain(self.requests.iter().map(|&(_, name)| name)).collect()
    }
}

impl Session<'_> {
    /// Sets aside the definitions that lapse before the current item.
    pub(super) fn apply_lapses(&mut self) {
        let line = *self.plan.items[self.position].lines.start();
        for Lapse { name, is_requested } in
            self.lapses.before.get(&self.position).into_iter().flatten()
        {
            if let Some(known) = self.known.get_mut(name).filter(|known| !known.is_supplied) {
                known.is_draft = !is_requested;
                known.taint =
                    is_requested.then(|| Taint { doubt: Doubt::Requested(name.clone()), line });
            }
        }
    }
}
