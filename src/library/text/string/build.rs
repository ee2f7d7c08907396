//! The methods that assemble a string from pieces: `join` and `replace`.

use super::search::{Side, occurrences};
use super::{QUICK_BYTES, receiver, short};
use crate::library::text::arguments::str_argument;
use crate::runtime::{Args, Complaint, Error, Heap, Id, Native, Param, Result, Str, Value, Vm};

pub const METHODS: &[Native] = &[
    Native::method("join", &[Param::required("iterable")], join)
        .by_position()
        .doc(
            "Met des chaînes bout à bout, avec celle-ci pour séparateur.",
            ">>> \"-\".join([\"a\", \"b\"])\n'a-b'",
        )
        .takes_all_items()
        .quick(quick_join),
    Native::method(
        "replace",
        &[Param::required("old"), Param::required("new"), Param::optional("count")],
        replace,
    )
    .quick(quick_replace)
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
    let length = joined_length(vm, separator, parts)
        .map_err(|index| Complaint::JoinedItem { index, found: vm.class_of(parts[index]) })?;
    vm.spend(parts.len())?;
    vm.check_room(length)?;
    Ok(vm.new_string(joined(vm, separator, vm.items(sequence).unwrap_or_default(), length)))
}

fn quick_join(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[Value::Str(separator), sequence] = args else { return None };
    // One pass: a result that turns out too long is given up.
    heap.add_text_with(|heap, text| {
        let parts = heap.items(sequence).filter(|parts| parts.len() <= 256)?;
        let separator = heap.str(separator);
        for (index, &part) in parts.iter().enumerate() {
            let Value::Str(part) = part else { return None };
            (text.len() + separator.len() + heap[part].chars() <= QUICK_BYTES).then_some(())?;
            push(text, if index > 0 { separator } else { "" });
            heap.write_str(part, text);
        }
        heap.spend(parts.len());
        Some(())
    })
}

/// As [`Heap::as_str`], with a plain string seen to first.
#[inline(always)]
fn text_of(heap: &Heap, part: Value) -> Option<&str> {
    if let Value::Str(id) = part { Some(heap.str(id)) } else { heap.as_str(part) }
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
        text_of(heap, part).map(|part| length.saturating_add(part.len())).ok_or(index)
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
        push(&mut text, text_of(heap, part).unwrap_or_default());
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
    let most =
        args.get(3).map_or(Ok(-1), |most| vm.expect_int(most))?.try_into().unwrap_or(usize::MAX);
    let count = occurrences(vm.str(id), vm.str(old)).min(most);
    if count == 0 {
        return Ok(Value::Str(id));
    }
    let length = (vm.str(id).len() - count * vm.str(old).len())
        .saturating_add(count.saturating_mul(vm.str(new).len()));
    vm.check_room(length)?;
    let mut replacer = Replacer::new([id, old, new], String::with_capacity(length));
    for done in (0..count).step_by(QUICK_BYTES) {
        replacer.replace(vm, QUICK_BYTES.min(count - done));
        vm.spend(QUICK_BYTES)?;
    }
    Ok(vm.new_string(replacer.finish(vm)))
}

fn quick_replace(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[text, old, Value::Str(new)] = args else { return None };
    let (text, old) = (short(heap, text)?, short(heap, old)?);
    if heap.str(new).len() > 16 {
        return None;
    }
    heap.add_text_with(|heap, draft| {
        let mut replacer = Replacer::new([text, old, new], std::mem::take(draft));
        replacer.replace(heap, usize::MAX);
        *draft = replacer.finish(heap);
        Some(())
    })
}

struct Replacer {
    text: Id<Str>,
    old: Id<Str>,
    new: Id<Str>,
    result: String,
    /// How many bytes of the text the result accounts for.
    copied: usize,
    /// Where the next search starts, which is further than that after an empty match.
    searched: usize,
}

impl Replacer {
    fn new([text, old, new]: [Id<Str>; 3], result: String) -> Self {
        Self { text, old, new, result, copied: 0, searched: 0 }
    }

    /// Replaces up to `most` further occurrences.
    #[inline]
    fn replace(&mut self, heap: &Heap, most: usize) {
        let (text, old, new) = (heap.str(self.text), heap.str(self.old), heap.str(self.new));
        for _ in 0..most {
            let Some(gap) = text.get(self.searched..).and_then(|rest| Side::Left.find(rest, old))
            else {
                return;
            };
            let at = self.searched + gap;
            push(&mut self.result, &text[self.copied..at]);
            push(&mut self.result, new);
            self.copied = at + old.len();
            self.searched = if old.is_empty() {
                at + text[at..].chars().next().map_or(1, char::len_utf8)
            } else {
                self.copied
            };
        }
    }

    fn finish(self, heap: &Heap) -> String {
        self.result + &heap.str(self.text)[self.copied..]
    }
}
