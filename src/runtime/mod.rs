//! The virtual machine.

mod host;

pub use host::{Host, Interruption, Stream, Terminal, WriteMode};
