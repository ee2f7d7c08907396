//! Operators, by precedence climbing, and what follows an atom: calls, subscripts, attributes.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, value};
use nom::multi::many1;
use nom::sequence::{preceded, terminated};

use super::arguments::call_arguments;
use super::atom::atom;
use super::command::starts_negative_argument;
use super::input::{Parse, Place, Tokens};
use super::parameters::lambda_parameters;
use super::target::{describe, refuse_assignment_as_test};
use super::{after, bracketed, item_or_tuple, name, node};
use crate::syntax::ast::{BinaryOp, CompareOp, Expr, ExprKind, LogicalOp, UnaryOp};
use crate::syntax::problem::Problem;
use crate::syntax::token::{Keyword, Punct, TokenKind};

/// How tightly operators bind, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Or,
    And,
    Not,
    Comparison,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Unary,
    Power,
}

enum Infix {
    Logical(LogicalOp, Keyword),
    Comparison,
    Binary(BinaryOp),
}

/// `a, *b`: a whole right-hand side.
pub fn expressions(input: Tokens) -> Parse<Expr> {
    item_or_tuple(input, |input| starred_or(input, expression))
}

pub fn yield_or_expressions(input: Tokens) -> Parse<Expr> {
    if input.kind() != Keyword::Yield {
        return expressions(input);
    }
    let rest = input.advance();
    let (rest, kind) = if rest.kind() == Keyword::From {
        cut(expression).map(|source| ExprKind::YieldFrom(source.into())).parse(rest.advance())?
    } else {
        optional_expressions.map(|value| ExprKind::Yield(value.map(Box::new))).parse(rest)?
    };
    node(input, rest, kind)
}

pub fn optional_expressions(input: Tokens) -> Parse<Option<Expr>> {
    if input.kind().starts_expression() || input.kind() == Punct::Star {
        cut(expressions).map(Some).parse(input)
    } else {
        Ok((input, None))
    }
}

/// `*operand`, or else `plain`.
pub fn starred_or<'a>(
    input: Tokens<'a>,
    plain: fn(Tokens<'a>) -> Parse<'a, Expr>,
) -> Parse<'a, Expr> {
    if input.kind() != Punct::Star {
        return plain(input);
    }
    let (rest, operand) = cut(arithmetic).parse(input.advance())?;
    node(input, rest, ExprKind::Starred(operand.into()))
}

/// An expression or `name := value`, in a place where `=` would be a slip for `==`.
pub fn named_expression(input: Tokens) -> Parse<Expr> {
    let (rest, expr) = walrus_or_expression(input)?;
    if rest.kind() == Punct::Assign {
        refuse_assignment_as_test(&expr, rest)?;
    }
    Ok((rest, expr))
}

pub fn walrus_or_expression(input: Tokens) -> Parse<Expr> {
    if input.kind() == TokenKind::Name && input.kind_at(1) == Punct::Walrus {
        let (rest, (name, _, value)) = (name, Punct::Walrus, cut(expression)).parse(input)?;
        return node(input, rest, ExprKind::Named { name, value: value.into() });
    }
    let (rest, expr) = expression(input)?;
    if rest.kind() == Punct::Walrus && rest.kind_at(1).starts_expression() {
        return rest.refuse(Problem::Walrus(describe(&expr)), expr.span);
    }
    Ok((rest, expr))
}

pub fn expression(input: Tokens) -> Parse<Expr> {
    if input.kind() == Keyword::Lambda {
        return input.nested(lambda);
    }
    let (rest, first) = disjunction(input)?;
    if rest.kind() == Keyword::If {
        return conditional(input, first, rest.advance());
    }
    if rest.kind().starts_expression() {
        refuse_juxtaposition(input, &first, rest)?;
    }
    Ok((rest, first))
}

/// Names the mistake in `print x` and in `[a b]`.
fn refuse_juxtaposition<'a>(start: Tokens<'a>, first: &Expr, rest: Tokens<'a>) -> Parse<'a, ()> {
    let statement = match &first.kind {
        ExprKind::Name(name) => ["print", "exec"].into_iter().find(|old| **old == **name),
        _ => None,
    };
    let is_bad_prefix = start.kind() == TokenKind::Name && start.kind_at(1).is_string();
    let problem = match (statement, start.scope.place) {
        (_, Place::Command) => return Ok((rest, ())),
        (Some(statement), _) => Problem::Python2(statement),
        (None, Place::Brackets) if !is_bad_prefix => Problem::MissingComma,
        (None, _) => return Ok((rest, ())),
    };
    let end = match disjunction(rest) {
        Ok((end, _)) => end,
        Err(_) if matches!(rest.kind(), TokenKind::Keyword(_)) => return Ok((rest, ())),
        Err(_) => rest.advance(),
    };
    end.refuse(problem, start.span_to(end))
}

fn conditional<'a>(start: Tokens<'a>, then: Expr, input: Tokens<'a>) -> Parse<'a, Expr> {
    let (rest, test) = cut(disjunction).parse(input)?;
    if rest.kind() != Keyword::Else && rest.kind() != Punct::Colon {
        return rest.refuse(Problem::MissingElse, start.span_to(rest));
    }
    let (rest, otherwise) = rest.nested(cut(preceded(Keyword::Else, expression)))?;
    let kind =
        ExprKind::Conditional { test: test.into(), then: then.into(), otherwise: otherwise.into() };
    node(start, rest, kind)
}

fn lambda(input: Tokens) -> Parse<Expr> {
    let signature = terminated(lambda_parameters, Punct::Colon);
    let (rest, (params, body)) = cut((signature, expression)).parse(input.advance())?;
    node(input, rest, ExprKind::Lambda { params, body: body.into() })
}

/// Anything but a conditional or a lambda.
pub fn disjunction(input: Tokens) -> Parse<Expr> {
    operators(input, Level::Or)
}

/// Anything that binds tighter than a comparison, and so stops before `in`.
pub fn arithmetic(input: Tokens) -> Parse<Expr> {
    operators(input, Level::BitOr)
}

/// An expression whose operators all bind at least as tightly as `loosest`.
fn operators<'a>(input: Tokens<'a>, loosest: Level) -> Parse<'a, Expr> {
    input.nested(|input: Tokens<'a>| {
        let (mut rest, mut left) = prefixed(input, loosest)?;
        while let Some((infix, _, right)) = infix(rest).filter(|&(_, level, _)| level >= loosest) {
            let (end, kind) = apply(left, infix, right, rest)?;
            end.add_link()?;
            (rest, left) = node(input, end, kind)?;
        }
        Ok((rest, left))
    })
}

/// Reads the operator that starts `input`, and its right operands of level `right`.
fn apply<'a>(left: Expr, infix: Infix, right: Level, input: Tokens<'a>) -> Parse<'a, ExprKind> {
    let mut operand = cut(|input| operators(input, right));
    match infix {
        Infix::Binary(op) => {
            let (rest, right) = operand.parse(input.advance())?;
            Ok((rest, ExprKind::Binary { op, left: left.into(), right: right.into() }))
        }
        Infix::Logical(op, keyword) => {
            let (rest, mut operands) = many1(preceded(keyword, operand)).parse(input)?;
            operands.insert(0, left);
            Ok((rest, ExprKind::Logical { op, operands }))
        }
        Infix::Comparison => {
            let (end, rest) = many1((comparator, operand)).parse(input)?;
            Ok((end, ExprKind::Compare { first: left.into(), rest }))
        }
    }
}

/// The operator that comes next, its level, and the level of its right operand.
fn infix(input: Tokens) -> Option<(Infix, Level, Level)> {
    use Level::*;
    let (op, level, right) = match input.kind() {
        TokenKind::Keyword(word @ Keyword::Or) => {
            return Some((Infix::Logical(LogicalOp::Or, word), Or, And));
        }
        TokenKind::Keyword(word @ Keyword::And) => {
            return Some((Infix::Logical(LogicalOp::And, word), And, Not));
        }
        TokenKind::Punct(Punct::Bar) => (BinaryOp::BitOr, BitOr, BitXor),
        TokenKind::Punct(Punct::Caret) => (BinaryOp::BitXor, BitXor, BitAnd),
        TokenKind::Punct(Punct::Amp) => (BinaryOp::BitAnd, BitAnd, Shift),
        TokenKind::Punct(Punct::Shl) => (BinaryOp::Shl, Shift, Sum),
        TokenKind::Punct(Punct::Shr) => (BinaryOp::Shr, Shift, Sum),
        TokenKind::Punct(Punct::Plus) => (BinaryOp::Add, Sum, Product),
        TokenKind::Punct(Punct::Minus)
            if input.scope.place == Place::Command && starts_negative_argument(input) =>
        {
            return None;
        }
        TokenKind::Punct(Punct::Minus) => (BinaryOp::Sub, Sum, Product),
        TokenKind::Punct(Punct::Star) => (BinaryOp::Mul, Product, Unary),
        TokenKind::Punct(Punct::At) => (BinaryOp::MatMul, Product, Unary),
        TokenKind::Punct(Punct::Slash) => (BinaryOp::Div, Product, Unary),
        TokenKind::Punct(Punct::DoubleSlash) => (BinaryOp::FloorDiv, Product, Unary),
        TokenKind::Punct(Punct::Percent) => (BinaryOp::Mod, Product, Unary),
        TokenKind::Punct(Punct::DoubleStar) => (BinaryOp::Pow, Power, Unary),
        // The text stops short, and `in` may be on the next line.
        TokenKind::Keyword(Keyword::Not) if input.kind_at(1) == TokenKind::End => {
            return Some((Infix::Comparison, Comparison, BitOr));
        }
        _ => return comparator(input).ok().map(|_| (Infix::Comparison, Comparison, BitOr)),
    };
    Some((Infix::Binary(op), level, right))
}

fn comparator(input: Tokens) -> Parse<CompareOp> {
    let op = match input.kind() {
        TokenKind::Punct(Punct::Eq) => CompareOp::Eq,
        TokenKind::Punct(Punct::Ne) => CompareOp::Ne,
        TokenKind::Punct(Punct::Lt) => CompareOp::Lt,
        TokenKind::Punct(Punct::Le) => CompareOp::Le,
        TokenKind::Punct(Punct::Gt) => CompareOp::Gt,
        TokenKind::Punct(Punct::Ge) => CompareOp::Ge,
        TokenKind::Keyword(Keyword::In) => CompareOp::In,
        TokenKind::Keyword(Keyword::Is | Keyword::Not) => {
            let is_not = value(CompareOp::IsNot, (Keyword::Is, Keyword::Not));
            let not_in = value(CompareOp::NotIn, (Keyword::Not, Keyword::In));
            return alt((is_not, not_in, value(CompareOp::Is, Keyword::Is))).parse(input);
        }
        _ => return input.mismatch(),
    };
    Ok((input.advance(), op))
}

fn prefixed(input: Tokens, loosest: Level) -> Parse<Expr> {
    let (op, level) = match input.kind() {
        TokenKind::Keyword(Keyword::Not) if loosest <= Level::Not => (UnaryOp::Not, Level::Not),
        TokenKind::Keyword(Keyword::Not)
            if loosest >= Level::Product && input.kind_at(1).starts_expression() =>
        {
            return input
                .refuse_next(Problem::Other("'not' after an operator must be parenthesized"));
        }
        TokenKind::Punct(Punct::Minus) => (UnaryOp::Neg, Level::Unary),
        TokenKind::Punct(Punct::Plus) => (UnaryOp::Pos, Level::Unary),
        TokenKind::Punct(Punct::Tilde) => (UnaryOp::Invert, Level::Unary),
        _ => return primary(input),
    };
    let (rest, operand) = cut(|input| operators(input, level)).parse(input.advance())?;
    node(input, rest, ExprKind::Unary { op, operand: operand.into() })
}

fn primary(input: Tokens) -> Parse<Expr> {
    let (mut rest, mut expr) = atom(input)?;
    loop {
        let (end, kind) = match rest.kind() {
            TokenKind::Punct(Punct::Dot) => {
                let (end, name) = cut(name).parse(rest.advance())?;
                (end, ExprKind::Attribute { object: expr.into(), name })
            }
            _ if rest.scope.place == Place::Command && rest.is_spaced() => return Ok((rest, expr)),
            TokenKind::Punct(Punct::OpenParen) => {
                let (end, args) = call_arguments(rest)?;
                (end, ExprKind::Call { callee: expr.into(), args })
            }
            TokenKind::Punct(Punct::OpenBracket) => {
                let (end, index) = bracketed(rest, Punct::CloseBracket, index)?;
                (end, ExprKind::Subscript { object: expr.into(), index: index.into() })
            }
            _ => return Ok((rest, expr)),
        };
        end.add_link()?;
        (rest, expr) = node(input, end, kind)?;
    }
}

fn index(input: Tokens) -> Parse<Expr> {
    match item_or_tuple(input, |input| starred_or(input, slice))? {
        (rest, starred @ Expr { kind: ExprKind::Starred(_), .. }) => {
            node(input, rest, ExprKind::Tuple(vec![starred]))
        }
        other => Ok(other),
    }
}

/// `start:stop:step`, or a plain index.
fn slice(input: Tokens) -> Parse<Expr> {
    let (rest, start) = if input.kind() == Punct::Colon {
        (input, None)
    } else {
        let (rest, start) = named_expression(input)?;
        if rest.kind() != Punct::Colon || input.kind_at(1) == Punct::Walrus {
            return Ok((rest, start));
        }
        (rest, Some(start.into()))
    };
    let bound = || opt(expression.map(Box::new));
    let (rest, (stop, step)) = (bound(), after(Punct::Colon, bound())).parse(rest.advance())?;
    node(input, rest, ExprKind::Slice { start, stop, step: step.flatten() })
}
