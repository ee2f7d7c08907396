//! The handout of the queue made of two stacks: `Pile`, `File`, `TAD_Piles` and `trace`.

mod contents;
mod file;
mod pile;
pub(super) mod trace;

pub(super) use contents::{drain, is_structure};
pub(super) use file::DEFILER;
pub(super) use pile::{DEPILER, stacked};

use super::Workshop;
use crate::runtime::{Native, NativeModule, Package, Result, Value, Vm};

pub(super) static WORKSHOP: Workshop =
    Workshop { name: "structures", package: &PACKAGE, picture: |_, _| Ok(None), game: None };

static PACKAGE: Package = Package {
    title: Some("Piles et files"),
    functions: &[FUNCTIONS],
    classes: &[&pile::CLASS, &file::CLASS],
    modules: &[&TAD_PILES],
    ..Package::EMPTY
};

static TAD_PILES: NativeModule =
    NativeModule { classes: &[&pile::CLASS], ..NativeModule::new("TAD_Piles") };

static FUNCTIONS: &[Native] = &[
    Native::function("creer_pile", &[], |vm, _| Ok(pile::new(vm)))
        .aliases(&["creer_pile_vide"])
        .doc("Renvoie une pile vide, comme Pile().", ">>> p = creer_pile()\n>>> est_vide(p)\nTrue"),
    Native::function("creer_file", &[], |vm, _| Ok(file::new(vm)))
        .aliases(&["creer_file_vide"])
        .doc("Renvoie une file vide, comme File().", ">>> f = creer_file()\n>>> est_vide(f)\nTrue"),
];

/// The text of a stack or a queue, `owner`, which may be among its own `elements`.
fn display(vm: &mut Vm, owner: Value, elements: Vec<Value>, separator: &str) -> Result {
    // Showing an element may run code that takes the others out: this list keeps them alive.
    let elements = vm.new_list(elements);
    let (mut text, mut before) = (String::new(), "");
    let shown = vm.unless_cycle(owner, |vm| {
        vm.for_each(elements, |vm, element| {
            text.push_str(std::mem::replace(&mut before, separator));
            vm.check_room(text.len())?;
            vm.push_text(&mut text, element)
        })
    })?;
    Ok(vm.new_string(if shown.is_some() { text } else { "...".to_owned() }))
}
