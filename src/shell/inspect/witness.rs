//! What a checker has the machine watch or vary, to learn what a result depends on.

use crate::compile::Holes;
use crate::runtime::{ModuleId, ReachedHole, Value};
use crate::shell::Shell;

impl Shell {
    /// Has the code compiled from now on report the holes that it runs.
    pub(crate) fn watch_holes(&mut self) {
        self.vm.settings.holes = Holes::Watched;
    }

    /// The holes that have run since this was last asked, each once.
    pub(crate) fn take_holes(&mut self) -> Vec<ReachedHole> {
        self.vm.take_holes()
    }

    /// Gives strings other hashes, as each start of CPython does. Nothing must have run yet.
    pub(crate) fn salt_string_hashes(&mut self, salt: u32) {
        self.vm.salt_string_hashes(salt);
    }

    /// Whether the hashes of strings can have shown at all.
    pub(crate) fn has_made_a_set(&self) -> bool {
        self.vm.has_made_a_set()
    }

    /// Runs what follows in a copy of the variables, as doctest runs a docstring. The functions
    /// defined so far go on seeing the original ones.
    pub(crate) fn enter_copy(&mut self) {
        let variables = self.vm.globals(ModuleId::MAIN).map(|(name, value)| (name.clone(), value));
        let variables: Vec<_> = variables.collect();
        let mark = self.vm.pin_mark();
        let copy = self.vm.new_module("__main__");
        variables.into_iter().for_each(|(name, value)| self.vm.set_global(copy, &name, value));
        self.vm.release(mark, &[]);
        self.vm.settings.namespace = copy;
    }

    pub(crate) fn leave_copy(&mut self) {
        let copy = std::mem::replace(&mut self.vm.settings.namespace, ModuleId::MAIN);
        debug_assert_ne!(copy, ModuleId::MAIN);
        // A module is never freed, but what it holds can be.
        let names: Vec<_> = self.vm.globals(copy).map(|(name, _)| name.clone()).collect();
        names.iter().for_each(|name| self.vm.set_global(copy, name, Value::Unbound));
    }
}
