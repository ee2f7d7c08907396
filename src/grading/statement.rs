//! A top-level statement of a subject or of a copy, with the names that it uses.

use std::collections::BTreeSet;
use std::fmt;

use crate::shell::outline::{self, Form, Hole, Name, Role};
use crate::source::{Diagnostic, DiagnosticKind};
use crate::syntax::{PieceKind, pieces};
use crate::transcript::split;

pub type NameSet = BTreeSet<String>;

/// It holds no tree, so that threads can share it.
#[derive(Clone, Debug)]
pub struct Statement {
    pub code: String,
    pub line: usize,
    pub role: Role,
    pub binds: NameSet,
    /// At once, or when the functions that it defines are called.
    pub reads: NameSet,
    pub calls: NameSet,
    /// The names whose value it may change.
    pub changes: NameSet,
    pub has_command: bool,
    /// What says that it is to be filled in.
    pub hole: Option<Hole>,
    pub flaw: Option<Flaw>,
}

/// A syntax error.
#[derive(Clone, Debug)]
pub struct Flaw {
    pub kind: DiagnosticKind,
    pub line: usize,
    pub message: String,
    pub hint: Option<String>,
}

impl Flaw {
    /// It is Python, which pupitre does not have.
    pub fn is_unsupported(&self) -> bool {
        self.kind == DiagnosticKind::Unsupported
    }
}

/// As the last line of a traceback.
impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let class = match self.kind {
            DiagnosticKind::Indentation => "IndentationError",
            DiagnosticKind::Tab => "TabError",
            DiagnosticKind::Syntax | DiagnosticKind::Unsupported => "SyntaxError",
        };
        write!(f, "{class}: {}", super::quoted(&self.message))
    }
}

impl Statement {
    /// The statements of `code`, which starts at `line`. One that does not parse costs no other.
    pub fn all_of(code: &str, line: usize) -> Vec<Self> {
        let statements = split(code).into_iter().map(|piece| {
            let line = line + piece.offset;
            let flaw = piece.error.map(|error| {
                let before = piece.code.get(..error.span.range().start).unwrap_or_default();
                let Diagnostic { kind, message, hint, .. } = error;
                Flaw { kind, line: line + line_count(before), message, hint }
            });
            Self { flaw, ..Self::new(piece.code, line, piece.outline) }
        });
        statements.collect()
    }

    pub fn new(code: &str, line: usize, outline: outline::Statement) -> Self {
        let outline::Statement { role, form, names, .. } = outline;
        let set = |names: &BTreeSet<Name>| NameSet::from_iter(names.iter().map(Name::to_string));
        let mut reads = &set(&names.reads) | &set(&names.reads_later);
        // The `i` of one loop owes nothing to that of another.
        if role == Role::Other && matches!(words(code).next(), Some("for" | "with" | "try")) {
            reads.retain(|name| !names.binds.contains(&**name));
        }
        let is_refusal = || reads.contains("NotImplementedError").then_some(Hole::Comment);
        // A `pass` among other lines is too weak a sign to make a question of a function.
        let plain = |hole: Option<Hole>| hole.filter(|&hole| hole != Hole::Pass);
        let hole = match form {
            Form::Function { hole, .. } => plain(hole).or_else(is_refusal),
            Form::Class { gap, hole, .. } => plain(hole).or(gap).or_else(is_refusal),
            _ => names.has_hole.then_some(Hole::Dots),
        };
        Self {
            code: code.trim_end().to_owned(),
            line,
            role,
            binds: set(&names.binds),
            reads,
            calls: set(&names.calls),
            changes: set(&names.changes),
            has_command: names.has_command,
            hole,
            flaw: None,
        }
    }

    pub fn has_keyword(&self, keyword: &str) -> bool {
        tokens(&self.code).any(|token| token == (PieceKind::Keyword, keyword))
    }

    /// The function or class that it defines.
    pub fn defined(&self) -> Option<&str> {
        self.binds.first().map(String::as_str).filter(|_| self.role == Role::Definition)
    }

    pub fn is_class(&self) -> bool {
        self.role == Role::Definition
            && words(&self.code).find(|word| matches!(*word, "class" | "def")) == Some("class")
    }

    pub fn is_star_import(&self) -> bool {
        self.role == Role::Import && self.binds.is_empty()
    }

    /// Whether it is `other` again, comments, docstrings and spaces aside.
    pub fn restates(&self, other: &Self) -> bool {
        self.binds == other.binds && tokens(&self.code).eq(tokens(&other.code))
    }

    /// Whether it is `other` with things added.
    pub fn extends(&self, other: &Self) -> bool {
        let mut own = tokens(&self.code);
        self.binds == other.binds && tokens(&other.code).all(|token| own.any(|it| it == token))
    }
}

/// The tokens of any code, without its comments and docstrings.
pub fn tokens(code: &str) -> impl Iterator<Item = (PieceKind, &str)> {
    let all = pieces(code).into_iter().map(|piece| (piece.kind, &code[piece.span.range()]));
    all.filter(|&(kind, text)| {
        kind != PieceKind::Comment && !text.starts_with("\"\"\"") && !text.starts_with("'''")
    })
}

/// What could be names in any text.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

pub fn line_count(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

/// Among `statements`, those that the names in `needed` depend on.
pub fn dependencies(statements: &[&Statement], mut needed: NameSet) -> Vec<bool> {
    let changes: Vec<_> = statements.iter().map(|it| changes_of(it, statements)).collect();
    let mut is_needed = vec![false; statements.len()];
    loop {
        let provides = |index: &usize| {
            let statement = statements[*index];
            !is_needed[*index]
                && (statement.is_star_import()
                    || !statement.binds.is_disjoint(&needed)
                    || !changes[*index].is_disjoint(&needed))
        };
        let found: Vec<_> = (0..statements.len()).filter(provides).collect();
        if found.is_empty() {
            return is_needed;
        }
        for index in found {
            is_needed[index] = true;
            needed.extend(statements[index].reads.iter().cloned());
        }
    }
}

/// What running `statement` may change, itself or through the functions that it calls.
fn changes_of(statement: &Statement, all: &[&Statement]) -> NameSet {
    if statement.role == Role::Definition {
        return NameSet::new();
    }
    let (mut changes, mut reached) = (statement.changes.clone(), statement.calls.clone());
    let mut pending = Vec::from_iter(&statement.calls);
    while let Some(name) = pending.pop() {
        for definition in all.iter().filter(|it| it.defined() == Some(name)) {
            changes.extend(definition.changes.iter().cloned());
            pending.extend(definition.calls.iter().filter(|&name| reached.insert(name.clone())));
        }
    }
    changes
}
