//! Affine transforms, in PDF's notation.

use std::ops::Mul;

/// `[a, b, c, d, e, f]` takes `(x, y)` to `(ax + cy + e, bx + dy + f)`.
#[derive(Clone, Copy)]
pub(super) struct Matrix(pub [f64; 6]);

impl Matrix {
    pub const IDENTITY: Self = Self([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);

    /// The same, with its origin at the point `(x, y)` of its own space.
    pub fn moved(self, x: f64, y: f64) -> Self {
        self * Self([1.0, 0.0, 0.0, 1.0, x, y])
    }
}

impl Mul for Matrix {
    type Output = Self;

    /// `inner` applies first.
    fn mul(self, inner: Self) -> Self {
        let ([a, b, c, d, e, f], [g, h, i, j, x, y]) = (self.0, inner.0);
        Self([
            a * g + c * h,
            b * g + d * h,
            a * i + c * j,
            b * i + d * j,
            a * x + c * y + e,
            b * x + d * y + f,
        ])
    }
}
