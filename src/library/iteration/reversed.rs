//! `reversed`.

use super::ITERATOR_METHODS;
use crate::library::only_argument;
use crate::runtime::{
    Advance, Args, ClassId, Complaint, DictPart, DictView, Error, Heap, Intrinsic, Native,
    NativeClass, Param, Result, State, Tracer, Value, Vm,
};

pub static REVERSED: NativeClass = NativeClass {
    constructor: Some(
        Native::function("reversed", &[Param::rest("sequence")], reversed)
            .by_position()
            .intrinsic(Intrinsic::Reversed)
            .quick(quick_reversed),
    ),
    ..backwards("reversed")
};

static REVERSED_LIST: NativeClass = backwards("list_reverseiterator");
static REVERSED_KEYS: NativeClass = backwards_in_dict("dict_reversekeyiterator");
static REVERSED_VALUES: NativeClass = backwards_in_dict("dict_reversevalueiterator");
static REVERSED_ITEMS: NativeClass = backwards_in_dict("dict_reverseitemiterator");

const fn backwards_in_dict(name: &'static str) -> NativeClass {
    NativeClass { next: Some(previous_entry), quick_next: None, ..backwards(name) }
}

const fn backwards(name: &'static str) -> NativeClass {
    static METHODS: [&[Native]; 2] = [
        &ITERATOR_METHODS,
        &[Native::method("__length_hint__", &[], |vm, args| {
            let Some(&Backwards { sequence, left }) = vm.state(args[0]) else {
                return Ok(Value::NotImplemented);
            };
            Ok(if vm.len(sequence)? < left { 0 } else { left }.into())
        })],
    ];
    NativeClass {
        methods: &METHODS,
        next: Some(previous),
        quick_next: Some(quick_previous),
        ..NativeClass::new(name)
    }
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
    let sequence = only_argument("reversed", args)?;
    if !matches!(sequence, Value::Instance(_) | Value::Object(_) | Value::Class(_)) {
        return reverse_core(vm, sequence);
    }
    match vm.call_special(sequence, "__reversed__", &[])? {
        Some(iterator) => Ok(iterator),
        None => reverse_core(vm, sequence),
    }
}

fn quick_reversed(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[sequence @ Value::List(list)] = args else { return None };
    let (class, left) = (heap.known_class(&REVERSED_LIST)?, heap[list].len());
    Some(heap.add_object(class, Backwards { sequence, left }))
}

pub fn reverse_core(vm: &mut Vm, value: Value) -> Result {
    let (class, sequence) = match value {
        Value::Range(id) if let Some(opposite) = vm[id].reversed() => {
            let opposite = vm.new_range(opposite);
            return vm.iter(opposite);
        }
        Value::List(_) => (&REVERSED_LIST, value),
        Value::Dict(dict) => return Ok(reverse_view(vm, DictView { dict, part: DictPart::Keys })),
        _ if let Some(&view) = vm.state(value) => return Ok(reverse_view(vm, view)),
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

fn quick_previous(heap: &mut Heap, iterator: Value) -> Advance {
    if let Some(&Backwards { sequence, left: left @ 1.. }) = heap.state(iterator)
        && let Some(item) = heap.quick_item(sequence, (left - 1).into())
        && let Some(state) = heap.state_mut::<Backwards>(iterator)
    {
        state.left -= 1;
        return Advance::Item(item);
    }
    match heap.state(iterator) {
        Some(Backwards { left: 0, .. }) => Advance::Done,
        _ => Advance::Slow,
    }
}

#[derive(Clone, Copy)]
struct BackwardsInDict {
    view: DictView,
    /// Of the last entry given.
    position: usize,
    length: usize,
}

impl State for BackwardsInDict {
    fn trace(&self, tracer: &mut Tracer) {
        self.view.trace(tracer);
    }
}

fn reverse_view(vm: &mut Vm, view: DictView) -> Value {
    let length = vm[view.dict].len();
    let class = match view.part {
        DictPart::Keys => &REVERSED_KEYS,
        DictPart::Values => &REVERSED_VALUES,
        DictPart::Items => &REVERSED_ITEMS,
    };
    vm.new_object(class, BackwardsInDict { view, position: usize::MAX, length })
}

fn previous_entry(vm: &mut Vm, iterator: Value) -> Result<Option<Value>> {
    let &BackwardsInDict { view, position, length } = vm.expect_state(iterator)?;
    if vm[view.dict].len() != length {
        return Err(Complaint::Resized(ClassId::DICT).into());
    }
    let Some((key, value, position)) = vm[view.dict].entry_before(position) else {
        return Ok(None);
    };
    vm.expect_state_mut::<BackwardsInDict>(iterator)?.position = position;
    Ok(Some(match view.part {
        DictPart::Keys => key,
        DictPart::Values => value,
        DictPart::Items => vm.new_tuple(&[key, value]),
    }))
}
