//! What a picture stands for, for a screen that can draw real cards and be clicked.

use super::ink::Ink;

/// Cards and letters, which a page draws at its own size and moves from one frame to the next.
#[derive(Clone, Debug)]
pub enum Figure {
    /// Three spots side by side.
    Table(Vec<Spot>),
    /// Packets of playing cards, from left to right.
    Deal(Vec<Packet>),
    /// A row of letters, `None` for those that are still to come.
    Letters(Vec<Option<Letter>>),
}

#[derive(Clone, Debug)]
pub struct Spot {
    pub name: String,
    pub card: Option<TableCard>,
    /// A word under the card.
    pub mark: Option<(String, Ink)>,
    /// What a click on it answers.
    pub key: Option<char>,
}

#[derive(Clone, Debug)]
pub struct TableCard {
    /// The same from one picture to the next.
    pub id: u64,
    /// `None` if it lies face down.
    pub name: Option<String>,
    pub is_queen: bool,
}

#[derive(Clone, Debug)]
pub struct Packet {
    /// How many packets would fit on its left.
    pub place: usize,
    /// From the bottom up, each with its row.
    pub cards: Vec<(usize, PlayingCard)>,
    /// It is the next to move.
    pub is_marked: bool,
}

#[derive(Clone, Debug)]
pub struct PlayingCard {
    pub rank: &'static str,
    pub suit: char,
    pub is_red: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Letter {
    pub letter: char,
    pub is_vowel: bool,
}

/// What surrounds the picture of a game.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    pub title: &'static str,
    /// The score or the step.
    pub status: String,
    /// What has just happened.
    pub news: String,
    pub instruction: String,
    /// Buttons: what each one answers, then its label. The first is the usual one.
    pub choices: Vec<(&'static str, &'static str)>,
    /// The answer is a word made of the picture's letters.
    pub wants_word: bool,
    /// How long the cards take to get to their places, if the game sets the pace.
    pub motion: Option<std::time::Duration>,
}
