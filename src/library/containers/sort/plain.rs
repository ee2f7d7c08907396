//! The fast sort, for keys that surely compare: all numbers, all strings, or all rows of those.
//!
//! Each key is summed up by a word that orders as it does, so most comparisons read no object.

use std::cmp::Ordering;

use super::merge::merge_runs;
use crate::runtime::{Heap, Id, List, Result, Value, Vm};

/// Rust's sort cannot be interrupted: it gets this many keys at a time, and the runs are merged.
const RUN: usize = 1 << 18;
const LONGEST_TEXT: usize = 256;
const WIDEST_ROW: usize = 8;
/// Beyond it, an integer may differ from the nearest float.
const EXACT_FLOAT: u64 = 1 << 53;
const SIGN: u64 = 1 << 63;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Integers that are also floats.
    SmallInt,
    Int,
    Float,
    Text,
}

impl Kind {
    fn of(heap: &Heap, value: Value) -> Option<Self> {
        match value {
            Value::Float(x) => (!x.get().is_nan()).then_some(Self::Float),
            Value::Str(text) => (heap[text].chars() <= LONGEST_TEXT).then_some(Self::Text),
            _ if value.small_int()?.unsigned_abs() <= EXACT_FLOAT => Some(Self::SmallInt),
            _ => Some(Self::Int),
        }
    }

    fn join(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::SmallInt, wider) | (wider, Self::SmallInt) if wider != Self::Text => Some(wider),
            _ => (self == other).then_some(self),
        }
    }

    fn summary(self, heap: &Heap, value: Value) -> u64 {
        let of_float = |x: f64| {
            // Adding zero turns -0.0 into 0.0, which it equals.
            let bits = (x + 0.0).to_bits();
            if bits & SIGN == 0 { bits | SIGN } else { !bits }
        };
        match (value, value.small_int()) {
            (Value::Float(x), _) => of_float(x.get()),
            (_, Some(n)) if self == Self::Float => of_float(n as f64),
            (_, Some(n)) => n as u64 ^ SIGN,
            _ => {
                let (text, mut start) = (heap.as_str(value).unwrap_or_default(), [0; 8]);
                start.iter_mut().zip(text.bytes()).for_each(|(place, byte)| *place = byte);
                u64::from_be_bytes(start)
            }
        }
    }
}

/// The cells of a key: its items if it is a row, or else itself.
fn cells<'a>(heap: &'a Heap, key: &'a Value) -> &'a [Value] {
    heap.items(*key).unwrap_or(std::slice::from_ref(key))
}

/// The kind of the first column, if every column has one.
fn first_kind(heap: &Heap, keys: &[Value]) -> Option<Kind> {
    let shape = |key: &Value| heap.items(*key).map(|_| std::mem::discriminant(key));
    let (first, mut columns) = (shape(keys.first()?), [None::<Kind>; WIDEST_ROW]);
    for key in keys {
        let cells = cells(heap, key);
        if shape(key) != first || !(1..=WIDEST_ROW).contains(&cells.len()) {
            return None;
        }
        for (column, &cell) in columns.iter_mut().zip(cells) {
            let kind = Kind::of(heap, cell)?;
            *column = Some(column.unwrap_or(kind).join(kind)?);
        }
    }
    columns[0]
}

/// Sorts `order`, which holds positions in `keys`. Says whether the keys allowed it.
pub fn sort(vm: &mut Vm, keys: Id<List>, order: &mut [u32]) -> Result<bool> {
    let Some(kind) = first_kind(vm, &vm[keys]) else { return Ok(false) };
    let mut entries = Vec::with_capacity(order.len());
    for run in order.chunks(RUN) {
        let (heap, keys): (&Heap, &[Value]) = (vm, &vm[keys]);
        let summary = |at: u32| kind.summary(heap, cells(heap, &keys[at as usize])[0]);
        entries.extend(run.iter().map(|&at| (summary(at), at)));
        vm.spend(8 * run.len())?;
    }
    if kind != Kind::Text && vm.items(vm[keys][0]).is_none() {
        sort_entries(vm, &mut entries, |_, _, _| Ordering::Equal)?;
    } else {
        sort_entries(vm, &mut entries, |heap, a, b| {
            let order = heap.plain_order(heap[keys][a as usize], heap[keys][b as usize]);
            order.unwrap_or(Ordering::Equal)
        })?;
    }
    order.iter_mut().zip(entries).for_each(|(place, (_, at))| *place = at);
    Ok(true)
}

/// `settle` orders the keys at two positions when their summaries are equal.
fn sort_entries(
    vm: &mut Vm,
    entries: &mut [(u64, u32)],
    settle: impl Fn(&Heap, u32, u32) -> Ordering,
) -> Result<()> {
    let compare = |heap: &Heap, a: (u64, u32), b: (u64, u32)| {
        a.0.cmp(&b.0).then_with(|| settle(heap, a.1, b.1))
    };
    let mut ends = Vec::new();
    for run in entries.chunks_mut(RUN) {
        run.sort_by(|&a, &b| compare(vm, a, b));
        vm.spend(64 * run.len())?;
        ends.push(ends.len() * RUN + run.len());
    }
    merge_runs(entries, ends, |a, b| vm.spend(4).map(|()| compare(vm, a, b).is_lt()))
}
