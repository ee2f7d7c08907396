//! What a subject asks of the copies.

use std::collections::BTreeSet;

use crate::shell::Edition;

use crate::shell::outline::{Name, Names};
use crate::transcript::{Document, Finding, Step, Verdict};

pub struct Demands {
    /// The functions and classes that the subject calls without defining them.
    pub wanted: BTreeSet<String>,
    /// If it has none, its `enfiler(f, 1)` is a function for the pupil to write.
    pub has_commands: bool,
}

impl Demands {
    pub fn of(edition: &Edition, subject: &Document) -> Self {
        let (mut examples, mut blocks) = (Names::default(), Names::default());
        for (step, names) in outlines(edition, subject) {
            if matches!(step, Step::Example(_)) { &mut examples } else { &mut blocks }.merge(names);
        }
        // What a block binds is still wanted: it is often the skeleton of the answer.
        let calls = examples.calls.iter().chain(&blocks.calls);
        let wanted =
            calls.filter(|&name| !examples.binds.contains(name)).map(|name| name.to_string());
        Self { wanted: wanted.collect(), has_commands: examples.has_command }
    }
}

/// For each example, whether it uses one of `names`, or a variable that comes from them.
pub fn examples_using(edition: &Edition, subject: &Document, names: &BTreeSet<&str>) -> Vec<bool> {
    let mut derived: BTreeSet<Name> = names.iter().copied().map(Name::from).collect();
    let mut examples = Vec::new();
    for (step, Names { reads, reads_later, binds, changes, .. }) in outlines(edition, subject) {
        // The `i` of one loop owes nothing to that of another.
        let is_own = |name: &Name| code(step).starts_with("for ") && binds.contains(name);
        let uses =
            reads.iter().chain(&reads_later).any(|name| derived.contains(name) && !is_own(name));
        if uses {
            derived.extend(binds.into_iter().chain(changes));
        } else {
            derived.retain(|name| !binds.contains(name) || names.contains(&**name));
        }
        if matches!(step, Step::Example(_)) {
            examples.push(uses);
        }
    }
    examples
}

fn outlines<'d>(
    edition: &Edition,
    subject: &'d Document,
) -> impl Iterator<Item = (&'d Step, Names)> {
    let shell = edition.mute_shell();
    subject.steps().iter().map(move |step| {
        let mut names = Names::default();
        let statements =
            shell.outline(code(step)).into_iter().flat_map(|outline| outline.statements);
        statements.for_each(|statement| names.merge(statement.names));
        (step, names)
    })
}

fn code(step: &Step) -> &str {
    match step {
        Step::Example(example) => &example.code,
        Step::Definitions(block) => &block.code,
    }
}

/// Only the examples that show an output count.
pub fn is_counted(finding: &Finding) -> bool {
    !finding.expected.is_empty() && finding.verdict != Verdict::Skipped
}
