//! Tells a page that is wrong about pupitre's `Pile` from one that means a `Pile` of its own.

use std::collections::BTreeSet;

use super::Case;
use crate::shell::outline::Name;
use crate::transcript::compare::{Agreement, Comparison, is_exception_line, is_literal};
use crate::transcript::words::words;

/// What the built-in objects print around their values, whatever those are.
const OWN_MARKS: &str = "♣♦♥♠'\".";

/// What an example tells of the built-in that stands in for a name that its page never defines.
pub(super) enum Fit {
    /// The page displays it exactly as pupitre does.
    Confirmed(Name),
    /// The page uses what it does not have: a method, an attribute, arguments, a display when empty.
    OtherInterface(Name),
    /// The page displays it, or words its error, in a way of its own.
    OtherNotation(Name),
}

pub(super) fn fit(case: &Case) -> Option<Fit> {
    let Comparison { expected, actual, .. } = case.comparison;
    let stand_in = case.seen.stand_in.as_ref()?;
    let name = stand_in.name.clone();
    if expected == actual {
        let is_telling = !actual.is_empty() && !is_literal(actual) && stand_in.is_displayed;
        is_telling.then_some(Fit::Confirmed(name))
    } else if stand_in.is_misused || case.claim.example.shows_exception("NameError") {
        Some(Fit::OtherInterface(name))
    } else if !has_other_notation(case, stand_in.is_displayed) {
        None
    } else if actual.is_empty() && stand_in.is_displayed {
        Some(Fit::OtherInterface(name))
    } else {
        Some(Fit::OtherNotation(name))
    }
}

fn has_other_notation(case: &Case, is_displayed: bool) -> bool {
    let Comparison { expected, actual, agreement, .. } = case.comparison;
    let lines = expected.lines().filter_map(|line| line.split('#').next());
    let expected = lines.collect::<Vec<_>>().join("\n");
    match (expected.lines().rfind(|line| is_exception_line(line)), case.seen.run.output.exception())
    {
        (Some(shown), Some(raised)) => is_worded_otherwise(shown, raised),
        (Some(_), None) | (None, Some(_)) => false,
        (None, None) if *agreement != Agreement::Different => false,
        (None, None) => {
            let is_plain_value =
                !actual.is_empty() && actual.lines().all(is_literal) && !is_displayed;
            !is_plain_value
                && (!marks(&expected).is_subset(&marks(actual))
                    || has_other_words(case, &expected, actual))
        }
    }
}

/// Whether the page puts words where the built-in has a value: `As de pique` for `As ♠`.
fn has_other_words(case: &Case, expected: &str, actual: &str) -> bool {
    let codes = case.page.statements.iter().map(|statement| statement.code.as_str());
    let is_new = |word: &str| {
        word.starts_with(char::is_alphabetic)
            && !is_literal(word)
            && !codes.clone().chain([actual]).flat_map(words).any(|known| known == word)
    };
    longest_phrase(expected) > longest_phrase(actual) && words(expected).any(is_new)
}

/// Whether two messages differ by more than the one word of a slip.
fn is_worded_otherwise(shown: &str, raised: &str) -> bool {
    words(shown).count() != words(raised).count()
        || words(shown).zip(words(raised)).filter(|(shown, raised)| shown != raised).count() > 1
}

/// The brackets, bars and other signs of a display, but for those that the built-ins use.
fn marks(text: &str) -> BTreeSet<char> {
    let mut marks = BTreeSet::new();
    let text = text.replace("->", " ");
    for (at, c) in text.char_indices() {
        let is_sign = c == '-' && text[at + 1..].starts_with(|next: char| next.is_ascii_digit());
        if !(c.is_alphanumeric() || c.is_whitespace() || is_sign || OWN_MARKS.contains(c)) {
            marks.insert(c);
        }
    }
    marks
}

/// The most words that follow one another with only spaces between them.
fn longest_phrase(text: &str) -> usize {
    let phrases = text.split(|c: char| !c.is_alphanumeric() && c != ' ');
    phrases.map(|phrase| words(phrase).count()).max().unwrap_or(0)
}
