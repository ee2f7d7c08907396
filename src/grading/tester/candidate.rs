//! Runs steps on the pupil's code, and says how the first wrong one goes wrong.

use std::time::Duration;

use super::search::Counterexample;
use super::step::{Expect, Step};
use crate::shell::{Failure, Style};
use crate::transcript::{Loader, Problem, Session};

/// A step is a few operations: one that lasts this long will never end.
const STEP_TIME: Duration = Duration::from_secs(1);

/// The variable that receives the value of a step.
const RESULT: &str = "_obtenu";

/// The pupil's code, ready to be loaded afresh.
pub struct Candidate<'c> {
    pub loader: Loader<'c>,
    /// Statements to run after each load. Their errors do not count.
    pub prelude: Vec<String>,
}

pub enum Fault {
    Returned { repr: String, printed: String },
    Raised { error: String, line: Option<usize>, hint: Option<String> },
    Exited,
    Stalled,
    Flooded,
}

impl Candidate<'_> {
    pub fn load(&self) -> Trial<'_> {
        let mut session = self.loader.session();
        session.time_limit = session.time_limit.min(STEP_TIME);
        for statement in &self.prelude {
            session.run(statement);
        }
        Trial { session }
    }

    /// Runs `steps` on a fresh load, up to the first that goes wrong.
    pub fn attempt(&self, mut steps: Vec<Step>) -> Option<Counterexample<Fault>> {
        let mut trial = self.load();
        let fails = |(index, step)| trial.check(step).err().map(|fault| (index, fault));
        let (index, fault) = steps.iter().enumerate().find_map(fails)?;
        steps.truncate(index + 1);
        Some(Counterexample { steps, fault })
    }
}

/// One load of the pupil's code.
pub struct Trial<'c> {
    pub session: Session<'c>,
}

impl Trial<'_> {
    pub fn problems(&self) -> &[Problem] {
        self.session.problems()
    }

    /// Runs `code`, and gives what it prints.
    pub fn run(&mut self, code: &str) -> Result<String, Fault> {
        let run = self.session.run(code);
        match run.failure {
            None => Ok(run.output.printed().trim_end().to_owned()),
            Some(Failure::Exception(raised)) => {
                // A step is one line, whereas the body of a method never is on the first.
                let line = run.line.filter(|&line| line > 1);
                Err(Fault::Raised { error: raised.to_string(), line, hint: self.hint() })
            }
            Some(Failure::Exit(_)) => Err(Fault::Exited),
            Some(Failure::TimeLimit) => Err(Fault::Stalled),
            Some(Failure::OutputClosed) => Err(Fault::Flooded),
        }
    }

    /// Judges a step on its value alone: a copy may print what it likes while it works.
    pub fn check(&mut self, Step { code, expect }: &Step) -> Result<(), Fault> {
        let (probe, wanted) = match expect {
            Expect::Nothing => return self.run(code).map(drop),
            Expect::Repr(repr) => (format!("[{RESULT}]"), format!("[{repr}]")),
            Expect::Equal(value) => (format!("{RESULT} == {value}"), "True".into()),
            Expect::Same(value) => (format!("{RESULT} is {value}"), "True".into()),
        };
        let printed = self.run(&format!("{RESULT} = {code}"))?;
        if self.run(&probe)?.lines().next_back() == Some(&wanted) {
            return Ok(());
        }
        Err(Fault::Returned { repr: self.describe_result(), printed })
    }

    /// The `repr` of the result, where an object that shows only its address goes by its variable.
    fn describe_result(&mut self) -> String {
        // In a list, since the prompt does not show `None`.
        let list = self.run(&format!("[{RESULT}]")).unwrap_or_default();
        let repr = list.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let objects = self.session.shell.addresses().filter(|(name, _)| !name.starts_with('_'));
        objects.fold(repr.unwrap_or("une autre valeur").to_owned(), |repr, (name, address)| {
            repr.replace(&address, name)
        })
    }

    fn hint(&mut self) -> Option<String> {
        let report = self.session.shell.explain(Style::Plain)?;
        report.lines().rev().find(|line| line.starts_with("Aide :")).map(str::to_owned)
    }
}
