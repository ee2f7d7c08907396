//! What was typed and printed, kept so that `enregistrer` can write it as a transcript.
//!
//! The checker itself proofreads that transcript. It supplies the outputs that nobody recorded,
//! those of a script, and tells which examples cannot happen again, which are then marked SKIP.

use std::mem;
use std::path::Path;

use super::front::front;
use super::tap::Recording;
use crate::shell::native::{self, Caller};
use crate::shell::{Failure, Language, Raised, indent};
use crate::source::SourceFile;
use crate::transcript::{self, BLANK_LINE, Checker, Document, Output, TRACEBACK, Verdict};

/// A journal keeps no more output than this: a session may print without end.
const MOST_BYTES: usize = 16 << 20;
/// Skipping an example may change the next ones, so a transcript is proofread again.
const PROOFREADINGS: usize = 3;
const TOO_LONG: &str = "(sortie trop longue pour être gardée)";

#[derive(Default)]
struct Journal {
    /// `None` in a script, where nothing is recorded.
    seed: Option<u64>,
    entries: Vec<Entry>,
    bytes: usize,
    /// The running statement is to be no part of the journal.
    leaves_out: bool,
}

#[derive(Clone)]
struct Entry {
    code: String,
    /// `None` if it was not recorded.
    output: Option<String>,
    is_skipped: bool,
}

impl Entry {
    fn unrecorded(code: &str) -> Self {
        Self { code: code.to_owned(), output: None, is_skipped: false }
    }
}

/// Starts recording, after any script that has already run.
pub fn start(caller: &mut Caller) {
    let script = caller.sources().first().map(|started| started.source.text.clone());
    let entries = statements_of(&script.unwrap_or_default(), usize::MAX);
    *caller.kept() = Journal { seed: Some(caller.seed()), entries, ..Journal::default() };
}

/// Runs each statement of `source` as an entry of its own, up to the first that fails.
pub fn run(caller: &mut Caller, source: SourceFile) -> (Result<(), Failure>, Output) {
    let mut statements = indent::statements(&source.text);
    // A lone statement keeps the comments around it.
    if statements.len() <= 1 {
        statements.clear();
        statements.push(0..source.text.len());
    }
    let (mut output, mut first_line, mut counted) = (Output::default(), source.first_line, 0);
    for range in statements {
        first_line += source.text[counted..range.start].matches('\n').count();
        counted = range.start;
        let statement = SourceFile::new(&source.name, &source.text[range]);
        let code = statement.text.trim_end().to_owned();
        let result = record(caller, code, &mut output, |caller| {
            caller.evaluate(SourceFile { first_line, ..statement }, Language::Commands)
        });
        if result.is_err() {
            return (result, output);
        }
    }
    (Ok(()), output)
}

/// The running statement is not recorded: it saves the journal, or has added its own entries.
pub(super) fn leave_out(caller: &mut Caller) {
    caller.kept::<Journal>().leaves_out = true;
}

pub(super) fn traceback(exception: &Raised) -> String {
    format!("{TRACEBACK}\n{exception}")
}

pub(super) fn is_interruption(failure: &Failure) -> bool {
    matches!(failure, Failure::Exception(raised) if raised.class == "KeyboardInterrupt")
}

/// Does `work`, which is what `code` stands for.
pub(super) fn record(
    caller: &mut Caller,
    code: String,
    output: &mut Output,
    work: impl FnOnce(&mut Caller) -> native::Result<()>,
) -> Result<(), Failure> {
    front(caller).tap().recording = Some(Recording::default());
    let result = caller.run(work);
    let recording = front(caller).tap().recording.take().unwrap_or_default();
    recording.copy_to(output);
    let journal = caller.kept::<Journal>();
    let mut printed = recording.printed();
    journal.bytes = journal.bytes.saturating_add(printed.len());
    let is_cut = recording.is_cut || (journal.bytes > MOST_BYTES && !printed.is_empty());
    if is_cut {
        printed = TOO_LONG.to_owned();
    }
    if let Err(Failure::Exception(raised)) = &result {
        output.fail(raised.to_string());
        let line_end = if printed.is_empty() || printed.ends_with('\n') { "" } else { "\n" };
        printed.push_str(&format!("{line_end}{}", traceback(raised)));
    }
    if !mem::take(&mut journal.leaves_out) && !code.is_empty() {
        let is_skipped = is_cut || result.as_ref().is_err_and(is_interruption);
        journal.entries.push(Entry { code, output: Some(printed), is_skipped });
    }
    result
}

pub(super) struct Transcript {
    pub text: String,
    pub examples: usize,
    pub skipped: usize,
}

/// The session so far, for a file at `path`, beside which its code may read.
pub(super) fn transcript(caller: &mut Caller, path: &Path) -> native::Result<Transcript> {
    leave_out(caller);
    let journal = caller.kept::<Journal>();
    let (seed, mut entries) = match journal.seed {
        Some(seed) => (seed, journal.entries.clone()),
        None => (caller.seed(), script_so_far(caller)),
    };
    entries.insert(0, Entry::unrecorded(&format!("graine {seed}")));
    let checker = Checker::of(caller.edition());
    for round in 1..=PROOFREADINGS {
        let first_changed = proofread(&checker, &mut entries, path);
        // After Ctrl-C, the checker gives up at once, and what it says means nothing.
        caller.checkpoint()?;
        match first_changed {
            Some(first) if round == PROOFREADINGS => {
                entries[first..].iter_mut().for_each(|entry| entry.is_skipped = true);
            }
            Some(_) => {}
            None => break,
        }
    }
    Ok(Transcript {
        text: entries.iter().map(write_entry).collect(),
        examples: entries.len(),
        skipped: entries.iter().filter(|entry| entry.is_skipped).count(),
    })
}

fn script_so_far(caller: &mut Caller) -> Vec<Entry> {
    let running = caller.sources().into_iter().find_map(|it| Some((it.source, it.reached?)));
    running.map(|(script, reached)| statements_of(&script.text, reached)).unwrap_or_default()
}

/// The statements that end before `end`, except those that would save again.
fn statements_of(script: &str, end: usize) -> Vec<Entry> {
    let before = indent::statements(script).into_iter().take_while(|range| range.end < end);
    let codes = before.map(|range| &script[range]).filter(|code| !code.starts_with("enregistrer"));
    codes.map(Entry::unrecorded).collect()
}

/// Mends the entries that the checker does not find right. Returns the first that changed.
fn proofread(checker: &Checker, entries: &mut [Entry], path: &Path) -> Option<usize> {
    let (mut text, mut first_lines, mut line) = (String::new(), Vec::new(), 1);
    for written in entries.iter().map(write_entry) {
        first_lines.push(line);
        line += written.lines().count();
        text.push_str(&written);
    }
    let mut first_changed = None;
    for finding in checker.check(&Document::text(&text).at(path)) {
        let index = first_lines.partition_point(|&first| first <= finding.line).saturating_sub(1);
        let entry = &mut entries[index];
        let is_right = match entry.output {
            None if finding.verdict != Verdict::Skipped => {
                entry.output = Some(finding.actual.clone());
                // Its output is checked by the next reading, if it has one.
                if !finding.actual.is_empty() {
                    first_changed.get_or_insert(index);
                    continue;
                }
                finding.verdict == Verdict::Right
            }
            _ => matches!(finding.verdict, Verdict::Right | Verdict::Skipped),
        };
        if !is_right {
            entry.is_skipped = true;
            first_changed.get_or_insert(index);
        }
    }
    first_changed
}

fn write_entry(entry: &Entry) -> String {
    let output = entry.output.as_deref().unwrap_or_default().trim_end();
    let mut text = format!(">>> {}", entry.code.replace('\n', "\n... "));
    if entry.is_skipped {
        text.push_str("  # doctest: +SKIP");
    }
    for line in output.lines().map(str::trim_end) {
        // Such a line would be read as an example. Marked, it differs, so its entry gets skipped.
        let mark = if transcript::prompt_of(line).is_some() { "| " } else { "" };
        text.push_str(&format!("\n{mark}{}", if line.is_empty() { BLANK_LINE } else { line }));
    }
    text + "\n"
}
