//! One copy's mark, and the remark that explains it.

use super::subject::is_counted;
use crate::grading::wording::{self, clipped, quoted};
use crate::transcript::{Finding, Problem, Verdict};

/// A long wrong result must leave room for the right one.
const VALUE_COLUMNS: usize = 40;

pub struct Mark {
    pub name: String,
    /// For each counted example, whether the copy passes it.
    pub results: Vec<bool>,
    /// The first failure, safe to print.
    pub remark: String,
}

impl Mark {
    /// `blank` are the findings of the subject alone: they say, once for all copies, what counts.
    pub fn new(name: &str, blank: &[Finding], findings: &[Finding], problems: &[Problem]) -> Self {
        let examples = || blank.iter().map(is_counted).zip(findings);
        let results = examples().filter(|&(counts, _)| counts).map(|(_, finding)| passes(finding));
        let results: Vec<_> = results.collect();
        // An example that does not count may still be where things went wrong.
        let failure = examples().find(|&(counts, finding)| {
            !passes(finding)
                && (counts
                    || finding.error.is_some()
                    || finding.is_out_of_time
                    || finding.has_flooded)
        });
        let failure =
            failure.filter(|_| results.contains(&false)).map(|(_, finding)| describe(finding));
        let remarks: Vec<_> =
            problems.first().map(wording::problem).into_iter().chain(failure).collect();
        Self { name: name.to_owned(), results, remark: remarks.join(" — ") }
    }

    pub fn unreadable(name: &str, blank: &[Finding], cause: &str) -> Self {
        let results = blank.iter().filter(|finding| is_counted(finding)).map(|_| false).collect();
        Self {
            name: name.to_owned(),
            results,
            remark: format!("copie illisible : {}", quoted(cause)),
        }
    }

    pub fn passed(&self) -> usize {
        self.results.iter().filter(|&&passes| passes).count()
    }

    pub fn total(&self) -> usize {
        self.results.len()
    }

    pub fn out_of_20(&self) -> f64 {
        20.0 * self.passed() as f64 / self.total() as f64
    }

    pub fn note(&self) -> String {
        decimal(self.out_of_20())
    }
}

pub fn passes(finding: &Finding) -> bool {
    matches!(finding.verdict, Verdict::Right | Verdict::Close)
}

/// With two places and a comma, a half rounded up.
pub fn decimal(number: f64) -> String {
    format!("{:.2}", (number * 100.0).round() / 100.0).replace('.', ",")
}

/// Where an example is in the subject.
pub fn place(Finding { cell, line, .. }: &Finding) -> String {
    cell.map_or_else(|| format!("ligne {line}"), |cell| format!("cellule {cell}, ligne {line}"))
}

fn describe(finding: &Finding) -> String {
    let Finding { code, expected, actual, error, reason, .. } = finding;
    let outcome = match (error, reason) {
        (Some(error), _) => quoted(error),
        (_, Some(reason)) if finding.is_out_of_time || finding.has_flooded => reason.clone(),
        _ if actual.is_empty() => format!("rien au lieu de {}", quoted(expected)),
        _ => format!("{} au lieu de {}", clipped(&quoted(actual), VALUE_COLUMNS), quoted(expected)),
    };
    format!("{}, {} : {outcome}", place(finding), quoted(code))
}
