//! Every transcript of the README and of docs/ is true.

use std::fs;

use pupitre::transcript::{Document, Verdict};

use crate::support::{checker, in_repository};

#[test]
fn the_transcripts_of_the_docs_are_right() {
    let pages = fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    // The reference's examples each start afresh, and its own test runs them so.
    let pages = pages.filter(|path| !path.ends_with("reference.md"));
    let mut checked = 0;
    let mut faults = String::new();
    for page in pages.chain([in_repository("README.md")]) {
        for finding in checker().check(&Document::read(&page).unwrap()) {
            checked += 1;
            if !matches!(finding.verdict, Verdict::Right | Verdict::Skipped) {
                faults += &format!("{}, {finding}", page.display());
            }
        }
    }
    assert!(checked > 0 && faults.is_empty(), "{checked} examples checked\n{faults}");
}

#[test]
fn the_examples_in_the_help_of_modules_are_right() {
    let modules =
        "calendar, datetime, decimal, enum, fractions, pprint, queue, statistics, timeit, turtle";
    let scratch = crate::support::Scratch::new();
    let help =
        scratch.run(&["-c", &format!("import {modules}\nfor m in {modules}: print(m.__doc__)")]);
    assert!(help.stdout.matches(">>> ").count() >= 18, "{help:?}");
    scratch.write("aide.txt", help.stdout);
    let run = scratch.run(&["verifier", "aide.txt"]);
    assert_eq!(run.status, 0, "{run:?}");
}
