//! `pupitre tester` and `pupitre noter`, on the ways in which pupils' copies are right or wrong.

mod class;
mod fairness;
mod model;
mod tester;

use crate::support::{Run, Scratch};

const FILE: &str = include_str!("../fixtures/copies/juste.py");
const SUBJECT: &str = include_str!("../fixtures/copies/sujet.txt");

const PILE: &str = "class Pile:
    def __init__(self):
        self.t = []
    def est_vide(self):
        return self.t == []
    def empiler(self, x):
        self.t.append(x)
    def depiler(self):
        return self.t.pop()
";

#[track_caller]
fn edit(copy: &str, old: &str, new: &str) -> String {
    assert!(copy.contains(old), "{old}");
    copy.replace(old, new)
}

/// The rows of the table that `noter` writes for these arguments, without the header.
fn rows(scratch: &Scratch, arguments: &[&str]) -> (Run, Vec<Vec<String>>) {
    let run = scratch.run(&[&["noter", "--csv", "notes.csv"], arguments].concat());
    let text = std::fs::read_to_string(scratch.path().join("notes.csv"));
    let text = text.unwrap_or_else(|_| panic!("{run:?}"));
    assert!(text.starts_with("\u{feff}copie;reussis;total;note;remarque"), "{text}");
    let mut reader = csv::ReaderBuilder::new().delimiter(b';').from_reader(text.as_bytes());
    (run, reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect())
}

/// Marks the folder `copies`.
fn noter(scratch: &Scratch, options: &[&str]) -> (Run, Vec<Vec<String>>) {
    rows(scratch, &[&["sujet.txt", "copies"], options].concat())
}

fn class(subject: &str, copies: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("sujet.txt", subject);
    for (name, copy) in copies {
        scratch.write(&format!("copies/{name}"), copy);
    }
    scratch
}

/// Each copy as a file of its own, in this order.
fn numbered(subject: &str, copies: &[&str]) -> Scratch {
    let scratch = class(subject, &[]);
    for (index, copy) in copies.iter().enumerate() {
        scratch.write(&format!("copies/e{index}.py"), copy);
    }
    scratch
}

/// The marks, with `?` for a copy that is left to the teacher.
fn marks(rows: &[Vec<String>]) -> String {
    let mark =
        |row: &Vec<String>| if row[3].is_empty() { "?".into() } else { row[3].replace(",00", "") };
    rows.iter().map(mark).collect::<Vec<_>>().join(" ")
}
