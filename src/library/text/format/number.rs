//! Integers and floats under a format spec.

use std::fmt::{Binary, Display, LowerHex, Octal};

use super::spec::{Align, Sign, Spec};
use crate::runtime::float_repr;

/// No float has more significant digits, nor more decimals: the rest are zeros.
const MOST_DIGITS: usize = 1100;

/// A number written out, before its sign is chosen and its field filled.
pub struct Numeral {
    negative: bool,
    prefix: &'static str,
    /// The digits that separators may group.
    whole: String,
    /// The fraction, the exponent, or the name of a special value.
    rest: String,
    group: usize,
}

impl Numeral {
    /// `magnitude` is written with at least as many digits as the precision asks for.
    pub fn integer(
        negative: bool,
        magnitude: impl Display + Binary + Octal + LowerHex,
        spec: &Spec,
    ) -> Self {
        let (prefix, mut whole) = match spec.code {
            Some('b') => ("0b", format!("{magnitude:b}")),
            Some('o') => ("0o", format!("{magnitude:o}")),
            Some('x') => ("0x", format!("{magnitude:x}")),
            Some('X') => ("0X", format!("{magnitude:x}").to_ascii_uppercase()),
            _ => ("", magnitude.to_string()),
        };
        whole.insert_str(0, &"0".repeat(spec.precision.unwrap_or(0).saturating_sub(whole.len())));
        let group = if prefix.is_empty() { 3 } else { 4 };
        Self {
            negative,
            prefix: if spec.alternate { prefix } else { "" },
            whole,
            rest: String::new(),
            group,
        }
    }

    /// `None` if the type code is not one for floats.
    pub fn float(number: f64, spec: &Spec) -> Option<Self> {
        let magnitude = if spec.code == Some('%') { number.abs() * 100.0 } else { number.abs() };
        let precision = spec.precision.unwrap_or(6);
        let mut whole = match spec.code {
            Some(code) if !"eEfFgGn%".contains(code) => return None,
            _ if !magnitude.is_finite() => float_repr(magnitude),
            Some('e' | 'E') => scientific(magnitude, precision),
            Some('f' | 'F' | '%') => fixed(magnitude, precision),
            None if spec.precision.is_none() => float_repr(magnitude),
            _ => general(magnitude, precision.max(1), spec),
        };
        let is_zero = whole.bytes().take_while(|&b| b != b'e').all(|b| b == b'0' || b == b'.');
        let mut rest =
            whole.split_off(whole.find(|c: char| !c.is_ascii_digit()).unwrap_or(whole.len()));
        if spec.alternate && magnitude.is_finite() && !rest.starts_with('.') {
            rest.insert(0, '.');
        }
        match spec.code {
            Some('E' | 'F' | 'G') => rest.make_ascii_uppercase(),
            Some('%') => rest.push('%'),
            _ => {}
        }
        let negative =
            number.is_sign_negative() && !number.is_nan() && !(is_zero && spec.unsigned_zero);
        Some(Self { negative, prefix: "", whole, rest, group: 3 })
    }

    pub fn lay_out(self, spec: &Spec) -> String {
        let sign = match spec.sign {
            _ if self.negative => "-",
            Some(Sign::Always) => "+",
            Some(Sign::Space) => " ",
            Some(Sign::NegativeOnly) | None => "",
        };
        let head = [sign, self.prefix].concat();
        let align = spec.number_align();
        let whole = match spec.separator {
            Some(separator) if !self.whole.is_empty() => {
                // Leading zeros are grouped like the other digits.
                let width =
                    if align == Align::AfterSign && spec.fill() == '0' { spec.width } else { 0 };
                self.grouped(separator, width.saturating_sub(head.len() + self.rest.len()))
            }
            _ => self.whole,
        };
        let body = whole + &self.rest;
        if head.is_empty() && body.len() >= spec.width {
            body
        } else {
            spec.pad(align, &head, &body)
        }
    }

    fn grouped(&self, separator: char, width: usize) -> String {
        let digits = self.whole.len().max(width - width.saturating_sub(1) / (self.group + 1));
        let zeros = std::iter::repeat_n('0', digits - self.whole.len());
        let mut grouped = String::with_capacity(digits + digits / self.group);
        for (index, digit) in zeros.chain(self.whole.chars()).enumerate() {
            if index > 0 && (digits - index).is_multiple_of(self.group) {
                grouped.push(separator);
            }
            grouped.push(digit);
        }
        grouped
    }
}

fn fixed(magnitude: f64, decimals: usize) -> String {
    let exact = decimals.min(MOST_DIGITS);
    format!("{magnitude:.exact$}") + &"0".repeat(decimals - exact)
}

fn scientific(magnitude: f64, decimals: usize) -> String {
    let (mantissa, exponent) = mantissa_and_exponent(magnitude, decimals);
    format!("{mantissa}e{exponent:+03}")
}

fn mantissa_and_exponent(magnitude: f64, decimals: usize) -> (String, isize) {
    let exact = decimals.min(MOST_DIGITS);
    let text = format!("{magnitude:.exact$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    ([mantissa, &"0".repeat(decimals - exact)].concat(), exponent.parse().unwrap_or(0))
}

/// Fixed or scientific, whichever suits that many significant digits.
fn general(magnitude: f64, digits: usize, spec: &Spec) -> String {
    let (mantissa, exponent) = mantissa_and_exponent(magnitude, digits - 1);
    // Without a type code, the fixed form always shows a decimal, which counts as a digit.
    let least_decimals = usize::from(spec.code.is_none());
    let trim = |text: String| match text.contains('.') && !spec.alternate {
        true => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => text,
    };
    match (digits - 1).checked_add_signed(-exponent) {
        Some(decimals) if exponent >= -4 && decimals >= least_decimals => {
            let text = trim(fixed(magnitude, decimals));
            if least_decimals > 0 && !text.contains('.') { text + ".0" } else { text }
        }
        _ => format!("{}e{exponent:+03}", trim(mantissa)),
    }
}
