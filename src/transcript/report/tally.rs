//! The words and the colours of verdicts, and their count.

use std::fmt::{self, Write};
use std::ops::AddAssign;

use colored::{ColoredString, Colorize};

use crate::source::count;
use crate::transcript::finding::{Finding, Verdict};

pub(super) fn labels(verdict: Verdict) -> (&'static str, &'static str) {
    match verdict {
        Verdict::Right => ("juste", "justes"),
        Verdict::Close => ("approché", "approchés"),
        Verdict::Wrong => ("faux", "faux"),
        Verdict::Unverified => ("non vérifié", "non vérifiés"),
        Verdict::Skipped => ("ignoré", "ignorés"),
    }
}

pub(super) fn paint(verdict: Verdict, text: &str) -> ColoredString {
    match verdict {
        Verdict::Right => text.green(),
        Verdict::Close => text.cyan(),
        Verdict::Wrong => text.red(),
        Verdict::Unverified => text.yellow(),
        Verdict::Skipped => text.normal(),
    }
}

/// How many examples have each verdict.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::transcript) struct Tally([usize; 5]);

impl Tally {
    pub fn of(findings: &[Finding]) -> Self {
        let mut tally = Self::default();
        findings.iter().for_each(|finding| tally.0[finding.verdict as usize] += 1);
        tally
    }

    pub fn has(self, verdict: Verdict) -> bool {
        self.0[verdict as usize] > 0
    }

    pub fn total(self) -> usize {
        self.0.iter().sum()
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let part = |verdict: Verdict| {
            let (one, several) = labels(verdict);
            paint(verdict, &count(self.0[verdict as usize], one, several))
        };
        write!(f, "{} sur {}", part(Verdict::Right), self.total())?;
        for verdict in [Verdict::Close, Verdict::Wrong, Verdict::Unverified, Verdict::Skipped] {
            if self.has(verdict) {
                write!(f, ", {}", part(verdict))?;
            }
        }
        f.write_char('.')
    }
}
