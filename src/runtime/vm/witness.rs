//! What the machine notes for a checker. None of it costs anything to a program that is not checked.

use std::rc::Rc;

use super::Vm;
use crate::compile::{Code, Hole};
use crate::runtime::{State, Tracer};

/// More would tell nothing new.
const MOST_HOLES: usize = 16;

/// An unfinished function that has been called.
#[derive(Clone, Debug)]
pub struct ReachedHole {
    pub hole: Hole,
    pub function: Rc<Code>,
}

#[derive(Default)]
struct Reached(Vec<ReachedHole>);

impl State for Reached {
    fn trace(&self, _: &mut Tracer) {}
}

impl Vm {
    #[cold]
    pub(super) fn reach_hole(&mut self, hole: Hole) {
        let function = Rc::clone(&self.codes[self.frame().linked].code);
        let Reached(reached) = self.shared();
        let is_new = reached.iter().all(|known| !Rc::ptr_eq(&known.function, &function));
        if is_new && reached.len() < MOST_HOLES {
            reached.push(ReachedHole { hole, function });
        }
    }

    pub fn take_holes(&mut self) -> Vec<ReachedHole> {
        std::mem::take(&mut self.shared::<Reached>().0)
    }

    pub fn salt_string_hashes(&mut self, salt: u32) {
        self.heap.hash_salt = salt;
    }
}
