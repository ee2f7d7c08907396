//! The arguments of a call.

use nom::Parser;
use nom::combinator::cut;

use super::atom::{comprehension, starts_loop};
use super::command::{Position, command_or};
use super::expression::{expression, walrus_or_expression};
use super::input::{Parse, Tokens};
use super::target::describe;
use super::{bracketed, items, name, node};
use crate::syntax::ast::{Argument, ExprKind, Literal, Yields};
use crate::syntax::problem::Problem;
use crate::syntax::token::{Punct, TokenKind};

/// Parentheses and the arguments in them.
pub fn call_arguments(input: Tokens) -> Parse<Vec<Argument>> {
    bracketed(input, Punct::CloseParen, |inside| {
        command_or(inside, Position::Parentheses, arguments)
    })
}

fn arguments<'a>(input: Tokens<'a>) -> Parse<'a, Vec<Argument>> {
    if input.kind() == Punct::CloseParen {
        return Ok((input, Vec::new()));
    }
    let mut order = Order::default();
    let argument = |start: Tokens<'a>| {
        let (rest, argument) = argument(start)?;
        let is_first = start.span() == input.span();
        let (rest, argument) = if starts_loop(rest) {
            generator(start, argument, rest, is_first)?
        } else {
            (rest, argument)
        };
        order.admit(&argument).or_else(|problem| rest.refuse(problem, start.span_to(rest)))?;
        Ok((rest, argument))
    };
    items(argument).parse(input)
}

fn argument(input: Tokens) -> Parse<Argument> {
    match input.kind() {
        TokenKind::Punct(Punct::Star) => {
            cut(expression).map(Argument::Spread).parse(input.advance())
        }
        TokenKind::Punct(Punct::DoubleStar) => {
            cut(expression).map(Argument::SpreadKeywords).parse(input.advance())
        }
        TokenKind::Name if input.kind_at(1) == Punct::Assign => {
            let (rest, (name, _)) = (name, Punct::Assign).parse(input)?;
            if rest.kind() == Punct::Comma || rest.kind() == Punct::CloseParen {
                return rest.refuse(
                    Problem::Other("expected argument value expression"),
                    input.span_to(rest),
                );
            }
            cut(expression).parse(rest).map(|(rest, value)| (rest, Argument::Keyword(name, value)))
        }
        _ => {
            let (rest, value) = walrus_or_expression(input)?;
            let problem = match value.kind {
                _ if rest.kind() != Punct::Assign => {
                    return Ok((rest, Argument::Positional(value)));
                }
                ExprKind::Literal(Literal::None | Literal::Bool(_)) => {
                    Problem::Assignment(describe(&value))
                }
                _ => Problem::AssignmentAsArgument,
            };
            rest.refuse(problem, value.span.to(rest.span()))
        }
    }
}

/// `f(x for x in items)`: a generator borrows the call's parentheses if it is alone in them.
fn generator<'a>(
    start: Tokens<'a>,
    element: Argument,
    loops: Tokens<'a>,
    is_first: bool,
) -> Parse<'a, Argument> {
    let element = match element {
        Argument::Positional(element) => element,
        Argument::Keyword(..) => return loops.refuse(Problem::AssignmentAsTest, start.span()),
        Argument::Spread(items) => node(start, loops, ExprKind::Starred(items.into()))?.1,
        Argument::SpreadKeywords(_) => return loops.refuse_next(Problem::Invalid),
    };
    let (rest, kind) = comprehension(loops, element, Yields::Generator)?;
    if !is_first || rest.kind() == Punct::Comma {
        return rest.refuse(
            Problem::Other("Generator expression must be parenthesized"),
            start.span_to(rest),
        );
    }
    node(start, rest, kind).map(|(rest, generator)| (rest, Argument::Positional(generator)))
}

/// How far along a list of arguments is: each stage rules out some of the earlier kinds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Positional,
    Keywords,
    SpreadKeywords,
}

impl Order {
    pub fn admit(&mut self, argument: &Argument) -> Result<(), Problem> {
        match (argument, *self) {
            (Argument::Positional(_), Self::Keywords) => {
                return Err(Problem::PositionalAfterKeyword);
            }
            (Argument::Positional(_), Self::SpreadKeywords) => {
                return Err(Problem::Other(
                    "positional argument follows keyword argument unpacking",
                ));
            }
            (Argument::Spread(_), Self::SpreadKeywords) => {
                return Err(Problem::Other(
                    "iterable argument unpacking follows keyword argument unpacking",
                ));
            }
            (Argument::Keyword(..), Self::Positional) => *self = Self::Keywords,
            (Argument::SpreadKeywords(_), _) => *self = Self::SpreadKeywords,
            _ => {}
        }
        Ok(())
    }
}
