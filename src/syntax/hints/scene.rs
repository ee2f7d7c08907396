//! What a rule sees of a syntax error: the problem, and the tokens of its line.

use super::foreign::{Word, words};
use crate::source::{Span, abridge};
use crate::syntax::Dialect;
use crate::syntax::problem::Problem;
use crate::syntax::token::{Punct, Token, TokenKind};

/// The logical line on which an error lies.
pub struct Scene<'a> {
    pub source: &'a str,
    pub dialect: Dialect<'a>,
    pub problem: Problem,
    pub span: Span,
    /// Without layout tokens.
    pub line: &'a [Token],
    /// The index in `line` of the token that does not fit: its length if the line stops short.
    pub at: usize,
    /// The physical line of the error, and its words.
    pub physical: &'a str,
    pub written: Vec<Word<'a>>,
}

impl<'a> Scene<'a> {
    pub fn new(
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
        let above = &source[..span.start as usize];
        let physical = &source[above.rfind('\n').map_or(0, |end| end + 1)..];
        let physical = physical.lines().next().unwrap_or_default();
        let mut scene = Self {
            source,
            dialect,
            problem,
            span,
            line: &tokens[start..start + length],
            at: blamed - start,
            physical,
            written: words(physical),
        };
        if problem == Problem::MissingComma {
            scene.at =
                (scene.at + 1..length).find(|&at| scene.is_juxtaposed(at)).unwrap_or(scene.at);
        }
        scene
    }

    pub fn kind(&self, at: usize) -> TokenKind {
        self.line.get(at).map_or(TokenKind::Newline, |token| token.kind)
    }

    /// The text of a token, empty past the end of the line.
    pub fn word(&self, at: usize) -> &'a str {
        self.line.get(at).map_or("", |token| &self.source[token.span.range()])
    }

    /// The text of the tokens from `first` to `last`, cut short if it is long.
    pub fn excerpt(&self, first: usize, last: usize) -> String {
        match (self.line.get(first), self.line.get(last)) {
            (Some(from), Some(to)) if first <= last => {
                abridge(&self.source[from.span.to(to.span).range()])
            }
            _ => String::new(),
        }
    }

    /// The text from a token to the end of the line.
    pub fn tail(&self, first: usize) -> String {
        self.excerpt(first, self.line.len().saturating_sub(1))
    }

    /// The index of the token before the blamed one. It is out of the line if there is none.
    pub fn before(&self) -> usize {
        self.at.checked_sub(1).unwrap_or(self.line.len())
    }

    /// Whether the blamed token is part of `text`, as written in the source.
    pub fn is_in(&self, text: &str) -> bool {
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

    pub fn has(&self, kind: TokenKind) -> bool {
        self.line.iter().any(|token| token.kind == kind)
    }

    pub fn ends_with_colon(&self) -> bool {
        self.line.last().is_some_and(|last| last.kind == Punct::Colon)
    }

    /// Whether an operand starts at this token though another one has just ended.
    pub fn is_juxtaposed(&self, at: usize) -> bool {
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

    /// Whether the parser could only say where it stopped.
    pub fn is_unexplained(&self) -> bool {
        use Problem::{AnnotationTarget, Expected, Invalid, MissingComma, MissingElse};
        matches!(
            self.problem,
            Invalid | MissingComma | MissingElse | Expected(_) | AnnotationTarget
        )
    }

    /// The innermost bracket that is open at the blamed token.
    pub fn open_bracket(&self) -> Option<usize> {
        let mut open = Vec::new();
        for (at, token) in self.line[..self.at].iter().enumerate() {
            match token.kind {
                TokenKind::Punct(sign) if sign.closer().is_some() => open.push(at),
                TokenKind::Punct(sign) if sign.closes() => drop(open.pop()),
                _ => {}
            }
        }
        open.pop()
    }

    pub fn is_bracketed(&self) -> bool {
        self.open_bracket().is_some()
    }
}
