//! Python's built-in types, functions and modules, declared as natives.

mod containers;
mod iteration;
mod numbers;
mod objects;
mod system;
mod text;

use crate::runtime::Package;

pub static PACKAGE: Package = Package {
    parts: &[
        &objects::PACKAGE,
        &containers::PACKAGE,
        &iteration::PACKAGE,
        &text::PACKAGE,
        &numbers::PACKAGE,
        &system::PACKAGE,
    ],
    ..Package::EMPTY
};
