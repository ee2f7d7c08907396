//! Differences between two texts, in colour.

use std::path::Path;
use std::time::Duration;

use colored::{Color, Colorize};
use similar::{ChangeTag, TextDiff};

use super::shortened;
use crate::source::count;
use crate::transcript::place::file_name;

const MAX_DIFF_LINES: usize = 40;
const CONTEXT_LINES: usize = 3;
/// After this, a diff is only less minimal.
const DIFF_TIME: Duration = Duration::from_millis(200);

/// The lines of `expected` that differ from `actual` marked `-` in red, and the others `+` in green.
pub(super) fn diff(expected: &str, actual: &str) -> String {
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
pub(in crate::transcript) fn changes(path: &Path, old: &str, new: &str) -> String {
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(old, new);
    let mut text = format!(
        "{}\n{}\n",
        format!("--- {}", file_name(path)).bold(),
        format!("+++ {}", file_name(path)).bold()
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
