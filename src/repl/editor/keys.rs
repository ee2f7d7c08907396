//! The keys that wait at the terminal, as characters.

use std::io;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};

use crate::prompt::typeahead::{BACKSPACE, CTRL_C, CTRL_D};
use crate::shell::Keystroke;

/// The accented letters that are down. A Windows console pastes one that the keyboard lacks, such
/// as `É` or `œ`, as an Alt code, which shows as the release of a key that was never pressed.
struct HeldKeys(Vec<char>);

impl HeldKeys {
    fn types(&mut self, key: &KeyEvent) -> bool {
        let Some(letter) = key.code.as_char().filter(|letter| !letter.is_ascii()) else {
            return !key.is_release();
        };
        let was_held = self.0.extract_if(.., |held| *held == letter).count() > 0;
        if !key.is_release() {
            self.0.push(letter);
        }
        !(key.is_release() && was_held)
    }
}

/// Waits up to `patience` for a key, then reads all those that are there.
/// A key that has no character, such as an arrow, reads as `other` says.
pub fn read_keys(mut patience: Duration, other: impl Fn(KeyCode) -> char) -> io::Result<String> {
    static HELD: Mutex<HeldKeys> = Mutex::new(HeldKeys(Vec::new()));
    let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
    let mut keys = String::new();
    while event::poll(patience)? {
        let Some(key) = event::read()?.as_key_event().filter(|key| held.types(key)) else {
            continue;
        };
        patience = Duration::ZERO;
        keys.push(character(&key).unwrap_or_else(|| other(key.code)));
    }
    Ok(keys)
}

/// Waits up to `patience` for one key, or for the window to change its size.
pub fn read_any_key(patience: Duration) -> io::Result<Option<Keystroke>> {
    let Some(event) = event::poll(patience)?.then(event::read).transpose()? else {
        return Ok(None);
    };
    let Some(key) = event.as_key_event().filter(|key| !key.is_release()) else {
        return Ok(event.is_resize().then_some(Keystroke::Resize));
    };
    Ok(match key.code {
        KeyCode::Left => Some(Keystroke::Left),
        KeyCode::Right => Some(Keystroke::Right),
        KeyCode::Up => Some(Keystroke::Up),
        KeyCode::Down => Some(Keystroke::Down),
        KeyCode::Home => Some(Keystroke::Home),
        KeyCode::End => Some(Keystroke::End),
        KeyCode::PageUp => Some(Keystroke::PageUp),
        KeyCode::PageDown => Some(Keystroke::PageDown),
        _ => character(&key).map(Keystroke::Char),
    })
}

fn character(key: &KeyEvent) -> Option<char> {
    Some(match key.code {
        KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => CTRL_C,
        KeyCode::Char('d') if key.modifiers == KeyModifiers::CONTROL => CTRL_D,
        KeyCode::Char('j') if key.modifiers == KeyModifiers::CONTROL => '\n',
        KeyCode::Char(character) => character,
        KeyCode::Enter => '\n',
        KeyCode::Tab => '\t',
        KeyCode::Backspace => BACKSPACE,
        KeyCode::Esc => '\x1b',
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_pasted_as_an_alt_code_is_typed_and_no_other_is_doubled() {
        use crossterm::event::KeyEventKind::{Press, Release};
        let events = [('c', Press), ('c', Release), ('œ', Release), ('é', Press), ('é', Release)];
        let mut held = HeldKeys(Vec::new());
        let typed =
            events.into_iter().chain([('É', Release), ('x', Release)]).filter(|&(it, kind)| {
                held.types(&KeyEvent::new_with_kind(KeyCode::Char(it), KeyModifiers::NONE, kind))
            });
        assert_eq!(typed.map(|(letter, _)| letter).collect::<String>(), "cœéÉ");
    }
}
