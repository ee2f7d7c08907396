//! Strings: UTF-8, indexed in constant time, and appended to in amortised constant time.
//!
//! A long string is a prefix of a shared buffer. `s + t` writes `t` at the end of that buffer when
//! `s` reaches its end, so `s += c` copies nothing although `s` may have other owners.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use compact_str::CompactString;

use super::{Arena, Collectable, Heap, Spares, Tracer, buffer_bytes, text_words};
use crate::runtime::{Id, Value};

/// The most bytes that a string holds by itself.
const SHORT: usize = 96;
/// A buffer remembers where every `STRIDE`th character starts.
const STRIDE: usize = 32;
/// A buffer keeps no more characters decoded.
const MOST_CODES: usize = 1 << 22;
/// The characters below this one, `œ` and `Ÿ` included, have one permanent string each.
const PERMANENT_CHARS: usize = 0x180;
const EMPTY: Id<Str> = Id::new(PERMANENT_CHARS);

/// Its text is read with [`Heap::str`].
pub struct Str {
    storage: Storage,
    chars: u32,
    /// Zero until it is needed.
    hash: Cell<u32>,
}

enum Storage {
    Short(CompactString),
    Prefix { buffer: Id<Buffer>, bytes: usize },
}

pub struct Buffer {
    text: String,
    offsets: RefCell<Vec<u32>>,
    /// Its first characters, if they are read by index. A wider one is `u16::MAX` here.
    codes: RefCell<Vec<u16>>,
}

/// What a text is to become, which is known before it is copied.
#[derive(Clone, Copy)]
enum Shape {
    Permanent(Id<Str>),
    Short { chars: usize },
    Long,
}

impl Shape {
    #[inline(always)]
    fn of(text: &str) -> Self {
        if text.len() > SHORT {
            return Self::Long;
        }
        let chars = text_words::count_chars(text);
        if chars > 1 {
            return Self::Short { chars };
        }
        match text.chars().next() {
            None => Self::Permanent(EMPTY),
            Some(c) if (c as usize) < PERMANENT_CHARS => Self::Permanent(Id::new(c as usize)),
            Some(_) => Self::Short { chars },
        }
    }
}

impl Str {
    fn new(storage: Storage, chars: usize) -> Self {
        Self { storage, chars: chars as u32, hash: Cell::new(0) }
    }

    #[inline(always)]
    fn text<'a>(&'a self, buffers: &'a Arena<Buffer>) -> &'a str {
        match &self.storage {
            Storage::Short(text) => text,
            Storage::Prefix { buffer, bytes } => buffers[*buffer].text.get(..*bytes).unwrap_or(""),
        }
    }

    /// The length in characters.
    #[inline(always)]
    pub fn chars(&self) -> usize {
        self.chars as usize
    }

    pub(super) fn permanent() -> impl Iterator<Item = Id<Str>> {
        (0..=PERMANENT_CHARS).map(Id::new)
    }

    /// The order of two strings of one common character each, without reading them.
    #[inline(always)]
    pub(in crate::runtime) fn order_of_chars(a: Id<Str>, b: Id<Str>) -> Option<std::cmp::Ordering> {
        (a.0.max(b.0) < PERMANENT_CHARS).then(|| a.0.cmp(&b.0))
    }

    #[inline(always)]
    pub(in crate::runtime) fn ascii(byte: u8) -> Option<Id<Str>> {
        byte.is_ascii().then(|| Id::new(byte.into()))
    }

    /// The character of a string that is one common character, without reading it.
    #[inline(always)]
    pub fn as_char(id: Id<Str>) -> Option<char> {
        char::from_u32(id.0 as u32).filter(|_| id.0 < PERMANENT_CHARS)
    }

    /// Whether no other string has the same text.
    #[inline(always)]
    pub(in crate::runtime) fn is_unique(id: Id<Str>) -> bool {
        id.0 <= PERMANENT_CHARS
    }
}

impl Heap {
    pub(super) fn add_shortest_strs(&mut self) {
        for c in ('\0'..).take(PERMANENT_CHARS) {
            let text = CompactString::new(c.encode_utf8(&mut [0; 4]));
            self.strs.add(Str::new(Storage::Short(text), 1));
        }
        self.strs.add(Str::new(Storage::Short(CompactString::default()), 0));
    }

    #[inline(always)]
    pub fn str(&self, id: Id<Str>) -> &str {
        self[id].text(&self.buffers)
    }

    #[inline(always)]
    pub fn write_str(&self, id: Id<Str>, text: &mut String) {
        match Str::as_char(id) {
            Some(c) => text.push(c),
            None => text.push_str(self.str(id)),
        }
    }

    #[inline]
    pub fn add_str(&mut self, text: &str) -> Id<Str> {
        match Shape::of(text) {
            Shape::Permanent(id) => id,
            Shape::Short { chars } => self.add_short(CompactString::new(text), chars),
            Shape::Long => self.add_long(text.to_owned()),
        }
    }

    /// A string that `write` puts together, unless it gives up. It must keep it short.
    #[inline(always)]
    pub fn add_text_with(
        &mut self,
        write: impl FnOnce(&Heap, &mut String) -> Option<()>,
    ) -> Option<Value> {
        let mut draft = std::mem::take(&mut self.draft);
        draft.clear();
        let text = write(self, &mut draft).map(|()| Value::Str(self.add_str(&draft)));
        self.draft = draft;
        text
    }

    pub fn add_string(&mut self, text: String) -> Id<Str> {
        if text.len() <= SHORT { self.add_str(&text) } else { self.add_long(text) }
    }

    fn add_long(&mut self, text: String) -> Id<Str> {
        let (bytes, chars) = (text.len(), text.chars().count());
        let buffer = self.add(Buffer::new(text));
        self.add(Str::new(Storage::Prefix { buffer, bytes }, chars))
    }

    #[inline(always)]
    fn add_short(&mut self, text: CompactString, chars: usize) -> Id<Str> {
        self.charge(
            size_of::<Str>() + if text.is_heap_allocated() { buffer_bytes(text.len()) } else { 0 },
        );
        let (id, string) =
            self.strs.vacancy(|| Str::new(Storage::Short(CompactString::default()), 0));
        *string = Str::new(Storage::Short(text), chars);
        id
    }

    #[inline(always)]
    pub fn add_char(&mut self, c: char) -> Id<Str> {
        match c as usize {
            code @ ..PERMANENT_CHARS => Id::new(code),
            _ => self.add_str(c.encode_utf8(&mut [0; 4])),
        }
    }

    /// A copy of some bytes of a string, cut at character boundaries.
    pub fn add_substring(&mut self, id: Id<Str>, bytes: Range<usize>) -> Id<Str> {
        let whole = self.str(id);
        let part = whole.get(bytes).unwrap_or("");
        let shape = match part.len() {
            chars @ 2..=SHORT if whole.len() == self[id].chars() => Shape::Short { chars },
            _ => Shape::of(part),
        };
        match shape {
            Shape::Permanent(id) => id,
            Shape::Short { chars } => self.add_short(CompactString::new(part), chars),
            Shape::Long => self.add_long(part.to_owned()),
        }
    }

    pub(in crate::runtime) fn intern(&mut self, text: &Rc<str>) -> Id<Str> {
        if let Some(&id) = self.interned.get(text) {
            return id;
        }
        let id = self.add_str(text);
        self.interned.insert(Rc::clone(text), id);
        self.has_changed_tables = true;
        id
    }

    /// The buffer that `id` may append to, since nothing follows it there.
    fn open_buffer(&self, id: Id<Str>) -> Option<Id<Buffer>> {
        match self[id].storage {
            Storage::Prefix { buffer, bytes } if self[buffer].text.len() == bytes => Some(buffer),
            _ => None,
        }
    }

    /// How many bytes [`concat`](Self::concat) will write.
    #[inline]
    pub(in crate::runtime) fn concat_cost(&self, left: Id<Str>, right: Id<Str>) -> usize {
        let copied = if self.open_buffer(left).is_some() { 0 } else { self.str(left).len() };
        copied + self.str(right).len()
    }

    pub(in crate::runtime) fn concat(&mut self, left: Id<Str>, right: Id<Str>) -> Id<Str> {
        let (head, tail) = (self.str(left), self.str(right));
        let (bytes, chars) = (head.len() + tail.len(), self[left].chars() + self[right].chars());
        if head.is_empty() || tail.is_empty() {
            return if head.is_empty() { right } else { left };
        }
        if bytes <= SHORT {
            let mut draft = std::mem::take(&mut self.draft);
            draft.clear();
            draft.push_str(self.str(left));
            self.write_str(right, &mut draft);
            let sum = self.add_short(CompactString::new(&draft), chars);
            self.draft = draft;
            return sum;
        }
        let buffer = match self.open_buffer(left) {
            Some(buffer) => {
                self.charge(tail.len());
                match &self.strs[right].storage {
                    Storage::Short(tail) => self.buffers[buffer].text.push_str(tail),
                    Storage::Prefix { .. } => {
                        let tail = self.str(right).to_owned();
                        self[buffer].text.push_str(&tail);
                    }
                }
                buffer
            }
            None => self.add(Buffer::new([head, tail].concat())),
        };
        self.add(Str::new(Storage::Prefix { buffer, bytes }, chars))
    }

    /// Where character number `index` starts; the length in bytes if there is none.
    #[inline]
    pub fn byte_offset(&self, id: Id<Str>, index: usize) -> usize {
        let (string, text) = (&self[id], self.str(id).as_bytes());
        if index >= string.chars() {
            return text.len();
        }
        match string.storage {
            _ if text.len() == string.chars() => index,
            Storage::Short(_) => skip_chars(text, 0, index),
            Storage::Prefix { buffer, .. } => {
                skip_chars(text, self[buffer].stride_offset(index / STRIDE), index % STRIDE)
            }
        }
    }

    #[inline(always)]
    pub fn char_at(&self, id: Id<Str>, index: usize) -> Option<char> {
        if let Storage::Prefix { buffer, .. } = self[id].storage
            && index < self[id].chars()
        {
            let code = self[buffer].codes.borrow().get(index).copied();
            match code {
                Some(u16::MAX) => {}
                Some(code) => return char::from_u32(code.into()),
                None => self[buffer].decode_more(),
            }
        }
        self.str(id).get(self.byte_offset(id, index)..)?.chars().next()
    }

    #[inline(always)]
    pub(in crate::runtime) fn has_same_text(&self, a: Id<Str>, b: Id<Str>) -> bool {
        text_words::are_same(self.str(a).as_bytes(), self.str(b).as_bytes())
    }

    #[inline(always)]
    pub(in crate::runtime) fn str_hash(&self, id: Id<Str>) -> i64 {
        match self[id].hash.get() {
            0 => self.first_hash(id),
            known => known,
        }
        .into()
    }

    #[inline(never)]
    fn first_hash(&self, id: Id<Str>) -> u32 {
        let hash = text_words::hash(self.str(id).as_bytes(), self.hash_salt).max(1);
        self[id].hash.set(hash);
        hash
    }
}

impl Buffer {
    fn new(text: String) -> Self {
        Self { text, offsets: RefCell::default(), codes: RefCell::default() }
    }

    /// Decodes a little further at each miss, so that a few lookups cost no copy of the text.
    #[inline(never)]
    fn decode_more(&self) {
        let mut codes = self.codes.borrow_mut();
        let (known, text) = (codes.len(), self.text.as_bytes());
        if known < MOST_CODES {
            let start = skip_chars(text, self.stride_offset(known / STRIDE), known % STRIDE);
            let chars = self.text.get(start..).unwrap_or("").chars().take(STRIDE);
            codes.extend(chars.map(|c| u16::try_from(c).unwrap_or(u16::MAX)));
        }
    }

    fn stride_offset(&self, stride: usize) -> usize {
        let mut offsets = self.offsets.borrow_mut();
        while offsets.len() <= stride {
            let next =
                offsets.last().map(|&at| skip_chars(self.text.as_bytes(), at as usize, STRIDE));
            offsets.push(next.unwrap_or(0) as u32);
        }
        offsets[stride] as usize
    }
}

/// The offset `count` characters after `at`, found eight bytes at a time.
fn skip_chars(text: &[u8], mut at: usize, mut count: usize) -> usize {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    while let Some(chunk) = text.get(at..).and_then(<[u8]>::first_chunk) {
        let word = u64::from_le_bytes(*chunk);
        // Each byte of `seen` counts the characters that start at or before it.
        let seen = ((!word >> 7 | word >> 6) & LOW_BITS).wrapping_mul(LOW_BITS);
        let starts = (seen >> 56) as usize;
        if starts > count {
            let beyond = (seen + (127 - count as u64) * LOW_BITS) & (LOW_BITS << 7);
            return at + beyond.trailing_zeros() as usize / 8;
        }
        (at, count) = (at + 8, count - starts);
    }
    (at..text.len()).filter(|&i| text_words::starts_char(text[i])).nth(count).unwrap_or(text.len())
}

impl Collectable for Str {
    fn trace(&self, tracer: &mut Tracer) {
        if let Storage::Prefix { buffer, .. } = self.storage {
            tracer.buffers.push(buffer);
        }
    }

    fn bytes(&self) -> usize {
        match &self.storage {
            Storage::Short(text) if text.is_heap_allocated() => buffer_bytes(text.capacity()),
            _ => 0,
        }
    }
}

impl Collectable for Buffer {
    /// Spare capacity is never touched, so it takes no real memory.
    fn bytes(&self) -> usize {
        buffer_bytes(self.text.len())
            + size_of_val(&self.offsets.borrow()[..])
            + size_of_val(&self.codes.borrow()[..])
    }

    fn clear(&mut self, _: &mut Spares) {
        *self = Self::new(String::new());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_of_an_accented_string_is_found() {
        let mut heap = Heap::new();
        for length in [0, 1, 7, 20, 33, 500] {
            let chars: Vec<char> = "aé♥b🂡cœdefghijk".chars().cycle().take(length).collect();
            let id = heap.add_string(chars.iter().collect());
            for index in (0..=length).rev() {
                assert_eq!(heap.char_at(id, index), chars.get(index).copied());
            }
        }
    }

    #[test]
    fn appending_twice_to_one_string_gives_two_strings() {
        let mut heap = Heap::new();
        let stem = "é".repeat(SHORT);
        let (id, a, b) = (heap.add_str(&stem), heap.add_char('a'), heap.add_char('b'));
        let (with_a, with_b) = (heap.concat(id, a), heap.concat(id, b));
        assert_eq!(heap.str(id), stem);
        assert_eq!(heap.str(with_a), format!("{stem}a"));
        assert_eq!(heap.str(with_b), format!("{stem}b"));
        assert_eq!(heap.concat_cost(with_a, b), 1);
    }
}
