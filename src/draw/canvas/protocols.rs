//! An image as the escape sequences of the terminals that can show one.
//!
//! Each leaves the cursor on the image's last row, or just under it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rustc_hash::FxHashMap;

use super::colour::dither;
use super::{Colour, Raster};

/// Sixel has 256 colours: a cube of six levels, then the image's commonest.
const CUBE: usize = 216;
const COMMONEST: usize = 40;

impl Raster {
    /// Kitty's graphics protocol, for an image that is `columns` wide.
    pub fn to_kitty(&self, columns: u16) -> String {
        const CHUNK_BYTES: usize = 3072;
        let png = self.to_png();
        let chunks = png.chunks(CHUNK_BYTES);
        let (mut out, count) = (String::new(), chunks.len());
        for (index, chunk) in chunks.enumerate() {
            // With `q=2`, the terminal sends no answer, which would land at the prompt.
            let keys =
                if index == 0 { format!("a=T,f=100,q=2,c={columns},") } else { String::new() };
            let (more, data) = (u8::from(index + 1 < count), BASE64_STANDARD.encode(chunk));
            let _ = write!(out, "\x1b_G{keys}m={more};{data}\x1b\\");
        }
        out
    }

    /// iTerm2's inline images.
    pub fn to_iterm(&self, columns: u16) -> String {
        let png = self.to_png();
        let (size, data) = (png.len(), BASE64_STANDARD.encode(png));
        format!("\x1b]1337;File=inline=1;size={size};width={columns}:{data}\x07")
    }

    pub fn to_sixel(&self) -> String {
        let (width, height) = (self.width() as usize, self.height() as usize);
        let commonest = self.commonest_colours();
        let mut out = format!("\x1bP0;1q\"1;1;{width};{height}");
        let cube = (0..CUBE).map(|index| [index / 36, index / 6 % 6, index % 6].map(|it| it * 20));
        let percent =
            |it: &Colour| [it.r, it.g, it.b].map(|it| (usize::from(it) * 100 + 127) / 255);
        for (index, [r, g, b]) in cube.chain(commonest.iter().map(percent)).enumerate() {
            let _ = write!(out, "#{index};2;{r};{g};{b}");
        }
        for top in (0..height).step_by(6) {
            let mut bands: BTreeMap<usize, Vec<u8>> = BTreeMap::new();
            for (x, y) in (top..height.min(top + 6)).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let colour = self.pixel(x, y);
                let index = match commonest.iter().position(|&it| it == colour) {
                    Some(rank) => CUBE + rank,
                    None => in_cube(colour, dither(x, y)),
                };
                bands.entry(index).or_insert_with(|| vec![0; width])[x] |= 1 << (y - top);
            }
            if top > 0 {
                out.push('-');
            }
            bands.iter().for_each(|(&index, columns)| write_band(&mut out, index, columns));
        }
        out + "\x1b\\"
    }

    fn commonest_colours(&self) -> Vec<Colour> {
        let mut counts: FxHashMap<[u8; 4], usize> = FxHashMap::default();
        for &pixel in self.rgba().as_chunks().0 {
            *counts.entry(pixel).or_default() += 1;
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_unstable_by_key(|&(pixel, count)| (Reverse(count), pixel));
        counts.into_iter().take(COMMONEST).map(|(pixel, _)| pixel.into()).collect()
    }
}

fn in_cube(Colour { r, g, b, .. }: Colour, threshold: f64) -> usize {
    let [r, g, b] = [r, g, b].map(|it| (f64::from(it) / 51.0 + threshold) as usize);
    36 * r + 6 * g + b
}

/// The pixels of one colour in six rows, as one character for each column.
fn write_band(out: &mut String, index: usize, columns: &[u8]) {
    let _ = write!(out, "#{index}");
    for run in columns.chunk_by(|a, b| a == b) {
        let sign = char::from(b'?' + run[0]);
        match run.len() {
            short @ ..4 => out.extend(std::iter::repeat_n(sign, short)),
            long => _ = write!(out, "!{long}{sign}"),
        }
    }
    out.push('$');
}
