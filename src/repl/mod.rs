//! The prompt, and the real world that it and the scripts run in.

mod console;

pub use console::Console;
