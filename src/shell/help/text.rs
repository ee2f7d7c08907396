//! Laying out a page of help for a narrow terminal.

use colored::Colorize;
use unicode_width::UnicodeWidthStr;

use crate::shell::Style;
use crate::source;

const WIDTH: usize = 79;
/// Beyond this, a term takes a line of its own rather than push every explanation to the right.
const WIDEST_TERM: usize = 28;

pub struct Page {
    text: String,
    style: Style,
}

impl Page {
    pub fn new(style: Style) -> Self {
        Self { text: String::new(), style }
    }

    pub fn into_text(self) -> String {
        self.text
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn heading(&mut self, heading: &str) {
        match self.style {
            Style::Coloured => self.line(&heading.bold().to_string()),
            Style::Plain => self.line(heading),
        }
    }

    pub fn line(&mut self, line: &str) {
        self.text.push_str(line.trim_end());
        self.text.push('\n');
    }

    pub fn paragraph(&mut self, text: &str) {
        self.wrap("  ", text);
    }

    /// Terms on the left, and their explanations on the right.
    pub fn table(&mut self, rows: &[(String, impl AsRef<str>)]) {
        let widths = rows.iter().map(|(term, _)| term.width());
        let column = widths.filter(|&width| width <= WIDEST_TERM).max().unwrap_or(0);
        for (term, explanation) in rows {
            let fits = term.width() <= column;
            if !fits {
                self.line(&format!("  {term}"));
            }
            let term = if fits { term.as_str() } else { "" };
            if fits || !explanation.as_ref().is_empty() {
                self.wrap(&format!("  {term:column$}  "), explanation.as_ref());
            }
        }
    }

    pub fn example(&mut self, example: &str) {
        if !example.is_empty() {
            self.heading("Exemple");
        }
        for line in example.lines() {
            let line = line.trim_end_matches("# doctest: +SKIP").trim_end_matches("<BLANKLINE>");
            self.line(&format!("  {line}"));
        }
    }

    /// Later lines are indented as far as `start` is wide.
    fn wrap(&mut self, start: &str, text: &str) {
        let lines = source::wrap(text, WIDTH.saturating_sub(start.width()));
        let margin = format!("\n{}", " ".repeat(start.width()));
        self.line(&format!("{start}{}", lines.join(&margin)));
    }
}
