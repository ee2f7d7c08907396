//! A sum of floats that keeps what rounding loses, as CPython's does (Neumaier's algorithm).

use crate::runtime::Value;

#[derive(Clone, Copy)]
pub struct FloatSum {
    sum: f64,
    lost: f64,
}

impl FloatSum {
    #[inline(always)]
    pub fn of(first: f64) -> Self {
        Self { sum: first, lost: 0.0 }
    }

    #[inline(always)]
    pub fn from_values(values: [Value; 2]) -> Option<Self> {
        let [Value::Float(sum), Value::Float(lost)] = values else { return None };
        Some(Self { sum: sum.get(), lost: lost.get() })
    }

    #[inline(always)]
    pub fn to_values(self) -> [Value; 2] {
        [self.sum.into(), self.lost.into()]
    }

    /// `None` unless it is a float or a small integer.
    #[inline(always)]
    pub fn plus(self, item: Value) -> Option<Self> {
        let Value::Float(x) = item else {
            return Some(Self { sum: self.sum + item.small_int()? as f64, ..self });
        };
        let (x, sum) = (x.get(), self.sum + x.get());
        let (large, small) = if self.sum.abs() >= x.abs() { (self.sum, x) } else { (x, self.sum) };
        Some(Self { sum, lost: self.lost + ((large - sum) + small) })
    }

    #[inline]
    pub fn total(self) -> Value {
        let is_useful = self.lost != 0.0 && self.lost.is_finite();
        Value::from(if is_useful { self.sum + self.lost } else { self.sum })
    }
}
