//! Follows doubts from name to name: what some code depends on, and what it passes on.

use std::collections::{HashSet, VecDeque};
use std::time::Duration;

use super::doubt::{Doubt, Taint};
use super::plan::Item;
use super::session::{Known, Session};
use crate::shell::inspect::Fallback;
use crate::shell::outline::{Name, Outline, Role};
use crate::source;

/// Their answers differ from one Python, or one run, to the next.
const INTROSPECTORS: [&str; 5] = ["dir", "globals", "hash", "help", "locals"];
/// How many functions are followed from one example, nearest first, so that time stays linear.
const MAX_FOLLOWED: usize = 128;

/// What some code depends on, through the functions that it may call.
#[derive(Default)]
pub(super) struct Dependencies {
    pub taint: Option<Taint>,
    /// A built-in of pupitre that the page may have meant to define.
    pub stand_in: Option<Name>,
    pub introspector: Option<Name>,
    /// How many functions and classes of the page it uses.
    pub definitions: usize,
    /// Whether its result may follow the order of a set.
    pub walks_a_set: bool,
    pub reads_clock: bool,
    pub changes: Vec<Name>,
}

impl Dependencies {
    pub fn add(&mut self, taint: Option<Taint>) {
        self.taint = self.taint.take().or(taint);
    }

    /// Code with holes often loops for ever, and its result is no use anyway.
    pub fn time_limit(&self, usual: Duration) -> Duration {
        let has_hole = self.taint.as_ref().is_some_and(|taint| taint.doubt == Doubt::Hole);
        if has_hole { usual / 10 } else { usual }
    }
}

impl Session<'_> {
    /// Follows the names that `item` reads, and borrows from later in the page those that lack.
    pub(super) fn supply(&mut self, item: &Item) -> Dependencies {
        let names = &item.names;
        let is_set = |name: &Name| &**name == "set" || self.shell.holds_set(name);
        let mut found = Dependencies {
            walks_a_set: names.has_set || names.reads.iter().any(is_set),
            ..Dependencies::default()
        };
        let mut pending: VecDeque<(&Name, &Item)> =
            names.reads.iter().map(|name| (name, item)).collect();
        if item.role != Role::Definition {
            pending.extend(names.reads_later.iter().map(|name| (name, item)));
            found.changes.extend(names.changes.iter().cloned());
        }
        // The page may be showing that a name is not defined yet.
        let may_borrow = !item.is_supplied
            && !item.example.is_some_and(|example| example.shows_exception("NameError"));
        let mut seen = HashSet::new();
        while let Some((name, reader)) = pending.pop_front() {
            if !seen.insert(name) {
                continue;
            }
            if may_borrow && !(names.binds.contains(name) && item.role == Role::Other) {
                self.borrow(name, reader.names.calls.contains(name));
            }
            if let Some(index) =
                self.note(name, reader, &mut found).filter(|_| found.definitions < MAX_FOLLOWED)
            {
                let definition = &self.plan.items[index];
                pending.extend(definition.names.reads_later.iter().map(|name| (name, definition)));
                found.changes.extend(definition.names.changes.iter().cloned());
                found.walks_a_set |= definition.code.contains("list(set(");
                found.definitions += 1;
            }
        }
        found
    }

    /// Adds the doubts that `name` carries, and returns its definition.
    fn note(&self, name: &Name, reader: &Item, found: &mut Dependencies) -> Option<usize> {
        found.reads_clock |= matches!(&**name, "time" | "perf_counter");
        if let Some(known) = self.known.get(name) {
            found.add(known.taint.clone());
            found.stand_in = found.stand_in.take().or_else(|| known.stand_in.clone());
            return known.definition;
        }
        // Supplied code that relies on a built-in has chosen it.
        if reader.is_supplied || self.shell.is_bound(name) {
            return None;
        }
        if INTROSPECTORS.contains(&&**name) {
            found.introspector = Some(name.clone());
        } else if !self.plan.has_commands && self.shell.fallback(name) == Some(Fallback::Product) {
            found.stand_in.get_or_insert_with(|| name.clone());
        }
        None
    }

    /// Notes what a statement that ran to its end has bound, and passes its doubts on.
    pub(super) fn record(&mut self, index: usize, dependencies: &Dependencies) {
        let item = &self.plan.items[index];
        let Dependencies { taint, stand_in, changes, .. } = dependencies;
        if let Some(taint) = taint {
            self.distrust(changes, taint);
        }
        let hole =
            || item.names.has_hole.then(|| Taint { doubt: Doubt::Hole, line: *item.lines.start() });
        for name in &item.names.binds {
            let known = Known {
                definition: (item.role == Role::Definition).then_some(index),
                assignment: matches!(item.role, Role::Assignment | Role::Other).then_some(index),
                taint: taint.clone().or_else(hole),
                stand_in: stand_in.clone(),
                is_draft: item.names.has_hole && item.role == Role::Definition,
                is_supplied: item.is_supplied && item.role != Role::Other,
            };
            self.known.insert(name.clone(), known);
            for other in item
                .names
                .reads
                .iter()
                .filter(|other| *other != name && self.shell.holds_mutable(other))
            {
                if self.shell.are_aliases(name, other) {
                    self.aliases.entry(name.clone()).or_default().insert(other.clone());
                    self.aliases.entry(other.clone()).or_default().insert(name.clone());
                }
            }
        }
        if item.role == Role::Import && !item.is_supplied {
            self.distrust_unfinished_modules(item);
        }
    }

    /// An exercise's module may be left for the pupil to complete.
    fn distrust_unfinished_modules(&mut self, import: &Item) {
        let texts = self.sandbox().modules.iter().filter_map(|bytes| source::decode(bytes).ok());
        let outlines = texts.filter_map(|decoded| {
            Outline::of_program(&source::normalize_line_ends(&decoded.text)).ok()
        });
        let unfinished = outlines
            .flat_map(|outline| outline.statements)
            .filter(|s| s.names.has_hole || s.names.has_empty_function);
        let mut names: Vec<Name> = unfinished.flat_map(|statement| statement.names.binds).collect();
        if !names.is_empty() && import.code.starts_with("import") {
            names = import.names.binds.iter().cloned().collect();
        } else {
            names.retain(|name| import.names.binds.contains(name) || import.names.binds.is_empty());
        }
        for name in names {
            let taint = Some(Taint { doubt: Doubt::Hole, line: *import.lines.start() });
            self.known.insert(name, Known { taint, is_draft: true, ..Known::default() });
        }
    }

    /// Distrusts whatever a statement should have bound or changed.
    pub(super) fn record_failure(
        &mut self,
        item: &Item,
        dependencies: &Dependencies,
        cause: Taint,
    ) {
        let taint = dependencies.taint.clone().unwrap_or(cause);
        self.distrust(&dependencies.changes, &taint);
        for name in &item.names.binds {
            // A missing module's function may well be in the page, earlier or later.
            if item.role != Role::Import || !self.shell.is_bound(name) {
                let is_draft = matches!(item.role, Role::Import | Role::Definition);
                self.known.insert(
                    name.clone(),
                    Known { taint: Some(taint.clone()), is_draft, ..Known::default() },
                );
            }
        }
    }

    /// Taints the variables among `names` whose value can change, and their aliases.
    pub(super) fn distrust<'n>(
        &mut self,
        names: impl IntoIterator<Item = &'n Name>,
        taint: &Taint,
    ) {
        let mut pending: Vec<Name> = names.into_iter().cloned().collect();
        while let Some(name) = pending.pop() {
            if self.definition_of(&name).is_none() && self.shell.holds_mutable(&name) {
                let aliases = self.aliases.remove(&name).unwrap_or_default();
                pending.extend(
                    aliases.into_iter().filter(|alias| self.shell.are_aliases(alias, &name)),
                );
                self.known.entry(name).or_default().taint.get_or_insert_with(|| taint.clone());
            }
        }
    }
}
