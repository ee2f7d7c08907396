//! The likely cause of a run-time error and its mend, in French.
//!
//! The runtime records the operands of the operation that failed, and the source tells how the
//! author spelt them. Hints only read: they never run the user's code. Each answers `None` unless
//! what it says holds, since no hint is better than a wrong one.

mod attributes;
mod calls;
mod case;
mod imports;
mod items;
mod names;
mod operand;
mod operators;
mod values;

use std::rc::Rc;

use self::case::Case;
use self::operand::Operand;
use super::is_users;
use crate::runtime::{ClassId, Exception, Fault, Step, Value, Vm};
use crate::source::{self, SourceFile};
use crate::syntax::ast::ExprKind;

pub fn hint(
    vm: &Vm,
    exception: Value,
    message: &str,
    history: &[Rc<SourceFile>],
) -> Option<String> {
    let state = vm.state::<Exception>(exception)?;
    let step = state.steps.first().filter(|step| is_users(vm, step))?;
    let case =
        Case { vm, class: vm.class_of(exception), message, step, steps: &state.steps, history };
    let [first, second] = case.spellings();
    let operand = |value, text: &str| Operand::new(&case, value, text);
    let specific = match (&state.fault, case.class) {
        (Some(Fault::Raise), ClassId::ASSERTION_ERROR) => return values::assertion(&case),
        (Some(Fault::Raise), _) => return None,
        (_, ClassId::RECURSION_ERROR) => return calls::recursion(&case),
        (Some(Fault::Name(name)), ClassId::NAME_ERROR) => Some(names::undefined(&case, name)),
        (Some(Fault::Name(name)), ClassId::UNBOUND_LOCAL_ERROR) => {
            Some(names::unbound(&case, name))
        }
        (Some(Fault::Import(path)), ClassId::MODULE_NOT_FOUND_ERROR) => {
            Some(imports::missing_module(&case, path))
        }
        (
            Some(Fault::Attribute { object, name }),
            ClassId::ATTRIBUTE_ERROR | ClassId::IMPORT_ERROR,
        ) => attributes::missing(&case, &operand(*object, &first), name),
        (Some(Fault::Item { container, index }), _) => {
            items::hint(&case, &operand(*container, &first), &operand(*index, &second))
        }
        (Some(Fault::Operator { left, right }), _) => {
            operators::hint(&case, &operand(*left, &first), &operand(*right, &second))
        }
        (Some(Fault::Call { callee, args }), _) => {
            calls::hint(&case, &operand(*callee, &first), args)
        }
        (Some(Fault::Iteration(value)), _) => {
            items::iteration(&case, &operand(*value, &case.iterated()))
        }
        _ => None,
    };
    specific.or_else(|| values::from_message(&case))
}

pub fn uncalled(vm: &Vm, value: Value, step: &Step) -> Option<String> {
    let case = Case { vm, class: ClassId::TYPE_ERROR, message: "", step, steps: &[], history: &[] };
    let is_named =
        matches!(case.expression()?.kind, ExprKind::Name(_) | ExprKind::Attribute { .. });
    Operand::new(&case, value, case.text()).uncalled().filter(|_| is_named)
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
