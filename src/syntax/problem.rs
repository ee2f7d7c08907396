//! What the lexer and the parser can find wrong, in CPython's words. A problem is plain data, so
//! that trying a reading and dropping it costs nothing.

use super::token::Punct;
use crate::source::DiagnosticKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("invalid syntax")]
    Invalid,
    /// A rare mistake, for which CPython's message is all there is to say.
    #[error("{0}")]
    Other(&'static str),
    #[error("pupitre n'a pas {0}")]
    Unsupported(Feature),

    #[error("invalid character '{0}' (U+{code:04X})", code = u32::from(*.0))]
    Character(char),
    #[error("invalid non-printable character U+{code:04X}", code = u32::from(*.0))]
    NonPrintable(char),
    #[error("invalid {0} literal")]
    Number(&'static str),
    #[error("invalid digit '{0}' in {1} literal")]
    Digit(char, &'static str),
    #[error(
        "leading zeros in decimal integer literals are not permitted; use an 0o \
         prefix for octal integers"
    )]
    LeadingZero,
    #[error("unterminated {what} literal (detected at line {line})")]
    UnclosedString { what: &'static str, line: u32 },
    #[error(
        "unterminated string literal (detected at line {line}); perhaps you escaped the end quote?"
    )]
    EscapedEndQuote { line: u32 },
    #[error("unterminated triple-quoted {what} literal (detected at line {line})")]
    UnclosedTripleQuote { what: &'static str, line: u32 },
    #[error(
        "(unicode error) 'unicodeescape' codec can't decode bytes in position {from}-{to}: {reason}"
    )]
    Escape { from: u32, to: u32, reason: &'static str },
    #[error("(value error) invalid \\x escape at position {0}")]
    ByteEscape(u32),
    #[error("f-string: expecting '}}'")]
    UnclosedField,
    #[error("f-string: single '}}' is not allowed")]
    LoneBrace,
    #[error("f-string: valid expression required before '{}'", .0.text())]
    EmptyField(Punct),
    #[error("f-string: invalid conversion character '{0}': expected 's', 'r', or 'a'")]
    Conversion(char),
    #[error("unexpected character after line continuation character")]
    TextAfterBackslash,
    #[error("unexpected EOF while parsing")]
    EndAfterBackslash,

    #[error("'{}' was never closed", .0.text())]
    Unclosed(Punct),
    #[error("unmatched '{}'", .0.text())]
    Unmatched(Punct),
    #[error("f-string: unmatched '{}'", .0.text())]
    UnmatchedInField(Punct),
    #[error(
        "closing parenthesis '{}' does not match opening parenthesis '{}'{}",
        .close.text(),
        .open.text(),
        .line.map(|line| format!(" on line {line}")).unwrap_or_default()
    )]
    Mismatched { open: Punct, close: Punct, line: Option<u32> },
    #[error("too many nested parentheses")]
    TooManyBrackets,
    #[error("too many levels of indentation")]
    TooManyBlocks,
    #[error("expression too complex to parse")]
    TooDeep,

    #[error("unexpected indent")]
    UnexpectedIndent,
    #[error("unexpected unindent")]
    UnexpectedDedent,
    #[error("unindent does not match any outer indentation level")]
    UnalignedDedent,
    #[error("inconsistent use of tabs and spaces in indentation")]
    MixedTabs,
    #[error("expected an indented block after {after} on line {line}")]
    MissingBlock { after: &'static str, line: u32 },

    #[error("expected '{}'", .0.text())]
    Expected(Punct),
    #[error("invalid syntax. Perhaps you forgot a comma?")]
    MissingComma,

    #[error("expected 'else' after 'if' expression")]
    MissingElse,
    #[error("expected 'except' or 'finally' block")]
    MissingHandler,
    #[error("':' expected after dictionary key")]
    MissingDictValue,
    #[error("Missing parentheses in call to '{0}'. Did you mean {0}(...)?")]
    Python2(&'static str),
    #[error("invalid syntax. Maybe you meant '==' or ':=' instead of '='?")]
    AssignmentAsTest,
    #[error("cannot assign to {0} here. Maybe you meant '==' instead of '='?")]
    AssignmentHere(&'static str),
    #[error("expression cannot contain assignment, perhaps you meant \"==\"?")]
    AssignmentAsArgument,
    #[error("cannot assign to {0}")]
    Assignment(&'static str),
    #[error("illegal target for annotation")]
    AnnotationTarget,
    #[error("cannot delete {0}")]
    Deletion(&'static str),
    #[error("'{0}' is an illegal expression for augmented assignment")]
    AugmentedAssignment(&'static str),
    #[error("cannot use assignment expressions with {0}")]
    Walrus(&'static str),
    #[error("positional argument follows keyword argument")]
    PositionalAfterKeyword,
    #[error("parameter without a default follows parameter with a default")]
    RequiredAfterDefault,
    #[error("multiple exception types must be parenthesized")]
    BareExceptionList,
    #[error("Did you mean to use 'from ... import ...' instead?")]
    ImportBeforeFrom,
}

/// Valid Python that is refused by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Feature {
    #[error("la programmation asynchrone (async, await)")]
    Async,

    #[error("les métaclasses (metaclass=) ni les autres options de classe")]
    Metaclass,
    #[error("l'étoile parmi les classes mères")]
    SpreadBases,
    #[error("les demi-codets Unicode (\\ud800 à \\udfff)")]
    Surrogate,
    #[error("les entiers de plus d'un million de chiffres")]
    HugeInteger,
}

impl Problem {
    pub fn kind(self) -> DiagnosticKind {
        match self {
            Self::Unsupported(_) => DiagnosticKind::Unsupported,
            Self::MixedTabs => DiagnosticKind::Tab,
            Self::UnexpectedIndent
            | Self::UnexpectedDedent
            | Self::UnalignedDedent
            | Self::TooManyBlocks
            | Self::MissingBlock { .. } => DiagnosticKind::Indentation,
            _ => DiagnosticKind::Syntax,
        }
    }
}

/// The number of the line that holds `offset`, as messages quote it.
pub fn line_number(text: &str, offset: u32) -> u32 {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..offset as usize]).count() as u32
}
