//! Looking for bytes among bytes.

use memchr::memmem;

use super::copy_of;
use crate::library::by_position;
use crate::library::containers::from_either_end;
use crate::runtime::{Args, Error, Native, Param, Result, Value, Vm};

const SOUGHT: &[Param] =
    &[Param::required("sub"), Param::optional("start"), Param::optional("end")];

type Search = fn(&[u8], &[u8]) -> Option<usize>;
type Test = fn(&[u8], &[u8]) -> bool;

pub const METHODS: [Native; 7] = by_position([
    Native::method("find", SOUGHT, |vm, args| {
        Ok(find(vm, args, memmem::find)?.unwrap_or(Value::Int(-1)))
    }),
    Native::method("rfind", SOUGHT, |vm, args| {
        Ok(find(vm, args, memmem::rfind)?.unwrap_or(Value::Int(-1)))
    }),
    Native::method("index", SOUGHT, |vm, args| find(vm, args, memmem::find)?.ok_or_else(not_found)),
    Native::method("rindex", SOUGHT, |vm, args| {
        find(vm, args, memmem::rfind)?.ok_or_else(not_found)
    }),
    Native::method("count", SOUGHT, |vm, args| {
        let part = sought(vm, args[1])?;
        let count =
            window(vm, args)?.map_or(0, |(_, bytes)| memmem::find_iter(bytes, &part).count());
        Ok(count.into())
    }),
    Native::method("startswith", SOUGHT, |vm, args| {
        has_affix(vm, args, "startswith", <[u8]>::starts_with)
    }),
    Native::method("endswith", SOUGHT, |vm, args| {
        has_affix(vm, args, "endswith", <[u8]>::ends_with)
    }),
]);

fn not_found() -> Error {
    Error::value("subsection not found")
}

fn sought(vm: &mut Vm, value: Value) -> Result<Vec<u8>> {
    if vm.bytes_of(value).is_some() {
        return copy_of(vm, value);
    }
    let Some(byte) = vm.try_index(value)? else {
        let given = vm.type_name(value);
        return Err(Error::type_error(format!(
            "argument should be integer or bytes-like object, not '{given}'"
        )));
    };
    Ok(vec![vm.expect_byte(byte)?])
}

/// The bytes between `start` and `end`, and where they start; `None` if the bounds have crossed.
fn window<'a>(vm: &'a mut Vm, args: &Args) -> Result<Option<(usize, &'a [u8])>> {
    let start = args.given(2).map_or(Ok(0), |start| vm.slice_bound(start))?;
    let end = args.given(3).map_or(Ok(i64::MAX), |end| vm.slice_bound(end))?;
    let length = vm.expect_bytes(args[0])?.len();
    let (start, end) = (from_either_end(start, length), from_either_end(end, length).min(length));
    vm.spend(end.saturating_sub(start) / 16)?;
    Ok(vm.expect_bytes(args[0])?.get(start..end).map(|bytes| (start, bytes)))
}

fn find(vm: &mut Vm, args: &Args, search: Search) -> Result<Option<Value>> {
    let part = sought(vm, args[1])?;
    Ok(window(vm, args)?.and_then(|(start, bytes)| Some((start + search(bytes, &part)?).into())))
}

fn has_affix(vm: &mut Vm, args: &Args, name: &str, test: Test) -> Result {
    let affixes = match vm.unwrapped(args[1]) {
        tuple @ Value::Tuple(_) => tuple,
        one if vm.bytes_of(one).is_some() => vm.new_tuple(&[one]),
        _ => {
            let given = vm.type_name(args[1]);
            return Err(Error::type_error(format!(
                "{name} first arg must be bytes or a tuple of bytes, not {given}"
            )));
        }
    };
    let fits = |vm: &mut Vm, affix| {
        let affix = copy_of(vm, affix)?;
        Ok(window(vm, args)?.is_some_and(|(_, bytes)| test(bytes, &affix)))
    };
    vm.any(affixes, fits).map(Value::from)
}
