//! As much of TeX's syntax as it takes to find arguments, and the words of a sentence.

/// The commands whose last argument is code.
const INLINE_CODE: &str =
    "code lstinline mintinline piton pil py pyth pythoninline pyv texttt verb";

pub(super) fn without_comment(line: &str) -> &str {
    let comment = line.match_indices('%').find(|&(at, _)| !line[..at].ends_with('\\'));
    comment.map_or(line, |(at, _)| &line[..at])
}

/// Splits what follows a backslash into the command's name, less any star, and the rest.
pub(super) fn command(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    (&text[..text.len() - rest.len()], rest.strip_prefix('*').unwrap_or(rest))
}

/// The `[options]` and the `{arguments}` that open a text.
#[derive(Default)]
pub(super) struct Arguments<'a> {
    pub options: Vec<&'a str>,
    pub required: Vec<&'a str>,
    /// How many bytes they take.
    pub length: usize,
}

impl<'a> Arguments<'a> {
    /// Reads `count` required arguments at most. Only they may be sought on a later line.
    pub fn of(text: &'a str, count: usize) -> Self {
        let mut arguments = Self::default();
        loop {
            let rest = &text[arguments.length..];
            let needs_more = arguments.required.len() < count;
            let start = if needs_more { rest.trim_start() } else { rest };
            let (list, closing) = match start.as_bytes().first() {
                Some(b'[') if needs_more || count == 0 => (&mut arguments.options, b']'),
                Some(b'{') if needs_more => (&mut arguments.required, b'}'),
                _ => return arguments,
            };
            let Some(end) = group_end(start, closing) else { return arguments };
            list.push(&start[1..end]);
            arguments.length += rest.len() - start.len() + end + 1;
        }
    }
}

/// Where the group that opens `text` is closed.
fn group_end(text: &str, closing: u8) -> Option<usize> {
    let (mut depth, mut is_escaped) = (0_usize, false);
    for (at, byte) in text.bytes().enumerate().skip(1) {
        match byte {
            _ if is_escaped => {}
            _ if byte == closing && depth == 0 => return Some(at),
            b'{' => depth += 1,
            b'}' => depth = depth.checked_sub(1)?,
            _ => {}
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    None
}

/// What follows `key=` in a list of options, up to the end of the list.
pub(super) fn option<'a>(options: &'a str, key: &str) -> Option<&'a str> {
    options.match_indices(key).find_map(|(at, _)| {
        let is_whole = !options[..at].ends_with(char::is_alphabetic);
        let value = options[at + key.len()..].trim_start().strip_prefix('=')?;
        is_whole.then(|| value.trim_start())
    })
}

/// What a line of LaTeX reads as. With `quotes_code`, inline code is put between backticks.
pub(super) fn plain(mut line: &str, quotes_code: bool) -> String {
    let mut text = String::new();
    // For each open brace, whether it holds code.
    let mut groups = Vec::new();
    let mut opens_code = false;
    while let Some(c) = line.chars().next() {
        line = &line[c.len_utf8()..];
        match c {
            '{' => {
                groups.push(opens_code);
                text.extend(std::mem::take(&mut opens_code).then_some('`'));
            }
            '}' => text.extend((groups.pop() == Some(true)).then_some('`')),
            '~' if quotes_code => text.push(' '),
            '\\' => {
                let (name, rest) = command(line);
                line = rest;
                match name {
                    "" => {
                        let mut rest = line.chars();
                        text.extend(rest.next().filter(|c| "{}_#%&$ ".contains(*c)));
                        line = rest.as_str();
                    }
                    "dots" | "ldots" | "cdots" => text.push_str("..."),
                    "dotfill" | "hrulefill" | "pointilles" => text.push_str("......"),
                    "textbackslash" => text.push('\\'),
                    "begin" | "end" | "color" | "textcolor" | "label" | "hspace" | "vspace" => {
                        line = after_argument(line);
                    }
                    _ if quotes_code && INLINE_CODE.split(' ').any(|code| code == name) => {
                        line = if name == "mintinline" { after_argument(line) } else { line };
                        opens_code = line.starts_with('{');
                        if let Some((code, rest)) = delimited(line).filter(|_| !opens_code) {
                            text.extend(["`", code, "`"]);
                            line = rest;
                        }
                    }
                    _ => {}
                }
            }
            _ => text.push(c),
        }
    }
    text
}

fn after_argument(text: &str) -> &str {
    let argument = text.strip_prefix('{').and_then(|rest| rest.split_once(['{', '}']));
    argument.map_or(text, |(_, rest)| rest)
}

/// Splits `|code| rest`.
fn delimited(text: &str) -> Option<(&str, &str)> {
    let mark = text.chars().next().filter(|c| c.is_ascii_punctuation() && *c != '[')?;
    text[1..].split_once(mark)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_keeps_its_words_and_its_code() {
        let line = r"\item Avec \texttt{ma\_liste}, \verb|t = {}| et \textbf{\mintinline{python}{f(1)}}\dots";
        assert_eq!(plain(line, true), " Avec `ma_liste`, `t = {}` et `f(1)`...");
    }
}
