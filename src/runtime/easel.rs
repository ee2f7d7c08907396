//! The part of a screen that shows drawings, plots and images. It is no promised API.

use std::io;
use std::time::Duration;

pub trait Easel {
    /// Shows a figure after the output, of which it is no part. A terminal gets its characters or
    /// its escape sequences, and the page gets JSON.
    fn show(&mut self, figure: &str) -> io::Result<()>;

    /// The next thing that the person has done to a drawing, waited for at most so long.
    fn gesture(&mut self, patience: Duration) -> Option<Gesture>;

    /// How a terminal takes images, if it does.
    fn graphics(&mut self) -> Option<Graphics> {
        None
    }

    /// Whether a terminal has more than 256 colours.
    fn has_direct_colour(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Graphics {
    pub protocol: ImageProtocol,
    /// The width and the height of a character, in pixels.
    pub cell: (u16, u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageProtocol {
    Kitty,
    Iterm,
    Sixel,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    /// A key is its character, or else the name that Tk gives it: `Up`, `Return`.
    Key(Phase, String),
    /// In the coordinates of the canvas. Buttons count from 1.
    Pointer {
        phase: Phase,
        button: u8,
        x: f64,
        y: f64,
    },
    /// The turtle need not be seen to move.
    Hurry,
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Press,
    Drag,
    Release,
}

/// What a program is about to wait for.
#[derive(Clone, Copy, Debug)]
pub enum Wait {
    Input,
    Time(Duration),
}
