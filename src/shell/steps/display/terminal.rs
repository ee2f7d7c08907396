//! The full-screen view: what each key does. [`panes`](super::panes) draws it.

use super::panes;
use super::sight::{Pane, Sight};
use crate::draw::Palette;
use crate::runtime::{Error, Keystroke, Result, Vm};
use crate::shell::steps::Recording;
use crate::shell::steps::recording::Move;
use crate::workshops::screen;

const KEYS: &str = "←→ pas  ↑↓ sauter  s sortir  l ligne  v variable  e erreur  ? aide  q quitter";
const FEW_KEYS: &str = "←→ pas  ? aide  q quitter";
const ESCAPE: char = '\x1b';
const BACKSPACE: char = '\x08';
const CTRL_D: char = '\x04';

/// What the last row is asking for.
#[derive(Clone, Copy)]
enum Question {
    Line,
    Variable,
    Step,
}

struct Browser<'a> {
    recording: &'a Recording,
    sight: Sight,
    question: Option<(Question, String)>,
    /// What `n` does again.
    search: Option<Move>,
    /// Takes the place of the keys, until the next one.
    message: Option<String>,
}

pub fn browse(vm: &mut Vm, recording: &Recording, step: usize) -> Result<()> {
    let sight = Sight::at(step);
    let mut browser = Browser { recording, sight, question: None, search: None, message: None };
    loop {
        let (columns, rows) = screen::size(vm);
        let Some(terminal) = vm.host().terminal() else { return Ok(()) };
        let palette = if terminal.has_colour() { Palette::Coloured } else { Palette::Plain };
        let foot = browser.foot(columns);
        let lines = panes::screen(recording, &mut browser.sight, &foot, (columns, rows), palette);
        terminal.show_window(&lines).map_err(Error::of_console)?;
        // Ctrl-C, like a keyboard that has gone, only closes the view.
        if !terminal.read_any_key().is_ok_and(|key| browser.press(key)) {
            return Ok(());
        }
    }
}

impl Browser<'_> {
    fn foot(&self, columns: usize) -> String {
        match (&self.question, &self.message) {
            (Some((Question::Line, typed)), _) => format!("Aller à la ligne : {typed}▏"),
            (Some((Question::Variable, typed)), _) => format!("Prochain changement de : {typed}▏"),
            (Some((Question::Step, typed)), _) => format!("Aller au pas : {typed}▏"),
            (None, Some(message)) => message.clone(),
            _ if crate::draw::width(KEYS) < columns => KEYS.to_owned(),
            _ => FEW_KEYS.to_owned(),
        }
    }

    /// Says whether the view stays open.
    fn press(&mut self, key: Keystroke) -> bool {
        if key == Keystroke::Resize {
            return true;
        }
        self.message = None;
        if let Some((question, typed)) = self.question.take() {
            self.type_answer(question, typed, key);
            return true;
        }
        let sight = &mut self.sight;
        let key = if let Keystroke::Char(letter) = key {
            Keystroke::Char(letter.to_ascii_lowercase())
        } else {
            key
        };
        match key {
            Keystroke::PageDown | Keystroke::Char('+') => sight.scroll(1),
            Keystroke::PageUp | Keystroke::Char('-') => sight.scroll(-1),
            _ if sight.enlarged == Some(Pane::Help) => sight.enlarge(None),
            Keystroke::Char(ESCAPE) if sight.enlarged.is_some() => sight.enlarge(None),
            Keystroke::Char('q' | ESCAPE | CTRL_D) => return false,
            Keystroke::Char('?' | 'h') => sight.enlarge(Some(Pane::Help)),
            Keystroke::Char('\t') => sight.enlarge(Pane::after(sight.enlarged)),
            Keystroke::Right | Keystroke::Char(' ' | '\n') => self.go(&Move::Forward),
            Keystroke::Left | Keystroke::Char(BACKSPACE) => self.go(&Move::Back),
            Keystroke::Down => self.go(&Move::Over),
            Keystroke::Up => self.go(&Move::BackOver),
            Keystroke::Home | Keystroke::Char('d') => self.go(&Move::To(0)),
            Keystroke::End | Keystroke::Char('f') => self.go(&Move::To(usize::MAX)),
            Keystroke::Char('s') => self.go(&Move::Out),
            Keystroke::Char('e') => self.go(&Move::Error),
            Keystroke::Char('l') => self.question = Some((Question::Line, String::new())),
            Keystroke::Char('v') => self.question = Some((Question::Variable, String::new())),
            Keystroke::Char('p') => self.question = Some((Question::Step, String::new())),
            Keystroke::Char('n') => self.search_again(),
            _ => {}
        }
        true
    }

    fn type_answer(&mut self, question: Question, mut typed: String, key: Keystroke) {
        const LONGEST: usize = 40;
        let fits = |letter: char| match question {
            Question::Variable => letter.is_alphanumeric() || letter == '_',
            Question::Line | Question::Step => letter.is_ascii_digit(),
        };
        match key {
            Keystroke::Char(ESCAPE) => return,
            Keystroke::Char('\n') if typed.is_empty() => return,
            Keystroke::Char('\n') => {
                let number = typed.parse().unwrap_or(usize::MAX);
                self.search = Some(match question {
                    Question::Line => Move::Line(number),
                    Question::Variable => Move::Change(typed),
                    Question::Step => return self.go(&Move::To(number.saturating_sub(1))),
                });
                return self.search_again();
            }
            Keystroke::Char(BACKSPACE) => _ = typed.pop(),
            Keystroke::Char(letter) if fits(letter) && typed.len() < LONGEST => typed.push(letter),
            _ => {}
        }
        self.question = Some((question, typed));
    }

    fn search_again(&mut self) {
        let Some(search) = self.search.take() else { return };
        let from = self.sight.step;
        self.go(&search);
        let restart = if self.sight.step <= from { "Reprise au début. " } else { "" };
        self.message.get_or_insert_with(|| format!("{restart}n : la fois suivante"));
        self.search = Some(search);
    }

    fn go(&mut self, movement: &Move) {
        let Some(step) = self.recording.go(self.sight.step, movement) else {
            self.message = Some(match movement {
                Move::Line(line) => format!("Aucun pas sur la ligne {line}."),
                Move::Change(name) => format!("Aucune variable ne s'appelle {name}."),
                Move::Error => "Cette exécution n'a pas d'erreur.".to_owned(),
                Move::Back | Move::BackOver => "C'est le premier pas : → pour avancer.".to_owned(),
                _ => "C'est le dernier pas : ← pour reculer, q pour quitter.".to_owned(),
            });
            return;
        };
        self.sight.step = step;
    }
}
