//! Points and upright rectangles.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// Turned about the origin, from the `x` axis towards the `y` axis.
    pub fn turned(self, degrees: f64) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        point(self.x * cos - self.y * sin, self.y * cos + self.x * sin)
    }

    /// The point that lies this share of the way to `end`.
    pub fn towards(self, end: Self, share: f64) -> Self {
        self * (1.0 - share) + end * share
    }

    /// Within what any renderer can compute with.
    pub(super) fn tamed(self) -> Self {
        const FARTHEST: f64 = 1e7;
        let reach = self.x.abs().max(self.y.abs());
        match self.is_finite() {
            true if reach > FARTHEST => self * (FARTHEST / reach),
            true => self,
            false => Self::default(),
        }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub const fn sized(width: f64, height: f64) -> Self {
        Self { left: 0.0, top: 0.0, right: width, bottom: height }
    }

    pub fn centred(centre: Point, width: f64, height: f64) -> Self {
        let half = point(width, height) * 0.5;
        Self::between(centre - half, centre + half)
    }

    /// From two opposite corners.
    pub fn between(a: Point, b: Point) -> Self {
        Self { left: a.x.min(b.x), top: a.y.min(b.y), right: a.x.max(b.x), bottom: a.y.max(b.y) }
    }

    pub fn around(points: &[Point]) -> Option<Self> {
        points.iter().map(|&point| Self::between(point, point)).reduce(Self::with)
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Point {
        point(self.left + self.right, self.top + self.bottom) * 0.5
    }

    /// Clockwise, from the top left one.
    pub fn corners(self) -> [Point; 4] {
        let Self { left, top, right, bottom } = self;
        [point(left, top), point(right, top), point(right, bottom), point(left, bottom)]
    }

    pub fn contains(self, Point { x, y }: Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub fn grown(self, margin: f64) -> Self {
        let Self { left, top, right, bottom } = self;
        Self {
            left: left - margin,
            top: top - margin,
            right: right + margin,
            bottom: bottom + margin,
        }
    }

    /// The smallest that holds both.
    pub fn with(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The part of a segment that is inside. An end that was inside stays exactly where it was.
    pub fn cut(self, from: Point, to: Point) -> Option<(Point, Point)> {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        let sides = [(from.x, to.x, self.left, self.right), (from.y, to.y, self.top, self.bottom)];
        for (start, end, low, high) in sides {
            if start.max(end) < low || start.min(end) > high {
                return None;
            }
            if start != end {
                let [a, b] = [low, high].map(|side| (side - start) / (end - start));
                (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
            }
        }
        (enters <= leaves).then(|| (from.towards(to, enters), from.towards(to, leaves)))
    }

    /// What they have in common.
    pub fn within(self, other: Self) -> Option<Self> {
        let common = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (common.width() >= 0.0 && common.height() >= 0.0).then_some(common)
    }
}
