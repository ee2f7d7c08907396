//! The string or the bytes that a pattern is matched against, and the search in it.

use std::mem;

use super::engine::{Alphabet, Matcher, Program, Progress, Span};
use crate::runtime::{Error, Heap, Result, State, Tracer, Value, Vm, clamped_size};

#[derive(Clone, Copy)]
pub struct Subject {
    pub value: Value,
    /// The part that is looked at.
    pub window: Span,
}

/// What a string or a bytes-like object holds, UTF-8 for the first.
#[inline]
pub fn content(heap: &Heap, value: Value) -> Option<(&[u8], Alphabet)> {
    match heap.unwrapped(value) {
        Value::Str(id) => Some((heap.str(id).as_bytes(), Alphabet::Characters)),
        _ => Some((heap.bytes_of(value)?, Alphabet::Bytes)),
    }
}

impl Subject {
    pub fn new(
        vm: &mut Vm,
        program: &Program,
        value: Value,
        bounds: [Option<Value>; 2],
    ) -> Result<Self> {
        let [start, end] =
            bounds.map(|it| it.map(|it| vm.expect_int(it).map(clamped_size)).transpose());
        let (start, end) = (start?.unwrap_or(0), end?.unwrap_or(usize::MAX));
        let Some((bytes, alphabet)) = content(vm, value) else {
            let found = vm.type_name(value);
            return Err(Error::type_error(format!(
                "expected string or bytes-like object, got '{found}'"
            )));
        };
        if alphabet != program.alphabet {
            return Err(Error::type_error(match alphabet {
                Alphabet::Bytes => "cannot use a string pattern on a bytes-like object",
                Alphabet::Characters => "cannot use a bytes pattern on a string-like object",
            }));
        }
        let offset = |index: usize| match vm.unwrapped(value) {
            Value::Str(id) if index > 0 => vm.byte_offset(id, index),
            _ => index.min(bytes.len()),
        };
        Ok(Self { value, window: (offset(start), offset(end)) })
    }

    /// A `bytearray` may have shrunk since the span was found.
    #[inline]
    pub fn bytes(self, heap: &Heap, (start, end): Span) -> &[u8] {
        let bytes = content(heap, self.value).map_or(&[][..], |(bytes, _)| bytes);
        bytes.get(start..end.min(bytes.len())).unwrap_or_default()
    }

    pub fn part(self, vm: &mut Vm, (start, end): Span) -> Result {
        vm.check_room(end - start)?;
        Ok(match vm.unwrapped(self.value) {
            Value::Str(id) => vm.build(|heap| Value::Str(heap.add_substring(id, start..end))),
            _ => vm.new_bytes(self.bytes(vm, (start, end)).to_vec()),
        })
    }

    /// The index that Python gives to a byte offset.
    pub fn index(self, heap: &Heap, offset: usize) -> usize {
        let Value::Str(id) = heap.unwrapped(self.value) else { return offset };
        let extra_bytes = heap.str(id).len() - heap[id].chars();
        let (mut low, mut high) = (offset.saturating_sub(extra_bytes), offset);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if heap.byte_offset(id, middle) < offset {
                (middle + 1, high)
            } else {
                (low, middle)
            };
        }
        low
    }

    /// Runs a matcher that has begun, and says whether it has matched.
    pub fn run(self, vm: &mut Vm, program: &Program, matcher: &mut Matcher) -> Result<bool> {
        loop {
            let progress = matcher.run(program, self.bytes(vm, (0, self.window.1)));
            vm.spend(mem::take(&mut matcher.work).saturating_mul(4))?;
            if progress != Progress::Paused {
                return Ok(progress == Progress::Matched);
            }
            // It doubles when it grows.
            vm.check_room(matcher.memory().saturating_mul(2))?;
        }
    }
}

/// A matcher whose buffers are used again.
#[derive(Default)]
struct Spare(Matcher);

impl State for Spare {
    fn trace(&self, _: &mut Tracer) {}
}

pub fn with_matcher<T>(vm: &mut Vm, work: impl FnOnce(&mut Vm, &mut Matcher) -> T) -> T {
    const KEPT_BYTES: usize = 1 << 16;
    let mut matcher = mem::take(&mut vm.shared::<Spare>().0);
    let result = work(vm, &mut matcher);
    if matcher.memory() <= KEPT_BYTES {
        vm.shared::<Spare>().0 = matcher;
    }
    result
}
