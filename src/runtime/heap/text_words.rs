//! Reading a text by whole words: most are so short that a loop over bytes, or a call, would show.

const START: [u64; 2] = [0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344];
const OFFSET: u64 = 0xa409_3822_299f_31d0;
const MULTIPLIER: u64 = 0xf135_7aea_2e62_a9c5;

const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

#[inline(always)]
pub fn are_same(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && if a.len() <= 16 { ends(a) == ends(b) } else { a == b }
}

#[inline(always)]
pub fn has_byte(bytes: &[u8], byte: u8) -> bool {
    const LOW_BITS: u64 = HIGH_BITS >> 7;
    // The words of a text of under eight bytes are filled with zeros.
    if bytes.len() > 16 || byte == 0 {
        return memchr::memchr(byte, bytes).is_some();
    }
    let [first, second] = ends(bytes).map(|word| word ^ (LOW_BITS * u64::from(byte)));
    let zeros = |word: u64| word.wrapping_sub(LOW_BITS) & !word & HIGH_BITS;
    zeros(first) | zeros(second) != 0
}

#[inline(always)]
pub fn starts_char(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

#[inline(always)]
pub fn count_chars(text: &str) -> usize {
    let bytes = text.as_bytes();
    let continuations =
        |word: u64| ((word & !(word << 1) & HIGH_BITS) >> 7).wrapping_mul(HIGH_BITS >> 7) >> 56;
    let Some(&last) = bytes.last_chunk() else {
        let [first, second] = ends(bytes);
        let is_ascii = (first | second) & HIGH_BITS == 0;
        return if is_ascii {
            bytes.len()
        } else {
            bytes.iter().filter(|&&byte| starts_char(byte)).count()
        };
    };
    let (words, rest) = bytes.as_chunks();
    let rest = u64::from_le_bytes(last).unbounded_shr(64 - 8 * rest.len() as u32);
    let words = words.iter().map(|&word| continuations(u64::from_le_bytes(word)));
    bytes.len() - (words.sum::<u64>() + continuations(rest)) as usize
}

/// It decides the order of a set, and so what a seeded draw from one gives.
///
/// It is the function that `rustc-hash` 2.1 computes on a 64-bit processor. That crate has another
/// for 32 bits, and may change either.
#[inline]
pub fn hash(bytes: &[u8], salt: u32) -> u32 {
    let [mut older, mut newer] = START;
    if bytes.len() > 16 {
        for block in bytes[..bytes.len() - 1].as_chunks::<16>().0 {
            let [first, second] = ends(block);
            (older, newer) = (newer, folded_product(older ^ first, OFFSET ^ second));
        }
    }
    let [first, second] = ends(&bytes[bytes.len().saturating_sub(16)..]);
    let digest = folded_product(older ^ first, newer ^ second) ^ bytes.len() as u64;
    digest.wrapping_add(salt.into()).wrapping_mul(MULTIPLIER).rotate_left(26) as u32
}

/// Two words that together cover `bytes`, of which there are 16 at most.
#[inline(always)]
fn ends(bytes: &[u8]) -> [u64; 2] {
    if let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        [first, last].map(u64::from_le_bytes)
    } else if let (Some(&first), Some(&last)) = (bytes.first_chunk(), bytes.last_chunk()) {
        [first, last].map(|end| u32::from_le_bytes(end).into())
    } else if let (Some(&first), Some(&last)) = (bytes.first(), bytes.last()) {
        [first.into(), u16::from_le_bytes([bytes[bytes.len() / 2], last]).into()]
    } else {
        [0; 2]
    }
}

#[inline(always)]
fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    (product >> 64) as u64 ^ product as u64
}
