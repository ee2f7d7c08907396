//! The methods of `deque`.

use std::collections::VecDeque;
use std::ops::Range;

use super::ring::{Deque, End, walk};
use crate::library::containers::{from_either_end, search_bound};
use crate::library::special::{OTHER, comparisons};

use crate::library::by_position;
use crate::library::modules::copy::{deep_copy, id};
use crate::library::objects::{ANY_ARGUMENTS, GENERIC, short_name};
use crate::runtime::{
    Args, BinaryOp, CompareOp, Complaint, Error, Heap, Native, NativeClass, Param, Popped,
    Property, Result, VALUE_BYTES, Value, Vm, clamped_size, natural_size,
};

const ITERABLE: &[Param] = &[Param::required("iterable")];
const INDEX: &[Param] = &[Param::required("index")];
const INDEX_AND_VALUE: &[Param] = &[Param::required("index"), Param::required("value")];

pub static DEQUE: NativeClass = NativeClass {
    module: "collections",
    constructor: Some(Native::function(
        "deque",
        &[Param::optional("iterable"), Param::optional("maxlen")],
        new_deque,
    )),
    methods: &[&ENDS, &SPECIAL, &METHODS, &COMPARISONS, &GENERIC],
    is_unhashable: true,
    properties: &[Property::new("maxlen", |vm, deque| {
        Ok(vm.expect_state::<Deque>(deque)?.maxlen.map_or(Value::None, Value::from))
    })],
    ..NativeClass::new("deque")
};

static ENDS: [Native; 6] = by_position([
    Native::method("append", OTHER, |vm, args| push(vm, args[0], End::Right, args[1]))
        .quick(|heap, args| quick_push(heap, args, End::Right)),
    Native::method("appendleft", OTHER, |vm, args| push(vm, args[0], End::Left, args[1]))
        .quick(|heap, args| quick_push(heap, args, End::Left)),
    Native::method("pop", &[], |vm, args| pop(vm, args[0], End::Right))
        .quick(|heap, args| quick_pop(heap, args, End::Right)),
    Native::method("popleft", &[], |vm, args| pop(vm, args[0], End::Left))
        .quick(|heap, args| quick_pop(heap, args, End::Left)),
    Native::method("extend", ITERABLE, |vm, args| extend(vm, args[0], End::Right, args[1])),
    Native::method("extendleft", ITERABLE, |vm, args| extend(vm, args[0], End::Left, args[1])),
]);

static METHODS: [Native; 9] = by_position([
    Native::method("rotate", &[Param::optional("n")], rotate),
    Native::method("insert", INDEX_AND_VALUE, insert),
    Native::method("remove", OTHER, |vm, args| {
        let before = length(vm, args[0])?;
        let position = position(vm, args);
        if length(vm, args[0])? != before {
            return Err(Error::index("deque mutated during iteration"));
        }
        remove_at(vm, args[0], position?)
    }),
    Native::method(
        "index",
        &[Param::required("value"), Param::optional("start"), Param::optional("stop")],
        |vm, args| position(vm, args).map(Value::from),
    ),
    Native::method("count", OTHER, |vm, args| {
        let (items, mut count) = (walk(vm, args[0], End::Left)?, 0_usize);
        vm.for_each(items, |vm, item| {
            vm.equal(item, args[1]).map(|is_equal| count += usize::from(is_equal))
        })?;
        Ok(count.into())
    }),
    Native::method("reverse", &[], |vm, args| {
        let items = vm.expect_state_mut::<Deque>(args[0])?.changed().make_contiguous();
        items.reverse();
        let moved = size_of_val(items);
        vm.spend(moved).map(|()| Value::None)
    }),
    Native::method("clear", &[], |vm, args| {
        *vm.expect_state_mut::<Deque>(args[0])?.changed() = VecDeque::new();
        Ok(Value::None)
    }),
    Native::method("copy", &[], |vm, args| like(vm, args[0], args[0])).aliases(&["__copy__"]),
    Native::method("__deepcopy__", &[Param::required("memo")], copy_deeply),
]);

static SPECIAL: [Native; 13] = [
    Native::method("__len__", &[], |vm, args| length(vm, args[0]).map(Value::from)),
    Native::method("__getitem__", INDEX, |vm, args| {
        let position = checked_position(vm, args)?;
        Ok(vm.expect_state::<Deque>(args[0])?.items[position])
    })
    .quick(quick_item),
    Native::method("__setitem__", INDEX_AND_VALUE, |vm, args| {
        let position = checked_position(vm, args)?;
        vm.expect_state_mut::<Deque>(args[0])?.items[position] = args[2];
        Ok(Value::None)
    }),
    Native::method("__delitem__", INDEX, |vm, args| {
        let position = checked_position(vm, args)?;
        remove_at(vm, args[0], position)
    }),
    Native::method("__iter__", &[], |vm, args| walk(vm, args[0], End::Left)),
    Native::method("__reversed__", &[], |vm, args| walk(vm, args[0], End::Right)),
    Native::method("__repr__", &[], repr),
    Native::method("__init__", ANY_ARGUMENTS, initialise),
    Native::method("__contains__", OTHER, |vm, args| {
        Ok(find(vm, args[0], args[1], 0..usize::MAX)?.is_some().into())
    }),
    Native::method("__imul__", OTHER, |vm, args| {
        let repeated = vm.binary(BinaryOp::Mul, vm.unwrapped(args[0]), args[1])?;
        let items = std::mem::take(&mut vm.expect_state_mut::<Deque>(repeated)?.items);
        *vm.expect_state_mut::<Deque>(args[0])?.changed() = items;
        Ok(args[0])
    }),
    Native::method("__iadd__", OTHER, |vm, args| {
        extend(vm, args[0], End::Right, args[1]).map(|_| args[0])
    }),
    Native::method("__add__", OTHER, concatenate),
    Native::method("__mul__", OTHER, |vm, args| {
        if vm.try_index(args[1])?.is_none() {
            let given = vm.type_name(args[1]);
            return Err(Error::type_error(format!(
                "can't multiply sequence by non-int of type '{given}'"
            )));
        }
        let items = as_list(vm, args[0])?;
        let repeated = vm.binary(BinaryOp::Mul, items, args[1])?;
        like(vm, args[0], repeated)
    })
    .aliases(&["__rmul__"]),
];

static COMPARISONS: [Native; 6] = comparisons!(compare);

fn new_deque(vm: &mut Vm, args: &Args) -> Result {
    let maxlen = match args.given(1) {
        None => None,
        Some(maxlen) if vm.as_big_int(maxlen).is_none() => {
            return Err(Error::type_error("an integer is required"));
        }
        Some(maxlen) => {
            let negative = || Error::value("maxlen must be non-negative");
            Some(natural_size(vm.expect_int(maxlen)?).ok_or_else(negative)?)
        }
    };
    let deque = vm.new_object(&DEQUE, Deque::new(maxlen));
    args.get(0).map(|items| extend(vm, deque, End::Right, items)).transpose().map(|_| deque)
}

fn initialise(vm: &mut Vm, args: &Args) -> Result {
    vm.expect_state_mut::<Deque>(args[0])?.changed().clear();
    let class = Value::Class(vm.class(&DEQUE));
    let model = vm.call_with(class, args.forwarded())?;
    let Deque { items, maxlen, .. } = std::mem::take(vm.expect_state_mut(model)?);
    let deque = vm.expect_state_mut::<Deque>(args[0])?;
    (*deque.changed(), deque.maxlen) = (items, maxlen);
    Ok(Value::None)
}

fn length(vm: &Vm, deque: Value) -> Result<usize> {
    Ok(vm.expect_state::<Deque>(deque)?.items.len())
}

fn as_list(vm: &mut Vm, deque: Value) -> Result {
    vm.check_room(length(vm, deque)? * VALUE_BYTES)?;
    Ok(vm.new_list(vm.expect_state::<Deque>(deque)?.items.iter().copied().collect()))
}

/// A deque of `items`, with the class and the `maxlen` of `model`.
fn like(vm: &mut Vm, model: Value, items: Value) -> Result {
    let maxlen = vm.expect_state::<Deque>(model)?.maxlen.map(Value::from);
    let args: Vec<_> = std::iter::once(items).chain(maxlen).collect();
    vm.call(Value::Class(vm.class_of(model)), &args)
}

fn copy_deeply(vm: &mut Vm, args: &Args) -> Result {
    let (items, memo) = (as_list(vm, args[0])?, vm.expect_dict(args[1])?);
    let maxlen = vm.expect_state::<Deque>(args[0])?.maxlen;
    let copy = vm.new_object(&DEQUE, Deque::new(maxlen));
    vm.dict_set(memo, id(args[0]), copy)?;
    let items = deep_copy(vm, items, memo)?;
    extend(vm, copy, End::Right, items).map(|_| copy)
}

fn push(vm: &mut Vm, deque: Value, end: End, item: Value) -> Result {
    let items = &vm.expect_state::<Deque>(deque)?.items;
    vm.reserve(if items.len() == items.capacity() { items.len() } else { 0 }, VALUE_BYTES)?;
    vm.expect_state_mut::<Deque>(deque)?.push(end, item);
    Ok(Value::None)
}

#[inline(always)]
fn quick_push(heap: &mut Heap, args: &[Value], end: End) -> Option<Value> {
    let &[deque, item] = args else { return None };
    let deque = heap.state_mut::<Deque>(deque)?;
    // Growing is left to `push`, which checks the memory.
    (deque.items.len() < deque.items.capacity())
        .then(|| deque.push(end, item))
        .map(|()| Value::None)
}

fn pop(vm: &mut Vm, deque: Value, end: End) -> Result {
    let item = vm.expect_state_mut::<Deque>(deque)?.pop(end);
    item.ok_or_else(|| Complaint::PopFromEmpty(Popped::Deque).into())
}

#[inline(always)]
fn quick_pop(heap: &mut Heap, args: &[Value], end: End) -> Option<Value> {
    let &[deque] = args else { return None };
    heap.state_mut::<Deque>(deque)?.pop(end)
}

fn quick_item(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[deque, Value::Int(index)] = args else { return None };
    let items = &heap.state::<Deque>(deque)?.items;
    let position = if index < 0 { index + items.len() as i64 } else { index };
    items.get(usize::try_from(position).ok()?).copied()
}

fn extend(vm: &mut Vm, deque: Value, end: End, items: Value) -> Result {
    let items = if items == deque { as_list(vm, deque)? } else { items };
    vm.for_each(items, |vm, item| push(vm, deque, end, item).map(drop)).map(|()| Value::None)
}

fn concatenate(vm: &mut Vm, args: &Args) -> Result {
    if vm.state::<Deque>(args[1]).is_none() {
        let given = vm.type_name(args[1]);
        let message = format!("can only concatenate deque (not \"{given}\") to deque");
        return Err(Error::type_error(message));
    }
    let both = like(vm, args[0], args[0])?;
    extend(vm, both, End::Right, args[1]).map(|_| both)
}

fn rotate(vm: &mut Vm, args: &Args) -> Result {
    let steps = args.get(1).map_or(Ok(1), |steps| vm.expect_int(steps))?;
    let items = vm.expect_state_mut::<Deque>(args[0])?.changed();
    let steps = clamped_size(steps.checked_rem_euclid(items.len() as i64).unwrap_or(0));
    items.rotate_right(steps);
    let moved = steps.min(items.len() - steps);
    vm.spend(moved).map(|()| Value::None)
}

fn insert(vm: &mut Vm, args: &Args) -> Result {
    let index = vm.expect_int(args[1])?;
    vm.reserve(1, VALUE_BYTES)?;
    let deque = vm.expect_state_mut::<Deque>(args[0])?;
    let length = deque.items.len();
    if deque.maxlen == Some(length) {
        return Err(Error::index("deque already at its maximum size"));
    }
    deque.changed().insert(from_either_end(index, length).min(length), args[2]);
    vm.spend(length).map(|()| Value::None)
}

fn remove_at(vm: &mut Vm, deque: Value, position: usize) -> Result {
    vm.expect_state_mut::<Deque>(deque)?.changed().remove(position);
    vm.spend(position).map(|()| Value::None)
}

/// Where the first argument is, between the bounds that may follow it.
fn position(vm: &mut Vm, args: &Args) -> Result<usize> {
    let (length, mut bounds) = (length(vm, args[0])?, [0, usize::MAX]);
    for (bound, given) in bounds.iter_mut().zip((2..).map_while(|at| args.get(at))) {
        *bound = search_bound(vm, given, length)?;
    }
    match find(vm, args[0], args[1], bounds[0]..bounds[1])? {
        Some(position) => Ok(position),
        None => Err(Error::value(format!("{} is not in deque", vm.repr(args[1])?))),
    }
}

fn find(vm: &mut Vm, deque: Value, sought: Value, within: Range<usize>) -> Result<Option<usize>> {
    let (items, mut positions) = (walk(vm, deque, End::Left)?, 0..);
    let is_found = vm.any(items, |vm, item| {
        let is_within = positions.next().is_some_and(|at| within.contains(&at));
        Ok(is_within && vm.equal(item, sought)?)
    })?;
    Ok(is_found.then(|| positions.start - 1))
}

/// The position that the index in `args` stands for.
fn checked_position(vm: &mut Vm, args: &Args) -> Result<usize> {
    let Some(index) = vm.try_index(args[1])? else {
        let given = vm.type_name(args[1]);
        return Err(Error::type_error(format!("sequence index must be integer, not '{given}'")));
    };
    let length = length(vm, args[0])?;
    let index = index.small_int().filter(|index| (-(length as i64)..length as i64).contains(index));
    let index = index.ok_or_else(|| Error::index("deque index out of range"))?;
    Ok(from_either_end(index, length))
}

fn compare(vm: &mut Vm, args: &Args, op: CompareOp) -> Result {
    let Some(other) = vm.state::<Deque>(args[1]) else { return Ok(Value::NotImplemented) };
    if matches!(op, CompareOp::Eq | CompareOp::Ne) && other.items.len() != length(vm, args[0])? {
        return Ok((op == CompareOp::Ne).into());
    }
    let (mine, theirs) = (as_list(vm, args[0])?, as_list(vm, args[1])?);
    vm.compare(op, mine, theirs)
}

fn repr(vm: &mut Vm, args: &Args) -> Result {
    let items = as_list(vm, args[0])?;
    let Some(items) = vm.unless_cycle(args[0], |vm| vm.repr(items))? else {
        return Ok(vm.new_str("[...]"));
    };
    let maxlen = vm.expect_state::<Deque>(args[0])?.maxlen;
    let maxlen = maxlen.map(|maxlen| format!(", maxlen={maxlen}")).unwrap_or_default();
    Ok(vm.new_string(format!("{}({items}{maxlen})", short_name(&vm[vm.class_of(args[0])]))))
}
