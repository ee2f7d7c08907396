//! A document as the checker runs it: blocks cut into statements, each with the names it involves.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};

use super::doubt::Doubt;
use super::split::Place;
use crate::shell::Shell;
use crate::shell::outline::{Name, Names, Outline, Role};
use crate::source::{Diagnostic, DiagnosticKind};
use crate::transcript::document::{Cue, Document, Format, Step, words};
use crate::transcript::example::Example;

/// What a comment says where an exercise leaves code out.
const LEFT_TO_THE_PUPIL: [&str; 9] = [
    "indiquez le code",
    "code à écrire",
    "ton code",
    "à compléter",
    "a completer",
    "a compléter",
    "à vous",
    "votre code",
    "todo",
];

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
    /// Why it cannot be trusted as a definition.
    pub flaw: Option<Doubt>,
    /// The class of a method that the page shows on its own.
    pub class: Option<Name>,
    /// The exceptions that the page names between this example and the next.
    pub errors_mentioned: Vec<&'d str>,
    /// Whether the prose just before this example speaks of a `print`.
    pub follows_print: bool,
    /// Whether the prose has asked for a method that the page has not given yet.
    pub awaits_method: bool,
    /// Whether it comes from a document whose definitions win over the page's.
    pub is_supplied: bool,
    /// Set once it has run out of time, so that another run does not wait for it again.
    pub has_stalled: Cell<bool>,
}

pub(super) struct Plan<'d> {
    pub items: Vec<Item<'d>>,
    /// For each name, the items that define it without a hole, in order.
    complete: HashMap<Name, Vec<usize>>,
    /// The same for the functions and classes that have a syntax error.
    broken: HashMap<Name, Vec<usize>>,
    /// Whether the page has commands, and so means pupitre's own `Pile` and verbs.
    pub has_commands: bool,
    pub is_latex: bool,
    /// Whether its prose ever asks the pupil for a method.
    pub asks_for_methods: bool,
    /// The steps that follow a heading, in order.
    headings: Vec<usize>,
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
        items.iter_mut().for_each(|item| item.flaw = item.find_flaw());
        if let Some(page) = page.filter(|page| page.format != Format::Python) {
            let first = items.partition_point(|item| item.is_supplied);
            adopt_methods(&mut items[first..]);
            note_cues(&mut items[first..], page);
            note_extensions(&mut items[first..], page);
        }
        let complete = index_by_name(&items, |item| item.can_be_borrowed());
        let broken = index_by_name(&items, |item| {
            item.role == Role::Definition && matches!(item.flaw, Some(Doubt::Broken(_)))
        });
        let has_commands = items.iter().any(|item| item.names.has_command);
        let is_latex = page.is_some_and(|page| page.format == Format::Latex);
        let cues = page.map_or(&[][..], |page| &page.cues);
        let headings = cues.iter().filter(|(_, cue)| *cue == Cue::Part).map(|cue| cue.0).collect();
        let asks_for_methods = cues.iter().any(|(_, cue)| *cue == Cue::Extension);
        Self { items, complete, broken, has_commands, is_latex, asks_for_methods, headings }
    }

    /// Whether a heading stands between two items of the page.
    pub fn are_apart(&self, first: &Item, second: &Item) -> bool {
        let part = |item: &Item| self.headings.partition_point(|&step| step <= item.step);
        !first.is_supplied && part(first) != part(second)
    }

    /// The first complete definition of `name` after item `position`.
    pub fn later_definition(&self, name: &str, position: usize) -> Option<usize> {
        let definitions = self.complete.get(name)?;
        let later = definitions.get(definitions.partition_point(|&index| index <= position));
        // A `__main__` block is passed over where it stands, so it is still to come.
        later.or(definitions.last().filter(|&&index| self.items[index].role == Role::Main)).copied()
    }

    /// The first definition of `name` among `items` that does not parse.
    pub fn broken_definition(&self, name: &str, items: Range<usize>) -> Option<&Item<'d>> {
        let definitions = self.broken.get(name)?;
        let index = definitions.get(definitions.partition_point(|&index| index < items.start))?;
        items.contains(index).then(|| &self.items[*index])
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

fn index_by_name(items: &[Item], is_kept: impl Fn(&Item) -> bool) -> HashMap<Name, Vec<usize>> {
    let mut by_name: HashMap<Name, Vec<usize>> = HashMap::new();
    for (index, item) in items.iter().enumerate().filter(|(_, item)| is_kept(item)) {
        item.names
            .binds
            .iter()
            .for_each(|name| by_name.entry(name.clone()).or_default().push(index));
    }
    by_name
}

/// A course shows a class, then "adds" methods to it in blocks of their own.
fn adopt_methods(items: &mut [Item]) {
    let mut class = None;
    for item in items.iter_mut().filter(|item| item.is_definition_block()) {
        match words(item.code).take(3).collect::<Vec<_>>()[..] {
            ["class", ..] => class = item.names.binds.first().cloned(),
            ["def", _, "self"] => item.class.clone_from(&class),
            _ => {}
        }
    }
}

fn note_cues<'d>(items: &mut [Item<'d>], page: &'d Document) {
    let mut examples: Vec<&mut Item> =
        items.iter_mut().filter(|item| item.example.is_some()).collect();
    for (step, cue) in &page.cues {
        let before = examples.partition_point(|item| item.step < *step);
        match (cue, examples.split_at_mut(before)) {
            (Cue::Error(class), ([.., previous], _)) => previous.errors_mentioned.push(class),
            (Cue::Print, (_, [next, ..])) if next.step == *step => next.follows_print = true,
            _ => {}
        }
    }
}

fn note_extensions(items: &mut [Item], page: &Document) {
    let mut cues = page.cues.iter().peekable();
    let mut awaits_method = false;
    for item in items {
        while let Some((_, cue)) = cues.next_if(|(step, _)| *step <= item.step) {
            awaits_method = *cue == Cue::Extension || awaits_method && *cue != Cue::Part;
        }
        awaits_method &= !item.is_definition_block();
        item.awaits_method = awaits_method;
    }
}

/// Whether a definition has a blank other than `...`.
pub(super) fn is_left_to_the_pupil(code: &str, names: &Names) -> bool {
    let mut comments = code.lines().filter_map(|line| Some(line.split_once('#')?.1.to_lowercase()));
    let only_returns = code.trim_end().strip_suffix("return").is_some_and(|start| {
        let outline = Outline::of_program(&format!("{start}pass"));
        outline.is_ok_and(|outline| outline.statements.iter().any(|s| s.names.has_empty_function))
    });
    let lines = || code.lines().map(str::trim).filter(|line| !line.is_empty());
    let only_asserts = lines()
        .zip(lines().skip(1))
        .any(|(first, next)| first.starts_with("assert ") && next == "pass");
    names.has_empty_function
        || only_returns
        || only_asserts
        || code.starts_with("def") && code.contains("raise NotImplementedError")
        || comments.any(|comment| stands_for_code(&comment))
}

fn stands_for_code(comment: &str) -> bool {
    let is_dots = comment.contains("...") && comment.trim().chars().all(|c| c == '.');
    is_dots || LEFT_TO_THE_PUPIL.iter().any(|words| comment.contains(words))
}

impl Item<'_> {
    /// Whether it is a `def` or a `class` without a prompt.
    pub fn is_definition_block(&self) -> bool {
        self.role == Role::Definition && self.example.is_none()
    }

    fn find_flaw(&self) -> Option<Doubt> {
        let is_stub = self.example.is_none()
            && !self.is_supplied
            && is_left_to_the_pupil(self.code, &self.names);
        match &self.syntax_error {
            Some(error) if error.kind == DiagnosticKind::Unsupported => {
                Some(Doubt::Unsupported(error.message.clone()))
            }
            _ if self.names.has_hole || is_stub => Some(Doubt::Hole),
            Some(error) => Some(Doubt::Broken(format!("SyntaxError: {}", error.message))),
            None => None,
        }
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
        defines && self.flaw.is_none() && !self.example.is_some_and(Example::is_skipped)
    }
}
