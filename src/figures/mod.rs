//! The modules that draw, and the way of a figure to whoever should see it.
//!
//! `turtle` and `matplotlib` are each a thin Python layer, which knows the names and the habits of
//! the original, over Rust that does the geometry and gives a [`Canvas`](crate::draw::canvas::Canvas).

mod arguments;
mod display;
mod gallery;
mod turtle;

pub use display::Format;
pub use gallery::{Audience, latest, set_audience, show};
pub use turtle::{forget_drawing, show_drawing};

use crate::runtime::Package;

pub static PACKAGE: Package = Package { modules: &[&turtle::MODULE], ..Package::EMPTY };
