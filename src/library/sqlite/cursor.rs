//! `Cursor`: runs statements, and hands out the rows of the last one.

use super::connection::{self, Connection, end_transaction};
use super::error::Kind;
use super::portrait;
use super::statement::{Answer, Parameters, Query};
use crate::library::iteration::ITERATOR_METHODS;
use crate::library::text::arguments::str_argument;
use crate::runtime::{
    Args, Cause, Error, Heap, Id, List, Native, NativeClass, Param, Portrait, Property, Result,
    State, Tracer, Value, Vm, natural_size,
};

pub const EXECUTE: Native = Native::method(
    "execute",
    &[Param::required("sql"), Param::optional("parameters")],
    |vm, args| {
        let parameters = args.get(2).unwrap_or_else(|| vm.new_tuple(&[]));
        execute(vm, args[0], args[1], Parameters::Once(parameters))
    },
)
.by_position()
.doc("Exécute une requête, dont chaque ? reçoit une valeur du tuple, et renvoie le curseur.", "");

pub const EXECUTE_MANY: Native = Native::method(
    "executemany",
    &[Param::required("sql"), Param::required("seq_of_parameters")],
    |vm, args| {
        let parameters = vm.iter(args[2])?;
        execute(vm, args[0], args[1], Parameters::Many(parameters))
    },
)
.by_position()
.doc("Exécute une modification pour chaque tuple d'une liste.", "");

pub const EXECUTE_SCRIPT: Native =
    Native::method("executescript", &[Param::required("sql_script")], execute_script)
        .by_position()
        .doc("Exécute plusieurs requêtes séparées par des points-virgules.", "");

pub static CURSOR: NativeClass = NativeClass {
    module: "sqlite3",
    constructor: Some(Native::function("Cursor", &[Param::required("connection")], new)),
    methods: &[
        &[
            EXECUTE,
            EXECUTE_MANY,
            EXECUTE_SCRIPT,
            Native::method("fetchone", &[], |vm, args| {
                Ok(next(vm, args[0])?.unwrap_or(Value::None))
            })
            .doc("Renvoie la ligne suivante du résultat, ou None s'il n'y en a plus.", ""),
            Native::method("fetchmany", &[Param::optional("size")], fetch_many)
                .doc("Renvoie la liste des size lignes suivantes.", ""),
            Native::method("fetchall", &[], |vm, args| fetch(vm, args[0], usize::MAX))
                .doc("Renvoie la liste des lignes qui restent, dont chacune est un tuple.", ""),
            Native::method("close", &[], close).doc("Ferme le curseur.", ""),
        ],
        &ITERATOR_METHODS,
    ],
    properties: &[
        Property::new("connection", |vm, this| Ok(vm.expect_state::<Cursor>(this)?.connection)),
        Property::new("description", |vm, this| Ok(vm.expect_state::<Cursor>(this)?.description)),
        Property::new("lastrowid", |vm, this| Ok(vm.expect_state::<Cursor>(this)?.last_row_id)),
        Property::new("rowcount", |vm, this| {
            Ok(vm.expect_state::<Cursor>(this)?.changes.map_or(-1, u64::cast_signed).into())
        }),
        Property::new("arraysize", |vm, this| {
            Ok(vm.expect_state::<Cursor>(this)?.array_size.into())
        })
        .setter(|vm, this, size| {
            let size = vm.expect_int(size)?;
            vm.expect_state_mut::<Cursor>(this).map(|it| it.array_size = size)
        }),
        Property::new("row_factory", |vm, this| Ok(vm.expect_state::<Cursor>(this)?.row_factory))
            .setter(|vm, this, factory| {
                vm.expect_state_mut::<Cursor>(this).map(|it| it.row_factory = factory)
            }),
    ],
    next: Some(next),
    absent: &["setinputsizes", "setoutputsize"],
    ..NativeClass::new("Cursor")
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Ready,
    Running,
    Closed,
}

pub struct Cursor {
    connection: Value,
    status: Status,
    row_factory: Value,
    array_size: i64,
    pub description: Value,
    last_row_id: Value,
    changes: Option<u64>,
    rows: Option<Id<List>>,
    fetched: usize,
    /// The exception that comes after the rows.
    setback: Option<Value>,
}

impl State for Cursor {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&[self.connection, self.row_factory, self.description]);
        tracer.visit_all(self.rows.map(Value::List).iter().chain(&self.setback));
    }

    fn portrait(&self, heap: &Heap, most: usize) -> Option<Portrait> {
        let rows = self.rows.and_then(|rows| heap[rows].get(self.fetched..)).unwrap_or_default();
        (!self.description.is_none()).then(|| portrait::of_rows(heap, self.description, rows, most))
    }
}

fn new(vm: &mut Vm, args: &Args) -> Result {
    if vm.state::<Connection>(args[0]).is_none() {
        let given = vm.type_name(args[0]);
        let message = format!("Cursor() argument 1 must be sqlite3.Connection, not {given}");
        return Err(Error::type_error(message));
    }
    let cursor = Cursor {
        connection: args[0],
        status: Status::Ready,
        row_factory: Value::None,
        array_size: 1,
        description: Value::None,
        last_row_id: Value::None,
        changes: None,
        rows: None,
        fetched: 0,
        setback: None,
    };
    Ok(vm.new_object(&CURSOR, cursor))
}

pub fn inherit_row_factory(vm: &mut Vm, cursor: Value, connection: Value) -> Result<()> {
    let factory = vm.expect_state::<Connection>(connection)?.row_factory;
    let Some(state) = vm.state_mut::<Cursor>(cursor) else {
        let given = vm.type_name(cursor);
        return Err(Error::type_error(format!("factory must return a cursor, not {given}")));
    };
    if !factory.is_none() {
        state.row_factory = factory;
    }
    Ok(())
}

/// Its connection, if both can be used.
fn usable(vm: &mut Vm, cursor: Value) -> Result {
    let &Cursor { connection, status, .. } = vm.expect_state(cursor)?;
    match status {
        Status::Ready => connection::database(vm, connection).map(|_| vm.pin(connection)),
        Status::Running => {
            Err(Kind::Programming.error(vm, "Recursive use of cursors not allowed."))
        }
        Status::Closed => Err(Kind::Programming.error(vm, "Cannot operate on a closed cursor.")),
    }
}

fn execute(vm: &mut Vm, cursor: Value, text: Value, parameters: Parameters) -> Result {
    let role = match parameters {
        Parameters::Once(_) => "execute() argument 1",
        Parameters::Many(_) => "executemany() argument 1",
    };
    let text = vm.str(str_argument(vm, text, role)?).to_owned();
    let connection = usable(vm, cursor)?;
    let habits = vm.expect_state::<Connection>(connection)?.habits;
    vm.pin(habits.text_factory);
    let database = connection::database(vm, connection)?;
    let state = vm.expect_state_mut::<Cursor>(cursor)?;
    (state.status, state.description) = (Status::Running, Value::None);
    (state.rows, state.fetched, state.setback, state.changes) = (None, 0, None, None);

    let answer = Query { database: &database, text: &text }.execute(vm, parameters, habits);
    vm.expect_state_mut::<Cursor>(cursor)?.status = Status::Ready;
    let Answer { columns, rows, setback, changes } = answer?;
    let setback = setback.map(|error| vm.exception_of(error)).transpose()?;
    let description = describe(vm, &columns);
    let state = vm.expect_state_mut::<Cursor>(cursor)?;
    (state.description, state.rows, state.setback, state.changes) =
        (description, rows, setback, changes);
    if let Parameters::Once(_) = parameters {
        state.last_row_id = database.sql().last_insert_rowid().into();
    }
    Ok(cursor)
}

/// Python's database interface has seven facts for a column. SQLite only gives the name.
fn describe(vm: &mut Vm, columns: &[String]) -> Value {
    if columns.is_empty() {
        return Value::None;
    }
    let described = columns.iter().map(|name| {
        let mut facts = [Value::None; 7];
        facts[0] = vm.new_str(name);
        vm.new_tuple(&facts)
    });
    let described = described.collect();
    vm.new_tuple_from(described)
}

fn execute_script(vm: &mut Vm, args: &Args) -> Result {
    let text = vm.str(str_argument(vm, args[1], "executescript() argument")?).to_owned();
    if text.contains('\0') {
        return Err(Error::value("embedded null character"));
    }
    let connection = usable(vm, args[0])?;
    end_transaction(vm, connection, "COMMIT")?;
    let database = connection::database(vm, connection)?;
    Query { database: &database, text: &text }.execute_script(vm).map(|()| args[0])
}

fn next(vm: &mut Vm, cursor: Value) -> Result<Option<Value>> {
    usable(vm, cursor)?;
    let &Cursor { rows, fetched, row_factory, .. } = vm.expect_state(cursor)?;
    let row = rows.and_then(|rows| vm[rows].get(fetched).copied()).map(|row| vm.pin(row));
    let state = vm.expect_state_mut::<Cursor>(cursor)?;
    let Some(row) = row else {
        state.rows = None;
        return state
            .setback
            .take()
            .map_or(Ok(None), |error| Err(Cause::Raised(vm.pin(error)).into()));
    };
    state.fetched += 1;
    if row_factory.is_none() {
        return Ok(Some(row));
    }
    vm.pin(row_factory);
    vm.call(row_factory, &[cursor, row]).map(Some)
}

fn fetch(vm: &mut Vm, cursor: Value, most: usize) -> Result {
    let list = vm.empty_list();
    let mark = vm.pin_mark();
    while vm[list].len() < most
        && let Some(row) = next(vm, cursor)?
    {
        vm.push(list, row);
        vm.release(mark, &[]);
        vm.tick()?;
    }
    Ok(Value::List(list))
}

fn fetch_many(vm: &mut Vm, args: &Args) -> Result {
    let size = match args.get(1) {
        Some(size) => vm.expect_int(size)?,
        None => vm.expect_state::<Cursor>(args[0])?.array_size,
    };
    fetch(vm, args[0], natural_size(size).filter(|&size| size > 0).unwrap_or(usize::MAX))
}

fn close(vm: &mut Vm, args: &Args) -> Result {
    let &Cursor { connection, status, .. } = vm.expect_state(args[0])?;
    match status {
        Status::Closed => connection::database(vm, connection).map(drop)?,
        Status::Ready | Status::Running => usable(vm, args[0]).map(drop)?,
    }
    let state = vm.expect_state_mut::<Cursor>(args[0])?;
    (state.status, state.rows, state.setback) = (Status::Closed, None, None);
    Ok(Value::None)
}
