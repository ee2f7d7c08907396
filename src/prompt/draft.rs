//! An entry being edited.

use std::ops::Range;

use crate::shell::indent::{self, STEP};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub text: String,
    /// A byte offset into `text`.
    pub cursor: usize,
    /// The cursor's line was indented by the prompt, and not by the user.
    pub auto_indented: bool,
}

impl Draft {
    /// With the cursor at the end.
    pub fn new(text: impl Into<String>) -> Self {
        let text = text.into();
        Self { cursor: text.len(), text, auto_indented: false }
    }

    /// The cursor's line, without its newline.
    pub fn line(&self) -> Range<usize> {
        let start = self.text[..self.cursor].rfind('\n').map_or(0, |newline| newline + 1);
        let rest = &self.text[self.cursor..];
        start..self.cursor + rest.find('\n').unwrap_or(rest.len())
    }

    /// The part of the cursor's line that is on its left.
    pub fn before(&self) -> &str {
        &self.text[self.line().start..self.cursor]
    }

    /// The part of the cursor's line that is on its right.
    pub fn after(&self) -> &str {
        &self.text[self.cursor..self.line().end]
    }

    pub fn in_indentation(&self) -> bool {
        self.before().bytes().all(|byte| byte == b' ')
    }

    /// Leaves the cursor after the new text.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        self.cursor = range.start + text.len();
        self.text.replace_range(range, text);
        self.auto_indented = false;
    }

    pub fn insert(&mut self, text: &str) {
        self.replace(self.cursor..self.cursor, text);
    }

    /// Replaces what is on the cursor's left, on its line.
    pub fn replace_before(&mut self, text: &str) {
        self.replace(self.line().start..self.cursor, text);
    }

    /// Takes the cursor to the line that holds `offset`, in the same column if it has one.
    pub fn move_to_line(&mut self, offset: usize) {
        let column = self.before().chars().count();
        self.cursor = offset;
        let line = self.line();
        let reached = self.text[line.clone()].char_indices().nth(column);
        self.cursor = reached.map_or(line.end, |(at, _)| line.start + at);
    }

    pub fn dedent(&mut self) {
        let width = self.before().len().saturating_sub(1) / STEP * STEP;
        self.replace_before(&" ".repeat(width));
    }

    /// Breaks the line at the cursor, and indents the new one.
    pub fn break_line(&mut self) {
        let width = indent::after(&self.text[..self.cursor]);
        let spaces = indent::width(self.after());
        self.replace(self.cursor..self.cursor + spaces, &format!("\n{}", " ".repeat(width)));
        self.auto_indented = width > 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dedenting_goes_to_the_previous_stop() {
        for (before, after) in [(8, 4), (6, 4), (4, 0), (1, 0)] {
            let mut draft = Draft::new(format!("if a:\n{}", " ".repeat(before)));
            draft.dedent();
            assert_eq!(draft.before().len(), after);
        }
    }
}
