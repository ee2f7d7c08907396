//! What every reader gives: the same few blocks, whatever the format, each with its place.

use std::fmt;

use super::prompt;
use crate::transcript::example::Example;
use crate::transcript::place::Place;

#[derive(Clone, Debug)]
pub(crate) enum Block {
    Heading(Heading),
    Prose(Prose),
    Code(Code),
    Session(Session),
    Include(Include),
}

/// A title, or a line such as « Question 1 (6 points) » that opens a part without being marked so.
#[derive(Clone, Debug)]
pub(crate) struct Heading {
    pub place: Place,
    /// From 1 for the highest. `None` if only its words make it a heading.
    pub level: Option<u8>,
    /// Without the marks that make it a heading.
    pub text: String,
}

/// A paragraph. Inline code stands between backticks wherever the format tells it from the rest.
///
/// Outside a fence, one that follows a session may also be among its last example's `following`.
#[derive(Clone, Debug)]
pub(crate) struct Prose {
    pub place: Place,
    /// Its lines, joined by `\n`.
    pub text: String,
}

/// Code without prompts.
#[derive(Clone, Debug)]
pub(crate) struct Code {
    pub place: Place,
    /// Dedented, with a final line end.
    pub code: String,
    pub origin: Origin,
    /// Whether a comment between its statements asks the pupil for code.
    pub has_hole: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The page says that it is Python.
    Labelled,
    /// It may be Python, pseudo-code or a program's output.
    Unlabelled,
    /// A notebook's code cell, with what it gave if it was run before the notebook was saved.
    Cell(Option<Box<SavedRun>>),
}

/// What a notebook recorded of a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct SavedRun {
    /// The `3` of `In [3]`, which tells in what order the cells were run.
    pub number: Option<u64>,
    /// Standard output.
    pub printed: String,
    /// The last expression's value, as IPython prints it.
    pub value: Option<String>,
    pub has_several_values: bool,
    /// The last line of the traceback, as in `KeyError: 'a'`.
    pub error: Option<String>,
    /// Whether it also showed a picture, a table or a widget, which no text stands for.
    pub has_display: bool,
}

/// Examples that belong together: those of a fence, of a docstring, or with no prose between them.
#[derive(Clone, Debug)]
pub(crate) struct Session {
    /// One at least.
    pub examples: Vec<Example>,
    /// A docstring's session follows the [`Code`] that holds it, and has its own variables.
    pub is_docstring: bool,
    /// Whether the page shows the interpreter being started just before, or left since the last.
    pub is_new_console: bool,
}

/// A file that the page has its publishing tool put here.
#[derive(Clone, Debug)]
pub(crate) struct Include {
    pub place: Place,
    /// As it is written, less any range of lines or name of a section.
    pub target: String,
    pub kind: IncludeKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IncludeKind {
    /// `--8<-- "a.py"`, from the site's root or its `docs` folder.
    Snippet,
    /// `{{ IDE("a") }}` and its like: `a.py`, often in `scripts/`, with `a_corr.py` beside it.
    Editor,
    /// `{% include "a.md" %}`, or the `include` directive of reST and MyST.
    Template,
    /// `\input{a}` and its like, where `.tex` may be left out.
    Latex,
    /// A program shown as it is: `\lstinputlisting`, `\inputminted`, `literalinclude`.
    Listing,
}

/// Prompts that were seen, and not read as examples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Unread {
    /// That of the first.
    pub place: Place,
    pub prompts: usize,
    pub cause: UnreadCause,
}

/// It displays as French words to put after « 3 invites ».
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum UnreadCause {
    OtherLanguage,
    Comment,
    OutsideDocstring,
    OutsideListing,
    TooLong,
}

impl fmt::Display for UnreadCause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::OtherLanguage => "dans un bloc d'un autre langage",
            Self::Comment => "dans un commentaire",
            Self::OutsideDocstring => "hors d'une docstring",
            Self::OutsideListing => "hors d'un bloc de code",
            Self::TooLong => "au-delà de la longueur lue",
        })
    }
}

impl Block {
    pub fn place(&self) -> Place {
        match self {
            Self::Heading(Heading { place, .. })
            | Self::Prose(Prose { place, .. })
            | Self::Code(Code { place, .. })
            | Self::Include(Include { place, .. }) => *place,
            Self::Session(session) => session.examples[0].place,
        }
    }
}

impl Code {
    pub fn is_labelled(&self) -> bool {
        self.origin != Origin::Unlabelled
    }

    /// Whether it has a function, a class or an import, or starts by setting a variable.
    pub(super) fn defines(&self) -> bool {
        let is_definition = |line| prompt::is_definition(line) || prompt::is_import(line);
        self.code.lines().any(is_definition) || prompt::assigned(&self.code).is_some()
    }
}
