//! Moving pixels about, and laying images on one another.

use super::picture::{Mode, Picture, Pixel, Size, clip, scale_down};
use crate::runtime::{Error, Result, Vm, clamped_size, position_or_beyond};

/// The pixel at `(x, y)` is the one that was at `(ax + by + c, dx + ey + f)`, or else `fill`.
/// Cropping, flipping and turning are all of this kind.
pub fn remap(
    vm: &mut Vm,
    picture: &Picture,
    size: Size,
    [a, b, c, d, e, f]: [f64; 6],
    fill: Pixel,
) -> Result<Picture> {
    // Between centres, with sixteen bits of fraction as in Pillow.
    let axis = |[across, down, origin]: [f64; 3]| {
        let fixed = |n: f64| (n * 65536.0 + 0.5).floor() as i64;
        let start = fixed(origin + across * 0.5 + down * 0.5);
        let (across, down) = (fixed(across), fixed(down));
        move |x: usize, y: usize| {
            let moved = across.wrapping_mul(x as i64).wrapping_add(down.wrapping_mul(y as i64));
            position_or_beyond(start.saturating_add(moved) >> 16)
        }
    };
    let (column, row) = (axis([a, b, c]), axis([d, e, f]));
    Picture::build(vm, picture.colouring.clone(), size, |x, y| {
        let (x, y) = (column(x, y), row(x, y));
        if x < picture.size.width && y < picture.size.height { picture.at(x, y) } else { fill }
    })
}

/// How much of each pixel of a pasted image is kept.
pub struct Mask<'a> {
    picture: &'a Picture,
    band: usize,
}

impl<'a> Mask<'a> {
    pub fn new(picture: &'a Picture) -> Result<Self> {
        match picture.mode() {
            Mode::Palette | Mode::Rgb => Err(Error::value("bad transparency mask")),
            mode => Ok(Self { picture, band: mode.bands() - 1 }),
        }
    }

    fn opacity(&self, x: usize, y: usize) -> u32 {
        match (self.picture.mode(), self.picture.at(x, y)[self.band]) {
            (Mode::Bilevel, 1..) => 255,
            (_, level) => level.into(),
        }
    }
}

/// The mask has the size of `source`.
pub fn paste(target: &mut Picture, source: &Picture, [left, top]: [i64; 2], mask: Option<Mask>) {
    // The positions in the source that fall within the target, each with its place there.
    let overlap = |start: i64, length: usize, room: usize| {
        (clamped_size(start.saturating_neg())..length).zip(clamped_size(start)..room)
    };
    let Size { width, height } = target.size;
    for (y, row) in overlap(top, source.size.height, height.min(target.pixels.len())) {
        for (x, column) in overlap(left, source.size.width, width) {
            let (under, over) = (&mut target.pixels[row * width + column], source.at(x, y));
            let Some(opacity) = mask.as_ref().map(|mask| mask.opacity(x, y)) else {
                *under = over;
                continue;
            };
            for (under, over) in under.iter_mut().zip(over) {
                *under =
                    scale_down(u32::from(*under) * (255 - opacity) + u32::from(over) * opacity);
            }
        }
    }
}

/// The image that lies this share of the way from `first` to `second`.
pub fn blend(vm: &mut Vm, first: &Picture, second: &Picture, share: f32) -> Result<Picture> {
    if matches!(first.mode(), Mode::Bilevel | Mode::Palette) {
        return Err(Error::value("image has wrong mode"));
    }
    if (first.mode(), first.size) != (second.mode(), second.size) {
        return Err(mismatch());
    }
    Picture::build(vm, first.mode(), first.size, |x, y| {
        let [from, to] = [first, second].map(|picture| picture.at(x, y).map(f32::from));
        std::array::from_fn(|band| clip((from[band] + share * (to[band] - from[band])) as i64))
    })
}

pub fn mismatch() -> Error {
    Error::value("images do not match")
}
