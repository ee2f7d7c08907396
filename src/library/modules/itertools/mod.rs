//! `itertools`. Each iterator is a small [`Step`] state, and a class made of it by [`class`].

mod arrangements;
mod endless;
mod groups;
mod joins;
mod selections;
mod tee;

use crate::library::iteration::ITERATOR_METHODS;
use crate::runtime::{Native, NativeClass, NativeModule, Param, Result, State, Value, Vm};

pub static MODULE: NativeModule = NativeModule {
    classes: &[
        &endless::COUNT,
        &endless::CYCLE,
        &endless::REPEAT,
        &selections::COMPRESS,
        &selections::FILTER_FALSE,
        &selections::TAKE_WHILE,
        &selections::DROP_WHILE,
        &selections::SLICE,
        &joins::CHAIN,
        &joins::ZIP_LONGEST,
        &joins::STAR_MAP,
        &joins::ACCUMULATE,
        &groups::PAIRWISE,
        &groups::BATCHED,
        &groups::GROUP_BY,
        &arrangements::PRODUCT,
        &arrangements::PERMUTATIONS,
        &arrangements::COMBINATIONS,
        &arrangements::COMBINATIONS_WITH_REPLACEMENT,
    ],
    functions: &[&[tee::FUNCTION]],
    ..NativeModule::new("itertools")
};

const ITERABLE: Param = Param::required("iterable");

/// The state of an iterator that may run Python code, which is why a copy of it takes the step.
trait Step: State + Copy {
    fn step(&mut self, vm: &mut Vm) -> Result<Option<Value>>;
}

fn next<T: Step>(vm: &mut Vm, iterator: Value) -> Result<Option<Value>> {
    let mut state = *vm.expect_state::<T>(iterator)?;
    let item = state.step(vm);
    *vm.expect_state_mut(iterator)? = state;
    item
}

const fn class<T: Step>(constructor: Native) -> NativeClass {
    NativeClass { next: Some(next::<T>), ..bare_class(constructor) }
}

const fn bare_class(constructor: Native) -> NativeClass {
    static METHODS: [&[Native]; 1] = [&ITERATOR_METHODS];
    NativeClass {
        module: "itertools",
        constructor: Some(constructor),
        methods: &METHODS,
        ..NativeClass::new(constructor.name)
    }
}

/// Implements `State` from the fields that hold values, and those that hold cursors.
macro_rules! traced {
    ($state:ty { $($value:ident),* ; $($cursor:ident),* }) => {
        impl $crate::runtime::State for $state {
            fn trace(&self, tracer: &mut $crate::runtime::Tracer) {
                $(tracer.visit(Option::<Value>::from(self.$value).unwrap_or_default());)*
                $(Option::<Cursor>::from(self.$cursor).inspect(|cursor| cursor.trace(tracer));)*
            }
        }
    };
}
use traced;
