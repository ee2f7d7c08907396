//! The lines of a draft that are on the screen. rustyline cannot redraw what has scrolled away, so
//! it is given only as many as fit, around the cursor.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::gutter::{GUTTER, add_gutters, draft_of};
use crate::prompt::Draft;
use crate::shell::indent::STEP;

/// A draft cut in three. `above` ends with a newline, and `below` starts with one.
#[derive(Clone, Default)]
pub struct Window {
    pub above: String,
    pub visible: String,
    pub below: String,
}

impl Window {
    /// Starts at `top` if that lets the cursor be seen, so that the text moves as little as it can.
    pub fn around(draft: &Draft, top: usize, columns: u16, most_rows: usize) -> Self {
        let text = &draft.text;
        let Range { mut start, mut end } = draft.line();
        let mut used = rows(GUTTER, &text[start..end], columns);
        let mut fits = |line: &str| {
            let fits = used + rows(GUTTER, line, columns) <= most_rows;
            used += if fits { rows(GUTTER, line, columns) } else { 0 };
            fits
        };
        let mut earlier = text[..start].rsplit_terminator('\n').peekable();
        while let Some(line) = earlier.next_if(|line| start > top && fits(line)) {
            start -= line.len() + 1;
        }
        for line in text[end..].split('\n').skip(1).take_while(|line| fits(line)) {
            end += line.len() + 1;
        }
        start -= earlier.take_while(|line| fits(line)).map(|line| line.len() + 1).sum::<usize>();
        let [above, visible, below] =
            [&text[..start], &text[start..end], &text[end..]].map(String::from);
        Self { above, visible, below }
    }

    /// The whole draft, once rustyline's buffer has taken the place of the visible part.
    pub fn draft_with(&self, buffer: &str, position: usize) -> Draft {
        let edited = draft_of(buffer, position);
        Draft {
            text: format!("{}{}{}", self.above, edited.text, self.below),
            cursor: self.above.len() + edited.cursor,
            auto_indented: false,
        }
    }
}

/// How many rows rustyline takes to show `code` after `prompt`.
pub fn rows(prompt: &str, code: &str, columns: u16) -> usize {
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

pub fn width_at(column: usize, character: char) -> usize {
    if character == '\t' { STEP - column % STEP } else { character.width().unwrap_or(0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_follows_the_cursor_and_no_further() {
        let text = "a\nb\nc\nd\ne";
        for (cursor, top, visible) in [
            (9, 0, "c\nd\ne"),
            (4, 4, "c\nd\ne"),
            (2, 4, "b\nc\nd"),
            (4, 0, "a\nb\nc"),
            (8, 8, "c\nd\ne"),
        ] {
            let window = Window::around(&Draft { cursor, ..Draft::new(text) }, top, 80, 3);
            assert_eq!(window.visible, visible);
            assert_eq!(window.above + &window.visible + &window.below, text);
        }
    }
}
