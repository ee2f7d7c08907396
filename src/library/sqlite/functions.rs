//! The SQL functions that are not SQLite's own: the program's, those that must take chance and the
//! time from the host, and the mathematics that this build of SQLite leaves out.

use std::f64::consts::PI;

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use rusqlite::functions::{Context, FunctionFlags};
use rusqlite::types::{Value as Datum, ValueRef};
use rusqlite::{Connection, Result, params_from_iter};

use super::error::Kind;
use super::values;
use crate::library::loan::{self, Refusal};
use crate::runtime::{self, ClassId, Value, Vm, clamped_size};

const HARMLESS: FunctionFlags = FunctionFlags::SQLITE_UTF8.union(FunctionFlags::SQLITE_INNOCUOUS);
const PURE: FunctionFlags = HARMLESS.union(FunctionFlags::SQLITE_DETERMINISTIC);
const ANY_COUNT: i32 = -1;

impl From<Refusal> for rusqlite::Error {
    fn from(_: Refusal) -> Self {
        Self::UserFunctionError("stopped by the interpreter".into())
    }
}

pub fn install(sql: &Connection) -> Result<()> {
    install_chance(sql)?;
    install_clock(sql)?;
    install_mathematics(sql)
}

/// `Connection.create_function`. The caller keeps `function` alive.
pub fn define(
    sql: &Connection,
    name: &str,
    count: i32,
    is_deterministic: bool,
    function: Value,
) -> Result<()> {
    let mut flags = FunctionFlags::SQLITE_UTF8;
    flags.set(FunctionFlags::SQLITE_DETERMINISTIC, is_deterministic);
    sql.create_scalar_function(name, count, flags, move |call| {
        Ok(loan::borrow(|vm| call_python(vm, function, call).map_err(|error| blame(vm, error)))?)
    })
}

fn call_python(vm: &mut Vm, function: Value, call: &Context) -> runtime::Result<Datum> {
    let mark = vm.pin_mark();
    let args = (0..call.len()).map(|at| values::to_python(vm, call.get_raw(at)));
    let args = args.collect::<runtime::Result<Vec<_>>>()?;
    let result = vm.call(function, &args)?;
    let unsupported = || format!("type '{}' is not supported", vm.type_name(result));
    let datum = values::to_sql(vm, result)?;
    let datum = datum.ok_or_else(|| runtime::Error::type_error(unsupported()))?;
    let datum = Datum::try_from(datum).unwrap_or(Datum::Null);
    vm.release(mark, &[]);
    Ok(datum)
}

/// CPython hides what the function raised. The hint tells it.
fn blame(vm: &mut Vm, error: runtime::Error) -> runtime::Error {
    if !vm.is_raised(&error, ClassId::EXCEPTION) || vm.is_raised(&error, ClassId::MEMORY_ERROR) {
        return error;
    }
    let exception = vm.exception_of(error).map_err(runtime::Error::from);
    match exception.and_then(|exception| vm.repr(exception)) {
        Ok(raised) => Kind::Operational
            .error(vm, "user-defined function raised exception")
            .with_hint(format!("la fonction Python appelée par la requête a levé {raised}.")),
        Err(error) => error,
    }
}

struct Dice(SplitMix64);

fn dice(vm: &mut Vm) -> &mut SplitMix64 {
    &mut vm.generator(|seed| Dice(SplitMix64::seed_from_u64(seed))).0
}

fn install_chance(sql: &Connection) -> Result<()> {
    sql.create_scalar_function("random", 0, HARMLESS, |_| {
        // `abs` fails on the least integer.
        Ok(loan::borrow(|vm| Ok(dice(vm).next_u64().cast_signed().max(-i64::MAX)))?)
    })?;
    sql.create_scalar_function("randomblob", 1, HARMLESS, |call| {
        let length = clamped_size(number(call, 0).unwrap_or(0.0) as i64).max(1);
        Ok(loan::borrow(|vm| {
            vm.reserve(length, 2)?;
            let mut bytes = vec![0; length];
            dice(vm).fill_bytes(&mut bytes);
            Ok(bytes)
        })?)
    })
}

/// Each function of dates, with the positions of its arguments that are moments.
const DATE_FUNCTIONS: [(&str, &[usize]); 7] = [
    ("date", &[0]),
    ("time", &[0]),
    ("datetime", &[0]),
    ("julianday", &[0]),
    ("unixepoch", &[0]),
    ("strftime", &[1]),
    ("timediff", &[0, 1]),
];

fn install_clock(sql: &Connection) -> Result<()> {
    for (name, moments) in DATE_FUNCTIONS {
        sql.create_scalar_function(name, ANY_COUNT, PURE, move |call| date(name, moments, call))?;
    }
    for (keyword, name) in
        [("current_date", "date"), ("current_time", "time"), ("current_timestamp", "datetime")]
    {
        sql.create_scalar_function(keyword, 0, HARMLESS, move |call| date(name, &[0], call))?;
    }
    Ok(())
}

/// Calls SQLite's own function, with the host's time in place of `'now'`.
fn date(name: &str, moments: &[usize], call: &Context) -> Result<Datum> {
    const UNIX_EPOCH_AS_JULIAN_DAY: f64 = 2_440_587.5;
    thread_local! {
        static UNALTERED: Option<Connection> = Connection::open_in_memory().ok();
    }
    let mut args: Vec<_> = (0..call.len()).map(|at| call.get_raw(at)).collect();
    if moments == [args.len()] {
        args.push("now".into());
    }
    for (at, arg) in args.iter_mut().enumerate() {
        let is = |word: &str| arg.as_str().is_ok_and(|text| text.eq_ignore_ascii_case(word));
        if is("now") && moments.contains(&at) {
            let now = loan::borrow(|vm| Ok(vm.host().now()))?;
            *arg = ValueRef::Real(UNIX_EPOCH_AS_JULIAN_DAY + now.as_secs_f64() / 86_400.0);
        } else if is("localtime") || is("utc") {
            // Tells a checker that the result depends on the time zone.
            loan::borrow(|vm| Ok(vm.host().utc_offset(0)))?;
        }
    }
    let query = format!("SELECT {name}({})", vec!["?"; args.len()].join(","));
    UNALTERED.with(|sql| {
        let sql = sql.as_ref().ok_or(rusqlite::Error::InvalidQuery)?;
        sql.query_row(&query, params_from_iter(args), |row| row.get(0))
    })
}

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

const ROUNDINGS: [(&str, Unary); 4] =
    [("ceil", f64::ceil), ("ceiling", f64::ceil), ("floor", f64::floor), ("trunc", f64::trunc)];
const LOGARITHMS: [(&str, Unary); 4] =
    [("ln", f64::ln), ("log", f64::log10), ("log10", f64::log10), ("log2", f64::log2)];
const UNARY: [(&str, Unary); 10] = [
    ("acos", f64::acos),
    ("asin", f64::asin),
    ("atan", f64::atan),
    ("cos", f64::cos),
    ("degrees", f64::to_degrees),
    ("exp", f64::exp),
    ("radians", f64::to_radians),
    ("sin", f64::sin),
    ("sqrt", f64::sqrt),
    ("tan", f64::tan),
];
const BINARY: [(&str, Binary); 5] = [
    ("atan2", f64::atan2),
    ("log", |base, x| if base > 1.0 && x > 0.0 { x.ln() / base.ln() } else { f64::NAN }),
    ("mod", |a, b| a % b),
    ("pow", f64::powf),
    ("power", f64::powf),
];

/// SQLite takes a NaN for NULL.
fn install_mathematics(sql: &Connection) -> Result<()> {
    for (name, round) in ROUNDINGS {
        sql.create_scalar_function(name, 1, PURE, move |call| {
            Ok(match call.get_raw(0) {
                ValueRef::Integer(n) => Datum::Integer(n),
                _ => number(call, 0).map(round).into(),
            })
        })?;
    }
    for (name, log) in LOGARITHMS {
        sql.create_scalar_function(name, 1, PURE, move |call| {
            Ok(number(call, 0).filter(|&x| x > 0.0).map(log))
        })?;
    }
    for (name, function) in UNARY {
        sql.create_scalar_function(name, 1, PURE, move |call| Ok(number(call, 0).map(function)))?;
    }
    for (name, function) in BINARY {
        sql.create_scalar_function(name, 2, PURE, move |call| {
            Ok(number(call, 0).zip(number(call, 1)).map(|(a, b)| function(a, b)))
        })?;
    }
    sql.create_scalar_function("pi", 0, PURE, |_| Ok(PI))
}

fn number(call: &Context, at: usize) -> Option<f64> {
    match call.get_raw(at) {
        ValueRef::Integer(n) => Some(n as f64),
        ValueRef::Real(x) => Some(x),
        other => other.as_str().ok()?.trim().parse().ok().filter(|x: &f64| x.is_finite()),
    }
}
