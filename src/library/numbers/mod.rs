//! Numbers: `int`, `float` and `bool`, the built-in functions on them, and the modules `math` and `random`.

mod complex;
mod float;
mod functions;
mod int;
mod math;
mod modular;
mod parse;
mod random;
mod round;

pub(super) use functions::{builtin_abs, builtin_divmod, builtin_round, modular_power};
pub(super) use int::to_big_int;
pub(super) use modular::gcd;

use crate::runtime::Package;

pub use float::to_float;

pub static PACKAGE: Package = Package {
    functions: &[functions::FUNCTIONS],
    classes: &[&int::INT, &int::BOOL, &float::FLOAT, &complex::COMPLEX],
    modules: &[&math::MATH, &random::RANDOM],
    ..Package::EMPTY
};
