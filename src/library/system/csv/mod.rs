//! The module `csv`.

mod dialect;
mod options;
mod reader;
mod record;
mod writer;

use crate::runtime::{
    Args, ClassId, Constant, Error, Lineage, Native, NativeClass, NativeModule, Param, Result,
    State, Tracer, Value, Vm,
};
use dialect::Quoting;

pub static CSV: NativeModule = NativeModule {
    functions: &[&[
        Native::function(
            "reader",
            &[Param::required("csvfile"), Param::rest("dialect"), Param::keywords("fmtparams")],
            reader::open,
        ),
        Native::function(
            "writer",
            &[Param::required("csvfile"), Param::rest("dialect"), Param::keywords("fmtparams")],
            writer::open,
        ),
        Native::function("field_size_limit", &[Param::optional("new_limit")], field_size_limit),
    ]],
    classes: &[&ERROR, &reader::DICT_READER, &writer::DICT_WRITER],
    constants: &[
        Constant::new("QUOTE_MINIMAL", |_| quoting(Quoting::Minimal)),
        Constant::new("QUOTE_ALL", |_| quoting(Quoting::All)),
        Constant::new("QUOTE_NONNUMERIC", |_| quoting(Quoting::NonNumeric)),
        Constant::new("QUOTE_NONE", |_| quoting(Quoting::None)),
        Constant::new("QUOTE_STRINGS", |_| quoting(Quoting::Strings)),
        Constant::new("QUOTE_NOTNULL", |_| quoting(Quoting::NotNull)),
    ],
    absent: &[
        "Dialect",
        "Sniffer",
        "excel",
        "excel_tab",
        "get_dialect",
        "list_dialects",
        "register_dialect",
        "unix_dialect",
        "unregister_dialect",
    ],
    ..NativeModule::new("csv")
};

static ERROR: NativeClass = NativeClass {
    module: "_csv",
    lineage: Lineage::Extends(ClassId::EXCEPTION),
    ..NativeClass::new("Error")
};

fn csv_error(vm: &mut Vm, message: impl ToString) -> Error {
    Error::new(vm.class(&ERROR), message.to_string())
}

fn quoting(quoting: Quoting) -> Result {
    Ok(Value::Int(quoting as i64))
}

/// The most characters in a field, so that a stray quote does not swallow a whole file.
struct FieldLimit(i64);

impl Default for FieldLimit {
    fn default() -> Self {
        Self(128 << 10)
    }
}

impl State for FieldLimit {
    fn trace(&self, _: &mut Tracer) {}
}

fn field_size_limit(vm: &mut Vm, args: &Args) -> Result {
    let limit = vm.shared::<FieldLimit>();
    let former = limit.0;
    match args.get(0) {
        Some(Value::Int(new)) => limit.0 = new,
        Some(_) => return Err(Error::type_error("limit must be an integer")),
        None => {}
    }
    Ok(former.into())
}

/// Column names given as an iterator are kept in a list, since every row needs them.
fn column_names(vm: &mut Vm, names: Value) -> Result {
    if vm.is_iterator(names) { vm.collect_list(names).map(Value::List) } else { Ok(names) }
}
