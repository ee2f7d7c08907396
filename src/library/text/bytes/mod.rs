//! `bytes` and `bytearray`: what they are made from, and the methods that they share.

mod array;
mod letters;
mod search;

use super::arguments::{codec_arguments, single_char, str_argument, str_id};
use super::string::{decoded, encoded};
use crate::library::special;
use crate::runtime::{
    Args, ByteArray, ClassId, Error, Native, NativeClass, Param, Result, Value, Vm, natural_size,
};
pub use array::BYTEARRAY;

const SOURCE: &[Param] =
    &[Param::optional("source"), Param::optional("encoding"), Param::optional("errors")];

pub static BYTES: NativeClass = NativeClass {
    constructor: Some(Native::function("bytes", SOURCE, construct)),
    methods: &[
        &special::owned_by(ClassId::BYTES, METHODS),
        &special::owned_by(ClassId::BYTES, search::METHODS),
        &special::owned_by(ClassId::BYTES, letters::METHODS),
        &CLASS_METHODS,
        &[Native::method("__bytes__", &[], |vm, args| Ok(vm.unwrapped(args[0])))],
        special::methods!(BYTES),
    ],
    ..NativeClass::core("bytes", ClassId::BYTES)
};

const METHODS: [Native; 6] = [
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
    Native::method("isascii", &[], |vm, args| Ok(read(vm, args[0])?.is_ascii().into())),
    Native::method("join", &[Param::required("iterable_of_bytes")], join).by_position(),
    Native::method("translate", &[Param::required("table"), Param::optional("delete")], translate),
    Native::method("__mod__", special::OTHER, |vm, args| {
        super::format::percent::format_bytes(vm, args[0], args[1])
            .map(|bytes| like(vm, args[0], bytes))
    }),
];

static CLASS_METHODS: [Native; 2] = [
    Native::class_method("fromhex", &[Param::required("string")], from_hex),
    Native::function("maketrans", &[Param::required("frm"), Param::required("to")], make_table),
];

/// The bytes of an argument that is about to be read whole.
fn read(vm: &mut Vm, value: Value) -> Result<&[u8]> {
    vm.spend(vm.expect_bytes(value)?.len())?;
    vm.expect_bytes(value)
}

fn copy_of(vm: &mut Vm, value: Value) -> Result<Vec<u8>> {
    vm.check_room(vm.expect_bytes(value)?.len())?;
    read(vm, value).map(<[u8]>::to_vec)
}

/// A `bytearray` if `model` is one, or else `bytes`.
fn like(vm: &mut Vm, model: Value, bytes: Vec<u8>) -> Value {
    match vm.state::<ByteArray>(model) {
        Some(_) => vm.new_object_of(ClassId::BYTEARRAY, ByteArray(bytes)),
        None => vm.new_bytes(bytes),
    }
}

fn join(vm: &mut Vm, args: &Args) -> Result {
    if !vm.is_iterable(args[1]) {
        return Err(Error::type_error("can only join an iterable"));
    }
    let (separator, mut joined) = (copy_of(vm, args[0])?, Vec::new());
    for (rank, item) in vm.collect(args[1])?.into_iter().enumerate() {
        let length = vm.bytes_of(item).map(<[u8]>::len).ok_or_else(|| {
            let found = vm.type_name(item);
            Error::type_error(format!(
                "sequence item {rank}: expected a bytes-like object, {found} found"
            ))
        })?;
        vm.check_room(joined.len() + separator.len() + length)?;
        joined.extend_from_slice(if rank > 0 { &separator } else { &[] });
        joined.extend_from_slice(read(vm, item)?);
    }
    Ok(like(vm, args[0], joined))
}

fn make_table(vm: &mut Vm, args: &Args) -> Result {
    let (from, to) = (copy_of(vm, args[0])?, vm.expect_bytes(args[1])?);
    if from.len() != to.len() {
        return Err(Error::value("maketrans arguments must have same length"));
    }
    let mut table: Vec<_> = (0..=u8::MAX).collect();
    from.into_iter().zip(to).for_each(|(from, &to)| table[usize::from(from)] = to);
    Ok(vm.new_bytes(table))
}

fn translate(vm: &mut Vm, args: &Args) -> Result {
    let table =
        args.given(1).map_or_else(|| Ok((0..=u8::MAX).collect()), |table| copy_of(vm, table))?;
    let table: [u8; 256] = table
        .try_into()
        .map_err(|_| Error::value("translation table must be 256 characters long"))?;
    let mut table = table.map(Some);
    if let Some(deleted) = args.get(2) {
        read(vm, deleted)?.iter().for_each(|&byte| table[usize::from(byte)] = None);
    }
    let bytes = copy_of(vm, args[0])?.into_iter().filter_map(|byte| table[usize::from(byte)]);
    Ok(like(vm, args[0], bytes.collect()))
}

/// The bytes that an iterable of integers stands for.
pub fn to_bytes(vm: &mut Vm, source: Value) -> Result<Vec<u8>> {
    if vm.bytes_of(source).is_some() {
        return copy_of(vm, source);
    }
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
            let refusal = || format!("__bytes__ returned non-bytes (type {})", vm.type_name(bytes));
            return vm
                .is_instance(bytes, ClassId::BYTES)
                .then(|| vm.unwrapped(bytes))
                .ok_or_else(|| Error::type_error(refusal()));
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
    let bytes = vm.bytes_of(args[0]).ok_or_else(|| vm.wrong_type("bytes", args[0]))?;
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
    match single_char(vm, separator).or_else(|| vm.bytes_of(separator).map(|bytes| bytes[0].into()))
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
    let bytes = vm.new_bytes(bytes);
    vm.call(args[0], &[bytes])
}
