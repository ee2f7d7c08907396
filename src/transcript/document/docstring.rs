//! Finds the docstrings of a program, and reads them as Python does.

use super::line::Line;
use super::nesting::Nesting;

pub(super) struct Docstring<'a> {
    /// Without the quotes.
    pub lines: Vec<Line<'a>>,
    pub is_raw: bool,
}

pub(super) fn all_in<'a>(program: &[Line<'a>]) -> impl Iterator<Item = Docstring<'a>> {
    let mut nesting = Nesting::default();
    let mut open: Option<Docstring> = None;
    program.iter().filter_map(move |&line| {
        let opening = opening(line.body).filter(|_| !nesting.in_long_string());
        let closing = nesting.feed(line.body);
        let mut inside = closing.map_or(line, |length| line.truncated(length));
        if let Some((is_raw, length)) = opening {
            inside.body = inside.body.get(length..).unwrap_or_default().trim_start();
            open = Some(Docstring { lines: Vec::new(), is_raw });
        }
        if let Some(docstring) = &mut open {
            docstring.lines.push(inside);
        }
        open.take_if(|_| closing.is_some())
    })
}

/// Where each session ends that is pasted in a string between two statements of a program. Unlike
/// a docstring, it speaks of the program as far as it has run.
pub(super) fn ends_of_sessions(program: &[Line]) -> impl Iterator<Item = usize> {
    all_in(program).filter_map(|Docstring { lines, .. }| {
        let index = |line: &Line| program.partition_point(|it| it.number < line.number);
        let (start, end) = (index(lines.first()?), index(lines.last()?) + 1);
        let is_apart = start > 0
            && [start, end].iter().all(|&at| {
                program.get(at).is_none_or(|it| it.is_blank() || it.indent() <= program[0].indent())
            });
        (is_apart && lines.iter().any(|line| line.prompt().is_some())).then_some(end)
    })
}

/// Whether the docstring that starts `code` is raw, and the length of its opening quotes.
fn opening(code: &str) -> Option<(bool, usize)> {
    let quotes = code.strip_prefix(['r', 'R', 'u', 'U']).unwrap_or(code);
    (quotes.starts_with("\"\"\"") || quotes.starts_with("'''"))
        .then_some((code.starts_with(['r', 'R']), code.len() - quotes.len() + 3))
}

impl<'a> Docstring<'a> {
    /// Its lines once those that a backslash ends are joined to the next, and their texts.
    pub fn decoded(&self) -> (Vec<Line<'a>>, Vec<String>) {
        let (mut lines, mut texts) = (Vec::<Line>::new(), Vec::<String>::new());
        let mut goes_on = false;
        for (index, line) in self.lines.iter().enumerate() {
            // Below a line with dots, the backslash is meant for the example's own code.
            let is_dotted = self.lines.get(index + 1).is_some_and(|l| l.body.starts_with("... "));
            let backslashes = line.body.len() - line.body.trim_end_matches('\\').len();
            let is_cut = !self.is_raw && backslashes % 2 == 1 && !is_dotted;
            let body = &line.body[..line.body.len() - usize::from(is_cut)];
            let body = if self.is_raw { body.to_owned() } else { decode(body) };
            match (lines.last_mut(), texts.last_mut()) {
                (Some(first), Some(text)) if goes_on => {
                    first.end = line.end;
                    text.extend([line.margin, &body]);
                }
                _ if is_cut && body.is_empty() => continue,
                _ => {
                    lines.push(*line);
                    texts.push([line.margin, &body].concat());
                }
            }
            goes_on = is_cut;
        }
        (lines, texts)
    }
}

/// Where decoding would break the example for doctest too, an escape is read as its author meant
/// it: `\n` and the other controls stay, and so do `\'` inside a string and `\xe9` inside bytes.
fn decode(line: &str) -> String {
    if !line.contains('\\') {
        return line.to_owned();
    }
    let (with_quotes, without) = (decode_escapes(line, true), decode_escapes(line, false));
    let breaks_a_string =
        Nesting::ends_in_string(&with_quotes) && !Nesting::ends_in_string(&without);
    if breaks_a_string { without } else { with_quotes }
}

fn decode_escapes(mut line: &str, decodes_quotes: bool) -> String {
    let has_bytes = line.contains("b'") || line.contains("b\"");
    let mut decoded = String::with_capacity(line.len());
    while let Some((before, escape)) = line.split_once('\\') {
        let by_code = |digits: usize| {
            let code = u32::from_str_radix(escape.get(1..=digits)?, 16).ok()?;
            Some((char::from_u32(code).filter(|c| !c.is_control())?, 1 + digits))
        };
        let meaning = match escape.chars().next() {
            Some('\\') => Some(('\\', 1)),
            Some(quote @ ('"' | '\'')) if decodes_quotes => Some((quote, 1)),
            Some('x') if !has_bytes => by_code(2),
            Some('u') => by_code(4),
            Some('U') => by_code(8),
            _ => None,
        };
        let (character, length) = meaning.unwrap_or(('\\', 0));
        decoded.push_str(before);
        decoded.push(character);
        line = &escape[length..];
    }
    decoded + line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_decoded_unless_that_breaks_the_example() {
        for (written, read) in [
            (r"'a\\nb'", r"'a\nb'"),
            (r"'\xe9\u2665'", "'é♥'"),
            (r#"print(\"a\")"#, r#"print("a")"#),
            (r"'a\nb'", r"'a\nb'"),
            (r"'l\'eau'", r"'l\'eau'"),
            (r"b'\xe9'", r"b'\xe9'"),
        ] {
            assert_eq!(decode(written), read);
        }
    }
}
