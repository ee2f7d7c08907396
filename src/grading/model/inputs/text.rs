//! Strings like those of the examples: the same characters, whose kinds follow one another in the
//! same ways, so that a sentence stays a sentence and a date a date.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::choices::{Choices, Mood};

const MAX_CHARS: usize = 60;

pub struct Text {
    /// The characters of each kind.
    alphabets: BTreeMap<char, Vec<char>>,
    plan: Plan,
    lengths: RangeInclusive<usize>,
    has_leading_zeros: bool,
}

enum Plan {
    /// The kinds that may follow each kind. `None` is the start, and the end.
    Chain(BTreeMap<Option<char>, Vec<Option<char>>>),
    /// Every example has these runs of one kind.
    Runs(Vec<(char, RangeInclusive<usize>)>),
}

/// A kind is named by one of its characters.
fn kind(c: char) -> char {
    match c {
        _ if c.is_lowercase() => 'a',
        _ if c.is_uppercase() => 'A',
        _ if c.is_ascii_digit() => '0',
        _ => c,
    }
}

fn runs(text: &str) -> Vec<(char, usize)> {
    let kinds = Vec::from_iter(text.chars().map(kind));
    kinds.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}

impl Text {
    /// `samples` are distinct, and there is one at least.
    pub fn like(samples: &[&str]) -> Self {
        let mut alphabets: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for c in BTreeSet::from_iter(samples.iter().flat_map(|sample| sample.chars())) {
            alphabets.entry(kind(c)).or_default().push(c);
        }
        let counts = || samples.iter().map(|sample| sample.chars().count());
        let (least, most) = (counts().min().unwrap_or(0), counts().max().unwrap_or(0));
        let is_fixed = least == most && (most == 1 || samples.len() > 2);
        let lengths = if is_fixed { least..=most } else { least.min(1)..=MAX_CHARS };
        let has_leading_zeros = samples.iter().any(|it| it.len() > 1 && it.starts_with('0'));
        let plan = Plan::runs(samples).unwrap_or_else(|| Plan::chain(samples));
        Self { alphabets, plan, lengths, has_leading_zeros }
    }

    pub fn draw(&self, choices: &mut Choices) -> Option<String> {
        let mut text = Vec::new();
        match &self.plan {
            Plan::Runs(runs) => {
                for (kind, lengths) in runs {
                    for index in 0..*lengths.end() {
                        if index >= *lengths.start() && !choices.grows() {
                            break;
                        }
                        text.push(self.character(*kind, choices)?);
                    }
                }
            }
            Plan::Chain(successors) => loop {
                let next = successors.get(&text.last().copied().map(kind))?;
                let may_end = next.contains(&None) && text.len() >= *self.lengths.start();
                let kinds = Vec::from_iter(next.iter().flatten());
                let is_full = text.len() >= *self.lengths.end() || kinds.is_empty();
                if is_full || may_end && !choices.grows() {
                    may_end.then_some(())?;
                    break;
                }
                let kind = **choices.pick(&kinds)?;
                text.push(self.character(kind, choices)?);
            },
        }
        self.finish(text)
    }

    /// `guide`, with one character changed, or one of a run taken out.
    pub fn vary(&self, guide: &str, choices: &mut Choices) -> Option<String> {
        let mut text = Vec::from_iter(guide.chars());
        let index = choices.below(text.len());
        let own = kind(*text.get(index)?);
        let is_in_run = text.get(index + 1).is_some_and(|&next| kind(next) == own);
        if is_in_run && matches!(self.plan, Plan::Chain(_)) && choices.chance(1, 2) {
            text.remove(index);
        } else {
            text[index] = self.character(own, choices)?;
        }
        self.finish(text)
    }

    fn finish(&self, text: Vec<char>) -> Option<String> {
        let is_padded = text.len() > 1 && text[0] == '0' && text[1].is_ascii_digit();
        (self.lengths.contains(&text.len()) && (self.has_leading_zeros || !is_padded))
            .then(|| String::from_iter(text))
    }

    fn character(&self, kind: char, choices: &mut Choices) -> Option<char> {
        let alphabet = self.alphabets.get(&kind)?;
        let used = match choices.mood {
            Mood::Few => 2,
            Mood::Small => 4,
            Mood::Negative | Mood::Any => alphabet.len(),
        };
        choices.pick(&alphabet[..used.min(alphabet.len())]).copied()
    }

    /// Whether a string from another argument could stand here.
    pub fn accepts(&self, text: &str) -> bool {
        self.lengths.contains(&text.chars().count())
            && text.chars().all(|c| self.alphabets.contains_key(&kind(c)))
    }
}

impl Plan {
    fn runs(samples: &[&str]) -> Option<Self> {
        let all = Vec::from_iter(samples.iter().map(|sample| runs(sample)));
        let first = all.first().filter(|first| first.len() > 1)?;
        let kinds = |runs: &[(char, usize)]| Vec::from_iter(runs.iter().map(|(kind, _)| *kind));
        let is_format = all.iter().all(|runs| kinds(runs) == kinds(first))
            && (all.len() > 1 || kinds(first).contains(&'0'));
        let run = |(index, &(kind, _)): (usize, &(char, usize))| {
            let lengths = || all.iter().map(|runs| runs[index].1);
            let least = lengths().min().filter(|_| !kind.is_alphabetic()).unwrap_or(1);
            (kind, least..=lengths().max().unwrap_or(1))
        };
        is_format.then(|| Self::Runs(first.iter().enumerate().map(run).collect()))
    }

    fn chain(samples: &[&str]) -> Self {
        let mut successors: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for sample in samples {
            let kinds = || sample.chars().map(|c| Some(kind(c)));
            // A pair comes as often as in the examples.
            for (first, next) in [None].into_iter().chain(kinds()).zip(kinds().chain([None])) {
                successors.entry(first).or_default().push(next);
            }
        }
        successors.values_mut().for_each(|kinds| kinds.sort_unstable());
        Self::Chain(successors)
    }
}
