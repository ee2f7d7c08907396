//! The transcripts of `tests/language`, recorded from CPython, hold to the letter.

use std::fs;

use pupitre::transcript::{Checker, Document, Verdict};

use crate::support::{checker, in_repository};

fn assert_transcripts_hold(checker: Checker) {
    let mut examples = 0;
    let mut failures = Vec::new();
    for entry in fs::read_dir(in_repository("tests/language")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "txt") {
            let findings = checker.check(&Document::read(&path).unwrap());
            examples += findings.len();
            let wrong = findings.iter().filter(|finding| finding.verdict != Verdict::Right);
            failures.extend(wrong.map(|finding| format!("{}: {finding}", path.display())));
        }
    }
    assert!(examples > 0);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn the_results_are_those_of_cpython() {
    assert_transcripts_hold(checker());
}
