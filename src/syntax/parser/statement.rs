//! Lines, and the statements that fit on one.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, value};
use nom::multi::{many0, separated_list1};
use nom::sequence::preceded;

use super::command::{Position, command_or, name_result};
use super::compound::compound;
use super::expression::{expression, optional_expressions, starred_or, yield_or_expressions};
use super::generics::{is_type_alias, type_alias};
use super::input::{Parse, Tokens};
use super::target::{Use, check, describe, is_single, refuse_assignment_as_test};
use super::{after, bracketed, items, name};
use crate::syntax::ast::{Alias, BinaryOp, Block, Expr, ExprKind, Imported, Name, Stmt, StmtKind};
use crate::syntax::problem::Problem;
use crate::syntax::token::{Keyword, Punct, TokenKind};

/// Whole lines, up to and including `end`.
pub fn statements_until(end: TokenKind, mut input: Tokens) -> Parse<Block> {
    let mut block = Block::new();
    while input.kind() != end {
        input = match compound(input)? {
            (rest, Some(kind)) => {
                block.push(Stmt { kind, span: input.span_to(rest) });
                rest
            }
            (_, None) => simple_statements(input, &mut block)?.0,
        };
    }
    Ok((input.advance(), block))
}

/// Adds the statements of one line to `block`.
pub fn simple_statements<'a>(mut input: Tokens<'a>, block: &mut Block) -> Parse<'a, ()> {
    loop {
        let (rest, kind) = cut(simple_statement).parse(input)?;
        block.push(Stmt { kind, span: input.span_to(rest) });
        let (rest, semicolon) = opt(Punct::Semicolon).parse(rest)?;
        if semicolon.is_none() || rest.kind() == TokenKind::Newline {
            return cut(value((), TokenKind::Newline)).parse(rest);
        }
        input = rest;
    }
}

fn simple_statement(input: Tokens) -> Parse<StmtKind> {
    let rest = input.advance();
    let names = || separated_list1(Punct::Comma, cut(name));
    match input.kind() {
        TokenKind::Keyword(Keyword::Pass) => Ok((rest, StmtKind::Pass)),
        TokenKind::Keyword(Keyword::Break) => Ok((rest, StmtKind::Break)),
        TokenKind::Keyword(Keyword::Continue) => Ok((rest, StmtKind::Continue)),
        TokenKind::Keyword(Keyword::Return) => {
            optional_expressions.map(StmtKind::Return).parse(rest)
        }
        TokenKind::Keyword(Keyword::Global) => names().map(StmtKind::Global).parse(rest),
        TokenKind::Keyword(Keyword::Nonlocal) => names().map(StmtKind::Nonlocal).parse(rest),
        TokenKind::Keyword(Keyword::Raise) => raise(rest),
        TokenKind::Keyword(Keyword::Del) => delete(rest),
        TokenKind::Keyword(Keyword::Import) => import(input),
        TokenKind::Keyword(Keyword::From) => import_from(rest),
        TokenKind::Keyword(Keyword::Assert) => (expression, after(Punct::Comma, expression))
            .map(|(test, message)| StmtKind::Assert { test, message })
            .parse(rest),
        TokenKind::Name if is_type_alias(input) => type_alias(rest),
        _ => {
            let (rest, kind) = command_or(input, Position::Statement, expression_or_assignment)?;
            Ok((rest, name_result(kind, input.dialect())))
        }
    }
}

fn raise(input: Tokens) -> Parse<StmtKind> {
    if input.kind().ends_statement() {
        return Ok((input, StmtKind::Raise { exception: None, cause: None }));
    }
    let (rest, (exception, cause)) = (expression, after(Keyword::From, expression)).parse(input)?;
    Ok((rest, StmtKind::Raise { exception: Some(exception), cause }))
}

fn delete(input: Tokens) -> Parse<StmtKind> {
    let (rest, mut targets) = items(|input| starred_or(input, expression)).parse(input)?;
    targets.iter_mut().try_for_each(|target| check(target, Use::Delete, rest))?;
    Ok((rest, StmtKind::Delete(targets)))
}

fn expression_or_assignment(input: Tokens) -> Parse<StmtKind> {
    let (rest, mut first) = yield_or_expressions(input)?;
    if rest.kind() == Punct::Assign {
        return assignment(first, rest);
    }
    if rest.kind() == Punct::Colon {
        return annotated_assignment(first, rest);
    }
    let Some(op) = augmented_operator(rest.kind()) else {
        return Ok((rest, StmtKind::Expr(first)));
    };
    let (rest, value) = assigned_value(rest.advance())?;
    if !is_single(&mut first) {
        return rest.refuse(Problem::AugmentedAssignment(describe(&first)), first.span);
    }
    Ok((rest, StmtKind::AugAssign { target: first, op, value }))
}

fn assigned_value(input: Tokens) -> Parse<Expr> {
    cut(|input| command_or(input, Position::Value, yield_or_expressions)).parse(input)
}

fn assignment(first: Expr, equals: Tokens) -> Parse<StmtKind> {
    let (mut targets, mut value, mut rest) = (Vec::with_capacity(1), first, equals);
    while rest.kind() == Punct::Assign {
        let checked = check(&mut value, Use::Assign, rest);
        if checked.is_err() {
            refuse_assignment_as_test(last_item(targets.first().unwrap_or(&value)), equals)?;
        }
        if matches!(value.kind, ExprKind::Yield(_) | ExprKind::YieldFrom(_)) {
            return rest
                .refuse(Problem::Other("assignment to yield expression not possible"), value.span);
        }
        checked?;
        targets.push(value);
        (rest, value) = assigned_value(rest.advance())?;
    }
    Ok((rest, StmtKind::Assign { targets, value }))
}

/// What stands right before the `=`: `b` in `a, b`.
fn last_item(target: &Expr) -> &Expr {
    match &target.kind {
        ExprKind::Tuple(items) => items.last().filter(|last| last.span.end == target.span.end),
        _ => None,
    }
    .unwrap_or(target)
}

fn annotated_assignment(mut target: Expr, colon: Tokens) -> Parse<StmtKind> {
    if !is_single(&mut target) {
        let problem = match target.kind {
            _ if expression(colon.advance()).is_err() => {
                return colon.refuse_next(Problem::Invalid);
            }
            ExprKind::Tuple(_) => "only single target (not tuple) can be annotated",
            ExprKind::List(_) => "only single target (not list) can be annotated",
            _ => return colon.refuse(Problem::AnnotationTarget, target.span),
        };
        return colon.refuse(Problem::Other(problem), target.span);
    }
    let (rest, (annotation, value)) =
        cut((expression, after(Punct::Assign, assigned_value))).parse(colon.advance())?;
    Ok((rest, StmtKind::AnnAssign { target, annotation, value }))
}

fn augmented_operator(kind: TokenKind) -> Option<BinaryOp> {
    let TokenKind::Punct(sign) = kind else { return None };
    Some(match sign {
        Punct::PlusAssign => BinaryOp::Add,
        Punct::MinusAssign => BinaryOp::Sub,
        Punct::StarAssign => BinaryOp::Mul,
        Punct::AtAssign => BinaryOp::MatMul,
        Punct::SlashAssign => BinaryOp::Div,
        Punct::DoubleSlashAssign => BinaryOp::FloorDiv,
        Punct::PercentAssign => BinaryOp::Mod,
        Punct::DoubleStarAssign => BinaryOp::Pow,
        Punct::ShlAssign => BinaryOp::Shl,
        Punct::ShrAssign => BinaryOp::Shr,
        Punct::AmpAssign => BinaryOp::BitAnd,
        Punct::BarAssign => BinaryOp::BitOr,
        Punct::CaretAssign => BinaryOp::BitXor,
        _ => return None,
    })
}

fn import(input: Tokens) -> Parse<StmtKind> {
    let (rest, _) = import_keyword(input)?;
    let (rest, modules) =
        separated_list1(Punct::Comma, cut(|input| alias(input, dotted_name))).parse(rest)?;
    if rest.kind() == Keyword::From && rest.kind_at(1) == TokenKind::Name {
        return rest.refuse(Problem::ImportBeforeFrom, input.span_to(rest.advance().advance()));
    }
    Ok((rest, StmtKind::Import(modules)))
}

fn import_keyword(input: Tokens) -> Parse<()> {
    let (rest, _) = Keyword::Import.parse(input)?;
    if rest.kind() == TokenKind::Newline {
        return rest.refuse_next(Problem::Other("Expected one or more names after 'import'"));
    }
    Ok((rest, ()))
}

fn import_from(input: Tokens) -> Parse<StmtKind> {
    let (rest, dots) =
        many0(alt((value(".", Punct::Dot), value("...", Punct::Ellipsis)))).parse(input)?;
    let (rest, path) = if dots.is_empty() || rest.kind() == TokenKind::Name {
        dotted_name(rest)?
    } else {
        (rest, "".into())
    };
    let (rest, names) = preceded(import_keyword, imported).parse(rest)?;
    Ok((rest, StmtKind::ImportFrom { module: (dots.concat() + &path).into(), names }))
}

fn imported(input: Tokens) -> Parse<Imported> {
    let mut names = items(|input| alias(input, name)).map(Imported::Names);
    match input.kind() {
        TokenKind::Punct(Punct::Star) => Ok((input.advance(), Imported::Everything)),
        TokenKind::Punct(Punct::OpenParen) => bracketed(input, Punct::CloseParen, names),
        _ => {
            let (rest, names) = names.parse(input)?;
            if rest.kind().ends_statement()
                && input.source()[input.span_to(rest).range()].ends_with(',')
            {
                return rest.refuse_next(Problem::Other(
                    "trailing comma not allowed without surrounding parentheses",
                ));
            }
            Ok((rest, names))
        }
    }
}

fn alias<'a>(input: Tokens<'a>, original: fn(Tokens<'a>) -> Parse<'a, Name>) -> Parse<'a, Alias> {
    let (rest, (name, rename)) = (original, after(Keyword::As, name)).parse(input)?;
    Ok((rest, Alias { name, rename, span: input.span_to(rest) }))
}

fn dotted_name(input: Tokens) -> Parse<Name> {
    separated_list1(Punct::Dot, cut(name)).map(|parts| parts.join(".").into()).parse(input)
}
