//! An exception, told to a pupil.

use super::{Raised, Style};
use crate::runtime::{Exception, Value, Vm};

pub fn report(vm: &mut Vm, exception: Value, _style: Style) -> String {
    let place = vm.state::<Exception>(exception).and_then(|state| {
        let step = state.steps.first().map(|step| (&step.code.source, step.span));
        let (source, span) =
            state.syntax.as_ref().map(|(source, flaw)| (source, flaw.span)).or(step)?;
        Some(format!("{}:{}\n", source.name, source.line(span).number))
    });
    format!("{}{}\n", place.unwrap_or_default(), Raised::of(vm, exception))
}
