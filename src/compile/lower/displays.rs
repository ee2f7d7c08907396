//! Lists, tuples, sets, dicts and f-strings. However long they are, they take few registers.

use super::Unit;
use crate::compile::{Constant, Literal, Name, Op, Reg, fold};
use crate::source::Span;
use crate::syntax::ast::{DictItem, Expr, ExprKind, FStringPart};

/// From this length, copying a constant tuple takes fewer ops than loading each item.
const LONG_LIST: usize = 4;
/// From this length, CPython builds a set of constants from a frozen one.
const LONG_SET: usize = 3;
/// The most strings that one op joins.
const JOIN_WIDTH: usize = 16;

pub fn is_starred(item: &Expr) -> bool {
    matches!(item.kind, ExprKind::Starred(_))
}

impl Unit<'_> {
    /// Computes `items` into consecutive registers, unless they are too many or some are starred.
    fn push_all(&mut self, items: &[Expr]) -> Option<(Reg, u16)> {
        if !self.asm.has_room_for(items.len()) || items.iter().any(is_starred) {
            return None;
        }
        let first = self.asm.next_register();
        for item in items {
            self.push(item);
        }
        Some((first, items.len() as u16))
    }

    pub(super) fn empty_list(&mut self, dst: Reg, span: Span) {
        self.emit(Op::BuildList { dst, first: dst, count: 0 }, span);
    }

    pub(super) fn tuple(&mut self, items: &[Expr], dst: Reg, span: Span) {
        if let Some((first, count)) = self.push_all(items) {
            return self.emit(Op::BuildTuple { dst, first, count }, span);
        }
        let src = self.scratch_for(dst);
        self.list(items, src, span);
        self.emit(Op::ListToTuple { dst, src }, span);
    }

    pub(super) fn list(&mut self, items: &[Expr], dst: Reg, span: Span) {
        if items.len() >= LONG_LIST
            && let Some(constants) = fold::constants(items)
        {
            return self.in_steps(dst, span, |this, collection| {
                let src = this.asm.register();
                this.load_constant(Constant::Tuple(constants), src, span);
                this.empty_list(collection, span);
                this.emit(Op::Extend { collection, src }, span);
            });
        }
        match self.push_all(items) {
            Some((_, 0)) => self.empty_list(dst, span),
            Some((first, count)) => self.emit(Op::BuildList { dst, first, count }, span),
            None => self.in_steps(dst, span, |this, list| {
                this.empty_list(list, span);
                items.iter().for_each(|item| this.add_item(list, item));
            }),
        }
    }

    pub(super) fn set(&mut self, items: &[Expr], dst: Reg, span: Span) {
        if items.len() >= LONG_SET
            && let Some(constants) = fold::constants(items)
        {
            let items = self.pools.constant(Constant::FrozenSet(constants));
            return self.emit(Op::BuildConstantSet { dst, items }, span);
        }
        self.in_steps(dst, span, |this, set| {
            this.emit(Op::BuildSet { dst: set }, span);
            items.iter().for_each(|item| this.add_item(set, item));
        });
    }

    pub(super) fn dict(&mut self, items: &[DictItem], dst: Reg, span: Span) {
        self.in_steps(dst, span, |this, dict| {
            this.emit(Op::BuildDict { dst: dict }, span);
            let is_pair = |item: &DictItem| matches!(item, DictItem::Pair(..));
            for run in items.chunk_by(|a, b| is_pair(a) && is_pair(b)) {
                this.scoped(|this| this.add_entries(dict, run));
            }
        });
    }

    /// As in CPython, a few pairs are all computed before any key is hashed.
    fn add_entries(&mut self, dict: Reg, items: &[DictItem]) {
        let can_wait = self.asm.has_room_for(2 * items.len());
        let mut waiting = Vec::new();
        for item in items {
            match item {
                DictItem::Pair(key, value) if can_wait => {
                    waiting.push((self.operand(key), self.operand(value), key.span));
                }
                DictItem::Pair(key, value) => self.add_pair(dict, key, value),
                DictItem::Spread(other) => self.add_all(dict, other),
            }
        }
        for (index, src, span) in waiting {
            self.emit(Op::SetItem { object: dict, index, src }, span);
        }
    }

    pub(super) fn add_item(&mut self, collection: Reg, item: &Expr) {
        if let ExprKind::Starred(items) = &item.kind {
            return self.add_all(collection, items);
        }
        let src = self.scoped(|this| this.operand(item));
        self.emit(Op::Push { collection, src }, item.span);
    }

    pub(super) fn add_all(&mut self, collection: Reg, items: &Expr) {
        let src = self.scoped(|this| this.operand(items));
        self.emit(Op::Extend { collection, src }, items.span);
    }

    pub(super) fn add_pair(&mut self, dict: Reg, key: &Expr, value: &Expr) {
        let (index, src) = self.scoped(|this| (this.operand(key), this.operand(value)));
        self.emit(Op::SetItem { object: dict, index, src }, key.span);
    }

    pub(super) fn set_entry(&mut self, dict: Reg, key: Name, src: Reg, span: Span) {
        let index = self.scoped(|this| this.text(key, span));
        self.emit(Op::SetItem { object: dict, index, src }, span);
    }

    /// As [`Self::operand_for`], for something that is only searched or walked: a list or a set of
    /// constants can then be immutable, and built once.
    pub(super) fn items_for(&mut self, expr: &Expr, scratch: Reg) -> Reg {
        let frozen = match &expr.kind {
            ExprKind::List(items) => fold::constants(items).map(Constant::Tuple),
            ExprKind::Set(items) => fold::constants(items).map(Constant::FrozenSet),
            _ => None,
        };
        let Some(frozen) = frozen else { return self.operand_for(expr, scratch) };
        self.load_constant(frozen, scratch, expr.span);
        scratch
    }

    pub(super) fn fstring(&mut self, parts: &[FStringPart], dst: Reg, span: Span) {
        self.scoped(|this| match parts {
            [] => this.load_literal(Literal::Str("".into()), dst, span),
            [FStringPart::Text(text)] => this.load_literal(Literal::Str(text.clone()), dst, span),
            [FStringPart::Field { value, conversion, spec }] => {
                let src = this.operand_for(value, dst);
                let spec = (!spec.is_empty()).then(|| this.push_fstring(spec, span));
                this.emit(Op::Format { dst, src, spec, conversion: *conversion }, value.span);
            }
            _ => {
                let first = this.asm.next_register();
                let groups = parts.chunks(parts.len().div_ceil(JOIN_WIDTH));
                let count = groups.len() as u16;
                for group in groups {
                    this.push_fstring(group, span);
                }
                this.emit(Op::BuildString { dst, first, count }, span);
            }
        });
    }

    fn push_fstring(&mut self, parts: &[FStringPart], span: Span) -> Reg {
        let dst = self.asm.register();
        self.fstring(parts, dst, span);
        dst
    }
}
