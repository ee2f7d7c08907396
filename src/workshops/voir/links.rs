//! Reads a pupil's linked list or binary tree: one link makes a list, and two make a tree.

use indexmap::IndexSet;

use super::chain::{self, Chain, Ending};
use super::label;
use super::records::{Kind, fields, get, is_empty, is_node, kind, unboxed};
use super::shape::Shape;
use super::tree::{self, Tree};
use crate::draw::{Ink, Scene, at, fit};
use crate::runtime::{Heap, Result, Value, Vm};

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

impl Shape {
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
        while is_node(vm, node, self.kind) && seen.insert(node.address()) {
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
            is_node(vm, child, self.kind)
                .then(|| self.tree(vm, child, links, path).map(Box::new))
                .transpose()
        });
        path.pop();
        Ok(Tree::Node { label, children: [left?, right?] })
    }
}
