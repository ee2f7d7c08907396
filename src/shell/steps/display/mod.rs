//! The ways to look at a recording. None of them knows how it was made.

mod html;
mod listing;
mod page;
mod panes;
mod sight;
mod terminal;

use super::Recording;
use crate::runtime::{Result, Stream, Vm};
use crate::workshops::screen;

/// Shows a recording at one of its steps, in the best way that the host allows.
pub fn open(vm: &mut Vm, recording: &Recording, step: usize) -> Result<()> {
    if let Some(page) = screen::page(vm) {
        let mut outline = recording.outline(step);
        outline["text"] = listing::of(recording).into();
        page.show_steps(&outline.to_string());
        Ok(())
    } else if screen::is_present(vm) {
        screen::in_window(vm, |vm| terminal::browse(vm, recording, step))
    } else {
        let is_mid_line = recording.output.chars().last().is_some_and(|last| last != '\n');
        vm.write(Stream::Output, &("\n".repeat(is_mid_line.into()) + &listing::of(recording)))
    }
}
