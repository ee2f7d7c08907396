//! Pictures, described once and rendered for a terminal, as SVG for a handout, or as JSON for
//! the page.
//!
//! A [`Scene`] is laid out on a grid of character cells, since the terminal leaves no choice. Its
//! shapes say what they are rather than which characters draw them, so that the SVG gets real
//! boxes, arrows and bars. Free drawings, plots and images are a [`canvas`].

pub mod canvas;
mod direction;
mod edge;
pub mod figure;
mod grid;
mod ink;
mod json;
mod maze;
mod scene;
mod svg;
mod table;
mod terminal;
mod text;
mod tree;

pub use direction::Direction;
pub use edge::Edge;
pub use grid::{Area, Point, at};
pub use ink::Ink;
pub use maze::{Door, Maze, Route};
pub use scene::{Align, Scene};
pub use table::Table;
pub use terminal::Palette;
pub use text::{escape_markup, fit, width};
pub use tree::Tree;
