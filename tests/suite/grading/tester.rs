//! `pupitre tester`, on the handouts' questions.

use super::{FILE, PILE, edit};
use crate::support::{Run, Scratch, in_repository, pupitre};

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
    assert_eq!(
        assert_right("File", include_str!("../../fixtures/copies/juste-autres-noms.py")),
        ""
    );
    let chatty = edit(PILE, "self.t.append(x)", "print('ok'); self.t.append(x); return self");
    let unfinished = PILE.to_owned() + "    def __str__(self):\n        ...\n";
    let with_tests = PILE.to_owned()
        + "p = Pile()\nassert p.est_vide()\nif __name__ == '__main__':\n    input()\n";
    assert_eq!(assert_right("Pile", &unfinished), "Non essayé : __str__.\n");
    for copy in [chatty, with_tests] {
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

    let emptying =
        PILE.to_owned() + "    def __str__(self):\n        return str(self.t and self.depiler())\n";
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

#[test]
fn the_methods_that_a_copy_adds_are_tried_or_named() {
    let more = PILE.to_owned()
        + "    def sommet(self):\n        return self.t[-1]\n    def taille(self):\n        return len(self.t)\n\
           \x20   def __str__(self):\n        return str(self.t)\n    def vider(self):\n        self.t = []\n";
    assert_eq!(assert_right("Pile", &more), "Non essayé : vider.\n");
    assert_proved("Pile", &edit(&more, "t[-1]", "t[0]"), 4, "P1.sommet()\n2");
    assert_proved("Pile", &edit(&more, "len(self.t)", "len(self.t) - 1"), 2, "P1.taille()\n0");
    assert_proved("Pile", &edit(&more, "str(self.t)", "str(self.t[0])"), 2, "IndexError");
    let shown = EMPLACEMENT.to_owned()
        + "    def __str__(self):\n        return self.nom + ' : ' + self.carte.nom\n";
    assert_proved("Emplacement", &shown, 2, "AttributeError");
}

const JEU: &str = "import random
class Jeu:
    def __init__(self):
        self.cible = Carte('Dame')
        self.gauche, self.milieu = Emplacement('g', Carte()), Emplacement('m', self.cible)
        self.droit = Emplacement('d', Carte())
    def echanger(self, i, j):
        places = [self.gauche, self.milieu, self.droit]
        a, b = places[i].enlever(), places[j].enlever()
        places[i].poser(b)
        places[j].poser(a)
    def choisir(self, i):
        return [self.gauche, self.milieu, self.droit][i].carte is self.cible
    def melanger(self, n=1):
        for _ in range(n):
            self.echanger(*random.sample(range(3), 2))
";

#[test]
fn the_rest_of_the_bonneteau_is_tested() {
    let carte = "class Carte:\n    def __init__(self, nom='Valet'):\n        self.nom = nom\n    def __str__(self):\n        return self.nom\n";
    assert_eq!(assert_right("Carte", carte), "");
    assert_proved("Carte", &edit(carte, "nom='Valet'", "nom"), 1, "TypeError");
    assert_proved("Carte", &edit(carte, "self.nom = nom", "Carte.nom = nom"), 3, "renvoie 'Valet'");

    let jeu = format!("{EMPLACEMENT}{JEU}");
    assert_eq!(assert_right("Jeu", &jeu), "Non essayé : choisir(a) et echanger(a, b).\n");
    assert_proved(
        "Jeu",
        &edit(&jeu, "places[j].poser(a)", "places[j].poser(b)"),
        4,
        "echanger(0, 1)",
    );
    assert_proved("Jeu", &edit(&jeu, "range(3), 2", "range(2), 2"), 5, "renvoie [0, 1]");
}

#[test]
fn the_reussites_first_functions_are_tested_with_any_cards() {
    let haut = "def haut_of_int(n):\n    assert 7 <= n <= 14\n    return '7 8 9 10 Valet Dame Roi As'.split()[n - 7]\n";
    assert_eq!(assert_right("haut_of_int", haut), "");
    assert_proved("haut_of_int", &edit(haut, "7 <= n", "n"), 1, "haut_of_int(6)");
    assert_proved("haut_of_int", &edit(haut, "Dame Roi", "Roi Dame"), 1, "haut_of_int(12)");

    let jeu = "from random import *\ndef faitjeu(n):\n    return sample([(h, c) for h in range(8) for c in 'abcd'], n)\n";
    assert_eq!(assert_right("faitjeu", jeu), "");
    assert_proved(
        "faitjeu",
        &edit(jeu, "sample(", "choices(").replace(", n)", ", k=n)"),
        2,
        "{32}",
    );
}

#[test]
fn a_word_solver_is_tested_whatever_its_name_and_arguments() {
    let with_words = "def mot_le_plus_long(lettres, mots):
    possibles = [m for m in mots if all(m.count(c) <= lettres.count(c) for c in m if c != '-')]
    return max(possibles, key=len)
";
    let with_file =
        with_words.replace(", mots):", "):\n    mots = open('dico.txt').read().split()");
    for copy in [with_words, &with_file] {
        assert_eq!(assert_right("solutions", copy), "");
        for (old, new, clue) in [
            ("m.count(c) <= lettres.count(c)", "c in lettres", "renvoie 'ordinateur'"),
            (" if c != '-'", "", "['PEUT-ETRE']"),
        ] {
            let run = tester("solutions", &edit(copy, old, new), &[]);
            assert!(run.status == 1 && run.stdout.contains(clue), "{run:?}");
        }
    }
}
