//! Reads any stack or queue, a pupil's own included.
//!
//! A pupil may keep the elements in any way, so the only sure reading is through the interface:
//! a deep copy is emptied.

use super::file::{ENFILER, Piles};
use super::pile::{self, DEPILER, EMPILER, EST_VIDE};
use super::trace;
use crate::runtime::{Call, ClassId, Error, Name, Native, Result, Value, Vm};
use crate::workshops::copying::deepcopy;
use crate::workshops::methods::{knows, send};

/// A structure that gives more than this is taken for one whose `est_vide` never says yes.
const MOST_DRAINED: usize = 100_000;

pub fn is_pile(vm: &Vm, value: Value) -> bool {
    [EMPILER, DEPILER, EST_VIDE].iter().all(|verb| knows(vm, value, verb))
}

pub fn is_structure(vm: &Vm, value: Value) -> bool {
    knows(vm, value, &EMPILER) || knows(vm, value, &ENFILER)
}

/// The attributes of a queue that hold a stack.
pub fn piles_of(vm: &Vm, owner: Value) -> Vec<(Name, Value)> {
    match (vm.state::<Piles>(owner), owner) {
        (Some(piles), _) => vec![("fin".into(), piles.fin), ("debut".into(), piles.debut)],
        (None, Value::Instance(id)) => {
            let piles = vm.fields(id).filter(|&(_, value)| is_pile(vm, value));
            piles.map(|(name, pile)| (name.clone(), pile)).collect()
        }
        _ => Vec::new(),
    }
}

/// The elements of a stack, from the top down. They are pinned.
pub fn of_pile(vm: &mut Vm, pile: Value) -> Result<Vec<Value>> {
    match pile::stacked(vm, pile) {
        Some(elements) => Ok(pinned(vm, elements)),
        None => on_a_copy(vm, pile, |vm, copy| drain(vm, copy, &DEPILER)),
    }
}

fn pinned(vm: &mut Vm, elements: Vec<Value>) -> Vec<Value> {
    vm.new_list(elements.clone());
    elements
}

/// Empties a structure with `take`, and gives what came out.
pub fn drain(vm: &mut Vm, structure: Value, take: &Native) -> Result<Vec<Value>> {
    let mut elements = Vec::new();
    while elements.len() <= MOST_DRAINED {
        let Some(element) = next_element(vm, structure, take)? else { return Ok(elements) };
        elements.push(element);
    }
    Err(unreadable(vm, structure))
}

/// A class that has no `est_vide` yet is taken to be empty once `take` fails or gives `None`.
fn next_element(vm: &mut Vm, structure: Value, take: &Native) -> Result<Option<Value>> {
    if !knows(vm, structure, &EST_VIDE) && knows(vm, structure, take) {
        let element = send(vm, structure, take, Call::default());
        return Ok(vm.unless_raised(element, ClassId::EXCEPTION)?.filter(|it| !it.is_none()));
    }
    let is_empty = send(vm, structure, &EST_VIDE, Call::default())?;
    (!vm.truth(is_empty)?).then(|| send(vm, structure, take, Call::default())).transpose()
}

/// Runs `probe` on a deep copy, in silence.
fn on_a_copy<T>(
    vm: &mut Vm,
    structure: Value,
    probe: impl FnOnce(&mut Vm, Value) -> Result<T>,
) -> Result<T> {
    let copy = deepcopy(vm, &[structure])?;
    if shares_its_elements(vm, structure) {
        return Err(unreadable(vm, structure));
    }
    trace::paused(vm, |vm| vm.capture(|vm| probe(vm, copy)).0)
}

/// Whether emptying a copy could empty the original too, as when the class holds the elements.
fn shares_its_elements(vm: &Vm, structure: Value) -> bool {
    let holds_a_container = |value| {
        let mut attributes =
            vm.ancestry(vm.class_of(value)).flat_map(|class| vm[class].attributes());
        attributes.any(|(_, value)| {
            matches!(value, Value::List(_) | Value::Dict(_)) || is_structure(vm, value)
        })
    };
    let is_bare = matches!(structure, Value::Instance(id) if vm[id].base.is_unbound() && vm.fields(id).next().is_none());
    is_bare
        || holds_a_container(structure)
        || piles_of(vm, structure).iter().any(|&(_, pile)| holds_a_container(pile))
}

fn unreadable(vm: &Vm, structure: Value) -> Error {
    Error::value(format!(
        "impossible de lire les éléments de cet objet '{}'",
        vm.type_name(structure)
    ))
}
