//! Commands: calls without parentheses, whose arguments are separated by spaces.
//!
//! Some commands are valid Python too, such as `taille -1`. Which one was meant depends on whether
//! the user has bound the name, so both readings go into the tree.

use nom::combinator::{cut, opt};
use nom::sequence::terminated;
use nom::{Input, Parser};

use super::arguments::Order;
use super::expression::expression;
use super::input::{Parse, Place, Scope, Tokens};
use super::{name, node};
use crate::syntax::ast::{Argument, Command, Expr, ExprKind, Literal, StmtKind};
use crate::syntax::problem::Problem;
use crate::syntax::token::{Keyword, Punct, TokenKind};
use crate::syntax::{Dialect, VerbForm};

/// Each doubt doubles the work inside it. Past this many, what can be Python is Python.
const MAX_DOUBTS: u8 = 3;

/// Where a command may stand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    Statement,
    /// After `=`.
    Value,
    /// Alone inside parentheses.
    Parentheses,
}

impl Position {
    fn ends_at(self, next: TokenKind) -> bool {
        match self {
            Self::Statement | Self::Value => next.ends_statement(),
            Self::Parentheses => next == Punct::CloseParen || next == TokenKind::End,
        }
    }
}

/// What the grammar expects where a command may stand.
pub trait Slot: Sized {
    fn from_expr(expr: Expr) -> Self;
    fn into_expr(self) -> Result<Expr, Self>;
}

impl Slot for Expr {
    fn from_expr(expr: Expr) -> Self {
        expr
    }

    fn into_expr(self) -> Result<Expr, Self> {
        Ok(self)
    }
}

impl Slot for StmtKind {
    fn from_expr(expr: Expr) -> Self {
        Self::Expr(expr)
    }

    fn into_expr(self) -> Result<Expr, Self> {
        if let Self::Expr(expr) = self { Ok(expr) } else { Err(self) }
    }
}

impl Slot for Vec<Argument> {
    fn from_expr(expr: Expr) -> Self {
        vec![Argument::Positional(expr)]
    }

    fn into_expr(self) -> Result<Expr, Self> {
        match <[Argument; 1]>::try_from(self)? {
            [Argument::Positional(expr)] => Ok(expr),
            other => Err(other.into()),
        }
    }
}

/// A command if there is one here, and else what `python` reads.
pub fn command_or<'a, T: Slot>(
    input: Tokens<'a>,
    position: Position,
    python: fn(Tokens<'a>) -> Parse<'a, T>,
) -> Parse<'a, T> {
    let Some(reader) = Reader::at(input, position) else { return python(input) };
    let finish = |rest, command| {
        node(input, rest, ExprKind::Command(Box::new(command)))
            .map(|(rest, expr)| (rest, T::from_expr(expr)))
    };
    if !may_be_python(input.advance()) {
        let (rest, command) = reader.command(input)?;
        return finish(rest, command);
    }
    if input.scope.doubts == MAX_DOUBTS {
        return python(input);
    }
    let scope = Scope { doubts: input.scope.doubts + 1, ..input.scope };
    match (input.within(scope, |input| reader.command(input)), input.within(scope, python)) {
        (Ok((rest, command)), Ok((end, reading))) if end.input_len() == rest.input_len() => {
            match reading.into_expr() {
                Ok(expr) => finish(rest, Command { python: Some(expr), ..command }),
                Err(reading) => Ok((end, reading)),
            }
        }
        (Ok((rest, command)), _) => finish(rest, command),
        (Err(_), python) => python,
    }
}

/// Whether Python allows this token after a name.
fn may_be_python(next: Tokens) -> bool {
    match next.kind() {
        TokenKind::Punct(Punct::OpenBracket | Punct::Minus | Punct::Plus) => true,
        TokenKind::Keyword(Keyword::Not) => next.kind_at(1) == Keyword::In,
        kind => !kind.starts_expression(),
    }
}

/// Whether the sign that comes next clings to what follows it, as in `echanger 0 -1`.
pub fn starts_negative_argument(input: Tokens) -> bool {
    input.is_spaced() && !input.advance().is_spaced()
}

fn starts_argument(input: Tokens) -> bool {
    match input.kind() {
        TokenKind::Punct(Punct::Minus | Punct::Plus) => starts_negative_argument(input),
        kind => kind.starts_expression() && (input.is_spaced() || kind.is_string()),
    }
}

/// Reads one command.
#[derive(Clone, Copy)]
struct Reader {
    form: VerbForm,
    position: Position,
}

impl Reader {
    /// A reader for the command that seems to start here.
    fn at(input: Tokens, position: Position) -> Option<Self> {
        let (Dialect::Commands(verbs), TokenKind::Name) = (input.dialect(), input.kind()) else {
            return None;
        };
        let reader = |form| Self { form, position };
        let next = input.advance();
        let fits_any_verb = position == Position::Statement && next.kind().ends_statement()
            || next.kind() != Punct::OpenParen && starts_argument(next);
        if !fits_any_verb && !reader(VerbForm::Words).is_last_word(next) {
            return None;
        }
        verbs
            .verb(&input.identifier())
            .filter(|&form| fits_any_verb || form == VerbForm::Words)
            .map(reader)
    }

    fn command(self, input: Tokens) -> Parse<Command> {
        let (rest, verb) = name(input)?;
        if self.form == VerbForm::Watching && !self.position.ends_at(rest.kind()) {
            let callee = Expr { kind: ExprKind::Name(verb.clone()), span: input.span() };
            let (rest, (argument, python)) =
                rest.in_place(Place::Command, cut(|input| self.watched(input, &callee)))?;
            return Ok((
                rest,
                Command { verb, args: vec![Argument::Positional(argument)], python },
            ));
        }
        let (rest, args) = rest.in_place(Place::Command, cut(|input| self.arguments(input)))?;
        Ok((rest, Command { verb, args, python: None }))
    }

    /// What follows a [`VerbForm::Watching`] verb, and the plain call that the command stands for
    /// if the user has a function of that name.
    fn watched<'a>(self, input: Tokens<'a>, callee: &Expr) -> Parse<'a, (Expr, Option<Expr>)> {
        let is_alone = input.kind() == TokenKind::Name && self.position.ends_at(input.kind_at(1));
        let is_verb = matches!(input.dialect(), Dialect::Commands(verbs) if verbs.verb(&input.identifier()).is_some());
        let scope = Scope { doubts: MAX_DOUBTS.min(input.scope.doubts + 1), ..input.scope };
        let (rest, body) = match is_alone {
            true if is_verb => {
                let python = Some(expression(input)?.1);
                let command = Command { verb: input.identifier().into(), args: Vec::new(), python };
                node(input, input.advance(), ExprKind::Command(Box::new(command)))?
            }
            true => word(input, input.advance())?,
            false => input.within(scope, |input: Tokens<'a>| {
                input.nested(|input| command_or(input, self.position, expression))
            })?,
        };
        if !self.position.ends_at(rest.kind()) {
            return rest.refuse_next(Problem::Invalid);
        }
        let span = body.span;
        let python = (input.scope.doubts < MAX_DOUBTS).then(|| {
            let args = vec![Argument::Positional(body.clone())];
            let kind = ExprKind::Call { callee: Box::new(callee.clone()), args };
            Expr { kind, span: callee.span.to(span) }
        });
        let kind = match body.kind {
            ExprKind::Word { .. } | ExprKind::Literal(_) => return Ok((rest, (body, None))),
            // `derouler tri.py`
            ExprKind::Attribute { object, name }
                if &*name == "py" && object.as_name().is_some() =>
            {
                ExprKind::Literal(Literal::Str(input.source()[span.range()].into()))
            }
            kind => ExprKind::Lambda { params: Vec::new(), body: Box::new(Expr { kind, span }) },
        };
        Ok((rest, (Expr { kind, span }, python)))
    }

    fn arguments(self, mut input: Tokens) -> Parse<Vec<Argument>> {
        let (mut args, mut order, mut uses_commas) = (Vec::new(), Order::default(), None);
        while !self.position.ends_at(input.kind()) {
            if !args.is_empty() {
                // Commas go everywhere or nowhere: `taille A, taille B` is not one command.
                let has_comma =
                    input.kind() == Punct::Comma && self.position != Position::Parentheses;
                let is_separated = has_comma || starts_argument(input) || self.is_last_word(input);
                if !is_separated || *uses_commas.get_or_insert(has_comma) != has_comma {
                    return input.refuse_next(Problem::Invalid);
                }
                input = if has_comma { input.advance() } else { input };
            }
            let (rest, argument) = self.argument(input, args.is_empty())?;
            order.admit(&argument).or_else(|problem| rest.refuse(problem, input.span_to(rest)))?;
            args.push(argument);
            input = rest;
        }
        Ok((input, args))
    }

    fn argument(self, input: Tokens, is_first: bool) -> Parse<Argument> {
        let (rest, keyword) = opt(terminated(name, Punct::Assign)).parse(input)?;
        let (rest, value) = match self.word_end(rest, is_first) {
            Some(end) => word(rest, end)?,
            None => expression(rest)?,
        };
        Ok((
            rest,
            if let Some(name) = keyword {
                Argument::Keyword(name, value)
            } else {
                Argument::Positional(value)
            },
        ))
    }

    /// Where the argument that starts here ends, if it is a bare word.
    fn word_end(self, input: Tokens, is_first: bool) -> Option<Tokens> {
        let end = match self.form {
            VerbForm::Words => hyphenated(input)?,
            VerbForm::Showing(words) if !is_first && words.contains(&input.text()) => {
                input.advance()
            }
            _ => return None,
        };
        let is_followed = end.kind() == Punct::Comma
            || self.is_last_word(end)
            || starts_argument(end) && end.kind() != Punct::Plus && end.kind() != Keyword::Not;
        // A keyword is a word at the very end only, so that `not x` and `a if b else c` still work.
        (self.position.ends_at(end.kind()) || input.kind() == TokenKind::Name && is_followed)
            .then_some(end)
    }

    fn is_last_word(self, input: Tokens) -> bool {
        self.form == VerbForm::Words
            && hyphenated(input).is_some_and(|end| self.position.ends_at(end.kind()))
    }
}

/// Skips names and keywords that are joined by hyphens.
fn hyphenated(input: Tokens) -> Option<Tokens> {
    let is_part = |input: Tokens| match input.kind() {
        TokenKind::Keyword(keyword) => !keyword.is_constant(),
        kind => kind == TokenKind::Name,
    };
    let mut rest = is_part(input).then(|| input.advance())?;
    while rest.kind() == Punct::Minus
        && !rest.is_spaced()
        && is_part(rest.advance())
        && !rest.advance().is_spaced()
    {
        rest = rest.advance().advance();
    }
    Some(rest)
}

fn word<'a>(input: Tokens<'a>, end: Tokens<'a>) -> Parse<'a, Expr> {
    let length = input.input_len() - end.input_len();
    let parts: Vec<_> = (0..length).step_by(2).map(|at| input.take_from(at).identifier()).collect();
    let python = match input.take(length).nested(expression) {
        Ok((rest, expr)) if rest.input_len() == 0 => Some(expr.into()),
        _ => None,
    };
    node(
        input,
        end,
        ExprKind::Word { text: parts.join("-").into(), name: input.identifier().into(), python },
    )
}

/// Turns `creer Pile P` into `P = creer Pile`.
pub fn name_result(mut statement: StmtKind, dialect: Dialect) -> StmtKind {
    let mut target = None;
    if let StmtKind::Expr(Expr { kind: ExprKind::Command(command), .. }) = &mut statement
        && let Dialect::Commands(verbs) = dialect
        && let Some(Argument::Positional(Expr { kind: ExprKind::Name(_), .. })) =
            command.args.get(1)
        && command.python.is_none()
        && verbs.verb(&command.verb) == Some(VerbForm::Naming)
    {
        target = Some(command.args.remove(1));
    }
    match (statement, target) {
        (StmtKind::Expr(value), Some(Argument::Positional(target))) => {
            StmtKind::Assign { targets: vec![target], value }
        }
        (statement, _) => statement,
    }
}
