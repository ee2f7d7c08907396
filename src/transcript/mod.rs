//! Checks the `>>>` examples of a course, as it is written.
//!
//! A [`Document`] is a page in any [`Format`]. A [`Checker`] runs it, and gives a [`Finding`] with
//! a [`Verdict`] for each example. It works in five stages, each with plain data before the next:
//!
//! | Stage | Gives |
//! |---|---|
//! | `document` | Blocks: headings, prose, code, sessions and includes |
//! | `resolve` | Claims, and for each the scripts that it may mean, likeliest first |
//! | `run` | For a claim in a script, an outcome and the facts that it depended on |
//! | `judge` | A ruling on each claim, from one ordered table of rules |
//! | `report`, `fix` | Text, JSON, or the corrected page |
//!
//! `inquiry` decides which scripts are worth running, and in how many worlds.

mod blank;
mod checker;
mod compare;
mod correction;
mod document;
mod example;
mod finding;
mod fix;
mod inquiry;
mod judge;
mod place;
mod report;
mod resolve;
mod run;
mod split;
mod verify;
mod words;

pub use checker::Checker;
pub(crate) use compare::{Agreement, BLANK_LINE, Output, TRACEBACK};
pub(crate) use document::{Block, Code, Entry, Origin, prompt_of};
pub use document::{Document, Format, ReadError};
pub(crate) use example::Example;
pub use finding::{Finding, Verdict};
pub(crate) use fix::Mode;
pub(crate) use place::Place;
pub(crate) use report::{Layout, questions_json};
pub(crate) use resolve::Library;
pub(crate) use run::{Files, Limit, Run, Runner, World};
pub(crate) use split::split;
pub(crate) use verify::{Options, read_definitions, verify};
