//! The characters that word processors and PDFs put in place of those that were typed.

/// A space that is not the ASCII one.
pub fn is_odd_space(c: char) -> bool {
    matches!(c, '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}')
}

/// A character that takes no room: zero-width spaces, direction marks, the soft hyphen, the BOM.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The ASCII sign that `c` is, or stands for.
pub fn plain_sign(c: char) -> Option<u8> {
    match c {
        '\u{2010}'..='\u{2014}' | '−' => Some(b'-'),
        '∗' => Some(b'*'),
        _ => c.is_ascii_punctuation().then_some(c as u8),
    }
}

/// Quotes that may close one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuoteFamily {
    Single,
    Double,
    Angle,
}

pub fn quote_family(c: char) -> Option<QuoteFamily> {
    match c {
        '\'' | '‘' | '’' | '‚' | '′' => Some(QuoteFamily::Single),
        '"' | '“' | '”' | '„' | '″' => Some(QuoteFamily::Double),
        '«' | '»' => Some(QuoteFamily::Angle),
        _ => None,
    }
}
