//! The methods that cut a string into parts: `split`, `splitlines` and `partition`.

use std::ops::Range;

use smallvec::SmallVec;

use super::search::Side;
use super::strip::kept;
use super::{receiver, short, substring};
use crate::library::text::arguments::str_id;
use crate::library::text::unicode::{is_line_break, is_space};
use crate::runtime::{
    Args, Error, Heap, Id, List, Native, Param, Result, Str, VALUE_BYTES, Value, Vm,
};

const SPLIT: &[Param] = &[Param::optional("sep"), Param::optional("maxsplit")];
const PARTITION: &[Param] = &[Param::required("sep")];

pub const METHODS: &[Native] = &[
    Native::method("split", SPLIT, |vm, args| split(vm, args, Side::Left)).by_name().doc("Découpe la chaîne à chaque séparateur, ou aux espaces, et renvoie la liste des morceaux.", ">>> \"nom;note\".split(\";\")\n['nom', 'note']").quick(quick_split),
    Native::method("rsplit", SPLIT, |vm, args| split(vm, args, Side::Right)).by_name(),
    Native::method("splitlines", &[Param::optional("keepends")], splitlines).by_name(),
    Native::method("partition", PARTITION, |vm, args| partition(vm, args, Side::Left)).by_position(),
    Native::method("rpartition", PARTITION, |vm, args| partition(vm, args, Side::Right)).by_position(),
];

/// The bytes of some parts. They are found in batches, since the text is in the heap that is to store them.
type Batch = SmallVec<[Range<usize>; BATCH]>;
const BATCH: usize = 32;

struct Splitter {
    text: Id<Str>,
    /// Without one, words are separated by any run of spaces.
    separator: Option<Id<Str>>,
    side: Side,
    cuts_left: u64,
    /// The bytes still to cut.
    rest: Option<Range<usize>>,
}

impl Splitter {
    fn new(heap: &Heap, text: Id<Str>, separator: Option<Id<Str>>) -> Self {
        Self {
            text,
            separator,
            side: Side::Left,
            cuts_left: u64::MAX,
            rest: Some(0..heap.str(text).len()),
        }
    }

    #[inline(always)]
    fn fill(&mut self, heap: &Heap, batch: &mut Batch, most: usize) {
        let (text, separator) = (heap.str(self.text), self.separator.map(|id| heap.str(id)));
        while batch.len() < most
            && let Some(part) = self.next_part(text, separator)
        {
            if separator.is_some() || !part.is_empty() {
                batch.push(part);
                self.cuts_left = self.cuts_left.saturating_sub(1);
            }
        }
    }

    #[inline(always)]
    fn next_part(&mut self, text: &str, separator: Option<&str>) -> Option<Range<usize>> {
        let rest = self.rest.take()?;
        let text = &text[rest.clone()];
        let cut = match (separator, self.side) {
            (Some(_), _) if self.cuts_left == 0 => None,
            (None, side) if self.cuts_left == 0 => {
                let last = kept(text, &[side], is_space);
                return Some(rest.start + last.start..rest.start + last.end);
            }
            (Some(separator), side) => {
                side.find(text, separator).map(|at| at..at + separator.len())
            }
            (None, Side::Left) => (0..text.len()).find_map(|at| space_at(text, at)),
            (None, Side::Right) => (0..text.len()).rev().find_map(|at| space_at(text, at)),
        };
        let Some(cut) = cut else { return Some(rest) };
        let (before, after) = (rest.start..rest.start + cut.start, rest.start + cut.end..rest.end);
        let (part, rest) = if self.side == Side::Left { (before, after) } else { (after, before) };
        self.rest = Some(rest);
        Some(part)
    }
}

/// The bytes of the space that starts there. Few bytes can start one, so few characters are decoded.
#[inline(always)]
fn space_at(text: &str, at: usize) -> Option<Range<usize>> {
    match text.as_bytes()[at] {
        b' ' => Some(at..at + 1),
        ..b' ' | 0xC2 | 0xE1..=0xE3 => {
            text[at..].chars().next().filter(|&c| is_space(c)).map(|c| at..at + c.len_utf8())
        }
        _ => None,
    }
}

fn separator(heap: &Heap, value: Value, expected: &str) -> Result<Id<Str>> {
    match str_id(heap, value) {
        Some(id) if heap[id].chars() == 0 => Err(Error::value("empty separator")),
        Some(id) => Ok(id),
        None => {
            Err(Error::type_error(format!("must be {expected}, not {}", heap.type_name(value))))
        }
    }
}

fn split(vm: &mut Vm, args: &Args, side: Side) -> Result {
    let text = receiver(vm, args)?;
    let cuts_left =
        args.get(2).map_or(Ok(-1), |most| vm.expect_int(most))?.try_into().unwrap_or(u64::MAX);
    let separator = args.given(1).map(|value| separator(vm, value, "str or None")).transpose()?;
    let mut splitter = Splitter { side, cuts_left, ..Splitter::new(vm, text, separator) };
    let parts = list_of_parts(vm, text, |heap, batch| splitter.fill(heap, batch, BATCH))?;
    if let (Side::Right, Value::List(parts)) = (side, parts) {
        vm[parts].reverse();
    }
    Ok(parts)
}

fn quick_split(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let separator = match *args {
        [_] => None,
        [_, Value::Str(separator)] if heap[separator].chars() > 0 => Some(separator),
        _ => return None,
    };
    let text = short(heap, args[0])?;
    let mut batch = Batch::new();
    Splitter::new(heap, text, separator).fill(heap, &mut batch, usize::MAX);
    let parts = heap.add_list_with(batch.len(), |_, _| {});
    Some(add_parts(heap, text, &batch, parts))
}

#[inline]
fn add_parts(heap: &mut Heap, text: Id<Str>, batch: &Batch, parts: Id<List>) -> Value {
    for bytes in batch {
        let part = heap.add_substring(text, bytes.clone());
        heap.push(parts, Value::Str(part));
    }
    Value::List(parts)
}

/// `fill` leaves the batch empty once there is no part left.
fn list_of_parts(vm: &mut Vm, text: Id<Str>, mut fill: impl FnMut(&Heap, &mut Batch)) -> Result {
    let (parts, mark) = (vm.empty_list(), vm.pin_mark());
    loop {
        let mut batch = Batch::new();
        fill(vm, &mut batch);
        if batch.is_empty() {
            return Ok(Value::List(parts));
        }
        vm.check_room(batch.iter().map(Range::len).sum())?;
        vm.build(|heap| add_parts(heap, text, &batch, parts));
        vm.release(mark, &[]);
        vm.spend(BATCH * VALUE_BYTES)?;
    }
}

fn splitlines(vm: &mut Vm, args: &Args) -> Result {
    let text = receiver(vm, args)?;
    let keeps_ends = args.get(1).map_or(Ok(false), |keep| vm.truth(keep))?;
    let mut next = 0;
    list_of_parts(vm, text, |heap, batch| {
        let text = heap.str(text);
        while batch.len() < BATCH && next < text.len() {
            let (start, rest) = (next, &text[next..]);
            let (length, end) =
                rest.match_indices(is_line_break).next().unwrap_or((rest.len(), ""));
            next += length + if rest[length..].starts_with("\r\n") { 2 } else { end.len() };
            batch.push(start..if keeps_ends { next } else { start + length });
        }
    })
}

fn partition(vm: &mut Vm, args: &Args, side: Side) -> Result {
    let (id, separator) = (receiver(vm, args)?, separator(vm, args[1], "str")?);
    let (text, separator) = (vm.str(id), vm.str(separator));
    let length = text.len();
    let cut = match (side.find(text, separator), side) {
        (Some(at), _) => at..at + separator.len(),
        (None, Side::Left) => length..length,
        (None, Side::Right) => 0..0,
    };
    let (before, after) = (substring(vm, id, 0..cut.start)?, substring(vm, id, cut.end..length)?);
    let middle = substring(vm, id, cut)?;
    Ok(vm.new_tuple(&[before, middle, after]))
}
