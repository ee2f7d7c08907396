//! Type parameters, and the `type` statement.

use nom::Parser;
use nom::combinator::cut;

use super::expression::{expression, starred_or};
use super::input::{Parse, Tokens};
use super::{after, bracketed, items, name};
use crate::syntax::ast::{
    DefKind, Expr, ExprKind, FunctionDef, Stmt, StmtKind, TypeParam, TypeParamKind,
};
use crate::syntax::problem::Problem;
use crate::syntax::token::{Punct, TokenKind};

/// `type` is also a plain name.
pub fn is_type_alias(input: Tokens) -> bool {
    input.kind_at(1) == TokenKind::Name
        && input.text() == "type"
        && matches!(input.kind_at(2), TokenKind::Punct(Punct::Assign | Punct::OpenBracket))
}

/// What follows `type`.
pub fn type_alias(input: Tokens) -> Parse<StmtKind> {
    let (rest, (name, type_params, _, value)) =
        cut((name, type_parameters, Punct::Assign, expression)).parse(input)?;
    let alias = FunctionDef {
        kind: DefKind::TypeAlias,
        name,
        decorators: Vec::new(),
        type_params,
        params: Vec::new(),
        returns: None,
        body: vec![Stmt { span: value.span, kind: StmtKind::Return(Some(value)) }],
    };
    Ok((rest, StmtKind::Def(Box::new(alias))))
}

/// The brackets after a defined name, if there are any.
pub fn type_parameters(input: Tokens) -> Parse<Vec<TypeParam>> {
    if input.kind() != Punct::OpenBracket {
        return Ok((input, Vec::new()));
    }
    if input.kind_at(1) == Punct::CloseBracket {
        return input.advance().refuse_next(Problem::Other("Type parameter list cannot be empty"));
    }
    bracketed(input, Punct::CloseBracket, items(type_parameter))
}

fn type_parameter(input: Tokens) -> Parse<TypeParam> {
    let (rest, kind) = match input.kind() {
        TokenKind::Punct(Punct::Star) => (input.advance(), TypeParamKind::TypeVarTuple),
        TokenKind::Punct(Punct::DoubleStar) => (input.advance(), TypeParamKind::ParamSpec),
        _ => (input, TypeParamKind::TypeVar),
    };
    let (rest, (name, bound)) = (name, after(Punct::Colon, expression.map(lazy))).parse(rest)?;
    let (rest, default) = match (kind, &bound) {
        (TypeParamKind::TypeVarTuple, Some(bound)) => {
            rest.refuse(Problem::Other("cannot use bound with TypeVarTuple"), bound.span)
        }
        (TypeParamKind::ParamSpec, Some(bound)) => {
            rest.refuse(Problem::Other("cannot use bound with ParamSpec"), bound.span)
        }
        (TypeParamKind::TypeVarTuple, None) => after(Punct::Assign, unstarred).parse(rest),
        _ => after(Punct::Assign, expression).parse(rest),
    }?;
    let default = default.map(lazy);
    Ok((rest, TypeParam { name, kind, bound, default, span: input.span_to(rest) }))
}

/// `*Ts = *tuple[int]`: the second star only matters to type checkers.
fn unstarred(input: Tokens) -> Parse<Expr> {
    let (rest, value) = starred_or(input, expression)?;
    Ok((rest, if let ExprKind::Starred(inner) = value.kind { *inner } else { value }))
}

fn lazy(value: Expr) -> Expr {
    Expr { span: value.span, kind: ExprKind::Lambda { params: Vec::new(), body: value.into() } }
}
