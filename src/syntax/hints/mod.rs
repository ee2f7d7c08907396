//! The French hint of a syntax error. The parser says where it stopped; these rules then look at
//! that line for the mistakes that beginners make. A rule that is not sure says nothing.

mod habits;
mod problems;
mod slips;

use super::Dialect;
use super::problem::Problem;
use super::token::{Punct, Token, TokenKind};
use crate::source::{Span, abridge};

type Rule = fn(&Scene) -> Option<String>;

pub fn hint(
    text: &str,
    dialect: Dialect,
    tokens: &[Token],
    problem: Problem,
    span: Span,
) -> Option<String> {
    if text.lines().any(|line| line.starts_with("<<<<<<< ")) {
        return Some(
            "ce fichier contient un conflit Git : \
             choisissez une version entre « <<<<<<< » et « >>>>>>> »."
                .into(),
        );
    }
    let scene = Scene::new(text, dialect, tokens, problem, span);
    let rules: &[&[Rule]] = match problem {
        Problem::Invalid | Problem::MissingComma | Problem::MissingElse | Problem::Expected(_) => {
            &[&[slips::quote_in_string, slips::hole], habits::RULES, slips::RULES]
        }
        Problem::Other("illegal target for annotation") => &[habits::RULES, slips::RULES],
        Problem::AssignmentAsTest => &[&[habits::counting_loop, slips::hole]],
        Problem::Assignment(_) | Problem::AssignmentHere(_) | Problem::AugmentedAssignment(_) => {
            &[&[slips::hole]]
        }
        Problem::UnclosedString { .. } | Problem::Unmatched(_) | Problem::Character(_) => {
            &[&[slips::quote_in_string]]
        }
        _ => &[],
    };
    rules
        .iter()
        .copied()
        .flatten()
        .find_map(|rule| rule(&scene))
        .or_else(|| problems::advice(&scene))
}

/// The logical line on which an error lies.
struct Scene<'a> {
    source: &'a str,
    dialect: Dialect<'a>,
    problem: Problem,
    span: Span,
    /// Without layout tokens.
    line: &'a [Token],
    /// The index in `line` of the token that does not fit: its length if the line stops short.
    at: usize,
}

impl<'a> Scene<'a> {
    fn new(
        source: &'a str,
        dialect: Dialect<'a>,
        tokens: &'a [Token],
        problem: Problem,
        span: Span,
    ) -> Self {
        let is_passed = |token: &Token| {
            token.span.start < span.start
                || matches!(token.kind, TokenKind::Indent | TokenKind::Dedent)
        };
        let blamed = tokens.iter().position(|token| !is_passed(token)).unwrap_or(tokens.len() - 1);
        let start = tokens[..blamed]
            .iter()
            .rposition(|token| token.kind.is_layout())
            .map_or(0, |before| before + 1);
        let length = tokens[start..].iter().take_while(|token| !token.kind.is_layout()).count();
        let mut scene = Self {
            source,
            dialect,
            problem,
            span,
            line: &tokens[start..start + length],
            at: blamed - start,
        };
        if problem == Problem::MissingComma {
            scene.at =
                (scene.at + 1..length).find(|&at| scene.is_juxtaposed(at)).unwrap_or(scene.at);
        }
        scene
    }

    fn kind(&self, at: usize) -> TokenKind {
        self.line.get(at).map_or(TokenKind::Newline, |token| token.kind)
    }

    /// The text of a token, empty past the end of the line.
    fn word(&self, at: usize) -> &'a str {
        self.line.get(at).map_or("", |token| &self.source[token.span.range()])
    }

    /// The text of the tokens from `first` to `last`, cut short if it is long.
    fn excerpt(&self, first: usize, last: usize) -> String {
        match (self.line.get(first), self.line.get(last)) {
            (Some(from), Some(to)) if first <= last => {
                abridge(&self.source[from.span.to(to.span).range()])
            }
            _ => String::new(),
        }
    }

    /// The text from a token to the end of the line.
    fn tail(&self, first: usize) -> String {
        self.excerpt(first, self.line.len().saturating_sub(1))
    }

    /// The index of the token before the blamed one. It is out of the line if there is none.
    fn before(&self) -> usize {
        self.at.checked_sub(1).unwrap_or(self.line.len())
    }

    /// Whether the blamed token is part of `text`, as written in the source.
    fn is_in(&self, text: &str) -> bool {
        let nearby = self.line.iter().take(self.at + 1).skip(self.at.saturating_sub(2));
        let blamed = self
            .line
            .get(self.at)
            .map_or(self.span.start.saturating_sub(1), |token| token.span.start)
            as usize;
        nearby
            .map(|token| token.span.start as usize)
            .any(|start| self.source[start..].starts_with(text) && blamed < start + text.len())
    }

    fn has(&self, kind: TokenKind) -> bool {
        self.line.iter().any(|token| token.kind == kind)
    }

    fn ends_with_colon(&self) -> bool {
        self.line.last().is_some_and(|last| last.kind == Punct::Colon)
    }

    /// Whether an operand starts at this token though another one has just ended.
    fn is_juxtaposed(&self, at: usize) -> bool {
        let Some(before) = at.checked_sub(1).map(|before| self.kind(before)) else { return false };
        let starts = match self.kind(at) {
            TokenKind::Punct(sign) => sign == Punct::OpenBrace,
            TokenKind::Keyword(word) => word.is_constant(),
            kind if kind.is_string() => {
                !matches!(before, TokenKind::Str(_) | TokenKind::FStringEnd)
            }
            kind => kind.starts_expression(),
        };
        starts && before.ends_expression()
    }

    fn is_bracketed(&self) -> bool {
        let count = |is_counted: fn(Punct) -> bool| {
            self.line[..self.at]
                .iter()
                .filter(|token| matches!(token.kind, TokenKind::Punct(sign) if is_counted(sign)))
                .count()
        };
        count(|sign| sign.closer().is_some()) > count(Punct::closes)
    }
}
