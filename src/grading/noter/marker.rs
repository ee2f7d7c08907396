//! Marks one copy.

use std::collections::BTreeMap;
use std::time::Duration;

use super::marks::{Counterexample, Marked};
use super::mistake::Diagnosis;
use crate::grading::answer::Answer;
use crate::grading::bench::{Halt, Observation, Spot};
use crate::grading::model::{Battery, Comparison, Finding};
use crate::grading::room::{Room, Submission};
use crate::grading::scale::Scale;
use crate::grading::sitting::{Budget, Outcome, Sitting};
use crate::grading::statement::NameSet;
use crate::grading::subject::{Channel, Claim, Item};
use crate::grading::wording::quoted;
use crate::shell::Fact;
use crate::transcript::Checker;

/// The most that the tests of a refuted function earn. It is a ceiling, so that a mistake which
/// the subject's own tests catch is not paid for twice.
const REFUTED_SHARE: f64 = 0.5;

/// A copy's overall budget, in time limits: see [`Budget`].
const PATIENCE: u32 = 4;
const TIME_LIMITS: u32 = 12;
/// However short `--delai` is, loading a copy and playing its trials take some time.
const LEAST_BUDGET: Duration = Duration::from_secs(30);

const MAX_PRINTS_TRIED: usize = 12;
/// What a subject says of a function that draws at random.
const CHANCE: [&str; 4] = ["aléatoire", "hasard", "random", "randint"];

pub struct Marker<'a> {
    pub room: &'a Room,
    pub scale: &'a Scale,
    pub model: Option<(&'a Submission, &'a Comparison)>,
    /// What the model gives where the subject shows something else.
    pub rivals: &'a BTreeMap<usize, Observation>,
    /// The modules that the model and the other copies would be.
    pub neighbours: &'a NameSet,
}

/// The best that a copy does on the subject's tests.
struct Attempt {
    sitting: Sitting,
    /// It prints what nobody asked for.
    is_chatty: bool,
    /// The lines that print too much in a function that is meant to print.
    muted: Vec<Spot>,
}

impl Marker<'_> {
    /// The error is why the copy is left to the teacher, in French.
    pub fn mark(&self, copy: &Submission) -> Result<Marked, String> {
        let Room { subject, strict, .. } = self.room;
        let (platform, limit) = (&strict.edition.platform, strict.time_limit);
        let allowed = limit.saturating_mul(TIME_LIMITS).max(LEAST_BUDGET);
        let budget = Budget {
            patience: platform.deadline(limit.saturating_mul(PATIENCE)),
            end: platform.deadline(allowed),
        };
        let Attempt { sitting, is_chatty, muted } = self.sit_fairly(copy, budget);
        self.check_repeatable(copy, &sitting, budget)?;
        let Sitting { results, problems } = sitting;
        let too_slow = || format!("la copie dépasse les {} s accordées en tout", allowed.as_secs());
        if subject.tests().any(|(index, _)| !results.contains_key(&index)) {
            return Err(too_slow());
        }
        let diagnosis = Diagnosis { subject, program: &copy.program, problems: &problems };
        let failed = Vec::from_iter(subject.tests().filter(|(index, _)| !results[index].is_right));
        let halts = Vec::from_iter(failed.iter().filter_map(|(index, _)| results[index].halt()));
        self.check_judgeable(&diagnosis, &halts)?;

        let is_passed = |name: &String| {
            subject
                .tests()
                .any(|(index, it)| it.targets().contains(name) && results[&index].is_right)
        };
        let (mut refutations, mut doubts) = (Vec::new(), Vec::new());
        if let Some((model, comparison)) = self.model {
            let model = self.room.answer(model, &self.room.lenient);
            for battery @ Battery { name, .. } in
                comparison.batteries.iter().filter(|it| is_passed(&it.name))
            {
                let own =
                    Answer { muted: &muted, ..self.room.answer(copy, self.room.checker_for(name)) };
                let (found, difference) = match comparison.examine(battery, model, own, budget.end)
                {
                    Finding::Agrees(done) if done < battery.trials.len() => return Err(too_slow()),
                    Finding::Agrees(_) => continue,
                    Finding::Doubtful(difference) => (&mut doubts, difference),
                    Finding::Refuted(difference) => (&mut refutations, difference),
                };
                self.check_judgeable(&diagnosis, difference.fault.halt().as_slice())?;
                let mistake = diagnosis.of_difference(name, &difference);
                found.push(Counterexample { name: name.clone(), steps: difference.steps, mistake });
            }
        }
        let missed = halts.iter().find_map(|halt| self.room.stand_ins.missed_by(halt));
        Ok(Marked {
            points: self.points(&results, &refutations),
            mistakes: failed
                .iter()
                .map(|&(index, item)| (index, diagnosis.of_test(item, &results[&index])))
                .collect(),
            refutations,
            doubts,
            prints_too_much: is_chatty,
            missed,
        })
    }

    /// For each column of the scale.
    fn points(
        &self,
        results: &BTreeMap<usize, Outcome>,
        refutations: &[Counterexample],
    ) -> Vec<f64> {
        let is_refuted = |index: &&usize| {
            let targets = self.room.subject.items[**index].targets();
            refutations.iter().any(|it| targets.contains(&it.name))
        };
        let passed =
            |tests: &[&usize]| tests.iter().filter(|it| results[**it].is_right).count() as f64;
        let points = self.scale.columns.iter().map(|column| {
            let (refuted, others): (Vec<_>, Vec<_>) = column.tests.iter().partition(is_refuted);
            let earned =
                passed(&others) + passed(&refuted).min(REFUTED_SHARE * refuted.len() as f64);
            column.points * earned / column.tests.len() as f64
        });
        points.collect()
    }

    /// Fails if the copy misses a value that the subject drew at random. A model would have had
    /// such a test set aside.
    fn check_repeatable(
        &self,
        copy: &Submission,
        sitting: &Sitting,
        budget: Budget,
    ) -> Result<(), String> {
        let subject = &self.room.subject;
        let is_missed = |(index, test): &(usize, &Item)| {
            matches!(test.claim, Some(Claim::Shows(_)))
                && sitting.results.get(index).is_some_and(|it| !it.is_right && it.halt().is_none())
        };
        let missed = Vec::from_iter(subject.tests().filter(is_missed));
        if self.model.is_some()
            || missed.is_empty()
            || !CHANCE.iter().any(|it| subject.text.contains(it))
        {
            return Ok(());
        }
        let varying = self.room.varying(copy, sitting, budget);
        match missed.into_iter().find(|(index, _)| varying.contains(index)) {
            Some((_, test)) => Err(format!("{} dépend du hasard", quoted(&test.statement.code))),
            None => Ok(()),
        }
    }

    /// Fails if one of `halts` says nothing of the pupil's work.
    fn check_judgeable(&self, diagnosis: &Diagnosis, halts: &[&Halt]) -> Result<(), String> {
        let program = diagnosis.program;
        let unread = program.flaws().find(|(_, flaw, _)| flaw.is_unsupported());
        let unread = unread.filter(|_| halts.iter().any(|halt| halt.undefined().is_some()));
        let unread = unread
            .map(|(spot, it, _)| format!("{}, {}", quoted(&it.message), program.place(&spot)));
        halts
            .iter()
            .find_map(|halt| self.lack(diagnosis.origin(halt).0))
            .or(unread)
            .map_or(Ok(()), Err)
    }

    /// A copy that imports a withheld module sits again with it, which counts for all but the tests
    /// about what the module supplies.
    fn sit_fairly(&self, copy: &Submission, budget: Budget) -> Attempt {
        let Room { subject, strict, lenient, stand_ins, .. } = self.room;
        let mut first = self.sit(copy, strict, budget);
        let Sitting { results, problems } = &mut first.sitting;
        let loading = problems.iter().map(|problem| &problem.halt);
        let is_barred = loading
            .chain(results.values().filter_map(Outcome::halt))
            .any(|it| stand_ins.bars_import(it));
        // A command does not name its object, so it could not be told from one on an imported Pile.
        if subject.has_commands || !is_barred {
            return first;
        }
        let mut second = self.sit(copy, lenient, budget);
        let importable = stand_ins.importable();
        results.retain(|&index, _| {
            subject.items[index].sources.iter().any(|it| importable.contains(&**it))
        });
        second.sitting.results.append(results);
        second
    }

    /// Where prints may have spoilt a test, the copy sits again without any, then without each.
    fn sit(&self, copy: &Submission, checker: &Checker, mut budget: Budget) -> Attempt {
        let (answer, items) = (self.room.answer(copy, checker), &self.room.subject.items);
        let mut sitting = Sitting::of(answer, self.rivals, budget);
        let mut is_chatty = sitting.results.iter().any(|(&index, it)| is_stray(&items[index], it));
        if sitting.results.values().filter_map(Outcome::halt).any(Halt::is_endless) {
            budget.patience = checker.edition.platform.deadline(Duration::ZERO);
        }
        let prints = copy.program.prints();
        let singly = prints.chunks(1).filter(|_| (2..=MAX_PRINTS_TRIED).contains(&prints.len()));
        let mut stray = Vec::new();
        for muted in [&prints[..]].into_iter().chain(singly).filter(|muted| !muted.is_empty()) {
            if !sitting.results.iter().any(|(&index, it)| may_be_spoilt(&items[index], it)) {
                break;
            }
            let again = Sitting::of(Answer { muted, ..answer }, self.rivals, budget);
            for (index, outcome) in again.results.into_iter().filter(|(_, it)| it.is_right) {
                if sitting.results.insert(index, outcome).is_some_and(|first| !first.is_right) {
                    is_chatty = true;
                    stray.extend(muted.iter().filter(|_| muted.len() == 1).cloned());
                }
            }
        }
        Attempt { sitting, is_chatty, muted: stray }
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

fn may_be_spoilt(item: &Item, outcome: &Outcome) -> bool {
    !outcome.is_right
        && match outcome.halt() {
            Some(halt) => matches!(halt, Halt::Flooded),
            None => !outcome.seen.printed().is_empty() && is_about_the_screen(item),
        }
}

fn is_stray(item: &Item, Outcome { seen, is_right, .. }: &Outcome) -> bool {
    let is_asked = is_about_the_screen(item) && seen.value.is_none()
        || item.statement.reads.contains("print")
        || item.statement.has_command
        || matches!(item.claim, Some(Claim::Gives(_))) && seen.value.is_none();
    *is_right && !seen.printed().is_empty() && !is_asked
}
