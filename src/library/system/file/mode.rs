//! The `mode` and `newline` arguments of `open`.

use std::borrow::Cow;

use crate::runtime::{Error, FileMode, Result, WriteMode};

pub fn parse_mode(text: &str) -> Result<FileMode> {
    let is_sound = |c| "rwaxbt+".contains(c) && text.matches(c).count() == 1;
    if !text.chars().all(is_sound) {
        return Err(Error::value(format!("invalid mode: '{text}'")));
    }
    if text.contains('b') && text.contains('t') {
        return Err(Error::value("can't have text and binary mode at once"));
    }
    let letters = [
        ('r', None),
        ('w', Some(WriteMode::Replace)),
        ('a', Some(WriteMode::Append)),
        ('x', Some(WriteMode::CreateNew)),
    ];
    let mut openings = letters.into_iter().filter(|&(letter, _)| text.contains(letter));
    match (openings.next(), openings.next()) {
        (None, _) => Err(Error::value(
            "Must have exactly one of create/read/write/append mode and at most one plus",
        )),
        (_, Some(_)) => Err(Error::value("must have exactly one of create/read/write/append mode")),
        (Some((_, creation)), None) => {
            let updates = text.contains('+');
            let (reads, writes) = (updates || creation.is_none(), updates || creation.is_some());
            Ok(FileMode { reads, writes, creation })
        }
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

    /// The length in bytes of the first line, with its end, if it has one.
    pub fn line_length(self, text: &str) -> Option<usize> {
        match self {
            Self::Only(end) => text.find(end).map(|at| at + end.len()),
            _ => memchr::memchr2(b'\n', b'\r', text.as_bytes())
                .map(|at| at + 1 + usize::from(text[at..].starts_with("\r\n"))),
        }
    }

    /// The length in bytes of what reads as the first `count` characters, if there are so many.
    pub fn length_of(self, text: &str, count: usize) -> Option<usize> {
        let is_merged = |at: usize| {
            self == Self::Translated && text[at..].starts_with('\n') && text[..at].ends_with('\r')
        };
        text.char_indices()
            .map(|(at, _)| at)
            .filter(|&at| !is_merged(at))
            .chain([text.len()])
            .nth(count)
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
