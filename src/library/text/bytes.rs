//! `bytes`, as far as encodings and hexadecimal need it.

use super::arguments::{codec_arguments, single_char, str_argument, str_id};
use super::string::{decoded, encoded};
use crate::library::special;
use crate::runtime::{
    Args, ClassId, Error, Heap, Native, NativeClass, Param, Result, Value, Vm, natural_size,
};

pub static BYTES: NativeClass = NativeClass {
    constructor: Some(Native::function(
        "bytes",
        &[Param::optional("source"), Param::optional("encoding"), Param::optional("errors")],
        construct,
    )),
    methods: &[
        &[
            Native::method(
                "decode",
                &[Param::optional("encoding"), Param::optional("errors")],
                |vm, args| {
                    let codec = codec_arguments(vm, args, "decode")?;
                    decoded(vm, args[0], &codec)
                },
            )
            .by_name(),
            Native::method("hex", &[Param::optional("sep"), Param::optional("bytes_per_sep")], hex),
            Native::class_method("fromhex", &[Param::required("string")], from_hex),
            Native::method("__mod__", &[Param::required("value")], |_, _| {
                Err(Error::unsupported("l'opérateur % des bytes"))
            }),
        ],
        special::methods!(BYTES),
    ],
    absent: &[
        "capitalize",
        "center",
        "count",
        "endswith",
        "expandtabs",
        "find",
        "index",
        "isalnum",
        "isalpha",
        "isascii",
        "isdigit",
        "islower",
        "isspace",
        "istitle",
        "isupper",
        "join",
        "ljust",
        "lower",
        "lstrip",
        "maketrans",
        "partition",
        "removeprefix",
        "removesuffix",
        "replace",
        "rfind",
        "rindex",
        "rjust",
        "rpartition",
        "rsplit",
        "rstrip",
        "split",
        "splitlines",
        "startswith",
        "strip",
        "swapcase",
        "title",
        "translate",
        "upper",
        "zfill",
    ],
    ..NativeClass::core("bytes", ClassId::BYTES)
};

pub fn as_bytes(heap: &Heap, value: Value) -> Option<&[u8]> {
    match heap.unwrapped(value) {
        Value::Bytes(id) => Some(&heap[id].0),
        _ => None,
    }
}

/// The bytes that an iterable of integers stands for.
pub fn to_bytes(vm: &mut Vm, source: Value) -> Result<Vec<u8>> {
    if vm.as_str(source).is_some() || !vm.is_iterable(source) {
        return Err(Error::type_error(format!(
            "cannot convert '{}' object to bytes",
            vm.type_name(source)
        )));
    }
    let mut bytes = Vec::new();
    vm.for_each(source, |vm, item| {
        let byte = vm.expect_index(item)?.small_int().and_then(|byte| u8::try_from(byte).ok());
        bytes.push(byte.ok_or_else(|| Error::value("bytes must be in range(0, 256)"))?);
        vm.check_room(bytes.len())
    })?;
    Ok(bytes)
}

fn construct(vm: &mut Vm, args: &Args) -> Result {
    let codec = codec_arguments(vm, args, "bytes")?;
    let refuse = |message| Err(Error::type_error(message));
    let bytes = match (args.get(0), args.get(1), args.get(2)) {
        (Some(source), encoding, _) if let Some(text) = str_id(vm, source) => {
            return if encoding.is_some() {
                encoded(vm, text, &codec)
            } else {
                refuse("string argument without an encoding")
            };
        }
        (_, Some(_), _) => return refuse("encoding without a string argument"),
        (_, _, Some(_)) => return refuse("errors without a string argument"),
        (None, ..) => Vec::new(),
        (Some(source), ..) if let Some(bytes) = vm.call_special(source, "__bytes__", &[])? => {
            return Ok(bytes);
        }
        (Some(source), ..) => match vm.try_index(source)? {
            Some(count) => zeros(vm, count)?,
            None => to_bytes(vm, source)?,
        },
    };
    Ok(vm.new_bytes(bytes))
}

fn zeros(vm: &mut Vm, count: Value) -> Result<Vec<u8>> {
    let count = count
        .small_int()
        .ok_or_else(|| Error::overflow("cannot fit 'int' into an index-sized integer"))?;
    let count = natural_size(count).ok_or_else(|| Error::value("negative count"))?;
    vm.check_room(count)?;
    Ok(vec![0; count])
}

fn hex(vm: &mut Vm, args: &Args) -> Result {
    let group = args.get(2).map_or(Ok(1), |group| vm.expect_int(group))?;
    let separator = args.get(1).map(|separator| hex_separator(vm, separator)).transpose()?;
    let count = vm.len(vm.unwrapped(args[0]))?;
    vm.check_room(3 * count)?;
    let bytes = as_bytes(vm, args[0]).ok_or_else(|| vm.wrong_type("bytes", args[0]))?;
    let mut text = String::with_capacity(2 * count);
    for (index, &byte) in bytes.iter().enumerate() {
        // Groups are counted from the right, unless their size is negative.
        let rank = if group < 0 { index } else { count - index };
        text.extend(
            separator.filter(|_| index > 0 && (rank as u64).is_multiple_of(group.unsigned_abs())),
        );
        text.extend(
            [byte >> 4, byte & 15]
                .into_iter()
                .filter_map(|digit| char::from_digit(digit.into(), 16)),
        );
    }
    Ok(vm.new_string(text))
}

fn hex_separator(vm: &mut Vm, separator: Value) -> Result<char> {
    if vm.len(separator)? != 1 {
        return Err(Error::value("sep must be length 1."));
    }
    match single_char(vm, separator)
        .or_else(|| as_bytes(vm, separator).map(|bytes| bytes[0].into()))
    {
        Some(c) if c.is_ascii() => Ok(c),
        Some(_) => Err(Error::value("sep must be ASCII.")),
        None => Err(Error::type_error("sep must be str or bytes.")),
    }
}

fn from_hex(vm: &mut Vm, args: &Args) -> Result {
    let id = str_argument(vm, args[1], "fromhex() argument")?;
    vm.check_room(vm[id].chars() / 2)?;
    let text = vm.str(id).as_bytes();
    let invalid = |at| {
        Error::value(format!("non-hexadecimal number found in fromhex() arg at position {at}"))
    };
    if let Some(at) = text.iter().position(|byte| !byte.is_ascii()) {
        return Err(invalid(at));
    }
    let digit = |at| {
        text.get(at).and_then(|&byte| char::from(byte).to_digit(16)).ok_or_else(|| invalid(at))
    };
    let (mut bytes, mut at) = (Vec::new(), 0);
    while let Some(&next) = text.get(at) {
        if char::from(next).is_whitespace() {
            at += 1;
        } else {
            bytes.push((digit(at)? << 4 | digit(at + 1)?) as u8);
            at += 2;
        }
    }
    Ok(vm.new_bytes(bytes))
}
