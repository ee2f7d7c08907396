//! Tells which fields of a node are its links, whether it is an instance, a tuple, a list or a dict.
//!
//! A field is a link if, in every node, it holds another node or nothing. A link that only
//! retraces the others (`precedent`, `parent`) is set aside. Names settle what the shape leaves
//! open: which link is the left one, and whether a field that is always empty is a link at all.

use indexmap::IndexMap;

use crate::diagram::sheet::{Cell, Sheet};
use crate::diagram::snapshot::{Identity, Item, Kind, Object, Snapshot};
use crate::draw::{Ink, fit};

/// Nodes are small: anything longer is plain data.
const MOST_FIELDS: usize = 12;

pub struct Links<'a> {
    snapshot: &'a Snapshot,
    /// The first node, which the others resemble.
    model: &'a Object,
    pub shape: Shape,
    /// The field that leads back.
    pub back: Option<usize>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Shape {
    /// One field for each child, from left to right.
    Fields(Vec<usize>),
    /// This field holds the list of the children.
    Listed(usize),
}

/// A node, and the objects that only hold it, such as an `Arbre` with its `racine`.
pub struct Node<'a> {
    pub identity: Identity,
    pub object: &'a Object,
    pub aliases: Vec<Identity>,
}

impl<'a> Links<'a> {
    /// With `is_lenient`, whatever can be a link is one.
    pub fn of(snapshot: &'a Snapshot, root: &Item, is_lenient: bool) -> Option<Self> {
        let model = snapshot.object(unboxed(snapshot, root))?;
        let sizes = match model.kind {
            Kind::List | Kind::Tuple if !is_lenient => 2..=3,
            Kind::List | Kind::Tuple | Kind::Dict | Kind::Record(_) => 2..=MOST_FIELDS,
            _ => return None,
        };
        if !sizes.contains(&model.length) || !model.is_whole() {
            return None;
        }
        let links = Self { snapshot, model, shape: Shape::Fields(Vec::new()), back: None };
        // In a list of pairs, the elements look like nodes too: the first field is then left out.
        let mut skips = 0..=usize::from(model.kind == Kind::Tuple);
        let (shape, back) = links.listed(root).or_else(|| {
            skips.find_map(|skipped| Sample::take(&links, root, skipped).shape(is_lenient))
        })?;
        Some(Self { shape, back, ..links })
    }

    pub fn node(&self, item: &Item) -> Option<Node<'a>> {
        let inner = unboxed(self.snapshot, item);
        let (identity, object, model) =
            (inner.identity()?, self.snapshot.object(inner)?, self.model);
        let is_alike = object.class == model.class
            && object.length == model.length
            && object.keys == model.keys;
        let aliases =
            item.identity().filter(|&outer| outer != identity).into_iter().chain([identity]);
        (is_alike && object.is_whole()).then(|| Node {
            identity,
            object,
            aliases: aliases.collect(),
        })
    }

    /// Whether it is a way to write "no node": `None`, `()`, `[]`, `{}`, or a node with nothing in it.
    pub fn is_empty(&self, item: &Item) -> bool {
        if !self.model.is_record() && self.snapshot.object(item).is_some_and(Object::is_record) {
            return false;
        }
        let item = unboxed(self.snapshot, item);
        let is_blank = |it: &Object| {
            it.length == 0 || it.is_record() && it.items.iter().all(|it| *it == Item::None)
        };
        *item == Item::None || self.snapshot.object(item).is_some_and(is_blank)
    }

    /// It was beyond the bounds of the snapshot.
    pub fn is_unread(&self, item: &Item) -> bool {
        let item = unboxed(self.snapshot, item);
        item.identity().is_some() && self.snapshot.object(item).is_none()
    }

    pub fn name(&self, field: usize) -> Option<&str> {
        self.model.keys.get(field)?.name()
    }

    /// What a node holds besides its links.
    pub fn label(&self, sheet: &Sheet, node: &Node, columns: usize) -> Cell {
        let is_link = |field: usize| match &self.shape {
            _ if self.back == Some(field) => true,
            Shape::Fields(links) => links.contains(&field),
            Shape::Listed(link) => *link == field,
        };
        let data = node.object.items.iter().enumerate().filter(|&(field, _)| !is_link(field));
        let cells = Vec::from_iter(data.map(|(_, item)| sheet.label(item, columns)));
        let is_changed = node.aliases.iter().any(|&it| !sheet.changes(it).is_empty())
            || cells.iter().any(|cell| cell.ink == Ink::Accent);
        Cell {
            text: fit(&Vec::from_iter(cells.iter().map(|cell| &*cell.text)).join(", "), columns),
            ink: if is_changed { Ink::Accent } else { Ink::Plain },
            cited: cells.into_iter().flat_map(|cell| cell.cited).collect(),
        }
    }

    /// A tree whose nodes each hold a list of nodes.
    fn listed(&self, root: &Item) -> Option<(Shape, Option<usize>)> {
        let (field, parents) =
            (0..self.model.length).find_map(|field| Some((field, self.parents(root, field)?)))?;
        let leads_back = |&back: &usize| {
            let parent = |parent: &Option<Identity>| parent.map_or(Item::None, Item::Ref);
            parents.iter().all(|(node, its)| self.snapshot.objects[node].items[back] == parent(its))
        };
        let back = (0..self.model.length).find(leads_back).filter(|_| parents.len() > 1);
        Some((Shape::Listed(field), back))
    }

    /// The parent of each node, if that field makes them a tree.
    fn parents(&self, root: &Item, field: usize) -> Option<IndexMap<Identity, Option<Identity>>> {
        let (mut parents, mut waiting) = (IndexMap::new(), vec![(root, None)]);
        while let Some((item, parent)) = waiting.pop() {
            if self.is_unread(item) {
                continue;
            }
            let Node { identity, object, .. } = self.node(item)?;
            match (parents.insert(identity, parent), self.snapshot.object(&object.items[field])) {
                // Python makes one object of two equal constants.
                (Some(_), _) if object.kind == Kind::Tuple => {}
                (None, Some(children)) if children.is_sequence() => {
                    waiting.extend(children.items.iter().map(|child| (child, Some(identity))));
                }
                (None, None) if self.is_unread(&object.items[field]) => {}
                _ => return None,
            }
        }
        let is_named = self.name(field).is_some_and(|name| has_word(name, CHILDREN));
        (parents.len() > 1 || is_named).then_some(parents)
    }
}

/// What `item` stands for, once out of an object that only holds it: `Arbre.racine`, `Liste.tete`.
fn unboxed<'a>(snapshot: &'a Snapshot, item: &'a Item) -> &'a Item {
    let Some(outer) = snapshot.object(item).filter(|it| it.is_record()) else { return item };
    match &*outer.items {
        [inner @ Item::None] => inner,
        [inner] if snapshot.object(inner).is_some_and(|it| it.keys != outer.keys) => inner,
        _ => item,
    }
}

struct Sample<'a> {
    links: &'a Links<'a>,
    /// Breadth first from the root.
    nodes: IndexMap<Identity, &'a Object>,
    skipped: usize,
}

impl<'a> Sample<'a> {
    fn take(links: &'a Links, root: &Item, skipped: usize) -> Self {
        let entry = |item: &Item| links.node(item).map(|node| (node.identity, node.object));
        let (mut nodes, mut visited) = (IndexMap::from_iter(entry(root)), 0);
        while let Some((_, &node)) = nodes.get_index(visited) {
            nodes.extend(
                node.items[skipped..].iter().filter(|it| !links.is_empty(it)).filter_map(entry),
            );
            visited += 1;
        }
        Self { links, nodes, skipped }
    }

    fn column(&self, field: usize) -> impl Iterator<Item = &'a Item> {
        self.nodes.values().map(move |node| &node.items[field])
    }

    fn shape(&self, is_lenient: bool) -> Option<(Shape, Option<usize>)> {
        let (links, model) = (self.links, self.links.model);
        let is_node = |item: &Item| links.node(item).is_some() && !links.is_empty(item);
        let may_link = |item: &Item| links.is_empty(item) || links.is_unread(item) || is_node(item);
        let is_used = |&field: &usize| self.column(field).any(is_node);
        let (mut fields, data): (Vec<usize>, Vec<usize>) = (0..model.length)
            .partition(|&field| field >= self.skipped && self.column(field).all(may_link));
        if data.is_empty() || self.skipped == 0 && data.iter().any(is_used) {
            return None;
        }
        let back = self.back_link(&fields);
        fields.retain(|&field| Some(field) != back);
        let used = Vec::from_iter(fields.iter().copied().filter(is_used));
        let named = |words: &[&str]| {
            fields
                .iter()
                .copied()
                .find(|&it| links.name(it).is_some_and(|name| has_word(name, words)))
        };
        let covers = |chosen: &Vec<usize>| used.iter().all(|field| chosen.contains(field));
        let sides = named(LEFT).zip(named(RIGHT)).filter(|(left, right)| left != right);
        let by_name = sides
            .map(|(left, right)| vec![left, right])
            .filter(covers)
            .or_else(|| named(NEXT).map(|next| vec![next]).filter(covers));
        // Without names to trust, nodes that are reached twice may well be a graph.
        let arrows = || used.iter().flat_map(|&field| self.column(field)).filter(|it| is_node(it));
        let is_tree = || model.kind == Kind::Tuple || arrows().count() < self.nodes.len();
        let is_clear = match (used.len(), fields.len()) {
            (0, _) => false,
            _ if model.is_sequence() => {
                data.len() == 1 && (fields.len() == 2 || data == [0]) && is_tree()
            }
            (1, 1) => true,
            (2, 2) => named(NEXT).is_none() && is_tree(),
            _ => false,
        };
        let chosen =
            by_name.or_else(|| (is_clear || is_lenient && !used.is_empty()).then_some(fields))?;
        Some((Shape::Fields(chosen), back))
    }

    /// The link by which each node points to the one that it was reached from.
    fn back_link(&self, fields: &[usize]) -> Option<usize> {
        let is_empty_at_the_root =
            |&field: &usize| self.links.is_empty(&self.links.model.items[field]);
        let retraces = |&back: &usize| {
            let steps =
                fields.iter().filter(|&&field| field != back).flat_map(|&field| self.steps(field));
            let mut answers =
                steps.map(|(parent, child)| self.target(&child.items[back]) == Some(parent));
            // The root may only lead back to the node that closes a ring.
            let before =
                self.target(&self.links.model.items[back]).and_then(|it| self.nodes.get(&it));
            let closes = |last: &&Object| {
                fields.iter().any(|&it| {
                    it != back && self.target(&last.items[it]).as_ref() == self.nodes.keys().next()
                })
            };
            let is_ring = fields.len() == 2
                && before.is_some_and(closes)
                && self.nodes.values().all(|node| !self.links.is_empty(&node.items[back]));
            (is_empty_at_the_root(&back) || is_ring)
                && answers.next() == Some(true)
                && answers.all(|leads_back| leads_back)
        };
        // In a ring, two links retrace each other: `suivant` usually comes before `precedent`.
        let is_next =
            |field: usize| self.links.name(field).is_some_and(|name| has_word(name, NEXT));
        fields.iter().copied().filter(retraces).max_by_key(|&field| !is_next(field))
    }

    fn target(&self, item: &Item) -> Option<Identity> {
        unboxed(self.links.snapshot, item).identity()
    }

    /// Each step away from the root along a link: a node, and the next.
    fn steps(&self, field: usize) -> impl Iterator<Item = (Identity, &'a Object)> {
        self.nodes.iter().enumerate().filter_map(move |(rank, (&parent, node))| {
            let (child_rank, _, &child) = self.nodes.get_full(&self.target(&node.items[field])?)?;
            (child_rank > rank).then_some((parent, child))
        })
    }
}

const LEFT: &[&str] = &["gauche", "left", "g", "fg", "ag", "sag"];
const RIGHT: &[&str] = &["droit", "right", "d", "fd", "ad", "sad"];
const NEXT: &[&str] = &["suiv", "next", "suite", "succ", "apres", "après", "queue", "reste", "s"];
const CHILDREN: &[&str] = &["enfants", "fils", "children"];

/// Whether a field is named in a way that tells the reader which link it is.
pub fn is_usual(name: &str) -> bool {
    [LEFT, RIGHT, NEXT].iter().any(|words| has_word(name, words))
}

/// A short word must be the last of the name, and a longer one may be any part of it.
fn has_word(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase();
    let last = name.rsplit('_').next().unwrap_or_default();
    words.iter().any(|&word| word == last || word.len() > 3 && name.contains(word))
}
