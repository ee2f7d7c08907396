//! Looks for a trial that the pupil's code fails, then makes it as short as it can be.

use std::ops::ControlFlow;

use crate::grading::step::Step;
use crate::models::hasard::Hasard;

/// Taking out two moves at once costs the square of the length.
const MAX_LEN_FOR_PAIRS: usize = 16;

/// Something to test. A trial is a list of moves, any part of which is a trial too.
pub trait Exercise {
    type Move: Clone;

    /// The trials to run, the simplest first.
    fn trials(&self, hasard: &mut Hasard) -> Vec<Vec<Self::Move>>;

    /// What could stand for `original` in a plainer proof. Repeating this must come to an end.
    fn simpler(&self, original: &Self::Move) -> Vec<Self::Move>;

    /// Plays `moves` on the model. Those that the handout leaves open are passed over.
    fn script(&self, moves: &[Self::Move]) -> Vec<Step>;
}

/// A script whose last step goes wrong, and how it does.
pub struct Counterexample<F> {
    pub steps: Vec<Step>,
    pub fault: F,
}

pub enum Conclusion<F> {
    Passed { trials: usize },
    Failed(Counterexample<F>),
}

/// `attempt` runs a script on a fresh load of the pupil's code, or breaks when time is up.
pub fn search<E: Exercise, F>(
    exercise: &E,
    hasard: &mut Hasard,
    mut attempt: impl FnMut(Vec<Step>) -> ControlFlow<(), Option<Counterexample<F>>>,
) -> Conclusion<F> {
    let mut trials = 0;
    for moves in exercise.trials(hasard) {
        match attempt(exercise.script(&moves)) {
            ControlFlow::Break(()) => break,
            ControlFlow::Continue(None) => trials += 1,
            ControlFlow::Continue(Some(found)) => {
                return Conclusion::Failed(shrink(exercise, moves, found, attempt));
            }
        }
    }
    Conclusion::Passed { trials }
}

fn shrink<E: Exercise, F>(
    exercise: &E,
    mut moves: Vec<E::Move>,
    mut best: Counterexample<F>,
    mut attempt: impl FnMut(Vec<Step>) -> ControlFlow<(), Option<Counterexample<F>>>,
) -> Counterexample<F> {
    'smaller: loop {
        for candidate in candidates(exercise, &moves) {
            let script = exercise.script(&candidate);
            // It would fail at the same step, which costs a whole time limit if that step loops.
            if !script.starts_with(&best.steps) {
                match attempt(script) {
                    ControlFlow::Break(()) => return best,
                    ControlFlow::Continue(Some(found)) if found.steps.len() <= best.steps.len() => {
                        best = found;
                    }
                    ControlFlow::Continue(_) => continue,
                }
            }
            moves = candidate;
            continue 'smaller;
        }
        return best;
    }
}

/// The trials one step smaller than `moves`, the boldest cuts first.
fn candidates<E: Exercise>(exercise: &E, moves: &[E::Move]) -> Vec<Vec<E::Move>> {
    let len = moves.len();
    let mut found = Vec::new();
    for size in std::iter::successors(Some(len.div_ceil(2)), |size| Some(size / 2)) {
        if size == 0 {
            break;
        }
        let starts = (0..=len - size).rev().step_by(size);
        found.extend(starts.map(|start| [&moves[..start], &moves[start + size..]].concat()));
    }
    if len <= MAX_LEN_FOR_PAIRS {
        let pairs = (0..len).flat_map(|j| (0..j).map(move |i| (i, j)));
        found.extend(pairs.map(|(i, j)| [&moves[..i], &moves[i + 1..j], &moves[j + 1..]].concat()));
    }
    for (i, original) in moves.iter().enumerate() {
        let simpler = exercise.simpler(original).into_iter();
        found.extend(simpler.map(|simpler| [&moves[..i], &[simpler], &moves[i + 1..]].concat()));
    }
    found
}
