//! The rules of a CSV dialect, and the writing of a record under them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    Minimal,
    All,
    NonNumeric,
    None,
    Strings,
    NotNull,
}

impl Quoting {
    /// In the order of the module's `QUOTE_` constants.
    pub const ALL: [Self; 6] =
        [Self::Minimal, Self::All, Self::NonNumeric, Self::None, Self::Strings, Self::NotNull];

    /// Whether an empty field without quotes stands for `None`.
    pub fn has_null(self) -> bool {
        matches!(self, Self::Strings | Self::NotNull)
    }

    /// Whether any other field without quotes is a number.
    pub fn has_numbers(self) -> bool {
        matches!(self, Self::NonNumeric | Self::Strings)
    }
}

#[derive(Clone, Debug)]
pub struct Dialect {
    pub delimiter: char,
    pub quote: Option<char>,
    pub escape: Option<char>,
    pub doubles_quotes: bool,
    pub skips_initial_space: bool,
    pub line_end: String,
    pub quoting: Quoting,
    pub strict: bool,
}

/// Raised as `csv.Error`.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CsvError {
    #[error("need to escape, but no escapechar set")]
    NoEscape,
    #[error("single empty field record must be quoted")]
    LoneEmptyField,
    #[error("empty field must be quoted if delimiter is a space and skipinitialspace is true")]
    EmptyFieldBetweenSpaces,
    #[error("'{delimiter}' expected after '{quote}'")]
    TextAfterQuote { delimiter: char, quote: char },
    #[error(
        "new-line character seen in unquoted field - do you need to open the file with newline=''?"
    )]
    LineBreakInField,
    #[error("unexpected end of data")]
    UnclosedField,
    #[error("field larger than field limit ({0})")]
    FieldTooLong(i64),
}

/// What a field to write was, as far as quoting cares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Null,
    Number,
    Text,
    Other,
}

impl Dialect {
    pub fn named(name: &str) -> Option<Self> {
        let (delimiter, line_end, quoting) = match name {
            "excel" => (',', "\r\n", Quoting::Minimal),
            "excel-tab" => ('\t', "\r\n", Quoting::Minimal),
            "unix" => (',', "\n", Quoting::All),
            _ => return None,
        };
        Some(Self {
            delimiter,
            quote: Some('"'),
            escape: None,
            doubles_quotes: true,
            skips_initial_space: false,
            line_end: line_end.into(),
            quoting,
            strict: false,
        })
    }

    /// The reason why these rules would be ambiguous, if there is one.
    pub fn conflict(&self) -> Option<String> {
        let special = [
            ("delimiter", Some(self.delimiter)),
            ("escapechar", self.escape),
            ("quotechar", self.quote),
        ];
        for (name, c) in special {
            let skipped = c == Some(' ') && self.skips_initial_space && name != "delimiter";
            if skipped || matches!(c, Some('\r' | '\n')) {
                return Some(format!("bad {name} value"));
            }
            if c.is_some_and(|c| self.line_end.contains(c)) {
                return Some(format!("bad {name} or lineterminator value"));
            }
        }
        let mut pairs = [(0, 1), (0, 2), (1, 2)].into_iter().map(|(a, b)| (special[a], special[b]));
        pairs
            .find(|(a, b)| a.1.is_some() && a.1 == b.1)
            .map(|(a, b)| format!("bad {} or {} value", a.0, b.0))
    }

    /// `alone` tells that the record has no other field.
    pub fn write_field(
        &self,
        record: &mut String,
        text: &str,
        kind: Kind,
        alone: bool,
    ) -> Result<(), CsvError> {
        let mut quoted = match self.quoting {
            Quoting::Minimal | Quoting::None => false,
            Quoting::All => true,
            Quoting::NonNumeric => kind != Kind::Number,
            Quoting::Strings => kind == Kind::Text,
            Quoting::NotNull => kind != Kind::Null,
        };
        let between_spaces = self.delimiter == ' ' && self.skips_initial_space;
        if text.is_empty() && (alone || between_spaces) {
            if self.quoting == Quoting::None || (kind == Kind::Null && self.quoting.has_null()) {
                return Err(if between_spaces {
                    CsvError::EmptyFieldBetweenSpaces
                } else {
                    CsvError::LoneEmptyField
                });
            }
            quoted = true;
        }
        let start = record.len();
        for c in text.chars() {
            if self.needs_escape(c) {
                record.push(self.escape.ok_or(CsvError::NoEscape)?);
            } else if self.is_special(c) {
                quoted = true;
                record.extend(self.quote.filter(|&quote| quote == c));
            }
            record.push(c);
        }
        if let Some(quote) = self.quote.filter(|_| quoted) {
            record.insert(start, quote);
            record.push(quote);
        }
        Ok(())
    }

    fn is_special(&self, c: char) -> bool {
        [self.delimiter, '\n', '\r'].contains(&c)
            || Some(c) == self.quote
            || self.line_end.contains(c)
    }

    fn needs_escape(&self, c: char) -> bool {
        Some(c) == self.escape
            || (self.quoting == Quoting::None && self.is_special(c))
            || (Some(c) == self.quote && !self.doubles_quotes)
    }
}
