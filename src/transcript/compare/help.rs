//! Compares CPython's `help` of a function with pupitre's, which has a layout of its own.

use crate::transcript::words::{first_word, words};

/// The name of the function, and the lines below its signature.
fn parts(help: &str) -> Option<(&str, &str)> {
    let (signature, docstring) = help.trim_start().split_once('\n')?;
    Some((first_word(signature), docstring))
}

/// The same in CPython's layout, for a function that is written in Python.
fn shown(expected: &str) -> Option<(&str, &str)> {
    parts(expected.trim_start().strip_prefix("Help on function ")?.split_once('\n')?.1)
}

/// Whether both give the same docstring for the same function. In a page, it ends at a prompt.
pub(super) fn agrees(expected: &str, actual: &str) -> bool {
    shown(expected).zip(parts(actual)).is_some_and(|(shown, real)| {
        shown.0 == real.0 && words(shown.1).eq(words(real.1.split(">>>").next().unwrap_or(real.1)))
    })
}

/// The function of which a page shows the whole docstring.
pub(in crate::transcript) fn subject(expected: &str) -> Option<&str> {
    shown(expected).filter(|(_, docstring)| !docstring.contains("...")).map(|(name, _)| name)
}
