//! `pupitre tester` and `pupitre noter`, on the ways in which pupils' copies are right or wrong.

use crate::support::{Run, Scratch, in_repository, pupitre};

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

const EMPLACEMENT: &str = "class Carte:
    def __init__(self, nom='Valet'):
        self.nom = nom
class Emplacement:
    def __init__(self, nom, carte=None):
        self.nom, self.carte = nom, carte
    def estVide(self):
        return self.carte is None
    def poser(self, carte):
        if not self.estVide():
            return False
        self.carte = carte
        return True
    def enlever(self):
        carte, self.carte = self.carte, None
        return carte
";

const REUSSITE: &str = "def reduc(jeu):
    for i in range(len(jeu) - 2):
        a, b = jeu[i][0], jeu[i + 2][0]
        if haut(a) == haut(b) or coul(a) == coul(b):
            return jeu[:i] + [jeu[i + 1] + jeu[i]] + jeu[i + 2:]
    return jeu
def reussite(jeu):
    suivant = reduc(jeu)
    return jeu if len(suivant) == len(jeu) else reussite(suivant)
";

const OWN_CARDS: &str = "class carte:
    def __init__(self, h, c):
        self.h, self.c = h, c
def haut(c): return c.h
def coul(c): return c.c
";

#[track_caller]
fn edit(copy: &str, old: &str, new: &str) -> String {
    assert!(copy.contains(old), "{old}");
    copy.replace(old, new)
}

fn tester(target: &str, copy: &str, options: &[&str]) -> Run {
    let scratch = Scratch::new();
    scratch.write("eleve.py", copy);
    scratch.run(&[&["tester", target, "eleve.py"], options].concat())
}

/// Returns what follows the verdict.
#[track_caller]
fn assert_right(target: &str, copy: &str) -> String {
    let run = tester(target, copy, &[]);
    assert_eq!(run.status, 0, "{}", run.stdout);
    run.stdout.split_once('\n').unwrap().1.to_owned()
}

/// The report has this many examples and says `clue`. It passes alone, and fails with the copy.
#[track_caller]
fn assert_proved(target: &str, copy: &str, examples: usize, clue: &str) {
    let Run { status, stdout, .. } = tester(target, copy, &[]);
    assert_eq!((status, stdout.matches(">>> ").count()), (1, examples), "{stdout}");
    assert!(stdout.contains(clue), "{stdout}");
    let scratch = Scratch::new();
    scratch.write("eleve.py", copy);
    scratch.write("preuve.txt", &stdout);
    let alone = scratch.run(&["verifier", "--strict", "preuve.txt"]);
    assert_eq!(alone.status, 0, "{stdout}{alone:?}");
    let with_copy =
        scratch.run(&["verifier", "--delai", "0.3", "--avec", "eleve.py", "preuve.txt"]);
    assert_eq!(with_copy.status, 1, "{stdout}{with_copy:?}");
}

#[test]
fn the_sample_copies_get_their_shortest_proof() {
    for (name, examples, clue) in [
        ("faux-boucle", 3, "dépasse le délai"),
        ("faux-est-vide", 5, "renvoie True"),
        ("faux-piles-partagees", 4, "F2.est_vide()"),
        ("faux-verse-toujours", 6, "renvoie 3"),
    ] {
        let path = in_repository(&format!("tests/fixtures/copies/{name}.py"));
        assert_proved("File", &std::fs::read_to_string(path).unwrap(), examples, clue);
    }
}

#[test]
fn slips_in_a_file_are_shown_with_what_the_code_did() {
    let (add, take) = ("self.fin.empiler(elt)", "return self.debut.depiler()");
    for (old, new, examples, clue) in [
        (add, "if elt: self.fin.empiler(elt)", 3, "enfiler(0)"),
        (add, "self.fin.empiler(str(elt))", 3, "renvoie '1'"),
        (add, "fin.empiler(elt)", 2, "à sa ligne 13, cette erreur :\nNameError"),
        (add, "exit()", 2, "quitte le programme"),
        (add, "while True: print('x' * 1000)", 2, "affiche sans s'arrêter"),
        (take, "print(self.debut.depiler())", 3, "print n'est pas return"),
        (take, "self.debut.depiler()", 3, "renvoie None"),
        ("__init__(self)", "__init__(self, n)", 1, "TypeError"),
        ("__init__", "_init_", 2, "AttributeError"),
        ("def est_vide", "def autre", 2, "AttributeError"),
        ("self.fin.est_vide()\n", "self.fin.est_vide\n", 2, "renvoie <"),
    ] {
        assert_proved("File", &edit(FILE, old, new), examples, clue);
    }
}

#[test]
fn slips_in_a_pile_are_found() {
    let add = "self.t.append(x)";
    for (old, new, examples, clue) in [
        ("pop()", "pop(0)", 4, "renvoie 1"),
        ("pop()", "pop() or None", 3, "renvoie None"),
        ("self.t == []", "not any(x is not None for x in self.t)", 3, "empiler(None)"),
        ("(self):\n        self.t = []", "(self, t=[]):\n        self.t = t", 4, "P2"),
        (add, "self.t += x if type(x) is list else [x]", 3, "empiler(["),
        (add, "if x not in self.t: self.t.append(x)", 5, "empiler(1)\n>>> P1.empiler(1)"),
        (add, "self.t = self.t[-99:] + [x]", 3, "range(101)"),
    ] {
        assert_proved("Pile", &edit(PILE, old, new), examples, clue);
    }
}

#[test]
fn what_the_handout_leaves_open_is_left_alone() {
    assert_eq!(assert_right("File", include_str!("../fixtures/copies/juste-autres-noms.py")), "");
    let chatty = edit(PILE, "self.t.append(x)", "print('ok'); self.t.append(x); return self");
    let unfinished = PILE.to_owned() + "    def __str__(self):\n        ...\n";
    let with_tests = PILE.to_owned()
        + "p = Pile()\nassert p.est_vide()\nif __name__ == '__main__':\n    input()\n";
    for copy in [chatty, unfinished, with_tests] {
        assert_eq!(assert_right("Pile", &copy), "");
    }
    let remark = assert_right("Pile", &(PILE.to_owned() + "Pile().depiler()\n"));
    assert!(remark.starts_with("Au chargement, ligne 9 de la copie : IndexError"), "{remark}");
}

#[test]
fn a_proof_runs_on_both_classes_whatever_the_spelling() {
    let english =
        PILE.replace("empiler", "push").replace("depiler", "pop").replace("est_vide", "isEmpty");
    assert_eq!(assert_right("Pile", &english), "");
    assert_proved("Pile", &edit(&english, "t.pop()", "t.pop(0)"), 6, "Pile.empiler = Pile.push");
    assert_proved(
        "Pile",
        &edit(PILE, "pop()", "pop(0)").replace("empiler", "empile"),
        4,
        "P1.empile(",
    );
}

#[test]
fn a_right_copy_may_get_remarks() {
    let on_a_list =
        PILE.replace("Pile", "File").replace("empiler", "enfiler").replace("depiler", "defiler");
    let remarks = assert_right("File", &edit(&on_a_list, "pop()", "pop(0)"));
    assert!(remarks.contains("pas faite de Piles") && remarks.contains("O(1)"), "{remarks}");
    assert!(!assert_right("File", FILE).contains("O(1)"));

    let pour_back = "x = self.debut.depiler()
        while not self.debut.est_vide():
            self.fin.empiler(self.debut.depiler())
        return x";
    let remarks = assert_right("File", &edit(FILE, "return self.debut.depiler()", pour_back));
    assert!(remarks.contains("O(1)") && !remarks.contains("Piles"), "{remarks}");

    let emptying = PILE.to_owned() + "    def __str__(self):\n        return str(self.depiler())\n";
    assert!(assert_right("Pile", &emptying).contains("l'afficher change son contenu"));

    let in_place = "jeu[i] = jeu.pop(i + 1) + jeu[i]; return jeu";
    let copy = edit(REUSSITE, "return jeu[:i] + [jeu[i + 1] + jeu[i]] + jeu[i + 2:]", in_place);
    assert!(assert_right("reduc", &copy).contains("modifie la liste"));
}

#[test]
fn an_emplacement_is_tested() {
    assert_eq!(assert_right("Emplacement", EMPLACEMENT), "");
    for (old, new, examples, clue) in [
        ("return False", "self.carte = carte; return False", 5, "renvoie valet1"),
        ("self.carte, None", "self.carte, self.carte", 4, "renvoie False"),
        ("nom, carte\n", "nom, None\n", 3, "renvoie True"),
        ("        return True\n", "", 3, "renvoie None"),
    ] {
        assert_proved("Emplacement", &edit(EMPLACEMENT, old, new), examples, clue);
    }
}

#[test]
fn the_reussite_is_tested_with_any_cards() {
    for cards in ["", OWN_CARDS] {
        let copy = format!("{cards}{REUSSITE}");
        assert_eq!(assert_right("reussite", &copy), "");
        assert_proved(
            "reduc",
            &edit(&copy, "jeu[i + 1] + jeu[i]", "jeu[i] + jeu[i + 1]"),
            2,
            "== [[c2, c1], [c3]]",
        );
    }
    let rightmost = edit(REUSSITE, "range(len(jeu) - 2)", "reversed(range(len(jeu) - 2))");
    assert_proved("reduc", &rightmost, 2, "[c4]])");
    assert_proved("reussite", &edit(REUSSITE, "reussite(suivant)", "suivant"), 2, "[c4]])");
}

#[test]
fn a_built_in_earns_a_copy_nothing() {
    for (target, copy) in [
        ("File", "# à faire"),
        ("File", "File = File"),
        ("File", "class File(File): pass"),
        ("File", "File = type(creer_file())"),
        ("Pile", "from TAD_Piles import Pile"),
        ("Pile", "import TAD_Piles\nclass Pile(TAD_Piles.Pile): pass"),
        ("reduc", ""),
        ("reduc", "def reduc(j): R = Reussite(j); R.reduc(); return R.paquets"),
    ] {
        assert_eq!(tester(target, copy, &[]).status, 1, "{copy}");
    }
}

#[test]
fn a_copy_that_does_not_parse_fails_wherever_the_error_is() {
    for (copy, line) in
        [(edit(PILE, "depiler(self):", "depiler(self)"), 8), (format!("{PILE}1 / 0\nif"), 11)]
    {
        let run = tester("Pile", &copy, &[]);
        assert!(!run.stdout.contains("aucune erreur"), "{run:?}");
        assert!(
            run.status == 1 && run.stdout.contains(&format!("ligne {line} de la copie : Syntax")),
            "{run:?}"
        );
    }
}

#[test]
fn a_missing_name_is_reported_without_a_transcript_that_would_pass() {
    let without_reduc = &REUSSITE[REUSSITE.find("def reussite").unwrap()..];
    let without_import = edit(FILE, "from TAD_Piles import Pile", "");
    for (target, copy, name) in
        [("File", &*without_import, "Pile"), ("reussite", without_reduc, "reduc")]
    {
        let Run { status, stdout, .. } = tester(target, copy, &[]);
        assert!(status == 1 && !stdout.contains(">>>"), "{stdout}");
        assert!(stdout.contains(&format!("doit définir ou importer {name}")), "{stdout}");
    }
}

#[test]
fn fournir_grants_a_built_in() {
    let copy = edit(FILE, "from TAD_Piles import Pile", "");
    let run = tester("File", &copy, &[]);
    assert!(run.status == 1 && run.stdout.contains("--fournir Pile"), "{run:?}");
    assert_eq!(tester("File", &copy, &["--fournir", "Pile"]).status, 0);
    assert_eq!(tester("File", &copy, &["--fournir", "Plie"]).status, 2);
}

#[test]
fn bad_usage_of_tester_is_refused() {
    assert_eq!(pupitre(&["tester", "File", "absent.py"]).status, 2);
    let run = tester("Arbre", "", &[]);
    assert!(run.status == 2 && run.stderr.contains("File, Pile, Emplacement"), "{run:?}");
}

#[test]
fn tester_at_the_prompt_replays_what_the_class_needs_and_touches_nothing() {
    let scratch = Scratch::new();
    scratch.write("outils.py", "def vide(t): return t == []");
    let class = PILE.replace("Pile", "MaPile").replace("self.t == []", "vide(self.t)");
    let shared = edit(&class, "self.t = []", "self.t = RESERVE");
    let script = format!(
        "from outils import vide\nRESERVE = []\nprint('une fois')\n{shared}\ntester MaPile\nRESERVE\n{class}\ntester MaPile\ntester Pile"
    );
    let Run { status, stdout, stderr } = scratch.run(&["-c", &script]);
    assert!(stdout.starts_with("une fois\nMaPile : il y a une erreur"), "{stdout}");
    assert!(
        stdout.contains(">>> P2 = MaPile()") && stdout.contains("\n[]\nMaPile : aucune erreur"),
        "{stdout}"
    );
    assert!(
        status == 1 && stderr.contains("'Pile' n'est pas une classe ou une fonction que vous"),
        "{stderr}"
    );
}

/// Marks the folder `copies`, and gives the rows of the CSV file.
fn noter(scratch: &Scratch, options: &[&str]) -> (Run, Vec<Vec<String>>) {
    let run =
        scratch.run(&[&["noter", "sujet.txt", "copies", "--csv", "notes.csv"], options].concat());
    let text = std::fs::read_to_string(scratch.path().join("notes.csv")).unwrap();
    let rows = text.strip_prefix("\u{feff}copie;reussis;total;note;remarque\r\n").unwrap();
    let mut reader =
        csv::ReaderBuilder::new().delimiter(b';').has_headers(false).from_reader(rows.as_bytes());
    (run, reader.records().map(|row| row.unwrap().iter().map(String::from).collect()).collect())
}

fn class(subject: &str, copies: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("sujet.txt", subject);
    for (name, copy) in copies {
        scratch.write(&format!("copies/{name}"), copy);
    }
    scratch
}

fn marks(rows: &[Vec<String>]) -> Vec<String> {
    rows.iter().map(|row| row[..4].join(" ")).collect()
}

#[test]
fn a_class_is_marked_and_no_copy_harms_another() {
    let scratch = class(
        SUBJECT,
        &[
            ("a.py", FILE),
            ("b.py", include_str!("../fixtures/copies/faux-est-vide.py")),
            ("c.py", include_str!("../fixtures/copies/faux-syntaxe.py")),
            ("d.py", &format!("{FILE}\nexit()\n")),
            ("e.py", &format!("{FILE}\nwhile True: print('x' * 999)\n")),
            ("f.py", "t = [0] * 10 ** 10"),
            ("g.py", "from a import File"),
            ("h.py", "open('a.py', 'w').write('')\nexec(open('../sujet.txt').read())"),
            ("i.ipynb", "{"),
            ("notes.odt", ""),
        ],
    );
    let (run, rows) = noter(&scratch, &["--delai", "1"]);
    assert_eq!(run.status, 0);
    let passed: String = rows.iter().map(|row| &*row[1]).collect();
    assert_eq!(passed, "430440000", "{}", run.stdout);
    assert_eq!(rows[0], ["a.py", "4", "4", "20,00", ""]);
    assert_eq!(
        rows[1],
        ["b.py", "3", "4", "15,00", "ligne 8, F.est_vide() : True au lieu de False"]
    );
    assert!(rows[2][4].starts_with("ligne 15 de la copie : SyntaxError"));
    assert!(rows[8][4].starts_with("copie illisible"));
    assert!(run.stdout.contains("manqués\n   6 sur 9  ligne 8 : F.est_vide()\n"), "{}", run.stdout);
    assert_eq!(std::fs::read_to_string(scratch.path().join("copies/a.py")).unwrap(), FILE);
}

#[test]
fn a_copy_writes_neither_formula_nor_escape() {
    let copy = "def f(): raise ValueError('\\x1b[2J;\"\\n=1+1')";
    let (run, rows) = noter(&class(">>> f()\n1\n", &[("=1+1.py", copy)]), &[]);
    assert_eq!((rows.len(), &*rows[0][0]), (1, "'=1+1.py"));
    assert!(!run.stdout.contains('\x1b') && !rows[0][4].contains(['\x1b', '\n']), "{rows:?}");
}

#[test]
fn only_what_a_copy_defines_earns_marks() {
    let subject = ">>> P = Pile()\n>>> P.est_vide()\nTrue\n>>> taille(P)\n0\n>>> 1 + 1\n2\n>>> 3  # doctest: +SKIP\n4\n";
    let copies = [
        ("a.py", "from TAD_Piles import Pile"),
        ("b.py", "def taille(p): return 0"),
        ("c.py", PILE),
    ];
    let scratch = class(subject, &copies);
    let (run, rows) = noter(&scratch, &[]);
    assert_eq!(marks(&rows), ["a.py 1 3 6,67", "b.py 1 3 6,67", "c.py 2 3 13,33"]);
    assert!(run.stdout.contains("1 exemple réussit même avec une copie vide"), "{}", run.stdout);
    let (_, rows) = noter(&scratch, &["--fournir", "Pile"]);
    assert_eq!(marks(&rows), ["a.py 2 3 13,33", "b.py 3 3 20,00", "c.py 2 3 13,33"]);
}

#[test]
fn a_file_may_import_the_pile_for_which_it_earns_nothing() {
    let subject = ">>> P = Pile()\n>>> for i in range(2): P.empiler(i)\n>>> Q = P\n>>> Q.depiler()\n1\n\
                   >>> F = File()\n>>> for i in range(2): F.enfiler(i)\n>>> F.defiler()\n0\n>>> F.est_vide()\nFalse\n";
    let heir = format!("{FILE}class Pile(Pile): pass\n");
    let own = edit(FILE, "from TAD_Piles import Pile", PILE);
    let copies = [
        ("a.py", FILE),
        ("b.py", "from TAD_Piles import Pile"),
        ("c.py", ""),
        ("d.py", &heir),
        ("e.py", &own),
    ];
    let (run, rows) = noter(&class(subject, &copies), &[]);
    assert_eq!(rows.iter().map(|row| &*row[1]).collect::<String>(), "20023", "{}", run.stdout);
}

#[test]
fn a_long_output_does_not_stretch_the_table() {
    let copies = [
        ("a.py", "def f():\n    while True: print('x' * 999)"),
        ("b.py", "def f(): return 'x' * 999"),
    ];
    let (run, rows) = noter(&class(">>> f()\n1\n", &copies), &[]);
    assert!(run.stdout.lines().all(|line| line.chars().count() < 110), "{}", run.stdout);
    assert!(rows[0][4].ends_with("4 Mio") && rows[1][4].ends_with("… au lieu de 1"), "{rows:?}");
}

#[test]
fn a_subject_may_use_commands() {
    let scratch = class(
        ">>> creer File F\n>>> for x in 'ab': enfiler x\n>>> defiler\n'a'\n",
        &[("a.py", FILE), ("b.py", "")],
    );
    assert_eq!(marks(&noter(&scratch, &[]).1), ["a.py 1 1 20,00", "b.py 0 1 0,00"]);
}

#[test]
fn each_pupil_may_have_a_folder_and_modules() {
    let copy = edit(FILE, "TAD_Piles", "pile");
    let scratch =
        class(SUBJECT, &[("ada/tp.py", &copy), ("ada/pile.py", PILE), ("bob/tp.py", &copy)]);
    let (run, rows) = noter(&scratch, &[]);
    let marks: Vec<_> = marks(&rows).iter().map(|mark| mark.replace('\\', "/")).collect();
    assert_eq!(marks, ["ada/tp.py 4 4 20,00", "bob/tp.py 0 4 0,00"]);
    assert!(run.stdout.contains("non notés : ada"), "{}", run.stdout);
}

#[test]
fn noter_refuses_what_it_cannot_mark() {
    let scratch =
        class(SUBJECT, &[("a.py", FILE), ("b.py", FILE), ("vide/lisezmoi.md", ">>> x = 1\n")]);
    for (args, status) in [
        (&["absent.txt", "copies"][..], 2),
        (&["sujet.txt", "copies", "absent.py"], 2),
        (&["sujet.txt", "copies/vide"], 2),
        (&["sujet.txt", "--csv", "copies/a.py", "copies/b.py"], 2),
        (&["sujet.txt", "copies", "--csv", "absent/notes.csv"], 2),
        (&["copies/vide/lisezmoi.md", "copies"], 3),
    ] {
        assert_eq!(scratch.run(&[&["noter"], args].concat()).status, status, "{args:?}");
    }
}
