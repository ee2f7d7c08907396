//! What doctest prints, in CPython 3.13's words.

use std::collections::BTreeMap;

use super::find::Docstring;
use super::flags::Flag;
use super::notation::BLANK_LINE;
use super::parse::Case;

const DIVIDER: &str = "**********************************************************************";

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    pub failed: usize,
    pub attempted: usize,
    pub skipped: usize,
}

impl Score {
    pub fn total(scores: &BTreeMap<String, Self>) -> Self {
        scores.values().fold(Self::default(), |total, score| Self {
            failed: total.failed + score.failed,
            attempted: total.attempted + score.attempted,
            skipped: total.skipped + score.skipped,
        })
    }
}

fn indented(text: &str) -> String {
    text.split_inclusive('\n')
        .flat_map(|line| [if line == "\n" { "" } else { "    " }, line])
        .collect()
}

pub(super) fn trying(case: &Case) -> String {
    match case.want.as_str() {
        "" => format!("Trying:\n{}Expecting nothing\n", indented(&case.source)),
        want => format!("Trying:\n{}Expecting:\n{}", indented(&case.source), indented(want)),
    }
}

pub(super) fn failure(case: &Case, Docstring { name, file, line, .. }: &Docstring) -> String {
    let line = line.map_or_else(|| "?".to_owned(), |line| (line + case.line + 1).to_string());
    format!(
        "{DIVIDER}\nFile \"{file}\", line {line}, in {name}\nFailed example:\n{}",
        indented(&case.source)
    )
}

pub(super) fn unexpected(traceback: &str) -> String {
    format!("Exception raised:\n{}", indented(traceback))
}

pub(super) fn difference(case: &Case, got: &str) -> String {
    let is_marked = |line: &str| {
        line.trim_start_matches(' ') == "\n" && !case.flags.has(Flag::DontAcceptBlankline)
    };
    let got: String = got
        .split_inclusive('\n')
        .map(|line| if is_marked(line) { format!("{BLANK_LINE}\n") } else { line.into() })
        .collect();
    let part = |title: &str, text: &str| match text {
        "" => format!("{title} nothing\n"),
        text => format!("{title}:\n{}", indented(text)),
    };
    part("Expected", &case.want) + &part("Got", &got)
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", plural(count))
}

pub(super) fn summary(scores: &BTreeMap<String, Score>, verbose: bool) -> String {
    let section = |title: &str, line: fn(&str, Score) -> Option<String>| {
        let lines: Vec<String> =
            scores.iter().filter_map(|(name, &score)| line(name, score)).collect();
        if lines.is_empty() {
            String::new()
        } else {
            format!("{} {title}:\n{}", counted(lines.len(), "item"), lines.concat())
        }
    };
    let Score { failed, attempted, skipped } = Score::total(scores);
    let mut text = String::new();
    if verbose {
        text += &section("had no tests", |name, score| {
            (score.attempted == 0).then(|| format!("    {name}\n"))
        });
        text += &section("passed all tests", |name, Score { failed, attempted, .. }| {
            (attempted > 0 && failed == 0)
                .then(|| format!(" {attempted:3} test{} in {name}\n", plural(attempted)))
        });
    }
    if failed > 0 {
        text += &format!("{DIVIDER}\n");
        text += &section("had failures", |name, Score { failed, attempted, .. }| {
            (failed > 0).then(|| format!(" {failed:3} of {attempted:3} in {name}\n"))
        });
    }
    if verbose {
        let and_failed = if failed > 0 { format!(" and {failed} failed") } else { String::new() };
        text += &format!("{} in {}.\n", counted(attempted, "test"), counted(scores.len(), "item"));
        text += &format!("{} passed{and_failed}.\n", attempted - failed);
    }
    if failed > 0 {
        let and_skipped = if skipped > 0 {
            format!(" and {}", counted(skipped, "skipped test"))
        } else {
            String::new()
        };
        text += &format!("***Test Failed*** {}{and_skipped}.\n", counted(failed, "failure"));
    } else if verbose {
        text += "Test passed.\n";
    }
    text
}
