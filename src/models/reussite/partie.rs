//! A whole game in a few machine words, for simulations.
//!
//! Only the top cards decide how a game goes, and a move just removes one of them: that of the
//! left neighbour. The line is kept as five bit planes, where bit `i` of plane `b` is bit `b` of
//! the [number](Carte::number) of top card `i`. One shift then compares every packet with its
//! second neighbour, and a game has a single unpredictable branch: its end.

use super::carte::{Carte, shuffled_numbers};
use crate::models::hasard::Hasard;

/// Plays the deal that [`Reussite::donne`](super::Reussite::donne) would give to its end, without
/// allocating, and counts the packets left.
pub fn partie(hasard: &mut Hasard) -> usize {
    let numbers = shuffled_numbers(hasard);
    let mut planes: [u32; 5] = std::array::from_fn(|bit| plane(&numbers, bit));
    let mut has_second_neighbour = u32::MAX >> 2;
    loop {
        let [coul0, coul1, haut0, haut1, haut2] = planes.map(|plane| plane ^ (plane >> 2));
        let moves = has_second_neighbour & !((coul0 | coul1) & (haut0 | haut1 | haut2));
        if moves == 0 {
            return has_second_neighbour.count_ones() as usize + 2;
        }
        let from_first_move = moves | moves.wrapping_neg();
        planes = planes.map(|plane| (plane & !from_first_move) | ((plane >> 1) & from_first_move));
        has_second_neighbour >>= 1;
    }
}

/// Gathers one bit of each number, eight numbers at a time.
#[inline]
fn plane(numbers: &[u8; Carte::COUNT], bit: usize) -> u32 {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    /// Multiplying by it lines up the low bit of each byte in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let (octets, _) = numbers.as_chunks::<8>();
    let gather = |octet| ((u64::from_le_bytes(octet) >> bit) & LOW_BITS).wrapping_mul(GATHER) >> 56;
    u32::from_le_bytes(std::array::from_fn(|i| gather(octets[i]) as u8))
}
