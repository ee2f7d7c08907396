//! From a program's numbers to sizes and positions, which have only 32 bits in a browser.
//!
//! `as usize` would keep the low bits, and `[1, 2, 3][2**32]` would be 1. Clippy refuses that cast.

/// The nearest size: 0 for a negative number, and one that nothing reaches for a huge one.
#[inline(always)]
pub fn clamped_size<N: TryInto<usize> + PartialOrd + Default + Copy>(n: N) -> usize {
    n.try_into().unwrap_or(if n < N::default() { 0 } else { usize::MAX })
}

/// The position `n`, or one that nothing reaches if `n` is negative or huge. With 64 bits, it
/// costs nothing.
#[inline(always)]
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss)]
pub fn position_or_beyond(n: i64) -> usize {
    if usize::BITS >= i64::BITS { n as usize } else { n.try_into().unwrap_or(usize::MAX) }
}
