//! The functions of `math` that take many numbers: `fsum`, `prod`, `hypot` and `dist`.

use smallvec::SmallVec;

use super::summation::{ExactSum, norm};
use crate::runtime::{Args, BinaryOp, Error, Native, Param, Result, Value, Vm};

pub const FUNCTIONS: &[Native] = &[
    Native::function("fsum", &[Param::required("seq")], fsum).by_position_in("math"),
    Native::function("prod", &[Param::required("iterable"), Param::keyword("start")], prod),
    Native::function("hypot", &[Param::rest("coordinates")], |vm, args| {
        Ok(norm(&coordinates(vm, args.rest)?).into())
    }),
    Native::function("dist", &[Param::required("p"), Param::required("q")], dist)
        .by_position_in("math"),
];

fn fsum(vm: &mut Vm, args: &Args) -> Result {
    let mut sum = ExactSum::default();
    vm.for_each(args[0], |vm, term| sum.add(vm.expect_float(term)?))?;
    sum.total().map(Value::from)
}

fn prod(vm: &mut Vm, args: &Args) -> Result {
    let mut product = args.get(1).unwrap_or(Value::Int(1));
    let (mut factors, mark) = (vm.cursor(args[0])?, vm.pin_mark());
    while let Some(factor) = vm.advance(&mut factors)? {
        product = vm.binary(BinaryOp::Mul, product, factor)?;
        vm.release(mark, &[product]);
    }
    Ok(product)
}

fn coordinates(vm: &mut Vm, values: &[Value]) -> Result<SmallVec<[f64; 4]>> {
    values.iter().map(|&value| vm.expect_float(value)).collect()
}

fn dist(vm: &mut Vm, args: &Args) -> Result {
    let (p, q) = (vm.collect(args[0])?, vm.collect(args[1])?);
    if p.len() != q.len() {
        return Err(Error::value("both points must have the same number of dimensions"));
    }
    let (mut differences, q) = (coordinates(vm, &p)?, coordinates(vm, &q)?);
    differences.iter_mut().zip(q).for_each(|(x, y)| *x -= y);
    Ok(norm(&differences).into())
}
