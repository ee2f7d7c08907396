//! Reads the arguments that must be strings, with CPython's words when they are not.

use super::codec::Codec;
use crate::runtime::{Args, Complaint, Error, Heap, Id, Result, Str, Value};

/// `role` is what the message begins with: `replace() argument 1`.
pub fn bad_argument(heap: &Heap, value: Value, role: &str, expected: &'static str) -> Error {
    Complaint::TextArgument { role: role.into(), expected, found: heap.class_of(value) }.into()
}

#[inline]
pub fn str_argument(heap: &Heap, value: Value, role: &str) -> Result<Id<Str>> {
    str_id(heap, value).ok_or_else(|| bad_argument(heap, value, role, "str"))
}

#[inline]
pub fn str_id(heap: &Heap, value: Value) -> Option<Id<Str>> {
    match heap.unwrapped(value) {
        Value::Str(id) => Some(id),
        _ => None,
    }
}

#[inline]
pub fn single_char(heap: &Heap, value: Value) -> Option<char> {
    str_id(heap, value)
        .filter(|&id| heap[id].chars() == 1)
        .and_then(|id| heap.str(id).chars().next())
}

/// The codec that `encoding` and `errors` name, which come after the first argument of `function`.
pub fn codec_arguments(heap: &Heap, args: &Args, function: &str) -> Result<Codec> {
    let read = |index, name| {
        let wrong =
            |value| bad_argument(heap, value, &format!("{function}() argument '{name}'"), "str");
        args.get(index).map(|value| heap.as_str(value).ok_or_else(|| wrong(value))).transpose()
    };
    Codec::named(read(1, "encoding")?, read(2, "errors")?)
}
