//! The methods that look for a substring: `find`, `index`, `count`, `startswith` and their kin.

use std::ops::Range;

use memchr::memmem;

use super::short;
use crate::library::text::arguments::{str_argument, str_id};
use crate::runtime::{
    Args, Complaint, Error, Heap, Id, Native, Param, Result, Str, Value, Vm, clamped_size,
};

const SUB: &[Param] = &[Param::required("sub"), Param::optional("start"), Param::optional("end")];

pub const METHODS: &[Native] = &[
    Native::method("count", SUB, count)
        .by_position()
        .doc("Compte les occurrences de sub.", ">>> \"bonjour\".count(\"o\")\n2")
        .quick(|heap, args| quick(heap, args, |text, sub| Some(occurrences(text, sub).into()))),
    Native::method("find", SUB, |vm, args| {
        Ok(locate(vm, args, Side::Left, "find() argument 1")?.unwrap_or(NOWHERE))
    })
    .by_position()
    .doc(
        "Renvoie l'indice de la première occurrence de sub, ou -1 s'il n'y en a pas.",
        ">>> \"bonjour\".find(\"jour\")\n3",
    )
    .quick(|heap, args| {
        quick(heap, args, |text, sub| Some(quick_index(text, sub).unwrap_or(NOWHERE)))
    }),
    Native::method("rfind", SUB, |vm, args| {
        Ok(locate(vm, args, Side::Right, "rfind() argument 1")?.unwrap_or(NOWHERE))
    })
    .by_position(),
    Native::method("index", SUB, |vm, args| {
        locate(vm, args, Side::Left, "index() argument 1")?.ok_or_else(not_found)
    })
    .by_position()
    .quick(|heap, args| quick(heap, args, quick_index)),
    Native::method("rindex", SUB, |vm, args| {
        locate(vm, args, Side::Right, "rindex() argument 1")?.ok_or_else(not_found)
    })
    .by_position(),
    Native::method("startswith", SUB, |vm, args| has_affix(vm, args, Side::Left, "startswith"))
        .by_position()
        .quick(|heap, args| {
            quick(heap, args, |text, prefix| Some(text.starts_with(prefix).into()))
        }),
    Native::method("endswith", SUB, |vm, args| has_affix(vm, args, Side::Right, "endswith"))
        .by_position()
        .quick(|heap, args| quick(heap, args, |text, suffix| Some(text.ends_with(suffix).into()))),
];

const NOWHERE: Value = Value::Int(-1);

/// The end of a string from which a method works.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    /// The byte offset of the occurrence nearest to this side.
    #[inline(always)]
    pub fn find(self, text: &str, sub: &str) -> Option<usize> {
        match (self, sub.as_bytes()) {
            (Self::Left, &[byte]) => first_byte(text.as_bytes(), byte),
            (Self::Left, sub @ [_, .., last]) if sub.len() <= 4 => {
                first_short(text.as_bytes(), sub, *last)
            }
            (Self::Right, &[byte]) => memchr::memrchr(byte, text.as_bytes()),
            (Self::Left, sub) => memmem::find(text.as_bytes(), sub),
            (Self::Right, sub) => memmem::rfind(text.as_bytes(), sub),
        }
    }

    /// The bytes that remain without `affix` on this side, if it is there.
    pub fn without(self, text: &str, affix: &str) -> Option<Range<usize>> {
        match self {
            Self::Left => text.starts_with(affix).then_some(affix.len()..text.len()),
            Self::Right => text.strip_suffix(affix).map(|rest| 0..rest.len()),
        }
    }
}

/// A separator is usually a word away, and that is found sooner without `memchr`'s preparations.
#[inline(always)]
fn first_byte(bytes: &[u8], wanted: u8) -> Option<usize> {
    let (near, far) = bytes.split_at(bytes.len().min(8));
    near.iter()
        .position(|&byte| byte == wanted)
        .or_else(|| Some(near.len() + memchr::memchr(wanted, far)?))
}

/// Looks for the last byte, which is the one that tells accented letters apart.
#[inline]
fn first_short(bytes: &[u8], sub: &[u8], last: u8) -> Option<usize> {
    let mut start = 0;
    loop {
        start += first_byte(bytes.get(start + sub.len() - 1..)?, last)?;
        if bytes[start..].iter().zip(sub).all(|(a, b)| a == b) {
            return Some(start);
        }
        start += 1;
    }
}

/// How many times `sub` occurs, without overlapping.
#[inline]
pub fn occurrences(text: &str, sub: &str) -> usize {
    let bytes = text.as_bytes();
    match *sub.as_bytes() {
        [] => text.chars().count() + 1,
        [byte] if bytes.len() < 16 => bytes.iter().filter(|&&other| other == byte).count(),
        [byte] => memchr::memchr_iter(byte, bytes).count(),
        // Two different bytes, such as an accented letter, cannot overlap themselves.
        [first, second] if first != second => count_pairs(bytes, first, second),
        _ if bytes.len() > 256 => memmem::find_iter(bytes, sub).count(),
        _ => {
            let after = |rest: &&'_ str| {
                Side::Left
                    .find(rest, sub)
                    .map(|at| &text[text.len() - rest.len() + at + sub.len()..])
            };
            std::iter::successors(Some(text), after).count() - 1
        }
    }
}

/// Counts in runs whose total fits a byte, which lets the compiler compare sixteen places at once.
fn count_pairs(bytes: &[u8], first: u8, second: u8) -> usize {
    const RUN: usize = 240;
    let runs = bytes.chunks(RUN).zip(bytes.get(1..).unwrap_or_default().chunks(RUN));
    let in_run = |(firsts, seconds): (&[u8], &[u8])| {
        firsts
            .iter()
            .zip(seconds)
            .fold(0_u8, |count, (&a, &b)| count + u8::from((a == first) & (b == second)))
    };
    runs.map(in_run).map(usize::from).sum()
}

#[inline(always)]
fn quick(
    heap: &mut Heap,
    args: &[Value],
    answer: fn(&str, &str) -> Option<Value>,
) -> Option<Value> {
    let &[text, sub] = args else { return None };
    let (text, sub) = (short(heap, text)?, short(heap, sub)?);
    answer(heap.str(text), heap.str(sub))
}

fn quick_index(text: &str, sub: &str) -> Option<Value> {
    let before = &text[..Side::Left.find(text, sub)?];
    Some(if before.is_ascii() { before.len() } else { before.chars().count() }.into())
}

fn not_found() -> Error {
    Complaint::NoSubstring.into()
}

/// The part of the receiver between `start` and `end`.
struct Window {
    id: Id<Str>,
    chars: Range<usize>,
    bytes: Range<usize>,
}

impl Window {
    /// `None` if it starts after its end: not even an empty string is found there.
    fn read(vm: &mut Vm, args: &Args) -> Result<Option<Self>> {
        let id = vm.expect_str(args[0])?;
        let length = vm[id].chars() as i64;
        let mut bound = |index, default| -> Result<i64> {
            let bound = args.given(index).map_or(Ok(default), |bound| vm.slice_bound(bound))?;
            Ok(if bound < 0 { (bound + length).max(0) } else { bound })
        };
        let (start, end) = (bound(2, 0)?, bound(3, length)?.min(length));
        Ok((start <= end).then(|| {
            let chars = clamped_size(start)..clamped_size(end);
            Self {
                id,
                bytes: vm.byte_offset(id, chars.start)..vm.byte_offset(id, chars.end),
                chars,
            }
        }))
    }

    fn text<'a>(&self, heap: &'a Heap) -> &'a str {
        &heap.str(self.id)[self.bytes.clone()]
    }
}

fn count(vm: &mut Vm, args: &Args) -> Result {
    let sub = str_argument(vm, args[1], "count() argument 1")?;
    let Some(window) = Window::read(vm, args)? else { return Ok(Value::Int(0)) };
    vm.spend(window.bytes.len())?;
    Ok(occurrences(window.text(vm), vm.str(sub)).into())
}

fn locate(vm: &mut Vm, args: &Args, side: Side, role: &str) -> Result<Option<Value>> {
    let sub = str_argument(vm, args[1], role)?;
    let Some(window) = Window::read(vm, args)? else { return Ok(None) };
    vm.spend(window.bytes.len())?;
    let text = window.text(vm);
    // Only the characters that the search went over are counted.
    let index = side.find(text, vm.str(sub)).map(|at| match side {
        _ if window.chars.len() == text.len() => window.chars.start + at,
        Side::Left => window.chars.start + text[..at].chars().count(),
        Side::Right => window.chars.end - text[at..].chars().count(),
    });
    Ok(index.map(Value::from))
}

fn has_affix(vm: &mut Vm, args: &Args, side: Side, name: &str) -> Result {
    let window = Window::read(vm, args)?;
    let matches = |vm: &mut Vm, affix: Id<Str>| {
        vm.spend(vm[affix].chars())?;
        Ok(window
            .as_ref()
            .is_some_and(|window| side.without(window.text(vm), vm.str(affix)).is_some()))
    };
    let wrong = |vm: &Vm, rule: String, value| {
        Error::type_error(format!("{rule}, not {}", vm.type_name(value)))
    };
    let found = match vm.unwrapped(args[1]) {
        Value::Str(affix) => matches(vm, affix),
        affixes @ Value::Tuple(_) => vm.any(affixes, |vm, affix| match str_id(vm, affix) {
            Some(affix) => matches(vm, affix),
            None => Err(wrong(vm, format!("tuple for {name} must only contain str"), affix)),
        }),
        _ => Err(wrong(vm, format!("{name} first arg must be str or a tuple of str"), args[1])),
    };
    found.map(Value::from)
}
