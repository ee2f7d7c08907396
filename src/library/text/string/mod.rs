//! The class `str`. Its methods are grouped by what they do, one file to a group.

mod build;
pub mod case;
mod letters;
mod pad;
mod search;
mod split;
mod strip;
mod translate;

use super::arguments::codec_arguments;
use super::codec::Codec;
use super::format;
use crate::library::special;
use crate::runtime::{
    Args, ClassId, Doc, Error, Heap, Id, Native, NativeClass, Param, Result, Str, Value, Vm,
};

pub static STR: NativeClass = NativeClass {
    constructor: Some(
        Native::function(
            "str",
            &[Param::optional("object"), Param::optional("encoding"), Param::optional("errors")],
            construct,
        )
        .quick(quick_construct),
    ),
    methods: &[
        build::METHODS,
        split::METHODS,
        search::METHODS,
        letters::METHODS,
        strip::METHODS,
        format::STR_METHODS,
        pad::METHODS,
        translate::METHODS,
        &[Native::method(
            "encode",
            &[Param::optional("encoding"), Param::optional("errors")],
            |vm, args| {
                let codec = codec_arguments(vm, args, "encode")?;
                encoded(vm, vm.expect_str(args[0])?, &codec)
            },
        )
        .by_name()],
        special::methods!(STR),
    ],
    doc: Some(Doc {
        summary: "Les chaînes de caractères. str(x) écrit une valeur comme print l'afficherait.",
        example: ">>> \"score : \" + str(12)\n'score : 12'",
    }),
    ..NativeClass::core("str", ClassId::STR)
};

/// The longest string, in bytes, that a quick path takes on.
const QUICK_BYTES: usize = 2048;

/// A string short enough for a quick path, whose reading is accounted for.
#[inline(always)]
fn short(heap: &mut Heap, value: Value) -> Option<Id<Str>> {
    let Value::Str(id) = value else { return None };
    let bytes = heap.str(id).len();
    (bytes <= QUICK_BYTES).then(|| heap.spend(bytes))?;
    Some(id)
}

/// The receiver of a method that is about to read all of it.
#[inline]
fn receiver(vm: &mut Vm, args: &Args) -> Result<Id<Str>> {
    let id = vm.expect_str(args[0])?;
    vm.spend(vm[id].chars())?;
    Ok(id)
}

/// Some bytes of a string, as a string.
fn substring(vm: &mut Vm, id: Id<Str>, bytes: std::ops::Range<usize>) -> Result {
    if bytes.len() == vm.str(id).len() {
        return Ok(Value::Str(id));
    }
    vm.check_room(bytes.len())?;
    Ok(vm.build(|heap| Value::Str(heap.add_substring(id, bytes))))
}

fn construct(vm: &mut Vm, args: &Args) -> Result {
    let Some(object) = args.get(0) else { return Ok(vm.new_str("")) };
    if args.get(1).or(args.get(2)).is_none() {
        return vm.str_for(args.caller, object);
    }
    let codec = codec_arguments(vm, args, "str")?;
    if vm.as_str(object).is_some() {
        return Err(Error::type_error("decoding str is not supported"));
    }
    decoded(vm, object, &codec)
}

fn quick_construct(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    if let [value] = *args { heap.quick_str(value) } else { None }
}

pub fn encoded(vm: &mut Vm, text: Id<Str>, codec: &Codec) -> Result {
    vm.check_room(vm.str(text).len() * codec.growth())?;
    Ok(vm.new_bytes(codec.encode(vm.str(text))?))
}

pub fn decoded(vm: &mut Vm, bytes: Value, codec: &Codec) -> Result {
    vm.check_room(vm.bytes_of(bytes).map_or(0, <[u8]>::len) * codec.growth())?;
    let not_bytes = || {
        Error::type_error(format!(
            "decoding to str: need a bytes-like object, {} found",
            vm.type_name(bytes)
        ))
    };
    Ok(vm.new_string(codec.decode(vm.bytes_of(bytes).ok_or_else(not_bytes)?)?))
}
