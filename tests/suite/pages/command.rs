//! The command: its report, its JSON and its exit statuses.

use serde_json::{Value, json};

use super::*;

fn rows(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_sample_pages_get_their_verdicts() {
    let pages = in_repository("tests/fixtures/pages");
    let expected: Value =
        serde_json::from_slice(&fs::read(pages.join("expected.json")).unwrap()).unwrap();
    for (name, wanted) in expected.as_object().unwrap() {
        let done =
            pupitre(&["verifier", "--json", "--delai", "1", pages.join(name).to_str().unwrap()]);
        let verdicts: Vec<Value> =
            rows(&done.stdout).iter().map(|row| json!([row["ligne"], row["verdict"]])).collect();
        assert_eq!(&json!({"exit": done.status, "verdicts": verdicts}), wanted, "{name}");
    }
}

#[test]
fn the_report_gives_the_place_the_diff_and_the_count() {
    let pages = folder(&[(
        "a.txt",
        ">>> 1\n1\n>>> print('a\\n\\x1b[2J')\na\nb\n>>> f()\n>>> [1, 2]\n[1,2]",
    )]);
    let report = "\
a.txt:3 : faux, le code affiche autre chose
    >>> print('a\\n\\x1b[2J')
    a
  - b
  + \\u{1b}[2J

a.txt:6 : non vérifié, le nom « f » n'est pas défini (--avec peut le fournir)

1 juste sur 4, 1 approché, 1 faux, 1 non vérifié.
";
    assert_eq!(pages.run(&["verifier", "a.txt"]).stdout, report);
}

#[test]
fn json_has_one_object_for_each_example() {
    let pages = folder(&[("a.txt", ">>> 1\n2")]);
    let row = json!({"fichier": "a.txt", "ligne": 1, "verdict": "faux", "attendu": "2", "obtenu": "1",
                     "raison": "le code affiche autre chose"});
    assert_eq!(rows(&pages.run(&["verifier", "--json", "a.txt"]).stdout), [row]);
}

#[test]
fn strict_fails_on_anything_but_right_or_skipped() {
    for (page, lenient, strict) in [
        (">>> 1\n1", 0, 0),
        (">>> f() # doctest: +SKIP", 0, 0),
        (">>> 'a'\n\"a\"", 0, 1),
        (">>> f()", 3, 1),
        ("", 3, 3),
    ] {
        let pages = folder(&[("a.txt", page)]);
        assert_eq!(pages.run(&["verifier", "a.txt"]).status, lenient, "{page}");
        assert_eq!(pages.run(&["check", "--strict", "a.txt"]).status, strict, "{page}");
    }
}

#[test]
fn a_folder_is_checked_in_order_whatever_one_file_does() {
    let pages = folder(&[
        ("b/c.md", ">>> x = 1"),
        ("a.txt", ">>> x = 1"),
        ("b/abime.ipynb", "{"),
        ("c.txt", ">>> x\nTraceback (most recent call last):\nNameError: name 'x' is not defined"),
        (".git/d.txt", ">>> 1\n2"),
        ("e.css", ">>> 1\n2"),
    ]);
    let done = pages.run(&["verifier", "--json", "."]);
    let names: Vec<String> = rows(&done.stdout)
        .iter()
        .map(|row| row["fichier"].as_str().unwrap().replace('\\', "/"))
        .collect();
    assert_eq!(names, ["./a.txt", "./b/c.md", "./c.txt"]);
    assert_eq!(done.status, 2);
    assert!(
        done.stderr.contains("abime.ipynb : ce n'est pas un carnet Jupyter"),
        "{}",
        done.stderr
    );
}

#[test]
fn avec_reads_python_and_markdown() {
    let pages = folder(&[
        ("enonce.txt", ">>> f() + g()\n3"),
        ("f.py", "def f():\n    return 1"),
        ("g.md", "```python\ndef g():\n    return 2\n```\n```python\n>>> 1\n2\n```"),
    ]);
    assert_eq!(
        pages.run(&["verifier", "--avec", "f.py", "--avec", "g.md", "enonce.txt"]).status,
        0
    );
    assert_eq!(pages.run(&["verifier", "--avec", "absent.py", "enonce.txt"]).status, 2);
}
