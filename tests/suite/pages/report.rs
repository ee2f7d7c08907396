//! The report by cause, its details, and the pupil's loop.

use std::io::{BufRead, BufReader};

use super::*;

const PAGE: &str = "\
>>> t = mystere()
>>> t[0]
0
>>> enigme()
1

def double(x):
    return x + 2

>>> double(1)
2
>>> double(5)
10

En Python 2 :

>>> 7 / 2
3
";

#[test]
fn mistakes_come_first_with_one_entry_for_each_cause() {
    let report = "\
a.txt:10 : faux, le code affiche autre chose
    >>> double(1)
  - 2
  + 3
    avec « double » de la ligne 7
    De même, ligne 12 : double(5) donne 7, et non 10

a.txt:17 : non vérifié, la page parle ici de Python 2
    7 / 2 donne 3.5, et non 3

a.txt:1 : 3 non vérifiés, ces noms ne sont pas définis (--avec peut les fournir) : mystere, enigme

0 juste sur 6, 2 faux, 4 non vérifiés.
";
    assert_eq!(folder(&[("a.txt", PAGE)]).run(&["verifier", "a.txt"]).stdout, report);
}

#[test]
fn details_give_each_example_its_own_entry() {
    let report = folder(&[("a.txt", PAGE)]).run(&["verifier", "--details", "a.txt"]).stdout;
    assert_eq!(report.lines().filter(|line| line.starts_with("a.txt:")).count(), 6, "{report}");
    assert!(report.contains("a.txt:2 : non vérifié, dépend de la ligne 1, où"), "{report}");
}

#[test]
fn json_names_the_definitions_after_its_older_keys() {
    let report = folder(&[("a.txt", PAGE)]).run(&["verifier", "--json", "a.txt"]).stdout;
    let ending = r#""raison":"le code affiche autre chose","definitions":[{"nom":"double","fichier":"a.txt","ligne":7}]}"#;
    assert!(report.lines().nth(3).unwrap().ends_with(ending), "{report}");
}

#[test]
fn what_gets_no_verdict_is_counted() {
    let course =
        folder(&[("a.md", "```sql\n>>> 1\n```\n>>> 1\n1"), ("b.md", "Rien."), ("c.pptx", "")]);
    let report = "Sans verdict : 1 invite dans un bloc d'un autre langage ; 1 document sans exemple ; \
                  1 document d'un autre format (pptx).\n1 juste sur 1.\n";
    assert_eq!(course.run(&["verifier", "."]).stdout, report);
    assert!(course.run(&["verifier", "--details", "."]).stdout.contains("b.md : aucun exemple"));
}

#[test]
fn each_save_shows_which_questions_pass() {
    let subject =
        "## Question 1\n>>> t = [1]\n>>> double(2)\n4\n\n## Question 2\n>>> premier(t)\n1\n";
    let desk = folder(&[("sujet.md", subject), ("moi.py", "def double(x):\n    return 2 * x\n")]);
    let args = ["verifier", "sujet.md", "--avec", "moi.py", "--surveiller"];
    let mut child = desk.command(&args).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut screen =
        || Vec::from_iter(lines.by_ref().take_while(|it| !it.contains("Ctrl-C"))).join("\n");
    let before = screen();
    desk.write("moi.py", "def double(x):\n    return 2 * x\ndef premier(t):\n    return t[1]\n");
    let after = screen();
    child.kill().unwrap();
    child.wait().unwrap();
    for part in [
        "1 question réussie sur 2",
        "réussi    Question 1 : double (1 sur 1)",
        "à faire   Question 2 : premier",
    ] {
        assert!(before.contains(part), "{before}");
    }
    for part in ["à revoir  Question 2 : premier (0 sur 1)", "L'erreur vient de moi.py:4", "Aide :"]
    {
        assert!(after.contains(part), "{after}");
    }
}

#[test]
fn a_missing_file_is_not_watched() {
    assert_eq!(pupitre(&["verifier", "absent.md", "--surveiller"]).status, 2);
}
