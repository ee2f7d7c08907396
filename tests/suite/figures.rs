//! Where figures go, what they hold, and the limits that they obey.

use std::fs;

use crate::support::{Scratch, pupitre};

const PYPLOT: &str = "import matplotlib.pyplot as plt\n";
const TURTLE: &str = "from turtle import *\n";

/// The files that `--figures` writes for a program.
fn figures(program: &str) -> Vec<String> {
    let folder = Scratch::new();
    folder.write("p.py", program);
    let run = folder.run(&["--figures", "sortie/tp", "p.py"]);
    assert_eq!((run.status, &*run.stderr), (0, ""), "{program}");
    let read =
        |number| fs::read_to_string(folder.path().join(format!("sortie/tp/figure-{number}.svg")));
    (1..).map_while(|number| read(number).ok()).collect()
}

fn drawing(code: &str) -> String {
    figures(&format!("{TURTLE}hideturtle()\n{code}")).remove(0)
}

#[track_caller]
fn assert_in_order(svg: &str, parts: &[&str]) {
    parts.iter().fold(svg, |rest, part| match rest.split_once(part) {
        Some((_, after)) => after,
        None => panic!("no {part} in its place in\n{svg}"),
    });
}

#[test]
fn figures_are_numbered_as_they_are_shown_and_nothing_waits() {
    let program = "plt.title('un'); plt.figure(); plt.title('deux'); plt.show()\n\
                   write('trois'); onkey(print, 'a'); listen(); ontimer(print, 10 ** 9); done()\n\
                   write('quatre'); plt.title('jamais')";
    let figures = figures(&format!("{PYPLOT}{TURTLE}{program}"));
    assert_eq!(figures.len(), 4);
    for (svg, text) in figures.iter().zip(["un", "deux", "trois", "quatre"]) {
        assert_in_order(svg, &[&format!(">{text}</text>")]);
    }
    assert!(!figures[3].contains("trois"));
}

#[test]
fn with_no_screen_and_no_folder_one_line_says_how_to_see_them() {
    let code =
        format!("{PYPLOT}{TURTLE}fd(5); _ = plt.plot([1]); plt.show(); exitonclick(); print(1)");
    let run = pupitre(&["-c", &code]);
    assert_eq!((run.status, &*run.stdout, run.stderr.lines().count()), (0, "1\n", 1));
    assert!(run.stderr.contains("--figures"));
    assert_eq!(pupitre(&["-c", &format!("{PYPLOT}{TURTLE}")]).stderr, "");
}

#[test]
fn a_drawing_is_kept_when_its_program_fails() {
    let folder = Scratch::new();
    let run = folder.run(&["--figures", ".", "-c", &format!("{TURTLE}write('avant'); 1 / 0")]);
    assert!(run.status == 1 && run.stderr.contains("ZeroDivisionError"), "{run:?}");
    assert!(fs::read_to_string(folder.path().join("figure-1.svg")).unwrap().contains("avant"));
    assert_eq!(folder.run(&["--figures", "figure-1.svg", "-c", "1"]).status, 2);
}

#[test]
fn a_fill_lies_under_its_outline_and_one_line_holds_all_its_segments() {
    let svg = drawing(
        "color('red', 'blue'); begin_fill(); fd(30); goto(30, 40); home(); end_fill(); dot(8)",
    );
    let corners = r#"d="M0,0 30,0 30,-40 0,0"#;
    assert_in_order(
        &svg,
        &[corners, r##"fill="#0000ff""##, corners, r##"stroke="#ff0000""##, r#"r="4""#],
    );
    assert_eq!(svg.matches("<path").count(), 2);
}

#[test]
fn undoing_and_clearing_leave_the_other_turtles_alone() {
    let other = "t = Turtle(visible=False); t.goto(7, 7)\n";
    let expected = drawing(&format!("{other}t.goto(9, 0)"));
    for code in ["fd(5); t.goto(9, 0); circle(9); undo(); undo()", "stamp(); t.goto(9, 0); clear()"]
    {
        let lines = |svg: &str| svg.matches("9,0").count() + svg.matches("7,-7").count().min(1);
        let svg = drawing(&format!("{other}{code}"));
        assert_eq!(
            (lines(&svg), svg.lines().nth(1)),
            (lines(&expected), expected.lines().nth(1)),
            "{code}"
        );
    }
}

#[test]
fn the_view_is_the_drawing_unless_the_program_has_chosen_one() {
    assert_in_order(&drawing("pensize(2); goto(100, 50)"), &[r#"viewBox="-17 -67 134 84""#]);
    assert_in_order(&drawing("setup(300, 200); fd(900)"), &[r#"viewBox="-150 -100 300 200""#]);
    let world = drawing("setup(220, 120); setworldcoordinates(0, 0, 2, 4); ht(); goto(1, 4)");
    assert_in_order(&world, &[r#"viewBox="-10 -110 220 120""#, "M0,0 100,-100"]);
}

#[test]
fn text_cannot_become_markup() {
    let text = r"'</text><a>&\0'";
    let program =
        format!("{PYPLOT}{TURTLE}plt.title({text}); plt.show(); title({text}); write({text})");
    for svg in figures(&program) {
        assert_in_order(
            &svg,
            &["&lt;/text&gt;&lt;a&gt;&amp;\u{fffd}</title>", "&amp;\u{fffd}</text>"],
        );
        assert!(!svg.contains("<a>"));
    }
}

#[test]
fn savefig_and_exporter_write_pixels_of_the_right_colour() {
    let script = "plt.figure(figsize=(2, 1)); plt.bar([0], [1], color='red'); plt.savefig('a', dpi=50)\n\
                  bgcolor('blue'); dot(40, 'lime'); ht()\nexporter \"b.png\"\n\
                  F = File()\nenfiler 421\nexporter \"c.svg\"\n\
                  from PIL import Image\n\
                  for it in map(Image.open, ['a.png', 'b.png']):\n    \
                  print(it.size, it.getpixel((0, 0)), it.getpixel((it.width // 2, it.height // 2)))\n\
                  print('421' in open('c.svg').read())";
    let run = pupitre(&["-c", &format!("{PYPLOT}{TURTLE}{script}")]);
    let expected = "(100, 50) (255, 255, 255, 255) (255, 0, 0, 255)\n\
                    (72, 72) (0, 0, 255, 255) (0, 255, 0, 255)\nTrue\n";
    assert!(run.stdout.ends_with(expected), "{run:?}");
}

#[test]
fn what_would_change_the_picture_is_refused_by_name() {
    for (call, name) in [
        ("plt.streamplot()", "streamplot"),
        ("plt.gca().contour()", "contour"),
        ("plt.plot([1], markevery=2)", "markevery"),
        ("plt.bar([1], [1], hatch='/')", "hatch"),
        ("plt.savefig('a.pdf')", "pdf"),
        ("plt.title(r'$\\oint$')", "oint"),
        ("plt.rcParams['text.usetex'] = True", "text.usetex"),
        ("bgpic('fond.gif')", "bgpic"),
    ] {
        let run = pupitre(&["-c", &format!("{PYPLOT}{TURTLE}{call}")]);
        let refusal = run.stderr.split_once("pupitre n'a pas");
        assert!(run.status == 1 && refusal.is_some_and(|it| it.1.contains(name)), "{run:?}");
    }
}

#[test]
fn wild_numbers_still_give_a_picture() {
    let program = "\
for v in (0, 1e-320, 1e308, -1e308, float('inf'), float('nan')):
    fig, axes = plt.subplots(1, 3, figsize=(2, 1), layout='tight')
    for ax in axes:
        ax.plot([v, 1, -v], [1, v, 0], 'o--', label='a'); ax.bar([1], [v]); ax.legend()
    axes[0].axis('equal'); axes[1].set_yscale('log')
    plt.savefig('a.png', dpi=20); plt.show()
pensize(1e300); goto(1e300, -1e300); dot(1e300); write('a'); stamp()";
    let figures = figures(&format!("{PYPLOT}{TURTLE}{program}"));
    assert_eq!(figures.len(), 7);
    assert!(figures.iter().all(|svg| !svg.contains("NaN") && !svg.contains("inf")));
}

#[test]
fn drawings_count_toward_the_memory_limit() {
    for code in ["circle(9, steps=10 ** 12)", "plt.figure(figsize=(90, 90)); plt.savefig('a.png')"]
    {
        let run = pupitre(&["--memoire", "4", "-c", &format!("{PYPLOT}{TURTLE}{code}")]);
        assert!(run.status == 1 && run.stderr.contains("MemoryError"), "{run:?}");
    }
}

#[test]
fn checked_code_leaves_no_trace_and_is_not_held_to_one_version_of_matplotlib() {
    let folder = Scratch::new();
    let page = ">>> import turtle, matplotlib.pyplot as plt\n>>> turtle.fd(5); turtle.done()\n\
                >>> plt.title('a')\nText(0.5,1,'a')\n>>> plt.savefig('a.png'); plt.show()\n";
    folder.write("page.txt", page);
    let run = folder.run(&["verifier", "page.txt"]);
    assert!(
        run.status == 3 && run.stderr.is_empty() && run.stdout.contains("matplotlib"),
        "{run:?}"
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    folder.write(
        "page.txt",
        ">>> import turtle\n>>> turtle.up(); turtle.circle(9, steps=10 ** 12)\n",
    );
    assert_ne!(folder.run(&["verifier", "--delai", "0.2", "page.txt"]).status, 0);
}

#[cfg(unix)]
mod in_a_terminal {
    use crate::prompt::terminal::{CTRL_C, Terminal};

    fn start(images: &'static str, program: &str) -> Terminal {
        Terminal::start_with(&["-i", "p.py"], |folder, command| {
            std::fs::write(folder.join("p.py"), format!("{}{program}", super::TURTLE)).unwrap();
            command.env("PUPITRE_IMAGES", images);
        })
    }

    #[test]
    fn a_drawing_comes_in_characters_after_each_entry_that_changes_it() {
        let mut terminal = start("non", "ht(); fd(100); write('bout')");
        terminal.wait_for("bout").wait_for_prompt().enter("penup(); 6 * 7").wait_for("42");
        let text = terminal.wait_for_prompt().text();
        assert_eq!(text.matches("bout").count(), 1, "{text}");
        assert!(
            text.chars().filter(|it| ('\u{2801}'..='\u{28ff}').contains(it)).count() > 15,
            "{text}"
        );
        terminal.enter("fd(40); write('su' + 'ite')").wait_for("suite");
    }

    #[test]
    fn an_image_takes_the_place_of_the_characters() {
        for protocol in ["kitty", "iterm", "sixel"] {
            let mut terminal = start(protocol, "write('bout'); done(); print('fini')");
            assert_eq!(terminal.wait_for("fini").wait_for_prompt().text().trim(), "fini\n>>>");
        }
    }

    #[test]
    fn a_game_hears_keys_and_timers_until_it_is_closed() {
        let game = "up(); onkey(lambda: write('haut'), 'Up'); listen()\n\
                    ontimer(lambda: (goto(0, 99), write('sonne'), home()), 1); done(); print('fin')";
        let mut terminal = start("non", game);
        terminal.wait_for("sonne").send("\x1b[A").wait_for("haut").send("\x1b").wait_for("fin");
        terminal.wait_for_prompt().send("onkey(print, 'a'); listen(); done()\r");
        terminal.wait_until("the window", |it| it.screen().alternate_screen());
        terminal.send(CTRL_C).wait_for("KeyboardInterrupt");
    }
}
