//! The fast sort, for keys that surely compare: all numbers, all strings, or all rows of those.
//!
//! A key reads as a series of words that order as it does. The keys are sorted by their first word,
//! then those that tie by their second, and so on: no comparison reads an object.

use smallvec::SmallVec;

use super::merge::merge_runs;
use crate::runtime::{Heap, Id, List, Result, Value, Vm};

/// Rust's sort cannot be interrupted: it gets this many keys at a time, and the runs are merged.
const RUN: usize = 1 << 18;
const LONGEST_TEXT: usize = 256;
const WIDEST_ROW: usize = 8;
/// Beyond it, an integer may differ from the nearest float.
const EXACT_FLOAT: u64 = 1 << 53;
const SIGN: u64 = 1 << 63;
/// A word holds this many bytes of a text, then how many there are: one more if the text goes on.
const WORD_BYTES: usize = 7;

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

    /// `offset` is where a text is read from.
    fn word(self, heap: &Heap, value: Value, offset: usize) -> u64 {
        let of_float = |x: f64| {
            // Adding zero turns -0.0 into 0.0, which it equals.
            let bits = (x + 0.0).to_bits();
            if bits & SIGN == 0 { bits | SIGN } else { !bits }
        };
        match (value, value.small_int()) {
            (Value::Float(x), _) => of_float(x.get()),
            (_, Some(n)) if self == Self::Float => of_float(n as f64),
            (_, Some(n)) => n.cast_unsigned() ^ SIGN,
            _ => {
                let text = heap.as_str(value).unwrap_or_default().as_bytes();
                let (rest, mut word) = (text.get(offset..).unwrap_or_default(), [0; 8]);
                word.iter_mut().zip(rest).for_each(|(place, &byte)| *place = byte);
                word[WORD_BYTES] = rest.len().min(WORD_BYTES + 1) as u8;
                u64::from_be_bytes(word)
            }
        }
    }
}

/// The cells of a key: its items if it is a row, or else itself.
fn cells<'a>(heap: &'a Heap, key: &'a Value) -> &'a [Value] {
    heap.items(*key).unwrap_or(std::slice::from_ref(key))
}

type Columns = [Option<Kind>; WIDEST_ROW];

/// The kind of each column, if they all have one.
fn columns(heap: &Heap, keys: &[Value]) -> Option<Columns> {
    let shape = |key: &Value| heap.items(*key).map(|_| std::mem::discriminant(key));
    let (first, mut columns) = (shape(keys.first()?), Columns::default());
    for key in keys {
        let cells = cells(heap, key);
        if shape(key) != first || cells.len() > WIDEST_ROW {
            return None;
        }
        for (column, &cell) in columns.iter_mut().zip(cells) {
            let kind = Kind::of(heap, cell)?;
            *column = Some(column.unwrap_or(kind).join(kind)?);
        }
    }
    Some(columns)
}

#[derive(Clone, Copy)]
struct Entry {
    word: u64,
    /// A row that has ended has none, and comes first.
    has_word: bool,
    position: u32,
}

impl Entry {
    #[inline(always)]
    fn rank(&self) -> u128 {
        u128::from(self.has_word) << 64 | u128::from(self.word)
    }
}

/// Sorts a list where it is, if it only has integers, and says so.
pub fn sort_integers(vm: &mut Vm, items: Id<List>, is_reversed: bool) -> Result<bool> {
    let integer = |item: &Value| if let Value::Int(n) = *item { Some(n) } else { None };
    if vm[items].len() > RUN || !vm[items].iter().all(|item| integer(item).is_some()) {
        return Ok(false);
    }
    let mut numbers: SmallVec<[i64; 32]> =
        vm[items].iter().map(|item| integer(item).unwrap_or(0)).collect();
    numbers.sort_unstable();
    if is_reversed {
        numbers.reverse();
    }
    // An interruption must find the list as it was.
    vm.spend(64 * numbers.len())?;
    vm[items].iter_mut().zip(&numbers).for_each(|(place, &n)| *place = Value::Int(n));
    Ok(true)
}

/// Sorts `order`, which holds positions in `keys`. Says whether the keys allowed it.
pub fn sort(vm: &mut Vm, keys: Id<List>, order: &mut [u32]) -> Result<bool> {
    let Some(columns) = columns(vm, &vm[keys]) else { return Ok(false) };
    let entry = |&position| Entry { word: 0, has_word: false, position };
    let mut entries: SmallVec<[Entry; 16]> = order.iter().map(entry).collect();
    Table { keys, columns }.sort_from(vm, &mut entries, 0, 0)?;
    order.iter_mut().zip(&entries).for_each(|(place, entry)| *place = entry.position);
    Ok(true)
}

struct Table {
    keys: Id<List>,
    columns: Columns,
}

impl Table {
    fn kind(&self, column: usize) -> Option<Kind> {
        *self.columns.get(column)?
    }

    /// Sorts entries whose keys are equal up to this offset in this column.
    fn sort_from(
        &self,
        vm: &mut Vm,
        entries: &mut [Entry],
        column: usize,
        offset: usize,
    ) -> Result<()> {
        let Some(kind) = self.kind(column) else { return Ok(()) };
        for run in entries.chunks_mut(RUN) {
            let (heap, keys): (&Heap, &[Value]) = (vm, &vm[self.keys]);
            for entry in run.iter_mut() {
                let cell = cells(heap, &keys[entry.position as usize]).get(column);
                entry.word = cell.map_or(0, |&cell| kind.word(heap, cell, offset));
                entry.has_word = cell.is_some();
            }
            run.sort_by_key(Entry::rank);
            vm.spend(64 * run.len())?;
        }
        if entries.len() > RUN {
            let ends: Vec<_> =
                (1..=entries.len().div_ceil(RUN)).map(|n| entries.len().min(n * RUN)).collect();
            merge_runs(entries, &ends, &mut |a: Entry, b: Entry| {
                vm.spend(4).map(|()| a.rank() < b.rank())
            })?;
        }
        if kind != Kind::Text && self.kind(column + 1).is_none() {
            return Ok(());
        }
        for tied in entries.chunk_by_mut(|a, b| a.rank() == b.rank()).filter(|tied| tied.len() > 1)
        {
            if kind == Kind::Text && usize::from(tied[0].word as u8) > WORD_BYTES {
                self.sort_from(vm, tied, column, offset + WORD_BYTES)?;
            } else {
                self.sort_from(vm, tied, column + 1, 0)?;
            }
        }
        Ok(())
    }
}
