//! The tokens of any text, however unfinished, for those who colour or complete it.

use super::lexer::Lexer;
use super::token::{Fault, TokenKind};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub kind: PieceKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    Keyword,
    /// `True`, `False` or `None`.
    Constant,
    Name,
    Number,
    /// A string, or the part of an f-string that is outside its fields.
    Str,
    UnclosedStr,
    Comment,
    Operator,
    Open,
    Close,
    Invalid,
}

/// Everything in `text` but its blanks, in order.
pub fn pieces(text: &str) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    for token in Lexer::new(text) {
        let Some(kind) = piece_kind(token.kind) else { continue };
        let kind = if is_soft_keyword(text, token.span) { PieceKind::Keyword } else { kind };
        if !token.span.range().is_empty() {
            pieces.push(Piece { kind, span: token.span });
        } else if let (PieceKind::UnclosedStr, Some(last @ Piece { kind: PieceKind::Str, .. })) =
            (kind, pieces.last_mut())
        {
            last.kind = kind;
        }
    }
    pieces
}

fn piece_kind(kind: TokenKind) -> Option<PieceKind> {
    use TokenKind::*;
    Some(match kind {
        Name => PieceKind::Name,
        Keyword(keyword) if keyword.is_constant() => PieceKind::Constant,
        Keyword(_) => PieceKind::Keyword,
        Punct(sign) if sign.closer().is_some() => PieceKind::Open,
        Punct(sign) if sign.closes() => PieceKind::Close,
        Punct(_) | Faulty(Fault::EndAfterBackslash) => PieceKind::Operator,
        Number(_) => PieceKind::Number,
        Str(_) | FStringStart { .. } | FStringText | FStringEnd => PieceKind::Str,
        Faulty(
            Fault::UnclosedString { .. } | Fault::UnclosedFString { .. } | Fault::UnclosedField,
        ) => PieceKind::UnclosedStr,
        Comment => PieceKind::Comment,
        Stray | Faulty(_) => PieceKind::Invalid,
        Newline | Indent | Dedent | End => return None,
    })
}

/// Whether `match` or `case` starts a header here, rather than being a variable.
fn is_soft_keyword(text: &str, span: Span) -> bool {
    let range = span.range();
    if !matches!(&text[range.clone()], "match" | "case") {
        return false;
    }
    let before = text[..range.start].trim_end_matches([' ', '\t']);
    let after = text[range.end..].lines().next().unwrap_or_default();
    let operand = after.strip_prefix(' ').filter(|operand| !operand.contains(" = "));
    (before.is_empty() || before.ends_with('\n'))
        && operand
            .is_some_and(|operand| operand.contains(':') && !operand.starts_with(['=', ':', '+']))
}
