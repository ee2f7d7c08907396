//! `tuple`, and the searches that it shares with `list`.

use crate::library::by_position;
use crate::library::objects::GENERIC;
use crate::library::special;
use crate::runtime::{
    Args, ClassId, Complaint, Doc, Error, Heap, Native, NativeClass, Param, QUICK_ITEMS, Result,
    Value, Vm, clamped_size,
};

/// The most items that a quick path compares.
const SEARCHED: usize = 128;

pub static TUPLE: NativeClass = NativeClass {
    constructor: Some(
        Native::function("tuple", &[Param::optional("iterable")], new_tuple)
            .by_position()
            .takes_all_items()
            .quick(|heap, args| match *args {
                [Value::List(list)] if heap[list].len() <= QUICK_ITEMS => {
                    heap.add_tuple_by(|heap, items| {
                        items.extend_from_slice(&heap[list]);
                        Some(())
                    })
                }
                _ => None,
            }),
    ),
    methods: &[&searches::<false>(), special::methods!(TUPLE), &GENERIC],
    doc: Some(Doc {
        summary: "Une suite d'éléments qu'on ne peut pas modifier.",
        example: ">>> tuple([1, 2])\n(1, 2)",
    }),
    ..NativeClass::core("tuple", ClassId::TUPLE)
};

const VALUE_WITHIN: &[Param] =
    &[Param::required("value"), Param::optional("start"), Param::optional("stop")];

/// Those of `list`, or else those of `tuple`.
pub const fn searches<const OF_LIST: bool>() -> [Native; 2] {
    let methods = by_position([
        Native::method("index", VALUE_WITHIN, index)
            .quick(quick_index::<OF_LIST>)
            .doc("L'indice du premier élément égal à cette valeur.", ">>> [4, 8, 15].index(8)\n1"),
        Native::method("count", special::OTHER, count)
            .quick(quick_count::<OF_LIST>)
            .doc("Le nombre d'éléments égaux à cette valeur.", ">>> [4, 8, 4].count(4)\n2"),
    ]);
    special::owned_by(if OF_LIST { ClassId::LIST } else { ClassId::TUPLE }, methods)
}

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
    if index < 0 {
        length.saturating_sub(clamped_size(index.unsigned_abs()))
    } else {
        clamped_size(index)
    }
}

/// Where `index` starts or stops.
pub fn search_bound(vm: &mut Vm, bound: Value, length: usize) -> Result<usize> {
    let refusal =
        || Error::type_error("slice indices must be integers or have an __index__ method");
    let bound = vm.try_index(bound)?.ok_or_else(refusal)?;
    vm.slice_bound(bound).map(|bound| from_either_end(bound, length))
}

fn receiver(vm: &Vm, args: &Args) -> Result {
    let sequence = vm.unwrapped(args[0]);
    vm.items(sequence).map(|_| sequence).ok_or_else(|| vm.wrong_type("list or tuple", args[0]))
}

fn index(vm: &mut Vm, args: &Args) -> Result {
    let sequence = receiver(vm, args)?;
    let length = vm.len(sequence)?;
    let mut bound = |at, default| match args.get(at) {
        Some(bound) => search_bound(vm, bound, length),
        None => Ok(default),
    };
    let (start, stop) = (bound(2, 0)?, bound(3, usize::MAX)?);
    match (vm.position(sequence, args[1], start)?, sequence) {
        (Some(position), _) if position < stop => Ok(position.into()),
        (_, Value::List(_)) => Err(Complaint::NotInList(vm.repr(args[1])?.into()).into()),
        _ => Err(Error::value("tuple.index(x): x not in tuple")),
    }
}

/// The items to search, and what is looked for.
#[inline(always)]
fn searched<'a, const OF_LIST: bool>(
    heap: &'a Heap,
    args: &[Value],
) -> Option<(&'a [Value], Value)> {
    let &[sequence, item] = args else { return None };
    (matches!(sequence, Value::List(_)) == OF_LIST).then_some((heap.items(sequence)?, item))
}

pub fn quick_index<const OF_LIST: bool>(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let (items, item) = searched::<OF_LIST>(heap, args)?;
    for (position, &candidate) in items.iter().enumerate().take(SEARCHED) {
        if heap.plain_equal(candidate, item)? {
            return Some(position.into());
        }
    }
    None
}

fn quick_count<const OF_LIST: bool>(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let (items, item) =
        searched::<OF_LIST>(heap, args).filter(|(items, _)| items.len() <= SEARCHED)?;
    let add = |count: usize, &other| Some(count + usize::from(heap.plain_equal(other, item)?));
    items.iter().try_fold(0, add).map(Value::from)
}

fn count(vm: &mut Vm, args: &Args) -> Result {
    let (sequence, mut count, mut start) = (receiver(vm, args)?, 0_usize, 0);
    let mark = vm.pin_mark();
    while let Some(position) = vm.position(sequence, args[1], start)? {
        (count, start) = (count + 1, position + 1);
        vm.release(mark, &[]);
        vm.tick()?;
    }
    Ok(count.into())
}
