//! The module `math`.

mod integer;
mod real;
mod summation;
mod vector;

use std::f64::consts::{E, PI, TAU};

use crate::runtime::{Constant, NativeModule};

pub static MATH: NativeModule = NativeModule {
    functions: &[real::FUNCTIONS, integer::FUNCTIONS, vector::FUNCTIONS],
    constants: &[
        Constant::new("pi", |_| Ok(PI.into())),
        Constant::new("e", |_| Ok(E.into())),
        Constant::new("tau", |_| Ok(TAU.into())),
        Constant::new("inf", |_| Ok(f64::INFINITY.into())),
        Constant::new("nan", |_| Ok(f64::NAN.into())),
    ],
    absent: &["sumprod"],
    ..NativeModule::new("math")
};
