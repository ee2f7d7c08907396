//! The ways in, and the exit statuses.

use std::io::Read;

use crate::support::{Scratch, pupitre};

#[test]
fn a_script_echoes_and_a_program_does_not() {
    let scratch = Scratch::new();
    scratch.write("a.txt", "# une file\ncreer File F\nenfiler 1\nenfiler 2\ndefiler\nF\n");
    scratch.write("a.py", "1 + 1\nF = File()\nF.enfiler(3)\nprint(F, __name__)\n");
    assert_eq!(scratch.run(&["a.txt"]).stdout, "1\n2 -> 1\n1\n2\n");
    assert_eq!(scratch.run(&["a.py"]).stdout, "3 __main__\n");
}

#[test]
fn a_program_has_no_commands() {
    let scratch = Scratch::new();
    scratch.write("a.py", "print(1)\nenfiler 5\n");
    let run = scratch.run(&["a.py"]);
    assert_eq!((run.status, &*run.stdout), (1, ""));
    assert!(run.stderr.contains("SyntaxError"), "{run:?}");
}

#[test]
fn the_first_error_stops_a_script_and_names_its_place() {
    let scratch = Scratch::new();
    scratch.write("a.txt", "print(1)\ndepiler\nprint(2)\n");
    let run = scratch.run(&["a.txt"]);
    assert_eq!((run.status, &*run.stdout), (1, "1\n"));
    for part in ["a.txt", "2", "depiler", "IndexError: la pile est vide"] {
        assert!(run.stderr.contains(part), "{part} in {run:?}");
    }
    assert!(!run.stderr.contains('\x1b'));
}

#[test]
fn a_script_runs_up_to_the_statement_that_does_not_parse() {
    let run = pupitre(&[
        "-c",
        "1\nif 1:\n    print(2)\n\n    print(3)\nif 1:\n    print(4)\nelse:\n    5 5",
    ]);
    assert_eq!((run.status, &*run.stdout), (1, "1\n2\n3\n"));
    assert!(run.stderr.contains("SyntaxError"), "{run:?}");
}

#[test]
fn a_pipe_is_a_script() {
    let run =
        Scratch::new().run_with_input(&[], "empiler 1\nfor i in (2, 3):\n    empiler i\ntaille\n");
    assert_eq!((run.status, &*run.stdout, &*run.stderr), (0, "1\n3\n", ""));
}

#[test]
fn exit_chooses_the_status() {
    assert_eq!(pupitre(&["-c", "exit(7)"]).status, 7);
    let run = pupitre(&["-c", "quitter\nprint(1)"]);
    assert_eq!((run.status, &*run.stdout), (0, ""));
    let run = pupitre(&["-c", "import sys; sys.exit('adieu')"]);
    assert_eq!((run.status, &*run.stderr), (1, "adieu\n"));
}

#[test]
fn bad_usage_is_told_in_french() {
    let cases: [(&[&str], &str); 7] = [
        (&["absent.txt"], "absent.txt : "),
        (&["--grain", "1"], "vouliez-vous dire --graine"),
        (&["--graine", "abc"], "il faut un entier"),
        (&["--memoire", "0"], "au moins 1 Mio"),
        (&["-c"], "il manque la valeur"),
        (&["verifier"], "il manque"),
        (&["completions", "dos"], "choisissez parmi"),
    ];
    for (args, message) in cases {
        let run = pupitre(args);
        assert_eq!((run.status, &*run.stdout), (2, ""), "{args:?}");
        assert!(run.stderr.contains(message), "{run:?}");
    }
}

#[test]
fn every_help_is_french() {
    for job in [
        None,
        Some("verifier"),
        Some("tester"),
        Some("noter"),
        Some("rejouer"),
        Some("completions"),
    ] {
        let run = pupitre(&job.into_iter().chain(["--help"]).collect::<Vec<_>>());
        assert_eq!(run.status, 0);
        assert!(
            run.stdout.contains("Affiche cette aide") && !run.stdout.contains("default"),
            "{run:?}"
        );
    }
}

#[test]
fn completions_know_the_commands() {
    assert!(pupitre(&["completions", "bash"]).stdout.contains("verifier"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let endless = "while True:\n    try: print('x')\n    except BaseException: pass";
    let scratch = Scratch::new();
    let mut child = scratch.command(&["-c", endless]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 2]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_cannot_be_written_is_a_failure() {
    let scratch = Scratch::new();
    scratch.write("sujet.txt", ">>> f()\n1\n");
    scratch.write("copie.py", "def f(): return 1\n");
    for args in [
        &["verifier", "--avec", "copie.py", "sujet.txt"][..],
        &["noter", "sujet.txt", "copie.py"],
        &["tester", "File", "copie.py"],
        &["rejouer", "bonneteau"],
        &["-c", "1"],
        &["exemples"],
        &["--help"],
    ] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let run = scratch.command(args).stdout(full).output().unwrap();
        let said = String::from_utf8_lossy(&run.stderr);
        assert!(!run.status.success() && said.contains("plus de place"), "{args:?}: {said}");
    }
}

/// Its outputs look like prompts, a shell's lines and an include.
#[test]
fn a_session_saved_in_the_first_format_opens_whole() {
    let saved = crate::support::in_repository("tests/fixtures/saved/format-1.txt");
    let run = pupitre(&["verifier", "--strict", saved.to_str().unwrap()]);
    assert_eq!((run.status, &*run.stdout), (0, "12 justes sur 13, 1 ignoré.\n"));
    let loaded = pupitre(&["-c", &format!("charger {saved:?}\ntaille")]);
    assert!(loaded.stdout.ends_with("Tirage : E\n1\n0\n"), "{loaded:?}");
}

#[test]
fn accents_survive_in_arguments_and_file_names() {
    let scratch = Scratch::new();
    scratch.write("Élève cœur.py", "import sys\nprint(*sys.argv[1:], '♥')");
    assert_eq!(scratch.run(&["Élève cœur.py", "À l'œil"]).stdout, "À l'œil ♥\n");
}

#[cfg(windows)]
#[test]
fn wildcards_are_expanded_on_windows() {
    let scratch = Scratch::new();
    for name in ["é.py", "b.py", "c.txt"] {
        scratch.write(name, "");
    }
    let run = scratch.run(&["-c", "import sys; sys.argv[1:]", "*.py", "*.rien"]);
    assert_eq!(run.stdout, "['b.py', 'é.py', '*.rien']\n");
}

#[test]
fn a_seed_fixes_all_chance() {
    let draw = |seed| {
        pupitre(&["--graine", seed, "-c", "import random\nrandom.random(), faitjeu(5)"]).stdout
    };
    assert_eq!(draw("1"), draw("1"));
    assert_ne!(draw("1"), draw("2"));
}

#[test]
fn modules_are_found_beside_the_script_and_win_over_built_in_ones() {
    let scratch = Scratch::new();
    scratch.write("tp/TAD_Piles.py", "class Pile:\n    nom = 'la mienne'\n");
    scratch.write("tp/outils/calcul.py", b"# \xe9t\xe9\r\nx = '\xe9'\r\n");
    scratch.write(
        "tp/a.py",
        "from TAD_Piles import Pile\nimport outils.calcul\nfrom outils import calcul\nprint(Pile.nom, calcul.x)",
    );
    assert_eq!(scratch.run(&["tp/a.py"]).stdout, "la mienne é\n");
    scratch.write("tp/b.py", "from outils import calcul\nprint(calcul.x)");
    assert_eq!(scratch.run(&["tp/b.py"]).stdout, "é\n");
}

#[test]
fn scripts_run_in_any_encoding() {
    let script = "\u{feff}len('cœur')\r\n";
    let scratch = Scratch::new();
    scratch.write("bom.txt", script);
    scratch
        .write("utf16.txt", script.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    scratch.write("cp1252.txt", b"len('c\x9cur')\r\n");
    for name in ["bom.txt", "utf16.txt", "cp1252.txt"] {
        assert_eq!(scratch.run(&[name]).stdout, "4\n", "{name}");
    }
}

#[test]
fn typographic_characters_cost_one_warning() {
    let run = pupitre(&["-c", "x\u{a0}= “a”\nx + ‘b’ + '’'"]);
    assert_eq!((run.status, &*run.stdout), (0, "'ab’'\n"));
    assert_eq!(run.stderr.matches("Attention").count(), 1);
}
