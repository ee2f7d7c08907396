//! Decides which of a page's definitions are in force, and which names are not to be trusted.

use std::collections::HashSet;
use std::time::Duration;

use super::doubt::{Doubt, Taint};
use super::plan::Item;
use super::session::{Known, Problem, Session};
use crate::shell::inspect::Fallback;
use crate::shell::outline::{Name, Outline, Role};
use crate::source;

/// Running these from a definition block would run the page's examples a first time.
const TEST_RUNNERS: [&str; 3] = ["doctest", "testmod", "unittest"];
/// Their answers differ from one Python, or one run, to the next.
const INTROSPECTORS: [&str; 6] = ["dir", "getsizeof", "globals", "hash", "help", "locals"];

/// What some code depends on, through the functions that it may call.
#[derive(Default)]
pub(super) struct Dependencies {
    pub taint: Option<Taint>,
    /// A built-in of pupitre that the page may have meant to define.
    pub stand_in: Option<Name>,
    pub introspector: Option<Name>,
    /// Whether it uses a function or a class of the page.
    pub uses_definition: bool,
    /// Whether its result may follow the order of a set.
    pub walks_a_set: bool,
    pub changes: Vec<Name>,
}

impl Session<'_> {
    /// Meets a statement of a block, in the order of the page.
    pub(super) fn meet(&mut self, index: usize) {
        let item = &self.plan.items[index];
        let runs_tests = item.role == Role::Other
            && TEST_RUNNERS.iter().any(|name| item.names.reads.contains(*name));
        let is_in_force =
            item.names.binds.iter().any(|name| self.definition_of(name) == Some(index));
        if item.role == Role::Main || runs_tests || is_in_force || self.is_overridden(item) {
            return;
        }
        match &item.flaw {
            Some(flaw) => self.meet_draft(index, flaw.clone()),
            None => self.load(index),
        }
    }

    /// Whether a supplied definition takes this one's place.
    pub(super) fn is_overridden(&self, item: &Item) -> bool {
        let is_supplied = |name: &Name| self.known.get(name).is_some_and(|known| known.is_supplied);
        let defines = matches!(item.role, Role::Definition | Role::Import)
            || item.role == Role::Assignment && item.example.is_none();
        defines
            && !item.is_supplied
            && !item.names.binds.is_empty()
            && item.names.binds.iter().all(is_supplied)
    }

    pub(super) fn definition_of(&self, name: &str) -> Option<usize> {
        self.known.get(name)?.definition
    }

    /// A statement with holes or that does not parse.
    fn meet_draft(&mut self, index: usize, flaw: Doubt) {
        let plan = self.plan;
        let item = &plan.items[index];
        let taint = Taint { doubt: flaw, line: *item.lines.start() };
        if let Some(error) = &item.syntax_error {
            let line = taint.line
                + item
                    .code
                    .get(..error.span.range().start)
                    .map_or(0, |code| code.matches('\n').count());
            self.problems.push(Problem { line, error: format!("SyntaxError: {}", error.message) });
        }
        if let Some(class) = item.class.as_ref().and_then(|class| self.known.get_mut(class)) {
            class.taint.get_or_insert_with(|| taint.clone());
        }
        if taint.doubt == Doubt::Hole
            && item.names.binds.iter().any(|name| self.restates(item, name, index))
        {
            return;
        }
        if item.role == Role::Definition && item.syntax_error.is_none() {
            self.load(index);
        }
        if item.role != Role::Definition {
            self.distrust(&item.names.changes, &taint);
        }
        for name in &item.names.binds {
            let known = self.known.entry(name.clone()).or_default();
            *known = Known {
                taint: Some(taint.clone()),
                is_draft: true,
                definition: known.definition,
                ..Known::default()
            };
        }
    }

    /// Whether a draft only sets again, as an exercise, a function that the page has already given.
    fn restates(&self, draft: &Item, name: &str, index: usize) -> bool {
        let header = |item: &Item| item.code.lines().next().map(|line| line.replace(' ', ""));
        let given = self
            .known
            .get(name)
            .filter(|known| known.taint.is_none())
            .and_then(|known| known.definition);
        given.is_some_and(|given| header(&self.plan.items[given]) == header(draft))
            && self.plan.later_definition(name, index).is_none()
    }

    /// Runs a statement silently, after the later definitions that it needs.
    pub(super) fn load(&mut self, index: usize) {
        let item = &self.plan.items[index];
        self.loaded.insert(index);
        let dependencies = stacker::maybe_grow(256 << 10, 2 << 20, || self.supply(item));
        let run = self.run_silently(item, self.time_limit_for(&dependencies));
        let Some(problem) = run.problem(item) else {
            if let (Some(class), Some(method)) = (&item.class, item.names.binds.first()) {
                self.run(&format!("{class}.{method} = {method}"));
            }
            return self.record(index, &dependencies);
        };
        let doubt = run.doubt.unwrap_or_else(|| Doubt::Broken(problem.error.clone()));
        self.record_failure(item, &dependencies, Taint { doubt, line: *item.lines.start() });
        self.problems.push(problem);
    }

    /// Code with holes often loops for ever, and its result is no use anyway.
    pub(super) fn time_limit_for(&self, dependencies: &Dependencies) -> Duration {
        let has_hole = dependencies.taint.as_ref().is_some_and(|taint| taint.doubt == Doubt::Hole);
        if has_hole { self.time_limit / 10 } else { self.time_limit }
    }

    /// Follows the names that `item` reads, and borrows from later in the page those that lack.
    pub(super) fn supply(&mut self, item: &Item) -> Dependencies {
        let plan = self.plan;
        let mut found = Dependencies::default();
        let mut seen: HashSet<&Name> = HashSet::new();
        let mut pending: Vec<(&Name, &Item)> =
            item.names.reads.iter().map(|name| (name, item)).collect();
        if item.role != Role::Definition {
            pending.extend(item.names.reads_later.iter().map(|name| (name, item)));
            found.changes.extend(item.names.changes.iter().cloned());
        }
        found.walks_a_set = item.names.has_set
            || item.names.reads.iter().any(|name| &**name == "set" || self.shell.holds_set(name));
        // The page may be showing that a name is not defined yet.
        let may_borrow = !item.is_supplied
            && !item.example.is_some_and(|example| example.shows_exception("NameError"));
        while let Some((name, reader)) = pending.pop() {
            if !seen.insert(name) {
                continue;
            }
            if may_borrow && !(item.names.binds.contains(name) && item.role == Role::Other) {
                self.borrow(name, reader.names.calls.contains(name));
            }
            let Some(known) = self.known.get(name) else {
                self.note_built_in(name, &mut found);
                continue;
            };
            found.taint = found.taint.or_else(|| known.taint.clone());
            found.stand_in = found.stand_in.or_else(|| known.stand_in.clone());
            if let Some(definition) = known.definition.map(|index| &plan.items[index]) {
                pending.extend(definition.names.reads_later.iter().map(|name| (name, definition)));
                found.changes.extend(definition.names.changes.iter().cloned());
                found.uses_definition = true;
                found.walks_a_set |= definition.code.contains("list(set(");
            }
        }
        found
    }

    fn note_built_in(&self, name: &Name, found: &mut Dependencies) {
        if INTROSPECTORS.contains(&&**name) {
            found.introspector = Some(name.clone());
        } else if !self.plan.has_commands && self.shell.fallback(name) == Some(Fallback::Product) {
            found.stand_in.get_or_insert_with(|| name.clone());
        }
    }

    /// Loads the next complete definition of `name`, if it has none yet.
    fn borrow(&mut self, name: &Name, is_called: bool) {
        if self.known.get(name).map_or_else(|| self.shell.is_bound(name), |known| !known.is_draft) {
            return;
        }
        let plan = self.plan;
        let Some(index) = plan.later_definition(name, self.position) else { return };
        let item = &plan.items[index];
        // A later `sum = 0`, or `>>> class File`, is not what an earlier example meant.
        let is_variable = !matches!(item.role, Role::Definition | Role::Import);
        let keeps_built_in = self.shell.fallback(name).is_some_and(|fallback| {
            item.example.is_some()
                || item.role == Role::Import
                || is_variable && (is_called || fallback == Fallback::Python)
        });
        if keeps_built_in
            || !self.lapses.lets_borrow(index, self.position)
            || self.loaded.contains(&index)
        {
            return;
        }
        // A definition that is merely broken may not be the one that comes later.
        let taint = self.known.get(name).and_then(|known| known.taint.clone());
        self.load(index);
        if let Some(taint) =
            taint.filter(|taint| matches!(taint.doubt, Doubt::Broken(_) | Doubt::Unsupported(_)))
        {
            self.known.entry(name.clone()).or_default().taint = Some(taint);
        }
        if is_variable {
            self.load_changes(name, index);
        }
    }

    /// Runs the statements of its block that fill the variable defined at `index`.
    fn load_changes(&mut self, name: &Name, index: usize) {
        let items = &self.plan.items;
        let block =
            (index + 1..items.len()).take_while(|&next| items[next].step == items[index].step);
        for next in block {
            let Item { role, names, .. } = &items[next];
            if *role == Role::Assignment
                && names.binds.contains(name)
                && !names.reads.contains(name)
            {
                break;
            }
            if *role != Role::Definition
                && (names.changes.contains(name) || names.binds.contains(name))
            {
                self.meet(next);
            }
        }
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

    /// Taints the variables among `names` whose value can change.
    fn distrust<'n>(&mut self, names: impl IntoIterator<Item = &'n Name>, taint: &Taint) {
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
