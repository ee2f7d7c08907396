//! What a shell is made of. Only this file knows every layer, so that a front end can add a native
//! (`doctest`, `tester`, `enregistrer`) without the layers below it importing it.

use std::sync::LazyLock;

use crate::runtime::Registry;
use crate::shell::{self, Host, Shell};
use crate::{grading, library, repl, transcript, workshops};

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    Registry::new(&[
        &workshops::PACKAGE,
        &shell::help::PACKAGE,
        &repl::PACKAGE,
        &grading::PACKAGE,
        &transcript::PACKAGE,
        &library::PACKAGE,
    ])
});

impl Shell {
    /// A shell with no variable yet, whose programs reach the world through `host`.
    pub fn new(host: impl Host) -> Self {
        Self::assemble(&REGISTRY, Box::new(host))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::shell::help::reference::examples;
    use crate::transcript::{Checker, Document, Verdict};

    #[test]
    fn every_declared_example_shows_what_really_happens() {
        let checker = Checker::new().time_limit(Duration::MAX);
        let examples = examples(&REGISTRY);
        let findings = examples.iter().flat_map(|it| checker.check(&Document::text(it)));
        let wrong = findings.filter(|it| !matches!(it.verdict, Verdict::Right | Verdict::Skipped));
        let report: Vec<_> = wrong.map(|finding| finding.to_string()).collect();
        assert!(report.is_empty(), "{}", report.join("\n"));
    }
}
