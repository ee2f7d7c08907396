//! A slice of tokens as nom's input, and the error that goes with it.

use std::borrow::Cow;
use std::cell::Cell;
use std::iter::{Copied, Enumerate};
use std::slice;

use nom::error::{ErrorKind, ParseError};
use nom::{Err, IResult, Input, Mode, Needed, OutputMode, PResult, Parser};
use unicode_normalization::UnicodeNormalization;

use super::escapes::Names;
use crate::source::Span;
use crate::stack::Descent;
use crate::syntax::Dialect;
use crate::syntax::lexer::visible;
use crate::syntax::problem::Problem;
use crate::syntax::token::{Keyword, Punct, Token, TokenKind};

/// How deep the tree may be, counting each link of a chain such as `1 + 1 + …`.
const MAX_DEPTH: u16 = 2500;
/// Asking how much stack is left takes a system call the first time: shallow code does not ask.
const SHALLOW: u16 = 6;
/// Enough to drop the deepest tree, as a failed reading does.
const STACK_MARGIN: usize = 768 << 10;
const STACK_SEGMENT: usize = 4 << 20;

pub type Parse<'a, T> = IResult<Tokens<'a>, T, Failure>;

/// A rule of the grammar that gives a `T`.
pub trait Rule<'a, T>: Parser<Tokens<'a>, Output = T, Error = Failure> {}
impl<'a, T, P: Parser<Tokens<'a>, Output = T, Error = Failure>> Rule<'a, T> for P {}

/// What all the rules share during one parse.
pub struct Context<'a> {
    text: &'a str,
    dialect: Dialect<'a>,
    names: Names,
    /// The height of the tallest tree that the innermost [`Tokens::nested`] has built so far.
    height: Cell<u16>,
}

impl<'a> Context<'a> {
    pub fn new(text: &'a str, dialect: Dialect<'a>, names: Names) -> Self {
        Self { text, dialect, names, height: Cell::new(0) }
    }
}

#[derive(Clone, Copy)]
pub struct Tokens<'a> {
    tokens: &'a [Token],
    context: &'a Context<'a>,
    pub scope: Scope,
}

/// What surrounds the rule being applied.
#[derive(Clone, Copy, Default)]
pub struct Scope {
    pub place: Place,
    /// How many enclosing texts are being read both as a command and as Python.
    pub doubts: u8,
    pub depth: u16,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Place {
    #[default]
    Statement,
    Brackets,
    /// Directly in a command, where a space may start the next argument.
    Command,
}

impl<'a> Tokens<'a> {
    pub fn new(tokens: &'a [Token], context: &'a Context<'a>) -> Self {
        Self { tokens, context, scope: Scope::default() }
    }

    pub fn source(self) -> &'a str {
        self.context.text
    }

    pub fn dialect(self) -> Dialect<'a> {
        self.context.dialect
    }

    pub fn names(self) -> Names {
        self.context.names
    }

    pub fn kind(self) -> TokenKind {
        self.kind_at(0)
    }

    pub fn kind_at(self, ahead: usize) -> TokenKind {
        self.tokens.get(ahead).map_or(TokenKind::End, |token| token.kind)
    }

    pub fn span(self) -> Span {
        self.tokens.first().map_or_else(Span::default, |token| token.span)
    }

    /// The text of the next token.
    pub fn text(self) -> &'a str {
        &self.source()[self.span().range()]
    }

    /// The next token as an identifier, in NFKC form.
    pub fn identifier(self) -> Cow<'a, str> {
        let text = self.text();
        if text.is_ascii() { text.into() } else { visible(text).nfkc().collect() }
    }

    /// Whether a space comes before the next token.
    pub fn is_spaced(self) -> bool {
        self.source()[..self.span().start as usize].ends_with(char::is_whitespace)
    }

    /// Moves past one token, but never past `End`.
    pub fn advance(self) -> Self {
        self.take_from(usize::from(!matches!(self.kind(), TokenKind::End)))
    }

    /// What was read between here and `rest`, line ends left out.
    pub fn span_to(self, rest: Self) -> Span {
        let read = &self.tokens[..self.tokens.len() - rest.tokens.len()];
        let last = read.iter().rfind(|token| !token.kind.is_layout());
        last.map_or(self.span(), |last| self.span().to(last.span))
    }

    pub fn failure(self, problem: Problem, span: Span) -> Failure {
        Failure { problem, span, tokens_left: self.tokens.len() as u32 }
    }

    /// Gives up for good, having read up to here.
    pub fn refuse<T>(self, problem: Problem, span: Span) -> Result<T, Err<Failure>> {
        Err(Err::Failure(self.failure(problem, span)))
    }

    /// Gives up for good, blaming the next token.
    pub fn refuse_next<T>(self, problem: Problem) -> Result<T, Err<Failure>> {
        self.refuse(problem, self.span())
    }

    /// The next token does not fit, but another rule may take it.
    pub fn mismatch<T>(self) -> Result<T, Err<Failure>> {
        Err(Err::Error(Failure::from_error_kind(self, ErrorKind::Tag)))
    }

    /// Applies `rule` in another scope, and comes back to this one.
    pub fn within<T>(self, scope: Scope, mut rule: impl Rule<'a, T>) -> Parse<'a, T> {
        let (rest, output) = rule.parse(Self { scope, ..self })?;
        Ok((Self { scope: self.scope, ..rest }, output))
    }

    pub fn in_place<T>(self, place: Place, rule: impl Rule<'a, T>) -> Parse<'a, T> {
        self.within(Scope { place, ..self.scope }, rule)
    }

    /// Applies `rule` one level down. Every recursion of the grammar goes through here.
    pub fn nested<T>(self, rule: impl Rule<'a, T>) -> Parse<'a, T> {
        let depth = self.scope.depth + 1;
        let Some(_levels) = Descent::Syntax.start().filter(|_| depth <= MAX_DEPTH) else {
            return self.refuse_next(Problem::TooDeep);
        };
        let height = &self.context.height;
        let siblings = height.replace(0);
        let apply = || self.within(Scope { depth, ..self.scope }, rule);
        let result = if depth < SHALLOW {
            apply()
        } else {
            stacker::maybe_grow(STACK_MARGIN, STACK_SEGMENT, apply)
        };
        height.set(siblings.max(height.get() + 1));
        result
    }

    /// Accounts for a node that a loop puts on top of what it has built.
    pub fn add_link(self) -> Result<(), Err<Failure>> {
        let height = &self.context.height;
        height.set(height.get() + 1);
        // Whatever walks the tree later, the compiler first, goes down this chain.
        let fits = u32::from(height.get()) <= Descent::Data.room();
        if !fits || height.get() + self.scope.depth > MAX_DEPTH {
            self.refuse_next(Problem::TooDeep)
        } else {
            Ok(())
        }
    }
}

impl<'a> Input for Tokens<'a> {
    type Item = Token;
    type Iter = Copied<slice::Iter<'a, Token>>;
    type IterIndices = Enumerate<Self::Iter>;

    fn input_len(&self) -> usize {
        self.tokens.len()
    }

    fn take(&self, count: usize) -> Self {
        Self { tokens: &self.tokens[..count], ..*self }
    }

    fn take_from(&self, count: usize) -> Self {
        Self { tokens: &self.tokens[count..], ..*self }
    }

    fn take_split(&self, count: usize) -> (Self, Self) {
        (self.take_from(count), self.take(count))
    }

    fn position<P: Fn(Token) -> bool>(&self, predicate: P) -> Option<usize> {
        self.iter_elements().position(predicate)
    }

    fn iter_elements(&self) -> Self::Iter {
        self.tokens.iter().copied()
    }

    fn iter_indices(&self) -> Self::IterIndices {
        self.iter_elements().enumerate()
    }

    fn slice_index(&self, count: usize) -> Result<usize, Needed> {
        if count <= self.tokens.len() {
            Ok(count)
        } else {
            Err(Needed::new(count - self.tokens.len()))
        }
    }
}

/// Lets a token stand for the rule that takes it: `preceded(Keyword::Else, block)`.
macro_rules! token_rules {
    ($($token:ty),*) => {$(
        impl<'a> Parser<Tokens<'a>> for $token {
            type Output = Span;
            type Error = Failure;

            fn process<M: OutputMode>(
                &mut self,
                input: Tokens<'a>,
            ) -> PResult<M, Tokens<'a>, Span, Failure> {
                if input.kind() == *self {
                    Ok((input.advance(), M::Output::bind(|| input.span())))
                } else {
                    let mismatch = || Failure::from_error_kind(input, ErrorKind::Tag);
                    Err(Err::Error(M::Error::bind(mismatch)))
                }
            }
        }
    )*};
}

token_rules!(TokenKind, Keyword, Punct);

#[derive(Clone, Copy, Debug)]
pub struct Failure {
    pub problem: Problem,
    pub span: Span,
    /// How far the parser went, which may be beyond `span`.
    pub tokens_left: u32,
}

impl<'a> ParseError<Tokens<'a>> for Failure {
    fn from_error_kind(input: Tokens<'a>, _: ErrorKind) -> Self {
        let problem = match input.kind() {
            TokenKind::Indent => Problem::UnexpectedIndent,
            TokenKind::Dedent => Problem::UnexpectedDedent,
            _ => Problem::Invalid,
        };
        input.failure(problem, input.span())
    }

    fn append(_: Tokens<'a>, _: ErrorKind, other: Self) -> Self {
        other
    }

    /// The reading that went furthest is the one that the author meant.
    fn or(self, other: Self) -> Self {
        if self.tokens_left < other.tokens_left { self } else { other }
    }
}

impl From<Err<Failure>> for Failure {
    fn from(error: Err<Failure>) -> Self {
        match error {
            Err::Error(failure) | Err::Failure(failure) => failure,
            Err::Incomplete(_) => unreachable!("no rule is streaming"),
        }
    }
}
