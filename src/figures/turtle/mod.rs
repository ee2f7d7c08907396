//! `turtle`. Its Python files hold the settings, as the program gave them, and the callbacks.

mod body;
mod drawing;
mod live;
mod moves;
mod natives;
mod screen;

pub use live::show_drawing;

use self::screen::{Framing, Screen};
use super::arguments::SHARED;
use crate::draw::canvas::Canvas;
use crate::runtime::{NativeModule, Vm};

pub static MODULE: NativeModule = NativeModule {
    functions: &[SHARED, natives::FUNCTIONS],
    classes: &[&natives::BODY],
    source: Some(concat!(
        include_str!("screen.py"),
        include_str!("navigation.py"),
        include_str!("turtle.py"),
        include_str!("functions.py"),
    )),
    absent: &["Canvas", "ScrolledCanvas", "TK", "write_docstringdict"],
    ..NativeModule::new("turtle")
};

fn screen(vm: &mut Vm) -> &mut Screen {
    vm.shared()
}

pub(super) fn picture(vm: &mut Vm) -> Canvas {
    screen(vm).canvas(Framing::Tight)
}
