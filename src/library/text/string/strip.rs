//! The methods that shorten a string at its ends: `strip`, `removeprefix` and their kin.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::search::Side;
use super::{receiver, short, substring};
use crate::library::text::arguments::str_argument;
use crate::library::text::unicode::is_space;
use crate::runtime::{Args, Error, Heap, Native, Param, Result, Value, Vm};

macro_rules! strip {
    ($name:literal, $sides:expr) => {
        Native::method($name, &[Param::optional("chars")], |vm, args| {
            strip(vm, args, $name, $sides)
        })
        .by_position()
        .quick(|heap, args| quick_strip(heap, args, $sides))
    };
}

pub const METHODS: &[Native] = &[
    strip!("strip", &[Side::Left, Side::Right]).doc(
        "Renvoie une copie sans les espaces, ou les caractères donnés, du début et de la fin.",
        ">>> \"  oui \".strip()\n'oui'",
    ),
    strip!("lstrip", &[Side::Left]),
    strip!("rstrip", &[Side::Right]),
    Native::method("removeprefix", &[Param::required("prefix")], |vm, args| {
        remove_affix(vm, args, Side::Left, "removeprefix() argument")
    }),
    Native::method("removesuffix", &[Param::required("suffix")], |vm, args| {
        remove_affix(vm, args, Side::Right, "removesuffix() argument")
    }),
];

/// So many bytes of characters to strip are faster to go through than to put in a set.
const FEW_CHARS: usize = 64;

fn among(chars: &str) -> impl Fn(char) -> bool {
    move |c| chars.chars().any(|other| other == c)
}

/// The bytes that remain once the unwanted characters are gone from these sides.
pub fn kept(text: &str, sides: &[Side], is_unwanted: impl Fn(char) -> bool) -> Range<usize> {
    let text =
        if sides.contains(&Side::Right) { text.trim_end_matches(&is_unwanted) } else { text };
    let rest =
        if sides.contains(&Side::Left) { text.trim_start_matches(&is_unwanted) } else { text };
    text.len() - rest.len()..text.len()
}

fn strip(vm: &mut Vm, args: &Args, name: &str, sides: &[Side]) -> Result {
    let id = receiver(vm, args)?;
    let text = vm.str(id);
    let bytes = match args.given(1).map(|chars| vm.as_str(chars)) {
        None => kept(text, sides, is_space),
        Some(Some(chars)) if chars.len() <= FEW_CHARS => kept(text, sides, among(chars)),
        Some(Some(chars)) => {
            // Not `collect`, which would make room for each repetition of a character.
            let mut set = FxHashSet::default();
            for c in chars.chars() {
                set.insert(c);
            }
            kept(text, sides, |c| set.contains(&c))
        }
        Some(None) => return Err(Error::type_error(format!("{name} arg must be None or str"))),
    };
    substring(vm, id, bytes)
}

fn quick_strip(heap: &mut Heap, args: &[Value], sides: &[Side]) -> Option<Value> {
    let text = *args.first()?;
    let id = short(heap, text)?;
    let bytes = match args[1..] {
        [] => kept(heap.str(id), sides, is_space),
        [Value::Str(chars)] if heap.str(chars).len() <= FEW_CHARS => {
            kept(heap.str(id), sides, among(heap.str(chars)))
        }
        _ => return None,
    };
    Some(if bytes.len() == heap.str(id).len() {
        text
    } else {
        Value::Str(heap.add_substring(id, bytes))
    })
}

fn remove_affix(vm: &mut Vm, args: &Args, side: Side, role: &str) -> Result {
    let (id, affix) = (receiver(vm, args)?, str_argument(vm, args[1], role)?);
    side.without(vm.str(id), vm.str(affix))
        .map_or(Ok(Value::Str(id)), |rest| substring(vm, id, rest))
}
