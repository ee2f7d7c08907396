//! Expressions whose value is known before they run. What could fail or grow is left to the runtime.

use num_integer::Integer;

use super::Constant;
use crate::syntax::ast::{BinaryOp, Expr, ExprKind, Literal, UnaryOp};

/// Every level of a tree asks whether it is constant: a bound on the depth keeps that linear.
const MAX_DEPTH: usize = 12;

pub fn constant(expr: &Expr) -> Option<Constant> {
    fold(expr, MAX_DEPTH)
}

/// The values of `items`, if all are constant.
pub fn constants(items: &[Expr]) -> Option<Vec<Constant>> {
    fold_all(items, MAX_DEPTH)
}

/// The value of a constant integer that fits an op's immediate operand.
pub fn integer<T: TryFrom<i64>>(expr: &Expr) -> Option<T> {
    match literal(expr, MAX_DEPTH)? {
        Literal::Int(value) => value.try_into().ok(),
        _ => None,
    }
}

pub fn truth(expr: &Expr) -> Option<bool> {
    match literal(expr, MAX_DEPTH)? {
        Literal::None => Some(false),
        Literal::Bool(value) => Some(value),
        Literal::Int(value) => Some(value != 0),
        _ => None,
    }
}

fn fold(expr: &Expr, depth: usize) -> Option<Constant> {
    match &expr.kind {
        ExprKind::Tuple(items) => fold_all(items, depth.checked_sub(1)?).map(Constant::Tuple),
        _ => literal(expr, depth).map(Constant::Literal),
    }
}

fn fold_all(items: &[Expr], depth: usize) -> Option<Vec<Constant>> {
    items.iter().map(|item| fold(item, depth)).collect()
}

fn literal(expr: &Expr, depth: usize) -> Option<Literal> {
    let depth = depth.checked_sub(1)?;
    match &expr.kind {
        ExprKind::Literal(value) => Some(value.clone()),
        ExprKind::Unary { op, operand } => match (op, literal(operand, depth)?) {
            (UnaryOp::Neg, Literal::Int(value)) => value.checked_neg().map(Literal::Int),
            (UnaryOp::Neg, Literal::Float(value)) => Some(Literal::Float(-value)),
            (UnaryOp::Pos, number @ (Literal::Int(_) | Literal::Float(_))) => Some(number),
            (UnaryOp::Invert, Literal::Int(value)) => Some(Literal::Int(!value)),
            _ => None,
        },
        ExprKind::Binary { op, left, right } => {
            match (literal(left, depth)?, literal(right, depth)?) {
                (Literal::Int(a), Literal::Int(b)) => {
                    integers(*op, a, b).map(Literal::Int).or_else(|| wide_power(*op, a, b))
                }
                (Literal::Float(a), Literal::Float(b)) => floats(*op, a, b).map(Literal::Float),
                _ => None,
            }
        }
        _ => None,
    }
}

fn integers(op: BinaryOp, a: i64, b: i64) -> Option<i64> {
    match op {
        BinaryOp::Add => a.checked_add(b),
        BinaryOp::Sub => a.checked_sub(b),
        BinaryOp::Mul => a.checked_mul(b),
        BinaryOp::FloorDiv if b > 0 => Some(Integer::div_floor(&a, &b)),
        BinaryOp::Mod if b > 0 => Some(a.rem_euclid(b)),
        BinaryOp::Pow => a.checked_pow(b.try_into().ok()?),
        BinaryOp::Shl => a.checked_mul(2_i64.checked_pow(b.try_into().ok()?)?),
        BinaryOp::Shr => a.checked_shr(b.try_into().ok()?),
        BinaryOp::BitAnd => Some(a & b),
        BinaryOp::BitOr => Some(a | b),
        BinaryOp::BitXor => Some(a ^ b),
        _ => None,
    }
}

/// `2 ** 64` and its like.
fn wide_power(op: BinaryOp, base: i64, exponent: i64) -> Option<Literal> {
    let exponent = u32::try_from(exponent).ok().filter(|_| op == BinaryOp::Pow)?;
    i128::from(base).checked_pow(exponent).map(|power| Literal::BigInt(power.into()))
}

fn floats(op: BinaryOp, a: f64, b: f64) -> Option<f64> {
    match op {
        BinaryOp::Add => Some(a + b),
        BinaryOp::Sub => Some(a - b),
        BinaryOp::Mul => Some(a * b),
        BinaryOp::Div if b != 0.0 => Some(a / b),
        _ => None,
    }
}
