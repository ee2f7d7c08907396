//! Lines that remember their place in the text, so that a correction touches nothing else.

const TAB_WIDTH: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub number: usize,
    /// The indentation, with the marks of a Markdown quotation if the line is in one.
    pub margin: &'a str,
    pub body: &'a str,
    /// The offset at which `body` ends.
    pub end: usize,
}

/// Splits `text` at `\n`, `\r\n` and `\r`.
pub(super) fn split(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let end = memchr::memchr2(b'\n', b'\r', &text.as_bytes()[start..])
            .map_or(text.len(), |at| start + at);
        let whole = &text[start..end];
        let body = whole.trim_start();
        lines.push(Line {
            number: lines.len() + 1,
            margin: &whole[..whole.len() - body.len()],
            body,
            end,
        });
        start = end + if text[end..].starts_with("\r\n") { 2 } else { 1 };
    }
    lines
}

impl<'a> Line<'a> {
    pub fn is_blank(&self) -> bool {
        self.body.is_empty()
    }

    /// The width of the margin, in columns.
    pub fn indent(&self) -> usize {
        self.margin.chars().fold(0, |width, c| match c {
            '\t' => (width + 1).next_multiple_of(TAB_WIDTH),
            '\x0c' => width,
            _ => width + 1,
        })
    }

    /// The line as it reads when `base` is not indented.
    pub fn relative_to(&self, base: &Line) -> String {
        match self.margin.strip_prefix(base.margin) {
            Some(extra) => [extra, self.body].concat(),
            None => self.dedented(base.indent()),
        }
    }

    pub fn dedented(&self, columns: usize) -> String {
        " ".repeat(self.indent().saturating_sub(columns)) + self.body
    }

    /// The line up to byte `length` of its body.
    pub fn truncated(self, length: usize) -> Self {
        Self { body: &self.body[..length], end: self.end - (self.body.len() - length), ..self }
    }

    /// The line with up to `depth` quotation marks moved into its margin. `text` is the whole text.
    pub fn unquoted(self, depth: usize, text: &'a str) -> Self {
        let body = (0..depth)
            .fold(self.body, |body, _| body.strip_prefix('>').map_or(body, str::trim_start));
        let start = self.end - self.body.len() - self.margin.len();
        Self { margin: &text[start..self.end - body.len()], body, ..self }
    }
}
