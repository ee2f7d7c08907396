//! Cuts a document's steps into items, even where the code does not parse.

use std::cell::Cell;

use super::plan::Item;
use crate::shell::Shell;
use crate::shell::indent::is_clause;
use crate::shell::outline::{Name, Names, Outline, Role};
use crate::source::Diagnostic;
use crate::transcript::document::{Definitions, Nesting, first_word, words};
use crate::transcript::example::Example;

/// Where a step stands.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub step: usize,
    pub is_supplied: bool,
}

impl<'d> Place {
    fn item(
        self,
        code: &'d str,
        cell: Option<usize>,
        line: usize,
        role: Role,
        names: Names,
    ) -> Item<'d> {
        Item {
            example: None,
            code,
            cell,
            lines: line..=line + line_count(code.trim_end()),
            step: self.step,
            role,
            names,
            is_repaired: false,
            syntax_error: None,
            flaw: None,
            class: None,
            errors_mentioned: Vec::new(),
            follows_print: false,
            awaits_method: false,
            is_supplied: self.is_supplied,
            has_stalled: Cell::new(false),
        }
    }

    fn unreadable(
        self,
        code: &'d str,
        cell: Option<usize>,
        line: usize,
        error: Diagnostic,
    ) -> Item<'d> {
        let (role, names) = guess(code);
        Item { syntax_error: Some(error), ..self.item(code, cell, line, role, names) }
    }

    pub fn example(self, example: &'d Example, shell: &Shell) -> Item<'d> {
        let Example { code, cell, line, .. } = example;
        let item = match shell.outline(code) {
            Ok(Outline { statements, is_repaired }) => {
                let role = if let [only] = statements.as_slice() { only.role } else { Role::Other };
                let mut names = Names::default();
                statements.into_iter().for_each(|statement| names.merge(statement.names));
                Item { is_repaired, ..self.item(code, *cell, *line, role, names) }
            }
            Err(error) => self.unreadable(code, *cell, *line, error),
        };
        Item { example: Some(example), ..item }
    }

    /// One statement that does not parse must not cost the others.
    pub fn statements(self, block: &'d Definitions) -> Vec<Item<'d>> {
        self.parse(&block.code, block.cell, block.line).unwrap_or_else(|_| {
            let items = chunks(&block.code).into_iter().flat_map(|(offset, code)| {
                let line = block.line + offset;
                self.parse(code, block.cell, line)
                    .unwrap_or_else(|error| vec![self.unreadable(code, block.cell, line, error)])
            });
            items.filter(|item| block.is_labelled || item.role == Role::Definition).collect()
        })
    }

    fn parse(
        self,
        code: &'d str,
        cell: Option<usize>,
        mut line: usize,
    ) -> Result<Vec<Item<'d>>, Diagnostic> {
        let statements = Outline::of_program(code)?.statements;
        let mut counted = 0;
        let items = statements.into_iter().map(|mut statement| {
            // A pupil's class is judged on the methods that it has, even if one is left to fill in.
            statement.names.has_hole &=
                !(self.is_supplied && code[statement.range.clone()].starts_with("class"));
            line += line_count(&code[counted..statement.range.start]);
            counted = statement.range.start;
            let end = end_with_comments(code, statement.range.end, statement.role);
            self.item(
                &code[statement.range.start..end],
                cell,
                line,
                statement.role,
                statement.names,
            )
        });
        Ok(items.collect())
    }
}

fn line_count(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

/// A function's last lines may be comments, and one of them may say that code is missing.
fn end_with_comments(code: &str, end: usize, role: Role) -> usize {
    let lines = code[end..].split_inclusive('\n').enumerate().take_while(|&(index, line)| {
        let is_comment =
            line.trim_start().starts_with('#') && (index == 0 || !line.starts_with('#'));
        role == Role::Definition && (is_comment || line.trim().is_empty())
    });
    end + lines.map(|(_, line)| line.len()).sum::<usize>()
}

/// Cuts code before each line that starts a top-level statement. Gives each part's line offset.
fn chunks(code: &str) -> Vec<(usize, &str)> {
    let mut starts = Vec::new();
    let mut nesting = Nesting::default();
    let mut is_decorated = false;
    let mut offset = 0;
    for (index, line) in code.split_inclusive('\n').enumerate() {
        // A bracket left open by mistake ends at the next definition.
        if !nesting.in_long_string() && matches!(first_word(line), "def" | "class") {
            nesting = Nesting::default();
        }
        let is_top_level =
            !nesting.is_open() && !line.starts_with(|c: char| c.is_whitespace() || c == '#');
        if is_top_level
            && !is_clause(line)
            && !std::mem::replace(&mut is_decorated, line.starts_with('@'))
        {
            starts.push((index, offset));
        }
        nesting.feed(line.trim_end());
        offset += line.len();
    }
    let ends = starts.iter().skip(1).map(|&(_, start)| start).chain([code.len()]);
    starts.iter().zip(ends).map(|(&(line, start), end)| (line, &code[start..end])).collect()
}

/// The names of code that does not parse, from its words alone.
fn guess(code: &str) -> (Role, Names) {
    let mut names = Names::default();
    names.has_hole = ["...", "…", "??", "___"].iter().any(|hole| code.contains(hole));
    let header = code.lines().find(|line| !line.starts_with('@')).unwrap_or(code);
    if matches!(first_word(header), "def" | "class") {
        names.binds.extend(words(header).nth(1).map(Name::from));
        return (Role::Definition, names);
    }
    for line in code.lines().map(str::trim) {
        let target =
            line.split_once('=').map(|(target, _)| target).filter(|target| !target.contains('('));
        names.binds.extend(target.and_then(|target| words(target).next()).map(Name::from));
        names.changes.extend(
            line.split_once('.').and_then(|(object, _)| words(object).last()).map(Name::from),
        );
    }
    (Role::Other, names)
}
