//! The line editor: rustyline, taught to edit a whole block behind `>>> ` and `... ` prompts.
//!
//! One entry may take several `readline`s. Each ends on a key that needs more than rustyline knows,
//! and the next starts over the same rows of the screen.

mod bindings;
mod draft;
mod listener;
mod painter;
pub mod typeahead;

use std::io::{self, Write};
use std::mem;

use crossterm::cursor::MoveToPreviousLine;
use crossterm::execute;
use crossterm::terminal::{self, Clear, ClearType};
use rustyline::config::BellStyle;
use rustyline::error::ReadlineError;
use rustyline::history::{History, MemHistory, SearchDirection};
use rustyline::{ColorMode, Config, Event, EventHandler};

pub use self::draft::Draft;
use self::draft::add_gutters;
use self::listener::{Cause, Field, Listener, Reading, Stop};
pub use self::painter::{FIRST_PROMPT, NEXT_PROMPT};
use self::painter::{Painter, width_at};
use self::typeahead::{CTRL_D, Typeahead};
use super::history;
use crate::shell::highlight::Vocabulary;
use crate::shell::indent::STEP;

/// What hands a draft back to the caller.
pub enum Ending {
    /// Keys that followed at once are in the [`Typeahead`].
    Enter,
    Tab,
    Paste(String),
    Interrupt,
    EndOfInput,
}

pub struct Editor {
    rustyline: rustyline::Editor<Painter, MemHistory>,
    listener: Listener,
    typeahead: Typeahead,
    /// The prompt and the part of the draft that stand just above the cursor, and may be redrawn.
    shown: Option<(String, String)>,
}

/// Columns, then rows.
pub fn screen_size() -> (u16, u16) {
    terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or((80, 24))
}

impl Editor {
    pub fn new(typeahead: Typeahead, colour: bool) -> io::Result<Self> {
        let config = Config::builder()
            .max_history_size(history::KEPT)
            .map_err(io::Error::other)?
            .bell_style(BellStyle::None)
            .tab_stop(STEP as u8)
            // So that Esc alone does not swallow the next key.
            .keyseq_timeout(Some(100))
            // The painter draws the `... ` prompts, with or without colour.
            .color_mode(ColorMode::Forced)
            .build();
        let history = MemHistory::with_config(&config);
        let mut rustyline =
            rustyline::Editor::with_history(config, history).map_err(io::Error::other)?;
        let listener = Listener::default();
        rustyline.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(listener.clone())));
        rustyline.set_helper(Some(Painter::new(listener.clone(), colour)));
        Ok(Self { rustyline, listener, typeahead, shown: None })
    }

    pub fn set_vocabulary(&mut self, vocabulary: Vocabulary) {
        self.painter().vocabulary = vocabulary;
    }

    /// Returns false if the entry repeats the previous one.
    pub fn remember(&mut self, entry: &str) -> bool {
        self.rustyline.add_history_entry(add_gutters(entry)).unwrap_or(false)
    }

    pub fn latest_entry(&self) -> Option<String> {
        let history = self.rustyline.history();
        let latest =
            history.get(history.len().checked_sub(1)?, SearchDirection::Reverse).ok()??;
        Some(draft::remove_gutters(&latest.entry))
    }

    /// Lets the user edit `draft`, with `note` after it until they change it.
    pub fn edit(&mut self, draft: &mut Draft, note: Option<String>) -> io::Result<Ending> {
        self.painter().note = note;
        loop {
            self.erase()?;
            self.scroll(draft)?;
            let start = self.painter().above.len();
            let field = if start == 0 { Field::Entry } else { Field::EndOfEntry };
            let text = draft.text[start..].to_owned();
            let visible = Draft { text, cursor: draft.cursor.saturating_sub(start), ..*draft };
            let prompt = self.prompt();
            let Stop { shown, cause } = self.read(prompt, visible, field)?;
            let (edited, ending) = match cause {
                Cause::Ending(ending) => {
                    (Draft { auto_indented: draft.auto_indented, ..shown }, Some(ending))
                }
                Cause::Rewrite(rewritten) => (rewritten, None),
            };
            draft.replace(start..draft.text.len(), &edited.text);
            draft.cursor = start + edited.cursor;
            draft.auto_indented = edited.auto_indented;
            if let Some(ending) = ending {
                return Ok(ending);
            }
        }
    }

    /// Leaves `code` on the screen for good, in place of the draft if there is one.
    pub fn show(&mut self, code: &str) -> io::Result<()> {
        let rest = code.get(self.painter().above.len()..).unwrap_or_default();
        if self.shown.as_ref().is_none_or(|(_, shown)| shown != rest) {
            self.erase()?;
            self.print(rest)?;
        }
        self.shown = None;
        self.painter().above.clear();
        Ok(())
    }

    /// Takes the draft off the screen.
    pub fn discard(&mut self) -> io::Result<()> {
        self.painter().above.clear();
        self.erase()
    }

    /// Reads a line for `input`. `None` is the end of the input.
    pub fn answer(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let mut draft = Draft::default();
        loop {
            if self.typeahead.take_if(CTRL_D) {
                return Ok(None);
            }
            self.erase()?;
            if let Some(line) = self.typeahead.take_line() {
                draft.insert(&line.text);
                if line.entered {
                    writeln!(io::stdout(), "\r{prompt}{}", draft.text)?;
                    return Ok(Some(draft.text));
                }
            }
            let Stop { shown, cause } = self.read(prompt, draft, Field::Answer)?;
            draft = shown;
            if let Cause::Ending(Ending::Paste(text)) = cause {
                self.typeahead.push(&text);
                continue;
            }
            self.shown = None;
            return match cause {
                Cause::Ending(Ending::Interrupt) => Err(io::ErrorKind::Interrupted.into()),
                Cause::Ending(Ending::EndOfInput) => Ok(None),
                _ => Ok(Some(draft.text)),
            };
        }
    }

    /// One `readline`.
    fn read(&mut self, prompt: &str, draft: Draft, field: Field) -> io::Result<Stop> {
        let (left, right) = draft.text.split_at(draft.cursor);
        let (left, right) = (add_gutters(left), add_gutters(right));
        *self.listener.reading() = Reading::new(draft, field);
        let result = self.rustyline.readline_with_initial(prompt, (&left, &right));
        let Reading { initial, stop, gathered, .. } = mem::take(&mut *self.listener.reading());
        let mut stop = match stop {
            Some(stop) => stop,
            None => Stop { shown: initial, cause: Cause::Ending(ending_of(result)?) },
        };
        match &mut stop.cause {
            Cause::Ending(Ending::Paste(text)) => *text = gathered,
            _ => self.typeahead.push(&gathered),
        }
        if self.typeahead.take_ctrl_c() {
            stop.cause = Cause::Ending(Ending::Interrupt);
        }
        self.shown = Some((prompt.to_owned(), stop.shown.text.clone()));
        Ok(stop)
    }

    /// rustyline cannot redraw what has left the screen, so the first lines of a tall draft are
    /// printed for good.
    fn scroll(&mut self, draft: &Draft) -> io::Result<()> {
        let (columns, screen_rows) = screen_size();
        let start = self.painter().above.len();
        let mut excess = rows(FIRST_PROMPT, &draft.text[start..], columns)
            .saturating_sub(usize::from(screen_rows).saturating_sub(2).max(1));
        let mut end = start;
        for line in draft.text[start..draft.line().start].split_inclusive('\n') {
            if excess == 0 {
                break;
            }
            excess = excess.saturating_sub(rows(NEXT_PROMPT, line.trim_end(), columns));
            end += line.len();
        }
        if end > start {
            self.print(&draft.text[start..end - 1])?;
            self.painter().above.push_str(&draft.text[start..end]);
        }
        Ok(())
    }

    fn print(&mut self, code: &str) -> io::Result<()> {
        let prompt = self.prompt();
        let painter = self.painter();
        writeln!(io::stdout(), "{}{}", painter.prompt(prompt), painter.paint(code, None))
    }

    fn erase(&mut self) -> io::Result<()> {
        let Some((prompt, text)) = self.shown.take() else { return Ok(()) };
        let rows = u16::try_from(rows(&prompt, &text, screen_size().0)).unwrap_or(u16::MAX);
        execute!(io::stdout(), MoveToPreviousLine(rows), Clear(ClearType::FromCursorDown))
    }

    fn prompt(&mut self) -> &'static str {
        if self.painter().above.is_empty() { FIRST_PROMPT } else { NEXT_PROMPT }
    }

    fn painter(&mut self) -> &mut Painter {
        self.rustyline.helper_mut().expect("the painter is set on creation")
    }
}

/// Why rustyline stopped of its own accord.
fn ending_of(result: rustyline::Result<String>) -> io::Result<Ending> {
    match result {
        Err(ReadlineError::Eof) => Ok(Ending::EndOfInput),
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            writeln!(io::stderr(), "Ce terminal n'envoie pas de l'UTF-8 : changez son encodage.")?;
            Ok(Ending::Interrupt)
        }
        Ok(_) | Err(ReadlineError::Interrupted) => Ok(Ending::Interrupt),
        Err(error) => Err(io::Error::other(error)),
    }
}

/// How many rows rustyline takes to show `code` after `prompt`.
fn rows(prompt: &str, code: &str, columns: u16) -> usize {
    let columns = usize::from(columns);
    let (mut rows, mut column) = (1, 0);
    for character in prompt.chars().chain(add_gutters(code).chars()) {
        let width = width_at(column, character);
        column += width;
        if character == '\n' || column > columns {
            (rows, column) = (rows + 1, width);
        }
    }
    rows + usize::from(column == columns)
}
