//! A stable merge sort whose comparison may fail or contradict itself, which Rust's does not allow.
//!
//! Below 64 items, it asks the same questions as CPython in the same order, so that a `TypeError`
//! names the same two types and a NaN ends up in the same place.

use crate::runtime::Result;

const SHORTEST_RUN: usize = 64;
/// A run that gives this many items in a row is likely to give many more.
const LONG_STREAK: usize = 5;

/// How many items of a run are announced at once.
const AHEAD: usize = 16;

pub trait Order<T> {
    fn less(&mut self, a: T, b: T) -> Result<bool>;

    /// These are soon to be compared.
    fn expect(&mut self, _: &[T]) {}
}

impl<T, F: FnMut(T, T) -> Result<bool>> Order<T> for F {
    #[inline(always)]
    fn less(&mut self, a: T, b: T) -> Result<bool> {
        self(a, b)
    }
}

/// After an error, the items are in no particular state.
pub fn sort<T: Copy>(items: &mut [T], order: &mut impl Order<T>) -> Result<()> {
    let mut ends = Vec::new();
    let mut start = 0;
    while start < items.len() {
        let rest = &mut items[start..];
        let sorted = leading_run(rest, order)?;
        let length = sorted.max(SHORTEST_RUN).min(rest.len());
        insert_after(&mut rest[..length], sorted, order)?;
        start += length;
        ends.push(start);
    }
    merge_runs(items, &ends, order)
}

/// Merges the sorted runs that stop at each of `ends`.
pub fn merge_runs<T: Copy>(
    items: &mut [T],
    ends: &[usize],
    order: &mut impl Order<T>,
) -> Result<()> {
    merge_halves(items, 0, ends, &mut Vec::new(), order)
}

/// Each half is finished before the other is begun, so that its items stay in the processor's cache.
fn merge_halves<T: Copy>(
    items: &mut [T],
    start: usize,
    ends: &[usize],
    left: &mut Vec<T>,
    order: &mut impl Order<T>,
) -> Result<()> {
    let (first @ &[.., middle], second @ &[.., end]) = ends.split_at(ends.len() / 2) else {
        return Ok(());
    };
    merge_halves(items, start, first, left, order)?;
    merge_halves(items, middle, second, left, order)?;
    if order.less(items[middle], items[middle - 1])? {
        left.clear();
        left.extend_from_slice(&items[start..middle]);
        merge(left, &mut items[start..end], order)?;
    }
    Ok(())
}

/// `left` is a copy of the first run of `both`.
fn merge<T: Copy>(left: &[T], both: &mut [T], order: &mut impl Order<T>) -> Result<()> {
    let (mut taken, mut right, mut next) = (0, left.len(), 0);
    let (mut was_right, mut streak) = (false, 0);
    let (mut announced_left, mut announced_right) = (0, 0);
    while taken < left.len() && right < both.len() {
        for (run, at, announced) in
            [(left, taken, &mut announced_left), (&*both, right, &mut announced_right)]
        {
            if at >= *announced {
                *announced = run.len().min(at + AHEAD);
                order.expect(&run[at..*announced]);
            }
        }
        let (a, b) = (left[taken], both[right]);
        let is_right = order.less(b, a)?;
        (was_right, streak) = (is_right, if is_right == was_right { streak + 1 } else { 1 });
        let mut count = 1;
        if streak < LONG_STREAK {
            both[next] = if is_right { b } else { a };
        } else if is_right {
            count += gallop(&both[right + 1..], |b| order.less(b, a))?;
            both.copy_within(right..right + count, next);
        } else {
            count += gallop(&left[taken + 1..], |a| Ok(!order.less(b, a)?))?;
            both[next..][..count].copy_from_slice(&left[taken..][..count]);
        }
        *if is_right { &mut right } else { &mut taken } += count;
        next += count;
    }
    both[next..right].copy_from_slice(&left[taken..]);
    Ok(())
}

/// How many of the first items pass a test, found by steps that double, then halve.
fn gallop<T: Copy>(items: &[T], mut passes: impl FnMut(T) -> Result<bool>) -> Result<usize> {
    let (mut low, mut high) = (0, 0);
    while high < items.len() && passes(items[high])? {
        (low, high) = (high + 1, 2 * high + 1);
    }
    high = high.min(items.len());
    while low < high {
        let middle = low.midpoint(high);
        if passes(items[middle])? { low = middle + 1 } else { high = middle }
    }
    Ok(low)
}

/// How many of the first items are in order, once those that descend have been turned round.
fn leading_run<T: Copy>(items: &mut [T], order: &mut impl Order<T>) -> Result<usize> {
    let mut end = ascent_end(items, 1, order)?;
    if end == items.len() || (end > 1 && order.less(items[0], items[end - 1])?) {
        return Ok(end);
    }
    // Each stretch of equal items is reversed twice, to keep its order.
    let mut stretch = 0;
    loop {
        items[stretch..end].reverse();
        stretch = end;
        end += 1;
        let descends = loop {
            if end == items.len() {
                break false;
            } else if order.less(items[end], items[end - 1])? {
                break true;
            } else if order.less(items[end - 1], items[end])? {
                break false;
            }
            end += 1;
        };
        if !descends {
            items[stretch..end].reverse();
            items[..end].reverse();
            return ascent_end(items, end, order);
        }
    }
}

fn ascent_end<T: Copy>(items: &[T], mut end: usize, order: &mut impl Order<T>) -> Result<usize> {
    while end < items.len() && !order.less(items[end], items[end - 1])? {
        end += 1;
    }
    Ok(end)
}

/// Binary insertion of the items that follow the first `sorted` ones.
fn insert_after<T: Copy>(items: &mut [T], sorted: usize, order: &mut impl Order<T>) -> Result<()> {
    for next in sorted..items.len() {
        let (item, mut low, mut high) = (items[next], 0, next);
        while low < high {
            let middle = low.midpoint(high);
            if order.less(item, items[middle])? { high = middle } else { low = middle + 1 }
        }
        items.copy_within(low..next, low + 1);
        items[low] = item;
    }
    Ok(())
}
