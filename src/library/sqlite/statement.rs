//! Running SQL, with CPython's implicit transactions.

use rusqlite::fallible_iterator::FallibleIterator;
use rusqlite::types::ValueRef;
use rusqlite::{Batch, Connection, Row, Statement};

use super::database::{Database, Intent};
use super::error::{self, Kind};
use super::values;
use crate::library::loan::lend;
use crate::runtime::{ClassId, Error, Id, List, Result, Value, Vm};

/// The values for the `?` of a statement.
#[derive(Clone, Copy)]
pub enum Parameters {
    Once(Value),
    /// An iterator, for `executemany`.
    Many(Value),
}

/// What a statement gave.
#[derive(Default)]
pub struct Answer {
    pub columns: Vec<String>,
    /// Tuples.
    pub rows: Option<Id<List>>,
    /// What came instead of the next row, and is only raised when that is fetched.
    pub setback: Option<Error>,
    /// For `INSERT`, `UPDATE`, `DELETE` and `REPLACE`.
    pub changes: Option<u64>,
}

pub struct Query<'a> {
    pub database: &'a Database,
    pub text: &'a str,
}

/// What a connection's attributes say about its statements.
#[derive(Clone, Copy)]
pub struct Habits {
    /// What follows `BEGIN`, unless each statement commits by itself.
    pub isolation_level: Option<&'static str>,
    pub text_factory: Value,
}

impl Query<'_> {
    pub fn execute(&self, vm: &mut Vm, parameters: Parameters, habits: Habits) -> Result<Answer> {
        if self.text.contains('\0') {
            return Err(Kind::Programming.error(vm, "the query contains a null character"));
        }
        let starts_with = |keyword: &str| {
            let start = without_comments(self.text).get(..keyword.len());
            start.is_some_and(|start| start.eq_ignore_ascii_case(keyword))
        };
        let changes_rows = ["insert", "update", "delete", "replace"].into_iter().any(starts_with);
        let intent = if starts_with("select") { Intent::Read } else { Intent::Write };
        self.database.operate(vm, intent, |vm, sql| {
            let statement = self.only_statement(vm, sql)?;
            let is_idle = statement.as_ref().is_none_or(Statement::readonly);
            if is_idle && matches!(parameters, Parameters::Many(_)) {
                let message = "executemany() can only execute DML statements.";
                return Err(Kind::Programming.error(vm, message));
            }
            let Some(mut statement) = statement else { return Ok(Answer::default()) };
            if let Some(level) =
                habits.isolation_level.filter(|_| changes_rows && sql.is_autocommit())
            {
                sql.execute_batch(&format!("BEGIN {level}")).map_err(|e| error::of(vm, e))?;
            }
            let (mut answer, mut changes) = (Answer::default(), 0);
            match parameters {
                Parameters::Once(values) => {
                    values::bind(vm, &mut statement, values)?;
                    answer = self.collect(vm, &mut statement, habits.text_factory)?;
                    changes = sql.changes();
                }
                Parameters::Many(iterator) => vm.for_each(iterator, |vm, values| {
                    values::bind(vm, &mut statement, values)?;
                    self.exhaust(vm, &mut statement).map(|()| changes += sql.changes())
                })?,
            }
            Ok(Answer { changes: changes_rows.then_some(changes), ..answer })
        })
    }

    /// Runs each statement as it is written, and drops their rows.
    pub fn execute_script(&self, vm: &mut Vm) -> Result<()> {
        self.database.operate(vm, Intent::Write, |vm, sql| {
            let mut statements = Batch::new(sql, self.text);
            while let Some(mut statement) = self.call(vm, || statements.next())? {
                self.exhaust(vm, &mut statement)?;
            }
            Ok(())
        })
    }

    fn call<T>(&self, vm: &mut Vm, work: impl FnOnce() -> rusqlite::Result<T>) -> Result<T> {
        lend(vm, work)?.map_err(|error| self.database.failure(vm, self.text, error))
    }

    fn only_statement<'c>(
        &self,
        vm: &mut Vm,
        sql: &'c Connection,
    ) -> Result<Option<Statement<'c>>> {
        let mut statements = Batch::new(sql, self.text);
        let first = self.call(vm, || statements.next())?;
        if lend(vm, || matches!(statements.next(), Ok(None)))? {
            return Ok(first);
        }
        Err(Kind::Programming
            .error(vm, "You can only execute one statement at a time.")
            .with_hint("pour plusieurs requêtes séparées par des « ; », employez executescript."))
    }

    fn exhaust(&self, vm: &mut Vm, statement: &mut Statement) -> Result<()> {
        self.check_unlocked(vm, statement)?;
        self.call(vm, || statement.raw_query().map(|_| Ok(())).count())?;
        vm.tick()
    }

    fn check_unlocked(&self, vm: &mut Vm, statement: &Statement) -> Result<()> {
        if statement.readonly() { Ok(()) } else { self.database.check_unlocked(vm) }
    }

    fn collect(&self, vm: &mut Vm, statement: &mut Statement, factory: Value) -> Result<Answer> {
        self.check_unlocked(vm, statement)?;
        let (list, mut setback) = (vm.empty_list(), None);
        let (mut rows, mark) = (statement.raw_query(), vm.pin_mark());
        while setback.is_none() {
            match self.call(vm, || rows.next()) {
                Ok(None) => break,
                Ok(Some(row)) => match tuple(vm, row, factory) {
                    Ok(tuple) => {
                        vm.push(list, tuple);
                        vm.release(mark, &[]);
                        vm.tick()?;
                    }
                    Err(error) => setback = Some(error),
                },
                // CPython steps to the next row before it gives one.
                Err(error) if vm[list].pop().is_some() => setback = Some(error),
                Err(error) => return Err(error),
            }
        }
        drop(rows);
        if let Some(error) = setback.take_if(|error| !error::is_about_sql(vm, error)) {
            return Err(error);
        }
        let columns = statement.column_names().map(String::from).collect();
        Ok(Answer { columns, rows: Some(list), setback, changes: None })
    }
}

fn tuple(vm: &mut Vm, row: &Row, text_factory: Value) -> Result {
    let statement: &Statement = row.as_ref();
    let cell = |at| match row.get_ref_unwrap(at) {
        ValueRef::Text(bytes) if text_factory != Value::Class(ClassId::STR) => {
            let bytes = values::to_python(vm, ValueRef::Blob(bytes))?;
            vm.call(text_factory, &[bytes])
        }
        ValueRef::Text(bytes) if str::from_utf8(bytes).is_err() => {
            let column = statement.column_name(at).unwrap_or_default();
            let text: String = String::from_utf8_lossy(bytes).chars().take(150).collect();
            let message = format!("Could not decode to UTF-8 column '{column}' with text '{text}'");
            Err(Kind::Operational.error(vm, message))
        }
        datum => values::to_python(vm, datum),
    };
    let cells = (0..statement.column_count()).map(cell).collect::<Result<_>>()?;
    Ok(vm.new_tuple_from(cells))
}

/// The text from its first keyword on.
fn without_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_ascii_start();
        let (comment, end) = match text.split_at_checked(2) {
            Some(("--", comment)) => (comment, "\n"),
            Some(("/*", comment)) => (comment, "*/"),
            _ => return text,
        };
        text = comment.split_once(end).map_or("", |(_, rest)| rest);
    }
}
