//! Cuts the engine into a core and an annex, which share one memory and so one session.
//!
//! In the core, a function of the annex becomes a door: it calls the import `annex.link` if the
//! annex is not there yet, then goes on through a table that the annex fills.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use walrus::ir::{Visitor, dfs_in_order};
use walrus::{
    ConstExpr, DataKind, ElementItems, ElementKind, ExportItem, FunctionBuilder, FunctionId,
    FunctionKind, ImportedFunction, Module, ModuleConfig, RefType, Result, TableId, ir, passes,
};

use crate::partition::Partition;

/// What the annex imports from: the exports of the core.
const CORE: &str = "core";
const DOORS: &str = "doors";

pub struct Parts {
    pub core: Vec<u8>,
    pub annex: Vec<u8>,
}

/// The functions of the core, in one parsing of the module.
struct Sides {
    core: HashSet<FunctionId>,
    /// Those of the annex that the core calls or points to, in a fixed order.
    doors: Vec<FunctionId>,
}

impl Sides {
    fn of(module: &Module, annex: &Partition) -> Self {
        let core = module.funcs.iter().filter(|function| {
            let is_left = function.name.as_deref().is_some_and(|it| annex.functions.contains(it));
            !(is_left && matches!(function.kind, FunctionKind::Local(_)))
        });
        let core: HashSet<_> = core.map(|function| function.id()).collect();
        let called = core.iter().flat_map(|id| callees(module, *id));
        let doors = called.chain(pointed_to(module)).filter(|id| !core.contains(id));
        Self { doors: BTreeSet::from_iter(doors).into_iter().collect(), core }
    }
}

pub fn split(whole: &[u8], partition: &Partition) -> Result<Parts> {
    let mut config = ModuleConfig::new();
    config.generate_name_section(false).generate_producers_section(false);
    let (mut core, mut annex) = (config.parse(whole)?, config.parse(whole)?);
    for module in [&mut core, &mut annex] {
        for id in Vec::from_iter(module.customs.iter().map(|(id, _)| id)) {
            module.customs.delete(id);
        }
    }
    let lent = keep_annex(&mut annex, partition);
    keep_core(&mut core, partition, &lent);
    Ok(Parts { core: core.emit_wasm(), annex: annex.emit_wasm() })
}

/// Two parsings give an item the same index, though not the same id.
fn shared_name(kind: char, index: usize) -> String {
    format!("{kind}{index}")
}

/// `lent` has the index of each function that the annex imports.
fn keep_core(module: &mut Module, partition: &Partition, lent: &BTreeSet<usize>) {
    let Sides { doors, .. } = Sides::of(module, partition);
    keep_data(module, &gaps(&partition.stretches));
    let mut shared: Vec<(String, ExportItem)> = Vec::new();
    let functions = module.funcs.iter().map(|it| it.id()).filter(|id| lent.contains(&id.index()));
    shared.extend(functions.map(|id| (shared_name('f', id.index()), id.into())));
    let memories = module.memories.iter().map(|it| it.id());
    shared.extend(memories.map(|id| (shared_name('m', id.index()), id.into())));
    let tables = module.tables.iter().map(|it| it.id());
    shared.extend(tables.map(|id| (shared_name('t', id.index()), id.into())));
    let globals = module.globals.iter().map(|it| it.id());
    shared.extend(globals.map(|id| (shared_name('g', id.index()), id.into())));

    let table = module.tables.add_local(false, doors.len() as u64, None, RefType::FUNCREF);
    shared.push((DOORS.to_owned(), table.into()));
    for (name, item) in shared {
        module.exports.add(&name, item);
    }

    let no_values = module.types.add(&[], &[]);
    let (link, _) = module.add_import_func("annex", "link", no_values);
    for (slot, id) in (0..).zip(doors) {
        make_door(module, id, link, table, slot);
    }
    passes::gc::run(module);
}

fn make_door(module: &mut Module, id: FunctionId, link: FunctionId, table: TableId, slot: i32) {
    let signature = module.funcs.get(id).ty();
    let (params, results) = module.types.params_results(signature);
    let (params, results) = (params.to_vec(), results.to_vec());
    let arguments: Vec<_> = params.iter().map(|kind| module.locals.add(*kind)).collect();

    let mut door = FunctionBuilder::new(&mut module.types, &params, &results);
    let mut body = door.func_body();
    body.i32_const(slot).table_get(table).ref_is_null();
    body.if_else(None, |missing| _ = missing.call(link), |_| {});
    for argument in &arguments {
        body.local_get(*argument);
    }
    body.i32_const(slot).call_indirect(signature, table);
    module.funcs.get_mut(id).kind = FunctionKind::Local(door.local_func(arguments));
}

/// Gives the index of each function that it takes from the core.
fn keep_annex(module: &mut Module, partition: &Partition) -> BTreeSet<usize> {
    let Sides { core, doors } = Sides::of(module, partition);
    keep_data(module, &partition.stretches);
    let own = module.funcs.iter().map(|it| it.id()).filter(|id| !core.contains(id));
    let called: HashSet<_> = own.flat_map(|id| callees(module, id)).collect();
    let lent: BTreeSet<_> = called.intersection(&core).copied().collect();

    forget_interface(module);
    for &id in &core {
        let function = module.funcs.get_mut(id);
        let import = module.imports.add(CORE, &shared_name('f', id.index()), id);
        function.kind = FunctionKind::Import(ImportedFunction { import, ty: function.ty() });
    }
    import_state(module);

    let size = doors.len() as u64;
    let (table, _) = module.add_import_table(CORE, DOORS, false, size, None, RefType::FUNCREF);
    let place = ElementKind::Active { table, offset: ConstExpr::Value(ir::Value::I32(0)) };
    let filling = module.elements.add(place, ElementItems::Functions(doors));
    module.tables.get_mut(table).elem_segments.insert(filling);
    passes::gc::run(module);
    lent.iter().map(FunctionId::index).collect()
}

/// Drops what the core does once for both: imports, exports, and the filling of tables.
fn forget_interface(module: &mut Module) {
    module.start = None;
    for id in Vec::from_iter(module.imports.iter().map(|it| it.id())) {
        module.imports.delete(id);
    }
    for id in Vec::from_iter(module.exports.iter().map(|it| it.id())) {
        module.exports.delete(id);
    }
    for id in Vec::from_iter(module.elements.iter().map(|it| it.id())) {
        module.elements.delete(id);
    }
}

fn import_state(module: &mut Module) {
    let Module { imports, memories, tables, globals, .. } = module;
    for memory in memories.iter_mut() {
        let id = memory.id();
        memory.import = Some(imports.add(CORE, &shared_name('m', id.index()), id));
    }
    for table in tables.iter_mut() {
        table.elem_segments.clear();
        let id = table.id();
        table.import = Some(imports.add(CORE, &shared_name('t', id.index()), id));
    }
    for id in Vec::from_iter(globals.iter().map(|it| it.id())) {
        let import = imports.add(CORE, &shared_name('g', id.index()), id);
        globals.get_mut(id).kind = walrus::GlobalKind::Import(import);
    }
}

/// Leaves only these addresses, which are in order, to be filled when the module is instantiated.
fn keep_data(module: &mut Module, kept: &[Range<usize>]) {
    for id in Vec::from_iter(module.data.iter().map(|it| it.id())) {
        let segment = module.data.get_mut(id);
        let DataKind::Active { memory, offset: ConstExpr::Value(ir::Value::I32(address)) } =
            segment.kind
        else {
            continue;
        };
        let (address, bytes) = (address as usize, std::mem::take(&mut segment.value));
        module.data.delete(id);
        module.memories.get_mut(memory).data_segments.remove(&id);
        for stretch in kept {
            let (start, end) = (stretch.start.max(address), stretch.end.min(address + bytes.len()));
            if start < end {
                let offset = ConstExpr::Value(ir::Value::I32(start as i32));
                let piece = bytes[start - address..end - address].to_vec();
                let id = module.data.add(DataKind::Active { memory, offset }, piece);
                module.memories.get_mut(memory).data_segments.insert(id);
            }
        }
    }
}

/// All the other addresses.
fn gaps(stretches: &[Range<usize>]) -> Vec<Range<usize>> {
    let starts = [0].into_iter().chain(stretches.iter().map(|it| it.end));
    let ends = stretches.iter().map(|it| it.start).chain([usize::MAX]);
    starts.zip(ends).map(|(start, end)| start..end).collect()
}

/// The functions whose address is taken.
fn pointed_to(module: &Module) -> impl Iterator<Item = FunctionId> {
    module.elements.iter().flat_map(|element| match &element.items {
        ElementItems::Functions(functions) => functions.clone(),
        ElementItems::Expressions(..) => Vec::new(),
    })
}

fn callees(module: &Module, id: FunctionId) -> HashSet<FunctionId> {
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
