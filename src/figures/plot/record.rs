//! Reads the dicts in which Python describes a figure.

use crate::draw::canvas::{Colour, Pattern, Point, Stroke, Style};
use crate::figures::arguments::{each, finite, floats, pair, text};
use crate::runtime::{Dict, Error, Id, Result, Value, Vm};

/// A typographic point, in pixels: a figure has 100 to the inch.
pub const PT: f64 = 100.0 / 72.0;

/// What can be read from a Python value.
pub trait Read: Sized {
    fn read(vm: &mut Vm, value: Value) -> Result<Self>;
}

pub struct Record<'v> {
    vm: &'v mut Vm,
    dict: Id<Dict>,
}

impl<'v> Record<'v> {
    pub fn of(vm: &'v mut Vm, value: Value) -> Result<Self> {
        Ok(Self { dict: vm.expect_dict(value)?, vm })
    }

    /// A key that is missing reads as `None`.
    pub fn get<T: Read>(&mut self, key: &str) -> Result<T> {
        let key = self.vm.new_str(key);
        let value = self.vm.dict_get(self.dict, key)?.unwrap_or(Value::None);
        T::read(self.vm, value)
    }

    /// A length in points, as pixels.
    pub fn length(&mut self, key: &str) -> Result<f64> {
        self.get(key).map(|Length(pixels)| pixels)
    }

    /// The value that goes with the word under `key`.
    pub fn choice<T: Copy>(&mut self, key: &str, choices: &[(&str, T)]) -> Result<T> {
        let word: String = self.get(key)?;
        let chosen = choices.iter().find(|(known, _)| *known == word);
        chosen.map(|it| it.1).ok_or_else(|| Error::value(format!("'{word}' is not a valid {key}")))
    }
}

/// Given in points, and kept in pixels.
#[derive(Clone, Copy)]
pub struct Length(pub f64);

/// A coordinate. One that is not finite is left out of the picture.
#[derive(Clone, Copy)]
pub struct Datum(pub f64);

pub struct Bytes(pub Vec<u8>);

macro_rules! reads {
    ($($type:ty: |$vm:ident, $value:ident| $read:expr;)*) => {$(
        impl Read for $type {
            fn read($vm: &mut Vm, $value: Value) -> Result<Self> {
                $read
            }
        }
    )*};
}

reads! {
    bool: |vm, value| vm.truth(value);
    f64: |vm, value| finite(vm, value);
    u32: |vm, value| vm.expect_int(value).map(|it| it.clamp(0, u32::MAX.into()) as u32);
    Length: |vm, value| finite(vm, value).map(|points| Length(points.clamp(0.0, 2000.0) * PT));
    Datum: |vm, value| vm.expect_float(value).map(Datum);
    Point: |vm, value| pair(vm, value);
    String: |vm, value| text(vm, value).map(str::to_owned);
    Bytes: |vm, value| vm.expect_bytes(value).map(|bytes| Bytes(bytes.to_vec()));
    Colour: |vm, value| floats(vm, value).map(|it| it.map(|level| (level * 255.0).round() as u8).into());
}

impl<T: Read> Read for Option<T> {
    fn read(vm: &mut Vm, value: Value) -> Result<Self> {
        (!value.is_none()).then(|| T::read(vm, value)).transpose()
    }
}

impl<T: Read> Read for Vec<T> {
    fn read(vm: &mut Vm, value: Value) -> Result<Self> {
        if value.is_none() { Ok(Vec::new()) } else { each(vm, value, T::read) }
    }
}

impl<T: Read, const N: usize> Read for [T; N] {
    fn read(vm: &mut Vm, value: Value) -> Result<Self> {
        Vec::read(vm, value)?.try_into().map_err(|_| Error::value(format!("expected {N} values")))
    }
}

impl Read for Stroke {
    fn read(vm: &mut Vm, value: Value) -> Result<Self> {
        let mut it = Record::of(vm, value)?;
        let patterns = [
            ("-", Pattern::Round),
            ("edge", Pattern::Sharp),
            ("--", Pattern::Dashed(&[3.7, 1.6])),
            ("-.", Pattern::Dashed(&[6.4, 1.6, 1.0, 1.6])),
            (":", Pattern::Dashed(&[1.0, 1.65])),
        ];
        let pattern = it.choice("linestyle", &patterns)?;
        Ok(Self { colour: it.get("color")?, width: it.length("linewidth")?, pattern })
    }
}

impl Read for Style {
    fn read(vm: &mut Vm, value: Value) -> Result<Self> {
        let mut it = Record::of(vm, value)?;
        Ok(Self { fill: it.get("fill")?, outline: it.get("outline")? })
    }
}
