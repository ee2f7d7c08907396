//! LaTeX: its listings, its headings, and the words of its prose.

mod listing;
mod syntax;

use listing::{Escapes, Listing, Setup};
use syntax::{Arguments, without_comment};

use super::block::{IncludeKind, UnreadCause};
use super::builder::Builder;
use super::language::Language;
use super::line::{self, Line};
use crate::transcript::example::Writing;

const SECTIONS: [&str; 5] = ["chapter", "section", "subsection", "subsubsection", "paragraph"];
/// How far the arguments of a command are followed.
const MAX_ARGUMENT_LINES: usize = 60;
const MAX_ARGUMENT_BYTES: usize = 4096;
/// How many commands are looked at on one line.
const MAX_COMMANDS: usize = 16;

pub(super) fn read(text: &str, page: &mut Builder) {
    let all = page.lines(text);
    let mut reader = Reader { page, setup: Setup::new() };
    let mut lines = all.as_slice();
    while let Some(first) = lines.first() {
        let taken = reader.command(lines).unwrap_or_else(|| reader.sentence(first));
        lines = &lines[taken.min(lines.len())..];
    }
}

struct Reader<'b> {
    page: &'b mut Builder,
    setup: Setup,
}

impl Reader<'_> {
    fn sentence(&mut self, line: &Line) -> usize {
        let is_comment = line.body.starts_with('%');
        let text = syntax::plain(cut(without_comment(line.body)), true);
        if is_comment {
            self.page.pass_over([*line], UnreadCause::Comment);
        } else {
            let shown = Line::new(line.number, text.trim_start_matches('`'), line.end);
            self.page.pass_over([shown], UnreadCause::OutsideListing);
            self.page.sentences(&[Line::new(line.number, &text, line.end)]);
        }
        1
    }

    /// Obeys the first command that matters on the first line, and returns how many lines it takes.
    fn command(&mut self, lines: &[Line]) -> Option<usize> {
        let first = &lines[0];
        without_comment(first.body).match_indices('\\').take(MAX_COMMANDS).find_map(|(at, _)| {
            let (name, rest) = syntax::command(without_comment(cut(&first.body[at + 1..])));
            if name == "begin" {
                let (name, rest) = rest.strip_prefix('{')?.split_once('}')?;
                return self.environment(name, rest, lines);
            }
            if let Some(arity) = Setup::arity(name) {
                let text = with_next_lines(rest, lines);
                let arguments = Arguments::of(&text, arity);
                self.setup.apply(name, &arguments);
                return Some(lines_taken(&text, &arguments));
            }
            if let Some((kind, arity)) = include_of(name) {
                self.page.include(first, Arguments::of(rest, arity).required.get(arity - 1)?, kind);
                return Some(1);
            }
            let level = SECTIONS.iter().position(|&section| section == name);
            if level.is_none() && !is_exercise(name) {
                return None;
            }
            self.heading(first, level.map(|level| level as u8 + 1), name, rest);
            Some(1)
        })
    }

    fn heading(&mut self, line: &Line, level: Option<u8>, name: &str, rest: &str) {
        let title = syntax::plain(rest, true);
        let title = if level.is_some() { title } else { format!("{name} {title}") };
        self.page.heading(line, level, &title);
    }

    fn environment(&mut self, name: &str, rest: &str, lines: &[Line]) -> Option<usize> {
        if is_exercise(name) {
            self.heading(&lines[0], None, name, rest);
            return rest.find("\\begin{").is_none().then_some(1);
        }
        let text = with_next_lines(rest, lines);
        let arguments = Arguments::of(&text, Setup::environment_arity(name));
        let start = lines_taken(&text, &arguments);
        let closing = format!("\\end{{{name}}}");
        if rest.contains(&closing) {
            return None;
        }
        let content = &lines[start..];
        if name == "comment" {
            let inside = line::until(content, &closing);
            self.page.pass_over(inside.iter().copied(), UnreadCause::Comment);
            return Some(start + inside.len());
        }
        let mut listing = self
            .setup
            .listing(name, &arguments)
            .or_else(|| listing_by_content(content, &closing))?;
        let inside = line::until(content, &closing);
        // The page's own frame round a listing is no listing itself.
        if inside.first().is_some_and(|line| line.body.starts_with("\\begin{"))
            && !name.to_lowercase().contains("verbatim")
        {
            return None;
        }
        // Pygments has cut the code into macros: its source is elsewhere.
        if inside.iter().any(|line| line.body.contains("\\PY{") || line.body.contains("\\PYG{")) {
            listing.language = Language::Other;
        }
        if listing.escapes == Escapes::Nowhere {
            self.page.fence(&inside, listing.language);
        } else {
            let texts: Vec<String> =
                inside.iter().map(|line| listing.show(&line.whole())).collect();
            let shown = line::showing(&inside, &texts);
            self.page.written(Writing::Guarded, |page| page.fence(&shown, listing.language));
        }
        Some(start + inside.len())
    }
}

/// An environment that another file defines is a listing if it holds prompts or a function, and
/// no LaTeX.
fn listing_by_content(lines: &[Line], closing: &str) -> Option<Listing> {
    let is_latex = |line: &Line| line.body.starts_with('\\') || line.body.ends_with("\\\\");
    let end = lines.iter().position(|line| is_latex(line) || line.body.contains("\\begin{"))?;
    let is_code = |line: &Line| {
        line.prompt().is_some() || line.body.starts_with("def ") && line.body.ends_with(':')
    };
    (lines[end].body.starts_with(closing) && lines[..end].iter().any(is_code))
        .then_some(Listing { language: Language::Unknown, escapes: Escapes::Nowhere })
}

fn is_exercise(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with("exer") || matches!(name.as_str(), "exo" | "question")
}

/// The kind of an include, and which of its arguments is the file.
fn include_of(command: &str) -> Option<(IncludeKind, usize)> {
    match command {
        "input" | "include" | "subfile" => Some((IncludeKind::Latex, 1)),
        "inputminted" | "inputpygments" => Some((IncludeKind::Listing, 2)),
        "lstinputlisting" | "verbatiminput" | "VerbatimInput" | "PitonInputFile" => {
            Some((IncludeKind::Listing, 1))
        }
        _ => None,
    }
}

fn cut(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_ARGUMENT_BYTES)]
}

/// `rest` of the first line, and the next lines, over which arguments may run.
fn with_next_lines(rest: &str, lines: &[Line]) -> String {
    let mut text = rest.to_owned();
    for line in lines.iter().skip(1).take(MAX_ARGUMENT_LINES) {
        if text.len() > MAX_ARGUMENT_BYTES {
            break;
        }
        text.extend(["\n", without_comment(cut(line.body))]);
    }
    text
}

fn lines_taken(text: &str, arguments: &Arguments) -> usize {
    1 + text[..arguments.length].matches('\n').count()
}
