//! LaTeX: only the environments that show code are read.

use super::line::{self, Line};
use super::steps::{Language, Steps};

pub(super) fn read(text: &str, steps: &mut Steps) {
    let all = line::split(text);
    let mut lines = all.as_slice();
    let mut listings = Language::Unknown;
    while let Some((first, rest)) = lines.split_first() {
        let command = without_comment(first.body);
        lines = rest;
        steps.sentence(command);
        if command.contains("\\lstset") {
            listings = language_option(command).unwrap_or(listings);
        }
        let Some((name, arguments)) =
            command.rsplit_once("\\begin{").and_then(|(_, rest)| rest.split_once('}'))
        else {
            continue;
        };
        let (arguments, rest) = complete_options(arguments, rest);
        let language = match name.trim_end_matches('*') {
            "verbatim" | "Verbatim" | "alltt" => Language::Unknown,
            "lstlisting" => language_option(&arguments).unwrap_or(listings),
            "minted" => Language::from_label(last_argument(&arguments)),
            "python" | "pycode" | "pyconsole" | "pyverbatim" | "pythoncode" | "Piton" => {
                Language::Python
            }
            "comment" => Language::Other,
            _ => continue,
        };
        let inside = content(rest, &format!("\\end{{{name}}}"));
        steps.fence(&inside, language);
        lines = &rest[inside.len()..];
    }
}

fn without_comment(line: &str) -> &str {
    let comment = line.match_indices('%').find(|&(at, _)| !line[..at].ends_with('\\'));
    comment.map_or(line, |(at, _)| &line[..at])
}

/// Adds to `arguments` the lines over which their `[options]` run.
fn complete_options<'l, 'a>(arguments: &str, lines: &'l [Line<'a>]) -> (String, &'l [Line<'a>]) {
    const MOST_LINES: usize = 20;
    let is_open = arguments.starts_with('[') && !arguments.contains(']');
    let last =
        lines.iter().take(MOST_LINES).position(|line| line.body.contains(']')).filter(|_| is_open);
    let (options, rest) = lines.split_at(last.map_or(0, |last| last + 1));
    (options.iter().fold(arguments.to_owned(), |all, line| all + line.body), rest)
}

/// The value of `language=Python` or `language={[3]Python}`.
fn language_option(options: &str) -> Option<Language> {
    let value = options
        .split_once("language")?
        .1
        .trim_start()
        .strip_prefix('=')?
        .trim_start_matches([' ', '{']);
    let value = if value.starts_with('[') { value.split_once(']')?.1 } else { value };
    value.split([',', ']', '}', ' ']).next().map(Language::from_label)
}

fn last_argument(arguments: &str) -> &str {
    arguments.rsplit_once('{').map_or("", |(_, argument)| argument.trim_end().trim_end_matches('}'))
}

fn content<'a>(lines: &[Line<'a>], closing: &str) -> Vec<Line<'a>> {
    let mut inside = Vec::new();
    for line in lines {
        let end = line.body.find(closing);
        inside.push(end.map_or(*line, |length| line.truncated(length)));
        if end.is_some() {
            break;
        }
    }
    inside
}
