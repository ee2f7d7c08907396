//! The lines of prose that open a part of a page.

use super::line::Line;
use crate::transcript::words::{first_word, words};

const PARTS: [&str; 4] = ["exercice", "exercise", "question", "partie"];
/// The underlines of Markdown and reST, in the order that authors usually give them.
const UNDERLINES: [char; 5] = ['=', '-', '~', '^', '*'];

pub(super) struct Title<'a> {
    pub level: Option<u8>,
    pub text: &'a str,
    /// How many lines it takes.
    pub length: usize,
}

/// The heading that opens `lines`, if one does.
pub(super) fn opening<'a>(lines: &[Line<'a>]) -> Option<Title<'a>> {
    let line = lines.first()?.body.trim_end();
    let text = line.trim_start_matches('#');
    if let (level @ 1..=6, true) = (line.len() - text.len(), text.starts_with(' ')) {
        let text = text.trim_end_matches('#').trim();
        return Some(Title { level: Some(level as u8), text, length: 1 });
    }
    if let Some(level) = lines.get(1).and_then(|next| underline_level(next.body))
        && line.contains(char::is_alphabetic)
    {
        return Some(Title { level: Some(level), text: line, length: 2 });
    }
    by_its_words(line).map(|text| Title { level: None, text, length: 1 })
}

fn underline_level(line: &str) -> Option<u8> {
    let line = line.trim_end();
    let rank = UNDERLINES.iter().position(|&mark| line.chars().all(|c| c == mark))?;
    (line.len() >= 3).then_some(rank as u8 + 1)
}

fn by_its_words(line: &str) -> Option<&str> {
    if line.starts_with("!!!") || line.starts_with("???") {
        let title = line.split('"').nth(1).filter(|title| !title.is_empty());
        let kind = line.trim_start_matches(['!', '?', '+', ' ']);
        return words(line).any(is_part).then(|| title.unwrap_or(kind));
    }
    let text = line.trim_matches(['*', '_']);
    let is_bold_and_numbered = line.starts_with("**") && text.starts_with(char::is_numeric);
    (is_bold_and_numbered || names_a_part(text)).then_some(text)
}

fn is_part(word: &str) -> bool {
    PARTS.iter().any(|part| word.eq_ignore_ascii_case(part))
}

/// In lower case, the word merely starts a line in the middle of a sentence.
pub(super) fn names_a_part(text: &str) -> bool {
    is_part(first_word(text)) && text.starts_with(char::is_uppercase)
}
