//! The `mode` and `newline` arguments of `open`.

use std::borrow::Cow;

use crate::runtime::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    Read,
    Write,
    Append,
    Create,
}

#[derive(Clone, Copy)]
pub struct Mode {
    pub opening: Opening,
    /// `+`: both reading and writing.
    updates: bool,
}

impl Mode {
    pub fn parse(text: &str) -> Result<Self> {
        if !text.chars().all(|c| "rwaxbt+".contains(c) && text.matches(c).count() == 1) {
            return Err(Error::value(format!("invalid mode: '{text}'")));
        }
        if text.contains('b') && text.contains('t') {
            return Err(Error::value("can't have text and binary mode at once"));
        }
        let letters = [
            ('r', Opening::Read),
            ('w', Opening::Write),
            ('a', Opening::Append),
            ('x', Opening::Create),
        ];
        let mut openings = letters.into_iter().filter(|&(letter, _)| text.contains(letter));
        match (openings.next(), openings.next()) {
            (None, _) => Err(Error::value(
                "Must have exactly one of create/read/write/append mode and at most one plus",
            )),
            (_, Some(_)) => {
                Err(Error::value("must have exactly one of create/read/write/append mode"))
            }
            _ if text.contains('b') => {
                Err(Error::unsupported("les fichiers binaires (le mode 'b' de open)"))
            }
            (Some((_, opening)), None) => Ok(Self { opening, updates: text.contains('+') }),
        }
    }

    pub fn reads(self) -> bool {
        self.updates || self.opening == Opening::Read
    }

    pub fn writes(self) -> bool {
        self.updates || self.opening != Opening::Read
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Newline {
    /// Any line end is read as `\n`, and `\n` is written as the system's.
    Translated,
    /// Any line end is recognised, and kept as it is.
    Kept,
    Only(&'static str),
}

impl Newline {
    pub fn parse(text: Option<&str>) -> Result<Self> {
        match text {
            None => Ok(Self::Translated),
            Some("") => Ok(Self::Kept),
            Some(text) => {
                (["\n", "\r", "\r\n"].into_iter().find(|&end| end == text).map(Self::Only))
                    .ok_or_else(|| Error::value(format!("illegal newline value: {text}")))
            }
        }
    }

    /// The length in bytes of the first line, with its end.
    pub fn line_length(self, text: &str) -> usize {
        let end = match self {
            Self::Only(end) => text.find(end).map(|at| at + end.len()),
            _ => memchr::memchr2(b'\n', b'\r', text.as_bytes())
                .map(|at| at + 1 + usize::from(text[at..].starts_with("\r\n"))),
        };
        end.unwrap_or(text.len())
    }

    /// The length in bytes of what reads as the first `count` characters.
    pub fn length_of(self, text: &str, count: usize) -> usize {
        let is_merged = |at: usize| {
            self == Self::Translated && text[at..].starts_with('\n') && text[..at].ends_with('\r')
        };
        text.char_indices()
            .map(|(at, _)| at)
            .filter(|&at| !is_merged(at))
            .nth(count)
            .unwrap_or(text.len())
    }

    pub fn on_reading(self, text: &str) -> Cow<'_, str> {
        match self {
            Self::Translated if text.contains('\r') => {
                text.replace("\r\n", "\n").replace('\r', "\n").into()
            }
            _ => text.into(),
        }
    }

    pub fn on_writing(self, text: &str) -> Cow<'_, str> {
        match self {
            Self::Translated if cfg!(windows) => text.replace('\n', "\r\n").into(),
            Self::Only(end) if end != "\n" => text.replace('\n', end).into(),
            _ => text.into(),
        }
    }
}
