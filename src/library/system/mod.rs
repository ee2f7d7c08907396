//! The world outside the program, all through the host: the console, files, the clock, `sys` and `csv`.

mod console;
mod print;
mod record;
mod sys;

use crate::runtime::Package;

pub static PACKAGE: Package =
    Package { functions: &[print::FUNCTIONS], modules: &[&sys::SYS], ..Package::EMPTY };
