//! Keeps a hole in one method from casting doubt on the whole class.
//!
//! The unfinished methods are wrapped so that they count their calls. Only code that has called
//! one of them is then in doubt.

use super::doubt::{Doubt, Taint};
use super::plan::{Item, is_left_to_the_pupil};
use super::session::Session;
use crate::shell::outline::Outline;
use crate::transcript::document::{first_word, words};

/// A set in which each call of an unfinished method notes the line of its class.
const CALLS: &str = "__trous__";

impl Session<'_> {
    /// Watches the unfinished methods of a class that has just been loaded, if its holes are all there.
    pub(super) fn watch_holes(&mut self, item: &Item) -> bool {
        let (Some(class), Some(methods)) =
            (item.names.binds.first(), unfinished_methods(item.code))
        else {
            return false;
        };
        let line = item.lines.start();
        let wrappers = methods.iter().map(|method| {
            format!(
                "\n{class}.{method} = (lambda f: lambda *args, **named: \
                 {CALLS}.add({line}) or f(*args, **named))({class}.{method})"
            )
        });
        self.run(&format!("{CALLS} = set(){}", wrappers.collect::<String>())).failure.is_none()
    }

    /// The hole that has been run since the last time this was asked.
    pub(super) fn take_hole(&mut self) -> Option<Taint> {
        self.shell.is_bound(CALLS).then_some(())?;
        let run = self.run(&format!("if {CALLS}: print(min({CALLS})); {CALLS}.clear()"));
        Some(Taint { doubt: Doubt::Hole, line: run.output.printed().trim().parse().ok()? })
    }
}

/// `None` if `code` is not a class, or if something may be missing between its methods.
fn unfinished_methods(code: &str) -> Option<Vec<&str>> {
    let first = code.lines().find(|line| line.trim_start().starts_with("def "));
    let margin = first.filter(|_| first_word(code) == "class")?.split_once("def ")?.0;
    let separator = format!("\n{margin}def ");
    let mut parts = code.split(&separator);
    let is_unfinished = |code: &str| {
        let Ok(outline) = Outline::of_program(code) else { return true };
        let mut names = outline.statements.iter().map(|statement| &statement.names);
        names.any(|names| names.has_hole || is_left_to_the_pupil(code, names))
    };
    if is_unfinished(&format!("{}\n{margin}pass", parts.next()?)) {
        return None;
    }
    let mut methods = Vec::new();
    for method in parts {
        let is_inside = |line: &str| {
            line.trim().is_empty()
                || line.strip_prefix(margin).is_some_and(|rest| rest.starts_with([' ', '\t']))
        };
        if !method.lines().skip(1).all(is_inside) {
            return None;
        }
        if is_unfinished(&format!("def {method}")) {
            methods.extend(words(method).next());
        }
    }
    Some(methods).filter(|methods| !methods.is_empty())
}
