//! The runs of letters, digits and underscores of a text, be it code or prose.

fn is_separator(c: char) -> bool {
    !c.is_alphanumeric() && c != '_'
}

/// Empty unless the text starts with a word.
pub(super) fn first_word(code: &str) -> &str {
    code.split(is_separator).next().unwrap_or_default()
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}
