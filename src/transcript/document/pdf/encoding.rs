//! The characters of a font that has no table of them, from its glyphs' names or its encoding.

use encoding_rs::{MACINTOSH, WINDOWS_1252};
use unicode_normalization::char::compose;

/// The names of the printable ASCII characters that are not letters, in order.
const ASCII_NAMES: &str = "space exclam quotedbl numbersign dollar percent ampersand quotesingle \
    parenleft parenright asterisk plus comma hyphen period slash zero one two three four five six \
    seven eight nine colon semicolon less equal greater question at bracketleft backslash \
    bracketright asciicircum underscore grave braceleft bar braceright asciitilde";

/// Each name is followed by its character.
const OTHER_NAMES: &str = "AE Æ Euro € OE Œ acute ´ ae æ arrowhookleft ↪ arrowleft ← arrowright → \
    asteriskmath * bullet • cedilla ¸ circumflex ˆ degree ° dieresis ¨ divide ÷ dotlessi ı \
    ellipsis … emdash — endash – ff ﬀ ffi ﬃ ffl ﬄ fi ﬁ fl ﬂ germandbls ß greaterequal ≥ \
    guillemetleft « guillemetright » guillemotleft « guillemotright » lessequal ≤ minus − \
    multiply × notequal ≠ oe œ periodcentered · pi π plusminus ± quotedblleft “ quotedblright ” \
    quoteleft ‘ quoteright ’ section § similar ~ sterling £ tilde ˜ twosuperior ² visiblespace ␣";

/// An accent's name, its spacing form and its combining form.
const ACCENTS: [(&str, char, char); 6] = [
    ("acute", '´', '\u{301}'),
    ("grave", '`', '\u{300}'),
    ("circumflex", 'ˆ', '\u{302}'),
    ("dieresis", '¨', '\u{308}'),
    ("tilde", '˜', '\u{303}'),
    ("cedilla", '¸', '\u{327}'),
];

pub(super) fn named(name: &str) -> Option<char> {
    let name = name.split('.').next()?;
    let name = if name.starts_with("f_") { &name.replace('_', "") } else { name };
    let signs = (' '..='~').filter(|c| !c.is_ascii_alphabetic());
    let mut others = OTHER_NAMES.split(' ');
    let by_number = || {
        let digits = name.strip_prefix("uni").or(name.strip_prefix('u'))?;
        char::from_u32(u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() >= 4)?)
    };
    let accented = || {
        let (letter, accent) = name.split_at_checked(1)?;
        compose(letter.parse().ok()?, ACCENTS.iter().find(|known| known.0 == accent)?.2)
    };
    (name.parse().ok())
        .or_else(|| ASCII_NAMES.split(' ').zip(signs).find(|it| it.0 == name).map(|it| it.1))
        .or_else(|| others.find(|&other| other == name).and_then(|_| others.next()?.parse().ok()))
        .or_else(accented)
        .or_else(by_number)
}

/// The letter that TeX makes by drawing `accent` over `letter`.
pub(super) fn with_accent(letter: char, accent: char) -> Option<char> {
    let accent = if accent == '^' { 'ˆ' } else { accent };
    let (.., combining) = ACCENTS.iter().find(|known| known.1 == accent || known.2 == accent)?;
    compose(if letter == 'ı' { 'i' } else { letter }, *combining)
}

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Windows,
    Macintosh,
    /// TeX's text fonts, and any other that only agrees with ASCII.
    Tex,
    TexSymbols,
}

impl Encoding {
    pub fn character(self, code: u8) -> Option<char> {
        let in_table = |table: &'static encoding_rs::Encoding| {
            table.decode_without_bom_handling(&[code]).0.chars().next().filter(|c| !c.is_control())
        };
        match (self, code) {
            (Self::Windows, _) | (Self::Tex, 32..=126 | 192..) => in_table(WINDOWS_1252),
            (Self::Macintosh, _) => in_table(MACINTOSH),
            (Self::Tex, 13) => Some('\''),
            (Self::Tex, 16..=22) => "“”„«»–—".chars().nth(usize::from(code - 16)),
            (Self::Tex, 27..=31) => "ﬀﬁﬂﬃﬄ".chars().nth(usize::from(code - 27)),
            (Self::TexSymbols, _) => {
                let known = [(0, '-'), (3, '*'), (102, '{'), (103, '}'), (106, '|'), (110, '\\')];
                known.into_iter().find(|known| known.0 == code).map(|known| known.1)
            }
            (Self::Tex, _) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_give_their_characters() {
        let names = "a greater asciitilde Eacute ccedilla f_i uni2660 quoteright one.tf g12";
        let characters: String = names.split(' ').map(|name| named(name).unwrap_or('?')).collect();
        assert_eq!(characters, "a>~Éçﬁ♠’1?");
    }
}
