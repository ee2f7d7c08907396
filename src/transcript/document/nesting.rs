//! Follows brackets and strings from line to line.
//!
//! Pages hold pseudo-code and exercises with holes, which no parser accepts, and asking a parser
//! again after each line would cost the square of an example's length.

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::transcript) struct Nesting {
    brackets: usize,
    string: Option<Quote>,
    /// The last byte that is neither blank nor part of a comment.
    last: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Quote {
    Single(u8),
    Triple(u8),
}

impl Nesting {
    /// Reads one more line. Returns where it first closes a triple-quoted string, if it does.
    pub fn feed(&mut self, line: &str) -> Option<usize> {
        let closed = self.scan(line);
        if !self.in_long_string() && !line.ends_with('\\') {
            self.string = None;
        }
        closed
    }

    /// Whether a line, taken alone, leaves a string open.
    pub fn ends_in_string(line: &str) -> bool {
        let mut nesting = Self::default();
        nesting.scan(line);
        nesting.string.is_some()
    }

    fn scan(&mut self, line: &str) -> Option<usize> {
        let bytes = line.as_bytes();
        let mut closed = None;
        let mut at = 0;
        self.last = 0;
        while let Some(&byte) = bytes.get(at) {
            let tripled = bytes[at..].starts_with(&[byte; 3]);
            match (self.string, byte) {
                (Some(_), b'\\') => at += 1,
                (Some(Quote::Single(quote)), _) if byte == quote => self.string = None,
                (Some(Quote::Triple(quote)), _) if byte == quote && tripled => {
                    self.string = None;
                    closed = closed.or(Some(at));
                    at += 2;
                }
                (None, b'#') => break,
                (None, b'"' | b'\'') if tripled => {
                    self.string = Some(Quote::Triple(byte));
                    at += 2;
                }
                (None, b'"' | b'\'') => self.string = Some(Quote::Single(byte)),
                (None, b'(' | b'[' | b'{') => self.brackets += 1,
                (None, b')' | b']' | b'}') => self.brackets = self.brackets.saturating_sub(1),
                _ => {}
            }
            if !byte.is_ascii_whitespace() {
                self.last = byte;
            }
            at += 1;
        }
        closed
    }

    pub fn in_long_string(&self) -> bool {
        matches!(self.string, Some(Quote::Triple(_)))
    }

    /// Whether the statement must go on on the next line.
    pub fn is_open(&self) -> bool {
        self.brackets > 0 || self.string.is_some() || self.last == b'\\'
    }

    /// Whether the last line ends the header of a block.
    pub fn opens_block(&self) -> bool {
        !self.is_open() && self.last == b':'
    }
}
