//! What the Python layers hand to Rust.

use crate::draw::canvas::{Colour, Point, point};
use crate::runtime::{Error, Native, Param, Result, Value, Vm};

/// The parameters of a native that only a Python layer calls.
macro_rules! params {
    ($($name:ident)*) => { &[$(Param::required(stringify!($name))),*] };
}
pub(super) use params;

pub static SHARED: &[Native] = &[
    // Gives the calling module a variable.
    Native::function("_define", params!(name value), |vm, args| {
        let (module, name) = (vm.calling_module(), text(vm, args[0])?.to_owned());
        vm.set_global(module, &name, args[1]);
        Ok(Value::None)
    }),
    Native::function("_refuse", params!(what), |vm, args| {
        Err(Error::unsupported(&vm.text_of(args[0])?))
    }),
    Native::function("_fail", params!(kind message hint), |vm, args| {
        let Value::Class(class) = args[0] else { return Err(vm.wrong_type("type", args[0])) };
        Err(Error::new(class, text(vm, args[1])?).with_hint(text(vm, args[2])?))
    }),
    // Its four channels, or `None` if the text names no colour.
    Native::function("_parse_colour", params!(text), |vm, args| {
        let channels = Colour::parse(text(vm, args[0])?).map(Colour::channels);
        let channels = channels.map(|it| it.map(|channel| Value::Int(channel.into())));
        Ok(channels.map_or(Value::None, |it| vm.new_tuple(&it)))
    }),
];

pub fn text(vm: &Vm, value: Value) -> Result<&str> {
    vm.as_str(value).ok_or_else(|| vm.wrong_type("str", value))
}

/// Each item of an iterable, as `read` sees it.
pub fn each<T>(
    vm: &mut Vm,
    iterable: Value,
    mut read: impl FnMut(&mut Vm, Value) -> Result<T>,
) -> Result<Vec<T>> {
    let mut items = Vec::new();
    vm.for_each(iterable, |vm, item| {
        items.push(read(vm, item)?);
        vm.check_room(size_of_val(&*items))
    })?;
    Ok(items)
}

pub fn items<const N: usize>(vm: &mut Vm, iterable: Value) -> Result<[Value; N]> {
    let wrong = |items: Vec<_>| Error::value(format!("expected {N} values, got {}", items.len()));
    vm.collect(iterable)?.try_into().map_err(wrong)
}

pub fn floats<const N: usize>(vm: &mut Vm, iterable: Value) -> Result<[f64; N]> {
    let mut floats = [0.0; N];
    for (float, item) in floats.iter_mut().zip(items::<N>(vm, iterable)?) {
        *float = finite(vm, item)?;
    }
    Ok(floats)
}

pub fn finite(vm: &mut Vm, value: Value) -> Result<f64> {
    vm.expect_float(value).and_then(checked)
}

pub fn checked(number: f64) -> Result<f64> {
    match number {
        _ if number.is_nan() => Err(Error::value("cannot convert float NaN to integer")),
        _ if number.is_infinite() => {
            Err(Error::overflow("cannot convert float infinity to integer"))
        }
        _ => Ok(number),
    }
}

pub fn pair(vm: &mut Vm, value: Value) -> Result<Point> {
    floats(vm, value).map(|[x, y]| point(x, y))
}

pub fn pair_value(vm: &mut Vm, Point { x, y }: Point) -> Value {
    vm.new_tuple(&[x.into(), y.into()])
}
