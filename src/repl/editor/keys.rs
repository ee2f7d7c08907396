//! The keys that wait at the terminal, as characters.

use std::io;
use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyModifiers};

use crate::prompt::typeahead::{BACKSPACE, CTRL_C, CTRL_D};

/// Waits up to `patience` for a key, then reads all those that are there.
/// A key that has no character, such as an arrow, reads as `other`.
pub fn read_keys(mut patience: Duration, other: char) -> io::Result<String> {
    let mut keys = String::new();
    while event::poll(patience)? {
        let Some(key) = event::read()?.as_key_press_event() else { continue };
        patience = Duration::ZERO;
        keys.push(match key.code {
            KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => CTRL_C,
            KeyCode::Char('d') if key.modifiers == KeyModifiers::CONTROL => CTRL_D,
            KeyCode::Char('j') if key.modifiers == KeyModifiers::CONTROL => '\n',
            KeyCode::Char(character) => character,
            KeyCode::Enter => '\n',
            KeyCode::Tab => '\t',
            KeyCode::Backspace => BACKSPACE,
            KeyCode::Esc => '\x1b',
            _ => other,
        });
    }
    Ok(keys)
}
