//! The modules that draw, and the way of a figure to whoever should see it.
//!
//! `turtle` and `matplotlib` are each a Python layer, which knows the names and the habits of the
//! original, over Rust that does the geometry and gives a [`Canvas`](crate::draw::canvas::Canvas).

mod arguments;
mod display;
mod gallery;
mod plot;
mod recall;
mod turtle;

pub use display::Format;
pub use gallery::{Audience, set_audience, show};
pub use plot::is_of_matplotlib;
pub use recall::latest;

use crate::runtime::{Package, Result, Value, Vm};

pub static PACKAGE: Package =
    Package { modules: &[&turtle::MODULE], parts: &[&plot::PACKAGE], ..Package::EMPTY };

/// Shows what an entry or a script has drawn without showing it.
pub fn show_drawings(vm: &mut Vm) -> Result<()> {
    let mark = vm.pin_mark();
    let shown = turtle::show_drawing(vm).and_then(|()| plot::show_followed(vm));
    vm.release(mark, &[]);
    shown
}

/// Closes what is open, so that a program that is run again starts on blank figures.
pub fn forget_drawings(vm: &mut Vm) -> Result<()> {
    for (name, closing) in [("turtle", "bye"), ("matplotlib.pyplot", "_start_afresh")] {
        if let Some(module) = vm.imported(name).filter(|&it| vm.native_module(it).is_some()) {
            vm.call_method(Value::Module(module), closing, &[])?;
        }
    }
    Ok(())
}
