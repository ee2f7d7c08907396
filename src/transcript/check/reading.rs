//! Judges a page once, then again under other draws to tell a wrong result from a random one.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::Checker;
use super::doubt::Doubt;
use super::judge::Judged;
use super::parts::Lapses;
use super::plan::Plan;
use super::questions;
use super::session::{Problem, Session};
use crate::shell::Shell;
use crate::transcript::{Document, Finding, Verdict};

/// How many other draws are tried, at least and at most.
const WORLDS: RangeInclusive<u64> = 4..=256;
/// Past the first few draws, the search stops after this.
const SEARCH_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub(super) struct Reading<'r> {
    pub checker: &'r Checker,
    pub document: &'r Document,
    pub plan: &'r Plan<'r>,
    pub lapses: &'r Lapses,
}

impl Reading<'_> {
    pub fn judge(self, shell: Shell) -> (Vec<Finding>, Vec<Problem>) {
        let (judged, problems) = self.run(shell, self.document.examples().count());
        let is_suspect = |Judged { finding, may_vary }: &Judged| {
            *may_vary
                && !finding.is_out_of_time
                && (finding.verdict == Verdict::Wrong || finding.correction.is_some())
        };
        let suspects = (0..judged.len()).filter(|&index| is_suspect(&judged[index])).collect();
        let mut findings: Vec<Finding> = judged.into_iter().map(|judged| judged.finding).collect();
        self.excuse_chance(&mut findings, suspects);
        questions::excuse_errors(self.document, &mut findings);
        (findings, problems)
    }

    fn run(self, shell: Shell, examples: usize) -> (Vec<Judged>, Vec<Problem>) {
        let mut session = Session::new(shell, self.plan, self.lapses, self.checker.time_limit);
        (session.judge_page(examples), session.problems)
    }

    /// Withdraws the verdicts on the `suspects` whose result changes with the draws.
    fn excuse_chance(self, findings: &mut [Finding], mut suspects: Vec<usize>) {
        let platform = &self.checker.edition.platform;
        let deadline = platform.deadline(SEARCH_TIME);
        for world in 1..=*WORLDS.end() {
            let Some(&last) = suspects.last() else { return };
            if world > *WORLDS.start() && platform.has_passed(deadline) {
                return;
            }
            let (again, _) = self.run(self.checker.shell(Some(self.document), world), last + 1);
            suspects.retain(|&index| {
                let finding = &mut findings[index];
                let varies = again[index].finding.actual != finding.actual;
                if varies {
                    (finding.verdict, finding.correction) = (Verdict::Unverified, None);
                    finding.reason = Some(Doubt::Chance.to_string());
                }
                !varies
            });
        }
    }
}
