//! `collections`: `deque`, and the hot parts of the classes of `collections.py`.

mod deque;
mod ring;

pub(super) use ring::Deque;

use super::python::NAMING;
use crate::runtime::{
    Args, BinaryOp, ClassId, DictPart, DictView, Heap, Lineage, Native, NativeClass, NativeModule,
    Param, Result, Value, Vm,
};

pub static MODULE: NativeModule = NativeModule {
    functions: &[&HELPERS, &NAMING],
    classes: &[&deque::DEQUE],
    source: Some(include_str!("collections.py")),
    absent: &["ChainMap", "UserDict", "UserList", "UserString"],
    ..NativeModule::new("collections")
};

pub static ABC: NativeModule =
    NativeModule { source: Some(include_str!("abc.py")), ..NativeModule::new("collections.abc") };

const KEY: &[Param] = &[Param::required("key")];

static HELPERS: [Native; 7] = [
    Native::function(
        "_unless_cycle",
        &[Param::required("owner"), Param::required("show")],
        |vm, args| {
            let text = vm.unless_cycle(args[0], |vm| vm.call(args[1], &[]))?;
            Ok(text.unwrap_or_else(|| vm.new_str("...")))
        },
    ),
    Native::method("_make_default", KEY, make_default).quick(quick_default),
    Native::method("_zero", KEY, |_, _| Ok(Value::Int(0))).quick(|_, _| Some(Value::Int(0))),
    Native::method("_count", &[Param::required("iterable")], count),
    Native::method("_ordered_keys", &[], |vm, args| view(vm, args, &KEYS, DictPart::Keys)),
    Native::method("_ordered_values", &[], |vm, args| view(vm, args, &VALUES, DictPart::Values)),
    Native::method("_ordered_items", &[], |vm, args| view(vm, args, &ITEMS, DictPart::Items)),
];

static KEYS: NativeClass = renamed("odict_keys", ClassId::DICT_KEYS);
static VALUES: NativeClass = renamed("odict_values", ClassId::DICT_VALUES);
static ITEMS: NativeClass = renamed("odict_items", ClassId::DICT_ITEMS);

const fn renamed(name: &'static str, base: ClassId) -> NativeClass {
    NativeClass { lineage: Lineage::Extends(base), ..NativeClass::new(name) }
}

fn view(vm: &mut Vm, args: &Args, class: &'static NativeClass, part: DictPart) -> Result {
    Ok(vm.new_object(class, DictView { dict: vm.expect_dict(args[0])?, part }))
}

/// `defaultdict.__missing__`
fn make_default(vm: &mut Vm, args: &Args) -> Result {
    match vm.get_attr(args[0], "default_factory")? {
        Value::None => Err(vm.error_with(ClassId::KEY_ERROR, &[args[1]])),
        factory => {
            let value = vm.call(factory, &[])?;
            vm.set_item(args[0], args[1], value).map(|()| value)
        }
    }
}

/// For a factory such as `list` or `int`.
fn quick_default(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[Value::Instance(instance), key] = args else { return None };
    let (Value::Dict(dict), factory @ Value::Class(_)) =
        (heap.plain_container(instance)?, heap.field(instance, "default_factory")?)
    else {
        return None;
    };
    let value = heap.native_behind(factory)?.quick?(heap, &[])?;
    heap.quick_dict_set(dict, key, value).map(|()| value)
}

/// Adds one to a `Counter` for each item.
fn count(vm: &mut Vm, args: &Args) -> Result {
    let counts = vm.expect_dict(args[0])?;
    vm.for_each(args[1], |vm, item| {
        let before = vm.dict_get(counts, item)?.unwrap_or(Value::Int(0));
        let after = vm.binary(BinaryOp::Add, before, Value::Int(1))?;
        vm.dict_set(counts, item, after)
    })?;
    Ok(Value::None)
}
