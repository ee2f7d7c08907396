//! Ctrl-R. rustyline has such a search, but it ends at the first pasted text, and cannot show an
//! entry taller than the screen.

use std::io;
use std::mem;

use rustyline::history::{History, SearchDirection};
use rustyline::{KeyCode, KeyEvent, Modifiers};

use super::gutter::remove_gutters;
use super::listener::{Cause, Field};
use super::window::Window;
use super::{Direction, Draft, Editor, Ending, FIRST_PROMPT, NEXT_PROMPT, screen_size};
use crate::prompt::typeahead::is_text;

const FOUND: &str = "Dans l'historique : ";
const NOT_FOUND: &str = "Rien dans l'historique : ";
/// A longer entry is shown whole only once it is chosen.
const SHOWN_LINES: usize = 8;

/// What a key other than Enter does to a search for `query`. Each one redraws it.
pub fn cause(KeyEvent(code, modifiers): KeyEvent, query: &Draft) -> Cause {
    let mut text = query.text.clone();
    match (code, modifiers) {
        (KeyCode::Char(character), Modifiers::NONE) => text.push(character),
        (KeyCode::Backspace, _) | (KeyCode::Char('H'), Modifiers::CTRL) => _ = text.pop(),
        (KeyCode::Up, _) | (KeyCode::Char('R'), Modifiers::CTRL) => {
            return Cause::Recall(Direction::Older);
        }
        (KeyCode::Down, _) | (KeyCode::Char('S'), Modifiers::CTRL) => {
            return Cause::Recall(Direction::Newer);
        }
        (KeyCode::Char('G'), Modifiers::CTRL) => return Cause::Search,
        _ => return Cause::Ending(Ending::Tab),
    }
    Cause::Rewrite(Draft::new(text))
}

impl Editor {
    /// Replaces `draft` with the entry that the user finds. Returns what ends the editing too.
    pub(super) fn search(&mut self, draft: &mut Draft) -> io::Result<Option<Ending>> {
        let (mut query, mut rank) = (Draft::default(), 0);
        loop {
            let mut matches = self.entries_with(&query.text);
            rank = rank.min(matches.len().saturating_sub(1));
            let found = matches.get_mut(rank).map(mem::take);
            self.painter().note = found.as_deref().map(preview);
            let prompt = if found.is_some() || query.text.is_empty() { FOUND } else { NOT_FOUND };
            let window = Window { visible: query.text.clone(), ..Window::default() };
            match self.read(prompt, query.clone(), window, Field::Search)?.cause {
                Cause::Rewrite(edited) => (query, rank) = (edited, 0),
                Cause::Recall(Direction::Older) => rank += 1,
                Cause::Recall(Direction::Newer) => rank = rank.saturating_sub(1),
                Cause::Ending(Ending::Paste(text)) => {
                    let line = text.trim().lines().next().unwrap_or_default();
                    query.insert(&line.replace(|character| !is_text(character), ""));
                    rank = 0;
                }
                Cause::Ending(ending @ (Ending::Interrupt | Ending::EndOfInput)) => {
                    return Ok(Some(ending));
                }
                Cause::Ending(ending) => {
                    let Some(entry) = found else { return Ok(None) };
                    *draft = Draft::new(entry);
                    return Ok(matches!(ending, Ending::Enter).then_some(ending));
                }
                Cause::Search | Cause::OwnEditor => return Ok(None),
            }
        }
    }

    /// Each once, the latest first.
    fn entries_with(&self, query: &str) -> Vec<String> {
        let history = self.rustyline.history();
        let mut entries = Vec::new();
        for index in (0..history.len()).rev().filter(|_| !query.is_empty()) {
            let Ok(Some(found)) = history.get(index, SearchDirection::Reverse) else { continue };
            let entry = remove_gutters(&found.entry);
            if entry.contains(query) && !entries.contains(&entry) {
                entries.push(entry);
            }
        }
        entries
    }
}

/// The start of `entry`, below the query, with one row for each line.
fn preview(entry: &str) -> String {
    let (columns, rows) = screen_size();
    let most_lines = SHOWN_LINES.min(usize::from(rows) / 2);
    let room = usize::from(columns).saturating_sub(FIRST_PROMPT.len() + 2);
    let mut shown = String::new();
    for (index, line) in entry.lines().take(most_lines + 1).enumerate() {
        let prompt = if index == 0 { FIRST_PROMPT } else { NEXT_PROMPT };
        let line = if index == most_lines { "…" } else { line };
        let start: String = line.replace('\t', " ").chars().take(room).collect();
        let cut = if start.len() < line.len() { "…" } else { "" };
        shown += &format!("\n{prompt}{start}{cut}");
    }
    shown
}
