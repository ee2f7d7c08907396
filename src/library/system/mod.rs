//! The world outside the program, all through the host: the console, files and folders, the clock, `sys` and `csv`.

mod console;
mod csv;
mod file;
mod named_tuple;
mod os;
mod print;
mod sys;
mod time;

use crate::runtime::{NativeModule, Package};
pub use file::{os_error, path_argument, save_open_files};

pub static PACKAGE: Package = Package {
    functions: &[print::FUNCTIONS, &[file::OPEN]],
    modules: &[
        &sys::SYS,
        &time::TIME,
        &csv::CSV,
        &file::IO,
        &os::REQUESTS,
        &os::OS,
        &os::POSIX_PATH,
        &os::WINDOWS_PATH,
        &os::PATHLIB,
        &os::GLOB,
        &CONTEXTLIB,
    ],
    ..Package::EMPTY
};

static CONTEXTLIB: NativeModule = NativeModule {
    source: Some(include_str!("contextlib.py")),
    absent: &[
        "AbstractContextManager",
        "ContextDecorator",
        "ExitStack",
        "chdir",
        "closing",
        "contextmanager",
        "nullcontext",
    ],
    ..NativeModule::new("contextlib")
};
