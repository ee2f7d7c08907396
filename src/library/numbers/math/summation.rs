//! Sums of floats that lose nothing on the way: `fsum`, and the norm behind `hypot` and `dist`.

use crate::runtime::{Error, Result};

/// An exact sum, kept as floats whose bits do not overlap (Shewchuk's expansions), smallest first.
#[derive(Default)]
pub struct ExactSum {
    parts: Vec<f64>,
    infinities: f64,
    has_nan: bool,
}

impl ExactSum {
    pub fn add(&mut self, term: f64) -> Result<()> {
        if !term.is_finite() {
            self.has_nan |= term.is_nan();
            self.infinities += if term.is_nan() { 0.0 } else { term };
            self.parts.clear();
            return Ok(());
        }
        let mut carry = term;
        self.parts.retain_mut(|part| {
            (carry, *part) = two_sum(carry, *part);
            *part != 0.0
        });
        self.parts.push(carry);
        if carry.is_finite() {
            Ok(())
        } else {
            Err(Error::overflow("intermediate overflow in fsum"))
        }
    }

    pub fn total(mut self) -> Result<f64> {
        match self.infinities {
            sum if sum.is_nan() => return Err(Error::value("-inf + inf in fsum")),
            _ if self.has_nan => return Ok(f64::NAN),
            sum if sum.is_infinite() => return Ok(sum),
            _ => {}
        }
        let (mut total, mut lost) = (0.0, 0.0);
        while lost == 0.0
            && let Some(part) = self.parts.pop()
        {
            (total, lost) = two_sum(total, part);
        }
        // What looked like a tie is none if the smaller parts lean the same way.
        let leans = self.parts.last().is_some_and(|next| next.signum() == lost.signum());
        let neighbour = total + 2.0 * lost;
        Ok(if leans && neighbour - total == 2.0 * lost { neighbour } else { total })
    }
}

/// The rounded sum, and what the rounding lost.
fn two_sum(a: f64, b: f64) -> (f64, f64) {
    let (large, small) = if a.abs() < b.abs() { (b, a) } else { (a, b) };
    let sum = large + small;
    (sum, small - (sum - large))
}

/// The Euclidean length, computed with twice a float's precision and rounded once.
pub fn norm(coordinates: &[f64]) -> f64 {
    let largest = coordinates.iter().fold(0.0, |largest: f64, x| largest.max(x.abs()));
    if largest.is_finite() && coordinates.iter().any(|x| x.is_nan()) {
        return f64::NAN;
    }
    if largest.is_infinite() || largest == 0.0 {
        return largest;
    }
    let (_, exponent) = libm::frexp(largest);
    let (mut squares, mut lost) = (0.0, 0.0);
    for x in coordinates.iter().map(|&x| libm::ldexp(x, -exponent)) {
        let (sum, error) = two_sum(squares, x * x);
        squares = sum;
        lost += error + x.mul_add(x, -(x * x));
    }
    let root = (squares + lost).sqrt();
    let excess = root.mul_add(-root, squares) + lost;
    libm::ldexp(root + excess / (2.0 * root), exponent)
}
