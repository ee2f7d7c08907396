//! The statements that own a block.

use nom::combinator::{cut, opt, peek};
use nom::error::ParseError;
use nom::multi::{many0, separated_list1};
use nom::sequence::{delimited, terminated};
use nom::{Err, Input, Parser};

use super::arguments::call_arguments;
use super::atom::starts_loop;
use super::expression::{expression, expressions, named_expression, starred_or};
use super::generics::type_parameters;
use super::input::{Failure, Parse, Tokens};
use super::parameters::def_parameters;
use super::pattern::patterns;
use super::statement::{simple_statements, statements_until};
use super::target::{loop_target, single_target};
use super::{after, bracketed, item_or_tuple, items, name};
use crate::source::Span;
use crate::syntax::ast::{
    Argument, Block, Case, ClassDef, DefKind, Expr, FunctionDef, Handler, HandlerKind, StmtKind,
    WithItem,
};
use crate::syntax::problem::{Feature, Problem, line_number};
use crate::syntax::token::{Keyword, Punct, TokenKind};

/// The compound statement that starts here, if one does.
pub fn compound(input: Tokens) -> Parse<Option<StmtKind>> {
    let rule = match input.kind() {
        TokenKind::Keyword(Keyword::If) => if_statement,
        TokenKind::Keyword(Keyword::While) => while_statement,
        TokenKind::Keyword(Keyword::For) => for_statement,
        TokenKind::Keyword(Keyword::Try) => try_statement,
        TokenKind::Keyword(Keyword::With) => with_statement,
        TokenKind::Keyword(Keyword::Def | Keyword::Class | Keyword::Async)
        | TokenKind::Punct(Punct::At) => definition,
        TokenKind::Name if is_match(input) => match_statement,
        _ => return Ok((input, None)),
    };
    input.nested(cut(rule).map(Some))
}

/// `match` is also a plain name, but no other line that starts with a name ends with a colon.
fn is_match(input: Tokens) -> bool {
    let line_length = || input.position(|token| token.kind == TokenKind::Newline);
    input.text() == "match"
        && (input.kind_at(1).starts_expression() || input.kind_at(1) == Punct::Star)
        && line_length().is_some_and(|length| input.kind_at(length - 1) == Punct::Colon)
}

/// The colon and the body of the clause whose keyword starts `header`.
fn body<'a>(header: Tokens<'a>, input: Tokens<'a>) -> Parse<'a, Block> {
    use Keyword::{Def, Else, Finally, Try};
    let only_colon_fits = matches!(header.kind(), TokenKind::Keyword(Def | Else | Try | Finally));
    if input.kind() != Punct::Colon && (only_colon_fits || input.kind() == TokenKind::Newline) {
        return input.refuse_next(Problem::Expected(Punct::Colon));
    }
    let (rest, (colon, newline)) = (cut(Punct::Colon), opt(TokenKind::Newline)).parse(input)?;
    if newline.is_none() {
        let mut block = Block::new();
        let (rest, ()) = simple_statements(rest, &mut block)?;
        return Ok((rest, block));
    }
    statements_until(TokenKind::Dedent, indented(header, colon, rest)?.0)
}

fn indented<'a>(header: Tokens<'a>, colon: Span, input: Tokens<'a>) -> Parse<'a, ()> {
    if input.kind() == TokenKind::Indent {
        return Ok((input.advance(), ()));
    }
    let line = line_number(header.source(), header.span().start);
    let span = if input.text().is_empty() { colon } else { input.span() };
    input.refuse(Problem::MissingBlock { after: clause_name(header), line }, span)
}

fn clause_name(header: Tokens) -> &'static str {
    match header.kind() {
        TokenKind::Name if header.text() == "match" => "'match' statement",
        TokenKind::Name => "'case' statement",
        TokenKind::Keyword(Keyword::If) => "'if' statement",
        TokenKind::Keyword(Keyword::Elif) => "'elif' statement",
        TokenKind::Keyword(Keyword::Else) => "'else' statement",
        TokenKind::Keyword(Keyword::While) => "'while' statement",
        TokenKind::Keyword(Keyword::For) => "'for' statement",
        TokenKind::Keyword(Keyword::Try) => "'try' statement",
        TokenKind::Keyword(Keyword::Except) => "'except' statement",
        TokenKind::Keyword(Keyword::Finally) => "'finally' statement",
        TokenKind::Keyword(Keyword::With) => "'with' statement",
        TokenKind::Keyword(Keyword::Class) => "class definition",
        _ => "function definition",
    }
}

/// A keyword, a test and a body.
fn guarded(mut keyword: Keyword, input: Tokens) -> Parse<(Expr, Block)> {
    let (rest, _) = keyword.parse(input)?;
    let (rest, test) = cut(named_expression).parse(rest)?;
    let (rest, body) = body(input, rest)?;
    Ok((rest, (test, body)))
}

/// The body of an `else` or a `finally`: empty if there is none.
fn optional_clause(keyword: Keyword, input: Tokens) -> Parse<Block> {
    if input.kind() == keyword { body(input, input.advance()) } else { Ok((input, Block::new())) }
}

fn if_statement(input: Tokens) -> Parse<StmtKind> {
    let (rest, first) = guarded(Keyword::If, input)?;
    let (rest, mut branches) = many0(|input| guarded(Keyword::Elif, input)).parse(rest)?;
    branches.insert(0, first);
    let (rest, otherwise) = optional_clause(Keyword::Else, rest)?;
    Ok((rest, StmtKind::If { branches, otherwise }))
}

fn while_statement(input: Tokens) -> Parse<StmtKind> {
    let (rest, (test, body)) = guarded(Keyword::While, input)?;
    let (rest, otherwise) = optional_clause(Keyword::Else, rest)?;
    Ok((rest, StmtKind::While { test, body, otherwise }))
}

fn for_statement(input: Tokens) -> Parse<StmtKind> {
    let (rest, (target, _, iterable)) =
        (loop_target, Keyword::In, expressions).parse(input.advance())?;
    let (rest, body) = body(input, rest)?;
    let (rest, otherwise) = optional_clause(Keyword::Else, rest)?;
    Ok((rest, StmtKind::For { target, iterable, body, otherwise }))
}

fn try_statement(input: Tokens) -> Parse<StmtKind> {
    let (rest, body) = body(input, input.advance())?;
    let (rest, handlers) = many0(handler).parse(rest)?;
    if handlers.is_empty() && rest.kind() != Keyword::Finally {
        return rest.refuse(
            Problem::MissingHandler,
            if rest.text().is_empty() { input.span() } else { rest.span() },
        );
    }
    if let Some(odd) = handlers.iter().find(|handler| handler.kind != handlers[0].kind) {
        let problem = Problem::Other("cannot have both 'except' and 'except*' on the same 'try'");
        return rest.refuse(problem, odd.span);
    }
    let (rest, otherwise) = optional_clause(Keyword::Else, rest)?;
    let (rest, finally) = optional_clause(Keyword::Finally, rest)?;
    Ok((rest, StmtKind::Try { body, handlers, otherwise, finally }))
}

fn handler(input: Tokens) -> Parse<Handler> {
    let (classes, (_, star)) = (Keyword::Except, opt(Punct::Star)).parse(input)?;
    let kind = if star.is_some() { HandlerKind::Group } else { HandlerKind::Plain };
    let (rest, (class, name)) = match classes.kind() {
        TokenKind::Punct(Punct::Colon) | TokenKind::Newline if kind == HandlerKind::Group => {
            return classes.refuse_next(Problem::Other("expected one or more exception types"));
        }
        TokenKind::Punct(Punct::Colon) | TokenKind::Newline => (classes, (None, None)),
        _ => cut((expression.map(Some), after(Keyword::As, name))).parse(classes)?,
    };
    if rest.kind() == Punct::Comma && name.is_none() {
        let (end, _) = cut(expressions).parse(rest.advance())?;
        return end.refuse(Problem::BareExceptionList, classes.span_to(end));
    }
    let span = input.span_to(rest);
    let (rest, body) = body(input, rest)?;
    Ok((rest, Handler { kind, class, name, body, span }))
}

fn with_statement(input: Tokens) -> Parse<StmtKind> {
    let (rest, items) = with_items(input.advance())?;
    // The compiler nests the items, so each one counts as a level.
    items.iter().try_for_each(|_| rest.add_link())?;
    let (rest, body) = body(input, rest)?;
    Ok((rest, StmtKind::With { items, body }))
}

/// A parenthesis may enclose all the items, or only start the first one.
fn with_items(input: Tokens) -> Parse<Vec<WithItem>> {
    let mut bare = separated_list1(Punct::Comma, cut(with_item));
    if input.kind() != Punct::OpenParen {
        return bare.parse(input);
    }
    let enclosed = |input| bracketed(input, Punct::CloseParen, items(with_item));
    terminated(enclosed, peek(Punct::Colon.or(TokenKind::Newline))).parse(input).or_else(|first| {
        bare.parse(input).map_err(|second| Err::Failure(Failure::from(first).or(second.into())))
    })
}

fn with_item(input: Tokens) -> Parse<WithItem> {
    (expression, after(Keyword::As, single_target))
        .map(|(manager, target)| WithItem { manager, target })
        .parse(input)
}

fn match_statement(input: Tokens) -> Parse<StmtKind> {
    let (rest, subject) =
        item_or_tuple(input.advance(), |item| starred_or(item, named_expression))?;
    let (rest, (colon, _)) = (Punct::Colon, TokenKind::Newline).parse(rest)?;
    let (mut rest, mut cases) = (indented(input, colon, rest)?.0, Vec::new());
    while rest.kind() != TokenKind::Dedent {
        if rest.text() != "case" {
            return rest.refuse_next(Problem::Invalid);
        }
        let (header, (pattern, guard)) =
            (patterns, after(Keyword::If, named_expression)).parse(rest.advance())?;
        let (next, body) = body(rest, header)?;
        cases.push(Case { pattern, guard, body });
        rest = next;
    }
    Ok((rest.advance(), StmtKind::Match { subject, cases }))
}

fn definition(input: Tokens) -> Parse<StmtKind> {
    let decorator = delimited(Punct::At, cut(named_expression), cut(TokenKind::Newline));
    let (rest, decorators) = many0(decorator).parse(input)?;
    match (rest.kind(), rest.kind_at(1)) {
        (TokenKind::Keyword(Keyword::Def), _) => function(rest, decorators),
        (TokenKind::Keyword(Keyword::Class), _) => class(rest, decorators),
        (
            TokenKind::Keyword(Keyword::Async),
            TokenKind::Keyword(Keyword::Def | Keyword::For | Keyword::With),
        ) => rest.refuse_next(Problem::Unsupported(Feature::Async)),
        _ => rest.mismatch(),
    }
}

fn function(input: Tokens, decorators: Vec<Expr>) -> Parse<StmtKind> {
    let (rest, (name, type_params)) = (name, type_parameters).parse(input.advance())?;
    if rest.kind() != Punct::OpenParen {
        return rest.refuse_next(Problem::Expected(Punct::OpenParen));
    }
    let (rest, (params, returns)) =
        (def_parameters, after(Punct::Arrow, expression)).parse(rest)?;
    let (rest, body) = body(input, rest)?;
    let kind = DefKind::Function;
    let def = FunctionDef { kind, name, decorators, type_params, params, returns, body };
    Ok((rest, StmtKind::Def(Box::new(def))))
}

fn class(input: Tokens, decorators: Vec<Expr>) -> Parse<StmtKind> {
    let (rest, (name, type_params)) = (name, type_parameters).parse(input.advance())?;
    let (rest, bases) =
        if rest.kind() == Punct::OpenParen { base_classes(rest)? } else { (rest, Vec::new()) };
    let (rest, body) = body(input, rest)?;
    Ok((rest, StmtKind::Class(Box::new(ClassDef { name, decorators, type_params, bases, body }))))
}

fn base_classes(input: Tokens) -> Parse<Vec<Expr>> {
    // Unlike those of a call, these parentheses are not lent to a generator.
    if let Ok((loops, _)) = named_expression(input.advance())
        && starts_loop(loops)
    {
        return loops.refuse_next(Problem::Invalid);
    }
    let (rest, arguments) = call_arguments(input)?;
    let bases = arguments.into_iter().map(|argument| match argument {
        Argument::Positional(base) => Ok(base),
        Argument::Keyword(..) | Argument::SpreadKeywords(_) => Err(Feature::Metaclass),
        _ => Err(Feature::SpreadBases),
    });
    match bases.collect() {
        Ok(bases) => Ok((rest, bases)),
        Err(feature) => rest.refuse(Problem::Unsupported(feature), input.span_to(rest)),
    }
}
