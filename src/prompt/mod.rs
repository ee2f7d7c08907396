//! What the terminal's prompt and the page's share: the rules of typing and pasting, the running of
//! an entry, the journal, the player of transcripts, and the commands that go with them.
//!
//! Each prompt is a [`Front`]: a host that can also show an entry or a sentence, and wait for a key.

mod commands;
mod draft;
mod echo;
pub mod enter;
pub mod entry;
pub mod examples;
mod front;
pub mod history;
pub mod journal;
pub mod paste;
pub mod player;
mod tap;
pub mod typeahead;

pub use commands::PACKAGE;
pub use draft::Draft;
pub use echo::{aside, echo_for_a_person};
pub use front::{Ending, Flow, Front, attach};
pub use tap::Tap;

pub const FIRST_PROMPT: &str = ">>> ";
pub const NEXT_PROMPT: &str = "... ";
