//! A pattern once it is read. The flags have been applied to each node.

use super::class::{Case, Class, Repertoire};

/// What patterns and subjects are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Alphabet {
    Characters,
    /// In a pattern, each stands as the character of the same number.
    Bytes,
}

impl Alphabet {
    pub fn encode(self, c: char, bytes: &mut Vec<u8>) {
        match self {
            Self::Characters => bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()),
            Self::Bytes => bytes.push(c as u8),
        }
    }
}

/// With the bits of Python's `re.RegexFlag`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(pub u32);

impl Flags {
    pub const IGNORECASE: Self = Self(2);
    pub const LOCALE: Self = Self(4);
    pub const MULTILINE: Self = Self(8);
    pub const DOTALL: Self = Self(16);
    pub const UNICODE: Self = Self(32);
    pub const VERBOSE: Self = Self(64);
    pub const ASCII: Self = Self(256);
    /// Those that say what a letter is, of which only one may be set.
    pub const REPERTOIRES: Self = Self::ASCII.with(Self::LOCALE).with(Self::UNICODE);

    pub fn of_letter(letter: char) -> Option<Self> {
        Some(match letter {
            'a' => Self::ASCII,
            'i' => Self::IGNORECASE,
            'L' => Self::LOCALE,
            'm' => Self::MULTILINE,
            's' => Self::DOTALL,
            'u' => Self::UNICODE,
            'x' => Self::VERBOSE,
            _ => return None,
        })
    }

    /// Whether it has any of these.
    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

pub enum Node {
    Literal(char),
    Class(Class),
    Anchor(Anchor),
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    Group(usize, Box<Node>),
    Repeat(Bounds, Greed, Box<Node>),
    Atomic(Box<Node>),
    /// With the number of characters to go back first.
    Look {
        back: usize,
        is_negative: bool,
        body: Box<Node>,
    },
    Backreference(usize, Case),
    /// What to match if the group has matched, and if it has not.
    Conditional(usize, Box<[Node; 2]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    StartOfLine,
    End,
    EndOfLine,
    /// The end, or just before a newline that ends the subject.
    EndOfLastLine,
    Boundary(Repertoire),
    NoBoundary(Repertoire),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Greed {
    Greedy,
    Lazy,
    Possessive,
}

/// A number of turns, or of characters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bounds {
    pub least: usize,
    /// `usize::MAX` is no bound.
    pub most: usize,
}

impl Bounds {
    pub const fn exactly(count: usize) -> Self {
        Self { least: count, most: count }
    }

    fn zip(self, other: Self, combine: fn(usize, usize) -> usize) -> Self {
        Self { least: combine(self.least, other.least), most: combine(self.most, other.most) }
    }
}

impl Node {
    /// How many characters it matches, given the widths of the groups that are closed.
    pub fn width(&self, groups: &[Option<Bounds>]) -> Bounds {
        let either = |nodes: &[Self]| {
            let widths = nodes.iter().map(|node| node.width(groups));
            widths.reduce(|a, b| Bounds { least: a.least.min(b.least), most: a.most.max(b.most) })
        };
        let width = match self {
            Self::Literal(_) | Self::Class(_) => Some(Bounds::exactly(1)),
            Self::Anchor(_) | Self::Look { .. } => None,
            Self::Sequence(nodes) => nodes
                .iter()
                .map(|it| it.width(groups))
                .reduce(|a, b| a.zip(b, usize::saturating_add)),
            Self::Choice(nodes) => either(nodes),
            Self::Conditional(_, nodes) => either(&**nodes),
            Self::Group(number, _) | Self::Backreference(number, _) => groups[*number],
            Self::Atomic(body) => Some(body.width(groups)),
            Self::Repeat(turns, _, body) => {
                Some(body.width(groups).zip(*turns, usize::saturating_mul))
            }
        };
        width.unwrap_or(Bounds::exactly(0))
    }
}
