//! The formats of documents, and how a file's is told.

use std::path::Path;

use super::office;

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
    /// A web page.
    Html,
    /// A PDF. Like the next two it is not text, so it is read from a file.
    Pdf,
    /// A text of LibreOffice.
    Odt,
    /// A text of Word.
    Docx,
}

impl Format {
    /// The format that a file's extension announces, if it is that of a document.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        // Word keeps such a file beside each document that is open.
        if path.file_name()?.as_encoded_bytes().starts_with(b"~$") {
            return None;
        }
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "txt" | "rst" => Some(Self::Text),
            "md" | "markdown" | "mdx" | "qmd" => Some(Self::Markdown),
            "py" | "pyw" => Some(Self::Python),
            "tex" => Some(Self::Latex),
            "ipynb" => Some(Self::Notebook),
            "html" | "htm" | "xhtml" => Some(Self::Html),
            "pdf" => Some(Self::Pdf),
            "odt" => Some(Self::Odt),
            "docx" => Some(Self::Docx),
            _ => None,
        }
    }

    /// The format of a file that is not text, by its content or else by its name.
    pub(crate) fn of_binary(path: &Path, bytes: &[u8]) -> Option<Self> {
        let by_content = match bytes {
            [b'%', b'P', b'D', b'F', b'-', ..] => Some(Self::Pdf),
            [b'P', b'K', 3, 4, ..] => office::recognise(bytes),
            _ => None,
        };
        by_content.or(Self::of(path).filter(|format| !format.is_text()))
    }

    /// Whether only the look of its lines tells code from prose.
    pub(crate) fn is_typeset(self) -> bool {
        self == Self::Html || !self.is_text()
    }

    pub(crate) fn is_text(self) -> bool {
        !matches!(self, Self::Pdf | Self::Odt | Self::Docx)
    }
}
