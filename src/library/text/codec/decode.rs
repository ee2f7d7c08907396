//! From bytes to text.

use super::{BOM, Codec, Encoding, Handler, Order, place, unknown_handler};
use crate::runtime::{ClassId, Error, Result};

impl Codec {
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
                self.text.extend(self.bytes[range].iter().map(|&byte| format!("\\x{byte:02x}")))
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
