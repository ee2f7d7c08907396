//! Python's built-in types, functions and modules, declared as natives.

// `as usize` on a program's number is wrong with 32 bits: see `runtime::clamped_size`.
#![warn(clippy::cast_sign_loss)]

mod containers;
mod image;
mod iteration;
mod loan;
mod modules;
mod numbers;
mod objects;
mod rounding;
mod special;
#[cfg(feature = "sqlite")]
mod sqlite;
mod system;
mod text;

use crate::runtime::{Args, Error, Native, Package, Result, Value};
pub use system::{os_error, path_argument, save_open_files};

pub static PACKAGE: Package = Package {
    parts: &[
        &objects::PACKAGE,
        &containers::PACKAGE,
        &iteration::PACKAGE,
        &modules::PACKAGE,
        &text::PACKAGE,
        &numbers::PACKAGE,
        &system::PACKAGE,
        &image::PACKAGE,
        #[cfg(feature = "sqlite")]
        &sqlite::PACKAGE,
    ],
    ..Package::EMPTY
};

/// Makes a whole group of natives refuse keyword arguments.
const fn by_position<const N: usize>(mut natives: [Native; N]) -> [Native; N] {
    let mut at = 0;
    while at < N {
        natives[at] = natives[at].by_position();
        at += 1;
    }
    natives
}

/// For the functions whose complaint is `sorted expected 1 argument, got 2`.
fn only_argument(function: &str, args: &Args) -> Result<Value> {
    let complaint = || format!("{function} expected 1 argument, got {}", args.rest.len());
    if let [only] = *args.rest { Ok(only) } else { Err(Error::type_error(complaint())) }
}
