//! Reads the templates of `str.format`: text and `{name!conversion:spec}` fields.

use super::spec::Cursor;
use crate::runtime::{Error, Result};

pub enum Piece<'a> {
    Text(&'a str),
    Field(Field<'a>),
}

pub struct Field<'a> {
    pub argument: Key<'a>,
    pub path: Path<'a>,
    pub conversion: Option<char>,
    /// Itself a template.
    pub spec: &'a str,
}

/// The name of an argument, or what stands between square brackets.
pub enum Key<'a> {
    Position(usize),
    Name(&'a str),
}

pub enum Step<'a> {
    Attribute(&'a str),
    Item(Key<'a>),
}

/// The pieces of a template, read as they are needed so that errors come in CPython's order.
pub struct Template<'a>(Cursor<'a>);

impl<'a> Template<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(Cursor(text))
    }

    pub fn next_piece(&mut self) -> Result<Option<Piece<'a>>> {
        let text = self.0.take_until(|c| c == '{' || c == '}');
        if !text.is_empty() {
            return Ok(Some(Piece::Text(text)));
        }
        let Some(brace) = self.0.next_if(|_| true) else { return Ok(None) };
        if self.0.eat(brace) {
            return Ok(Some(Piece::Text(if brace == '{' { "{" } else { "}" })));
        }
        if brace == '}' || self.0.0.is_empty() {
            return Err(Error::value(format!("Single '{brace}' encountered in format string")));
        }
        self.field().map(|field| Some(Piece::Field(field)))
    }

    fn field(&mut self) -> Result<Field<'a>> {
        let mut in_brackets = false;
        let mut name = Cursor(self.0.take_until(|c| {
            in_brackets = if in_brackets { c != ']' } else { c == '[' };
            !in_brackets && matches!(c, '{' | '}' | ':' | '!')
        }));
        let (conversion, spec) = match self.0.next_if(|_| true) {
            Some('}') => (None, ""),
            Some(':') => (None, self.spec()?),
            Some('!') => self.conversion_and_spec()?,
            Some(_) => return Err(Error::value("unexpected '{' in field name")),
            None => return Err(Error::value("expected '}' before end of string")),
        };
        let argument = Key::parse(name.take_until(starts_step))?;
        Ok(Field { argument, path: Path(name), conversion, spec })
    }

    fn conversion_and_spec(&mut self) -> Result<(Option<char>, &'a str)> {
        match (self.0.next_if(|_| true), self.0.next_if(|_| true)) {
            (None, _) => Err(Error::value("end of string while looking for conversion specifier")),
            (conversion, Some('}')) => Ok((conversion, "")),
            (conversion, Some(':') | None) => Ok((conversion, self.spec()?)),
            _ => Err(Error::value("expected ':' after conversion specifier")),
        }
    }

    fn spec(&mut self) -> Result<&'a str> {
        self.0.until_closed('{', '}').ok_or_else(|| Error::value("unmatched '{' in format spec"))
    }
}

impl<'a> Key<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        let mut cursor = Cursor(text);
        Ok(cursor
            .number()?
            .filter(|_| cursor.0.is_empty())
            .map_or(Self::Name(text), Self::Position))
    }
}

/// What follows the argument's name: `.nom[0]`.
pub struct Path<'a>(Cursor<'a>);

impl<'a> Path<'a> {
    pub fn next_step(&mut self) -> Result<Option<Step<'a>>> {
        let step = match self.0.next_if(|_| true) {
            None => return Ok(None),
            Some('.') => Step::Attribute(self.0.take_until(starts_step)),
            Some('[') => {
                let key = self.0.take_until(|c| c == ']');
                self.0.eat(']');
                Step::Item(Key::parse(key)?)
            }
            Some(_) => {
                return Err(Error::value(
                    "Only '.' or '[' may follow ']' in format field specifier",
                ));
            }
        };
        match step {
            Step::Attribute("") | Step::Item(Key::Name("")) => {
                Err(Error::value("Empty attribute in format string"))
            }
            _ => Ok(Some(step)),
        }
    }
}

fn starts_step(c: char) -> bool {
    c == '.' || c == '['
}
