//! From a folder or an archive to a row for each pupil, a table and sheets.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use super::{FILE, PILE, SUBJECT, class, edit, marks, noter, numbered, rows};
use crate::support::Scratch;

const TWO_TESTS: &str = ">>> double(2)\n4\n>>> triple(2)\n6\n";
const DOUBLE: &str = "def double(x):\n    return 2 * x\n";
const TRIPLE: &str = "def triple(x):\n    return 3 * x\n";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn named_marks(rows: &[Vec<String>]) -> Vec<String> {
    rows.iter().map(|row| format!("{} {}", row[0], marks(std::slice::from_ref(row)))).collect()
}

fn read(scratch: &Scratch, path: &str) -> String {
    std::fs::read_to_string(scratch.path().join(path)).unwrap()
}

#[test]
fn points_come_from_headings() {
    let subject = "# Exercice 1 (8 points)\n\n## Question 1 (6 points)\n\n```\n>>> double(2)\n4\n>>> double(3)\n6\n```\n\n\
                   ## Question 2\n\n### Exemples\n\n```\n>>> triple(2)\n6\n```\n\n# Exercice 2 (4 pts)\n\nExpliquez.\n";
    let scratch = numbered(subject, &[DOUBLE, TRIPLE, "def double(x): return 4"]);
    let (run, rows) = noter(&scratch, &[]);
    assert_eq!(marks(&rows), "15 5 7,50");
    assert_eq!(rows[2][5..], ["3,00", "0,00"]);
    let header = "remarque;Exercice 1, Question 1 (sur 6);Exercice 1, Question 2 (sur 2)\r\n";
    assert!(read(&scratch, "notes.csv").contains(header));
    assert!(run.stdout.contains("hors de la note sur 20 : Exercice 2."), "{}", run.stdout);

    scratch.write("sujet.py", "# Question 1 (1 point)\nassert double(1) == 2\n# Question 2 (3 points)\nassert triple(1) == 3\n");
    assert_eq!(marks(&super::rows(&scratch, &["sujet.py", "copies"]).1), "5 15 0");
}

#[test]
fn an_archive_gives_each_pupil_one_row() {
    let (double, triple) = (DOUBLE.as_bytes(), TRIPLE.as_bytes());
    let scratch = class(TWO_TESTS, &[]);
    let inner = zip(&[("tp/a.py", double), ("tp/b.py", triple)]);
    let archive = zip(&[
        ("Ada_1_assignsubmission_file_/exo1.py", double),
        ("Ada_1_assignsubmission_file_/exo2.py.txt", triple),
        ("Ada_2_assignsubmission_file/rendu.zip", &inner),
        ("Bob_3_assignsubmission_file_a.py", double),
        ("Bob_3_assignsubmission_file_b.py", triple),
        ("E\u{301}va_4_assignsubmission_file_\\photo.jpg", b"x"),
        ("Gros_5_assignsubmission_file_/tp.py", &vec![b'\n'; 17 << 20]),
        ("__MACOSX/._tp.py", b"x"),
        ("../dehors.py", double),
    ]);
    scratch.write("copies.zip", archive);
    let (_, rows) = rows(&scratch, &["sujet.txt", "copies.zip"]);
    assert_eq!(
        named_marks(&rows),
        ["Ada 1 20", "Ada 2 20", "Bob 20", "Gros ?", "« ..∕dehors.py » ?", "Éva ?"]
    );
    assert!(rows[3][4].contains("dépasse 16 Mio") && rows[4][4].contains("sort de l'archive"));
}

#[test]
fn a_folder_is_a_pupil_unless_it_holds_several_answers() {
    let scratch = class(
        TWO_TESTS,
        &[
            ("DUPONT_exo1.py", DOUBLE),
            ("DUPONT_exo2.py", TRIPLE),
            ("ada/exo1.py", DOUBLE),
            ("ada/exo2.py", TRIPLE),
            ("bob.py", "import vide"),
            ("bob.py~", DOUBLE),
            ("groupe/eva.py", DOUBLE),
            ("groupe/leo.py", DOUBLE),
            ("vide.py", ""),
        ],
    );
    std::fs::create_dir(scratch.path().join("copies/zoe")).unwrap();
    let expected = [
        "DUPONT 20",
        "ada 20",
        "bob.py 0",
        "groupe/eva.py 10",
        "groupe/leo.py 10",
        "vide.py 0",
        "zoe ?",
    ];
    assert_eq!(named_marks(&noter(&scratch, &[]).1), expected);
}

#[test]
fn a_module_is_a_pupils_own_or_that_of_most_of_the_class() {
    let copy = edit(FILE, "TAD_Piles", "pile");
    let scratch =
        class(SUBJECT, &[("ada/tp.py", &copy), ("ada/pile.py", PILE), ("bob/tp.py", &copy)]);
    assert_eq!(named_marks(&noter(&scratch, &[]).1), ["ada 20", "bob ?"]);
    let scratch = class(SUBJECT, &[("ada.py", &copy), ("bob.py", &copy), ("pile.py", PILE)]);
    assert_eq!(named_marks(&noter(&scratch, &[]).1), ["ada.py 20", "bob.py 20"]);
}

#[test]
fn a_copy_writes_neither_formula_nor_escape() {
    let copy = "def f(): raise ValueError('\\x1b[2J;\"\\n=1+1')";
    let (run, rows) = noter(
        &class(">>> f()\n1\n", &[("=1+1.py", copy), ("b.py", "def f(): return [1, -2]")]),
        &[],
    );
    assert_eq!((&*rows[0][0], &*rows[1][4]), ("'=1+1.py", "ligne 1, f() : [1, -2] au lieu de 1"));
    assert!(!run.stdout.contains('\x1b') && !rows[0][4].contains(['\x1b', '\n']), "{rows:?}");
}

#[test]
fn each_pupil_gets_a_sheet_and_the_teacher_alone_hears_of_lookalikes() {
    let long = "def double(x):\n    total = 0\n    for i in range(2):\n        if i >= 0 and x != 0:\n            total = total + x * (1 - 0)\n    return total\ndef triple(x):\n    return [0, '<script>'][x]\n";
    let copies = [
        ("ada.py", long),
        ("bob.py", &long.replace("total", "s")),
        ("index.py", DOUBLE),
        ("leo.py", DOUBLE),
    ];
    let scratch = class(TWO_TESTS, &copies);
    for _ in 0..2 {
        let (run, rows) = noter(&scratch, &["--retours", "copies/retours"]);
        assert_eq!((run.status, marks(&rows)), (0, "10 10 10 10".to_owned()), "{run:?}");
    }
    let (index, sheet) =
        (read(&scratch, "copies/retours/index.html"), read(&scratch, "copies/retours/ada.html"));
    assert!(
        index.contains("sur leur note : ada.py et bob.py.")
            && index.contains("href=\"index-2.html\"")
    );
    assert!(index.contains("<td>erreur IndexError</td><td class=\"number\">2 sur 4"), "{index}");
    assert!(
        sheet.contains("<span class=\"marked\">    return [0, '&lt;script&gt;'][x]"),
        "{sheet}"
    );
    assert!(
        sheet.contains("Aide : ")
            && !sheet.contains("bob")
            && !read(&scratch, "notes.csv").contains("ressembl")
    );
}

#[test]
fn noter_refuses_what_it_cannot_mark_and_overwrites_no_work() {
    let scratch =
        class(SUBJECT, &[("a.py", FILE), ("b.py", FILE), ("vide/lisezmoi.md", ">>> x = 1\n")]);
    scratch.write("abime.zip", "PK");
    scratch.write("site/index.html", "mon site");
    for (args, status) in [
        (&["absent.txt", "copies"][..], 2),
        (&["sujet.txt", "copies", "absent.py"], 2),
        (&["sujet.txt", "copies/vide"], 2),
        (&["sujet.txt", "abime.zip"], 2),
        (&["sujet.txt", "--csv", "copies/a.py", "copies/b.py"], 2),
        (&["sujet.txt", "copies", "--csv", "absent/notes.csv"], 2),
        (&["sujet.txt", "copies", "--retours", "site"], 2),
        (&["sujet.txt", "copies", "--modele", "copies/a.py", "--essais", "sujet.txt"], 2),
        (&["copies/vide/lisezmoi.md", "copies"], 3),
    ] {
        assert_eq!(scratch.run(&[&["noter"], args].concat()).status, status, "{args:?}");
    }
    assert_eq!(read(&scratch, "site/index.html"), "mon site");
}
