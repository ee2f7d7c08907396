//! A document as the checker runs it: blocks cut into statements, each with the names it involves.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::doubt::Doubt;
use crate::shell::Shell;
use crate::shell::outline::{Name, Names, Outline, Role};
use crate::source::{Diagnostic, DiagnosticKind};
use crate::transcript::document::{Block, Document, Nesting, Step, first_word, is_clause};
use crate::transcript::example::Example;

/// What a comment says where an exercise leaves code out.
const LEFT_TO_THE_PUPIL: [&str; 6] =
    ["à compléter", "a completer", "a compléter", "à vous", "votre code", "todo"];

/// One top-level statement of a block, or one example.
pub(super) struct Item<'d> {
    pub example: Option<&'d Example>,
    pub code: &'d str,
    pub cell: Option<usize>,
    pub lines: RangeInclusive<usize>,
    /// The same for all the statements of one block.
    pub step: usize,
    pub role: Role,
    pub names: Names,
    pub is_repaired: bool,
    pub syntax_error: Option<Diagnostic>,
    /// Whether it comes from a document whose definitions win over the page's.
    pub is_supplied: bool,
    /// Set once it has run out of time, so that another run does not wait for it again.
    pub has_stalled: Cell<bool>,
}

pub(super) struct Plan<'d> {
    pub items: Vec<Item<'d>>,
    /// For each name, the items that define it without a hole, in order.
    complete: HashMap<Name, Vec<usize>>,
    /// Whether the page has commands, and so means pupitre's own `Pile` and verbs.
    pub has_commands: bool,
}

impl<'d> Plan<'d> {
    /// `shell` knows the verbs that examples may use.
    pub fn new(supplied: &'d [Document], page: Option<&'d Document>, shell: &Shell) -> Self {
        let mut items = Vec::new();
        for (document, is_supplied) in
            supplied.iter().map(|d| (d, true)).chain(page.map(|d| (d, false)))
        {
            for (step, content) in document.steps().iter().enumerate() {
                let place = Place { step, is_supplied };
                match content {
                    Step::Definitions(block) => items.extend(place.statements(block)),
                    Step::Example(example) => {
                        let item = place.example(example, shell);
                        items.extend(
                            Some(item).filter(|item| !is_supplied || item.role == Role::Definition),
                        );
                    }
                }
            }
        }
        let mut complete: HashMap<Name, Vec<usize>> = HashMap::new();
        for (index, item) in items.iter().enumerate().filter(|(_, item)| item.can_be_borrowed()) {
            item.names
                .binds
                .iter()
                .for_each(|name| complete.entry(name.clone()).or_default().push(index));
        }
        let has_commands = items.iter().any(|item| item.names.has_command);
        Self { items, complete, has_commands }
    }

    /// The first complete definition of `name` after item `position`.
    pub fn later_definition(&self, name: &str, position: usize) -> Option<usize> {
        let definitions = self.complete.get(name)?;
        let later = definitions.get(definitions.partition_point(|&index| index <= position));
        // A `__main__` block is passed over where it stands, so it is still to come.
        later.or(definitions.last().filter(|&&index| self.items[index].role == Role::Main)).copied()
    }

    /// The function or class whose docstring holds the example at `position`.
    pub fn owner(&self, position: usize, statements: &[usize]) -> Option<usize> {
        let example = &self.items[position];
        let line = example.lines.start();
        let before = statements.partition_point(|&index| self.items[index].lines.start() <= line);
        let index = *statements.get(before.checked_sub(1)?)?;
        let item = &self.items[index];
        (item.role == Role::Definition && item.cell == example.cell && item.lines.contains(line))
            .then_some(index)
    }
}

impl Item<'_> {
    /// Why this statement cannot be trusted as a definition.
    pub fn flaw(&self) -> Option<Doubt> {
        let is_stub = self.example.is_none() && !self.is_supplied && self.is_left_to_the_pupil();
        match &self.syntax_error {
            Some(error) if error.kind == DiagnosticKind::Unsupported => {
                Some(Doubt::Unsupported(error.message.clone()))
            }
            _ if self.names.has_hole || is_stub => Some(Doubt::Hole),
            Some(error) => Some(Doubt::Broken(format!("SyntaxError: {}", error.message))),
            None => None,
        }
    }

    fn is_left_to_the_pupil(&self) -> bool {
        let mut comments =
            self.code.lines().filter_map(|line| Some(line.split_once('#')?.1.to_lowercase()));
        self.names.has_empty_function
            || comments.any(|comment| LEFT_TO_THE_PUPIL.iter().any(|words| comment.contains(words)))
    }

    /// Whether an earlier example may use it. The variables of later examples are their own.
    fn can_be_borrowed(&self) -> bool {
        let defines = match self.role {
            Role::Definition | Role::Import => true,
            Role::Assignment => {
                self.example.is_none() && self.names.binds.is_disjoint(&self.names.reads)
            }
            Role::Main => self.example.is_none(),
            Role::Other => false,
        };
        defines && self.flaw().is_none() && !self.example.is_some_and(Example::is_skipped)
    }
}

#[derive(Clone, Copy)]
struct Place {
    step: usize,
    is_supplied: bool,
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

    fn example(self, example: &'d Example, shell: &Shell) -> Item<'d> {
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
    fn statements(self, block: &'d Block) -> Vec<Item<'d>> {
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
    fn words(text: &str) -> impl Iterator<Item = Name> {
        text.split(|c: char| !c.is_alphanumeric() && c != '_')
            .filter(|word| !word.is_empty())
            .map(Name::from)
    }
    let mut names = Names::default();
    names.has_hole = ["...", "…", "??", "___"].iter().any(|hole| code.contains(hole));
    let header = code.lines().find(|line| !line.starts_with('@')).unwrap_or(code);
    if matches!(first_word(header), "def" | "class") {
        names.binds.extend(words(header).nth(1));
        return (Role::Definition, names);
    }
    for line in code.lines().map(str::trim) {
        let target =
            line.split_once('=').map(|(target, _)| target).filter(|target| !target.contains('('));
        names.binds.extend(target.and_then(|target| words(target).next()));
        names.changes.extend(line.split_once('.').and_then(|(object, _)| words(object).last()));
    }
    (Role::Other, names)
}
