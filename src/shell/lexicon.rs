//! What the language has, for code that is read and not run.

use super::evaluate::Commands;
use super::inspect::{Fallback, fallback_in};
use super::outline::{Name, Outline};
use super::{Edition, Shell};
use crate::source::Diagnostic;
use crate::syntax::Dialect;

/// Starting a shell costs as much as reading a short page, so it waits until a module is asked for.
pub(crate) struct Lexicon {
    edition: Edition,
    shell: Option<Shell>,
}

impl Lexicon {
    pub fn new(edition: &Edition) -> Self {
        Self { edition: edition.clone(), shell: None }
    }

    /// The outline of code that may hold commands.
    pub fn outline(&self, code: &str) -> Result<Outline, Diagnostic> {
        Outline::new(code, Dialect::Commands(&Commands(self.edition.registry)))
    }

    pub fn fallback(&self, name: &str) -> Option<Fallback> {
        fallback_in(self.edition.registry, name)
    }

    /// What `from module import *` would bind, if `module` is built in.
    pub fn exports(&mut self, module: &str) -> Option<Vec<Name>> {
        self.edition.registry.module(module)?;
        self.shell.get_or_insert_with(|| self.edition.mute_shell()).exports(module)
    }
}
