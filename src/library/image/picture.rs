//! An image in memory.

use crate::runtime::{Error, Result, Vm};

/// The bands of its mode come first. The others mean nothing.
pub type Pixel = [u8; 4];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Black where the pixel is 0, and white elsewhere.
    Bilevel,
    Grey,
    GreyAlpha,
    Palette,
    Rgb,
    Rgba,
}

impl Mode {
    pub fn parse(name: &str) -> Result<Self> {
        const ALL: [Mode; 6] =
            [Mode::Bilevel, Mode::Grey, Mode::GreyAlpha, Mode::Palette, Mode::Rgb, Mode::Rgba];
        ALL.into_iter().find(|mode| mode.name() == name).ok_or_else(|| match name {
            "CMYK" | "F" | "HSV" | "I" | "I;16" | "LAB" | "PA" | "RGBX" | "RGBa" | "YCbCr" => {
                Error::unsupported(&format!("les images de mode {name}"))
            }
            _ => Error::value("unrecognized image mode").with_hint(
                "les modes usuels : \"RGB\" (couleurs), \"RGBA\" (avec transparence), \
                 \"L\" (niveaux de gris) et \"1\" (noir et blanc).",
            ),
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bilevel => "1",
            Self::Grey => "L",
            Self::GreyAlpha => "LA",
            Self::Palette => "P",
            Self::Rgb => "RGB",
            Self::Rgba => "RGBA",
        }
    }

    pub fn bands(self) -> usize {
        match self {
            Self::Bilevel | Self::Grey | Self::Palette => 1,
            Self::GreyAlpha => 2,
            Self::Rgb => 3,
            Self::Rgba => 4,
        }
    }

    /// Which band is the opacity.
    pub fn alpha(self) -> Option<usize> {
        matches!(self, Self::GreyAlpha | Self::Rgba).then(|| self.bands() - 1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

/// What gives pixels their colours.
#[derive(Clone, PartialEq, Eq)]
pub struct Colouring {
    pub mode: Mode,
    /// With the opacity of each entry.
    pub palette: Vec<Pixel>,
    /// In an image without opacity, the red, green and blue that stand for none.
    pub transparent: Option<[u8; 3]>,
}

impl From<Mode> for Colouring {
    fn from(mode: Mode) -> Self {
        Self { mode, palette: Vec::new(), transparent: None }
    }
}

impl Colouring {
    pub fn rgba(&self, pixel: Pixel) -> Pixel {
        let opaque =
            |rgb @ [r, g, b]: [u8; 3]| [r, g, b, 255 * u8::from(self.transparent != Some(rgb))];
        let [first, second, third, _] = pixel;
        match self.mode {
            Mode::Bilevel => opaque([255 * u8::from(first != 0); 3]),
            Mode::Grey => opaque([first; 3]),
            Mode::GreyAlpha => [first, first, first, second],
            Mode::Palette => self.palette.get(usize::from(first)).map_or([0, 0, 0, 255], |it| *it),
            Mode::Rgb => opaque([first, second, third]),
            Mode::Rgba => pixel,
        }
    }
}

#[derive(Clone)]
pub struct Picture {
    pub colouring: Colouring,
    pub size: Size,
    /// By rows, from the top.
    pub pixels: Vec<Pixel>,
}

impl Picture {
    /// Checks the memory limit first, and hears the other limits between rows.
    pub fn build(
        vm: &mut Vm,
        colouring: impl Into<Colouring>,
        size: Size,
        mut pixel_at: impl FnMut(usize, usize) -> Pixel,
    ) -> Result<Self> {
        /// So that a row counts as work even if it has one pixel, made of many.
        const ROW_WORK: usize = 1 << 10;
        let count = size.width.saturating_mul(size.height);
        vm.reserve(count, size_of::<Pixel>())?;
        let mut pixels = Vec::with_capacity(count);
        for y in 0..size.height.min(count) {
            pixels.extend((0..size.width).map(|x| pixel_at(x, y)));
            vm.spend(ROW_WORK + size.width * size_of::<Pixel>())?;
        }
        Ok(Self { colouring: colouring.into(), size, pixels })
    }

    pub fn map(
        &self,
        vm: &mut Vm,
        colouring: impl Into<Colouring>,
        change: impl Fn(Pixel) -> Pixel,
    ) -> Result<Self> {
        Self::build(vm, colouring, self.size, |x, y| change(self.at(x, y)))
    }

    pub fn mode(&self) -> Mode {
        self.colouring.mode
    }

    pub fn at(&self, x: usize, y: usize) -> Pixel {
        self.pixels[y * self.size.width + x]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Pixel]> {
        self.pixels.chunks_exact(self.size.width.max(1))
    }

    /// Its bands, pixel after pixel. Bilevel pixels are bits, and each row starts a byte.
    pub fn to_bytes(&self, vm: &mut Vm) -> Result<Vec<u8>> {
        let bands = self.mode().bands();
        vm.reserve(self.pixels.len(), bands)?;
        let mut bytes = Vec::with_capacity(self.pixels.len() * bands);
        for row in self.rows() {
            if self.mode() == Mode::Bilevel {
                let bit = |(at, pixel): (usize, &Pixel)| u8::from(pixel[0] != 0) << (7 - at);
                bytes
                    .extend(row.chunks(8).map(|byte| byte.iter().enumerate().map(bit).sum::<u8>()));
            } else {
                row.iter().for_each(|pixel| bytes.extend_from_slice(&pixel[..bands]));
            }
            vm.spend(size_of_val(row))?;
        }
        Ok(bytes)
    }

    /// The reverse of [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(vm: &mut Vm, mode: Mode, size: Size, bytes: &[u8]) -> Result<Self> {
        let stride = match mode {
            Mode::Bilevel => size.width.div_ceil(8),
            _ => size.width.saturating_mul(mode.bands()),
        };
        if bytes.len() < stride.saturating_mul(size.height) {
            return Err(Error::value("not enough image data"));
        }
        Self::build(vm, mode, size, |x, y| match mode {
            Mode::Bilevel => [255 * (bytes[y * stride + x / 8] >> (7 - x % 8) & 1); 4],
            _ => {
                let mut pixel = Pixel::default();
                let bands = &bytes[y * stride + x * mode.bands()..][..mode.bands()];
                pixel[..bands.len()].copy_from_slice(bands);
                pixel
            }
        })
    }
}

/// The nearest value that a band can have.
pub fn clip(n: impl Into<i64>) -> u8 {
    n.into().max(0).try_into().unwrap_or(u8::MAX)
}

/// `n / 255`, to the nearest.
pub fn scale_down(n: u32) -> u8 {
    clip((n + 127) / 255)
}
