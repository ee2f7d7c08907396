//! Splits lines into the fields of a record.
//!
//! The `csv` crate cannot do this: Python feeds its reader one line at a time, takes any character as a
//! delimiter, and tells quoted fields from bare ones.

use std::ops::Range;

use super::dialect::{CsvError, Dialect, Quoting};

#[derive(Default)]
pub struct Field {
    /// In the text of the record.
    bytes: Range<usize>,
    quoted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    RecordStart,
    FieldStart,
    Bare,
    BareEscape,
    /// In a bare field which an escaped line break carries over to the next line.
    Continued,
    Quoted,
    QuotedEscape,
    AfterQuote,
    LineBreak,
}

/// One record being read. A quoted field may take it over several lines.
pub struct Record<'a> {
    dialect: &'a Dialect,
    field_limit: i64,
    state: State,
    /// The fields end to end, without quotes or escapes.
    text: String,
    fields: Vec<Field>,
    current: Field,
    current_length: i64,
}

impl<'a> Record<'a> {
    pub fn new(dialect: &'a Dialect, field_limit: i64) -> Self {
        let state = State::RecordStart;
        Self {
            dialect,
            field_limit,
            state,
            text: String::with_capacity(128),
            fields: Vec::with_capacity(16),
            current: Field::default(),
            current_length: 0,
        }
    }

    /// The text of each field, and whether it was quoted.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = (&str, bool)> {
        self.fields.iter().map(|field| (&self.text[field.bytes.clone()], field.quoted))
    }

    /// Says whether the record is complete.
    pub fn read_line(&mut self, line: &str) -> Result<bool, CsvError> {
        for c in line.chars() {
            self.state = self.step(c)?;
        }
        self.state = match self.state {
            State::RecordStart | State::LineBreak => State::RecordStart,
            State::FieldStart | State::Bare | State::AfterQuote => {
                self.end_field(State::RecordStart)
            }
            State::BareEscape => self.push('\n', State::Bare)?,
            State::QuotedEscape => self.push('\n', State::Quoted)?,
            State::Continued | State::Quoted => self.state,
        };
        Ok(self.state == State::RecordStart)
    }

    /// Says whether the end of the input has left something to make a record of.
    pub fn finish(&mut self) -> Result<bool, CsvError> {
        if self.current_length == 0 && self.state != State::Quoted {
            return Ok(false);
        }
        if self.dialect.strict {
            return Err(CsvError::UnclosedField);
        }
        self.end_field(State::RecordStart);
        Ok(true)
    }

    #[inline(always)]
    fn step(&mut self, c: char) -> Result<State, CsvError> {
        let dialect = self.dialect;
        let is_break = c == '\n' || c == '\r';
        let is_quote = Some(c) == dialect.quote && dialect.quoting != Quoting::None;
        let is_escape = Some(c) == dialect.escape;
        Ok(match self.state {
            State::RecordStart | State::LineBreak if is_break => State::LineBreak,
            State::LineBreak => return Err(CsvError::LineBreakInField),

            State::Quoted if is_escape => State::QuotedEscape,
            State::Quoted if is_quote && dialect.doubles_quotes => State::AfterQuote,
            State::Quoted if is_quote => State::Bare,
            State::Quoted | State::QuotedEscape => self.push(c, State::Quoted)?,
            State::AfterQuote if is_quote => self.push(c, State::Quoted)?,

            State::BareEscape => {
                self.push(c, if is_break { State::Continued } else { State::Bare })?
            }
            State::RecordStart | State::FieldStart if is_quote => {
                self.current.quoted = true;
                State::Quoted
            }
            State::RecordStart | State::FieldStart if c == ' ' && dialect.skips_initial_space => {
                State::FieldStart
            }
            _ if is_break => self.end_field(State::LineBreak),
            _ if c == dialect.delimiter => self.end_field(State::FieldStart),
            State::AfterQuote if dialect.strict => {
                let quote = dialect.quote.unwrap_or_default();
                return Err(CsvError::TextAfterQuote { delimiter: dialect.delimiter, quote });
            }
            State::AfterQuote => self.push(c, State::Bare)?,
            _ if is_escape => State::BareEscape,
            State::Continued => self.push(c, State::Continued)?,
            _ => self.push(c, State::Bare)?,
        })
    }

    #[inline(always)]
    fn push(&mut self, c: char, next: State) -> Result<State, CsvError> {
        if self.current_length >= self.field_limit {
            return Err(CsvError::FieldTooLong(self.field_limit));
        }
        self.text.push(c);
        self.current_length += 1;
        Ok(next)
    }

    fn end_field(&mut self, next: State) -> State {
        let end = self.text.len();
        self.current.bytes.end = end;
        self.fields
            .push(std::mem::replace(&mut self.current, Field { bytes: end..end, quoted: false }));
        self.current_length = 0;
        next
    }
}
