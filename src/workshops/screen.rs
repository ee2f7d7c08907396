//! The terminal as the games use it: a full window, single keys and pauses.

use std::io;
use std::time::Duration;

use crate::draw::figure::Controls;
use crate::draw::{Palette, Scene};
use crate::runtime::{Error, Result, Stream, Terminal, Vm};

/// The columns and the rows that a picture may take when there is no terminal to ask.
pub const STANDARD_SIZE: (usize, usize) = (80, 24);

pub fn is_present(vm: &mut Vm) -> bool {
    vm.host().terminal().is_some()
}

/// Whether the screen is a page, which has real cards and buttons.
pub fn is_page(vm: &mut Vm) -> bool {
    page(vm).is_some()
}

pub fn page(vm: &mut Vm) -> Option<&mut dyn Terminal> {
    vm.host().terminal().filter(|terminal| terminal.draws_pictures())
}

/// Fills the window of a page.
pub fn show_on_page(vm: &mut Vm, scene: &Scene, controls: Option<&Controls>) {
    if let Some(page) = page(vm) {
        page.show_frame(&scene.to_json(controls));
    }
}

pub fn size(vm: &mut Vm) -> (usize, usize) {
    let size = vm.host().terminal().map(|terminal| terminal.size());
    size.map_or(STANDARD_SIZE, |(columns, rows)| (columns.into(), rows.into()))
}

/// Writes a picture on the output, in colour if a terminal shows it.
pub fn print(vm: &mut Vm, scene: &Scene) -> Result<()> {
    let palette = vm.host().terminal().map_or(Palette::Plain, |terminal| palette(terminal));
    vm.write(Stream::Output, &scene.to_text(palette))?;
    if let Some(page) = page(vm) {
        page.show_picture(&scene.to_json(None));
    }
    Ok(())
}

fn palette(terminal: &dyn Terminal) -> Palette {
    if terminal.has_colour() && !terminal.draws_pictures() {
        Palette::Coloured
    } else {
        Palette::Plain
    }
}

/// Fills the window with a picture, if there is a terminal.
pub fn show(vm: &mut Vm, scene: &Scene) -> Result<()> {
    let Some(terminal) = vm.host().terminal() else { return Ok(()) };
    let lines = scene.to_lines(palette(terminal));
    terminal.show_window(&lines).map_err(Error::of_console)
}

pub fn close(vm: &mut Vm) {
    if let Some(terminal) = vm.host().terminal() {
        terminal.close_window();
    }
}

/// Runs `game`, then gives the ordinary screen back, whatever happened.
pub fn in_window<T>(vm: &mut Vm, game: impl FnOnce(&mut Vm) -> Result<T>) -> Result<T> {
    let result = game(vm);
    close(vm);
    result
}

/// The next key, or `None` if there is no keyboard.
pub fn read_key(vm: &mut Vm) -> Result<Option<char>> {
    match vm.host().terminal().map(|terminal| terminal.read_key()) {
        Some(Err(error)) if error.kind() == io::ErrorKind::Interrupted => {
            Err(Error::of_console(error))
        }
        key => Ok(key.and_then(io::Result::ok)),
    }
}

/// The next key in lower case, or `None` if the player leaves: `q`, Escape or Ctrl-D.
pub fn read_move(vm: &mut Vm) -> Result<Option<char>> {
    let key = read_key(vm)?.map(|key| key.to_ascii_lowercase());
    Ok(key.filter(|key| !['q', '\x1b', '\x04'].contains(key)))
}

pub fn pause(vm: &mut Vm, duration: Duration) -> Result<()> {
    // A host may cut a longer sleep short, and its clock may stand still.
    const SLICE: Duration = Duration::from_millis(10);
    for _ in 0..duration.div_duration_f32(SLICE).ceil() as u32 {
        vm.host().sleep(SLICE);
        vm.checkpoint()?;
    }
    Ok(())
}
