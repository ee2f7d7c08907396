//! Finds the figure that a command means, and draws it as it now is.

use std::rc::Rc;

use super::gallery::{self, Latest};
use super::{plot, turtle};
use crate::draw::canvas::Canvas;
use crate::runtime::{Result, Value, Vm};

/// The modules whose objects stand for a figure, or for a part of one.
const MODULES: [&str; 3] = ["turtle", "matplotlib", "PIL"];

/// The figure that `voir` or `exporter` is asked for: that of `object`, or else the latest, unless some other
/// object has been named since.
pub fn latest(vm: &mut Vm, object: Option<Value>) -> Result<Option<Rc<Canvas>>> {
    let is_of_a_figure = |vm: &Vm, object| MODULES.iter().any(|it| comes_from(vm, object, it));
    // A position of the turtle is a pair like any other.
    let meant = match (object, gallery::noted(vm)) {
        (Some(object), _)
            if comes_from(vm, object, "turtle") && vm.items(vm.unwrapped(object)).is_none() =>
        {
            Some(Latest::Drawing)
        }
        (Some(object), _) => {
            vm.lookup(vm.class_of(object), "_describe_figure").map(|_| Latest::Plot(object))
        }
        (None, latest) => latest
            .filter(|(_, mentions)| vm.mentioned_after(*mentions).all(|it| is_of_a_figure(vm, it)))
            .map(|(figure, _)| figure),
    };
    Ok(match meant {
        Some(Latest::Shown(canvas)) => Some(canvas),
        Some(Latest::Drawing) => Some(Rc::new(turtle::picture(vm))),
        Some(Latest::Plot(figure)) => Some(Rc::new(plot::picture(vm, figure)?)),
        None => None,
    })
}

fn comes_from(vm: &Vm, object: Value, package: &str) -> bool {
    vm.ancestry(vm.class_of(object))
        .filter(|&class| vm.is_of_built_in_module(class))
        .any(|class| vm[class].module.split('.').next() == Some(package))
}
