//! The formats of documents, and how a file's is told.

use std::path::Path;

/// The way in which a document marks its code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Examples between sentences, as in a handout or a copy of a PDF, and reST.
    Text,
    /// Markdown, MkDocs and MyST included.
    Markdown,
    /// A Python file, whose examples are in its docstrings.
    Python,
    /// The environments of LaTeX that show code.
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
