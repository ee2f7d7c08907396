//! Strings and bytes as literals.

use std::fmt::Write;

use unicode_general_category::{GeneralCategory as Category, get_general_category};

/// `str.isprintable` for one character.
pub fn is_printable(c: char) -> bool {
    use Category::{
        Control, Format, LineSeparator, ParagraphSeparator, PrivateUse, SpaceSeparator, Surrogate,
        Unassigned,
    };
    if c.is_ascii() {
        return !c.is_ascii_control();
    }
    !matches!(
        get_general_category(c),
        Control
            | Format
            | Surrogate
            | PrivateUse
            | Unassigned
            | LineSeparator
            | ParagraphSeparator
            | SpaceSeparator
    )
}

/// `repr(text)`
pub fn quote(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    push_quoted(&mut out, text.chars(), is_printable);
    out
}

pub(super) fn push_quoted(
    out: &mut String,
    chars: impl Iterator<Item = char> + Clone,
    is_kept: fn(char) -> bool,
) {
    let has = |wanted| chars.clone().any(|c| c == wanted);
    let mark = if has('\'') && !has('"') { '"' } else { '\'' };
    out.push(mark);
    for c in chars {
        match c {
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            _ if c == '\\' || c == mark => out.extend(['\\', c]),
            _ if is_kept(c) => out.push(c),
            _ => push_escape(out, c),
        }
    }
    out.push(mark);
}

/// What `ascii` does to a `repr`.
pub fn escape_non_ascii(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    text.chars().for_each(|c| if c.is_ascii() { out.push(c) } else { push_escape(&mut out, c) });
    out
}

fn push_escape(out: &mut String, c: char) {
    let _ = match u32::from(c) {
        code @ ..=0xff => write!(out, "\\x{code:02x}"),
        code @ ..=0xffff => write!(out, "\\u{code:04x}"),
        code => write!(out, "\\U{code:08x}"),
    };
}
