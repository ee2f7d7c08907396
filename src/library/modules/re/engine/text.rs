//! A subject, read one character at a time.

use super::class::{Case, Category, Class, Repertoire};
use super::tree::{Alphabet, Anchor};

#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub bytes: &'a [u8],
    pub alphabet: Alphabet,
}

impl Text<'_> {
    /// Whether this byte is a character by itself.
    #[inline(always)]
    fn is_whole(self, byte: u8) -> bool {
        byte.is_ascii() || self.alphabet == Alphabet::Bytes
    }

    /// The character at `at`, and where the next one starts.
    #[inline]
    pub fn char_at(self, at: usize) -> Option<(char, usize)> {
        let first = *self.bytes.get(at)?;
        if self.is_whole(first) {
            return Some((first.into(), at + 1));
        }
        let length = first.leading_ones() as usize;
        let (lead, rest) =
            (u32::from(first) & (0x7F >> length), self.bytes.get(at + 1..at + length)?);
        let code = rest.iter().fold(lead, |code, &byte| code << 6 | u32::from(byte & 0x3F));
        Some((char::from_u32(code)?, at + length))
    }

    /// Where the character before `at` starts.
    #[inline]
    pub fn before(self, at: usize) -> Option<usize> {
        self.bytes.get(..at)?.iter().rposition(|&byte| self.is_whole(byte) || byte >= 0xC0)
    }

    /// Passes one character of `class`.
    #[inline(always)]
    pub fn pass(self, class: &Class, at: usize) -> Option<usize> {
        match *self.bytes.get(at)? {
            byte if self.is_whole(byte) => class.has_byte(byte).then_some(at + 1),
            _ => self.char_at(at).filter(|&(c, _)| class.has(c)).map(|(_, next)| next),
        }
    }

    /// Passes at most `most` characters of `class`. Gives where they end, and how many they are.
    #[inline(always)]
    pub fn pass_run(self, class: &Class, mut at: usize, most: usize) -> (usize, usize) {
        let mut count = 0;
        loop {
            let rest = self.bytes.get(at..).unwrap_or_default();
            let allowed = &rest[..rest.len().min(most - count)];
            let plain =
                allowed.iter().take_while(|&&it| self.is_whole(it) && class.has_byte(it)).count();
            (at, count) = (at + plain, count + plain);
            let Some(next) = allowed.get(plain).and_then(|_| self.pass(class, at)) else { break };
            (at, count) = (next, count + 1);
        }
        (at, count)
    }

    #[inline(always)]
    pub fn pass_bytes(self, wanted: &[u8], at: usize) -> Option<usize> {
        let found = self.bytes.get(at..at + wanted.len())?;
        // Most attempts end at the first byte, sooner than a call to `memcmp` would.
        found.iter().zip(wanted).all(|(a, b)| a == b).then_some(at + wanted.len())
    }

    /// Passes the same characters as from `start` to `end`.
    pub fn pass_copy(
        self,
        (mut start, end): (usize, usize),
        case: Case,
        mut at: usize,
    ) -> Option<usize> {
        if case == Case::Exact {
            return self.pass_bytes(self.bytes.get(start..end)?, at);
        }
        while start < end {
            let (model, copy);
            ((model, start), (copy, at)) = (self.char_at(start)?, self.char_at(at)?);
            (case.lower(model) == case.lower(copy)).then_some(())?;
        }
        Some(at)
    }

    #[inline]
    pub fn is_at(self, anchor: Anchor, at: usize) -> bool {
        let rest = || self.bytes.get(at..).unwrap_or_default();
        match anchor {
            Anchor::Start => at == 0,
            Anchor::StartOfLine => at == 0 || self.bytes.get(at - 1) == Some(&b'\n'),
            Anchor::End => rest().is_empty(),
            Anchor::EndOfLine => matches!(rest(), [] | [b'\n', ..]),
            Anchor::EndOfLastLine => matches!(rest(), [] | [b'\n']),
            Anchor::Boundary(repertoire) => self.is_boundary(repertoire, at),
            Anchor::NoBoundary(of) => !self.bytes.is_empty() && !self.is_boundary(of, at),
        }
    }

    fn is_boundary(self, repertoire: Repertoire, at: usize) -> bool {
        let is_word = |at| self.char_at(at).is_some_and(|(c, _)| repertoire.has(Category::Word, c));
        self.before(at).is_some_and(is_word) != is_word(at)
    }
}
