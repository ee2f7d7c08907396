//! The built-ins that take iterables.

mod adapters;
mod reductions;
pub(super) mod reversed;

use crate::library::by_position;
use crate::runtime::{
    Args, Cause, ClassId, Error, Native, NativeClass, Package, Param, Result, Resumed, Resumption,
    Value, Vm,
};

pub static PACKAGE: Package = Package {
    functions: &[&FUNCTIONS, &reductions::FUNCTIONS],
    classes: &[
        &adapters::ENUMERATE,
        &adapters::ZIP,
        &adapters::MAP,
        &adapters::FILTER,
        &reversed::REVERSED,
    ],
    unnamed_classes: &[&ITERATOR, &GENERATOR],
    ..Package::EMPTY
};

static FUNCTIONS: [Native; 2] = by_position([
    Native::function("iter", &[Param::required("object"), Param::optional("sentinel")], iter)
        .quick(|heap, args| if let [iterable] = *args { heap.quick_iter(iterable) } else { None }),
    Native::function("next", &[Param::required("iterator"), Param::optional("default")], next),
]);

/// What every native iterator has.
pub static ITERATOR_METHODS: [Native; 2] = [
    Native::method("__iter__", &[], |_, args| Ok(args[0])),
    Native::method("__next__", &[], |vm, args| match vm.unwrapped(args[0]) {
        iterator @ (Value::Object(_) | Value::Generator(_)) => next_or_stop(vm, iterator),
        other => Err(vm.wrong_type("iterator", other)),
    }),
];

static ITERATOR: NativeClass = NativeClass {
    methods: &[
        &ITERATOR_METHODS,
        &[Native::method("__length_hint__", &[], |vm, args| {
            let left = vm.items_left(*vm.expect_state(args[0])?);
            left.map_or(Ok(Value::NotImplemented), |left| vm.new_int(left.into()))
        })],
    ],
    ..NativeClass::core("iterator", ClassId::ITERATOR)
};

static GENERATOR: NativeClass = NativeClass {
    methods: &[
        &ITERATOR_METHODS,
        &[
            Native::method("send", &[Param::required("value")], |vm, args| {
                resume(vm, args[0], Resumption::Send(args[1]))
            }),
            Native::method("throw", &[Param::required("exception")], throw),
            Native::method("close", &[], close),
        ],
    ],
    absent: &["gi_frame", "gi_code", "gi_running", "gi_suspended", "gi_yieldfrom", "__name__"],
    ..NativeClass::core("generator", ClassId::GENERATOR)
};

fn iter(vm: &mut Vm, args: &Args) -> Result {
    match args.get(1) {
        None => vm.iter(args[0]),
        Some(sentinel) => adapters::calls_until(vm, args[0], sentinel),
    }
}

fn next(vm: &mut Vm, args: &Args) -> Result {
    match args.get(1) {
        Some(default) => Ok(vm.next(args[0])?.unwrap_or(default)),
        None => next_or_stop(vm, args[0]),
    }
}

/// The next item, or the very `StopIteration` that the iterator ends with.
fn next_or_stop(vm: &mut Vm, iterator: Value) -> Result {
    match iterator {
        Value::Generator(_) => resume(vm, iterator, Resumption::Send(Value::None)),
        Value::Instance(_) if let Some(item) = vm.call_special(iterator, "__next__", &[])? => {
            Ok(item)
        }
        _ => vm.next(iterator)?.ok_or_else(|| Error::new(ClassId::STOP_ITERATION, "")),
    }
}

fn resumed(vm: &mut Vm, generator: Value, resumption: Resumption) -> Result<Resumed> {
    match generator {
        Value::Generator(generator) => vm.resume(generator, resumption),
        _ => Err(vm.wrong_type("generator", generator)),
    }
}

fn resume(vm: &mut Vm, generator: Value, resumption: Resumption) -> Result {
    match resumed(vm, generator, resumption)? {
        Resumed::Yielded(item) => Ok(item),
        Resumed::Returned(Value::None) => Err(Error::new(ClassId::STOP_ITERATION, "")),
        Resumed::Returned(value) => Err(vm.error_with(ClassId::STOP_ITERATION, &[value])),
    }
}

fn throw(vm: &mut Vm, args: &Args) -> Result {
    let exception = Cause::Raised(vm.raisable(args[1])?);
    resume(vm, args[0], Resumption::Throw(exception.into()))
}

fn close(vm: &mut Vm, args: &Args) -> Result {
    let exit = Resumption::Throw(Error::new(ClassId::GENERATOR_EXIT, ""));
    let ending = resumed(vm, args[0], exit);
    match vm.unless_raised(ending, ClassId::GENERATOR_EXIT)? {
        None => Ok(Value::None),
        Some(Resumed::Returned(value)) => Ok(value),
        Some(Resumed::Yielded(_)) => Err(Error::runtime("generator ignored GeneratorExit")),
    }
}
