//! What only `bytearray` has: its items can change.

use super::{CLASS_METHODS, METHODS, SOURCE, construct, copy_of, letters, like, search};
use crate::library::by_position;
use crate::library::containers::from_either_end;
use crate::library::iteration::ITERATOR_METHODS;
use crate::library::objects::short_name;
use crate::library::special::{self, OTHER};
use crate::runtime::{
    Advance, Args, BinaryOp, ByteArray, ClassId, Complaint, Doc, Error, Heap, Native, NativeClass,
    Param, Result, Slice, State, Stride, Tracer, Value, Vm,
};

const INDEX_AND_BYTE: &[Param] = &[Param::required("index"), Param::required("item")];

pub static BYTEARRAY: NativeClass = NativeClass {
    constructor: Some(Native::function("bytearray", SOURCE, |vm, args| {
        let bytes = match (args.get(0), args.get(1).or(args.get(2))) {
            (Some(items), None) if vm.as_str(items).is_none() && vm.is_iterable(items) => {
                bytes_from(vm, items)?
            }
            _ => construct(vm, args).and_then(|bytes| copy_of(vm, bytes))?,
        };
        Ok(vm.new_object_of(ClassId::BYTEARRAY, ByteArray(bytes)))
    })),
    methods: &[
        &special::owned_by(ClassId::BYTEARRAY, CHANGES),
        &special::owned_by(ClassId::BYTEARRAY, OPERATORS),
        &special::owned_by(ClassId::BYTEARRAY, METHODS),
        &special::owned_by(ClassId::BYTEARRAY, search::METHODS),
        &special::owned_by(ClassId::BYTEARRAY, letters::METHODS),
        &CLASS_METHODS,
        special::methods!(BYTEARRAY),
    ],
    is_unhashable: true,
    doc: Some(Doc {
        summary: "Une suite modifiable d'octets, des entiers de 0 à 255.",
        example: ">>> octets = bytearray(b'nsi')\n>>> octets[0] = 78\n>>> octets\nbytearray(b'Nsi')",
    }),
    ..NativeClass::core("bytearray", ClassId::BYTEARRAY)
};

const CHANGES: [Native; 8] = by_position([
    Native::method("append", OTHER, |vm, args| insert(vm, args[0], i64::MAX, args[1])),
    Native::method("insert", INDEX_AND_BYTE, |vm, args| {
        let index = vm.expect_int(args[1])?;
        insert(vm, args[0], index, args[2])
    }),
    Native::method("extend", OTHER, |vm, args| {
        let more = bytes_from(vm, args[1])?;
        extend(vm, args[0], &more).map(|()| Value::None)
    }),
    Native::method("pop", &[Param::optional("index")], pop),
    Native::method("remove", OTHER, |vm, args| {
        let byte = vm.expect_byte(args[1])?;
        let bytes = moved(vm, args[0])?;
        bytes.remove(
            memchr::memchr(byte, bytes)
                .ok_or_else(|| Error::value("value not found in bytearray"))?,
        );
        Ok(Value::None)
    }),
    Native::method("reverse", &[], |vm, args| {
        moved(vm, args[0])?.reverse();
        Ok(Value::None)
    }),
    Native::method("clear", &[], |vm, args| {
        *bytes_mut(vm, args[0])? = Vec::new();
        Ok(Value::None)
    }),
    Native::method("copy", &[], |vm, args| {
        copy_of(vm, args[0]).map(|bytes| like(vm, args[0], bytes))
    })
    .aliases(&["__copy__"]),
]);

const OPERATORS: [Native; 13] = by_position([
    Native::method("__len__", &[], |vm, args| Ok(vm.expect_bytes(args[0])?.len().into())),
    Native::method("__contains__", OTHER, |vm, args| {
        vm.builtin_contains(args[0], args[1]).map(Value::from)
    }),
    Native::method("__iter__", &[], |vm, args| {
        Ok(vm.new_object(&ITERATOR, Walk { array: args[0], next: 0 }))
    }),
    Native::method("__repr__", &[], |vm, args| {
        let bytes = frozen(vm, args[0])?;
        let shown = vm.repr(bytes)?;
        // Here CPython escapes an apostrophe even between double quotes.
        let shown = if shown.starts_with("b\"") { shown.replace('\'', "\\'") } else { shown };
        Ok(vm.new_string(format!("{}({shown})", short_name(&vm[vm.class_of(args[0])]))))
    }),
    Native::method("__getitem__", OTHER, item).quick(|heap, args| {
        let &[array, Value::Int(index)] = args else { return None };
        let byte = heap.state::<ByteArray>(array)?.0.get(usize::try_from(index).ok()?)?;
        Some(Value::Int((*byte).into()))
    }),
    Native::method("__setitem__", INDEX_AND_BYTE, set_item).quick(|heap, args| {
        let &[array, Value::Int(index), Value::Int(byte)] = args else { return None };
        let (index, byte) = (usize::try_from(index).ok()?, u8::try_from(byte).ok()?);
        *heap.state_mut::<ByteArray>(array)?.0.get_mut(index)? = byte;
        Some(Value::None)
    }),
    Native::method("__delitem__", OTHER, delete_item),
    Native::method("__add__", OTHER, |vm, args| concatenate(vm, args[0], args[1])),
    Native::method("__radd__", OTHER, |vm, args| concatenate(vm, args[1], args[0])),
    Native::method("__iadd__", OTHER, |vm, args| {
        let more = copy_of(
            vm,
            vm.bytes_of(args[1])
                .map(|_| args[1])
                .ok_or_else(|| cannot_concatenate(vm, args[0], args[1]))?,
        )?;
        extend(vm, args[0], &more).map(|()| args[0])
    }),
    Native::method("__mul__", OTHER, repeat),
    Native::method("__rmul__", OTHER, repeat),
    Native::method("__imul__", OTHER, |vm, args| {
        let repeated = repeat(vm, args)?;
        *bytes_mut(vm, args[0])? = std::mem::take(bytes_mut(vm, repeated)?);
        Ok(args[0])
    }),
]);

fn bytes_mut(vm: &mut Vm, array: Value) -> Result<&mut Vec<u8>> {
    Ok(&mut vm.expect_state_mut::<ByteArray>(array)?.0)
}

/// The bytes of an array, all of which may be about to move.
fn moved(vm: &mut Vm, array: Value) -> Result<&mut Vec<u8>> {
    vm.spend(vm.expect_bytes(array)?.len() / 16)?;
    bytes_mut(vm, array)
}

fn frozen(vm: &mut Vm, array: Value) -> Result {
    copy_of(vm, array).map(|bytes| vm.new_bytes(bytes))
}

fn bytes_from(vm: &mut Vm, items: Value) -> Result<Vec<u8>> {
    if vm.bytes_of(items).is_some() {
        return copy_of(vm, items);
    }
    let mut bytes = Vec::new();
    vm.for_each(items, |vm, item| {
        bytes.push(vm.expect_byte(item)?);
        vm.check_room(bytes.len())
    })?;
    Ok(bytes)
}

fn extend(vm: &mut Vm, array: Value, more: &[u8]) -> Result<()> {
    vm.reserve(more.len(), 2)?;
    bytes_mut(vm, array).map(|bytes| bytes.extend_from_slice(more))
}

fn insert(vm: &mut Vm, array: Value, index: i64, byte: Value) -> Result {
    let byte = vm.expect_byte(byte)?;
    let length = vm.expect_bytes(array)?.len();
    let position = from_either_end(index, length).min(length);
    vm.reserve(1, 2)?;
    bytes_mut(vm, array)?.insert(position, byte);
    vm.spend(length - position).map(|()| Value::None)
}

fn pop(vm: &mut Vm, args: &Args) -> Result {
    let index = vm.expect_int(args.get(1).unwrap_or(Value::Int(-1)))?;
    let length = vm.expect_bytes(args[0])?.len();
    let complaint = if length == 0 { "pop from empty bytearray" } else { "pop index out of range" };
    let position = within(index, length).ok_or_else(|| Error::index(complaint))?;
    let byte = bytes_mut(vm, args[0])?.remove(position);
    vm.spend(length - position).map(|()| Value::Int(byte.into()))
}

fn within(index: i64, length: usize) -> Option<usize> {
    (-(length as i64)..length as i64).contains(&index).then(|| from_either_end(index, length))
}

enum Place {
    One(usize),
    Several(Stride),
}

/// To be asked last, since any Python code may resize the array.
fn place(vm: &mut Vm, array: Value, index: Value) -> Result<Place> {
    let length = |vm: &Vm| vm.bytes_of(array).map_or(0, <[u8]>::len);
    if let Some(&slice) = vm.state::<Slice>(index) {
        return vm.stride(slice, length).map(Place::Several);
    }
    let Some(integer) = vm.try_index(index)? else {
        return Err(Complaint::IndexType {
            sequence: ClassId::BYTEARRAY,
            index: vm.class_of(index),
        }
        .into());
    };
    let position = integer.small_int().and_then(|index| within(index, length(vm)));
    position.map(Place::One).ok_or_else(|| Error::index("bytearray index out of range"))
}

fn item(vm: &mut Vm, args: &Args) -> Result {
    match place(vm, args[0], args[1])? {
        Place::One(position) => Ok(Value::Int(vm.expect_bytes(args[0])?[position].into())),
        Place::Several(stride) => {
            vm.check_room(stride.count())?;
            let bytes = vm.expect_bytes(args[0])?;
            let picked = stride.positions().map(|position| bytes[position]).collect();
            Ok(like(vm, args[0], picked))
        }
    }
}

fn set_item(vm: &mut Vm, args: &Args) -> Result {
    let given = match vm.state::<Slice>(args[1]) {
        None => vec![vm.expect_byte(args[2])?],
        Some(_) if vm.as_str(args[2]).is_some() || vm.as_number(args[2]).is_some() => {
            return Err(Error::type_error(
                "can assign only bytes, buffers, or iterables of ints in range(0, 256)",
            ));
        }
        Some(_) => bytes_from(vm, args[2])?,
    };
    vm.reserve(given.len(), 1)?;
    match place(vm, args[0], args[1])? {
        Place::One(position) => bytes_mut(vm, args[0])?[position] = given[0],
        Place::Several(stride) if stride.count() == given.len() => {
            let bytes = bytes_mut(vm, args[0])?;
            stride.positions().zip(given).for_each(|(position, byte)| bytes[position] = byte);
        }
        Place::Several(stride) if let Some(run) = stride.run() => {
            drop(moved(vm, args[0])?.splice(run, given))
        }
        Place::Several(stride) if given.is_empty() => remove_all(vm, args[0], stride)?,
        Place::Several(stride) => {
            let (given, wanted) = (given.len(), stride.count());
            return Err(Error::value(format!(
                "attempt to assign bytes of size {given} to extended slice of size {wanted}"
            )));
        }
    }
    Ok(Value::None)
}

fn delete_item(vm: &mut Vm, args: &Args) -> Result {
    match place(vm, args[0], args[1])? {
        Place::One(position) => drop(moved(vm, args[0])?.remove(position)),
        Place::Several(stride) => remove_all(vm, args[0], stride)?,
    }
    Ok(Value::None)
}

fn remove_all(vm: &mut Vm, array: Value, Stride(removed): Stride) -> Result<()> {
    vm.spend(vm.expect_bytes(array)?.len())?;
    let mut positions = 0..;
    bytes_mut(vm, array)?
        .retain(|_| positions.next().and_then(|at| removed.position(at)).is_none());
    Ok(())
}

fn cannot_concatenate(vm: &Vm, left: Value, right: Value) -> Error {
    Error::type_error(format!("can't concat {} to {}", vm.type_name(right), vm.type_name(left)))
}

/// The result has the type of the left operand.
fn concatenate(vm: &mut Vm, left: Value, right: Value) -> Result {
    match (vm.bytes_of(left), vm.bytes_of(right)) {
        (Some(first), Some(second)) => vm.check_room(first.len() + second.len())?,
        (Some(_), None) if vm.python_method(right, "__radd__").is_none() => {
            return Err(cannot_concatenate(vm, left, right));
        }
        _ => return Ok(Value::NotImplemented),
    }
    let both = [vm.expect_bytes(left)?, vm.expect_bytes(right)?].concat();
    Ok(like(vm, left, both))
}

fn repeat(vm: &mut Vm, args: &Args) -> Result {
    let bytes = frozen(vm, args[0])?;
    let repeated = vm.builtin_binary(BinaryOp::Mul, bytes, args[1])?;
    let repeated = repeated.ok_or(Complaint::Repetition { factor: vm.class_of(args[1]) })?;
    copy_of(vm, repeated).map(|bytes| like(vm, args[0], bytes))
}

static ITERATOR: NativeClass = NativeClass {
    methods: &[&ITERATOR_METHODS],
    next: Some(|vm, walk| Ok(vm.build(|heap| step(heap, walk).unwrap_or_default()).bound())),
    quick_next: Some(|heap, walk| step(heap, walk).map_or(Advance::Done, Advance::Item)),
    ..NativeClass::new("bytearray_iterator")
};

#[derive(Clone, Copy)]
struct Walk {
    array: Value,
    /// Beyond any array, once the walk is over.
    next: usize,
}

impl State for Walk {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.array);
    }
}

fn step(heap: &mut Heap, walk: Value) -> Option<Value> {
    let &Walk { array, next } = heap.state(walk)?;
    let byte = heap.bytes_of(array)?.get(next).copied();
    heap.state_mut::<Walk>(walk)?.next = byte.map_or(usize::MAX, |_| next + 1);
    byte.map(|byte| Value::Int(byte.into()))
}
