//! Sets of characters, and what ignoring case means.

use std::ops::RangeInclusive;

use crate::library::text::unicode;

/// Which characters may be letters, digits or spaces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repertoire {
    Ascii,
    Unicode,
}

impl Repertoire {
    #[inline]
    pub fn has(self, category: Category, c: char) -> bool {
        match (category, self) {
            (Category::Digit, _) if c.is_ascii() => c.is_ascii_digit(),
            (Category::Word, _) if c.is_ascii() => c.is_ascii_alphanumeric() || c == '_',
            (Category::Space, Self::Ascii) => matches!(c, ' ' | '\t'..='\r'),
            (_, Self::Ascii) => false,
            (Category::Digit, _) => unicode::is_decimal(c),
            (Category::Word, _) => unicode::is_alphanumeric(c),
            (Category::Space, _) => unicode::is_space(c),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Category {
    Digit,
    Word,
    Space,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Exact,
    Ignored(Repertoire),
}

impl Case {
    /// The same for the characters that a backreference takes for one another.
    pub fn lower(self, c: char) -> char {
        match self {
            Self::Exact => c,
            Self::Ignored(Repertoire::Unicode) if !c.is_ascii() => {
                c.to_lowercase().next().unwrap_or(c)
            }
            Self::Ignored(_) => c.to_ascii_lowercase(),
        }
    }

    /// As [`lower`](Self::lower), for a literal, which also takes `ſ` for `s` and `ς` for `σ`.
    fn fold(self, c: char) -> char {
        match (self, c) {
            (Self::Exact | Self::Ignored(Repertoire::Ascii), _) | (_, '\0'..='\x7f') => {
                self.lower(c)
            }
            // Their capitals take several characters.
            (_, '\u{FB05}') => '\u{FB06}',
            (_, '\u{1FD3}') => '\u{390}',
            (_, '\u{1FE3}') => '\u{3B0}',
            _ => self.lower(upper(c)),
        }
    }

    pub fn affects(self, c: char) -> bool {
        match self {
            Self::Exact => false,
            Self::Ignored(Repertoire::Ascii) => c.is_ascii_alphabetic(),
            Self::Ignored(Repertoire::Unicode) => unicode::is_cased(c),
        }
    }
}

fn upper(c: char) -> char {
    let mut capitals = c.to_uppercase();
    capitals.next().filter(|_| capitals.len() == 0).unwrap_or(c)
}

#[derive(Clone)]
pub enum Member {
    /// Code points, since a bound may be a surrogate.
    Range(RangeInclusive<u32>),
    Category {
        category: Category,
        repertoire: Repertoire,
        is_negated: bool,
    },
}

impl From<char> for Member {
    fn from(c: char) -> Self {
        Self::Range(c.into()..=c.into())
    }
}

pub struct Class {
    /// The answer for the first 256 characters.
    table: Box<[bool; 256]>,
    /// Sorted, and apart from one another.
    ranges: Vec<RangeInclusive<u32>>,
    categories: Vec<(Category, Repertoire, bool)>,
    case: Case,
    is_negated: bool,
}

impl Class {
    pub fn new(members: impl IntoIterator<Item = Member>, case: Case, is_negated: bool) -> Self {
        /// In a longer range, the other cases are found from the subject's side.
        const FOLDED: usize = 64;
        let (mut ranges, mut categories) = (Vec::new(), Vec::new());
        for member in members {
            match member {
                Member::Category { category, repertoire, is_negated } => {
                    categories.push((category, repertoire, is_negated));
                }
                Member::Range(range) => {
                    let firsts = range.clone().take(FOLDED).filter_map(char::from_u32);
                    let folded =
                        firsts.filter(|&c| case.affects(c)).map(|c| u32::from(case.fold(c)));
                    ranges.extend(folded.map(|code| code..=code).chain([range]));
                }
            }
        }
        ranges.sort_unstable_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end() + 1;
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        let mut class =
            Self { table: Box::new([false; 256]), ranges, categories, case, is_negated };
        *class.table = std::array::from_fn(|byte| class.decide(char::from(byte as u8)));
        class
    }

    #[inline(always)]
    pub fn has_byte(&self, byte: u8) -> bool {
        self.table[usize::from(byte)]
    }

    #[inline]
    pub fn has(&self, c: char) -> bool {
        u8::try_from(c).map_or_else(|_| self.decide(c), |byte| self.has_byte(byte))
    }

    fn decide(&self, c: char) -> bool {
        let lists = |c: char| {
            let after = self.ranges.partition_point(|range| *range.end() < c.into());
            self.ranges.get(after).is_some_and(|range| range.contains(&c.into()))
        };
        let lists_other_case = || {
            let folded = self.case.fold(c);
            self.case.affects(c) && (lists(folded) || lists(upper(folded)))
        };
        let mut categories = self.categories.iter();
        let is_member = lists(c)
            || categories.any(|&(category, of, is_negated)| of.has(category, c) != is_negated)
            || lists_other_case();
        is_member != self.is_negated
    }
}
