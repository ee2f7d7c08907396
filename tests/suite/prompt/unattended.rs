//! What the prompt offers to scripts and pipes, with no terminal.

use std::fs;

use crate::support::{Run, Scratch, pupitre};

fn piped(script: impl AsRef<[u8]>) -> Run {
    Scratch::new().run_with_input(&[], script)
}

fn printed(code: &str) -> String {
    let run = pupitre(&["-c", code]);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""), "{code}");
    run.stdout
}

#[test]
fn a_pipe_is_read_as_if_typed() {
    let run = piped(
        "nom = input()\nZoé\nfor i in (1, 2):\n    n = input()\n\n    print(n, nom)\n\na\nb\n\
         t = [\n1]\nt\nF = File()\nF\nif t:\n    1 / 0\nprint('trop loin')\n",
    );
    assert_eq!((run.status, run.stdout.as_str()), (1, "a Zoé\nb Zoé\n[1]\n\n"));
    assert!(run.stderr.contains("<stdin>:16"), "{}", run.stderr);
}

#[test]
fn a_pipe_may_be_in_any_encoding() {
    let utf_16 = "\u{feff}if 1:\r\n  print('é')\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    for script in [utf_16.collect(), b"print('\xe9')".to_vec(), "\u{feff}print('é')\r\n".into()] {
        assert_eq!(piped(script).stdout, "é\n");
    }
}

#[test]
fn a_long_literal_in_a_pipe_is_not_parsed_again_at_each_line() {
    let script = format!("t = [\n{}]\nlen(t)\n", "[1, 2],\n".repeat(20_000));
    assert_eq!(piped(script).stdout, "20000\n");
}

#[test]
fn help_is_found_by_word_or_by_value() {
    for (code, expected) in [
        ("aide", "enfiler"),
        ("help()", "enfiler"),
        ("aide File", ".defiler()"),
        ("aide file", ".defiler()"),
        ("aide défiler", ">>> "),
        ("F = File()\nhelp(F.enfiler)", "En commande : enfiler elt"),
        ("aide bonneteau", "Emplacement"),
        ("aide while", "tant que"),
        ("aide math", "sqrt"),
        ("help(len)", ">>> len("),
        ("help([])", "append"),
        ("s = 'abc'\naide s", "upper"),
        ("def f(a, b=1):\n    '''Un.\n\n    Deux.'''\nhelp(f)", "f(a, [b])\n  Un.\n\n  Deux.\n"),
        (
            "class C:\n    'Un.'\n    def m(self, x):\n        'Deux.'\naide C()",
            "  Un.\n  .m(x)  Deux.\n",
        ),
    ] {
        let page = printed(code);
        assert!(page.contains(expected), "{code}:\n{page}");
        assert!(page.lines().all(|line| line.chars().count() <= 80), "{code}:\n{page}");
    }
    assert!(pupitre(&["-c", "aide enfilre"]).stderr.contains("aide enfiler"));
}

#[test]
fn variables_marks_the_objects_that_commands_go_to() {
    let list = printed("A = File()\nB = File()\nx = empiler 1\ndef f(a): pass\nvariables");
    let rows: Vec<Vec<_>> = list.lines().map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(rows[0], ["A", "File", "(vide)"]);
    assert_eq!(rows[1], ["*", "B", "File", "(vide)"]);
    assert_eq!(rows[3], ["f", "fonction", "f(a)"]);
    assert_eq!(rows[4], ["*", "(sans", "nom)", "Pile", "1"]);
}

#[test]
fn charger_runs_scripts_programs_and_transcripts() {
    let scratch = Scratch::new();
    scratch.write("tp/voisin.py", "a = 1");
    scratch.write("tp/programme.py", "from voisin import a\na");
    scratch.write("script.txt", b"enfiler '\xe9'");
    scratch.write("page.txt", "Titre\n>>> 1 / 0\nZeroDivisionError: division by zero\n>>> b = 2\n");
    scratch.write("boucle.txt", "charger 'boucle.txt'");
    let run = scratch
        .run(&["-c", "charger 'tp/programme.py'\ncharger 'script.txt'\ncharger 'page.txt'\na + b"]);
    assert_eq!((run.stdout.as_str(), run.stderr.as_str()), ("é\n3\n", ""));
    assert!(scratch.run(&["boucle.txt"]).stderr.contains("RecursionError"));
    assert!(
        scratch.run(&["-c", "charger 'absent'"]).stderr.contains("absent : fichier ou dossier")
    );
}

#[test]
fn enregistrer_works_in_a_pipe_and_in_a_script_and_overwrites_only_when_told() {
    let script =
        "import random\nenfiler 1\nif 1:\n    print(random.random())\nenregistrer 's.txt'\n";
    for arguments in [&[][..], &["-c", script]] {
        let scratch = Scratch::new();
        let run = scratch.run_with_input(arguments, if arguments.is_empty() { script } else { "" });
        let read = || fs::read_to_string(scratch.path().join("s.txt")).unwrap();
        let saved = read();
        let (seed, examples) = saved.split_once('\n').unwrap();
        let drawn = run.stdout.strip_prefix("1\n").unwrap();
        assert!(seed.starts_with(">>> graine "), "{saved}");
        assert_eq!(
            examples,
            format!(
                ">>> import random\n>>> enfiler 1\n1\n>>> if 1:\n...     print(random.random())\n{drawn}"
            )
        );
        assert_eq!(scratch.run(&["verifier", "--strict", "s.txt"]).status, 0);

        assert!(scratch.run(&["-c", "enregistrer 's.txt'"]).stderr.contains("ecraser=True"));
        assert_eq!(read(), saved);
        scratch.run(&["--graine", "7", "-c", "enregistrer 's.txt' ecraser=True"]);
        assert_eq!(read(), ">>> graine 7\n");
    }
}

#[test]
fn checked_code_cannot_save_a_session() {
    let scratch = Scratch::new();
    scratch.write("tp.txt", ">>> enregistrer 's.txt'\n");
    let run = scratch.run(&["verifier", "tp.txt"]);
    assert_eq!(run.status, 3, "{}", run.stdout);
}

#[test]
fn rejouer_without_a_terminal_prints_the_real_outputs() {
    let scratch = Scratch::new();
    scratch.write("tp.txt", "Titre\n\n>>> 6 * 7\n41\n>>> [][0]\n\nFin\n");
    scratch.write("vide.txt", "Rien");
    let run = scratch.run(&["rejouer", "tp.txt"]);
    assert_eq!(
        run.stdout,
        "Titre\n\n>>> 6 * 7\n42\n>>> [][0]\nTraceback (most recent call last):\n\
         IndexError: list index out of range\n\nFin\n"
    );
    assert!(run.stderr.contains("annonce : 41"), "{}", run.stderr);
    let statuses = ["vide.txt", "absent.txt"].map(|name| scratch.run(&["replay", name]).status);
    assert_eq!(statuses, [3, 2]);
}

#[test]
fn every_listed_example_plays_as_written_from_any_folder() {
    let list = pupitre(&["exemples"]).stdout;
    let names: Vec<_> = list.lines().map_while(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"bonneteau"), "{list}");
    for name in names {
        let run = pupitre(&["rejouer", name]);
        assert!(run.status == 0 && run.stdout.contains(">>> "), "{name}");
        assert!(!run.stderr.contains("diffère"), "{name}: {}", run.stderr);
    }
}

#[test]
fn rejouer_in_a_script_keeps_its_objects_and_records_its_examples() {
    let scratch = Scratch::new();
    scratch.write("tp.txt", ">>> x = 6\n>>> rejouer 'tp.txt'\n");
    let run = scratch.run_with_input(&[], "rejouer 'tp.txt'\nx * 7\nenregistrer 's.txt'\n");
    assert!(
        run.status == 0 && run.stdout.ends_with("en rejouer une autre\n42\n"),
        "{}",
        run.stdout
    );
    let saved = fs::read_to_string(scratch.path().join("s.txt")).unwrap();
    assert!(saved.contains("\n>>> x = 6\n") && saved.matches("> rejouer").count() == 1, "{saved}");
    assert!(pupitre(&["-c", "rejouer"]).stdout.contains("pile-file"));
    assert!(pupitre(&["-c", "rejouer pile-file"]).stdout.contains(">>> enfiler"));
}

#[test]
fn a_transcript_that_exports_plays_twice_and_overwrites_nothing() {
    let scratch = Scratch::new();
    scratch.write("tp.txt", ">>> F = File()\n>>> exporter F 'f.svg'\n>>> 6 * 7\n42\n");
    scratch.write("f.svg", "retouché");
    let run = scratch.run(&["rejouer", "tp.txt"]);
    assert_eq!(run.stdout, ">>> F = File()\n>>> exporter F 'f.svg'\n>>> 6 * 7\n42\n");
    assert!(run.stderr.contains("gardé tel quel") && !run.stderr.contains('≠'), "{}", run.stderr);
    assert_eq!(fs::read_to_string(scratch.path().join("f.svg")).unwrap(), "retouché");
}

#[test]
fn charger_reads_modules_again_only_once_one_is_edited() {
    let scratch = Scratch::new();
    scratch.write("tp.py", "from milieu import VALEUR\nprint(VALEUR)\n");
    scratch.write("milieu.py", "from outil import VALEUR\nprint('lu')\n");
    scratch.write("outil.py", "VALEUR = 1\n");
    let edit = "with open('outil.py', 'w') as f: _ = f.write('VALEUR = 22')";
    let script = format!("charger 'tp.py'\ncharger 'tp.py'\n{edit}\ncharger 'tp.py'");
    assert_eq!(scratch.run(&["-c", &script]).stdout, "lu\n1\n1\nlu\n22\n");
}
