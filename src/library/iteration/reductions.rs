//! From an iterable to one value: `sum`, `min`, `max`, `any` and `all`.

use crate::runtime::{
    Absorb, Args, BinaryOp, CompareOp, Complaint, Error, FloatSum, Fold, Heap, Intrinsic, Native,
    Param, QUICK_ITEMS, Result, Value, Vm,
};

const ITERABLE: &[Param] = &[Param::required("iterable")];
const CANDIDATES: &[Param] =
    &[Param::rest("iterable"), Param::keyword("key"), Param::keyword("default")];

pub static FUNCTIONS: [Native; 5] = [
    Native::function("sum", &[Param::required("iterable"), Param::optional("start")], sum)
        .doc("La somme des éléments.", ">>> sum([4, 8, 15])\n27")
        .by_name()
        .takes_items_while(|heap, _, item| {
            heap.unwrapped(item) == item && heap.as_number(item).is_some()
        })
        .intrinsic(Intrinsic::Fold(Fold::Sum))
        .quick(quick_sum),
    Native::function("min", CANDIDATES, |vm, args| extreme(vm, args, "min", CompareOp::Lt))
        .doc(
            "Le plus petit des éléments, ou des arguments. key donne le critère.",
            ">>> min([8, 4, 15])\n4",
        )
        .takes_items_while(are_comparable)
        .intrinsic(Intrinsic::Fold(Fold::Min))
        .quick(|heap, args| quick_extreme(heap, args, CompareOp::Lt)),
    Native::function("max", CANDIDATES, |vm, args| extreme(vm, args, "max", CompareOp::Gt))
        .doc(
            "Le plus grand des éléments, ou des arguments. key donne le critère.",
            ">>> max('pile', 'tas', key=len)\n'pile'",
        )
        .takes_items_while(are_comparable)
        .intrinsic(Intrinsic::Fold(Fold::Max))
        .quick(|heap, args| quick_extreme(heap, args, CompareOp::Gt)),
    Native::function("any", ITERABLE, |vm, args| has_truth(vm, args[0], true).map(Value::from))
        .by_position()
        .takes_items_while(|heap, _, item| heap.plain_truth(item) == Some(false))
        .intrinsic(Intrinsic::Fold(Fold::Any))
        .quick(|heap, args| quick_has_truth(heap, args, true).map(Value::from)),
    Native::function("all", ITERABLE, |vm, args| {
        has_truth(vm, args[0], false).map(|has_false| Value::from(!has_false))
    })
    .by_position()
    .takes_items_while(|heap, _, item| heap.plain_truth(item) == Some(true))
    .intrinsic(Intrinsic::Fold(Fold::All))
    .quick(|heap, args| quick_has_truth(heap, args, false).map(|has_false| (!has_false).into())),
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

/// What a list of two floats stands for: that is how a generator is handed a partial sum.
#[inline(always)]
fn sum_kept_in(list: &[Value]) -> Option<FloatSum> {
    let &[sum, lost] = list else { return None };
    FloatSum::from_values([sum, lost])
}

#[inline(always)]
fn absorb_float(heap: &mut Heap, state: Value, item: Value) -> Option<Value> {
    let Value::List(list) = state else { return None };
    let partial = sum_kept_in(&heap[list])?.plus(item)?;
    heap[list].copy_from_slice(&partial.to_values());
    Some(state)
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
    if let Value::Float(_) = total {
        let mut state = vm.build(|heap| Value::List(heap.add_list(&[total, 0.0.into()])));
        let other = vm.advance_past(&mut cursor, &mut state, absorb_float)?;
        total = vm.items(state).and_then(sum_kept_in).map_or(total, FloatSum::total);
        let Some(other) = other else { return Ok(total) };
        total = vm.binary(BinaryOp::Add, total, other)?;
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
    heap.spend(4 * items.len());
    if let [Value::Float(first), others @ ..] = items {
        let start = FloatSum::of(0.0 + first.get());
        return others.iter().try_fold(start, |sum, &item| sum.plus(item)).map(FloatSum::total);
    }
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
    if let (None, Some(items), true) = (key, vm.items(candidates), vm.takes_shortcuts())
        && let Some(best) = extreme_number(vm, items, beats)
    {
        return vm.spend(0).map(|()| best);
    }
    let mut cursor = vm.cursor(candidates)?;
    let rate = |vm: &mut Vm, item| key.map_or(Ok(item), |key| vm.call(key, &[item]));
    let Some(mut best) = vm.advance(&mut cursor)? else {
        return default.ok_or_else(|| Complaint::NoExtremum(name).into());
    };
    let (mut best_rating, mark) = (rate(vm, best)?, vm.pin_mark());
    let pass: Absorb = match beats {
        CompareOp::Lt => |heap, best, item| better(heap, best, item, CompareOp::Lt),
        _ => |heap, best, item| better(heap, best, item, CompareOp::Gt),
    };
    while let Some(item) = match key {
        Some(_) => vm.advance(&mut cursor)?,
        None => vm.advance_past(&mut cursor, &mut best, pass)?,
    } {
        if key.is_none() {
            best_rating = best;
        }
        let rating = rate(vm, item)?;
        let is_better = vm.quick_compare(beats, rating, best_rating);
        if is_better.map_or_else(|| vm.holds(beats, rating, best_rating), Ok)? {
            (best, best_rating) = (item, rating);
        }
        vm.release(mark, &[best, best_rating]);
    }
    Ok(best)
}

/// Only a number may take the lead here, since any other would have to be pinned.
#[inline(always)]
fn better(heap: &Heap, best: Value, item: Value, beats: CompareOp) -> Option<Value> {
    match heap.quick_compare(beats, item, best)? {
        true => matches!(item, Value::Int(_) | Value::Float(_)).then_some(item),
        false => Some(best),
    }
}

#[inline(always)]
fn quick_extreme(heap: &Heap, args: &[Value], beats: CompareOp) -> Option<Value> {
    const FEW: usize = 64;
    let candidates = if let [sequence] = *args { heap.items(sequence)? } else { args };
    if candidates.len() <= QUICK_ITEMS
        && let Some(best) = extreme_number(heap, candidates, beats)
    {
        return Some(best);
    }
    let (&first, others) = candidates.split_first().filter(|_| candidates.len() <= FEW)?;
    others.iter().try_fold(first, |best, &item| {
        Some(if heap.quick_compare(beats, item, best)? { item } else { best })
    })
}

/// Among integers alone, or floats alone.
#[inline(always)]
fn extreme_number(heap: &Heap, candidates: &[Value], beats: CompareOp) -> Option<Value> {
    fn best<N: PartialOrd>(
        mut all: impl Iterator<Item = Option<N>>,
        beats: CompareOp,
    ) -> Option<N> {
        let first = all.next()??;
        all.try_fold(first, |best, number| {
            let number = number?;
            let wins = if beats == CompareOp::Lt { number < best } else { number > best };
            Some(if wins { number } else { best })
        })
    }
    heap.spend(4 * candidates.len());
    let integer = |item: &Value| if let Value::Int(n) = *item { Some(n) } else { None };
    let float = |item: &Value| if let Value::Float(x) = *item { Some(x.get()) } else { None };
    match candidates.first()? {
        Value::Int(_) => best(candidates.iter().map(integer), beats).map(Value::Int),
        _ => best(candidates.iter().map(float), beats).map(Value::from),
    }
}

fn quick_has_truth(heap: &Heap, args: &[Value], wanted: bool) -> Option<bool> {
    let &[sequence] = args else { return None };
    let items = heap.items(sequence).filter(|items| items.len() <= QUICK_ITEMS)?;
    heap.spend(4 * items.len());
    for &item in items {
        if heap.plain_truth(item)? == wanted {
            return Some(true);
        }
    }
    Some(false)
}
