//! `pupitre tester`: plays seeded trials on a pupil's class or function and on the model, and
//! shrinks the first disagreement to a short transcript.

mod candidate;
mod container;
mod emplacement;
mod instances;
mod live;
mod patience;
mod remarks;
mod report;
mod search;
mod spelling;
mod step;
mod target;

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use candidate::Candidate;
use container::{Container, Discipline};
use emplacement::Spot;
pub use live::PACKAGE;
use patience::{Extent, Patience};
use report::{Outcome, Report};
use search::{Conclusion, Exercise};
use spelling::{Alias, Interface};
pub use target::Target;

use super::Refusal;
use crate::models::hasard::Hasard;
use crate::shell::{Edition, Status};
use crate::transcript::{self, Checker, Problem};

/// A copy that is slow to load gets fewer trials, or a longer proof, rather than an endless wait.
const SEARCH_TIME: Duration = Duration::from_secs(20);

pub struct TesterOptions {
    pub target: Target,
    pub copy: PathBuf,
    /// The built-in names of `--fournir`.
    pub granted: Vec<String>,
    pub seed: u64,
    /// With its limits.
    pub checker: Checker,
}

pub fn tester(options: &TesterOptions, out: &mut dyn Write) -> Result<Status, Refusal> {
    let &TesterOptions { target, ref copy, ref granted, seed, ref checker } = options;
    let (name, edition) = (target.name(), &checker.edition);
    let stand_ins =
        target.stand_ins(edition).except(granted)?.with_modules(|wanted| wanted == name);
    let copy = transcript::read_definitions(&*edition.platform, copy)
        .map_err(|error| Refusal::of_file(copy, error))?;
    let checker = stand_ins.withhold_from(checker.clone()).definitions(copy);
    let candidate = Candidate { loader: checker.loader(), prelude: Vec::new() };
    let problem =
        candidate.load().problems().iter().min_by_key(|problem| !is_syntax_error(problem)).cloned();
    let outcome =
        Examiner { edition, candidate, seed, goes_on: &mut || true }.examine(target, name);

    let lacked = outcome.error().and_then(|error| stand_ins.missed_by(error));
    let outcome = match outcome {
        Outcome::Right { trials, .. } if problem.as_ref().is_some_and(is_syntax_error) => {
            Outcome::Unparsable { trials }
        }
        Outcome::Wrong { fault, .. } if lacked.is_some() => Outcome::Incomplete { fault },
        outcome => outcome,
    };
    let is_right = matches!(outcome, Outcome::Right { .. });
    let missed = lacked.or_else(|| stand_ins.missed_by(&problem.as_ref()?.error));
    let missed = missed.filter(|&missed| !is_right && missed != name);
    let _ = write!(out, "{}", Report { name: name.to_owned(), outcome, problem, missed });
    Ok(if is_right { Status::Fine } else { Status::Wrong })
}

fn is_syntax_error(problem: &Problem) -> bool {
    ["SyntaxError", "IndentationError", "TabError"]
        .iter()
        .any(|class| problem.error.starts_with(class))
}

struct Examiner<'a> {
    edition: &'a Edition,
    candidate: Candidate<'a>,
    seed: u64,
    /// Asked before each trial.
    goes_on: &'a mut dyn FnMut() -> bool,
}

impl Examiner<'_> {
    /// Tests the pupil's `name` as a `target`.
    fn examine(mut self, target: Target, name: &str) -> Outcome {
        let Some(attributes) = self.attributes_of(name) else { return Outcome::Undefined };
        let Some(methods) = target.methods() else {
            let extent = if target == Target::Reduc { Extent::OneMove } else { Extent::ToTheEnd };
            return self.conclude(
                &Patience { function: name.to_owned(), extent },
                &[],
                remarks::on_patience,
            );
        };
        let (names, aliases) = Interface::new(name, methods, &attributes, |method| {
            self.edition.class_has(target.name(), method)
        });
        self.candidate.prelude.extend(aliases.iter().map(|alias| alias.statement.clone()));
        let discipline = match target {
            Target::File => Discipline::File,
            Target::Pile => Discipline::Pile,
            _ => return self.conclude(&Spot(names), &aliases, |_, _| Vec::new()),
        };
        self.conclude(&Container { discipline, names }, &aliases, remarks::on_container)
    }

    fn attributes_of(&self, name: &str) -> Option<Vec<String>> {
        let mut trial = self.candidate.load();
        // In parentheses, `reduc` is not a command.
        trial.run(&format!("_classe = ({name})")).ok()?;
        Some(trial.session.shell.own_attributes("_classe"))
    }

    fn conclude<E: Exercise>(
        &mut self,
        exercise: &E,
        aliases: &[Alias],
        remarks: fn(&Candidate, &E) -> Vec<String>,
    ) -> Outcome {
        let platform = &self.edition.platform;
        let deadline = platform.deadline(SEARCH_TIME);
        let attempt = |steps| {
            if platform.has_passed(deadline) || !(self.goes_on)() {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(self.candidate.attempt(steps))
        };
        match search::search(exercise, &mut Hasard::new(self.seed), attempt) {
            Conclusion::Failed(counterexample) => Outcome::wrong(counterexample, aliases),
            Conclusion::Passed { trials } => {
                let remarks =
                    if (self.goes_on)() { remarks(&self.candidate, exercise) } else { Vec::new() };
                Outcome::Right { trials, remarks }
            }
        }
    }
}
