//! `--modele`: copies against the teacher's own answer.

use super::{PILE, edit, marks, noter, numbered, rows};
use crate::support::Scratch;

const MAXI: &str = "def maxi(t):\n    m = t[0]\n    for x in t:\n        if x > m:\n            m = x\n    return m\n";
const MAXI_SUBJECT: &str = ">>> maxi([1, 7, 3])\n7\n>>> maxi([-2, 5])\n5\n";

/// Returns the remarks.
#[track_caller]
fn assert_marks(subject: &str, model: &str, copies: &[&str], expected: &str) -> Vec<String> {
    let scratch = numbered(subject, copies);
    scratch.write("modele.py", model);
    let (run, rows) = noter(&scratch, &["--modele", "modele.py"]);
    assert_eq!(marks(&rows), expected, "{}{rows:#?}", run.stdout);
    rows.into_iter().map(|row| row[4].clone()).collect()
}

#[test]
fn a_refuted_function_keeps_half_of_its_points_at_most() {
    let copies = [
        "def maxi(t): return sorted(t)[-1]",
        &edit(MAXI, "t[0]", "0"),
        "def maxi(t): return 7",
        "def maxi(t): t.sort(); return t[-1]",
        "def maxi(t, vus=[]): vus += t; return max(vus) if len(vus) > 5 else max(t)",
    ];
    let remarks = assert_marks(MAXI_SUBJECT, MAXI, &copies, "20 10 10 10 10");
    assert_eq!(remarks[1], "face au modèle, maxi([-1]) : 0 au lieu de -1");
}

#[test]
fn what_the_examples_share_and_what_the_model_refuses_is_not_tried() {
    let model = "def present(t, x):\n    for y in t:\n        if y >= x:\n            return y == x\n    return False\n";
    let subject = ">>> present([1, 4, 6], 6)\nTrue\n>>> present([2, 3, 8, 10], 4)\nFalse\n";
    assert_marks(
        subject,
        model,
        &["def present(t, x): return x in t", "def present(t, x): return x in t[1:]"],
        "20 10",
    );
    let model = "def inverse(x):\n    assert x != 2\n    return 1 / (x - 2)\n";
    assert_marks(
        ">>> inverse(4)\n0.5\n",
        model,
        &["def inverse(x): return 0 if x == 2 else (x - 2) ** -1"],
        "20",
    );
}

#[test]
fn another_answer_that_could_be_right_is_flagged_unless_an_example_settles_it() {
    let (first, last) = (
        "def ou(t): return t.index(max(t))",
        "def ou(t): return max(range(len(t)), key=lambda i: (t[i], i))",
    );
    let remarks = assert_marks(">>> ou([3, 8, 5])\n1\n", first, &[last], "20");
    assert!(remarks[0].starts_with("à voir, sans point perdu"), "{remarks:?}");
    assert_marks(">>> ou([3, 8, 5, 5])\n1\n", first, &[last], "10");
    let longest = "def long(t): return max(t, key=len)";
    assert_marks(
        ">>> long(['un', 'trois', 'deux'])\n'trois'\n",
        longest,
        &[&edit(longest, "max(t", "max(t[::-1]")],
        "20",
    );
}

#[test]
fn changes_in_place_trees_and_objects_are_compared() {
    let subject = ">>> t = [3, 1, 2]\n>>> tri(t)\n>>> t\n[1, 2, 3]\n";
    let copies = ["def tri(t): t[:] = sorted(t); return t", "def tri(t): t.append(t.pop(0))"];
    assert_marks(subject, "def tri(t): t.sort()", &copies, "20 10");

    let subject = "```python\nclass N:\n    def __init__(self, v):\n        self.v, self.g, self.d = v, None, None\n```\n\n\
                   ```python\n>>> a = N(5)\n>>> a.g, a.d = N(7), N(2)\n>>> a.g.g = N(4)\n>>> hauteur(a)\n3\n```\n";
    let model = "def hauteur(a): return 1 + max(hauteur(a.g), hauteur(a.d)) if a else 0";
    let remarks =
        assert_marks(subject, model, &[model, &edit(model, "hauteur(a.d)", "0")], "20 10");
    assert!(remarks[1].ends_with(": 1 au lieu de 2"), "{remarks:?}");

    let subject = ">>> p = Pile()\n>>> p.empiler(4)\n>>> p.est_vide()\nFalse\n>>> p.depiler()\n4\n";
    let own_way = PILE
        .replace("self.t", "self.x")
        .replace("append(x)", "insert(0, x)")
        .replace("pop()", "pop(0)");
    assert_marks(subject, PILE, &[&own_way, &edit(PILE, "pop()", "pop(0)")], "20 10");
}

#[test]
fn the_model_settles_what_the_subject_leaves_open_or_gets_wrong() {
    let (prints, returns) = ("def afficher(x): print(x)", "def afficher(x): return x");
    assert_marks(">>> afficher(2)\n2\n", prints, &[prints, returns], "20 0");
    assert_marks(
        ">>> maxi([1, -7])\n>>> maxi([1, 7, 3])\n3\n",
        MAXI,
        &[MAXI, "def maxi(t): return None"],
        "20 0",
    );
}

#[test]
fn the_trials_can_be_written_and_serve_as_the_subject() {
    let scratch = numbered(
        &format!("# Question 1 (4 points)\n\n```\n{MAXI_SUBJECT}```\n"),
        &[MAXI, &edit(MAXI, "t[0]", "0")],
    );
    scratch.write("modele.py", MAXI);
    noter(&scratch, &["--modele", "modele.py", "--essais", "essais.md"]);
    assert_eq!(
        scratch.run(&["verifier", "--strict", "--avec", "modele.py", "essais.md"]).status,
        0
    );
    let (_, rows) = rows(&scratch, &["essais.md", "copies"]);
    assert_eq!([&rows[0][3], &rows[0][5]], ["20,00", "4,00"]);
    assert!(rows[1][1] != rows[1][2] && rows[1][2].len() > 1, "{rows:?}");
}

#[test]
fn tester_takes_its_inputs_from_annotations_asserts_or_a_subject() {
    let scratch = Scratch::new();
    scratch.write("eleve.py", edit(MAXI, "t[0]", "0"));
    scratch.write("juste.py", "def maxi(t): return max(t)");
    scratch.write("sujet.txt", MAXI_SUBJECT);
    for (model, options) in [
        (edit(MAXI, "(t)", "(t: list[int])"), &[][..]),
        (format!("{MAXI}assert maxi([-3, 4, 1]) == 4\n"), &[]),
        (MAXI.to_owned(), &["--sujet", "sujet.txt"]),
        (MAXI.to_owned(), &[]),
    ] {
        scratch.write("modele.py", model);
        let tester = |copy| {
            scratch.run(&[&["tester", "maxi", copy, "--modele", "modele.py"], options].concat())
        };
        let run = tester("eleve.py");
        assert!(run.status == 1 && run.stdout.contains("\n\n>>> maxi([-1])\n-1\n\n"), "{run:?}");
        assert_eq!(tester("juste.py").status, 0);
    }
    let run = scratch.run(&["tester", "mini", "eleve.py", "--modele", "modele.py"]);
    assert!(
        run.status == 2 && run.stderr.contains("ne définit pas mini ; il définit maxi"),
        "{run:?}"
    );
}

#[test]
fn a_value_drawn_at_random_fails_nobody() {
    let subject = "Un dé, lancé au hasard.\n\n>>> de()\n1000\n>>> 1 <= de() <= 1000\nTrue\n";
    let model = "import random\ndef de(): return random.randint(1, 1000)";
    let copies =
        ["import random\ndef de(): return 1000 - random.randrange(1000)", "def de(): return 0"];
    assert_marks(subject, model, &copies, "20 0");
    assert_eq!(marks(&noter(&numbered(subject, &copies), &[]).1), "? 0");
}

#[test]
fn fractions_and_enumerations_are_compared_by_their_value() {
    let model = "from fractions import Fraction\ndef part(n): return Fraction(1, n * n + 1)";
    let copies = [&*edit(model, "1, n * n + 1", "2, 2 * n**2 + 2"), &edit(model, "n * n", "2 * n")];
    assert_marks(">>> part(2)\nFraction(1, 5)\n", model, &copies, "20 10");
    let model = "from enum import Enum\nSigne = Enum('Signe', 'PLUS MOINS')\n\
                 def signe(n): return Signe.PLUS if n % 2 else Signe.MOINS";
    let copies = [&*edit(model, "n % 2", "n & 1"), &edit(model, "n % 2", "n == 3")];
    assert_marks(">>> signe(3)\n<Signe.PLUS: 1>\n", model, &copies, "20 10");
}
