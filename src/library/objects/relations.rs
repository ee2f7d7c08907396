//! `isinstance` and `issubclass`. As in CPython, any object that has `__bases__` passes for a class.

use crate::library::by_position;
use crate::runtime::{Error, Heap, Native, Param, Result, Value, Vm};

const CLASSES: Param = Param::required("class_or_tuple");

pub static FUNCTIONS: [Native; 2] = by_position([
    Native::function("isinstance", &[Param::required("obj"), CLASSES], |vm, args| {
        is_instance(vm, args[0], args[1]).map(Value::from)
    })
    .doc(
        "Dit si un objet est de cette classe, ou d'une classe qui en hérite.",
        ">>> isinstance(3, int)\nTrue",
    )
    .quick(quick_is_instance),
    Native::function("issubclass", &[Param::required("cls"), CLASSES], |vm, args| {
        is_subclass(vm, args[0], args[1]).map(Value::from)
    }),
]);

pub fn is_instance(vm: &mut Vm, object: Value, classes: Value) -> Result<bool> {
    let class = Value::Class(vm.class_of(object));
    if let choices @ Value::Tuple(_) = vm.unwrapped(classes) {
        return vm.nested(|vm| vm.any(choices, |vm, choice| is_instance(vm, object, choice)));
    }
    for (hook, subject) in [("__instancecheck__", object), ("__subclasscheck__", class)] {
        if let Some(answer) = vm.call_special(classes, hook, &[subject])? {
            return vm.truth(answer);
        }
    }
    check_class(vm, classes, "isinstance() arg 2 must be a type, a tuple of types, or a union")?;
    if descends(vm, class, classes)? {
        return Ok(true);
    }
    let claimed = vm.find_attr(object, "__class__")?;
    claimed.map_or(Ok(false), |claimed| descends(vm, claimed, classes))
}

pub fn is_subclass(vm: &mut Vm, class: Value, ancestors: Value) -> Result<bool> {
    if let choices @ Value::Tuple(_) = vm.unwrapped(ancestors) {
        return vm.nested(|vm| vm.any(choices, |vm, choice| is_subclass(vm, class, choice)));
    }
    check_class(vm, class, "issubclass() arg 1 must be a class")?;
    if let Some(answer) = vm.call_special(ancestors, "__subclasscheck__", &[class])? {
        return vm.truth(answer);
    }
    check_class(
        vm,
        ancestors,
        "issubclass() arg 2 must be a class, a tuple of classes, or a union",
    )?;
    descends(vm, class, ancestors)
}

fn bases_of(vm: &mut Vm, class: Value) -> Result<Option<Value>> {
    Ok(vm.find_attr(class, "__bases__")?.filter(|bases| matches!(bases, Value::Tuple(_))))
}

fn check_class(vm: &mut Vm, value: Value, refusal: &str) -> Result<()> {
    let is_class = matches!(value, Value::Class(_)) || bases_of(vm, value)?.is_some();
    if is_class { Ok(()) } else { Err(Error::type_error(refusal)) }
}

fn descends(vm: &mut Vm, class: Value, ancestor: Value) -> Result<bool> {
    match (class, ancestor) {
        (Value::Class(class), Value::Class(ancestor)) => Ok(vm.is_subclass(class, ancestor)),
        _ if class == ancestor => Ok(true),
        _ => match bases_of(vm, class)? {
            Some(bases) => vm.nested(|vm| vm.any(bases, |vm, base| descends(vm, base, ancestor))),
            None => Ok(false),
        },
    }
}

fn quick_is_instance(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let [object, classes] = args else { return None };
    let choices = match *classes {
        Value::Tuple(choices) if heap[choices].len() <= 8 => &heap[choices],
        _ => std::slice::from_ref(classes),
    };
    for &choice in choices {
        let Value::Class(class) = choice else { return None };
        if heap.is_instance(*object, class) {
            return Some(Value::True);
        }
    }
    heap.lookup_override(heap.class_of(*object), "__class__").is_none().then_some(Value::False)
}
