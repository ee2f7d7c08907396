//! `tuple`, and the searches that it shares with `list`.

use super::special;
use crate::runtime::{Args, ClassId, Error, Native, NativeClass, Param, Result, Value, Vm};

pub static TUPLE: NativeClass = NativeClass {
    constructor: Some(Native::function("tuple", &[Param::optional("iterable")], new_tuple).quick(
        |heap, args| match *args {
            [Value::List(list)] if heap[list].len() <= 8 => {
                let items = smallvec::SmallVec::<[Value; 8]>::from_slice(&heap[list]);
                Some(Value::Tuple(heap.add_tuple(&items)))
            }
            _ => None,
        },
    )),
    methods: &[
        &SEARCHES,
        &special::COLLECTION,
        &special::INDEXING,
        &special::COMPARISONS,
        &special::CONCATENATION,
        &special::HASHING,
    ],
    ..NativeClass::core("tuple", ClassId::TUPLE)
};

pub static SEARCHES: [Native; 2] = [
    Native::method(
        "index",
        &[Param::required("value"), Param::optional("start"), Param::optional("stop")],
        index,
    ),
    Native::method("count", &[Param::required("value")], count),
];

fn new_tuple(vm: &mut Vm, args: &Args) -> Result {
    match args.get(0) {
        None => Ok(vm.new_tuple(&[])),
        Some(tuple @ Value::Tuple(_)) => Ok(tuple),
        Some(iterable) => {
            let list = vm.collect_list(iterable)?;
            let items = std::mem::take(&mut vm[list].0);
            Ok(vm.new_tuple_from(items))
        }
    }
}

/// A position that counts from the end if it is negative, and is never before the start.
pub fn from_either_end(index: i64, length: usize) -> usize {
    if index < 0 { length.saturating_sub(index.unsigned_abs() as usize) } else { index as usize }
}

fn receiver(vm: &Vm, args: &Args) -> Result {
    let sequence = vm.unwrapped(args[0]);
    vm.items(sequence).map(|_| sequence).ok_or_else(|| vm.wrong_type("list or tuple", args[0]))
}

fn index(vm: &mut Vm, args: &Args) -> Result {
    let sequence = receiver(vm, args)?;
    let length = vm.len(sequence)?;
    let mut bound = |at, default| match args.get(at) {
        Some(bound) => vm.to_bound(bound).map(|bound| from_either_end(bound, length)),
        None => Ok(default),
    };
    let (start, stop) = (bound(2, 0)?, bound(3, usize::MAX)?);
    match (vm.position(sequence, args[1], start)?, sequence) {
        (Some(position), _) if position < stop => Ok(position.into()),
        (_, Value::List(_)) => Err(Error::value(format!("{} is not in list", vm.repr(args[1])?))),
        _ => Err(Error::value("tuple.index(x): x not in tuple")),
    }
}

fn count(vm: &mut Vm, args: &Args) -> Result {
    let (sequence, mut count) = (receiver(vm, args)?, 0_usize);
    vm.for_each(sequence, |vm, item| {
        vm.equal(item, args[1]).map(|is_equal| count += usize::from(is_equal))
    })?;
    Ok(count.into())
}
