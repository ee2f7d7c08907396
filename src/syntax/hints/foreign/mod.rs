//! Lines of Java and of OCaml, the languages of two of the handouts.
//!
//! Python's layout means nothing to them, so they are read one physical line at a time. A rule
//! wants a mark that a slip in Python would not have, and offers a translation only if it parses.

pub mod java;
mod library;
pub mod ocaml;

use std::iter;

pub use self::library::Counterpart;
use crate::syntax::lexer::Lexer;
use crate::syntax::token::TokenKind;

/// A longer line was not typed by a pupil. The bound also limits the translators' recursion.
const MAX_WORDS: usize = 80;

/// Signs that Python's lexer cuts in two.
const DIGRAPHS: [&str; 13] =
    ["&&", "||", "::", ";;", "<>", "++", "--", "+.", "-.", "*.", "/.", "[|", "|]"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tongue {
    Java,
    OCaml,
}

impl Tongue {
    pub fn say(self, python: &str) -> String {
        let import = if python.contains("random.") {
            ", après « import random »"
        } else if python.contains("math.") {
            ", après « import math »"
        } else {
            ""
        };
        let is_joined =
            self == Self::Java && (python.contains("\" + ") || python.contains(" + \""));
        let aside = if is_joined {
            " Ce qui s'ajoute à une chaîne passe d'abord par str(…)."
        } else {
            ""
        };
        self.explain(&format!("écrivez « {python} »{import}.{aside}"))
    }

    /// `advice` completes "en Python, …".
    fn explain(self, advice: &str) -> String {
        let language = match self {
            Self::Java => "du Java",
            Self::OCaml => "de l'OCaml",
        };
        format!("c'est {language} ; en Python, {advice}")
    }
}

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub kind: TokenKind,
    /// Whether a blank comes before it.
    pub is_spaced: bool,
}

impl Word<'_> {
    pub fn is_name(&self) -> bool {
        self.kind == TokenKind::Name
    }

    fn is_capitalised(&self) -> bool {
        self.is_name() && self.text.starts_with(char::is_uppercase)
    }

    pub fn is_literal(&self) -> bool {
        matches!(self.kind, TokenKind::Number(_) | TokenKind::Str(_))
    }

    fn opens(&self) -> bool {
        matches!(self.text, "(" | "[" | "{" | "[|")
    }

    fn closes(&self) -> bool {
        matches!(self.text, ")" | "]" | "}" | "|]")
    }
}

/// The words of one line. There are none if it is too long.
pub fn words(line: &str) -> Vec<Word<'_>> {
    let (mut words, mut previous) = (Vec::<Word>::new(), 0..0);
    for token in Lexer::new(line).filter(|token| token.kind != TokenKind::Comment) {
        let range = token.span.range();
        match (words.last_mut(), &line[previous.start..range.end]) {
            (Some(last), both) if DIGRAPHS.contains(&both) => last.text = both,
            _ => words.push(Word {
                text: &line[range.clone()],
                kind: token.kind,
                is_spaced: range.start > previous.end,
            }),
        }
        previous = range.end - words[words.len() - 1].text.len()..range.end;
        if words.len() > MAX_WORDS {
            return Vec::new();
        }
    }
    words
}

pub fn texts<'a>(words: &[Word<'a>]) -> Vec<&'a str> {
    words.iter().map(|word| word.text).collect()
}

/// The words as they were written, but for the width of the blanks.
pub fn spelt(words: &[Word]) -> String {
    let spaced = words.iter().flat_map(|word| [if word.is_spaced { " " } else { "" }, word.text]);
    spaced.collect::<String>().trim_start().to_owned()
}

fn has(words: &[Word], text: &str) -> bool {
    words.iter().any(|word| word.text == text)
}

/// The places of the words that no bracket encloses. A group counts by its opening bracket.
fn outside_brackets(words: &[Word]) -> impl Iterator<Item = usize> {
    let mut depth = 0_usize;
    words.iter().enumerate().filter_map(move |(at, word)| {
        let is_outside = depth == 0;
        depth = (depth + usize::from(word.opens())).saturating_sub(usize::from(word.closes()));
        is_outside.then_some(at)
    })
}

/// What comes before and after the first `text` outside brackets.
fn cut<'a, 'w>(words: &'w [Word<'a>], text: &str) -> Option<(&'w [Word<'a>], &'w [Word<'a>])> {
    let at = outside_brackets(words).find(|&at| words[at].text == text)?;
    Some((&words[..at], &words[at + 1..]))
}

/// The parts between separators. Nothing has no part.
fn split<'a, 'w>(words: &'w [Word<'a>], separator: &str) -> Vec<&'w [Word<'a>]> {
    let mut rest = Some(words).filter(|words| !words.is_empty());
    let next = || {
        let (part, others) = cut(rest?, separator).unzip();
        let part = part.or(rest);
        rest = others;
        part
    };
    iter::from_fn(next).collect()
}

/// The inside of the bracket that `words` start with, and what follows it.
fn group<'a, 'w>(words: &'w [Word<'a>]) -> Option<(&'w [Word<'a>], &'w [Word<'a>])> {
    words.first().filter(|word| word.opens())?;
    let end = outside_brackets(words).nth(1).unwrap_or(words.len());
    words[end - 1].closes().then(|| (&words[1..end - 1], &words[end..]))
}

/// The dotted name that `words` start with, and what follows it.
fn dotted<'a, 'w>(words: &'w [Word<'a>]) -> (String, &'w [Word<'a>]) {
    let is_member =
        |pair: &&[Word]| matches!(pair, [dot, name] if dot.text == "." && name.is_name());
    let members = words.get(1..).unwrap_or_default().chunks(2).take_while(is_member).count();
    let (name, rest) = words.split_at(words.len().min(1 + 2 * members));
    (texts(name).concat(), rest)
}

/// `words` without those at their end that are among `endings`.
fn trimmed<'a, 'w>(words: &'w [Word<'a>], endings: &[&str]) -> &'w [Word<'a>] {
    &words[..words.iter().rposition(|word| !endings.contains(&word.text)).map_or(0, |at| at + 1)]
}
