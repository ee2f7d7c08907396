//! Text as editors save it: telling its encoding from its bytes, and writing it back the same way.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

const BOM: char = '\u{feff}';
/// How much of a file is looked at to recognise UTF-16 without a byte order mark.
const SAMPLE_BYTES: usize = 4096;

/// A file's text, without its byte order mark but with its own line ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decoded {
    pub text: String,
    pub encoding: Encoding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8Bom,
    Utf16Le,
    Utf16LeBom,
    Utf16Be,
    Utf16BeBom,
    Windows1252,
    /// UTF-8 into which some Windows-1252 was pasted: it can be read, but not written back.
    Mixed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("ce n'est pas un fichier texte")]
    Binary,
    #[error("c'est {0}, pas un fichier texte : enregistrez-le au format texte")]
    Document(&'static str),
    #[error("son texte en UTF-16 est tronqué ou abîmé")]
    BrokenUtf16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EncodeError {
    #[error("« {0} » n'existe pas en Windows-1252 : enregistrez d'abord le fichier en UTF-8")]
    Unmappable(char),
    #[error("le fichier mélange UTF-8 et Windows-1252 : enregistrez-le d'abord en UTF-8")]
    Mixed,
}

/// Reads text in any encoding that an editor is likely to have used.
pub fn decode(bytes: &[u8]) -> Result<Decoded, DecodeError> {
    if let Some(kind) = document_kind(bytes) {
        return Err(DecodeError::Document(kind));
    }
    let (text, encoding) = match bytes {
        [0xff, 0xfe, rest @ ..] => (utf16(rest, u16::from_le_bytes)?, Encoding::Utf16LeBom),
        [0xfe, 0xff, rest @ ..] => (utf16(rest, u16::from_be_bytes)?, Encoding::Utf16BeBom),
        [0xef, 0xbb, 0xbf, rest @ ..] => match str::from_utf8(rest) {
            Ok(text) => (text.to_owned(), Encoding::Utf8Bom),
            Err(_) => (mixed(rest), Encoding::Mixed),
        },
        _ if is_utf16(bytes, 1) => (utf16(bytes, u16::from_le_bytes)?, Encoding::Utf16Le),
        _ if is_utf16(bytes, 0) => (utf16(bytes, u16::from_be_bytes)?, Encoding::Utf16Be),
        _ => match str::from_utf8(bytes) {
            Ok(text) => (text.to_owned(), Encoding::Utf8),
            Err(_) if is_mostly_utf8(bytes) => (mixed(bytes), Encoding::Mixed),
            Err(_) => (windows_1252(bytes).into_owned(), Encoding::Windows1252),
        },
    };
    if text.contains('\0') {
        return Err(DecodeError::Binary);
    }
    Ok(Decoded { text, encoding })
}

impl Encoding {
    /// The inverse of [`decode`]: unchanged text gives the very same bytes.
    pub fn encode(self, text: &str) -> Result<Vec<u8>, EncodeError> {
        let text: Cow<str> = match self {
            Self::Utf8Bom | Self::Utf16LeBom | Self::Utf16BeBom => format!("{BOM}{text}").into(),
            _ => text.into(),
        };
        let units = text.encode_utf16();
        match self {
            Self::Utf8 | Self::Utf8Bom => Ok(text.as_bytes().to_vec()),
            Self::Utf16Le | Self::Utf16LeBom => Ok(units.flat_map(u16::to_le_bytes).collect()),
            Self::Utf16Be | Self::Utf16BeBom => Ok(units.flat_map(u16::to_be_bytes).collect()),
            Self::Windows1252 => match text.chars().find(|&c| !is_in_windows_1252(c)) {
                Some(c) => Err(EncodeError::Unmappable(c)),
                None => Ok(WINDOWS_1252.encode(&text).0.into_owned()),
            },
            Self::Mixed => Err(EncodeError::Mixed),
        }
    }
}

/// Turns `\r\n` and a lone `\r` into `\n`.
pub fn normalize_line_ends(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// The formats that people hand in by mistake for text.
fn document_kind(bytes: &[u8]) -> Option<&'static str> {
    const SIGNATURES: [(&[u8], &str); 4] = [
        (b"%PDF-", "un document PDF"),
        (b"PK\x03\x04", "une archive ou un document bureautique"),
        (b"\xd0\xcf\x11\xe0", "un document bureautique"),
        (b"{\\rtf", "un document RTF"),
    ];
    SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)).map(|&(_, kind)| kind)
}

/// In Latin text, most UTF-16 units have a zero for their high byte, which is at index `high`.
fn is_utf16(bytes: &[u8], high: usize) -> bool {
    let (units, _) = bytes[..bytes.len().min(SAMPLE_BYTES)].as_chunks::<2>();
    let is_latin = |unit: &&[u8; 2]| unit[high] == 0 && unit[1 - high] >= b'\t';
    2 * units.iter().filter(is_latin).count() > units.len()
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, DecodeError> {
    let (units, []) = bytes.as_chunks::<2>() else {
        return Err(DecodeError::BrokenUtf16);
    };
    let chars = char::decode_utf16(units.iter().copied().map(unit));
    chars.collect::<Result<_, _>>().map_err(|_| DecodeError::BrokenUtf16)
}

fn windows_1252(bytes: &[u8]) -> Cow<'_, str> {
    WINDOWS_1252.decode_without_bom_handling(bytes).0
}

fn is_in_windows_1252(c: char) -> bool {
    c.is_ascii() || !WINDOWS_1252.encode(c.encode_utf8(&mut [0; 4])).2
}

/// Windows-1252 text is hardly ever valid UTF-8 by chance, so accents that are valid tell.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut valid, mut invalid) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        invalid += chunk.invalid().len();
    }
    valid >= invalid
}

fn mixed(bytes: &[u8]) -> String {
    let pieces =
        |chunk: std::str::Utf8Chunk| chunk.valid().to_owned() + &windows_1252(chunk.invalid());
    bytes.utf8_chunks().map(pieces).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_is_recognised_and_written_back() {
        use Encoding::*;
        let text = "mot = 'cœur d’été'\r\nprix = '3 €'\n";
        for encoding in [Utf8, Utf8Bom, Utf16Le, Utf16LeBom, Utf16Be, Utf16BeBom, Windows1252] {
            let bytes = encoding.encode(text).unwrap();
            assert_eq!(decode(&bytes), Ok(Decoded { text: text.into(), encoding }));
        }
    }

    #[test]
    fn every_windows_1252_byte_survives() {
        let bytes: Vec<u8> = (1..=255).collect();
        let Decoded { text, encoding } = decode(&bytes).unwrap();
        assert_eq!(encoding.encode(&text), Ok(bytes));
        assert_eq!(encoding.encode("a → b"), Err(EncodeError::Unmappable('→')));
    }

    #[test]
    fn mixed_text_is_read_but_not_written() {
        let decoded = decode(b"\xc3\xa9t\xc3\xa9, d\xe9but").unwrap();
        assert_eq!(decoded.text, "été, début");
        assert_eq!(decoded.encoding.encode(""), Err(EncodeError::Mixed));
    }

    #[test]
    fn what_is_not_text_is_refused() {
        assert_eq!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), Err(DecodeError::Binary));
        assert_eq!(decode(b"%PDF-1.7"), Err(DecodeError::Document("un document PDF")));
        assert_eq!(decode(b"\xff\xfea\0b"), Err(DecodeError::BrokenUtf16));
        assert_eq!(decode(b"").unwrap().text, "");
    }

    #[test]
    fn line_ends_are_normalized() {
        assert_eq!(normalize_line_ends("a\r\nb\rc\n"), "a\nb\nc\n");
    }
}
