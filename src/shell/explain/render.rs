//! How a report looks. Whatever comes from the user goes through a filter on its way in.

use std::ptr;

use annotate_snippets::renderer::{AnsiColor, Style as Ink};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::calls::{Row, fold};
use super::is_users;
use crate::runtime::{CodeKind, Exception, Step, Vm};
use crate::shell::{Raised, Style};
use crate::source::{SourceFile, Span, escape_controls, fit_to_width, is_terminal_control};

const WIDTH: usize = 80;
const MIN_WIDTH: usize = 30;
const MAX_MESSAGE_CHARS: usize = 2000;
const VALUES_INDENT: &str = "  ";

const FAINT: Ink = Ink::new().dimmed();
const ALARM: Ink = AnsiColor::Red.on_default().bold();
const HELP: Ink = AnsiColor::Cyan.on_default().bold();

pub struct Page {
    style: Style,
    /// The width of the terminal. Without one, no line is broken, for scripts to find.
    columns: Option<usize>,
    text: String,
}

/// Somewhere in a source, and the function that it is in.
#[derive(Clone, Copy)]
struct Place<'a> {
    source: &'a SourceFile,
    span: Span,
    function: Option<&'a str>,
}

impl<'a> From<&'a Step> for Place<'a> {
    fn from(Step { code, span, .. }: &'a Step) -> Self {
        let function = (code.kind != CodeKind::Module && !code.is_deferred())
            .then(|| code.qualified_name.rsplit("<locals>.").next())
            .flatten();
        Self { source: &code.source, span: *span, function }
    }
}

impl PartialEq for Place<'_> {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.source, other.source) && self.span == other.span
    }
}

impl Page {
    pub fn new(vm: &mut Vm, style: Style) -> Self {
        let columns = vm.host().terminal().map(|terminal| terminal.size().0.into());
        Self { style, columns, text: String::new() }
    }

    /// How much of a line of code is shown.
    fn width(&self) -> usize {
        self.columns.map_or(WIDTH, |columns| columns.clamp(MIN_WIDTH, WIDTH))
    }

    pub fn finish(self) -> String {
        self.text
    }

    /// One line, of which the start is in `ink`.
    fn line(&mut self, ink: Ink, start: &str, rest: &str) {
        let ink = if self.style == Style::Coloured { ink } else { Ink::new() };
        let line = format!("{ink}{}{ink:#}{}\n", escape_controls(start), escape_controls(rest));
        self.text += &fit_to_width(&line, self.columns);
    }

    /// The calls, then the place.
    pub fn story(&mut self, vm: &Vm, exception: &Exception) {
        let steps = exception.steps.iter().rev().filter(|step| is_users(vm, step));
        let mut places: Vec<Place> = Vec::new();
        for step in steps {
            // The `f(x)` of `trace f(x)` stands for its command.
            places.pop_if(|_| step.code.is_deferred());
            places.push(step.into());
        }
        let flaw = exception.syntax.as_ref();
        places.extend(flaw.map(|(source, flaw)| Place { source, span: flaw.span, function: None }));
        let Some((&last, calls)) = places.split_last() else { return };
        if !calls.is_empty() {
            self.line(FAINT, "Appels en cours, du premier au dernier :", "");
            fold(calls).into_iter().for_each(|row| self.row(row));
        }
        self.snippet(last);
    }

    fn row(&mut self, row: Row<Place>) {
        let note = match row {
            Row::Call(place) => return self.call(place),
            Row::Repeat { period: 1, times } => format!("cet appel se répète encore {times} fois"),
            Row::Repeat { period, times } => {
                format!("ces {period} appels se répètent encore {times} fois")
            }
            Row::Omitted(count) => format!("{count} autres appels"),
        };
        self.line(FAINT, &format!("  … {note}"), "");
    }

    fn call(&mut self, Place { source, span, function }: Place) {
        const MIN_CODE_CHARS: usize = 30;
        let line = source.line(span);
        let function = function.map(|name| format!(", dans {name}")).unwrap_or_default();
        let place = format!("  {}:{}{function} : ", source.name, line.number);
        let room = self.width().saturating_sub(place.chars().count() + 1).max(MIN_CODE_CHARS);
        self.line(FAINT, &place, &cropped(line.text.trim(), room));
    }

    /// The line, with the place underlined as far as the line goes.
    fn snippet(&mut self, Place { source, span, function }: Place) {
        let line = source.line(span);
        let floor = |offset: u32| {
            line.text.floor_char_boundary((offset as usize).saturating_sub(line.start))
        };
        let (start, end) = (floor(span.start), floor(span.end.max(span.start)));
        let [before, marked, after] =
            [&line.text[..start], &line.text[start..end], &line.text[end..]]
                .map(|text| text.replace(is_terminal_control, "\u{fffd}"));
        // The renderer crops a line to the width, but only after measuring all of it.
        let [marked, after] = [marked, after].map(|text| cropped(&text, MAX_MESSAGE_CHARS));
        let mark = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
        let snippet = Snippet::source([before, marked, after].concat())
            .path(Some(escape_controls(&source.name)).filter(|name| !name.starts_with("<entrée")))
            .line_start(line.number)
            .annotation(mark.label(function.map(|name| format!("dans {name}"))));
        let renderer =
            if self.style == Style::Coloured { Renderer::styled() } else { Renderer::plain() };
        self.text += &renderer
            .term_width(self.width())
            .render(&[Group::with_level(Level::ERROR).element(snippet)]);
        self.text.push('\n');
    }

    pub fn room_for_values(&self) -> usize {
        self.width() - VALUES_INDENT.len() - 1
    }

    pub fn values(&mut self, lines: &[String]) {
        lines.iter().for_each(|line| self.line(Ink::new(), VALUES_INDENT, line));
    }

    pub fn exception(&mut self, raised: &Raised) {
        let line = cropped(&raised.to_string(), MAX_MESSAGE_CHARS);
        let (class, message) = line.split_at(line.find(':').unwrap_or(line.len()));
        self.line(ALARM, class, message);
    }

    pub fn transition(&mut self, sentence: &str) {
        self.text.push('\n');
        self.line(FAINT, sentence, "\n");
    }

    pub fn hint(&mut self, hint: Option<String>) {
        if let Some(hint) = hint {
            self.line(HELP, "Aide : ", &cropped(&hint, MAX_MESSAGE_CHARS));
        }
    }
}

fn cropped(text: &str, max_chars: usize) -> String {
    text.char_indices()
        .nth(max_chars)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
