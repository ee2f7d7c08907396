//! The characters of a pattern or a template, and the escapes that both have.

use super::fault::{Fault, Parsed};
use super::tree::Alphabet;
use crate::library::text::unicode::is_identifier;
use crate::runtime::{escape_non_ascii, quote};

pub struct Reader {
    chars: Vec<char>,
    pub at: usize,
    pub alphabet: Alphabet,
    /// Where a backslash that ends the text is.
    dangling: Option<usize>,
}

/// What an escape stands for.
pub enum Escaped {
    Character(char),
    Group(usize),
}

impl Reader {
    pub fn new(text: &str, alphabet: Alphabet) -> Self {
        let chars: Vec<_> = text.chars().collect();
        let backslashes = chars.iter().rev().take_while(|&&c| c == '\\').count();
        Self { dangling: (backslashes % 2 == 1).then(|| chars.len() - 1), chars, at: 0, alphabet }
    }

    /// CPython reads one token ahead, so a last backslash comes before a fault just ahead of it.
    pub fn conclude<T>(&self, outcome: Parsed<T>) -> Parsed<T> {
        match self.dangling {
            Some(at) if self.at >= at => Err(Fault::at(at, "bad escape (end of pattern)")),
            _ => outcome,
        }
    }

    pub fn peek(&self) -> Option<char> {
        self.chars.get(self.at).copied()
    }

    pub fn take_if(&mut self, fits: impl FnOnce(char) -> bool) -> Option<char> {
        self.peek().filter(|&c| fits(c)).inspect(|_| self.at += 1)
    }

    pub fn take(&mut self) -> Option<char> {
        self.take_if(|_| true)
    }

    /// As [`take`](Self::take), where a backslash goes with the next character.
    pub fn token(&mut self) -> Option<char> {
        self.take().inspect(|&c| _ = self.take_if(|_| c == '\\'))
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        self.take_if(|c| c == wanted).is_some()
    }

    pub fn digits(&mut self, radix: u32, most: usize) -> String {
        std::iter::from_fn(|| self.take_if(|c| c.is_digit(radix))).take(most).collect()
    }

    /// What has been read from `start` on, as a message shows it.
    pub fn since(&self, start: usize) -> String {
        self.shown(self.chars[start..self.at].iter().collect())
    }

    fn shown(&self, text: String) -> String {
        if self.alphabet == Alphabet::Bytes { escape_non_ascii(&text) } else { text }
    }

    /// The text up to `end`, which is passed.
    pub fn name(&mut self, end: char, what: &str) -> Parsed<String> {
        let start = self.at;
        let is_closed = std::iter::from_fn(|| self.token()).any(|c| c == end);
        match &self.chars[start..self.at - usize::from(is_closed)] {
            [] => Err(Fault::at(start, format!("missing {what}"))),
            _ if !is_closed => Err(Fault::at(start, format!("missing {end}, unterminated name"))),
            name => Ok(name.iter().collect()),
        }
    }

    /// `name` started at `start`.
    pub fn check_group_name(&self, name: &str, start: usize) -> Parsed<()> {
        if is_identifier(name) && (name.is_ascii() || self.alphabet == Alphabet::Characters) {
            return Ok(());
        }
        Err(Fault::at(start, format!("bad character in group name {}", self.shown(quote(name)))))
    }

    /// The rest of an octal escape, whose backslash is at `start`.
    pub fn octal(&mut self, start: usize) -> Parsed<char> {
        self.at = start + 1;
        u8::from_str_radix(&self.digits(8, 3), 8).map(char::from).map_err(|_| {
            let escape = self.since(start);
            Fault::at(start, format!("octal escape value {escape} outside of range 0-0o377"))
        })
    }

    /// The rest of an escape that begins with a digit: three octal digits, or a zero, make a character.
    pub fn numeric(&mut self, start: usize) -> Parsed<Escaped> {
        self.at = start + 1;
        let octal = self.digits(8, 3);
        if octal.len() == 3 || octal.starts_with('0') {
            return self.octal(start).map(Escaped::Character);
        }
        self.at = start + 1;
        Ok(Escaped::Group(self.digits(10, 2).parse().unwrap_or(0)))
    }

    pub fn bad_escape(&self, start: usize) -> Fault {
        Fault::at(start, format!("bad escape {}", self.since(start)))
    }
}

/// What `\n` and the like stand for.
pub fn control_character(letter: char) -> Option<char> {
    let at = "abfnrtv".find(letter)?;
    Some(b"\x07\x08\x0c\n\r\t\x0b"[at].into())
}

/// The group that `name` numbers, if it is a number.
pub fn group_number(name: &str) -> Option<usize> {
    name.bytes().all(|byte| byte.is_ascii_digit()).then(|| name.parse().unwrap_or(usize::MAX))
}

pub fn invalid_reference(position: usize, group: impl std::fmt::Display) -> Fault {
    Fault::at(position, format!("invalid group reference {group}"))
}
