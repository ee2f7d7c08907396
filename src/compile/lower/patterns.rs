//! `match`. A sequence, a mapping or an object is taken apart by a function of the library, which
//! gives a tuple of its parts or `None`. Names are only assigned once the whole pattern has matched.

use std::collections::{BTreeMap, BTreeSet};

use super::{Unit, nth};
use crate::compile::misuse::{Misuse, PatternMisuse};
use crate::compile::{CompareOp, Constant, Cue, Label, Literal, Name, Op, Reg};
use crate::source::Span;
use crate::syntax::ast::{Case, Expr, ExprKind, Pattern, PatternKind};

/// The matching of one pattern.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    subject: Reg,
    failure: Label,
    /// Where the value of each name waits.
    captures: &'a BTreeMap<&'a Name, Reg>,
    /// Whether it may accept everything, which it must not if another pattern comes after it.
    is_last: bool,
}

fn name_of(target: &Expr) -> Option<&Name> {
    if let ExprKind::Name(name) = &target.kind { Some(name) } else { None }
}

impl Unit<'_> {
    pub(super) fn match_statement(&mut self, subject: &Expr, cases: &[Case]) {
        let (subject, end) = (self.push(subject), self.asm.label());
        for (index, case) in cases.iter().enumerate() {
            let (failure, span) = (self.asm.label(), case.pattern.span);
            self.cue(Cue::Statement, span);
            self.scoped(|this| {
                let names: BTreeSet<_> = case.targets().filter_map(name_of).collect();
                let captures = &names.into_iter().map(|name| (name, this.asm.register())).collect();
                let is_last = index + 1 == cases.len() || case.guard.is_some();
                this.pattern(&case.pattern, Attempt { subject, failure, captures, is_last });
                captures.iter().for_each(|(name, &src)| this.store(name, src, span));
            });
            if let Some(guard) = &case.guard {
                self.jump_if(guard, false, failure);
            }
            self.block(&case.body);
            self.asm.jump(end, span);
            self.asm.place(failure);
        }
        self.asm.place(end);
    }

    /// Gives the names that the pattern captures.
    fn pattern(&mut self, pattern: &Pattern, attempt: Attempt) -> BTreeSet<Name> {
        let (span, mut names) = (pattern.span, BTreeSet::new());
        self.scoped(|this| match &pattern.kind {
            PatternKind::Wildcard if attempt.is_last => {}
            PatternKind::Wildcard => this.misuse(PatternMisuse::EarlyWildcard, span),
            PatternKind::Value(value) => {
                let is_singleton =
                    matches!(value.kind, ExprKind::Literal(Literal::None | Literal::Bool(_)));
                let op = if is_singleton { CompareOp::Is } else { CompareOp::Eq };
                let (a, b) = (attempt.subject, this.push(value));
                this.emit(Op::JumpIfCompare { op, a, b, when: false, to: attempt.failure }, span);
            }
            PatternKind::Capture { pattern, target } => {
                let Some(name) = name_of(target) else { return };
                if pattern.kind == PatternKind::Wildcard && !attempt.is_last {
                    this.misuse(PatternMisuse::EarlyCapture(name.clone()), span);
                }
                names = this.pattern(pattern, attempt);
                this.add_names(&mut names, [name.clone()], target.span);
                this.copy(attempt.subject, attempt.captures[name], span);
            }
            PatternKind::Star(inner) => names = this.pattern(inner, attempt),
            PatternKind::Alternatives(choices) => names = this.alternatives(choices, attempt),
            PatternKind::Sequence(items) => {
                let callee = this.sequence_call(items, attempt.subject, span);
                names = this.parts(pattern, callee, attempt);
            }
            PatternKind::Mapping { entries, rest } => {
                let callee = this.mapping_call(entries, rest.is_some(), attempt.subject, span);
                names = this.parts(pattern, callee, attempt);
            }
            PatternKind::Class { class, positional, keywords } => {
                let callee = this.start_call("object", attempt.subject, span);
                this.push(class);
                this.attribute_names(positional.len(), keywords, span);
                names = this.parts(pattern, callee, attempt);
            }
        });
        names
    }

    fn misuse(&mut self, misuse: PatternMisuse, span: Span) {
        self.refuse(Misuse::Pattern(misuse), span);
    }

    fn add_names(
        &mut self,
        names: &mut BTreeSet<Name>,
        more: impl IntoIterator<Item = Name>,
        span: Span,
    ) {
        for name in more {
            if let Some(repeated) = names.replace(name) {
                self.misuse(PatternMisuse::RepeatedName(repeated), span);
            }
        }
    }

    fn alternatives(&mut self, choices: &[Pattern], attempt: Attempt) -> BTreeSet<Name> {
        let (success, mut first_names) = (self.asm.label(), None);
        for (index, choice) in choices.iter().enumerate() {
            let (failure, is_last) =
                (self.asm.label(), attempt.is_last && index + 1 == choices.len());
            let names = self.pattern(choice, Attempt { failure, is_last, ..attempt });
            if *first_names.get_or_insert_with(|| names.clone()) != names {
                self.misuse(PatternMisuse::UnevenAlternatives, choice.span);
            }
            self.asm.jump(success, choice.span);
            self.asm.place(failure);
        }
        self.asm.jump(attempt.failure, choices[0].span);
        self.asm.place(success);
        first_names.unwrap_or_default()
    }

    /// Each function of the library takes the subject, then two more arguments.
    fn start_call(&mut self, function: &str, subject: Reg, span: Span) -> Reg {
        let callee = self.push_imported("_patterns", function, span);
        self.push_copy(subject, span);
        callee
    }

    fn push_constants(&mut self, items: impl IntoIterator<Item = Literal>, span: Span) {
        let dst = self.asm.register();
        self.load_constant(
            Constant::Tuple(items.into_iter().map(Constant::Literal).collect()),
            dst,
            span,
        );
    }

    fn sequence_call(&mut self, items: &[Pattern], subject: Reg, span: Span) -> Reg {
        let mut stars = (0..).zip(items).filter_map(|(at, item)| match &item.kind {
            PatternKind::Star(inner) => {
                Some([Literal::Int(at), Literal::Bool(inner.kind != PatternKind::Wildcard)])
            }
            _ => None,
        });
        let (callee, count) = (self.start_call("sequence", subject, span), self.asm.register());
        self.load_literal(Literal::Int(items.len() as i64), count, span);
        self.push_constants(stars.next().into_iter().flatten(), span);
        if stars.next().is_some() {
            self.misuse(PatternMisuse::SeveralStars, span);
        }
        callee
    }

    fn mapping_call(
        &mut self,
        entries: &[(Expr, Pattern)],
        has_rest: bool,
        subject: Reg,
        span: Span,
    ) -> Reg {
        let callee = self.start_call("mapping", subject, span);
        let [keys, wants_rest] = [(); 2].map(|()| self.asm.register());
        self.emit(Op::BuildList { dst: keys, first: keys, count: 0 }, span);
        for (index, (key, _)) in entries.iter().enumerate().take(super::MAX_REGISTERS) {
            let is_literal = matches!(key.kind, ExprKind::Literal(_));
            if is_literal && entries[..index].iter().any(|(earlier, _)| earlier.kind == key.kind) {
                let written = self.source.excerpt(key.span).replace('"', "'");
                self.misuse(PatternMisuse::RepeatedKey(written), key.span);
            }
            self.expr(key, wants_rest);
            self.emit(Op::Push { collection: keys, src: wants_rest }, span);
        }
        self.load_literal(Literal::Bool(has_rest), wants_rest, span);
        callee
    }

    /// A tuple with `None` for each attribute that is given by position, then the names of the others.
    fn attribute_names(&mut self, positional: usize, keywords: &[(Name, Pattern)], span: Span) {
        let mut seen = BTreeSet::new();
        if let Some((name, pattern)) = keywords.iter().find(|(name, _)| !seen.insert(name)) {
            self.misuse(PatternMisuse::RepeatedAttribute(name.clone()), pattern.span);
        }
        let names = keywords.iter().map(|(name, _)| Literal::Str(name.clone()));
        self.push_constants(std::iter::repeat_n(Literal::None, positional).chain(names), span);
    }

    /// Makes the call, and matches each part that it gives.
    fn parts(&mut self, pattern: &Pattern, callee: Reg, attempt: Attempt) -> BTreeSet<Name> {
        let (parts, span, mut names) = (pattern.parts(), pattern.span, BTreeSet::new());
        self.emit(Op::Call { dst: callee, callee, count: 3 }, span);
        self.emit(Op::JumpIfNone { src: callee, when: true, to: attempt.failure }, span);
        let first = self.asm.registers(parts.len());
        if !parts.is_empty() {
            self.emit(Op::Unpack { first, src: callee, count: parts.len() as u16 }, span);
        }
        for (index, part) in parts.into_iter().enumerate() {
            let more = self
                .pattern(part, Attempt { subject: nth(first, index), is_last: true, ..attempt });
            self.add_names(&mut names, more, part.span);
        }
        names
    }
}
