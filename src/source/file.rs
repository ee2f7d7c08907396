//! A named piece of source, and places in it.

use std::ops::Range;

/// A range of bytes in a [`SourceFile`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Code, with the name and position that errors give for it.
#[derive(Debug)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
    /// The number of the first line: an example starts in the middle of its document.
    pub first_line: usize,
}

impl SourceFile {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), first_line: 1 }
    }
}
