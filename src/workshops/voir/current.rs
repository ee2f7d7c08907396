//! The picture that a page keeps in view: that of the latest object, after each entry.

use super::latest;
use crate::runtime::{ModuleId, Vm};

/// Older objects are out of mind, and each one tried has a cost.
const MOST_TRIED: usize = 8;
/// Reading more after each entry would be felt.
const MOST_ITEMS: usize = 15_000;

/// The variable that holds the latest named object that has a picture, and that picture as JSON.
pub fn current_picture(vm: &mut Vm) -> Option<(Option<String>, String)> {
    let mark = vm.pin_mark();
    let found = latest(vm, MOST_ITEMS, MOST_TRIED).ok().flatten().map(|(object, scene)| {
        let variable =
            vm.globals(ModuleId::MAIN).find(|&(name, value)| value == object && &**name != "_");
        (variable.map(|(name, _)| name.to_string()), scene.to_json(None))
    });
    vm.release(mark, &[]);
    found
}
