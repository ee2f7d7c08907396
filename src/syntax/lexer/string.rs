//! Where a string starts and ends, typographic quotes included.

use nom::Parser;
use nom::bytes::complete::take_while_m_n;
use nom::combinator::map_opt;

use super::Lexed;
use super::typography::{QuoteFamily, is_odd_space, quote_family};
use crate::syntax::token::{Fault, StrForm, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Text,
    Bytes,
    Formatted,
}

/// How a string was opened, which decides how it is scanned.
#[derive(Clone, Copy)]
pub struct Opening {
    pub content: Content,
    pub raw: bool,
    pub triple: bool,
    pub family: QuoteFamily,
    /// Any quote of the family closes it, rather than the ASCII one alone.
    typographic: bool,
}

/// What braces mean in the text being scanned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Braces {
    Text,
    FieldsUnlessDoubled,
    Fields,
}

/// What ends a run of text.
pub enum Stop {
    Quote {
        length: usize,
    },
    Brace,
    /// The end of the line, or of everything.
    Unclosed,
}

/// A prefix and an opening quote.
pub fn opening(input: &str) -> Lexed<'_, Opening> {
    let letters =
        take_while_m_n(0, 2, |c| matches!(c, 'r' | 'b' | 'u' | 'f' | 'R' | 'B' | 'U' | 'F'));
    let (rest, (content, raw)) = map_opt(letters, prefix).parse(input)?;
    let (first, family) =
        rest.chars().next().and_then(|c| Some((c, quote_family(c)?))).ok_or(nom::Err::Error(()))?;
    let mut opening =
        Opening { content, raw, family, triple: false, typographic: !first.is_ascii() };
    let triple = opening.quotes(rest, 3).filter(|_| family != QuoteFamily::Angle);
    opening.triple = triple.is_some();
    let rest = &rest[triple.unwrap_or(first.len_utf8())..];
    Ok((opening.without_padding(rest), opening))
}

fn prefix(letters: &str) -> Option<(Content, bool)> {
    let mut letters = letters.bytes().map(|letter| letter.to_ascii_lowercase());
    match (letters.next(), letters.next()) {
        (None | Some(b'u'), None) => Some((Content::Text, false)),
        (Some(b'r'), None) => Some((Content::Text, true)),
        (Some(b'b'), None) => Some((Content::Bytes, false)),
        (Some(b'f'), None) => Some((Content::Formatted, false)),
        (Some(b'r'), Some(b'b')) | (Some(b'b'), Some(b'r')) => Some((Content::Bytes, true)),
        (Some(b'r'), Some(b'f')) | (Some(b'f'), Some(b'r')) => Some((Content::Formatted, true)),
        _ => None,
    }
}

impl Opening {
    /// The rest of a string without fields, whose opening took `length` bytes.
    pub fn plain_string(self, body: &str, length: usize) -> (&str, TokenKind) {
        let scanned = match self.scan(body, Braces::Text) {
            // A word processor may have curled the closing quote only.
            (_, Stop::Unclosed) if !self.triple => {
                Self { typographic: true, ..self }.scan(body, Braces::Text)
            }
            scanned => scanned,
        };
        match scanned {
            (rest, Stop::Quote { length: closing }) => {
                let bytes = self.content == Content::Bytes;
                let form =
                    StrForm { raw: self.raw, bytes, opening: length as u8, closing: closing as u8 };
                (&rest[closing..], TokenKind::Str(form))
            }
            (rest, _) => (rest, TokenKind::Faulty(Fault::UnclosedString { triple: self.triple })),
        }
    }

    /// Skips the string's text, and says what stopped it.
    pub fn scan(self, text: &str, braces: Braces) -> (&str, Stop) {
        let mut rest = text;
        let mut previous = ' ';
        while let Some(c) = rest.chars().next() {
            let mut length = c.len_utf8();
            match c {
                'a'..='z' => {}
                '\\' => length = self.escape_length(rest, braces),
                '\n' | '\r' if !self.triple => break,
                '{' | '}' if braces == Braces::FieldsUnlessDoubled && rest[1..].starts_with(c) => {
                    length = 2
                }
                '{' | '}' if braces != Braces::Text => return (rest, Stop::Brace),
                _ => {
                    if let Some(length) = self.closing(previous, rest) {
                        return (rest, Stop::Quote { length });
                    }
                }
            }
            previous = c;
            rest = &rest[length..];
        }
        (rest, Stop::Unclosed)
    }

    /// How much of `text`, which starts with a backslash, cannot end the string nor open a field.
    fn escape_length(self, text: &str, braces: Braces) -> usize {
        let escaped = &text[1..];
        match escaped.chars().next() {
            None => 1,
            Some('{' | '}') if braces != Braces::Text => 1,
            Some('N') if !self.raw && escaped.starts_with("N{") => {
                let name = escaped[2..]
                    .trim_start_matches(|c: char| c.is_ascii_alphanumeric() || " -".contains(c));
                text.len() - name.strip_prefix('}').unwrap_or(name).len()
            }
            Some('\r') if escaped.starts_with("\r\n") => 3,
            Some(c) => 1 + c.len_utf8(),
        }
    }

    /// The length of the closing quote that starts `text`, if there is one.
    fn closing(self, previous: char, text: &str) -> Option<usize> {
        let quote = self.without_padding(text);
        let length = self.quotes(quote, if self.triple { 3 } else { 1 })?;
        let is_apostrophe = self.typographic
            && self.family == QuoteFamily::Single
            && previous.is_alphabetic()
            && quote[length..].starts_with(char::is_alphabetic);
        (!is_apostrophe).then_some(text.len() - quote.len() + length)
    }

    /// The length of `count` quotes of this kind at the start of `text`.
    fn quotes(self, text: &str, count: usize) -> Option<usize> {
        let fits =
            |&c: &char| quote_family(c) == Some(self.family) && (self.typographic || c.is_ascii());
        let mut chars = text.chars();
        (0..count).map(|_| chars.next().filter(fits).map(char::len_utf8)).sum()
    }

    /// French typography puts a space inside « and », which the author did not type.
    fn without_padding(self, text: &str) -> &str {
        match self.family {
            QuoteFamily::Angle => {
                text.strip_prefix(|c| c == ' ' || is_odd_space(c)).unwrap_or(text)
            }
            _ => text,
        }
    }
}
