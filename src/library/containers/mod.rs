//! Lists, tuples, ranges, dicts and sets. The runtime indexes, compares and prints them; their
//! constructors and methods are here.

mod dict;
mod list;
mod long_range;
mod range;
mod sequence;
mod set;
mod set_algebra;
mod sort;

mod views;

pub(super) use dict::copy as copy_dict;
pub(super) use sequence::{from_either_end, search_bound};

use crate::runtime::{Intrinsic, Native, Package, Param};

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
    vm.len_for(args.caller, args[0])
})
.by_position()
.intrinsic(Intrinsic::Length)
.doc("Le nombre d'éléments d'une liste, d'une chaîne, d'un dictionnaire…", ">>> len([4, 8, 15])\n3")
.quick(|heap, args| match *args {
    [container] => heap.plain_len(container).map(Into::into),
    _ => None,
})];
