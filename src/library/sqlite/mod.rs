//! The module `sqlite3`, on the real SQLite.
//!
//! SQLite never reaches the disk: a database lives in memory, and [`file`] copies it from and to the
//! host. A query runs to its end at `execute`, and its cursor keeps the rows.

mod connection;
mod cursor;
mod database;
mod engine;
mod error;
mod file;
mod functions;
mod hints;
mod location;
mod portrait;
mod row;
mod statement;
mod values;
mod wal;

use crate::runtime::{Error, Native, NativeModule, Package, Result, Vm};

pub static PACKAGE: Package = Package { modules: &[&MODULE], ..Package::EMPTY };

static MODULE: NativeModule = NativeModule {
    functions: &[&[
        connection::CONNECT,
        Native::function("_version", &[], |vm, _| Ok(vm.new_str(rusqlite::version()))),
    ]],
    classes: &[&connection::CONNECTION, &cursor::CURSOR, &row::ROW],
    constants: error::CODES,
    source: Some(include_str!("sqlite3.py")),
    absent: &[
        "Blob",
        "Date",
        "LEGACY_TRANSACTION_CONTROL",
        "Time",
        "Timestamp",
        "adapt",
        "complete_statement",
        "converters",
        "dbapi2",
        "enable_callback_tracebacks",
        "register_converter",
    ],
    ..NativeModule::new("sqlite3")
};

/// What the Python part of the module defines.
fn member(vm: &mut Vm, name: &str) -> Result {
    let module = vm.import(MODULE.name)?;
    vm.global(module, name).ok_or_else(|| Error::runtime(format!("lost sqlite3.{name}")))
}
