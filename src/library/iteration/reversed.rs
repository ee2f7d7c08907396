//! `reversed`.

use super::ITERATOR_METHODS;
use crate::runtime::{
    Args, ClassId, DictView, Error, Native, NativeClass, Param, Range, Result, State, Tracer,
    Value, Vm,
};

pub static REVERSED: NativeClass = NativeClass {
    constructor: Some(Native::function("reversed", &[Param::required("sequence")], reversed)),
    ..backwards("reversed")
};

static REVERSED_LIST: NativeClass = backwards("list_reverseiterator");
static REVERSED_DICT: NativeClass = backwards("dict_reversekeyiterator");

/// The `__reversed__` of the core containers, for `super()`.
pub static REVERSAL: [Native; 1] =
    [Native::method("__reversed__", &[], |vm, args| reverse_core(vm, vm.unwrapped(args[0])))];

const fn backwards(name: &'static str) -> NativeClass {
    static METHODS: [&[Native]; 1] = [&ITERATOR_METHODS];
    NativeClass { methods: &METHODS, next: Some(previous), ..NativeClass::new(name) }
}

#[derive(Clone, Copy)]
struct Backwards {
    sequence: Value,
    /// How many items come before the last one given.
    left: usize,
}

impl State for Backwards {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.sequence);
    }
}

fn reversed(vm: &mut Vm, args: &Args) -> Result {
    let sequence = args[0];
    if !matches!(sequence, Value::Instance(_) | Value::Object(_)) {
        return reverse_core(vm, sequence);
    }
    match vm.call_special(sequence, "__reversed__", &[])? {
        Some(iterator) => Ok(iterator),
        None => reverse_core(vm, sequence),
    }
}

fn reverse_core(vm: &mut Vm, value: Value) -> Result {
    let (class, sequence) = match value {
        Value::Range(id) if let Some(opposite) = opposite(vm[id]) => {
            let opposite = vm.new_range(opposite);
            return vm.iter(opposite);
        }
        Value::List(_) => (&REVERSED_LIST, value),
        _ if matches!(value, Value::Dict(_)) || vm.state::<DictView>(value).is_some() => {
            (&REVERSED_DICT, Value::List(vm.collect_list(value)?))
        }
        _ if matches!(vm.unwrapped(value), Value::Str(_) | Value::Bytes(_))
            || vm.lookup_override(vm.class_of(value), "__getitem__").is_some() =>
        {
            (&REVERSED, value)
        }
        _ => {
            let kind = vm.type_name(value);
            return Err(Error::type_error(format!("'{kind}' object is not reversible")));
        }
    };
    let left = vm.len(sequence)?;
    Ok(vm.new_object(class, Backwards { sequence, left }))
}

fn opposite(range: Range) -> Option<Range> {
    let (start, step) = (range.nth(range.count().checked_sub(1)?), range.step.checked_neg()?);
    Some(Range { start, stop: range.start.checked_add(step)?, step })
}

fn previous(vm: &mut Vm, iterator: Value) -> Result<Option<Value>> {
    let &Backwards { sequence, left } = vm.expect_state(iterator)?;
    let Some(index) = left.checked_sub(1) else { return Ok(None) };
    let item = match vm.items(sequence) {
        Some(items) => items.get(index).copied(),
        None => {
            let item = vm.get_item(sequence, index.into());
            vm.unless_raised(item, ClassId::INDEX_ERROR)?
        }
    };
    vm.expect_state_mut::<Backwards>(iterator)?.left = if item.is_some() { index } else { 0 };
    Ok(item)
}
