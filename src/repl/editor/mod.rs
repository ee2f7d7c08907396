//! The line editor: rustyline, taught to edit a whole block behind `>>> ` and `... ` prompts.
//!
//! One entry may take several `readline`s. Each ends on a key that needs more than rustyline knows,
//! and the next starts over the same rows of the screen.

mod bindings;
mod gutter;
pub mod keys;
mod listener;
mod own;
mod painter;
mod search;
mod window;

use std::io::{self, Write};
use std::mem;

use crossterm::cursor::MoveToPreviousLine;
use crossterm::execute;
use crossterm::terminal::{self, Clear, ClearType};
use rustyline::config::BellStyle;
use rustyline::error::ReadlineError;
use rustyline::history::{History, MemHistory, SearchDirection};
use rustyline::{ColorMode, Config, Event, EventHandler};

pub use self::bindings::Direction;
use self::gutter::{add_gutters, remove_gutters};
use self::listener::{Cause, Field, Listener, Reading, Stop};
use self::painter::Painter;
use self::window::{Window, rows};
use super::history;
use crate::prompt::typeahead::{CTRL_D, Typeahead, is_text};
use crate::prompt::{self, Draft, FIRST_PROMPT, NEXT_PROMPT};
use crate::shell::Style;
use crate::shell::highlight::Vocabulary;
use crate::shell::indent::STEP;

/// The rows that a tall draft leaves free, for a list of completions and the cursor.
const ROWS_BELOW: usize = 3;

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
    shown: Option<(String, Window)>,
    /// The place of the draft in the history, and what was being typed before it was recalled.
    recalled: Option<(usize, Draft)>,
}

/// Columns, then rows.
pub fn screen_size() -> (u16, u16) {
    terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or((80, 24))
}

/// `code` as the editor leaves it on the screen.
pub fn painted(code: &str, vocabulary: Vocabulary, style: Style) -> String {
    let mut painter = Painter::new(Listener::default(), style);
    painter.vocabulary = vocabulary;
    painter.entry(code)
}

impl Editor {
    pub fn new(typeahead: Typeahead, style: Style) -> io::Result<Self> {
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
        rustyline.set_helper(Some(Painter::new(listener.clone(), style)));
        Ok(Self { rustyline, listener, typeahead, shown: None, recalled: None })
    }

    pub fn set_vocabulary(&mut self, vocabulary: Vocabulary) {
        self.painter().vocabulary = vocabulary;
    }

    /// Returns what is kept of the entry, if anything.
    pub fn remember<'e>(&mut self, entry: &'e str) -> Option<&'e str> {
        let latest = self.rustyline.history().into_iter().next_back().map(|it| remove_gutters(it));
        let kept = prompt::history::kept_form(entry, latest.as_deref())?;
        self.rustyline.add_history_entry(add_gutters(kept)).ok().map(|_| kept)
    }

    /// Replaces `draft` with its neighbour in the history, if it has one.
    pub fn recall(&mut self, draft: &mut Draft, direction: Direction) {
        let history = self.rustyline.history();
        let (index, unfinished) =
            self.recalled.take().unwrap_or_else(|| (history.len(), draft.clone()));
        let wanted = match direction {
            Direction::Older => index.saturating_sub(1),
            Direction::Newer => index + 1,
        };
        match history.get(wanted, SearchDirection::Reverse) {
            Ok(Some(found)) => {
                if wanted != index {
                    *draft = Draft::new(remove_gutters(&found.entry));
                }
                self.recalled = Some((wanted, unfinished));
            }
            _ => *draft = unfinished,
        }
    }

    /// Lets the user edit `draft`, with `note` after it until they change it.
    pub fn edit(&mut self, draft: &mut Draft, mut note: Option<String>) -> io::Result<Ending> {
        loop {
            self.painter().note = note.take();
            let (columns, screen_rows) = screen_size();
            let most_rows = usize::from(screen_rows).saturating_sub(ROWS_BELOW);
            let top = self.shown.as_ref().map_or(0, |(_, window)| window.above.len());
            let window = Window::around(draft, top, columns, most_rows);
            let prompt = if window.above.is_empty() { FIRST_PROMPT } else { NEXT_PROMPT };
            let auto_indented = draft.auto_indented;
            let stop = self.read(prompt, mem::take(draft), window, Field::Entry)?;
            *draft = stop.draft;
            match stop.cause {
                Cause::Rewrite(rewritten) => *draft = rewritten,
                Cause::Recall(direction) => self.recall(draft, direction),
                Cause::Search => {
                    if let Some(ending) = self.search(draft)? {
                        return Ok(ending);
                    }
                }
                Cause::OwnEditor => {
                    self.erase()?;
                    match own::edit(&draft.text) {
                        Ok(edited) => *draft = Draft::new(edited.replace(is_unprintable, "")),
                        Err(cause) => note = Some(format!("\nF2 : {cause}.")),
                    }
                }
                Cause::Ending(ending) => {
                    draft.auto_indented = auto_indented;
                    return Ok(ending);
                }
            }
        }
    }

    /// Leaves the whole of `code` on the screen for good, in place of the draft if there is one.
    pub fn show(&mut self, code: &str) -> io::Result<()> {
        self.recalled = None;
        if self.shown.take_if(|(_, window)| window.visible == code).is_some() {
            return Ok(());
        }
        self.erase()?;
        writeln!(io::stdout(), "{}", self.painter().entry(code))
    }

    /// Takes the draft off the screen.
    pub fn erase(&mut self) -> io::Result<()> {
        let Some((prompt, window)) = self.shown.take() else { return Ok(()) };
        let rows =
            u16::try_from(rows(&prompt, &window.visible, screen_size().0)).unwrap_or(u16::MAX);
        execute!(io::stdout(), MoveToPreviousLine(rows), Clear(ClearType::FromCursorDown))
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
            let window = Window { visible: draft.text.clone(), ..Window::default() };
            let cause;
            Stop { draft, cause } = self.read(prompt, draft, window, Field::Answer)?;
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

    /// One `readline`, over the rows of the previous one if its draft is still shown.
    fn read(
        &mut self,
        prompt: &str,
        draft: Draft,
        window: Window,
        field: Field,
    ) -> io::Result<Stop> {
        self.erase()?;
        let (left, right) = window.visible.split_at(draft.cursor - window.above.len());
        let (left, right) = (add_gutters(left), add_gutters(right));
        *self.listener.reading() = Reading::new(draft, window, field);
        let result = self.rustyline.readline_with_initial(prompt, (&left, &right));
        let Reading { initial, mut window, stop, gathered, .. } =
            mem::take(&mut *self.listener.reading());
        let mut stop = match stop {
            Some(stop) => stop,
            None => Stop { draft: initial, cause: Cause::Ending(ending_of(result)?) },
        };
        match &mut stop.cause {
            Cause::Ending(Ending::Paste(text)) => *text = gathered,
            _ => self.typeahead.push(&gathered),
        }
        if self.typeahead.take_ctrl_c() {
            stop.cause = Cause::Ending(Ending::Interrupt);
        }
        let text = &stop.draft.text;
        window.visible = text[window.above.len()..text.len() - window.below.len()].to_owned();
        self.shown = Some((prompt.to_owned(), window));
        Ok(stop)
    }

    fn painter(&mut self) -> &mut Painter {
        self.rustyline.helper_mut().expect("the painter is set on creation")
    }
}

fn is_unprintable(character: char) -> bool {
    character != '\n' && !is_text(character)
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
