//! Complex arithmetic, step for step as CPython does it, so that the last digits agree.

use std::fmt;

use super::float_repr;
use crate::runtime::{BinaryOp, ClassId, Error, Result, State, Tracer, Value, Vm};

#[derive(Clone, Copy, PartialEq)]
pub struct Complex {
    pub re: f64,
    pub im: f64,
}

impl State for Complex {
    fn trace(&self, _: &mut Tracer) {}
}

impl From<f64> for Complex {
    fn from(re: f64) -> Self {
        Self { re, im: 0.0 }
    }
}

impl Complex {
    pub const ZERO: Self = Self { re: 0.0, im: 0.0 };
    const ONE: Self = Self { re: 1.0, im: 0.0 };

    /// `None` if `op` does not apply to complex numbers.
    #[inline]
    pub fn binary(self, op: BinaryOp, other: Self) -> Result<Option<Self>> {
        Ok(Some(match op {
            BinaryOp::Add => Self { re: self.re + other.re, im: self.im + other.im },
            BinaryOp::Sub => Self { re: self.re - other.re, im: self.im - other.im },
            BinaryOp::Mul => self.times(other),
            BinaryOp::Div => {
                self.over(other).ok_or_else(|| Error::zero_division("complex division by zero"))?
            }
            BinaryOp::Pow => self.power(other)?,
            _ => return Ok(None),
        }))
    }

    fn times(self, other: Self) -> Self {
        Self {
            re: self.re * other.re - self.im * other.im,
            im: self.re * other.im + self.im * other.re,
        }
    }

    /// Smith's method, which scales by the larger part of the divisor so as not to overflow.
    fn over(self, divisor: Self) -> Option<Self> {
        let (Self { re: a, im: b }, Self { re: c, im: d }) = (self, divisor);
        if c.abs() >= d.abs() {
            let (ratio, scale) = (d / c, c + d * (d / c));
            (c != 0.0).then(|| Self { re: (a + b * ratio) / scale, im: (b - a * ratio) / scale })
        } else {
            let (ratio, scale) = (c / d, c * (c / d) + d);
            Some(Self { re: (a * ratio + b) / scale, im: (b * ratio - a) / scale })
        }
    }

    pub(super) fn power(self, exponent: Self) -> Result<Self> {
        let is_small_integer =
            exponent.im == 0.0 && exponent.re.fract() == 0.0 && exponent.re.abs() <= 100.0;
        let times = (exponent.re as i32).unsigned_abs();
        let power = match exponent.re {
            n if is_small_integer && n > 0.0 => Some(self.multiplied(times)),
            _ if is_small_integer => Self::ONE.over(self.multiplied(times)),
            n if self == Self::ZERO => (exponent.im == 0.0 && n >= 0.0).then_some(Self::ZERO),
            _ => Some(self.polar_power(exponent)),
        };
        match power {
            None => Err(Error::zero_division("0.0 to a negative or complex power")),
            Some(Self { re, im }) if re.is_infinite() || im.is_infinite() => {
                Err(Error::overflow("complex exponentiation"))
            }
            Some(power) => Ok(power),
        }
    }

    fn multiplied(self, mut times: u32) -> Self {
        let (mut product, mut square) = (Self::ONE, self);
        while times > 0 {
            if times % 2 == 1 {
                product = product.times(square);
            }
            (square, times) = (square.times(square), times / 2);
        }
        product
    }

    fn polar_power(self, exponent: Self) -> Self {
        let (modulus, argument) = (self.re.hypot(self.im), self.im.atan2(self.re));
        let (mut length, mut angle) = (modulus.powf(exponent.re), argument * exponent.re);
        if exponent.im != 0.0 {
            length /= (argument * exponent.im).exp();
            angle += exponent.im * modulus.ln();
        }
        Self { re: length * angle.cos(), im: length * angle.sin() }
    }

    /// Whether it is written without its real part, as `2j` is.
    pub fn is_imaginary(self) -> bool {
        self.re == 0.0 && self.re.is_sign_positive()
    }
}

impl fmt::Display for Complex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [re, im] = [self.re, self.im].map(float_repr);
        let [re, im] = [&re, &im].map(|part| part.strip_suffix(".0").unwrap_or(part));
        let sign = if im.starts_with('-') { "" } else { "+" };
        if self.is_imaginary() { write!(f, "{im}j") } else { write!(f, "({re}{sign}{im}j)") }
    }
}

impl Vm {
    pub fn new_complex(&mut self, number: Complex) -> Value {
        self.new_object_of(ClassId::COMPLEX, number)
    }
}
