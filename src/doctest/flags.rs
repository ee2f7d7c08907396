//! doctest's option flags, and the comparison that they govern.

use super::notation::{BLANK_LINE, matches_ellipsis, squeeze};
use crate::runtime::{Constant, Value};

/// Numbered as in CPython, since programs combine them with `|`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flag {
    DontAcceptTrueFor1 = 1,
    DontAcceptBlankline = 2,
    NormalizeWhitespace = 4,
    Ellipsis = 8,
    Skip = 16,
    IgnoreExceptionDetail = 32,
    ReportOnlyFirstFailure = 512,
    FailFast = 1024,
}

macro_rules! flags {
    ($($name:literal => $flag:ident),* $(,)?) => {
        const NAMES: &[(&str, Flag)] = &[$(($name, Flag::$flag)),*];
        pub(super) const CONSTANTS: &[Constant] = &[$(Constant::new($name, |_| Ok(Value::Int(Flag::$flag as i64)))),*];
    };
}

flags! {
    "DONT_ACCEPT_TRUE_FOR_1" => DontAcceptTrueFor1,
    "DONT_ACCEPT_BLANKLINE" => DontAcceptBlankline,
    "NORMALIZE_WHITESPACE" => NormalizeWhitespace,
    "ELLIPSIS" => Ellipsis,
    "SKIP" => Skip,
    "IGNORE_EXCEPTION_DETAIL" => IgnoreExceptionDetail,
    "REPORT_ONLY_FIRST_FAILURE" => ReportOnlyFirstFailure,
    "FAIL_FAST" => FailFast,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Flags(pub i64);

impl Flags {
    pub fn has(self, flag: Flag) -> bool {
        self.0 & flag as i64 != 0
    }

    /// The flags after a directive such as `+ELLIPSIS`, if it is one.
    pub fn with(self, directive: &str) -> Option<Self> {
        let (sign, name) = directive.split_at_checked(1)?;
        let bit = NAMES.iter().find(|(known, _)| *known == name)?.1 as i64;
        match sign {
            "+" => Some(Self(self.0 | bit)),
            "-" => Some(Self(self.0 & !bit)),
            _ => None,
        }
    }

    /// Whether `got` is what the example wants. Both end with a line end, unless they are empty.
    pub fn accept(self, want: &str, got: &str) -> bool {
        let is_old_boolean = matches!((want, got), ("1\n", "True\n") | ("0\n", "False\n"));
        if want == got || is_old_boolean && !self.has(Flag::DontAcceptTrueFor1) {
            return true;
        }
        let (mut want, mut got) = (want.to_owned(), got.to_owned());
        if !self.has(Flag::DontAcceptBlankline) {
            want = emptied(&want, |line| line.trim_end() == BLANK_LINE);
            got = emptied(&got, |line| line.trim().is_empty());
        }
        if self.has(Flag::NormalizeWhitespace) {
            (want, got) = (squeeze(&want), squeeze(&got));
        }
        want == got || self.has(Flag::Ellipsis) && matches_ellipsis(&want, &got)
    }
}

fn emptied(text: &str, is_blank: impl Fn(&str) -> bool) -> String {
    text.split_inclusive('\n').map(|line| if is_blank(line) { "\n" } else { line }).collect()
}
