//! The keys whose meaning differs from rustyline's: those that meet indentation, a gutter or
//! the edge of the window.

use rustyline::{Cmd, KeyCode, KeyEvent, Modifiers};

use crate::prompt::Draft;
use crate::shell::indent::STEP;

pub enum Action {
    /// Something that rustyline can do.
    Command(Cmd),
    /// Something that it cannot: the editor restarts it on this draft.
    Rewrite(Draft),
    Recall(Direction),
    Complete,
}

#[derive(Clone, Copy)]
pub enum Direction {
    Older,
    Newer,
}

/// `None` leaves the key to rustyline.
pub fn action(key: KeyEvent, draft: &Draft) -> Option<Action> {
    let line = draft.line();
    let in_block = line.start > 0;
    let at_start = in_block && draft.cursor == line.start;
    let at_end = draft.cursor == line.end && line.end < draft.text.len();

    let cursor = draft.cursor;
    Some(match Key::of(key)? {
        // Whoever types their own indentation, from habit or from a slow paste, gets just that.
        Key::Space if draft.auto_indented => rewrite(draft, |draft| draft.replace_before(" ")),
        Key::Tab if draft.auto_indented => {
            rewrite(draft, |draft| draft.replace_before(&" ".repeat(STEP)))
        }
        Key::Tab if draft.in_indentation() => {
            Action::Command(Cmd::Insert(1, " ".repeat(STEP - draft.before().len() % STEP)))
        }
        Key::Tab => Action::Complete,
        Key::Backspace if at_start => rewrite(draft, |draft| draft.replace(cursor - 1..cursor, "")),
        Key::Backspace | Key::BackTab if in_block && draft.in_indentation() => {
            rewrite(draft, Draft::dedent)
        }
        Key::Delete if at_end => rewrite(draft, |draft| draft.replace(cursor..cursor + 1, "")),
        Key::KillLeft if in_block => rewrite(draft, |draft| draft.replace_before("")),
        Key::Break => rewrite(draft, Draft::break_line),
        Key::Left if at_start => rewrite(draft, |draft| draft.cursor -= 1),
        Key::Right if at_end => rewrite(draft, |draft| draft.cursor += 1),
        Key::Home if in_block => rewrite(draft, |draft| draft.cursor = line.start),
        Key::Up if in_block => rewrite(draft, |draft| draft.move_to_line(line.start - 1)),
        Key::Down if line.end < draft.text.len() => {
            rewrite(draft, |draft| draft.move_to_line(line.end + 1))
        }
        Key::Up | Key::PageUp => Action::Recall(Direction::Older),
        Key::Down | Key::PageDown => Action::Recall(Direction::Newer),
        _ => return None,
    })
}

fn rewrite(draft: &Draft, edit: impl FnOnce(&mut Draft)) -> Action {
    let mut draft = Draft { auto_indented: false, ..draft.clone() };
    edit(&mut draft);
    Action::Rewrite(draft)
}

/// A key, whichever of its spellings the terminal used.
enum Key {
    Space,
    Tab,
    BackTab,
    Backspace,
    Delete,
    KillLeft,
    Break,
    Left,
    Right,
    Home,
    Up,
    Down,
    PageUp,
    PageDown,
}

impl Key {
    fn of(KeyEvent(code, modifiers): KeyEvent) -> Option<Self> {
        const NONE: Modifiers = Modifiers::NONE;
        const CTRL: Modifiers = Modifiers::CTRL;
        Some(match (code, modifiers) {
            (KeyCode::Char(' '), NONE) => Self::Space,
            (KeyCode::Tab, NONE) | (KeyCode::Char('I'), CTRL) => Self::Tab,
            (KeyCode::BackTab, _) => Self::BackTab,
            (KeyCode::Backspace, NONE) | (KeyCode::Char('H'), CTRL) => Self::Backspace,
            (KeyCode::Delete, NONE) | (KeyCode::Char('D' | 'K'), CTRL) => Self::Delete,
            (KeyCode::Char('U'), CTRL) => Self::KillLeft,
            (KeyCode::Enter, Modifiers::ALT | Modifiers::SHIFT) => Self::Break,
            (KeyCode::Left, NONE) | (KeyCode::Char('B'), CTRL) => Self::Left,
            (KeyCode::Right, NONE) | (KeyCode::Char('F'), CTRL) => Self::Right,
            (KeyCode::Home, NONE) | (KeyCode::Char('A'), CTRL) => Self::Home,
            (KeyCode::Up, NONE) | (KeyCode::Char('P'), CTRL) => Self::Up,
            (KeyCode::Down, NONE) | (KeyCode::Char('N'), CTRL) => Self::Down,
            (KeyCode::PageUp, NONE) => Self::PageUp,
            (KeyCode::PageDown, NONE) => Self::PageDown,
            _ => return None,
        })
    }
}
