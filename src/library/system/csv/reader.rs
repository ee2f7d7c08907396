//! `csv.reader` and `csv.DictReader`.

use std::rc::Rc;

use super::dialect::Dialect;
use super::record::{Field, Record};
use super::{FieldLimit, column_names, csv_error, options};
use crate::library::iteration::ITERATOR_METHODS;
use crate::library::numbers::to_float;
use crate::runtime::{
    Args, Dict, Id, List, Native, NativeClass, Param, Property, Result, State, Tracer, Value, Vm,
};

static READER: NativeClass = NativeClass {
    module: "_csv",
    methods: &[&ITERATOR_METHODS],
    properties: &[Property::new("line_num", line_number)],
    next: Some(|vm, reader| Ok(next_row(vm, reader)?.map(Value::List))),
    absent: &["dialect"],
    ..NativeClass::new("reader")
};

pub static DICT_READER: NativeClass = NativeClass {
    module: "csv",
    constructor: Some(
        Native::function(
            "DictReader",
            &[
                Param::required("f"),
                Param::optional("fieldnames"),
                Param::optional("restkey"),
                Param::optional("restval"),
                Param::rest("dialect"),
                Param::keywords("fmtparams"),
            ],
            open_dicts,
        )
        .by_name(),
    ),
    methods: &[&ITERATOR_METHODS],
    properties: &[
        Property::new("fieldnames", header).setter(set_header),
        Property::new("reader", |vm, dicts| Ok(vm.expect_state::<DictReader>(dicts)?.reader)),
        Property::new("line_num", |vm, dicts| {
            line_number(vm, vm.expect_state::<DictReader>(dicts)?.reader)
        }),
    ],
    next: Some(next_dict),
    absent: &["dialect", "restkey", "restval"],
    ..NativeClass::new("DictReader")
};

struct Reader {
    lines: Value,
    lines_read: usize,
    dialect: Rc<Dialect>,
}

impl State for Reader {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.lines);
    }
}

#[derive(Clone, Copy)]
struct DictReader {
    reader: Value,
    /// `None` until the first row gives them.
    names: Value,
    /// Under which the fields beyond the last name are listed.
    extra_key: Value,
    /// What a name without a field gets.
    filler: Value,
}

impl State for DictReader {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&[self.reader, self.names, self.extra_key, self.filler]);
    }
}

pub fn open(vm: &mut Vm, args: &Args) -> Result {
    let reader = Reader {
        lines: vm.iter(args[0])?,
        lines_read: 0,
        dialect: options::dialect(vm, args)?.into(),
    };
    Ok(vm.new_object(&READER, reader))
}

fn line_number(vm: &mut Vm, reader: Value) -> Result {
    Ok(vm.expect_state::<Reader>(reader)?.lines_read.into())
}

fn next_row(vm: &mut Vm, reader: Value) -> Result<Option<Id<List>>> {
    let state = vm.expect_state::<Reader>(reader)?;
    let (lines, dialect) = (state.lines, Rc::clone(&state.dialect));
    let mut record = Record::new(&dialect, vm.shared::<FieldLimit>().0);
    let (mark, mut length) = (vm.pin_mark(), 0_usize);
    let is_record = loop {
        let Some(line) = vm.next(lines)? else { break record.finish() };
        let Ok(text) = vm.expect_str(line) else {
            let found = vm.type_name(line).to_owned();
            return Err(csv_error(
                vm,
                format!(
                    "iterator should return strings, not {found} (the file should be opened in text mode)"
                ),
            ));
        };
        vm.expect_state_mut::<Reader>(reader)?.lines_read += 1;
        // At worst, each character is a delimiter.
        length += vm[text].chars();
        vm.check_room(length.saturating_mul(size_of::<Field>()))?;
        match record.read_line(vm.str(text)) {
            Ok(false) => vm.release(mark, &[]),
            outcome => break outcome,
        }
    };
    is_record.map_err(|error| csv_error(vm, error))?.then(|| row(vm, &dialect, &record)).transpose()
}

fn row(vm: &mut Vm, dialect: &Dialect, record: &Record) -> Result<Id<List>> {
    let row = vm.empty_list();
    for (text, quoted) in record.fields() {
        let string = vm.new_str(text);
        let item = match (quoted, text.is_empty()) {
            (false, true) if dialect.quoting.has_null() => Value::None,
            (false, false) if dialect.quoting.has_numbers() => to_float(vm, string)?.into(),
            _ => string,
        };
        vm.push(row, item);
        vm.tick()?;
    }
    Ok(row)
}

fn open_dicts(vm: &mut Vm, args: &Args) -> Result {
    let [names, extra_key, filler] = [1, 2, 3].map(|index| args.get(index).unwrap_or(Value::None));
    let dicts =
        DictReader { names: column_names(vm, names)?, reader: open(vm, args)?, extra_key, filler };
    Ok(vm.new_object(&DICT_READER, dicts))
}

fn header(vm: &mut Vm, dicts: Value) -> Result {
    let DictReader { reader, names, .. } = *vm.expect_state(dicts)?;
    if names.is_none()
        && let Some(first) = next_row(vm, reader)?
    {
        return set_header(vm, dicts, Value::List(first)).map(|()| Value::List(first));
    }
    Ok(vm.pin(names))
}

fn set_header(vm: &mut Vm, dicts: Value, names: Value) -> Result<()> {
    vm.expect_state_mut::<DictReader>(dicts).map(|dicts| dicts.names = names)
}

fn next_dict(vm: &mut Vm, dicts: Value) -> Result<Option<Value>> {
    let names = header(vm, dicts)?;
    let DictReader { reader, extra_key, filler, .. } = *vm.expect_state(dicts)?;
    let mark = vm.pin_mark();
    let row = loop {
        match next_row(vm, reader)? {
            None => return Ok(None),
            Some(row) if vm[row].is_empty() => vm.release(mark, &[]),
            Some(row) => break row,
        }
    };
    let (dict, mut used) = (vm.new_dict(Dict::default()), 0);
    vm.for_each(names, |vm, name| {
        let field = vm[row].get(used).copied().unwrap_or(filler);
        used += 1;
        vm.dict_set(dict, name, field)
    })?;
    if used < vm[row].len() {
        vm[row].drain(..used);
        vm.dict_set(dict, extra_key, Value::List(row))?;
    }
    Ok(Some(Value::Dict(dict)))
}
