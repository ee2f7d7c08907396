//! From the text between quotes to the characters that it stands for.

use crate::syntax::problem::{Feature, Problem};

/// Which escapes a literal has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Escapes {
    None,
    Text,
    /// Each character given stands for one byte.
    Bytes,
}

/// Finds the character of a `\N{…}`.
pub type Names = fn(&str) -> Option<char>;

pub fn unicode_character(name: &str) -> Option<char> {
    // No name starts with a hyphen, on which the lookup overflows.
    if name.starts_with('-') { None } else { unicode_names2::character(name) }
}

/// Appends the meaning of `body` to `out`.
pub fn unescape(
    body: &str,
    escapes: Escapes,
    names: Names,
    out: &mut String,
) -> Result<(), Problem> {
    let body = crate::source::normalize_line_ends(body);
    let mut rest = &*body;
    while escapes != Escapes::None
        && let Some((plain, escape)) = rest.split_once('\\')
    {
        out.push_str(plain);
        let position = (body.len() - escape.len() - 1) as u32;
        rest = &escape[read_escape(escape, escapes, names, position, out)?..];
    }
    out.push_str(rest);
    Ok(())
}

/// Reads what follows the backslash at `position`, and gives the length of it.
fn read_escape(
    escape: &str,
    escapes: Escapes,
    names: Names,
    position: u32,
    out: &mut String,
) -> Result<usize, Problem> {
    let (meaning, length) = match (escape.bytes().next(), escapes) {
        (Some(b'\n'), _) => return Ok(1),
        (Some(same @ (b'\\' | b'\'' | b'"')), _) => (same.into(), 1),
        (Some(b'a'), _) => ('\x07', 1),
        (Some(b'b'), _) => ('\x08', 1),
        (Some(b'f'), _) => ('\x0c', 1),
        (Some(b'n'), _) => ('\n', 1),
        (Some(b'r'), _) => ('\r', 1),
        (Some(b't'), _) => ('\t', 1),
        (Some(b'v'), _) => ('\x0b', 1),
        (Some(b'0'..=b'7'), _) => {
            let (code, length) = digits(escape, 8, 3);
            (char::from_u32(code).unwrap_or_default(), length)
        }
        (Some(b'x'), Escapes::Bytes) => {
            hexadecimal(escape, 2, position).or(Err(Problem::ByteEscape(position)))?
        }
        (Some(b'x'), _) => hexadecimal(escape, 2, position)?,
        (Some(b'u'), Escapes::Text) => hexadecimal(escape, 4, position)?,
        (Some(b'U'), Escapes::Text) => hexadecimal(escape, 8, position)?,
        (Some(b'N'), Escapes::Text) => named(escape, names, position)?,
        _ => ('\\', 0),
    };
    out.push(meaning);
    Ok(length)
}

/// `N`, then the name of a character in braces.
fn named(escape: &str, names: Names, position: u32) -> Result<(char, usize), Problem> {
    const MALFORMED: &str = "malformed \\N character escape";
    let (reason, length) = match escape.strip_prefix("N{").map(|rest| rest.split_once('}')) {
        None => (MALFORMED, 1),
        Some(None) => (MALFORMED, escape.len()),
        Some(Some(("", _))) => (MALFORMED, "N{".len()),
        Some(Some((name, _))) => {
            let length = "N{}".len() + name.len();
            if let Some(c) = names(name) {
                return Ok((c, length));
            }
            ("unknown Unicode character name", length)
        }
    };
    Err(Problem::Escape { from: position, to: position + length as u32, reason })
}

/// A letter, then exactly `count` digits.
fn hexadecimal(escape: &str, count: usize, position: u32) -> Result<(char, usize), Problem> {
    let (code, length) = digits(&escape[1..], 16, count);
    let reason = match (char::from_u32(code), count) {
        (Some(c), _) if length == count => return Ok((c, 1 + count)),
        (None, _) if length == count && code <= 0xdfff => {
            return Err(Problem::Unsupported(Feature::Surrogate));
        }
        _ if length == count => "illegal Unicode character",
        (_, 2) => "truncated \\xXX escape",
        (_, 4) => "truncated \\uXXXX escape",
        _ => "truncated \\UXXXXXXXX escape",
    };
    Err(Problem::Escape { from: position, to: position + 1 + length as u32, reason })
}

/// The value and the length of the digits that start `text`.
fn digits(text: &str, radix: u32, at_most: usize) -> (u32, usize) {
    let digits = text.chars().take(at_most).map_while(|c| c.to_digit(radix));
    digits.fold((0, 0), |(value, length), digit| (value * radix + digit, length + 1))
}
