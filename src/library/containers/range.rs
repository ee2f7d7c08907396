//! `range` and `slice`.

use crate::library::by_position;
use crate::library::special;
use crate::runtime::{
    Args, ClassId, CompareOp, Doc, Error, Heap, Native, NativeClass, Param, Property, Range,
    Result, Slice, Value, Vm,
};

const BOUNDS: &[Param] =
    &[Param::required("start"), Param::optional("stop"), Param::optional("step")];

pub static RANGE: NativeClass = NativeClass {
    constructor: Some(
        Native::function("range", BOUNDS, new_range).by_position().quick(quick_range),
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
        Ok(usize::from(vm.builtin_contains(args[0], args[1])?).into())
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
    let mut bound = |value| {
        let too_large = || Error::unsupported("les range dont une borne dépasse 2**63");
        vm.expect_index(value)?.small_int().ok_or_else(too_large)
    };
    let first = bound(args[0])?;
    let (start, stop) = match args.get(1) {
        Some(stop) => (first, bound(stop)?),
        None => (0, first),
    };
    match args.get(2).map_or(Ok(1), bound)? {
        0 => Err(Error::value("range() arg 3 must not be zero")),
        step => Ok(vm.new_range(Range { start, stop, step })),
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
    let negative = |_| Error::value("length should not be negative");
    let length = u64::try_from(vm.expect_int(args[1])?).map_err(negative)?;
    let Range { start, stop, step } = vm.stride(*vm.expect_state(args[0])?, |_| length)?.0;
    Ok(vm.new_tuple(&[start, stop, step].map(Value::Int)))
}

fn compare_slices(vm: &mut Vm, args: &Args, op: CompareOp) -> Result {
    let (Some(&Slice(a)), Some(&Slice(b))) = (vm.state(args[0]), vm.state(args[1])) else {
        return Ok(Value::NotImplemented);
    };
    let (a, b) = (vm.new_tuple(&a), vm.new_tuple(&b));
    vm.compare(op, a, b)
}
