//! Decompresses within limits, which the parser itself does not.

use std::io::Read;

use flate2::read::DeflateDecoder;
use hayro_syntax::Filter;
use hayro_syntax::object::{Array, Dict, FromBytes, Name, Object, Stream};
use memchr::memmem;

use crate::transcript::document::Cause;

const MAX_STREAM_BYTES: usize = 32 << 20;
const MAX_OBJECTS: usize = 2_000_000;
/// How many times their size deflate and LZW can give at most.
const MAX_DEFLATE_RATIO: usize = 1032;
const MAX_LZW_RATIO: usize = 2800;

/// The bytes that may still be decoded and interpreted.
pub(super) struct Budget(usize);

impl Default for Budget {
    fn default() -> Self {
        Self(128 << 20)
    }
}

impl Budget {
    pub fn spend(&mut self, bytes: usize) -> Result<(), Cause> {
        self.0 = self.0.checked_sub(bytes).ok_or(Cause::TooLong)?;
        Ok(())
    }

    /// The content of `stream`, unless it is damaged.
    pub fn decode(&mut self, stream: &Stream) -> Result<Option<Vec<u8>>, Cause> {
        let mut data = stream.raw_data().into_owned();
        self.spend(data.len() + stream.dict().data().len())?;
        let filters = stream.filters();
        for (index, filter) in filters.iter().enumerate() {
            let decoded = match filter {
                Filter::Crypt => continue,
                Filter::Ascii85Decode => from_base_85(&data),
                Filter::FlateDecode => inflate(&data)?,
                _ if index + 1 < filters.len() => None,
                Filter::AsciiHexDecode => stream.decoded_data().ok().map(Into::into),
                _ if data.len() > 4 * MAX_STREAM_BYTES / MAX_LZW_RATIO => {
                    return Err(Cause::TooLong);
                }
                _ => stream.decoded_data().ok().map(Into::into),
            };
            let Some(decoded) = decoded else { return Ok(None) };
            self.spend(decoded.len())?;
            data = decoded;
        }
        Ok(Some(data))
    }
}

/// The checksum is not looked at: many writers get it wrong.
fn inflate(data: &[u8]) -> Result<Option<Vec<u8>>, Cause> {
    const ZLIB_HEADER: usize = 2;
    let mut inflated = Vec::new();
    let Some(data) = data.get(ZLIB_HEADER..) else { return Ok(Some(inflated)) };
    let read = DeflateDecoder::new(data).take(MAX_STREAM_BYTES as u64).read_to_end(&mut inflated);
    if inflated.len() == MAX_STREAM_BYTES {
        return Err(Cause::TooLong);
    }
    Ok(read.is_ok().then_some(inflated))
}

fn from_base_85(data: &[u8]) -> Option<Vec<u8>> {
    let digits = data.iter().take_while(|&&byte| byte != b'~').flat_map(|byte| match byte {
        b'z' => b"!!!!!",
        b'!'..=b'u' => std::slice::from_ref(byte),
        _ => &[],
    });
    let digits: Vec<u8> = digits.copied().take(MAX_STREAM_BYTES).collect();
    let mut bytes = Vec::new();
    for group in digits.chunks(5) {
        let mut padded = group.iter().chain(b"uuuu").take(5);
        let word = padded.try_fold(0_u32, |word, digit| {
            word.checked_mul(85)?.checked_add((digit - b'!').into())
        })?;
        bytes.extend(&word.to_be_bytes()[..group.len() - 1]);
    }
    Some(bytes)
}

/// Measures the streams that the parser will decompress by itself: those of objects, and the
/// cross-reference tables.
pub(super) fn check_structure(file: &[u8]) -> Result<(), Cause> {
    // Of a file that was cut short, the parser would give the first pages without a word.
    let end = &file[memmem::rfind(file, b"obj").unwrap_or(0)..];
    if ["trailer", "startxref", "%%EOF"].iter().all(|it| memmem::find(end, it.as_bytes()).is_none())
    {
        return Err(Cause::Damaged);
    }
    let mut budget = Budget(2 * MAX_STREAM_BYTES);
    let is_encrypted = memmem::find(file, b"/Encrypt").is_some();
    let mut start = 0;
    for keyword in memmem::find_iter(file, b"stream") {
        let head = &file[start..keyword];
        start = keyword;
        let dict = memmem::rfind(head, b"obj")
            .and_then(|at| Dict::from_bytes(head[at + b"obj".len()..].trim_ascii_start()));
        let Some(dict) = dict.filter(|it| it.contains_key("First") || it.contains_key("W")) else {
            continue;
        };
        let data = file[keyword + b"stream".len()..].trim_ascii_start();
        let data = &data[..memmem::find(data, b"endstream").unwrap_or(data.len())];
        let size = match filter_of(&dict).as_deref() {
            _ if !dict.contains_key("Filter") => 0,
            // Its real size cannot be known yet, and is seldom more than a hundredth of the worst.
            Some(b"FlateDecode") if is_encrypted && dict.contains_key("First") => {
                data.len().saturating_mul(MAX_DEFLATE_RATIO) / 4
            }
            Some(b"FlateDecode") => inflate(data)?.ok_or(Cause::Damaged)?.len(),
            _ => return Err(Cause::TooLong),
        };
        budget.spend(size.saturating_add(data.len()))?;
        check_counts(&dict)?;
    }
    Ok(())
}

/// The filter of a stream that has only one.
fn filter_of<'a>(dict: &Dict<'a>) -> Option<Name<'a>> {
    match dict.get::<Object>("Filter")? {
        Object::Array(list) if list.raw_iter().count() == 1 => list.iter::<Name>().next(),
        filter => filter.into_name(),
    }
}

/// The parser trusts a table's own account of how many objects it lists.
fn check_counts(dict: &Dict) -> Result<(), Cause> {
    let ranges = dict.get::<Array>("Index").into_iter().flat_map(|index| index.iter::<f64>());
    let listed: f64 = ranges.skip(1).step_by(2).map(f64::abs).sum();
    let declared = ["Size", "N"].iter().filter_map(|key| dict.get::<f64>(key));
    if declared.chain([listed]).any(|count| count > MAX_OBJECTS as f64) {
        return Err(Cause::TooLong);
    }
    Ok(())
}
