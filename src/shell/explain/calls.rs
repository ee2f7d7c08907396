//! Shortens a list of calls: a recursion that ran away fits on a few lines.

use std::iter;

/// The longest cycle of calls that is looked for.
const MAX_PERIOD: usize = 4;
/// How many rows are kept at each end of a list that is still too long.
const KEPT_AT_EACH_END: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row<T> {
    Call(T),
    /// The `period` calls above happen so many more times.
    Repeat {
        period: usize,
        times: usize,
    },
    Omitted(usize),
}

impl<T> Row<T> {
    fn calls(&self) -> usize {
        match *self {
            Self::Call(_) => 1,
            Self::Repeat { period, times } => period * times,
            Self::Omitted(count) => count,
        }
    }
}

pub fn fold<T: Copy + PartialEq>(mut calls: &[T]) -> Vec<Row<T>> {
    let mut rows = Vec::new();
    while !calls.is_empty() {
        let repeats = |period| {
            calls.chunks(period).skip(1).take_while(|&run| run == &calls[..period]).count()
        };
        let cycle =
            (1..=MAX_PERIOD).map(|period| (period, repeats(period))).find(|&(_, times)| times > 1);
        let (period, times) = cycle.unwrap_or((1, 0));
        rows.extend(calls[..period].iter().copied().map(Row::Call));
        rows.extend(cycle.map(|_| Row::Repeat { period, times }));
        calls = &calls[period * (times + 1)..];
    }
    omit_middle(&mut rows);
    rows
}

fn omit_middle<T>(rows: &mut Vec<Row<T>>) {
    if rows.len() <= 2 * KEPT_AT_EACH_END + 1 {
        return;
    }
    // A repeat that lost the calls above it would mean nothing.
    let tail = rows.len() - KEPT_AT_EACH_END;
    let is_orphan =
        |&at: &usize| matches!(rows[at], Row::Repeat { period, .. } if at - tail < period);
    let tail = (tail..rows.len()).find(is_orphan).map_or(tail, |orphan| orphan + 1);
    let omitted = rows[KEPT_AT_EACH_END..tail].iter().map(Row::calls).sum();
    rows.splice(KEPT_AT_EACH_END..tail, iter::once(Row::Omitted(omitted)));
}

#[cfg(test)]
mod tests {
    use super::Row::*;
    use super::*;

    #[test]
    fn cycles_are_folded() {
        let calls: Vec<char> = format!("mff{}z", "ab".repeat(50)).chars().collect();
        let repeat = Repeat { period: 2, times: 49 };
        assert_eq!(
            fold(&calls),
            [Call('m'), Call('f'), Call('f'), Call('a'), Call('b'), repeat, Call('z')]
        );
    }

    #[test]
    fn any_list_is_short_and_accounts_for_every_call() {
        for length in 0..300_u32 {
            let calls: Vec<_> = (0..length).map(|n| (n / 4).count_ones() % 3).collect();
            let rows = fold(&calls);
            assert!(rows.len() <= 11);
            assert_eq!(rows.iter().map(Row::calls).sum::<usize>(), calls.len());
        }
    }
}
