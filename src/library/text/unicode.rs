//! Python's classes of characters, where they differ from Rust's.

use unicode_general_category::{GeneralCategory as Category, get_general_category as category};

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1c'..='\x1f')
}

pub fn is_line_break(c: char) -> bool {
    matches!(c, '\n'..='\r' | '\x1c'..='\x1e' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub fn is_alpha(c: char) -> bool {
    use Category::{
        LowercaseLetter, ModifierLetter, OtherLetter, TitlecaseLetter, UppercaseLetter,
    };
    if c.is_ascii() {
        return c.is_ascii_alphabetic();
    }
    matches!(
        category(c),
        UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter
    )
}

pub fn is_decimal(c: char) -> bool {
    if c.is_ascii() { c.is_ascii_digit() } else { category(c) == Category::DecimalNumber }
}

/// The ASCII digit that stands for a decimal digit of any script.
pub fn ascii_digit(c: char) -> Option<char> {
    // Unicode encodes each script's digits as a run from zero to nine; some runs touch.
    let run = ('\0'..=c).rev().take_while(|&c| is_decimal(c)).count();
    char::from_digit(run.checked_sub(1)? as u32 % 10, 10)
}

/// Decimal digits, and their raised, lowered and circled forms.
pub fn is_digit(c: char) -> bool {
    is_decimal(c)
        || matches!(u32::from(c),
            0xB2 | 0xB3 | 0xB9 | 0x1369..=0x1371 | 0x19DA | 0x2070 | 0x2074..=0x2079 | 0x2080..=0x2089
            | 0x2460..=0x2468 | 0x2474..=0x247C | 0x2488..=0x2490 | 0x24EA | 0x24F5..=0x24FD | 0x24FF
            | 0x2776..=0x277E | 0x2780..=0x2788 | 0x278A..=0x2792 | 0x10A40..=0x10A43 | 0x10E60..=0x10E68
            | 0x11052..=0x1105A | 0x1F100..=0x1F10A)
}

pub fn is_numeric(c: char) -> bool {
    /// Letters by their category, which yet have a numeric value.
    const HAN_NUMERALS: &str = "㐅㒃㠪㭍一七万三两九二五亖京亿什仟仨伍佰俩倆億兆兩八六十千卄卅卌叁参參叄四壱壹幺廾廿\
        弌弍弎弐拐拾捌柒洞漆玖百皕秭肆萬貮貳贰鈎钩阡陆陌陸零\u{F96B}\u{F973}\u{F978}\u{F9B2}\u{F9D1}\u{F9D3}\u{F9FD}\
        \u{20001}\u{20064}\u{200E2}\u{20121}\u{2092A}\u{20983}\u{2098C}\u{2099C}\u{20AEA}\u{20AFD}\u{20B19}\
        \u{22390}\u{22998}\u{23B1B}\u{2626D}\u{2F890}";
    c.is_numeric() || (c >= '㐅' && HAN_NUMERALS.contains(c))
}

pub fn is_alphanumeric(c: char) -> bool {
    is_alpha(c) || c.is_numeric()
}

/// Digraphs such as `ǅ`, which are neither upper nor lower case.
pub fn is_titlecase(c: char) -> bool {
    !c.is_ascii() && category(c) == Category::TitlecaseLetter
}

pub fn is_cased(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase() || is_titlecase(c)
}

pub fn is_identifier(text: &str) -> bool {
    let mut chars = text.chars();
    chars.next().is_some_and(|c| c == '_' || unicode_ident::is_xid_start(c))
        && chars.all(unicode_ident::is_xid_continue)
}
