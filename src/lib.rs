//! A shell for French computer-science classes.

#![forbid(unsafe_code)]
#![allow(dead_code)]

mod compile;
mod draw;
mod grading;
mod library;
pub mod models;
mod repl;
mod runtime;
mod shell;
mod source;
mod syntax;
pub mod transcript;
mod workshops;
