//! Reads a page as a series of exercises, whose statements come before their corrections.
//!
//! In the order of the page, the examples of "write `recherche`" would run the `recherche` of an
//! earlier exercise. So a page that fails that way is run a second time, with such names set aside.

use std::collections::{HashMap, HashSet};

use super::doubt::{Doubt, Taint};
use super::plan::{Item, Plan};
use super::session::Session;
use crate::shell::outline::{Name, Role};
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
    /// For the correction of an exercise, where that exercise starts: it answers no earlier one.
    corrections: HashMap<usize, usize>,
}

impl Lapses {
    pub fn of(document: &Document, plan: &Plan) -> Self {
        let first = plan.items.partition_point(|item| item.is_supplied);
        let position =
            |step: usize| first + plan.items[first..].partition_point(|item| item.step < step);
        let cues = || document.cues.iter().map(|(step, cue)| (position(*step), cue));
        let mut starts: Vec<usize> =
            cues().filter(|(_, cue)| **cue == Cue::Part).map(|(start, _)| start).collect();
        starts.insert(0, first);
        starts.push(plan.items.len());
        let mut requests = cues()
            .filter_map(
                |(at, cue)| if let Cue::Request(name) = cue { Some((at, name)) } else { None },
            )
            .peekable();
        let mut lapses = Self::default();
        let mut earlier: HashSet<&str> = HashSet::new();
        for part in starts.windows(2) {
            // For each name that the part defines, where it does so first and last.
            let mut defined: HashMap<&str, (usize, usize)> = HashMap::new();
            for (index, name) in (part[0]..part[1])
                .filter_map(|index| Some((index, defined_name(&plan.items[index])?)))
            {
                defined.entry(name).or_insert((index, index)).1 = index;
            }
            for name in defined.keys().filter(|name| earlier.contains(*name)) {
                lapses.add(part[0], name, false);
            }
            let drafts = plan.items[part[0]..part[1]].iter().filter(|item| item.flaw.is_some());
            let mut asked: Vec<&str> =
                drafts.flat_map(|item| &item.names.binds).map(|name| &**name).collect();
            while let Some((at, name)) = requests.next_if(|(at, _)| *at < part[1]) {
                asked.push(name);
                match defined.get(name.as_str()) {
                    Some(&(first, last)) if first < at && at <= last => lapses.add(at, name, false),
                    None if earlier.contains(name.as_str()) => lapses.add(at, name, true),
                    _ => {}
                }
            }
            let corrections =
                asked.into_iter().filter_map(|name| Some((defined.get(name)?.0, part[0])));
            lapses.corrections.extend(corrections.filter(|&(_, start)| start > first));
            earlier.extend(defined.into_keys());
        }
        lapses
    }

    fn add(&mut self, position: usize, name: &str, is_requested: bool) {
        self.before.entry(position).or_default().push(Lapse { name: name.into(), is_requested });
    }

    pub fn is_empty(&self) -> bool {
        self.before.is_empty() && self.corrections.is_empty()
    }

    /// Whether the item at `position` may borrow this definition.
    pub fn lets_borrow(&self, definition: usize, position: usize) -> bool {
        self.corrections.get(&definition).is_none_or(|&start| start <= position)
    }
}

/// The function or class that a block gives in full.
fn defined_name<'i>(item: &'i Item) -> Option<&'i Name> {
    item.names
        .binds
        .first()
        .filter(|_| item.role == Role::Definition && item.example.is_none() && item.flaw.is_none())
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
