//! Cuts the engine into a core and an annex, which share one memory and so one session.
//!
//! In the core, a function of the annex becomes a door: it calls the import `annex.link` if the
//! annex is not there yet, then goes on through a table that the annex fills.

use std::collections::{BTreeSet, HashSet};

use walrus::{
    ConstExpr, ElementItems, ElementKind, ExportItem, FunctionBuilder, FunctionId, FunctionKind,
    ImportedFunction, Module, ModuleConfig, RefType, Result, TableId, ir, passes,
};

use crate::partition::{Partition, callees};

/// What the annex imports from: the exports of the core.
const CORE: &str = "core";
const DOORS: &str = "doors";

pub struct Parts {
    pub core: Vec<u8>,
    pub annex: Vec<u8>,
}

pub fn split(whole: &[u8]) -> Result<Parts> {
    let mut config = ModuleConfig::new();
    config.generate_name_section(false).generate_producers_section(false);
    let (mut core, mut annex) = (config.parse(whole)?, config.parse(whole)?);
    let lent = keep_annex(&mut annex);
    keep_core(&mut core, &lent);
    Ok(Parts { core: core.emit_wasm(), annex: annex.emit_wasm() })
}

/// Two parsings give an item the same index, though not the same id.
fn shared_name(kind: char, index: usize) -> String {
    format!("{kind}{index}")
}

/// `lent` has the index of each function that the annex imports.
fn keep_core(module: &mut Module, lent: &BTreeSet<usize>) {
    let Partition { doors, .. } = Partition::of(module);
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
fn keep_annex(module: &mut Module) -> BTreeSet<usize> {
    let Partition { core, doors } = Partition::of(module);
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

/// Drops what the core does once for both: imports, exports, and the filling of memory and tables.
fn forget_interface(module: &mut Module) {
    module.start = None;
    for id in Vec::from_iter(module.imports.iter().map(|it| it.id())) {
        module.imports.delete(id);
    }
    for id in Vec::from_iter(module.exports.iter().map(|it| it.id())) {
        module.exports.delete(id);
    }
    for id in Vec::from_iter(module.data.iter().map(|it| it.id())) {
        module.data.delete(id);
    }
    for id in Vec::from_iter(module.elements.iter().map(|it| it.id())) {
        module.elements.delete(id);
    }
}

fn import_state(module: &mut Module) {
    let Module { imports, memories, tables, globals, .. } = module;
    for memory in memories.iter_mut() {
        memory.data_segments.clear();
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
