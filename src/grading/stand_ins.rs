//! The built-in names that are taken away from a copy, so that it earns nothing from them.

use std::collections::BTreeSet;

use super::Refusal;
use super::bench::Halt;
use super::wording::quoted;
use crate::shell::Edition;
use crate::transcript::Checker;

/// They do no pupil's work, and a subject may well use them.
pub const TOOLS: [&str; 3] = ["creer", "graine", "voir"];

/// Built-in names and built-in modules.
#[derive(Clone)]
pub struct StandIns {
    edition: Edition,
    names: BTreeSet<&'static str>,
}

impl StandIns {
    pub fn only(edition: &Edition, names: &[&'static str]) -> Self {
        Self { edition: edition.clone(), names: names.iter().copied().collect() }
    }

    /// The classes, functions and constants that pupitre adds to Python. Verbs such as `enfiler`
    /// are left, since all they do is call the pupil's own method.
    pub fn all(edition: &Edition) -> Self {
        let names = edition.product_names().filter(|name| !TOOLS.contains(name)).collect();
        Self { edition: edition.clone(), names }
    }

    /// Adds the verbs among `names`, for a subject that asks for functions of those names.
    pub fn with_verbs(mut self, names: &BTreeSet<String>) -> Self {
        self.names.extend(self.edition.method_verbs().filter(|&name| names.contains(name)));
        self
    }

    /// Adds the modules from which a copy could import a withheld name that it should define.
    pub fn with_modules(mut self, is_wanted: impl Fn(&str) -> bool) -> Self {
        let is_barred = |name: &&str| self.names.contains(name) && is_wanted(name);
        let modules = self.edition.modules().filter(|(_, members)| members.iter().any(is_barred));
        let modules: Vec<_> = modules.map(|(module, _)| module).collect();
        self.names.extend(modules);
        self
    }

    /// The withheld names that a withheld module would supply.
    pub fn importable(&self) -> BTreeSet<&'static str> {
        let modules = self.edition.modules().filter(|(module, _)| self.names.contains(module));
        let members = modules.flat_map(|(_, members)| members);
        members.filter(|name| self.names.contains(name)).collect()
    }

    /// Gives back what `--fournir` names.
    pub fn except(mut self, granted: &[String]) -> Result<Self, Refusal> {
        for name in granted {
            if self.edition.mute_shell().builtin(name).is_none() {
                return Err(Refusal(format!(
                    "--fournir {} : pupitre n'a rien de ce nom ; il a par exemple Pile, File et carte",
                    quoted(name)
                )));
            }
            self.names.remove(name.as_str());
        }
        Ok(self)
    }

    pub fn withhold_from(&self, checker: Checker) -> Checker {
        let names = self.names.clone();
        checker.prepare(move |shell| names.iter().for_each(|name| shell.withhold(name)))
    }

    /// The withheld name whose absence caused `halt`.
    pub fn missed_by(&self, halt: &Halt) -> Option<&'static str> {
        self.names.get(halt.undefined()?).copied()
    }

    /// Whether `halt` comes from importing a withheld module.
    pub fn bars_import(&self, halt: &Halt) -> bool {
        halt.missing_module().is_some_and(|module| self.names.contains(module))
    }
}
