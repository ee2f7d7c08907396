//! `jouer mots`. It asks by lines, since a word must be typed anyway, and so it also plays in a pipe.

use super::solver::{self, in_letters};
use super::tirage::Live;
use crate::models::mots::{Chances, Genre};
use crate::runtime::{Result, Vm, without_accents};
use crate::workshops::wording::percent;
use crate::workshops::{hasard, screen};

const KEYS: &str = "v : voyelle   c : consonne   ? : conseil   a : finir le tirage   q : quitter";

#[derive(Clone, Copy)]
enum Request {
    Letter(Genre),
    Advice,
    Finish,
    Quit,
}

pub fn play(vm: &mut Vm) -> Result<()> {
    vm.say("Le Mot le Plus Long : demandez neuf lettres, dont au moins deux voyelles.")?;
    let (mut points, mut possible) = (0, 0);
    while let Some(live) = draw(vm)? {
        let Some(score) = ask_word(vm, &live)? else { break };
        let best = solver::search(vm, &live.tirage.lettres().to_vec().try_into()?)?;
        points += score;
        possible += best.first().map_or(0, |word| solver::length(word));
        vm.say(&format!("{}\nScore : {points} sur {possible}.", solver::listing(&best)))?;
        if !ask(vm, "Une autre manche ? (o/n) ")?.is_some_and(|answer| answer.starts_with('o')) {
            break;
        }
    }
    Ok(())
}

/// The answer in lower case and without its accents, or `None` at the end of the input.
fn ask(vm: &mut Vm, question: &str) -> Result<Option<String>> {
    Ok(screen::read_line(vm, question)?.map(|line| without_accents(line.trim()).to_lowercase()))
}

/// A whole draw, or `None` if the player leaves.
fn draw(vm: &mut Vm) -> Result<Option<Live>> {
    let mut live = Live::default();
    vm.say(KEYS)?;
    while !live.tirage.is_complete() {
        let drawn = live.tirage.lettres().len();
        let question = format!("Lettre {} : voyelle ou consonne ? ", drawn + 1);
        let Some(answer) = ask(vm, &question)? else { return Ok(None) };
        let Some(requests) = requests(&answer) else {
            vm.say(KEYS)?;
            continue;
        };
        for request in requests {
            match request {
                Request::Quit => return Ok(None),
                _ if live.tirage.is_complete() => break,
                Request::Letter(genre) => match live.tirage.allows(genre) {
                    Ok(()) => _ = live.tirer(genre, hasard(vm))?,
                    Err(rule) => vm.say(&format!("Impossible : {rule}."))?,
                },
                Request::Advice => vm.say(&advice(&live)?)?,
                Request::Finish => live.completer(hasard(vm))?,
            }
        }
        if live.tirage.lettres().len() > drawn {
            screen::print(vm, &live.tiles())?;
        }
    }
    Ok(Some(live))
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

fn advice(live: &Live) -> Result<String> {
    let (chances, genre) = (live.chances()?, live.conseil()?);
    if chances == Chances::default() {
        return Ok(format!("Conseil : {genre}. Aucun mot de 9 lettres n'est plus possible."));
    }
    let [voyelle, consonne] = [chances.voyelle, chances.consonne].map(percent);
    Ok(format!("Conseil : {genre}. Un mot de 9 lettres : voyelle {voyelle}, consonne {consonne}."))
}

/// The points of the first word that is accepted, or `None` if the player leaves.
fn ask_word(vm: &mut Vm, live: &Live) -> Result<Option<usize>> {
    loop {
        let mot = match ask(vm, "Votre mot (Entrée pour passer) : ")?.as_deref() {
            None | Some("q") => return Ok(None),
            Some("") => return Ok(Some(0)),
            Some(mot) => mot.to_uppercase(),
        };
        match live.judge(&mot)? {
            Ok(score) => {
                return vm.say(&format!("{mot} : {}.", in_letters(score))).map(|()| Some(score));
            }
            Err(refusal) => vm.say(&refusal)?,
        }
    }
}
