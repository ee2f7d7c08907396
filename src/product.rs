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
