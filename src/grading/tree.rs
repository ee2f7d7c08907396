//! The few things that marking reads from the tree of some code.

use crate::shell::datum::Datum;
use crate::syntax::ast::{DictItem, Expr, ExprKind, Literal, Stmt, StmtKind, UnaryOp};
use crate::syntax::{self, Dialect};

/// The statements of `code`, or none if it is not Python.
pub fn statements(code: &str) -> Vec<Stmt> {
    syntax::parse(code, Dialect::Python).map(|parsed| parsed.body).unwrap_or_default()
}

/// The expression that `code` is, if it is nothing else.
pub fn expression(code: &str) -> Option<Expr> {
    match <[Stmt; 1]>::try_from(statements(code)).ok()? {
        [Stmt { kind: StmtKind::Expr(expr), .. }] => Some(expr),
        _ => None,
    }
}

/// The function or the method that `expr` ends by calling.
pub fn callee(expr: &Expr) -> Option<&str> {
    let ExprKind::Call { callee, .. } = &expr.kind else { return None };
    match &callee.kind {
        ExprKind::Name(name) | ExprKind::Attribute { name, .. } => Some(name),
        _ => None,
    }
}

/// The value of an expression made of literals alone.
pub fn literal(expr: &Expr) -> Option<Datum> {
    let all = |items: &[Expr]| items.iter().map(literal).collect::<Option<Vec<_>>>();
    Some(match &expr.kind {
        ExprKind::Literal(Literal::None) => Datum::None,
        ExprKind::Literal(Literal::Bool(truth)) => Datum::Bool(*truth),
        ExprKind::Literal(Literal::Int(n)) => Datum::Int(*n),
        ExprKind::Literal(Literal::BigInt(n)) => Datum::BigInt(n.to_string()),
        ExprKind::Literal(Literal::Float(x)) => Datum::Float(*x),
        ExprKind::Literal(Literal::Str(text)) => Datum::Str(text.to_string()),
        ExprKind::Unary { op: UnaryOp::Neg, operand } => match literal(operand)? {
            Datum::Int(n) => Datum::Int(n.checked_neg()?),
            Datum::Float(x) => Datum::Float(-x),
            _ => return None,
        },
        ExprKind::List(items) => Datum::List(all(items)?),
        ExprKind::Tuple(items) => Datum::Tuple(all(items)?),
        ExprKind::Set(items) => Datum::Set(all(items)?),
        ExprKind::Dict(items) => {
            let entry = |item: &DictItem| match item {
                DictItem::Pair(key, value) => literal(key).zip(literal(value)),
                DictItem::Spread(_) => None,
            };
            Datum::Dict(items.iter().map(entry).collect::<Option<_>>()?)
        }
        _ => return None,
    })
}
