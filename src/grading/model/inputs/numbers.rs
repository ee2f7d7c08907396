//! Numbers like those of the examples: of their sign, and hardly larger.

use super::choices::{Choices, Mood};
use crate::shell::datum::Datum;

/// How far small examples are taken.
const SMALL: i64 = 9;

/// Multiples of a step, which floats add up without rounding.
pub struct Numbers {
    /// In steps.
    low: i64,
    high: i64,
    /// `None` for integers.
    step: Option<f64>,
    /// Those of the examples, and those around the model's own.
    notable: Vec<i64>,
}

impl Numbers {
    /// `None` if they are too fine or too large to be varied.
    pub fn like(samples: &[&Datum], literals: &[Datum]) -> Option<Self> {
        let values: Vec<_> = samples.iter().filter_map(|sample| sample.number()).collect();
        let is_usual = |x: &f64| *x == 0.0 || (0.01..1e15).contains(&x.abs());
        let is_float = matches!(samples.first()?, Datum::Float(_));
        let are_fractions = values.iter().all(|x| x.abs() <= 1.0);
        let step = is_float.then_some(if are_fractions { 0.125 } else { 0.5 });
        let steps = |x: f64| ((x.abs() / step.unwrap_or(1.0)).ceil() * x.signum()) as i64;
        let seen = Vec::from_iter(values.iter().map(|&x| steps(x)));
        let (&least, &most) = seen.iter().min().zip(seen.iter().max())?;
        // Many examples in a narrow range are bits, or codes.
        let is_closed = least >= 0 && seen.len() as i64 > most.saturating_mul(3) && seen.len() > 2
            || is_float && are_fractions;
        let high = if most < 0 {
            -1
        } else if is_closed {
            most
        } else {
            most.max(SMALL)
        };
        let low = if least < 0 { least.min(-SMALL) } else { least.min(1) };
        let own = literals.iter().filter_map(Datum::number).filter(is_usual).map(steps);
        let mut notable = Vec::from_iter(own.flat_map(|n| [n - 1, n, n + 1]).chain(seen));
        notable.retain(|n| (low..=high).contains(n));
        notable.sort_unstable_by_key(|n| (n.abs(), *n < 0));
        notable.dedup();
        values.iter().all(is_usual).then_some(Self { low, high, step, notable })
    }

    pub fn draw(&self, choices: &mut Choices) -> Option<Datum> {
        let (low, high) = match choices.mood {
            Mood::Few => (self.low.max(-1), self.high.min(self.low.max(-1) + 3)),
            Mood::Small => (self.low.max(-SMALL), self.high.min(SMALL)),
            Mood::Negative if self.low < 0 => (self.low.max(-SMALL), -1),
            Mood::Negative | Mood::Any => (self.low, self.high),
        };
        let steps = if choices.mood == Mood::Any && choices.chance(1, 3) {
            *choices.pick(&self.notable)?
        } else {
            let count = usize::try_from(high - low + 1).unwrap_or(usize::MAX);
            nth_simplest(low, high, choices.below(count) as i64)
        };
        Some(self.step.map_or(Datum::Int(steps), |step| Datum::Float(steps as f64 * step)))
    }

    pub fn accepts(&self, datum: &Datum) -> bool {
        let unit = self.step.unwrap_or(1.0);
        matches!(datum, Datum::Float(_)) == self.step.is_some()
            && datum
                .number()
                .is_some_and(|x| (self.low as f64..=self.high as f64).contains(&(x / unit)))
    }
}

/// The numbers of a range, by distance from zero: 0, 1, -1, 2…
fn nth_simplest(low: i64, high: i64, index: i64) -> i64 {
    let both_ways = (-low).min(high);
    match index {
        _ if low >= 0 => low + index,
        _ if high <= 0 => high - index,
        _ if index <= 2 * both_ways => {
            if index % 2 == 1 {
                index / 2 + 1
            } else {
                -index / 2
            }
        }
        _ if high > both_ways => index - both_ways,
        _ => both_ways - index,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_listed_whole_from_zero_outwards() {
        let list =
            |low, high| Vec::from_iter((0..=high - low).map(|it| nth_simplest(low, high, it)));
        assert_eq!(list(-1, 3), [0, 1, -1, 2, 3]);
        assert_eq!(list(-3, 1), [0, 1, -1, -2, -3]);
        assert_eq!(list(-3, -1), [-1, -2, -3]);
    }
}
