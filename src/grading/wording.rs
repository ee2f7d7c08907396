//! Puts text that comes from a copy into a report, without letting it take the report over.

use crate::shell::Stream;
use crate::source::cut;
use crate::transcript::Output;

const MAX_QUOTED_CHARS: usize = 200;

/// `text` on one line of bounded length, with no character that a terminal would obey.
pub fn quoted(text: &str) -> String {
    cut(text, MAX_QUOTED_CHARS).replace('\n', " ⏎ ").replace('\t', " ")
}

/// Adds a value to `output`, as the prompt would show it.
pub fn show(output: &mut Output, value: &str) {
    output.push(Stream::Output, &format!("{value}\n"));
}

/// With two places and a comma, a half rounded up.
pub fn decimal(number: f64) -> String {
    format!("{:.2}", (number * 100.0).round() / 100.0).replace('.', ",")
}

/// As a heading would announce them: « 6 », « 2,5 ».
pub fn points(number: f64) -> String {
    decimal(number).trim_end_matches('0').trim_end_matches(',').to_owned()
}

/// « a, b et c »
pub fn enumeration<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let mut items = Vec::from_iter(items.into_iter().map(|item| item.as_ref().to_owned()));
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} et {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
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
