//! The text of a typeset document, in which only the look of a line says that it is code.

use std::mem;

use super::Cause;
use super::builder::{Builder, MAX_LINES};
use super::language::Language;
use super::line::Line;
use super::prompt::prompt_of;
use crate::transcript::compare::is_sentence;
use crate::transcript::example::Writing;

const MAX_TEXT_BYTES: usize = 32 << 20;
/// Words in the names of fonts whose letters all have one width, in lower case.
const FIXED_FONTS: &str = "cascadia cmitt cmsltt cmtt code consol courier ectt fixed hack menlo \
    monaco mono sftt sfit t1xtt txtt typewriter";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Heading(u8),
    Prose,
    Code(Language),
    /// It ends a paragraph or a listing.
    Break,
}

#[derive(Debug)]
struct Row {
    kind: Kind,
    number: usize,
    text: String,
}

#[derive(Default)]
pub(super) struct Flow {
    rows: Vec<Row>,
    bytes: usize,
    /// The number of the first row of each page.
    page_starts: Vec<usize>,
}

impl Flow {
    /// Adds a line, numbered after the last.
    pub fn push(&mut self, kind: Kind, text: String) {
        self.push_at(self.last_number() + 1, kind, text);
    }

    /// Adds a line that starts on line `number` of its file.
    pub fn push_at(&mut self, number: usize, kind: Kind, text: String) {
        self.bytes = self.bytes.saturating_add(text.len());
        if self.is_full() {
            return;
        }
        let follows_code = self.rows.last().is_some_and(|last| matches!(last.kind, Kind::Code(_)));
        let number = number.max(self.last_number() + usize::from(follows_code));
        // Lines of a listing that were left empty have no font to tell them by.
        let kind = match self.rows.last() {
            Some(last) if follows_code && kind == Kind::Prose && text.trim().is_empty() => {
                last.kind
            }
            _ => kind,
        };
        self.rows.push(Row { kind, number, text });
    }

    pub fn separate(&mut self) {
        if self.rows.last().is_some_and(|last| last.kind != Kind::Break) && !self.is_full() {
            let number = self.last_number();
            self.rows.push(Row { kind: Kind::Break, number, text: String::new() });
        }
    }

    pub fn start_page(&mut self) {
        self.page_starts.push(self.last_number() + 1);
    }

    fn last_number(&self) -> usize {
        self.rows.last().map_or(0, |last| last.number)
    }

    pub fn is_full(&self) -> bool {
        self.rows.len() >= MAX_LINES || self.bytes > MAX_TEXT_BYTES
    }

    pub fn read(self, page: &mut Builder) -> Result<(), Cause> {
        if self.is_full() {
            return Err(Cause::TooLong);
        }
        (page.page_starts, page.writing) = (self.page_starts, Writing::Never);
        let is_text = |kind| matches!(kind, Kind::Prose | Kind::Break);
        for rows in
            self.rows.chunk_by(|a, b| a.kind == b.kind || is_text(a.kind) && is_text(b.kind))
        {
            let lines = rows.iter().map(|row| Line::new(row.number, &row.text, 0));
            match rows[0].kind {
                Kind::Heading(level) => lines.for_each(|line| {
                    page.heading(&line, Some(level), line.body);
                }),
                Kind::Code(language) => page.fence(&lines.collect::<Vec<_>>(), language),
                Kind::Prose | Kind::Break => page.prose(&with_sentences_apart(lines)),
            }
        }
        Ok(())
    }
}

/// Where examples are set like the text around them, a sentence that follows one is not its output.
fn with_sentences_apart<'a>(lines: impl Iterator<Item = Line<'a>>) -> Vec<Line<'a>> {
    let mut apart = Vec::new();
    let mut is_in_session = false;
    for line in lines {
        let is_typed = prompt_of(line.body).is_some() || line.body.starts_with("... ");
        if !is_typed
            && line.indent() == 0
            && is_sentence(line.body)
            && mem::take(&mut is_in_session)
        {
            apart.push(Line::new(line.number.saturating_sub(1), "", 0));
        }
        is_in_session = is_typed || is_in_session && !line.is_blank();
        apart.push(line);
    }
    apart
}

pub(super) fn is_fixed_font(name: &str) -> bool {
    let name = name.to_lowercase().replace("monotype", "").replace("unicode", "");
    FIXED_FONTS.split(' ').any(|word| name.contains(word))
}

/// A line being put together from runs of text, some of them in a fixed-width font.
#[derive(Default)]
pub(super) struct Runs {
    text: String,
    /// The same, with backticks round the code.
    quoted: String,
    is_in_code: bool,
    /// How many visible characters are in each kind of font.
    fixed: usize,
    proportional: usize,
    starts_fixed: bool,
}

impl Runs {
    pub fn push(&mut self, text: &str, is_fixed: bool) {
        for c in text.chars().take(MAX_TEXT_BYTES.saturating_sub(self.text.len())) {
            let c = if c == '\u{a0}' || c == '\u{202f}' { ' ' } else { c };
            if !c.is_whitespace() {
                self.starts_fixed |= is_fixed && self.is_blank();
                *if is_fixed { &mut self.fixed } else { &mut self.proportional } += 1;
                self.quote(is_fixed);
            }
            self.text.push(c);
            self.quoted.push(c);
        }
    }

    fn quote(&mut self, is_code: bool) {
        if mem::replace(&mut self.is_in_code, is_code) != is_code {
            let at = if is_code { self.quoted.len() } else { self.quoted.trim_end().len() };
            self.quoted.insert(at, '`');
        }
    }

    pub fn is_blank(&self) -> bool {
        self.fixed + self.proportional == 0
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line, as code if it starts as code and has little else.
    pub fn finish(mut self) -> (Kind, String) {
        let is_typed = prompt_of(&self.text).is_some();
        let has_comment = self.text.contains('#');
        if self.starts_fixed && (self.proportional * 8 <= self.fixed || is_typed || has_comment) {
            return (Kind::Code(Language::Unknown), self.text);
        }
        self.quote(false);
        (Kind::Prose, if is_typed { self.text } else { self.quoted })
    }
}
