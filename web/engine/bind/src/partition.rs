//! What a first visit downloads. Any list in `annex.txt` is correct: a poor one only makes the first
//! download larger, or fetches the annex sooner.
//!
//! A function of the annex is waited for when it is called. Its data cannot be, so a datum goes
//! there only if nothing in the core leads to its address.

use std::collections::HashSet;
use std::ops::Range;

use crate::graph::{Graph, Item, Reference};

/// A function whose name holds one of these is left to the annex, with all that only it uses.
const SELDOM: &str = include_str!("../annex.txt");

/// The page's own thread calls the exports with this prefix, and cannot wait for a download.
const AT_ONCE: &str = "editing_";

/// A shorter stretch of data would not pay for the two segments that it adds.
const SHORTEST_STRETCH: usize = 64;

/// What is left to the annex.
pub struct Partition<'a> {
    pub functions: HashSet<&'a str>,
    /// Addresses, in order.
    pub stretches: Vec<Range<usize>>,
}

impl<'a> Partition<'a> {
    pub fn of(graph: &Graph<'a>) -> Self {
        let exported = |prefix| {
            let exports = graph.exports.iter().filter(move |(name, _)| name.starts_with(prefix));
            exports.map(|(_, item)| item)
        };
        let at_once = reached(graph, exported(AT_ONCE), |reference| reference.is_call);
        let seldom = seldom(graph);
        let core = reached(graph, exported("").chain(at_once), |it| !seldom.contains(&it.to));

        let (mut functions, mut data) = (HashSet::new(), Vec::new());
        for item in graph.references.keys() {
            match item {
                Item::Function(_) if core.contains(item) => {}
                Item::Function(name) => _ = functions.insert(*name),
                Item::Datum(addresses) => data.push((addresses.clone(), core.contains(item))),
            }
        }
        Self { functions, stretches: stretches_outside_core(data) }
    }
}

fn seldom<'g, 'a>(graph: &'g Graph<'a>) -> HashSet<&'g Item<'a>> {
    let parts: Vec<_> =
        SELDOM.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    let is_listed = |item: &&Item| {
        let Item::Function(name) = item else { return false };
        let name = rustc_demangle::demangle(name).to_string();
        parts.iter().any(|part| name.contains(part))
    };
    graph.references.keys().filter(is_listed).collect()
}

fn reached<'g, 'a>(
    graph: &'g Graph<'a>,
    roots: impl Iterator<Item = &'g Item<'a>>,
    is_followed: impl Fn(&Reference) -> bool,
) -> HashSet<&'g Item<'a>> {
    let (mut waiting, mut seen) = (Vec::from_iter(roots), HashSet::new());
    while let Some(item) = waiting.pop() {
        if seen.insert(item) {
            let followed = graph.references[item].iter().filter(|it| is_followed(it));
            waiting.extend(followed.map(|reference| &reference.to));
        }
    }
    seen
}

/// Each datum comes with whether the core has it. Two may overlap: the linker merges strings.
fn stretches_outside_core(mut data: Vec<(Range<usize>, bool)>) -> Vec<Range<usize>> {
    data.sort_by_key(|(addresses, _)| addresses.start);
    let mut stretches = Vec::new();
    let (mut open, mut core_end) = (None::<Range<usize>>, 0);
    for (addresses, is_in_core) in data {
        if is_in_core {
            stretches.extend(open.take().map(|it| it.start..it.end.min(addresses.start)));
            core_end = core_end.max(addresses.end);
        } else {
            let stretch = open.get_or_insert(addresses.start.max(core_end)..0);
            stretch.end = stretch.end.max(addresses.end);
        }
    }
    stretches.extend(open);
    stretches.retain(|stretch| stretch.len() >= SHORTEST_STRETCH);
    stretches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_byte_that_the_core_uses_is_left_to_the_annex() {
        let data = vec![
            (0..100, false),
            (104..300, false),
            (290..300, true),
            (300..400, true),
            (350..500, false),
            (500..510, true),
            (510..520, false),
        ];
        assert_eq!(stretches_outside_core(data), [0..290, 400..500]);
    }

    #[test]
    fn data_follows_the_functions_that_lead_to_it() {
        let [work, usual, seldom, helper] = ["work", "f", "sqlite", "g"].map(Item::Function);
        let [table, own, shared] = [0..100, 100..200, 200..300].map(Item::Datum);
        let edges = [
            (&work, vec![&table]),
            (&table, vec![&usual, &seldom]),
            (&usual, vec![&shared]),
            (&seldom, vec![&helper, &shared]),
            (&helper, vec![&own]),
            (&own, vec![]),
            (&shared, vec![]),
        ];
        let references = edges.map(|(from, targets)| {
            let targets =
                targets.into_iter().map(|to| Reference { to: to.clone(), is_call: false });
            (from.clone(), targets.collect())
        });
        let graph = Graph { references: references.into(), exports: vec![("work", work)] };
        let annex = Partition::of(&graph);
        assert_eq!(annex.functions, ["sqlite", "g"].into());
        assert_eq!(annex.stretches, vec![100..200; 1]);
    }
}
