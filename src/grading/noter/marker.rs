//! Marks one copy.

use std::collections::BTreeMap;
use std::time::Duration;

use super::marks::{Counterexample, Grade, Marked};
use super::mistake::Diagnosis;
use super::scale::Scale;
use crate::grading::answer::Answer;
use crate::grading::bench::{Halt, Observation};
use crate::grading::model::{Comparison, Finding};
use crate::grading::room::{Room, Submission};
use crate::grading::sitting::{Budget, Outcome, Sitting};
use crate::grading::statement::NameSet;
use crate::grading::subject::{Channel, Claim, Item};
use crate::grading::wording::quoted;
use crate::shell::Fact;
use crate::transcript::Checker;

/// What a test still earns when the model refutes its function.
const REFUTED_SHARE: f64 = 0.5;

/// A copy's overall budget, in time limits: see [`Budget`].
const PATIENCE: u32 = 4;
const TIME_LIMITS: u32 = 12;
/// However short `--delai` is, loading a copy and playing its trials take some time.
const LEAST_BUDGET: Duration = Duration::from_secs(30);

pub struct Marker<'a> {
    pub room: &'a Room,
    pub scale: &'a Scale,
    pub model: Option<(&'a Submission, &'a Comparison)>,
    /// What the model gives where the subject shows something else.
    pub rivals: &'a BTreeMap<usize, Observation>,
    /// The modules that the model and the other copies would be.
    pub neighbours: &'a NameSet,
}

impl Marker<'_> {
    pub fn mark(&self, copy: &Submission) -> Grade {
        let Room { subject, strict, .. } = self.room;
        let (platform, limit) = (&strict.edition.platform, strict.time_limit);
        let allowed = limit.saturating_mul(TIME_LIMITS).max(LEAST_BUDGET);
        let budget = Budget {
            patience: platform.deadline(limit.saturating_mul(PATIENCE)),
            end: platform.deadline(allowed),
        };
        let (Sitting { results, problems }, prints_too_much) = self.sit_fairly(copy, budget);
        let too_slow = || {
            Grade::Unmarked(format!(
                "la copie dépasse les {} s accordées en tout",
                allowed.as_secs()
            ))
        };
        if subject.tests().any(|(index, _)| !results.contains_key(&index)) {
            return too_slow();
        }
        let diagnosis = Diagnosis { subject, program: &copy.program, problems: &problems };
        let failed = Vec::from_iter(subject.tests().filter(|(index, _)| !results[index].is_right));
        let halts = Vec::from_iter(failed.iter().filter_map(|(index, _)| results[index].halt()));
        if let Some(lack) = halts.iter().find_map(|halt| self.lack(diagnosis.origin(halt).0)) {
            return Grade::Unmarked(lack);
        }

        let (mut refutations, mut doubts) = (Vec::new(), Vec::new());
        for (model, comparison, battery) in self
            .model
            .iter()
            .flat_map(|(model, it)| it.batteries.iter().map(move |battery| (model, it, battery)))
        {
            let name = &battery.name;
            if !subject
                .tests()
                .any(|(index, test)| test.targets().contains(name) && results[&index].is_right)
            {
                continue;
            }
            let model = self.room.answer(model, &self.room.lenient);
            let own = self.room.answer(copy, self.room.checker_for(name));
            let (found, difference) = match comparison.examine(battery, model, own, budget.end) {
                Finding::Agrees(done) if done < battery.trials.len() => return too_slow(),
                Finding::Agrees(_) => continue,
                Finding::Doubtful(difference) => (&mut doubts, difference),
                Finding::Refuted(difference) => (&mut refutations, difference),
            };
            if let Some(lack) =
                difference.fault.halt().and_then(|it| self.lack(diagnosis.origin(it).0))
            {
                return Grade::Unmarked(lack);
            }
            let mistake = diagnosis.of_difference(name, &difference);
            found.push(Counterexample { name: name.clone(), steps: difference.steps, mistake });
        }

        let earned = |index: &usize| match subject.items[*index].targets() {
            _ if !results[index].is_right => 0.0,
            targets if refutations.iter().any(|it| targets.contains(&it.name)) => REFUTED_SHARE,
            _ => 1.0,
        };
        let points = self.scale.columns.iter().map(|column| {
            column.points * column.tests.iter().map(earned).sum::<f64>() / column.tests.len() as f64
        });
        let missed = halts.iter().find_map(|halt| self.room.stand_ins.missed_by(halt));
        Grade::Marked(Box::new(Marked {
            points: points.collect(),
            mistakes: failed
                .iter()
                .map(|&(index, item)| (index, diagnosis.of_test(item, &results[&index])))
                .collect(),
            refutations,
            doubts,
            prints_too_much,
            missed,
        }))
    }

    /// A copy that imports a withheld module sits again with it, which counts for all but the tests
    /// about what the module supplies.
    fn sit_fairly(&self, copy: &Submission, budget: Budget) -> (Sitting, bool) {
        let Room { subject, strict, lenient, stand_ins, .. } = self.room;
        let (mut sitting, is_chatty) = self.sit(copy, strict, budget);
        let loading = sitting.problems.iter().map(|problem| &problem.halt);
        let mut halts = loading.chain(sitting.results.values().filter_map(Outcome::halt));
        // A command does not name its object, so it could not be told from one on an imported Pile.
        if subject.has_commands || !halts.any(|halt| stand_ins.bars_import(halt)) {
            return (sitting, is_chatty);
        }
        let (mut second, is_chatty) = self.sit(copy, lenient, budget);
        let importable = stand_ins.importable();
        let is_barred = |index: &usize| {
            subject.items[*index].sources.iter().any(|it| importable.contains(&**it))
        };
        sitting.results.retain(|index, _| is_barred(index));
        second.results.retain(|index, _| !is_barred(index));
        second.results.append(&mut sitting.results);
        (second, is_chatty)
    }

    /// Also tells whether the copy prints what nobody asked for. Where that may have spoilt a test,
    /// it sits again in silence.
    fn sit(&self, copy: &Submission, checker: &Checker, budget: Budget) -> (Sitting, bool) {
        let (answer, items) = (self.room.answer(copy, checker), &self.room.subject.items);
        let mut sitting = Sitting::of(answer, self.rivals, budget);
        let mut is_chatty = sitting.results.iter().any(|(&index, it)| is_stray(&items[index], it));
        let may_be_spoilt = |(&index, outcome): (&usize, &Outcome)| {
            !outcome.is_right
                && (matches!(outcome.halt(), Some(Halt::Flooded))
                    || outcome.halt().is_none()
                        && !outcome.seen.printed().is_empty()
                        && is_about_the_screen(&items[index]))
        };
        let mut statements = copy.program.scripts.iter().flat_map(|script| &script.statements);
        if sitting.results.iter().any(may_be_spoilt)
            && statements.any(|it| it.reads.contains("print"))
        {
            let muted = Sitting::of(Answer { is_muted: true, ..answer }, self.rivals, budget);
            for (index, outcome) in muted.results.into_iter().filter(|(_, it)| it.is_right) {
                is_chatty |=
                    sitting.results.insert(index, outcome).is_some_and(|first| !first.is_right);
            }
        }
        (sitting, is_chatty)
    }

    /// Why `halt` says nothing of the pupil's work, in French.
    fn lack(&self, halt: &Halt) -> Option<String> {
        let exception = halt.exception()?;
        match &exception.raised.fact {
            Some(Fact::MissingModule(module)) => {
                let is_denied = self.room.stand_ins.bars_import(halt)
                    || self.neighbours.contains(module)
                    || self.room.annexes.withholds(module);
                let module = quoted(module);
                (!is_denied).then(|| format!("le module {module} n'est ni dans pupitre, ni avec la copie, ni à côté du sujet"))
            }
            Some(Fact::MissingFile) => Some(format!("il manque un fichier ({halt})")),
            _ => exception
                .is_unsupported
                .then(|| format!("elle emploie ce que pupitre n'a pas ({halt})")),
        }
    }
}

fn is_about_the_screen(item: &Item) -> bool {
    matches!(&item.claim, Some(Claim::Shows(shown)) if shown.channel != Channel::Returned)
}

fn is_stray(item: &Item, Outcome { seen, is_right, .. }: &Outcome) -> bool {
    let is_asked = is_about_the_screen(item) && seen.value.is_none()
        || item.statement.reads.contains("print")
        || item.statement.has_command
        || matches!(item.claim, Some(Claim::Gives(_))) && seen.value.is_none();
    *is_right && !seen.printed().is_empty() && !is_asked
}
