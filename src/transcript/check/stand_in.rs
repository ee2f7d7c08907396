//! Tells a page that is wrong about pupitre's `Pile` from one that means a `Pile` of its own.

use std::collections::BTreeSet;

use super::ruling::Case;
use crate::shell::BuiltinKind;
use crate::shell::inspect::Fallback;
use crate::shell::outline::Name;
use crate::transcript::compare::{Agreement, Comparison, is_exception_line, is_literal};
use crate::transcript::document::{first_word, words};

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

impl Case<'_> {
    pub fn fit(&self) -> Option<Fit> {
        let Comparison { expected, actual, .. } = self.comparison;
        let name = self.dependencies.stand_in.clone()?;
        if expected == actual {
            let is_telling = !actual.is_empty() && !is_literal(actual) && self.displays_an_object();
            is_telling.then_some(Fit::Confirmed(name))
        } else if self.has_other_interface(&name) {
            Some(Fit::OtherInterface(name))
        } else if !self.has_other_notation() {
            None
        } else if actual.is_empty() && self.displays_an_object() {
            Some(Fit::OtherInterface(name))
        } else {
            Some(Fit::OtherNotation(name))
        }
    }

    fn has_other_interface(&self, stand_in: &Name) -> bool {
        let (code, names) = (self.item.code, &self.item.names);
        let builtin = |name: &str| self.session.shell.builtin(name);
        // `taille`, meant as a variable, has been run as a verb.
        let is_misread = names.reads.contains(stand_in)
            && !names.calls.contains(stand_in)
            && matches!(builtin(stand_in), Some(BuiltinKind::Verb | BuiltinKind::Function));
        let takes_method_for_attribute = code.split('.').skip(1).any(|rest| {
            let word = first_word(rest);
            matches!(builtin(word), Some(BuiltinKind::Verb))
                && !rest[word.len()..].trim_start().starts_with('(')
        });
        is_misread || takes_method_for_attribute || self.is_refused(stand_in)
    }

    /// Whether a built-in lacks a method, or does not take the page's arguments.
    fn is_refused(&self, stand_in: &Name) -> bool {
        let Some(error) = self.interface_error() else { return false };
        let is_ours = |word| self.session.shell.fallback(word) == Some(Fallback::Product);
        self.item.names.calls.contains(stand_in) || words(error).any(is_ours)
    }

    fn has_other_notation(&self) -> bool {
        let Comparison { expected, actual, .. } = self.comparison;
        let lines = expected.lines().filter_map(|line| line.split('#').next());
        let expected = lines.collect::<Vec<_>>().join("\n");
        match (expected.lines().rfind(|line| is_exception_line(line)), self.run.output.exception())
        {
            (Some(shown), Some(raised)) => is_worded_otherwise(shown, raised),
            (Some(_), None) | (None, Some(_)) => false,
            (None, None) if self.comparison.agreement == Agreement::NotShown => false,
            (None, None) => {
                let is_plain_value = !actual.is_empty()
                    && actual.lines().all(is_literal)
                    && !self.displays_an_object();
                !is_plain_value
                    && (!marks(&expected).is_subset(&marks(actual))
                        || self.has_other_words(&expected, actual))
            }
        }
    }

    /// Whether the page puts words where the built-in has a value: `As de pique` for `As ♠`.
    fn has_other_words(&self, expected: &str, actual: &str) -> bool {
        let codes = self.session.plan.items.iter().map(|item| item.code);
        let is_new = |word: &str| {
            word.starts_with(char::is_alphabetic)
                && !is_literal(word)
                && !codes.clone().chain([actual]).flat_map(words).any(|known| known == word)
        };
        longest_phrase(expected) > longest_phrase(actual) && words(expected).any(is_new)
    }

    /// Whether the code shows an object itself, as `F` and `print(F)` do, and not a value from it.
    fn displays_an_object(&self) -> bool {
        self.item.code.lines().any(|line| {
            let shown = ["print(", "str(", "repr("]
                .iter()
                .fold(line.trim(), |code, call| code.strip_prefix(call).unwrap_or(code));
            let name = first_word(shown);
            let rest = &shown[name.len()..];
            let is_whole = rest.trim_start_matches([')', ' ']).is_empty()
                || [" #", "#", ") #", ".__str__(", ".__repr__("]
                    .iter()
                    .any(|s| rest.starts_with(s));
            is_whole && self.session.shell.holds_mutable(name)
        })
    }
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
