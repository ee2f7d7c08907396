//! A shell for French computer-science classes: the Python taught at school, short French commands
//! on the objects of four handouts, and a checker for the `>>>` examples of a course.
//!
//! The public API is [`Shell`] with its [`Host`], the [`transcript`] checker and the [`models`].

#![forbid(unsafe_code)]
// What only the command line calls is unused without it. The usual build finds what nothing calls.
#![cfg_attr(not(feature = "terminal"), allow(dead_code, unused_imports))]

#[cfg(feature = "terminal")]
mod cli;
mod compile;
mod diagram;
mod doctest;
mod draw;
mod figures;
mod grading;
mod library;
pub mod models;
#[doc(hidden)]
pub mod page;
mod platform;
mod product;
mod prompt;
#[cfg(feature = "terminal")]
mod repl;
mod runtime;
mod shell;
mod source;
mod stack;
mod syntax;
pub mod transcript;
mod workshops;

#[cfg(feature = "terminal")]
#[doc(hidden)]
pub use cli::main;
pub use shell::{
    ErrorPlace, ErrorSummary, Failure, FileChange, FileInfo, FileKind, FileMode, Host,
    Interruption, Language, OpenFile, Raised, Shell, Stream, Style, Terminal, WriteMode,
};
pub use stack::limit_nesting;
