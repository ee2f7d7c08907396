//! What a pupil sees when a program fails.

use std::io;

use pupitre::{Host, Shell, Stream};

use crate::support::{Scratch, pupitre};

/// Programs separated by blank lines. After each, `#>` lines give its place, its exception, and
/// its hint if it has one.
const MISTAKES: &str = include_str!("../fixtures/errors/mistakes.txt");

/// A language, one of its lines, and the Python that the hint gives.
const FOREIGN: &str = include_str!("../fixtures/errors/foreign.txt");

fn report(program: impl AsRef<[u8]>) -> String {
    let scratch = Scratch::new();
    scratch.write("eleve.py", program);
    let run = scratch.run(&["eleve.py"]);
    assert_eq!(run.status, 1, "{run:?}");
    run.stderr
}

#[test]
fn each_mistake_has_its_place_its_exception_and_its_hint() {
    for case in MISTAKES.split("\n\n") {
        let mut parts = case.trim_end().split("\n#> ");
        let report = report(parts.next().unwrap());
        let expected: Vec<_> = parts.collect();
        assert!(expected.iter().all(|part| report.contains(part)), "{case}\n\n{report}");
        assert_eq!(report.contains("\nAide : "), expected.len() == 3, "{case}\n\n{report}");
    }
}

#[test]
fn a_line_of_java_or_ocaml_is_named_and_translated() {
    struct Silent;
    impl Host for Silent {
        fn write(&mut self, _: Stream, _: &str) -> io::Result<()> {
            Ok(())
        }
    }
    for row in FOREIGN.lines() {
        let [language, line, python] = *Vec::from_iter(row.split(" ¦ ")) else { panic!("{row}") };
        let mut shell = Shell::new(Silent);
        shell.run(line).unwrap_err();
        let hint = shell.error_summary().unwrap().hint.unwrap_or_default();
        assert!(
            hint.contains(language.trim()) && hint.contains(&format!("« {python} »")),
            "{row}\n{hint}"
        );
    }
}

#[test]
fn a_hint_finds_a_function_typed_long_before() {
    let session = format!(
        "def f(t):\n  n = taille t\n  return n + absent\n\n{}f(Pile())\n",
        "0\n".repeat(60)
    );
    let report = Scratch::new().run_with_input(&[], session).stderr;
    assert!(report.contains("« absent » n'a pas encore de valeur"), "{report}");
}

#[test]
fn a_slip_in_a_command_has_its_hint() {
    let classes = "ou bien : Pile, File, Carte, Emplacement, Jeu, Reussite, Tirage.";
    for (code, hint) in [
        ("tirer(voyelle)", "de tirer, ce mot prend des guillemets : « \"voyelle\" »."),
        ("Jeu().echanger(0, droit)", "des guillemets : « \"droit\" »."),
        ("charger tp.py", "« charger \"tp.py\" »"),
        ("charger TPA03.21.py", "« charger \"TPA03.21.py\" »"),
        ("clear", "Ctrl-L"),
        ("creer Pile P\ntaille P == 0", "« taille(P) == 0 »"),
        ("taille = 3\ncreer Pile P\ntaille P", "« del taille »"),
        ("creer pile", "vouliez-vous écrire « Pile » ?"),
        ("class Maillon: pass\ncreer maillon M", "vouliez-vous écrire « Maillon » ?"),
        ("creer Truc X", classes),
        ("proposer [1]", "ce que proposer n'accepte pas ici."),
        ("resoudre 1.5", "ce que resoudre n'accepte pas ici."),
    ] {
        let report = pupitre(&["-c", code]).stderr.replace("\n       ", " ");
        assert!(report.contains(hint), "{report}");
    }
}

#[test]
fn a_report_shows_the_calls_then_the_place() {
    let program = "\
def pair(n):
    return impair(n - 1) if n else 1 / n
def impair(n):
    return pair(n - 1)
print('é', pair(10))
";
    let expected = "\
Appels en cours, du premier au dernier :
  eleve.py:5 : print('é', pair(10))
  eleve.py:2, dans pair : return impair(n - 1) if n else 1 / n
  eleve.py:4, dans impair : return pair(n - 1)
  … ces 2 appels se répètent encore 4 fois
 --> eleve.py:2:36
  |
2 |     return impair(n - 1) if n else 1 / n
  |                                    ^^^^^ dans pair
  n = 0
ZeroDivisionError: division by zero
Aide : le diviseur est nul : testez « if n != 0: » avant de diviser.
";
    assert_eq!(report(program), expected);
}

#[test]
fn chained_exceptions_come_oldest_first() {
    let chained = |cause| {
        report(format!("try:\n  [][0]\nexcept IndexError as e:\n  raise KeyError(1){cause}"))
    };
    for (cause, link) in [("", "pendant son traitement"), (" from e", "a causé la suivante")] {
        let report = chained(cause);
        let places = ["IndexError:", link, "KeyError: 1"].map(|part| report.find(part).unwrap());
        assert!(places.is_sorted(), "{report}");
    }
    assert!(!chained(" from None").contains("IndexError:"));
    assert_eq!(report("e = KeyError(1)\nraise e from e").matches("KeyError: 1").count(), 1);
}

#[test]
fn a_syntax_error_in_a_module_shows_the_import() {
    let scratch = Scratch::new();
    scratch.write("outils.py", "\n\ndef f()\n");
    let report = scratch.run(&["-c", "import outils"]).stderr;
    assert!(report.contains(":1 : import outils") && report.contains("outils.py:3:8"), "{report}");
}

#[test]
fn a_report_stays_small() {
    let long_line = format!("t = [{0}absent, {0}]", "1, ".repeat(5000));
    let uneven_recursion = "def f(n):\n  if bin(n).count('1') % 2: f(n + 1)\n  f(n + 1)\nf(0)";
    for program in [&long_line, uneven_recursion, "raise ValueError('a' * 10**6)"] {
        let report = report(program);
        assert!(report.len() < 3000 && report.lines().count() < 24, "{report}");
    }
}

#[test]
fn users_text_cannot_drive_the_terminal() {
    let report = report(
        "def f():\n  {}['\x1b[2J\u{9b}\u{202e}'] # \x07\ntry: f() # \x1b\nfinally: raise OSError('\\x1b[0m')",
    );
    assert!(!report.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{report:?}");
}

#[test]
fn a_hint_runs_none_of_the_users_code() {
    let class = "class A:\n  def __repr__(self): print('appelé')\n  __len__ = __str__ = __repr__\n";
    for mistake in ["A() + 1", "A().x", "[1][A()]", "A()(1)"] {
        let run = pupitre(&["-c", &format!("{class}\n{mistake}")]);
        assert!(run.stdout.is_empty() && run.stderr.contains("Aide : "), "{run:?}");
    }
}

#[test]
fn a_hint_remembers_earlier_entries() {
    let report = Scratch::new().run_with_input(&[], "t = [2, 1]\nt = t.sort()\nt[0]\n").stderr;
    assert!(report.contains("a reçu None de « t.sort() »"), "{report}");
}

#[test]
fn a_misspelt_verb_gets_a_suggestion() {
    for entry in ["enfiller 5", "enfiller(5)", "enfiller"] {
        assert!(pupitre(&["-c", entry]).stderr.contains("« enfiler » ?"), "{entry}");
    }
}

#[test]
fn typographic_characters_cost_one_warning() {
    let run = pupitre(&["-c", "print(“l’as”,\u{a0}‘de’, 'cœur\u{a0}“”', –1)"]);
    assert_eq!((run.status, run.stdout.as_str()), (0, "l’as de cœur\u{a0}“” -1\n"));
    assert_eq!(run.stderr.lines().count(), 1);
}
