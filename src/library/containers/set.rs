//! `set` and `frozenset`.

use super::set_algebra::{self as algebra, as_set};
use crate::library::by_position;
use crate::library::objects::GENERIC;
use crate::library::special::{self, OTHER};
use crate::runtime::{
    Args, ClassId, CompareOp, Complaint, Doc, Heap, Id, Native, NativeClass, Param, Popped,
    QUICK_ITEMS, Result, Set, Value, Vm,
};

type Operation = fn(&mut Vm, Id<Set>, Value) -> Result<Id<Set>>;
type Change = fn(&mut Vm, Id<Set>, Value) -> Result<()>;

const ITERABLE: &[Param] = &[Param::optional("iterable")];
const OTHERS: &[Param] = &[Param::rest("others")];

pub static SET: NativeClass = NativeClass {
    constructor: Some(
        Native::function("set", ITERABLE, |vm, args| new_set(vm, args).map(Value::Set))
            .by_position()
            .takes_items_while(|heap, _, item| heap.plain_hash(item).is_some())
            .quick(quick_new),
    ),
    methods: &[
        &CHANGES,
        &special::owned_by(ClassId::SET, QUERIES),
        &special::owned_by(ClassId::SET, OPERATORS),
        special::methods!(SET),
        &GENERIC,
    ],
    is_unhashable: true,
    doc: Some(Doc {
        summary: "Un ensemble : des éléments sans ordre ni doublon.",
        example: ">>> set([1, 2, 1])\n{1, 2}",
    }),
    ..NativeClass::core("set", ClassId::SET)
};

pub static FROZENSET: NativeClass = NativeClass {
    constructor: Some(
        Native::function("frozenset", ITERABLE, |vm, args| match args.get(0) {
            Some(frozen @ Value::FrozenSet(_)) => Ok(frozen),
            _ => new_set(vm, args).map(Value::FrozenSet),
        })
        .by_position(),
    ),
    methods: &[
        &special::owned_by(ClassId::FROZENSET, QUERIES),
        &special::owned_by(ClassId::FROZENSET, OPERATORS),
        special::methods!(FROZENSET),
        &GENERIC,
    ],
    ..NativeClass::core("frozenset", ClassId::FROZENSET)
};

const QUERIES: [Native; 8] = by_position([
    Native::method("union", OTHERS, |vm, args| fold(vm, args, algebra::union, Vm::set_update)),
    Native::method("intersection", OTHERS, |vm, args| {
        fold(vm, args, algebra::intersection, algebra::keep_only)
    }),
    Native::method("difference", OTHERS, |vm, args| {
        fold(vm, args, algebra::difference, algebra::remove_all)
    }),
    Native::method("symmetric_difference", OTHER, |vm, args| {
        apply(vm, args[0], args[1], algebra::symmetric_difference)
    }),
    Native::method("issubset", OTHER, |vm, args| includes(vm, args, CompareOp::Le)),
    Native::method("issuperset", OTHER, |vm, args| includes(vm, args, CompareOp::Ge)),
    Native::method("isdisjoint", OTHER, |vm, args| {
        algebra::is_disjoint(vm, vm.expect_set(args[0])?, args[1]).map(Value::from)
    }),
    Native::method("copy", &[], |vm, args| match args[0] {
        frozen @ Value::FrozenSet(_) => Ok(frozen),
        _ => fold(vm, args, algebra::union, Vm::set_update),
    })
    .quick(quick_copy),
]);

const OPERATORS: [Native; 8] = [
    Native::method("__ror__", OTHER, |vm, args| operator(vm, args[1], args[0], algebra::union)),
    Native::method("__rand__", OTHER, |vm, args| {
        operator(vm, args[1], args[0], algebra::intersection)
    }),
    Native::method("__rsub__", OTHER, |vm, args| {
        operator(vm, args[1], args[0], algebra::difference)
    }),
    Native::method("__rxor__", OTHER, |vm, args| {
        operator(vm, args[1], args[0], algebra::symmetric_difference)
    }),
    Native::method("__or__", OTHER, |vm, args| operator(vm, args[0], args[1], algebra::union))
        .quick(|heap, args| quick_operator(heap, args, Heap::quick_union)),
    Native::method("__and__", OTHER, |vm, args| {
        operator(vm, args[0], args[1], algebra::intersection)
    })
    .quick(|heap, args| quick_operator(heap, args, algebra::quick_intersection)),
    Native::method("__sub__", OTHER, |vm, args| {
        operator(vm, args[0], args[1], algebra::difference)
    })
    .quick(|heap, args| quick_operator(heap, args, algebra::quick_difference)),
    Native::method("__xor__", OTHER, |vm, args| {
        operator(vm, args[0], args[1], algebra::symmetric_difference)
    }),
];

static CHANGES: [Native; 14] = by_position([
    Native::method("__init__", ITERABLE, |vm, args| {
        change(vm, args[0], &[args[0]], algebra::remove_all)?;
        change(vm, args[0], args.get(1).as_slice(), Vm::set_update)
    }),
    Native::method("add", OTHER, |vm, args| change(vm, args[0], &[args[1]], Vm::set_add)).quick(
        |heap, args| match *args {
            [Value::Set(set), item] => heap.quick_set_add(set, item).map(|()| Value::None),
            _ => None,
        },
    ),
    Native::method("remove", OTHER, |vm, args| {
        let was_there = vm.set_discard(mutable(vm, args[0])?, args[1])?;
        if was_there { Ok(Value::None) } else { Err(vm.error_with(ClassId::KEY_ERROR, &[args[1]])) }
    })
    .quick(|heap, args| quick_discard(heap, args)?.then_some(Value::None)),
    Native::method("discard", OTHER, |vm, args| {
        vm.set_discard(mutable(vm, args[0])?, args[1]).map(|_| Value::None)
    })
    .quick(|heap, args| quick_discard(heap, args).map(|_| Value::None)),
    Native::method("pop", &[], |vm, args| {
        let set = mutable(vm, args[0])?;
        vm[set].pop().ok_or_else(|| Complaint::PopFromEmpty(Popped::Set).into())
    }),
    Native::method("clear", &[], |vm, args| change(vm, args[0], &[args[0]], algebra::remove_all)),
    Native::method("update", OTHERS, |vm, args| change(vm, args[0], args.rest, Vm::set_update)),
    Native::method("intersection_update", OTHERS, |vm, args| {
        change(vm, args[0], args.rest, algebra::keep_only)
    }),
    Native::method("difference_update", OTHERS, |vm, args| {
        change(vm, args[0], args.rest, algebra::remove_all)
    }),
    Native::method("symmetric_difference_update", OTHER, |vm, args| {
        change(vm, args[0], &[args[1]], algebra::toggle_all)
    }),
    Native::method("__ior__", OTHER, |vm, args| in_place(vm, args, Vm::set_update)),
    Native::method("__iand__", OTHER, |vm, args| in_place(vm, args, algebra::keep_only)),
    Native::method("__isub__", OTHER, |vm, args| in_place(vm, args, algebra::remove_all)),
    Native::method("__ixor__", OTHER, |vm, args| in_place(vm, args, algebra::toggle_all)),
]);

fn new_set(vm: &mut Vm, args: &Args) -> Result<Id<Set>> {
    match args.get(0) {
        Some(items) => algebra::set_of(vm, items),
        None => Ok(vm.new_set(Set::default())),
    }
}

fn quick_new(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    const FEW: usize = 128;
    let items = match *args {
        [] => return Some(Value::Set(heap.add_empty_set())),
        [Value::Set(_)] => return quick_copy(heap, args),
        [items @ (Value::List(_) | Value::Tuple(_) | Value::Str(_) | Value::Range(_))] => items,
        _ => return None,
    };
    let mut cursor = heap
        .quick_cursor(items)
        .filter(|_| heap.plain_len(items).is_some_and(|count| count <= FEW))?;
    let set = heap.add_empty_set();
    while let Some(item) = heap.quick_step(&mut cursor).item() {
        heap.quick_set_add(set, item)?;
    }
    Some(Value::Set(set))
}

fn quick_copy(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[Value::Set(set)] = args else { return None };
    (heap[set].slots() <= QUICK_ITEMS).then(|| Value::Set(heap.add_set_copy(set)))
}

fn quick_discard(heap: &mut Heap, args: &[Value]) -> Option<bool> {
    let &[Value::Set(set), item] = args else { return None };
    heap.quick_set_discard(set, item)
}

#[inline(always)]
fn quick_operator(
    heap: &mut Heap,
    args: &[Value],
    operation: impl FnOnce(&mut Heap, Id<Set>, Id<Set>) -> Option<Id<Set>>,
) -> Option<Value> {
    let &[Value::Set(left), Value::Set(right) | Value::FrozenSet(right)] = args else {
        return None;
    };
    (left != right).then(|| operation(heap, left, right))?.map(Value::Set)
}

fn mutable(vm: &Vm, value: Value) -> Result<Id<Set>> {
    if let Value::Set(set) = vm.unwrapped(value) {
        Ok(set)
    } else {
        Err(vm.wrong_type("set", value))
    }
}

/// A result is frozen if the receiver is.
fn like(vm: &Vm, receiver: Value, result: Id<Set>) -> Value {
    match vm.unwrapped(receiver) {
        Value::FrozenSet(_) => Value::FrozenSet(result),
        _ => Value::Set(result),
    }
}

fn apply(vm: &mut Vm, receiver: Value, other: Value, operation: Operation) -> Result {
    let result = operation(vm, vm.expect_set(receiver)?, other)?;
    Ok(like(vm, receiver, result))
}

/// A new set from the `first` operand, which the others `then` change.
fn fold(vm: &mut Vm, args: &Args, first: Operation, then: Change) -> Result {
    let set = vm.expect_set(args[0])?;
    let result = match args.rest.first() {
        Some(&other) => first(vm, set, other)?,
        None => algebra::copy(vm, set)?,
    };
    args.rest.iter().skip(1).try_for_each(|&other| then(vm, result, other))?;
    Ok(like(vm, args[0], result))
}

/// Unlike a method, an operator takes only sets.
fn operator(vm: &mut Vm, left: Value, right: Value, operation: Operation) -> Result {
    match as_set(vm, left).and(as_set(vm, right)) {
        Some(_) => apply(vm, left, right, operation),
        None => Ok(Value::NotImplemented),
    }
}

fn change(vm: &mut Vm, receiver: Value, others: &[Value], change: Change) -> Result {
    let set = mutable(vm, receiver)?;
    others.iter().try_for_each(|&other| change(vm, set, other)).map(|()| Value::None)
}

fn in_place(vm: &mut Vm, args: &Args, operation: Change) -> Result {
    match as_set(vm, args[1]) {
        Some(_) => change(vm, args[0], &[args[1]], operation).map(|_| args[0]),
        None => Ok(Value::NotImplemented),
    }
}

fn includes(vm: &mut Vm, args: &Args, op: CompareOp) -> Result {
    let other = as_set(vm, args[1]).map_or_else(|| algebra::set_of(vm, args[1]), Ok)?;
    vm.compare(op, Value::Set(vm.expect_set(args[0])?), Value::Set(other))
}
