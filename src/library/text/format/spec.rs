//! The format-spec mini-language: `[[fill]align][sign][z][#][0][width][grouping][.precision][type]`.

use crate::library::text::push_repeated;
use crate::runtime::{Error, Result, clamped_size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
    Centre,
    /// Between a number's sign and its digits.
    AfterSign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    NegativeOnly,
    Always,
    Space,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Spec {
    pub fill: Option<char>,
    pub align: Option<Align>,
    pub sign: Option<Sign>,
    pub unsigned_zero: bool,
    pub alternate: bool,
    pub zero_padded: bool,
    pub width: usize,
    pub separator: Option<char>,
    pub precision: Option<usize>,
    pub code: Option<char>,
}

impl Spec {
    /// `type_name` is that of the value to format, for the error messages.
    pub fn parse(text: &str, type_name: &str) -> Result<Self> {
        let mut cursor = Cursor(text);
        let (fill, align) = cursor.fill_and_align();
        let spec = Self {
            fill,
            align,
            sign: cursor.sign(),
            unsigned_zero: cursor.eat('z'),
            alternate: cursor.eat('#'),
            zero_padded: fill.is_none() && cursor.eat('0'),
            width: cursor.number()?.unwrap_or(0),
            separator: cursor.separator()?,
            precision: cursor.precision()?,
            code: cursor.next_if(|_| true),
        };
        if !cursor.0.is_empty() {
            return Err(Error::value(format!(
                "Invalid format specifier '{text}' for object of type '{type_name}'"
            )));
        }
        spec.code.map_or(Ok(()), |code| spec.check_separator(code))?;
        Ok(spec)
    }

    pub fn check_separator(&self, code: char) -> Result<()> {
        match (self.separator, code) {
            (None, _)
            | (_, 'd' | 'e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%')
            | (Some('_'), 'b' | 'o' | 'x' | 'X') => Ok(()),
            (Some(separator), _) => {
                Err(Error::value(format!("Cannot specify '{separator}' with '{}'.", shown(code))))
            }
        }
    }

    pub fn fill(&self) -> char {
        self.fill.unwrap_or(if self.zero_padded { '0' } else { ' ' })
    }

    /// Where a number goes in its field.
    pub fn number_align(&self) -> Align {
        self.align.unwrap_or(if self.zero_padded { Align::AfterSign } else { Align::Right })
    }

    pub fn padding_bytes(&self) -> usize {
        self.width.saturating_mul(self.fill().len_utf8())
    }

    /// Appends the field of `head` and `body`, each in pieces. Only [`Align::AfterSign`] tells them apart.
    pub fn pad(&self, out: &mut String, align: Align, head: &[&str], body: &[&str]) {
        let width_of =
            |piece: &&str| if piece.is_ascii() { piece.len() } else { piece.chars().count() };
        let missing = if self.width == 0 {
            0
        } else {
            self.width.saturating_sub(head.iter().chain(body).map(width_of).sum())
        };
        let (before, between, after) = match align {
            Align::Left => (0, 0, missing),
            Align::Right => (missing, 0, 0),
            Align::Centre => (missing / 2, 0, missing.div_ceil(2)),
            Align::AfterSign => (0, missing, 0),
        };
        for (count, pieces) in [(before, head), (between, body), (after, &[])] {
            push_repeated(out, self.fill(), count);
            pieces.iter().filter(|piece| !piece.is_empty()).for_each(|piece| out.push_str(piece));
        }
    }

    /// Cuts `text` to the precision and fills its field.
    pub fn fit(&self, out: &mut String, align: Align, text: &str) {
        let cut = self.precision.and_then(|precision| text.char_indices().nth(precision));
        self.pad(out, align, &[], &[cut.map_or(text, |(end, _)| &text[..end])]);
    }

    pub fn format_str(&self, out: &mut String, text: &str, type_name: &str) -> Result<()> {
        let refuse =
            |what| Err(Error::value(format!("{what} not allowed in string format specifier")));
        self.check_separator(self.code.unwrap_or('s'))?;
        match *self {
            Self { code: Some(code), .. } if code != 's' => Err(unknown_code(code, type_name)),
            Self { sign: Some(Sign::Space), .. } => refuse("Space"),
            Self { sign: Some(_), .. } => refuse("Sign"),
            Self { unsigned_zero: true, .. } => refuse("Negative zero coercion (z)"),
            Self { alternate: true, .. } => refuse("Alternate form (#)"),
            Self { align: Some(Align::AfterSign), .. } => refuse("'=' alignment"),
            Self { align, .. } => {
                self.fit(out, align.unwrap_or(Align::Left), text);
                Ok(())
            }
        }
    }
}

pub fn unknown_code(code: char, type_name: &str) -> Error {
    Error::value(format!("Unknown format code '{}' for object of type '{type_name}'", shown(code)))
}

/// A type code or a conversion, as error messages show it.
pub fn shown(code: char) -> String {
    if code.is_ascii_graphic() { code.into() } else { format!("\\x{:x}", u32::from(code)) }
}

/// What is left to read of a spec or of a template.
pub struct Cursor<'a>(pub &'a str);

impl<'a> Cursor<'a> {
    #[inline]
    pub fn next_if(&mut self, accept: impl FnOnce(char) -> bool) -> Option<char> {
        let c = self.0.chars().next().filter(|&c| accept(c))?;
        self.0 = &self.0[c.len_utf8()..];
        Some(c)
    }

    #[inline(always)]
    pub fn eat(&mut self, wanted: char) -> bool {
        self.0.strip_prefix(wanted).map(|rest| self.0 = rest).is_some()
    }

    #[inline]
    pub fn take_until(&mut self, stop: impl FnMut(char) -> bool) -> &'a str {
        let (taken, rest) = self.0.split_at(self.0.find(stop).unwrap_or(self.0.len()));
        self.0 = rest;
        taken
    }

    /// Reads past the bracket that closes the one just read, and gives what lies between them.
    pub fn until_closed(&mut self, open: char, close: char) -> Option<&'a str> {
        let mut depth = 1_isize;
        let inside = self.take_until(|c| {
            depth += isize::from(c == open) - isize::from(c == close);
            depth == 0
        });
        self.eat(close).then_some(inside)
    }

    pub fn number(&mut self) -> Result<Option<usize>> {
        match self.take_until(|c| !c.is_ascii_digit()) {
            "" => Ok(None),
            digits => match digits.parse::<i64>() {
                Ok(number) => Ok(Some(clamped_size(number))),
                Err(_) => Err(Error::value("Too many decimal digits in format string")),
            },
        }
    }

    fn fill_and_align(&mut self) -> (Option<char>, Option<Align>) {
        let has_fill = matches!(self.0.chars().nth(1), Some('<' | '>' | '^' | '='));
        let fill = self.next_if(|_| has_fill);
        (
            fill,
            self.one_of([
                ('<', Align::Left),
                ('>', Align::Right),
                ('^', Align::Centre),
                ('=', Align::AfterSign),
            ]),
        )
    }

    fn sign(&mut self) -> Option<Sign> {
        self.one_of([('-', Sign::NegativeOnly), ('+', Sign::Always), (' ', Sign::Space)])
    }

    #[inline(always)]
    fn one_of<T, const N: usize>(&mut self, choices: [(char, T); N]) -> Option<T> {
        choices.into_iter().find(|&(c, _)| self.eat(c)).map(|(_, meaning)| meaning)
    }

    fn separator(&mut self) -> Result<Option<char>> {
        if self.0.starts_with(",_") || self.0.starts_with("_,") {
            return Err(Error::value("Cannot specify both ',' and '_'."));
        }
        Ok(self.next_if(|c| c == ',' || c == '_'))
    }

    fn precision(&mut self) -> Result<Option<usize>> {
        if !self.eat('.') {
            return Ok(None);
        }
        self.number()?.map(Some).ok_or_else(|| Error::value("Format specifier missing precision"))
    }
}
