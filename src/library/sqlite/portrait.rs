//! What `voir` shows of a cursor and of a connection.

use rusqlite::Connection;

use super::{engine, row};
use crate::runtime::{Heap, Portrait, Value, float_repr};

/// More than any column is wide.
const LONGEST_CELL: usize = 200;

pub fn of_rows(heap: &Heap, description: Value, rows: &[Value], most: usize) -> Portrait {
    let cells = |&row: &Value| {
        heap.items(row).unwrap_or_default().iter().map(|&it| cell(heap, it)).collect()
    };
    Portrait::Table {
        headers: row::column_names(heap, description).map(|name| cell(heap, name)).collect(),
        rows: rows.iter().take(most).map(cells).collect(),
        length: rows.len(),
    }
}

fn cell(heap: &Heap, value: Value) -> String {
    match value {
        Value::None => "NULL".into(),
        Value::Int(n) => n.to_string(),
        Value::Float(x) => float_repr(x.get()),
        Value::Str(text) => heap.str(text).chars().take(LONGEST_CELL).collect(),
        other => format!("<{}>", heap.type_name(other)),
    }
}

pub fn of_tables(sql: &Connection, most: usize) -> Portrait {
    let tables = engine::tables(sql);
    let describe = |table: &String| {
        // Counting the rows of a view could take for ever.
        let count = if engine::is_view(sql, table) {
            vec!["vue".into()]
        } else {
            let quoted = table.replace('"', "\"\"");
            engine::texts(sql, &format!("SELECT '' || count(*) FROM \"{quoted}\""), [])
        };
        vec![table.clone(), engine::columns(sql, table).join(", "), count.concat()]
    };
    Portrait::Table {
        headers: ["table", "colonnes", "lignes"].map(String::from).into(),
        rows: tables.iter().take(most).map(describe).collect(),
        length: tables.len(),
    }
}
