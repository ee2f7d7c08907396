//! Unary and binary operators: numbers, sequences, then special methods.

use super::{QUICK_ITEMS, float, has_own_protocols, integer};
use crate::compile::Assignment;
use crate::runtime::vm::SMALL_ALLOCATION;
use crate::runtime::{
    BinaryOp, Complaint, Complex, Error, Heap, Number, Result, UnaryOp, VALUE_BYTES, Value, Vm,
    clamped_size,
};

/// The symbol of an operator, then its plain, reflected and in-place methods.
#[inline]
fn spellings(op: BinaryOp) -> [&'static str; 4] {
    macro_rules! named {
        ($symbol:literal, $name:literal) => {
            [
                $symbol,
                concat!("__", $name, "__"),
                concat!("__r", $name, "__"),
                concat!("__i", $name, "__"),
            ]
        };
    }
    match op {
        BinaryOp::Add => named!("+", "add"),
        BinaryOp::Sub => named!("-", "sub"),
        BinaryOp::Mul => named!("*", "mul"),
        BinaryOp::MatMul => named!("@", "matmul"),
        BinaryOp::Div => named!("/", "truediv"),
        BinaryOp::FloorDiv => named!("//", "floordiv"),
        BinaryOp::Mod => named!("%", "mod"),
        BinaryOp::Pow => named!("**", "pow"),
        BinaryOp::Shl => named!("<<", "lshift"),
        BinaryOp::Shr => named!(">>", "rshift"),
        BinaryOp::BitAnd => named!("&", "and"),
        BinaryOp::BitOr => named!("|", "or"),
        BinaryOp::BitXor => named!("^", "xor"),
    }
}

#[inline(always)]
pub fn quick_number(op: BinaryOp, a: Value, b: Value) -> Option<Value> {
    if let (Value::Int(a), Value::Int(b)) = (a, b) {
        return integer::small(op, a, b);
    }
    match (a, b) {
        (Value::Float(a), Value::Float(b)) => float::small(op, a.get(), b.get()),
        (Value::Float(a), Value::Int(b)) => float::small(op, a.get(), b as f64),
        (Value::Int(a), Value::Float(b)) => float::small(op, a as f64, b.get()),
        _ => None,
    }
}

impl Heap {
    /// `a + b`, for two lists, tuples or strings that are not large.
    #[inline(never)]
    pub(in crate::runtime) fn quick_concat(
        &mut self,
        a: Value,
        b: Value,
        mode: Assignment,
    ) -> Option<Value> {
        match (a, b, mode) {
            (Value::List(_), Value::List(_), Assignment::Plain)
            | (Value::Tuple(_), Value::Tuple(_), _)
            | (Value::Str(_), Value::Str(_), _) => {
                (self.concat_bytes(a, b)? <= SMALL_ALLOCATION).then(|| self.concatenate(a, b))?
            }
            _ => None,
        }
    }

    /// What [`quick_number`] leaves, on values of the core types that are not large.
    #[inline(always)]
    pub(in crate::runtime) fn quick_binary(
        &mut self,
        op: BinaryOp,
        a: Value,
        b: Value,
        mode: Assignment,
    ) -> Option<Value> {
        use Value::{BigInt, False, Float, Int, List, Str, True};
        match (op, a, b) {
            (_, Int(_) | BigInt(_), Int(_) | BigInt(_)) => self.quick_wide(op, a, b),
            (BinaryOp::Add, List(list), _) if mode == Assignment::InPlace => {
                self.quick_extend(list, b).map(|()| a)
            }
            (BinaryOp::Add, ..) if let Some(bytes) = self.concat_bytes(a, b) => {
                (bytes <= SMALL_ALLOCATION).then(|| self.concatenate(a, b))?
            }
            (_, List(_), _) if mode == Assignment::InPlace => None,
            (BinaryOp::Mul, sequence @ (List(_) | Str(_)), Int(times))
            | (BinaryOp::Mul, Int(times), sequence @ (List(_) | Str(_))) => {
                self.quick_repeat(sequence, clamped_size(times))
            }
            (BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul, ..)
                if matches!((a, b), (True | False, _) | (_, True | False)) =>
            {
                let as_number = |value: Value| value.small_int().map_or(value, Int);
                quick_number(op, as_number(a), as_number(b))
            }
            (BinaryOp::FloorDiv | BinaryOp::Mod, Int(_) | Float(_), Int(_) | Float(_)) => {
                let [a, b] = [a, b].map(|value| self.as_number(value)?.to_float().ok());
                float::binary(op, a?, b?).ok()?
            }
            _ => None,
        }
    }

    fn quick_repeat(&mut self, sequence: Value, times: usize) -> Option<Value> {
        let count = self.plain_len(sequence)?.max(1).saturating_mul(times);
        (count <= QUICK_ITEMS).then_some(())?;
        match sequence {
            Value::Str(_) if times == 1 => Some(sequence),
            Value::Str(id) => self.add_text_with(|heap, text| {
                text.extend(std::iter::repeat_n(heap.str(id), times));
                Some(())
            }),
            Value::List(id) => {
                Some(Value::List(self.add_list_with(count, |heap, items| match **heap[id] {
                    [only] => items.resize(times, only),
                    ref unit => (0..times).for_each(|_| items.extend_from_slice(unit)),
                })))
            }
            _ => None,
        }
    }

    /// How much `a + b` allocates, if they are sequences of one type.
    #[inline(always)]
    fn concat_bytes(&self, a: Value, b: Value) -> Option<usize> {
        match (a, b) {
            (Value::Str(a), Value::Str(b)) => Some(self.concat_cost(a, b)),
            (Value::Bytes(a), Value::Bytes(b)) => Some(self[a].0.len() + self[b].0.len()),
            (Value::List(_), Value::List(_)) | (Value::Tuple(_), Value::Tuple(_)) => {
                Some((self.plain_len(a)? + self.plain_len(b)?) * VALUE_BYTES)
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn concatenate(&mut self, a: Value, b: Value) -> Option<Value> {
        Some(match (a, b) {
            (Value::Str(a), Value::Str(b)) => Value::Str(self.concat(a, b)),
            (Value::List(a), Value::List(b)) => {
                Value::List(self.add_list_from([a, b].map(|list| (list, 0..self[list].len()))))
            }
            (Value::Tuple(a), Value::Tuple(b)) => Value::Tuple(self.add_tuple_sum([a, b])),
            (Value::Bytes(a), Value::Bytes(b)) => {
                Value::Bytes(self.add(crate::runtime::Bytes([&*self[a].0, &self[b].0].concat())))
            }
            _ => return None,
        })
    }
}

impl Vm {
    #[inline]
    pub fn binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Result {
        match quick_number(op, a, b).filter(|_| self.takes_shortcuts()) {
            Some(result) => Ok(result),
            None => self
                .try_binary(op, a, b)?
                .ok_or_else(|| self.unsupported_operands(op, Assignment::Plain, a, b)),
        }
    }

    /// `a op= b`
    pub fn binary_in_place(&mut self, op: BinaryOp, a: Value, b: Value) -> Result {
        if !matches!(
            a,
            Value::Int(_) | Value::BigInt(_) | Value::Float(_) | Value::Str(_) | Value::List(_)
        ) && let Some(result) = self.operator_method(a, spellings(op)[3], b)?
        {
            return Ok(result);
        }
        self.builtin_in_place(op, a, b)
    }

    pub fn builtin_in_place(&mut self, op: BinaryOp, a: Value, b: Value) -> Result {
        match (op, self.unwrapped(a)) {
            (BinaryOp::Add, Value::List(list)) => self.extend(list, b).map(|()| a),
            (BinaryOp::Mul, Value::List(list)) => {
                let repeated = self.binary(op, Value::List(list), b)?;
                let repeated = self.expect_list(repeated)?;
                self[list].0 = std::mem::take(&mut self[repeated].0);
                Ok(a)
            }
            _ => self
                .try_binary(op, a, b)?
                .ok_or_else(|| self.unsupported_operands(op, Assignment::InPlace, a, b)),
        }
    }

    fn try_binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Result<Option<Value>> {
        self.pace()?;
        let is_custom = has_own_protocols(a) || has_own_protocols(b);
        if !is_custom && let Some(result) = self.builtin_binary(op, a, b)? {
            return Ok(Some(result));
        }
        let [_, plain, reflected, _] = spellings(op);
        let (left, right) = (self.class_of(a), self.class_of(b));
        let mut attempts = [(a, plain, b), (b, reflected, a)];
        if self.is_subclass(right, left)
            && self.lookup_override(right, reflected) != self.lookup_override(left, reflected)
        {
            attempts.reverse();
        }
        for (receiver, name, other) in attempts.into_iter().take(if left == right { 1 } else { 2 })
        {
            if let Some(result) = self.operator_method(receiver, name, other)? {
                return Ok(Some(result));
            }
        }
        if is_custom { self.builtin_binary(op, a, b) } else { Ok(None) }
    }

    /// `a op b`, where the method of `a` was the first to be asked and has declined.
    pub(in crate::runtime) fn binary_once_declined(
        &mut self,
        op: BinaryOp,
        mode: Assignment,
        a: Value,
        b: Value,
    ) -> Result {
        if self.class_of(a) != self.class_of(b)
            && let Some(result) = self.operator_method(b, binary_methods(op)[1], a)?
        {
            return Ok(result);
        }
        self.builtin_binary(op, a, b)?.ok_or_else(|| self.unsupported_operands(op, mode, a, b))
    }

    /// `None` if there is no such method, or if it answers `NotImplemented`.
    pub(super) fn operator_method(
        &mut self,
        receiver: Value,
        name: &'static str,
        other: Value,
    ) -> Result<Option<Value>> {
        let result = self.call_special(receiver, name, &[other])?;
        Ok(result.filter(|&result| result != Value::NotImplemented))
    }

    /// Arithmetic, concatenation and repetition; `None` if they do not apply.
    pub fn builtin_binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Result<Option<Value>> {
        if let (BinaryOp::Mul, same, Value::Int(1)) | (BinaryOp::Mul, Value::Int(1), same) =
            (op, a, b)
            && matches!(same, Value::Str(_) | Value::Bytes(_) | Value::Tuple(_))
        {
            return Ok(Some(same));
        }
        let (a, b) = (self.unwrapped(a), self.unwrapped(b));
        if let (Some(x), Some(y)) = (self.as_number(a), self.as_number(b)) {
            let are_bools = [a, b].iter().all(|v| matches!(v, Value::True | Value::False));
            return match (x, y) {
                (Number::Float(_), _) | (_, Number::Float(_)) => {
                    let (x, y) = (x.to_float()?, y.to_float()?);
                    if op == BinaryOp::Pow
                        && x < 0.0
                        && x.is_finite()
                        && y.is_finite()
                        && y.fract() != 0.0
                    {
                        return Ok(Some(self.new_complex(Complex::from(x).power(y.into())?)));
                    }
                    float::binary(op, x, y)
                }
                (Number::Int(x), Number::Int(y)) if let Some(result) = integer::small(op, x, y) => {
                    let is_logical = are_bools
                        && matches!(op, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor);
                    Ok(Some(if is_logical { Value::from(result == Value::Int(1)) } else { result }))
                }
                _ => self.integer_binary(op, a, b),
            };
        }
        match op {
            BinaryOp::Add if let Some(bytes) = self.concat_bytes(a, b) => {
                self.prepare_copy(bytes, &[a, b])?;
                Ok(self.heap.concatenate(a, b).map(|result| self.pin(result)))
            }
            BinaryOp::Mul if is_sequence(a) => self.repeat(a, b),
            BinaryOp::Mul if is_sequence(b) => self.repeat(b, a),
            _ => Ok(None),
        }
    }

    fn repeat(&mut self, sequence: Value, times: Value) -> Result<Option<Value>> {
        let Some(times) = self.try_index(times)? else { return Ok(None) };
        let too_large = || Error::overflow("cannot fit 'int' into an index-sized integer");
        let times = clamped_size(times.small_int().ok_or_else(too_large)?);
        let unit = match sequence {
            Value::Str(id) => self.str(id).len(),
            Value::Bytes(id) => self[id].0.len(),
            _ => self.plain_len(sequence).unwrap_or(0) * VALUE_BYTES,
        };
        self.prepare_copy(unit.saturating_mul(times), &[sequence])?;
        Ok(Some(match sequence {
            Value::Str(id) => self.new_string(self.str(id).repeat(times)),
            Value::Bytes(id) => self.new_bytes(self[id].0.repeat(times)),
            Value::Tuple(id) => self.new_tuple_from(self[id].repeat(times)),
            _ => self.new_list(self.items(sequence).unwrap_or_default().repeat(times)),
        }))
    }

    #[cold]
    fn unsupported_operands(&self, op: BinaryOp, mode: Assignment, a: Value, b: Value) -> Error {
        let (left, right) = (self.class_of(a), self.class_of(b));
        let (a, b) = (self.unwrapped(a), self.unwrapped(b));
        Error::from(match op {
            BinaryOp::Add if is_sequence(a) && !matches!(a, Value::Bytes(_)) => {
                Complaint::Concatenation { sequence: self.class_of(a), other: right }
            }
            BinaryOp::Mul if is_sequence(a) => Complaint::Repetition { factor: right },
            BinaryOp::Mul if is_sequence(b) => Complaint::Repetition { factor: left },
            _ => Complaint::Operands { op, mode, left, right },
        })
    }

    pub fn unary(&mut self, op: UnaryOp, value: Value) -> Result {
        let (operator, method) = match op {
            UnaryOp::Not => return self.truth(value).map(|truth| Value::from(!truth)),
            UnaryOp::Neg => ("unary -", "__neg__"),
            UnaryOp::Pos => ("unary +", "__pos__"),
            UnaryOp::Invert => ("unary ~", "__invert__"),
        };
        if has_own_protocols(value)
            && let Some(result) = self.call_special(value, method, &[])?
        {
            return Ok(result);
        }
        match (op, self.as_number(value), self.as_big_int(value)) {
            (UnaryOp::Neg, Some(Number::Float(x)), _) => Ok(Value::from(-x)),
            (UnaryOp::Pos, Some(Number::Float(x)), _) => Ok(Value::from(x)),
            (UnaryOp::Neg, _, Some(n)) => self.new_int(-&*n),
            (UnaryOp::Pos, _, Some(n)) => self.new_int(n.into_owned()),
            (UnaryOp::Invert, _, Some(n)) => self.new_int(!&*n),
            _ => Err(Complaint::Operand { operator, found: self.class_of(value) }.into()),
        }
    }
}

/// The plain, reflected and in-place methods of an operator.
#[inline]
pub fn binary_methods(op: BinaryOp) -> [&'static str; 3] {
    let [_, methods @ ..] = spellings(op);
    methods
}

pub fn binary_symbol(op: BinaryOp) -> &'static str {
    spellings(op)[0]
}

fn is_sequence(value: Value) -> bool {
    matches!(value, Value::Str(_) | Value::Bytes(_) | Value::List(_) | Value::Tuple(_))
}
