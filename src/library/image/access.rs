//! Reading and writing pixels one by one, which is what pupils' loops do.

use std::rc::Rc;

use super::picture::{Mode, Picture, Pixel, Size, clip};
use crate::runtime::{
    Args, Error, Heap, Native, NativeClass, Number, Param, Property, Result, State, Tracer, Value,
    Vm, position_or_beyond,
};

const PLACE: &[Param] = &[Param::required("xy")];
const PLACE_AND_COLOUR: &[Param] = &[Param::required("xy"), Param::required("value")];

/// The base of `Image`.
pub static PIXELS: NativeClass = NativeClass {
    module: "PIL.Image",
    methods: &[&[
        Native::method("getpixel", PLACE, |vm, args| get(vm, args[0], args[1]))
            .worded_as_method_of("Image")
            .quick(|heap, args| {
                let &[image, place] = args else { return None };
                let picture = heap.state::<Pixels>(image)?.open()?;
                let pixel = picture.pixels[offset(picture.size, plain_place(heap, place)?)?];
                Some(to_value(heap, picture.mode(), pixel))
            })
            .doc("Renvoie la couleur du pixel (x, y) ; (0, 0) est en haut à gauche.", ""),
        Native::method("putpixel", PLACE_AND_COLOUR, |vm, args| {
            let place = place(vm, args[1], Vm::expect_int)?;
            put(vm, args[0], place, args[2])
        })
        .worded_as_method_of("Image")
        .quick(|heap, args| {
            let &[image, place, colour] = args else { return None };
            let picture = heap.state::<Pixels>(image)?.open()?;
            let at = offset(picture.size, plain_place(heap, place)?)?;
            let pixel = plain_colour(heap, picture.mode(), colour)?;
            Rc::get_mut(&mut heap.state_mut::<Pixels>(image)?.picture)?.pixels[at] = pixel;
            Some(Value::None)
        })
        .doc("Donne une couleur au pixel (x, y).", ""),
        Native::method("load", &[], |vm, args| view(vm, &PIXEL_ACCESS, args[0]))
            .doc("Renvoie les pixels, à lire et à modifier par pixels[x, y].", ""),
        Native::method("close", &[], |vm, args| {
            let pixels = vm.expect_state_mut::<Pixels>(args[0])?;
            (Rc::make_mut(&mut pixels.picture).pixels, pixels.is_closed) = (Vec::new(), true);
            Ok(Value::None)
        })
        .doc("Libère la mémoire de l'image.", ""),
    ]],
    properties: &[
        Property::new("width", |vm, this| Ok(size(vm, this)?.width.into())),
        Property::new("height", |vm, this| Ok(size(vm, this)?.height.into())),
        Property::new("size", |vm, this| {
            let Size { width, height } = size(vm, this)?;
            Ok(vm.new_tuple(&[width.into(), height.into()]))
        }),
        Property::new("mode", |vm, this| {
            let mode = vm.expect_state::<Pixels>(this)?.picture.mode();
            Ok(vm.new_str(mode.name()))
        }),
    ],
    absent: &[
        "_getexif",
        "alpha_composite",
        "draft",
        "effect_spread",
        "entropy",
        "filter",
        "frombytes",
        "getbbox",
        "getcolors",
        "getexif",
        "info",
        "palette",
        "quantize",
        "reduce",
        "seek",
        "tell",
        "transform",
        "verify",
    ],
    ..NativeClass::new("Image")
};

/// What `load` returns.
static PIXEL_ACCESS: NativeClass = NativeClass {
    methods: &[&[
        Native::method("__getitem__", PLACE, |vm, args| get(vm, viewed(vm, args)?, args[1])),
        Native::method("__setitem__", PLACE_AND_COLOUR, |vm, args| {
            let place = place(vm, args[1], truncated)?;
            put(vm, viewed(vm, args)?, place, args[2])
        }),
    ]],
    ..NativeClass::new("PixelAccess")
};

/// What `getdata` returns.
pub static SEQUENCE: NativeClass = NativeClass {
    methods: &[&[
        Native::method("__len__", &[], |vm, args| {
            Ok(picture(vm, viewed(vm, args)?)?.pixels.len().into())
        }),
        Native::method("__getitem__", &[Param::required("index")], |vm, args| {
            let (index, picture) = (vm.expect_int(args[1])?, picture(vm, viewed(vm, args)?)?);
            let line = Size { width: picture.pixels.len(), height: 1 };
            let at = offset(line, [index, 0]).ok_or_else(|| Error::index(OUT_OF_RANGE))?;
            Ok(vm.build(|heap| to_value(heap, picture.mode(), picture.pixels[at])))
        }),
    ]],
    ..NativeClass::new("ImagingCore")
};

const OUT_OF_RANGE: &str = "image index out of range";

pub struct Pixels {
    /// Shared only while an operation reads it.
    pub picture: Rc<Picture>,
    is_closed: bool,
}

impl Pixels {
    fn open(&self) -> Option<&Rc<Picture>> {
        (!self.is_closed).then_some(&self.picture)
    }
}

impl State for Pixels {
    fn trace(&self, _: &mut Tracer) {}

    fn bytes(&self) -> usize {
        size_of_val(&*self.picture.pixels) + size_of_val(&*self.picture.colouring.palette)
    }
}

struct View(Value);

impl State for View {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.0);
    }
}

pub fn view(vm: &mut Vm, class: &'static NativeClass, image: Value) -> Result {
    picture(vm, image).map(|_| vm.new_object(class, View(image)))
}

fn viewed(heap: &Heap, args: &Args) -> Result {
    Ok(heap.expect_state::<View>(args[0])?.0)
}

pub fn new_pixels(vm: &mut Vm, picture: Picture) -> Value {
    vm.new_object(&PIXELS, Pixels { picture: picture.into(), is_closed: false })
}

pub fn picture(heap: &Heap, image: Value) -> Result<Rc<Picture>> {
    let pixels = heap.state::<Pixels>(image).ok_or_else(|| heap.wrong_type("an image", image))?;
    pixels.open().cloned().ok_or_else(|| Error::value("Operation on closed image"))
}

pub fn picture_mut(vm: &mut Vm, image: Value) -> Result<&mut Picture> {
    picture(vm, image)?;
    Ok(Rc::make_mut(&mut vm.expect_state_mut::<Pixels>(image)?.picture))
}

fn size(heap: &Heap, image: Value) -> Result<Size> {
    Ok(heap.expect_state::<Pixels>(image)?.picture.size)
}

fn get(vm: &mut Vm, image: Value, xy: Value) -> Result {
    let (place, picture) = (place(vm, xy, truncated)?, picture(vm, image)?);
    let at = offset(picture.size, place).ok_or_else(|| outside(picture.size, place))?;
    Ok(vm.build(|heap| to_value(heap, picture.mode(), picture.pixels[at])))
}

fn put(vm: &mut Vm, image: Value, place: [i64; 2], colour: Value) -> Result {
    let pixel = to_pixel(vm, image, colour)?;
    let picture = picture_mut(vm, image)?;
    let at = offset(picture.size, place).ok_or_else(|| outside(picture.size, place))?;
    picture.pixels[at] = pixel;
    Ok(Value::None)
}

/// A negative coordinate counts from the other edge.
fn offset(size: Size, [x, y]: [i64; 2]) -> Option<usize> {
    let within = |n: i64, length: usize| {
        Some(position_or_beyond(if n < 0 { n + length as i64 } else { n })).filter(|&n| n < length)
    };
    let (x, y) = (within(x, size.width)?, within(y, size.height)?);
    Some(y * size.width + x)
}

#[cold]
fn outside(Size { width, height }: Size, [x, y]: [i64; 2]) -> Error {
    Error::index(OUT_OF_RANGE).with_hint(format!(
        "le pixel ({x}, {y}) est hors de l'image : il faut x < {width} (sa largeur) \
         et y < {height} (sa hauteur)."
    ))
}

fn plain_place(heap: &Heap, xy: Value) -> Option<[i64; 2]> {
    let &[Value::Int(x), Value::Int(y)] = heap.items(xy)? else { return None };
    Some([x, y])
}

fn place(vm: &mut Vm, xy: Value, read: fn(&mut Vm, Value) -> Result<i64>) -> Result<[i64; 2]> {
    let Some(&[x, y]) = vm.items(vm.unwrapped(xy)) else {
        return Err(Error::type_error("argument must be sequence of length 2").with_hint(
            "un pixel se désigne par un couple : image.getpixel((x, y)), pixels[x, y].",
        ));
    };
    vm.pin(y);
    Ok([read(vm, x)?, read(vm, y)?])
}

fn truncated(vm: &mut Vm, coordinate: Value) -> Result<i64> {
    match vm.as_number(coordinate) {
        Some(Number::Float(x)) => Ok(x as i64),
        _ => vm.expect_int(coordinate),
    }
}

fn to_value(heap: &mut Heap, mode: Mode, pixel: Pixel) -> Value {
    let bands = pixel.map(|band| Value::Int(band.into()));
    match mode.bands() {
        1 => bands[0],
        count => Value::Tuple(heap.add_tuple(&bands[..count])),
    }
}

/// A colour with one small integer for each band.
fn plain_colour(heap: &Heap, mode: Mode, colour: Value) -> Option<Pixel> {
    let bands = match colour {
        Value::Tuple(_) => heap.items(colour)?,
        _ => std::slice::from_ref(&colour),
    };
    let mut pixel = Pixel::default();
    for (place, band) in pixel.iter_mut().zip(bands) {
        *place = clip(band.small_int()?);
    }
    (bands.len() == mode.bands()).then_some(pixel)
}

/// The pixel that has this colour in this image, whose palette may grow for it.
pub fn to_pixel(vm: &mut Vm, image: Value, colour: Value) -> Result<Pixel> {
    let mode = picture(vm, image)?.mode();
    if mode != Mode::Palette || !matches!(vm.items(colour), Some([_, _, _] | [_, _, _, _])) {
        return ink(vm, mode, colour);
    }
    let bands = vm.collect(colour).map(|bands| vm.new_tuple_from(bands))?;
    let entry = ink(vm, Mode::Rgba, bands)?;
    let palette = &mut picture_mut(vm, image)?.colouring.palette;
    let index = palette.iter().position(|known| known[..3] == entry[..3]).unwrap_or(palette.len());
    let too_many = |_| Error::value("cannot allocate more than 256 colors");
    let pixel = [u8::try_from(index).map_err(too_many)?; 4];
    palette.extend((index == palette.len()).then_some(entry));
    Ok(pixel)
}

fn ink(vm: &mut Vm, mode: Mode, colour: Value) -> Result<Pixel> {
    if let Some(pixel) = plain_colour(vm, mode, colour) {
        return Ok(pixel);
    }
    let bands = match vm.unwrapped(colour) {
        tuple @ Value::Tuple(_) => vm.items(tuple).unwrap_or_default().to_vec(),
        other => vec![other],
    };
    let is_integer = |value| matches!(vm.as_number(value), Some(Number::Int(_) | Number::Big(_)));
    let complaint = match (mode.bands(), &*bands) {
        (1, &[level]) if is_integer(level) => return Ok([clip(vm.expect_int(level)?); 4]),
        (_, &[packed]) if is_integer(packed) => {
            let [r, g, b, a, ..] = vm.expect_int(packed)?.to_le_bytes();
            return Ok(if mode == Mode::GreyAlpha { [r, a, 0, 0] } else { [r, g, b, a] });
        }
        (2, [_, _]) | (3 | 4, [_, _, _] | [_, _, _, _]) => {
            let mut pixel = [255; 4];
            for (place, band) in pixel.iter_mut().zip(bands) {
                *place = clip(vm.expect_int(band).map_err(|error| error.with_hint(WHOLE_LEVELS))?);
            }
            return Ok(pixel);
        }
        (1, _) => "color must be int or single-element tuple",
        (_, [_]) => "color must be int or tuple",
        (2, _) => "color must be int, or tuple of one or two elements",
        _ => "color must be int, or tuple of one, three or four elements",
    };
    let expected = match mode {
        Mode::Rgb => "un tuple (rouge, vert, bleu)",
        Mode::Rgba => "un tuple (rouge, vert, bleu, opacité)",
        Mode::GreyAlpha => "un tuple (gris, opacité)",
        Mode::Bilevel | Mode::Grey | Mode::Palette => "un seul entier",
    };
    let hint = format!("dans une image de mode {}, une couleur est {expected}.", mode.name());
    Err(Error::type_error(complaint).with_hint(hint))
}

const WHOLE_LEVELS: &str = "les composantes d'une couleur sont des entiers de 0 à 255 : \
                            divisez avec //, ou arrondissez avec round.";
