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

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Span { start: range.start as u32, end: range.end as u32 }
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

/// One line of a [`SourceFile`], without its line end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    /// The offset of its first byte in the file.
    pub start: usize,
}

impl SourceFile {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), first_line: 1 }
    }

    /// The line on which `span` starts. It scans the text: this is for errors, not for hot paths.
    pub fn line(&self, span: Span) -> Line<'_> {
        let before = &self.text.as_bytes()[..self.text.len().min(span.start as usize)];
        let start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        Line {
            number: self.first_line + memchr::memchr_iter(b'\n', before).count(),
            text: self.text[start..].lines().next().unwrap_or_default(),
            start,
        }
    }

    /// The text under `span`.
    pub fn excerpt(&self, span: Span) -> &str {
        self.text.get(span.range()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_counted_from_the_first() {
        let file = SourceFile { first_line: 10, ..SourceFile::new("a.py", "x = 1\nété = y\n") };
        let y = Span::from(14..15);
        assert_eq!(file.excerpt(y), "y");
        assert_eq!(file.line(y), Line { number: 11, text: "été = y", start: 6 });
        assert_eq!(file.line(Span::from(99..99)).text, "");
    }
}
