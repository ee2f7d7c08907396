//! Dates: `struct_time`, and the functions that go between it, timestamps and text.

use std::fmt::Write;

use chrono::format::{Item, StrftimeItems};
use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, TimeDelta, Timelike};

use super::seconds;
use crate::library::system::named_tuple::{self, fields};
use crate::library::text::arguments::str_argument;
use crate::runtime::{Args, Error, Native, NativeClass, Param, Result, Value, Vm};

const SECONDS: &[Param] = &[Param::optional("seconds")];
const ASCTIME: &str = "%a %b %e %H:%M:%S %-Y";

pub const FUNCTIONS: &[Native] = &[
    Native::function("gmtime", SECONDS, |vm, args| {
        let date = date_at(timestamp(vm, args.given(0))?)?;
        Ok(struct_time(vm, date, false))
    }),
    Native::function("localtime", SECONDS, local_time),
    Native::function("mktime", &[Param::required("tuple")], make_time),
    Native::function("ctime", SECONDS, |vm, args| {
        let date = timestamp(vm, args.given(0)).and_then(|at| local_date(vm, at))?;
        written(vm, date, ASCTIME)
    }),
    Native::function("asctime", &[Param::optional("tuple")], |vm, args| {
        date_or_now(vm, args.get(0), "asctime").and_then(|date| written(vm, date, ASCTIME))
    }),
    Native::function(
        "strftime",
        &[Param::required("format"), Param::optional("tuple")],
        |vm, args| {
            let format = vm.str(str_argument(vm, args[0], "strftime() argument 1")?).to_owned();
            date_or_now(vm, args.get(1), "strftime").and_then(|date| written(vm, date, &format))
        },
    ),
];

pub static STRUCT_TIME: NativeClass = NativeClass {
    constructor: Some(Native::function(
        "struct_time",
        &[Param::required("sequence")],
        |vm, args| match vm.collect(args[0])? {
            items if items.len() == 9 => Ok(named_tuple::new(vm, &STRUCT_TIME, &items)),
            items => Err(Error::type_error(format!(
                "time.struct_time() takes a 9-sequence ({}-sequence given)",
                items.len()
            ))),
        },
    )),
    properties: fields![0 tm_year, 1 tm_mon, 2 tm_mday, 3 tm_hour, 4 tm_min, 5 tm_sec, 6 tm_wday, 7 tm_yday, 8 tm_isdst],
    absent: &["tm_gmtoff", "tm_zone"],
    ..named_tuple::class("time", "struct_time")
};

/// The present one if none is given.
fn timestamp(vm: &mut Vm, given: Option<Value>) -> Result<i64> {
    match given {
        Some(value) => Ok(seconds(vm, value)?.floor() as i64),
        None => Ok(vm.host().now().as_secs_f64() as i64),
    }
}

fn date_at(timestamp: i64) -> Result<NaiveDateTime> {
    DateTime::from_timestamp(timestamp, 0)
        .map(|date| date.naive_utc())
        .ok_or_else(super::out_of_range)
}

fn local_date(vm: &mut Vm, timestamp: i64) -> Result<NaiveDateTime> {
    date_at(timestamp)?;
    date_at(timestamp + i64::from(vm.host().utc_offset(timestamp)))
}

fn local_time(vm: &mut Vm, args: &Args) -> Result {
    const HALF_YEAR: i64 = 182 * 24 * 3600;
    let now = timestamp(vm, args.given(0))?;
    let date = local_date(vm, now)?;
    // Summer time is what puts the clocks ahead of January's or, in the south, of July's.
    let january = now - i64::from(date.ordinal0()) * 24 * 3600;
    let [offset, winter, summer] =
        [now, january, january + HALF_YEAR].map(|at| vm.host().utc_offset(at));
    Ok(struct_time(vm, date, offset > winter.min(summer)))
}

fn struct_time(vm: &mut Vm, date: NaiveDateTime, is_summer_time: bool) -> Value {
    let weekday = date.weekday().num_days_from_monday();
    let rest = [
        date.month(),
        date.day(),
        date.hour(),
        date.minute(),
        date.second(),
        weekday,
        date.ordinal(),
        is_summer_time.into(),
    ];
    let items: Vec<Value> =
        std::iter::once(date.year().into()).chain(rest.map(i64::from)).map(Value::Int).collect();
    named_tuple::new(vm, &STRUCT_TIME, &items)
}

/// The date in the first six items of a tuple. As in C, the 32nd of January is the 1st of February.
fn read_date(vm: &mut Vm, tuple: Value, function: &str) -> Result<NaiveDateTime> {
    let Value::Tuple(id) = vm.unwrapped(tuple) else {
        return Err(Error::type_error("Tuple or struct_time argument required"));
    };
    let Ok(items) = <[Value; 9]>::try_from(&vm[id][..]) else {
        return Err(Error::type_error(format!("{function}(): illegal time tuple argument")));
    };
    let mut fields = [0; 6];
    for (field, item) in fields.iter_mut().zip(items) {
        *field = i64::from(i32::try_from(vm.expect_int(item)?).map_err(|_| super::out_of_range())?);
    }
    let [year, month, day, hour, minute, second] = fields;
    let months = 12 * year + month - 1;
    let first = months
        .div_euclid(12)
        .try_into()
        .ok()
        .and_then(|year| NaiveDate::from_ymd_opt(year, months.rem_euclid(12) as u32 + 1, 1));
    let since_first = TimeDelta::seconds((((day - 1) * 24 + hour) * 60 + minute) * 60 + second);
    first
        .and_then(|first| NaiveDateTime::from(first).checked_add_signed(since_first))
        .ok_or_else(super::out_of_range)
}

fn date_or_now(vm: &mut Vm, tuple: Option<Value>, function: &str) -> Result<NaiveDateTime> {
    match tuple {
        Some(tuple) => read_date(vm, tuple, function),
        None => timestamp(vm, None).and_then(|now| local_date(vm, now)),
    }
}

fn make_time(vm: &mut Vm, args: &Args) -> Result {
    let local = read_date(vm, args[0], "mktime")?.and_utc().timestamp();
    // The offset depends on the instant sought, of which the first try gives a close idea.
    let instant = (0..2).fold(local, |instant, _| local - i64::from(vm.host().utc_offset(instant)));
    Ok((instant as f64).into())
}

fn written(vm: &mut Vm, date: NaiveDateTime, format: &str) -> Result {
    vm.check_room(16 * format.len())?;
    let items = StrftimeItems::new_lenient(format).filter(|item| *item != Item::Error);
    let mut text = String::new();
    write!(text, "{}", date.format_with_items(items))
        .map_err(|_| Error::unsupported("le fuseau horaire (%z, %Z) dans strftime"))?;
    Ok(vm.new_string(text))
}
