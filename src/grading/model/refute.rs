//! Runs the trials on a copy, and shrinks the first difference to a short transcript.

use std::collections::HashSet;

use super::function::Arguments;
use super::inputs::{Choices, simpler};
use super::{Battery, Comparison, Trial};
use crate::grading::answer::Answer;
use crate::grading::bench::{Bench, Halt};
use crate::grading::step::{Fault, Step};
use crate::platform::Deadline;

/// How many simpler inputs are tried on a copy.
const MAX_SHRINKS: usize = 60;

pub enum Finding {
    /// With the number of trials that there was time for.
    Agrees(usize),
    /// It differs, but only where several answers could be right.
    Doubtful(Difference),
    Refuted(Difference),
}

/// Steps with the model's results, and what the copy does at the last.
#[derive(Clone)]
pub struct Difference {
    pub steps: Vec<Step>,
    pub fault: Fault,
}

struct Duel<'a> {
    comparison: &'a Comparison,
    battery: &'a Battery,
    model: Answer<'a>,
    copy: Answer<'a>,
    deadline: Deadline,
}

impl Comparison {
    pub fn examine(
        &self,
        battery: &Battery,
        model: Answer,
        copy: Answer,
        deadline: Deadline,
    ) -> Finding {
        Duel { comparison: self, battery, model, copy, deadline }.run()
    }
}

impl Duel<'_> {
    fn run(&self) -> Finding {
        let mut doubt = None;
        let mut bench = self.hurried();
        let mut previous: Option<&Trial> = None;
        let mut done = 0;
        for (trial, taken) in self.battery.trials.iter().take_while(|_| !self.is_late()) {
            done += 1;
            match difference(&mut bench, trial) {
                None => previous = Some(trial),
                Some((found, true)) => {
                    doubt.get_or_insert(found);
                    (bench, previous) = (self.hurried(), None);
                }
                Some((found, false)) => {
                    if let Some(found) = self.confirm(found, trial, taken, previous) {
                        return Finding::Refuted(found);
                    }
                    (bench, previous) = (self.hurried(), None);
                }
            }
        }
        doubt.map_or(Finding::Agrees(done), Finding::Doubtful)
    }

    /// The trials share one load, and get little work. A proof must stand by itself.
    fn confirm(
        &self,
        found: Difference,
        trial: &Trial,
        taken: &[usize],
        previous: Option<&Trial>,
    ) -> Option<Difference> {
        if let Some(alone) = refutation(&mut self.copy.open_apart(), trial) {
            return Some(self.shrink(alone, taken.to_vec()));
        }
        if matches!(found.fault, Fault::Halted(Halt::Stalled)) {
            return None;
        }
        // It keeps something from one call to the next, as a default list does.
        let previous = previous?;
        let both = Trial {
            steps: [&previous.steps[..], &trial.steps].concat(),
            leeways: [&previous.leeways[..], &trial.leeways].concat(),
        };
        let is_models_way = self.model.open_apart().first_fault(&both.steps).is_some();
        refutation(&mut self.hurried(), &both).filter(|_| !is_models_way)
    }

    fn shrink(&self, mut best: Difference, mut taken: Vec<usize>) -> Difference {
        let exercise = &self.battery.exercise;
        let Some(mut case) = exercise.draw(&mut Choices::replay(&taken)) else { return best };
        // With little work, slow code would pass for endless.
        let is_endless = |it: &Difference| it.fault.halt().is_some_and(Halt::is_endless);
        let was_endless = is_endless(&best);
        let attempt = |case: &_, how| {
            let trial = self.comparison.play(exercise, self.model, case, how)?;
            refutation(&mut self.hurried(), &trial).filter(|it| was_endless || !is_endless(it))
        };
        let mut tried = HashSet::new();
        let budget = if was_endless { MAX_SHRINKS / 10 } else { MAX_SHRINKS };
        loop {
            let found = simpler(&taken).find_map(|draws| {
                let mut choices = Choices::replay(&draws);
                let is_spent = tried.len() >= budget || self.is_late();
                let smaller = if is_spent { None } else { exercise.draw(&mut choices) }?;
                (smaller.weight() < case.weight() && tried.insert(format!("{:?}", smaller.input)))
                    .then_some(())?;
                Some((attempt(&smaller, Arguments::Watched)?, smaller, choices.taken))
            });
            let Some(found) = found else { break };
            (best, case, taken) = found;
        }
        attempt(&case, Arguments::Inline)
            .filter(|it| it.steps.len() < best.steps.len())
            .unwrap_or(best)
    }

    fn hurried(&self) -> Bench {
        let mut bench = self.copy.open_apart();
        bench.limit = bench.impatient();
        bench
    }

    fn is_late(&self) -> bool {
        self.copy.checker.edition.platform.has_passed(self.deadline)
    }
}

/// The first difference, and whether it is excused.
fn difference(bench: &mut Bench, trial: &Trial) -> Option<(Difference, bool)> {
    let (index, fault) = bench.first_fault(&trial.steps)?;
    let is_excused = trial.excuses(index, &fault);
    Some((Difference { steps: trial.steps[..=index].to_vec(), fault }, is_excused))
}

fn refutation(bench: &mut Bench, trial: &Trial) -> Option<Difference> {
    difference(bench, trial).filter(|(_, is_excused)| !is_excused).map(|(found, _)| found)
}
