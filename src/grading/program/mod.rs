//! A pupil's code, or the teacher's own answer: its files, and which of their statements to run.
//!
//! A program is loaded statement by statement, so that a mistake costs only what depends on it.
//! Each file has its own variables, as it had when the pupil ran it.

mod notebook;
mod script;

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering};

pub use script::Script;

use super::bench::{Bench, Halt, Spot};
use super::statement::{Flaw, NameSet, Statement, dependencies};
use crate::shell::observe::Scope;
use crate::shell::outline::Role;
use crate::source::SourceFile;

const TEST_RUNNERS: [&str; 3] = ["doctest", "testmod", "unittest"];
/// What a statement does with these cannot be told from its names.
const OPAQUE: [&str; 4] = ["exec", "globals", "sys", "setrecursionlimit"];

const PRINT: &str = "print(";
const MUTE: &str = "(lambda *valeurs, **options: None)(";

pub struct Program {
    /// The one that defines most of what is wanted comes last, and wins.
    pub scripts: Vec<Script>,
    /// For each statement of each script.
    parts: Vec<Vec<Part>>,
}

struct Part {
    purpose: Purpose,
    /// It is not given a second time limit.
    has_stalled: AtomicBool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A definition, or something that the wanted names depend on.
    Answer,
    /// The author's own trials, and whatever else the answer can do without.
    Trial,
    /// It does not parse, or it is a skeleton that was left as it was.
    None,
}

/// A statement that failed while a program was loaded.
#[derive(Clone, Debug)]
pub struct Problem {
    pub spot: Spot,
    pub halt: Halt,
    /// The names that it should have given: `None` for an `import *`, which may give any.
    pub binds: Option<NameSet>,
}

impl Program {
    /// `is_untouched` tells a statement that is still the subject's skeleton.
    pub fn new(
        mut scripts: Vec<Script>,
        wanted: &NameSet,
        is_untouched: impl Fn(&Statement) -> bool,
    ) -> Self {
        let is_void = |statement: &Statement| statement.flaw.is_some() || is_untouched(statement);
        scripts.sort_by_key(|script| {
            let kept = script.statements.iter().filter(|statement| !is_void(statement));
            kept.filter_map(Statement::defined).filter(|&name| wanted.contains(name)).count()
        });
        let all: Vec<_> = scripts.iter().flat_map(|script| &script.statements).collect();
        let mut is_needed = dependencies(&all, wanted.clone()).into_iter();
        let mut part = |statement: &Statement| {
            let is_needed = is_needed.next().unwrap_or_default();
            let purpose = match statement.role {
                _ if is_void(statement) => Purpose::None,
                Role::Definition | Role::Import => Purpose::Answer,
                _ if is_trial(statement, wanted) => Purpose::Trial,
                _ if is_needed || reads_any(statement, &OPAQUE) => Purpose::Answer,
                _ => Purpose::Trial,
            };
            Part { purpose, has_stalled: AtomicBool::new(false) }
        };
        let parts =
            scripts.iter().map(|it| it.statements.iter().map(&mut part).collect()).collect();
        Self { scripts, parts }
    }

    /// Each statement, with the index of its script.
    pub fn statements(&self, purpose: Purpose) -> impl Iterator<Item = (usize, &Statement)> {
        let scripts = self.scripts.iter().zip(&self.parts).enumerate();
        scripts.flat_map(move |(index, (script, parts))| {
            let all = script.statements.iter().zip(parts);
            all.filter(move |(_, part)| part.purpose == purpose).map(move |(it, _)| (index, it))
        })
    }

    /// The statement that gives `name` its value. A definition beats another file's import of it.
    pub fn provider(&self, name: &str) -> Option<(usize, &Statement)> {
        let binding = self.statements(Purpose::Answer).filter(|(_, it)| it.binds.contains(name));
        binding.max_by_key(|(_, statement)| statement.role == Role::Definition)
    }

    /// Where `name` is defined, even if the definition cannot run.
    pub fn spot_of(&self, name: &str) -> Option<Spot> {
        let void = || self.statements(Purpose::None).find(|(_, it)| it.binds.contains(name));
        let (script, statement) = self.provider(name).or_else(void)?;
        Some(self.spot(script, statement.line))
    }

    /// The syntax errors, each with its statement.
    pub fn flaws(&self) -> impl Iterator<Item = (Spot, &Flaw, &Statement)> {
        self.statements(Purpose::None).filter_map(|(script, statement)| {
            let flaw = statement.flaw.as_ref()?;
            Some((self.spot(script, flaw.line), flaw, statement))
        })
    }

    fn spot(&self, script: usize, line: usize) -> Spot {
        Spot { file: self.scripts[script].name.clone(), line }
    }

    pub fn script(&self, file: &str) -> Option<&Script> {
        self.scripts.iter().find(|script| script.name == file)
    }

    /// `spot`, as the pupil would look for it.
    pub fn place(&self, Spot { file, line }: &Spot) -> String {
        let place = self.script(file).map_or_else(|| format!("ligne {line}"), |it| it.place(*line));
        let is_only = self.scripts.len() == 1 && self.script(file).is_some();
        format!("{place} de {}", if is_only { "la copie".into() } else { super::quoted(file) })
    }

    /// One scope for each script. Hints know the names of the last.
    pub fn scopes(&self, bench: &mut Bench) -> Vec<Scope> {
        let others = (1..self.scripts.len()).map(|_| bench.shell().new_scope());
        others.chain([Scope::MAIN]).collect()
    }

    /// The lines on which the answer prints.
    pub fn prints(&self) -> Vec<Spot> {
        let lines = self.statements(Purpose::Answer).flat_map(|(script, statement)| {
            let printing =
                (statement.line..).zip(statement.code.lines()).filter(|(_, it)| it.contains(PRINT));
            printing.map(move |(line, _)| self.spot(script, line))
        });
        lines.collect()
    }

    /// Runs the statements that serve one of these purposes. The `muted` lines print nothing.
    pub fn load(
        &self,
        bench: &mut Bench,
        scopes: &[Scope],
        purposes: &[Purpose],
        muted: &[Spot],
    ) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut limit = bench.limit;
        for index in self.order() {
            let script = &self.scripts[index];
            bench.shell().enter(scopes[index]);
            for (statement, part) in script.statements.iter().zip(&self.parts[index]) {
                if !purposes.contains(&part.purpose) || is_program(statement) {
                    continue;
                }
                let lines = (statement.line..).zip(statement.code.split_inclusive('\n')).map(
                    |(line, text)| {
                        let is_muted =
                            muted.iter().any(|it| it.line == line && it.file == script.name);
                        if is_muted { text.replace(PRINT, MUTE).into() } else { Cow::from(text) }
                    },
                );
                let code = SourceFile::new(&script.name, String::from_iter(lines));
                let halt = if part.has_stalled.load(Ordering::Relaxed) {
                    Some(Halt::Stalled)
                } else {
                    bench.load(SourceFile { first_line: statement.line, ..code }, limit)
                };
                let Some(halt) = halt else { continue };
                if halt.is_endless() {
                    part.has_stalled.store(true, Ordering::Relaxed);
                    limit = bench.impatient();
                }
                let spot = halt.exception().and_then(|exception| exception.spot.clone());
                problems.push(Problem {
                    spot: spot.unwrap_or_else(|| self.spot(index, statement.line)),
                    halt,
                    binds: (!statement.is_star_import()).then(|| statement.binds.clone()),
                });
            }
        }
        problems
    }

    /// The scripts, those that others lean on first.
    fn order(&self) -> Vec<usize> {
        let users = |script: &Script| {
            let uses = |other: &&Script| {
                let mut reads = other.statements.iter().flat_map(|statement| &statement.reads);
                reads.any(|name| script.binds(name) && !other.binds(name))
            };
            self.scripts.iter().filter(uses).count()
        };
        let mut order = Vec::from_iter(0..self.scripts.len());
        if order.len() > 1 {
            order.sort_by_cached_key(|&index| Reverse(users(&self.scripts[index])));
        }
        order
    }
}

impl Problem {
    /// Whether it is why `halt` happened later.
    pub fn explains(&self, halt: &Halt) -> bool {
        halt.undefined().is_some_and(|name| self.binds.as_ref().is_none_or(|it| it.contains(name)))
    }
}

fn reads_any(statement: &Statement, names: &[&str]) -> bool {
    names.iter().any(|&name| statement.reads.contains(name))
}

/// What starts the file's own program or test suite, which is never run.
fn is_program(statement: &Statement) -> bool {
    statement.role == Role::Main
        || statement.role == Role::Other && reads_any(statement, &TEST_RUNNERS)
}

/// Whether it tries the answer out, whatever else it seems to touch: `somme = somme(t)` must not
/// cost the pupil the function.
fn is_trial(statement: &Statement, wanted: &NameSet) -> bool {
    let overwrites = |name| statement.calls.contains(name) && wanted.contains(name);
    statement.code.starts_with("assert ")
        || statement.code.starts_with(PRINT)
        || statement.binds.iter().any(overwrites)
}
