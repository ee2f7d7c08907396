//! The engine under a scripted browser. web/tests tries the real one.

use std::collections::VecDeque;
use std::sync::Mutex;

use super::*;

#[derive(Default)]
struct Script {
    events: Vec<Value>,
    /// Stop is pressed at the first question for which there is none.
    answers: VecDeque<&'static str>,
    is_stopped: bool,
    clock: Duration,
}

#[derive(Clone, Default)]
struct Scripted(Arc<Mutex<Script>>);

impl Browser for Scripted {
    fn emit(&self, event: &str) {
        self.0.lock().unwrap().events.push(serde_json::from_str(event).unwrap());
    }

    fn emit_file(&self, path: &str, content: &[u8]) {
        let text = String::from_utf8_lossy(content);
        self.emit(&json!({"type": "file", "path": path, "text": text}).to_string());
    }

    fn now(&self) -> Duration {
        self.elapsed()
    }

    fn elapsed(&self) -> Duration {
        self.pause(Duration::from_millis(1));
        self.0.lock().unwrap().clock
    }

    fn utc_offset(&self, _: i64) -> i32 {
        0
    }

    fn entropy(&self) -> u64 {
        0
    }

    fn is_stopped(&self) -> bool {
        self.0.lock().unwrap().is_stopped
    }

    fn pause(&self, duration: Duration) {
        self.0.lock().unwrap().clock += duration;
    }

    fn answer(&self) -> Option<String> {
        let script = &mut *self.0.lock().unwrap();
        script.is_stopped = script.answers.is_empty();
        script.answers.pop_front().map(str::to_owned)
    }
}

struct Tab(Engine, Scripted);

impl Tab {
    fn open() -> Self {
        let browser = Scripted::default();
        Self(Engine::new(browser.clone()), browser)
    }

    fn work(&mut self, job: Value, answers: &[&'static str]) -> Value {
        *self.1.0.lock().unwrap() =
            Script { answers: answers.iter().copied().collect(), ..Script::default() };
        serde_json::from_str::<Value>(&self.0.work(&job.to_string())).unwrap()["result"].take()
    }

    fn run(&mut self, code: &str, answers: &[&'static str]) -> Value {
        self.work(json!({"type": "run", "code": code}), answers)
    }

    fn events(&self, kind: &str) -> Vec<Value> {
        self.1.0.lock().unwrap().events.iter().filter(|it| it["type"] == kind).cloned().collect()
    }

    fn output(&self) -> String {
        self.events("output").iter().filter_map(|it| it["text"].as_str()).collect()
    }
}

#[test]
fn stop_ends_even_a_program_that_catches_everything() {
    let mut tab = Tab::open();
    let asking = "n = 0\nwhile True:\n    try: n += int(input())\n    except: pass";
    assert_eq!(tab.run(asking, &["2"])["status"], "stopped");
    assert_eq!(tab.events("question").len(), 2);
    tab.run("n", &[]);
    assert_eq!(tab.output(), "2\n");
    let stubborn = "try: input()\nexcept: pass\nfinally:\n    while True: pass";
    assert_eq!(tab.run(stubborn, &[])["status"], "stopped");
}

#[test]
fn a_file_is_run_with_its_modules_as_they_now_are_and_its_error_has_a_place() {
    let mut tab = Tab::open();
    let run = json!({"type": "runFile", "path": "tp.py"});
    tab.0.write_file("tp.py", b"from outil import N\nprint(6 // N)");
    tab.0.write_file("outil.py", b"N = 0");
    let place = json!({"path": "tp.py", "line": 2, "text": "print(6 // N)", "columns": [6, 12]});
    assert_eq!(tab.work(run.clone(), &[])["error"]["place"], place);
    tab.0.write_file("outil.py", b"N = 2");
    assert_eq!(tab.work(run, &[])["status"], "done");
    assert_eq!(tab.output(), "3\n");
}

#[test]
fn a_written_file_is_told_once_and_whole() {
    let mut tab = Tab::open();
    tab.run(
        "with open('./a.txt', 'w') as f:\n    print(1, file=f, flush=True); print(2, file=f)",
        &[],
    );
    assert_eq!(tab.events("file"), [json!({"type": "file", "path": "a.txt", "text": "1\n2\n"})]);
    assert_eq!(tab.run("open('absent/a.txt', 'w')", &[])["error"]["name"], "FileNotFoundError");
    let completions = tab.work(json!({"type": "complete", "before": "open('a"}), &[]);
    assert_eq!(completions["candidates"], json!(["a.txt'"]));
}

#[test]
fn a_moved_file_is_told_under_both_names() {
    let mut tab = Tab::open();
    tab.0.write_file("d/a.txt", b"1");
    let code = "import os\nos.mkdir('e'); os.chdir('e'); os.rename('../d/a.txt', 'b.txt')\n\
                print(os.getcwd()[1:], os.listdir('..'), os.listdir('/d'))";
    tab.run(code, &[]);
    assert_eq!(tab.output(), "e ['d', 'e'] []\n");
    assert_eq!(tab.events("removed"), [json!({"type": "removed", "path": "d/a.txt"})]);
    assert_eq!(tab.events("file"), [json!({"type": "file", "path": "e/b.txt", "text": "1"})]);
}

#[test]
fn a_picture_takes_the_place_of_its_text() {
    let mut tab = Tab::open();
    tab.run("F = File(); F.enfiler(1); print('avant'); voir(F)", &[]);
    assert_eq!((tab.output().as_str(), tab.events("picture").len()), ("avant\n", 1));
    assert_eq!(tab.events("current")[0]["name"], "F");
}

#[test]
fn offsets_count_as_javascript_does() {
    let tints: Value =
        serde_json::from_str(&Editing::default().tints("'😀é' + len", None)).unwrap();
    let expected =
        json!([{"from": 0, "to": 5, "tint": "text"}, {"from": 8, "to": 11, "tint": "builtin"}]);
    assert_eq!(tints, expected);
    let mut editing = Editing::default();
    editing.set_variables(r#"[["len", null]]"#);
    assert_eq!(editing.tints("len", None), "[]");
    let entered = Editing::default().enter(&json!({"text": "if '😀':", "cursor": 8}).to_string());
    let draft = json!({"text": "if '😀':\n    ", "cursor": 13, "autoIndented": true});
    assert_eq!(entered, json!({"run": false, "draft": draft}).to_string());
}
