//! `connect` and `Connection`.

use std::rc::Rc;

use super::cursor::{self, CURSOR};
use super::database::{Database, Intent};
use super::error::Kind;
use super::location::Location;
use super::statement::Habits;
use super::{functions, member, portrait};
use crate::library::path_argument;
use crate::library::text::arguments::str_argument;
use crate::runtime::{
    Args, ClassId, Error, Heap, Native, NativeClass, Param, Portrait, Property, Result, State,
    Tracer, Value, Vm,
};

const OPTIONS: &[Param] = &[
    Param::required("database"),
    Param::optional("timeout"),
    Param::optional("detect_types"),
    Param::optional("isolation_level"),
    Param::optional("check_same_thread"),
    Param::optional("factory"),
    Param::optional("cached_statements"),
    Param::optional("uri"),
    Param::keyword("autocommit"),
];

pub const CONNECT: Native = Native::function("connect", OPTIONS, connect).by_name().doc(
    "Ouvre une base SQLite, en créant son fichier s'il n'existe pas. \
     La base \":memory:\" n'a pas de fichier.",
    ">>> import sqlite3\n>>> base = sqlite3.connect(':memory:')\n\
     >>> base.execute('SELECT 6 * ?', (7,)).fetchall()\n[(42,)]",
);

pub static CONNECTION: NativeClass = NativeClass {
    module: "sqlite3",
    constructor: Some(Native::function("Connection", OPTIONS, connect).by_name()),
    methods: &[&[
        Native::method("cursor", &[Param::optional("factory")], new_cursor)
            .doc("Renvoie un curseur, qui exécute des requêtes et garde leur résultat.", ""),
        Native { run: |vm, args| with_cursor(vm, args, "execute"), ..cursor::EXECUTE },
        Native { run: |vm, args| with_cursor(vm, args, "executemany"), ..cursor::EXECUTE_MANY },
        Native { run: |vm, args| with_cursor(vm, args, "executescript"), ..cursor::EXECUTE_SCRIPT },
        Native::method("commit", &[], |vm, args| end_transaction(vm, args[0], "COMMIT"))
            .doc("Valide les modifications, et les enregistre dans le fichier.", ""),
        Native::method("rollback", &[], |vm, args| end_transaction(vm, args[0], "ROLLBACK"))
            .doc("Annule les modifications faites depuis le dernier commit.", ""),
        Native::method("close", &[], close)
            .doc("Ferme la base. Ce qui n'a pas été validé par commit est perdu.", ""),
        Native::method(
            "create_function",
            &[
                Param::required("name"),
                Param::required("narg"),
                Param::required("func"),
                Param::keyword("deterministic"),
            ],
            create_function,
        )
        .doc("Permet aux requêtes d'appeler une fonction Python.", ""),
        Native::method("iterdump", &[], |vm, args| {
            database(vm, args[0])?;
            member(vm, "_dump").and_then(|dump| vm.call(dump, &[args[0]]))
        })
        .doc("Donne une à une les requêtes qui recréeraient la base.", ""),
        Native::method("__enter__", &[], |vm, args| database(vm, args[0]).map(|_| args[0])),
        Native::method("__exit__", &[Param::required("type"), Param::rest("exception")], exit),
    ]],
    properties: &[
        Property::new("in_transaction", |vm, this| {
            Ok((!database(vm, this)?.sql().is_autocommit()).into())
        }),
        Property::new("total_changes", |vm, this| {
            Ok(database(vm, this)?.sql().total_changes().cast_signed().into())
        }),
        Property::new("isolation_level", |vm, this| {
            let level = vm.expect_state::<Connection>(this)?.habits.isolation_level;
            Ok(level.map_or(Value::None, |level| vm.new_str(level)))
        })
        .setter(set_isolation_level),
        Property::new("row_factory", |vm, this| {
            Ok(vm.expect_state::<Connection>(this)?.row_factory)
        })
        .setter(|vm, this, factory| {
            vm.expect_state_mut::<Connection>(this).map(|it| it.row_factory = factory)
        }),
        Property::new("text_factory", |vm, this| {
            Ok(vm.expect_state::<Connection>(this)?.habits.text_factory)
        })
        .setter(|vm, this, factory| {
            vm.expect_state_mut::<Connection>(this).map(|it| it.habits.text_factory = factory)
        }),
    ],
    absent: &[
        "autocommit",
        "backup",
        "blobopen",
        "create_aggregate",
        "create_collation",
        "create_window_function",
        "deserialize",
        "enable_load_extension",
        "getconfig",
        "getlimit",
        "interrupt",
        "load_extension",
        "serialize",
        "set_authorizer",
        "set_progress_handler",
        "set_trace_callback",
        "setconfig",
        "setlimit",
    ],
    ..NativeClass::new("Connection")
};

pub struct Connection {
    /// `None` once closed.
    database: Option<Rc<Database>>,
    pub habits: Habits,
    pub row_factory: Value,
    /// Those that SQLite may call.
    functions: Vec<Value>,
}

impl State for Connection {
    fn trace(&self, tracer: &mut Tracer) {
        tracer
            .visit_all(self.functions.iter().chain([&self.row_factory, &self.habits.text_factory]));
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.functions) + self.database.as_deref().map_or(0, Database::bytes)
    }

    fn portrait(&self, _: &Heap, most: usize) -> Option<Portrait> {
        self.database.as_ref()?.glance().map(|sql| portrait::of_tables(&sql, most))
    }
}

fn connect(vm: &mut Vm, args: &Args) -> Result {
    let name = path_argument(vm, args[0])?;
    let is_set = |vm: &mut Vm, index| args.get(index).map_or(Ok(false), |value| vm.truth(value));
    let is_plain = |factory| factory == Value::Class(vm.class(&CONNECTION));
    if !args.get(5).is_none_or(is_plain) || args.get(8).is_some() || is_set(vm, 2)? {
        return Err(Error::unsupported(
            "les options detect_types, factory et autocommit de sqlite3",
        ));
    }
    let isolation_level = args.get(3).map_or(Ok(Some("")), |level| isolation_level(vm, level))?;
    let location = Location::parse(&name, is_set(vm, 7)?)?;
    let connection = Connection {
        database: Some(Database::open(vm, location)?),
        habits: Habits { isolation_level, text_factory: Value::Class(ClassId::STR) },
        row_factory: Value::None,
        functions: Vec::new(),
    };
    Ok(vm.new_object(&CONNECTION, connection))
}

pub fn database(vm: &mut Vm, connection: Value) -> Result<Rc<Database>> {
    vm.expect_state::<Connection>(connection)?.database.clone().ok_or_else(|| {
        Kind::Programming.error(vm, "Cannot operate on a closed database.").with_hint(
            "close() a déjà fermé cette base : ne l'appelez qu'après la dernière lecture.",
        )
    })
}

fn isolation_level(vm: &Vm, level: Value) -> Result<Option<&'static str>> {
    if level.is_none() {
        return Ok(None);
    }
    let wrong_type = || Error::type_error("isolation_level must be str or None");
    let name = vm.as_str(level).ok_or_else(wrong_type)?;
    let mut levels = ["", "DEFERRED", "IMMEDIATE", "EXCLUSIVE"].into_iter();
    levels.find(|known| known.eq_ignore_ascii_case(name)).map(Some).ok_or_else(|| {
        Error::value("isolation_level string must be '', 'DEFERRED', 'IMMEDIATE', or 'EXCLUSIVE'")
    })
}

fn set_isolation_level(vm: &mut Vm, connection: Value, level: Value) -> Result<()> {
    let level = isolation_level(vm, level)?;
    vm.expect_state_mut::<Connection>(connection)?.habits.isolation_level = level;
    if level.is_none() { end_transaction(vm, connection, "COMMIT").map(drop) } else { Ok(()) }
}

pub fn end_transaction(vm: &mut Vm, connection: Value, statement: &str) -> Result {
    let database = database(vm, connection)?;
    if !database.sql().is_autocommit() {
        database.operate(vm, Intent::Read, |vm, sql| {
            sql.execute_batch(statement).map_err(|error| database.failure(vm, statement, error))
        })?;
    }
    Ok(Value::None)
}

fn exit(vm: &mut Vm, args: &Args) -> Result {
    let committed = args[1].is_none().then(|| end_transaction(vm, args[0], "COMMIT"));
    end_transaction(vm, args[0], "ROLLBACK")?;
    committed.transpose().map(|_| Value::False)
}

fn close(vm: &mut Vm, args: &Args) -> Result {
    if let Some(database) = vm.expect_state_mut::<Connection>(args[0])?.database.take() {
        database.warn_of_lost_changes(vm, "la base est fermée")?;
    }
    Ok(Value::None)
}

fn new_cursor(vm: &mut Vm, args: &Args) -> Result {
    database(vm, args[0])?;
    let factory = args.get(1).unwrap_or_else(|| Value::Class(vm.class(&CURSOR)));
    let cursor = vm.call(factory, &[args[0]])?;
    cursor::inherit_row_factory(vm, cursor, args[0]).map(|()| cursor)
}

fn with_cursor(vm: &mut Vm, args: &Args, method: &str) -> Result {
    let cursor = vm.call_method(args[0], "cursor", &[])?;
    let given: Vec<_> = (1..=2).filter_map(|index| args.get(index)).collect();
    vm.call_method(cursor, method, &given)
}

fn create_function(vm: &mut Vm, args: &Args) -> Result {
    let name = str_argument(vm, args[1], "create_function() argument 'name'")?;
    let count = vm.expect_int(args[2])?.try_into().unwrap_or(i32::MAX);
    let is_deterministic = args.get(4).map_or(Ok(false), |value| vm.truth(value))?;
    let database = database(vm, args[0])?;
    vm.expect_state_mut::<Connection>(args[0])?.functions.push(args[3]);
    functions::define(&database.sql(), vm.str(name), count, is_deterministic, args[3])
        .map_err(|_| Kind::Operational.error(vm, "Error creating function"))?;
    Ok(Value::None)
}
