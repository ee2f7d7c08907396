//! `jouer bonneteau`: the cards are shown, turned over and swapped, then the player picks one.

use std::fmt;
use std::time::Duration;

use super::picture::{self, Face, SWERVE};
use crate::draw::{Ink, Scene, at};
use crate::models::bonneteau::{Jeu, Place, Table};
use crate::runtime::{Result, Vm};
use crate::workshops::{hasard, screen};

const FACE_DOWN: [Face; 3] = [Face::Down, Face::Down, Face::Down];
const QUESTION: &str = "Où est la dame ? g, m ou d (ou 0, 1, 2)";
const FRAMES_PER_SWAP: u32 = 10;

pub fn play(vm: &mut Vm) -> Result<()> {
    let mut session = Session::default();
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

#[derive(Default)]
struct Session {
    jeu: Jeu,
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
        picture::table(&Place::ALL.map(face))
    }

    fn in_window(&mut self, vm: &mut Vm) -> Result<()> {
        self.show(vm, self.face_up(), SWERVE, "Suivez la dame des yeux. Une touche pour mélanger")?;
        while screen::read_move(vm)?.is_some() {
            self.shuffle_in_sight(vm)?;
            self.show(vm, picture::table(&FACE_DOWN), SWERVE, QUESTION)?;
            let place = loop {
                let Some(key) = screen::read_move(vm)? else { return Ok(()) };
                if let Some(place) = place_of(key) {
                    break place;
                }
            };
            let (verdict, ink) = self.pick(place);
            let mut table = self.face_up();
            picture::mark(&mut table, place, verdict, ink);
            self.show(vm, table, SWERVE, "Une touche pour rejouer")?;
        }
        Ok(())
    }

    fn shuffle_in_sight(&mut self, vm: &mut Vm) -> Result<()> {
        self.show(vm, picture::table(&FACE_DOWN), SWERVE, "")?;
        screen::pause(vm, Duration::from_millis(400))?;
        for _ in 0..self.swaps() {
            let paire = self.jeu.melanger(hasard(vm));
            for frame in 1..=FRAMES_PER_SWAP {
                self.show(
                    vm,
                    picture::swap(paire, f64::from(frame) / f64::from(FRAMES_PER_SWAP)),
                    0,
                    "",
                )?;
                screen::pause(vm, self.frame())?;
            }
        }
        Ok(())
    }

    /// `top` is the row of the playing area at which `table` starts.
    fn show(&self, vm: &mut Vm, table: Scene, top: usize, instruction: &str) -> Result<()> {
        const LEFT: usize = 10;
        let mut scene = Scene::new();
        scene.text(at(LEFT, 1), "Bonneteau", Ink::Accent);
        scene.text(at(LEFT + 42, 1), &self.score.to_string(), Ink::Plain);
        scene.place(at(LEFT, 3 + top), table);
        if !instruction.is_empty() {
            scene.text(at(LEFT, 19), instruction, Ink::Plain);
            scene.text(at(LEFT, 20), "q pour quitter", Ink::Faint);
        }
        screen::show(vm, &scene)
    }

    /// Without a terminal, the swaps are told, and the answers are lines.
    fn in_lines(&mut self, vm: &mut Vm) -> Result<()> {
        loop {
            vm.say(&self.jeu.to_string())?;
            for _ in 0..self.swaps() {
                let [a, b] = self.jeu.melanger(hasard(vm));
                vm.say(&format!("J'échange {} et {}.", a.nom(), b.nom()))?;
            }
            let Some(place) = ask(vm)? else { return Ok(()) };
            vm.say(self.pick(place).0)?;
        }
    }
}

/// Asks until the answer is a place, or `None` if the player leaves.
fn ask(vm: &mut Vm) -> Result<Option<Place>> {
    while let Some(line) = screen::read_line(vm, &format!("{QUESTION}, q pour quitter : "))? {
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
