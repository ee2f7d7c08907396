//! Lists, tuples, ranges, dicts and sets. The runtime indexes, compares and prints them; their
//! constructors and methods are here.

mod dict;
mod list;
mod range;
mod sequence;
mod set;
mod set_algebra;
mod sort;
pub(super) mod special;
mod views;

use crate::runtime::{Native, Package, Param};

pub static PACKAGE: Package = Package {
    functions: &[&FUNCTIONS, &sort::FUNCTIONS],
    classes: &[
        &list::LIST,
        &sequence::TUPLE,
        &range::RANGE,
        &range::SLICE,
        &dict::DICT,
        &set::SET,
        &set::FROZENSET,
    ],
    unnamed_classes: &[&views::KEYS, &views::VALUES, &views::ITEMS],
    ..Package::EMPTY
};

static FUNCTIONS: [Native; 1] = [Native::function("len", &[Param::required("obj")], |vm, args| {
    vm.len(args[0]).map(Into::into)
})
.quick(|heap, args| match *args {
    [container] => heap.plain_len(container).map(Into::into),
    _ => None,
})];
