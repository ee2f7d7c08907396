//! The prompt, and the real world that it and the scripts run in.

mod console;

pub use console::Console;

pub static PACKAGE: crate::shell::native::Package = crate::shell::native::Package::EMPTY;
