//! Loads the pupil's code afresh for each trial.

use std::rc::Rc;
use std::time::Duration;

use super::search::Counterexample;
use crate::grading::bench::Bench;
use crate::grading::program::{Problem, Program, Purpose};
use crate::grading::step::{Fault, Step};
use crate::shell::datum::Datum;
use crate::shell::observe::Scope;
use crate::transcript::{Checker, Files};

/// A step is a few operations: one that lasts this long will never end.
const STEP_TIME: Duration = Duration::from_secs(1);

pub struct Candidate<'a> {
    pub checker: &'a Checker,
    pub files: Rc<dyn Files>,
    pub program: &'a Program,
    /// Statements to run after each load. Their errors do not count.
    pub prelude: Vec<String>,
}

impl Candidate<'_> {
    pub fn load(&self) -> Bench {
        let mut bench = Bench::new(self.checker, Rc::clone(&self.files));
        self.program.load(&mut bench, &[Scope::MAIN], &[Purpose::Answer], &[]);
        bench.test_in(Scope::MAIN);
        bench.limit.time = bench.limit.time.min(STEP_TIME);
        for statement in &self.prelude {
            bench.run(statement);
        }
        bench
    }

    /// What fails when the whole file runs, with the pupil's own trials.
    pub fn problems(&self) -> Vec<Problem> {
        let mut bench = Bench::new(self.checker, Rc::clone(&self.files));
        self.program.load(&mut bench, &[Scope::MAIN], &[Purpose::Answer, Purpose::Trial], &[])
    }

    /// Runs `steps` on a fresh load, up to the first that goes wrong.
    pub fn attempt(&self, mut steps: Vec<Step>) -> Option<Counterexample<Fault>> {
        let (index, fault) = self.load().first_fault(&steps)?;
        steps.truncate(index + 1);
        Some(Counterexample { steps, fault })
    }

    /// Whether `code` runs on a fresh load.
    pub fn accepts(&self, code: &str) -> bool {
        self.load().attempt(code).is_ok()
    }

    /// Whether `expression` is `True` on a fresh load.
    pub fn holds(&self, expression: &str) -> bool {
        self.load().attempt(expression).is_ok_and(|seen| *seen.datum() == Datum::Bool(true))
    }

    /// The lines of the body of a method of `class`, if a `def` there writes it.
    pub fn body_of(&self, class: &str, method: &str) -> Option<Vec<&str>> {
        let loaded = self.program.statements(Purpose::Answer).map(|(_, it)| &it.code);
        let is_class =
            |code: &&String| code.lines().any(|it| it.starts_with(&format!("class {class}")));
        let code = loaded.chain(&self.prelude).filter(is_class).last()?;
        let header = format!("def {method}(");
        let mut lines = code.lines().skip_while(|line| !line.trim_start().starts_with(&header));
        let margin = |line: &str| line.len() - line.trim_start().len();
        let first = lines.next()?;
        let body = lines
            .filter(|line| !line.trim().is_empty())
            .take_while(|it| margin(it) > margin(first));
        Some(
            first
                .rsplit_once("):")
                .map(|(_, rest)| rest)
                .into_iter()
                .chain(body)
                .map(str::trim)
                .collect(),
        )
    }

    /// Whether a method is there, and is more than a stub.
    pub fn has_written(&self, class: &str, method: &str) -> bool {
        self.body_of(class, method).is_some_and(|body| {
            !body.iter().any(|line| matches!(*line, "..." | "return ..."))
                && body.last() != Some(&"pass")
        })
    }
}
