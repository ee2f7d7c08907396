//! Every transcript of the project runs twice more: with a collection at each safe point, where a
//! missed pin panics, and with neither the inner loop nor any quick path.

use std::fs;

use pupitre::Shell;
use pupitre::transcript::{Document, Verdict};

use crate::support::{checker, in_repository};

/// The reference is left out: its examples each start afresh, and a unit test strains them so.
fn assert_hold(folders: &[&str], strain: fn(&mut Shell)) {
    let (mut checked, mut faults) = (0, String::new());
    for entry in folders.iter().flat_map(|folder| fs::read_dir(in_repository(folder)).unwrap()) {
        let path = entry.unwrap().path();
        let is_transcript = path.extension().is_some_and(|it| it == "txt" || it == "md");
        if is_transcript && !path.ends_with("reference.md") {
            for finding in checker().prepare(strain).check(&Document::read(&path).unwrap()) {
                checked += 1;
                if !matches!(finding.verdict, Verdict::Right | Verdict::Skipped) {
                    faults += &format!("{}, {finding}", path.display());
                }
            }
        }
    }
    assert!(checked > 0 && faults.is_empty(), "{checked} examples checked\n{faults}");
}

macro_rules! strained {
    ($($name:ident: $folders:expr,)*) => {$(
        mod $name {
            #[test]
            fn survive_a_collection_at_each_safe_point() {
                super::assert_hold(&$folders, pupitre::Shell::stress_collector);
            }

            #[test]
            fn hold_without_any_shortcut() {
                super::assert_hold(&$folders, pupitre::Shell::shun_shortcuts);
            }
        }
    )*};
}

strained! {
    language_tests: ["tests/language"],
    handouts: ["examples", "tests/fixtures/handouts", "tests/fixtures/handouts/accept"],
    docs: [".", "docs"],
}
