//! String literals, f-strings, and the joining of those that follow one another.

use std::borrow::Cow;
use std::mem;

use nom::Parser;
use nom::combinator::{cut, opt};

use super::escapes::{Escapes, unescape};
use super::expression::yield_or_expressions;
use super::input::{Parse, Place, Tokens};
use crate::syntax::ast::{Conversion, Expr, ExprKind, FStringPart, Literal};
use crate::syntax::problem::Problem;
use crate::syntax::token::{Keyword, Punct, StrForm, TokenKind};

/// How deep fields may nest in format specs, as in CPython.
const MAX_SPEC_DEPTH: u8 = 2;

/// Text and fields, with neighbouring texts joined.
#[derive(Default)]
struct Parts {
    parts: Vec<FStringPart>,
    text: String,
}

impl Parts {
    fn end_text(&mut self) {
        if !self.text.is_empty() {
            self.parts.push(FStringPart::Text(mem::take(&mut self.text).into()));
        }
    }

    fn finish(mut self) -> Vec<FStringPart> {
        self.end_text();
        self.parts
    }
}

pub fn strings(input: Tokens) -> Parse<ExprKind> {
    let is_bytes =
        |input: Tokens| matches!(input.kind(), TokenKind::Str(StrForm { bytes: true, .. }));
    let (mut rest, mut parts, mut is_formatted) = (input, Parts::default(), false);
    loop {
        if is_bytes(rest) != is_bytes(input) {
            return rest.refuse_next(Problem::Other("cannot mix bytes and nonbytes literals"));
        }
        if let TokenKind::Str(form) = rest.kind() {
            plain(rest, form, &mut parts.text).or_else(|problem| rest.refuse_next(problem))?;
            rest = rest.advance();
        } else {
            let raw = rest.kind() == TokenKind::FStringStart { raw: true };
            let template =
                Template { escapes: if raw { Escapes::None } else { Escapes::Text }, depth: 0 };
            (rest, ()) = template.read(rest.advance(), &mut parts)?;
            (rest, _) = cut(TokenKind::FStringEnd).parse(rest)?;
            is_formatted = true;
        }
        if !rest.kind().is_string() || rest.scope.place == Place::Command {
            break;
        }
    }
    let kind = if is_formatted {
        ExprKind::FString(parts.finish())
    } else if is_bytes(input) {
        ExprKind::Literal(Literal::Bytes(parts.text.chars().map(|c| c as u8).collect()))
    } else {
        ExprKind::Literal(Literal::Str(parts.text.into()))
    };
    Ok((rest, kind))
}

fn plain(input: Tokens, form: StrForm, out: &mut String) -> Result<(), Problem> {
    let token = input.text();
    let body = &token[form.opening.into()..token.len() - usize::from(form.closing)];
    let escapes = match form {
        StrForm { bytes: true, .. } if !body.is_ascii() => {
            return Err(Problem::Other("bytes can only contain ASCII literal characters"));
        }
        StrForm { raw: true, .. } => Escapes::None,
        StrForm { bytes: true, .. } => Escapes::Bytes,
        _ => Escapes::Text,
    };
    unescape(body, escapes, input.names(), out)
}

/// The inside of an f-string, or of a format spec so many fields down.
#[derive(Clone, Copy)]
struct Template {
    escapes: Escapes,
    depth: u8,
}

impl Template {
    fn read<'a>(self, mut input: Tokens<'a>, parts: &mut Parts) -> Parse<'a, ()> {
        loop {
            match input.kind() {
                TokenKind::FStringText => {
                    let text = undouble_braces(input.text());
                    unescape(&text, self.escapes, input.names(), &mut parts.text)
                        .or_else(|problem| input.refuse_next(problem))?;
                    input = input.advance();
                }
                TokenKind::Punct(Punct::OpenBrace) if self.depth > MAX_SPEC_DEPTH => {
                    return input
                        .refuse_next(Problem::Other("f-string: expressions nested too deeply"));
                }
                TokenKind::Punct(Punct::OpenBrace) => {
                    (input, ()) =
                        input.in_place(Place::Brackets, |input| self.field(input, parts))?;
                }
                _ => return Ok((input, ())),
            }
        }
    }

    /// `{value=!r:spec}`
    fn field<'a>(self, open: Tokens<'a>, parts: &mut Parts) -> Parse<'a, ()> {
        let (rest, value) = field_value(open.advance())?;
        let (rest, equals) = opt(Punct::Assign).parse(rest)?;
        if equals.is_some() {
            parts
                .text
                .push_str(&open.source()[open.span().end as usize..rest.span().start as usize]);
        }
        let (mut rest, mut conversion) = conversion(rest)?;
        let mut spec = Parts::default();
        let has_spec = rest.kind() == Punct::Colon;
        if has_spec {
            (rest, ()) = Self { depth: self.depth + 1, ..self }.read(rest.advance(), &mut spec)?;
        }
        if rest.kind() != Punct::CloseBrace {
            return rest.refuse_next(Problem::Other(match (equals, conversion) {
                _ if has_spec => "f-string: expecting '}', or format specs",
                (_, Some(_)) => "f-string: expecting ':' or '}'",
                (Some(_), None) => "f-string: expecting '!', or ':', or '}'",
                (None, None) => "f-string: expecting '=', or '!', or ':', or '}'",
            }));
        }
        if equals.is_some() && !has_spec {
            conversion.get_or_insert(Conversion::Repr);
        }
        parts.end_text();
        parts.parts.push(FStringPart::Field { value, conversion, spec: spec.finish() });
        Ok((rest.advance(), ()))
    }
}

fn undouble_braces(text: &str) -> Cow<'_, str> {
    if text.contains(['{', '}']) {
        text.replace("{{", "{").replace("}}", "}").into()
    } else {
        text.into()
    }
}

fn field_value(input: Tokens) -> Parse<Expr> {
    let problem = match input.kind() {
        TokenKind::Punct(
            sign @ (Punct::Assign | Punct::Bang | Punct::Colon | Punct::CloseBrace),
        ) => Problem::EmptyField(sign),
        TokenKind::Keyword(Keyword::Lambda) => {
            Problem::Other("f-string: lambda expressions are not allowed without parentheses")
        }
        kind if kind.starts_expression() || kind == Punct::Star || kind == Keyword::Yield => {
            return cut(yield_or_expressions).parse(input);
        }
        _ => Problem::Other("f-string: expecting a valid expression after '{'"),
    };
    input.refuse_next(problem)
}

fn conversion(input: Tokens) -> Parse<Option<Conversion>> {
    if input.kind() != Punct::Bang {
        return Ok((input, None));
    }
    let letter = input.advance();
    let mut chars = letter.text().chars();
    let problem = match (letter.kind(), chars.next(), chars.next()) {
        // The typo is CPython's.
        (TokenKind::Name, ..) if letter.is_spaced() => {
            Problem::Other("f-string: conversion type must come right after the exclamanation mark")
        }
        (TokenKind::Name, Some('s'), None) => return Ok((letter.advance(), Some(Conversion::Str))),
        (TokenKind::Name, Some('r'), None) => {
            return Ok((letter.advance(), Some(Conversion::Repr)));
        }
        (TokenKind::Name, Some('a'), None) => {
            return Ok((letter.advance(), Some(Conversion::Ascii)));
        }
        (TokenKind::Name, Some(other), None) => Problem::Conversion(other),
        (TokenKind::Punct(Punct::Colon | Punct::CloseBrace), ..) => {
            Problem::Other("f-string: missing conversion character")
        }
        _ => Problem::Other("f-string: invalid conversion character"),
    };
    letter.refuse_next(problem)
}
