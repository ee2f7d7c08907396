//! The façade that front ends and Rust programs use: run, complete, help, explain an error.

pub(crate) mod complete;
mod evaluate;
pub(crate) mod explain;
pub(crate) mod help;
pub(crate) mod highlight;
pub(crate) mod indent;
pub(crate) mod inspect;
mod outcome;
pub(crate) mod outline;

use std::path::PathBuf;

pub(crate) use crate::models::mots::Dictionnaire;
pub use crate::runtime::{Host, Interruption, Stream, Terminal, WriteMode};
pub(crate) use crate::syntax::Readiness;
pub(crate) use crate::workshops::{print_unseen_drawing, replace_dictionary};
pub use evaluate::Language;
pub(crate) use evaluate::{Commands, Session, evaluate};
pub(crate) use outcome::Status;
pub use outcome::{Failure, Raised, Style};

/// What a front end needs to declare natives of its own.
pub(crate) use crate::runtime as native;

use crate::runtime::{Registry, Vm};
use crate::source::SourceFile;
use crate::syntax::{self, Dialect};

/// One interpreter with its variables. It stays on the thread that made it, and is cheap to make.
pub struct Shell {
    pub(crate) vm: Vm,
}

impl Shell {
    pub(crate) fn assemble(registry: &'static Registry, host: Box<dyn Host>) -> Self {
        Self { vm: Vm::new(registry, host) }
    }

    /// Runs `code` as if it were typed at the prompt.
    pub fn run(&mut self, code: &str) -> Result<(), Failure> {
        self.run_file("<entrée>", code, Language::Commands)
    }

    /// Runs the text of a script or a program. Errors cite `name`.
    pub fn run_file(&mut self, name: &str, code: &str, language: Language) -> Result<(), Failure> {
        self.run_source(SourceFile::new(name, crate::source::normalize_line_ends(code)), language)
    }

    pub(crate) fn run_source(
        &mut self,
        source: SourceFile,
        language: Language,
    ) -> Result<(), Failure> {
        evaluate::run_to_end(&mut self.vm, source, language)
    }

    /// The exception that ended the last run, with its calls, its source and a hint in French.
    pub fn explain(&mut self, style: Style) -> Option<String> {
        let exception = self.vm.shared::<Session>().exception?;
        let mark = self.vm.pin_mark();
        let report = explain::report(&mut self.vm, exception, style);
        self.vm.release(mark, &[]);
        Some(report)
    }

    /// Makes all chance repeatable, as `graine` does.
    pub fn set_seed(&mut self, seed: u64) {
        self.vm.reseed(seed);
    }

    /// Beyond this many bytes, a program gets a `MemoryError`. The default is 1 GiB.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.vm.settings.memory_limit = bytes;
    }

    /// Where `import` looks for the user's own modules. The default is the current folder.
    pub fn set_import_folder(&mut self, folder: impl Into<PathBuf>) {
        self.vm.settings.import_folder = folder.into();
    }

    /// For pupitre's own tests: collects at every safe point.
    #[doc(hidden)]
    pub fn stress_collector(&mut self) {
        self.vm.settings.stress_collector = true;
        self.vm.refuel();
    }

    /// The host given to [`Shell::new`], if it is an `H`.
    pub fn host_mut<H: Host>(&mut self) -> Option<&mut H> {
        self.vm.host_as()
    }

    pub(crate) fn commands(&self) -> Commands {
        Commands::of(&self.vm)
    }

    /// Whether `text`, the lines typed so far, can be run.
    pub(crate) fn readiness(&self, text: &str) -> Readiness {
        syntax::readiness(text, Dialect::Commands(&self.commands()))
    }
}
