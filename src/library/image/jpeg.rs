//! JPEG, decoded to the same pixels as by Pillow, and encoded with its default settings.

use std::io::{self, Write};

use jpeg_encoder::{ChromaSubsamplingMethod, ColorType, Encoder, SamplingFactor};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::convert::{Dither, convert};
use super::file::{Flaw, unwritable};
use super::picture::{Mode, Picture, Size, clip};
use crate::library::loan;
use crate::runtime::{Error, Result, Vm, clamped_size};

const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];

pub fn decode(vm: &mut Vm, bytes: &[u8]) -> std::result::Result<Picture, Flaw> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(|error| {
        if error.is_recoverable_eof() { Flaw::TruncatedHeader } else { Flaw::Unidentified }
    })?;
    let info = decoder.info().ok_or(Flaw::Unidentified)?;
    let (mode, space) = match info.components {
        1 => (Mode::Grey, ColorSpace::Luma),
        3 => (Mode::Rgb, ColorSpace::RGB),
        _ => (Mode::parse("CMYK")?, ColorSpace::CMYK),
    };
    let size = Size { width: info.width.into(), height: info.height.into() };
    // The coefficients of a progressive file take two bytes a sample, besides the sample itself.
    vm.check_room((size.width * size.height).saturating_mul(3 * mode.bands()))?;
    // The decoder would make up the missing rows.
    let start = decoder.inner_reader().position().map_or(0, clamped_size);
    if memchr::memmem::find(bytes.get(start..).unwrap_or_default(), &END_OF_IMAGE).is_none() {
        return Err(Flaw::Truncated);
    }
    decoder.set_options(options.jpeg_set_out_colorspace(space));
    decoder.set_cancel(loan::must_stop);
    let samples = loan::lend(vm, || decoder.decode())?.map_err(|_| Flaw::Broken)?;
    Ok(Picture::from_bytes(vm, mode, size, &samples)?)
}

pub fn encode(vm: &mut Vm, picture: &Picture, quality: i64) -> Result<Vec<u8>> {
    let (samples, kind) = match picture.mode() {
        _ if picture.pixels.is_empty() => return Err(Error::value("cannot write empty image")),
        Mode::Bilevel => {
            (convert(vm, picture, Mode::Grey, Dither::Threshold)?.to_bytes(vm)?, ColorType::Luma)
        }
        Mode::Grey => (picture.to_bytes(vm)?, ColorType::Luma),
        Mode::Rgb => (picture.to_bytes(vm)?, ColorType::Rgb),
        mode => {
            return Err(unwritable(format!("cannot write mode {} as JPEG", mode.name()))
                .with_hint(
                    "le format JPEG n'a ni transparence ni palette : enregistrez en PNG, \
                 ou convertissez d'abord l'image par convert(\"RGB\").",
                ));
        }
    };
    let side = |length: usize| {
        let length = u16::try_from(length).ok().filter(|&length| length <= 65_500);
        length.ok_or_else(|| unwritable("broken data stream when writing image file"))
    };
    let (width, height) = (side(picture.size.width)?, side(picture.size.height)?);
    let mut output = Output { vm, bytes: Vec::new(), limit: None };
    let mut encoder = Encoder::new(&mut output, clip(quality).clamp(1, 100));
    encoder.set_sampling_factor(SamplingFactor::F_2_2);
    encoder.set_chroma_subsampling_method(ChromaSubsamplingMethod::Average);
    let encoded = encoder.encode(&samples, width, height, kind);
    output.limit.map_or_else(|| encoded.map_err(unwritable), Err).map(|()| output.bytes)
}

/// Hears the limits while the encoder works.
struct Output<'a> {
    vm: &'a mut Vm,
    bytes: Vec<u8>,
    limit: Option<Error>,
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        /// A byte may stand for a whole block of pixels.
        const WORK_PER_BYTE: usize = 64;
        if let Err(error) = self.vm.spend(WORK_PER_BYTE * bytes.len()) {
            self.limit = Some(error);
            return Err(io::ErrorKind::Other.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
