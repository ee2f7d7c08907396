//! `voir` never lies, and an error shows the values that led to it.

use std::io;

use pupitre::{Host, Shell, Stream, Style};

#[derive(Default)]
struct Screen(String);

impl Host for Screen {
    fn write(&mut self, _: Stream, text: &str) -> io::Result<()> {
        self.0.push_str(text);
        Ok(())
    }
}

fn printed(shell: &mut Shell, code: &str) -> String {
    if shell.run(code).is_err() {
        panic!("{code}\n{}", shell.explain(Style::Plain).unwrap());
    }
    std::mem::take(&mut shell.host_mut::<Screen>().unwrap().0)
}

fn report(code: &str) -> String {
    let mut shell = Shell::new(Screen::default());
    shell.run(code).unwrap_err();
    let report = shell.explain(Style::Plain).unwrap();
    assert_eq!(shell.host_mut::<Screen>().unwrap().0, "");
    report
}

#[test]
fn a_picture_shows_everything_or_marks_what_it_leaves_out_and_changes_nothing() {
    const CASES: usize = 150;
    let mut shell = Shell::new(Screen::default());
    printed(&mut shell, include_str!("seeing.py"));
    let mut whole = 0;
    for seed in 0..CASES {
        let output = printed(&mut shell, &format!("case({seed})"));
        let (numbers, picture) = output.split_once('\n').unwrap();
        assert!(picture.lines().all(|line| line.chars().count() <= 80), "{seed}\n{picture}");
        if !picture.contains('…') {
            whole += 1;
            let missing = numbers.split_whitespace().find(|number| !picture.contains(number));
            assert_eq!(missing, None, "{seed}\n{picture}");
        }
    }
    assert!(whole > CASES / 2, "only {whole} pictures are whole");
}

#[test]
fn a_shared_object_is_drawn_once_wherever_it_is_held() {
    let holders = [
        "[x, x]",
        "[x, [1]], [x, [2]]",
        "{'a': x, 'b': x}",
        "[{'a': x}, {'a': x}]",
        "(x, (x, None))",
        "(x, (x, None, None), None)",
        "[[[x]], [[x]]]",
        "P, x",
        "P, [x]",
    ];
    let mut shell = Shell::new(Screen::default());
    printed(&mut shell, "x = [1234]\nP = Pile()\nP.empiler(x)");
    for holder in holders {
        let picture = printed(&mut shell, &format!("voir({holder})"));
        assert_eq!(picture.matches("1234").count(), 1, "{holder}\n{picture}");
    }
}

#[test]
fn large_values_fit_a_screen_and_say_so() {
    let values = [
        "list(range(10**6))",
        "'é' * 10**5",
        "['日本' * 500] * 3",
        "[[0] * 700 for _ in range(700)]",
        "{str(i) * 40: i for i in range(5000)}",
        "[{str(k): i for k in range(60)} for i in range(50)]",
        "set(range(5000))",
        "7 ** 5000",
    ];
    let mut shell = Shell::new(Screen::default());
    for value in values {
        let picture = printed(&mut shell, &format!("voir({value})"));
        let fits =
            picture.lines().count() <= 24 && picture.lines().all(|it| it.chars().count() <= 80);
        assert!(fits && picture.contains('…'), "{value}\n{picture}");
    }
}

#[test]
fn an_error_shows_the_variables_that_its_line_reads() {
    let cases = [
        (
            "def f(t, k):\n    r = 0\n    for i in range(9): r += t[i]\nf([4], 5)",
            "r = 4, t = [4], i = 1",
        ),
        ("x = 'global'\nt = [1, 0]\n[1 / x for x in t]", "x = 0, t = [1, 0]"),
        ("x = 'global'\nt = [1]\n[x for x in t][5]", "t = [1]"),
        ("y = 1\nn = 0\ny = len([]) / n", "n = 0"),
        ("i, t = 5, []\ntry:\n    t[i]\nfinally:\n    i = 0", "t = []"),
        (
            "class C:\n    def __repr__(self): print('appel')\nc = C()\nc.v = [C()]\nc + 1",
            "c = C(v=[C()])",
        ),
        ("def f(n, t): return f(n - 2, t)\nf(3, 'a')", "Au premier appel de f : n = 3, t = 'a'"),
        ("def f(n, t): return f(n - 2, t)\nf(3, 'a')", "Au dernier : n = -1993, t = 'a'"),
    ];
    for (code, values) in cases {
        let report = report(code);
        assert!(report.contains(&format!("\n  {values}\n")), "{report}");
    }
    let long = report("t = list(range(10**5))\nt[10**6]");
    assert!(long.contains("  t = [0, 1, 2, ") && long.contains("…]\nIndexError: "), "{long}");
}
