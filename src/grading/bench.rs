//! A sandboxed shell on which pupils' code is loaded and tried, and what is seen of each run.

use std::fmt;
use std::path::Path;
use std::rc::Rc;

use super::wording::quoted;
use crate::shell::datum::Datum;
use crate::shell::observe::{Observed, Scope, Shown};
use crate::shell::{Fact, Failure, Language, Raised, Shell};
use crate::source::SourceFile;
use crate::transcript::{Checker, Files, Limit, Output, Run, Runner, World};

/// The name under which the subject's code and the trials are compiled.
const TEST: &str = "<sujet>";

/// The work left to code that has already been seen not to end: some 400,000 turns of a loop.
pub const SHORT_POLLS: u64 = 100;

pub struct Bench {
    runner: Runner,
    pub limit: Limit,
}

/// What running some code gave.
pub struct Observation {
    /// That of a bare expression, unless it is `None`.
    pub value: Option<Shown>,
    /// What was printed and raised.
    pub output: Output,
    /// The two sides of the last comparison, if they differed.
    pub mismatch: Option<[Shown; 2]>,
    pub noted: Vec<Datum>,
    pub halt: Option<Halt>,
}

/// Why code did not run to its end.
#[derive(Clone, Debug)]
pub enum Halt {
    Raised(Box<Exception>),
    Exited,
    Stalled,
    Flooded,
}

#[derive(Clone, Debug)]
pub struct Exception {
    pub raised: Raised,
    /// It comes from something that Python has and pupitre lacks.
    pub is_unsupported: bool,
    pub hint: Option<String>,
    /// The innermost line of the pupil's that led to it.
    pub spot: Option<Spot>,
}

/// A line in one of a pupil's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spot {
    pub file: String,
    pub line: usize,
}

impl Bench {
    pub fn new(checker: &Checker, files: Rc<dyn Files>) -> Self {
        let mut runner = checker.runner(files, World::default());
        runner.set_file(Path::new("copie.py"));
        Self { runner, limit: checker.time_limit.into() }
    }

    pub fn shell(&mut self) -> &mut Shell {
        &mut self.runner.shell
    }

    /// Makes `scope` the one in which tests run.
    pub fn test_in(&mut self, scope: Scope) {
        self.shell().observe(scope);
        self.shell().enter(scope);
    }

    /// The same limit, with the work cut short.
    pub fn impatient(&self) -> Limit {
        Limit { polls: Some(SHORT_POLLS), ..self.limit }
    }

    /// Runs a statement of a program, and throws away what it prints.
    pub fn load(&mut self, source: SourceFile, limit: Limit) -> Option<Halt> {
        let run = self.runner.run_silently(source, Language::Python, limit);
        self.halt(&run)
    }

    /// Runs a statement of the subject's that the copy may rely on.
    pub fn give(&mut self, code: &str) -> Option<Halt> {
        self.load(SourceFile::new(TEST, code), self.limit)
    }

    /// Runs `code` as if it were typed.
    pub fn run(&mut self, code: &str) -> Observation {
        self.run_within(code, self.limit)
    }

    pub fn run_within(&mut self, code: &str, limit: Limit) -> Observation {
        self.shell().take_observed();
        let run = self.runner.run(SourceFile::new(TEST, code), Language::Commands, limit);
        let Observed { mut echoes, mismatch, noted } = self.shell().take_observed();
        let (halt, value, mut output) = (self.halt(&run), echoes.pop(), run.output);
        echoes.iter().for_each(|echo| super::wording::show(&mut output, &echo.text));
        Observation { value, output, mismatch, noted, halt }
    }

    fn halt(&mut self, run: &Run) -> Option<Halt> {
        Some(match run.failure.as_ref()? {
            Failure::Exception(raised) => {
                let summary = self.shell().error_summary();
                let (hint, places) = summary.map(|it| (it.hint, it.places)).unwrap_or_default();
                let place = places.into_iter().find(|place| place.file != TEST);
                let spot = place.map(|place| Spot { file: place.file, line: place.line });
                let (raised, is_unsupported) = (raised.clone(), run.is_unsupported);
                Halt::Raised(Box::new(Exception { raised, is_unsupported, hint, spot }))
            }
            Failure::Exit(_) => Halt::Exited,
            Failure::TimeLimit => Halt::Stalled,
            Failure::OutputClosed => Halt::Flooded,
        })
    }
}

impl Observation {
    pub fn printed(&self) -> &str {
        self.output.printed().trim_end()
    }

    pub fn datum(&self) -> &Datum {
        self.value.as_ref().map_or(&Datum::None, |value| &value.datum)
    }

    pub fn repr(&self) -> &str {
        self.value.as_ref().map_or("None", |value| &value.text)
    }
}

impl Halt {
    pub fn exception(&self) -> Option<&Exception> {
        if let Self::Raised(exception) = self { Some(exception) } else { None }
    }

    pub fn fact(&self) -> Option<&Fact> {
        self.exception()?.raised.fact.as_ref()
    }

    /// The global that it went without.
    pub fn undefined(&self) -> Option<&str> {
        if let Fact::Undefined(name) = self.fact()? { Some(name) } else { None }
    }

    pub fn missing_module(&self) -> Option<&str> {
        if let Fact::MissingModule(name) = self.fact()? { Some(name) } else { None }
    }

    pub fn has_wrong_arguments(&self) -> bool {
        matches!(self.fact(), Some(Fact::WrongArguments { .. }))
    }

    pub fn is_endless(&self) -> bool {
        matches!(self, Self::Stalled | Self::Flooded)
    }
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Raised(exception) => f.write_str(&quoted(&exception.raised.to_string())),
            Self::Exited => f.write_str("quitte le programme"),
            Self::Stalled => f.write_str("dépasse le délai : une boucle sans fin ?"),
            Self::Flooded => f.write_str("affiche sans s'arrêter : une boucle sans fin ?"),
        }
    }
}
