//! The draws from which an input is made. Replaying fewer or smaller draws makes a simpler input
//! that is still of the right shape, which is all that shrinking needs.

use crate::models::hasard::Hasard;

pub struct Choices<'a> {
    source: Source<'a>,
    pub taken: Vec<usize>,
    /// How large containers tend to be, from 1.
    size: usize,
    pub mood: Mood,
    /// The input has equal items where no example has.
    pub has_new_repeats: bool,
}

enum Source<'a> {
    Chance(&'a mut Hasard),
    /// Zeros follow.
    Replay(std::slice::Iter<'a, usize>),
}

/// Which values a whole input is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// So few that some are equal.
    Few,
    Small,
    Negative,
    Any,
}

impl<'a> Choices<'a> {
    pub fn random(hasard: &'a mut Hasard, size: usize) -> Self {
        Self::new(Source::Chance(hasard), size)
    }

    pub fn replay(taken: &'a [usize]) -> Self {
        Self::new(Source::Replay(taken.iter()), 1)
    }

    fn new(source: Source<'a>, size: usize) -> Self {
        let mut choices =
            Self { source, taken: Vec::new(), size, mood: Mood::Any, has_new_repeats: false };
        let moods = [Mood::Few, Mood::Small, Mood::Small, Mood::Negative, Mood::Any, Mood::Any];
        choices.mood = moods[choices.below(moods.len())];
        choices
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.take(bound, |hasard| hasard.below(bound.max(1)))
    }

    /// True `times` out of `total`. False is the simpler answer.
    pub fn chance(&mut self, times: usize, total: usize) -> bool {
        self.take(2, |hasard| usize::from(hasard.below(total) < times)) == 1
    }

    /// Whether a container gets one more item.
    pub fn grows(&mut self) -> bool {
        self.chance(self.size, self.size + 1)
    }

    pub fn pick<'t, T>(&mut self, items: &'t [T]) -> Option<&'t T> {
        items.get(self.below(items.len()))
    }

    fn take(&mut self, bound: usize, draw: impl FnOnce(&mut Hasard) -> usize) -> usize {
        let choice = match &mut self.source {
            Source::Chance(hasard) => draw(hasard),
            Source::Replay(rest) => rest.next().map_or(0, |&it| it.min(bound.saturating_sub(1))),
        };
        self.taken.push(choice);
        choice
    }
}

/// The series of draws one step simpler than `taken`, the boldest first.
pub fn simpler(taken: &[usize]) -> impl Iterator<Item = Vec<usize>> {
    let cuts = [12, 8, 6, 5, 4, 3, 2, 1].into_iter().flat_map(move |size| {
        let starts = 0..(taken.len() + 1).saturating_sub(size);
        starts.map(move |start| [&taken[..start], &taken[start + size..]].concat())
    });
    let lowered = taken.iter().enumerate().flat_map(move |(index, &choice)| {
        let smaller = [0, 1, choice / 2, choice.saturating_sub(1)].into_iter();
        let smaller = smaller.filter(move |&smaller| smaller < choice);
        smaller.map(move |smaller| [&taken[..index], &[smaller], &taken[index + 1..]].concat())
    });
    cuts.chain(lowered)
}
