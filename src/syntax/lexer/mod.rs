//! From text to tokens. The lexer never fails: what is wrong becomes a faulty token, which the
//! layout pass reports and the prompt colours.

mod number;
mod string;
pub mod typography;

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while};
use nom::character::complete::{anychar, char, one_of, satisfy};
use nom::combinator::{eof, opt, recognize, value};
use nom::{IResult, Parser};

use self::string::{Braces, Content, Opening, Stop};
use self::typography::{is_invisible, is_odd_space, plain_sign};
use super::token::{Fault, Keyword, Punct, Token, TokenKind};
use crate::source::Span;

type Lexed<'a, T> = IResult<&'a str, T, ()>;

pub struct Lexer<'a> {
    text: &'a str,
    rest: &'a str,
    /// The parts of f-strings that are open, innermost last.
    modes: Vec<(Opening, Mode)>,
    /// The typographic characters that were read as the ASCII ones they stand for.
    pub repairs: Vec<Span>,
}

#[derive(Clone, Copy)]
enum Mode {
    Text,
    /// The expression of a field, with so many brackets open.
    Field {
        brackets: usize,
    },
    /// After the colon of a field.
    Spec,
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let start;
        let kind = match self.modes.last() {
            Some(&(opening, mode @ (Mode::Text | Mode::Spec))) => {
                start = self.offset();
                self.in_fstring(opening, mode)
            }
            _ => {
                self.skip_blanks();
                start = self.offset();
                self.in_code()?
            }
        };
        Some(Token { kind, span: (start..self.offset()).into() })
    }
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text, modes: Vec::new(), repairs: Vec::new() }
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn skip(&mut self, length: usize) {
        self.rest = &self.rest[length..];
    }

    /// Moves on to `rest`, over text that needed repair if it holds such a character.
    fn repair_up_to(&mut self, rest: &'a str, is_odd: impl Fn(char) -> bool) {
        let (start, skipped) = (self.offset(), &self.rest[..self.rest.len() - rest.len()]);
        if !skipped.is_ascii() {
            let odd = skipped.char_indices().filter(|&(_, c)| !c.is_ascii() && is_odd(c));
            self.repairs
                .extend(odd.map(|(at, c)| Span::from(start + at..start + at + c.len_utf8())));
        }
        self.rest = rest;
    }

    fn skip_blanks(&mut self) {
        loop {
            self.repair_up_to(self.rest.trim_start_matches(is_blank), |_| true);
            match (char('\\'), newline).parse(self.rest) {
                Ok((rest, _)) if !rest.is_empty() => self.rest = rest,
                _ => return,
            }
        }
    }

    fn in_code(&mut self) -> Option<TokenKind> {
        if let Ok((body, opening)) = string::opening(self.rest) {
            return Some(self.string(opening, body));
        }
        if self.rest.starts_with(':')
            && let Some((_, mode @ Mode::Field { brackets: 0 })) = self.modes.last_mut()
        {
            *mode = Mode::Spec;
            self.skip(1);
            return Some(TokenKind::Punct(Punct::Colon));
        }
        let (rest, kind) = token(self.rest).ok()?;
        match kind {
            TokenKind::Punct(sign) => {
                self.repair_up_to(rest, |_| true);
                self.count_bracket(sign);
            }
            TokenKind::Name | TokenKind::Keyword(_) => self.repair_up_to(rest, is_invisible),
            _ => self.rest = rest,
        }
        Some(kind)
    }

    fn count_bracket(&mut self, sign: Punct) {
        let Some((_, Mode::Field { brackets })) = self.modes.last_mut() else { return };
        if sign.closer().is_some() {
            *brackets += 1;
        } else if sign.closes() && *brackets > 0 {
            *brackets -= 1;
        } else if sign == Punct::CloseBrace {
            self.modes.pop();
        }
    }

    fn string(&mut self, opening: Opening, body: &'a str) -> TokenKind {
        let length = self.rest.len() - body.len();
        self.repair_up_to(body, |_| true);
        if opening.content == Content::Formatted {
            self.modes.push((opening, Mode::Text));
            return TokenKind::FStringStart { raw: opening.raw };
        }
        let (rest, kind) = opening.plain_string(body, length);
        let closing = if let TokenKind::Str(form) = kind { form.closing.into() } else { 0 };
        self.skip(body.len() - rest.len() - closing);
        self.repair_up_to(rest, |_| true);
        match (kind, self.modes.last()) {
            // That quote was meant to close the f-string.
            (TokenKind::Faulty(_), Some((outer, _)))
                if (outer.family, outer.triple) == (opening.family, opening.triple) =>
            {
                self.abandon_fstrings(Fault::UnclosedField)
            }
            _ => kind,
        }
    }

    fn in_fstring(&mut self, opening: Opening, mode: Mode) -> TokenKind {
        let in_spec = matches!(mode, Mode::Spec);
        let braces = if in_spec { Braces::Fields } else { Braces::FieldsUnlessDoubled };
        let (rest, stop) = opening.scan(self.rest, braces);
        if rest.len() < self.rest.len() {
            self.rest = rest;
            return TokenKind::FStringText;
        }
        match stop {
            Stop::Brace => self.brace(opening, in_spec),
            Stop::Quote { length } if in_spec => {
                self.skip(length);
                self.abandon_fstrings(Fault::UnclosedField)
            }
            Stop::Quote { length } => {
                self.repair_up_to(&rest[length..], |_| true);
                self.modes.pop();
                TokenKind::FStringEnd
            }
            Stop::Unclosed if in_spec && !rest.is_empty() => {
                self.modes.pop();
                self.modes.push((opening, Mode::Field { brackets: 0 }));
                TokenKind::FStringText
            }
            Stop::Unclosed => {
                self.abandon_fstrings(Fault::UnclosedFString { triple: opening.triple })
            }
        }
    }

    fn brace(&mut self, opening: Opening, in_spec: bool) -> TokenKind {
        let opens = self.rest.starts_with('{');
        self.skip(1);
        if opens {
            self.modes.push((opening, Mode::Field { brackets: 0 }));
            TokenKind::Punct(Punct::OpenBrace)
        } else if in_spec {
            self.modes.pop();
            TokenKind::Punct(Punct::CloseBrace)
        } else {
            TokenKind::Faulty(Fault::LoneBrace)
        }
    }

    fn abandon_fstrings(&mut self, fault: Fault) -> TokenKind {
        self.modes.clear();
        TokenKind::Faulty(fault)
    }
}

/// Any token but a string.
fn token(input: &str) -> Lexed<'_, TokenKind> {
    let faulty = TokenKind::Faulty;
    alt((
        word,
        value(TokenKind::Newline, newline),
        number::number,
        punctuation.map(TokenKind::Punct),
        value(TokenKind::Comment, (char('#'), take_till(|c| c == '\n' || c == '\r'))),
        value(faulty(Fault::EndAfterBackslash), (char('\\'), opt(newline), eof)),
        value(faulty(Fault::TextAfterBackslash), char('\\')),
        value(TokenKind::Stray, one_of("$?`")),
        value(faulty(Fault::Character), anychar),
    ))
    .parse(input)
}

fn newline(input: &str) -> Lexed<'_, &str> {
    alt((tag("\n"), tag("\r\n"), tag("\r"))).parse(input)
}

fn word(input: &str) -> Lexed<'_, TokenKind> {
    let continues = |c| unicode_ident::is_xid_continue(c) || is_invisible(c);
    let (rest, text) = recognize((satisfy(starts_name), take_while(continues))).parse(input)?;
    Ok((rest, Keyword::from_text(&visible(text)).map_or(TokenKind::Name, TokenKind::Keyword)))
}

/// The longest sign at the start of `input`.
fn punctuation(input: &str) -> Lexed<'_, Punct> {
    if let Some(rest) = input.strip_prefix('…') {
        return Ok((rest, Punct::Ellipsis));
    }
    let mut signs = [0; 3];
    let mut longest = Err(nom::Err::Error(()));
    for (count, (at, c)) in input.char_indices().take(signs.len()).enumerate() {
        let Some(sign) = plain_sign(c) else { break };
        signs[count] = sign;
        if let Some(sign) = str::from_utf8(&signs[..=count]).ok().and_then(Punct::from_text) {
            longest = Ok((&input[at + c.len_utf8()..], sign));
        }
    }
    longest
}

fn starts_name(c: char) -> bool {
    c == '_' || unicode_ident::is_xid_start(c)
}

/// Whether `text` is spelt like a name. Keywords are.
pub fn is_identifier(text: &str) -> bool {
    let mut chars = text.chars();
    chars.next().is_some_and(starts_name) && chars.all(unicode_ident::is_xid_continue)
}

/// Whether `c` only separates tokens on a line.
pub fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\x0c') || is_odd_space(c) || is_invisible(c)
}

/// A word without the invisible characters that slipped into it.
pub fn visible(word: &str) -> Cow<'_, str> {
    if word.is_ascii() { word.into() } else { word.replace(is_invisible, "").into() }
}
