//! The special methods of the core types, in one table.
//!
//! Operators do not need them. They are there for `super().__getitem__(key)` and `(1).__add__(2)`,
//! so each gives the built-in behaviour and skips what a subclass overrides.

mod containers;
mod numbers;

use crate::runtime::{ClassId as C, Native, Param};

pub const OTHER: &[Param] = &[Param::required("value")];

const NUMBERS: &[C] = &[C::INT, C::FLOAT];
const SEQUENCES: &[C] = &[C::LIST, C::TUPLE, C::STR, C::BYTES];
const SETS: &[C] = &[C::SET, C::FROZENSET];
const VIEWS: &[C] = &[C::DICT_KEYS, C::DICT_VALUES, C::DICT_ITEMS];

/// Each group of methods, with the types that have it.
const TABLE: &[(&[Native], &[&[C]])] = &[
    (containers::COLLECTION, &[SEQUENCES, SETS, VIEWS, &[C::DICT, C::RANGE]]),
    (containers::INDEXING, &[SEQUENCES, &[C::DICT, C::RANGE]]),
    (containers::ASSIGNMENT, &[&[C::LIST, C::DICT]]),
    (containers::REVERSAL, &[VIEWS, &[C::LIST, C::DICT, C::RANGE]]),
    (containers::CONCATENATION, &[SEQUENCES]),
    (containers::EXTENSION, &[&[C::LIST]]),
    (containers::COMPARISONS, &[NUMBERS, SEQUENCES, SETS, &[C::DICT, C::RANGE, C::BYTEARRAY]]),
    (
        containers::HASHING,
        &[NUMBERS, &[C::TUPLE, C::STR, C::BYTES, C::FROZENSET, C::RANGE, C::SLICE]],
    ),
    (containers::TRUTH, &[NUMBERS, &[C::RANGE, C::NONE]]),
    (containers::REBUILDING, &[NUMBERS, &[C::TUPLE, C::STR, C::BYTES]]),
    (numbers::ARITHMETIC, &[NUMBERS]),
    (numbers::UNARY, &[NUMBERS]),
    (numbers::BITWISE, &[&[C::INT]]),
    (numbers::INTEGRAL, &[&[C::INT]]),
];

/// The special methods of a core class, as one of its groups of methods.
macro_rules! methods {
    ($class:ident) => {{
        use $crate::library::special::{count, select};
        use $crate::runtime::ClassId;
        static METHODS: [$crate::runtime::Native; count(ClassId::$class)] = select(ClassId::$class);
        &METHODS
    }};
}
pub(in crate::library) use methods;

const fn includes(families: &[&[C]], class: C) -> bool {
    match families {
        [] => false,
        [[], others @ ..] => includes(others, class),
        [[first, rest @ ..], others @ ..] => {
            first.is(class) || includes(&[rest], class) || includes(others, class)
        }
    }
}

/// The method of this rank among those of `class`.
const fn nth(class: C, mut rank: usize) -> Option<Native> {
    let mut rows = TABLE;
    while let [(group, families), others @ ..] = rows {
        if includes(families, class) {
            if rank < group.len() {
                return Some(Native { owner: Some(class), ..group[rank] }.by_position());
            }
            rank -= group.len();
        }
        rows = others;
    }
    None
}

pub const fn count(class: C) -> usize {
    let mut count = 0;
    while nth(class, count).is_some() {
        count += 1;
    }
    count
}

pub const fn select<const N: usize>(class: C) -> [Native; N] {
    let (mut methods, mut rank) = ([containers::HASHING[0]; N], 0);
    while let Some(method) = nth(class, rank) {
        methods[rank] = method;
        rank += 1;
    }
    methods
}

/// A class's own copy of methods that it shares with another.
pub const fn owned_by<const N: usize>(class: C, mut methods: [Native; N]) -> [Native; N] {
    let mut at = 0;
    while at < N {
        methods[at].owner = Some(class);
        at += 1;
    }
    methods
}

/// The six comparison methods, from a function of the machine, the arguments and the operator.
macro_rules! comparisons {
    ($compare:path) => {{
        use $crate::library::special::OTHER;
        use $crate::runtime::{CompareOp, Native};
        [
            Native::method("__eq__", OTHER, |vm, args| $compare(vm, args, CompareOp::Eq)),
            Native::method("__ne__", OTHER, |vm, args| $compare(vm, args, CompareOp::Ne)),
            Native::method("__lt__", OTHER, |vm, args| $compare(vm, args, CompareOp::Lt)),
            Native::method("__le__", OTHER, |vm, args| $compare(vm, args, CompareOp::Le)),
            Native::method("__gt__", OTHER, |vm, args| $compare(vm, args, CompareOp::Gt)),
            Native::method("__ge__", OTHER, |vm, args| $compare(vm, args, CompareOp::Ge)),
        ]
    }};
}
pub(in crate::library) use comparisons;
