//! `product`, `permutations` and the two `combinations`: each counts with a row of positions.

use super::{ITERABLE, bare_class};
use crate::runtime::{
    Advance, Args, Error, Heap, Native, NativeClass, Param, Result, State, Tracer, VALUE_BYTES,
    Value, Vm,
};

const CHOICE: &[Param] = &[ITERABLE, Param::required("r")];

pub static PRODUCT: NativeClass = class(Native::function(
    "product",
    &[Param::rest("iterables"), Param::keyword("repeat")],
    product,
));

pub static PERMUTATIONS: NativeClass =
    class(Native::function("permutations", &[ITERABLE, Param::optional("r")], |vm, args| {
        choose(vm, &PERMUTATIONS, args[0], args.given(1), Order::Permutations)
    }));

pub static COMBINATIONS: NativeClass =
    class(Native::function("combinations", CHOICE, |vm, args| {
        choose(vm, &COMBINATIONS, args[0], Some(args[1]), Order::Combinations)
    }));

pub static COMBINATIONS_WITH_REPLACEMENT: NativeClass =
    class(Native::function("combinations_with_replacement", CHOICE, |vm, args| {
        choose(vm, &COMBINATIONS_WITH_REPLACEMENT, args[0], Some(args[1]), Order::Multisets)
    }));

const fn class(constructor: Native) -> NativeClass {
    NativeClass { next: Some(next), quick_next: Some(quick_next), ..bare_class(constructor) }
}

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Product,
    Permutations,
    Combinations,
    Multisets,
}

struct Arrangements {
    order: Order,
    /// Each place of a row takes from the next pool, and the first comes again after the last.
    pools: Vec<Vec<Value>>,
    width: usize,
    /// Those of the next row; `None` at the end. A permutation's unused ones follow, in order.
    positions: Option<Vec<usize>>,
}

impl State for Arrangements {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(self.pools.iter().flatten());
    }

    fn bytes(&self) -> usize {
        (self.width + self.pools.iter().map(Vec::len).sum::<usize>()) * VALUE_BYTES
    }
}

#[inline(always)]
fn pool_at(pools: &[Vec<Value>], place: usize) -> &[Value] {
    match pools {
        [pool] => pool,
        _ => &pools[place % pools.len()],
    }
}

impl Arrangements {
    /// Raises the last position that can be, and lowers those after it as far as possible.
    fn count(&mut self) -> Option<()> {
        let (width, positions) = (self.width, self.positions.as_mut()?);
        let size = |place| pool_at(&self.pools, place).len();
        let highest = |place| match self.order {
            Order::Combinations => size(place) - (width - place),
            _ => size(place) - 1,
        };
        if self.order == Order::Permutations {
            positions[width..].reverse();
            let place = positions.windows(2).rposition(|pair| pair[0] < pair[1])?;
            let larger = positions.iter().rposition(|&other| other > positions[place])?;
            positions.swap(place, larger);
            positions[place + 1..].reverse();
            return Some(());
        }
        let place = (0..width).rfind(|&place| positions[place] < highest(place))?;
        positions[place] += 1;
        for after in place + 1..width {
            positions[after] = match self.order {
                Order::Product => 0,
                Order::Combinations => positions[after - 1] + 1,
                _ => positions[after - 1],
            };
        }
        Some(())
    }
}

fn product(vm: &mut Vm, args: &Args) -> Result {
    let repeat = args.get(1).map_or(Ok(1), |repeat| vm.expect_int(repeat))?;
    if repeat < 0 {
        return Err(Error::value("repeat argument cannot be negative"));
    }
    let width = usize::try_from(repeat).unwrap_or(usize::MAX).saturating_mul(args.rest.len());
    vm.check_room(width.saturating_mul(2 * VALUE_BYTES))?;
    let pools = args.rest.iter().take(width).map(|&iterable| vm.collect(iterable));
    let pools: Vec<_> = pools.collect::<Result<_>>()?;
    let positions = (!pools.iter().any(Vec::is_empty)).then(|| vec![0; width]);
    Ok(vm.new_object(&PRODUCT, Arrangements { order: Order::Product, pools, width, positions }))
}

fn choose(
    vm: &mut Vm,
    class: &'static NativeClass,
    iterable: Value,
    width: Option<Value>,
    order: Order,
) -> Result {
    let pool = vm.collect(iterable)?;
    let width = match width.map(|width| vm.expect_int(width)).transpose()? {
        None => pool.len(),
        Some(..0) => return Err(Error::value("r must be non-negative")),
        Some(width) => usize::try_from(width).unwrap_or(usize::MAX),
    };
    vm.check_room(width.saturating_mul(2 * VALUE_BYTES))?;
    let positions = match order {
        Order::Multisets => (width == 0 || !pool.is_empty()).then(|| vec![0; width]),
        _ if width > pool.len() => None,
        Order::Permutations => Some((0..pool.len()).collect()),
        _ => Some((0..width).collect()),
    };
    Ok(vm.new_object(class, Arrangements { order, pools: vec![pool], width, positions }))
}

fn next(vm: &mut Vm, iterator: Value) -> Result<Option<Value>> {
    let positions = vm.expect_state::<Arrangements>(iterator)?.positions.as_ref();
    vm.spend(positions.map_or(0, Vec::len))?;
    Ok(vm.build(|heap| next_row(heap, iterator, usize::MAX).unwrap_or_default()).bound())
}

/// `None` at the end, or if there are `most` positions or more to go through.
#[inline(always)]
fn next_row(heap: &mut Heap, iterator: Value, most: usize) -> Option<Value> {
    heap.add_tuple_by(|heap, row| {
        let rows = heap.state_mut::<Arrangements>(iterator)?;
        let positions = rows.positions.as_ref().filter(|positions| positions.len() < most)?;
        let chosen = positions[..rows.width].iter().enumerate();
        row.extend(chosen.map(|(place, &at)| pool_at(&rows.pools, place)[at]));
        if rows.count().is_none() {
            rows.positions = None;
        }
        Some(())
    })
}

fn quick_next(heap: &mut Heap, iterator: Value) -> Advance {
    const QUICK_POSITIONS: usize = 64;
    next_row(heap, iterator, QUICK_POSITIONS).map_or(Advance::Slow, Advance::Item)
}
