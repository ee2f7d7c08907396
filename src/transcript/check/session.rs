//! A shell in a sandbox, with what the checker knows of its names.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use super::doubt::{Doubt, Taint};
use super::parts::Lapses;
use super::plan::{Item, Plan};
use crate::shell::outline::{Name, Role};
use crate::shell::{Failure, Language, Shell};
use crate::source::SourceFile;
use crate::transcript::compare::Output;
use crate::transcript::run::{Requests, Sandbox};

/// The names under which code is compiled, which tell afterwards whose code has failed.
const PAGE: &str = "<page>";
const SUPPLIED: &str = "<avec>";
/// How much of an endless output is worth reporting.
const KEPT_BYTES: usize = 4096;

pub(crate) struct Session<'p> {
    pub shell: Shell,
    pub(super) plan: &'p Plan<'p>,
    pub time_limit: Duration,
    /// The item of the plan that the page has reached.
    pub(super) position: usize,
    pub(super) lapses: &'p Lapses,
    pub(super) known: HashMap<Name, Known>,
    /// The names that were once given the same object as this one.
    pub(super) aliases: HashMap<Name, HashSet<Name>>,
    /// The items that have been run as definitions.
    pub(super) loaded: HashSet<usize>,
    pub(super) problems: Vec<Problem>,
    /// Whether anything so far has asked for chance or for the time.
    pub(super) may_vary: bool,
}

#[derive(Default)]
pub(super) struct Known {
    /// The `def` or `class` that it stands for.
    pub definition: Option<usize>,
    /// The statement that last set it, if it is a variable.
    pub assignment: Option<usize>,
    pub taint: Option<Taint>,
    /// The built-in that its value comes from, which the page may have meant to define.
    pub stand_in: Option<Name>,
    /// A complete definition from later in the page may replace it.
    pub is_draft: bool,
    pub is_supplied: bool,
}

/// A statement of a block that could not be loaded.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub line: usize,
    /// CPython's exception line, or a French sentence.
    pub error: String,
}

/// What running some code gave.
pub(crate) struct Run {
    pub output: Output,
    pub failure: Option<Failure>,
    pub(super) requests: Requests,
    /// Why its failure proves nothing.
    pub(super) doubt: Option<Doubt>,
    /// The line at which it raised.
    pub line: Option<usize>,
}

impl Run {
    /// Whether it ran out of time or printed too much.
    pub fn was_cut_short(&self) -> bool {
        matches!(self.failure, Some(Failure::TimeLimit | Failure::OutputClosed))
    }

    pub(super) fn problem(&self, item: &Item) -> Option<Problem> {
        let error = self.failure.as_ref()?.to_string();
        Some(Problem { line: self.line.unwrap_or(*item.lines.start()), error })
    }
}

impl<'p> Session<'p> {
    /// Loads the supplied definitions.
    pub(super) fn new(
        mut shell: Shell,
        plan: &'p Plan<'p>,
        lapses: &'p Lapses,
        time_limit: Duration,
    ) -> Self {
        shell.set_nested_echo(true);
        let mut session = Self {
            shell,
            plan,
            time_limit,
            position: 0,
            lapses,
            known: HashMap::new(),
            aliases: HashMap::new(),
            loaded: HashSet::new(),
            problems: Vec::new(),
            may_vary: false,
        };
        for index in (0..plan.items.len()).take_while(|&index| plan.items[index].is_supplied) {
            session.position = index;
            session.meet(index);
        }
        session
    }

    /// Runs `code` as if it were typed.
    pub fn run(&mut self, code: &str) -> Run {
        let time_limit = self.time_limit;
        self.sandbox().start(time_limit.into());
        self.finish(SourceFile::new(PAGE, code), Language::Commands)
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub(super) fn run_example(&mut self, item: &Item, time_limit: Duration) -> Run {
        self.sandbox().start(time_limit.into());
        self.run_item(item)
    }

    pub(super) fn run_silently(&mut self, item: &Item, time_limit: Duration) -> Run {
        self.sandbox().start_silently(time_limit.into());
        self.run_item(item)
    }

    fn run_item(&mut self, item: &Item) -> Run {
        if item.has_stalled.get() {
            let (output, requests) = Default::default();
            return Run {
                output,
                failure: Some(Failure::TimeLimit),
                requests,
                doubt: None,
                line: None,
            };
        }
        let name = if item.is_supplied { SUPPLIED } else { PAGE };
        let source =
            SourceFile { first_line: *item.lines.start(), ..SourceFile::new(name, item.code) };
        let mut run = self.finish(
            source,
            if item.example.is_some() { Language::Commands } else { Language::Python },
        );
        item.has_stalled.set(run.failure == Some(Failure::TimeLimit));
        if let (Role::Import, Some(Failure::Exception(raised))) = (item.role, &run.failure) {
            run.doubt.get_or_insert_with(|| Doubt::Broken(raised.to_string()));
        }
        run
    }

    fn finish(&mut self, source: SourceFile, language: Language) -> Run {
        let asks_to_leave = ["exit", "quit"].iter().any(|word| source.text.contains(word));
        let failure = self.shell.run_source(source, language).err();
        let (output, requests) = (self.sandbox().take_output(), self.sandbox().requests.clone());
        self.may_vary |= requests.chance || requests.clock;
        let doubt = requests.input.then_some(Doubt::Input);
        let mut run = Run { output, failure, requests, doubt, line: None };
        match (&run.failure, self.shell.diagnosis()) {
            (Some(Failure::Exception(raised)), Some(diagnosis)) => {
                run.output.fail(raised.to_string());
                run.output.has_own_message = diagnosis.is_deliberate;
                run.line = diagnosis.place.as_ref().map(|(_, line)| *line);
                // A slip inside supplied code is that code's fault, not a gap in the page.
                let is_supplied = diagnosis.place.is_some_and(|(source, _)| source == SUPPLIED);
                run.doubt = run.doubt.or(match (raised.class.as_str(), diagnosis.undefined) {
                    ("ModuleNotFoundError" | "ImportError" | "FileNotFoundError", _) => {
                        Some(Doubt::Missing(raised.to_string()))
                    }
                    _ if diagnosis.is_unsupported => Some(Doubt::Unsupported(raised.to_string())),
                    ("NameError", Some(name)) if !is_supplied => Some(Doubt::Undefined(name)),
                    _ => None,
                });
            }
            (Some(Failure::Exit(_)), _) if !asks_to_leave => run.output.fail("SystemExit"),
            _ if run.was_cut_short() => run.output.truncate(KEPT_BYTES),
            _ => {}
        }
        run
    }

    pub(super) fn sandbox(&mut self) -> &mut Sandbox {
        self.shell.host_mut().expect("a session's host is a sandbox")
    }
}
