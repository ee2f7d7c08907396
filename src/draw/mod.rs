//! Pictures, described once and rendered twice: for a terminal, and as SVG for a handout.
//!
//! A [`Scene`] is laid out on a grid of character cells, since the terminal leaves no choice. Its
//! shapes say what they are rather than which characters draw them, so that the SVG gets real
//! boxes, arrows and bars.

mod scene;
mod svg;
mod terminal;
mod text;

pub use scene::{Align, Ink, Point, Scene, at};
pub use terminal::Palette;
pub use text::{fit, width};
