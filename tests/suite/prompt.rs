//! The prompt, used through a pseudo-terminal.

#![cfg(unix)]

pub mod terminal;
