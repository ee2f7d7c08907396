//! Which functions a first visit downloads. Any choice is correct: a poor one only makes the first
//! download larger, or fetches the annex sooner.

use std::collections::HashSet;

use walrus::ir::{Visitor, dfs_in_order};
use walrus::{ElementItems, ExportItem, FunctionId, FunctionKind, Module};

/// A function whose name holds one of these is left to the annex, with all that only it calls.
const SELDOM: &str = include_str!("../annex.txt");

/// The page's own thread calls the exports with this prefix, and cannot wait for a download.
const AT_ONCE: &str = "editing_";

pub struct Partition {
    pub core: HashSet<FunctionId>,
    /// The functions of the annex that the core calls or points to, in a fixed order.
    pub doors: Vec<FunctionId>,
}

impl Partition {
    pub fn of(module: &Module) -> Self {
        let exported = |prefix: &'static str| {
            let exports = module.exports.iter().filter(move |it| it.name.starts_with(prefix));
            exports.filter_map(|export| match export.item {
                ExportItem::Function(id) => Some(id),
                _ => None,
            })
        };
        let name = |id| module.funcs.get(id).name.as_deref().unwrap_or_default();
        let seldom: Vec<_> =
            SELDOM.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
        let is_usual = |id: &FunctionId| !seldom.iter().any(|part| name(*id).contains(part));

        let pointed: Vec<_> = pointed_to(module).collect();
        // Only C has names with no path, and only SQLite is C.
        let in_rust = pointed.iter().copied().filter(|id| name(*id).contains("::"));
        let roots = exported("").chain(module.start).chain(in_rust.filter(is_usual));
        let mut core = reached(module, exported(AT_ONCE).collect(), |_| true);
        core.extend(reached(module, roots.chain(core.iter().copied()).collect(), is_usual));
        core.extend(module.funcs.iter().filter(|it| !is_local(&it.kind)).map(|it| it.id()));

        let called = core.iter().flat_map(|id| callees(module, *id));
        let mut doors: Vec<_> = called.chain(pointed).filter(|id| !core.contains(id)).collect();
        doors.sort();
        doors.dedup();
        Self { core, doors }
    }
}

fn is_local(kind: &FunctionKind) -> bool {
    matches!(kind, FunctionKind::Local(_))
}

/// The functions whose address is taken.
fn pointed_to(module: &Module) -> impl Iterator<Item = FunctionId> {
    module.elements.iter().flat_map(|element| match &element.items {
        ElementItems::Functions(functions) => functions.clone(),
        ElementItems::Expressions(..) => Vec::new(),
    })
}

fn reached(
    module: &Module,
    mut waiting: Vec<FunctionId>,
    is_followed: impl Fn(&FunctionId) -> bool,
) -> HashSet<FunctionId> {
    let mut seen = HashSet::new();
    while let Some(id) = waiting.pop() {
        if seen.insert(id) {
            waiting.extend(callees(module, id).into_iter().filter(&is_followed));
        }
    }
    seen
}

pub fn callees(module: &Module, id: FunctionId) -> HashSet<FunctionId> {
    struct Callees(HashSet<FunctionId>);

    impl Visitor<'_> for Callees {
        fn visit_function_id(&mut self, id: &FunctionId) {
            self.0.insert(*id);
        }
    }

    let mut callees = Callees(HashSet::new());
    if let FunctionKind::Local(function) = &module.funcs.get(id).kind {
        dfs_in_order(&mut callees, function, function.entry_block());
    }
    callees.0
}
