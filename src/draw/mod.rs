//! Pictures, described once and rendered for a terminal, as SVG for a handout, or as JSON for
//! the page.
//!
//! A [`Scene`] is laid out on a grid of character cells, since the terminal leaves no choice. Its
//! shapes say what they are rather than which characters draw them, so that the SVG gets real
//! boxes, arrows and bars.

pub mod figure;
mod json;
mod scene;
mod svg;
mod terminal;
mod text;

pub use scene::{Align, Ink, Point, Scene, at};
pub use terminal::Palette;
pub use text::{fit, width};
