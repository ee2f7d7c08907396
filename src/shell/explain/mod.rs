//! An exception, told to a pupil: the calls that led to it, the place, CPython's line, then a hint.
//! Syntax errors are exceptions too, so every diagnostic comes through here.

mod calls;
mod hints;
mod render;
mod summary;
mod values;

pub use self::hints::hint;
use self::render::Page;
pub use self::summary::{ErrorPlace, ErrorSummary};
use super::{Raised, Style};
use crate::runtime::{Exception, Step, Value, Vm};

/// A longer chain of exceptions is cut at its old end.
const MAX_CHAINED: usize = 4;
pub fn report(vm: &mut Vm, exception: Value, style: Style) -> String {
    let mut page = Page::new(vm, style);
    for (exception, link) in chain(vm, exception).into_iter().rev() {
        let raised = Raised::of(vm, exception);
        let Some(state) = vm.state::<Exception>(exception) else { continue };
        page.story(vm, state);
        // By now, the globals of an earlier exception may have changed.
        if link.is_none() {
            page.values(&values::lines(vm, exception, page.room_for_values()));
        }
        page.exception(&raised);
        match link {
            Some(link) => page.transition(link),
            None => page.hint(hints::hint(vm, exception)),
        }
    }
    page.finish()
}

pub fn summary(vm: &mut Vm, exception: Value) -> Option<ErrorSummary> {
    let raised = Raised::of(vm, exception);
    let hint = hints::hint(vm, exception);
    let state = vm.state::<Exception>(exception)?;
    let flaw = state.syntax.iter().map(|(source, flaw)| (source, flaw.span));
    let steps = state.steps.iter().filter(|step| is_users(vm, step));
    let mut places: Vec<ErrorPlace> = Vec::new();
    for (source, span) in flaw.chain(steps.map(|step| (&step.code.source, step.span))) {
        if places.iter().all(|place| place.file != source.name) {
            places.push(ErrorPlace::new(source, span));
        }
    }
    Some(ErrorSummary { exception: raised, hint, places })
}

/// The `Aide :` line for a function that is being shown at the prompt rather than called.
pub fn uncalled(vm: &mut Vm, value: Value, style: Style) -> Option<String> {
    let step = vm.call_steps().next_back()?;
    let mut page = Page::new(vm, style);
    page.hint(Some(hints::uncalled(vm, value, step)?));
    Some(page.finish())
}

/// The exception and those before it, each with the sentence that leads to the one after.
fn chain(vm: &Vm, last: Value) -> Vec<(Value, Option<&'static str>)> {
    let mut chain = vec![(last, None)];
    while chain.len() < MAX_CHAINED
        && let Some(state) = vm.state::<Exception>(chain[chain.len() - 1].0)
    {
        let (earlier, link) = match (state.cause, state.context) {
            (Some(cause), _) => (cause, "Cette erreur a causé la suivante :"),
            (None, Some(context)) => {
                (context, "Une autre erreur est survenue pendant son traitement :")
            }
            (None, None) => break,
        };
        if earlier.is_none() || chain.iter().any(|&(seen, _)| seen == earlier) {
            break;
        }
        chain.push((earlier, Some(link)));
    }
    chain
}

/// Some built-in modules are written in Python, which is none of the pupil's business.
pub fn is_users(vm: &Vm, step: &Step) -> bool {
    let module = step.code.source.name.strip_prefix('<').and_then(|name| name.strip_suffix('>'));
    // `<string>` is also what `eval` runs, and that module has no Python part.
    module.and_then(|name| vm.registry().module(name)?.source).is_none()
}
