//! Finds the copies whose code is alike beyond the skeleton, whatever their names and comments.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::grading::program::{Program, Purpose};
use crate::grading::statement::{Statement, tokens};
use crate::grading::subject::Subject;
use crate::syntax::PieceKind;

/// Code is compared by its runs of this many tokens.
const RUN: usize = 6;
/// With fewer runs of its own, an answer is too short to have been written in two ways.
const MIN_RUNS: usize = 25;
/// The share of their runs that two copies must have in common.
const THRESHOLD: f64 = 0.85;

/// Groups of indices into `programs`.
pub fn lookalikes(programs: &[&Program], subject: &Subject) -> Vec<Vec<usize>> {
    let given = runs(subject.items.iter().map(|item| &item.statement));
    let mut all = Vec::from_iter(programs.iter().map(|program| {
        &runs(program.statements(Purpose::Answer).map(|(_, statement)| statement)) - &given
    }));
    // What a third of the class writes is the way in which it was taught.
    let mut counts: HashMap<u64, usize> = HashMap::new();
    all.iter().flatten().for_each(|&run| *counts.entry(run).or_default() += 1);
    let is_telling = |run: &&u64| counts[run] <= (programs.len() / 3).max(4);
    all.iter_mut()
        .filter(|runs| runs.iter().filter(is_telling).count() < MIN_RUNS)
        .for_each(BTreeSet::clear);

    let are_alike = |a: &BTreeSet<u64>, b: &BTreeSet<u64>| {
        let common = a.intersection(b).count();
        common > 0 && common as f64 >= THRESHOLD * (a.len() + b.len() - common) as f64
    };
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for (index, runs) in all.iter().enumerate() {
        match groups.iter_mut().find(|group| group.iter().any(|&it| are_alike(&all[it], runs))) {
            Some(group) => group.push(index),
            None => groups.push(vec![index]),
        }
    }
    groups.retain(|group| group.len() > 1);
    groups
}

fn runs<'s>(statements: impl Iterator<Item = &'s Statement>) -> BTreeSet<u64> {
    let of = |statement: &'s Statement| {
        let anonymous = tokens(&statement.code).map(|(kind, text)| match kind {
            PieceKind::Name => "x",
            PieceKind::Str => "''",
            _ => text,
        });
        let hash = |run: &[&str]| {
            let mut hasher = DefaultHasher::new();
            run.hash(&mut hasher);
            hasher.finish()
        };
        Vec::from_iter(Vec::from_iter(anonymous).windows(RUN).map(hash))
    };
    statements.flat_map(of).collect()
}
