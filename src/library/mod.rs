//! The `library` layer.

mod numbers;
mod system;
mod text;

use crate::runtime::Package;

pub static PACKAGE: Package =
    Package { parts: &[&text::PACKAGE, &numbers::PACKAGE, &system::PACKAGE], ..Package::EMPTY };
