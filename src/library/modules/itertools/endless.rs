//! `count`, `cycle` and `repeat`.

use super::{ITERABLE, Step, class, traced};
use crate::library::iteration::ITERATOR_METHODS;
use crate::runtime::{
    Args, BinaryOp, Cursor, Error, Native, NativeClass, Param, Result, Value, Vm,
};

pub static COUNT: NativeClass = NativeClass {
    methods: &[&ITERATOR_METHODS, &[Native::method("__repr__", &[], show_count)]],
    ..class::<Count>(Native::function(
        "count",
        &[Param::optional("start"), Param::optional("step")],
        new_count,
    ))
};

#[derive(Clone, Copy)]
struct Count {
    next: Value,
    step: Value,
}

traced!(Count { next, step; });

impl Step for Count {
    fn step(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        let item = vm.pin(self.next);
        self.next = vm.binary(BinaryOp::Add, item, self.step)?;
        Ok(Some(item))
    }
}

fn new_count(vm: &mut Vm, args: &Args) -> Result {
    let [next, step] = [0, 1].map(|at| args.get(at).unwrap_or(at.into()));
    let is_number = |value| {
        let has = |name| vm.lookup_override(vm.class_of(value), name).is_some();
        ["__index__", "__int__", "__float__", "__complex__"].into_iter().any(has)
    };
    if !is_number(next) || !is_number(step) {
        return Err(Error::type_error("a number is required"));
    }
    Ok(vm.new_object(&COUNT, Count { next, step }))
}

fn show_count(vm: &mut Vm, args: &Args) -> Result {
    let &Count { next, step } = vm.expect_state(args[0])?;
    show_call(vm, args[0], next, Some(step).filter(|&step| step != Value::Int(1)))
}

fn show_call(vm: &mut Vm, iterator: Value, first: Value, second: Option<Value>) -> Result {
    let mut text = format!("{}(", vm.type_name(iterator));
    vm.nested(|vm| vm.push_repr(&mut text, first))?;
    if let Some(second) = second {
        text += ", ";
        vm.push_repr(&mut text, second)?;
    }
    Ok(vm.new_string(text + ")"))
}

pub static CYCLE: NativeClass = class::<Cycle>(
    Native::function("cycle", &[ITERABLE], |vm, args| {
        let (source, seen) = (vm.cursor(args[0])?, vm.new_list(Vec::new()));
        Ok(vm.new_object(&CYCLE, Cycle { source, seen, is_first_round: true }))
    })
    .by_position(),
);

#[derive(Clone, Copy)]
struct Cycle {
    source: Cursor,
    /// A list.
    seen: Value,
    is_first_round: bool,
}

traced!(Cycle { seen; source });

impl Step for Cycle {
    fn step(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        let Some(item) = vm.advance(&mut self.source)? else {
            (self.source, self.is_first_round) = (vm.cursor(self.seen)?, false);
            return vm.advance(&mut self.source);
        };
        if self.is_first_round {
            vm.push(vm.expect_list(self.seen)?, item);
        }
        Ok(Some(item))
    }
}

pub static REPEAT: NativeClass = NativeClass {
    methods: &[
        &ITERATOR_METHODS,
        &[
            Native::method("__repr__", &[], |vm, args| {
                let &Repeat { item, left } = vm.expect_state(args[0])?;
                show_call(vm, args[0], item, left.map(Value::Int))
            }),
            Native::method("__length_hint__", &[], |vm, args| {
                let left = vm.expect_state::<Repeat>(args[0])?.left;
                left.map(Value::Int).ok_or_else(|| Error::type_error("len() of unsized object"))
            }),
        ],
    ],
    ..class::<Repeat>(Native::function(
        "repeat",
        &[Param::required("object"), Param::optional("times")],
        |vm, args| {
            let times = args.get(1).map(|times| vm.expect_int(times)).transpose()?;
            let left = times.map(|times| times.max(0));
            Ok(vm.new_object(&REPEAT, Repeat { item: args[0], left }))
        },
    ))
};

#[derive(Clone, Copy)]
struct Repeat {
    item: Value,
    left: Option<i64>,
}

traced!(Repeat { item; });

impl Step for Repeat {
    fn step(&mut self, _: &mut Vm) -> Result<Option<Value>> {
        if self.left == Some(0) {
            return Ok(None);
        }
        self.left = self.left.map(|left| left - 1);
        Ok(Some(self.item))
    }
}
