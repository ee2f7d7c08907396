//! The prompt, the piped standard input and `rejouer`, and the real world that scripts run in too.

mod commands;
mod console;
mod echo;
mod editor;
mod enter;
mod examples;
mod history;
mod journal;
mod menu;
mod paste;
mod piped;
mod player;
mod reader;
mod session;

pub use commands::PACKAGE;
pub use console::Console;
pub use examples::list as list_examples;
pub use piped::run as run_piped;
pub use player::replay;
pub use session::Session;
