//! Recognises a pupil's linked list or binary tree by its shape.
//!
//! A field is a *link* if, in every node, it holds another node or nothing. A link that only
//! retraces the others (`precedent`, `parent`) is set aside. One link left makes a list, two make
//! a tree. Names only settle which of the two is the left one.

use indexmap::{IndexMap, IndexSet};

use super::chain::{self, Chain, Ending};
use super::label;
use super::records::{Field, Kind, fields, is_empty, kind, unboxed};
use super::tree::{self, Tree};
use crate::draw::{Ink, Scene, at, fit};
use crate::runtime::{Heap, Result, Value, Vm};

/// How many nodes are looked at to tell the shape.
const SAMPLE: usize = 2000;

pub fn picture(vm: &mut Vm, value: Value) -> Result<Option<Scene>> {
    let Some(root) = root(vm, value) else { return Ok(None) };
    let mut scene = Scene::new();
    if is_empty(vm, root) {
        scene.text(at(0, 0), &format!("{} vide", vm.type_name(value)), Ink::Faint);
        return Ok(Some(scene));
    }
    let Some(shape) = Shape::of(vm, root) else { return Ok(None) };
    Ok(match shape.links.as_slice() {
        [next] => Some(shape.chain(vm, root, next)?.picture()),
        [left, right] => Some(shape.tree(vm, root, [left, right], &mut Vec::new())?.picture()),
        _ => None,
    })
}

/// The first node. `value` may be a handle on it, with a length or a last node besides.
fn root(heap: &Heap, value: Value) -> Option<Value> {
    let own = kind(heap, value)?;
    let inner = unboxed(heap, value);
    if inner != value || !matches!(own, Kind::Family(_)) {
        return Some(inner);
    }
    let held: Vec<Value> =
        fields(heap, value).iter().map(|&(_, field)| unboxed(heap, field)).collect();
    match held.as_slice() {
        [] => return None,
        [Value::None, .., Value::Int(0)] => return Some(Value::None),
        _ if held.iter().any(|&field| kind(heap, field) == Some(own)) => return Some(value),
        _ => {}
    }
    let nodes =
        held.into_iter().filter(|&field| matches!(kind(heap, field), Some(Kind::Family(_))));
    let heads = nodes.filter_map(|node| Some((node, Shape::of(heap, node)?)));
    // In a doubly linked list, both ends reach every node: the first one named is the head.
    Some(heads.rev().max_by_key(|(_, shape)| shape.size).map_or(value, |(node, _)| node))
}

struct Shape {
    kind: Kind,
    /// The fields that lead away from the root, from left to right.
    links: Vec<String>,
    back_link: Option<String>,
    /// How many nodes were seen.
    size: usize,
}

/// The nodes that were looked at, by address, with their unboxed fields.
type Sample = IndexMap<u64, (Value, Vec<Field>)>;

impl Shape {
    fn of(heap: &Heap, root: Value) -> Option<Self> {
        let mut shape =
            Self { kind: kind(heap, root)?, links: Vec::new(), back_link: None, size: 0 };
        let sample = shape.sample(heap, root);
        shape.size = sample.len();
        let names: IndexSet<&String> =
            sample.values().flat_map(|(_, fields)| fields).map(|(name, _)| name).collect();
        let everywhere = |name: &str, holds: &dyn Fn(Value) -> bool| {
            sample.values().all(|(_, fields)| holds(get(fields, name)))
        };
        let may_link = |&name: &&String| {
            everywhere(name, &|value| is_empty(heap, value) || shape.is_node(heap, value))
        };
        let mut links: Vec<&String> = names.iter().copied().filter(may_link).collect();
        if links.len() == names.len() && links.len() > 1 {
            // Something must be the value: in a list of pairs, it looks like a node too.
            links.remove(0);
        }
        let back_link = shape.find_back_link(heap, &sample, &links);
        links.retain(|&link| Some(link) != back_link);
        while links.len() > 2 {
            links.remove(
                links.iter().rposition(|name| everywhere(name, &|value| is_empty(heap, value)))?,
            );
        }
        if links.first().is_some_and(|name| names_the_right(name)) {
            links.reverse();
        }
        shape.back_link = back_link.cloned();
        shape.links = links.into_iter().cloned().collect();
        (!shape.links.is_empty()).then_some(shape)
    }

    fn is_node(&self, heap: &Heap, value: Value) -> bool {
        kind(heap, value) == Some(self.kind) && !is_empty(heap, value)
    }

    /// Breadth first from the root.
    fn sample(&self, heap: &Heap, root: Value) -> Sample {
        let entry = |node: Value| {
            let unboxed =
                fields(heap, node).into_iter().map(|(name, value)| (name, unboxed(heap, value)));
            (node.address(), (node, unboxed.collect::<Vec<_>>()))
        };
        let mut sample = Sample::from([entry(root)]);
        let mut visited = 0;
        while let Some((_, (_, fields))) =
            sample.get_index(visited).filter(|_| sample.len() < SAMPLE)
        {
            let next: Vec<Value> = fields
                .iter()
                .map(|&(_, value)| value)
                .filter(|&value| self.is_node(heap, value))
                .collect();
            sample.extend(next.into_iter().map(entry));
            visited += 1;
        }
        sample
    }

    /// The link by which every node that another link reaches points back to where it came from.
    fn find_back_link<'a>(
        &self,
        heap: &Heap,
        sample: &Sample,
        links: &[&'a String],
    ) -> Option<&'a String> {
        let retraces = |&back: &&String| {
            let forward = |&(name, _): &&Field| name != back && links.contains(&name);
            let mut answers = sample.values().flat_map(|(parent, fields)| {
                let children =
                    fields.iter().filter(forward).filter(|(_, child)| self.is_node(heap, *child));
                children.filter_map(|(_, child)| {
                    Some(get(&sample.get(&child.address())?.1, back) == *parent)
                })
            });
            answers.next() == Some(true) && answers.all(|points_back| points_back)
        };
        // In a doubly linked list each link retraces the other, but only one is empty at the head.
        let (_, (_, root)) = sample.first()?;
        links.iter().copied().filter(retraces).max_by_key(|name| is_empty(heap, get(root, name)))
    }

    fn follow(&self, heap: &Heap, node: Value, link: &str) -> Value {
        unboxed(heap, get(&fields(heap, node), link))
    }

    /// What a node holds besides its links.
    fn label(&self, vm: &mut Vm, node: Value) -> Result<String> {
        let is_link =
            |name: &String| self.links.contains(name) || self.back_link.as_ref() == Some(name);
        let mut data: Vec<Value> = fields(vm, node)
            .into_iter()
            .filter(|(name, _)| !is_link(name))
            .map(|(_, value)| value)
            .collect();
        if data.iter().any(|value| !value.is_none()) {
            data.retain(|value| !value.is_none());
        }
        vm.new_list(data.clone());
        let labels = data.into_iter().map(|value| label(vm, value)).collect::<Result<Vec<_>>>()?;
        Ok(fit(&labels.join(", "), super::LABEL_COLUMNS))
    }

    fn chain(&self, vm: &mut Vm, head: Value, next: &str) -> Result<Chain> {
        let (mut seen, mut shown, mut node) = (IndexSet::new(), Vec::new(), head);
        while self.is_node(vm, node) && seen.insert(node.address()) {
            if shown.len() < chain::MOST_SHOWN {
                shown.push(vm.pin(node));
            }
            node = self.follow(vm, node, next);
            vm.spend(256)?;
        }
        let ending = match (seen.get_index_of(&node.address()), node) {
            (Some(index), _) => Ending::Loop(index),
            (None, Value::Instance(_)) => Ending::Empty("vide".to_owned()),
            (None, _) => Ending::Empty(label(vm, node)?),
        };
        let labels = shown.into_iter().map(|node| self.label(vm, node)).collect::<Result<_>>()?;
        Ok(Chain { labels, length: seen.len(), ending, doubly_linked: self.back_link.is_some() })
    }

    /// `path` holds the ancestors of `node`.
    fn tree(
        &self,
        vm: &mut Vm,
        node: Value,
        links: [&String; 2],
        path: &mut Vec<Value>,
    ) -> Result<Tree> {
        if path.len() == tree::MOST_LEVELS {
            return Ok(Tree::Cut(tree::ELLIPSIS.to_owned()));
        }
        let label = self.label(vm, node)?;
        if path.contains(&node) {
            return Ok(Tree::Cut(format!("↑{label}")));
        }
        path.push(node);
        let [left, right] = links.map(|link| {
            let child = self.follow(vm, node, link);
            vm.pin(child);
            self.is_node(vm, child)
                .then(|| self.tree(vm, child, links, path).map(Box::new))
                .transpose()
        });
        path.pop();
        Ok(Tree::Node { label, children: [left?, right?] })
    }
}

/// A field that a node lacks holds nothing.
fn get(fields: &[Field], name: &str) -> Value {
    fields.iter().find(|(field, _)| field == name).map_or(Value::None, |&(_, value)| value)
}

/// A class may well set its right child first.
fn names_the_right(name: &str) -> bool {
    let name = name.to_lowercase();
    let last_word = name.rsplit('_').next().unwrap_or_default();
    name.contains("droit")
        || name.contains("right")
        || ["d", "fd", "sad", "ad"].contains(&last_word)
}
