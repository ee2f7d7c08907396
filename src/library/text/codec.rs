//! The encodings of `encode`, `decode` and `open`, with CPython's error handlers and messages.

use std::ops::Range;

use super::unicode::escape;
use crate::runtime::{ClassId, Error, Result};

const BOM: char = '\u{FEFF}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithBom,
    /// Without a byte order, a BOM tells it.
    Utf16(Option<Order>),
    Utf32(Option<Order>),
    Ascii,
    Latin1,
    Latin9,
    Windows1252,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Little,
    Big,
}

/// What becomes of a character or a byte that the encoding does not have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Handler {
    Strict,
    Ignore,
    Replace,
    BackslashReplace,
    XmlCharRefReplace,
    /// As in CPython, an error only once it is needed.
    Unknown(Box<str>),
}

#[derive(Clone, Debug)]
pub struct Codec {
    pub encoding: Encoding,
    pub handler: Handler,
}

impl Encoding {
    fn named(name: &str) -> Result<Self> {
        let key: String = name
            .chars()
            .filter(char::is_ascii_alphanumeric)
            .map(|c| c.to_ascii_lowercase())
            .collect();
        Ok(match key.as_str() {
            "utf8" | "u8" | "utf" | "cp65001" => Self::Utf8,
            "utf8sig" => Self::Utf8WithBom,
            "utf16" => Self::Utf16(None),
            "utf16le" => Self::Utf16(Some(Order::Little)),
            "utf16be" => Self::Utf16(Some(Order::Big)),
            "utf32" => Self::Utf32(None),
            "utf32le" => Self::Utf32(Some(Order::Little)),
            "utf32be" => Self::Utf32(Some(Order::Big)),
            "ascii" | "usascii" => Self::Ascii,
            "latin1" | "latin" | "l1" | "iso88591" => Self::Latin1,
            "latin9" | "l9" | "iso885915" => Self::Latin9,
            "cp1252" | "windows1252" => Self::Windows1252,
            _ => {
                return Err(Error::new(ClassId::LOOKUP_ERROR, format!("unknown encoding: {name}")));
            }
        })
    }

    /// The encoding of what follows the start of a file, where no BOM belongs.
    pub fn without_bom(self) -> Self {
        match self {
            Self::Utf8WithBom => Self::Utf8,
            Self::Utf16(None) => Self::Utf16(Some(Order::Little)),
            Self::Utf32(None) => Self::Utf32(Some(Order::Little)),
            other => other,
        }
    }

    /// The character that each byte stands for, in an encoding of one byte per character.
    fn table(self) -> [Option<char>; 256] {
        let from = |page: &'static encoding_rs::Encoding, byte| {
            page.decode_without_bom_handling(&[byte]).0.chars().next()
        };
        std::array::from_fn(|byte| match (self, byte as u8) {
            (_, byte @ ..0x80) | (Self::Latin1, byte) => Some(char::from(byte)),
            (Self::Latin9, byte) => from(encoding_rs::ISO_8859_15, byte),
            // The web's table gives control characters to the five bytes that Python leaves out.
            (Self::Windows1252, byte) => {
                from(encoding_rs::WINDOWS_1252, byte).filter(|c| !c.is_control())
            }
            _ => None,
        })
    }

    /// The codec's name and its reason for refusing something, in an encoding of one byte per character.
    fn refusal(self) -> (&'static str, &'static str) {
        match self {
            Self::Ascii => ("ascii", "ordinal not in range(128)"),
            Self::Latin1 => ("latin-1", "ordinal not in range(256)"),
            _ => ("charmap", "character maps to <undefined>"),
        }
    }
}

impl Handler {
    fn named(name: &str) -> Self {
        match name {
            "strict" => Self::Strict,
            "ignore" => Self::Ignore,
            "replace" => Self::Replace,
            "backslashreplace" => Self::BackslashReplace,
            "xmlcharrefreplace" => Self::XmlCharRefReplace,
            other => Self::Unknown(other.into()),
        }
    }
}

impl Codec {
    pub fn named(encoding: Option<&str>, errors: Option<&str>) -> Result<Self> {
        let encoding = encoding.map_or(Ok(Encoding::Utf8), Encoding::named)?;
        Ok(Self { encoding, handler: errors.map_or(Handler::Strict, Handler::named) })
    }

    /// How many times longer than its input a result can be.
    pub fn growth(&self) -> usize {
        if self.encoding == Encoding::Utf8 && self.handler == Handler::Strict { 1 } else { 4 }
    }

    pub fn encode(&self, text: &str) -> Result<Vec<u8>> {
        let bom = (self.encoding != self.encoding.without_bom()).then_some(BOM);
        let chars = bom.into_iter().chain(text.chars());
        Ok(match self.encoding.without_bom() {
            Encoding::Utf8 if bom.is_none() => text.into(),
            Encoding::Utf8 => chars.collect::<String>().into(),
            Encoding::Utf16(Some(order)) => {
                let units = bom.map(|bom| bom as u16).into_iter().chain(text.encode_utf16());
                units.flat_map(|unit| order.arrange(unit.to_le_bytes())).collect()
            }
            Encoding::Utf32(Some(order)) => {
                chars.flat_map(|c| order.arrange(u32::from(c).to_le_bytes())).collect()
            }
            _ if text.is_ascii() => text.into(),
            _ => self.encode_with_table(text)?,
        })
    }

    fn encode_with_table(&self, text: &str) -> Result<Vec<u8>> {
        let table = self.encoding.table();
        let byte = |c| match table.get(c as usize) {
            Some(&same) if same == Some(c) => Some(c as u8),
            _ => table.iter().position(|&entry| entry == Some(c)).map(|byte| byte as u8),
        };
        let mut bytes = Vec::with_capacity(text.len());
        for (position, c) in text.chars().enumerate() {
            match (byte(c), &self.handler) {
                (Some(byte), _) => bytes.push(byte),
                (None, Handler::Ignore) => {}
                (None, Handler::Replace) => bytes.push(b'?'),
                (None, Handler::BackslashReplace) => bytes.extend(escape(c).bytes()),
                (None, Handler::XmlCharRefReplace) => {
                    bytes.extend(format!("&#{};", u32::from(c)).bytes())
                }
                (None, Handler::Unknown(name)) => return Err(unknown_handler(name)),
                (None, Handler::Strict) => {
                    let run =
                        text.chars().skip(position).take_while(|&c| byte(c).is_none()).count();
                    let (codec, reason) = self.encoding.refusal();
                    let place =
                        place("character", &format!("'{}'", escape(c)), position..position + run);
                    return Err(Error::new(
                        ClassId::UNICODE_ENCODE_ERROR,
                        format!("'{codec}' codec can't encode {place}: {reason}"),
                    ));
                }
            }
        }
        Ok(bytes)
    }

    pub fn decode(&self, bytes: &[u8]) -> Result<String> {
        let mut decoder = Decoder {
            bytes,
            at: 0,
            text: String::with_capacity(bytes.len()),
            handler: &self.handler,
        };
        match self.encoding {
            Encoding::Utf8 => decoder.utf8()?,
            Encoding::Utf8WithBom => {
                decoder.bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
                decoder.utf8()?;
            }
            Encoding::Utf16(order) => decoder.utf16(order)?,
            Encoding::Utf32(order) => decoder.utf32(order)?,
            encoding => decoder.with_table(encoding)?,
        }
        Ok(decoder.text)
    }
}

impl Order {
    /// Turns little-endian bytes to this order, and back.
    fn arrange<const N: usize>(self, mut bytes: [u8; N]) -> [u8; N] {
        if self == Self::Big {
            bytes.reverse();
        }
        bytes
    }
}

struct Decoder<'a> {
    bytes: &'a [u8],
    at: usize,
    text: String,
    handler: &'a Handler,
}

impl Decoder<'_> {
    fn utf8(&mut self) -> Result<()> {
        for chunk in self.bytes.utf8_chunks() {
            self.text.push_str(chunk.valid());
            self.at += chunk.valid().len();
            let length = chunk.invalid().len();
            let reason = match chunk.invalid() {
                [] => continue,
                [..0xC2 | 0xF5.., ..] => "invalid start byte",
                _ if length == self.remaining() => "unexpected end of data",
                _ => "invalid continuation byte",
            };
            self.reject(length, "utf-8", reason)?;
        }
        Ok(())
    }

    fn utf16(&mut self, order: Option<Order>) -> Result<()> {
        let order = order.unwrap_or_else(|| self.take_bom((BOM as u16).to_le_bytes()));
        let codec = if order == Order::Big { "utf-16-be" } else { "utf-16-le" };
        while self.remaining() > 0 {
            let units = [0, 2].map(|offset| self.peek(offset, order).map(u16::from_le_bytes));
            match char::decode_utf16(units.into_iter().flatten()).next() {
                Some(Ok(c)) => self.accept(c, 2 * c.len_utf16()),
                Some(Err(error)) if error.unpaired_surrogate() >= 0xDC00 => {
                    self.reject(2, codec, "illegal encoding")?
                }
                Some(Err(_)) if units[1].is_some() => {
                    self.reject(2, codec, "illegal UTF-16 surrogate")?
                }
                Some(Err(_)) => self.reject(self.remaining(), codec, "unexpected end of data")?,
                None => self.reject(1, codec, "truncated data")?,
            }
        }
        Ok(())
    }

    fn utf32(&mut self, order: Option<Order>) -> Result<()> {
        let order = order.unwrap_or_else(|| self.take_bom(u32::from(BOM).to_le_bytes()));
        let codec = if order == Order::Big { "utf-32-be" } else { "utf-32-le" };
        while self.remaining() > 0 {
            match self
                .peek(0, order)
                .map(u32::from_le_bytes)
                .map(|code| char::from_u32(code).ok_or(code))
            {
                Some(Ok(c)) => self.accept(c, 4),
                Some(Err(..0xE000)) => self.reject(
                    4,
                    codec,
                    "code point in surrogate code point range(0xd800, 0xe000)",
                )?,
                Some(Err(_)) => self.reject(4, codec, "code point not in range(0x110000)")?,
                None => self.reject(self.remaining(), codec, "truncated data")?,
            }
        }
        Ok(())
    }

    fn with_table(&mut self, encoding: Encoding) -> Result<()> {
        let (table, (codec, reason)) = (encoding.table(), encoding.refusal());
        for &byte in self.bytes {
            match table[usize::from(byte)] {
                Some(c) => self.accept(c, 1),
                None => self.reject(1, codec, reason)?,
            }
        }
        Ok(())
    }

    fn remaining(&self) -> usize {
        self.bytes.len() - self.at
    }

    /// A code unit, as little-endian bytes.
    fn peek<const N: usize>(&self, offset: usize, order: Order) -> Option<[u8; N]> {
        self.bytes.get(self.at + offset..)?.first_chunk().map(|&unit| order.arrange(unit))
    }

    fn take_bom<const N: usize>(&mut self, bom: [u8; N]) -> Order {
        let order =
            [Order::Little, Order::Big].into_iter().find(|&order| self.peek(0, order) == Some(bom));
        self.at += order.map_or(0, |_| N);
        order.unwrap_or(Order::Little)
    }

    fn accept(&mut self, c: char, length: usize) {
        self.text.push(c);
        self.at += length;
    }

    fn reject(&mut self, length: usize, codec: &str, reason: &str) -> Result<()> {
        let range = self.at..self.at + length;
        match self.handler {
            Handler::Ignore => {}
            Handler::Replace => self.text.push(char::REPLACEMENT_CHARACTER),
            Handler::BackslashReplace => {
                self.text.extend(self.bytes[range].iter().map(|&byte| escape(byte.into())))
            }
            Handler::XmlCharRefReplace => {
                return Err(Error::type_error(
                    "don't know how to handle UnicodeDecodeError in error callback",
                ));
            }
            Handler::Unknown(name) => return Err(unknown_handler(name)),
            Handler::Strict => {
                let place = place("byte", &format!("0x{:02x}", self.bytes[self.at]), range);
                return Err(Error::new(
                    ClassId::UNICODE_DECODE_ERROR,
                    format!("'{codec}' codec can't decode {place}: {reason}"),
                ));
            }
        }
        self.at += length;
        Ok(())
    }
}

fn place(noun: &str, first: &str, range: Range<usize>) -> String {
    match range.len() {
        1 => format!("{noun} {first} in position {}", range.start),
        _ => format!("{noun}s in position {}-{}", range.start, range.end - 1),
    }
}

fn unknown_handler(name: &str) -> Error {
    Error::new(ClassId::LOOKUP_ERROR, format!("unknown error handler name '{name}'"))
}
