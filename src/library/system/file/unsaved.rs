//! The files whose latest writes are still in their buffer.
//!
//! CPython saves a file when the last reference to it goes, and programs that never call `close`
//! rely on that. Here, what is unsaved is written out before any `open` and at the end of the run,
//! and before the same file is read if nothing refers to it any more.

use std::mem;
use std::path::Path;
use std::rc::Rc;

use super::Handle;
use super::whole::short_name;
use crate::runtime::{Result, State, Tracer, Vm};

#[derive(Default)]
struct Unsaved {
    files: Vec<Handle>,
    is_finisher_set: bool,
}

impl State for Unsaved {
    fn trace(&self, _: &mut Tracer) {}
}

pub fn note(vm: &mut Vm, handle: &Handle) {
    let unsaved = vm.shared::<Unsaved>();
    if !unsaved.files.iter().any(|other| Rc::ptr_eq(other, handle)) {
        unsaved.files.push(Rc::clone(handle));
    }
    if !mem::replace(&mut unsaved.is_finisher_set, true) {
        vm.on_finish(|vm| {
            vm.shared::<Unsaved>().is_finisher_set = false;
            save_all(vm)
        });
    }
}

pub fn save_all(vm: &mut Vm) -> Result<()> {
    let files = mem::take(&mut vm.shared::<Unsaved>().files);
    save(vm, files)
}

/// Saves the files of this name that the program has let go of.
pub fn save_abandoned(vm: &mut Vm, name: &str) -> Result<()> {
    let name = short_name(Path::new(name));
    // The file that is being read is borrowed.
    let is_namesake = |handle: &Handle| {
        let Ok(open) = handle.try_borrow() else { return false };
        let unsaved = open.as_ref().and_then(|file| file.unsaved_name());
        unsaved.is_some_and(|unsaved| short_name(Path::new(unsaved)) == name)
    };
    if !vm.shared::<Unsaved>().files.iter().any(is_namesake) {
        return Ok(());
    }
    vm.collect_garbage();
    let files = &mut vm.shared::<Unsaved>().files;
    let abandoned = files.extract_if(.., |handle| Rc::strong_count(handle) == 1).collect();
    save(vm, abandoned)
}

/// Tries every file, and reports the first failure.
fn save(vm: &mut Vm, files: Vec<Handle>) -> Result<()> {
    files
        .iter()
        .map(|handle| handle.borrow_mut().as_mut().map_or(Ok(()), |file| file.save(vm)))
        .fold(Ok(()), Result::and)
}
