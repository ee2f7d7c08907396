//! Reads and draws any stack or queue, a pupil's own included.
//!
//! A pupil may keep the elements in any way, so the only sure reading is through the interface:
//! a deep copy is emptied.

use super::file::{DEFILER, ENFILER, Piles};
use super::picture::{self, Entry, INNER_PILE_ROWS, InnerPile, PILE_ROWS, TUBE_ENTRIES};
use super::pile::{self, DEPILER, EMPILER, EST_VIDE};
use super::trace;
use crate::draw::Scene;
use crate::models::file::newest_first;
use crate::runtime::{Call, ClassId, Error, Name, Native, Result, Value, Vm};
use crate::workshops::copying::deepcopy;
use crate::workshops::verbs::{knows, send};
use crate::workshops::voir::label;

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
        None => drain(vm, pile, &DEPILER),
    }
}

fn pinned(vm: &mut Vm, elements: Vec<Value>) -> Vec<Value> {
    vm.new_list(elements.clone());
    elements
}

/// What `take` would give, one call after the other, until the structure is empty.
fn drain(vm: &mut Vm, structure: Value, take: &Native) -> Result<Vec<Value>> {
    on_a_copy(vm, structure, |vm, copy| {
        let mut elements = Vec::new();
        while elements.len() <= MOST_DRAINED {
            let Some(element) = next_element(vm, copy, take)? else { return Ok(elements) };
            elements.push(element);
        }
        Err(unreadable(vm, structure))
    })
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

/// A pupil's class that cannot be read gives `None`, and may still be recognised by its shape.
pub fn picture(vm: &mut Vm, value: Value) -> Result<Option<Scene>> {
    let scene = if knows(vm, value, &ENFILER) {
        file_picture(vm, value)
    } else if knows(vm, value, &EMPILER) {
        pile_picture(vm, value)
    } else {
        return Ok(None);
    };
    match value {
        Value::Object(_) => scene.map(Some),
        _ => vm.unless_raised(scene, ClassId::EXCEPTION),
    }
}

fn entries(vm: &mut Vm, elements: &[Value], room: usize) -> Result<Vec<Entry>> {
    picture::abridge(elements, room, |element| label(vm, element))
}

fn pile_picture(vm: &mut Vm, pile: Value) -> Result<Scene> {
    let elements = of_pile(vm, pile)?;
    Ok(picture::pile(&entries(vm, &elements, PILE_ROWS)?))
}

fn file_picture(vm: &mut Vm, file: Value) -> Result<Scene> {
    let Ok(mut piles) = <[_; 2]>::try_from(piles_of(vm, file)) else {
        let queued = drain_file(vm, file)?;
        return Ok(picture::file(entries(vm, &queued, TUBE_ENTRIES)?, None));
    };
    piles.iter().for_each(|&(_, pile)| _ = vm.pin(pile));
    let is_pupils = vm.state::<Piles>(file).is_none();
    if is_pupils && enters_the_second_pile(vm, file)? {
        piles.reverse();
    }
    let [(fin_name, fin), (debut_name, debut)] = piles;
    let (fin, debut) = (of_pile(vm, fin)?, of_pile(vm, debut)?);
    // The stacks are worth seeing most of all when the pupil's `defiler` does not work yet.
    let drained = is_pupils.then(|| drain_file(vm, file)).transpose();
    let queued = vm.unless_raised(drained, ClassId::EXCEPTION)?.flatten();
    let queued = queued.filter(|queued| queued.len() == fin.len() + debut.len());
    let queued =
        queued.unwrap_or_else(|| newest_first(debut.iter(), fin.iter()).copied().collect());
    let piles = [
        InnerPile { name: fin_name.to_string(), entries: entries(vm, &fin, INNER_PILE_ROWS)? },
        InnerPile { name: debut_name.to_string(), entries: entries(vm, &debut, INNER_PILE_ROWS)? },
    ];
    Ok(picture::file(entries(vm, &queued, TUBE_ENTRIES)?, Some(piles)))
}

/// Newest first.
fn drain_file(vm: &mut Vm, file: Value) -> Result<Vec<Value>> {
    Ok(drain(vm, file, &DEFILER)?.into_iter().rev().collect())
}

/// Finds out where a pupil's queue puts new elements, whatever its stacks are called.
fn enters_the_second_pile(vm: &mut Vm, file: Value) -> Result<bool> {
    on_a_copy(vm, file, |vm, copy| {
        send(vm, copy, &ENFILER, Call::new(&[Value::Ellipsis]))?;
        let Some(&(_, second)) = piles_of(vm, copy).get(1) else { return Ok(false) };
        Ok(of_pile(vm, second)?.contains(&Value::Ellipsis))
    })
}
