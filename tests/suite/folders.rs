//! What `os` and `import` may see and change: for a program, a checked page and a graded copy.

use std::fs;

use pupitre::transcript::{Document, Verdict};

use crate::support::{Scratch, checker};

fn holding(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    files.iter().for_each(|(name, content)| _ = scratch.write(name, content));
    scratch
}

/// The verdicts on `page`, which is in the folder `cours`.
fn verdicts(scratch: &Scratch, page: &str) -> Vec<Verdict> {
    let document = Document::read(scratch.write("cours/p.txt", page)).unwrap();
    checker().check(&document).iter().map(|finding| finding.verdict).collect()
}

#[test]
fn checked_code_sees_its_own_changes_and_the_disk_sees_none() {
    let scratch = holding(&[("cours/a.txt", "a"), ("cours/d/b.txt", "b"), ("prive/c.txt", "c")]);
    let page = "\
>>> import os
>>> os.remove('a.txt'); os.rename('d', 'e'); os.mkdir('f'); os.listdir()
['e', 'f', 'p.txt']
>>> os.path.exists('a.txt'), os.path.exists('d/b.txt'), open('e/b.txt').read()
(False, False, 'b')
>>> [list(os.walk(dehors)) for dehors in ('..', '../prive', '/', 'e/../..')]
[[], [], [], []]
>>> os.chdir('e'); os.path.exists('../../prive/c.txt')
False
>>> os.rename('../../prive/c.txt', 'c.txt')
Traceback (most recent call last):
FileNotFoundError: [Errno 2] No such file or directory: '../../prive/c.txt' -> 'c.txt'
";
    assert_eq!(verdicts(&scratch, page), [Verdict::Right; 6]);
    let folder = scratch.path().join("cours");
    assert!(folder.join("a.txt").exists() && folder.join("d/b.txt").exists());
    assert_eq!(fs::read_dir(folder).unwrap().count(), 3);
}

#[test]
fn what_depends_on_the_authors_disk_is_never_wrong() {
    let scratch = holding(&[("cours/a.txt", "a")]);
    for claim in [
        "noms = os.listdir()\n>>> noms\n['p.txt', 'a.txt']",
        "os.getcwd()\n'/home/prof'",
        "os.path.isfile('notes.csv')\nTrue",
        "os.chdir('Bureau')\n>>> os.path.isfile('a.txt')\nFalse",
    ] {
        let found = verdicts(&scratch, &format!(">>> import os\n>>> {claim}\n"));
        assert!(
            !found.contains(&Verdict::Wrong) && found.last() != Some(&Verdict::Right),
            "{claim}"
        );
    }
    assert_eq!(
        verdicts(&scratch, ">>> import os\n>>> os.path.getsize('a.txt')\n2")[1],
        Verdict::Wrong
    );
}

#[test]
fn a_copy_lists_neither_the_correction_nor_its_neighbours() {
    let copy = "\
import os, pathlib
def vus():
    os.chdir(os.path.dirname(__file__))
    os.remove('b.csv')
    return sorted(p.name for p in pathlib.Path().rglob('*'))";
    let scratch = holding(&[
        ("sujet.txt", ">>> vus()\n['a.csv', 'data', 'tp.py']\n"),
        ("b.csv", "1"),
        ("data/a.csv", "1"),
        ("corrige.py", "pass"),
        ("solutions/a.py", "pass"),
        ("copies/dupont/tp.py", copy),
        ("copies/martin/tp.py", copy),
    ]);
    for copies in ["copies", "copies/dupont/tp.py"] {
        scratch.run(&["noter", "--csv", "copies/notes.csv", "sujet.txt", copies]);
        let marks = scratch.path().join("copies/notes.csv");
        let table = fs::read_to_string(&marks).unwrap();
        assert!(table.contains(";1;1;") && !table.contains(";0;1;"), "{table}");
        fs::remove_file(marks).unwrap();
    }
    assert!(scratch.path().join("b.csv").exists());
}

#[test]
fn a_script_still_imports_its_neighbours_from_another_folder() {
    let program =
        "import os\nos.chdir('ailleurs')\nimport outil\nprint(os.path.isabs(outil.__file__))";
    let scratch = holding(&[("p.py", program), ("outil.py", ""), ("ailleurs/a", "")]);
    assert_eq!(scratch.run(&["p.py"]).stdout, "True\n");
}

#[test]
fn a_pupils_module_wins_for_the_pupil_alone() {
    let program = "import re, os, pathlib\nprint(re.MIEN, os.MIEN, *pathlib.Path().glob('p.*'))";
    let scratch = holding(&[("p.py", program), ("re.py", "MIEN = 1"), ("os.py", "MIEN = 2")]);
    assert_eq!(scratch.run(&["p.py"]).stdout, "1 2 p.py\n");
}

#[test]
fn a_file_that_hides_the_module_it_means_is_told_so() {
    let is_told = |name: &str, program: &str| {
        let run = holding(&[(name, program)]).run(&[name]);
        run.stderr.contains(&format!("votre fichier {name} cache le module"))
    };
    assert!(is_told("random.py", "import random\nrandom.randint(1, 6)"));
    assert!(is_told("random.py", "from random import randint"));
    assert!(is_told("json.py", "from json import *\ndumps(1)"));
    assert!(!is_told("json.py", "import json\njson.ma_fonction()"));
}
