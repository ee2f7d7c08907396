//! Equality and order.

mod membership;
mod plain;

pub use plain::{PLAIN_DEPTH, compare_ints};
use plain::{order_numbers, satisfies, satisfies_partly};

use super::has_own_protocols;
use crate::runtime::{CompareOp, Complaint, Dict, Id, Result, Set, Value, Vm};

/// The symbol, the special method, and the method that answers for the other operand.
#[inline]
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

pub fn comparison_symbol(op: CompareOp) -> &'static str {
    spellings(op)[0]
}

/// The special method of one of the six orderings.
#[inline]
pub fn comparison_method(op: CompareOp) -> Option<&'static str> {
    let is_ordering =
        !matches!(op, CompareOp::In | CompareOp::NotIn | CompareOp::Is | CompareOp::IsNot);
    is_ordering.then(|| spellings(op)[1])
}

impl Vm {
    /// Equality as containers see it: an object is equal to itself.
    #[inline]
    pub fn equal(&mut self, a: Value, b: Value) -> Result<bool> {
        self.pace()?;
        self.plain_equal(a, b).map_or_else(|| self.holds(CompareOp::Eq, a, b), Ok)
    }

    /// The truth of `a op b`.
    #[inline]
    pub fn holds(&mut self, op: CompareOp, a: Value, b: Value) -> Result<bool> {
        let result = match self.shared_comparison(op, a, b) {
            Some(method) => match self.call(method, &[a, b])? {
                Value::NotImplemented => self.compare_once_declined(op, a, b)?,
                answer => answer,
            },
            None => self.compare(op, a, b)?,
        };
        self.truth(result)
    }

    /// The method, written in Python, that compares two instances of one class, as a sort's are.
    #[inline(always)]
    fn shared_comparison(&self, op: CompareOp, a: Value, b: Value) -> Option<Value> {
        let (Value::Instance(left), Value::Instance(right)) = (a, b) else { return None };
        (self[left].class == self[right].class && self.takes_shortcuts()).then_some(())?;
        self.python_method(a, comparison_method(op)?)
    }

    /// `a op b`, which a special method may answer with anything.
    pub fn compare(&mut self, op: CompareOp, a: Value, b: Value) -> Result {
        self.pace()?;
        if (self.takes_shortcuts() || matches!(op, CompareOp::Is | CompareOp::IsNot))
            && let Some(truth) = self.quick_compare(op, a, b)
        {
            return Ok(truth.into());
        }
        if let CompareOp::In | CompareOp::NotIn = op {
            return self.contains(b, a).map(|found| Value::from(found == (op == CompareOp::In)));
        }
        let [_, method, reflected] = spellings(op);
        let (left, right) = (self.class_of(a), self.class_of(b));
        let mut attempts = [(a, method, b), (b, reflected, a)];
        if left != right && self.is_subclass(right, left) {
            attempts.reverse();
        }
        self.compare_by(&attempts, op, a, b)
    }

    /// `a op b`, where the method of `a` was the first to be asked and has declined.
    pub(in crate::runtime) fn compare_once_declined(
        &mut self,
        op: CompareOp,
        a: Value,
        b: Value,
    ) -> Result {
        self.compare_by(&[(b, spellings(op)[2], a)], op, a, b)
    }

    /// Asks these methods, each with its receiver and its argument, then the core types.
    #[inline(always)]
    fn compare_by(
        &mut self,
        attempts: &[(Value, &'static str, Value)],
        op: CompareOp,
        a: Value,
        b: Value,
    ) -> Result {
        for &(receiver, name, other) in attempts {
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
            (None, _) => {
                let (left, right) = (self.class_of(a), self.class_of(b));
                Err(Complaint::Unordered { op, left, right }.into())
            }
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
            _ if let (Some(a), Some(b)) = (self.bytes_of(a), self.bytes_of(b)) => {
                let (order, work) = (a.cmp(b), a.len());
                return self.spend(work).map(|()| Some(satisfies(op, order)));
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
                // `__eq__` may have shortened a list.
                if self.item_at(a, index).and(self.item_at(b, index)).is_none() {
                    break;
                }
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
}
