//! From one mode to another.

use super::picture::{Colouring, Mode, Picture, Pixel, clip};
use crate::runtime::{Error, Result, Vm};

/// How greys become black and white.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dither {
    Threshold,
    FloydSteinberg,
}

/// The weights of ITU-R BT.601, in sixteen bits.
pub fn grey([r, g, b, _]: Pixel) -> u8 {
    let [r, g, b] = [r, g, b].map(u32::from);
    clip((19_595 * r + 38_470 * g + 7_471 * b + (1 << 15)) >> 16)
}

/// Before a threshold, Pillow takes the same weights in thousandths, and rounds down.
fn rough_grey([r, g, b, _]: Pixel) -> i32 {
    let [r, g, b] = [r, g, b].map(i32::from);
    (299 * r + 587 * g + 114 * b) / 1000
}

pub fn convert(vm: &mut Vm, picture: &Picture, mode: Mode, dither: Dither) -> Result<Picture> {
    let rgba = |pixel| picture.colouring.rgba(pixel);
    match mode {
        _ if mode == picture.mode() => picture.map(vm, picture.colouring.clone(), |pixel| pixel),
        Mode::Bilevel if dither == Dither::Threshold || picture.mode() == Mode::Palette => {
            picture.map(vm, mode, |pixel| [255 * u8::from(rough_grey(rgba(pixel)) >= 128); 4])
        }
        Mode::Bilevel => diffuse_errors(vm, picture),
        Mode::Grey | Mode::GreyAlpha => {
            picture.map(vm, mode, |pixel| [grey(rgba(pixel)), rgba(pixel)[3], 0, 0])
        }
        Mode::Rgb | Mode::Rgba => picture.map(vm, mode, rgba),
        Mode::Palette if matches!(picture.mode(), Mode::Rgb | Mode::Rgba) => {
            Err(Error::unsupported("la réduction des couleurs à une palette"))
        }
        Mode::Palette => {
            let palette = (0..=255).map(|level| [level, level, level, 255]).collect();
            picture.map(vm, Colouring { palette, ..mode.into() }, rgba)
        }
    }
}

/// Each pixel passes its error on to those that follow, in sixteenths.
fn diffuse_errors(vm: &mut Vm, picture: &Picture) -> Result<Picture> {
    let length = picture.size.width.min(picture.pixels.len()) + 2;
    vm.reserve(length, 2 * size_of::<i32>())?;
    // The error of column `x` is at `x + 1`.
    let (mut here, mut below) = (vec![0; length], vec![0; length]);
    Picture::build(vm, Mode::Bilevel, picture.size, |x, y| {
        if x == 0 {
            std::mem::swap(&mut here, &mut below);
            below.fill(0);
        }
        let wanted = clip(rough_grey(picture.colouring.rgba(picture.at(x, y))) + here[x + 1] / 16);
        let level = 255 * u8::from(wanted > 128);
        let error = i32::from(wanted) - i32::from(level);
        here[x + 2] += 7 * error;
        below[x] += 3 * error;
        below[x + 1] += 5 * error;
        below[x + 2] += error;
        [level; 4]
    })
}
