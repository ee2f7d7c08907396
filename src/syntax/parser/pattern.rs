//! The patterns of a `case`.

use nom::Parser;
use nom::combinator::cut;
use nom::multi::many0;
use nom::sequence::preceded;

use super::atom::atom;
use super::input::{Parse, Tokens};
use super::{bracketed, items, more_items, name, node};
use crate::syntax::ast::{BinaryOp, Expr, ExprKind, Name, Pattern, PatternKind, UnaryOp};
use crate::syntax::problem::Problem;
use crate::syntax::token::{Keyword, NumberForm, Punct, TokenKind};

const IMAGINARY: TokenKind = TokenKind::Number(NumberForm::Imaginary);

/// One pattern, or a sequence without brackets.
pub fn patterns(input: Tokens) -> Parse<Pattern> {
    let (rest, first) = element(input)?;
    match (rest.kind(), &first.kind) {
        (TokenKind::Punct(Punct::Comma), _) => {
            let (rest, parts) = more_items(rest, first, element)?;
            spanning(input, rest, PatternKind::Sequence(parts))
        }
        (_, PatternKind::Star(_)) => rest.refuse_next(Problem::Invalid),
        _ => Ok((rest, first)),
    }
}

fn spanning<'a>(start: Tokens<'a>, rest: Tokens<'a>, kind: PatternKind) -> Parse<'a, Pattern> {
    Ok((rest, Pattern { kind, span: start.span_to(rest) }))
}

fn element(input: Tokens) -> Parse<Pattern> {
    if input.kind() != Punct::Star {
        return pattern(input);
    }
    let (rest, inner) = cut(lone_name).parse(input.advance())?;
    spanning(input, rest, PatternKind::Star(Box::new(inner)))
}

fn pattern(input: Tokens) -> Parse<Pattern> {
    let (rest, pattern) = input.nested(alternatives)?;
    if rest.kind() != Keyword::As {
        return Ok((rest, pattern));
    }
    let target = rest.advance();
    match target.kind() {
        TokenKind::Name if target.text() == "_" => {
            target.refuse_next(Problem::Other("cannot use '_' as a target"))
        }
        TokenKind::Name => {
            let (rest, target) = atom(target)?;
            spanning(input, rest, PatternKind::Capture { pattern: Box::new(pattern), target })
        }
        _ => target.refuse_next(Problem::Other("invalid pattern target")),
    }
}

fn alternatives(input: Tokens) -> Parse<Pattern> {
    let (rest, (first, mut all)) =
        (closed, many0(preceded(Punct::Bar, cut(closed)))).parse(input)?;
    if all.is_empty() {
        return Ok((rest, first));
    }
    all.insert(0, first);
    spanning(input, rest, PatternKind::Alternatives(all))
}

fn closed(input: Tokens) -> Parse<Pattern> {
    let (rest, kind) = match (input.kind(), input.kind_at(1)) {
        (
            TokenKind::Punct(open @ (Punct::OpenParen | Punct::OpenBracket)),
            TokenKind::Punct(next),
        ) if open.closer() == Some(next) => {
            (input.advance().advance(), PatternKind::Sequence(Vec::new()))
        }
        (TokenKind::Punct(Punct::OpenParen), _) => {
            return bracketed(input, Punct::CloseParen, patterns);
        }
        (TokenKind::Punct(Punct::OpenBracket), _) => {
            bracketed(input, Punct::CloseBracket, items(element).map(PatternKind::Sequence))?
        }
        (TokenKind::Punct(Punct::OpenBrace), _) => bracketed(input, Punct::CloseBrace, mapping)?,
        (TokenKind::Name, next) if next != Punct::Dot && next != Punct::OpenParen => {
            return lone_name(input);
        }
        _ => match value(input)? {
            (rest, class) if input.kind() == TokenKind::Name && rest.kind() == Punct::OpenParen => {
                let (rest, (positional, keywords)) =
                    bracketed(rest, Punct::CloseParen, attributes)?;
                (rest, PatternKind::Class { class, positional, keywords })
            }
            (rest, value) => (rest, PatternKind::Value(value)),
        },
    };
    spanning(input, rest, kind)
}

/// `_`, or a name that captures.
fn lone_name(input: Tokens) -> Parse<Pattern> {
    let (rest, name) = name(input)?;
    let wildcard = Pattern { kind: PatternKind::Wildcard, span: input.span() };
    if &*name == "_" {
        return Ok((rest, wildcard));
    }
    let target = Expr { kind: ExprKind::Name(name), span: input.span() };
    spanning(input, rest, PatternKind::Capture { pattern: Box::new(wildcard), target })
}

fn value(input: Tokens) -> Parse<Expr> {
    match input.kind() {
        TokenKind::Name => dotted_name(input),
        TokenKind::Number(_) | TokenKind::Punct(Punct::Minus) => number(input),
        TokenKind::Keyword(word) if word.is_constant() => atom(input),
        kind if kind.is_string() => match atom(input)? {
            (rest, Expr { kind: ExprKind::FString(_), span }) => rest.refuse(
                Problem::Other("patterns may only match literals and attribute lookups"),
                span,
            ),
            text => Ok(text),
        },
        _ => input.mismatch(),
    }
}

fn dotted_name(input: Tokens) -> Parse<Expr> {
    let (mut rest, mut object) = atom(input)?;
    while rest.kind() == Punct::Dot {
        rest.add_link()?;
        let (after, name) = cut(name).parse(rest.advance())?;
        (rest, object) =
            node(input, after, ExprKind::Attribute { object: Box::new(object), name })?;
    }
    Ok((rest, object))
}

/// A signed number, perhaps with an imaginary part.
fn number(input: Tokens) -> Parse<Expr> {
    let digits = if input.kind() == Punct::Minus { input.advance() } else { input };
    if !matches!(digits.kind(), TokenKind::Number(_)) {
        return digits.refuse_next(Problem::Invalid);
    }
    let (rest, mut left) = atom(digits)?;
    if input.kind() == Punct::Minus {
        left = node(input, rest, ExprKind::Unary { op: UnaryOp::Neg, operand: Box::new(left) })?.1;
    }
    let op = match rest.kind() {
        TokenKind::Punct(Punct::Plus) => BinaryOp::Add,
        TokenKind::Punct(Punct::Minus) => BinaryOp::Sub,
        _ => return Ok((rest, left)),
    };
    match rest.kind_at(1) {
        _ if digits.kind() == IMAGINARY => {
            digits.refuse_next(Problem::Other("real number required in complex literal"))
        }
        IMAGINARY => {
            let (rest, right) = atom(rest.advance())?;
            node(input, rest, ExprKind::Binary { op, left: Box::new(left), right: Box::new(right) })
        }
        TokenKind::Number(_) => rest
            .advance()
            .refuse_next(Problem::Other("imaginary number required in complex literal")),
        _ => rest.advance().refuse_next(Problem::Invalid),
    }
}

fn mapping(mut input: Tokens) -> Parse<PatternKind> {
    let (mut entries, mut rest) = (Vec::new(), None);
    while input.kind() != Punct::CloseBrace && rest.is_none() {
        if input.kind() == Punct::DoubleStar && input.advance().text() != "_" {
            (input, rest) = lone_name.map(Box::new).map(Some).parse(input.advance())?;
        } else if input.kind() == TokenKind::Name && input.kind_at(1) != Punct::Dot {
            return input.advance().refuse_next(Problem::Invalid);
        } else {
            let (after, (key, _, value)) = (value, Punct::Colon, pattern).parse(input)?;
            entries.push((key, value));
            input = after;
        }
        if input.kind() != Punct::Comma {
            break;
        }
        input = input.advance();
    }
    Ok((input, PatternKind::Mapping { entries, rest }))
}

type Attributes = (Vec<Pattern>, Vec<(Name, Pattern)>);

/// What follows the name of a class, between parentheses.
fn attributes(input: Tokens) -> Parse<Attributes> {
    let (mut positional, mut keywords) = (Vec::new(), Vec::new());
    if input.kind() == Punct::CloseParen {
        return Ok((input, (positional, keywords)));
    }
    let (rest, all) = items(attribute).parse(input)?;
    for (name, pattern) in all {
        match name {
            Some(name) => keywords.push((name, pattern)),
            None if keywords.is_empty() => positional.push(pattern),
            None => {
                return rest.refuse(
                    Problem::Other("positional patterns follow keyword patterns"),
                    pattern.span,
                );
            }
        }
    }
    Ok((rest, (positional, keywords)))
}

fn attribute(input: Tokens) -> Parse<(Option<Name>, Pattern)> {
    match input.kind_at(1) {
        TokenKind::Punct(Punct::Assign) => {
            (name.map(Some), preceded(Punct::Assign, cut(pattern))).parse(input)
        }
        _ => pattern.map(|pattern| (None, pattern)).parse(input),
    }
}
