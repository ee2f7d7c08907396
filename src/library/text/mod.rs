//! Text: `str`, `bytes`, the three ways of formatting, and the module `string`.

pub mod arguments;
mod bytes;
pub mod codec;
pub mod format;
mod module;
mod string;
pub mod unicode;

use crate::runtime::{
    Args, Error, Heap, Native, Package, Param, Result, Value, Vm, escape_non_ascii,
};

pub use bytes::to_bytes;

pub static PACKAGE: Package = Package {
    functions: &[FUNCTIONS],
    classes: &[&string::STR, &bytes::BYTES, &bytes::BYTEARRAY],
    modules: &[&module::STRING],
    ..Package::EMPTY
};

const FUNCTIONS: &[Native] = &[
    Native::function("ascii", &[Param::required("obj")], |vm, args| {
        ascii(vm, args[0]).map(|text| vm.new_string(text))
    })
    .by_position(),
    Native::function("chr", &[Param::required("i")], chr)
        .by_position()
        .doc("Renvoie le caractère qui porte ce numéro Unicode.", ">>> chr(233)\n'é'")
        .quick(quick_chr),
    Native::function("format", &[Param::required("value"), Param::optional("format_spec")], format)
        .by_position(),
    Native::function("ord", &[Param::required("c")], ord)
        .by_position()
        .doc("Renvoie le numéro Unicode d'un caractère.", ">>> ord(\"A\")\n65")
        .quick(quick_ord),
];

/// `ascii(value)`
fn ascii(vm: &mut Vm, value: Value) -> Result<String> {
    let text = vm.repr(value)?;
    vm.check_room(3 * text.len())?;
    Ok(escape_non_ascii(&text))
}

#[inline]
fn push_repeated(text: &mut String, c: char, count: usize) {
    (0..count).for_each(|_| text.push(c));
}

fn format(vm: &mut Vm, args: &Args) -> Result {
    if let Some(spec) = args.get(1) {
        arguments::str_argument(vm, spec, "format() argument 2")?;
    }
    vm.format(args[0], args.get(1))
}

/// The character at a code point; `None` if Unicode stops before it.
fn character(code: Value) -> Result<Option<char>> {
    match code.small_int().and_then(|code| u32::try_from(code).ok()) {
        Some(0xD800..=0xDFFF) => Err(Error::unsupported("les demi-caractères, de U+D800 à U+DFFF")),
        code => Ok(code.and_then(char::from_u32)),
    }
}

fn chr(vm: &mut Vm, args: &Args) -> Result {
    let c = character(vm.expect_index(args[0])?)?;
    Ok(vm.new_char(c.ok_or_else(|| Error::value("chr() arg not in range(0x110000)"))?))
}

fn quick_chr(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[Value::Int(code)] = args else { return None };
    Some(Value::Str(heap.add_char(char::from_u32(code.try_into().ok()?)?)))
}

fn ord(vm: &mut Vm, args: &Args) -> Result {
    let message = match vm.unwrapped(args[0]) {
        bytes if let Some(&[byte]) = vm.bytes_of(bytes) => return Ok(Value::Int(byte.into())),
        text if let Some(code) = code_point(vm, text) => return Ok(code),
        text @ (Value::Str(_) | Value::Bytes(_)) => {
            format!("ord() expected a character, but string of length {} found", vm.len(text)?)
        }
        _ => format!("ord() expected string of length 1, but {} found", vm.type_name(args[0])),
    };
    Err(Error::type_error(message))
}

fn quick_ord(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[text] = args else { return None };
    code_point(heap, text)
}

fn code_point(heap: &Heap, text: Value) -> Option<Value> {
    arguments::single_char(heap, text).map(|c| Value::Int(u32::from(c).into()))
}
