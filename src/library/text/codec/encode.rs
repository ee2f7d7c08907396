//! From text to bytes.

use super::{BOM, Codec, Encoding, Handler, place, unknown_handler};
use crate::runtime::{ClassId, Error, Result, escape_non_ascii};

impl Codec {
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
}

fn escape(c: char) -> String {
    escape_non_ascii(c.encode_utf8(&mut [0; 4]))
}
