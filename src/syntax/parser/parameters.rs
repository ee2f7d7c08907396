//! The parameters of a `def` or a `lambda`.

use nom::Parser;
use nom::combinator::{cond, cut, opt};

use super::expression::{expression, starred_or};
use super::input::{Parse, Tokens};
use super::{after, bracketed, items, name};
use crate::syntax::ast::{Expr, Param, ParamKind};
use crate::syntax::problem::Problem;
use crate::syntax::token::{Punct, TokenKind};

/// Parentheses and the parameters in them.
pub fn def_parameters(input: Tokens) -> Parse<Vec<Param>> {
    bracketed(input, Punct::CloseParen, |inside| parameters(inside, Owner::Def))
}

pub fn lambda_parameters(input: Tokens) -> Parse<Vec<Param>> {
    parameters(input, Owner::Lambda)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Def,
    Lambda,
}

/// The parameters read so far, and what they allow next.
struct Signature {
    owner: Owner,
    params: Vec<Param>,
    /// The kind that a plain name gets.
    next: ParamKind,
}

fn parameters(input: Tokens, owner: Owner) -> Parse<Vec<Param>> {
    let mut signature = Signature { owner, params: Vec::new(), next: ParamKind::Ordinary };
    let (rest, _) = opt(items(|input| signature.read(input))).parse(input)?;
    Ok((rest, signature.params))
}

impl Signature {
    fn read<'a>(&mut self, input: Tokens<'a>) -> Parse<'a, ()> {
        let refuse = |message| input.refuse_next(Problem::Other(message));
        match input.kind() {
            TokenKind::Name | TokenKind::Punct(Punct::Star | Punct::DoubleStar | Punct::Slash)
                if self.next == ParamKind::Keywords =>
            {
                refuse("arguments cannot follow var-keyword argument")
            }
            TokenKind::Name => self.parameter(input, self.next),
            TokenKind::Punct(Punct::Slash) => self.slash(input),
            TokenKind::Punct(Punct::Star) if self.next == ParamKind::KeywordOnly => {
                refuse("* argument may appear only once")
            }
            TokenKind::Punct(Punct::Star) => self.star(input),
            TokenKind::Punct(Punct::DoubleStar) => {
                self.next = ParamKind::Keywords;
                self.parameter(input.advance(), ParamKind::Keywords)
            }
            TokenKind::Punct(Punct::OpenParen) if input.kind_at(1) == TokenKind::Name => {
                refuse(match self.owner {
                    Owner::Def => "Function parameters cannot be parenthesized",
                    Owner::Lambda => "Lambda expression parameters cannot be parenthesized",
                })
            }
            _ => input.mismatch(),
        }
    }

    fn slash<'a>(&mut self, input: Tokens<'a>) -> Parse<'a, ()> {
        let message = match self.params.first().map(|first| first.kind) {
            _ if self.next == ParamKind::KeywordOnly => "/ must be ahead of *",
            None if input.kind_at(1) == Punct::Comma => "at least one argument must precede /",
            None => return input.refuse_next(Problem::Invalid),
            Some(ParamKind::PositionalOnly) => "/ may appear only once",
            Some(_) if input.kind_at(1) == Punct::Star => "expected comma between / and *",
            Some(_) => {
                self.params.iter_mut().for_each(|param| param.kind = ParamKind::PositionalOnly);
                return Ok((input.advance(), ()));
            }
        };
        input.refuse_next(Problem::Other(message))
    }

    fn star<'a>(&mut self, input: Tokens<'a>) -> Parse<'a, ()> {
        self.next = ParamKind::KeywordOnly;
        let rest = input.advance();
        if rest.kind() == TokenKind::Name {
            return self.parameter(rest, ParamKind::Rest);
        }
        let next = if rest.kind() == Punct::Comma { rest.advance() } else { rest };
        if let TokenKind::Punct(Punct::CloseParen | Punct::Colon | Punct::DoubleStar) = next.kind()
        {
            return next.refuse(Problem::Other("named arguments must follow bare *"), input.span());
        }
        Ok((rest, ()))
    }

    fn parameter<'a>(&mut self, input: Tokens<'a>, kind: ParamKind) -> Parse<'a, ()> {
        let hint = |input| {
            if kind == ParamKind::Rest { starred_or(input, expression) } else { expression(input) }
        };
        let annotation = cond(self.owner == Owner::Def, after(Punct::Colon, hint));
        let (rest, (name, annotation)) = (cut(name), annotation).parse(input)?;
        let (rest, default) = default(rest, kind)?;
        let follows_default = self.params.last().is_some_and(|last| last.default.is_some());
        let is_whole = matches!(
            rest.kind(),
            TokenKind::Punct(Punct::Comma | Punct::CloseParen | Punct::Colon)
        );
        if kind == ParamKind::Ordinary && default.is_none() && follows_default && is_whole {
            return rest.refuse(Problem::RequiredAfterDefault, input.span());
        }
        self.params.push(Param {
            name,
            kind,
            annotation: annotation.flatten(),
            default,
            span: input.span(),
        });
        Ok((rest, ()))
    }
}

fn default(input: Tokens, kind: ParamKind) -> Parse<Option<Expr>> {
    let message = match (kind, input.kind_at(1)) {
        _ if input.kind() != Punct::Assign => return Ok((input, None)),
        (ParamKind::Rest, _) => "var-positional argument cannot have default value",
        (ParamKind::Keywords, _) => "var-keyword argument cannot have default value",
        (_, TokenKind::Punct(Punct::Comma | Punct::CloseParen)) => {
            "expected default value expression"
        }
        _ => return after(Punct::Assign, expression).parse(input),
    };
    input.refuse_next(Problem::Other(message))
}
