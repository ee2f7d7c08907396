//! Checks the `>>>` examples of a course, as it is written.
//!
//! A [`Document`] is a page in any [`Format`]. A [`Checker`] runs it, and gives a [`Finding`] with
//! a [`Verdict`] for each example.

mod blank;
#[allow(dead_code)]
mod check;
mod compare;
mod document;
mod example;
#[allow(dead_code)]
mod finding;
mod fix;
mod report;
#[allow(dead_code)]
mod run;
#[allow(dead_code)]
mod split;
mod verify;

pub use check::Checker;
pub(crate) use compare::{Agreement, BLANK_LINE, Output, TRACEBACK};
#[allow(unused_imports)]
pub(crate) use document::{Block, Code, Entry, Origin, Place, Step, prompt_of};
pub use document::{Document, Format, ReadError};
pub(crate) use example::Example;
pub use finding::{Finding, Verdict};
#[allow(unused_imports)]
pub(crate) use run::{Files, Limit, Run, Runner, World};
#[allow(unused_imports)]
pub(crate) use split::{Piece, split};
pub(crate) use verify::{Options, read_definitions, verify};
