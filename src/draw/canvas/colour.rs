//! Colours, and their names.

use std::fmt;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Those of CSS, and those that Tk adds.
static NAMED: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let lines = include_str!("../../../data/colours.txt").lines();
    lines.filter_map(|line| line.split_once(' ')).collect()
});

/// The channels are not multiplied by the opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Colour {
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    pub const CLEAR: Self = Self { a: 0, ..Self::WHITE };

    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// A name, in any case and with or without spaces, or `#` and hexadecimal digits: one to four
    /// for each of red, green and blue, or one or two for each of these and the opacity.
    pub fn parse(text: &str) -> Option<Self> {
        match text.strip_prefix('#') {
            Some(digits) => Self::from_digits(digits),
            None => Self::from_digits(NAMED.get(&*text.replace(' ', "").to_ascii_lowercase())?),
        }
    }

    pub fn from_digits(digits: &str) -> Option<Self> {
        let each = match digits.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            9 => 3,
            12 => 4,
            _ => return None,
        };
        if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return None;
        }
        let channel = |index: usize| {
            let leading = digits.get(index * each..index * each + each.min(2))?;
            u8::from_str_radix(leading, 16).ok().map(|it| if each == 1 { it * 17 } else { it })
        };
        Some(Self { r: channel(0)?, g: channel(1)?, b: channel(2)?, a: channel(3).unwrap_or(255) })
    }

    pub fn channels(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// The colour that lies this share of the way to `other`.
    pub fn towards(self, other: Self, share: f64) -> Self {
        let mix =
            |a: u8, b: u8| (f64::from(a) * (1.0 - share) + f64::from(b) * share).round() as u8;
        let (a, b) = (self.channels(), other.channels());
        std::array::from_fn(|channel| mix(a[channel], b[channel])).into()
    }

    /// What is seen of it on an opaque ground.
    pub fn over(self, ground: Self) -> Self {
        ground.towards(Self { a: 255, ..self }, f64::from(self.a) / 255.0)
    }

    /// The largest difference in one channel.
    pub(super) fn distance(self, other: Self) -> u8 {
        self.r.abs_diff(other.r).max(self.g.abs_diff(other.g)).max(self.b.abs_diff(other.b))
    }

    pub(super) fn mean(colours: impl IntoIterator<Item = Self>) -> Option<Self> {
        let (mut sums, mut count) = ([0_u32; 4], 0);
        for colour in colours {
            sums.iter_mut().zip(colour.channels()).for_each(|(sum, it)| *sum += u32::from(it));
            count += 1;
        }
        (count > 0).then(|| sums.map(|sum| (sum / count) as u8).into())
    }
}

impl From<[u8; 4]> for Colour {
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

/// `#rrggbb`, without the opacity.
impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)
    }
}

/// A threshold between 0 and 1 for each pixel, so spread that a share of them draws an even tint.
pub(super) fn dither(x: usize, y: usize) -> f64 {
    const ORDER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    (f64::from(ORDER[y % 4][x % 4]) + 0.5) / 16.0
}
