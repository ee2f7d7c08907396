//! Runs a subject's statements on one answer, and judges each test on values rather than screens.

use std::collections::BTreeMap;

use super::answer::{Answer, Desk};
use super::bench::{Halt, Observation};
use super::program::Problem;
use super::statement::NameSet;
use super::step::are_same_lines;
use super::subject::{Channel, Claim, Item, Part, Shown};
use super::wording;
use crate::platform::Deadline;
use crate::shell::datum::{Booleans, Datum};
use crate::transcript::{Agreement, Output};

pub struct Sitting {
    /// For each item of the subject that has a claim and was run.
    pub results: BTreeMap<usize, Outcome>,
    /// What failed while the answer was loaded.
    pub problems: Vec<Problem>,
}

pub struct Outcome {
    pub seen: Observation,
    pub is_right: bool,
    /// The earlier item that failed to make its variables, and how.
    pub cause: Option<(usize, Halt)>,
}

/// How long an answer may take over the whole subject.
#[derive(Clone, Copy)]
pub struct Budget {
    /// Past this, a test gets little work, and a quick function still earns its points.
    pub patience: Deadline,
    /// Past this, nothing more is run.
    pub end: Deadline,
}

impl Budget {
    pub const UNLIMITED: Self = Self { patience: Deadline::NEVER, end: Deadline::NEVER };
}

impl Sitting {
    /// `rivals` are results that count as right too: the model's, where the subject shows others.
    pub fn of(answer: Answer, rivals: &BTreeMap<usize, Observation>, budget: Budget) -> Self {
        let Desk { mut bench, scope, problems, .. } = answer.open();
        let platform = &answer.checker.edition.platform;
        let mut results = BTreeMap::new();
        let mut spoilt: BTreeMap<&String, (usize, Halt)> = BTreeMap::new();
        let mut endless = NameSet::new();
        for (index, item) in answer.subject.items.iter().enumerate() {
            let Item { statement, part, claim, .. } = item;
            if matches!(part, Part::Draft | Part::Helper) {
                continue;
            }
            if platform.has_passed(budget.end) {
                break;
            }
            let targets = item.targets();
            let is_suspect = !targets.is_disjoint(&endless) || platform.has_passed(budget.patience);
            let limit = if is_suspect { bench.impatient() } else { bench.limit };
            let seen = bench.run_within(&item.runnable, limit);
            let cause = statement.reads.iter().find_map(|name| spoilt.get(name)).cloned();
            let holds = claim.as_ref().is_some_and(|claim| claim.holds(&seen))
                || rivals.get(&index).is_some_and(|rival| behave_alike(rival, &seen));
            spoilt.retain(|name, _| !statement.binds.contains(*name));
            if let Some(halt) = seen.halt.as_ref().filter(|_| !holds) {
                endless.extend(targets.into_iter().filter(|_| halt.is_endless()));
                // A value left from an earlier statement must not pass for this one's.
                for name in statement.binds.difference(&answer.subject.wanted) {
                    bench.shell().unbind(name, scope);
                }
                let cause = cause.clone().unwrap_or((index, halt.clone()));
                // A method that fails its own test leaves the object's other tests standing.
                let spoils = claim.is_none() || item.sources.is_subset(&statement.calls);
                let touched = statement.binds.iter().chain(&statement.changes).filter(|_| spoils);
                spoilt.extend(touched.map(|name| (name, cause.clone())));
            }
            if claim.is_some() {
                // A list that `tri(t)` never touched may well be sorted.
                let is_right = holds && !(item.only_looks() && cause.is_some());
                let is_caused = |(index, _): &(usize, Halt)| {
                    let earlier = &answer.subject.items[*index];
                    item.only_looks()
                        || earlier.claim.is_none() && !earlier.statement.reads.contains("print")
                };
                results.insert(index, Outcome { seen, is_right, cause: cause.filter(is_caused) });
            }
        }
        Self { results, problems }
    }
}

impl Outcome {
    /// What stopped it, or the statement that it depends on.
    pub fn halt(&self) -> Option<&Halt> {
        self.cause.as_ref().map(|(_, halt)| halt).or(self.seen.halt.as_ref())
    }
}

impl Claim {
    pub fn holds(&self, seen: &Observation) -> bool {
        match (self, &seen.halt) {
            // The message of an exception is the pupil's to choose.
            (Self::Shows(shown), Some(Halt::Raised(exception))) => {
                let class = &exception.raised.class;
                shown.example.shows_exception(class.rsplit('.').next().unwrap_or(class))
            }
            (_, Some(_)) => false,
            (Self::Holds | Self::Runs, None) => true,
            (Self::Gives(value), None) => seen.datum().agrees(value, Booleans::StandApart),
            (Self::Shows(shown), None) => match shown.channel {
                Channel::Returned => shown.is_returned(seen),
                Channel::Printed => shown.is_printed(seen),
                Channel::Either => {
                    shown.is_returned(seen) || shown.is_printed(seen) || shown.is_on_screen(seen)
                }
            },
        }
    }
}

impl Shown {
    pub fn is_returned(&self, seen: &Observation) -> bool {
        match (&self.literal, &seen.value) {
            (Some(literal), _) if seen.datum().is_plain() => {
                seen.datum().agrees(literal, Booleans::StandApart)
            }
            (_, Some(value)) => self.matches(Output::default(), Some(&value.text)),
            (_, None) => false,
        }
    }

    pub fn is_printed(&self, seen: &Observation) -> bool {
        let is_close_number = || {
            let printed = seen.printed().parse().ok().map(Datum::Float);
            let shown = self.literal.as_ref().filter(|it| matches!(it, Datum::Float(_)));
            printed.zip(shown).is_some_and(|(a, b)| a.agrees(b, Booleans::StandApart))
        };
        self.matches(seen.output.clone(), None) || is_close_number()
    }

    /// Whether it is what was printed, followed by the value.
    fn is_on_screen(&self, seen: &Observation) -> bool {
        seen.value.as_ref().is_some_and(|it| self.matches(seen.output.clone(), Some(&it.text)))
    }

    fn matches(&self, mut output: Output, value: Option<&str>) -> bool {
        value.into_iter().for_each(|value| wording::show(&mut output, value));
        matches!(self.example.compare(&output).agreement, Agreement::Same | Agreement::Close(_))
    }
}

/// Whether a copy does just what the model does.
fn behave_alike(model: &Observation, copy: &Observation) -> bool {
    let agree = |a: &Datum, b: &Datum| a.agrees(b, Booleans::StandApart);
    let class = |halt: &Halt| halt.exception().map(|exception| exception.raised.class.clone());
    match (&model.halt, &copy.halt) {
        (Some(first), Some(second)) => {
            let sides = model.mismatch.as_ref().zip(copy.mismatch.as_ref());
            class(first).is_some_and(|first| Some(first) == class(second))
                && sides.is_none_or(|(a, b)| agree(&a[0].datum, &b[0].datum))
        }
        (None, None) if model.value.is_some() => {
            agree(model.datum(), copy.datum()) || model.repr() == copy.repr()
        }
        (None, None) => copy.value.is_none() && are_same_lines(model.printed(), copy.printed()),
        _ => false,
    }
}
