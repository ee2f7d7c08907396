//! The calls that the subject's examples make, seen while they run on the model.

use std::collections::BTreeMap;

use super::signature::Definition;
use crate::grading::answer::{Answer, Desk};
use crate::grading::program::Purpose;
use crate::grading::subject::Part;
use crate::shell::datum::Datum;

/// Larger arguments would make trials that nobody could read.
const MAX_PARTS: usize = 400;

pub struct Sample {
    /// Without a method's receiver.
    pub arguments: Vec<Datum>,
    pub result: Datum,
    /// Or else it comes from the trials that the model's author left in it.
    pub is_from_subject: bool,
}

/// By function, or by `Class.method`.
pub fn collect(model: Answer, tested: &[(&String, &Definition)]) -> BTreeMap<String, Vec<Sample>> {
    let Desk { mut bench, scopes, .. } = model.open();
    bench.give(include_str!("spy.py"));
    for (name, definition) in tested {
        let names = match definition {
            Definition::Function(_) => vec![(*name).clone()],
            Definition::Class(class) => {
                class.methods.iter().map(|method| format!("{name}.{}", method.name)).collect()
            }
        };
        for name in names {
            bench.give(&format!("{name} = _espionner('{name}', {name})"));
        }
    }
    let mut samples: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut keep = |noted: Vec<Datum>, is_from_subject| {
        // A call that raises is followed by no result.
        for pair in noted.windows(2) {
            if let [Datum::Tuple(call), Datum::List(result)] = pair
                && let ([Datum::Str(name), Datum::Tuple(arguments)], [result]) =
                    (&call[..], &result[..])
                && let Some(arguments) = arguments.get(usize::from(name.contains('.'))..)
                && arguments.iter().map(size).sum::<usize>() <= MAX_PARTS
                && !arguments.iter().any(|it| it.any(&|part| *part == Datum::Opaque))
            {
                let (arguments, result) = (arguments.to_vec(), result.clone());
                samples.entry(name.clone()).or_default().push(Sample {
                    arguments,
                    result,
                    is_from_subject,
                });
            }
        }
    };
    for item in &model.subject.items {
        if !matches!(item.part, Part::Draft | Part::Helper) {
            let noted = bench.run_within(&item.runnable, bench.impatient()).noted;
            keep(if item.is_disputed { Vec::new() } else { noted }, true);
        }
    }
    for (script, statement) in model.program.statements(Purpose::Trial) {
        bench.shell().enter(scopes[script]);
        keep(bench.run_within(&statement.code, bench.impatient()).noted, false);
    }
    samples
}

fn size(datum: &Datum) -> usize {
    1 + datum.parts().into_iter().map(size).sum::<usize>()
}
