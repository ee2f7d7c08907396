//! A recording, asked for its steps in any order as the page does.

use std::time::Duration;

use pupitre::page::{Browser, Engine};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

use super::{SORT, rows};
use crate::support::Scratch;

struct Silent;

impl Browser for Silent {
    fn emit(&self, _: &str) {}
    fn emit_file(&self, _: &str, _: &[u8]) {}
    fn pause(&self, _: Duration) {}

    fn now(&self) -> Duration {
        Duration::ZERO
    }

    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn utc_offset(&self, _: i64) -> i32 {
        0
    }

    fn entropy(&self) -> u64 {
        0
    }

    fn is_stopped(&self) -> bool {
        false
    }

    fn answer(&self) -> Option<String> {
        None
    }
}

struct Viewer {
    engine: Engine,
    frame: Value,
}

impl Viewer {
    fn of(program: &str, entries: &[&str]) -> Self {
        let mut engine = Engine::new(Silent);
        engine.write_file("p.py", program.as_bytes());
        for code in entries {
            engine.work(&json!({"type": "run", "code": code}).to_string());
        }
        Self { engine, frame: json!({"step": 0}) }
    }

    /// Gives the caption of the step that it leads to.
    fn go(&mut self, movement: Value) -> Option<String> {
        let job =
            json!({"type": "step", "from": self.frame["step"], "move": movement, "columns": 60});
        let reply: Value = serde_json::from_str(&self.engine.work(&job.to_string())).unwrap();
        let caption = reply["result"]["caption"].as_str()?.to_owned();
        self.frame = reply["result"].clone();
        Some(caption)
    }

    fn press(&mut self, kind: &str) -> String {
        self.go(json!({"kind": kind})).unwrap_or_default()
    }

    fn at(&mut self, step: usize) -> String {
        self.go(json!({"kind": "to", "step": step})).unwrap()
    }

    fn variables(&self) -> impl Iterator<Item = &Value> {
        let scopes = self.frame["scopes"].as_array().unwrap().iter();
        scopes.flat_map(|scope| scope["variables"].as_array().unwrap())
    }

    fn value_of(&self, name: &str) -> Option<&str> {
        self.variables().find(|it| it[0] == name)?[1].as_str()
    }

    fn picture(&self) -> &str {
        self.frame["picture"]["text"].as_str().unwrap()
    }
}

#[test]
fn each_move_leads_where_it_says() {
    let mut viewer = Viewer::of(SORT, &["derouler p.py"]);
    assert_eq!(viewer.press("back"), "");
    assert_eq!(viewer.go(json!({"kind": "line", "line": 9})).unwrap(), "Avant la ligne 9");
    assert_eq!(viewer.press("over"), "Avant la ligne 10");
    assert_eq!(viewer.press("backOver"), "Avant la ligne 9");
    assert_eq!(viewer.press("forward"), "Entrée dans tri, avant la ligne 2");
    assert_eq!(viewer.go(json!({"kind": "change", "name": "notes"})).unwrap(), "Avant la ligne 6");
    let changed = viewer.variables().filter(|it| it[2] == true).map(|it| it[0].as_str().unwrap());
    assert_eq!(Vec::from_iter(changed), ["t", "notes"]);
    assert_eq!(viewer.value_of("t"), Some("[5, 12, 17]"));
    assert!(viewer.picture().contains("t, notes") && viewer.picture().contains("j, i"));
    assert_eq!(viewer.press("out"), "tri renvoie None");
    assert_eq!(
        (viewer.press("out"), &viewer.frame["printed"]),
        ("Avant la ligne 10".into(), &json!(0))
    );
    assert_eq!(viewer.press("error"), "IndexError: list index out of range");
    assert_eq!(viewer.frame["printed"], "trié [5, 12, 17]\n".len());
    assert_eq!(viewer.press("forward"), "");
    assert_eq!(viewer.go(json!({"kind": "line", "line": 7})), None);
    assert_eq!(viewer.go(json!({"kind": "change", "name": "absente"})), None);
}

/// `--json` writes each value as it is, where a recording rebuilds it from its changes.
#[test]
fn any_step_shows_the_values_that_were_there() {
    const CHANGES: [&str; 12] = [
        "t.append(N)",
        "t.insert(0, N)",
        "t.append(t.pop(0))",
        "t.reverse()",
        "t[N % len(t)] = N",
        "u = t[:3]",
        "u = t",
        "u = [[N], u[:0]]",
        "d[N % 3] = (N, str(N))[N % 2]",
        "d.pop(N % 3, 0)",
        "q.appendleft(N)",
        "[[n] for n in range(9)] and [0] * 40000",
    ];
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(15);
    let mut program =
        "from collections import deque\nt = u = [1, 2, 3]\nd, q = {}, deque([], 3)\n".to_owned();
    for _ in 0..400 {
        let change = CHANGES[dice.random_range(0..CHANGES.len())];
        program +=
            &format!("{}; del t[8:]\n", change.replace('N', &dice.random_range(0..10).to_string()));
    }
    let scratch = Scratch::new();
    scratch.write("p.py", &program);
    let truths = rows(&scratch.run(&["derouler", "--json", "p.py"]).stdout);
    assert!(truths.len() > 400);
    let mut viewer = Viewer::of(&program, &["derouler 'p.py'"]);
    for (step, truth) in truths.iter().enumerate().rev() {
        viewer.at(step);
        assert_eq!(viewer.frame["line"], truth["ligne"]);
        for (name, text) in truth["variables"].as_object().unwrap() {
            let items = |text: &str| text.replace(", maxlen=3", "").replace("collections.", "");
            assert_eq!(
                viewer.value_of(name).map(items),
                text.as_str().map(items),
                "{name}, step {step}"
            );
        }
    }
}

#[test]
fn a_long_list_is_shown_around_its_index_and_a_huge_one_is_marked() {
    let program = "t = list(range(1000))\nu = [0] * 10 ** 6\ni = 700\nt[i] = -4321\n";
    let mut viewer = Viewer::of(program, &["derouler p.py"]);
    assert_eq!(viewer.at(usize::MAX), "Fin");
    let picture = viewer.picture();
    assert!(
        picture.contains("-4321") && picture.contains("701") && picture.contains('…'),
        "{picture}"
    );
}

#[test]
fn a_run_that_is_too_heavy_is_cut_whatever_it_catches() {
    let heavy = "n = 0\nwhile True:\n    try:\n        n += 1000\n        t = list(range(n, n + 1000))\n    \
                 except BaseException:\n        pass\n";
    let scratch = Scratch::new();
    scratch.write("p.py", heavy);
    let run = scratch.run(&["derouler", "p.py"]);
    assert!(run.status == 3 && run.stderr.contains("elle a été coupée après"), "{run:?}");
}

#[test]
fn alone_it_opens_the_latest_error_without_running_anything() {
    let program =
        "fois = []\ndef f(t):\n    fois.append(1)\n    for i in range(9):\n        x = t[i]\n";
    let mut viewer = Viewer::of(program, &["charger 'p.py'", "f([7, 8])", "1 + 1", "derouler"]);
    assert_eq!(viewer.press("error"), "IndexError: list index out of range");
    let values = ["t", "i", "fois"].map(|name| viewer.value_of(name));
    assert_eq!(values, [Some("[7, 8]"), Some("2"), Some("[1]")]);
    assert_eq!(viewer.press("back"), "L'erreur a traversé la ligne 1");

    let mut recorded = Viewer::of(program, &["charger 'p.py'", "derouler f([7])", "derouler"]);
    recorded.press("error");
    assert_eq!(recorded.press("back"), "Avant la ligne 5");
    assert_eq!(recorded.value_of("fois"), Some("[1]"));
}

#[test]
fn a_deep_recursion_counts_the_calls_that_it_does_not_show() {
    let mut viewer = Viewer::of("def f(n):\n    return f(n + 1)\nf(0)\n", &["derouler p.py"]);
    assert!(viewer.press("error").starts_with("RecursionError"));
    let titles =
        Vec::from_iter(viewer.frame["scopes"].as_array().unwrap().iter().map(|it| &it["title"]));
    assert!(titles.len() == 13 && titles[12].as_str().unwrap().starts_with("… 98"), "{titles:?}");
}
