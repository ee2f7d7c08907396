//! What a shell is made of. Only this file knows every layer: a front end adds natives (`tester`,
//! `enregistrer`), and is handed an [`Edition`] to start shells that have them all.
//!
//! The constructors below choose that edition for a Rust program. No layer may call them.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use crate::platform::{self, Platform};
use crate::runtime::Registry;
use crate::shell::{self, Edition, Host, Shell};
use crate::transcript::{Checker, Document, ReadError};
use crate::{doctest, figures, grading, library, prompt, workshops};

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    Registry::new(&[
        &workshops::PACKAGE,
        &shell::steps::PACKAGE,
        &shell::help::PACKAGE,
        &prompt::PACKAGE,
        &grading::PACKAGE,
        &doctest::PACKAGE,
        &figures::PACKAGE,
        &library::PACKAGE,
    ])
});

/// The whole language, on this platform.
pub fn edition(platform: Arc<dyn Platform>) -> Edition {
    Edition::new(&REGISTRY, platform)
}

/// The edition of the public API.
pub fn usual_edition() -> Edition {
    #[cfg(not(target_family = "wasm"))]
    let platform = platform::native::Native::UNWATCHED;
    #[cfg(target_family = "wasm")]
    let platform = platform::Memory::new(std::time::Duration::default);
    edition(Arc::new(platform))
}

impl Shell {
    /// A shell with no variable yet, whose programs reach the world through `host`.
    pub fn new(host: impl Host) -> Self {
        usual_edition().shell(host)
    }
}

impl Checker {
    pub fn new() -> Self {
        Self::of(usual_edition())
    }
}

impl Default for Checker {
    fn default() -> Self {
        Self::new()
    }
}

impl Document {
    /// Reads a file in the format of its extension, and in whichever encoding it has.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::read_from(&*usual_edition().platform, path.as_ref())
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::shell::help::reference::examples;
    use crate::transcript::Verdict;

    #[test]
    fn every_declared_example_shows_what_really_happens() {
        let strains = [|_: &mut Shell| {}, Shell::stress_collector, Shell::shun_shortcuts];
        let checkers = strains.map(|it| Checker::new().time_limit(Duration::MAX).prepare(it));
        let findings = examples(&REGISTRY).into_iter().flat_map(|example| {
            checkers.iter().flat_map(|checker| checker.check(&Document::text(example)))
        });
        let wrong = findings.filter(|it| !matches!(it.verdict, Verdict::Right | Verdict::Skipped));
        let report: Vec<_> = wrong.map(|finding| finding.to_string()).collect();
        assert!(report.is_empty(), "{}", report.join("\n"));
    }
}
