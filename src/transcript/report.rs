//! Findings as people and programs read them: French text with coloured diffs, or JSON.

use std::fmt::{self, Write};
use std::ops::AddAssign;
use std::path::Path;
use std::time::Duration;

use colored::{Color, ColoredString, Colorize};
use serde_json::json;
use similar::{ChangeTag, TextDiff};

use super::finding::{Finding, Verdict};
use crate::source::{count, escape_controls};

const MAX_DIFF_LINES: usize = 40;
const MAX_CODE_LINES: usize = 8;
const MAX_LINE_CHARS: usize = 500;
const CONTEXT_LINES: usize = 3;
/// After this, a diff is only less minimal.
const DIFF_TIME: Duration = Duration::from_millis(200);

fn shortened(line: &str) -> String {
    match line.char_indices().nth(MAX_LINE_CHARS) {
        Some((end, _)) => format!("{}…", escape_controls(&line[..end])),
        None => escape_controls(line).into_owned(),
    }
}

/// The lines of `expected` that differ from `actual` marked `-` in red, and the others `+` in green.
fn diff(expected: &str, actual: &str) -> String {
    let terminated = |text: &str| if text.is_empty() { String::new() } else { format!("{text}\n") };
    let (old, new) = (terminated(expected), terminated(actual));
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(&old, &new);
    let mut lines = Vec::new();
    for group in diff.grouped_ops(CONTEXT_LINES) {
        lines.extend((!lines.is_empty()).then(|| "  …".to_owned()));
        for change in group.iter().flat_map(|op| diff.iter_inline_changes(op)) {
            let pieces = change
                .values()
                .iter()
                .map(|&(stressed, text)| (stressed, text.trim_end_matches('\n')));
            lines.push(diff_line(change.tag(), pieces));
        }
    }
    let hidden = lines.len().saturating_sub(MAX_DIFF_LINES);
    lines.truncate(MAX_DIFF_LINES);
    lines.extend(
        (hidden > 0).then(|| format!("  … et {} de plus", count(hidden, "ligne", "lignes"))),
    );
    lines.into_iter().map(|line| line + "\n").collect()
}

fn diff_line<'a>(tag: ChangeTag, pieces: impl Iterator<Item = (bool, &'a str)>) -> String {
    let (sign, colour) = match tag {
        ChangeTag::Delete => ("- ", Some(Color::Red)),
        ChangeTag::Insert => ("+ ", Some(Color::Green)),
        ChangeTag::Equal => ("  ", None),
    };
    let painted = [(false, sign)].into_iter().chain(pieces).map(|(stressed, text)| match colour {
        Some(colour) if stressed => shortened(text).color(colour).reversed().to_string(),
        Some(colour) => shortened(text).color(colour).to_string(),
        None => shortened(text),
    });
    painted.collect()
}

/// What `--corriger` changed, as a unified diff.
pub(super) fn changes(path: &Path, old: &str, new: &str) -> String {
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(old, new);
    let mut text = format!(
        "{}\n{}\n",
        format!("--- {}", name(path)).bold(),
        format!("+++ {}", name(path)).bold()
    );
    for hunk in diff.unified_diff().context_radius(1).iter_hunks() {
        text += &format!("{}\n", hunk.header().to_string().cyan());
        for change in hunk.iter_changes() {
            text += &diff_line(
                change.tag(),
                [(false, change.value().trim_end_matches(['\r', '\n']))].into_iter(),
            );
            text.push('\n');
        }
    }
    text
}

pub(super) fn name(path: &Path) -> String {
    escape_controls(&path.to_string_lossy()).replace('\n', "\\n")
}

/// A finding's place, verdict, reason and code, then its diff unless its code could not even run.
pub(super) fn describe(finding: &Finding, path: Option<&Path>) -> String {
    let Finding { line, verdict, .. } = *finding;
    let place = match (path.map(name), finding.cell) {
        (Some(name), Some(cell)) => format!("{name}, cellule {cell}, ligne {line}"),
        (Some(name), None) => format!("{name}:{line}"),
        (None, Some(cell)) => format!("cellule {cell}, ligne {line}"),
        (None, None) => format!("ligne {line}"),
    };
    let mut text = format!("{} : {}", place.bold(), paint(verdict, labels(verdict).0).bold());
    text.extend(finding.reason.as_deref().map(|reason| format!(", {}", shortened(reason))));
    text.push('\n');
    let is_brief = verdict == Verdict::Unverified && finding.error.is_some();
    for (index, code) in
        finding.code.lines().take(if is_brief { 1 } else { MAX_CODE_LINES }).enumerate()
    {
        text += &format!(
            "    {} {}\n",
            if index == 0 { ">>>" } else { "..." }.dimmed(),
            shortened(code)
        );
    }
    if !is_brief && verdict != Verdict::Right {
        text.extend(
            diff(&finding.expected, &finding.actual).lines().map(|line| format!("  {line}\n")),
        );
    }
    text
}

pub(super) fn json(finding: &Finding, path: &Path) -> String {
    let mut object = serde_json::Map::new();
    let fields = [
        ("fichier", Some(json!(path.to_string_lossy()))),
        ("cellule", finding.cell.map(|cell| json!(cell))),
        ("ligne", Some(json!(finding.line))),
        ("verdict", Some(json!(finding.verdict.name()))),
        ("attendu", Some(json!(finding.expected))),
        ("obtenu", Some(json!(finding.actual))),
        ("raison", Some(json!(finding.reason))),
    ];
    object.extend(fields.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))));
    format!("{}\n", serde_json::Value::Object(object))
}

fn labels(verdict: Verdict) -> (&'static str, &'static str) {
    match verdict {
        Verdict::Right => ("juste", "justes"),
        Verdict::Close => ("approché", "approchés"),
        Verdict::Wrong => ("faux", "faux"),
        Verdict::Unverified => ("non vérifié", "non vérifiés"),
        Verdict::Skipped => ("ignoré", "ignorés"),
    }
}

fn paint(verdict: Verdict, text: &str) -> ColoredString {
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
pub(super) struct Tally([usize; 5]);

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
