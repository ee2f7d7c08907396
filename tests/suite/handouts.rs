//! The handouts: their transcripts, their scripts, their pictures and their games.

use std::fs;
use std::path::PathBuf;

use pupitre::transcript::{Checker, Document, Verdict};

use crate::support::{Scratch, checker, in_repository, pupitre};

fn text_files(folder: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(in_repository(folder)).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == "txt")).collect();
    assert!(!files.is_empty(), "nothing in {folder}");
    files
}

fn assert_right(folder: &str, checker: Checker) {
    for path in text_files(folder) {
        let findings = checker.check(&Document::read(&path).unwrap());
        assert!(!findings.is_empty(), "no example in {path:?}");
        for finding in findings {
            assert!(finding.verdict == Verdict::Right, "{path:?}: {finding}");
        }
    }
}

fn output(code: &str) -> String {
    let run = pupitre(&["--graine", "1", "-c", code]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.stdout
}

/// They are seeded, so this also pins what a seed gives.
#[test]
fn the_examples_hold() {
    assert_right("examples", checker());
}

#[test]
fn the_acceptance_transcripts_hold() {
    assert_right("tests/fixtures/handouts/accept", checker());
}

#[test]
fn verbs_objects_and_shapes_behave_as_recorded() {
    assert_right("tests/fixtures/handouts", checker());
}

#[test]
fn each_script_prints_its_pinned_output() {
    for script in text_files("scripts") {
        let run = pupitre(&["--graine", "1", script.to_str().unwrap()]);
        let pinned =
            in_repository("tests/fixtures/handouts/scripts").join(script.file_name().unwrap());
        assert_eq!((run.status, run.stderr.as_str()), (0, ""), "{script:?}");
        assert_eq!(run.stdout, fs::read_to_string(pinned).unwrap(), "{script:?}");
    }
}

#[test]
fn the_command_and_the_option_seed_all_chance_alike() {
    let draws = "import random\nfaitjeu 8\nmelanger 9\nrandom.random()";
    let seeded = |seed: &str| pupitre(&["--graine", seed, "-c", draws]).stdout;
    assert_eq!(output(&format!("x = random_carte()\ngraine 7\n{draws}")), seeded("7"));
    assert_ne!(seeded("7"), seeded("8"));
}

#[test]
fn a_real_tad_piles_wins_and_can_be_traced() {
    let scratch = Scratch::new();
    scratch.write(
        "TAD_Piles.py",
        "class Pile:\n    def __init__(self): self.t = []\n    def est_vide(self): return not self.t\n    \
         def empiler(self, x): self.t.append(x)\n    def depiler(self): return self.t.pop()\n",
    );
    scratch.write(
        "tp.txt",
        "from TAD_Piles import Pile\nclass File:\n    def __init__(self): self.a = Pile()\n    \
         def enfiler(self, x): self.a.empiler(x)\nF = File()\ntrace oui\nF.enfiler(1)\nF.a.t\n",
    );
    assert_eq!(scratch.run(&["tp.txt"]).stdout, "  a.empiler(1)\n[1]\n");
}

#[test]
fn verbs_are_functions_in_a_program() {
    let scratch = Scratch::new();
    scratch.write(
        "p.py",
        "p = creer_pile()\nempile(p, 1)\nempiler(2)\nprint(depiler(), depile(p), est_vide(p))\n",
    );
    assert_eq!(scratch.run(&["p.py"]).stdout, "2 1 True\n");
}

#[test]
fn an_endless_stack_or_queue_meets_the_memory_limit() {
    for code in ["P = Pile()\nwhile True: P.empiler(0)", "F = File()\nwhile True: F.enfiler(0)"] {
        let run = pupitre(&["--memoire", "8", "-c", code]);
        assert!(run.status == 1 && run.stderr.contains("MemoryError"), "{}", run.stderr);
    }
}

#[test]
fn without_a_terminal_a_drawing_is_shown_once() {
    for (then, stdout, stderr) in [
        ("", "", "As ♠\n"),
        ("close_graph\nclose_graph", "", "As ♠\n"),
        ("voir fenetre\nclose_graph", "As ♠\n", ""),
        ("k = read_key()", "As ♠\n", ""),
        ("clear_graph", "", ""),
    ] {
        let run = pupitre(&["-c", &format!("draw_carte (carte 14 'Pique')\n{then}")]);
        assert_eq!((run.status, &*run.stdout, &*run.stderr), (0, stdout, stderr), "{then}");
    }
}

#[test]
fn a_very_long_chain_is_counted_and_abridged() {
    let picture = output("L = None\nfor i in range(30000): L = (i, L)\nvoir L");
    assert!(
        picture.lines().count() < 24 && picture.ends_with(" de plus, puis None\n"),
        "{picture}"
    );
    let (shown, left_out) = (picture.matches("│ 299").count(), picture.rsplit(' ').nth(4).unwrap());
    assert_eq!(shown + left_out.parse::<usize>().unwrap(), 30000);
}

#[test]
fn a_function_hides_the_name_of_a_game_only_between_parentheses() {
    assert_eq!(output("def reussite(jeu): pass\njouer reussite"), output("jouer reussite"));
    let run = pupitre(&["-c", "def reussite(jeu): pass\njouer(reussite)"]);
    assert!(run.status == 1 && run.stderr.contains("entre guillemets"), "{}", run.stderr);
}

mod exporter {
    use super::*;

    #[test]
    fn escapes_text_and_overwrites_only_when_told_to() {
        let scratch = Scratch::new();
        let figure = || fs::read_to_string(scratch.path().join("p.svg")).unwrap();
        assert_eq!(
            scratch.run(&["-c", "P = Pile()\nP.empiler('<a>&')\nexporter P 'p.svg'"]).status,
            0
        );
        let first = figure();
        assert!(first.contains(">&lt;a&gt;&amp;</text>"), "{first}");

        let refused = scratch.run(&["-c", "exporter Jeu() 'p.svg'"]);
        assert!(
            refused.stderr.contains("FileExistsError") && refused.stderr.contains("ecraser=True")
        );
        assert_eq!(figure(), first);

        assert_eq!(scratch.run(&["-c", "exporter Jeu() 'p.svg' ecraser=True"]).status, 0);
        assert!(figure().contains("Dame de coeur"));
    }

    #[test]
    fn takes_the_window_when_it_was_drawn_last() {
        let scratch = Scratch::new();
        scratch.run(&["-c", "P = Pile()\ndraw_jeu [[c] for c in faitjeu(32)]\nexporter 'w.svg'"]);
        let figure = fs::read_to_string(scratch.path().join("w.svg")).unwrap();
        assert_eq!(figure.matches(['♣', '♦', '♥', '♠']).count(), 32);
    }

    #[test]
    fn names_the_cause_of_a_failure() {
        let run = pupitre(&["-c", "exporter File() 'absent/f.svg'"]);
        assert!(
            run.stderr.contains("impossible d'écrire absent/f.svg : son dossier n'existe pas"),
            "{}",
            run.stderr
        );
    }

    #[test]
    fn the_pictures_of_the_docs_are_fresh() {
        let scratch = Scratch::new();
        let run = scratch.run(&[in_repository("docs/images/figures.txt").to_str().unwrap()]);
        assert_eq!(run.status, 0, "{}", run.stderr);
        for name in ["file.svg", "reussite.svg"] {
            let committed = fs::read_to_string(in_repository("docs/images").join(name)).unwrap();
            let fresh = fs::read_to_string(scratch.path().join(name)).unwrap();
            assert!(
                committed == fresh,
                "{name} is stale: run `pupitre figures.txt` in docs/images"
            );
        }
    }
}

mod without_a_terminal {
    use super::*;

    #[test]
    fn the_reussite_prints_every_step() {
        let steps = output("jouer réussite");
        let left = 33 - steps.matches("Étape").count();
        assert!(steps.starts_with("Étape 0 : 32 paquets\n"), "{steps}");
        assert!(steps.ends_with(&format!("il reste {left} paquets.\n")), "{steps}");
        assert_eq!(steps, output("draw_reussite ()"));
    }

    #[test]
    fn the_bonneteau_tells_its_swaps_and_reads_lines() {
        let play = |answers: &str| {
            Scratch::new()
                .run_with_input(&["--graine", "1", "-c", "jouer bonneteau"], answers)
                .stdout
        };
        let mut dame = "gauche";
        let told = play("");
        for (a, b) in told.lines().filter_map(|line| {
            line.strip_prefix("J'échange ")?.trim_end_matches('.').split_once(" et ")
        }) {
            dame = [(a, b), (b, a)]
                .into_iter()
                .find(|&(from, _)| from == dame)
                .map_or(dame, |(_, to)| to);
        }
        assert!(told.ends_with("Score : 0 sur 0\n"), "{told}");
        assert!(play(&format!("?\n{dame}\nq\n")).ends_with("Score : 1 sur 1\n"));
    }
}

#[cfg(unix)]
mod in_a_terminal {
    use crate::prompt::terminal::{CTRL_C, Terminal};

    fn play(command: &str, first_screen: &str) -> Terminal {
        let mut terminal = Terminal::start(&["--graine", "1"]);
        terminal.wait_for_prompt().send(&format!("{command}\r")).wait_for(first_screen);
        assert!(terminal.screen().alternate_screen());
        terminal
    }

    fn wait_for_the_ordinary_screen(terminal: &mut Terminal, text: &str) {
        terminal.wait_until(text, |it| !it.screen().alternate_screen() && it.text().contains(text));
    }

    #[test]
    fn the_reussite_shows_32_cards_and_steps_at_each_key() {
        let mut terminal = play("jouer reussite", "Étape 0 : 32 paquets");
        terminal.wait_until("32 cards", |it| it.text().matches(['♣', '♦', '♥', '♠']).count() == 32);
        assert!(terminal.text().contains('◄'));
        let colour_of = |suit: &str| {
            let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
            let mut cells = cells.filter_map(|(row, column)| terminal.screen().cell(row, column));
            cells.find(|cell| cell.contents() == suit).unwrap().fgcolor()
        };
        assert!(colour_of("♥") == colour_of("♦") && colour_of("♥") != colour_of("♠"));
        terminal.send(" ").wait_for("Étape 1 : 31 paquets").send("q");
        wait_for_the_ordinary_screen(&mut terminal, "Partie arrêtée à 31 paquets.");
    }

    #[test]
    fn ctrl_c_gives_the_screen_back() {
        for (command, first_screen) in
            [("draw_reussite ()", "Étape 0"), ("jouer bonneteau", "Dame de coeur")]
        {
            let mut terminal = play(command, first_screen);
            terminal.send(CTRL_C);
            wait_for_the_ordinary_screen(&mut terminal, "KeyboardInterrupt");
        }
    }

    #[test]
    fn an_error_in_a_pupils_drawing_gives_the_screen_back() {
        let mut terminal = play("draw_carte(carte(14, Pique)); read_key(); draw_pile(3)", "As ♠");
        terminal.send("x");
        wait_for_the_ordinary_screen(&mut terminal, "il faut une liste de cartes");
    }

    #[test]
    fn the_bonneteau_hides_its_cards_and_keeps_a_score() {
        let mut terminal = play("jouer bonneteau", "Dame de coeur");
        terminal.send(" ").wait_for("Où est la dame ?");
        assert!(!terminal.text().contains("Valet"));
        terminal.send("xm").wait_for("Une touche pour rejouer");
        let won = u8::from(terminal.text().contains("Gagné !"));
        terminal.send("q");
        wait_for_the_ordinary_screen(&mut terminal, &format!("Score : {won} sur 1"));
    }
}
