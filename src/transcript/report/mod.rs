//! The Report stage: findings as people and programs read them.

mod diff;
mod entry;
mod json;
mod questions;
mod tally;
mod text;

use std::path::{Path, PathBuf};

pub(super) use diff::changes;
pub(super) use entry::describe;
pub(super) use json::json;
pub(crate) use questions::questions_json;
pub(super) use tally::Tally;
pub(crate) use text::Layout;

use super::document::Unread;
use super::finding::Finding;
use super::place::{Location, Place};
use crate::source::cut;

/// All that a run has to tell.
#[derive(Default)]
pub(super) struct Report {
    pub pages: Vec<Page>,
    /// The files that could not be read. Each has had its own message.
    pub unreadable: usize,
    /// Documents of a format that has no reader.
    pub foreign: Vec<PathBuf>,
}

/// A document that was read.
pub(super) struct Page {
    pub path: PathBuf,
    pub findings: Vec<Finding>,
    pub unread: Vec<Unread>,
}

impl Report {
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        self.pages.iter().for_each(|page| tally += Tally::of(&page.findings));
        tally
    }
}

fn at(path: Option<&Path>, place: Place) -> String {
    Location { file: path.map(Path::to_owned), place }.to_string()
}

fn shortened(line: &str) -> String {
    const MAX_LINE_CHARS: usize = 500;
    cut(line, MAX_LINE_CHARS)
}
