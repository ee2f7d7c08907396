//! Python's values as SQL's, and back.

use rusqlite::Statement;
use rusqlite::types::ValueRef;

use super::error::{self, Kind};
use super::{hints, member};
use crate::runtime::{ClassId, Error, Heap, Number, Result, Value, Vm};

/// `None` if SQL has no such value.
pub fn to_sql(heap: &Heap, value: Value) -> Result<Option<ValueRef<'_>>> {
    Ok(match heap.as_number(value) {
        Some(Number::Int(n)) => Some(ValueRef::Integer(n)),
        Some(Number::Float(x)) => Some(ValueRef::Real(x)),
        Some(Number::Big(_)) => {
            return Err(Error::overflow("Python int too large to convert to SQLite INTEGER"));
        }
        None if value.is_none() => Some(ValueRef::Null),
        None => heap.as_str(value).map(Into::into).or(heap.bytes_of(value).map(ValueRef::Blob)),
    })
}

pub fn to_python(vm: &mut Vm, datum: ValueRef) -> Result {
    Ok(match datum {
        ValueRef::Null => Value::None,
        ValueRef::Integer(n) => n.into(),
        ValueRef::Real(x) => x.into(),
        ValueRef::Text(bytes) => {
            vm.check_room(bytes.len())?;
            vm.new_str(&String::from_utf8_lossy(bytes))
        }
        ValueRef::Blob(bytes) => {
            vm.check_room(bytes.len())?;
            vm.new_bytes(bytes.to_vec())
        }
    })
}

/// Gives each `?` or `:name` of the statement its value.
pub fn bind(vm: &mut Vm, statement: &mut Statement, parameters: Value) -> Result<()> {
    let count = statement.parameter_count();
    let is_named = vm.is_instance(parameters, ClassId::DICT);
    if !is_named {
        check_count(vm, parameters, count)?;
    }
    for position in 1..=count {
        let mut value = if is_named {
            named(vm, parameters, position, statement.parameter_name(position))?
        } else {
            vm.get_item(parameters, (position - 1).into())?
        };
        if !matches!(value, Value::None | Value::Int(_) | Value::Float(_) | Value::Str(_)) {
            let adapt = member(vm, "_adapted")?;
            value = vm.call(adapt, &[value])?;
        }
        let Some(datum) = to_sql(vm, value)? else {
            let kind = vm.type_name(value);
            let message =
                format!("Error binding parameter {position}: type '{kind}' is not supported");
            let hint = hints::unsupported_value(vm, value);
            return Err(Kind::Programming.error(vm, message).with_hint(hint));
        };
        statement.raw_bind_parameter(position, datum).map_err(|flaw| error::of(vm, flaw))?;
    }
    Ok(())
}

fn check_count(vm: &mut Vm, parameters: Value, expected: usize) -> Result<()> {
    let is_sequence = vm.plain_len(parameters).is_some()
        && !matches!(parameters, Value::Set(_) | Value::FrozenSet(_));
    if !is_sequence && vm.lookup(vm.class_of(parameters), "__getitem__").is_none() {
        let error = Kind::Programming.error(vm, "parameters are of unsupported type");
        return Err(error.with_hint(hints::LONE_VALUE));
    }
    let given = vm.len(parameters)?;
    if given == expected {
        return Ok(());
    }
    let hint = hints::wrong_count(vm, parameters, expected);
    let message = format!(
        "Incorrect number of bindings supplied. \
         The current statement uses {expected}, and there are {given} supplied."
    );
    Err(Kind::Programming.error(vm, message).with_hint(hint))
}

fn named(vm: &mut Vm, parameters: Value, position: usize, placeholder: Option<&str>) -> Result {
    let Some(name) = placeholder.and_then(|placeholder| placeholder.get(1..)) else {
        let message = format!(
            "Binding {position} has no name, \
             but you supplied a dictionary (which has only names)."
        );
        let hint = "avec un dictionnaire, la requête nomme ses valeurs : « :nom » et non « ? ».";
        return Err(Kind::Programming.error(vm, message).with_hint(hint));
    };
    let key = vm.new_str(name);
    let found = vm.get_item(parameters, key);
    vm.unless_raised(found, ClassId::LOOKUP_ERROR)?.ok_or_else(|| {
        let message = format!("You did not supply a value for binding parameter :{name}.");
        Kind::Programming.error(vm, message)
    })
}
