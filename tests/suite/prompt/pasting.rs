//! Pasting code and transcripts, with and without bracketed paste.

use super::terminal::Terminal;

/// Runs `check` after each way that a terminal has of pasting `text`.
fn after_pasting(text: &str, check: impl Fn(&mut Terminal)) {
    let bracketed = format!("\x1b[200~{}\x1b[201~\r", text.replace('\n', "\r"));
    for keys in [bracketed, text.replace('\n', "\r"), text.replace('\n', "\r\n"), text.to_owned()] {
        let mut terminal = Terminal::start(&[]);
        terminal.wait_for_prompt().send(&keys);
        check(&mut terminal);
    }
}

#[test]
fn nested_blocks_with_blank_lines_and_tabs() {
    let code = "class A:\n\tdef f(self):\n\t\tif 1:\n\t\t\treturn 'a\tb'\n\n\n\tdef g(self):\n\
                \t\treturn len(self.f())\nx = 10\t# dix\nfor i in (1, 2):\n\tx += i\n\n\tx *= 2\n\
                print(A().g(), x)\n";
    after_pasting(code, |terminal| {
        terminal.wait_for("...     def g(self):\n...         return len").wait_for("\n3 48\n>>>");
    });
}

#[test]
fn code_copied_from_the_middle_of_something() {
    after_pasting("    if 1:\n        a = 6\n    print(a * 7)\n", |terminal| {
        terminal.wait_for("\n42\n>>>");
    });
}

#[test]
fn a_long_paste_loses_no_line() {
    let code = format!("n = 0\nif 1:\n{}print('total', n)\n", "    n += 1  # é\n\n".repeat(1500));
    after_pasting(&code, |terminal| _ = terminal.wait_for("total 1500\n>>>"));
}

#[test]
fn a_prompt_inside_a_string_stays() {
    after_pasting("s = '''\n>>> 1\n... 2'''\nprint(repr(s))\n", |terminal| {
        terminal.wait_for(r"'\n>>> 1\n... 2'");
    });
}

#[test]
fn a_transcript_runs_its_inputs_and_points_out_differences() {
    let handout = "Exemple d'affichage\n\n>>> F = File()\n>>> for i in range(3):\n\
                   ...     F.enfiler(i)\n>>> F \n2 -> 1 -> 0\n>>> F.defiler()\n7\n\nUne piste\n\
                   >>> F.defiler()\n1\n";
    after_pasting(handout, |terminal| {
        terminal.wait_for("1 résultat diffère").wait_for_prompt();
        let screen = terminal.text();
        assert!(screen.contains(">>> F\n2 -> 1 -> 0\n>>> F.defiler()\n0\n"), "{screen}");
        assert!(screen.contains("annonce : 7") && !screen.contains("Error"), "{screen}");
        terminal.enter("F").wait_for(">>> F\n2\n>>>");
    });
}

#[test]
fn code_before_a_transcript_is_run_too() {
    after_pasting("def f():\n    return 42\n\n>>> f()\n42\n", |terminal| {
        terminal.wait_for(">>> f()\n42\n");
    });
}

#[test]
fn one_line_may_keep_its_prompt() {
    after_pasting(">>> 6 * 7\n", |terminal| _ = terminal.wait_for_ending(">>> 6 * 7\n42\n>>>"));
}

#[test]
fn a_bracketed_paste_waits_for_enter() {
    let mut terminal = Terminal::start(&[]);
    terminal.wait_for_prompt().send("\x1b[200~if 1:\r  print(6 * 7)\x1b[201~");
    terminal.wait_for("Entrée pour exécuter").send("\r").wait_for_ending("...\n42\n>>>");
}

#[test]
fn input_takes_answers_typed_ahead_but_not_the_rest_of_a_program() {
    let mut terminal = Terminal::start(&[]);
    terminal.wait_for_prompt().send("a = input('A ? ')\rZoé\rb = input('B ? ')\rprint(a + b)\r");
    terminal.wait_for_ending("A ? Zoé\n>>> b = input('B ? ')\nB ?");
    terminal.send("line\r").wait_for_ending("B ? line\n>>> print(a + b)\nZoéline\n>>>");
}
