//! Upper, lower and title case, with Unicode's full mappings (`ß` gives `SS`).

use crate::library::text::unicode::{is_cased, is_titlecase};

/// From a small Latin-1 letter to its capital.
const LATIN_SHIFT: u8 = b'a' - b'A';

pub fn upper(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    push_capitals(&mut result, text);
    result
}

pub fn lower(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    push_small_letters(&mut result, text);
    result
}

/// `result` is empty.
#[inline]
pub fn push_capitals(result: &mut String, text: &str) {
    if text.is_ascii() {
        result.push_str(text);
        result.make_ascii_uppercase();
    } else {
        text.chars().for_each(|c| push_upper(result, c));
    }
}

/// `result` is empty.
#[inline]
pub fn push_small_letters(result: &mut String, text: &str) {
    if text.is_ascii() {
        result.push_str(text);
        result.make_ascii_lowercase();
    } else if text.chars().any(|c| c == 'Σ') {
        *result = text.to_lowercase();
    } else {
        text.chars().for_each(|c| push_lower(result, c));
    }
}

pub fn capitalize(text: &str) -> String {
    let mut next = Case::Title;
    recase(text, |_| std::mem::replace(&mut next, Case::Lower))
}

pub fn title(text: &str) -> String {
    let mut in_word = false;
    recase(text, |c| {
        if std::mem::replace(&mut in_word, is_cased(c)) { Case::Lower } else { Case::Title }
    })
}

pub fn swapcase(text: &str) -> String {
    recase(text, |c| match c {
        _ if c.is_uppercase() => Case::Lower,
        _ if c.is_lowercase() => Case::Upper,
        _ => Case::Same,
    })
}

pub fn casefold(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            'ı' => result.push(c),
            // Cherokee folds to its capitals.
            '\u{13A0}'..='\u{13FD}' | '\u{AB70}'..='\u{ABBF}' => result.extend(c.to_uppercase()),
            _ => result
                .extend(c.to_lowercase().flat_map(char::to_uppercase).flat_map(char::to_lowercase)),
        }
    }
    result
}

pub fn is_upper(text: &str) -> bool {
    text.chars().any(char::is_uppercase)
        && !text.chars().any(|c| c.is_lowercase() || is_titlecase(c))
}

pub fn is_lower(text: &str) -> bool {
    text.chars().any(char::is_lowercase)
        && !text.chars().any(|c| c.is_uppercase() || is_titlecase(c))
}

pub fn is_title(text: &str) -> bool {
    let mut words = text.split(|c| !is_cased(c)).filter(|word| !word.is_empty()).peekable();
    words.peek().is_some()
        && words.all(|word| word.char_indices().all(|(at, c)| c.is_lowercase() == (at > 0)))
}

#[derive(Clone, Copy)]
enum Case {
    Lower,
    Upper,
    Title,
    Same,
}

fn recase(text: &str, mut choose: impl FnMut(char) -> Case) -> String {
    // A sigma that ends a word has its own small form. Lowering the whole text tells which do.
    let lowered = if text.contains('Σ') { text.to_lowercase() } else { String::new() };
    let mut small_sigmas = lowered.chars().filter(|&c| c == 'σ' || c == 'ς');
    let mut result = String::with_capacity(text.len());
    for c in text.chars() {
        let small_sigma = if matches!(c, 'Σ' | 'σ' | 'ς') { small_sigmas.next() } else { None };
        match choose(c) {
            Case::Lower => push_lower(&mut result, small_sigma.unwrap_or(c)),
            Case::Upper => push_upper(&mut result, c),
            Case::Title => push_title(&mut result, c),
            Case::Same => result.push(c),
        }
    }
    result
}

/// French text is spared the search through Unicode's tables.
#[inline(always)]
fn push_upper(result: &mut String, c: char) {
    match c {
        '\0'..='\x7f' => result.push(c.to_ascii_uppercase()),
        'à'..='ö' | 'ø'..='þ' => result.push(char::from(c as u8 - LATIN_SHIFT)),
        _ => result.extend(c.to_uppercase()),
    }
}

#[inline(always)]
fn push_lower(result: &mut String, c: char) {
    match c {
        '\0'..='\x7f' => result.push(c.to_ascii_lowercase()),
        'À'..='Ö' | 'Ø'..='Þ' => result.push(char::from(c as u8 + LATIN_SHIFT)),
        '\u{80}'..='ÿ' => result.push(c),
        _ => result.extend(c.to_lowercase()),
    }
}

fn push_title(result: &mut String, c: char) {
    match c {
        '\0'..='Þ' | 'à'..='ÿ' => push_upper(result, c),
        'Ǆ'..='ǆ' => result.push('ǅ'),
        'Ǉ'..='ǉ' => result.push('ǈ'),
        'Ǌ'..='ǌ' => result.push('ǋ'),
        'Ǳ'..='ǳ' => result.push('ǲ'),
        'ŉ' => result.extend(c.to_uppercase()),
        // Georgian has capitals, but starts no word with one.
        '\u{10D0}'..='\u{10FF}' => result.push(c),
        // A Greek iota subscript stays a subscript.
        'ᾀ'..='ᾯ' => result.extend(char::from_u32(u32::from(c) | 8)),
        'ᾳ' | 'ᾼ' => result.push('ᾼ'),
        'ῃ' | 'ῌ' => result.push('ῌ'),
        'ῳ' | 'ῼ' => result.push('ῼ'),
        _ => {
            let mut capitals = c.to_uppercase();
            result.extend(capitals.next());
            result.extend(
                capitals.flat_map(char::to_lowercase).map(|c| if c == 'ι' { '\u{345}' } else { c }),
            );
        }
    }
}
