//! The built-in names that are taken away from a copy, so that it earns nothing from them.

use std::collections::BTreeSet;

use super::Refusal;
use super::wording::quoted;
use crate::shell::inspect::product_names;
use crate::shell::native::{Builtin, Registry};
use crate::shell::{Host, Shell, Stream};
use crate::transcript::Checker;

/// They do no pupil's work, and a subject may well use them.
const TOOLS: [&str; 3] = ["creer", "graine", "voir"];

/// Built-in names and built-in modules.
#[derive(Clone, Default)]
pub struct StandIns(BTreeSet<&'static str>);

impl StandIns {
    pub fn only(names: &[&'static str]) -> Self {
        Self(names.iter().copied().collect())
    }

    /// The classes, functions and constants that pupitre adds to Python. Verbs such as `enfiler`
    /// are left, since all they do is call the pupil's own method.
    pub fn all() -> Self {
        Self(
            product_names(registry())
                .iter()
                .copied()
                .filter(|name| !TOOLS.contains(name))
                .collect(),
        )
    }

    /// Adds the verbs among `names`, for a subject that asks for functions of those names.
    pub fn with_verbs(mut self, names: &BTreeSet<String>) -> Self {
        let verbs =
            registry().builtins().filter(|(_, builtin)| matches!(builtin, Builtin::Verb(_)));
        self.0.extend(verbs.map(|(name, _)| name).filter(|&name| names.contains(name)));
        self
    }

    /// Adds the modules from which a copy could import a withheld name that it should define.
    pub fn with_modules(mut self, is_wanted: impl Fn(&str) -> bool) -> Self {
        let is_barred = |(name, _): (&str, _)| self.0.contains(name) && is_wanted(name);
        let modules = registry().modules().filter(|module| module.members().any(is_barred));
        let modules: Vec<_> = modules.map(|module| module.name).collect();
        self.0.extend(modules);
        self
    }

    /// The withheld names that a withheld module would supply.
    pub fn importable(&self) -> BTreeSet<&'static str> {
        let modules = registry().modules().filter(|module| self.0.contains(module.name));
        let members = modules.flat_map(|module| module.members().map(|(name, _)| name));
        members.filter(|name| self.0.contains(name)).collect()
    }

    /// Whether `error`, the last line of a traceback, comes from importing a withheld module.
    pub fn bars_import(&self, error: &str) -> bool {
        let module = error.strip_prefix("ModuleNotFoundError: No module named '");
        module.is_some_and(|module| self.0.contains(module.trim_end_matches('\'')))
    }

    /// Gives back what `--fournir` names.
    pub fn except(mut self, granted: &[String]) -> Result<Self, Refusal> {
        for name in granted {
            if registry().builtin(name).is_none() {
                return Err(Refusal(format!(
                    "--fournir {} : pupitre n'a rien de ce nom ; il a par exemple Pile, File et carte",
                    quoted(name)
                )));
            }
            self.0.remove(name.as_str());
        }
        Ok(self)
    }

    pub fn withhold_from(&self, checker: Checker) -> Checker {
        let Self(names) = self.clone();
        checker.prepare(move |shell| names.iter().for_each(|name| shell.vm.withhold(name)))
    }

    /// The withheld name whose absence caused `error`, the last line of a traceback.
    pub fn missed_by(&self, error: &str) -> Option<&'static str> {
        let name = error.strip_prefix("NameError: name '")?.split('\'').next()?;
        self.0.get(name).copied()
    }
}

/// A shell that runs nothing, to ask what the language has.
pub fn bare_shell() -> Shell {
    struct Mute;

    impl Host for Mute {
        fn write(&mut self, _: Stream, _: &str) -> std::io::Result<()> {
            Ok(())
        }
    }

    Shell::new(Mute)
}

fn registry() -> &'static Registry {
    bare_shell().vm.registry()
}
