//! Random integers and random reals.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use super::Draw;
use super::generator::Generator;
use crate::library::numbers::float::plain_float;
use crate::library::numbers::int::to_big_int;
use crate::runtime::{BinaryOp, Error, Heap, Result, Value, Vm};

pub fn random(vm: &mut Vm, draw: Draw) -> Result {
    Ok(draw.generator(vm)?.random().into())
}

pub fn quick_random(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    heap.started_generator::<Generator>()
        .filter(|_| args.is_empty())
        .map(|generator| generator.random().into())
}

pub fn getrandbits(vm: &mut Vm, draw: Draw) -> Result {
    let count = u64::try_from(vm.expect_int(draw[0])?)
        .map_err(|_| Error::value("number of bits must be non-negative"))?;
    vm.check_int_bits(count)?;
    let bits = draw.generator(vm)?.big_bits(count);
    vm.new_int(bits.into())
}

pub fn randint(vm: &mut Vm, draw: Draw) -> Result {
    let stop = vm.binary(BinaryOp::Add, draw[1], Value::Int(1))?;
    in_range(vm, draw, [draw[0], stop, Value::Int(1)])
}

pub fn quick_randint(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[low, Value::Int(high)] = args else { return None };
    quick_randrange(heap, &[low, Value::Int(high.checked_add(1)?)])
}

pub fn quick_randrange(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let (start, stop) = match *args {
        [Value::Int(stop)] => (0, stop),
        [Value::Int(start), Value::Int(stop)] => (start, stop),
        _ => return None,
    };
    heap.started_generator::<Generator>()
        .filter(|_| start < stop)
        .map(|generator| generator.between(start, stop).into())
}

pub fn randrange(vm: &mut Vm, draw: Draw) -> Result {
    let step = draw.get(2).unwrap_or(Value::Int(1));
    if let Some(stop) = draw.given(1) {
        return in_range(vm, draw, [draw[0], stop, step]);
    }
    let stop = vm.expect_index(draw[0])?;
    if step != Value::Int(1) {
        return Err(Error::type_error("Missing a non-None stop argument"));
    }
    if vm.slice_bound(stop)? <= 0 {
        return Err(Error::value("empty range for randrange()"));
    }
    in_range(vm, draw, [Value::Int(0), stop, step])
}

#[inline]
fn in_range(vm: &mut Vm, draw: Draw, range: [Value; 3]) -> Result {
    match range {
        [Value::Int(start), Value::Int(stop), Value::Int(1)] if start < stop => {
            Ok(draw.generator(vm)?.between(start, stop).into())
        }
        _ => in_any_range(vm, draw, range),
    }
}

fn in_any_range(vm: &mut Vm, draw: Draw, [start, stop, step]: [Value; 3]) -> Result {
    let (start, stop, step) =
        (to_big_int(vm, start)?, to_big_int(vm, stop)?, to_big_int(vm, step)?);
    if step.is_zero() {
        return Err(Error::value("zero step for randrange()"));
    }
    let count = (&stop - &start).div_ceil(&step);
    if !count.is_positive() {
        let step = if step.is_one() { String::new() } else { format!(", {step}") };
        return Err(Error::value(format!("empty range in randrange({start}, {stop}{step})")));
    }
    let rank = BigInt::from(draw.generator(vm)?.big_below(count.magnitude()));
    vm.new_int(start + step * rank)
}

/// `origin + scale * x`, with the language's own operators and errors.
fn scaled(vm: &mut Vm, x: f64, origin: Value, scale: Value) -> Result {
    let offset = vm.binary(BinaryOp::Mul, scale, x.into())?;
    vm.binary(BinaryOp::Add, origin, offset)
}

pub fn uniform(vm: &mut Vm, draw: Draw) -> Result {
    let width = vm.binary(BinaryOp::Sub, draw[1], draw[0])?;
    let x = draw.generator(vm)?.random();
    scaled(vm, x, draw[0], width)
}

pub fn quick_uniform(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[low, high] = args else { return None };
    let width = match (low, high) {
        (Value::Int(low), Value::Int(high)) => high.checked_sub(low)? as f64,
        _ => plain_float(high)? - plain_float(low)?,
    };
    Some((plain_float(low)? + width * heap.started_generator::<Generator>()?.random()).into())
}

pub fn triangular(vm: &mut Vm, draw: Draw) -> Result {
    let low = draw.get(0).map_or(Ok(0.0), |low| vm.expect_float(low))?;
    let high = draw.get(1).map_or(Ok(1.0), |high| vm.expect_float(high))?;
    let mode = draw.given(2).map(|mode| vm.expect_float(mode)).transpose()?;
    Ok(draw.generator(vm)?.triangular(low, high, mode).into())
}

/// Gives a standard normal number the mean and the deviation that the call asks for.
fn with_mu_and_sigma(vm: &mut Vm, draw: Draw, z: f64) -> Result {
    scaled(vm, z, draw.get(0).unwrap_or(0.0.into()), draw.get(1).unwrap_or(1.0.into()))
}

pub fn gauss(vm: &mut Vm, draw: Draw) -> Result {
    let z = draw.generator(vm)?.gauss();
    with_mu_and_sigma(vm, draw, z)
}

pub fn normalvariate(vm: &mut Vm, draw: Draw) -> Result {
    let z = draw.generator(vm)?.normal();
    with_mu_and_sigma(vm, draw, z)
}

pub fn lognormvariate(vm: &mut Vm, draw: Draw) -> Result {
    let exponent = normalvariate(vm, draw)?;
    match vm.expect_float(exponent)?.exp() {
        f64::INFINITY => Err(Error::overflow("math range error")),
        x => Ok(x.into()),
    }
}

pub fn expovariate(vm: &mut Vm, draw: Draw) -> Result {
    let x = draw.generator(vm)?.exponential();
    vm.binary(BinaryOp::Div, x.into(), draw.get(0).unwrap_or(1.0.into()))
}
