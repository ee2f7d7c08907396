//! The comparisons that run no Python code.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::FromPrimitive;

use crate::runtime::protocol::has_own_protocols;
use crate::runtime::protocol::integer::EXACT_FLOAT;
use crate::runtime::{CompareOp, Heap, Id, Number, Str, Value};

/// The plain comparisons stay this small, since nothing interrupts them.
pub const PLAIN_ITEMS: usize = 256;
pub const PLAIN_DEPTH: u8 = 3;
pub const PLAIN_BYTES: usize = 4096;
/// So few items are read without burning fuel.
const FREE_ITEMS: usize = 16;

/// Whether one of the six orderings holds, without a branch.
#[inline(always)]
pub fn satisfies(op: CompareOp, order: Ordering) -> bool {
    // One bit for each of less, equal and greater.
    let accepted: u8 = match op {
        CompareOp::Eq => 0b010,
        CompareOp::Ne => 0b101,
        CompareOp::Lt => 0b001,
        CompareOp::Le => 0b011,
        CompareOp::Gt => 0b100,
        CompareOp::Ge => 0b110,
        CompareOp::Is => 0b010,
        CompareOp::IsNot => 0b101,
        CompareOp::In | CompareOp::NotIn => 0,
    };
    accepted >> (order as i8 + 1) & 1 != 0
}

#[inline(always)]
pub fn compare_ints(op: CompareOp, a: i64, b: i64) -> bool {
    match op {
        CompareOp::Lt => a < b,
        CompareOp::Le => a <= b,
        CompareOp::Gt => a > b,
        CompareOp::Ge => a >= b,
        CompareOp::Eq | CompareOp::Is => a == b,
        _ => a != b,
    }
}

/// `None` stands for a NaN, which differs from everything.
#[inline(always)]
pub fn satisfies_partly(op: CompareOp, order: Option<Ordering>) -> bool {
    order.map_or(op == CompareOp::Ne, |order| satisfies(op, order))
}

/// Exact, even between an integer and a float that are too large for each other.
pub fn order_numbers(a: Number, b: Number) -> Option<Ordering> {
    let against_float = |n: &BigInt, x: f64| match BigInt::from_f64(x.floor()) {
        Some(floor) => Some(n.cmp(&floor).then(x.floor().total_cmp(&x))),
        None => 0.0.partial_cmp(&x),
    };
    match (a, b) {
        (Number::Int(a), Number::Int(b)) => Some(a.cmp(&b)),
        (Number::Float(a), Number::Float(b)) => a.partial_cmp(&b),
        (Number::Big(a), Number::Big(b)) => Some(a.cmp(b)),
        (Number::Big(a), Number::Int(_)) => Some(a.cmp(&BigInt::ZERO)),
        (Number::Int(a), Number::Float(b)) if a.unsigned_abs() <= EXACT_FLOAT => {
            (a as f64).partial_cmp(&b)
        }
        (Number::Int(a), Number::Float(b)) => against_float(&a.into(), b),
        (Number::Big(a), Number::Float(b)) => against_float(a, b),
        (Number::Int(_) | Number::Float(_), _) => order_numbers(b, a).map(Ordering::reverse),
    }
}

impl Heap {
    #[inline(always)]
    pub fn quick_compare(&self, op: CompareOp, a: Value, b: Value) -> Option<bool> {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) if !matches!(op, CompareOp::In | CompareOp::NotIn) => {
                Some(compare_ints(op, a, b))
            }
            _ => self.plain_compare(op, a, b),
        }
    }

    /// Anything but membership, with two floats seen to first.
    #[inline(always)]
    pub(in crate::runtime) fn plain_ordering(
        &self,
        op: CompareOp,
        a: Value,
        b: Value,
    ) -> Option<bool> {
        match (a, b) {
            (Value::Float(a), Value::Float(b))
                if !matches!(op, CompareOp::Is | CompareOp::IsNot) =>
            {
                Some(satisfies_partly(op, a.get().partial_cmp(&b.get())))
            }
            _ => self.plain_compare(op, a, b),
        }
    }

    #[inline(never)]
    pub(in crate::runtime) fn plain_compare(
        &self,
        op: CompareOp,
        a: Value,
        b: Value,
    ) -> Option<bool> {
        match (op, a, b) {
            (CompareOp::Is, ..) => Some(a == b),
            (CompareOp::IsNot, ..) => Some(a != b),
            (CompareOp::In, ..) => self.plain_contains(b, a),
            (CompareOp::NotIn, ..) => self.plain_contains(b, a).map(|found| !found),
            (_, Value::Float(a), Value::Float(b)) => {
                Some(satisfies_partly(op, a.get().partial_cmp(&b.get())))
            }
            (_, Value::Str(a), Value::Str(b)) if let Some(order) = Str::order_of_chars(a, b) => {
                Some(satisfies(op, order))
            }
            (_, Value::Float(a), Value::Int(b)) if b.unsigned_abs() <= EXACT_FLOAT => {
                Some(satisfies_partly(op, a.get().partial_cmp(&(b as f64))))
            }
            (CompareOp::Eq, ..) => self.plain_equal_within(a, b, PLAIN_DEPTH),
            (CompareOp::Ne, ..) => self.plain_equal_within(a, b, PLAIN_DEPTH).map(|equal| !equal),
            _ => self.plain_order(a, b).map(|order| satisfies(op, order)),
        }
    }

    /// `a == b`, where it takes no more than a look at each.
    #[inline(always)]
    pub(in crate::runtime) fn shallow_equal(&self, a: Value, b: Value) -> Option<bool> {
        if let (Value::Int(a), Value::Int(b)) = (a, b) {
            return Some(a == b);
        }
        match (a, b) {
            (Value::Str(a), Value::Str(b)) => {
                (a == b || Str::is_unique(b) || self[a].chars() != self[b].chars())
                    .then_some(a == b)
            }
            (Value::List(a), Value::List(b)) => self[b].is_empty().then(|| self[a].is_empty()),
            _ => None,
        }
    }

    /// `a == b`
    #[inline(always)]
    pub(in crate::runtime) fn plain_equality(&self, a: Value, b: Value) -> Option<bool> {
        match (a, b) {
            (Value::Str(a), Value::Str(b)) => self.plain_str_equal(a, b),
            (Value::Tuple(a), Value::Tuple(b)) => {
                self.plain_items_equal(&self[a], &self[b], PLAIN_DEPTH)
            }

            _ => self.plain_compare(CompareOp::Eq, a, b),
        }
    }

    /// Equality as containers see it: an object is equal to itself.
    #[inline(always)]
    pub fn plain_equal(&self, a: Value, b: Value) -> Option<bool> {
        self.plain_item_equal(a, b, PLAIN_DEPTH)
    }

    #[inline(always)]
    fn plain_item_equal(&self, a: Value, b: Value, depth: u8) -> Option<bool> {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) => Some(a == b),
            (Value::Str(a), Value::Str(b)) => self.plain_str_equal(a, b),
            _ if a == b => Some(true),
            (Value::Tuple(a), Value::Tuple(b)) => self.plain_items_equal(&self[a], &self[b], depth),
            _ => self.plain_equal_within(a, b, depth),
        }
    }

    #[inline(always)]
    fn plain_str_equal(&self, a: Id<Str>, b: Id<Str>) -> Option<bool> {
        match self.shallow_equal(Value::Str(a), Value::Str(b)) {
            None if self[a].chars() <= PLAIN_BYTES => Some(self.has_same_text(a, b)),
            known => known,
        }
    }

    #[inline]
    fn plain_equal_within(&self, a: Value, b: Value, depth: u8) -> Option<bool> {
        let has_identity_only = |value| match value {
            Value::Instance(id) => self[self[id].class].plain_identity,
            Value::Object(_) | Value::Bound(_) => false,
            _ => true,
        };
        match (a, b) {
            (Value::Str(a), Value::Str(b)) => self.plain_str_equal(a, b),
            (Value::List(_), Value::List(_)) | (Value::Tuple(_), Value::Tuple(_)) => {
                self.plain_items_equal(self.items(a)?, self.items(b)?, depth)
            }
            (Value::Dict(_), Value::Dict(_))
            | (Value::Set(_) | Value::FrozenSet(_), Value::Set(_) | Value::FrozenSet(_))
            | (Value::Bytes(_), Value::Bytes(_))
            | (Value::Range(_), Value::Range(_)) => None,
            _ if !has_identity_only(a) || !has_identity_only(b) => None,
            _ => Some(match (self.as_number(a), self.as_number(b)) {
                (Some(a), Some(b)) => order_numbers(a, b) == Some(Ordering::Equal),
                _ => a == b,
            }),
        }
    }

    /// The depth that is left inside `count` items, if they are few. Rows within rows may be
    /// shared, and so cost far more than they weigh: they are paid for, while there is fuel.
    #[inline(always)]
    pub(in crate::runtime) fn plain_descent(&self, count: usize, depth: u8) -> Option<u8> {
        if depth < PLAIN_DEPTH || count > FREE_ITEMS {
            self.spend(count);
            (self.fuel.get() >= 0).then_some(())?;
        }
        depth.checked_sub(1).filter(|_| count <= PLAIN_ITEMS)
    }

    fn plain_items_equal(&self, a: &[Value], b: &[Value], depth: u8) -> Option<bool> {
        if a.len() != b.len() {
            return Some(false);
        }
        let depth = self.plain_descent(a.len(), depth)?;
        for (&a, &b) in a.iter().zip(b) {
            if !self.plain_item_equal(a, b, depth)? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// The order of two numbers, strings, or short tuples or lists of those.
    #[inline(always)]
    pub fn plain_order(&self, a: Value, b: Value) -> Option<Ordering> {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) => Some(a.cmp(&b)),
            (Value::Str(a), Value::Str(b)) if let Some(order) = Str::order_of_chars(a, b) => {
                Some(order)
            }
            (Value::Tuple(_), Value::Tuple(_)) => {
                self.plain_items_order(self.items(a)?, self.items(b)?)
            }
            _ => self.plain_order_of_any(a, b),
        }
    }

    fn plain_order_of_any(&self, a: Value, b: Value) -> Option<Ordering> {
        match (a, b) {
            (Value::Float(a), Value::Float(b)) => a.get().partial_cmp(&b.get()),
            (Value::Str(a), Value::Str(b)) => {
                (self[a].chars() <= PLAIN_BYTES).then(|| self.str(a).cmp(self.str(b)))
            }
            (Value::List(a), Value::List(b)) => self.plain_items_order(&self[a], &self[b]),
            _ if has_own_protocols(a) || has_own_protocols(b) => None,
            _ => order_numbers(self.as_number(a)?, self.as_number(b)?),
        }
    }

    /// Recurses no deeper than `plain_equal` could see a difference.
    fn plain_items_order(&self, a: &[Value], b: &[Value]) -> Option<Ordering> {
        for (&x, &y) in a.iter().zip(b).take(FREE_ITEMS) {
            if let (Value::Float(x), Value::Float(y)) = (x, y)
                && x.get() != y.get()
                && x != y
            {
                return x.get().partial_cmp(&y.get());
            }
            if !self.plain_equal(x, y)? {
                return if self.items(x).is_some() { None } else { self.plain_order(x, y) };
            }
        }
        (a.len().min(b.len()) <= FREE_ITEMS).then(|| a.len().cmp(&b.len()))
    }
}
