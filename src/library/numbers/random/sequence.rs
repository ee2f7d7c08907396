//! Drawing from a sequence: `choice`, `choices`, `shuffle` and `sample`.

use rustc_hash::FxHashSet;

use super::Draw;
use super::generator::Generator;
use crate::runtime::{Error, Heap, Result, VALUE_BYTES, Value, Vm, clamped_size};

const SAMPLE_TOO_LARGE: &str = "Sample larger than population or is negative";

pub fn choice(vm: &mut Vm, draw: Draw) -> Result {
    let length = vm.full_len(draw[0])?;
    if length == 0 {
        return Err(Error::index("Cannot choose from an empty sequence"));
    }
    let index = draw.generator(vm)?.between(0, length);
    vm.get_item(draw[0], index.into())
}

pub fn quick_choice(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[sequence @ (Value::List(_) | Value::Tuple(_) | Value::Str(_))] = args else {
        return None;
    };
    let length = heap.plain_len(sequence).filter(|&length| length > 0)?;
    let index = heap.started_generator::<Generator>()?.index(length);
    match sequence {
        Value::Str(id) => heap.char_at(id, index).map(|c| Value::Str(heap.add_char(c))),
        _ => heap.items(sequence).map(|items| items[index]),
    }
}

pub fn shuffle(vm: &mut Vm, draw: Draw) -> Result {
    let (sequence, mark) = (draw[0], vm.pin_mark());
    for last in (1..vm.len(sequence)?).rev() {
        let other = draw.generator(vm)?.index(last + 1);
        if let Value::List(list) = sequence {
            vm[list].swap(last, other);
        } else {
            let (a, b) =
                (vm.get_item(sequence, other.into())?, vm.get_item(sequence, last.into())?);
            vm.set_item(sequence, last.into(), a)?;
            vm.set_item(sequence, other.into(), b)?;
            vm.release(mark, &[]);
        }
        vm.tick()?;
    }
    Ok(Value::None)
}

/// A list of `count` items of `population`, at the indices that `pick` gives in turn.
fn gather(
    vm: &mut Vm,
    population: Value,
    count: usize,
    mut pick: impl FnMut(&mut Vm) -> Result<i64>,
) -> Result {
    vm.check_room(count.saturating_mul(VALUE_BYTES))?;
    let (items, mark) = (vm.empty_list(), vm.pin_mark());
    for _ in 0..count {
        let item = pick(vm).and_then(|index| vm.get_item(population, index.into()))?;
        vm.push(items, item);
        vm.release(mark, &[]);
        vm.tick()?;
    }
    Ok(Value::List(items))
}

pub fn choices(vm: &mut Vm, draw: Draw) -> Result {
    let length = vm.full_len(draw[0])?;
    let bounds = cumulative_weights(vm, draw)?;
    let total =
        bounds.as_deref().map_or(Ok(length as f64), |bounds| total_weight(bounds, length))?;
    let count = clamped_size(draw.get(3).map_or(Ok(1), |count| vm.expect_int(count))?);
    gather(vm, draw[0], count, |vm| {
        let x = draw.generator(vm)?.random() * total;
        let rank = |bounds: &[f64]| bounds[..bounds.len() - 1].partition_point(|&bound| bound <= x);
        Ok(bounds.as_deref().map_or(x as i64, |bounds| rank(bounds) as i64))
    })
}

fn cumulative_weights(vm: &mut Vm, draw: Draw) -> Result<Option<Vec<f64>>> {
    let (weights, are_cumulative) = match (draw.given(1), draw.given(2)) {
        (None, None) => return Ok(None),
        (Some(_), Some(_)) => {
            return Err(Error::type_error("Cannot specify both weights and cumulative weights"));
        }
        (Some(Value::Int(k)), None) => {
            return Err(Error::type_error(format!(
                "The number of choices must be a keyword argument: k={k}"
            )));
        }
        (Some(weights), None) => (weights, false),
        (None, Some(weights)) => (weights, true),
    };
    let mut bounds = Vec::new();
    vm.for_each(weights, |vm, weight| {
        let before = bounds.last().filter(|_| !are_cumulative).unwrap_or(&0.0);
        bounds.push(before + vm.expect_float(weight)?);
        vm.check_room(size_of_val(&*bounds))
    })?;
    Ok(Some(bounds))
}

fn total_weight(bounds: &[f64], length: i64) -> Result<f64> {
    match bounds.last() {
        _ if bounds.len() as i64 != length => {
            Err(Error::value("The number of weights does not match the population"))
        }
        None => Err(Error::index("list index out of range")),
        Some(..=0.0) => Err(Error::value("Total of weights must be greater than zero")),
        Some(total) if !total.is_finite() => Err(Error::value("Total of weights must be finite")),
        Some(&total) => Ok(total),
    }
}

pub fn sample(vm: &mut Vm, draw: Draw) -> Result {
    if !is_sequence(vm, draw[0]) {
        return Err(Error::type_error(
            "Population must be a sequence.  For dicts or sets, use sorted(d).",
        ));
    }
    let length = vm.full_len(draw[0])?;
    let bounds = draw.given(2).map(|counts| cumulative_counts(vm, counts, length)).transpose()?;
    let size = bounds.as_ref().and_then(|bounds| bounds.last().copied()).unwrap_or(length);
    let count = vm.expect_index(draw[1]).and_then(|count| vm.slice_bound(count))?;
    if !(0..=size).contains(&count) {
        return Err(Error::value(SAMPLE_TOO_LARGE));
    }
    let count = clamped_size(count);
    let mut urn = Urn::new(vm, size, count)?;
    gather(vm, draw[0], count, |vm| {
        let rank = urn.take(vm, draw)?;
        Ok(bounds
            .as_ref()
            .map_or(rank, |bounds| bounds.partition_point(|&bound| bound <= rank) as i64))
    })
}

fn is_sequence(vm: &Vm, value: Value) -> bool {
    match vm.unwrapped(value) {
        Value::List(_) | Value::Tuple(_) | Value::Str(_) | Value::Range(_) | Value::Bytes(_) => {
            true
        }
        inner @ Value::Object(_) => vm.lookup(vm.class_of(inner), "__getitem__").is_some(),
        _ => false,
    }
}

fn cumulative_counts(vm: &mut Vm, counts: Value, length: i64) -> Result<Vec<i64>> {
    let counts = vm.collect(counts)?;
    if counts.len() as i64 != length {
        return Err(Error::value("The number of counts does not match the population"));
    }
    let (mut bounds, mut total) = (Vec::with_capacity(counts.len()), 0_i64);
    for count in counts {
        total = total.saturating_add(
            count.small_int().ok_or_else(|| Error::type_error("Counts must be integers"))?,
        );
        bounds.push(total.max(0));
    }
    if total > 0 {
        Ok(bounds)
    } else {
        Err(Error::value("Total of counts must be greater than zero"))
    }
}

/// Draws indices without replacement. The two ways use the generator differently, so the choice
/// between them is CPython's: whichever takes it less memory.
enum Urn {
    Remaining(Vec<i64>),
    Taken { size: i64, taken: FxHashSet<i64> },
}

impl Urn {
    fn new(vm: &mut Vm, size: i64, count: usize) -> Result<Self> {
        vm.check_room(count.saturating_mul(2 * VALUE_BYTES))?;
        let set_slots = if count > 5 { 4_i64.pow((3 * count - 1).ilog(4) + 1) } else { 0 };
        if size > 21 + set_slots {
            return Ok(Self::Taken { size, taken: FxHashSet::default() });
        }
        vm.check_room(clamped_size(size).saturating_mul(size_of::<i64>()))?;
        Ok(Self::Remaining((0..size).collect()))
    }

    fn take(&mut self, vm: &mut Vm, draw: Draw) -> Result<i64> {
        let generator = draw.generator(vm)?;
        match self {
            Self::Remaining(indices) => Ok(indices.swap_remove(generator.index(indices.len()))),
            Self::Taken { size, taken } => loop {
                let index = generator.between(0, *size);
                if taken.insert(index) {
                    return Ok(index);
                }
            },
        }
    }
}
