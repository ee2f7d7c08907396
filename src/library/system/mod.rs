//! The world outside the program, all through the host: the console, files, the clock, `sys` and `csv`.

mod console;
mod csv;
mod file;
mod named_tuple;
mod print;
mod sys;
mod time;

use crate::runtime::Package;

pub static PACKAGE: Package = Package {
    functions: &[print::FUNCTIONS, &[file::OPEN]],
    modules: &[&sys::SYS, &time::TIME, &csv::CSV],
    ..Package::EMPTY
};
