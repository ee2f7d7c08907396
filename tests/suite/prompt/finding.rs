//! Finding one's way: the banner, help, files in and out, and `rejouer`.

use std::fs;

use super::terminal::{CTRL_C, CTRL_D, Terminal};
use crate::support::Scratch;

#[test]
fn the_banner_is_short_and_its_suggestions_work() {
    let mut terminal = Terminal::start(&[]);
    let banner = terminal.wait_for_prompt().text();
    assert!(banner.lines().count() <= 4, "{banner}");
    for suggestion in ["enfiler 1", "enfiler 2", "voir", "aide"] {
        assert!(banner.contains(suggestion), "{banner}");
        let screen = terminal.enter(suggestion).text();
        assert!(
            !screen.contains("Error") && screen.contains(&format!(">>> {suggestion}")),
            "{screen}"
        );
    }
}

#[test]
fn a_saved_session_passes_the_checker_whatever_was_done_in_it() {
    let mut terminal = Terminal::start(&[]);
    for line in [
        "import random, time",
        "random.random()",
        "F = File()",
        "F",
        "enfiler 1",
        "voir",
        "print('a\\n\\nb', end='')",
        "for i in range(2):",
        "print(i)",
        "",
        "1 / 0",
        "1 +",
        "list(range(2000))",
        "aide enfiler",
        "time.time()",
        "nom = input('Nom ? ')",
        "Zoé",
        "nom",
    ] {
        terminal.enter(line);
    }
    terminal.send("print('parti' * 2); time.sleep(1000)\r").wait_for("partiparti").send(CTRL_C);
    terminal.wait_for("KeyboardInterrupt").wait_for_prompt().enter("defiler");
    terminal.enter("enregistrer \"s.txt\"").wait_for("Enregistré dans s.txt");
    let path = terminal.folder().join("s.txt");
    let saved = fs::read_to_string(&path).unwrap();
    for kept in
        [">>> random.random()\n0.", ">>> voir\n", "1000, 1001", "Nom ? Zoé\n", ">>> defiler\n1\n"]
    {
        assert!(saved.contains(kept), "{kept} in {saved}");
    }
    let verdict = Scratch::new().run(&["verifier", "--strict", path.to_str().unwrap()]);
    assert_eq!(verdict.status, 0, "{}\n{saved}", verdict.stdout);
}

#[test]
fn rejouer_plays_one_example_per_key_then_leaves_the_prompt_open() {
    let mut terminal = Terminal::start_with(&["rejouer", "tp.txt"], |folder, _| {
        let page = "Le titre\n\n>>> x = 6\n\nUne phrase.\n\n>>> x * 7\n41\n>>> x = 0\n";
        fs::write(folder.join("tp.txt"), page).unwrap();
    });
    assert!(!terminal.wait_for("[1/3]").text().contains(">>>"));
    assert!(!terminal.send(" ").wait_for("[2/3]").text().contains("x * 7"));
    terminal.send("\r").wait_for("[3/3]").send("q").wait_for_prompt().enter("x");
    terminal
        .wait_for("Le titre\n\n>>> x = 6\n\nUne phrase.\n\n>>> x * 7\n42\n≠ le texte annonce : 41");
    assert_eq!(terminal.wait_for_ending(">>> x\n6\n>>>").send(CTRL_D).exit_status(), 0);
}

#[test]
fn rejouer_works_at_the_prompt_and_its_examples_join_the_history() {
    let mut terminal = Terminal::start_with(&[], |folder, _| {
        fs::write(folder.join("tp.txt"), ">>> x = 6\n>>> 1 / 0\n>>> x * 7\n42\n").unwrap();
    });
    terminal
        .wait_for_prompt()
        .send("rejouer 'tp.txt'\r")
        .wait_for("[1/3]")
        .send(" ")
        .wait_for("[2/3]");
    terminal.send(" ").wait_for("[3/3]").send(" ").wait_for("3 exemples").wait_for_prompt();
    assert_eq!(terminal.text().matches("ZeroDivisionError").count(), 1);
    terminal.send("\x1b[A").wait_for_ending(">>> x * 7");
}

#[test]
fn ctrl_c_is_heard_while_a_session_is_being_saved() {
    let mut terminal = Terminal::start(&[]);
    // The checker has another clock: there, these loops never end.
    terminal.enter("import time; now = lambda: abs(time.time() - START) < 1000");
    let start = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    terminal.enter(&format!("START = {start}"));
    for _ in 0..20 {
        terminal.enter("_ = any(iter(now, None))");
    }
    terminal.wait_for_prompt().send("print('a', 'b'); enregistrer 's.txt'\r").wait_for("a b");
    terminal.send(CTRL_C).wait_for("KeyboardInterrupt").wait_for_prompt();
    terminal.enter("open('s.txt')").wait_for("FileNotFoundError");
}

#[test]
fn dash_i_opens_the_prompt_on_the_variables_of_a_script() {
    let mut terminal = Terminal::start(&["-i", "-c", "x = 21; print(x, end='')"]);
    terminal.enter("2 * x").wait_for_ending("21\n>>> 2 * x\n42\n>>>");
}

#[test]
fn a_drawing_stays_until_a_key_and_the_terminal_is_restored() {
    let mut terminal = Terminal::start(&[]);
    terminal.wait_for_prompt().send("open_graph(); print(6 * 7)\r").wait_for("Entrée pour revenir");
    assert!(terminal.screen().alternate_screen());
    terminal.send(" ").wait_for_ending("42\n>>>");
    assert!(!terminal.screen().alternate_screen() && !terminal.screen().hide_cursor());
}

#[test]
fn ctrl_c_takes_a_progress_bar_away() {
    let mut terminal = Terminal::start(&[]);
    terminal.wait_for_prompt().send("simuler reussite 10**9\r").wait_for("Ctrl-C pour arrêter");
    terminal.send(CTRL_C).wait_for("KeyboardInterrupt").wait_for_prompt();
    assert!(!terminal.text().contains("pour arrêter"), "{}", terminal.text());
}
