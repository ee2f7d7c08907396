//! With no screen to steer: the steps as lines of text, each with what it changes.

use crate::draw::{fit, width};
use crate::shell::steps::Recording;
use crate::shell::steps::recording::Phase;
use crate::source::{escape_controls, wrap};
use crate::workshops::wording::grouped;

const FIRST_STEPS: usize = 60;
const LAST_STEPS: usize = 12;
const COLUMNS: usize = 80;
const CODE_COLUMNS: usize = 44;

pub fn of(recording: &Recording) -> String {
    let count = recording.last_step() + 1;
    let skipped = count.saturating_sub(FIRST_STEPS + LAST_STEPS);
    let shown = (0..count).filter(|step| !(FIRST_STEPS..FIRST_STEPS + skipped).contains(step));
    let rows: Vec<_> = shown.map(|step| row(recording, step)).collect();
    let columns = rows.iter().map(|(code, _)| width(code)).max().unwrap_or(0).min(CODE_COLUMNS);
    let line = |(code, effect): &(String, String)| {
        let padding = " ".repeat(columns.saturating_sub(width(code)) + 3);
        escape_controls(format!("{code}{padding}{effect}").trim_end()).into_owned()
    };
    let mut lines: Vec<_> = rows.iter().map(line).collect();
    if skipped > 0 {
        lines.insert(FIRST_STEPS, format!("… {} pas", grouped(skipped as u64)));
    }
    let given = recording.frame(0).changes();
    if !given.is_empty() {
        lines.insert(0, line(&("    Début".to_owned(), given)));
    }
    let notice = recording.notice().filter(|_| !recording.is_cut());
    let notice = notice.map(|notice| wrap(&notice, COLUMNS)).unwrap_or_default();
    notice.into_iter().chain(lines).map(|line| line + "\n").collect()
}

/// What happens at a step, and what has changed at the next.
fn row(recording: &Recording, step: usize) -> (String, String) {
    let frame = recording.frame(step);
    let indent = "  ".repeat(frame.depth.min(8));
    let source = &recording.sources[frame.source];
    // Counted from the start of its entry, a line has the same number in a transcript.
    let number = frame.line - source.first_line + 1;
    let what = match frame.phase {
        Phase::Line => {
            let code = source.text.lines().nth(number - 1).unwrap_or_default();
            format!("{number:>3} {indent}{}", fit(code.trim(), COLUMNS))
        }
        Phase::Error => format!("{number:>3} {indent}{}", frame.caption),
        Phase::Item | Phase::Exit | Phase::End => format!("    {indent}{}", frame.caption),
    };
    match step + 1 {
        _ if recording.is_reconstructed() => (what, frame.state()),
        next if next <= recording.last_step() => (what, recording.frame(next).changes()),
        _ => (what, String::new()),
    }
}
