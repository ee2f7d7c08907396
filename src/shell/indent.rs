//! Indentation as the prompt offers and repairs it, read from the real lexer's pieces.

use std::ops::Range;

use crate::syntax::{Piece, PieceKind, pieces};

/// The spaces of one level, and of one tab.
pub const STEP: usize = 4;

/// After these, nothing more of the block would run.
const LAST_IN_BLOCK: [&str; 5] = ["return", "pass", "break", "continue", "raise"];

/// Each clause, with the headers that it may follow.
const CLAUSES: [(&str, &[&str]); 4] = [
    ("else", &["if", "elif", "for", "while", "except"]),
    ("elif", &["if", "elif"]),
    ("except", &["try", "except"]),
    ("finally", &["try", "except", "else"]),
];

/// The spaces that start `line`.
pub fn width(line: &str) -> usize {
    line.bytes().take_while(|&byte| byte == b' ').count()
}

/// Where the line that follows `code` most likely starts.
pub fn after(code: &str) -> usize {
    let outline = Outline::of(code);
    let line_start = line_start(code, code.len());
    let current = width(&code[line_start..]);
    let Some(statement) = outline.statements.last().filter(|_| outline.end > line_start) else {
        return current;
    };
    match outline.unclosed.last() {
        Some(piece) if piece.kind == PieceKind::Open && piece.span.range().start >= line_start => {
            current + STEP
        }
        Some(_) => current,
        None if outline.ends_with_colon => statement.indent + STEP,
        None if LAST_IN_BLOCK.contains(&statement.word) => statement.indent.saturating_sub(STEP),
        None => statement.indent,
    }
}

/// Whether `code` ends with a header such as `if x:`.
pub fn opens_block(code: &str) -> bool {
    let outline = Outline::of(code);
    outline.ends_with_colon && outline.unclosed.is_empty()
}

/// The bracket or the quotes that `code` has opened last and not closed.
pub fn unclosed(code: &str) -> Option<&str> {
    let opening = &code[Outline::of(code).unclosed.last()?.span.range()];
    let opening = opening.trim_start_matches(char::is_alphabetic);
    ["\"\"\"", "'''"].into_iter().find(|quotes| opening.starts_with(quotes)).or(opening.get(..1))
}

/// Whether `code` ends inside a string.
pub fn in_string(code: &str) -> bool {
    Outline::of(code).unclosed.last().is_some_and(|piece| piece.kind == PieceKind::UnclosedStr)
}

/// Whether `line` goes on with the statement above although it is not indented, like `else:`.
pub fn is_clause(line: &str) -> bool {
    let word =
        line.split(|character: char| !character.is_alphanumeric() && character != '_').next();
    CLAUSES.iter().any(|(clause, _)| word == Some(clause))
}

/// If the last line of `code` is a clause such as `else:` that is deeper than its header, the
/// indentation of that header.
pub fn of_clause(code: &str) -> Option<usize> {
    let mut statements = Outline::of(code).statements;
    let clause = statements.pop().filter(|last| last.start >= line_start(code, code.len()))?;
    let (_, headers) = CLAUSES.iter().find(|(word, _)| *word == clause.word)?;
    let mut ceiling = clause.indent + 1;
    for statement in statements.iter().rev() {
        if statement.indent < ceiling && headers.contains(&statement.word) {
            return (statement.indent < clause.indent).then_some(statement.indent);
        }
        ceiling = ceiling.min(statement.indent);
    }
    None
}

/// The whole lines of each top-level statement, valid or not, without the comments around it.
pub fn statements(code: &str) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    let mut decorated = false;
    for statement in Outline::of(code).statements {
        let end =
            statement.end + code[statement.end..].find('\n').unwrap_or(code.len() - statement.end);
        match ranges.last_mut() {
            Some(last) if statement.indent > 0 || decorated || is_clause(statement.word) => {
                last.end = end;
            }
            _ => ranges.push(line_start(code, statement.start)..end),
        }
        decorated = statement.word == "@";
    }
    ranges
}

/// Each line with its newline, and whether it starts inside a string.
pub fn lines(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let is_string = |piece: &Piece| matches!(piece.kind, PieceKind::Str | PieceKind::UnclosedStr);
    let mut strings = pieces(text).into_iter().filter(is_string).peekable();
    let mut next = 0;
    text.split_inclusive('\n').map(move |line| {
        let start = next;
        next += line.len();
        while strings.next_if(|string| string.span.range().end <= start).is_some() {}
        (line, strings.peek().is_some_and(|string| string.span.range().start < start))
    })
}

/// Gives each line the indentation `new_width(its own)`, in spaces. Strings are left alone.
pub fn reindent(text: &str, new_width: impl Fn(usize) -> usize) -> String {
    let mut result = String::new();
    for (line, in_string) in lines(text) {
        let code = line.trim_start_matches([' ', '\t', '\u{a0}']);
        if in_string {
            result.push_str(line);
            continue;
        }
        let own = line[..line.len() - code.len()]
            .chars()
            .fold(0, |column, blank| column + if blank == '\t' { STEP - column % STEP } else { 1 });
        if code != "\n" {
            result.push_str(&" ".repeat(new_width(own)));
        }
        result.push_str(code);
    }
    result
}

pub fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}

/// The shape of some code, valid or not.
#[derive(Default)]
struct Outline<'a> {
    statements: Vec<Statement<'a>>,
    /// Open brackets, outermost first, then any open string.
    unclosed: Vec<Piece>,
    /// Where the last piece that is not a comment ends.
    end: usize,
    ends_with_colon: bool,
}

struct Statement<'a> {
    start: usize,
    end: usize,
    indent: usize,
    word: &'a str,
}

impl<'a> Outline<'a> {
    fn of(code: &'a str) -> Self {
        let mut outline = Self::default();
        for piece in pieces(code).into_iter().filter(|piece| piece.kind != PieceKind::Comment) {
            let range = piece.span.range();
            let gap = &code[outline.end..range.start];
            let starts_line = outline.end == 0 || (gap.contains('\n') && !gap.contains("\\\n"));
            if starts_line && outline.unclosed.is_empty() {
                let indent = code[line_start(code, range.start)..range.start].len();
                let word = &code[range.clone()];
                outline.statements.push(Statement {
                    start: range.start,
                    end: range.end,
                    indent,
                    word,
                });
            } else if let Some(statement) = outline.statements.last_mut() {
                statement.end = range.end;
            }
            outline.ends_with_colon = &code[range.clone()] == ":";
            outline.end = range.end;
            match piece.kind {
                PieceKind::Open => outline.unclosed.push(piece),
                PieceKind::UnclosedStr if range.end == code.len() => outline.unclosed.push(piece),
                PieceKind::Close => _ = outline.unclosed.pop(),
                _ => {}
            }
        }
        outline
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_line_follows_the_code_and_not_its_strings_or_comments() {
        for (code, expected) in [
            ("if a:", 4),
            ("if a:  # oui", 4),
            ("if a:\n    b = 1  # note :", 4),
            ("if a:\n    # note :", 4),
            ("if (a and\n        b):", 4),
            ("def f():\n    if a:\n        return 1", 4),
            ("def f():\n    return [", 8),
            ("def f():\n    x = [\n        1,", 8),
            ("def f():\n    x = [\n        1]", 4),
            ("def f():\n    \"\"\"Exemple :", 4),
            ("d = {\n    1:", 4),
        ] {
            assert_eq!(after(code), expected, "{code}");
        }
    }

    #[test]
    fn a_clause_goes_back_to_the_nearest_header_that_can_take_it() {
        for (code, expected) in [
            ("if a:\n    b\n    else:", Some(0)),
            ("for a in b:\n    if a:\n        b\n        else:", Some(4)),
            ("for a in b:\n    if a:\n        b\n    else:", None),
            ("try:\n    if a:\n        b\n        except E:", Some(0)),
            ("if a:\n    if b:\n        c\n    d\n    elif e:", Some(0)),
            ("if a:\n    x = (1 if b\n    else 2)", None),
        ] {
            assert_eq!(of_clause(code), expected, "{code}");
        }
    }

    #[test]
    fn statements_keep_their_clauses_and_decorators() {
        let parts = ["@d\ndef f():\n\ta\n\n\tb  # fin", "if a: b\nelse: c", "s = [\n1]; t = \\\n2"];
        let code = parts.join("\n# note\n\n");
        assert!(statements(&code).into_iter().map(|range| &code[range]).eq(parts));
    }

    #[test]
    fn reindenting_spares_strings() {
        let code = "\tif a:\n\t\ts = '''\n\tb'''\n \n\u{a0}\u{a0}\u{a0}\u{a0}c";
        assert_eq!(reindent(code, |own| own - 4), "if a:\n    s = '''\n\tb'''\n\nc");
    }
}
