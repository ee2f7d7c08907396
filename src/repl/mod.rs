//! The terminal's prompt, the piped standard input, and the real world that scripts run in too.

mod console;
mod ctrl_c;
mod editor;
mod history;
mod menu;
mod piped;
mod reader;
mod session;

pub use console::Console;
pub use piped::run as run_piped;
pub use session::{Session, replay};
