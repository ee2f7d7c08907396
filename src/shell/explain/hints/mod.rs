//! The likely cause of a run-time error and its mend, in French.
//!
//! A hint rests on facts: what the interpreter objected to, the values that took part, and the
//! tree of the code. [`Case`] gathers them, and the first of the [`rules`] that answers is shown.
//! Rules only read: they never run the user's code. Each is silent unless what it says holds,
//! since no hint is better than a wrong one.

mod case;
mod line;
mod operand;
mod operation;
mod program;
mod rules;
mod scope;
#[cfg(test)]
mod tests;

use self::case::Case;
use self::program::Program;
use crate::runtime::{Exception, Name, Step, Value, Vm};
use crate::shell::Session;
use crate::source;

pub fn hint(vm: &mut Vm, exception: Value) -> Option<String> {
    let advise = |case: &Case| rules::TABLE.iter().find_map(|rule| (rule.advise)(case));
    examine(vm, exception, advise).unwrap_or_else(|| vm.state::<Exception>(exception)?.hint.clone())
}

/// The variables that are read on the line at fault, from left to right.
pub fn variables_on_the_line(vm: &mut Vm, exception: Value) -> Vec<(Name, Value)> {
    examine(vm, exception, line::variables).unwrap_or_default()
}

/// `None` if the error went through none of the user's code.
fn examine<T>(vm: &mut Vm, exception: Value, look: impl FnOnce(&Case) -> T) -> Option<T> {
    let history = vm.shared::<Session>().sources.clone();
    let state = vm.state::<Exception>(exception)?;
    let program = Program::new(vm, &history, state);
    Some(look(&Case::new(vm, &program, vm.class_of(exception), state)?))
}

/// For a function that is being shown at the prompt, at `step`, rather than called.
pub fn uncalled(vm: &mut Vm, value: Value, step: Step) -> Option<String> {
    if !operand::is_function(value) {
        return None;
    }
    let history = vm.shared::<Session>().sources.clone();
    let state = Exception { steps: vec![step], ..Exception::default() };
    let program = Program::new(vm, &history, &state);
    let case = Case::new(vm, &program, vm.class_of(value), &state)?;
    let shown = case.operand(value, case.expr());
    shown.written.filter(|written| written.dotted_name().is_some())?;
    rules::call_it(&case, &shown)
}

fn suggest(meant: &str) -> String {
    format!("vouliez-vous écrire « {meant} » ?")
}

/// `1 élément`, `3 éléments`.
fn counted(count: usize, noun: &str) -> String {
    source::count(count, noun, &format!("{noun}s"))
}

/// The first few of some names, for a sentence.
fn listed<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    const MAX_LISTED: usize = 12;
    let names: Vec<_> = names.into_iter().take(MAX_LISTED + 1).collect();
    let shown: Vec<_> = names.iter().take(MAX_LISTED).map(AsRef::as_ref).collect();
    shown.join(", ") + if names.len() > MAX_LISTED { "…" } else { "" }
}
