//! `Row`: a row whose values are also found by the names of their columns.

use super::cursor::Cursor;
use crate::runtime::{
    Args, Error, Heap, Native, NativeClass, Param, Result, Slice, State, Tracer, Value, Vm,
};

const OTHER: &[Param] = &[Param::required("other")];

pub static ROW: NativeClass = NativeClass {
    module: "sqlite3",
    constructor: Some(Native::function(
        "Row",
        &[Param::required("cursor"), Param::required("data")],
        new,
    )),
    methods: &[&[
        Native::method("keys", &[], |vm, args| {
            let names = column_names(vm, vm.expect_state::<Row>(args[0])?.description).collect();
            Ok(vm.new_list(names))
        })
        .doc("Renvoie la liste des noms des colonnes.", ""),
        Native::method("__getitem__", &[Param::required("key")], item),
        Native::method("__len__", &[], |vm, args| {
            vm.len(vm.expect_state::<Row>(args[0])?.values).map(Value::from)
        }),
        Native::method("__iter__", &[], |vm, args| {
            vm.iter(vm.expect_state::<Row>(args[0])?.values)
        }),
        Native::method("__hash__", &[], |vm, args| {
            let &Row { description, values } = vm.expect_state(args[0])?;
            Ok((vm.hash(description)? ^ vm.hash(values)?).into())
        }),
        Native::method("__eq__", OTHER, |vm, args| {
            let this = *vm.expect_state::<Row>(args[0])?;
            let Some(&other) = vm.state::<Row>(args[1]) else { return Ok(Value::NotImplemented) };
            let has_same_columns = vm.equal(this.description, other.description)?;
            Ok((has_same_columns && vm.equal(this.values, other.values)?).into())
        }),
    ]],
    ..NativeClass::new("Row")
};

#[derive(Clone, Copy)]
struct Row {
    description: Value,
    values: Value,
}

impl State for Row {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&[self.description, self.values]);
    }
}

fn new(vm: &mut Vm, args: &Args) -> Result {
    let wrong = |position, expected, value| {
        let given = vm.type_name(value);
        Error::type_error(format!("Row() argument {position} must be {expected}, not {given}"))
    };
    let cursor = vm.state::<Cursor>(args[0]).ok_or_else(|| wrong(1, "sqlite3.Cursor", args[0]))?;
    let values @ Value::Tuple(_) = vm.unwrapped(args[1]) else {
        return Err(wrong(2, "tuple", args[1]));
    };
    let row = Row { description: cursor.description, values };
    Ok(vm.new_object(&ROW, row))
}

/// Those of a cursor's `description`.
pub fn column_names(heap: &Heap, description: Value) -> impl Iterator<Item = Value> {
    let columns = heap.items(description).unwrap_or_default().iter();
    columns.filter_map(|&column| heap.items(column)?.first().copied())
}

fn item(vm: &mut Vm, args: &Args) -> Result {
    let &Row { description, values } = vm.expect_state(args[0])?;
    let mut index = args[1];
    if let Some(key) = vm.as_str(index) {
        let names = || column_names(vm, description).filter_map(|name| vm.as_str(name));
        let position = names().position(|name| name.eq_ignore_ascii_case(key));
        index = position.map(Value::from).ok_or_else(|| {
            let names = names().collect::<Vec<_>>().join(", ");
            Error::index("No item with that key")
                .with_hint(format!("les colonnes de cette ligne : {names}."))
        })?;
    } else if vm.state::<Slice>(index).is_none() && vm.try_index(index)?.is_none() {
        return Err(Error::index("Index must be int or string"));
    }
    vm.get_item(values, index)
}
