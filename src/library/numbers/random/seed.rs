//! Starting a generator, saving it and restoring it.

use num_bigint::BigUint;

use super::generator::{Generator, MAX_SEED_BITS, seed_of_bytes};
use super::{Draw, RANDOM_CLASS};
use crate::runtime::{Error, Result, Value, Vm};

/// Gives the seeds that a program leaves to the system, so that the shell's own seed decides them too.
struct FreshSeeds(Generator);

pub fn seeded(vm: &mut Vm, seed: Option<Value>) -> Result<Generator> {
    let seed = match seed {
        Some(seed) => seed_number(vm, seed)?,
        None => vm.generator(|seed| FreshSeeds(Generator::new(&(!seed).into()))).0.big_bits(128),
    };
    if seed.bits() > MAX_SEED_BITS {
        return Err(Error::unsupported("les graines de plus de 2 400 octets"));
    }
    Ok(Generator::new(&seed))
}

fn seed_number(vm: &mut Vm, seed: Value) -> Result<BigUint> {
    if let Some(bytes) = vm.as_str(seed).map(str::as_bytes).or_else(|| vm.bytes_of(seed)) {
        return Ok(seed_of_bytes(bytes));
    }
    match vm.as_big_int(seed) {
        Some(n) => Ok(n.magnitude().clone()),
        None if vm.as_number(seed).is_some() => Ok(vm.hash(seed)?.cast_unsigned().into()),
        None => Err(Error::type_error(
            "The only supported seed types are:\nNone, int, float, str, bytes, and bytearray.",
        )),
    }
}

fn replace(vm: &mut Vm, draw: Draw, generator: Generator) -> Result {
    match draw.owner {
        Some(owner) => *vm.expect_state_mut(owner)? = generator,
        None => vm.set_generator(generator),
    }
    Ok(Value::None)
}

pub fn seed(vm: &mut Vm, draw: Draw) -> Result {
    seeded(vm, draw.given(0)).and_then(|generator| replace(vm, draw, generator))
}

/// The state is a copy of the generator, where CPython gives a tuple of its words.
pub fn getstate(vm: &mut Vm, draw: Draw) -> Result {
    let copy = draw.generator(vm)?.clone();
    Ok(vm.new_object(&RANDOM_CLASS, copy))
}

pub fn setstate(vm: &mut Vm, draw: Draw) -> Result {
    let saved = vm.state::<Generator>(draw[0]).cloned();
    replace(
        vm,
        draw,
        saved.ok_or_else(|| Error::unsupported("d'autres états que ceux de getstate()"))?,
    )
}
