//! Slices: which positions they pick, and reading, replacing or deleting those.

use super::QUICK_ITEMS;
use crate::runtime::vm::SMALL_ALLOCATION;
use crate::runtime::{
    Error, Heap, Id, List, Range, Result, Slice, VALUE_BYTES, Value, Vm, clamped_size,
    position_or_beyond,
};

/// The positions that a slice picks in a sequence of known length.
#[derive(Clone, Copy)]
pub struct Stride(pub Range);

impl Stride {
    #[inline(always)]
    fn new(start: Option<i64>, stop: Option<i64>, step: i64, length: i64) -> Self {
        let (low, high) = if step > 0 { (0, length) } else { (-1, length - 1) };
        let clamp =
            |bound: i64| (if bound < 0 { bound + length } else { bound }).max(low).min(high);
        let (first, last) = if step > 0 { (low, high) } else { (high, low) };
        Self(Range { start: start.map_or(first, clamp), stop: stop.map_or(last, clamp), step })
    }

    /// For bounds that are small integers, or left out.
    #[inline(always)]
    fn plain([start, stop, step]: [Value; 3], length: usize) -> Option<Self> {
        let part = |value| match value {
            Value::None => Some(None),
            Value::Int(n) if n != i64::MIN => Some(Some(n)),
            _ => None,
        };
        let step = Some(part(step)?.unwrap_or(1)).filter(|&step| step != 0)?;
        Some(Self::new(part(start)?, part(stop)?, step, length as i64))
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        clamped_size(self.0.count())
    }

    #[inline(always)]
    pub fn positions(self) -> impl ExactSizeIterator<Item = usize> {
        (0..self.count()).map(move |index| position_or_beyond(self.0.nth(index as u64)))
    }

    /// The same positions as a range, if the step is one.
    #[inline(always)]
    pub fn run(self) -> Option<std::ops::Range<usize>> {
        let Range { start, stop, step } = self.0;
        (step == 1).then(|| position_or_beyond(start)..position_or_beyond(stop.max(start)))
    }

    #[inline(always)]
    fn pick<T: Copy>(self, items: &[T], picked: &mut Vec<T>) {
        match self.run() {
            Some(run) => picked.extend_from_slice(&items[run]),
            None => picked.extend(self.positions().map(|position| items[position])),
        }
    }

    fn picked<T: Copy>(self, items: &[T]) -> Vec<T> {
        let mut picked = Vec::with_capacity(self.count());
        self.pick(items, &mut picked);
        picked
    }
}

impl Heap {
    /// `sequence[start:stop]`, for a list, a tuple or an ASCII text: most slices.
    #[inline(always)]
    pub(in crate::runtime) fn quick_run(
        &mut self,
        sequence: Value,
        start: Value,
        stop: Value,
    ) -> Option<Value> {
        let run = |length: usize| {
            let bound = |value, default| match value {
                Value::Int(at @ 0..) => Some(position_or_beyond(at).min(length)),
                Value::Int(at) => Some(length.saturating_sub(clamped_size(at.unsigned_abs()))),
                Value::None => Some(default),
                _ => None,
            };
            let start = bound(start, 0)?;
            let run = start..bound(stop, length)?.max(start);
            (run.len() <= SMALL_ALLOCATION / VALUE_BYTES).then_some(run)
        };
        Some(match sequence {
            Value::List(id) => Value::List(self.add_list_from([(id, run(self[id].len())?)])),
            Value::Tuple(id) => Value::Tuple(self.add_tuple_from(id, run(self[id].len())?)),
            Value::Str(id) if self[id].chars() == self.str(id).len() => {
                Value::Str(self.add_substring(id, run(self[id].chars())?))
            }
            _ => return None,
        })
    }

    #[inline(always)]
    pub(in crate::runtime) fn quick_slice(
        &mut self,
        sequence: Value,
        parts: [Value; 3],
    ) -> Option<Value> {
        let stride = Stride::plain(parts, self.plain_len(sequence)?)?;
        (stride.count() <= SMALL_ALLOCATION / VALUE_BYTES).then(|| self.slice(sequence, stride))?
    }

    /// `list[slice] = items`, where another list replaces as many.
    #[inline(never)]
    pub(super) fn quick_set_slice(
        &mut self,
        list: Id<List>,
        Slice(parts): Slice,
        items: Value,
    ) -> Option<()> {
        let (stride, Value::List(items)) = (Stride::plain(parts, self[list].len())?, items) else {
            return None;
        };
        (items != list && stride.count() == self[items].len() && stride.count() <= QUICK_ITEMS)
            .then_some(())?;
        self.spend(stride.count() * VALUE_BYTES);
        for (rank, position) in stride.positions().enumerate() {
            let item = self[items][rank];
            self.list_to_store(list, item)[position] = item;
        }
        Some(())
    }

    #[inline(always)]
    fn slice(&mut self, sequence: Value, stride: Stride) -> Option<Value> {
        Some(match sequence {
            Value::List(id) => Value::List(
                self.add_list_with(stride.count(), |heap, items| stride.pick(&heap[id], items)),
            ),
            Value::Tuple(id) => Value::Tuple(self.add_tuple_from(id, stride.positions())),
            Value::Bytes(id) => {
                Value::Bytes(self.add(crate::runtime::Bytes(stride.picked(&self[id].0))))
            }
            Value::Str(id) => Value::Str(match stride.run() {
                Some(run) => self.add_substring(
                    id,
                    self.byte_offset(id, run.start)..self.byte_offset(id, run.end),
                ),
                None if self[id].chars() == self.str(id).len() && stride.count() <= QUICK_ITEMS => {
                    return self.add_text_with(|heap, text| {
                        let bytes = heap.str(id).as_bytes();
                        text.extend(stride.positions().map(|at| char::from(bytes[at] & 0x7f)));
                        Some(())
                    });
                }
                None if stride.0.step == -1 && stride.count() == self[id].chars() => {
                    self.add_string(self.str(id).chars().rev().collect())
                }
                None => self
                    .add_string(stride.positions().filter_map(|at| self.char_at(id, at)).collect()),
            }),
            Value::Range(id) => {
                let Range { start, step, .. } = self[id];
                let at = |index: i64| index.checked_mul(step)?.checked_add(start);
                let step = step.checked_mul(stride.0.step)?;
                Value::Range(self.add(Range {
                    start: at(stride.0.start)?,
                    stop: at(stride.0.stop)?,
                    step,
                }))
            }
            _ => return None,
        })
    }
}

impl Vm {
    /// `length` is asked last, since reading the bounds may run code that changes it.
    pub fn stride<N: TryInto<i64>>(
        &mut self,
        Slice(parts): Slice,
        length: impl FnOnce(&Self) -> N,
    ) -> Result<Stride> {
        let mut bound = |value: Value| {
            if value.is_none() { Ok(None) } else { self.slice_bound(value).map(Some) }
        };
        let step = bound(parts[2])?.unwrap_or(1);
        if step == 0 {
            return Err(Error::value("slice step cannot be zero"));
        }
        let (start, stop) = (bound(parts[0])?, bound(parts[1])?);
        Ok(Stride::new(start, stop, step, length(self).try_into().unwrap_or(i64::MAX)))
    }

    pub(super) fn get_slice(&mut self, sequence: Value, slice: Slice) -> Result {
        let length = self.full_len(sequence)?;
        let stride =
            self.stride(slice, |vm| vm.plain_len(sequence).map_or(length, |now| now as i64))?;
        let unit = match sequence {
            Value::List(_) | Value::Tuple(_) => VALUE_BYTES,
            Value::Range(_) => 0,
            _ => 1,
        };
        self.prepare_copy(stride.count() * unit, &[sequence])?;
        let too_large = || Error::overflow("Python int too large to convert to C ssize_t");
        let result = self.heap.slice(sequence, stride).ok_or_else(too_large)?;
        Ok(self.pin(result))
    }

    pub(super) fn set_slice(&mut self, list: Id<List>, slice: Slice, items: Value) -> Result<()> {
        if !self.is_iterable(items) {
            return Err(Error::type_error("must assign iterable to extended slice"));
        }
        let items = self.collect(items)?;
        self.reserve(items.len(), VALUE_BYTES)?;
        let stride = self.stride(slice, |vm| vm[list].len())?;
        if let Some(run) = stride.run() {
            self[list].splice(run, items);
        } else if items.len() == stride.count() {
            stride.positions().zip(items).for_each(|(position, item)| self[list][position] = item);
        } else {
            let (given, wanted) = (items.len(), stride.count());
            return Err(Error::value(format!(
                "attempt to assign sequence of size {given} to extended slice of size {wanted}"
            )));
        }
        self.spend(self[list].len())
    }

    pub(super) fn delete_slice(&mut self, list: Id<List>, slice: Slice) -> Result<()> {
        let stride = self.stride(slice, |vm| vm[list].len())?;
        let items = &mut self[list];
        if let Some(run) = stride.run() {
            items.drain(run);
        } else {
            stride.positions().for_each(|position| items[position] = Value::Unbound);
            items.retain(|item| !item.is_unbound());
        }
        self.spend(self[list].len())
    }
}
