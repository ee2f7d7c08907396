//! The façade that front ends and Rust programs use: run, complete, help, explain an error.

pub(crate) mod complete;
pub(crate) mod datum;
mod edition;
mod evaluate;
pub(crate) mod explain;
mod fact;
pub(crate) mod help;
pub(crate) mod highlight;
pub(crate) mod indent;
pub(crate) mod inspect;
pub(crate) mod lexicon;
pub(crate) mod native;
pub(crate) mod observe;
mod outcome;
pub(crate) mod outline;
pub(crate) mod steps;
pub(crate) mod virtual_disk;
use std::path::{Path, PathBuf};

pub(crate) use crate::figures::Audience;
pub(crate) use crate::models::mots::Dictionnaire;
pub(crate) use crate::runtime::{Easel, Gesture, Graphics, ImageProtocol, Phase};
pub use crate::runtime::{
    FileChange, FileInfo, FileKind, FileMode, Host, Interruption, OpenFile, Stream, Terminal,
    WriteMode,
};
pub(crate) use crate::runtime::{Keystroke, without_accents};
pub(crate) use crate::syntax::Readiness;
pub(crate) use crate::workshops::{fetch_dictionary, replace_dictionary};
pub(crate) use edition::{BuiltinKind, Edition};
pub use evaluate::Language;
pub(crate) use evaluate::{Commands, Session, evaluate};
pub use explain::{ErrorPlace, ErrorSummary};
pub(crate) use fact::Fact;
pub(crate) use outcome::Status;
pub use outcome::{Failure, Raised, Style};

use crate::runtime::{Echo, ModuleId, Vm};
use crate::source::SourceFile;
use crate::syntax::{self, Dialect};

/// One interpreter with its variables. It stays on the thread that made it, and is cheap to make.
pub struct Shell {
    vm: Vm,
}

impl Shell {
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
        evaluate::run_to_end(&mut self.vm, |vm| evaluate(vm, source, language))
    }

    /// The exception that ended the last run, with its calls, its source and a hint in French.
    pub fn explain(&mut self, style: Style) -> Option<String> {
        self.caller().explain(style)
    }

    /// The same exception as data: its places, its line and its hint.
    pub fn error_summary(&mut self) -> Option<ErrorSummary> {
        self.caller().error_summary()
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

    /// For pupitre's own tests: runs what follows with neither the inner loop nor a quick path.
    #[doc(hidden)]
    pub fn shun_shortcuts(&mut self) {
        self.vm.settings.shuns_shortcuts = true;
    }

    /// The host given to [`Shell::new`], if it is an `H`.
    pub fn host_mut<H: Host>(&mut self) -> Option<&mut H> {
        self.vm.host_as()
    }

    /// The shell as its natives see it.
    pub(crate) fn caller(&mut self) -> native::Caller<'_> {
        native::Caller::from(&mut self.vm)
    }

    /// Sets `sys.argv`.
    pub(crate) fn set_arguments(&mut self, arguments: Vec<String>) {
        self.vm.settings.argv = arguments;
    }

    /// Sets `__file__`.
    pub(crate) fn set_file(&mut self, path: &Path) {
        let path = self.vm.new_str(&path.to_string_lossy());
        self.vm.set_global(ModuleId::MAIN, "__file__", path);
    }

    /// Chooses how the value of a bare expression is shown: see [`native::with_caller`].
    pub(crate) fn set_echo(&mut self, echo: Echo) {
        self.vm.settings.echo = echo;
    }

    /// Whether anything goes to [`Stream::NestedEcho`].
    pub(crate) fn set_nested_echo(&mut self, is_wanted: bool) {
        self.vm.settings.nested_echo = is_wanted;
    }

    /// Takes away a built-in name or module.
    pub(crate) fn withhold(&mut self, name: &str) {
        self.vm.withhold(name);
    }

    /// Says what becomes of figures, besides being shown on a screen.
    pub(crate) fn set_audience(&mut self, audience: Audience) {
        crate::figures::set_audience(&mut self.vm, audience);
    }

    /// Prints what a program has drawn in a window that nobody has seen.
    pub(crate) fn print_unseen_drawing(&mut self) {
        // The host keeps a failure to write.
        let _ = crate::workshops::print_unseen_drawing(&mut self.vm);
    }

    /// For pupitre's own page: the variable of the current object, and its picture as JSON.
    #[doc(hidden)]
    pub fn current_picture(&mut self) -> Option<(Option<String>, String)> {
        self.caller().current_picture()
    }

    pub(crate) fn commands(&self) -> Commands {
        Commands::of(&self.vm)
    }

    /// Whether `text`, the lines typed so far, can be run.
    pub(crate) fn readiness(&self, text: &str) -> Readiness {
        syntax::readiness(text, Dialect::Commands(&self.commands()))
    }
}
