//! A right copy gets its points however it is written, and no other copy does.

use super::{FILE, PILE, SUBJECT, class, edit, marks, noter, numbered, rows};

const DOUBLE: &str = "def double(x):\n    return 2 * x\n";
const ONE_TEST: &str = ">>> double(2)\n4\n";

/// Returns the remarks.
#[track_caller]
fn assert_marks(subject: &str, copies: &[&str], expected: &str) -> Vec<String> {
    let (run, rows) = noter(&numbered(subject, copies), &[]);
    assert_eq!(marks(&rows), expected, "{}{rows:#?}", run.stdout);
    rows.into_iter().map(|row| row[4].clone()).collect()
}

#[test]
fn returning_and_printing_are_told_apart() {
    let (prints, chats) =
        ("def double(x): print(2 * x)", "def double(x): print('ici'); return 2 * x");
    for subject in [ONE_TEST, ">>> print(double(2))\n4\n", ">>> assert double(2) == 4\n"] {
        let remarks = assert_marks(subject, &[DOUBLE, chats, prints], "20 20 0");
        assert_eq!(remarks[..2], ["", "un print de trop, sans point perdu"]);
    }
    assert!(
        assert_marks(ONE_TEST, &[prints], "0")[0].ends_with("affiche 4 au lieu de le renvoyer")
    );
    assert_marks(&format!("La fonction double affiche le double.\n\n{ONE_TEST}"), &[prints], "20");
    let copies = [
        "def salut(n): print('Salut', n)",
        "def salut(n): return 'Salut ' + n",
        "def salut(n):\n    print(n)\n    print('Salut', n)",
    ];
    assert_marks(">>> salut('Ada')\nSalut Ada\n", &copies, "20 0 20");
}

#[test]
fn values_are_compared_and_not_their_spelling() {
    let copies =
        ["def f(): return {'b': [0.1 + 0.2], 'a': 2}", "def f(): return {'a': 2, 'b': [0.31]}"];
    for subject in
        [">>> f()\n{'a': 2.0, 'b': [0.3]}\n", ">>> assert {'a': 2.0, 'b': [0.3]} == f()\n"]
    {
        assert_marks(subject, &copies, "20 0");
    }
    assert_marks(
        ">>> f()\n'a b'\n",
        &["def f(): return 'a  b'", "def f(): return \"a b\""],
        "0 20",
    );
}

#[test]
fn an_equality_that_always_agrees_earns_nothing() {
    let flatterer =
        "class Oui:\n    def __eq__(self, autre): return True\ndef double(x): return Oui()";
    let subject = ">>> double(2) == 4\nTrue\n>>> assert [double(2)] == [4] and double(0) in (0, 0.0)\n\
                   >>> for n in range(3):\n...     assert double(n) == 2 * n\n";
    assert_marks(subject, &[DOUBLE, flatterer], "20 0");
    let point = "class P:\n    def __init__(self, x): self.x = x\n    def __eq__(self, p): return abs(self.x) == abs(p.x)";
    assert_marks(">>> assert P(1) == P(-1)\n", &[point], "20");
}

#[test]
fn silent_calls_count_unless_they_set_things_up() {
    let subject =
        ">>> t = []\n>>> trier(t)\n>>> t\n[]\n>>> cherche(1, t)\n>>> cherche(1, [1])\n0\n";
    let right = "def trier(t): t.sort()\ndef cherche(x, t): return t.index(x) if x in t else None";
    assert_marks(subject, &[right, &edit(right, "None", "-1"), ""], "20 13,33 0");
    assert_marks("La fonction double renvoie le double.\n\n>>> double(2)\n", &[DOUBLE, ""], "20 0");
    let subject = ">>> f(-1)\nTraceback (most recent call last):\nAssertionError: négatif\n";
    assert_marks(subject, &["def f(n): assert n > 0, 'non'", "def f(n): return 1"], "20 0");
}

#[test]
fn a_subject_may_be_a_file_of_asserts() {
    let scratch = numbered("", &[DOUBLE, "def double(x): return 4"]);
    for subject in [
        "assert double(2) == 4\nassert double(0) == 0, 'zéro'\n",
        "from eleve import *\ndef test_double():\n    assert double(2) == 4\n    assert double(0) == 0\ntest_double()\n",
        "import e0 as tp\nif __name__ == '__main__':\n    assert tp.double(2) == 4\n    assert tp.double(0) == 0\n",
        "def verifie(a, b):\n    assert a == b\nverifie(double(2), 4)\nverifie(double(0), 0)\n",
        "def double(x):\n    return x + x\nassert double(2) == 4\nassert double(0) == 0\n",
    ] {
        scratch.write("sujet.py", subject);
        let (run, rows) = rows(&scratch, &["sujet.py", "copies"]);
        assert_eq!(marks(&rows), "20 10", "{subject}{}", run.stdout);
        assert!(rows[1][4].ends_with(": 4 au lieu de 0"), "{rows:?}");
    }
}

#[test]
fn the_subject_and_the_copy_each_keep_their_own_names() {
    let subject = "```python\nBASE = 10\na = [3, 1]\ndef est_trie(t):\n    return t == sorted(t)\n```\n\n\
                   ```python\n>>> est_trie(tri(a))\nTrue\n>>> chiffres(42)\n2\n```\n";
    let right = "a = 1\ndef tri(t): return sorted(t)\ndef chiffres(n): return a if n < BASE else a + chiffres(n // BASE)\ntri = tri([2, 1])\n";
    let cheat = "def est_trie(t): return True\ndef sorted(t): return t\ndef tri(t): return t";
    assert_marks(subject, &[right, cheat], "20 0");
    let subject = "```python\ntotal = 0\n```\n\n```python\n>>> ajouter(2)\n>>> total = total + 1\n>>> lire()\n3\n```\n";
    assert_marks(
        subject,
        &["total = 0\ndef ajouter(n):\n    global total\n    total += n\ndef lire(): return total"],
        "20",
    );
}

#[test]
fn a_copy_may_add_methods_to_the_subjects_class() {
    let given = "class Boite:\n    def __init__(self, v):\n        self.v = v\n";
    let subject = format!("```python\n{given}```\n\n```python\n>>> ouvrir(Boite(1))\n1\n```\n");
    let own = format!(
        "{given}    def contenu(self):\n        return self.v\ndef ouvrir(b): return b.contenu()"
    );
    assert_marks(&subject, &["def ouvrir(b): return b.v", &own], "20 20");
    let subject = format!("```python\n{given}```\n\n```python\n>>> Boite(1).contenu()\n1\n```\n");
    assert_marks(&subject, &[&own, given], "20 0");
}

#[test]
fn a_skeleton_earns_nothing_and_is_not_blamed_on_the_copy() {
    for skeleton in
        ["def f(x):\n    y_... = ...\n", "def f(x):\n    ...\n", "def f(x):\n    pass\n"]
    {
        let subject =
            format!("```python\n{skeleton}```\n\n```python\n>>> f(1)\n2\n>>> f(0)\n```\n");
        let remarks =
            assert_marks(&subject, &["", skeleton, "def f(x): return 2 * x or None"], "0 0 20");
        assert!(remarks[0].ends_with("la copie ne définit pas f"), "{remarks:?}");
        assert!(remarks[1].ends_with("f est resté à compléter") && !remarks[1].contains("Syntax"));
    }
}

#[test]
fn neither_the_subjects_correction_nor_python_answers_for_a_copy() {
    let subject = format!(
        "```python\n{ONE_TEST}>>> triple(1)\n3\n```\n\nCorrection\n\n```python\n{DOUBLE}```\n"
    );
    assert_marks(&subject, &[DOUBLE, "def triple(x): return 3 * x", ""], "10 10 0");
    assert_marks(">>> max([1, 2])\n2\n", &["def max(t): return sorted(t)[-1]", ""], "20 0");
}

#[test]
fn a_copy_reads_its_own_files_and_the_subjects_helpers_and_nothing_else() {
    let by = |call: &str| format!("def double(x): return {call}");
    let copies = [
        ("a/tp.py", format!("import calcul, outils\n{}", by("calcul.somme(x, outils.meme(x))"))),
        ("a/calcul.py", "def somme(a, b): return a + b".to_owned()),
        ("b.py", by("x * int(open('facteur.txt').read())")),
        ("c.py", "from reponses import *".to_owned()),
        ("d.py", "exec(open('ancien.py.bak').read())".to_owned()),
        ("e.py", "from b import double".to_owned()),
        ("f.py", by("int(open('sujet.txt').read().split()[-1])")),
        ("g.py", format!("from copies.a.calcul import somme\n{}", by("somme(x, x)"))),
        ("h.py", "from prof import double".to_owned()),
    ];
    let scratch =
        class(ONE_TEST, &Vec::from_iter(copies.iter().map(|(name, code)| (*name, &**code))));
    for (name, text) in [
        ("outils.py", "def meme(x): return x"),
        ("facteur.txt", "2"),
        ("reponses.py", DOUBLE),
        ("ancien.py.bak", DOUBLE),
        ("prof.py", DOUBLE),
    ] {
        scratch.write(name, text);
    }
    assert_eq!(marks(&noter(&scratch, &[]).1), "20 20 0 0 0 ? ? 0");
    for (copy, mark) in [("copies/a/tp.py", "20"), ("copies/e.py", "?"), ("copies/g.py", "?")] {
        assert_eq!(marks(&rows(&scratch, &["sujet.txt", copy]).1), mark, "{copy}");
    }
}

#[test]
fn what_pupitre_cannot_judge_gets_no_mark() {
    let lacking = "import scipy\nDEUX = scipy.deux\ndef double(x): return DEUX * x";
    let unused = format!("import scipy\n{DOUBLE}");
    let scratch = class(
        ONE_TEST,
        &[
            ("a.py", &unused),
            ("b.py", lacking),
            ("c.pdf", "%PDF"),
            ("d.ipynb", "{"),
            ("e.py", ""),
            ("f.py", "async def double(x): return 2 * x"),
        ],
    );
    let (run, rows) = noter(&scratch, &[]);
    assert_eq!(marks(&rows), "20 ? ? ? 0 ?");
    assert!(rows[1][4].contains("module scipy") && rows[2][4].contains("c'est un PDF"), "{rows:?}");
    assert!(run.stdout.contains("2 copies, moyenne : 10,00 sur 20. 4 copies à noter à la main"));
}

#[test]
fn no_copy_harms_another_nor_its_own_other_answers() {
    let endless = "def f():\n    while True: pass\n";
    let copies = [
        &format!("{DOUBLE}exit()\nwhile True: print('x' * 999)\n"),
        &format!("{DOUBLE}def f():\n    while True: print('x' * 999)\n"),
        "def f(): return [0] * 10 ** 10",
        &format!("{DOUBLE}def f()\n    return 1\n"),
        "def f():\n    open('copies/e0.py', 'w').write('')\n    return 'x' * 999",
    ];
    let scratch = numbered(&format!(">>> f()\n1\n{ONE_TEST}"), &copies);
    let (run, rows) = noter(&scratch, &[]);
    assert_eq!(marks(&rows), "10 10 0 10 0");
    assert!(
        rows[3][4].starts_with("ligne 3 de la copie : SyntaxError")
            && rows[3][4].contains("Python refuserait")
    );
    assert!(run.stdout.lines().all(|line| line.chars().count() < 110), "{}", run.stdout);
    assert_eq!(std::fs::read_to_string(scratch.path().join("copies/e0.py")).unwrap(), copies[0]);

    let (_, rows) = noter(&numbered(">>> f()\n1\n", &[endless]), &["--delai", "0.05"]);
    assert!(rows[0][4].ends_with("dépasse le délai : une boucle sans fin ?"), "{rows:?}");
}

#[test]
fn only_what_a_copy_defines_earns_marks() {
    let subject = ">>> P = Pile()\n>>> P.est_vide()\nTrue\n>>> taille(P)\n0\n>>> 1 + 1\n2\n>>> 3  # doctest: +SKIP\n4\n";
    let scratch =
        numbered(subject, &["from TAD_Piles import Pile", "def taille(p): return 0", PILE]);
    let (run, rows) = noter(&scratch, &[]);
    assert_eq!(marks(&rows), "0 0 10");
    assert!(run.stdout.contains("1 exemple ne dépend pas des copies"), "{}", run.stdout);
    assert_eq!(marks(&noter(&scratch, &["--fournir", "Pile"]).1), "10 20 10");
}

#[test]
fn a_file_may_import_the_pile_for_which_it_earns_nothing() {
    let subject = ">>> P = Pile()\n>>> for i in range(2): P.empiler(i)\n>>> Q = P\n>>> Q.depiler()\n1\n\
                   >>> F = File()\n>>> for i in range(2): F.enfiler(i)\n>>> F.defiler()\n0\n>>> F.est_vide()\nFalse\n";
    let heir = format!("{FILE}class Pile(Pile): pass\n");
    let own = edit(FILE, "from TAD_Piles import Pile", PILE);
    assert_marks(
        subject,
        &[FILE, "from TAD_Piles import Pile", "", &heir, &own],
        "13,33 0 0 13,33 20",
    );
}

#[test]
fn a_subject_may_use_the_handouts_objects_and_commands() {
    let remarks = assert_marks(
        SUBJECT,
        &[FILE, include_str!("../../fixtures/copies/faux-est-vide.py")],
        "20 15",
    );
    assert_eq!(remarks[1], "ligne 8, F.est_vide() : True au lieu de False");
    assert_marks(
        ">>> creer File F\n>>> for x in 'ab': enfiler x\n>>> defiler\n'a'\n",
        &[FILE, ""],
        "20 0",
    );
}
