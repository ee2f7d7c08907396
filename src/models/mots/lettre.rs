//! Letters, and how what people type comes down to them.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Error;

pub(super) const ALPHABET: usize = 26;

/// What a player calls for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Genre {
    Voyelle,
    Consonne,
}

impl fmt::Display for Genre {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Voyelle => "voyelle",
            Self::Consonne => "consonne",
        })
    }
}

/// One of A to Z. It displays as a capital.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lettre(pub(super) u8);

impl Lettre {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..ALPHABET as u8).map(Self)
    }

    /// The letter that a byte of a [`plain`] word stands for; a hyphen has none.
    pub(super) fn from_plain(byte: u8) -> Option<Self> {
        byte.is_ascii_lowercase().then(|| Self(byte - b'a'))
    }

    /// The letters of a [`plain`] word.
    pub(super) fn of_word(word: &str) -> impl Iterator<Item = Self> {
        word.bytes().filter_map(Self::from_plain)
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// Y is a vowel.
    pub fn genre(self) -> Genre {
        match b'a' + self.0 {
            b'a' | b'e' | b'i' | b'o' | b'u' | b'y' => Genre::Voyelle,
            _ => Genre::Consonne,
        }
    }
}

impl fmt::Display for Lettre {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        char::from(b'A' + self.0).fmt(f)
    }
}

/// 1 to 30 letters to spell words with. They display as in the handout: `Tirage : S I N U S`.
///
/// Parsing ignores case, accents, spaces and hyphens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lettres(Vec<Lettre>);

impl Lettres {
    pub const MAX: usize = 30;
}

impl FromStr for Lettres {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text).map_err(Error::NotALetter)?.try_into()
    }
}

impl TryFrom<Vec<Lettre>> for Lettres {
    type Error = Error;

    fn try_from(lettres: Vec<Lettre>) -> Result<Self, Error> {
        match lettres.len() {
            1..=Self::MAX => Ok(Self(lettres)),
            count => Err(Error::LetterCount(count)),
        }
    }
}

impl Deref for Lettres {
    type Target = [Lettre];

    fn deref(&self) -> &[Lettre] {
        &self.0
    }
}

impl fmt::Display for Lettres {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_draw(f, self)
    }
}

pub(super) fn write_draw(f: &mut fmt::Formatter, lettres: &[Lettre]) -> fmt::Result {
    f.write_str("Tirage :")?;
    lettres.iter().try_for_each(|lettre| write!(f, " {lettre}"))
}

/// The letters of `text`, or its first character that is not one, a space or a hyphen.
pub(super) fn parse(text: &str) -> Result<Vec<Lettre>, char> {
    let plain = plain(text);
    match plain.chars().find(|&c| !(c.is_ascii_lowercase() || c.is_whitespace() || c == '-')) {
        Some(intruder) => Err(intruder),
        None => Ok(Lettre::of_word(&plain).collect()),
    }
}

/// `text` as the dictionary writes it: lower case, no accent, no ligature, one kind of hyphen.
pub(super) fn plain(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.nfd().flat_map(char::to_lowercase) {
        match c {
            'œ' => plain.push_str("oe"),
            'æ' => plain.push_str("ae"),
            'ﬀ'..='ﬆ' => plain.extend(c.nfkd()),
            '‐' | '‑' | '–' => plain.push('-'),
            // A soft hyphen, or the byte-order mark of a file joined to another.
            '\u{ad}' | '\u{feff}' => {}
            _ if is_combining_mark(c) => {}
            _ => plain.push(c),
        }
    }
    plain
}

/// How many there are of each letter.
pub(super) fn count(lettres: impl IntoIterator<Item = Lettre>) -> [usize; ALPHABET] {
    let mut counts = [0; ALPHABET];
    lettres.into_iter().for_each(|lettre| counts[lettre.index()] += 1);
    counts
}
