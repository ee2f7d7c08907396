//! `jouer mots`. At a terminal, all but the word is asked by single keys; in a pipe, by lines.

use super::solver::{self, in_letters};
use super::tirage::Live;
use crate::draw::figure::Controls;
use crate::models::mots::{Chances, Genre};
use crate::runtime::{Result, Stream, Vm, without_accents};
use crate::workshops::wording::percent;
use crate::workshops::{hasard, screen};

const TITLE: &str = "Le Mot le Plus Long";
const KEYS: &str = "v : voyelle   c : consonne   ? : conseil   a : finir le tirage   q : quitter";

#[derive(Clone, Copy)]
enum Request {
    Letter(Genre),
    Advice,
    Finish,
    Quit,
}

#[derive(Clone, Copy)]
enum Question {
    Letter,
    Word,
    Again,
}

#[derive(Default)]
struct Session {
    live: Live,
    points: usize,
    possible: usize,
    /// On a page, what was said since the last question: it comes with the next one.
    news: Vec<String>,
}

pub fn play(vm: &mut Vm) -> Result<()> {
    let mut session = Session::default();
    if !screen::is_page(vm) {
        vm.say(&format!("{TITLE} : demandez neuf lettres, dont au moins deux voyelles."))?;
        return session.play(vm);
    }
    session.say(vm, "Demandez neuf lettres, dont au moins deux voyelles.")?;
    screen::in_window(vm, |vm| session.play(vm))?;
    vm.say(&session.score())
}

impl Session {
    fn play(&mut self, vm: &mut Vm) -> Result<()> {
        while self.draw(vm)? {
            let Some(score) = self.ask_word(vm)? else { break };
            let best = solver::search(vm, &self.live.tirage.lettres().to_vec().try_into()?)?;
            self.points += score;
            self.possible += best.first().map_or(0, |word| solver::length(word));
            if screen::is_page(vm) {
                self.say(vm, &solver::listing(&best).replacen('\n', " ", 1).replace('\n', ", "))?;
            } else {
                vm.say(&format!("{}\n{}.", solver::listing(&best), self.score()))?;
            }
            if !self.ask(vm, Question::Again)?.is_some_and(|answer| answer.starts_with('o')) {
                break;
            }
        }
        Ok(())
    }

    fn score(&self) -> String {
        format!("Score : {} sur {}", self.points, self.possible)
    }

    fn say(&mut self, vm: &mut Vm, line: &str) -> Result<()> {
        if !screen::is_page(vm) {
            return vm.say(line);
        }
        self.news.push(line.to_owned());
        Ok(())
    }

    /// The answer in lower case and without its accents, or `None` at the end of the input.
    fn ask(&mut self, vm: &mut Vm, question: Question) -> Result<Option<String>> {
        let letter =
            format!("Lettre {} : voyelle ou consonne ? ", self.live.tirage.lettres().len() + 1);
        let prompt = match question {
            _ if screen::is_page(vm) => {
                let controls = self.controls(question, &letter);
                screen::show_on_page(vm, &self.live.tiles(), Some(&controls));
                ""
            }
            Question::Letter => &letter,
            Question::Word => "Votre mot (Entrée pour passer) : ",
            Question::Again => "Une autre manche ? (o/n) ",
        };
        let takes_key =
            screen::is_present(vm) && !screen::is_page(vm) && !matches!(question, Question::Word);
        let answer = if takes_key { ask_key(vm, prompt)? } else { vm.read_line(prompt)? };
        Ok(answer.map(|line| without_accents(line.trim()).to_lowercase()))
    }

    fn controls(&mut self, question: Question, letter: &str) -> Controls {
        let (instruction, choices) = match question {
            Question::Letter => (
                letter.trim_end(),
                vec![
                    ("v", "Voyelle"),
                    ("c", "Consonne"),
                    ("?", "Conseil"),
                    ("a", "Finir le tirage"),
                ],
            ),
            Question::Word => ("Composez le mot le plus long.", vec![("", "Passer")]),
            Question::Again => ("", vec![("o", "Une autre manche")]),
        };
        Controls {
            title: TITLE,
            status: self.score(),
            news: std::mem::take(&mut self.news).join("\n"),
            instruction: instruction.to_owned(),
            choices,
            wants_word: matches!(question, Question::Word),
            motion: None,
        }
    }

    /// Makes a whole draw, unless the player leaves.
    fn draw(&mut self, vm: &mut Vm) -> Result<bool> {
        self.live = Live::default();
        let is_page = screen::is_page(vm);
        if !is_page {
            vm.say(KEYS)?;
        }
        while !self.live.tirage.is_complete() {
            let drawn = self.live.tirage.lettres().len();
            let Some(answer) = self.ask(vm, Question::Letter)? else { return Ok(false) };
            let Some(requests) = requests(&answer) else {
                self.say(vm, KEYS)?;
                continue;
            };
            for request in requests {
                match request {
                    Request::Quit => return Ok(false),
                    _ if self.live.tirage.is_complete() => break,
                    Request::Letter(genre) => match self.live.tirage.allows(genre) {
                        Ok(()) => _ = self.live.tirer(genre, hasard(vm))?,
                        Err(rule) => self.say(vm, &format!("Impossible : {rule}."))?,
                    },
                    Request::Advice => advice(vm, &self.live).and_then(|it| self.say(vm, &it))?,
                    Request::Finish => self.live.completer(vm)?,
                }
            }
            if self.live.tirage.lettres().len() > drawn && !is_page {
                screen::print(vm, &self.live.tiles())?;
            }
        }
        Ok(true)
    }

    /// The points of the first word that is accepted, or `None` if the player leaves.
    fn ask_word(&mut self, vm: &mut Vm) -> Result<Option<usize>> {
        loop {
            let mot = match self.ask(vm, Question::Word)?.as_deref() {
                None | Some("q") => return Ok(None),
                Some("") => return Ok(Some(0)),
                Some(mot) => mot.to_uppercase(),
            };
            match self.live.judge(&mot)? {
                Ok(score) => {
                    self.say(vm, &format!("{mot} : {}.", in_letters(score)))?;
                    return Ok(Some(score));
                }
                Err(refusal) => self.say(vm, &refusal)?,
            }
        }
    }
}

/// The next key that writes something, shown as a typed answer would be.
fn ask_key(vm: &mut Vm, prompt: &str) -> Result<Option<String>> {
    vm.write(Stream::Output, prompt)?;
    let answer = loop {
        match screen::read_move(vm)? {
            Some(key) if key.is_whitespace() || key.is_control() => {}
            key => break key.map(String::from),
        }
    };
    vm.say(answer.as_deref().unwrap_or_default())?;
    Ok(answer)
}

/// A word, or one or more keys: `vccv` calls four letters.
fn requests(answer: &str) -> Option<Vec<Request>> {
    let keys = match answer {
        "" => return None,
        "conseil" => "?",
        "voyelle" | "consonne" | "auto" | "quitter" => &answer[..1],
        keys => keys,
    };
    let request = |key| match key {
        'v' => Some(Request::Letter(Genre::Voyelle)),
        'c' => Some(Request::Letter(Genre::Consonne)),
        '?' => Some(Request::Advice),
        'a' => Some(Request::Finish),
        'q' => Some(Request::Quit),
        _ => None,
    };
    keys.chars().filter(|key| !key.is_whitespace()).map(request).collect()
}

fn advice(vm: &mut Vm, live: &Live) -> Result<String> {
    let (chances, genre) = (live.chances(vm)?, live.conseil(vm)?);
    if chances == Chances::default() {
        return Ok(format!("Conseil : {genre}. Aucun mot de 9 lettres n'est plus possible."));
    }
    let [voyelle, consonne] = [chances.voyelle, chances.consonne].map(percent);
    Ok(format!("Conseil : {genre}. Un mot de 9 lettres : voyelle {voyelle}, consonne {consonne}."))
}
