//! The part of the tree that `match` adds.

use super::ast::{Block, Expr, Name};
use crate::source::Span;

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Block,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PatternKind {
    /// `_`
    Wildcard,
    /// A literal, or a dotted name.
    Value(Expr),
    /// `pattern as target`, where the target is a name. A lone name is `_ as name`.
    Capture {
        pattern: Box<Pattern>,
        target: Expr,
    },
    /// `*rest` or `*_`, in a sequence.
    Star(Box<Pattern>),
    Alternatives(Vec<Pattern>),
    Sequence(Vec<Pattern>),
    Mapping {
        entries: Vec<(Expr, Pattern)>,
        rest: Option<Box<Pattern>>,
    },
    Class {
        class: Expr,
        positional: Vec<Pattern>,
        keywords: Vec<(Name, Pattern)>,
    },
}

impl Case {
    /// What it evaluates: its guard, and the values, keys and classes of its pattern.
    pub fn values(&self) -> impl Iterator<Item = &Expr> {
        let own = self.pattern.descendants().flat_map(|pattern| match &pattern.kind {
            PatternKind::Value(value) | PatternKind::Class { class: value, .. } => vec![value],
            PatternKind::Mapping { entries, .. } => entries.iter().map(|(key, _)| key).collect(),
            _ => Vec::new(),
        });
        own.chain(&self.guard)
    }

    /// The names that it assigns.
    pub fn targets(&self) -> impl Iterator<Item = &Expr> {
        self.pattern.descendants().filter_map(|pattern| match &pattern.kind {
            PatternKind::Capture { target, .. } => Some(target),
            _ => None,
        })
    }
}

impl Pattern {
    /// The patterns directly inside it, in order.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.kind {
            PatternKind::Wildcard | PatternKind::Value(_) => Vec::new(),
            PatternKind::Capture { pattern, .. } | PatternKind::Star(pattern) => vec![pattern],
            PatternKind::Alternatives(parts) | PatternKind::Sequence(parts) => {
                parts.iter().collect()
            }
            PatternKind::Mapping { entries, rest } => {
                entries.iter().map(|(_, value)| value).chain(rest.as_deref()).collect()
            }
            PatternKind::Class { positional, keywords, .. } => {
                positional.iter().chain(keywords.iter().map(|(_, value)| value)).collect()
            }
        }
    }

    fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let pattern = pending.pop()?;
            pending.extend(pattern.parts().into_iter().rev());
            Some(pattern)
        })
    }
}
