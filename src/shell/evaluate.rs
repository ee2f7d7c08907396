//! Running a source among the user's variables.

use std::path::Path;
use std::rc::Rc;

use super::{Failure, indent};
use crate::runtime::{Cause, Error, Exception, Mode, Registry, Result, State, Tracer, Value, Vm};
use crate::source::SourceFile;
use crate::syntax::{self, Dialect, VerbForm, Verbs};

/// How a text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// As at the prompt: commands are understood, and bare expressions are shown.
    Commands,
    /// As Python runs a `.py` file.
    Python,
}

impl Language {
    /// That of a file, by the end of its name.
    pub(crate) fn of(file: &Path) -> Self {
        let is_python = file.extension().is_some_and(|ending| {
            ending.eq_ignore_ascii_case("py") || ending.eq_ignore_ascii_case("pyw")
        });
        if is_python { Self::Python } else { Self::Commands }
    }

    pub(super) fn mode(self, commands: &Commands) -> Mode<'_> {
        match self {
            Self::Commands => Mode::Typed(commands),
            Self::Python => Mode::Program,
        }
    }
}

/// The product's verbs, as the parser wants them.
#[derive(Clone, Copy)]
pub struct Commands(pub(super) &'static Registry);

impl Commands {
    pub fn of(vm: &Vm) -> Self {
        Self(vm.registry())
    }
}

impl Verbs for Commands {
    fn verb(&self, name: &str) -> Option<VerbForm> {
        Some(self.0.builtin(name)?.as_verb()?.verb?.form)
    }

    fn nearest(&self, name: &str) -> Option<String> {
        let verbs = self.0.builtins().filter_map(|(_, builtin)| builtin.as_verb());
        let mut names: Vec<_> = verbs.map(|verb| verb.name).collect();
        names.sort_unstable();
        syntax::closest(name, names).map(String::from)
    }
}

/// What a shell remembers of its runs.
#[derive(Default)]
pub struct Session {
    /// Every source that was started, in order.
    pub sources: Vec<(Rc<SourceFile>, Language)>,
    /// What ended the last run.
    pub exception: Option<Value>,
    /// What ended the last run that failed, for `derouler`.
    pub latest_exception: Option<Value>,
}

impl State for Session {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(self.exception.iter().chain(&self.latest_exception));
    }
}

/// Does `work`, then what was left for the end of the run.
pub fn run_to_end(
    vm: &mut Vm,
    work: impl FnOnce(&mut Vm) -> Result<()>,
) -> std::result::Result<(), Failure> {
    let mark = vm.pin_mark();
    vm.shared::<Session>().exception = None;
    let ran = work(vm).map_err(|error| Failure::of(vm, error));
    let finished = vm.finish().map_err(|error| Failure::of(vm, error));
    vm.release(mark, &[]);
    ran.and(finished)
}

/// Runs a source. A native may call it too.
pub fn evaluate(vm: &mut Vm, source: SourceFile, language: Language) -> Result<()> {
    let (source, commands) = (Rc::new(source), Commands::of(vm));
    match vm.compile(&source, language.mode(&commands), vm.settings.namespace) {
        Ok(function) => {
            vm.shared::<Session>().sources.push((source, language));
            vm.call(function, &[]).map(drop)
        }
        Err(error) => {
            if language == Language::Commands
                && let Some(start) = sound_start(vm, &source, &error)
            {
                evaluate(vm, start, language)?;
            }
            Err(error)
        }
    }
}

/// The whole statements before a syntax error: had they been typed, they would have run.
fn sound_start(vm: &Vm, source: &SourceFile, error: &Error) -> Option<SourceFile> {
    const ATTEMPTS: usize = 32;
    let Cause::Raised(exception) = *error.cause() else { return None };
    let (_, flaw) = vm.state::<Exception>(exception)?.syntax.as_ref()?;
    let text = &source.text;
    let starts_statement = |&at: &usize| {
        text[at..].starts_with(|c: char| !c.is_whitespace() && c != '#')
            && !indent::is_clause(&text[at..])
    };
    let line_starts =
        text[..source.line(flaw.span).start].rmatch_indices('\n').map(|(at, _)| at + 1);
    let parses =
        |&end: &usize| syntax::parse(&text[..end], Dialect::Commands(&Commands::of(vm))).is_ok();
    let end = line_starts.filter(starts_statement).take(ATTEMPTS).find(parses)?;
    Some(SourceFile {
        name: source.name.clone(),
        text: text[..end].to_owned(),
        first_line: source.first_line,
    })
}
