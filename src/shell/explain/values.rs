//! The values that took part in an error, read without running the user's code.

use std::rc::Rc;

use super::{hints, is_users};
use crate::diagram::read;
use crate::draw::width;
use crate::runtime::{ClassId, Exception, Name, Step, Value, Vm};

const MOST_VARIABLES: usize = 6;
/// A recursion is told by the calls that were under way last.
const LAST_CALLS: usize = 24;

/// Lines of at most `columns`.
pub fn lines(vm: &mut Vm, exception: Value, columns: usize) -> Vec<String> {
    let class = vm.class_of(exception);
    if class == ClassId::RECURSION_ERROR
        && let Some((function, [first, last])) = recursion(vm, exception)
    {
        let titles = [format!("Au premier appel de {function} : "), "Au dernier : ".to_owned()];
        let line = |(title, arguments): (String, Vec<(Name, Value)>)| {
            let room = columns.saturating_sub(width(&title)) / arguments.len();
            title + &assignments(vm, &arguments, room.saturating_sub(2)).join(", ")
        };
        return titles.into_iter().zip([first, last]).map(line).collect();
    }
    if class == ClassId::MEMORY_ERROR {
        return Vec::new();
    }
    let variables = hints::variables_on_the_line(vm, exception);
    let assignments = assignments(vm, &variables, columns);
    let together = assignments.join(", ");
    if assignments.len() > 1 && width(&together) <= columns { vec![together] } else { assignments }
}

/// `i = 2`, each within `columns` if it can be.
fn assignments(vm: &mut Vm, variables: &[(Name, Value)], columns: usize) -> Vec<String> {
    const NARROWEST: usize = 12;
    let assignment = |(name, value): &(Name, Value)| {
        let room = columns.saturating_sub(width(name) + 3).max(NARROWEST);
        Some(format!("{name} = {}", read::line(vm, *value, room).ok()?))
    };
    variables.iter().take(MOST_VARIABLES).filter_map(assignment).collect()
}

type Arguments = Vec<(Name, Value)>;

/// The function that called itself, with its parameters in its first call and in its last.
fn recursion(vm: &Vm, exception: Value) -> Option<(Name, [Arguments; 2])> {
    let steps = &vm.state::<Exception>(exception)?.steps;
    let calls =
        |of: &Step| Vec::from_iter(steps.iter().filter(|step| Rc::ptr_eq(&step.code, &of.code)));
    let takes_arguments =
        |step: &&Step| is_users(vm, step) && !step.code.signature.names.is_empty();
    let latest = steps.iter().take(LAST_CALLS).filter(takes_arguments);
    let calls = latest.map(calls).find(|calls| calls.len() > LAST_CALLS / 4)?;
    let arguments = |step: &Step| {
        let value = |name: &Name| step.variables.iter().find(|(own, _)| own == name).cloned();
        Some(Vec::from_iter(step.code.signature.names.iter().filter_map(value)))
            .filter(|it| !it.is_empty())
    };
    Some((calls[0].code.name.clone(), [arguments(calls.last()?)?, arguments(calls[0])?]))
}
