//! A `range` with a bound beyond 64 bits. It is an object of a subclass, so that the ordinary
//! ranges, and the loops over them, need know nothing of it.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use crate::library::iteration::ITERATOR_METHODS;
use crate::library::numbers::to_big_int;
use crate::library::special::OTHER;
use crate::runtime::{
    Advance, Args, BinaryOp, ClassId, CompareOp, Complaint, Error, Heap, Lineage, Native,
    NativeClass, Property, Range, Result, Slice, State, Tracer, Value, Vm,
};

/// Three integers: the start, the stop and the step. In an iterator, the start moves on.
#[derive(Clone, Copy)]
struct Bounds([Value; 3]);

impl State for Bounds {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&self.0);
    }
}

static LONG_RANGE: NativeClass = NativeClass {
    lineage: Lineage::Extends(ClassId::RANGE),
    methods: &[&[
        Native::method("__iter__", &[], |vm, args| {
            Ok(vm.new_object(&ITERATOR, Bounds(bounds(vm, args[0])?)))
        }),
        Native::method("__reversed__", &[], |vm, args| {
            let backwards = sliced(vm, args[0], Slice([Value::None, Value::None, Value::Int(-1)]))?;
            vm.iter(backwards)
        }),
        Native::method("__len__", &[], |vm, args| {
            let count = Progression::of(vm, args[0])?.count;
            vm.new_int(count).and_then(|count| vm.expect_int(count)).map(Value::Int)
        }),
        Native::method("__bool__", &[], |vm, args| {
            Ok(Progression::of(vm, args[0])?.count.is_positive().into())
        }),
        Native::method("__getitem__", OTHER, item),
        Native::method("__contains__", OTHER, |vm, args| Ok(position(vm, args)?.is_some().into())),
        Native::method("count", OTHER, |vm, args| {
            Ok(Value::Int(position(vm, args)?.is_some().into()))
        }),
        Native::method("index", OTHER, |vm, args| match position(vm, args)? {
            Some(position) => vm.new_int(position),
            None => Err(Error::value(format!("{} is not in range", vm.repr(args[1])?))),
        }),
        Native::method("__eq__", OTHER, |vm, args| compare(vm, args, true)),
        Native::method("__ne__", OTHER, |vm, args| compare(vm, args, false)),
        Native::method("__hash__", &[], |vm, args| {
            let count = Progression::of(vm, args[0])?.count;
            vm.new_int(count).and_then(|count| vm.hash(count)).map(Value::Int)
        }),
        Native::method("__repr__", &[], |vm, args| {
            let bounds = bounds(vm, args[0])?;
            let shown = vm.new_tuple(&bounds[..if bounds[2] == Value::Int(1) { 2 } else { 3 }]);
            vm.repr(shown).map(|shown| vm.new_string(format!("range{shown}")))
        }),
    ]],
    properties: &[
        Property::new("start", |vm, range| Ok(bounds(vm, range)?[0])),
        Property::new("stop", |vm, range| Ok(bounds(vm, range)?[1])),
        Property::new("step", |vm, range| Ok(bounds(vm, range)?[2])),
    ],
    ..NativeClass::new("range")
};

static ITERATOR: NativeClass = NativeClass {
    methods: &[&ITERATOR_METHODS],
    next: Some(next),
    quick_next: Some(quick_next),
    ..NativeClass::new("longrange_iterator")
};

/// A range of either kind, from three integers of which the last is not zero.
pub fn range_between(vm: &mut Vm, bounds: [Value; 3]) -> Value {
    match bounds {
        [Value::Int(start), Value::Int(stop), Value::Int(step)] => {
            vm.new_range(Range { start, stop, step })
        }
        _ => vm.new_object(&LONG_RANGE, Bounds(bounds)),
    }
}

fn bounds(vm: &Vm, range: Value) -> Result<[Value; 3]> {
    match range {
        Value::Range(id) => Ok([vm[id].start, vm[id].stop, vm[id].step].map(Value::Int)),
        _ => Ok(vm.expect_state::<Bounds>(range)?.0),
    }
}

struct Progression {
    start: BigInt,
    step: BigInt,
    count: BigInt,
}

impl Progression {
    fn of(vm: &mut Vm, range: Value) -> Result<Self> {
        let [start, stop, step] = bounds(vm, range)?;
        // The machine's own division accounts for its work.
        let span = vm.binary(BinaryOp::Sub, start, stop)?;
        let count = vm.binary(BinaryOp::FloorDiv, span, step)?;
        let count = (-to_big_int(vm, count)?).max(BigInt::ZERO);
        Ok(Self { start: to_big_int(vm, start)?, step: to_big_int(vm, step)?, count })
    }

    fn nth(&self, index: &BigInt) -> BigInt {
        &self.start + &self.step * index
    }
}

fn item(vm: &mut Vm, args: &Args) -> Result {
    if let Some(&slice) = vm.state(args[1]) {
        return sliced(vm, args[0], slice);
    }
    let Some(index) = vm.try_index(args[1])? else {
        return Err(
            Complaint::IndexType { sequence: ClassId::RANGE, index: vm.class_of(args[1]) }.into()
        );
    };
    let (range, index) = (Progression::of(vm, args[0])?, to_big_int(vm, index)?);
    let index = if index.is_negative() { index + &range.count } else { index };
    if index.is_negative() || index >= range.count {
        return Err(Complaint::OutOfRange(ClassId::RANGE).into());
    }
    vm.new_int(range.nth(&index))
}

fn sliced(vm: &mut Vm, range: Value, slice: Slice) -> Result {
    let range = Progression::of(vm, range)?;
    let [start, stop, step] = indices(vm, slice, &range.count)?;
    let [start, stop, step] =
        [range.nth(&start), range.nth(&stop), &range.step * step].map(|n| vm.new_int(n));
    Ok(range_between(vm, [start?, stop?, step?]))
}

/// `slice.indices(length)`
pub fn indices(
    vm: &mut Vm,
    Slice([start, stop, step]): Slice,
    length: &BigInt,
) -> Result<[BigInt; 3]> {
    let mut read = |bound: Value| match bound {
        Value::None => Ok(None),
        _ => {
            let integer = vm.try_index(bound)?.ok_or(Complaint::SliceBound)?;
            to_big_int(vm, integer).map(Some)
        }
    };
    let step = read(step)?.unwrap_or_else(BigInt::one);
    if step.is_zero() {
        return Err(Error::value("slice step cannot be zero"));
    }
    let low = -BigInt::from(step.is_negative());
    let high = length + &low;
    let clamp =
        |n: BigInt| if n.is_negative() { n + length } else { n }.clamp(low.clone(), high.clone());
    let (first, last) = if step.is_positive() { (&low, &high) } else { (&high, &low) };
    Ok([
        read(start)?.map_or_else(|| first.clone(), clamp),
        read(stop)?.map_or_else(|| last.clone(), clamp),
        step,
    ])
}

fn position(vm: &mut Vm, args: &Args) -> Result<Option<BigInt>> {
    let range = Progression::of(vm, args[0])?;
    if let Some(n) = vm.as_big_int(args[1]) {
        let (index, remainder) = (&*n - &range.start).div_mod_floor(&range.step);
        return Ok(
            (remainder.is_zero() && !index.is_negative() && index < range.count).then_some(index)
        );
    }
    let mut position = -1_i64;
    let is_found = vm.any(args[0], |vm, item| {
        position += 1;
        vm.equal(item, args[1])
    })?;
    Ok(is_found.then(|| position.into()))
}

fn compare(vm: &mut Vm, args: &Args, wants_equal: bool) -> Result {
    if !vm.is_instance(args[1], ClassId::RANGE) {
        return Ok(Value::NotImplemented);
    }
    let (a, b) = (Progression::of(vm, args[0])?, Progression::of(vm, args[1])?);
    let is_equal = a.count == b.count
        && (a.count.is_zero() || a.start == b.start && (a.count.is_one() || a.step == b.step));
    Ok((is_equal == wants_equal).into())
}

fn next(vm: &mut Vm, iterator: Value) -> Result<Option<Value>> {
    let [item, stop, step] = bounds(vm, iterator)?;
    let before = if vm.slice_bound(step)? > 0 { CompareOp::Lt } else { CompareOp::Gt };
    if !vm.holds(before, item, stop)? {
        return Ok(None);
    }
    let following = vm.binary(BinaryOp::Add, item, step)?;
    vm.expect_state_mut::<Bounds>(iterator)?.0[0] = following;
    Ok(Some(item))
}

/// Counting up from a small number towards a huge one, as a search for a divisor does.
fn quick_next(heap: &mut Heap, iterator: Value) -> Advance {
    if let Some(&Bounds([Value::Int(item), Value::BigInt(stop), Value::Int(step @ 1..)])) =
        heap.state(iterator)
        && heap[stop].is_positive()
        && let (Some(following), Some(state)) =
            (item.checked_add(step), heap.state_mut::<Bounds>(iterator))
    {
        state.0[0] = Value::Int(following);
        return Advance::Item(Value::Int(item));
    }
    Advance::Slow
}
