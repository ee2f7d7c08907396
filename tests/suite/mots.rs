//! Le Mot le Plus Long and the simulations, through the binary.

use std::process::Command;

use crate::support::{Run, Scratch, pupitre};

/// Runs `code` with a list so small that its tables cost nothing.
fn with_list(list: impl AsRef<[u8]>, code: &str, input: &str) -> Run {
    let scratch = Scratch::new();
    scratch.write("liste.txt", list);
    scratch.run_with_input(&["--dictionnaire", "liste.txt", "--graine", "1", "-c", code], input)
}

#[test]
fn a_list_gives_the_same_words_in_every_encoding() {
    let text = "Cœur\r\nÉCROU\r\n\r\nroc";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let windows = encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let with_bom = format!("\u{feff}{text}").into();
    for list in [text.into(), with_bom, windows, utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let run = with_list(list, "solutions('oeurcxz')", "");
        assert_eq!((&*run.stdout, &*run.stderr), ("['COEUR', 'ECROU']\n", ""));
    }
}

#[test]
fn unusable_lines_are_counted_in_a_warning() {
    let run = with_list("roc\nl'eau\n\n42\n", "solutions('cor')", "");
    assert_eq!((run.status, &*run.stdout), (0, "['ROC']\n"));
    assert!(run.stderr.contains("2 lignes ignorées (à partir de la ligne 2)"), "{run:?}");
}

#[test]
fn a_list_that_is_missing_or_has_no_word_is_refused() {
    let run = with_list("12\n\n", "1", "");
    assert_eq!((run.status, &*run.stdout), (2, ""));
    assert!(run.stderr.contains("liste.txt : aucun mot"), "{run:?}");
    assert_eq!(pupitre(&["--dictionnaire", "absent.txt", "-c", "1"]).status, 2);
}

#[test]
fn a_list_beside_the_executable_is_read_when_needed_unless_another_is_named() {
    // A link, since another test's child could keep a fresh copy open and make it "busy".
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = folder.path().join(format!("pupitre{}", std::env::consts::EXE_SUFFIX));
    std::fs::hard_link(env!("CARGO_BIN_EXE_pupitre"), &program).unwrap();
    std::fs::write(folder.path().join("dictionnaire.txt"), "orc\n!\n").unwrap();
    let other = folder.path().join("autre.txt");
    std::fs::write(&other, "cro\n").unwrap();
    let run = |args: &[&str]| {
        let output = Command::new(&program).args(args).output().unwrap();
        (String::from_utf8(output.stdout).unwrap(), !output.stderr.is_empty())
    };
    assert_eq!(run(&["-c", "1"]), ("1\n".into(), false));
    assert_eq!(run(&["-c", "solutions roc"]), ("['ORC']\n".into(), true));
    let named = run(&["--dictionnaire", other.to_str().unwrap(), "-c", "solutions roc"]);
    assert_eq!(named, ("['CRO']\n".into(), false));
}

#[test]
fn the_checker_and_the_strategy_follow_the_list_in_use() {
    let scratch = Scratch::new();
    scratch.write("liste", "aaaabbbbb\n");
    let page =
        ">>> Tirage('aaaa').chances()\n(0.0, 1.0)\n>>> simuler('mots', 9).effectifs\n{9: 9}\n";
    for name in ["cours/un.txt", "cours/deux.txt"] {
        scratch.write(name, page);
    }
    let run = scratch.run(&["verifier", "--strict", "--dictionnaire", "liste", "cours"]);
    assert_eq!(run.status, 0, "{run:?}");
}

#[test]
fn commands_say_what_is_wrong_and_change_nothing() {
    let scratch = Scratch::new();
    scratch.write(
        "page.txt",
        ">>> resoudre
Traceback (most recent call last):
ValueError: il faut de 1 à 30 lettres, pas 0
>>> T = Tirage(['y', 'A', 'k'])
>>> tirer chiffre
Traceback (most recent call last):
ValueError: choix 'chiffre' inconnu : voyelle, consonne ou auto
>>> tirer
Traceback (most recent call last):
TypeError: il faut dire quoi tirer : voyelle, consonne ou auto
>>> T.lettres, T.loi, solutions(), solutions(T)
('YAK', 'frequences', ['YAK'], ['YAK'])
>>> for mot in ['yak', 'kay']:
...     proposer mot
>>> resoudre www
Tirage : W W W
Aucune solution.
>>> resoudre 'abc123'
Traceback (most recent call last):
ValueError: '1' n'est pas une lettre : de A à Z, avec ou sans accent
>>> solutions(12)
Traceback (most recent call last):
TypeError: il faut des lettres, pas un objet 'int'
>>> Tirage(loi='normale')
Traceback (most recent call last):
ValueError: loi 'normale' inconnue : frequences ou uniforme
>>> simuler bonneteau 0
Traceback (most recent call last):
ValueError: nombre de parties 0 impossible : un entier de 1 à 2 ** 63 - 1
",
    );
    let run = scratch.run(&["verifier", "--strict", "page.txt"]);
    assert_eq!(run.status, 0, "{run:?}");
}

#[test]
fn a_seed_fixes_the_draws_and_the_simulations() {
    let code = "T = Tirage()\nT.tirer('voyelle') + T.tirer('consonne')\nsimuler('bonneteau', 9000).effectifs";
    assert_eq!(pupitre(&["--graine", "1", "-c", code]).stdout, "'OS'\n{0: 6041, 1: 2959}\n");
}

#[test]
fn a_long_simulation_stops_at_the_time_limit() {
    let scratch = Scratch::new();
    scratch.write("page.txt", ">>> simuler reussite 10 ** 15\nfini\n");
    let run = scratch.run(&["verifier", "--delai", "0.1", "page.txt"]);
    assert!(run.status == 3 && run.stdout.contains("délai"), "{run:?}");
}

#[test]
fn a_round_is_played_from_the_calls_to_the_best_words() {
    let run = with_list(
        "aaaabbbbb\nbaba\n",
        "jouer mots",
        "x\n?\ncccccccc\na\nabba\nbaab\n\no\nvvvv\nauto\nbaba\nn\n",
    );
    let mut rest = &*run.stdout;
    for expected in [
        "Conseil : voyelle.",
        "Impossible : il faut au moins 2 voyelles.",
        "│ B │ │ A │ │ A │",
        "ABBA est refusé : ce mot n'est pas dans le dictionnaire.",
        "Solutions possibles en 4 lettres :\nBABA\nScore : 0 sur 4.",
        "BABA : 4 lettres.",
        "Score : 4 sur 13.",
    ] {
        rest = rest.split_once(expected).unwrap_or_else(|| panic!("{expected}\n{}", run.stdout)).1;
    }
    assert_eq!(run.status, 0);
}

#[cfg(unix)]
#[test]
fn at_a_terminal_only_the_word_needs_enter() {
    let mut terminal = crate::prompt::terminal::Terminal::start_with(
        &["--dictionnaire", "mots.txt"],
        |folder, _| std::fs::write(folder.join("mots.txt"), "aaaabbbbb\nbaba\n").unwrap(),
    );
    terminal.wait_for_prompt().send("jouer\r").wait_for("  jouer mots");
    terminal.wait_for_prompt().send("jouer mots\r").wait_for("Lettre 1");
    terminal.send("v").wait_for("Lettre 2").send("a").wait_for("Votre mot");
    terminal.send("baba\r").wait_for("Une autre manche ?").send("n").wait_for_prompt();
}

#[test]
fn a_draw_and_a_histogram_are_exported() {
    let scratch = Scratch::new();
    let code = "exporter Tirage('yak') 't.svg'\nsimuler bonneteau 10\nexporter 'h.svg'";
    assert_eq!(scratch.run(&["-c", code]).status, 0);
    let read = |name| std::fs::read_to_string(scratch.path().join(name)).unwrap();
    assert!(read("t.svg").contains(">K<") && read("h.svg").contains("bonneteau, 10 parties"));
}
