//! A canvas in the form that a screen or a file takes.

use serde_json::json;

use crate::draw::canvas::{Canvas, Colour, Depth, Raster};
use crate::runtime::{Easel, Error, Graphics, ImageProtocol, Result, Vm};

/// The height of a terminal's line on an ordinary screen. A taller one has finer pixels.
const USUAL_LINE: f64 = 18.0;
const MARGIN: f64 = 16.0;

/// What may still happen to a figure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Life {
    Moving,
    /// It moves, and takes keys and clicks.
    Listening,
    /// A later entry may go on with it.
    Resting,
    Final,
}

#[derive(Clone, Copy)]
pub enum Format {
    Svg,
    /// With so many pixels to a unit.
    Png(f64),
}

impl Format {
    pub fn encode(self, vm: &mut Vm, canvas: &Canvas) -> Result<Vec<u8>> {
        match self {
            Self::Svg => vm.spend(canvas.bytes()).map(|()| canvas.to_svg().into_bytes()),
            Self::Png(scale) => Ok(raster(vm, canvas, scale)?.to_png()),
        }
    }
}

pub(super) fn easel(vm: &mut Vm) -> Option<&mut dyn Easel> {
    vm.host().terminal()?.easel()
}

pub(super) fn is_page(vm: &mut Vm) -> bool {
    easel(vm).is_some() && vm.host().terminal().is_some_and(|it| it.draws_pictures())
}

/// Shows a figure, if there is a screen, and gives the size of what was sent to it. In a terminal,
/// one that moves takes the whole window.
pub(super) fn show(vm: &mut Vm, number: u32, canvas: &Canvas, life: Life) -> Result<usize> {
    let size = vm.host().terminal().map(|terminal| terminal.size());
    let Some((columns, rows)) = size.filter(|_| easel(vm).is_some()) else { return Ok(0) };
    let room = (columns.saturating_sub(1).max(1), rows.saturating_sub(2).max(1));
    let figure = if is_page(vm) {
        let life = ["moving", "listening", "resting", "final"][life as usize];
        json!({"number": number, "life": life, "svg": canvas.to_svg()}).to_string()
    } else if matches!(life, Life::Moving | Life::Listening) {
        return fill_window(vm, canvas, room, life).map(|()| 0);
    } else if let Some(graphics) = easel(vm).and_then(|easel| easel.graphics()) {
        image(vm, canvas, room, graphics)? + "\n"
    } else {
        // Characters are too coarse to be spent on margins.
        let view = canvas.bounds().and_then(|drawn| drawn.grown(MARGIN).within(canvas.view));
        let view = view.filter(|it| it.width().min(it.height()) >= 1.0).unwrap_or(canvas.view);
        lines(vm, &Canvas { view, ..canvas.clone() }, room)?.join("\n") + "\n"
    };
    easel(vm).map_or(Ok(()), |easel| easel.show(&figure)).map_err(Error::of_console)?;
    Ok(figure.len())
}

fn fill_window(vm: &mut Vm, canvas: &Canvas, room: (u16, u16), life: Life) -> Result<()> {
    let mut lines = lines(vm, canvas, room)?;
    lines.push(
        if life == Life::Listening { "Échap pour fermer" } else { "Ctrl-C pour arrêter" }.into(),
    );
    vm.host().terminal().map_or(Ok(()), |it| it.show_window(&lines)).map_err(Error::of_console)
}

fn lines(vm: &mut Vm, canvas: &Canvas, room: (u16, u16)) -> Result<Vec<String>> {
    let depth = match vm.host().terminal().is_some_and(|terminal| terminal.has_colour()) {
        false => Depth::None,
        true if easel(vm).is_some_and(|easel| easel.has_direct_colour()) => Depth::Direct,
        true => Depth::Indexed,
    };
    canvas.to_lines(room, depth, &mut |work| vm.spend(work))
}

fn image(vm: &mut Vm, canvas: &Canvas, room: (u16, u16), graphics: Graphics) -> Result<String> {
    let [cell_width, cell_height] = [graphics.cell.0, graphics.cell.1].map(f64::from);
    let scale = (cell_height / USUAL_LINE)
        .round()
        .max(1.0)
        .min(f64::from(room.0) * cell_width / canvas.view.width())
        .min(f64::from(room.1) * cell_height / canvas.view.height());
    // The terminal's own background may be dark.
    let canvas = Canvas { background: canvas.background.over(Colour::WHITE), ..canvas.clone() };
    let raster = raster(vm, &canvas, scale)?;
    let columns = ((f64::from(raster.width()) / cell_width).round() as u16).max(1);
    Ok(match graphics.protocol {
        ImageProtocol::Kitty => raster.to_kitty(columns),
        ImageProtocol::Iterm => raster.to_iterm(columns),
        ImageProtocol::Sixel => raster.to_sixel(),
    })
}

fn raster(vm: &mut Vm, canvas: &Canvas, scale: f64) -> Result<Raster> {
    /// The pixel itself, its mask and its share of the file.
    const PIXEL_BYTES: usize = 8;
    let (width, height) = canvas.size_at(scale);
    vm.check_room((width as usize * height as usize).saturating_mul(PIXEL_BYTES))?;
    canvas.to_raster(scale, &mut |work| vm.spend(work))
}
