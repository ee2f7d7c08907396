//! One view of the many ways to write a node: an instance, a tuple, a list or a dict.

use crate::runtime::{ClassId, Heap, Value};

/// Nodes are small: anything longer is plain data.
const MOST_FIELDS: usize = 12;

/// What the nodes of one structure have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The topmost of the pupil's classes that the node descends from.
    Family(ClassId),
    /// A tuple or a list of this length.
    Sequence(usize),
    /// A dict with this many keys.
    Mapping(usize),
}

/// A field of a node: its name and its value.
pub type Field = (String, Value);

pub fn kind(heap: &Heap, value: Value) -> Option<Kind> {
    match value {
        Value::Instance(id) if heap[id].base.is_unbound() => heap
            .ancestry(heap[id].class)
            .filter(|&class| !heap[class].is_builtin())
            .last()
            .map(Kind::Family),
        Value::Dict(id) => {
            (2..=MOST_FIELDS).contains(&heap[id].len()).then(|| Kind::Mapping(heap[id].len()))
        }
        _ => heap
            .items(value)
            .map(<[_]>::len)
            .filter(|length| (2..=3).contains(length))
            .map(Kind::Sequence),
    }
}

/// In the order in which they were written. Those of a sequence are named by their index.
pub fn fields(heap: &Heap, value: Value) -> Vec<Field> {
    match value {
        Value::Instance(id) => heap
            .fields(id)
            .take(MOST_FIELDS)
            .map(|(name, value)| (name.to_string(), value))
            .collect(),
        Value::Dict(id) => {
            let entries = heap[id].iter().take(MOST_FIELDS).enumerate();
            entries
                .map(|(i, (key, value))| {
                    (heap.as_str(key).map_or_else(|| i.to_string(), str::to_owned), value)
                })
                .collect()
        }
        _ => {
            let items = heap.items(value).unwrap_or_default().iter().take(MOST_FIELDS);
            items.enumerate().map(|(i, &item)| (i.to_string(), item)).collect()
        }
    }
}

/// What `value` stands for, once out of any object that only holds it: `Arbre.racine`, `Liste.tete`.
pub fn unboxed(heap: &Heap, value: Value) -> Value {
    let Value::Instance(id) = value else { return value };
    let mut fields = heap.fields(id).map(|(_, inner)| inner);
    match (fields.next(), fields.next()) {
        (Some(inner), None)
            if inner.is_none()
                || kind(heap, inner).is_some_and(|it| Some(it) != kind(heap, value)) =>
        {
            inner
        }
        _ => value,
    }
}

/// Whether `value` is a way to write "no node": `None`, `()`, `[]`, `{}`, or a node with nothing in it.
pub fn is_empty(heap: &Heap, value: Value) -> bool {
    match value {
        Value::None => true,
        Value::Instance(id) => {
            heap[id].base.is_unbound() && heap.fields(id).all(|(_, inner)| inner.is_none())
        }
        Value::Dict(id) => heap[id].is_empty(),
        _ => heap.items(value).is_some_and(<[_]>::is_empty),
    }
}

pub fn is_node(heap: &Heap, value: Value, of: Kind) -> bool {
    kind(heap, value) == Some(of) && !is_empty(heap, value)
}

/// A field that a node lacks holds nothing.
pub fn get(fields: &[Field], name: &str) -> Value {
    fields.iter().find(|(field, _)| field == name).map_or(Value::None, |&(_, value)| value)
}
