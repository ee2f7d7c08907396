//! `enumerate` and `zip` over lists and tuples, by far their commonest use: one index is enough.

use crate::runtime::{Advance, Heap, State, Tracer, Value, Vm};

const WIDEST: usize = 3;

#[derive(Clone, Copy)]
pub struct Abreast {
    /// Each is a list, a tuple, or the number from which `enumerate` counts.
    columns: [Value; WIDEST],
    width: usize,
    /// `None` once a column has run out.
    index: Option<u32>,
}

impl State for Abreast {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&self.columns);
    }
}

impl Abreast {
    pub fn numbered(heap: &Heap, start: Value, sequence: Value) -> Option<Self> {
        let is_small = matches!(start, Value::Int(start) if i32::try_from(start).is_ok());
        (is_small && heap.items(sequence).is_some()).then(|| Self::new(&[start, sequence]))
    }

    pub fn zipped(heap: &Heap, sequences: &[Value]) -> Option<Self> {
        let fits = (1..=WIDEST).contains(&sequences.len());
        (fits && sequences.iter().all(|&sequence| heap.items(sequence).is_some()))
            .then(|| Self::new(sequences))
    }

    fn new(given: &[Value]) -> Self {
        let columns = std::array::from_fn(|at| given.get(at).copied().unwrap_or_default());
        Self { columns, width: given.len(), index: Some(0) }
    }
}

/// `None` if the iterator is of another kind.
#[inline(always)]
pub fn step(heap: &mut Heap, iterator: Value) -> Option<Advance> {
    let state = heap.state_mut::<Abreast>(iterator)?;
    let Abreast { columns: [a, b, c], width, index } = *state;
    state.index = index.and_then(|index| index.checked_add(1));
    let cell = |heap: &Heap, column| cell(heap, column, index?);
    let row = match (width, cell(heap, a), cell(heap, b)) {
        (2, Some(a), Some(b)) => heap.add_tuple(&[a, b]),
        (1, Some(a), _) => heap.add_tuple(&[a]),
        (_, Some(a), Some(b)) if let Some(c) = cell(heap, c) => heap.add_tuple(&[a, b, c]),
        _ => {
            heap.state_mut::<Abreast>(iterator)?.index = None;
            return Some(Advance::Done);
        }
    };
    Some(Advance::Item(Value::Tuple(row)))
}

/// As [`step`], for two columns that both have an item.
#[inline(always)]
pub fn pair(heap: &mut Heap, iterator: Value) -> Option<[Value; 2]> {
    let &Abreast { columns: [a, b, _], width: 2, index: Some(index) } = heap.state(iterator)?
    else {
        return None;
    };
    let pair = [cell(heap, a, index)?, cell(heap, b, index)?];
    heap.state_mut::<Abreast>(iterator)?.index = index.checked_add(1);
    Some(pair)
}

#[inline(always)]
fn cell(heap: &Heap, column: Value, index: u32) -> Option<Value> {
    match column {
        Value::Int(start) => Some(Value::Int(start + i64::from(index))),
        _ => heap.items(column)?.get(index as usize).copied(),
    }
}

/// As [`step`], from outside the interpreter's inner loop.
pub fn next(vm: &mut Vm, iterator: Value) -> Option<Option<Value>> {
    vm.state::<Abreast>(iterator)?;
    let row = vm.build(|heap| match step(heap, iterator) {
        Some(Advance::Item(row)) => row,
        _ => Value::Unbound,
    });
    Some(row.bound())
}
