//! `list`.

use super::sequence::{from_either_end, quick_index, searches};
use super::sort;
use crate::library::by_position;
use crate::library::objects::{ANY_ARGUMENTS, GENERIC};
use crate::library::special;
use crate::runtime::{
    Args, Call, ClassId, Complaint, Doc, Heap, Intrinsic, Native, NativeClass, Param, Popped,
    QUICK_ITEMS, Result, VALUE_BYTES, Value, Vm,
};

pub static LIST: NativeClass = NativeClass {
    constructor: Some(
        Native::function("list", &[Param::optional("iterable")], new_list)
            .by_position()
            .takes_all_items()
            .quick(quick_new),
    ),
    methods: &[
        &METHODS,
        &sort::METHOD,
        &searches::<true>(),
        special::methods!(LIST),
        &[Native::method("__init__", ANY_ARGUMENTS, initialise)],
        &GENERIC,
    ],
    is_unhashable: true,
    doc: Some(Doc {
        summary: "Une suite modifiable d'éléments, numérotés à partir de 0.",
        example: ">>> list('abc')\n['a', 'b', 'c']",
    }),
    ..NativeClass::core("list", ClassId::LIST)
};

static METHODS: [Native; 8] = by_position([
    Native::method("append", &[Param::required("object")], append)
        .doc(
            "Ajoute un élément à la fin de la liste, et ne renvoie rien.",
            ">>> t = [1, 2]\n>>> t.append(3)\n>>> t\n[1, 2, 3]",
        )
        .intrinsic(Intrinsic::Append)
        .quick(quick_append),
    Native::method("pop", &[Param::optional("index")], pop)
        .doc(
            "Retire et renvoie le dernier élément, ou celui de l'indice donné.",
            ">>> [4, 8, 15].pop()\n15",
        )
        .intrinsic(Intrinsic::Pop)
        .quick(quick_pop),
    Native::method("insert", &[Param::required("index"), Param::required("object")], insert)
        .quick(quick_insert)
        .doc(
            "Insère un élément à l'indice donné, en décalant les suivants.",
            ">>> t = [1, 3]\n>>> t.insert(1, 2)\n>>> t\n[1, 2, 3]",
        ),
    Native::method("extend", &[Param::required("iterable")], |vm, args| {
        vm.extend(vm.expect_list(args[0])?, args[1]).map(|()| Value::None)
    })
    .quick(|heap, args| match *args {
        [Value::List(list), items] => heap.quick_extend(list, items).map(|()| Value::None),
        _ => None,
    }),
    Native::method("remove", &[Param::required("value")], remove).quick(quick_remove).doc(
        "Retire le premier élément égal à cette valeur.",
        ">>> t = [4, 8, 4]\n>>> t.remove(4)\n>>> t\n[8, 4]",
    ),
    Native::method("reverse", &[], |vm, args| {
        let list = vm.expect_list(args[0])?;
        vm[list].reverse();
        vm.spend(vm[list].len() * VALUE_BYTES).map(|()| Value::None)
    }),
    Native::method("copy", &[], |vm, args| {
        vm.collect_list(Value::List(vm.expect_list(args[0])?)).map(Value::List)
    })
    .quick(quick_copy),
    Native::method("clear", &[], |vm, args| {
        let list = vm.expect_list(args[0])?;
        vm[list].0 = Vec::new();
        Ok(Value::None)
    }),
]);

fn new_list(vm: &mut Vm, args: &Args) -> Result {
    match args.get(0) {
        Some(iterable) => vm.collect_list(iterable).map(Value::List),
        None => Ok(Value::List(vm.empty_list())),
    }
}

fn initialise(vm: &mut Vm, args: &Args) -> Result {
    // Keywords are for the `__new__` of a subclass, if it has one.
    let has_new = vm.lookup_override(vm.class_of(args[0]), "__new__").is_some();
    let call = if has_new { Call::new(args.rest) } else { args.forwarded() };
    let list = vm.expect_list(args[0])?;
    vm[list].clear();
    let items = vm.call_with(Value::Class(ClassId::LIST), call)?;
    vm.extend(list, items).map(|()| Value::None)
}

fn quick_new(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    match *args {
        [] => Some(Value::List(heap.add_empty_list())),
        [Value::List(_)] => quick_copy(heap, args),
        [Value::Generator(_)] | [_, _, ..] => None,
        [items] => {
            let list = heap.add_empty_list();
            heap.quick_extend(list, items).map(|()| Value::List(list))
        }
    }
}

fn quick_copy(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[Value::List(list)] = args else { return None };
    let length = Some(heap[list].len()).filter(|&length| length <= QUICK_ITEMS)?;
    Some(Value::List(heap.add_list_from([(list, 0..length)])))
}

fn append(vm: &mut Vm, args: &Args) -> Result {
    vm.push(vm.expect_list(args[0])?, args[1]);
    Ok(Value::None)
}

fn quick_append(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[Value::List(list), item] = args else { return None };
    heap.push(list, item.bound()?);
    Some(Value::None)
}

fn pop(vm: &mut Vm, args: &Args) -> Result {
    let list = vm.expect_list(args[0])?;
    let index = args.get(1).map_or(Ok(-1), |index| vm.expect_int(index))?;
    let length = vm[list].len();
    if length == 0 {
        return Err(Complaint::PopFromEmpty(Popped::List).into());
    }
    if !(-(length as i64)..length as i64).contains(&index) {
        return Err(Complaint::PopOutOfRange.into());
    }
    let position = from_either_end(index, length);
    let item = vm.build(|heap| heap.list_to_store(list, Value::None).remove(position));
    vm.spend(length - position).map(|()| item)
}

fn quick_pop(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    match *args {
        [Value::List(list)] | [Value::List(list), Value::Int(-1)] => heap.pop(list),
        [list @ Value::List(_), index] => heap.quick_remove(list, index),
        _ => None,
    }
}

fn insert(vm: &mut Vm, args: &Args) -> Result {
    let list = vm.expect_list(args[0])?;
    let index = vm.expect_int(args[1])?;
    let length = vm[list].len();
    let position = from_either_end(index, length).min(length);
    vm.reserve(1, VALUE_BYTES)?;
    vm[list].insert(position, args[2]);
    vm.spend(length - position).map(|()| Value::None)
}

fn quick_insert(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[Value::List(list), Value::Int(index), item] = args else { return None };
    let length = Some(heap[list].len()).filter(|&length| length <= QUICK_ITEMS)?;
    heap.spend(length);
    heap.push(list, item);
    let position = from_either_end(index, length).min(length);
    heap[list].copy_within(position..length, position + 1);
    heap[list][position] = item;
    Some(Value::None)
}

fn quick_remove(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let position = quick_index::<true>(heap, args)?;
    heap.quick_remove(args[0], position).map(|_| Value::None)
}

fn remove(vm: &mut Vm, args: &Args) -> Result {
    let list = vm.expect_list(args[0])?;
    let position = vm.position(Value::List(list), args[1], 0)?;
    let position = position.ok_or(Complaint::NothingToRemove)?;
    // `__eq__` may have shortened the list.
    if position < vm[list].len() {
        vm[list].remove(position);
    }
    vm.spend(vm[list].len()).map(|()| Value::None)
}
