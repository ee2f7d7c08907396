//! `str.maketrans` and `str.translate`.

use crate::library::text::arguments::str_argument;
use crate::library::text::{character, code_point};
use crate::runtime::{Args, ClassId, Dict, Error, Id, Native, Param, Result, Value, Vm};

pub const METHODS: &[Native] = &[
    Native::function(
        "maketrans",
        &[Param::required("x"), Param::optional("y"), Param::optional("z")],
        make_table,
    ),
    Native::method("translate", &[Param::required("table")], translate),
];

fn code(c: char) -> Value {
    Value::Int(u32::from(c).into())
}

fn make_table(vm: &mut Vm, args: &Args) -> Result {
    let table = vm.new_dict(Dict::default());
    match (args[0], args.get(1)) {
        (_, Some(to)) => pair_characters(vm, table, args[0], to, args.get(2))?,
        (Value::Dict(given), None) => copy_entries(vm, table, given)?,
        _ => {
            return Err(Error::type_error(
                "if you give only one argument to maketrans it must be a dict",
            ));
        }
    }
    Ok(Value::Dict(table))
}

fn pair_characters(
    vm: &mut Vm,
    table: Id<Dict>,
    from: Value,
    to: Value,
    deleted: Option<Value>,
) -> Result<()> {
    let to = str_argument(vm, to, "maketrans() argument 2")?;
    let deleted =
        deleted.map(|deleted| str_argument(vm, deleted, "maketrans() argument 3")).transpose()?;
    let from = vm.expect_str(from).map_err(|_| {
        Error::type_error("first maketrans argument must be a string if there is a second argument")
    })?;
    if vm[from].chars() != vm[to].chars() {
        return Err(Error::value("the first two maketrans arguments must have equal length"));
    }
    for (keys, values) in [(from, Some(to))].into_iter().chain(deleted.map(|keys| (keys, None))) {
        for index in 0..vm[keys].chars() {
            let code_in = |text| vm.char_at(text, index).map_or(Value::None, code);
            vm.dict_set(table, code_in(keys), values.map_or(Value::None, code_in))?;
            vm.tick()?;
        }
    }
    Ok(())
}

fn copy_entries(vm: &mut Vm, table: Id<Dict>, given: Id<Dict>) -> Result<()> {
    let mut position = 0;
    while let Some((key, value, next)) = vm[given].entry_from(position) {
        let key = match vm.unwrapped(key) {
            Value::Str(_) => code_point(vm, key).ok_or_else(|| {
                Error::value("string keys in translate table must be of length 1")
            })?,
            integer if vm.is_instance(integer, ClassId::INT) => integer,
            _ => {
                return Err(Error::type_error(
                    "keys in translate table must be strings or integers",
                ));
            }
        };
        vm.dict_set(table, key, value)?;
        position = next;
    }
    Ok(())
}

fn translate(vm: &mut Vm, args: &Args) -> Result {
    let (id, mark) = (vm.expect_str(args[0])?, vm.pin_mark());
    let (mut result, mut done) = (String::with_capacity(vm.str(id).len()), 0);
    while let Some(c) = vm.str(id)[done..].chars().next() {
        done += c.len_utf8();
        match replacement(vm, args[1], c)?.map(|found| vm.unwrapped(found)) {
            None => result.push(c),
            Some(Value::None) => {}
            Some(text @ Value::Str(_)) => vm.push_text(&mut result, text)?,
            Some(code) if vm.is_instance(code, ClassId::INT) => {
                result.push(
                    character(code)?.ok_or_else(|| {
                        Error::value("character mapping must be in range(0x110000)")
                    })?,
                );
            }
            Some(_) => {
                return Err(Error::type_error(
                    "character mapping must return integer, None or str",
                ));
            }
        }
        vm.release(mark, &[]);
        vm.check_room(result.len())?;
        vm.tick()?;
    }
    Ok(vm.new_string(result))
}

fn replacement(vm: &mut Vm, table: Value, c: char) -> Result<Option<Value>> {
    if let Value::Dict(table) = table {
        return vm.dict_get(table, code(c));
    }
    let found = vm.get_item(table, code(c));
    vm.unless_raised(found, ClassId::LOOKUP_ERROR)
}
