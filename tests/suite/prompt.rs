//! The prompt, used through a pseudo-terminal, and what it offers without one.

#[cfg(unix)]
mod finding;
#[cfg(unix)]
mod pasting;
#[cfg(unix)]
pub mod terminal;
#[cfg(unix)]
mod typing;
mod unattended;
