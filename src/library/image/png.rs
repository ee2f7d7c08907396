//! PNG, whose kinds of pixels become the modes that Pillow gives them.

use std::io::{Cursor, Write};

use png::{BitDepth, ColorType, DecodingError, Info, InterlaceInfo};

use super::file::{Flaw, unwritable};
use super::picture::{Colouring, Mode, Picture, Pixel, Size};
use crate::runtime::{Error, Result, Vm};

pub fn decode(vm: &mut Vm, bytes: &[u8]) -> std::result::Result<Picture, Flaw> {
    let limits = png::Limits { bytes: vm.settings.memory_limit };
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), limits);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(header_flaw)?;
    let size = Size { width: header.width as usize, height: header.height as usize };
    let (stride, bits) = (header.width as usize, header.bits_per_pixel());
    let stride = stride.saturating_mul(bits).div_ceil(8);
    // The samples as they are stored, the decoder's few rows, then the pixels.
    let stored = stride.saturating_mul(size.height.saturating_add(4));
    let pixels = size.width.saturating_mul(size.height).saturating_mul(size_of::<Pixel>());
    vm.check_room(stored.saturating_add(pixels))?;

    let mut reader = decoder.read_info().map_err(header_flaw)?;
    let (colouring, layout) = (colouring(reader.info())?, Layout::of(reader.info()));
    if reader.info().frame_control.is_some_and(|it| (it.width, it.height) != reader.info().size()) {
        return Err(Flaw::Broken);
    }
    let (mut samples, mut y) = (vec![0; stride * size.height], 0);
    while let Some(row) = reader.next_interlaced_row().map_err(flaw)? {
        match row.interlace() {
            InterlaceInfo::Adam7(pass) => {
                png::expand_interlaced_row(&mut samples, stride, row.data(), pass, bits as u8);
            }
            InterlaceInfo::Null(_) => samples[y * stride..][..stride].copy_from_slice(row.data()),
        }
        y += 1;
        vm.spend(stride + 32)?;
    }
    Ok(Picture::build(vm, colouring, size, |x, y| layout.pixel(&samples[y * stride..], x))?)
}

fn header_flaw(error: DecodingError) -> Flaw {
    if let DecodingError::IoError(_) = error { Flaw::TruncatedHeader } else { Flaw::Unidentified }
}

fn flaw(error: DecodingError) -> Flaw {
    if matches!(error, DecodingError::IoError(_)) { Flaw::Truncated } else { Flaw::Broken }
}

fn colouring(info: &Info) -> Result<Colouring> {
    let mode = match (info.color_type, info.bit_depth) {
        (ColorType::Grayscale, BitDepth::One) => Mode::Bilevel,
        (ColorType::Grayscale, BitDepth::Sixteen) => Mode::parse("I;16")?,
        (ColorType::Grayscale, _) => Mode::Grey,
        (ColorType::GrayscaleAlpha, BitDepth::Sixteen) | (ColorType::Rgba, _) => Mode::Rgba,
        (ColorType::GrayscaleAlpha, _) => Mode::GreyAlpha,
        (ColorType::Indexed, _) => Mode::Palette,
        (ColorType::Rgb, _) => Mode::Rgb,
    };
    let transparency = info.trns.as_deref().unwrap_or_default();
    let entries = info.palette.as_deref().filter(|_| mode == Mode::Palette).unwrap_or_default();
    let opacities = transparency.iter().copied().chain(std::iter::repeat(255));
    let entries = entries.as_chunks().0.iter().zip(opacities);
    let transparent = match (mode, transparency) {
        (Mode::Bilevel, &[bit]) => Some([255 * u8::from(bit != 0); 3]),
        (Mode::Grey, &[level]) => Some([level; 3]),
        (Mode::Rgb, &[r, g, b]) => Some([r, g, b]),
        _ => None,
    };
    let palette = entries.map(|(&[r, g, b], a)| [r, g, b, a]).collect();
    Ok(Colouring { mode, palette, transparent })
}

/// How a row holds its pixels.
struct Layout {
    kind: ColorType,
    bits: usize,
}

impl Layout {
    fn of(info: &Info) -> Self {
        Self { kind: info.color_type, bits: info.bit_depth as usize }
    }

    /// Of sixteen bits, the first eight are kept.
    fn pixel(&self, row: &[u8], x: usize) -> Pixel {
        let Self { kind, bits } = *self;
        if bits < 8 {
            let (each, most) = (8 / bits, (1 << bits) - 1);
            let level = row[x / each] >> (8 - bits * (x % each + 1)) & most;
            return [if kind == ColorType::Indexed { level } else { level * (255 / most) }; 4];
        }
        let sample = |band: usize| row[(x * kind.samples() + band) * (bits / 8)];
        match (kind, bits) {
            (ColorType::GrayscaleAlpha, 16) => [0, 0, 0, 1].map(sample),
            _ => std::array::from_fn(|band| sample(band.min(kind.samples() - 1))),
        }
    }
}

pub fn encode(vm: &mut Vm, picture: &Picture) -> Result<Vec<u8>> {
    if picture.pixels.is_empty() {
        return Err(Error::value("cannot write empty image"));
    }
    let (samples, mut file) = (picture.to_bytes(vm)?, Vec::new());
    vm.check_room(2 * samples.len())?;
    let Colouring { mode, palette, transparent } = &picture.colouring;
    let mut encoder =
        png::Encoder::new(&mut file, picture.size.width as u32, picture.size.height as u32);
    encoder.set_depth(if *mode == Mode::Bilevel { BitDepth::One } else { BitDepth::Eight });
    encoder.set_color(match mode {
        Mode::Bilevel | Mode::Grey => ColorType::Grayscale,
        Mode::GreyAlpha => ColorType::GrayscaleAlpha,
        Mode::Palette => ColorType::Indexed,
        Mode::Rgb => ColorType::Rgb,
        Mode::Rgba => ColorType::Rgba,
    });
    if *mode == Mode::Palette {
        let used = samples.iter().max().map_or(0, |&last| usize::from(last) + 1);
        let entries = (0..=255).take(used.max(palette.len()));
        let entries: Vec<_> = entries.map(|index| picture.colouring.rgba([index; 4])).collect();
        encoder.set_palette(entries.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect::<Vec<_>>());
        if entries.iter().any(|entry| entry[3] < 255) {
            encoder.set_trns(entries.iter().map(|entry| entry[3]).collect::<Vec<_>>());
        }
    } else if let Some(levels) = transparent {
        let most = if *mode == Mode::Bilevel { 1 } else { 255 };
        let words = levels.iter().take(mode.bands()).flat_map(|level| [0, level & most]);
        encoder.set_trns(words.collect::<Vec<_>>());
    }
    let mut writer = encoder.write_header().map_err(unwritable)?;
    let mut stream = writer.stream_writer().map_err(unwritable)?;
    for block in samples.chunks(1 << 16) {
        stream.write_all(block).map_err(unwritable)?;
        vm.spend(4 * block.len())?;
    }
    stream.finish().and_then(|()| writer.finish()).map_err(unwritable)?;
    Ok(file)
}
