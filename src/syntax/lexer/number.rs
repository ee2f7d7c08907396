//! Where a number ends, and of which form it is.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_while1};
use nom::character::complete::{char, one_of};
use nom::combinator::{consumed, opt, value};
use nom::multi::many0_count;

use super::Lexed;
use crate::syntax::token::{Fault, NumberForm, Radix, TokenKind};

/// `1if x else 2` is still Python.
const MAY_TOUCH_A_NUMBER: [&str; 8] = ["and", "else", "for", "if", "in", "is", "not", "or"];

pub fn number(input: &str) -> Lexed<'_, TokenKind> {
    let (rest, (text, form)) = consumed(alt((prefixed, decimal))).parse(input)?;
    let fault = match form {
        NumberForm::Integer(Radix::Decimal) if has_leading_zero(text) => Fault::LeadingZero,
        NumberForm::Integer(radix) if rest.starts_with(|c: char| c.is_ascii_digit()) => {
            Fault::Digit(radix)
        }
        NumberForm::Integer(radix) if radix != Radix::Decimal && text.len() == 2 => {
            Fault::Number(form)
        }
        _ if runs_into_a_word(rest) => Fault::Number(form),
        _ => return Ok((rest, TokenKind::Number(form))),
    };
    let rest = if let Fault::Digit(_) = fault {
        &rest[1..]
    } else {
        rest.trim_start_matches(is_word_char)
    };
    Ok((rest, TokenKind::Faulty(fault)))
}

fn prefixed(input: &str) -> Lexed<'_, NumberForm> {
    let letter = alt((
        value(Radix::Hexadecimal, one_of("xX")),
        value(Radix::Octal, one_of("oO")),
        value(Radix::Binary, one_of("bB")),
    ));
    let (rest, (_, radix)) = (char('0'), letter).parse(input)?;
    let (rest, _) = opt((opt(char('_')), digits(radix))).parse(rest)?;
    Ok((rest, NumberForm::Integer(radix)))
}

fn decimal(input: &str) -> Lexed<'_, NumberForm> {
    let run = || digits(Radix::Decimal);
    let whole_first = (run(), opt((char('.'), opt(run())))).map(|(_, point)| point.is_some());
    let mantissa = alt((whole_first, value(true, (char('.'), run()))));
    let exponent = (one_of("eE"), opt(one_of("+-")), run());
    let (rest, parts) = (mantissa, opt(exponent), opt(tag_no_case("j"))).parse(input)?;
    let form = match parts {
        (_, _, Some(_)) => NumberForm::Imaginary,
        (false, None, _) => NumberForm::Integer(Radix::Decimal),
        _ => NumberForm::Float,
    };
    Ok((rest, form))
}

/// Digits, with single underscores between them.
fn digits<'a>(radix: Radix) -> impl Parser<&'a str, Output = (), Error = ()> {
    let group = move || take_while1(move |c: char| c.is_digit(radix as u32));
    value((), (group(), many0_count((char('_'), group()))))
}

fn has_leading_zero(text: &str) -> bool {
    text.starts_with('0') && text.contains(|c| !matches!(c, '0' | '_'))
}

fn runs_into_a_word(rest: &str) -> bool {
    let word = &rest[..rest.find(|c| !is_word_char(c)).unwrap_or(rest.len())];
    !word.is_empty() && !MAY_TOUCH_A_NUMBER.contains(&word)
}

fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}
