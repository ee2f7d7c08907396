//! Equality, order and membership.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::FromPrimitive;

use super::has_own_protocols;
use super::integer::EXACT_FLOAT;
use crate::runtime::{
    CompareOp, Dict, DictPart, DictView, Error, Heap, Id, Number, Result, Set, Str, Value, Vm,
};

/// The plain comparisons stay this small, since nothing interrupts them.
pub(super) const PLAIN_ITEMS: usize = 16;
pub(super) const PLAIN_DEPTH: u8 = 3;
const PLAIN_BYTES: usize = 4096;
const PLAIN_SEARCH: usize = 128;

/// Whether one of the six orderings holds, without a branch.
#[inline(always)]
fn satisfies(op: CompareOp, order: Ordering) -> bool {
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
fn satisfies_partly(op: CompareOp, order: Option<Ordering>) -> bool {
    order.map_or(op == CompareOp::Ne, |order| satisfies(op, order))
}

/// Exact, even between an integer and a float that are too large for each other.
fn order_numbers(a: Number, b: Number) -> Option<Ordering> {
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

/// The symbol, the special method, and the method that answers for the other operand.
fn spellings(op: CompareOp) -> [&'static str; 3] {
    match op {
        CompareOp::Lt => ["<", "__lt__", "__gt__"],
        CompareOp::Le => ["<=", "__le__", "__ge__"],
        CompareOp::Gt => [">", "__gt__", "__lt__"],
        CompareOp::Ge => [">=", "__ge__", "__le__"],
        CompareOp::Ne => ["!=", "__ne__", "__ne__"],
        _ => ["==", "__eq__", "__eq__"],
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
                (a == b || Str::is_unique(a) || self[a].chars() != self[b].chars())
                    .then_some(a == b)
            }
            (Value::List(a), Value::List(b)) => self[b].is_empty().then(|| self[a].is_empty()),
            _ => None,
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
            _ => self.plain_equal_within(a, b, depth),
        }
    }

    #[inline(always)]
    fn plain_str_equal(&self, a: Id<Str>, b: Id<Str>) -> Option<bool> {
        let read = || (self[a].chars() <= PLAIN_BYTES).then(|| self.str(a) == self.str(b));
        self.shallow_equal(Value::Str(a), Value::Str(b)).or_else(read)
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

    fn plain_items_equal(&self, a: &[Value], b: &[Value], depth: u8) -> Option<bool> {
        if a.len() != b.len() {
            return Some(false);
        }
        let depth = depth.checked_sub(1).filter(|_| a.len() <= PLAIN_ITEMS)?;
        for (&a, &b) in a.iter().zip(b) {
            if !self.plain_item_equal(a, b, depth)? {
                return Some(false);
            }
        }
        Some(true)
    }

    /// The order of two numbers, strings, or short tuples or lists of those.
    #[inline]
    pub fn plain_order(&self, a: Value, b: Value) -> Option<Ordering> {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) => Some(a.cmp(&b)),
            (Value::Str(a), Value::Str(b)) if let Some(order) = Str::order_of_chars(a, b) => {
                Some(order)
            }
            (Value::Str(a), Value::Str(b)) => {
                (self[a].chars() <= PLAIN_BYTES).then(|| self.str(a).cmp(self.str(b)))
            }
            (Value::List(_), Value::List(_)) | (Value::Tuple(_), Value::Tuple(_)) => {
                self.plain_items_order(self.items(a)?, self.items(b)?)
            }
            _ if has_own_protocols(a) || has_own_protocols(b) => None,
            _ => order_numbers(self.as_number(a)?, self.as_number(b)?),
        }
    }

    /// Recurses no deeper than `plain_equal` could see a difference.
    fn plain_items_order(&self, a: &[Value], b: &[Value]) -> Option<Ordering> {
        for (&x, &y) in a.iter().zip(b).take(PLAIN_ITEMS) {
            if !self.plain_equal(x, y)? {
                return if self.items(x).is_some() { None } else { self.plain_order(x, y) };
            }
        }
        (a.len().min(b.len()) <= PLAIN_ITEMS).then(|| a.len().cmp(&b.len()))
    }

    fn plain_contains(&self, container: Value, item: Value) -> Option<bool> {
        match (container, item) {
            (Value::Dict(dict), _) => self.plain_dict_get(dict, item).map(|found| found.is_some()),
            (Value::Set(set) | Value::FrozenSet(set), _) => self.plain_set_contains(set, item),
            (Value::Str(text), Value::Str(part)) if self[text].chars() <= PLAIN_BYTES => {
                Some(contains_text(self.str(text), self.str(part)))
            }
            (Value::Instance(id), _) => self.plain_contains(self.plain_container(id)?, item),
            (Value::Range(range), Value::Int(n)) => Some(self[range].position(n).is_some()),
            _ => {
                for &candidate in
                    self.items(container).filter(|items| items.len() <= PLAIN_SEARCH)?
                {
                    if self.plain_equal(candidate, item)? {
                        return Some(true);
                    }
                }
                Some(false)
            }
        }
    }
}

fn contains_text(text: &str, part: &str) -> bool {
    match *part.as_bytes() {
        [byte] => memchr::memchr(byte, text.as_bytes()).is_some(),
        _ => text.contains(part),
    }
}

impl Vm {
    /// Equality as containers see it: an object is equal to itself.
    #[inline]
    pub fn equal(&mut self, a: Value, b: Value) -> Result<bool> {
        self.plain_equal(a, b).map_or_else(|| self.holds(CompareOp::Eq, a, b), Ok)
    }

    /// The truth of `a op b`.
    #[inline]
    pub fn holds(&mut self, op: CompareOp, a: Value, b: Value) -> Result<bool> {
        let result = self.compare(op, a, b)?;
        self.truth(result)
    }

    /// `a op b`, which a special method may answer with anything.
    pub fn compare(&mut self, op: CompareOp, a: Value, b: Value) -> Result {
        if let Some(truth) = self.quick_compare(op, a, b) {
            return Ok(truth.into());
        }
        if let CompareOp::In | CompareOp::NotIn = op {
            return self.contains(b, a).map(|found| Value::from(found == (op == CompareOp::In)));
        }
        let [symbol, method, reflected] = spellings(op);
        for (receiver, name, other) in [(a, method, b), (b, reflected, a)] {
            if has_own_protocols(receiver)
                && let Some(result) = self.comparison_method(receiver, name, other)?
            {
                return Ok(result);
            }
        }
        match (self.builtin_compare(op, a, b)?, op) {
            (Some(truth), _) => Ok(truth.into()),
            (None, CompareOp::Eq) => Ok(Value::from(a == b)),
            (None, CompareOp::Ne) => Ok(Value::from(a != b)),
            (None, _) => Err(Error::type_error(format!(
                "'{symbol}' not supported between instances of '{}' and '{}'",
                self.type_name(a),
                self.type_name(b)
            ))),
        }
    }

    /// Without `__ne__`, `!=` is the opposite of `__eq__`.
    fn comparison_method(
        &mut self,
        receiver: Value,
        name: &'static str,
        other: Value,
    ) -> Result<Option<Value>> {
        if name != "__ne__" || self.lookup_override(self.class_of(receiver), name).is_some() {
            return self.operator_method(receiver, name, other);
        }
        let equal = self.operator_method(receiver, "__eq__", other)?;
        equal.map(|equal| self.truth(equal).map(|equal| Value::from(!equal))).transpose()
    }

    /// One of the six orderings between core values; `None` if it does not apply.
    pub fn builtin_compare(&mut self, op: CompareOp, a: Value, b: Value) -> Result<Option<bool>> {
        let (a, b) = (self.unwrapped(a), self.unwrapped(b));
        if let (Some(a), Some(b)) = (self.as_number(a), self.as_number(b)) {
            return Ok(Some(satisfies_partly(op, order_numbers(a, b))));
        }
        self.pin(a);
        self.pin(b);
        self.spend(
            self.plain_len(a).filter(|_| matches!(a, Value::Str(_) | Value::Bytes(_))).unwrap_or(0),
        )?;
        let equal = match (a, b) {
            (Value::Str(a), Value::Str(b)) => {
                return Ok(Some(satisfies(op, self.str(a).cmp(self.str(b)))));
            }
            (Value::Bytes(a), Value::Bytes(b)) => {
                return Ok(Some(satisfies(op, self[a].0.cmp(&self[b].0))));
            }
            (Value::List(_), Value::List(_)) | (Value::Tuple(_), Value::Tuple(_)) => {
                return self.nested(|vm| vm.compare_sequences(op, a, b)).map(Some);
            }
            (Value::Set(a) | Value::FrozenSet(a), Value::Set(b) | Value::FrozenSet(b)) => {
                return self.nested(|vm| vm.compare_sets(op, a, b)).map(Some);
            }
            _ if !matches!(op, CompareOp::Eq | CompareOp::Ne) => return Ok(None),
            (Value::Dict(a), Value::Dict(b)) => self.nested(|vm| vm.dicts_equal(a, b))?,
            (Value::Range(a), Value::Range(b)) => self[a].essence() == self[b].essence(),
            (Value::Bound(a), Value::Bound(b)) => self[a] == self[b],
            _ => return Ok(None),
        };
        Ok(Some(equal == (op == CompareOp::Eq)))
    }

    fn item_at(&self, sequence: Value, index: usize) -> Option<Value> {
        self.items(sequence)?.get(index).copied()
    }

    fn compare_sequences(&mut self, op: CompareOp, a: Value, b: Value) -> Result<bool> {
        let is_equality = matches!(op, CompareOp::Eq | CompareOp::Ne);
        let mark = self.pin_mark();
        let mut index =
            if is_equality && self.plain_len(a) != self.plain_len(b) { usize::MAX } else { 0 };
        while let (Some(x), Some(y)) = (self.item_at(a, index), self.item_at(b, index)) {
            self.release(mark, &[x, y]);
            if !self.equal(x, y)? {
                return if is_equality { Ok(op == CompareOp::Ne) } else { self.holds(op, x, y) };
            }
            self.tick()?;
            index += 1;
        }
        Ok(satisfies(op, self.plain_len(a).cmp(&self.plain_len(b))))
    }

    fn compare_sets(&mut self, op: CompareOp, a: Id<Set>, b: Id<Set>) -> Result<bool> {
        if op == CompareOp::Ne {
            return self.compare_sets(CompareOp::Eq, a, b).map(|equal| !equal);
        }
        if !satisfies(op, self[a].len().cmp(&self[b].len())) {
            return Ok(false);
        }
        let (part, whole) =
            if matches!(op, CompareOp::Gt | CompareOp::Ge) { (b, a) } else { (a, b) };
        self.any(Value::Set(part), |vm, item| vm.set_contains(whole, item).map(|found| !found))
            .map(|lacks| !lacks)
    }

    fn dicts_equal(&mut self, a: Id<Dict>, b: Id<Dict>) -> Result<bool> {
        if self[a].len() != self[b].len() {
            return Ok(false);
        }
        let differs = self.any(Value::Dict(a), |vm, key| {
            match (vm.dict_get(a, key)?, vm.dict_get(b, key)?) {
                (Some(mine), Some(theirs)) => vm.equal(mine, theirs).map(|equal| !equal),
                _ => Ok(true),
            }
        });
        differs.map(|differs| !differs)
    }

    /// `item in container`
    pub fn contains(&mut self, container: Value, item: Value) -> Result<bool> {
        if has_own_protocols(container)
            && let Some(found) = self.call_special(container, "__contains__", &[item])?
        {
            return self.truth(found);
        }
        self.builtin_contains(container, item)
    }

    pub fn builtin_contains(&mut self, container: Value, item: Value) -> Result<bool> {
        match (self.unwrapped(container), self.state::<DictView>(container).copied()) {
            (Value::Dict(dict), _) | (_, Some(DictView { dict, part: DictPart::Keys })) => {
                Ok(self.dict_get(dict, item)?.is_some())
            }
            (Value::Set(set) | Value::FrozenSet(set), _) => self.set_contains(set, item),
            (Value::Str(text), _) => {
                self.spend(self[text].chars())?;
                let part = self.as_str(item).ok_or_else(|| {
                    let given = self.type_name(item);
                    Error::type_error(format!(
                        "'in <string>' requires string as left operand, not {given}"
                    ))
                })?;
                Ok(contains_text(self.str(text), part))
            }
            (Value::Bytes(bytes), _) if let Value::Bytes(part) = item => {
                Ok(memchr::memmem::find(&self[bytes].0, &self[part].0).is_some())
            }
            (Value::Range(range), _) if let Some(n) = item.small_int() => {
                Ok(self[range].position(n).is_some())
            }
            (sequence @ (Value::List(_) | Value::Tuple(_)), _) => {
                Ok(self.position(sequence, item, 0)?.is_some())
            }
            _ if self.is_iterable(container) => {
                self.any(container, |vm, candidate| vm.equal(candidate, item))
            }
            _ => Err(Error::type_error(format!(
                "argument of type '{}' is not iterable",
                self.type_name(container)
            ))),
        }
    }

    /// The first place of `item` in a list or tuple, at or after `start`.
    pub fn position(
        &mut self,
        sequence: Value,
        item: Value,
        mut start: usize,
    ) -> Result<Option<usize>> {
        let mark = self.pin_mark();
        while let Some(rest) = self
            .items(sequence)
            .and_then(|items| items.get(start..))
            .filter(|rest| !rest.is_empty())
        {
            let batch = &rest[..rest.len().min(PLAIN_BYTES)];
            let skipped = batch
                .iter()
                .take_while(|&&other| self.plain_equal(other, item) == Some(false))
                .count();
            start += skipped;
            if let Some(&candidate) = batch.get(skipped) {
                self.release(mark, &[candidate]);
                if self.equal(candidate, item)? {
                    return Ok(Some(start));
                }
                start += 1;
            }
            self.spend(8 * (skipped + 1))?;
        }
        Ok(None)
    }
}
