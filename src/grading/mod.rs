//! The teacher's tools for pupils' code: `tester` looks for the bug in one copy, `noter` marks a class.
//!
//! Both read pages and run code as the checker does, but judge values rather than screens, and
//! deny a copy whatever would do the pupil's work.

mod answer;
mod bench;
mod files;
mod generated;
mod model;
mod noter;
mod program;
mod room;
mod scale;
mod sitting;
mod stand_ins;
mod statement;
mod step;
mod subject;
mod tester;
mod tree;
mod wording;

use std::fmt::Display;
use std::path::Path;

pub(crate) use noter::{Exam, Marks, mark};
pub(crate) use tester::{PACKAGE, TesterOptions, tester};
use wording::quoted;

/// What `noter` writes says so, and is not taken for a copy the next time.
pub(crate) const SIGNATURE: &str = "<!-- pupitre noter -->";

/// Why a command cannot do its job at all, in French.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Refusal(String);

impl Refusal {
    pub(crate) fn of_file(path: &Path, cause: impl Display) -> Self {
        Self(format!("{} : {cause}", quoted(&path.to_string_lossy())))
    }
}
