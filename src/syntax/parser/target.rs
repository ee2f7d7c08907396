//! What may be assigned to or deleted. A target is read as an expression, then checked.

use nom::Err;

use super::expression::{arithmetic, starred_or};
use super::input::{Failure, Parse, Tokens};
use super::item_or_tuple;
use crate::syntax::ast::{Expr, ExprKind, Literal, UnaryOp, Yields};
use crate::syntax::problem::Problem;
use crate::syntax::token::{Keyword, Punct};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Assign,
    Delete,
}

/// The variables of a `for`.
pub fn loop_target(input: Tokens) -> Parse<Expr> {
    let (rest, mut target) = item_or_tuple(input, |input| starred_or(input, arithmetic))?;
    // Without its `in`, the line is wrong in some other way.
    if rest.kind() == Keyword::In {
        check(&mut target, Use::Assign, rest)?;
    }
    Ok((rest, target))
}

/// The variable after the `as` of a `with`.
pub fn single_target(input: Tokens) -> Parse<Expr> {
    let (rest, mut target) = starred_or(input, arithmetic)?;
    check(&mut target, Use::Assign, rest)?;
    Ok((rest, target))
}

/// Refuses a target that is none, the parser being at `rest`.
pub fn check(target: &mut Expr, usage: Use, rest: Tokens) -> Result<(), Err<Failure>> {
    if is_single(target) {
        return Ok(());
    }
    match (&mut target.kind, usage) {
        (ExprKind::Tuple(items) | ExprKind::List(items), _) => {
            items.iter_mut().try_for_each(|item| check(item, usage, rest))
        }
        (ExprKind::Starred(inner), Use::Assign) => check(inner, usage, rest),
        (_, Use::Assign) => rest.refuse(Problem::Assignment(describe(target)), target.span),
        (_, Use::Delete) => rest.refuse(Problem::Deletion(describe(target)), target.span),
    }
}

/// Whether `target` is one place. A command is never assigned to, so `(taille [0])` is Python here.
pub fn is_single(target: &mut Expr) -> bool {
    if let ExprKind::Command(command) = &mut target.kind
        && let Some(python) = command.python.take()
    {
        *target = python;
    }
    matches!(
        target.kind,
        ExprKind::Name(_) | ExprKind::Attribute { .. } | ExprKind::Subscript { .. }
    )
}

/// Refuses `left = right` where it looks like a comparison. `equals` is at the sign.
pub fn refuse_assignment_as_test(left: &Expr, equals: Tokens) -> Result<(), Err<Failure>> {
    let Ok((rest, right)) = arithmetic(equals.advance()) else { return Ok(()) };
    if rest.kind() == Punct::Assign || rest.kind() == Punct::Walrus {
        return Ok(());
    }
    match left.kind {
        ExprKind::Name(_) => rest.refuse(Problem::AssignmentAsTest, left.span.to(right.span)),
        _ if could_be_compared(left) => {
            rest.refuse(Problem::AssignmentHere(describe(left)), left.span)
        }
        _ => Ok(()),
    }
}

/// Whether CPython suggests `==` when `=` follows this expression.
fn could_be_compared(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Comprehension(comprehension) => {
            !matches!(comprehension.yields, Yields::Generator(_))
        }
        ExprKind::Literal(Literal::None | Literal::Bool(_))
        | ExprKind::Unary { op: UnaryOp::Not, .. }
        | ExprKind::Tuple(_)
        | ExprKind::List(_)
        | ExprKind::Starred(_)
        | ExprKind::Compare { .. }
        | ExprKind::Logical { .. }
        | ExprKind::Conditional { .. }
        | ExprKind::Yield(_)
        | ExprKind::YieldFrom(_)
        | ExprKind::Lambda { .. } => false,
        _ => true,
    }
}

/// What CPython calls this kind of expression.
pub fn describe(expr: &Expr) -> &'static str {
    match &expr.kind {
        ExprKind::Literal(Literal::None) => "None",
        ExprKind::Literal(Literal::Bool(true)) => "True",
        ExprKind::Literal(Literal::Bool(false)) => "False",
        ExprKind::Literal(Literal::Ellipsis) => "ellipsis",
        ExprKind::Literal(_) => "literal",
        ExprKind::Name(_) | ExprKind::Word { .. } => "name",
        ExprKind::FString(_) => "f-string expression",
        ExprKind::Tuple(_) => "tuple",
        ExprKind::List(_) => "list",
        ExprKind::Set(_) => "set display",
        ExprKind::Dict(_) => "dict literal",
        ExprKind::Starred(_) => "starred",
        ExprKind::Comprehension(comprehension) => match comprehension.yields {
            Yields::List(_) => "list comprehension",
            Yields::Set(_) => "set comprehension",
            Yields::Dict(..) => "dict comprehension",
            Yields::Generator(_) => "generator expression",
        },
        ExprKind::Attribute { .. } => "attribute",
        ExprKind::Subscript { .. } => "subscript",
        ExprKind::Slice { .. } => "slice",
        ExprKind::Call { .. } | ExprKind::Command(_) => "function call",
        ExprKind::Unary { .. } | ExprKind::Binary { .. } | ExprKind::Logical { .. } => "expression",
        ExprKind::Compare { .. } => "comparison",
        ExprKind::Conditional { .. } => "conditional expression",
        ExprKind::Lambda { .. } => "lambda",
        ExprKind::Named { .. } => "named expression",
        ExprKind::Yield(_) | ExprKind::YieldFrom(_) => "yield expression",
    }
}
