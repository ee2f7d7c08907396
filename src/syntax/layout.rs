//! Gives the tokens their shape: pairs the brackets, drops comments and the line ends that end
//! nothing, and turns indentation into `Indent` and `Dedent`. It stops at the first fault.

use unicode_general_category::{GeneralCategory, get_general_category};

use super::lexer::typography::{is_invisible, quote_family};
use super::lexer::{Lexer, is_blank};
use super::problem::{Problem, line_number};
use super::token::{Fault, NumberForm, Punct, Radix, Token, TokenKind};
use crate::source::Span;

/// How many brackets, or blocks, may be open at once.
pub const MAX_NESTING: usize = 200;

/// The tokens as the parser reads them. The last one is `End`.
pub struct Layout {
    pub tokens: Vec<Token>,
    pub repairs: Vec<Span>,
    /// What cut the tokens short.
    pub fault: Option<(Problem, Span)>,
}

type Checked = Result<(), (Problem, Span)>;

pub fn lay_out(text: &str) -> Layout {
    let mut lexer = Lexer::new(text);
    let mut pass = Pass {
        text,
        tokens: Vec::with_capacity(text.len().min(1 << 16) / 3 + 2),
        open: Vec::new(),
        margins: Vec::new(),
        line_start: Some(0),
    };
    let fault = lexer.try_for_each(|token| pass.take(token)).and_then(|()| pass.finish()).err();
    pass.mark(TokenKind::End, text.trim_end().len());
    Layout { tokens: pass.tokens, repairs: lexer.repairs, fault }
}

struct Pass<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    /// Open brackets and f-strings.
    open: Vec<Token>,
    /// Those of the open blocks.
    margins: Vec<Margin>,
    /// Where the current line starts, until its first token comes.
    line_start: Option<usize>,
}

/// An indentation, measured with two widths of tab: its meaning must not depend on the width.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Margin {
    wide: usize,
    narrow: usize,
}

impl Margin {
    fn of(line: &str) -> Self {
        line.chars().take_while(|&c| is_blank(c)).fold(Self::default(), |margin, c| match c {
            '\t' => Self { wide: (margin.wide / 8 + 1) * 8, narrow: margin.narrow + 1 },
            '\x0c' => Self::default(),
            _ if is_invisible(c) => margin,
            _ => Self { wide: margin.wide + 1, narrow: margin.narrow + 1 },
        })
    }
}

impl Pass<'_> {
    fn mark(&mut self, kind: TokenKind, at: usize) {
        self.tokens.push(Token { kind, span: (at..at).into() });
    }

    fn take(&mut self, token: Token) -> Checked {
        match token.kind {
            TokenKind::Comment => {}
            TokenKind::Faulty(Fault::EndAfterBackslash) if !self.open.is_empty() => {}
            TokenKind::Newline if !self.open.is_empty() => {}
            TokenKind::Newline => self.end_line(token.span.end as usize),
            _ => {
                if let Some(start) = self.line_start.take() {
                    self.indent(start, token.span)?;
                }
                self.pair(token)?;
                self.tokens.push(token);
            }
        }
        Ok(())
    }

    /// The `Newline` touches the last token, which is where a missing sign should be pointed at.
    fn end_line(&mut self, next_line: usize) {
        if let (None, Some(last)) = (self.line_start.replace(next_line), self.tokens.last()) {
            self.mark(TokenKind::Newline, last.span.end as usize);
        }
    }

    fn finish(&mut self) -> Checked {
        if let Some(&Token { kind: TokenKind::Punct(open), span }) = self.open.last() {
            return Err((Problem::Unclosed(open), span));
        }
        self.end_line(self.text.len());
        let end = self.text.trim_end().len();
        while self.margins.pop().is_some() {
            self.mark(TokenKind::Dedent, end);
        }
        Ok(())
    }

    fn margin(&self) -> Margin {
        self.margins.last().copied().unwrap_or_default()
    }

    fn indent(&mut self, line_start: usize, first: Span) -> Checked {
        let margin = Margin::of(&self.text[line_start..]);
        let blanks = Span::from(line_start..first.start as usize);
        if margin.wide > self.margin().wide {
            if margin.narrow <= self.margin().narrow {
                return Err((Problem::MixedTabs, blanks));
            }
            if self.margins.len() == MAX_NESTING {
                return Err((Problem::TooManyBlocks, first));
            }
            self.margins.push(margin);
            self.tokens.push(Token { kind: TokenKind::Indent, span: blanks });
            return Ok(());
        }
        let kept = self.margins.partition_point(|outer| outer.wide <= margin.wide);
        let closed = self.margins.drain(kept..).count();
        if margin.wide != self.margin().wide {
            return Err((Problem::UnalignedDedent, blanks));
        }
        if margin != self.margin() {
            return Err((Problem::MixedTabs, blanks));
        }
        self.tokens.extend((0..closed).map(|_| Token { kind: TokenKind::Dedent, span: first }));
        Ok(())
    }

    fn pair(&mut self, token: Token) -> Checked {
        match token.kind {
            TokenKind::Faulty(fault) => return Err(self.describe(fault, token.span)),
            TokenKind::Punct(sign) if sign.closes() => return self.close(sign, token.span),
            TokenKind::FStringEnd => drop(self.open.pop()),
            TokenKind::FStringStart { .. } => self.open.push(token),
            TokenKind::Punct(sign) if sign.closer().is_some() => {
                if self.open.len() >= MAX_NESTING {
                    return Err((Problem::TooManyBrackets, token.span));
                }
                self.open.push(token);
            }
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, close: Punct, span: Span) -> Checked {
        let Some(Token { kind: TokenKind::Punct(open), span: opened }) = self.open.pop() else {
            return Err((Problem::Unmatched(close), span));
        };
        if open.closer() == Some(close) {
            return Ok(());
        }
        if self.open.last().is_some_and(|outer| outer.kind.is_string()) {
            return Err((Problem::UnmatchedInField(close), span));
        }
        let line = line_number(self.text, opened.start);
        let line = (line != line_number(self.text, span.start)).then_some(line);
        Err((Problem::Mismatched { open, close, line }, span))
    }

    fn describe(&self, fault: Fault, span: Span) -> (Problem, Span) {
        let text = &self.text[span.range()];
        let last = text.chars().next_back().unwrap_or_default();
        let problem = match fault {
            Fault::Character => invalid_character(last),
            Fault::Number(form) => Problem::Number(form_name(form)),
            Fault::Digit(radix) => Problem::Digit(last, form_name(NumberForm::Integer(radix))),
            Fault::LeadingZero => Problem::LeadingZero,
            Fault::UnclosedString { triple } => return self.unclosed("string", triple, span),
            Fault::UnclosedFString { triple } => {
                let start = self.open.iter().rfind(|token| token.kind.is_string());
                return self.unclosed(
                    "f-string",
                    triple,
                    start.map_or(span, |start| start.span.to(span)),
                );
            }
            Fault::UnclosedField => Problem::UnclosedField,
            Fault::LoneBrace => Problem::LoneBrace,
            Fault::TextAfterBackslash => Problem::TextAfterBackslash,
            Fault::EndAfterBackslash => Problem::EndAfterBackslash,
        };
        (problem, span)
    }

    fn unclosed(&self, what: &'static str, triple: bool, span: Span) -> (Problem, Span) {
        let text = &self.text[span.range()];
        let line = line_number(self.text, span.end) - u32::from(text.ends_with('\n'));
        let quote = text.chars().find(|&c| quote_family(c).is_some()).unwrap_or('"');
        let problem = if triple {
            Problem::UnclosedTripleQuote { what, line }
        } else if !quote.is_ascii() {
            Problem::Character(quote)
        } else if what == "string" && text.contains(&format!("\\{quote}")) {
            Problem::EscapedEndQuote { line }
        } else {
            Problem::UnclosedString { what, line }
        };
        (problem, span)
    }
}

fn invalid_character(c: char) -> Problem {
    use GeneralCategory::*;
    match get_general_category(c) {
        Control | Format | PrivateUse | Unassigned | LineSeparator | ParagraphSeparator
        | SpaceSeparator => Problem::NonPrintable(c),
        _ => Problem::Character(c),
    }
}

fn form_name(form: NumberForm) -> &'static str {
    match form {
        NumberForm::Integer(Radix::Binary) => "binary",
        NumberForm::Integer(Radix::Octal) => "octal",
        NumberForm::Integer(Radix::Hexadecimal) => "hexadecimal",
        NumberForm::Integer(Radix::Decimal) | NumberForm::Float => "decimal",
        NumberForm::Imaginary => "imaginary",
    }
}
