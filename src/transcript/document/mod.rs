//! Reads a page, in any format, as a list of steps: examples to check and definitions to load.

mod cues;
mod latex;
mod line;
mod markdown;
mod nesting;
pub(super) mod notebook;
mod prompt;
mod steps;

use std::path::{Path, PathBuf};

pub(super) use cues::{Cue, words};
pub(super) use nesting::Nesting;
pub(super) use prompt::first_word;
pub(crate) use prompt::prompt_of;
use steps::{Language, Steps};

use super::example::Example;
use crate::platform::Platform;
use crate::source;

/// The way in which a document marks its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Examples between sentences, as in a handout or a copy of a PDF.
    Text,
    /// Markdown, MkDocs included.
    Markdown,
    /// A Python file, whose examples are in its docstrings.
    Python,
    /// The `verbatim`, `lstlisting` and `minted` environments of LaTeX.
    Latex,
    /// A Jupyter notebook.
    Notebook,
}

impl Format {
    /// The format that a file's extension announces, if it is that of a document.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "txt" | "rst" => Some(Self::Text),
            "md" | "markdown" | "mdx" | "qmd" => Some(Self::Markdown),
            "py" | "pyw" => Some(Self::Python),
            "tex" => Some(Self::Latex),
            "ipynb" => Some(Self::Notebook),
            _ => None,
        }
    }
}

/// Why a document cannot be read. It displays as a French sentence.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ReadError(Cause);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    File(source::ReadError),
    #[error("ce n'est pas un carnet Jupyter valide ({0})")]
    Notebook(serde_json::Error),
}

impl From<source::ReadError> for ReadError {
    fn from(error: source::ReadError) -> Self {
        Self(Cause::File(error))
    }
}

/// A page of a course, split into its examples and its definitions.
#[derive(Clone, Debug)]
pub struct Document {
    steps: Vec<Step>,
    /// Each with the step that it comes before.
    pub(super) cues: Vec<(usize, Cue)>,
    pub(super) format: Format,
    path: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub(crate) enum Step {
    Definitions(Block),
    Example(Example),
}

/// Code without prompts.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub cell: Option<usize>,
    pub line: usize,
    pub code: String,
    /// Whether the page says that it is Python.
    pub is_labelled: bool,
}

impl Document {
    /// Reads a file in the format of its extension, and in whichever encoding it has.
    pub(crate) fn read_from(platform: &dyn Platform, path: &Path) -> Result<Self, ReadError> {
        Self::of_file(path, &platform.read_text(path)?)
    }

    /// Reads a text that has no folder: its code can open no file.
    pub fn parse(text: &str, format: Format) -> Result<Self, ReadError> {
        let mut steps = Steps::default();
        match format {
            Format::Text => return Ok(Self::text(text)),
            Format::Markdown => markdown::read(text, &mut steps),
            Format::Python => steps.program(&line::split(text), Language::Python),
            Format::Latex => latex::read(text, &mut steps),
            Format::Notebook => notebook::read(text, &mut steps)
                .map_err(|error| ReadError(Cause::Notebook(error)))?,
        }
        Ok(Self { steps: steps.steps, cues: steps.cues, format, path: None })
    }

    /// Reads plain text, which cannot fail.
    pub fn text(text: &str) -> Self {
        let mut steps = Steps::default();
        steps.prose(&line::split(text));
        Self { steps: steps.steps, cues: steps.cues, format: Format::Text, path: None }
    }

    pub(crate) fn of_file(path: &Path, text: &str) -> Result<Self, ReadError> {
        let format = match Format::of(path) {
            Some(Format::Text) | None if markdown::is_recognised(text) => Format::Markdown,
            format => format.unwrap_or(Format::Text),
        };
        Ok(Self::parse(text, format)?.at(path))
    }

    /// Says where the document is, which lets its code read the files beside it.
    pub(crate) fn at(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(crate) fn examples(&self) -> impl Iterator<Item = &Example> {
        self.steps.iter().filter_map(|step| match step {
            Step::Example(example) => Some(example),
            Step::Definitions(_) => None,
        })
    }
}
