//! Resampling: one axis after the other, in Pillow's fixed-point arithmetic.

use std::f64::consts::PI;

use super::picture::{Mode, Picture, Pixel, Size, clip, scale_down};
use crate::runtime::{Error, Result, Vm, clamped_size};

const FRACTION_BITS: u32 = 22;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filter {
    Nearest,
    Lanczos,
    Bilinear,
    Bicubic,
    Box,
    Hamming,
}

impl Filter {
    pub fn numbered(number: i64) -> Result<Self> {
        use Filter::*;
        let all = [Nearest, Lanczos, Bilinear, Bicubic, Box, Hamming];
        let filter = usize::try_from(number).ok().and_then(|number| all.get(number).copied());
        filter.ok_or_else(|| Error::value(format!("Unknown resampling filter ({number}).")))
    }

    /// How far from its centre it has a weight.
    fn reach(self) -> f64 {
        match self {
            Self::Nearest | Self::Box => 0.5,
            Self::Bilinear | Self::Hamming => 1.0,
            Self::Bicubic => 2.0,
            Self::Lanczos => 3.0,
        }
    }

    fn weight(self, offset: f64) -> f64 {
        let sinc = |x: f64| if x == 0.0 { 1.0 } else { (x * PI).sin() / (x * PI) };
        let x = offset.abs();
        match self {
            Self::Nearest | Self::Box => f64::from(-0.5 < offset && offset <= 0.5),
            _ if x >= self.reach() => 0.0,
            Self::Bilinear => 1.0 - x,
            Self::Hamming => sinc(x) * (f64::from(0.54_f32) + f64::from(0.46_f32) * (x * PI).cos()),
            Self::Bicubic if x < 1.0 => (1.5 * x - 2.5) * x * x + 1.0,
            Self::Bicubic => (((x - 5.0) * x + 8.0) * x - 4.0) * -0.5,
            Self::Lanczos => sinc(x) * sinc(x / 3.0),
        }
    }
}

pub fn resize(vm: &mut Vm, picture: &Picture, size: Size, filter: Filter) -> Result<Picture> {
    let colouring = || picture.colouring.clone();
    if size == picture.size {
        return picture.map(vm, colouring(), |pixel| pixel);
    }
    if size.width == 0 || size.height == 0 {
        return Err(Error::value("height and width must be > 0"));
    }
    vm.check_room(size.width.saturating_mul(size.height).saturating_mul(size_of::<Pixel>()))?;
    if picture.pixels.is_empty() {
        return Picture::build(vm, colouring(), size, |_, _| Pixel::default());
    }
    if filter == Filter::Nearest || matches!(picture.mode(), Mode::Bilevel | Mode::Palette) {
        let columns = nearest(vm, picture.size.width, size.width)?;
        let rows = nearest(vm, picture.size.height, size.height)?;
        return Picture::build(vm, colouring(), size, |x, y| picture.at(columns[x], rows[y]));
    }
    let Some(alpha) = picture.mode().alpha() else { return convolve(vm, picture, size, filter) };
    // What cannot be seen must not tint its neighbours.
    let on_colours = |pixel: Pixel, change: fn(u32, u32) -> u8| {
        let changed = |band: usize| change(pixel[band].into(), pixel[alpha].into());
        std::array::from_fn(|band| if band < alpha { changed(band) } else { pixel[band] })
    };
    let weighted = picture.map(vm, colouring(), |it| on_colours(it, |v, a| scale_down(v * a)))?;
    convolve(vm, &weighted, size, filter)?.map(vm, colouring(), |it| {
        on_colours(it, |v, a| clip((255 * v).checked_div(a).unwrap_or(v)))
    })
}

/// The source of each position. Steps are added up, since their rounding decides ties.
fn nearest(vm: &mut Vm, from: usize, to: usize) -> Result<Vec<usize>> {
    vm.reserve(to, size_of::<usize>())?;
    let step = from as f64 / to as f64;
    let centres = std::iter::successors(Some(step / 2.0), |centre| Some(centre + step));
    Ok(centres.take(to).map(|centre| clamped_size(centre as i64).min(from - 1)).collect())
}

fn convolve(vm: &mut Vm, picture: &Picture, size: Size, filter: Filter) -> Result<Picture> {
    // The order shows in the rounding. Pillow starts with the height if that saves much work.
    let loss = |from: usize, to: usize| from as i64 - to as i64;
    let old = picture.size;
    if loss(old.height, size.height) > (2 * loss(old.width, size.width)).max(0) {
        let halfway = change_height(vm, picture, size.height, filter)?;
        change_width(vm, &halfway, size.width, filter)
    } else {
        let halfway = change_width(vm, picture, size.width, filter)?;
        change_height(vm, &halfway, size.height, filter)
    }
}

fn change_width(vm: &mut Vm, picture: &Picture, width: usize, filter: Filter) -> Result<Picture> {
    let columns = blends(vm, picture.size.width, width, filter)?;
    Picture::build(vm, picture.colouring.clone(), Size { width, ..picture.size }, |x, y| {
        columns[x].of(|x| picture.at(x, y))
    })
}

fn change_height(vm: &mut Vm, picture: &Picture, height: usize, filter: Filter) -> Result<Picture> {
    let rows = blends(vm, picture.size.height, height, filter)?;
    Picture::build(vm, picture.colouring.clone(), Size { height, ..picture.size }, |x, y| {
        rows[y].of(|y| picture.at(x, y))
    })
}

/// How one pixel is made from a run of others.
struct Blend {
    start: usize,
    weights: Vec<i32>,
}

impl Blend {
    fn of(&self, pixel_at: impl Fn(usize) -> Pixel) -> Pixel {
        let mut sums = [1_i32 << (FRACTION_BITS - 1); 4];
        for (at, &weight) in (self.start..).zip(&self.weights) {
            for (sum, band) in sums.iter_mut().zip(pixel_at(at)) {
                *sum = sum.wrapping_add(weight.wrapping_mul(band.into()));
            }
        }
        sums.map(|sum| clip(sum >> FRACTION_BITS))
    }
}

fn blends(vm: &mut Vm, from: usize, to: usize, filter: Filter) -> Result<Vec<Blend>> {
    let step = from as f64 / to as f64;
    let (reach, sharpness) = (filter.reach() * step.max(1.0), step.max(1.0).recip());
    let most = clamped_size(2 * reach as i64 + 2).min(from);
    vm.reserve(to, most.saturating_mul(size_of::<f64>()).saturating_add(size_of::<Blend>()))?;
    let blend = |position: usize| {
        let centre = (position as f64 + 0.5) * step;
        let [start, end] = [-reach, reach].map(|side| clamped_size((centre + side + 0.5) as i64));
        let weight = |at: usize| filter.weight((at as f64 - centre + 0.5) * sharpness);
        let weights: Vec<_> = (start..end.min(from)).map(weight).collect();
        let total: f64 = weights.iter().sum();
        let fixed = |weight: &f64| (weight / total * f64::from(1 << FRACTION_BITS)).round() as i32;
        vm.spend(most * 32).map(|()| Blend { start, weights: weights.iter().map(fixed).collect() })
    };
    (0..to).map(blend).collect()
}
