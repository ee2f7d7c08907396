//! The terminal as figures use it.

use std::io;
use std::time::Duration;

use super::{Console, graphics};
use crate::shell::{Easel, Gesture, Graphics};

impl Easel for Console {
    fn show(&mut self, figure: &str) -> io::Result<()> {
        self.end_line()?;
        self.output.write(figure)
    }

    fn gesture(&mut self, patience: Duration) -> Option<Gesture> {
        self.screen.as_mut()?.gesture(patience)
    }

    fn graphics(&mut self) -> Option<Graphics> {
        self.flush().ok()?;
        self.screen.as_mut()?.graphics()
    }

    fn has_direct_colour(&self) -> bool {
        graphics::has_direct_colour()
    }
}
