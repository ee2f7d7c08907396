//! Finds where a wrong output ends and the author's words begin, so that none is overwritten.

use crate::transcript::compare::{
    BLANK_LINE, has_words, is_exception_line, is_literal, is_sentence,
};
use crate::transcript::words::{first_word, words};

/// How far from its place a line of output may have slipped.
const DRIFT: usize = 2;
/// Longer lines are not worth an edit distance.
const MAX_COMPARED_BYTES: usize = 1000;

/// How many of the `shown` lines can be taken for an attempt at the `real` ones.
pub(super) fn output_length(shown: &[&str], real: &[&str]) -> usize {
    let first_blank = shown.iter().position(|line| line.is_empty()).unwrap_or(shown.len());
    let is_output = |index: usize| {
        let (line, counterpart) = (shown[index], real.get(index).copied());
        if line.is_empty() || line.trim() == BLANK_LINE || is_literal(line) {
            return true;
        }
        if is_sentence(line) {
            return counterpart.is_some_and(|real| is_near(line, real));
        }
        let mut nearby = real.iter().skip(index.saturating_sub(DRIFT)).take(2 * DRIFT + 1);
        nearby.any(|real| is_near(line, real) || has_same_shape(line, real))
            || index < first_blank
                && match counterpart {
                    Some(real) => !has_words(line) || has_words(real),
                    None => !has_words(line) && !is_code(line),
                }
    };
    let end = (traceback_length(shown)..shown.len()).find(|&index| !is_output(index));
    let output = &shown[..end.unwrap_or(shown.len())];
    output.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1)
}

/// How many lines it takes to reach the end of a traceback, if there is one.
fn traceback_length(shown: &[&str]) -> usize {
    let after_frames = || {
        let opening = shown.iter().position(|line| line.starts_with("Traceback"))?;
        (opening + 1..shown.len()).find(|&index| !shown[index].starts_with(' '))
    };
    let last = shown.iter().position(|line| is_exception_line(line)).filter(|&last| {
        shown[..last].iter().all(|line| !is_sentence(line) || line.starts_with(' '))
    });
    last.or_else(after_frames).map_or(0, |last| last + 1)
}

fn is_near(line: &str, real: &str) -> bool {
    line == real
        || line.len() + real.len() < MAX_COMPARED_BYTES
            && strsim::normalized_levenshtein(line, real) > 0.5
}

/// Whether two lines differ only by their values.
fn has_same_shape(line: &str, real: &str) -> bool {
    let marks = |text: &str| text.replace(char::is_alphanumeric, "");
    marks(line) == marks(real)
        && words(line).count() == words(real).count()
        && has_words(line) == has_words(real)
}

fn is_code(line: &str) -> bool {
    line.contains('=') || line.starts_with(char::is_alphabetic) && line.ends_with(')')
}

/// Whether a line holds a tag, a template's mark or a LaTeX command that the `real` output lacks.
pub(super) fn has_markup(line: &str, real: &str) -> bool {
    const MARKS: [&str; 8] = ["</", "<br", "<!--", "{%", "{{", ":::", "&lt;", "&gt;"];
    let is_command = |rest: &str| {
        let name = first_word(rest);
        rest[name.len()..].starts_with('{') && !real.contains(&format!("\\{name}{{"))
    };
    MARKS.iter().any(|mark| line.contains(mark) && !real.contains(mark))
        || line.split('\\').skip(1).any(is_command)
}
