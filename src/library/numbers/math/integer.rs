//! The functions of `math` on integers. Each refuses a result over the limit before it computes it.

use std::ops::Range;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::library::numbers::int::to_big_int;
use crate::library::numbers::modular::gcd;
use crate::runtime::{Args, Error, Heap, Native, Param, Result, Value, Vm, clamped_size};

const N: &[Param] = &[Param::required("n")];
const INTEGERS: &[Param] = &[Param::rest("integers")];

pub const FUNCTIONS: &[Native] = &[
    Native::function("factorial", N, factorial).by_position_in("math").quick(
        |_, args| match *args {
            [Value::Int(n @ 0..=20)] => Some(Value::Int((1..=n).product())),
            _ => None,
        },
    ),
    Native::function("perm", &[Param::required("n"), Param::optional("k")], perm)
        .by_position_in("math"),
    Native::function("comb", &[Param::required("n"), Param::required("k")], comb)
        .by_position_in("math"),
    Native::function("gcd", INTEGERS, |vm, args| fold(vm, args, BigInt::zero(), gcd))
        .quick(quick_gcd),
    Native::function("lcm", INTEGERS, |vm, args| fold(vm, args, BigInt::one(), lcm)),
    Native::function("isqrt", N, isqrt).by_position_in("math").quick(|_, args| match *args {
        [Value::Int(n)] => n.checked_isqrt().map(Value::Int),
        _ => None,
    }),
];

fn natural(vm: &mut Vm, value: Value, message: &str) -> Result<BigInt> {
    Some(to_big_int(vm, value)?).filter(|n| !n.is_negative()).ok_or_else(|| Error::value(message))
}

fn n_and_k(vm: &mut Vm, args: &Args) -> Result<(BigInt, BigInt)> {
    let (n, k) = (vm.expect_index(args[0])?, vm.expect_index(args[1])?);
    Ok((
        natural(vm, n, "n must be a non-negative integer")?,
        natural(vm, k, "k must be a non-negative integer")?,
    ))
}

fn factorial(vm: &mut Vm, args: &Args) -> Result {
    let n = natural(vm, args[0], "factorial() not defined for negative values")?;
    arrangements(vm, &n, &n)
}

fn perm(vm: &mut Vm, args: &Args) -> Result {
    if args.given(1).is_none() {
        return factorial(vm, args);
    }
    let (n, k) = n_and_k(vm, args)?;
    if k > n { Ok(Value::Int(0)) } else { arrangements(vm, &n, &k) }
}

/// The product of the `k` integers from `n` down.
fn arrangements(vm: &mut Vm, n: &BigInt, k: &BigInt) -> Result {
    // The geometric mean of the factors is at least n / e.
    let k = k.to_u64().unwrap_or(u64::MAX);
    vm.check_int_bits(k.saturating_mul((n / 3_u8).bits().saturating_sub(1)))?;
    falling_product(vm, n, 0..k).and_then(|product| vm.new_int(product))
}

/// The product of `n - i` over a range, in halves so that the factors are of like size.
fn falling_product(vm: &mut Vm, n: &BigInt, range: Range<u64>) -> Result<BigInt> {
    if range.end - range.start <= 32 {
        return Ok(match n.to_u64() {
            Some(n) => range.fold(BigInt::one(), |product, i| product * (n - i)),
            None => range.map(|i| n - i).product(),
        });
    }
    let middle = range.start.midpoint(range.end);
    let (left, right) =
        (falling_product(vm, n, range.start..middle)?, falling_product(vm, n, middle..range.end)?);
    vm.spend(clamped_size(left.bits()))?;
    Ok(left * right)
}

fn comb(vm: &mut Vm, args: &Args) -> Result {
    /// Dividing after this many factors keeps every intermediate result near the final size.
    const BATCH: usize = 1024;
    let (n, k) = n_and_k(vm, args)?;
    if k > n {
        return Ok(Value::Int(0));
    }
    let k = (&n - &k).min(k).to_u64().unwrap_or(u64::MAX);
    // The result is at least (n / k) ** k.
    vm.check_int_bits(k.saturating_mul((&n / k.max(1)).bits().max(2) - 1))?;
    let mut result = BigInt::one();
    for start in (0..k).step_by(BATCH) {
        let end = k.min(start + BATCH as u64);
        result = result * falling_product(vm, &n, start..end)?
            / falling_product(vm, &end.into(), 0..end - start)?;
        vm.check_int_bits(result.bits())?;
        vm.spend(clamped_size(8 * result.bits()))?;
    }
    vm.new_int(result)
}

fn fold(
    vm: &mut Vm,
    args: &Args,
    neutral: BigInt,
    combine: fn(&mut Vm, &BigInt, &BigInt) -> Result<BigInt>,
) -> Result {
    let mut result = neutral;
    for &value in args.rest {
        let next = to_big_int(vm, value)?;
        result = combine(vm, &result, &next)?;
        vm.check_int_bits(result.bits())?;
    }
    vm.new_int(result)
}

fn quick_gcd(_: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[Value::Int(a), Value::Int(b)] = args else { return None };
    a.unsigned_abs().gcd(&b.unsigned_abs()).try_into().ok().map(Value::Int)
}

fn lcm(vm: &mut Vm, a: &BigInt, b: &BigInt) -> Result<BigInt> {
    if a.is_zero() { Ok(BigInt::zero()) } else { Ok((a / gcd(vm, a, b)? * b).abs()) }
}

fn isqrt(vm: &mut Vm, args: &Args) -> Result {
    let n = natural(vm, args[0], "isqrt() argument must be nonnegative")?;
    square_root(vm, &n).and_then(|root| vm.new_int(root))
}

/// One step of Newton's method from the root of the upper half: a single long division.
fn square_root(vm: &mut Vm, n: &BigInt) -> Result<BigInt> {
    if n.bits() <= 512 {
        return Ok(n.sqrt());
    }
    let shift = n.bits() / 4 - 1;
    let estimate = square_root(vm, &(n >> (2 * shift)))? << shift;
    vm.spend(clamped_size(n.bits()))?;
    let root: BigInt = (n / &estimate + estimate) >> 1;
    Ok(if &root * &root > *n { root - 1 } else { root })
}
