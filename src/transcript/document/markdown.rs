//! Markdown and MkDocs: fences at any depth, under admonitions, tabs, lists and quotations.
//!
//! A CommonMark parser would not do: it takes a fence under an admonition for indented text.

use super::Step;
use super::line::{self, Line};
use super::steps::{Language, Steps};

pub(super) fn read(text: &str, steps: &mut Steps) {
    read_lines(&line::split(text), text, steps);
}

fn read_lines<'a>(mut lines: &[Line<'a>], text: &'a str, steps: &mut Steps) {
    while let Some((start, opening)) = next_opening(lines) {
        steps.prose(&lines[..start]);
        let rest = &lines[start + 1..];
        let taken = match opening {
            Opening::Comment => read_comment(rest, text, steps),
            Opening::Fence(fence) => fence.read(rest, text, steps),
        };
        lines = &rest[taken..];
    }
    steps.prose(lines);
}

/// A comment's examples are not published, but it may hide the definitions of those that are.
fn read_comment<'a>(lines: &[Line<'a>], text: &'a str, steps: &mut Steps) -> usize {
    let end = lines.iter().position(|line| line.body.contains("-->") || line.body.contains("<!--"));
    let Some(end) = end.filter(|&end| lines[end].body.contains("-->")) else { return 0 };
    let mut hidden = Steps::default();
    hidden.cell = steps.cell;
    read_lines(&lines[..end], text, &mut hidden);
    steps
        .steps
        .extend(hidden.steps.into_iter().filter(|step| matches!(step, Step::Definitions(_))));
    end + 1
}

/// Whether a text of unknown format is Markdown.
pub(super) fn is_recognised(text: &str) -> bool {
    text.contains("```py")
        && text.lines().any(|line| {
            Fence::opened_by(line).is_some_and(|fence| fence.language == Language::Python)
        })
}

enum Opening {
    Fence(Fence),
    /// An HTML comment of several lines.
    Comment,
}

fn next_opening(lines: &[Line]) -> Option<(usize, Opening)> {
    lines.iter().enumerate().find_map(|(index, line)| {
        let is_comment = line.body.starts_with("<!--") && !line.body.contains("-->");
        let opening = if is_comment {
            Opening::Comment
        } else {
            Opening::Fence(Fence::opened_by(line.body)?)
        };
        Some((index, opening))
    })
}

struct Fence {
    mark: char,
    length: usize,
    language: Language,
    /// How many quotations it stands in.
    depth: usize,
}

impl Fence {
    fn opened_by(line: &str) -> Option<Self> {
        let fence =
            line.trim_start_matches(|c: char| c.is_ascii_digit() || " \t>-*+.)".contains(c));
        let mark = fence.chars().next().filter(|c| matches!(c, '`' | '~'))?;
        let info = fence.trim_start_matches(mark);
        let length = fence.len() - info.len();
        let depth = line[..line.len() - fence.len()].matches('>').count();
        let is_fence = length >= 3 && !info.contains(mark) && !line.starts_with(">>>");
        is_fence.then(|| Self { mark, length, language: Language::from_label(label(info)), depth })
    }

    /// Reads the fence's content from `lines`, and returns how many of them it takes.
    fn read<'a>(&self, lines: &[Line<'a>], text: &'a str, steps: &mut Steps) -> usize {
        let inside = lines.iter().map(|line| line.unquoted(self.depth, text));
        let inside: Vec<Line> = inside.take_while(|line| !self.is_closed_by(line)).collect();
        steps.fence(&inside, self.language);
        // A labelled fence opens the next block: the author forgot to close this one.
        let closing = lines.get(inside.len()).filter(|line| {
            Self::opened_by(line.body).is_none_or(|next| next.language != Language::Python)
        });
        inside.len() + usize::from(closing.is_some())
    }

    fn is_closed_by(&self, line: &Line) -> bool {
        let rest = line.body.trim_start_matches(self.mark);
        // Tracebacks underline with `~~~^^`.
        line.body.len() - rest.len() >= self.length && (self.mark == '`' || rest.trim().is_empty())
    }
}

/// The language in `python linenums='1'`, `{.python}` or `title="x"`, which names none.
fn label(info: &str) -> &str {
    let info = info.trim_start_matches([' ', '\t', '{', '.']);
    let rest = info.trim_start_matches(|c: char| c.is_alphanumeric() || "-_+#".contains(c));
    let word = &info[..info.len() - rest.len()];
    if rest.starts_with('=') && !word.starts_with("py") { "" } else { word }
}
