//! `derouler`, `suivre` and `trace`. Their figures are in tests/fixtures/handouts/steps.txt.

mod recording;
#[cfg(unix)]
mod screen;

use std::fs;

use serde_json::Value;

use crate::support::{Scratch, in_repository, pupitre};

const SORT: &str = "\
def tri(t):
    for i in range(1, len(t)):
        j = i
        while j > 0 and t[j - 1] > t[j]:
            t[j], t[j - 1] = t[j - 1], t[j]
            j -= 1

notes = [12, 5, 17]
tri(notes)
print('trié', notes)
notes[3]
";

fn rows(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

/// The `.jsonl` files were recorded with `sys.settrace` in CPython 3.13.
#[test]
fn the_steps_are_the_lines_that_cpython_reports() {
    for name in ["alias", "recursion", "loops", "scopes", "exceptions"] {
        let program = in_repository(&format!("tests/fixtures/steps/{name}.py"));
        let wanted = fs::read_to_string(program.with_extension("jsonl")).unwrap();
        let run = pupitre(&["derouler", "--json", program.to_str().unwrap()]);
        assert_eq!(rows(&run.stdout), rows(&wanted), "{name}");
    }
}

#[test]
fn json_has_the_output_to_itself_and_enters_only_the_users_modules() {
    let scratch = Scratch::new();
    scratch.write("outil.py", "def double(x):\n    return 2 * x\n");
    let program = "from collections import Counter\nfrom outil import double\n\
                   print({'a': double(Counter(input('Mot ? '))['a'])})\n";
    scratch.write("p.py", program);
    let run = scratch.run_with_input(&["derouler", "--json", "p.py"], "banana\n");
    let steps = rows(&run.stdout);
    let places = steps.iter().map(|it| format!("{} {}", it["fonction"], it["ligne"]));
    let places = Vec::from_iter(places).join(", ").replace('"', "");
    assert_eq!(places, "<module> 1, <module> 2, <module> 1, <module> 3, double 2");
    assert_eq!((run.status, &*run.stderr), (0, "Mot ? {'a': 6}\n"));
}

#[test]
fn input_chance_and_files_are_used_once() {
    let scratch = Scratch::new();
    let program = "import random\nn = random.randrange(10 ** 9)\nprint('tiré', n, input())\n\
                   open('journal', 'a').write('x')\n";
    scratch.write("p.py", program);
    let run = scratch.run_with_input(&["--graine", "1", "derouler", "p.py"], "oui\n");
    assert_eq!(fs::read_to_string(scratch.path().join("journal")).unwrap(), "x");
    let plain = scratch.run_with_input(&["--graine", "1", "p.py"], "oui\n").stdout;
    let drawn = plain.split(' ').nth(1).unwrap();
    assert!(
        run.stdout.starts_with(&plain) && run.stdout.contains(&format!("n = {drawn}")),
        "{run:?}"
    );
}

#[test]
fn a_page_stands_alone_and_keeps_text_as_text() {
    let scratch = Scratch::new();
    scratch.write("p.py", "t = ['</script><b>', '<!--']\nprint(t)\n1 / 0\n");
    let run = scratch.run(&["derouler", "--html", "pas.html", "p.py"]);
    assert!(run.status == 1 && run.stderr.contains("ZeroDivisionError"), "{run:?}");
    let page = fs::read_to_string(scratch.path().join("pas.html")).unwrap();
    assert_eq!(page.matches("</script>").count(), 2);
    assert!(!page.contains("<b>") && !page.contains("<!--") && !page.contains("src="));
    assert!(page.contains("division by zero"));
}

#[test]
fn bad_usage_is_refused_before_anything_runs() {
    let scratch = Scratch::new();
    scratch.write("p.py", "print(1)\n");
    scratch.write("faux.py", "print(1\n");
    for (arguments, status, cause) in [
        (&["absent.py"][..], 2, "absent.py"),
        (&["--html", "faux.py", "p.py"], 2, "un nom en .html"),
        (&["--html", "a.html", "--json", "p.py"], 2, "--json"),
        (&["--html", "a.html", "faux.py"], 1, "SyntaxError"),
    ] {
        let run = scratch.run(&[&["derouler"], arguments].concat());
        assert!(
            run.stdout.is_empty() && run.status == status && run.stderr.contains(cause),
            "{run:?}"
        );
    }
    assert!(!scratch.path().join("a.html").exists());
}

#[test]
fn the_two_figures_can_be_exported() {
    let scratch = Scratch::new();
    let script = "def f(n):\n    return n and f(n - 1) + f(n - 1)\n\n\
                  trace f(2)\nexporter 'arbre.svg'\nfigure = suivre f(2)\nexporter figure 'table.svg'\n";
    let run = scratch.run(&["-c", script]);
    assert_eq!(run.status, 0, "{run:?}");
    for (file, text) in [("arbre.svg", ">f(1)*<"), ("table.svg", ">résultat<")] {
        assert!(fs::read_to_string(scratch.path().join(file)).unwrap().contains(text), "{file}");
    }
}
