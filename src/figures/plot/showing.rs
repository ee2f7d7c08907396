//! When a plot is shown: by `show`, by `pause` as a frame, or when an entry ends.

use super::layout::Figure;
use super::record::Read;
use crate::draw::canvas::Canvas;
use crate::figures::display::{self, Life};
use crate::figures::gallery;
use crate::runtime::{Result, State, Tracer, Value, Vm};

/// How far a text that sticks out of the figure is followed.
pub const OVERFLOW: f64 = 400.0;

/// The figure that is shown again each time that it changes, as with `pause` or `ion`.
#[derive(Default)]
struct Followed {
    figure: Option<Value>,
    number: Option<u32>,
    is_unshown: bool,
}

impl State for Followed {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&self.figure);
    }
}

pub fn draw(vm: &mut Vm, description: Value) -> Result<Canvas> {
    Figure::read(vm, description)?.canvas(|| vm.checkpoint())
}

/// A Python figure, with whatever sticks out of it.
pub fn picture(vm: &mut Vm, figure: Value) -> Result<Canvas> {
    vm.pin(figure);
    let description = vm.call_method(figure, "_describe_figure", &[])?;
    let mut canvas = draw(vm, description)?;
    let drawn = canvas.bounds().and_then(|it| it.grown(2.0).within(canvas.view.grown(OVERFLOW)));
    canvas.view = drawn.map_or(canvas.view, |drawn| drawn.with(canvas.view));
    Ok(canvas)
}

pub fn show(vm: &mut Vm, figure: Value) -> Result<()> {
    let followed = vm.shared::<Followed>();
    if followed.figure != Some(figure) {
        return picture(vm, figure).and_then(|canvas| gallery::show(vm, canvas));
    }
    followed.is_unshown = true;
    let shown = show_followed(vm);
    *vm.shared() = Followed::default();
    shown
}

/// It will be shown when the entry ends, or when another is followed.
pub fn follow(vm: &mut Vm, figure: Value) -> Result<()> {
    if vm.shared::<Followed>().figure != Some(figure) {
        show_followed(vm)?;
        *vm.shared() = Followed { figure: Some(figure), ..Followed::default() };
    }
    vm.shared::<Followed>().is_unshown = true;
    Ok(())
}

/// Says whether anyone is watching.
pub fn show_frame(vm: &mut Vm, figure: Value) -> Result<bool> {
    follow(vm, figure)?;
    if display::easel(vm).is_none() {
        return Ok(false);
    }
    // The page would offer to hurry a figure that moves, which only a turtle can do.
    let life = if display::is_page(vm) { Life::Resting } else { Life::Moving };
    let (canvas, number) = (picture(vm, figure)?, number(vm));
    display::show(vm, number, &canvas, life).map(|_| true)
}

pub fn show_followed(vm: &mut Vm) -> Result<()> {
    let Followed { figure, is_unshown, .. } = vm.shared();
    let Some(figure) = figure.filter(|_| std::mem::take(is_unshown)) else { return Ok(()) };
    let (canvas, number) = (picture(vm, figure)?, number(vm));
    display::show(vm, number, &canvas, Life::Resting)?;
    gallery::keep(vm, number, &canvas)
}

fn number(vm: &mut Vm) -> u32 {
    let number = vm.shared::<Followed>().number.unwrap_or_else(|| gallery::next_number(vm));
    *vm.shared::<Followed>().number.insert(number)
}
