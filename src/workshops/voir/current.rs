//! The picture that a page keeps in view: that of the latest object, after each entry.

use super::harmless::is_harmless;
use super::picture;
use crate::draw::{Ink, Scene, at};
use crate::runtime::{ModuleId, Value, Vm};
use crate::workshops::structures::is_structure;

/// Older objects are out of mind, and each one tried has a cost.
const MOST_TRIED: usize = 8;

/// The variable that holds the latest named object that has a picture, and that picture as JSON.
pub fn current_picture(vm: &mut Vm) -> Option<(Option<String>, String)> {
    let mark = vm.pin_mark();
    let named: Vec<Value> = vm.mentioned().take(MOST_TRIED).collect();
    vm.new_list(named.clone());
    let found = named.into_iter().find_map(|object| {
        let scene = unasked_picture(vm, object)?;
        let variable =
            vm.globals(ModuleId::MAIN).find(|&(name, value)| value == object && &**name != "_");
        Some((variable.map(|(name, _)| name.to_string()), scene.to_json(None)))
    });
    vm.release(mark, &[]);
    found
}

fn unasked_picture(vm: &mut Vm, object: Value) -> Option<Scene> {
    let drawn = is_harmless(vm, object).then(|| vm.capture(|vm| picture(vm, object)).0);
    match drawn {
        Some(Ok(Some(scene))) => Some(scene),
        // An older stack in its place would seem to ignore the commands.
        _ if is_structure(vm, object) => {
            let mut scene = Scene::new();
            scene.text(at(0, 0), "Tapez voir pour dessiner cet objet.", Ink::Faint);
            Some(scene)
        }
        _ => None,
    }
}
