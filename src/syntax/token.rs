//! The words and signs of the language.

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    Keyword(Keyword),
    Punct(Punct),
    Number(NumberForm),
    Str(StrForm),
    FStringStart {
        raw: bool,
    },
    FStringText,
    FStringEnd,
    Comment,
    Newline,
    Indent,
    Dedent,
    /// `$`, `?` or a backquote: no rule of the grammar takes them.
    Stray,
    Faulty(Fault),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberForm {
    Integer(Radix),
    Float,
    Imaginary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Radix {
    Binary = 2,
    Octal = 8,
    Decimal = 10,
    Hexadecimal = 16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StrForm {
    pub raw: bool,
    pub bytes: bool,
    /// The length in bytes of the prefix and the opening quote.
    pub opening: u8,
    pub closing: u8,
}

/// Why some text is no token. The lexer goes on after it, so that half-typed text has colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Character,
    Number(NumberForm),
    Digit(Radix),
    LeadingZero,
    UnclosedString { triple: bool },
    UnclosedFString { triple: bool },
    UnclosedField,
    LoneBrace,
    TextAfterBackslash,
    EndAfterBackslash,
}

/// Declares an enum together with the spelling of each variant.
macro_rules! spelt {
    ($name:ident, $all:ident: $($variant:ident $text:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name { $($variant),* }

        pub const $all: &[&str] = &[$($text),*];

        impl $name {
            pub fn from_text(text: &str) -> Option<Self> {
                match text {
                    $($text => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub fn text(self) -> &'static str {
                $all[self as usize]
            }
        }

        impl PartialEq<$name> for TokenKind {
            fn eq(&self, other: &$name) -> bool {
                matches!(self, Self::$name(own) if own == other)
            }
        }
    };
}

spelt! { Keyword, KEYWORDS:
    False "False"  None "None"  True "True"  And "and"  As "as"  Assert "assert"  Async "async"
    Await "await"  Break "break"  Class "class"  Continue "continue"  Def "def"  Del "del"
    Elif "elif"  Else "else"  Except "except"  Finally "finally"  For "for"  From "from"
    Global "global"  If "if"  Import "import"  In "in"  Is "is"  Lambda "lambda"
    Nonlocal "nonlocal"  Not "not"  Or "or"  Pass "pass"  Raise "raise"  Return "return"
    Try "try"  While "while"  With "with"  Yield "yield"
}

spelt! { Punct, PUNCTUATION:
    OpenParen "("  CloseParen ")"  OpenBracket "["  CloseBracket "]"  OpenBrace "{"  CloseBrace "}"
    Comma ","  Colon ":"  Semicolon ";"  Dot "."  Ellipsis "..."  Arrow "->"  Bang "!"
    Assign "="  Walrus ":="  Eq "=="  Ne "!="  Lt "<"  Le "<="  Gt ">"  Ge ">="
    Plus "+"  Minus "-"  Star "*"  Slash "/"  DoubleSlash "//"  Percent "%"  DoubleStar "**"
    At "@"  Amp "&"  Bar "|"  Caret "^"  Tilde "~"  Shl "<<"  Shr ">>"
    PlusAssign "+="  MinusAssign "-="  StarAssign "*="  SlashAssign "/="  DoubleSlashAssign "//="
    PercentAssign "%="  DoubleStarAssign "**="  AtAssign "@="  AmpAssign "&="  BarAssign "|="
    CaretAssign "^="  ShlAssign "<<="  ShrAssign ">>="
}

impl Keyword {
    pub fn is_constant(self) -> bool {
        matches!(self, Self::True | Self::False | Self::None)
    }
}

impl Punct {
    /// The bracket that closes this one, if it opens.
    pub fn closer(self) -> Option<Punct> {
        match self {
            Self::OpenParen => Some(Self::CloseParen),
            Self::OpenBracket => Some(Self::CloseBracket),
            Self::OpenBrace => Some(Self::CloseBrace),
            _ => None,
        }
    }

    pub fn closes(self) -> bool {
        matches!(self, Self::CloseParen | Self::CloseBracket | Self::CloseBrace)
    }
}

impl TokenKind {
    pub fn starts_expression(self) -> bool {
        use {Keyword::*, Punct::*};
        match self {
            Self::Name | Self::Number(_) | Self::Str(_) | Self::FStringStart { .. } => true,
            Self::Keyword(word) => word.is_constant() || matches!(word, Not | Lambda | Await),
            Self::Punct(sign) => {
                sign.closer().is_some() || matches!(sign, Plus | Minus | Tilde | Ellipsis)
            }
            _ => false,
        }
    }

    pub fn ends_expression(self) -> bool {
        match self {
            Self::Name | Self::Number(_) | Self::Str(_) | Self::FStringEnd => true,
            Self::Keyword(word) => word.is_constant(),
            Self::Punct(sign) => sign.closes(),
            _ => false,
        }
    }

    pub fn is_string(self) -> bool {
        matches!(self, Self::Str(_) | Self::FStringStart { .. })
    }

    /// Whether it stands for the shape of the text, rather than for characters.
    pub fn is_layout(self) -> bool {
        matches!(self, Self::Newline | Self::Indent | Self::Dedent | Self::End)
    }

    pub fn ends_statement(self) -> bool {
        matches!(self, Self::Newline | Self::Punct(Punct::Semicolon) | Self::End)
    }
}
