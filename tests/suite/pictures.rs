//! What a page is handed: pictures and games as data.

use std::collections::VecDeque;
use std::io;

use pupitre::{Host, Shell, Stream, Terminal};
use serde_json::Value;

#[derive(Default)]
struct Page {
    output: String,
    frames: Vec<Value>,
    answers: VecDeque<&'static str>,
}

impl Host for Page {
    fn write(&mut self, _: Stream, text: &str) -> io::Result<()> {
        self.output.push_str(text);
        Ok(())
    }

    fn read_line(&mut self, _: &str) -> io::Result<Option<String>> {
        Ok(self.answers.pop_front().map(str::to_owned))
    }

    fn terminal(&mut self) -> Option<&mut dyn Terminal> {
        Some(self)
    }
}

impl Terminal for Page {
    fn size(&self) -> (u16, u16) {
        (80, 24)
    }

    fn has_colour(&self) -> bool {
        false
    }

    fn show_window(&mut self, _: &[String]) -> io::Result<()> {
        panic!("a page is never given characters to fill its window")
    }

    fn close_window(&mut self) {}

    fn read_key(&mut self) -> io::Result<char> {
        Ok(self.answers.pop_front().and_then(|key| key.chars().next()).unwrap_or('q'))
    }

    fn progress(&mut self, _: u64, _: u64) {}

    fn draws_pictures(&self) -> bool {
        true
    }

    fn show_frame(&mut self, json: &str) {
        self.frames.push(serde_json::from_str(json).unwrap());
    }
}

fn after(code: &str, answers: &[&'static str]) -> Shell {
    let mut shell = Shell::new(Page { answers: answers.to_vec().into(), ..Page::default() });
    shell.run(code).unwrap();
    shell
}

fn page(shell: &mut Shell) -> &mut Page {
    shell.host_mut().unwrap()
}

fn current(shell: &mut Shell) -> (Option<String>, Value) {
    let (name, json) = shell.current_picture().unwrap();
    (name, serde_json::from_str(&json).unwrap())
}

fn own_stack(first_line_of_depiler: &str) -> String {
    format!(
        "import random\nn = 0\nvus = []\nclass P:\n    def __init__(self): self.t = []\n    \
         def est_vide(self): return len(self.t) == 0\n    def empiler(self, x): self.t.append(x)\n    \
         def depiler(self):\n        {first_line_of_depiler}\n        return self.t.pop()\n\
         p = P()\np.empiler(1)\np.empiler(2)"
    )
}

#[test]
fn the_current_picture_is_that_of_the_latest_object() {
    let mut shell = after("P = Pile()\nF = File()\nenfiler 1\nenfiler 2", &[]);
    let (name, picture) = current(&mut shell);
    assert_eq!(name.as_deref(), Some("F"));
    assert_eq!(
        picture["description"],
        "File, de l'entrée à la sortie : 2, 1. Pile fin, du sommet au fond : 2, 1. Pile debut vide."
    );
    shell.run("empiler 'a'").unwrap();
    assert_eq!(current(&mut shell).1["description"], "Pile, du sommet au fond : a.");
    assert_eq!(after("x = 1", &[]).current_picture(), None);
}

#[test]
fn a_pupils_stack_is_drawn_unasked_and_without_a_trace() {
    let traces =
        ["print('appel')", "global n; n += 1", "vus.append(1)", "random.random()", "input()"];
    for trace in traces {
        let mut shell = after(&own_stack(trace), &[]);
        assert_eq!(current(&mut shell).1["description"], "Pile, du sommet au fond : 2, 1.");
        shell.run("assert (n, vus) == (0, [])").unwrap();
        assert_eq!(page(&mut shell).output, "", "{trace}");
    }
}

#[test]
fn a_player_who_follows_the_queens_id_wins_the_bonneteau() {
    let frames = |answers| std::mem::take(&mut page(&mut after("jouer bonneteau", answers)).frames);
    let watched = frames(&[" "]);
    let spots = |frame: &Value| frame["figure"]["spots"].as_array().unwrap().clone();
    let queen =
        spots(&watched[0]).into_iter().find(|spot| spot["card"]["isQueen"] == true).unwrap();
    let hidden = spots(watched.last().unwrap());
    assert!(hidden.iter().all(|spot| spot["card"]["name"].is_null()));
    let place = hidden.iter().position(|spot| spot["card"]["id"] == queen["card"]["id"]).unwrap();
    let answers = [" ", ["g", "m", "d"][place]];
    assert_eq!(hidden[place]["key"], answers[1]);
    assert_eq!(frames(&answers).last().unwrap()["controls"]["news"], "Gagné !");
}

#[test]
fn a_reussite_plays_itself_to_the_end_and_keeps_its_32_cards() {
    let mut shell = after("jouer reussite", &["f", " "]);
    let Page { frames, output, .. } = page(&mut shell);
    for frame in &*frames {
        let packets = frame["figure"]["packets"].as_array().unwrap();
        assert_eq!(
            packets.iter().map(|it| it["cards"].as_array().unwrap().len()).sum::<usize>(),
            32
        );
    }
    assert!(frames.len() > 2 && output.starts_with("Plus aucune réduction"), "{output}");
}

#[test]
fn the_word_game_speaks_in_its_window() {
    let mut shell = after("jouer mots", &["v", "a", "zzz", "", "n"]);
    let Page { frames, output, .. } = page(&mut shell);
    assert_eq!(frames[1]["figure"]["letters"][0]["isVowel"], true);
    assert_eq!(frames[3]["controls"]["wantsWord"], true);
    assert!(frames[3]["controls"]["news"].as_str().unwrap().starts_with("ZZZ est refusé"));
    assert!(output.starts_with("Score : 0 sur "), "{output}");
}
