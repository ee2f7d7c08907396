//! Where something stands in a document, and how a report cites it.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::source::escape_controls;

/// Where a piece of text starts. Places are ordered as the document is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    /// The cell of a notebook, from 1.
    pub cell: Option<usize>,
    /// The page of a PDF, from 1.
    pub page: Option<usize>,
    /// From 1: in the cell, in the file, or through the whole text of a PDF, an ODT or a DOCX.
    pub line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self { cell: Some(cell), line, .. } => write!(f, "cellule {cell}, ligne {line}"),
            Self { page: Some(page), .. } => write!(f, "page {page}"),
            Self { line, .. } => write!(f, "ligne {line}"),
        }
    }
}

/// It displays as « ligne 3 » or « correction.md:3 ».
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Location {
    /// `None` in the page being checked.
    pub file: Option<PathBuf>,
    pub place: Place,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.file.as_deref().map(file_name), self.place) {
            (Some(file), Place { cell: None, page: None, line }) => write!(f, "{file}:{line}"),
            (Some(file), place) => write!(f, "{file}, {place}"),
            (None, place) => write!(f, "{place}"),
        }
    }
}

impl Location {
    /// As a sentence cites it: « la ligne 3 », « correction.md:3 ».
    pub fn cited(&self) -> String {
        if self.file.is_some() { self.to_string() } else { format!("la {self}") }
    }
}

/// A path on one line, harmless to a terminal.
pub(super) fn file_name(path: &Path) -> String {
    escape_controls(&path.to_string_lossy()).replace('\n', "\\n")
}
