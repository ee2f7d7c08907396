//! The teacher's tools for pupils' code: `tester` looks for the bug in one copy, `noter` marks a class.
//!
//! Both load a copy as `verifier --avec` does, in the checker's sandbox, but without the built-in
//! objects that would do the pupil's work.

mod noter;
mod stand_ins;
mod tester;
mod wording;

use std::fmt::Display;
use std::path::Path;

pub(crate) use noter::{NoterOptions, noter};
pub(crate) use tester::{PACKAGE, Target, TesterOptions, tester};

/// Why a command cannot do its job at all, in French.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Refusal(String);

impl Refusal {
    fn of_file(path: &Path, cause: impl Display) -> Self {
        Self(format!("{} : {cause}", wording::quoted(&path.to_string_lossy())))
    }
}
