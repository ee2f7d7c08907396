//! From data to pixels, and the choice of an axis's limits.

use crate::draw::canvas::{Point, Rect, point};

/// An axis from end to end. It may run backwards.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    pub start: f64,
    pub end: f64,
    /// That of its logarithms, if it is not linear.
    pub base: Option<f64>,
}

/// The least and the greatest of some numbers.
pub type Span = (f64, f64);

pub fn span_of(numbers: impl IntoIterator<Item = f64>) -> Option<Span> {
    numbers.into_iter().map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

impl Scale {
    pub const UNIT: Self = Self { start: 0.0, end: 1.0, base: None };

    /// It leaves a `margin`, as a share of the data's span, but does not pass a `stop` to do so.
    pub fn around(data: Span, base: Option<f64>, margin: f64, stops: &[f64]) -> Self {
        let (low, high) = Self { start: data.0, end: data.1, base }.widened().span();
        let scale = Self { start: low, end: high, base };
        let slack = 1e-5 * (high - low);
        let stops = stops.iter().copied().filter(|&stop| base.is_none() || stop > 0.0);
        let below = stops.clone().filter(|&stop| stop <= low + slack);
        let above = stops.filter(|&stop| stop >= high - slack);
        let start = below.fold(scale.value_at(-margin), f64::max);
        Self { start, end: above.fold(scale.value_at(1.0 + margin), f64::min), base }.widened()
    }

    /// The same, unless its ends are too close to be told apart, or too far to be subtracted.
    pub fn widened(self) -> Self {
        const FARTHEST: f64 = 1e307;
        let least = if self.base.is_some() { 1e-300 } else { -FARTHEST };
        let [start, end] = [self.start, self.end].map(|it| it.max(least).min(FARTHEST));
        let size = start.abs().max(end.abs());
        let (start, end) = match self.base {
            _ if (end - start).abs() > (size * 1e-13).max(1e-305) => (start, end),
            Some(base) => {
                let power = start.log(base);
                (base.powf((power - 1e-9).floor()), base.powf((power + 1e-9).ceil()))
            }
            None if size < 1e-290 => (-0.05, 0.05),
            None => (start - 0.05 * size, end + 0.05 * size),
        };
        Self { start, end, ..self }
    }

    pub fn span(self) -> Span {
        (self.start.min(self.end), self.start.max(self.end))
    }

    /// Where a number lies on a ruler.
    fn even(self, value: f64) -> f64 {
        match self.base {
            Some(_) if value <= 0.0 => -1000.0,
            Some(_) => value.log10(),
            None => value,
        }
    }

    pub fn length(self) -> f64 {
        (self.even(self.end) - self.even(self.start)).abs()
    }

    /// 0 at the start and 1 at the end.
    pub fn share(self, value: f64) -> f64 {
        let start = self.even(self.start);
        (self.even(value) - start) / (self.even(self.end) - start)
    }

    pub fn value_at(self, share: f64) -> f64 {
        let start = self.even(self.start);
        let even = start + share * (self.even(self.end) - start);
        if self.base.is_some() { 10_f64.powf(even) } else { even }
    }

    pub fn shows(self, value: f64) -> bool {
        (-1e-9..=1.0 + 1e-9).contains(&self.share(value))
    }

    /// So many times as long, about its middle.
    pub fn stretched(self, factor: f64) -> Self {
        let [start, end] = [-0.5, 0.5].map(|side| self.value_at(0.5 + side * factor));
        Self { start, end, ..self }.widened()
    }
}

/// A box of the figure, with the data that it shows.
#[derive(Clone, Copy)]
pub struct View {
    pub area: Rect,
    /// Across, then upwards.
    pub scales: [Scale; 2],
}

impl View {
    /// For coordinates of which some are shares of the box rather than data.
    pub fn with_shares(mut self, are_shares: [bool; 2]) -> Self {
        for (scale, _) in self.scales.iter_mut().zip(are_shares).filter(|(_, is_share)| *is_share) {
            *scale = Scale::UNIT;
        }
        self
    }

    pub fn locate(&self, Point { x, y }: Point) -> Point {
        const FARTHEST: f64 = 1e9;
        let [x, y] = [self.scales[0].share(x), self.scales[1].share(y)];
        self.at_share(point(x.clamp(-FARTHEST, FARTHEST), y.clamp(-FARTHEST, FARTHEST)))
    }

    pub fn at_share(&self, Point { x, y }: Point) -> Point {
        point(self.area.left + x * self.area.width(), self.area.bottom - y * self.area.height())
    }
}
