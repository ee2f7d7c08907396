//! The full-screen view, in an 80×24 terminal.

use super::SORT;
use crate::prompt::terminal::{CTRL_C, Terminal};

const RIGHT: &str = "\x1b[C";
const DOWN: &str = "\x1b[B";

fn start(arguments: &[&str]) -> Terminal {
    Terminal::start_with(arguments, |folder, _| {
        std::fs::write(folder.join("tri.py"), SORT).unwrap()
    })
}

#[test]
fn it_shows_code_variables_objects_and_output_then_gives_the_screen_back() {
    let mut terminal = start(&["derouler", "tri.py"]);
    terminal.wait_for("1► def tri(t):").wait_for("q quitter");
    terminal.send(RIGHT).send(RIGHT).wait_for("9► tri(notes)").send(DOWN).wait_for("10► print");
    terminal
        .send("d")
        .wait_for("pas  1 sur")
        .send("l6\r")
        .wait_for("6►")
        .wait_for("•t = [5, 12, 17]");
    terminal.wait_for("t, notes ──►│ 5 │ 12 │ 17 │");
    terminal.send("vz\r").wait_for("Aucune variable ne s'appelle z.");
    terminal.send("?").wait_for("au prochain changement d'une variable").send(" ");
    terminal.send("e").wait_for("IndexError").wait_for("trié [5, 12, 17]");
    assert!(terminal.screen().alternate_screen());
    assert_eq!(terminal.send("q").exit_status(), 1);
    assert!(!terminal.screen().alternate_screen() && !terminal.screen().hide_cursor());
    assert_eq!(terminal.text().matches("trié [5, 12, 17]").count(), 1);
}

#[test]
fn ctrl_c_goes_back_to_the_prompt() {
    let mut terminal = start(&["-i", "tri.py"]);
    terminal.wait_for_prompt().send("derouler\r").wait_for("Exécution non enregistrée");
    terminal
        .send(CTRL_C)
        .wait_for_prompt()
        .send("derouler tri([2, 1])\r")
        .wait_for("Entrée dans tri");
    terminal.send(CTRL_C).wait_for_prompt().enter("6 * 7").wait_for("42");
    assert!(!terminal.screen().alternate_screen());
}
