//! An error as data, for an editor to mark and for a report to quote.

use std::ops::Range;

use crate::shell::Raised;
use crate::source::{SourceFile, Span};

/// What [`Shell::explain`](crate::Shell::explain) tells, without its layout.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ErrorSummary {
    /// It displays as the exception line.
    pub exception: Raised,
    /// In French, without `Aide : `.
    pub hint: Option<String>,
    /// Where it was raised, then the innermost call in each other source that led there.
    pub places: Vec<ErrorPlace>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ErrorPlace {
    pub file: String,
    pub line: usize,
    /// That line, as it was when it ran.
    pub text: String,
    /// The characters to underline on that line, counted from 0. It may be empty.
    pub columns: Range<usize>,
}

impl ErrorPlace {
    pub(super) fn new(source: &SourceFile, span: Span) -> Self {
        let line = source.line(span);
        let column = |offset: u32| {
            line.text.char_indices().take_while(|(at, _)| line.start + at < offset as usize).count()
        };
        let columns = column(span.start)..column(span.end.max(span.start));
        Self { file: source.name.clone(), line: line.number, text: line.text.to_owned(), columns }
    }
}

#[cfg(test)]
mod tests {
    use crate::product::usual_edition;
    use crate::shell::Language;

    #[test]
    fn an_error_is_located_in_each_source_that_led_to_it() {
        let mut shell = usual_edition().mute_shell();
        let program = "def f(t):\n    return 'é', t[3]\ndef g(): f([1])";
        shell.run_file("tp.py", program, Language::Python).unwrap();
        assert_eq!(shell.error_summary(), None);
        shell.run("x = g()").unwrap_err();
        let summary = shell.error_summary().unwrap();
        assert_eq!(summary.exception.to_string(), "IndexError: list index out of range");
        assert!(summary.hint.unwrap().starts_with("« t » n'a qu'un élément"));
        let places = summary.places.iter().map(|at| (&*at.file, at.line, at.columns.clone()));
        assert_eq!(Vec::from_iter(places), [("tp.py", 2, 16..20), ("<entrée>", 1, 4..7)]);

        shell.run_file("tp.py", "x = 1\nif x = 1: pass", Language::Python).unwrap_err();
        assert_eq!(shell.error_summary().unwrap().places[0].line, 2);
    }
}
