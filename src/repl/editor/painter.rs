//! How an entry looks: its colours, its `... ` prompts, and the grey hint after it.

use std::borrow::Cow;
use std::ops::Range;

use colored::Colorize;
use rustyline::completion::Completer;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::SearchDirection;
use rustyline::validate::Validator;
use rustyline::{Context, Helper};

use super::gutter::GUTTER;
use super::listener::{Field, Listener};
use super::window::width_at;
use crate::prompt::{FIRST_PROMPT, NEXT_PROMPT};
use crate::shell::Style;
use crate::shell::highlight::{self, Tint, Vocabulary};

pub struct Painter {
    pub listener: Listener,
    has_colour: bool,
    pub vocabulary: Vocabulary,
    /// Shown after the entry until it changes.
    pub note: Option<String>,
}

impl Painter {
    pub fn new(listener: Listener, style: Style) -> Self {
        Self {
            listener,
            has_colour: style == Style::Coloured,
            vocabulary: Vocabulary::default(),
            note: None,
        }
    }

    pub fn prompt(&self, prompt: &str) -> String {
        if self.has_colour { prompt.magenta().bold().to_string() } else { prompt.to_owned() }
    }

    /// The whole of `code`, behind its prompts.
    pub fn entry(&self, code: &str) -> String {
        self.prompt(FIRST_PROMPT) + &self.paint(code, 0..code.len(), None)
    }

    /// The `visible` part of `code`, as it is shown after its first prompt.
    /// Brackets are matched at `cursor`.
    pub fn paint(&self, code: &str, visible: Range<usize>, cursor: Option<usize>) -> String {
        let mut painted = Canvas { painter: self, text: String::new(), column: 0 };
        let mut done = visible.start;
        if self.has_colour {
            for (range, tint) in highlight::tints(code, cursor, &self.vocabulary) {
                let (start, end) = (range.start.max(done), range.end.min(visible.end));
                if start < end {
                    painted.push(&code[done..start], None);
                    painted.push(&code[start..end], Some(tint));
                    done = end;
                }
            }
        }
        painted.push(&code[done..visible.end], None);
        painted.text
    }
}

/// The rest of the first line of the latest entry that starts like `line`.
fn suggestion(line: &str, context: &Context) -> Option<Suggestion> {
    if line.trim().is_empty() || line.contains('\n') {
        return None;
    }
    let history = context.history();
    let latest = history.len().checked_sub(1)?;
    let found = history.starts_with(line, latest, SearchDirection::Reverse).ok()??;
    let rest = found.entry[line.len()..].split('\n').next()?;
    (!rest.is_empty() && !rest.contains('\t')).then(|| Suggestion::History(rest.to_owned()))
}

struct Canvas<'a> {
    painter: &'a Painter,
    text: String,
    column: usize,
}

impl Canvas<'_> {
    fn push(&mut self, code: &str, tint: Option<Tint>) {
        for (index, line) in code.split('\n').enumerate() {
            if index > 0 {
                self.text.push('\n');
                self.text.push_str(&self.painter.prompt(NEXT_PROMPT));
                self.column = 0;
            }
            let line = self.expand_tabs(line);
            self.text.push_str(&match tint {
                Some(tint) => tinted(&line, tint),
                None => line,
            });
        }
    }

    /// The terminal's tab stops are not those with which rustyline places the cursor.
    fn expand_tabs(&mut self, line: &str) -> String {
        let mut expanded = String::new();
        for character in line.chars() {
            let width = width_at(self.column, character);
            self.column += width;
            match character {
                '\t' => expanded.push_str(&GUTTER[..width]),
                _ => expanded.push(character),
            }
        }
        expanded
    }
}

/// Only the eight basic colours, which themes keep readable on light and dark backgrounds alike.
fn tinted(text: &str, tint: Tint) -> String {
    match tint {
        Tint::Keyword => text.blue().bold(),
        Tint::Verb => text.cyan().bold(),
        Tint::Builtin => text.cyan(),
        Tint::Definition => text.bold(),
        Tint::Constant => text.yellow(),
        Tint::Text => text.green(),
        Tint::Comment => text.bright_black(),
        Tint::MatchingBracket => text.bold().underline(),
        Tint::Mistake => text.red().bold(),
    }
    .to_string()
}

impl Highlighter for Painter {
    fn highlight<'l>(&self, buffer: &'l str, position: usize) -> Cow<'l, str> {
        let reading = self.listener.reading();
        if reading.field != Field::Entry {
            return buffer.into();
        }
        let draft = reading.window.draft_with(buffer, position);
        let visible = reading.window.above.len()..draft.text.len() - reading.window.below.len();
        self.paint(&draft.text, visible, reading.stop.is_none().then_some(draft.cursor)).into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        match self.listener.reading().field {
            Field::Answer => prompt.into(),
            Field::Entry | Field::Search => self.prompt(prompt).into(),
        }
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        // A list of completions, below the entry, is to be read and not to fade away.
        if hint.starts_with('\n') { hint.into() } else { hint.bright_black().to_string().into() }
    }

    fn highlight_char(&self, _: &str, _: usize, _: CmdKind) -> bool {
        true
    }
}

pub enum Suggestion {
    /// The end of an earlier line, which the right arrow accepts.
    History(String),
    Remark(String),
}

impl Hint for Suggestion {
    fn display(&self) -> &str {
        let (Self::History(text) | Self::Remark(text)) = self;
        text
    }

    fn completion(&self) -> Option<&str> {
        matches!(self, Self::History(_)).then(|| self.display())
    }
}

impl Hinter for Painter {
    type Hint = Suggestion;

    fn hint(&self, buffer: &str, position: usize, context: &Context) -> Option<Suggestion> {
        let reading = self.listener.reading();
        if reading.stop.is_some() || reading.field == Field::Answer {
            return None;
        }
        let draft = reading.window.draft_with(buffer, position);
        let note = self.note.as_ref().filter(|_| draft.text == reading.initial.text);
        // Without colour, nothing would tell a hint on the line from what was typed.
        if let Some(note) = note.filter(|note| self.has_colour || note.starts_with('\n')) {
            return Some(Suggestion::Remark(note.clone()));
        }
        if !self.has_colour || reading.field == Field::Search || draft.cursor < draft.text.len() {
            return None;
        }
        let arguments = self.vocabulary.arguments_after(draft.before());
        arguments.map(Suggestion::Remark).or_else(|| suggestion(&draft.text, context))
    }
}

/// Tab and Enter are the listener's: both need the shell, and an entry of several lines.
impl Completer for Painter {
    type Candidate = String;
}

impl Validator for Painter {}

impl Helper for Painter {}
