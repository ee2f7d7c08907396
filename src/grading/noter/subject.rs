//! What a subject asks of the copies.

use std::collections::BTreeSet;

use crate::grading::stand_ins::bare_shell;
use crate::shell::outline::Names;
use crate::transcript::{Document, Finding, Step, Verdict};

pub struct Demands {
    /// The functions and classes that the subject calls without defining them.
    pub wanted: BTreeSet<String>,
    /// If it has none, its `enfiler(f, 1)` is a function for the pupil to write.
    pub has_commands: bool,
}

impl Demands {
    pub fn of(subject: &Document) -> Self {
        let shell = bare_shell();
        let (mut examples, mut blocks) = (Names::default(), Names::default());
        for step in subject.steps() {
            let (names, code) = match step {
                Step::Example(example) => (&mut examples, &example.code),
                Step::Definitions(block) => (&mut blocks, &block.code),
            };
            let statements = shell.outline(code).into_iter().flat_map(|outline| outline.statements);
            statements.for_each(|statement| names.merge(statement.names));
        }
        // What a block binds is still wanted: it is often the skeleton of the answer.
        let calls = examples.calls.iter().chain(&blocks.calls);
        let wanted =
            calls.filter(|&name| !examples.binds.contains(name)).map(|name| name.to_string());
        Self { wanted: wanted.collect(), has_commands: examples.has_command }
    }
}

/// Only the examples that show an output count.
pub fn is_counted(finding: &Finding) -> bool {
    !finding.expected.is_empty() && finding.verdict != Verdict::Skipped
}
