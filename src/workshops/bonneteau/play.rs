//! `jouer bonneteau`: the cards are shown, turned over and swapped, then the player picks one.

use std::fmt;
use std::time::Duration;

use super::picture::{self, Face, SWERVE};
use crate::draw::figure::Controls;
use crate::draw::{Ink, Scene, at};
use crate::models::bonneteau::{Jeu, Place, Table};
use crate::runtime::{Result, Vm};
use crate::workshops::{hasard, screen};

const FACE_DOWN: [Face; 3] = [Face::Down, Face::Down, Face::Down];
const TITLE: &str = "Bonneteau";
const QUESTION: &str = "Où est la dame ? g, m ou d (ou 0, 1, 2)";
const FRAMES_PER_SWAP: u32 = 10;

pub fn play(vm: &mut Vm) -> Result<()> {
    let mut session = Session { jeu: Jeu::default(), ids: [0, 1, 2], score: Score::default() };
    let ending = if screen::is_present(vm) {
        screen::in_window(vm, |vm| session.in_window(vm))
    } else {
        session.in_lines(vm)
    };
    vm.say(&session.score.to_string())?;
    ending
}

#[derive(Default)]
struct Score {
    won: u32,
    played: u32,
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Score : {} sur {}", self.won, self.played)
    }
}

#[derive(Clone, Copy)]
enum Phase {
    Start,
    Hidden,
    Swap,
    Question,
    Verdict(&'static str),
}

struct Session {
    jeu: Jeu,
    /// For each place, where its card started.
    ids: [u64; 3],
    score: Score,
}

impl Session {
    /// Each win makes the next round longer.
    fn swaps(&self) -> u32 {
        4 + self.score.won.min(10)
    }

    /// And faster.
    fn frame(&self) -> Duration {
        Duration::from_millis(60 - 10 * u64::from(self.score.won.min(4)))
    }

    fn pick(&mut self, place: Place) -> (&'static str, Ink) {
        let Ok(won) = self.jeu.choisir(place);
        self.score.won += u32::from(won);
        self.score.played += 1;
        if won { ("Gagné !", Ink::Green) } else { ("Perdu !", Ink::Red) }
    }

    fn face_up(&self) -> Scene {
        let face = |place| {
            self.jeu.nom_de_la_carte(place).map_or(Face::Missing, |nom| Face::Up(nom.to_owned()))
        };
        picture::table(&Place::ALL.map(face), self.ids)
    }

    fn face_down(&self) -> Scene {
        picture::table(&FACE_DOWN, self.ids)
    }

    fn in_window(&mut self, vm: &mut Vm) -> Result<()> {
        self.show(vm, self.face_up(), Phase::Start)?;
        while screen::read_move(vm)?.is_some() {
            let swaps = self.shuffle_in_sight(vm)?;
            let mut table = self.face_down();
            picture::offer_cards(&mut table);
            table.description = Some(swaps);
            self.show(vm, table, Phase::Question)?;
            let place = loop {
                let Some(key) = screen::read_move(vm)? else { return Ok(()) };
                if let Some(place) = place_of(key) {
                    break place;
                }
            };
            let (verdict, ink) = self.pick(place);
            let mut table = self.face_up();
            picture::mark(&mut table, place, verdict, ink);
            self.show(vm, table, Phase::Verdict(verdict))?;
        }
        Ok(())
    }

    /// Gives the swaps in words, for a player who cannot watch them.
    fn shuffle_in_sight(&mut self, vm: &mut Vm) -> Result<String> {
        self.show(vm, self.face_down(), Phase::Hidden)?;
        screen::pause(vm, Duration::from_millis(400))?;
        let mut words = Vec::new();
        for _ in 0..self.swaps() {
            let paire = self.jeu.melanger(hasard(vm));
            self.ids.swap(paire[0] as usize, paire[1] as usize);
            words.push(told(paire));
            if screen::is_page(vm) {
                self.show(vm, self.face_down(), Phase::Swap)?;
                screen::pause(vm, self.frame() * FRAMES_PER_SWAP)?;
                continue;
            }
            for frame in 1..=FRAMES_PER_SWAP {
                let progress = f64::from(frame) / f64::from(FRAMES_PER_SWAP);
                self.show(vm, picture::swap(paire, progress), Phase::Swap)?;
                screen::pause(vm, self.frame())?;
            }
        }
        Ok(words.join(" "))
    }

    fn show(&self, vm: &mut Vm, table: Scene, phase: Phase) -> Result<()> {
        const LEFT: usize = 10;
        if screen::is_page(vm) {
            screen::show_on_page(vm, &table, Some(&self.controls(phase)));
            return Ok(());
        }
        // The row of the playing area at which `table` starts.
        let (top, instruction) = match phase {
            Phase::Start => (SWERVE, "Suivez la dame des yeux. Une touche pour mélanger"),
            Phase::Hidden => (SWERVE, ""),
            Phase::Swap => (0, ""),
            Phase::Question => (SWERVE, QUESTION),
            Phase::Verdict(_) => (SWERVE, "Une touche pour rejouer"),
        };
        let mut scene = Scene::new();
        scene.text(at(LEFT, 1), TITLE, Ink::Accent);
        scene.text(at(LEFT + 42, 1), &self.score.to_string(), Ink::Plain);
        scene.place(at(LEFT, 3 + top), table);
        if !instruction.is_empty() {
            scene.text(at(LEFT, 19), instruction, Ink::Plain);
            scene.text(at(LEFT, 20), "q pour quitter", Ink::Faint);
        }
        screen::show(vm, &scene)
    }

    fn controls(&self, phase: Phase) -> Controls {
        let (instruction, choices) = match phase {
            Phase::Start => ("Suivez la dame des yeux.", vec![(" ", "Mélanger")]),
            Phase::Hidden | Phase::Swap => ("", vec![]),
            Phase::Question => {
                ("Où est la dame ?", vec![("g", "Gauche"), ("m", "Milieu"), ("d", "Droit")])
            }
            Phase::Verdict(_) => ("", vec![(" ", "Rejouer")]),
        };
        Controls {
            title: TITLE,
            status: self.score.to_string(),
            news: if let Phase::Verdict(verdict) = phase { verdict } else { "" }.to_owned(),
            instruction: instruction.to_owned(),
            choices,
            wants_word: false,
            motion: Some(self.frame() * FRAMES_PER_SWAP),
        }
    }

    /// Without a terminal, the swaps are told, and the answers are lines.
    fn in_lines(&mut self, vm: &mut Vm) -> Result<()> {
        loop {
            vm.say(&self.jeu.to_string())?;
            for _ in 0..self.swaps() {
                let paire = self.jeu.melanger(hasard(vm));
                vm.say(&told(paire))?;
            }
            let Some(place) = ask(vm)? else { return Ok(()) };
            vm.say(self.pick(place).0)?;
        }
    }
}

fn told([a, b]: [Place; 2]) -> String {
    format!("J'échange {} et {}.", a.nom(), b.nom())
}

/// Asks until the answer is a place, or `None` if the player leaves.
fn ask(vm: &mut Vm) -> Result<Option<Place>> {
    while let Some(line) = vm.read_line(&format!("{QUESTION}, q pour quitter : "))? {
        match line.trim().to_lowercase().chars().next() {
            Some('q') => return Ok(None),
            Some(key) if let Some(place) = place_of(key) => return Ok(Some(place)),
            _ => vm.tick()?,
        }
    }
    vm.say("").map(|()| None)
}

/// The place whose number or initial this is.
fn place_of(key: char) -> Option<Place> {
    Place::ALL
        .into_iter()
        .find(|&place| place.nom().starts_with(key) || key.to_digit(10) == Some(place as u32))
}
