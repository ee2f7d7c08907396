//! Containers whose values point back at their own keys or indices: permutations and graphs.

use super::choices::Choices;
use super::sequence::Lengths;
use super::{atoms, distinct};
use crate::shell::datum::Datum;

/// The keys of a dict with their values, or the indices of a list with its items.
fn entries(datum: &Datum) -> Vec<(Datum, &Datum)> {
    match datum {
        Datum::Dict(entries) => entries.iter().map(|(key, value)| (key.clone(), value)).collect(),
        _ => (0..).map(Datum::Int).zip(datum.parts()).collect(),
    }
}

fn rebuilt(like: &Datum, entries: Vec<(Datum, Datum)>) -> Datum {
    match like {
        Datum::Dict(_) => Datum::Dict(entries),
        _ => Datum::List(entries.into_iter().map(|(_, value)| value).collect()),
    }
}

fn shuffled<T>(mut items: Vec<T>, choices: &mut Choices) -> Vec<T> {
    for index in 0..items.len() {
        let other = index + choices.below(items.len() - index);
        items.swap(index, other);
    }
    items
}

/// Whether most of what the values hold are keys.
pub fn are_closed(samples: &[&Datum]) -> bool {
    let is_closed = |sample: &Datum| {
        let entries = entries(sample);
        let is_key = |atom: &&Datum| entries.iter().any(|(key, _)| key == *atom);
        let held = Vec::from_iter(entries.iter().flat_map(|(_, value)| atoms(value)));
        let keys = held.iter().copied().filter(is_key).count();
        let is_nested = entries.iter().all(|(_, value)| matches!(value, Datum::List(_)));
        match sample {
            Datum::Dict(_) if matches!(entries[0].0, Datum::Str(_)) => 3 * keys >= held.len(),
            Datum::Dict(_) => keys == held.len(),
            _ => is_nested && keys == held.len(),
        }
    };
    let large = Vec::from_iter(samples.iter().filter(|it| entries(it).len() > 2));
    !large.is_empty() && large.into_iter().all(|sample| is_closed(sample))
}

pub enum Permutation {
    /// Of the numbers from this one on.
    Numbers(i64, Lengths),
    /// A dict whose values are its keys.
    Keys(Vec<Vec<Datum>>),
}

impl Permutation {
    pub fn like(samples: &[&Datum]) -> Option<Self> {
        let values =
            |sample: &Datum| Vec::from_iter(entries(sample).into_iter().map(|(_, it)| it.clone()));
        let keys = |sample: &Datum| Vec::from_iter(entries(sample).into_iter().map(|(key, _)| key));
        if let Datum::Dict(_) = samples.first()? {
            let is_one = |it: &&Datum| Datum::are_same_items(&keys(it), &values(it));
            return samples
                .iter()
                .all(is_one)
                .then(|| Self::Keys(samples.iter().map(|it| keys(it)).collect()));
        }
        let first = [0, 1].into_iter().find(|&first| {
            let numbers =
                |it: &Datum| Vec::from_iter((first..).map(Datum::Int).take(it.parts().len()));
            samples.iter().all(|it| Datum::are_same_items(&numbers(it), &values(it)))
                && samples.iter().any(|it| it.parts().len() > 5 && numbers(it) != values(it))
        })?;
        let lengths = Vec::from_iter(distinct(samples).iter().map(|it| it.parts().len()));
        Some(Self::Numbers(first, Lengths::like(&lengths, &[])))
    }

    pub fn draw(&self, choices: &mut Choices) -> Option<Datum> {
        Some(match self {
            Self::Numbers(first, lengths) => {
                let numbers = (*first..).map(Datum::Int).take(lengths.draw(choices));
                Datum::List(shuffled(numbers.collect(), choices))
            }
            Self::Keys(keys) => {
                let keys = choices.pick(keys)?;
                Datum::Dict(keys.iter().cloned().zip(shuffled(keys.clone(), choices)).collect())
            }
        })
    }
}

/// Lists of neighbours. It is drawn with some of the vertices of an example, and other edges.
pub struct Graph {
    examples: Vec<Datum>,
    is_symmetric: bool,
    is_connected: bool,
}

/// The neighbours of each vertex, by their indices.
type Edges = Vec<Vec<usize>>;

impl Graph {
    /// `None` unless the examples are plain graphs, one of which has a cycle: nothing would tell a
    /// tree from what only happens to be one.
    pub fn like(samples: &[&Datum]) -> Option<Self> {
        let edges = |sample: &&Datum| -> Option<Edges> {
            let entries = entries(sample);
            let index = |vertex: &Datum| entries.iter().position(|(key, _)| key == vertex);
            let neighbours = |(_, list): &(Datum, &Datum)| match list {
                Datum::List(vertices) => vertices.iter().map(index).collect(),
                _ => None,
            };
            entries.iter().map(neighbours).collect()
        };
        let all = samples.iter().map(edges).collect::<Option<Vec<_>>>()?;
        let pairs = |edges: &Edges| {
            let pairs =
                edges.iter().enumerate().flat_map(|(a, to)| to.iter().map(move |&b| (a, b)));
            Vec::from_iter(pairs)
        };
        let is_symmetric = all.iter().all(|it| pairs(it).iter().all(|&(a, b)| it[b].contains(&a)));
        let has_cycle = |edges: &Edges| match pairs(edges) {
            pairs if is_symmetric => pairs.len() >= 2 * edges.len(),
            pairs => pairs.iter().any(|&(a, b)| reached(edges, b).contains(&a)),
        };
        all.iter().any(has_cycle).then(|| Self {
            examples: samples.iter().map(|&sample| sample.clone()).collect(),
            is_symmetric,
            is_connected: all.iter().all(is_connected),
        })
    }

    pub fn draw(&self, choices: &mut Choices) -> Option<Datum> {
        let example = choices.pick(&self.examples)?;
        let vertices = Vec::from_iter(entries(example).into_iter().map(|(key, _)| key));
        let count = (2..vertices.len()).find(|_| !choices.grows()).unwrap_or(vertices.len());
        let mut edges: Edges = vec![Vec::new(); count];
        for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))) {
            let is_edge = if self.is_symmetric && b < a {
                edges[b].contains(&a)
            } else {
                a != b && choices.chance(2, 5)
            };
            edges[a].extend(is_edge.then_some(b));
        }
        let list = |to: &Vec<usize>| Datum::List(to.iter().map(|&b| vertices[b].clone()).collect());
        (!self.is_connected || is_connected(&edges)).then(|| {
            rebuilt(example, vertices.iter().cloned().zip(edges.iter().map(list)).collect())
        })
    }
}

fn is_connected(edges: &Edges) -> bool {
    edges.is_empty() || reached(edges, 0).len() == edges.len()
}

fn reached(edges: &Edges, start: usize) -> Vec<usize> {
    let mut reached = vec![start];
    let mut next = 0;
    while let Some(&vertex) = reached.get(next) {
        next += 1;
        for &neighbour in &edges[vertex] {
            if !reached.contains(&neighbour) {
                reached.push(neighbour);
            }
        }
    }
    reached
}
