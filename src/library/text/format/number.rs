//! Integers and floats under a format spec.

use std::fmt::{Binary, Display, LowerHex, Octal, UpperHex};

use compact_str::{CompactString, ToCompactString, format_compact};

use super::spec::{Align, Sign, Spec};
use crate::library::rounding::in_decimal_units;
use crate::runtime::float_repr;

/// No float has more significant digits, nor more decimals: the rest are zeros.
const MOST_DIGITS: usize = 1100;

/// A number written out, before its sign is chosen and its field filled.
pub struct Numeral {
    negative: bool,
    prefix: &'static str,
    text: CompactString,
    /// How many digits start the text. A fraction, an exponent or the name of a special value follows.
    whole: usize,
    group: usize,
}

impl Numeral {
    /// `magnitude` is written with at least as many digits as the precision asks for.
    pub fn integer(
        negative: bool,
        magnitude: impl Display + Binary + Octal + LowerHex + UpperHex,
        spec: &Spec,
    ) -> Self {
        let (prefix, mut text) = match spec.code {
            Some('b') => ("0b", format_compact!("{magnitude:b}")),
            Some('o') => ("0o", format_compact!("{magnitude:o}")),
            Some('x') => ("0x", format_compact!("{magnitude:x}")),
            Some('X') => ("0X", format_compact!("{magnitude:X}")),
            _ => ("", magnitude.to_compact_string()),
        };
        if let Some(precision) = spec.precision {
            text.insert_str(0, &"0".repeat(precision.saturating_sub(text.len())));
        }
        let group = if prefix.is_empty() { 3 } else { 4 };
        Self {
            negative,
            prefix: if spec.alternate { prefix } else { "" },
            whole: text.len(),
            text,
            group,
        }
    }

    /// `None` if the type code is not one for floats.
    pub fn float(number: f64, spec: &Spec) -> Option<Self> {
        let magnitude = if spec.code == Some('%') { number.abs() * 100.0 } else { number.abs() };
        let precision = spec.precision.unwrap_or(6);
        let mut text = match spec.code {
            None | Some('e' | 'E' | 'f' | 'F' | 'g' | 'G' | 'n' | '%')
                if !magnitude.is_finite() =>
            {
                float_repr(magnitude).into()
            }
            Some('f' | 'F' | '%') => fixed(magnitude, precision),
            Some('e' | 'E') => scientific(magnitude, precision),
            None if spec.precision.is_none() => float_repr(magnitude).into(),
            None | Some('g' | 'G' | 'n') => general(magnitude, precision.max(1), spec),
            Some(_) => return None,
        };
        let drops_sign = spec.unsigned_zero
            && text.bytes().take_while(|&b| b != b'e').all(|b| b == b'0' || b == b'.');
        let whole = text.bytes().take_while(u8::is_ascii_digit).count();
        if spec.alternate && magnitude.is_finite() && !text.contains('.') {
            text.insert(whole, '.');
        }
        match spec.code {
            Some('E' | 'F' | 'G') => text.make_ascii_uppercase(),
            Some('%') => text.push('%'),
            _ => {}
        }
        let negative = number.is_sign_negative() && !number.is_nan() && !drops_sign;
        Some(Self { negative, prefix: "", text, whole, group: 3 })
    }

    /// A magnitude that Python code has written.
    pub fn written(negative: bool, text: &str) -> Self {
        let whole = text.bytes().take_while(u8::is_ascii_digit).count();
        Self { negative, prefix: "", text: text.into(), whole, group: 3 }
    }

    pub fn lay_out(&self, out: &mut String, spec: &Spec) {
        let sign = match spec.sign {
            _ if self.negative => "-",
            Some(Sign::Always) => "+",
            Some(Sign::Space) => " ",
            Some(Sign::NegativeOnly) | None => "",
        };
        let (head, align) = ([sign, self.prefix], spec.number_align());
        let Some(separator) = spec.separator.filter(|_| self.whole > 0) else {
            return spec.pad(out, align, &head, &[&self.text]);
        };
        // Leading zeros are grouped like the other digits.
        let width = if align == Align::AfterSign && spec.fill() == '0' { spec.width } else { 0 };
        let rest = &self.text[self.whole..];
        let grouped = self
            .grouped(separator, width.saturating_sub(sign.len() + self.prefix.len() + rest.len()));
        spec.pad(out, align, &head, &[&grouped, rest]);
    }

    fn grouped(&self, separator: char, width: usize) -> String {
        let digits = self.whole.max(width - width.saturating_sub(1) / (self.group + 1));
        let zeros = std::iter::repeat_n('0', digits - self.whole);
        let mut grouped = String::with_capacity(digits + digits / self.group);
        for (index, digit) in zeros.chain(self.text[..self.whole].chars()).enumerate() {
            if index > 0 && (digits - index).is_multiple_of(self.group) {
                grouped.push(separator);
            }
            grouped.push(digit);
        }
        grouped
    }
}

fn fixed(magnitude: f64, decimals: usize) -> CompactString {
    let Some((units, _)) = in_decimal_units(magnitude, decimals) else {
        let exact = decimals.min(MOST_DIGITS);
        return format_compact!("{magnitude:.exact$}") + &"0".repeat(decimals - exact);
    };
    let (mut text, mut units) = ([b'.'; 20], (units as i64).unsigned_abs());
    let mut start = text.len();
    for rank in 0.. {
        start -= 1 + usize::from(rank == decimals && rank > 0);
        text[start] = b'0' + (units % 10) as u8;
        units /= 10;
        if units == 0 && rank >= decimals {
            break;
        }
    }
    str::from_utf8(&text[start..]).unwrap_or_default().into()
}

fn scientific(magnitude: f64, decimals: usize) -> CompactString {
    let (mantissa, exponent) = mantissa_and_exponent(magnitude, decimals);
    format_compact!("{mantissa}e{exponent:+03}")
}

fn mantissa_and_exponent(magnitude: f64, decimals: usize) -> (CompactString, isize) {
    let exact = decimals.min(MOST_DIGITS);
    let text = format_compact!("{magnitude:.exact$e}");
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (CompactString::new(mantissa) + &"0".repeat(decimals - exact), exponent.parse().unwrap_or(0))
}

/// Fixed or scientific, whichever suits that many significant digits.
fn general(magnitude: f64, digits: usize, spec: &Spec) -> CompactString {
    let (mantissa, exponent) = mantissa_and_exponent(magnitude, digits - 1);
    // Without a type code, the fixed form always shows a decimal, which counts as a digit.
    let least_decimals = usize::from(spec.code.is_none());
    let trim = |text: CompactString| {
        if text.contains('.') && !spec.alternate {
            text.trim_end_matches('0').trim_end_matches('.').into()
        } else {
            text
        }
    };
    match (digits - 1).checked_add_signed(-exponent) {
        Some(decimals) if exponent >= -4 && decimals >= least_decimals => {
            let text = trim(fixed(magnitude, decimals));
            if least_decimals > 0 && !text.contains('.') { text + ".0" } else { text }
        }
        _ => format_compact!("{}e{exponent:+03}", trim(mantissa)),
    }
}
