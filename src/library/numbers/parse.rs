//! Reads numbers as `int` and `float` do: spaces around, underscores between digits, digits of any script.

use std::borrow::Cow;

use num_bigint::{BigInt, BigUint, Sign};

use crate::library::text::unicode::ascii_digit;
use crate::runtime::{Complex, Heap, Value};

/// The text of a `str` or of `bytes`. Bytes beyond ASCII give an empty text, which is no number.
pub fn literal_text(heap: &Heap, value: Value) -> Option<&str> {
    let ascii =
        |bytes| str::from_utf8(bytes).ok().filter(|text| text.is_ascii()).unwrap_or_default();
    heap.as_str(value).or_else(|| heap.bytes_of(value).map(ascii))
}

/// A well-formed integer, not converted yet: its size can be checked first.
pub struct IntLiteral {
    sign: Sign,
    radix: u32,
    /// The digits' values, without leading zeros.
    digits: Vec<u8>,
}

impl IntLiteral {
    /// `base` is between 2 and 36, or 0 to let a prefix decide.
    pub fn read(text: &str, base: u32) -> Option<Self> {
        let text = normalize(text);
        let sign = if text.starts_with('-') { Sign::Minus } else { Sign::Plus };
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
        let (radix, body) = match prefix(unsigned) {
            Some((radix, body)) if base == 0 || base == radix => {
                (radix, body.strip_prefix('_').unwrap_or(body))
            }
            _ => (if base == 0 { 10 } else { base }, unsigned),
        };
        if !body.split('_').all(|run| !run.is_empty() && run.chars().all(|c| c.is_digit(radix))) {
            return None;
        }
        let digits = body.chars().filter_map(|c| c.to_digit(radix)).map(|digit| digit as u8);
        let digits: Vec<u8> = digits.skip_while(|&digit| digit == 0).collect();
        let looks_octal = base == 0 && radix == 10 && body.starts_with('0') && !digits.is_empty();
        (!looks_octal).then_some(Self { sign, radix, digits })
    }

    /// A lower bound on the size of the value.
    #[expect(clippy::cast_sign_loss, reason = "neither factor is negative")]
    pub fn bits(&self) -> u64 {
        (self.digits.len().saturating_sub(1) as f64 * f64::from(self.radix).log2()) as u64
    }

    pub fn value(&self) -> BigInt {
        BigInt::from_biguint(self.sign, magnitude(&self.digits, self.radix))
    }
}

/// Halves long inputs, since `num-bigint` takes a quadratic time to read them.
fn magnitude(digits: &[u8], radix: u32) -> BigUint {
    if digits.len() <= 20_000 || radix.is_power_of_two() {
        return BigUint::from_radix_be(digits, radix).unwrap_or_default();
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    magnitude(high, radix) * BigUint::from(radix).pow(low.len() as u32) + magnitude(low, radix)
}

fn prefix(text: &str) -> Option<(u32, &str)> {
    match text.split_at_checked(2)? {
        ("0b" | "0B", body) => Some((2, body)),
        ("0o" | "0O", body) => Some((8, body)),
        ("0x" | "0X", body) => Some((16, body)),
        _ => None,
    }
}

pub fn float(text: &str) -> Option<f64> {
    text.parse().ok().or_else(|| {
        let text = normalize(text);
        let is_digit = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        let well_placed =
            text.match_indices('_').all(|(at, _)| at > 0 && is_digit(at - 1) && is_digit(at + 1));
        well_placed.then(|| text.replace('_', "").parse().ok())?
    })
}

/// `1`, `2j`, `1+2j` or `1-j`, perhaps between parentheses.
pub fn complex(text: &str) -> Option<Complex> {
    let text = text.trim();
    let text =
        text.strip_prefix('(').and_then(|inner| inner.strip_suffix(')')).unwrap_or(text).trim();
    if text.contains(char::is_whitespace) {
        return None;
    }
    let Some(text) = text.strip_suffix(['j', 'J']) else { return float(text).map(Complex::from) };
    let mut signs = text.rmatch_indices(['+', '-']).map(|(at, _)| at);
    let (re, im) = text.split_at(signs.find(|&at| !text[..at].ends_with(['e', 'E'])).unwrap_or(0));
    let im = match im {
        "" | "+" => 1.0,
        "-" => -1.0,
        digits => float(digits)?,
    };
    Some(Complex { re: if re.is_empty() { 0.0 } else { float(re)? }, im })
}

fn normalize(text: &str) -> Cow<'_, str> {
    match text.trim() {
        text if text.is_ascii() => text.into(),
        text => text.chars().map(|c| ascii_digit(c).unwrap_or(c)).collect(),
    }
}
