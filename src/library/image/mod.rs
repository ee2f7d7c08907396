//! `PIL.Image`, with Pillow's results. Pixels are handled here; its Python part reads the arguments.

mod access;
mod compose;
mod convert;
mod file;
mod jpeg;
mod operations;
mod picture;
mod png;
mod resize;

use crate::runtime::{NativeModule, Package};

pub static PACKAGE: Package = Package { modules: &[&PIL, &IMAGE, &IMAGING], ..Package::EMPTY };

static PIL: NativeModule = NativeModule {
    source: Some(include_str!("pil.py")),
    absent: &[
        "ExifTags",
        "ImageChops",
        "ImageColor",
        "ImageDraw",
        "ImageEnhance",
        "ImageFile",
        "ImageFilter",
        "ImageFont",
        "ImageGrab",
        "ImageMath",
        "ImageOps",
        "ImageSequence",
        "ImageStat",
        "ImageTk",
        "__version__",
    ],
    ..NativeModule::new("PIL")
};

static IMAGE: NativeModule = NativeModule {
    source: Some(include_str!("image.py")),
    absent: &[
        "ADAPTIVE",
        "AFFINE",
        "Exif",
        "Palette",
        "Transform",
        "alpha_composite",
        "effect_mandelbrot",
        "effect_noise",
        "fromarray",
        "frombuffer",
        "linear_gradient",
        "radial_gradient",
    ],
    ..NativeModule::new("PIL.Image")
};

static IMAGING: NativeModule = NativeModule {
    functions: &[&operations::FUNCTIONS, &file::FUNCTIONS],
    classes: &[&access::PIXELS],
    ..NativeModule::new("_imaging")
};
