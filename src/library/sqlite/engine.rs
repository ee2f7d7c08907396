//! One SQLite connection, which is confined to memory and hears the limits.

use rusqlite::config::DbConfig;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::{Connection, MAIN_DB, OpenFlags, Result, TransactionState, ffi};

use super::functions;
use crate::library::loan;

/// Few, since one of them may work on a very long text.
const STEPS_BETWEEN_CHECKPOINTS: i32 = 500;
/// SQLite can only bound what the whole process allocates, which several shells may share.
const SHARED_HEAP_MARGIN: usize = 64 << 20;
/// SQLite recurses on a query's terms, and a browser's stack cannot grow.
const DEPTH_IN_A_BROWSER: i32 = 100;
/// These would reach the disk, act on other shells, or mix uncommitted pages with the others.
const FIXED_PRAGMAS: [&str; 9] = [
    "cache_spill",
    "data_store_directory",
    "hard_heap_limit",
    "locking_mode",
    "mmap_size",
    "soft_heap_limit",
    "temp_store",
    "temp_store_directory",
    "threads",
];

pub fn open(memory_limit: usize) -> Result<Connection> {
    // This file system has nothing but memory, for journals and temporary tables too.
    let mut sql = Connection::open_with_flags_and_vfs(":memory:", OpenFlags::default(), "memdb")?;
    sql.execute_batch(&format!(
        "PRAGMA foreign_keys = OFF; PRAGMA temp_store = MEMORY; PRAGMA cache_spill = OFF;
         PRAGMA hard_heap_limit = {}",
        memory_limit.saturating_add(SHARED_HEAP_MARGIN)
    ))?;
    // A value is copied a few times on its way to the program.
    sql.set_limit(Limit::SQLITE_LIMIT_LENGTH, (memory_limit / 4).try_into().unwrap_or(i32::MAX))?;
    if cfg!(target_family = "wasm") {
        sql.set_limit(Limit::SQLITE_LIMIT_EXPR_DEPTH, DEPTH_IN_A_BROWSER)?;
        sql.set_limit(Limit::SQLITE_LIMIT_COMPOUND_SELECT, DEPTH_IN_A_BROWSER)?;
    }
    sql.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
    sql.progress_handler(STEPS_BETWEEN_CHECKPOINTS, Some(loan::must_stop))?;
    sql.authorizer(Some(authorize))?;
    functions::install(&sql)?;
    Ok(sql)
}

fn authorize(context: AuthContext<'_>) -> Authorization {
    match context.action {
        // `VACUUM` attaches a database with no name, and `VACUUM INTO` its file.
        AuthAction::Attach { filename: "" | ":memory:" } => Authorization::Allow,
        AuthAction::Attach { .. } | AuthAction::Unknown { code: ffi::SQLITE_ATTACH, .. } => {
            Authorization::Deny
        }
        AuthAction::Pragma { pragma_name, pragma_value: Some(_) }
            if FIXED_PRAGMAS.iter().any(|fixed| fixed.eq_ignore_ascii_case(pragma_name)) =>
        {
            Authorization::Ignore
        }
        _ => Authorization::Allow,
    }
}

/// Replaces the whole database by an image, which only committed pages reach from then on. Says
/// whether its schema is in UTF-8: rusqlite panics on other names, as it does on an empty image.
pub fn load(sql: &mut Connection, image: &[u8], is_read_only: bool) -> Result<bool> {
    let blank;
    let image = if image.is_empty() {
        blank = Connection::open_in_memory()?.serialize(MAIN_DB)?.to_vec();
        &blank
    } else {
        image
    };
    // SQLite goes through `ATTACH` to do it.
    sql.authorizer(None::<fn(AuthContext<'_>) -> Authorization>)?;
    let loaded = sql.deserialize_read_exact(MAIN_DB, image, image.len(), is_read_only);
    let is_legible = has_legible_schema(sql);
    sql.authorizer(Some(authorize))?;
    // What is no database is reported by the first query.
    loaded.map(|()| is_legible.unwrap_or(true))
}

fn has_legible_schema(sql: &Connection) -> Result<bool> {
    let all = "SELECT group_concat(name || ' ' || tbl_name || ' ' || ifnull(sql, '')) \
               FROM sqlite_master";
    sql.query_row(all, [], |row| Ok(row.get_ref(0)?.as_str_or_null().is_ok()))
}

pub fn transaction_state(sql: &Connection) -> TransactionState {
    sql.transaction_state(Some(MAIN_DB)).unwrap_or(TransactionState::None)
}

/// The bytes that its pages take.
pub fn size(sql: &Connection) -> Result<usize> {
    let number = |pragma| sql.query_row(pragma, [], |row| row.get::<_, u32>(0));
    let (count, size) = (number("PRAGMA page_count")?, number("PRAGMA page_size")?);
    Ok((count as usize).saturating_mul(size as usize))
}

/// The texts that a query of pupitre's own gives, or none if it fails.
pub fn texts(sql: &Connection, query: &str, parameters: impl rusqlite::Params) -> Vec<String> {
    let run = || sql.prepare(query)?.query_map(parameters, |row| row.get(0))?.collect();
    Result::unwrap_or_default(run())
}

pub fn tables(sql: &Connection) -> Vec<String> {
    let query = "SELECT name FROM sqlite_master \
                 WHERE type IN ('table', 'view') AND substr(name, 1, 7) != 'sqlite_'";
    texts(sql, query, [])
}

pub fn is_view(sql: &Connection, name: &str) -> bool {
    texts(sql, "SELECT type FROM sqlite_master WHERE name = ?", [name]).contains(&"view".into())
}

pub fn columns(sql: &Connection, table: &str) -> Vec<String> {
    texts(sql, "SELECT name FROM pragma_table_info(?)", [table])
}
