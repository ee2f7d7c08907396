//! Runs a page's examples in order, and gives each its verdict.

use std::collections::HashSet;

use super::doubt::{Doubt, Taint};
use super::ruling::{Case, Ruling};
use super::session::{Run, Session};
use super::stand_in::Fit;
use super::trust::Dependencies;
use crate::shell::outline::Name;
use crate::transcript::compare::{Comparison, Output};
use crate::transcript::example::{Example, Setting};
use crate::transcript::finding::{Finding, Verdict};
use crate::transcript::fix::Correction;
use crate::transcript::run::MAX_OUTPUT_BYTES;

/// A finding, and whether chance or the clock had been asked for by then.
pub(super) struct Judged {
    pub finding: Finding,
    pub may_vary: bool,
}

/// What the examples so far tell of the built-ins that their page uses without defining them.
#[derive(Default)]
struct Notations {
    confirmed: HashSet<Name>,
    /// The examples excused for their notation: the rank, the built-in, the finding without excuse.
    excused: Vec<(usize, Name, Finding)>,
}

impl Notations {
    /// A page that shows a built-in as pupitre does means that one: its other displays are wrong.
    /// If it only shows another built-in so, that goes for the displays that are partly right.
    fn withdraw_excuses(self, judged: &mut [Judged]) {
        for (rank, name, finding) in self.excused {
            let real: HashSet<&str> = finding.actual.lines().collect();
            let is_partly_right = finding.expected.lines().any(|line| real.contains(line));
            if self.confirmed.contains(&name) || is_partly_right && !self.confirmed.is_empty() {
                judged[rank].finding = finding;
            }
        }
    }
}

impl Session<'_> {
    /// Judges the first `count` examples of the page.
    pub(super) fn judge_page(&mut self, count: usize) -> Vec<Judged> {
        let plan = self.plan;
        let mut judged = Vec::new();
        let mut notations = Notations::default();
        let mut block: Vec<usize> = Vec::new();
        for (index, item) in plan.items.iter().enumerate().filter(|(_, item)| !item.is_supplied) {
            if judged.len() == count {
                break;
            }
            self.position = index;
            self.apply_lapses();
            let Some(example) = item.example else {
                if block.last().is_some_and(|&last| plan.items[last].step != item.step) {
                    block.clear();
                }
                block.push(index);
                self.meet(index);
                continue;
            };
            let owner = plan
                .owner(index, &block)
                .filter(|_| matches!(example.setting, Setting::Docstring { .. }));
            let rival = owner.and_then(|owner| self.reinstate(owner));
            let finding = self.judge(index, example, judged.len(), &mut notations);
            judged.push(Judged { finding, may_vary: self.may_vary });
            rival.into_iter().for_each(|rival| self.load(rival));
        }
        notations.withdraw_excuses(&mut judged);
        judged
    }

    /// A docstring is about its own function, even if the same block defines that name again.
    /// Returns the definition to put back afterwards.
    fn reinstate(&mut self, owner: usize) -> Option<usize> {
        let item = &self.plan.items[owner];
        let rival =
            self.definition_of(item.names.binds.first()?).filter(|&rival| rival != owner)?;
        if item.flaw.is_some() || self.is_overridden(item) {
            return None;
        }
        self.load(owner);
        Some(rival)
    }

    fn judge(
        &mut self,
        index: usize,
        example: &Example,
        rank: usize,
        notations: &mut Notations,
    ) -> Finding {
        let item = &self.plan.items[index];
        if example.is_skipped() {
            let changes = item.names.changes.iter().cloned().collect();
            let taint = Taint { doubt: Doubt::Skipped, line: example.line };
            self.record_failure(item, &Dependencies { changes, ..Dependencies::default() }, taint);
            return self.finding(
                example,
                example.compare(&Output::default()),
                &Ruling::Skipped,
                None,
            );
        }
        if self.is_overridden(item) {
            return self.finding(
                example,
                example.compare(&Output::default()),
                &Ruling::Right,
                None,
            );
        }
        let mut dependencies = self.supply(item);
        // A whole line left to the pupil may set anything that the next one reads.
        let previous = index.checked_sub(1).map(|previous| &self.plan.items[previous]);
        if let Some(blank) =
            previous.filter(|previous| previous.code == "..." && !item.names.reads.is_empty())
        {
            dependencies
                .taint
                .get_or_insert(Taint { doubt: Doubt::Hole, line: *blank.lines.start() });
        }
        let run = self.run_example(item, dependencies.time_limit(self.time_limit));
        dependencies.add(self.take_hole());
        let comparison = example.compare(&run.output);
        let case = Case {
            session: self,
            item,
            run: &run,
            comparison: &comparison,
            dependencies: &dependencies,
        };
        let ruling = case.rule();
        match (case.fit(), &ruling) {
            (Some(Fit::Confirmed(name)), _) => _ = notations.confirmed.insert(name),
            (Some(Fit::OtherNotation(name)), Ruling::Doubtful(Doubt::StandIn(_))) => {
                let wrong =
                    self.finding(example, comparison.clone(), &Ruling::Different, Some(&run));
                notations.excused.push((rank, name, wrong));
            }
            _ => {}
        }
        let cause = match &ruling {
            Ruling::Doubtful(doubt) => Some(doubt.clone()),
            Ruling::Tainted(taint) => Some(taint.doubt.clone()),
            Ruling::OutOfTime | Ruling::Flooded => Some(Doubt::TimeLimit),
            // The page goes on as if this statement had done its work.
            Ruling::Different if comparison.expected.is_empty() => {
                run.output.exception().map(|error| Doubt::Broken(error.to_owned()))
            }
            _ => None,
        };
        match (&run.failure, cause) {
            (None, _) => self.record(index, &dependencies),
            (Some(_), Some(doubt)) => {
                self.record_failure(item, &dependencies, Taint { doubt, line: example.line })
            }
            // After an error that the page shows, the variables are what they would be.
            (Some(_), None) => {}
        }
        self.finding(example, comparison, &ruling, Some(&run))
    }

    fn finding(
        &self,
        example: &Example,
        comparison: Comparison,
        ruling: &Ruling,
        run: Option<&Run>,
    ) -> Finding {
        let error = run.and_then(|run| run.output.exception()).map(str::to_owned);
        let (verdict, reason) = match ruling {
            Ruling::Right => (Verdict::Right, None),
            Ruling::Close(tolerance) => (Verdict::Close, Some(tolerance.describe().to_owned())),
            Ruling::Different if error.is_some() && !comparison.expected.contains("Error") => {
                (Verdict::Wrong, Some("le code lève une erreur".to_owned()))
            }
            Ruling::Different if error.is_some() => {
                (Verdict::Wrong, Some("le code lève une autre erreur".to_owned()))
            }
            Ruling::Different => (Verdict::Wrong, Some("le code affiche autre chose".to_owned())),
            Ruling::OutOfTime => {
                let seconds = self.time_limit.as_secs_f64().to_string().replace('.', ",");
                (Verdict::Wrong, Some(format!("le délai de {seconds} s est dépassé")))
            }
            Ruling::Flooded => {
                (Verdict::Wrong, Some(format!("la sortie dépasse {} Mio", MAX_OUTPUT_BYTES >> 20)))
            }
            Ruling::Doubtful(doubt) => (Verdict::Unverified, Some(doubt.to_string())),
            Ruling::Tainted(taint) => (Verdict::Unverified, Some(taint.to_string())),
            Ruling::Skipped => (Verdict::Skipped, Some(Doubt::Skipped.to_string())),
        };
        let is_blank_to_fill =
            comparison.expected.contains(['?', '.', '…']) && !comparison.expected.contains('#');
        let can_be_corrected = match ruling {
            Ruling::Doubtful(Doubt::NotShown) => !is_blank_to_fill,
            ruling => matches!(ruling, Ruling::Different),
        };
        Finding {
            line: example.line,
            cell: example.cell,
            code: example.code.clone(),
            correction: can_be_corrected.then(|| Correction::new(example, &comparison)).flatten(),
            expected: comparison.expected,
            actual: comparison.actual,
            verdict,
            reason,
            error,
            is_out_of_time: matches!(ruling, Ruling::OutOfTime),
            has_flooded: matches!(ruling, Ruling::Flooded),
        }
    }
}
