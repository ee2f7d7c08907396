//! `type`, `isinstance` and `issubclass`.

use super::hints::ALTERNATIVES;
use crate::library::by_position;
use crate::runtime::{
    Args, Class, ClassId, Doc, Error, Heap, Native, NativeClass, Param, Property, Result, Value, Vm,
};

pub static TYPE: NativeClass = NativeClass {
    constructor: Some(Native::function("type", &[Param::rest("object")], type_of).quick(
        |heap, args| match *args {
            [object] => Some(Value::Class(heap.class_of(object))),
            _ => None,
        },
    )),
    methods: &[
        &[Native::method("mro", &[], |vm, args| Ok(vm.new_list(ancestry(vm, args[0])?)))],
        &ALTERNATIVES,
    ],
    properties: &[
        Property::new("__name__", |vm, class| {
            Ok(vm.new_string(short_name(&vm[expect_class(vm, class)?]).to_owned()))
        })
        .setter(|vm, class, name| {
            let (class, name) = (own_class(vm, class, "__name__")?, text_of(vm, name)?);
            vm[class].qualified_name = Some(vm[class].qualified_name().into());
            vm[class].name = name.into();
            Ok(())
        }),
        Property::new("__qualname__", |vm, class| {
            Ok(vm.new_string(vm[expect_class(vm, class)?].qualified_name().to_owned()))
        })
        .setter(|vm, class, name| {
            let (class, name) = (own_class(vm, class, "__qualname__")?, text_of(vm, name)?);
            vm[class].qualified_name = Some(name.into());
            Ok(())
        }),
        Property::new("__module__", |vm, class| {
            Ok(vm.new_string(vm[expect_class(vm, class)?].module.to_string()))
        })
        .setter(|vm, class, name| {
            let (class, name) = (own_class(vm, class, "__module__")?, text_of(vm, name)?);
            vm[class].module = name.into();
            Ok(())
        }),
        Property::new("__base__", |vm, class| {
            Ok(vm[expect_class(vm, class)?].base.map_or(Value::None, Value::Class))
        }),
        Property::new("__bases__", |vm, class| {
            let base = vm[expect_class(vm, class)?].base.map(Value::Class);
            Ok(vm.new_tuple(base.as_slice()))
        }),
        Property::new("__mro__", |vm, class| Ok(vm.new_tuple_from(ancestry(vm, class)?))),
    ],
    absent: &["__subclasses__"],
    doc: Some(Doc { summary: "La classe d'un objet.", example: ">>> type(1.5)\n<class 'float'>" }),
    ..NativeClass::core("type", ClassId::TYPE)
};

const CLASSES: Param = Param::required("class_or_tuple");

pub static FUNCTIONS: [Native; 2] = by_position([
    Native::function("isinstance", &[Param::required("obj"), CLASSES], |vm, args| {
        let refusal = "isinstance() arg 2 must be a type, a tuple of types, or a union";
        descends(vm, vm.class_of(args[0]), args[1], refusal).map(Value::from)
    })
    .doc(
        "Dit si un objet est de cette classe, ou d'une classe qui en hérite.",
        ">>> isinstance(3, int)\nTrue",
    )
    .quick(quick_is_instance),
    Native::function("issubclass", &[Param::required("cls"), CLASSES], |vm, args| {
        let Value::Class(class) = args[0] else {
            return Err(Error::type_error("issubclass() arg 1 must be a class"));
        };
        let refusal = "issubclass() arg 2 must be a class, a tuple of classes, or a union";
        descends(vm, class, args[1], refusal).map(Value::from)
    }),
]);

pub fn expect_class(vm: &Vm, value: Value) -> Result<ClassId> {
    if let Value::Class(class) = value { Ok(class) } else { Err(vm.wrong_type("type", value)) }
}

/// `__name__`: error messages give some classes a longer one, such as `collections.deque`.
pub fn short_name(class: &Class) -> &str {
    let after_module = class.name.strip_prefix(&*class.module);
    after_module.and_then(|rest| rest.strip_prefix('.')).unwrap_or(&class.name)
}

/// A class whose `attribute` may be set.
fn own_class(vm: &Vm, value: Value, attribute: &str) -> Result<ClassId> {
    let class = expect_class(vm, value)?;
    if vm[class].is_builtin() {
        let name = &vm[class].name;
        let message = format!("cannot set '{attribute}' attribute of immutable type '{name}'");
        return Err(Error::type_error(message));
    }
    Ok(class)
}

fn text_of(vm: &Vm, value: Value) -> Result<String> {
    Ok(vm.str(vm.expect_str(value)?).to_owned())
}

fn ancestry(vm: &Vm, class: Value) -> Result<Vec<Value>> {
    Ok(vm.ancestry(expect_class(vm, class)?).map(Value::Class).collect())
}

fn type_of(vm: &mut Vm, args: &Args) -> Result {
    match *args.rest {
        [object] => Ok(Value::Class(vm.class_of(object))),
        [name, bases, attributes] => new_class(vm, name, bases, attributes),
        _ => Err(Error::type_error("type() takes 1 or 3 arguments")),
    }
}

fn new_class(vm: &mut Vm, name: Value, bases: Value, attributes: Value) -> Result {
    let expected = [(name, ClassId::STR), (bases, ClassId::TUPLE), (attributes, ClassId::DICT)];
    for (rank, (value, class)) in (1..).zip(expected) {
        if !vm.is_instance(value, class) {
            let (expected, given) = (&vm[class].name, vm.type_name(value));
            let message = format!("type.__new__() argument {rank} must be {expected}, not {given}");
            return Err(Error::type_error(message));
        }
    }
    let base = match *vm.items(vm.unwrapped(bases)).unwrap_or_default() {
        [] => ClassId::OBJECT,
        [base] => expect_class(vm, base)?,
        _ => return Err(Error::unsupported("l'héritage multiple")),
    };
    let attributes = vm.keywords(vm[vm.expect_dict(attributes)?].iter())?;
    vm.new_class(&text_of(vm, name)?, base, vm.calling_module(), attributes).map(Value::Class)
}

pub fn descends(vm: &mut Vm, class: ClassId, ancestors: Value, refusal: &str) -> Result<bool> {
    match vm.unwrapped(ancestors) {
        Value::Class(ancestor) => Ok(vm.is_subclass(class, ancestor)),
        choices @ Value::Tuple(_) => {
            vm.nested(|vm| vm.any(choices, |vm, choice| descends(vm, class, choice, refusal)))
        }
        _ => match vm.call_special(ancestors, "__subclasscheck__", &[Value::Class(class)])? {
            Some(answer) => vm.truth(answer),
            None => Err(Error::type_error(refusal)),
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
    Some(Value::False)
}
