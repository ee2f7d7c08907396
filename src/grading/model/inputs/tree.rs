//! Trees and linked lists, made of the subject's objects, of tuples, of lists or of dicts.

use std::cmp::Ordering;

use super::choices::Choices;
use super::record::Form;
use super::sequence::repeats;
use super::{Shape, compare};
use crate::shell::datum::Datum;

const MAX_NODES: usize = 9;

pub struct Tree {
    form: Form,
    /// The fields that lead to other nodes.
    links: Vec<usize>,
    /// The kinds of node that the examples have: an operator has two children, a number none.
    leaves: Vec<Vec<Field>>,
    branches: Vec<Vec<Field>>,
    /// What the examples give for no tree at all.
    empty: Option<Datum>,
    label: Option<Label>,
}

enum Field {
    Child,
    Other(Shape),
}

struct Label {
    field: usize,
    /// They increase from left to right.
    is_search: bool,
    has_repeats: bool,
}

fn is_empty(datum: &Datum) -> bool {
    *datum == Datum::None || Form::of(datum).is_some_and(|(_, fields)| fields.is_empty())
}

fn fields<'d>(datum: &'d Datum, form: &Form) -> Option<Vec<&'d Datum>> {
    Form::of(datum).filter(|(own, _)| own == form).map(|(_, fields)| fields)
}

impl Tree {
    pub fn like(samples: &[&Datum], literals: &[Datum]) -> Option<Self> {
        let (empties, roots): (Vec<&Datum>, Vec<_>) = samples.iter().partition(|it| is_empty(it));
        let (form, _) = Form::of(roots.first()?)?;
        let mut nodes = roots.iter().map(|root| fields(root, &form)).collect::<Option<Vec<_>>>()?;
        let mut next = 0;
        while let Some(node) = nodes.get(next) {
            next += 1;
            nodes.extend(Vec::from_iter(node.iter().filter_map(|field| fields(field, &form))));
        }
        let is_node = |datum: &Datum| fields(datum, &form).is_some();
        let is_link = |&index: &usize| {
            nodes.iter().any(|node| is_node(node[index]))
                && nodes.iter().all(|node| is_node(node[index]) || is_empty(node[index]))
        };
        let links = Vec::from_iter((0..nodes[0].len()).filter(is_link));
        let pattern = |node: &[&Datum]| Vec::from_iter(links.iter().map(|&it| is_node(node[it])));
        let mut patterns = Vec::from_iter(nodes.iter().map(|node| pattern(node)));
        patterns.sort_unstable();
        patterns.dedup();
        let kind = |children: &Vec<bool>| {
            let alike = Vec::from_iter(nodes.iter().filter(|node| pattern(node) == *children));
            let field = |index: usize| {
                let all = Vec::from_iter(nodes.iter().map(|node| node[index]));
                let own = Vec::from_iter(alike.iter().map(|node| node[index]));
                let is_pooled = all.iter().all(|it| it.number().is_some() || is_word(it));
                if links.contains(&index) && is_node(own[0]) {
                    Field::Child
                } else {
                    Field::Other(Shape::like(if is_pooled { &all } else { &own }, literals))
                }
            };
            Vec::from_iter((0..alike[0].len()).map(field))
        };
        let (leaf, branches) = patterns.split_first().filter(|(leaf, _)| !leaf.contains(&true))?;
        let mut branches = Vec::from_iter(branches.iter().map(|it| (it, false)));
        // Where a node may lack one child, it may lack the other.
        let lopsided = patterns.iter().filter(|it| it.len() == 2 && it[0] != it[1]);
        if let [children] = Vec::from_iter(lopsided)[..] {
            branches.push((children, true));
        }
        let branch = |(children, is_mirrored)| {
            let mut fields = kind(children);
            if is_mirrored {
                fields.swap(links[0], links[1]);
            }
            fields
        };
        let mut tree = Self {
            leaves: vec![kind(leaf)],
            branches: branches.into_iter().map(branch).collect(),
            empty: empties.first().map(|&empty| empty.clone()),
            form: form.clone(),
            links: links.clone(),
            label: None,
        };
        tree.label = (0..nodes[0].len()).find(|it| !links.contains(it)).map(|field| {
            let labels = Vec::from_iter(roots.iter().map(|root| tree.labels(root, field)));
            let rises = |pair: &[Datum]| compare(&pair[0], &pair[1]).is_some_and(Ordering::is_le);
            let is_search = labels.iter().all(|labels| labels.windows(2).all(rises));
            Label { field, is_search, has_repeats: labels.iter().any(|labels| repeats(labels)) }
        });
        (!links.is_empty()).then_some(tree)
    }

    pub fn draw(&self, choices: &mut Choices) -> Option<Datum> {
        if self.empty.is_some() && !choices.chance(9, 10) {
            return self.empty.clone();
        }
        let tree = self.node(choices, &mut 1)?;
        let Some(Label { field, is_search, has_repeats }) = self.label else { return Some(tree) };
        let mut labels = self.labels(&tree, field);
        if !has_repeats && repeats(&labels) {
            (!is_search && !choices.chance(2, 3)).then_some(())?;
            choices.has_new_repeats = true;
        }
        if !is_search {
            return Some(tree);
        }
        labels.sort_by(|a, b| compare(a, b).unwrap_or(Ordering::Equal));
        Some(self.relabelled(&tree, field, &mut labels.into_iter()))
    }

    fn node(&self, choices: &mut Choices, count: &mut usize) -> Option<Datum> {
        let branches =
            *count < MAX_NODES && choices.grows() && (*count == 1 || choices.chance(2, 3));
        let kind = choices.pick(if branches { &self.branches } else { &self.leaves })?;
        *count += kind.iter().filter(|field| matches!(field, Field::Child)).count();
        let fields = kind.iter().map(|field| match field {
            Field::Child => self.node(choices, count),
            Field::Other(shape) => shape.draw(choices, None),
        });
        Some(self.form.fill(fields.collect::<Option<_>>()?))
    }

    /// The fields of a node from left to right: its label comes between two children.
    fn in_order(&self, label: usize) -> Vec<usize> {
        let (left, right) = self.links.split_at(self.links.len() / 2);
        [left, &[label], right].concat()
    }

    fn labels(&self, tree: &Datum, label: usize) -> Vec<Datum> {
        let Some(fields) = fields(tree, &self.form) else { return Vec::new() };
        let of = |index: usize| {
            if index == label {
                vec![fields[index].clone()]
            } else {
                self.labels(fields[index], label)
            }
        };
        self.in_order(label).into_iter().flat_map(of).collect()
    }

    fn relabelled(
        &self,
        tree: &Datum,
        label: usize,
        labels: &mut dyn Iterator<Item = Datum>,
    ) -> Datum {
        let Some(fields) = fields(tree, &self.form) else { return tree.clone() };
        let mut fields = Vec::from_iter(fields.into_iter().cloned());
        for index in self.in_order(label) {
            fields[index] = if index == label {
                labels.next().unwrap_or(Datum::None)
            } else {
                self.relabelled(&fields[index], label, labels)
            };
        }
        self.form.fill(fields)
    }
}

fn is_word(datum: &Datum) -> bool {
    matches!(datum, Datum::Str(text) if !text.is_empty() && text.chars().all(char::is_alphabetic))
}
