//! Sees each key before rustyline does, and decides when a `readline` ends.
//!
//! Without bracketed paste, all that tells a paste from typing is that more keys already wait behind
//! Enter. So Enter does not end the read at once: it first gathers those keys.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustyline::{
    Cmd, ConditionalEventHandler, Event, EventContext, KeyCode, KeyEvent, Modifiers, Movement,
    RepeatCount,
};

use super::Ending;
use super::bindings::{self, Action, Direction};
use super::keys::read_keys;
use super::search;
use super::window::Window;
use crate::prompt::Draft;
use crate::prompt::typeahead::{BACKSPACE, CTRL_C, CTRL_D, UP};

/// The silence that ends a paste. A terminal sends a long one in several bursts.
const END_OF_PASTE: Duration = Duration::from_millis(100);

/// Clones share one state: rustyline owns one, and the editor another.
#[derive(Clone, Default)]
pub struct Listener(Arc<Mutex<Reading>>);

/// The state of one `readline`.
#[derive(Default)]
pub struct Reading {
    /// The draft as it was when rustyline started.
    pub initial: Draft,
    pub window: Window,
    pub field: Field,
    pub stop: Option<Stop>,
    /// The keys behind Enter, or inside a bracketed paste.
    pub gathered: String,
    after_return: bool,
}

/// What is being edited.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Field {
    #[default]
    Entry,
    /// An answer to `input`.
    Answer,
    /// What to look for in the history.
    Search,
}

pub struct Stop {
    pub draft: Draft,
    pub cause: Cause,
}

pub enum Cause {
    Ending(Ending),
    Rewrite(Draft),
    Recall(Direction),
    /// Starts a search in the history, or gives it up.
    Search,
    OwnEditor,
}

impl Listener {
    pub fn reading(&self) -> MutexGuard<'_, Reading> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ConditionalEventHandler for Listener {
    fn handle(&self, event: &Event, _: RepeatCount, _: bool, at: &EventContext) -> Option<Cmd> {
        let key = *event.get(0)?;
        let mut reading = self.reading();
        match reading.stop {
            Some(_) => Some(reading.gather(key)),
            None => {
                let draft = reading.window.draft_with(at.line(), at.pos());
                reading.press(key, draft)
            }
        }
    }
}

impl Reading {
    pub fn new(initial: Draft, window: Window, field: Field) -> Self {
        Self { initial, window, field, ..Self::default() }
    }

    fn press(&mut self, key: KeyEvent, mut draft: Draft) -> Option<Cmd> {
        let untouched = draft.text == self.initial.text && draft.cursor == self.initial.cursor;
        draft.auto_indented = self.initial.auto_indented && untouched && draft.in_indentation();
        let (cause, command) = match character(key) {
            Some(enter @ ('\r' | '\n')) => {
                self.after_return = enter == '\r';
                (Cause::Ending(Ending::Enter), self.look_behind_enter(&draft))
            }
            Some(CTRL_C) => (Cause::Ending(Ending::Interrupt), Cmd::AcceptLine),
            None if key.0 == KeyCode::BracketedPasteStart => {
                (Cause::Ending(Ending::Paste(String::new())), Cmd::Noop)
            }
            Some('\t') if self.field == Field::Answer => return Some(Cmd::SelfInsert(1, '\t')),
            _ if self.field == Field::Answer => return None,
            _ if self.field == Field::Search => (search::cause(key, &draft), Cmd::AcceptLine),
            _ if key == KeyEvent::ctrl('R') => (Cause::Search, Cmd::AcceptLine),
            _ if key.0 == KeyCode::F(2) => (Cause::OwnEditor, Cmd::AcceptLine),
            _ => match bindings::action(key, &draft)? {
                Action::Command(command) => return Some(command),
                Action::Rewrite(draft) => (Cause::Rewrite(draft), Cmd::AcceptLine),
                Action::Recall(direction) => (Cause::Recall(direction), Cmd::AcceptLine),
                Action::Complete => (Cause::Ending(Ending::Tab), Cmd::AcceptLine),
            },
        };
        self.stop = Some(Stop { draft, cause });
        Some(command)
    }

    fn look_behind_enter(&mut self, draft: &Draft) -> Cmd {
        // Nobody types a prompt: the rest of that transcript is worth waiting for.
        let patience = if draft.text.starts_with(">>>") { END_OF_PASTE } else { Duration::ZERO };
        if !end_input_after(patience) {
            // Here rustyline reads one key at a time, so the others are still the system's.
            let mut patience = patience;
            while let Ok(keys) = read_keys(patience, |_| '\0')
                && !keys.is_empty()
            {
                self.gathered.push_str(&keys);
                patience = END_OF_PASTE;
            }
            return Cmd::AcceptLine;
        }
        // Either one redraws without the hint, and leaves the cursor after the entry.
        if draft.cursor + self.window.below.len() == draft.text.len() {
            Cmd::Repaint
        } else {
            Cmd::Move(Movement::EndOfBuffer)
        }
    }

    fn gather(&mut self, key: KeyEvent) -> Cmd {
        let character = character(key);
        let bracketed =
            matches!(self.stop, Some(Stop { cause: Cause::Ending(Ending::Paste(_)), .. }));
        if bracketed && (key.0 == KeyCode::BracketedPasteEnd || character == Some(CTRL_C)) {
            return Cmd::AcceptLine;
        }
        if !bracketed && self.gathered.is_empty() {
            end_input_after(END_OF_PASTE);
        }
        match character {
            Some('\n') if self.after_return => {}
            Some('\r') => self.gathered.push('\n'),
            other => self.gathered.extend(other),
        }
        self.after_return = character == Some('\r');
        Cmd::Noop
    }
}

fn character(KeyEvent(code, modifiers): KeyEvent) -> Option<char> {
    Some(match (code, modifiers) {
        (KeyCode::Char(character), Modifiers::NONE) => character,
        (KeyCode::Enter, Modifiers::NONE) | (KeyCode::Char('M'), Modifiers::CTRL) => '\r',
        (KeyCode::Char('J'), Modifiers::CTRL) => '\n',
        (KeyCode::Char('C'), Modifiers::CTRL) => CTRL_C,
        (KeyCode::Char('D'), Modifiers::CTRL) => CTRL_D,
        (KeyCode::Tab, Modifiers::NONE) => '\t',
        (KeyCode::Backspace, Modifiers::NONE) => BACKSPACE,
        (KeyCode::Up, Modifiers::NONE) | (KeyCode::Char('P'), Modifiers::CTRL) => UP,
        _ => return None,
    })
}

/// Makes the terminal report the end of the input after `silence`, until rustyline restores its
/// settings. On Unix, nothing else can tell whether rustyline's own buffer still holds keys.
#[cfg(unix)]
fn end_input_after(silence: Duration) -> bool {
    use rustix::termios::{OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};
    let terminal = std::io::stdin();
    let Ok(mut settings) = tcgetattr(&terminal) else { return false };
    settings.special_codes[SpecialCodeIndex::VMIN] = 0;
    settings.special_codes[SpecialCodeIndex::VTIME] = (silence.as_millis() / 100) as u8;
    tcsetattr(&terminal, OptionalActions::Now, &settings).is_ok()
}

#[cfg(not(unix))]
fn end_input_after(_silence: Duration) -> bool {
    false
}
