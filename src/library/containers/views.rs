//! `d.keys()`, `d.values()` and `d.items()`. The first and the last also behave as sets.

use super::set_algebra::{self as algebra, set_of};
use crate::library::objects::read_only;
use crate::library::special::{self, OTHER, comparisons};
use crate::runtime::{
    Args, ClassId, CompareOp, DictPart, DictView, Heap, Id, Native, NativeClass, Property, Result,
    Set, Value, Vm,
};

pub static KEYS: NativeClass = NativeClass {
    methods: &[special::methods!(DICT_KEYS), &AS_SETS, &COMPARISONS],
    is_unhashable: true,
    properties: &[MAPPING],
    ..NativeClass::core("dict_keys", ClassId::DICT_KEYS)
};

pub static VALUES: NativeClass = NativeClass {
    methods: &[special::methods!(DICT_VALUES)],
    properties: &[MAPPING],
    ..NativeClass::core("dict_values", ClassId::DICT_VALUES)
};

pub static ITEMS: NativeClass = NativeClass {
    methods: &[
        &[Native::method("__contains__", OTHER, has_item)],
        special::methods!(DICT_ITEMS),
        &AS_SETS,
        &COMPARISONS,
    ],
    is_unhashable: true,
    properties: &[MAPPING],
    ..NativeClass::core("dict_items", ClassId::DICT_ITEMS)
};

const MAPPING: Property = Property::new("mapping", |vm, view| {
    read_only(vm, Value::Dict(vm.expect_state::<DictView>(view)?.dict))
});

static COMPARISONS: [Native; 6] = comparisons!(compare);

static AS_SETS: [Native; 8] = [
    Native::method("isdisjoint", OTHER, |vm, args| {
        vm.any(args[1], |vm, item| vm.contains(args[0], item)).map(|shares| (!shares).into())
    }),
    Native::method("__and__", OTHER, intersection).aliases(&["__rand__"]),
    Native::method("__or__", OTHER, |vm, args| combine(vm, args[0], args[1], Vm::set_update)),
    Native::method("__ror__", OTHER, |vm, args| combine(vm, args[1], args[0], Vm::set_update)),
    Native::method("__sub__", OTHER, |vm, args| combine(vm, args[0], args[1], algebra::remove_all)),
    Native::method("__rsub__", OTHER, |vm, args| {
        combine(vm, args[1], args[0], algebra::remove_all)
    }),
    Native::method("__xor__", OTHER, |vm, args| combine(vm, args[0], args[1], algebra::toggle_all)),
    Native::method("__rxor__", OTHER, |vm, args| {
        combine(vm, args[1], args[0], algebra::toggle_all)
    }),
];

pub fn view(vm: &mut Vm, dict: Value, part: DictPart) -> Result {
    Ok(vm.new_object_of(class_of(part), DictView { dict: vm.expect_dict(dict)?, part }))
}

pub fn quick_view(heap: &mut Heap, args: &[Value], part: DictPart) -> Option<Value> {
    let &[Value::Dict(dict)] = args else { return None };
    Some(heap.add_object(class_of(part), DictView { dict, part }))
}

fn class_of(part: DictPart) -> ClassId {
    match part {
        DictPart::Keys => ClassId::DICT_KEYS,
        DictPart::Values => ClassId::DICT_VALUES,
        DictPart::Items => ClassId::DICT_ITEMS,
    }
}

fn has_item(vm: &mut Vm, args: &Args) -> Result {
    let dict = vm.expect_state::<DictView>(args[0])?.dict;
    let Value::Tuple(item) = vm.unwrapped(args[1]) else { return Ok(Value::False) };
    let [key, value] = *vm[item] else { return Ok(Value::False) };
    match vm.dict_get(dict, key)? {
        Some(found) => vm.equal(found, value).map(Value::from),
        None => Ok(Value::False),
    }
}

fn is_set_view(vm: &Vm, value: Value) -> bool {
    vm.state::<DictView>(value).is_some_and(|view| view.part != DictPart::Values)
}

fn compare(vm: &mut Vm, args: &Args, op: CompareOp) -> Result {
    if !is_set_view(vm, args[1]) && vm.expect_set(args[1]).is_err() {
        return Ok(Value::NotImplemented);
    }
    let (mine, theirs) = (vm.len(args[0])?.into(), vm.len(args[1])?.into());
    let is_negated = op == CompareOp::Ne;
    let (part, whole) = match op {
        CompareOp::Gt | CompareOp::Ge => (args[1], args[0]),
        _ => (args[0], args[1]),
    };
    let holds = vm.holds(if is_negated { CompareOp::Eq } else { op }, mine, theirs)?
        && !vm.any(part, |vm, item| vm.contains(whole, item).map(|found| !found))?;
    Ok((holds != is_negated).into())
}

/// Goes through the smaller operand, as CPython does: that decides the order of the result.
fn intersection(vm: &mut Vm, args: &Args) -> Result {
    let (mut searched, mut walked) = (args[0], args[1]);
    let length = vm.len(searched)?;
    if let Value::Set(set) = walked
        && length <= vm[set].len()
    {
        return algebra::intersection(vm, set, searched).map(Value::Set);
    }
    if is_set_view(vm, walked) && vm.len(walked)? > length {
        (searched, walked) = (walked, searched);
    }
    algebra::select(vm, walked, |vm, item| vm.contains(searched, item.value)).map(Value::Set)
}

fn combine(
    vm: &mut Vm,
    left: Value,
    right: Value,
    change: fn(&mut Vm, Id<Set>, Value) -> Result<()>,
) -> Result {
    let items = match vm.state::<DictView>(left) {
        Some(&DictView { dict, part: DictPart::Keys }) => Value::Dict(dict),
        _ => left,
    };
    let set = set_of(vm, items)?;
    change(vm, set, right).map(|()| Value::Set(set))
}
