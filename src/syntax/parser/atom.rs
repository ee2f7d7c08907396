//! The expressions that hold together by themselves: names, literals, displays, comprehensions.

use nom::Parser;
use nom::combinator::cut;
use nom::multi::{many0, many1};
use nom::sequence::preceded;
use num_bigint::BigInt;

use super::command::{Position, command_or};
use super::expression::{
    arithmetic, disjunction, expression, named_expression, starred_or, yield_or_expressions,
};
use super::input::{Parse, Place, Tokens};
use super::strings::strings;
use super::target::loop_target;
use super::{bracketed, more_items, node};
use crate::syntax::ast::{
    Comprehension, ComprehensionLoop, DictItem, Expr, ExprKind, Literal, Yields,
};
use crate::syntax::problem::{Feature, Problem};
use crate::syntax::token::{Keyword, NumberForm, Punct, Radix, TokenKind};

const MAX_DIGITS: usize = 1_000_000;

pub fn atom(input: Tokens) -> Parse<Expr> {
    let literal = |literal| (input.advance(), ExprKind::Literal(literal));
    let (rest, kind) = match input.kind() {
        TokenKind::Name => (input.advance(), ExprKind::Name(input.identifier().into())),
        TokenKind::Number(form) => match number(input.text(), form) {
            Ok(number) => literal(number),
            Err(problem) => return input.refuse_next(problem),
        },
        TokenKind::Str(_) | TokenKind::FStringStart { .. } => strings(input)?,
        TokenKind::Keyword(Keyword::True) => literal(Literal::Bool(true)),
        TokenKind::Keyword(Keyword::False) => literal(Literal::Bool(false)),
        TokenKind::Keyword(Keyword::None) => literal(Literal::None),
        TokenKind::Punct(Punct::Ellipsis) => literal(Literal::Ellipsis),
        TokenKind::Punct(Punct::OpenParen) => return parenthesized(input),
        TokenKind::Punct(Punct::OpenBracket) => bracketed(input, Punct::CloseBracket, list)?,
        TokenKind::Punct(Punct::OpenBrace) => bracketed(input, Punct::CloseBrace, dict_or_set)?,
        TokenKind::Keyword(Keyword::Await) if input.kind_at(1).starts_expression() => {
            return input.refuse_next(Problem::Unsupported(Feature::Async));
        }
        _ => return input.mismatch(),
    };
    node(input, rest, kind)
}

fn number(text: &str, form: NumberForm) -> Result<Literal, Problem> {
    if text.contains('_') {
        return number(&text.replace('_', ""), form);
    }
    let literal = match form {
        NumberForm::Imaginary => text[..text.len() - 1].parse().ok().map(Literal::Imaginary),
        NumberForm::Float => text.parse().ok().map(Literal::Float),
        NumberForm::Integer(_) if text.len() > MAX_DIGITS => {
            return Err(Problem::Unsupported(Feature::HugeInteger));
        }
        NumberForm::Integer(radix) => {
            let digits = if radix == Radix::Decimal { text } else { &text[2..] };
            let big = || BigInt::parse_bytes(digits.as_bytes(), radix as u32).map(Literal::BigInt);
            i64::from_str_radix(digits, radix as u32).ok().map(Literal::Int).or_else(big)
        }
    };
    literal.ok_or(Problem::Invalid)
}

fn parenthesized(input: Tokens) -> Parse<Expr> {
    let inside = |inside| command_or(inside, Position::Parentheses, group);
    let (rest, mut expr) = bracketed(input, Punct::CloseParen, inside)?;
    if matches!(expr.kind, ExprKind::Tuple(_) | ExprKind::Comprehension(_)) {
        expr.span = input.span_to(rest);
    }
    Ok((rest, expr))
}

/// What parentheses hold: an expression, a tuple or a generator.
fn group(input: Tokens) -> Parse<Expr> {
    match input.kind() {
        TokenKind::Punct(Punct::CloseParen) => {
            return node(input, input, ExprKind::Tuple(Vec::new()));
        }
        TokenKind::Keyword(Keyword::Yield) => return yield_or_expressions(input),
        TokenKind::Punct(Punct::DoubleStar) if input.kind_at(1).starts_expression() => {
            return input.refuse_next(Problem::Other("cannot use double starred expression here"));
        }
        _ => {}
    }
    let (rest, first) = element(input)?;
    let (rest, kind) = if starts_loop(rest) {
        comprehension(rest, first, Yields::Generator)?
    } else if rest.kind() == Punct::Comma {
        let (rest, items) = more_items(rest, first, element)?;
        (rest, ExprKind::Tuple(items))
    } else if matches!(first.kind, ExprKind::Starred(_)) && rest.kind() == Punct::CloseParen {
        return rest.refuse(Problem::Other("cannot use starred expression here"), first.span);
    } else {
        return Ok((rest, first));
    };
    node(input, rest, kind)
}

fn element(input: Tokens) -> Parse<Expr> {
    starred_or(input, named_expression)
}

fn list(input: Tokens) -> Parse<ExprKind> {
    if input.kind() == Punct::CloseBracket {
        return Ok((input, ExprKind::List(Vec::new())));
    }
    let (rest, first) = element(input)?;
    sequence(rest, first, ExprKind::List, Yields::List)
}

/// The rest of a list or a set, after its first element.
fn sequence(
    input: Tokens,
    first: Expr,
    display: fn(Vec<Expr>) -> ExprKind,
    yields: fn(Expr) -> Yields,
) -> Parse<ExprKind> {
    if starts_loop(input) {
        return comprehension(input, first, yields);
    }
    let start = first.span;
    let (rest, items) = more_items(input, first, element)?;
    if starts_loop(rest) {
        let problem = Problem::Other("did you forget parentheses around the comprehension target?");
        return rest.refuse(problem, start.to(input.span_to(rest)));
    }
    Ok((rest, display(items)))
}

fn dict_or_set(input: Tokens) -> Parse<ExprKind> {
    let (rest, first) = match input.kind() {
        TokenKind::Punct(Punct::CloseBrace) => return Ok((input, ExprKind::Dict(Vec::new()))),
        TokenKind::Punct(Punct::DoubleStar) => dict_item(input)?,
        _ => {
            let (rest, first) = element(input)?;
            let may_be_key = input.kind() != Punct::Star && input.kind_at(1) != Punct::Walrus;
            if rest.kind() != Punct::Colon || !may_be_key {
                return sequence(rest, first, ExprKind::Set, Yields::Set);
            }
            dict_value(rest, first)?
        }
    };
    match first {
        DictItem::Pair(key, value) if starts_loop(rest) => {
            comprehension(rest, value, |value| Yields::Dict(key, value))
        }
        DictItem::Spread(_) if starts_loop(rest) => rest.refuse(
            Problem::Other("dict unpacking cannot be used in dict comprehension"),
            input.span(),
        ),
        first => {
            more_items(rest, first, dict_item).map(|(rest, items)| (rest, ExprKind::Dict(items)))
        }
    }
}

fn dict_item(input: Tokens) -> Parse<DictItem> {
    if input.kind() == Punct::DoubleStar {
        return cut(arithmetic).map(DictItem::Spread).parse(input.advance());
    }
    // What is missing in `{1: 2, 3 4}` is not a comma.
    let (rest, key) = input.in_place(Place::Statement, expression)?;
    if rest.kind() != Punct::Colon {
        return rest.refuse(Problem::MissingDictValue, key.span);
    }
    dict_value(rest, key)
}

/// The colon and the value that follow `key`.
fn dict_value(input: Tokens, key: Expr) -> Parse<DictItem> {
    let value = input.advance();
    match value.kind() {
        TokenKind::Punct(Punct::Comma | Punct::CloseBrace) => {
            input.refuse_next(Problem::Other("expression expected after dictionary key and ':'"))
        }
        TokenKind::Punct(Punct::Star) => value
            .refuse_next(Problem::Other("cannot use a starred expression in a dictionary value")),
        _ => cut(expression).parse(value).map(|(rest, value)| (rest, DictItem::Pair(key, value))),
    }
}

pub fn starts_loop(input: Tokens) -> bool {
    input.kind() == Keyword::For
        || input.kind() == Keyword::Async && input.kind_at(1) == Keyword::For
}

/// The loops that follow `element`.
pub fn comprehension(
    input: Tokens,
    element: Expr,
    yields: impl FnOnce(Expr) -> Yields,
) -> Parse<ExprKind> {
    if matches!(element.kind, ExprKind::Starred(_)) {
        return input.refuse(
            Problem::Other("iterable unpacking cannot be used in comprehension"),
            element.span,
        );
    }
    let (rest, loops) = many1(comprehension_loop).parse(input)?;
    Ok((rest, ExprKind::Comprehension(Box::new(Comprehension { yields: yields(element), loops }))))
}

fn comprehension_loop(input: Tokens) -> Parse<ComprehensionLoop> {
    if input.kind() == Keyword::Async {
        return input.refuse_next(Problem::Unsupported(Feature::Async));
    }
    let (rest, target) = preceded(Keyword::For, cut(loop_target)).parse(input)?;
    if rest.kind() != Keyword::In {
        return rest.refuse_next(Problem::Other("'in' expected after for-loop variables"));
    }
    let conditions = many0(preceded(Keyword::If, cut(disjunction)));
    // The compiler nests the loops, so each one counts as a level.
    rest.add_link()?;
    let (rest, (iterable, conditions)) = (cut(disjunction), conditions).parse(rest.advance())?;
    Ok((rest, ComprehensionLoop { target, iterable, conditions }))
}
