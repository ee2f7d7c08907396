//! From an iterable to one value: `sum`, `min`, `max`, `any` and `all`.

use crate::runtime::{
    Absorb, Args, BinaryOp, CompareOp, Complaint, Error, Heap, Native, Param, Result, Value, Vm,
};

const ITERABLE: &[Param] = &[Param::required("iterable")];
const CANDIDATES: &[Param] =
    &[Param::rest("iterable"), Param::keyword("key"), Param::keyword("default")];
/// The longest list that a quick path goes through.
const QUICK_ITEMS: usize = 64;

pub static FUNCTIONS: [Native; 5] = [
    Native::function("sum", &[Param::required("iterable"), Param::optional("start")], sum)
        .doc("La somme des éléments.", ">>> sum([4, 8, 15])\n27")
        .by_name()
        .takes_items_while(|heap, _, item| {
            heap.unwrapped(item) == item && heap.as_number(item).is_some()
        })
        .quick(quick_sum),
    Native::function("min", CANDIDATES, |vm, args| extreme(vm, args, "min", CompareOp::Lt))
        .doc(
            "Le plus petit des éléments, ou des arguments. key donne le critère.",
            ">>> min([8, 4, 15])\n4",
        )
        .takes_items_while(are_comparable)
        .quick(|heap, args| quick_extreme(heap, args, CompareOp::Lt)),
    Native::function("max", CANDIDATES, |vm, args| extreme(vm, args, "max", CompareOp::Gt))
        .doc(
            "Le plus grand des éléments, ou des arguments. key donne le critère.",
            ">>> max('pile', 'tas', key=len)\n'pile'",
        )
        .takes_items_while(are_comparable)
        .quick(|heap, args| quick_extreme(heap, args, CompareOp::Gt)),
    Native::function("any", ITERABLE, |vm, args| has_truth(vm, args[0], true).map(Value::from))
        .by_position()
        .takes_items_while(|heap, _, item| heap.plain_truth(item) == Some(false)),
    Native::function("all", ITERABLE, |vm, args| {
        has_truth(vm, args[0], false).map(|has_false| Value::from(!has_false))
    })
    .by_position()
    .takes_items_while(|heap, _, item| heap.plain_truth(item) == Some(true)),
];

/// Whether the truth of some item is `wanted`.
fn has_truth(vm: &mut Vm, iterable: Value, wanted: bool) -> Result<bool> {
    let (mut cursor, mark) = (vm.cursor(iterable)?, vm.pin_mark());
    let pass = |heap: &mut Heap, wanted: Value, item| {
        (heap.plain_truth(item)? != matches!(wanted, Value::True)).then_some(wanted)
    };
    while let Some(item) = vm.advance_past(&mut cursor, &mut wanted.into(), pass)? {
        if vm.truth(item)? == wanted {
            return Ok(true);
        }
        vm.release(mark, &[]);
    }
    Ok(false)
}

/// A sum of floats that keeps what rounding loses, as CPython's does (Neumaier's algorithm).
struct Compensated {
    sum: f64,
    lost: f64,
}

impl Compensated {
    fn add(&mut self, x: f64) {
        let sum = self.sum + x;
        let (large, small) = if self.sum.abs() >= x.abs() { (self.sum, x) } else { (x, self.sum) };
        self.lost += (large - sum) + small;
        self.sum = sum;
    }

    fn total(&self) -> Value {
        let is_useful = self.lost != 0.0 && self.lost.is_finite();
        Value::from(if is_useful { self.sum + self.lost } else { self.sum })
    }
}

/// Goes through the same stages as CPython: small integers, then floats, then anything.
fn sum(vm: &mut Vm, args: &Args) -> Result {
    let mut cursor = vm.cursor(args[0])?;
    let mut total = args.get(1).unwrap_or(Value::Int(0));
    match vm.unwrapped(total) {
        Value::Str(_) => Err("sum() can't sum strings [use ''.join(seq) instead]"),
        Value::Bytes(_) => Err("sum() can't sum bytes [use b''.join(seq) instead]"),
        _ if vm.bytes_of(total).is_some() => {
            Err("sum() can't sum bytearray [use b''.join(seq) instead]")
        }
        _ => Ok(()),
    }
    .map_err(Error::type_error)?;
    let mark = vm.pin_mark();
    if let Value::Int(_) = total {
        let add = |_: &mut Heap, total: Value, item: Value| {
            total.small_int()?.checked_add(item.small_int()?).map(Value::Int)
        };
        let Some(item) = vm.advance_past(&mut cursor, &mut total, add)? else { return Ok(total) };
        total = vm.binary(BinaryOp::Add, total, item)?;
    }
    if let Value::Float(start) = total {
        let mut partial = Compensated { sum: start.get(), lost: 0.0 };
        total = loop {
            match vm.advance(&mut cursor)? {
                None => return Ok(partial.total()),
                Some(Value::Float(x)) => partial.add(x.get()),
                Some(item) if let Some(n) = item.small_int() => partial.sum += n as f64,
                Some(item) => break vm.binary(BinaryOp::Add, partial.total(), item)?,
            }
            vm.release(mark, &[]);
        };
    }
    while let Some(item) = vm.advance(&mut cursor)? {
        total = vm.binary(BinaryOp::Add, total, item)?;
        vm.release(mark, &[total]);
    }
    Ok(total)
}

fn quick_sum(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[sequence] = args else { return None };
    let items = heap.items(sequence).filter(|items| items.len() <= QUICK_ITEMS)?;
    items.iter().try_fold(0_i64, |sum, item| sum.checked_add(item.small_int()?)).map(Value::Int)
}

fn are_comparable(heap: &Heap, first: Value, other: Value) -> bool {
    heap.plain_order(first, other).is_some()
}

/// The first candidate that no other `beats`.
fn extreme(vm: &mut Vm, args: &Args, name: &'static str, beats: CompareOp) -> Result {
    let (key, default) = (args.given(1), args.get(2));
    let candidates = match *args.rest {
        [] => return Err(Error::type_error(format!("{name} expected at least 1 argument, got 0"))),
        [iterable] => iterable,
        _ if default.is_none() => vm.new_tuple(args.rest),
        _ => {
            return Err(Error::type_error(format!(
                "Cannot specify a default for {name}() with multiple positional arguments"
            )));
        }
    };
    let mut cursor = vm.cursor(candidates)?;
    let rate = |vm: &mut Vm, item| key.map_or(Ok(item), |key| vm.call(key, &[item]));
    let Some(mut best) = vm.advance(&mut cursor)? else {
        return default.ok_or_else(|| Complaint::NoExtremum(name).into());
    };
    let (mut best_rating, mark) = (rate(vm, best)?, vm.pin_mark());
    let pass: Absorb = match (key, beats) {
        (Some(_), _) => |_, _, _| None,
        (None, CompareOp::Lt) => {
            |heap, best, item| (!heap.quick_compare(CompareOp::Lt, item, best)?).then_some(best)
        }
        (None, _) => {
            |heap, best, item| (!heap.quick_compare(CompareOp::Gt, item, best)?).then_some(best)
        }
    };
    while let Some(item) = vm.advance_past(&mut cursor, &mut best, pass)? {
        let rating = rate(vm, item)?;
        let is_better = vm.quick_compare(beats, rating, best_rating);
        if is_better.map_or_else(|| vm.holds(beats, rating, best_rating), Ok)? {
            (best, best_rating) = (item, rating);
        }
        vm.release(mark, &[best, best_rating]);
    }
    Ok(best)
}

#[inline(always)]
fn quick_extreme(heap: &Heap, args: &[Value], beats: CompareOp) -> Option<Value> {
    let candidates = if let [sequence] = *args { heap.items(sequence)? } else { args };
    let (&first, others) = candidates.split_first().filter(|_| candidates.len() <= QUICK_ITEMS)?;
    others.iter().try_fold(first, |best, &item| {
        Some(if heap.quick_compare(beats, item, best)? { item } else { best })
    })
}
