//! What Python's operators and built-in protocols mean for each kind of value.
//!
//! Each protocol has up to three layers. `Heap::quick_*` and `Heap::plain_*` answer the common
//! cases without running Python code, or say `None`. `Vm::builtin_*` is the behaviour of the core
//! types, which a subclass reaches through `super()`. The plainly named `Vm` method tries special
//! methods first, and is the one to call.

mod attribute;
mod compare;
mod complex;
mod convert;
mod cursor;
mod float;
mod float_sum;
mod hash;
mod integer;
mod item;
mod iterate;
mod keyed;
mod loop_cursor;
mod operator;
mod quote;
mod repr;
mod slice;

pub(super) use compare::{compare_ints, comparison_method, comparison_symbol};
pub use complex::Complex;
pub use convert::Number;
pub use cursor::{Advance, Cursor};
pub use float::float_repr;
pub use float_sum::FloatSum;
pub(super) use integer::small as quick_integer;
pub use keyed::Key;
pub(super) use operator::{binary_methods, binary_symbol, quick_number};
pub use quote::{escape_non_ascii, is_printable, quote};
pub use slice::Stride;

use super::Value;

/// The most items that a quick path reads, moves or copies.
pub const QUICK_ITEMS: usize = 1024;

/// Whether a value's class may have special methods that come before the built-in behaviour.
#[inline(always)]
fn has_own_protocols(value: Value) -> bool {
    matches!(value, Value::Instance(_) | Value::Object(_) | Value::Class(_))
}
