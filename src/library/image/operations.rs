//! The operations on whole images, as the Python part calls them. Those that make an image return
//! bare pixels, to which `wrap` gives a class.

use super::access::{self, Pixels, new_pixels, picture, picture_mut, to_pixel};
use super::compose::{self, Mask};
use super::convert::{self, Dither};
use super::picture::{Mode, Picture, Pixel, Size, clip};
use super::resize::{self, Filter};
use crate::draw::canvas::{Canvas, Colour, Raster};
use crate::runtime::{Args, Error, Native, Param, Result, Value, Vm, natural_size};

macro_rules! natives {
    ($($name:ident($($parameter:ident),*)),* $(,)?) => {
        [$(Native::function(
            stringify!($name),
            &[$(Param::required(stringify!($parameter))),*],
            $name,
        )),*]
    };
}
pub(super) use natives;

pub static FUNCTIONS: [Native; 20] = natives![
    wrap(class, pixels),
    replace(image, pixels),
    new(mode, size, colour),
    named_colour(name, mode),
    from_bytes(mode, size, bytes),
    to_bytes(image),
    sequence(image),
    put_data(image, items),
    palette(image),
    put_palette(image, bytes),
    convert(image, mode, dithers),
    resize(image, size, filter),
    remap(image, size, matrix, fill),
    paste(image, source, left, top, mask),
    blend(first, second, share),
    band(image, index),
    merge(mode, bands),
    point(image, table, mode),
    histogram(image),
    show(image),
];

fn mode(vm: &Vm, name: Value) -> Result<Mode> {
    Mode::parse(vm.str(vm.expect_str(name)?))
}

fn size(vm: &mut Vm, pair: Value) -> Result<Size> {
    let [width, height] = vm.collect(pair)?[..] else {
        return Err(Error::value("Size must be a sequence of length 2"));
    };
    let mut length = |value| {
        let hint = "la taille d'une image est un couple d'entiers : divisez avec //.";
        let length = vm.expect_int(value).map_err(|error| error.with_hint(hint))?;
        if length > i32::MAX.into() {
            return Err(Error::overflow("signed integer is greater than maximum"));
        }
        natural_size(length).ok_or_else(|| Error::value("Width and height must be >= 0"))
    };
    Ok(Size { width: length(width)?, height: length(height)? })
}

fn wrap(vm: &mut Vm, args: &Args) -> Result {
    let Value::Class(class) = args[0] else { return Err(vm.wrong_type("a class", args[0])) };
    vm.expect_state::<Pixels>(args[1])?;
    let pixels = vm.unwrapped(args[1]);
    Ok(vm.new_bare_instance(class, pixels))
}

fn replace(vm: &mut Vm, args: &Args) -> Result {
    let new = picture(vm, args[1])?;
    vm.expect_state_mut::<Pixels>(args[0])?.picture = new;
    Ok(Value::None)
}

fn new(vm: &mut Vm, args: &Args) -> Result {
    let (mode, size) = (mode(vm, args[0])?, size(vm, args[1])?);
    let picture = Picture::build(vm, mode, size, |_, _| Pixel::default())?;
    let image = new_pixels(vm, picture);
    let colour = to_pixel(vm, image, args[2])?;
    picture_mut(vm, image)?.pixels.fill(colour);
    Ok(image)
}

fn named_colour(vm: &mut Vm, args: &Args) -> Result {
    let Some(colour) = Colour::parse(vm.str(vm.expect_str(args[0])?)) else {
        return Err(Error::value(format!("unknown color specifier: {}", vm.repr(args[0])?))
            .with_hint("une couleur a un nom anglais (\"red\"), ou s'écrit \"#ff0000\"."));
    };
    let (rgba, grey) = (colour.channels(), convert::grey(colour.channels()));
    let bands = match mode(vm, args[1])? {
        Mode::Bilevel | Mode::Grey => &[grey][..],
        Mode::GreyAlpha => &[grey, colour.a],
        Mode::Palette | Mode::Rgb => &rgba[..3],
        Mode::Rgba => &rgba,
    };
    Ok(vm.new_tuple_from(bands.iter().map(|&band| Value::Int(band.into())).collect()))
}

fn from_bytes(vm: &mut Vm, args: &Args) -> Result {
    let (mode, size) = (mode(vm, args[0])?, size(vm, args[1])?);
    let bytes = vm.expect_bytes(args[2])?.to_vec();
    Picture::from_bytes(vm, mode, size, &bytes).map(|it| new_pixels(vm, it))
}

fn to_bytes(vm: &mut Vm, args: &Args) -> Result {
    picture(vm, args[0])?.to_bytes(vm).map(|bytes| vm.new_bytes(bytes))
}

fn sequence(vm: &mut Vm, args: &Args) -> Result {
    access::view(vm, &access::SEQUENCE, args[0])
}

fn put_data(vm: &mut Vm, args: &Args) -> Result {
    let (image, mode, mut at) = (args[0], picture(vm, args[0])?.mode(), 0);
    vm.for_each(args[1], |vm, colour| {
        let pixel = match mode.bands() {
            1 if vm.items(colour).is_some() => {
                return Err(Error::type_error("sequence must be flattened"));
            }
            1 => [clip(vm.expect_float(colour)? as i64); 4],
            _ => to_pixel(vm, image, colour)?,
        };
        if let Some(place) = picture_mut(vm, image)?.pixels.get_mut(at) {
            *place = pixel;
        }
        at += 1;
        Ok(())
    })?;
    Ok(Value::None)
}

fn palette(vm: &mut Vm, args: &Args) -> Result {
    let picture = picture(vm, args[0])?;
    let bands = picture.colouring.palette.iter().flat_map(|entry| &entry[..3]);
    Ok(vm.new_list(bands.map(|&band| Value::Int(band.into())).collect()))
}

fn put_palette(vm: &mut Vm, args: &Args) -> Result {
    let (entries, _) = vm.expect_bytes(args[1])?.as_chunks();
    if entries.len() > 256 {
        return Err(Error::value("invalid palette size"));
    }
    let palette = entries.iter().map(|&[r, g, b]| [r, g, b, 255]).collect();
    let colouring = &mut picture_mut(vm, args[0])?.colouring;
    if !matches!(colouring.mode, Mode::Grey | Mode::Palette) {
        return Err(Error::value("illegal image mode"));
    }
    (colouring.mode, colouring.palette) = (Mode::Palette, palette);
    Ok(Value::None)
}

fn convert(vm: &mut Vm, args: &Args) -> Result {
    let dither = if vm.truth(args[2])? { Dither::FloydSteinberg } else { Dither::Threshold };
    let (picture, mode) = (picture(vm, args[0])?, mode(vm, args[1])?);
    convert::convert(vm, &picture, mode, dither).map(|it| new_pixels(vm, it))
}

fn resize(vm: &mut Vm, args: &Args) -> Result {
    let (size, filter) = (size(vm, args[1])?, Filter::numbered(vm.expect_int(args[2])?)?);
    let picture = picture(vm, args[0])?;
    resize::resize(vm, &picture, size, filter).map(|it| new_pixels(vm, it))
}

fn remap(vm: &mut Vm, args: &Args) -> Result {
    let (size, mut matrix) = (size(vm, args[1])?, [0.0; 6]);
    for (place, number) in matrix.iter_mut().zip(vm.collect(args[2])?) {
        *place = vm.expect_float(number)?;
    }
    let (fill, picture) = (to_pixel(vm, args[0], args[3])?, picture(vm, args[0])?);
    compose::remap(vm, &picture, size, matrix, fill).map(|it| new_pixels(vm, it))
}

fn paste(vm: &mut Vm, args: &Args) -> Result {
    let corner = [vm.expect_int(args[2])?, vm.expect_int(args[3])?];
    let source = picture(vm, args[1])?;
    let mask = args.given(4).map(|mask| picture(vm, mask)).transpose()?;
    if mask.as_ref().is_some_and(|mask| mask.size != source.size) {
        return Err(compose::mismatch());
    }
    vm.spend(size_of_val(&*source.pixels))?;
    let mask = mask.as_deref().map(Mask::new).transpose()?;
    compose::paste(picture_mut(vm, args[0])?, &source, corner, mask);
    Ok(Value::None)
}

fn blend(vm: &mut Vm, args: &Args) -> Result {
    let share = vm.expect_float(args[2])? as f32;
    let (first, second) = (picture(vm, args[0])?, picture(vm, args[1])?);
    compose::blend(vm, &first, &second, share).map(|it| new_pixels(vm, it))
}

fn band(vm: &mut Vm, args: &Args) -> Result {
    let (index, picture) = (vm.expect_int(args[1])?, picture(vm, args[0])?);
    let index = natural_size(index).filter(|&index| index < picture.mode().bands());
    let index = index.ok_or_else(|| Error::value("band index out of range"))?;
    let colouring = match picture.mode().bands() {
        1 => picture.colouring.clone(),
        _ => Mode::Grey.into(),
    };
    picture.map(vm, colouring, |pixel| [pixel[index]; 4]).map(|it| new_pixels(vm, it))
}

fn merge(vm: &mut Vm, args: &Args) -> Result {
    let (mode, bands) = (mode(vm, args[0])?, vm.collect(args[1])?);
    let bands = bands.iter().map(|&band| picture(vm, band)).collect::<Result<Vec<_>>>()?;
    let size = match &*bands {
        [first, ..] if bands.len() == mode.bands() => first.size,
        _ => return Err(Error::value("wrong number of bands")),
    };
    if bands.iter().any(|band| band.mode() != Mode::Grey) {
        return Err(Error::value("mode mismatch"));
    }
    if bands.iter().any(|band| band.size != size) {
        return Err(Error::value("size mismatch"));
    }
    let merged = |x, y| std::array::from_fn(|at| bands.get(at).map_or(0, |band| band.at(x, y)[0]));
    Picture::build(vm, mode, size, merged).map(|it| new_pixels(vm, it))
}

/// The table has 256 levels for each band.
fn point(vm: &mut Vm, args: &Args) -> Result {
    let levels = vm.collect(args[1])?.into_iter().map(|level| vm.expect_int(level).map(clip));
    let table = levels.collect::<Result<Vec<_>>>()?;
    let (picture, mode) = (picture(vm, args[0])?, mode(vm, args[2])?);
    if mode != picture.mode() && mode.bands().max(picture.mode().bands()) > 1 {
        return Err(Error::value("point operation not supported for this mode"));
    }
    if table.len() != 256 * mode.bands() {
        return Err(Error::value("wrong number of lut entries"));
    }
    let colouring = if mode == picture.mode() { picture.colouring.clone() } else { mode.into() };
    let level =
        |pixel: Pixel, band: usize| table.get(256 * band + usize::from(pixel[band])).copied();
    let change = |pixel| std::array::from_fn(|band| level(pixel, band).unwrap_or(0));
    picture.map(vm, colouring, change).map(|it| new_pixels(vm, it))
}

fn histogram(vm: &mut Vm, args: &Args) -> Result {
    let picture = picture(vm, args[0])?;
    let mut counts = vec![[0_usize; 256]; picture.mode().bands()];
    for row in picture.rows() {
        for (band, counts) in counts.iter_mut().enumerate() {
            row.iter().for_each(|pixel| counts[usize::from(pixel[band])] += 1);
        }
        vm.spend(size_of_val(row))?;
    }
    Ok(vm.new_list(counts.as_flattened().iter().map(|&count| count.into()).collect()))
}

fn show(vm: &mut Vm, args: &Args) -> Result {
    let picture = picture(vm, args[0])?;
    let Picture { size, pixels, .. } =
        picture.map(vm, Mode::Rgba, |it| picture.colouring.rgba(it))?;
    match Raster::new(size.width as u32, size.height as u32, pixels.into_flattened()) {
        Some(raster) => crate::figures::show(vm, Canvas::of_raster(raster)).map(|()| Value::None),
        None => Err(Error::value("cannot write empty image")),
    }
}
