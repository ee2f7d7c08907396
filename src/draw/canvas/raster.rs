//! An image in pixels.

use std::iter::repeat_n;

use super::Colour;

/// Four bytes for each pixel, as in a [`Colour`], by rows from the top. It is never empty.
#[derive(Clone, Debug)]
pub struct Raster {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
}

impl Raster {
    /// `None` if there is no pixel, or not the right number of bytes.
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Option<Self> {
        let bytes = (u64::from(width) * u64::from(height)).checked_mul(4)?;
        (bytes > 0 && bytes == rgba.len() as u64).then_some(Self { width, height, rgba })
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// Beyond an edge, the nearest pixel.
    pub(super) fn pixel(&self, x: usize, y: usize) -> Colour {
        let (width, height) = (self.width as usize, self.height as usize);
        self.rgba.as_chunks::<4>().0[y.min(height - 1) * width + x.min(width - 1)].into()
    }

    pub fn mirrored(&self, across: bool, upwards: bool) -> Self {
        let mut rgba = self.rgba.clone();
        let pixels = rgba.as_chunks_mut::<4>().0;
        if upwards {
            pixels.reverse();
        }
        if across != upwards {
            pixels.chunks_mut(self.width as usize).for_each(<[_]>::reverse);
        }
        Self { rgba, ..*self }
    }

    /// Each pixel becomes a square with sides of so many.
    pub(super) fn zoomed(&self, zoom: u32) -> Self {
        let (width, height) = (self.width * zoom, self.height * zoom);
        let mut rgba = Vec::new();
        for row in self.rgba.as_chunks::<4>().0.chunks(self.width as usize) {
            let row = Vec::from_iter(row.iter().flat_map(|&it| repeat_n(it, zoom as usize)));
            (0..zoom).for_each(|_| rgba.extend_from_slice(row.as_flattened()));
        }
        Self { width, height, rgba }
    }

    pub fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        let written = encoder.write_header().and_then(|mut it| it.write_image_data(&self.rgba));
        written.expect("the size is right, and memory takes any write");
        file
    }
}
