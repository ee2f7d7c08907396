//! Binary and general trees, with as many levels as fit.

use indexmap::IndexMap;

use super::Subject;
use super::links::{Links, Shape, is_usual};
use crate::diagram::block::Block;
use crate::diagram::excerpt::gap_text;
use crate::diagram::line::ELLIPSIS;
use crate::diagram::sheet::{Cell, Sheet};
use crate::diagram::snapshot::{Identity, Item, Kind};
use crate::draw::{Ink, Tree, at};

/// How many levels fit a screen.
const MOST_LEVELS: usize = 10;
const MOST_NODES: usize = 300;
const MOST_CHILDREN: usize = 20;
/// How many nodes a tree may have when each takes a row.
const MOST_ROWS: usize = 40;

/// What a place in a tree holds. `P` tells the places apart.
enum Found<P> {
    Nothing,
    Unread,
    /// A node that is drawn elsewhere.
    Elsewhere(Identity),
    Node {
        label: Cell,
        objects: Vec<Identity>,
        children: Vec<P>,
    },
}

/// A tree as far as it has been taken.
#[derive(Default)]
struct Growth {
    parts: Vec<Identity>,
    cited: Vec<Identity>,
    nodes: usize,
}

type Finder<'a, P> = &'a dyn Fn(&P, &[Identity]) -> Found<P>;

pub fn draw(subject @ Subject { sheet, .. }: Subject, links: &Links) -> Option<Block> {
    let fields = match &links.shape {
        Shape::Fields(fields) if fields.len() < 2 && !subject.is_requested => return None,
        Shape::Fields(fields) => &fields[..],
        Shape::Listed(_) => &[],
    };
    let root = links.node(&subject.item()).filter(|root| !sheet.drawn.contains(&root.identity))?;
    let hides_sharing = std::cell::Cell::new(false);
    let find = |item: &Item, seen: &[Identity]| {
        let Some(mut node) = links.node(item).filter(|_| !links.is_empty(item)) else {
            return if links.is_unread(item) { Found::Unread } else { Found::Nothing };
        };
        let is_repeated = seen.contains(&node.identity) && node.object.kind != Kind::Tuple;
        if is_repeated || sheet.drawn.contains(&node.identity) {
            return Found::Elsewhere(node.identity);
        }
        let mut label = links.label(sheet, &node, subject.label_columns());
        let children = match (&links.shape, fields) {
            (&Shape::Listed(field), _) => {
                let holder = &node.object.items[field];
                let Some(list) = holder.identity() else { return Found::Nothing };
                if !sheet.changes(list).is_empty() {
                    label.ink = Ink::Accent;
                }
                // Only boxes can show that the list of the children is shared.
                if sheet.holders(list) > 1 && sheet.is_apart(list) {
                    hides_sharing.set(true);
                }
                match sheet.snapshot.object(holder) {
                    Some(children) => children.items.clone(),
                    None => vec![holder.clone()],
                }
            }
            (_, fields) => fields.iter().map(|&field| node.object.items[field].clone()).collect(),
        };
        node.aliases.retain(|&alias| alias != subject.identity || !seen.is_empty());
        Found::Node { label, objects: node.aliases, children }
    };
    let mut block = picture(subject, &subject.item(), &find, fields.len() == 2)
        .filter(|_| !hides_sharing.get())?;
    let names = Vec::from_iter(fields.iter().filter_map(|&field| links.name(field)));
    if !names.iter().all(|name| is_usual(name)) {
        block.footnote(
            &format!("de gauche à droite : {}", names.join(", ")),
            Ink::Faint,
            subject.columns,
        );
    }
    block.parts.push((root.identity, Some(block.frame)));
    Some(block)
}

/// Trees that are only drawn on request: the lists of children in a dict, or a heap in a list.
pub fn implicit(subject @ Subject { sheet, identity, object, .. }: Subject) -> Option<Block> {
    let label = |item: &Item| sheet.label(item, subject.label_columns());
    if object.kind == Kind::Dict {
        let children = children_by_parent(sheet, subject)?;
        let is_child = |key: &Item| children.values().any(|children| children.contains(key));
        let mut roots = object.keys.iter().filter(|key| !is_child(key));
        let root = roots.next().filter(|_| roots.next().is_none())?;
        let is_binary = children.values().all(|it| it.len() == 2 || it.is_empty());
        let find = |item: &Item, _: &[Identity]| match item {
            _ if is_absent(item) => Found::Nothing,
            _ => {
                let children = children.get(item).map_or_else(Vec::new, |it| it.to_vec());
                Found::Node { label: label(item), objects: Vec::new(), children }
            }
        };
        return picture(subject, root, &find, is_binary);
    }
    let find = |&rank: &usize, _: &[Identity]| match object.items.get(rank) {
        _ if rank >= object.length => Found::Nothing,
        None => Found::Unread,
        Some(item) => {
            let children = vec![2 * rank + 1, 2 * rank + 2];
            let is_hole = |rank: &usize| object.items.get(*rank).is_none_or(|it| *it == Item::None);
            if *item == Item::None && rank > 0 && children.iter().all(is_hole) {
                return Found::Nothing;
            }
            Found::Node {
                label: sheet.marked(label(item), identity, rank),
                objects: Vec::new(),
                children,
            }
        }
    };
    let is_flat =
        object.items.iter().all(|it| sheet.snapshot.object(it).is_none_or(|it| it.is_constant()));
    let mut block =
        picture(subject, &0, &find, true).filter(|_| object.is_sequence() && is_flat)?;
    block.footnote(
        "les enfants de la case i sont les cases 2i + 1 et 2i + 2",
        Ink::Faint,
        subject.columns,
    );
    Some(block)
}

fn is_absent(child: &Item) -> bool {
    *child == Item::None || child.name() == Some("")
}

/// `None` unless every node has one parent at most, and is no ancestor of itself.
fn children_by_parent<'a>(
    sheet: &'a Sheet,
    Subject { object, .. }: Subject<'a>,
) -> Option<IndexMap<&'a Item, &'a [Item]>> {
    let list = |item| {
        sheet
            .snapshot
            .object(item)
            .filter(|it| it.is_sequence() && it.is_whole())
            .map(|it| &*it.items)
    };
    let children: IndexMap<_, _> = object
        .keys
        .iter()
        .zip(&object.items)
        .map(|(key, it)| Some((key, list(it)?)))
        .collect::<Option<_>>()?;
    let mut parents = IndexMap::new();
    for (&parent, &children) in &children {
        let mut present = children.iter().filter(|child| !is_absent(child));
        present.all(|child| parents.insert(child, parent).is_none()).then_some(())?;
    }
    let ancestors = |key| std::iter::successors(Some(key), |&key| parents.get(key).copied());
    let is_rooted = |&key| ancestors(key).nth(children.len()).is_none();
    (object.is_whole() && children.len() <= MOST_NODES && children.keys().all(is_rooted))
        .then_some(children)
}

fn picture<P>(
    Subject { sheet, identity, columns, .. }: Subject,
    root: &P,
    find: Finder<P>,
    is_binary: bool,
) -> Option<Block> {
    for levels in (1..=MOST_LEVELS).rev() {
        let mut growth = Growth::default();
        let tree = growth.grow(sheet, root, find, levels, identity)?;
        let fits_in_rows = levels == 1 || !is_binary && growth.nodes <= MOST_ROWS;
        let top_down = (growth.nodes <= MOST_NODES).then(|| tree.top_down(columns)).flatten();
        let Some((scene, frame)) =
            top_down.or_else(|| fits_in_rows.then(|| tree.indented(columns)))
        else {
            continue;
        };
        // The box of a node is a little wider than its cells.
        let frame = at(frame.corner.x.saturating_sub(1), frame.corner.y).sized(frame.width + 2, 1);
        let parts = growth.parts.into_iter().map(|part| (part, None)).collect();
        let mut block = Block { parts, cited: growth.cited, ..Block::new(scene, frame) };
        let title = if is_binary { "Arbre binaire" } else { "Arbre" };
        block.describe(&format!("{title} : {}.", in_words(&tree, is_binary)));
        return Some(block);
    }
    None
}

impl Growth {
    fn grow<P>(
        &mut self,
        sheet: &Sheet,
        place: &P,
        find: Finder<P>,
        levels: usize,
        whole: Identity,
    ) -> Option<Tree> {
        let cut = |text: &str| Some(Tree::leaf(text.to_owned(), Ink::Faint));
        let found = find(place, &self.parts);
        self.nodes += usize::from(!matches!(found, Found::Nothing));
        match found {
            Found::Nothing => None,
            Found::Elsewhere(identity) => {
                self.cited.push(identity);
                Some(Tree::leaf(sheet.citation(identity).text, Ink::Accent))
            }
            Found::Node { label, objects, children } if levels > 0 && self.nodes <= MOST_NODES => {
                let note = sheet.tag(&objects);
                if self.parts.is_empty() {
                    self.parts.push(whole);
                }
                self.parts.extend(objects);
                self.cited.extend(label.cited);
                let shown = children.iter().take(MOST_CHILDREN);
                let mut trees = Vec::from_iter(
                    shown.map(|child| self.grow(sheet, child, find, levels - 1, whole)),
                );
                if children.len() > MOST_CHILDREN {
                    trees.push(cut(&gap_text(children.len() - MOST_CHILDREN)));
                }
                let ink = if label.ink == Ink::Accent { Ink::Accent } else { Ink::Green };
                Some(Tree { label: label.text, ink, note, children: trees })
            }
            Found::Node { .. } | Found::Unread => cut(ELLIPSIS),
        }
    }
}

fn in_words(tree: &Tree, is_binary: bool) -> String {
    let side = |rank: usize| if is_binary { ["à gauche ", "à droite "][rank.min(1)] } else { "" };
    let children = tree.children.iter().enumerate().filter_map(|(rank, child)| {
        Some(format!("{}{}", side(rank), in_words(child.as_ref()?, is_binary)))
    });
    let name = tree.note.as_ref().map(|(name, _)| format!("{name} = ")).unwrap_or_default();
    match Vec::from_iter(children).join(", ") {
        children if children.is_empty() => format!("{name}{}", tree.label),
        children => format!("{name}{} ({children})", tree.label),
    }
}
