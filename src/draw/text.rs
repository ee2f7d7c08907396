//! Makes users' text safe to draw, and measures it.

use unicode_width::UnicodeWidthChar;

/// The text on one line, without the characters that would steer a terminal or spoil an XML file.
pub(super) fn printable(text: &str) -> String {
    text.chars().map(printable_char).collect()
}

fn printable_char(c: char) -> char {
    match c {
        '\n' => '↵',
        '\t' => ' ',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

pub(super) fn char_width(c: char) -> usize {
    printable_char(c).width().unwrap_or(1)
}

/// How many columns the text takes once drawn.
pub fn width(text: &str) -> usize {
    text.chars().map(char_width).sum()
}

/// The text, cut short with an ellipsis if it is wider than `columns`.
pub fn fit(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.to_owned();
    }
    let mut used = 0;
    let kept = text.chars().take_while(|&c| {
        used += char_width(c);
        used < columns
    });
    kept.chain(['…']).collect()
}

/// The text as it is written in HTML or SVG, in an element or between double quotes.
pub fn escape_markup(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_and_combining_characters_are_measured() {
        assert_eq!(["été", "e\u{301}", "日本", "a\nb"].map(width), [3, 1, 4, 3]);
    }

    #[test]
    fn long_text_is_cut_between_characters() {
        assert_eq!([fit("abcd", 4), fit("abcde", 4), fit("日本語", 4)], ["abcd", "abc…", "日…"]);
    }
}
