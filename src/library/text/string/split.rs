//! The methods that cut a string into parts: `split`, `splitlines` and `partition`.

use std::ops::Range;

use super::search::Side;
use super::{receiver, short, substring};
use crate::library::text::arguments::str_id;
use crate::library::text::unicode::{is_line_break, is_space};
use crate::runtime::{Args, Error, Heap, Id, Native, Param, Result, Str, Value, Vm};

const SPLIT: &[Param] = &[Param::optional("sep"), Param::optional("maxsplit")];
const PARTITION: &[Param] = &[Param::required("sep")];

pub const METHODS: &[Native] = &[
    Native::method("split", SPLIT, |vm, args| split(vm, args, Side::Left)).doc("Découpe la chaîne à chaque séparateur, ou aux espaces, et renvoie la liste des morceaux.", ">>> \"nom;note\".split(\";\")\n['nom', 'note']").quick(quick_split),
    Native::method("rsplit", SPLIT, |vm, args| split(vm, args, Side::Right)),
    Native::method("splitlines", &[Param::optional("keepends")], splitlines),
    Native::method("partition", PARTITION, |vm, args| partition(vm, args, Side::Left)),
    Native::method("rpartition", PARTITION, |vm, args| partition(vm, args, Side::Right)),
];

/// Finds the parts one by one without borrowing the heap, where each must be stored in turn.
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

    #[inline]
    fn next_part(&mut self, heap: &Heap) -> Option<Range<usize>> {
        let mut rest = self.rest.take()?;
        let mut text = &heap.str(self.text)[rest.clone()];
        if self.separator.is_none() {
            if self.side == Side::Left {
                text = text.trim_start_matches(is_space);
                rest.start = rest.end - text.len();
            } else {
                text = text.trim_end_matches(is_space);
                rest.end = rest.start + text.len();
            }
            if text.is_empty() {
                return None;
            }
        }
        let Some(cut) = self.next_cut(heap, text) else { return Some(rest) };
        let (before, after) = (rest.start..rest.start + cut.start, rest.start + cut.end..rest.end);
        let (part, rest) = if self.side == Side::Left { (before, after) } else { (after, before) };
        self.rest = Some(rest);
        Some(part)
    }

    #[inline]
    fn next_cut(&mut self, heap: &Heap, text: &str) -> Option<Range<usize>> {
        self.cuts_left = self.cuts_left.checked_sub(1)?;
        let (at, separator) = match (self.separator.map(|id| heap.str(id)), self.side) {
            (Some(separator), side) => (side.find(text, separator)?, separator),
            (None, Side::Left) => text.match_indices(is_space).next()?,
            (None, Side::Right) => text.rmatch_indices(is_space).next()?,
        };
        Some(at..at + separator.len())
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
        args.get(2).map_or(Ok(-1), |most| vm.to_int(most))?.try_into().unwrap_or(u64::MAX);
    let separator = args.given(1).map(|value| separator(vm, value, "str or None")).transpose()?;
    let mut splitter = Splitter { side, cuts_left, ..Splitter::new(vm, text, separator) };
    let parts = list_of_parts(vm, text, |heap| splitter.next_part(heap))?;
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
    let (mut splitter, parts) = (Splitter::new(heap, text, separator), heap.add_list(&[]));
    while let Some(bytes) = splitter.next_part(heap) {
        let part = heap.add_substring(text, bytes);
        heap.push(parts, Value::Str(part));
    }
    Some(Value::List(parts))
}

fn list_of_parts(
    vm: &mut Vm,
    text: Id<Str>,
    mut next_part: impl FnMut(&Heap) -> Option<Range<usize>>,
) -> Result {
    let parts = vm.empty_list();
    let mark = vm.pin_mark();
    while let Some(bytes) = next_part(vm) {
        let part = substring(vm, text, bytes)?;
        vm.push(parts, part);
        vm.release(mark, &[]);
        vm.tick()?;
    }
    Ok(Value::List(parts))
}

fn splitlines(vm: &mut Vm, args: &Args) -> Result {
    let text = receiver(vm, args)?;
    let keeps_ends = args.get(1).map_or(Ok(false), |keep| vm.truth(keep))?;
    let mut next = 0;
    list_of_parts(vm, text, |heap| {
        let (start, rest) = (next, &heap.str(text)[next..]);
        let (length, end) = rest.match_indices(is_line_break).next().unwrap_or((rest.len(), ""));
        next += length + if rest[length..].starts_with("\r\n") { 2 } else { end.len() };
        (!rest.is_empty()).then_some(start..if keeps_ends { next } else { start + length })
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
