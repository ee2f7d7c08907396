//! What the cases of a `match` evaluate and assign.

use super::ast::{Case, Expr, Pattern, PatternKind};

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
