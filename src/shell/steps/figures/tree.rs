//! `trace f(x)`: the tree of calls.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Figure, caption, line, text_of};
use crate::diagram::{Item, Snapshot, read};
use crate::draw::{Ink, Scene, Tree};
use crate::runtime::{Code, Cue, Id, List, ModuleId, Name, Result, Value, Vm, Watcher};
use crate::shell::steps::Bounded;
use crate::shell::steps::stack::Stack;
use crate::workshops::wording::{counted, grouped};

/// Enough for `fib(30)`.
const MOST_CALLS: u64 = 3_000_000;
/// The bounds of the picture.
const NODES_SHOWN: usize = 48;
const ROWS_SHOWN: u64 = 20;
const LEVELS_SHOWN: usize = 16;
const CHILDREN_SHOWN: usize = 16;
/// The bound of what is kept to choose it from.
const NODES_KEPT: usize = 20_000;
const VALUE_COLUMNS: usize = 26;
/// Arguments that hold more items than this are not compared.
const ITEMS_COMPARED: usize = 200;

#[derive(Default)]
struct Node {
    label: String,
    result: Option<(String, Ink)>,
    is_repeated: bool,
    /// The first of its calls.
    children: Vec<usize>,
    /// How many calls it has made, directly or not.
    calls: u64,
}

/// Whether the calls that a repeated call makes are drawn.
#[derive(Clone, Copy, PartialEq)]
enum Repeats {
    Unfolded,
    Folded,
}

/// A call under way.
struct Open {
    /// The node that receives its calls, unless they are only counted.
    node: Option<usize>,
    /// `None` for what is not shown as a call, such as a generator that is resumed.
    own: Option<Own>,
    level: usize,
}

struct Own {
    calls_before: u64,
    /// The arguments that could be changed, with their text on entry. Their values are in `held`.
    arguments: Vec<(Name, String)>,
    held_from: usize,
}

pub struct Tracer {
    stack: Stack,
    open: Vec<Open>,
    /// The first stands for the whole expression.
    nodes: Vec<Node>,
    held: Id<List>,
    /// The fingerprints of the calls so far.
    seen: FxHashSet<u64>,
    /// For each function, its name and its calls.
    counts: IndexMap<*const Code, (Rc<Code>, String, u64), FxBuildHasher>,
    calls: u64,
    repeats: u64,
}

impl Tracer {
    pub fn new(vm: &mut Vm) -> Self {
        Self {
            stack: Stack::new(vm),
            open: Vec::new(),
            nodes: vec![Node::default()],
            held: vm.empty_list(),
            seen: FxHashSet::default(),
            counts: IndexMap::default(),
            calls: 0,
            repeats: 0,
        }
    }

    fn enter(&mut self, vm: &mut Vm) -> Result<()> {
        let call = self.stack.running();
        let mut arguments = call.variables(vm);
        let signature = &call.code.signature;
        let mut parameters =
            signature.names.iter().chain(&signature.rest).chain(&signature.keywords);
        // What a closure has captured tells its calls apart too.
        let values: Vec<_> = arguments.iter().map(|&(_, value)| value).collect();
        arguments.retain(|(name, _)| parameters.clone().any(|parameter| parameter == name));
        let is_method = parameters.next().is_some_and(|first| &**first == "self");
        let (items, snapshot) = read::snapshot(vm, &values, ITEMS_COMPARED)?;
        let key = Rc::as_ptr(&call.code);
        let print = fingerprint(key, &values, &items, &snapshot);
        let is_repeated = print.is_some_and(|print| !self.seen.insert(print));
        let new_count = || (Rc::clone(&call.code), call.name().to_owned(), 0);
        self.counts.entry(key).or_insert_with(new_count).2 += 1;
        (self.calls, self.repeats) = (self.calls + 1, self.repeats + u64::from(is_repeated));

        let Some(open) = self.open.last_mut() else { return Ok(()) };
        let has_room = |&parent: &usize| {
            let Node { children, is_repeated, .. } = &self.nodes[parent];
            let is_folded = *is_repeated && self.calls > NODES_SHOWN as u64;
            children.len() < CHILDREN_SHOWN && !is_folded && self.nodes.len() < NODES_KEPT
        };
        open.level += 1;
        let parent = open.node.take().filter(has_room).filter(|_| open.level <= LEVELS_SHOWN);
        let Some(parent) = parent else { return Ok(()) };

        let texts: Vec<_> = items.iter().map(|it| line(&snapshot, it, VALUE_COLUMNS)).collect();
        let label = match (is_method, &texts[..arguments.len()]) {
            (true, [_, others @ ..]) if &*call.code.name == "__init__" => {
                format!("{}({})", call.name(), others.join(", "))
            }
            (true, [receiver, others @ ..]) => {
                let name = name_of(vm, arguments[0].1, &self.stack);
                let receiver = name.as_deref().unwrap_or(receiver);
                arguments[0].0 = name.as_deref().unwrap_or("self").into();
                format!("{receiver}.{}({})", call.code.name, others.join(", "))
            }
            (_, all) => format!("{}({})", call.code.name, all.join(", ")),
        };
        let mut own =
            Own { calls_before: self.calls, arguments: Vec::new(), held_from: vm[self.held].len() };
        for ((name, value), item) in arguments.into_iter().zip(&items) {
            if matches!(item, Item::Ref(_)) {
                own.arguments.push((name, text_of(vm, value, ITEMS_COMPARED)?));
                vm.push(self.held, value);
            }
        }
        let node = self.nodes.len();
        (open.node, open.own) = (Some(node), Some(own));
        self.nodes[parent].children.push(node);
        self.nodes.push(Node { label, is_repeated, ..Node::default() });
        Ok(())
    }

    /// What the running call returns, and the arguments that it has changed.
    fn note_end(&mut self, vm: &mut Vm, cue: Cue, value: Value) -> Result<()> {
        let Some(Open { node: Some(node), own: Some(own), .. }) = self.open.last() else {
            return Ok(());
        };
        self.nodes[*node].result = match cue {
            Cue::Raise => Some((vm.type_name(value).to_owned(), Ink::Red)),
            Cue::Yield => Some(("générateur".to_owned(), Ink::Faint)),
            _ => {
                let mut parts = Vec::new();
                if !value.is_none() {
                    parts.push(format!("= {}", text_of(vm, value, VALUE_COLUMNS)?));
                }
                for ((name, before), at) in own.arguments.iter().zip(own.held_from..) {
                    let argument = vm[self.held][at];
                    if argument != value && text_of(vm, argument, ITEMS_COMPARED)? != *before {
                        let after = text_of(vm, argument, 2 * VALUE_COLUMNS)?;
                        parts.push(format!("{name} devient {after}"));
                    }
                }
                (!parts.is_empty()).then(|| (parts.join(" ; "), Ink::Green))
            }
        };
        Ok(())
    }

    /// The nodes that are drawn: the nearest to the root.
    fn chosen(&self, repeats: Repeats) -> FxHashSet<usize> {
        let (mut chosen, mut pending) = (FxHashSet::default(), VecDeque::from([0]));
        while let Some(node) = pending.pop_front() {
            let Node { children, is_repeated, .. } = &self.nodes[node];
            let is_folded = *is_repeated && repeats == Repeats::Folded;
            if !is_folded && chosen.len() + children.len() <= NODES_SHOWN {
                chosen.extend(children);
                pending.extend(children);
            }
        }
        chosen
    }

    fn calls_of(&self, node: usize) -> u64 {
        let open = self.open.iter().find(|open| open.node == Some(node) && open.own.is_some());
        match open.and_then(|open| open.own.as_ref()) {
            Some(own) => self.calls - own.calls_before,
            None if node == 0 => self.calls,
            None => self.nodes[node].calls,
        }
    }

    fn tree(&self, node: usize, chosen: &FxHashSet<usize>) -> Tree {
        let Node { label, result, is_repeated, children, .. } = &self.nodes[node];
        let shown = || children.iter().copied().filter(|child| chosen.contains(child));
        let mut children: Vec<_> = shown().map(|child| Some(self.tree(child, chosen))).collect();
        let hidden =
            self.calls_of(node) - shown().map(|child| 1 + self.calls_of(child)).sum::<u64>();
        let (mut note, left_out) = (result.clone(), counted(hidden, "appel"));
        match &mut note {
            _ if hidden == 0 => {}
            Some((note, _)) if *is_repeated && children.is_empty() => {
                *note += &format!(" ({left_out})");
            }
            _ => children.push(Some(Tree::leaf(format!("… {left_out}"), Ink::Faint))),
        }
        let (mark, ink) = if *is_repeated { ("*", Ink::Accent) } else { ("", Ink::Blue) };
        Tree { label: format!("{label}{mark}"), ink, note, children }
    }

    fn summary(&self) -> String {
        const FUNCTIONS_SHOWN: usize = 6;
        let mut summary = counted(self.calls, "appel");
        if self.counts.len() > 1 {
            let counts = self.counts.values().take(FUNCTIONS_SHOWN);
            let counts = counts.map(|(_, name, count)| format!("{name} : {}", grouped(*count)));
            let more = (self.counts.len() > FUNCTIONS_SHOWN).then(|| "…".to_owned());
            summary += &format!(" ({})", Vec::from_iter(counts.chain(more)).join(", "));
        }
        if self.repeats > 0 {
            let plural = if self.repeats > 1 { "s" } else { "" };
            let repeats = grouped(self.repeats);
            summary += &format!(", dont {repeats} déjà fait{plural} avec les mêmes arguments (*)");
        }
        summary + "."
    }
}

/// The variable that holds an object, or the attribute of the calling method's own object.
fn name_of(vm: &Vm, object: Value, stack: &Stack) -> Option<String> {
    let holds = |&(_, value): &(&Name, Value)| value == object;
    let global = vm.globals(ModuleId::MAIN).find(holds);
    let attribute = || {
        let caller = stack.calls.iter().rev().nth(1)?.variables(vm);
        let Some(&(_, Value::Instance(owner))) = caller.first().filter(|it| &*it.0 == "self")
        else {
            return None;
        };
        vm.fields(owner).find(holds)
    };
    global.or_else(attribute).map(|(name, _)| name.to_string())
}

/// The same for two calls of one function on equal arguments. `None` if they were not read whole.
fn fingerprint(
    function: *const Code,
    values: &[Value],
    items: &[Item],
    snapshot: &Snapshot,
) -> Option<u64> {
    let (mut hasher, mut objects) = (DefaultHasher::new(), IndexSet::<_, FxBuildHasher>::default());
    function.hash(&mut hasher);
    // Two functions, or two generators, may have one text.
    let is_opaque = |it: &&Value| matches!(it, Value::Function(_) | Value::Generator(_));
    values.iter().filter(is_opaque).for_each(|value| value.address().hash(&mut hasher));
    let (mut pending, mut read) = (vec![items], 0);
    while let Some(items) = pending.pop() {
        for item in items {
            match item {
                Item::Ref(identity) => objects.insert_full(*identity).0.hash(&mut hasher),
                Item::Text { start, length } if start.chars().count() < *length => return None,
                _ => item.hash(&mut hasher),
            }
        }
        if let Some(identity) = objects.get_index(read).filter(|_| pending.is_empty()) {
            let object = snapshot.objects.get(identity).filter(|it| it.items.len() == it.length)?;
            (&object.class, object.length).hash(&mut hasher);
            pending.extend([&object.keys[..], &object.items[..]]);
            read += 1;
        }
    }
    Some(hasher.finish())
}

fn in_words(tree: &Tree) -> String {
    let note = tree.note.as_ref().map(|(note, _)| format!(" {note}")).unwrap_or_default();
    let calls = Vec::from_iter(tree.children.iter().flatten().map(in_words)).join(", ");
    let calls = if calls.is_empty() { calls } else { format!(" [{calls}]") };
    format!("{}{note}{calls}", tree.label)
}

impl Bounded for Tracer {
    fn is_full(&self) -> bool {
        self.calls >= MOST_CALLS
    }
}

impl Watcher for Tracer {
    fn see(&mut self, vm: &mut Vm, cue: Cue, value: Value) -> Result<()> {
        if !matches!(cue, Cue::Enter | Cue::Return | Cue::Yield | Cue::Raise) {
            return Ok(());
        }
        let Some(progress) = self.stack.follow(vm, cue) else { return Ok(()) };
        for Open { node, own, .. } in self.open.drain(progress.kept..) {
            if let Some((node, own)) = node.zip(own) {
                self.nodes[node].calls = self.calls - own.calls_before;
                vm[self.held].0.truncate(own.held_from);
            }
        }
        let (node, level) = self.open.last().map_or((Some(0), 0), |it| (it.node, it.level));
        self.open.resize_with(self.stack.calls.len(), || Open { node, own: None, level });
        let call = self.stack.running();
        match cue {
            Cue::Enter if call.is_function() => self.stop_if_full().and_then(|()| self.enter(vm)),
            Cue::Enter if self.open.len() == 1 => {
                let expression = call.code.source.excerpt(call.code.span);
                self.nodes[0].label = crate::draw::fit(expression, 2 * VALUE_COLUMNS);
                Ok(())
            }
            Cue::Enter => Ok(()),
            _ => self.note_end(vm, cue, value),
        }
    }
}

impl Figure for Tracer {
    fn draw(&self, columns: usize) -> Option<Scene> {
        let root = match self.nodes[0].children[..] {
            [] => return None,
            [only] if self.calls_of(only) + 1 == self.calls => only,
            _ => 0,
        };
        let mut tree = self.tree(root, &self.chosen(Repeats::Unfolded));
        let is_whole = self.calls <= NODES_SHOWN as u64;
        if !is_whole || (self.calls > ROWS_SHOWN && tree.top_down(columns).is_none()) {
            tree = self.tree(root, &self.chosen(Repeats::Folded));
        }
        // A chain of calls takes a third of the rows when it is indented.
        let is_tall = self.nodes.len() > 6 && self.nodes.iter().all(|node| node.children.len() < 2);
        let mut scene = if is_tall { tree.indented(columns).0 } else { tree.picture(columns) };
        scene.description = Some(format!("Arbre des appels : {}.", in_words(&tree)));
        caption(&mut scene, &self.summary(), columns, Ink::Plain);
        Some(scene)
    }
}
