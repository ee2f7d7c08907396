//! The methods that assemble a string from pieces: `join` and `replace`.

use super::search::{Side, occurrences};
use super::{QUICK_BYTES, receiver};
use crate::library::text::arguments::str_argument;
use crate::runtime::{Args, Error, Heap, Id, Native, Param, Result, Str, Value, Vm};

pub const METHODS: &[Native] = &[
    Native::method("join", &[Param::required("iterable")], join)
        .doc(
            "Met des chaînes bout à bout, avec celle-ci pour séparateur.",
            ">>> \"-\".join([\"a\", \"b\"])\n'a-b'",
        )
        .quick(quick_join),
    Native::method(
        "replace",
        &[Param::required("old"), Param::required("new"), Param::optional("count")],
        replace,
    )
    .doc(
        "Renvoie une copie où old est partout remplacé par new.",
        ">>> \"3,5\".replace(\",\", \".\")\n'3.5'",
    ),
];

fn join(vm: &mut Vm, args: &Args) -> Result {
    let separator = vm.expect_str(args[0])?;
    let sequence = match args[1] {
        sequence @ (Value::List(_) | Value::Tuple(_)) => sequence,
        iterable if vm.is_iterable(iterable) => Value::List(vm.collect_list(iterable)?),
        _ => return Err(Error::type_error("can only join an iterable")),
    };
    let parts = vm.items(sequence).unwrap_or_default();
    let length = joined_length(vm, separator, parts).map_err(|index| {
        Error::type_error(format!(
            "sequence item {index}: expected str instance, {} found",
            vm.type_name(parts[index])
        ))
    })?;
    vm.spend(parts.len())?;
    vm.check_room(length)?;
    Ok(vm.new_string(joined(vm, separator, vm.items(sequence).unwrap_or_default(), length)))
}

fn quick_join(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[Value::Str(separator), sequence] = args else { return None };
    let parts = heap.items(sequence).filter(|parts| parts.len() <= 64)?;
    let length =
        joined_length(heap, separator, parts).ok().filter(|&length| length <= QUICK_BYTES)?;
    Some(Value::Str(heap.add_string(joined(heap, separator, parts, length))))
}

/// The length in bytes of the result, or the index of a part that is not a string.
#[inline]
fn joined_length(
    heap: &Heap,
    separator: Id<Str>,
    parts: &[Value],
) -> std::result::Result<usize, usize> {
    let separators = heap.str(separator).len().saturating_mul(parts.len().saturating_sub(1));
    parts.iter().enumerate().try_fold(separators, |length, (index, &part)| {
        heap.as_str(part).map(|part| length.saturating_add(part.len())).ok_or(index)
    })
}

#[inline]
fn joined(heap: &Heap, separator: Id<Str>, parts: &[Value], length: usize) -> String {
    let separator = heap.str(separator);
    let mut text = String::with_capacity(length);
    for (index, &part) in parts.iter().enumerate() {
        if index > 0 {
            push(&mut text, separator);
        }
        push(&mut text, heap.as_str(part).unwrap_or_default());
    }
    text
}

/// Spares a call to `memcpy` for the commonest pieces: nothing, or one letter.
#[inline(always)]
fn push(text: &mut String, piece: &str) {
    match *piece.as_bytes() {
        [] => {}
        [byte @ ..0x80] => text.push(byte.into()),
        _ => text.push_str(piece),
    }
}

fn replace(vm: &mut Vm, args: &Args) -> Result {
    let id = receiver(vm, args)?;
    let old = str_argument(vm, args[1], "replace() argument 1")?;
    let new = str_argument(vm, args[2], "replace() argument 2")?;
    let most = args.get(3).map_or(Ok(-1), |most| vm.to_int(most))?.try_into().unwrap_or(usize::MAX);
    let count = occurrences(vm.str(id), vm.str(old)).min(most);
    if count == 0 {
        return Ok(Value::Str(id));
    }
    let length = (vm.str(id).len() - count * vm.str(old).len())
        .saturating_add(count.saturating_mul(vm.str(new).len()));
    vm.check_room(length)?;
    let (mut result, mut done) = (String::with_capacity(length), 0);
    for replaced in 0..count {
        let (rest, old) = (&vm.str(id)[done..], vm.str(old));
        let gap = match old {
            // An empty string occurs before each character.
            "" if replaced > 0 => rest.ceil_char_boundary(1),
            _ => Side::Left.find(rest, old).unwrap_or_default(),
        };
        push(&mut result, &rest[..gap]);
        push(&mut result, vm.str(new));
        done += gap + old.len();
        vm.tick()?;
    }
    result.push_str(&vm.str(id)[done..]);
    Ok(vm.new_string(result))
}
