//! `bisect`: binary search in a sorted sequence.

use crate::runtime::{Args, CompareOp, Error, Native, NativeModule, Param, Result, Value, Vm};

const PARAMS: &[Param] = &[
    Param::required("a"),
    Param::required("x"),
    Param::optional("lo"),
    Param::optional("hi"),
    Param::keyword("key"),
];

pub static MODULE: NativeModule = NativeModule {
    functions: &[&[
        Native::function("bisect_left", PARAMS, |vm, args| place(vm, args, args[1], Side::Left))
            .by_name()
            .doc(
                "Renvoie, par dichotomie, la première place de x dans la liste triée a.",
                ">>> from bisect import bisect_left\n>>> bisect_left([1, 3, 3, 5], 3)\n1",
            ),
        Native::function("bisect_right", PARAMS, |vm, args| place(vm, args, args[1], Side::Right))
            .aliases(&["bisect"])
            .by_name()
            .doc("De même, mais après les éléments égaux à x. On écrit aussi bisect.", ""),
        Native::function("insort_left", PARAMS, |vm, args| insert(vm, args, Side::Left)).by_name(),
        Native::function("insort_right", PARAMS, |vm, args| insert(vm, args, Side::Right))
            .aliases(&["insort"])
            .by_name()
            .doc("Insère x à sa place dans la liste triée a. On écrit aussi insort.", ""),
    ]],
    ..NativeModule::new("bisect")
};

/// Of the items that are equal to the one sought.
#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

fn keyed(vm: &mut Vm, args: &Args, item: Value) -> Result {
    args.given(4).map_or(Ok(item), |key| vm.call(key, &[item]))
}

fn is_less(vm: &mut Vm, a: Value, b: Value) -> Result<bool> {
    vm.plain_order(a, b).map_or_else(|| vm.holds(CompareOp::Lt, a, b), |order| Ok(order.is_lt()))
}

fn place(vm: &mut Vm, args: &Args, sought: Value, side: Side) -> Result {
    let mut low = args.get(2).map_or(Ok(0), |low| vm.expect_int(low))?;
    let high = args.given(3).map_or(Ok(-1), |high| vm.expect_int(high))?;
    if low < 0 {
        return Err(Error::value("lo must be non-negative"));
    }
    let mut high = if high == -1 { vm.full_len(args[0])? } else { high };
    while low < high {
        let middle = low.midpoint(high);
        let item = match vm.item_by_index(args[0], middle) {
            Some(item) => vm.pin(item),
            None => vm.get_item(args[0], Value::Int(middle))?,
        };
        let item = keyed(vm, args, item)?;
        let is_further = match side {
            Side::Left => is_less(vm, item, sought)?,
            Side::Right => !is_less(vm, sought, item)?,
        };
        (low, high) = if is_further { (middle + 1, high) } else { (low, middle) };
    }
    Ok(Value::Int(low))
}

fn insert(vm: &mut Vm, args: &Args, side: Side) -> Result {
    let sought = keyed(vm, args, args[1])?;
    let place = place(vm, args, sought, side)?;
    vm.call_method(args[0], "insert", &[place, args[1]]).map(|_| Value::None)
}
