//! Recognises what a page puts after a prompt without meaning it as Python.

use super::ruling::Case;
use crate::shell::outline::KEYWORDS;
use crate::transcript::compare::{is_exception_line, is_literal};
use crate::transcript::document::first_word;
use crate::transcript::example::Setting;

impl Case<'_> {
    /// Whether code that does not parse is a command, a sentence, or written with the page's markup.
    pub(super) fn is_other_language(&self) -> bool {
        let code = self.item.code;
        let has_markup = if self.session.plan.is_latex {
            code.contains('\\')
        } else {
            code.starts_with("**") || code.contains("(\\\"")
        };
        has_markup || is_sentence(code)
    }

    /// Whether the prompt marks a result after its call, or the input of a documented program.
    pub(super) fn is_data(&self) -> bool {
        let shown = || self.comparison.expected.lines();
        let is_in_docstring = self
            .item
            .example
            .is_some_and(|example| matches!(example.setting, Setting::Docstring { .. }));
        is_literal(self.item.code)
            && !shown().any(is_exception_line)
            && (shown().any(is_call) || is_in_docstring && shown().count() > 1)
    }
}

fn is_call(line: &str) -> bool {
    let line = line.split('#').next().unwrap_or(line).trim_end();
    line.starts_with(char::is_alphabetic)
        && line.ends_with(')')
        && !is_literal(line)
        && line.split_once('(').is_some_and(|(function, _)| !function.contains(' '))
}

/// A shell command, an editor's magic or a sentence, that a page puts after a prompt.
fn is_sentence(code: &str) -> bool {
    let first = first_word(code);
    let second = code[first.len()..]
        .strip_prefix(' ')
        .map(|rest| first_word(rest.trim_start_matches(['-', '('])));
    let is_plain = |word: &str| !word.is_empty() && word != "print" && !KEYWORDS.contains(&word);
    // Pyzo and IDLE announce the file that they run.
    let is_banner = code.starts_with("(executing ") || code.starts_with("===");
    is_banner
        || code.starts_with(['%', '!', '$'])
        || is_plain(first) && second.is_some_and(is_plain)
}
