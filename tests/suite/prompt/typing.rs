//! Typing: blocks, editing, history, completion, colours and interruptions.

use std::fs;

use vt100::Color;

use super::terminal::{CTRL_C, CTRL_D, Terminal};

const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const HOME: &str = "\x1b[H";
const BACKSPACE: &str = "\x7f";
const CTRL_R: &str = "\x12";

fn prompt() -> Terminal {
    let mut terminal = Terminal::start(&[]);
    terminal.wait_for_prompt();
    terminal
}

fn wait_for_cursor(terminal: &mut Terminal, before: &str) {
    terminal.wait_until(before, |terminal| {
        terminal.screen().bracketed_paste() && terminal.before_cursor() == before
    });
}

/// The cell in `column` of the cursor's row.
fn cell(terminal: &Terminal, column: u16) -> &vt100::Cell {
    terminal.screen().cell(terminal.screen().cursor_position().0, column).unwrap()
}

#[test]
fn there_are_four_ways_out() {
    for keys in [CTRL_D, "quitter\r", "exit\r", "exit()\r"] {
        assert_eq!(prompt().send(keys).exit_status(), 0, "{keys}");
    }
    assert_eq!(prompt().send("exit(4)\r").exit_status(), 4);
}

#[test]
fn a_block_is_indented_for_the_pupil() {
    let mut terminal = prompt();
    for line in ["def signe(n):", "if n < 0:", "s = -1", "else:", "s = 1"] {
        terminal.enter(line);
    }
    terminal.send(BACKSPACE);
    wait_for_cursor(&mut terminal, "...     ");
    terminal.enter("return s").enter("").enter("signe(-3)").wait_for_ending(
        ">>> def signe(n):\n...     if n < 0:\n...         s = -1\n...     else:\n\
         ...         s = 1\n...     return s\n...\n>>> signe(-3)\n-1\n>>>",
    );
}

#[test]
fn indentation_typed_from_habit_is_not_doubled() {
    let mut terminal = prompt();
    terminal.enter("for i in range(2):").send("  print(i)\r");
    wait_for_cursor(&mut terminal, "...   ");
    terminal.enter("").wait_for_ending(">>> for i in range(2):\n...   print(i)\n...\n0\n1\n>>>");
}

#[test]
fn a_block_is_recalled_and_corrected_as_one_entry() {
    let mut terminal = prompt();
    terminal.enter("for i in range(1):").enter("print(i)").enter("").send(UP);
    terminal.wait_for_ending("0\n>>> for i in range(1):\n...     print(i)");
    terminal.send(&format!("{HOME}{LEFT}{LEFT}{LEFT}{BACKSPACE}2\r"));
    terminal.wait_for_ending("0\n>>> for i in range(2):\n...     print(i)\n0\n1\n>>>");
}

#[test]
fn a_block_may_be_taller_than_the_screen_and_a_line_wider() {
    let mut terminal = prompt();
    terminal.enter("if True:").enter(&format!("n = len('{}')", "é".repeat(150)));
    for _ in 0..30 {
        terminal.enter("n += 1");
    }
    terminal.enter("").enter("n").wait_for_ending("...     n += 1\n...\n>>> n\n180\n>>>");
}

#[test]
fn the_top_of_a_tall_recalled_block_scrolls_into_view() {
    let mut terminal = prompt();
    terminal.enter("'avant'").send(&format!("if 1:\r    n = 1\r{}\r", "    n += 1\r".repeat(40)));
    terminal.wait_for_ending("...\n>>>").send(&UP.repeat(41));
    wait_for_cursor(&mut terminal, "...     n = 1");
    terminal
        .send(&format!("{LEFT}10\r"))
        .wait_for_ending(">>>")
        .enter("n")
        .wait_for_ending("141\n>>>");
    terminal.send(&UP.repeat(1 + 42 + 42 + 1)).wait_for_ending(">>> 'avant'");
}

#[test]
fn going_back_down_the_history_restores_the_unfinished_line() {
    let mut terminal = prompt();
    terminal.enter("1").enter("2").send(&format!("30{UP}{UP}{UP}")).wait_for_ending("2\n>>> 1");
    terminal.send(&DOWN.repeat(3)).enter("0").wait_for_ending(">>> 300\n300\n>>>");
}

#[test]
fn the_way_out_of_a_continuation_is_shown() {
    prompt()
        .enter("print(len([1]")
        .wait_for("il reste ( à fermer")
        .enter("))")
        .wait_for("\n1\n>>>");
}

#[test]
fn ctrl_c_drops_a_line_or_stops_a_computation_and_keeps_the_variables() {
    let mut terminal = prompt();
    terminal.enter("x = 41").send("x = 0").wait_for("x = 0").send(CTRL_C).wait_for_prompt();
    terminal.enter("if print('parti' * 2) is None:").enter("while True: pass").send("\r");
    terminal.wait_for("partiparti").send(CTRL_C).wait_for("KeyboardInterrupt").wait_for_prompt();
    terminal.send("input('Nom ' + '? ')\r");
    wait_for_cursor(&mut terminal, "Nom ? ");
    terminal.send(CTRL_C).wait_for_prompt().enter("x + 1").wait_for_ending("42\n>>>");
}

#[test]
fn output_without_a_final_newline_stays() {
    let mut terminal = prompt();
    terminal.enter("print('a', end='')").wait_for_ending("a\n>>>");
    terminal.enter("print('Ton ', end=''); input('nom : ')").enter("Zoé");
    terminal.wait_for_ending("Ton nom : Zoé\n'Zoé'\n>>>");
}

#[test]
fn history_is_hinted_and_searched() {
    let mut terminal = prompt();
    terminal.enter("1234 * 2").enter("0").send("12").wait_for_ending("0\n>>> 1234 * 2");
    wait_for_cursor(&mut terminal, ">>> 12");
    terminal.send(RIGHT).enter("0").wait_for_ending("24680\n>>>");
    terminal
        .enter("0")
        .send(&format!("{CTRL_R}* 2"))
        .wait_for("Dans l'historique : * 2\n>>> 1234 * 20");
    terminal.enter("").wait_for_ending("0\n>>> 1234 * 20\n24680\n>>>");
}

#[test]
fn a_search_takes_pasted_text_and_runs_the_entry_that_it_shows() {
    let mut terminal = prompt();
    terminal.enter("111 + 1").enter("111 + 2").enter("0").send(CTRL_R).wait_for("l'historique");
    terminal
        .send("\x1b[200~111 +\n\x1b[201~")
        .wait_for_ending("Dans l'historique : 111 +\n>>> 111 + 2");
    terminal.send(CTRL_R).wait_for_ending("Dans l'historique : 111 +\n>>> 111 + 1");
    terminal.send("\r").wait_for_ending("0\n>>> 111 + 1\n112\n>>>");
    terminal.send(&format!("5{CTRL_R}zz")).wait_for_ending("Rien dans l'historique : zz");
    terminal.send("\r").wait_for_ending("112\n>>> 5");
}

#[test]
fn f2_hands_the_entry_to_the_users_editor() {
    const F2: &str = "\x1bOQ";
    let with_editor = |editor: &'static str| {
        let mut terminal =
            Terminal::start_with(&[], |_, command| _ = command.env("VISUAL", editor));
        terminal.wait_for_prompt().send(&format!("6 * 6{F2}"));
        terminal
    };
    let mut terminal = with_editor("sed -i.bak s/6/7/");
    terminal.wait_for_ending(">>> 7 * 6").send("\r").wait_for_ending(">>> 7 * 6\n42\n>>>");
    with_editor("false").wait_for_ending(">>> 6 * 6\nF2 : « false » s'est terminé sur une erreur.");
}

#[test]
fn a_terminal_that_cannot_edit_lines_still_has_a_prompt() {
    for name in ["emacs", "cons25", "DUMB"] {
        let mut terminal = Terminal::start_with(&[], |_, command| _ = command.env("TERM", name));
        terminal.wait_for(">>>").send("6 * 7\r").wait_for(">>> 6 * 7\n42\n>>>");
    }
}

#[test]
fn errors_and_reports_obey_the_same_colour_settings() {
    for (name, value, is_coloured) in
        [("NO_COLOR", "", true), ("NO_COLOR", "1", false), ("CLICOLOR", "0", false)]
    {
        for arguments in [["-c", "1 / 0"], ["verifier", "faux.txt"]] {
            let mut terminal = Terminal::start_with(&arguments, |folder, command| {
                std::fs::write(folder.join("faux.txt"), ">>> 1\n2\n").unwrap();
                command.env(name, value);
            });
            assert_eq!(terminal.exit_status(), 1);
            let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
            let mut cells = cells.filter_map(|(row, column)| terminal.screen().cell(row, column));
            let has_colour = cells.any(|cell| cell.fgcolor() != vt100::Color::Default);
            assert_eq!(has_colour, is_coloured, "{name}={value} {arguments:?}");
        }
    }
}

#[test]
fn what_is_typed_over_a_drawing_starts_the_next_entry() {
    let mut terminal = prompt();
    terminal.send("draw_jeu([[carte(7, Coeur)]])\r").wait_for("Entrée pour revenir");
    terminal.send("abs(-42)\r").wait_for_ending(">>> abs(-42)\n42\n>>>");
}

#[test]
fn a_hint_does_not_outlive_its_line() {
    let mut terminal = prompt();
    terminal.enter("1234").enter("12").wait_for_ending(">>> 12\n12\n>>>");
    terminal.send("enfiler ").wait_for(">>> enfiler elt");
}

#[test]
fn two_shells_keep_both_histories() {
    let mut first = prompt();
    let data = first.folder().to_owned();
    let open = || Terminal::start_with(&[], |_, command| _ = command.env("XDG_DATA_HOME", &data));
    let mut second = open();
    second.enter("if 1:").enter("'deux'").enter("");
    first.enter("'un'");
    second.enter("'trois'");
    let mut third = open();
    third.wait_for_prompt().send(UP).wait_for_ending(">>> 'trois'");
    third.send(UP).wait_for_ending(">>> 'un'");
    third.send(UP).wait_for_ending(">>> if 1:\n...     'deux'");
}

#[test]
fn an_unwritable_history_costs_one_warning() {
    let mut terminal =
        Terminal::start_with(&[], |folder, _| fs::write(folder.join("pupitre"), "").unwrap());
    terminal.enter("1").enter("2").send(UP).wait_for_ending("2\n>>> 2");
    assert_eq!(terminal.text().matches("l'historique").count(), 1);
}

#[test]
fn tab_completes_live_objects_and_lists_what_is_left() {
    let mut terminal = Terminal::start_with(&[], |folder, _| {
        fs::write(folder.join("exercice.txt"), "6 * 7").unwrap();
    });
    terminal.enter("ma_file = File()").send("ma_\t.enf\t");
    wait_for_cursor(&mut terminal, ">>> ma_file.enfiler");
    terminal.enter("(1)").send("ma_file.de\t").wait_for_ending(">>> ma_file.de\ndebut    defiler");
    terminal.send("f\t()\r").wait_for_ending(">>> ma_file.defiler()\n1\n>>>");
    terminal.send("charger \"exe\t\r").wait_for_ending(">>> charger \"exercice.txt\"\n42\n>>>");
}

#[test]
fn code_is_coloured_as_it_is_typed_unless_no_color_is_set() {
    let mut terminal = prompt();
    terminal.send("if f('a')");
    wait_for_cursor(&mut terminal, ">>> if f('a')");
    let colours = [4, 7, 10].map(|column| cell(&terminal, column).fgcolor());
    assert_eq!(colours, [Color::Idx(4), Color::Default, Color::Idx(2)]);
    assert!(cell(&terminal, 8).underline() && cell(&terminal, 12).underline());

    let mut plain = Terminal::start_with(&[], |_, command| _ = command.env("NO_COLOR", "1"));
    plain.enter("if 1:").send("'a'");
    wait_for_cursor(&mut plain, "...     'a'");
    assert!((0..11).all(|column| cell(&plain, column).fgcolor() == Color::Default));
}

#[test]
fn a_dumb_terminal_gets_plain_prompts() {
    let mut terminal = Terminal::start_with(&[], |_, command| _ = command.env("TERM", "dumb"));
    terminal.wait_for(">>>").send("if 1:\r").wait_for("...").send("  print(6 * 7)\r\r");
    assert_eq!(terminal.wait_for("42").send(CTRL_D).exit_status(), 0);
}

#[test]
fn echoes_are_made_readable() {
    let mut terminal = prompt();
    terminal.enter("F = File()").enter("F").wait_for_ending("(file vide)\n>>>");
    terminal.enter("F.defiler").wait_for("F.defiler()");
    terminal.enter("list(range(100000))").wait_for("99999]").wait_for("print(_)");
    assert!(terminal.text().contains("[0, 1, 2"));
}
