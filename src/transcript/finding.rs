//! What the checker says of one example.

use std::fmt;

use super::fix::Correction;
use super::report;
use crate::source::without_colours;

/// How an example compares with what its code really does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The same output.
    Right,
    /// The same value, written otherwise.
    Close,
    /// Another value, type or exception, or over the time limit.
    Wrong,
    /// It cannot be told.
    Unverified,
    /// Marked `# doctest: +SKIP`.
    Skipped,
}

impl Verdict {
    /// Its name in `pupitre verifier --json`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Right => "juste",
            Self::Close => "approche",
            Self::Wrong => "faux",
            Self::Unverified => "non_verifie",
            Self::Skipped => "ignore",
        }
    }
}

/// One example and its verdict. It displays as in the report of `pupitre verifier`, less the colours.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The line of the prompt, from 1, within its cell in a notebook.
    pub line: usize,
    /// The notebook cell, from 1.
    pub cell: Option<usize>,
    /// The example's code, without prompts.
    pub code: String,
    /// The output that the page shows.
    pub expected: String,
    /// The real output.
    pub actual: String,
    pub verdict: Verdict,
    /// In French, for any verdict but [`Verdict::Right`].
    pub reason: Option<String>,
    /// The last line of the traceback.
    pub(crate) error: Option<String>,
    pub(crate) is_out_of_time: bool,
    pub(crate) has_flooded: bool,
    /// How to write the real output into the page, if it is wrong or missing and can be trusted.
    pub(super) correction: Option<Correction>,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&without_colours(&report::describe(self, None)))
    }
}
