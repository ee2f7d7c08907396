//! A subject: what it gives the copies, what it asks of them, and the tests that say so.

mod claims;
mod comparisons;
mod entries;
mod questions;
mod wanted;

use std::collections::BTreeMap;

pub use claims::{Channel, Claim, Shown};
use entries::{Entry, Page};
pub use questions::Question;
pub use wanted::Context;

use super::statement::{NameSet, Statement, words};
use crate::shell::Shell;
use crate::shell::outline::{Hole, Role};
use crate::transcript::{Document, Place};

pub struct Subject {
    pub items: Vec<Item>,
    pub questions: Vec<Question>,
    /// The functions, classes and variables that a copy must define.
    pub wanted: NameSet,
    /// Those among them whose answer the subject holds. It is never run.
    pub answered: NameSet,
    /// If it has none, its `enfiler(f, 1)` is a function for the pupil to write.
    pub has_commands: bool,
    /// All its sentences and all its code.
    pub text: String,
    pub paragraphs: Vec<String>,
    /// The names that it uses and that nobody defines, each with the reason.
    unknown: BTreeMap<String, String>,
}

pub struct Item {
    pub place: Place,
    pub statement: Statement,
    /// What is run in its place.
    pub runnable: String,
    pub question: usize,
    pub claim: Option<Claim>,
    pub part: Part,
    /// The wanted names that it depends on, even through variables.
    pub sources: NameSet,
    /// The model gives something else.
    pub is_disputed: bool,
    is_draft: bool,
}

/// The part that a statement plays.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// A piece of the skeleton, or of the answer.
    Draft,
    /// A definition or an import, run once before the copy is loaded.
    Helper,
    /// It owes nothing to the copy: it is run before it, and again in its turn.
    Data,
    /// It earns nothing, but later tests may depend on it.
    Setup,
    /// A claim that holds or not whatever the copy.
    Illustration,
    Test,
    /// A claim that no copy could meet, and why, in French.
    SetAside(String),
}

impl Subject {
    pub fn read(document: &Document, shell: &Shell, context: &Context) -> Self {
        let mut page = Page::read(document, shell);
        let code = page.entries.iter().map(|entry| &entry.statement.code);
        let text =
            Vec::from_iter(page.paragraphs.iter().chain(code).map(String::as_str)).join("\n");
        let lacking = wanted::resolve_imports(&mut page.entries, context);
        let wanted = wanted::undefined(&page.entries, context);
        let claims = claims::claims(&page);
        let items = Vec::from_iter(page.entries.into_iter().zip(claims).map(Item::new));
        let has_commands = items.iter().any(|item| item.statement.has_command);
        let is_known = |name: &String| {
            wanted.contains(name)
                || name == "_"
                || name.starts_with("__")
                || has_commands
                || shell.builtin(name).is_some()
                || items.iter().any(|item| !item.is_draft && item.statement.binds.contains(name))
        };
        let reads = items.iter().flat_map(|item| &item.statement.reads);
        let unknown = reads.filter(|name| !is_known(name)).map(|name| {
            let lacked = lacking.get(name).map(|it| format!("le module {it} est introuvable"));
            (name.clone(), lacked.unwrap_or_else(|| format!("le sujet ne définit pas {name}")))
        });
        let mut subject = Self {
            unknown: unknown.collect(),
            items,
            questions: page.questions.all,
            wanted,
            answered: NameSet::new(),
            has_commands,
            text,
            paragraphs: page.paragraphs,
        };
        subject.cast();
        subject.ask_for(subject.answers_held(context));
        subject
    }

    /// Asks for names that the subject defines itself.
    pub fn ask_for(&mut self, names: NameSet) {
        self.answered.extend(names.difference(&self.wanted).cloned());
        self.wanted.extend(names);
        self.cast();
    }

    /// The definitions that are answers rather than helpers: those that come after their examples,
    /// and those without which a question, or the whole subject, would have no test.
    fn answers_held(&self, context: &Context) -> NameSet {
        let mut answers = NameSet::new();
        for (index, item) in self.playing(&Part::Illustration) {
            let is_only =
                self.tests().all(|(_, test)| item.question > 0 && test.question != item.question);
            let is_later = |name: &String| {
                self.items[..index].iter().all(|item| !item.statement.binds.contains(name))
            };
            let shown = self.helpers_shown(index).into_iter();
            let shown = shown.filter(|name| context.defined.contains(name));
            answers.extend(shown.filter(|name| is_only || is_later(name)));
            // A subject may ask for a `max` of the pupil's own.
            let builtins = item.statement.calls.iter().filter(|name| (context.is_python)(name));
            answers.extend(
                builtins.filter(|name| is_only && context.defined.contains(*name)).cloned(),
            );
        }
        answers
    }

    /// The helpers that the item at `index` is about: those that it calls, or else those that made
    /// its variables.
    pub fn helpers_shown(&self, index: usize) -> NameSet {
        let is_helper = |name: &&String| {
            self.playing(&Part::Helper).any(|(_, item)| item.statement.binds.contains(*name))
        };
        let mut variables = self.items[index].statement.reads.clone();
        for Item { statement, .. } in self.items[..=index].iter().rev() {
            let touches = |names: &NameSet| !names.is_disjoint(&variables);
            let is_relevant = std::ptr::eq(statement, &self.items[index].statement)
                || statement.defined().is_none()
                    && (touches(&statement.binds) || touches(&statement.changes));
            if is_relevant {
                let called = NameSet::from_iter(statement.calls.iter().filter(is_helper).cloned());
                if !called.is_empty() {
                    return self.outermost(called);
                }
                variables.extend(statement.reads.iter().cloned());
            }
        }
        NameSet::new()
    }

    /// In `taille(Noeud(1))`, the class only makes the data.
    fn outermost(&self, called: NameSet) -> NameSet {
        let is_class = |name: &String| self.definition(name).is_some_and(Statement::is_class);
        let functions = NameSet::from_iter(called.iter().filter(|it| !is_class(it)).cloned());
        if functions.is_empty() { called } else { functions }
    }

    /// Gives each item its part.
    fn cast(&mut self) {
        let mut sources: BTreeMap<String, NameSet> =
            self.wanted.iter().map(|name| (name.clone(), NameSet::from([name.clone()]))).collect();
        let mut unknown = self.unknown.clone();
        let is_bound_once = |name: &String| {
            self.items.iter().filter(|item| item.statement.binds.contains(name)).count() == 1
        };
        let once = Vec::from_iter(
            self.items.iter().map(|it| it.statement.binds.iter().all(is_bound_once)),
        );
        let classes = self.wanted.iter().filter(|name| name.starts_with(char::is_uppercase));
        let objects = NameSet::from_iter(classes.cloned());
        for (item, is_once) in self.items.iter_mut().zip(once) {
            let Statement { reads, binds, changes, role, flaw, .. } = &item.statement;
            let read = reads.iter().filter_map(|name| sources.get(name));
            item.sources = read.flatten().cloned().collect();
            // A command does not name its object.
            if self.has_commands && item.is_command() {
                item.sources.extend(objects.iter().cloned());
            }
            let gap = flaw.as_ref().map(|_| "ce n'est pas du Python correct".to_owned());
            let gap = gap.or_else(|| reads.iter().find_map(|name| unknown.get(name).cloned()));
            let defines = matches!(role, Role::Definition | Role::Import);
            item.part = match (&item.claim, &gap) {
                _ if item.is_draft
                    || defines && binds.iter().any(|it| self.wanted.contains(it)) =>
                {
                    Part::Draft
                }
                (None, _)
                    if defines
                        && is_once
                        && (item.sources.is_empty() || !item.statement.is_class()) =>
                {
                    Part::Helper
                }
                (None, _) if item.sources.is_empty() && binds.is_disjoint(&self.wanted) => {
                    Part::Data
                }
                (None, _) => Part::Setup,
                (Some(_), Some(gap)) => Part::SetAside(gap.clone()),
                (Some(_), None) if item.sources.is_empty() => Part::Illustration,
                (Some(_), None) => Part::Test,
            };
            if item.part == Part::Draft {
                continue;
            }
            for name in binds {
                sources.insert(name.clone(), item.sources.clone());
                match &gap {
                    Some(gap) if !defines => unknown.insert(name.clone(), gap.clone()),
                    _ => unknown.remove(name),
                };
            }
            for name in changes.iter().filter(|_| !defines) {
                sources.entry(name.clone()).or_default().extend(item.sources.iter().cloned());
            }
        }
    }

    /// The items that play this part, with their indices.
    pub fn playing(&self, part: &Part) -> impl Iterator<Item = (usize, &Item)> {
        self.items.iter().enumerate().filter(move |(_, item)| item.part == *part)
    }

    pub fn tests(&self) -> impl Iterator<Item = (usize, &Item)> {
        self.playing(&Part::Test)
    }

    /// The last definition of `name`, whole or not.
    pub fn definition(&self, name: &str) -> Option<&Statement> {
        self.items.iter().map(|item| &item.statement).rfind(|it| it.defined() == Some(name))
    }

    /// Whether a copy's statement is still the skeleton, holes and all.
    pub fn is_untouched(&self, statement: &Statement) -> bool {
        let is_empty = statement.hole == Some(Hole::Empty) && !statement.is_class();
        statement.hole.is_some_and(|hole| hole != Hole::Comment)
            && statement.binds.iter().any(|name| self.wanted.contains(name))
            && (is_empty || self.items.iter().any(|item| statement.restates(&item.statement)))
    }

    pub fn mentions(&self, name: &str) -> bool {
        words(&self.text).any(|word| word == name)
    }
}

impl Item {
    fn new((entry, claim): (Entry, Option<Claim>)) -> Self {
        let is_draft = wanted::is_draft(&entry);
        let Entry { place, statement, question, .. } = entry;
        let decides = claim.is_some() || !statement.is_class() && statement.has_keyword("assert");
        let runnable =
            if decides { comparisons::judged(&statement.code) } else { statement.code.clone() };
        let sources = NameSet::new();
        Self {
            place,
            statement,
            runnable,
            question,
            claim,
            part: Part::Draft,
            sources,
            is_disputed: false,
            is_draft,
        }
    }

    /// Whether it is a command, or a name alone, which may be one.
    fn is_command(&self) -> bool {
        let Statement { has_command, code, .. } = &self.statement;
        *has_command || words(code).eq([code.as_str()])
    }

    /// Whether it shows what earlier statements have done, and runs nothing of the copy's itself.
    pub fn only_looks(&self) -> bool {
        let Statement { calls, changes, .. } = &self.statement;
        calls.is_disjoint(&self.sources) && changes.is_empty() && !self.statement.has_command
    }

    /// The wanted names that it tests: those that it calls, or else those that made its variables.
    pub fn targets(&self) -> NameSet {
        let called = &self.statement.calls & &self.sources;
        if called.is_empty() { self.sources.clone() } else { called }
    }
}
