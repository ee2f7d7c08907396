//! `range` and `slice`.

use num_traits::Signed;

use super::long_range;
use crate::library::by_position;
use crate::library::numbers::to_big_int;
use crate::library::special;
use crate::runtime::{
    Args, ClassId, CompareOp, Doc, Error, Heap, Intrinsic, Native, NativeClass, Param, Property,
    Range, Result, Slice, Value, Vm,
};

const BOUNDS: &[Param] =
    &[Param::required("start"), Param::optional("stop"), Param::optional("step")];

pub static RANGE: NativeClass = NativeClass {
    constructor: Some(
        Native::function("range", BOUNDS, new_range)
            .by_position()
            .intrinsic(Intrinsic::Range)
            .quick(quick_range),
    ),
    methods: &[&RANGE_METHODS, special::methods!(RANGE)],
    properties: &[
        Property::new("start", |vm, range| Ok(range_of(vm, range)?.start.into())),
        Property::new("stop", |vm, range| Ok(range_of(vm, range)?.stop.into())),
        Property::new("step", |vm, range| Ok(range_of(vm, range)?.step.into())),
    ],
    doc: Some(Doc {
        summary: "Les entiers de start (0 avec un seul argument) à stop exclu, de step en step.",
        example: ">>> list(range(2, 10, 3))\n[2, 5, 8]",
    }),
    ..NativeClass::core("range", ClassId::RANGE)
};

static RANGE_METHODS: [Native; 2] = by_position([
    Native::method("index", special::OTHER, index),
    Native::method("count", special::OTHER, |vm, args| {
        let mut count = 0_usize;
        match args[1].small_int() {
            Some(_) => count += usize::from(vm.builtin_contains(args[0], args[1])?),
            None => vm.for_each(args[0], |vm, item| {
                vm.equal(item, args[1]).map(|is_equal| count += usize::from(is_equal))
            })?,
        }
        Ok(count.into())
    }),
]);

pub static SLICE: NativeClass = NativeClass {
    constructor: Some(Native::function("slice", BOUNDS, new_slice).by_position()),
    methods: &[
        &[Native::method("indices", &[Param::required("length")], indices)],
        &special::comparisons!(compare_slices),
        special::methods!(SLICE),
    ],
    properties: &[
        Property::new("start", |vm, slice| Ok(vm.expect_state::<Slice>(slice)?.0[0])),
        Property::new("stop", |vm, slice| Ok(vm.expect_state::<Slice>(slice)?.0[1])),
        Property::new("step", |vm, slice| Ok(vm.expect_state::<Slice>(slice)?.0[2])),
    ],
    ..NativeClass::core("slice", ClassId::SLICE)
};

fn range_of(vm: &Vm, value: Value) -> Result<Range> {
    if let Value::Range(id) = value { Ok(vm[id]) } else { Err(vm.wrong_type("range", value)) }
}

fn new_range(vm: &mut Vm, args: &Args) -> Result {
    let first = vm.expect_index(args[0])?;
    let (start, stop) = match args.get(1) {
        Some(stop) => (first, vm.expect_index(stop)?),
        None => (Value::Int(0), first),
    };
    match vm.expect_index(args.get(2).unwrap_or(Value::Int(1)))? {
        Value::Int(0) => Err(Error::value("range() arg 3 must not be zero")),
        step => Ok(long_range::range_between(vm, [start, stop, step])),
    }
}

fn quick_range(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    use Value::Int;
    let (start, stop, step) = match *args {
        [Int(stop)] => (0, stop, 1),
        [Int(start), Int(stop)] => (start, stop, 1),
        [Int(start), Int(stop), Int(step)] if step != 0 => (start, stop, step),
        _ => return None,
    };
    Some(Value::Range(heap.add(Range { start, stop, step })))
}

fn index(vm: &mut Vm, args: &Args) -> Result {
    let range = range_of(vm, args[0])?;
    if let Some(n) = args[1].small_int() {
        let missing = || Error::value(format!("{n} is not in range"));
        return vm.new_int(range.position(n).ok_or_else(missing)?.into());
    }
    let mut position = -1;
    let is_found = vm.any(args[0], |vm, item| {
        position += 1;
        vm.equal(item, args[1])
    })?;
    let missing = || Error::value("sequence.index(x): x not in sequence");
    is_found.then_some(Value::Int(position)).ok_or_else(missing)
}

fn new_slice(vm: &mut Vm, args: &Args) -> Result {
    let parts = match args.get(1) {
        Some(stop) => [args[0], stop, args.get(2).unwrap_or(Value::None)],
        None => [Value::None, args[0], Value::None],
    };
    Ok(vm.new_object_of(ClassId::SLICE, Slice(parts)))
}

fn indices(vm: &mut Vm, args: &Args) -> Result {
    let length = to_big_int(vm, args[1])?;
    if length.is_negative() {
        return Err(Error::value("length should not be negative"));
    }
    let [start, stop, step] =
        long_range::indices(vm, *vm.expect_state(args[0])?, &length)?.map(|n| vm.new_int(n));
    Ok(vm.new_tuple(&[start?, stop?, step?]))
}

fn compare_slices(vm: &mut Vm, args: &Args, op: CompareOp) -> Result {
    let (Some(&Slice(a)), Some(&Slice(b))) = (vm.state(args[0]), vm.state(args[1])) else {
        return Ok(Value::NotImplemented);
    };
    let (a, b) = (vm.new_tuple(&a), vm.new_tuple(&b));
    vm.compare(op, a, b)
}
