//! A value is a tag and one integer word, so it travels in two machine registers.

use std::fmt;
use std::marker::PhantomData;

use num_bigint::BigInt;

use super::{
    Bound, Bytes, ClassId, Dict, Function, Generator, Instance, List, ModuleId, Native, Object,
    Property, Range, Set, Str, Tuple,
};

/// Any Python value. `==` on it is Python's `is`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Value {
    /// No value yet: an unassigned variable or an absent argument. Python code never sees it.
    #[default]
    Unbound,
    None,
    False,
    True,
    Ellipsis,
    NotImplemented,
    Int(i64),
    Float(Float),
    Native(&'static Native),
    /// A method used as a built-in function: its package decides which object receives it.
    Verb(&'static Native),
    Property(&'static Property),
    Class(ClassId),
    Module(ModuleId),
    /// Always outside the range of `Int`.
    BigInt(Id<BigInt>),
    Str(Id<Str>),
    Bytes(Id<Bytes>),
    Range(Id<Range>),
    List(Id<List>),
    Tuple(Id<Tuple>),
    Dict(Id<Dict>),
    Set(Id<Set>),
    FrozenSet(Id<Set>),
    /// An object of a class written in Python, or an exception.
    Instance(Id<Instance>),
    /// An object of a class written in Rust.
    Object(Id<Object>),
    Function(Id<Function>),
    Bound(Id<Bound>),
    Generator(Id<Generator>),
    /// A variable shared with a closure.
    Cell(Id<Value>),
}

impl Value {
    #[inline(always)]
    pub fn is_unbound(self) -> bool {
        matches!(self, Value::Unbound)
    }

    #[inline(always)]
    pub fn is_none(self) -> bool {
        matches!(self, Value::None)
    }

    #[inline(always)]
    pub fn bound(self) -> Option<Value> {
        if self.is_unbound() { None } else { Some(self) }
    }

    /// `==`, for the two commonest kinds of key, and `false` for any other.
    #[inline(always)]
    pub(super) fn is_same_key(self, other: Value) -> bool {
        match (self, other) {
            (Value::Int(a), Value::Int(b)) => a == b,
            (Value::Str(a), Value::Str(b)) => a == b,
            _ => false,
        }
    }

    /// The integer that an `Int` or a `bool` stands for.
    #[inline(always)]
    pub fn small_int(self) -> Option<i64> {
        match self {
            Value::Int(n) => Some(n),
            Value::False => Some(0),
            Value::True => Some(1),
            _ => None,
        }
    }

    /// Whether the collector could free it.
    #[inline(always)]
    pub(super) fn is_collectable(self) -> bool {
        use Value::*;
        !matches!(
            self,
            Unbound
                | None
                | False
                | True
                | Ellipsis
                | NotImplemented
                | Int(_)
                | Float(_)
                | Native(_)
                | Verb(_)
                | Property(_)
                | Class(_)
                | Module(_)
        )
    }

    /// What `id()` returns: distinct for distinct live objects, and the same from run to run.
    pub fn address(self) -> u64 {
        let (kind, index) = match self {
            Value::Unbound | Value::None => (0, 0),
            Value::False => (0, 1),
            Value::True => (0, 2),
            Value::Ellipsis => (0, 3),
            Value::NotImplemented => (0, 4),
            Value::Int(n) => (1, n.cast_unsigned() as usize),
            Value::Float(x) => (2, (x.0 ^ (x.0 >> 32)) as usize),
            Value::Native(native) | Value::Verb(native) => (3, std::ptr::from_ref(native).addr()),
            Value::Property(property) => (3, std::ptr::from_ref(property).addr()),
            Value::Class(id) => (4, id.0),
            Value::Module(id) => (5, id.0),
            Value::BigInt(id) => (6, id.0),
            Value::Str(id) => (7, id.0),
            Value::Bytes(id) => (8, id.0),
            Value::Range(id) => (9, id.0),
            Value::List(id) => (10, id.0),
            Value::Tuple(id) => (11, id.0),
            Value::Dict(id) => (12, id.0),
            Value::Set(id) | Value::FrozenSet(id) => (13, id.0),
            Value::Instance(id) => (14, id.0),
            Value::Object(id) => (15, id.0),
            Value::Function(id) => (16, id.0),
            Value::Bound(id) => (17, id.0),
            Value::Generator(id) => (18, id.0),
            Value::Cell(id) => (19, id.0),
        };
        0x7f00_0000_0000 + (kind << 35) + ((index as u64 & 0x7fff_ffff) << 4)
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(truth: bool) -> Self {
        if truth { Value::True } else { Value::False }
    }
}

impl From<i64> for Value {
    #[inline(always)]
    fn from(n: i64) -> Self {
        Value::Int(n)
    }
}

/// For lengths and positions, which always fit.
impl From<usize> for Value {
    #[inline(always)]
    fn from(n: usize) -> Self {
        Value::Int(n as i64)
    }
}

impl From<f64> for Value {
    #[inline(always)]
    fn from(x: f64) -> Self {
        Value::Float(Float(x.to_bits()))
    }
}

/// A float kept as its bits: with a real `f64` in it, a [`Value`] would be passed through memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Float(u64);

impl Float {
    #[inline(always)]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

/// The place of a `T` in the heap: `vm[id]` reads it.
pub struct Id<T>(pub(super) usize, PhantomData<fn() -> T>);

impl<T> Id<T> {
    #[inline(always)]
    pub(super) const fn new(index: usize) -> Self {
        Self(index, PhantomData)
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// An [`Id`] in half the room, which is enough for any arena.
pub(super) struct ShortId<T>(u32, PhantomData<fn() -> T>);

impl<T> Clone for ShortId<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ShortId<T> {}

impl<T> From<Id<T>> for ShortId<T> {
    fn from(id: Id<T>) -> Self {
        Self(id.0 as u32, PhantomData)
    }
}

impl<T> From<ShortId<T>> for Id<T> {
    fn from(id: ShortId<T>) -> Self {
        Self::new(id.0 as usize)
    }
}
