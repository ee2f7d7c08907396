//! From tokens to a tree. One or two tokens decide each rule, so that nothing is read twice but a
//! `with (…)` and a command that is also Python.

mod arguments;
mod atom;
mod command;
mod compound;
mod escapes;
mod expression;
mod generics;
mod input;
mod parameters;
mod pattern;
mod statement;
mod strings;
mod target;

use nom::Parser;
use nom::combinator::{cut, opt};
use nom::sequence::{delimited, preceded, terminated};

pub use self::input::Failure;
use self::input::{Context, Parse, Place, Rule, Tokens};
use super::Dialect;
use super::ast::{Block, Expr, ExprKind, Name};
use super::token::{Punct, Token, TokenKind};

pub fn program(text: &str, tokens: &[Token], dialect: Dialect) -> Result<Block, Failure> {
    statements(tokens, &Context::new(text, dialect, escapes::unicode_character))
}

/// As [`program`], but any name passes in `\N{…}`. The page has to download the real ones, and its
/// editor cannot wait for that.
pub fn sketch(text: &str, tokens: &[Token], dialect: Dialect) -> Result<Block, Failure> {
    statements(tokens, &Context::new(text, dialect, |_| Some(char::REPLACEMENT_CHARACTER)))
}

fn statements<'a>(tokens: &'a [Token], context: &'a Context<'a>) -> Result<Block, Failure> {
    Ok(statement::statements_until(TokenKind::End, Tokens::new(tokens, context))?.1)
}

/// An expression and nothing else, however it is indented.
pub fn lone_expression(text: &str, tokens: &[Token]) -> Result<Expr, Failure> {
    let context = Context::new(text, Dialect::Python, escapes::unicode_character);
    let end = (TokenKind::Newline, opt(TokenKind::Dedent), TokenKind::End);
    let mut rule = delimited(opt(TokenKind::Indent), expression::expressions, end);
    Ok(rule.parse(Tokens::new(tokens, &context))?.1)
}

fn name(input: Tokens) -> Parse<Name> {
    let (rest, _) = TokenKind::Name.parse(input)?;
    Ok((rest, input.identifier().into()))
}

/// The expression that was read from `start` up to `rest`.
fn node<'a>(start: Tokens<'a>, rest: Tokens<'a>, kind: ExprKind) -> Parse<'a, Expr> {
    Ok((rest, Expr { kind, span: start.span_to(rest) }))
}

/// `rule`, which must fit if `token` comes first.
fn after<'a, S, T>(token: impl Rule<'a, S>, rule: impl Rule<'a, T>) -> impl Rule<'a, Option<T>> {
    opt(preceded(token, cut(rule)))
}

/// What lies between the bracket that starts `input` and the one that closes it.
fn bracketed<'a, T>(input: Tokens<'a>, close: Punct, inside: impl Rule<'a, T>) -> Parse<'a, T> {
    input.advance().in_place(Place::Brackets, cut(terminated(inside, close)))
}

/// The items that follow `first`, each after a comma. A last comma may stand alone.
fn more_items<'a, T>(
    mut input: Tokens<'a>,
    first: T,
    mut item: impl FnMut(Tokens<'a>) -> Parse<'a, T>,
) -> Parse<'a, Vec<T>> {
    let mut items = vec![first];
    while input.kind() == Punct::Comma {
        input = input.advance();
        match item(input) {
            Ok((rest, next)) => {
                items.push(next);
                input = rest;
            }
            Err(nom::Err::Error(failure)) if failure.span == input.span() => break,
            Err(error) => return Err(error),
        }
    }
    Ok((input, items))
}

/// One item or more, separated by commas.
fn items<'a, T>(mut item: impl FnMut(Tokens<'a>) -> Parse<'a, T>) -> impl Rule<'a, Vec<T>> {
    move |input| {
        let (rest, first) = item(input)?;
        more_items(rest, first, &mut item)
    }
}

/// One item alone, or a tuple of them if there is a comma.
fn item_or_tuple<'a>(
    input: Tokens<'a>,
    item: fn(Tokens<'a>) -> Parse<'a, Expr>,
) -> Parse<'a, Expr> {
    let (rest, first) = item(input)?;
    if rest.kind() != Punct::Comma {
        return Ok((rest, first));
    }
    let (rest, items) = more_items(rest, first, item)?;
    node(input, rest, ExprKind::Tuple(items))
}
