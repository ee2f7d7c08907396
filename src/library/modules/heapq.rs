//! `heapq`. Items move as in CPython, since programs print their heaps.

use crate::runtime::{
    Args, CompareOp, Error, Heap, Id, List, Native, NativeModule, Param, Result, Value, Vm,
};

const HEAP: &[Param] = &[Param::required("heap")];
const HEAP_AND_ITEM: &[Param] = &[Param::required("heap"), Param::required("item")];

pub static MODULE: NativeModule = NativeModule {
    functions: &[&[
        Native::function("heappush", HEAP_AND_ITEM, |vm, args| {
            let heap = heap_of(vm, args, "heappush() argument 1")?;
            vm.push(heap, args[1]);
            rise(vm, heap, vm[heap].len() - 1, 0).map(|()| Value::None)
        })
        .quick(quick_push),
        Native::function("heappop", HEAP, |vm, args| {
            let heap = heap_of(vm, args, "heappop() argument")?;
            let last = vm[heap].pop().ok_or_else(empty)?;
            if vm[heap].is_empty() { Ok(last) } else { replace_top(vm, heap, last) }
        })
        .quick(quick_pop),
        Native::function("heapreplace", HEAP_AND_ITEM, |vm, args| {
            replace_top(vm, heap_of(vm, args, "heapreplace() argument 1")?, args[1])
        }),
        Native::function("heappushpop", HEAP_AND_ITEM, |vm, args| {
            let heap = heap_of(vm, args, "heappushpop() argument 1")?;
            match vm[heap].first().copied() {
                Some(top) if vm.holds(CompareOp::Lt, top, args[1])? => {
                    replace_top(vm, heap, args[1])
                }
                _ => Ok(args[1]),
            }
        }),
        Native::function("heapify", HEAP, |vm, args| {
            let heap = heap_of(vm, args, "heapify() argument")?;
            (0..vm[heap].len() / 2).rev().try_for_each(|root| sink(vm, heap, root))?;
            Ok(Value::None)
        }),
    ]],
    source: Some(include_str!("python/heapq.py")),
    ..NativeModule::new("heapq")
};

fn heap_of(vm: &Vm, args: &Args, argument: &str) -> Result<Id<List>> {
    vm.expect_list(args[0]).map_err(|_| {
        Error::type_error(format!("{argument} must be list, not {}", vm.type_name(args[0])))
    })
}

fn empty() -> Error {
    Error::index("index out of range")
}

/// Compares two positions, which are still in the heap afterwards.
#[inline]
fn is_less(vm: &mut Vm, heap: Id<List>, a: usize, b: usize) -> Result<bool> {
    let (length, a, b) = (vm[heap].len(), vm[heap][a], vm[heap][b]);
    let is_less = match vm.plain_order(a, b) {
        Some(order) => order.is_lt(),
        None => {
            let (a, b) = (vm.pin(a), vm.pin(b));
            vm.holds(CompareOp::Lt, a, b)?
        }
    };
    if vm[heap].len() != length {
        return Err(Error::runtime("list changed size during iteration"));
    }
    vm.tick().map(|()| is_less)
}

fn rise(vm: &mut Vm, heap: Id<List>, mut position: usize, root: usize) -> Result<()> {
    while position > root && is_less(vm, heap, position, (position - 1) / 2)? {
        vm[heap].swap(position, (position - 1) / 2);
        position = (position - 1) / 2;
    }
    Ok(())
}

/// Goes down to a leaf along the smaller children, then back up.
fn sink(vm: &mut Vm, heap: Id<List>, root: usize) -> Result<()> {
    let (mut position, mark) = (root, vm.pin_mark());
    while position < vm[heap].len() / 2 {
        let left = 2 * position + 1;
        let goes_right = left + 1 < vm[heap].len() && !is_less(vm, heap, left, left + 1)?;
        let child = left + usize::from(goes_right);
        vm[heap].swap(position, child);
        position = child;
    }
    rise(vm, heap, position, root).map(|()| vm.release(mark, &[]))
}

fn replace_top(vm: &mut Vm, heap: Id<List>, item: Value) -> Result {
    let top = std::mem::replace(vm[heap].first_mut().ok_or_else(empty)?, item);
    vm.pin(top);
    sink(vm, heap, 0).map(|()| top)
}

/// Where `item` stops as it rises from `position`. `above` gives the item over a position.
#[inline(always)]
fn resting_place(
    objects: &Heap,
    item: Value,
    mut position: usize,
    above: impl Fn(usize) -> Value,
) -> Option<usize> {
    while position > 0 && objects.plain_order(item, above(position))?.is_lt() {
        position = (position - 1) / 2;
    }
    Some(position)
}

/// Nothing moves until every comparison has been made.
fn quick_push(objects: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[Value::List(heap), item] = args else { return None };
    let (items, mut position) = (&objects[heap], objects[heap].len());
    let place = resting_place(objects, item, position, |position| items[(position - 1) / 2])?;
    objects.push(heap, item);
    let items = objects.list_to_store(heap, Value::None);
    while position > place {
        items.swap(position, (position - 1) / 2);
        position = (position - 1) / 2;
    }
    Some(Value::None)
}

fn quick_pop(objects: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[Value::List(heap)] = args else { return None };
    let (&last, items) = objects[heap].split_last()?;
    let mut leaf = 0;
    while leaf < items.len() / 2 {
        let left = 2 * leaf + 1;
        leaf = left
            + usize::from(
                left + 1 < items.len()
                    && objects.plain_order(items[left], items[left + 1])?.is_ge(),
            );
    }
    // Each item on the way to that leaf is to go up one level.
    let mut position = resting_place(objects, last, leaf, |position| items[position])?;
    let items = objects.list_to_store(heap, Value::None);
    let mut carried = items.pop()?;
    while let Some(place) = items.get_mut(position) {
        std::mem::swap(place, &mut carried);
        position = position.checked_sub(1).map_or(usize::MAX, |before| before / 2);
    }
    Some(carried)
}
