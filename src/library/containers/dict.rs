//! `dict`.

use super::views::{quick_view, view};
use crate::library::by_position;
use crate::library::special::{self, OTHER};

use crate::library::objects::GENERIC;
use crate::runtime::{
    Args, ClassId, Dict, DictPart, Doc, Error, Heap, Id, Native, NativeClass, Param, Result, Value,
    Vm,
};

const KEY_AND_DEFAULT: &[Param] = &[Param::required("key"), Param::optional("default")];
/// Any name may be a key, so the one positional argument has none.
const SOURCES: &[Param] = &[Param::rest("iterable"), Param::keywords("kwargs")];

pub static DICT: NativeClass = NativeClass {
    constructor: Some(
        Native::function("dict", SOURCES, |vm, args| {
            if let (&[Value::Dict(model)], []) = (args.rest, args.keywords) {
                return copy(vm, model).map(Value::Dict);
            }
            let dict = vm.new_dict(Dict::default());
            update_from_call(vm, dict, "dict", args).map(|()| Value::Dict(dict))
        })
        .quick(|heap, args| args.is_empty().then(|| Value::Dict(heap.add_empty_dict()))),
    ),
    methods: &[
        special::methods!(DICT),
        &METHODS,
        &[
            Native::method("update", SOURCES, |vm, args| {
                update_from_call(vm, vm.expect_dict(args[0])?, "update", args).map(|()| Value::None)
            }),
            Native::method("__init__", SOURCES, |vm, args| {
                update_from_call(vm, vm.expect_dict(args[0])?, "dict", args).map(|()| Value::None)
            }),
        ],
        &GENERIC,
    ],
    is_unhashable: true,
    doc: Some(Doc {
        summary: "Un dictionnaire : à chaque clé, il associe une valeur.",
        example: ">>> dict([('a', 1), ('b', 2)])\n{'a': 1, 'b': 2}",
    }),
    ..NativeClass::core("dict", ClassId::DICT)
};

static METHODS: [Native; 13] = by_position([
    Native::method("get", KEY_AND_DEFAULT, get)
        .doc(
            "La valeur d'une clé, ou default (None sinon) si la clé est absente.",
            ">>> {'a': 1}.get('z', 0)\n0",
        )
        .quick(quick_get),
    Native::method("keys", &[], |vm, args| view(vm, args[0], DictPart::Keys))
        .quick(|heap, args| quick_view(heap, args, DictPart::Keys))
        .doc(
            "Les clés, dans l'ordre où elles ont été ajoutées.",
            ">>> list({'a': 1, 'b': 2}.keys())\n['a', 'b']",
        ),
    Native::method("values", &[], |vm, args| view(vm, args[0], DictPart::Values))
        .quick(|heap, args| quick_view(heap, args, DictPart::Values))
        .doc(
            "Les valeurs, dans l'ordre de leurs clés.",
            ">>> list({'a': 1, 'b': 2}.values())\n[1, 2]",
        ),
    Native::method("items", &[], |vm, args| view(vm, args[0], DictPart::Items))
        .quick(|heap, args| quick_view(heap, args, DictPart::Items))
        .doc(
            "Les couples (clé, valeur).",
            ">>> list({'a': 1, 'b': 2}.items())\n[('a', 1), ('b', 2)]",
        ),
    Native::method("setdefault", KEY_AND_DEFAULT, set_default).quick(|heap, args| match *args {
        [Value::Dict(dict), key, default] => heap.quick_set_default(dict, key, default),
        _ => None,
    }),
    Native::method("pop", KEY_AND_DEFAULT, |vm, args| {
        let removed = vm.dict_remove(vm.expect_dict(args[0])?, args[1])?;
        removed.or(args.get(2)).ok_or_else(|| vm.error_with(ClassId::KEY_ERROR, &[args[1]]))
    })
    .quick(|heap, args| match *args {
        [Value::Dict(dict), key] | [Value::Dict(dict), key, _] => heap.quick_dict_remove(dict, key),
        _ => None,
    }),
    Native::method("popitem", &[], |vm, args| {
        let dict = vm.expect_dict(args[0])?;
        let empty = || Error::new(ClassId::KEY_ERROR, "popitem(): dictionary is empty");
        let (key, value) = vm[dict].pop().ok_or_else(empty)?;
        Ok(vm.new_tuple(&[key, value]))
    }),
    Native::method("copy", &[], |vm, args| copy(vm, vm.expect_dict(args[0])?).map(Value::Dict)),
    Native::method("clear", &[], |vm, args| {
        let dict = vm.expect_dict(args[0])?;
        vm[dict] = Dict::default();
        Ok(Value::None)
    }),
    Native::class_method(
        "fromkeys",
        &[Param::required("iterable"), Param::optional("value")],
        from_keys,
    ),
    Native::method("__or__", OTHER, |vm, args| union(vm, args[0], args[1])),
    Native::method("__ror__", OTHER, |vm, args| union(vm, args[1], args[0])),
    Native::method("__ior__", OTHER, |vm, args| {
        update(vm, vm.expect_dict(args[0])?, args[1]).map(|()| args[0])
    }),
]);

fn get(vm: &mut Vm, args: &Args) -> Result {
    let found = vm.dict_get(vm.expect_dict(args[0])?, args[1])?;
    Ok(found.or(args.get(2)).unwrap_or(Value::None))
}

fn quick_get(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let (dict, key, default) = match *args {
        [Value::Dict(dict), key] => (dict, key, Value::None),
        [Value::Dict(dict), key, default] => (dict, key, default),
        _ => return None,
    };
    Some(heap.plain_dict_get(dict, key)?.unwrap_or(default))
}

fn set_default(vm: &mut Vm, args: &Args) -> Result {
    vm.dict_set_default(vm.expect_dict(args[0])?, args[1], args.get(2).unwrap_or(Value::None))
}

pub fn copy(vm: &mut Vm, dict: Id<Dict>) -> Result<Id<Dict>> {
    const ENTRY_BYTES: usize = 48;
    vm.check_room(vm[dict].len() * ENTRY_BYTES)?;
    Ok(vm.new_dict(vm[dict].clone()))
}

fn from_keys(vm: &mut Vm, args: &Args) -> Result {
    let (dict, value) = (vm.call(args[0], &[])?, args.get(2).unwrap_or(Value::None));
    match dict {
        Value::Dict(plain) => vm.for_each_key(args[1], |vm, key| vm.dict_set(plain, key, value)),
        _ => vm.for_each(args[1], |vm, key| vm.set_item(dict, key, value)),
    }
    .map(|()| dict)
}

fn union(vm: &mut Vm, left: Value, right: Value) -> Result {
    let (Value::Dict(left), right @ Value::Dict(_)) = (vm.unwrapped(left), vm.unwrapped(right))
    else {
        return Ok(Value::NotImplemented);
    };
    let union = copy(vm, left)?;
    vm.dict_merge(union, right).map(|_| Value::Dict(union))
}

fn update_from_call(vm: &mut Vm, dict: Id<Dict>, function: &str, args: &Args) -> Result<()> {
    match *args.rest {
        [] => {}
        [source] => update(vm, dict, source)?,
        _ => {
            let given = args.rest.len();
            let message = format!("{function} expected at most 1 argument, got {given}");
            return Err(Error::type_error(message));
        }
    }
    args.keywords.iter().try_for_each(|(name, value)| {
        let key = vm.new_str(name);
        vm.dict_set(dict, key, *value)
    })
}

/// Adds the entries of a mapping, or a sequence of pairs.
fn update(vm: &mut Vm, dict: Id<Dict>, source: Value) -> Result<()> {
    if vm.dict_merge(dict, source)? {
        return Ok(());
    }
    let mut rank = 0;
    vm.for_each(source, |vm, element| {
        let [key, value] = pair(vm, element, rank)?;
        rank += 1;
        vm.dict_set(dict, key, value)
    })
}

fn pair(vm: &mut Vm, element: Value, rank: usize) -> Result<[Value; 2]> {
    if let Value::Tuple(tuple) = element
        && let [key, value] = *vm[tuple]
    {
        return Ok([key, value]);
    }
    if !vm.is_iterable(element) {
        return Err(Error::type_error(format!(
            "cannot convert dictionary update sequence element #{rank} to a sequence"
        )));
    }
    vm.collect(element)?.try_into().map_err(|items: Vec<_>| {
        let length = items.len();
        Error::value(format!(
            "dictionary update sequence element #{rank} has length {length}; 2 is required"
        ))
    })
}
