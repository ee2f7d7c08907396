//! Tells which fields of a node are its links.
//!
//! A field is a link if, in every node, it holds another node or nothing. A link that only
//! retraces the others (`precedent`, `parent`) is set aside. Names only settle which of two links
//! is the left one.

use indexmap::{IndexMap, IndexSet};

use super::records::{Field, Kind, fields, get, is_empty, is_node, kind, unboxed};
use crate::runtime::{Heap, Value};

/// How many nodes are looked at.
const SAMPLE: usize = 2000;

pub struct Shape {
    pub kind: Kind,
    /// The fields that lead away from the root, from left to right: one or two.
    pub links: Vec<String>,
    pub back_link: Option<String>,
    /// How many nodes were seen.
    pub size: usize,
}

impl Shape {
    pub fn of(heap: &Heap, root: Value) -> Option<Self> {
        let kind = kind(heap, root)?;
        // In a list of pairs, the elements look like nodes too: the first field is then left out.
        [0, 1].into_iter().find_map(|skipped| Sample::take(heap, kind, root, skipped).shape())
    }
}

struct Sample<'a> {
    heap: &'a Heap,
    kind: Kind,
    /// By address, breadth first from the root, with their unboxed fields.
    nodes: IndexMap<u64, Vec<Field>>,
    /// Whether a field has been left out as the one that holds the element.
    has_element: bool,
}

impl<'a> Sample<'a> {
    fn take(heap: &'a Heap, kind: Kind, root: Value, skipped: usize) -> Self {
        let entry = |node: Value| {
            let fields = fields(heap, node).into_iter().skip(skipped);
            (node.address(), fields.map(|(name, value)| (name, unboxed(heap, value))).collect())
        };
        let mut nodes: IndexMap<u64, Vec<Field>> = IndexMap::from([entry(root)]);
        let mut visited = 0;
        while visited < nodes.len() && nodes.len() < SAMPLE {
            let held = nodes[visited].iter().map(|&(_, value)| value);
            let next: Vec<_> =
                held.filter(|&value| is_node(heap, value, kind)).map(entry).collect();
            nodes.extend(next);
            visited += 1;
        }
        Self { heap, kind, nodes, has_element: skipped > 0 }
    }

    fn shape(&self) -> Option<Shape> {
        let is_empty = |value| is_empty(self.heap, value);
        let may_link = |value| is_empty(value) || is_node(self.heap, value, self.kind);
        let names: IndexSet<&String> =
            self.nodes.values().flatten().map(|(name, _)| name).collect();
        let mut links: Vec<&String> =
            names.iter().copied().filter(|name| self.always(name, may_link)).collect();
        if links.len() == names.len() && !self.has_element {
            return None;
        }
        let back_link = self.back_link(&links);
        links.retain(|&link| Some(link) != back_link);
        while links.len() > 2 {
            links.remove(links.iter().rposition(|name| self.always(name, is_empty))?);
        }
        if names_the_right(links.first()?) {
            links.reverse();
        }
        let links = links.into_iter().cloned().collect();
        Some(Shape {
            kind: self.kind,
            links,
            back_link: back_link.cloned(),
            size: self.nodes.len(),
        })
    }

    fn always(&self, name: &str, holds: impl Fn(Value) -> bool) -> bool {
        self.nodes.values().all(|fields| holds(get(fields, name)))
    }

    /// The link by which each node points to the one that it was reached from.
    fn back_link<'n>(&self, links: &[&'n String]) -> Option<&'n String> {
        let retraces = |&back: &&String| {
            let forward = links.iter().filter(|&&link| link != back);
            let mut answers = forward.flat_map(|link| {
                self.steps(link).map(|(parent, child)| get(child, back).address() == parent)
            });
            answers.next() == Some(true) && answers.all(|points_back| points_back)
        };
        // Two links may retrace each other. The way back is the one that is empty at the root, and
        // in a ring the later one: `suivant` usually comes before `precedent`.
        let is_empty_at_the_root = |link: &&String| is_empty(self.heap, get(&self.nodes[0], link));
        links.iter().copied().filter(retraces).max_by_key(is_empty_at_the_root)
    }

    /// Each step away from the root along `link`: the address of a node, and the fields of the next.
    fn steps(&self, link: &str) -> impl Iterator<Item = (u64, &[Field])> {
        self.nodes.iter().enumerate().filter_map(move |(rank, (&parent, fields))| {
            let (child_rank, _, child) = self.nodes.get_full(&get(fields, link).address())?;
            (child_rank > rank).then_some((parent, child.as_slice()))
        })
    }
}

/// A class may well set its right child first.
fn names_the_right(name: &str) -> bool {
    let name = name.to_lowercase();
    let last_word = name.rsplit('_').next().unwrap_or_default();
    name.contains("droit")
        || name.contains("right")
        || ["d", "fd", "sad", "ad"].contains(&last_word)
}
