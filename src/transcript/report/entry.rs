//! One finding, at length or in a line.

use std::fmt;
use std::path::Path;

use colored::Colorize;

use super::diff::diff;
use super::tally::{labels, paint};
use super::{at, shortened};
use crate::source::{cut, without_colours};
use crate::transcript::finding::{Finding, Verdict};

const MAX_CODE_LINES: usize = 8;
/// The width of a piece of code or of an output, within a line.
const EXCERPT_CHARS: usize = 48;

/// A finding's place, verdict, reason and code, then its diff unless its code could not even run.
pub(in crate::transcript) fn describe(finding: &Finding, path: Option<&Path>) -> String {
    let verdict = finding.verdict;
    let place = at(path, finding.place());
    let mut text = format!("{} : {}", place.bold(), paint(verdict, labels(verdict).0).bold());
    text.extend(finding.reason.as_deref().map(|reason| format!(", {}", shortened(reason))));
    text.push('\n');
    let context = &finding.context;
    let is_brief = verdict == Verdict::Unverified && finding.error.is_some() && !context.differs;
    let lines = finding.code.lines().take(if is_brief { 1 } else { MAX_CODE_LINES });
    for (index, code) in lines.enumerate() {
        let prompt = if index == 0 { ">>> " } else { "... " };
        let prompt = if context.has_prompt { prompt } else { "" };
        text += &format!("    {}{}\n", prompt.dimmed(), shortened(code));
    }
    if !is_brief && verdict != Verdict::Right {
        let diff = diff(&finding.expected, &finding.actual);
        text.extend(diff.lines().map(|line| format!("  {line}\n")));
    }
    let used = context.definitions.iter().take(2);
    let used: Vec<_> =
        used.map(|it| format!("« {} » de {}", it.name, it.location.cited())).collect();
    if !is_brief && !used.is_empty() {
        text += &format!("    {}\n", format!("avec {}", used.join(", ")).dimmed());
    }
    text.extend(context.advice.iter().map(|advice| format!("    {}\n", shortened(advice))));
    text
}

/// « f(3) donne 4, et non 5 »
pub(super) fn gist(finding: &Finding) -> String {
    let code = excerpt(&finding.code);
    let (expected, actual) = first_difference(&finding.expected, &finding.actual);
    match (&finding.error, expected, actual) {
        (Some(error), ..) => format!("{code} lève {}", excerpt(error).green()),
        _ if finding.is_cut_short => format!("{code} ne finit pas"),
        (None, "", _) => format!("{code} affiche aussi {}", excerpt(actual).green()),
        (None, _, "") => format!("{code} n'affiche pas {}", excerpt(expected).red()),
        _ => {
            format!("{code} donne {}, et non {}", excerpt(actual).green(), excerpt(expected).red())
        }
    }
}

/// Two outputs from the first line on which they differ.
fn first_difference<'t>(expected: &'t str, actual: &'t str) -> (&'t str, &'t str) {
    let pairs = expected.split('\n').zip(actual.split('\n'));
    let common: usize = pairs.take_while(|(a, b)| a == b).map(|(line, _)| line.len() + 1).sum();
    (expected.get(common..).unwrap_or_default(), actual.get(common..).unwrap_or_default())
}

fn excerpt(text: &str) -> String {
    let mut lines = text.trim().lines();
    let first = cut(lines.next().unwrap_or_default(), EXCERPT_CHARS);
    if lines.next().is_some() && !first.ends_with('…') { first + " …" } else { first }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&without_colours(&describe(self, None)))
    }
}
