//! Decides which of a page's definitions are in force: in order, or borrowed from further on.

use super::doubt::{Doubt, Taint};
use super::plan::Item;
use super::session::{Known, Problem, Session};
use crate::shell::inspect::Fallback;
use crate::shell::outline::{Name, Role};
use crate::transcript::document::first_word;

/// Running these from a definition block would run the page's examples a first time.
const TEST_RUNNERS: [&str; 3] = ["doctest", "testmod", "unittest"];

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
        let is_watched = taint.doubt == Doubt::Hole
            && item.names.binds.first().is_some_and(|name| self.definition_of(name) == Some(index))
            && self.watch_holes(item);
        if item.role != Role::Definition {
            self.distrust(&item.names.changes, &taint);
        }
        for name in &item.names.binds {
            let known = self.known.entry(name.clone()).or_default();
            *known = Known {
                taint: (!is_watched).then(|| taint.clone()),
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
            .filter(|known| known.taint.is_none() && !known.is_draft)
            .and_then(|known| known.definition);
        given.is_some_and(|given| header(&self.plan.items[given]) == header(draft))
            && self.plan.later_definition(name, index).is_none()
            && self.plan.broken_definition(name, index..self.plan.items.len()).is_none()
    }

    /// Runs a statement silently, after the later definitions that it needs.
    pub(super) fn load(&mut self, index: usize) {
        let item = &self.plan.items[index];
        self.loaded.insert(index);
        let mut dependencies = stacker::maybe_grow(256 << 10, 2 << 20, || self.supply(item));
        let run = self.run_silently(item, dependencies.time_limit(self.time_limit));
        dependencies.add(self.take_hole());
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

    /// Loads the next complete definition of `name`, if it has none yet.
    pub(super) fn borrow(&mut self, name: &Name, is_called: bool) {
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
            || !self.lapses.lets_borrow(name, index, self.position)
            || self.loaded.contains(&index)
        {
            return;
        }
        let reservation = self.reservation(name, index);
        self.load(index);
        if reservation.is_some() {
            self.known.entry(name.clone()).or_default().taint = reservation;
        }
        if is_variable {
            self.load_changes(name, index);
        }
    }

    /// Why the later definition at `index` may not be the one that the page means by `name`.
    fn reservation(&self, name: &str, index: usize) -> Option<Taint> {
        if let Some(broken) = self.plan.broken_definition(name, self.position..index) {
            return Some(Taint { doubt: broken.flaw.clone()?, line: *broken.lines.start() });
        }
        let known = self.known.get(name)?;
        let first_parameter = |index: usize| {
            Some(first_word(
                self.plan.items[index]
                    .code
                    .lines()
                    .next()?
                    .strip_prefix("def")?
                    .split_once('(')?
                    .1
                    .trim_start(),
            ))
        };
        let is_other_function =
            known.definition.is_some_and(|draft| first_parameter(draft) != first_parameter(index));
        known.taint.clone().filter(|taint| match taint.doubt {
            Doubt::Broken(_) | Doubt::Unsupported(_) => true,
            Doubt::Hole => is_other_function,
            _ => false,
        })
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
}
