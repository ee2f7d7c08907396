//! numbers.

pub static PACKAGE: crate::runtime::Package = crate::runtime::Package::EMPTY;
