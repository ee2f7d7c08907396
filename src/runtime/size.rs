//! From a program's numbers to sizes and positions, which have only 32 bits in a browser.
//!
//! `as usize` would keep the low bits, and `[1, 2, 3][2**32]` would be 1: clippy refuses it on an
//! `i64` wherever a program's values are handled. `try_into` would take a huge number for a
//! negative one.

/// The nearest size: 0 for a negative number, and one that nothing reaches for a huge one.
#[inline(always)]
pub fn clamped_size<N: TryInto<usize> + PartialOrd + Default + Copy>(n: N) -> usize {
    n.try_into().unwrap_or(if n < N::default() { 0 } else { usize::MAX })
}

/// As [`clamped_size`], with `None` for a negative number.
#[inline(always)]
pub fn natural_size(n: i64) -> Option<usize> {
    (n >= 0).then(|| clamped_size(n))
}

/// The position `n`, or one that nothing reaches if `n` is negative or huge. With 64 bits, it
/// costs nothing.
#[inline(always)]
pub fn position_or_beyond(n: i64) -> usize {
    clamped_size(n.cast_unsigned())
}
