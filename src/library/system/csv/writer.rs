//! `csv.writer` and `csv.DictWriter`.

use std::rc::Rc;

use super::dialect::{Dialect, Kind};
use super::{column_names, csv_error, options};
use crate::runtime::{
    Args, BinaryOp, Error, Native, NativeClass, Param, Property, Result, State, Tracer, Value, Vm,
};

static WRITER: NativeClass = NativeClass {
    module: "_csv",
    methods: &[&[
        Native::method("writerow", &[Param::required("row")], |vm, args| {
            write_row(vm, args[0], args[1])
        }),
        WRITE_ROWS,
    ]],
    absent: &["dialect"],
    ..NativeClass::new("writer")
};

pub static DICT_WRITER: NativeClass = NativeClass {
    module: "csv",
    constructor: Some(
        Native::function(
            "DictWriter",
            &[
                Param::required("f"),
                Param::required("fieldnames"),
                Param::optional("restval"),
                Param::optional("extrasaction"),
                Param::rest("dialect"),
                Param::keywords("fmtparams"),
            ],
            open_dicts,
        )
        .by_name(),
    ),
    methods: &[&[
        Native::method("writerow", &[Param::required("rowdict")], write_dict),
        WRITE_ROWS,
        Native::method("writeheader", &[], |vm, args| {
            let DictWriter { writer, names, .. } = *vm.expect_state(args[0])?;
            write_row(vm, writer, names)
        }),
    ]],
    properties: &[
        Property::new("fieldnames", |vm, dicts| Ok(vm.expect_state::<DictWriter>(dicts)?.names)),
        Property::new("writer", |vm, dicts| Ok(vm.expect_state::<DictWriter>(dicts)?.writer)),
    ],
    absent: &["extrasaction", "restval"],
    ..NativeClass::new("DictWriter")
};

const WRITE_ROWS: Native = Native::method("writerows", &[Param::required("rows")], |vm, args| {
    vm.for_each(args[1], |vm, row| vm.call_method(args[0], "writerow", &[row]).map(drop))?;
    Ok(Value::None)
});

struct Writer {
    /// The file's method.
    write: Value,
    dialect: Rc<Dialect>,
}

impl State for Writer {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.write);
    }
}

#[derive(Clone, Copy)]
struct DictWriter {
    writer: Value,
    names: Value,
    /// What is written for a name that a row lacks.
    filler: Value,
    ignores_extra_keys: bool,
}

impl State for DictWriter {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&[self.writer, self.names, self.filler]);
    }
}

pub fn open(vm: &mut Vm, args: &Args) -> Result {
    let write = vm.find_attr(args[0], "write")?.filter(|&write| vm.is_callable(write));
    let write =
        write.ok_or_else(|| Error::type_error("argument 1 must have a \"write\" method"))?;
    let dialect = options::dialect(vm, args)?.into();
    Ok(vm.new_object(&WRITER, Writer { write, dialect }))
}

fn write_row(vm: &mut Vm, writer: Value, row: Value) -> Result {
    let state = vm.expect_state::<Writer>(writer)?;
    let (write, dialect) = (state.write, Rc::clone(&state.dialect));
    if !vm.is_iterable(row) {
        return Err(csv_error(vm, format!("iterable expected, not {}", vm.type_name(row))));
    }
    let (fields, mut record) = (vm.collect(row)?, String::new());
    for (index, &field) in fields.iter().enumerate() {
        let kind = kind(vm, field);
        let text = if kind == Kind::Null { String::new() } else { vm.text_of(field)? };
        vm.check_room(record.len() + 2 * text.len())?;
        record.extend((index > 0).then_some(dialect.delimiter));
        dialect
            .write_field(&mut record, &text, kind, fields.len() == 1)
            .map_err(|error| csv_error(vm, error))?;
    }
    let line = vm.new_string(record + &dialect.line_end);
    vm.call(write, &[line])
}

fn kind(vm: &Vm, field: Value) -> Kind {
    match field {
        Value::None => Kind::Null,
        _ if vm.as_str(field).is_some() => Kind::Text,
        _ if vm.as_number(field).is_some() => Kind::Number,
        _ => Kind::Other,
    }
}

fn open_dicts(vm: &mut Vm, args: &Args) -> Result {
    let ignores_extra_keys = match args
        .get(3)
        .map(|action| vm.text_of(action))
        .transpose()?
        .map(|action| action.to_lowercase())
        .as_deref()
    {
        None | Some("raise") => false,
        Some("ignore") => true,
        Some(action) => {
            return Err(Error::value(format!(
                "extrasaction ({action}) must be 'raise' or 'ignore'"
            )));
        }
    };
    let filler = args.get(2).unwrap_or_else(|| vm.new_str(""));
    let dicts = DictWriter {
        names: column_names(vm, args[1])?,
        writer: open(vm, args)?,
        filler,
        ignores_extra_keys,
    };
    Ok(vm.new_object(&DICT_WRITER, dicts))
}

fn write_dict(vm: &mut Vm, args: &Args) -> Result {
    let DictWriter { writer, names, filler, ignores_extra_keys } = *vm.expect_state(args[0])?;
    if !ignores_extra_keys {
        refuse_extra_keys(vm, args[1], names)?;
    }
    let row = vm.empty_list();
    vm.for_each(names, |vm, name| {
        vm.call_method(args[1], "get", &[name, filler]).map(|field| vm.push(row, field))
    })?;
    write_row(vm, writer, Value::List(row))
}

fn refuse_extra_keys(vm: &mut Vm, dict: Value, names: Value) -> Result<()> {
    let keys = vm.call_method(dict, "keys", &[])?;
    let extra = vm.binary(BinaryOp::Sub, keys, names)?;
    let extra =
        vm.collect(extra)?.into_iter().map(|key| vm.repr(key)).collect::<Result<Vec<_>>>()?;
    if extra.is_empty() {
        Ok(())
    } else {
        Err(Error::value(format!("dict contains fields not in fieldnames: {}", extra.join(", "))))
    }
}
