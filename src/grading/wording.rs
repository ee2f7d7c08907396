//! Puts text that comes from a copy into a report, without letting it take the report over.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::source::escape_controls;
use crate::transcript::Problem;

const MAX_QUOTED_CHARS: usize = 200;

/// `text` on one line of bounded length, with no character that a terminal would obey.
pub fn quoted(text: &str) -> String {
    let end = text.char_indices().nth(MAX_QUOTED_CHARS).map_or(text.len(), |(end, _)| end);
    let line = escape_controls(&text[..end]).replace('\n', " ⏎ ").replace('\t', " ");
    if end < text.len() { line + "…" } else { line }
}

/// `line`, cut to at most `columns`.
pub fn clipped(line: &str, columns: usize) -> String {
    if line.width() <= columns {
        return line.to_owned();
    }
    let mut used = 0;
    let kept = line.chars().take_while(|c| {
        used += c.width().unwrap_or(0);
        used < columns
    });
    kept.chain(['…']).collect()
}

/// What went wrong while a copy was loaded.
pub fn problem(Problem { line, error }: &Problem) -> String {
    format!("ligne {line} de la copie : {}", quoted(error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quoted_text_is_one_harmless_line() {
        assert_eq!(quoted("a\x1b[2J\r\n>>> b"), "a\\u{1b}[2J\\r ⏎ >>> b");
        assert_eq!(quoted(&"é".repeat(500)), "é".repeat(200) + "…");
    }
}
