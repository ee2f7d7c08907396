//! Format specs for `Fraction` and `Decimal`, which work out their own digits.

use super::make_room;
use super::number::Numeral;
use super::spec::Spec;
use crate::runtime::{Args, Native, Param, Result, Value, Vm};

const SPEC: Param = Param::required("spec");

pub static FOR_EXACT_NUMBERS: [Native; 2] = [
    Native::function("_read_spec", &[SPEC], read_spec),
    Native::function(
        "_lay_out",
        &[SPEC, Param::required("is_negative"), Param::required("magnitude")],
        lay_out,
    ),
];

fn parse(vm: &Vm, spec: Value) -> Result<Spec> {
    Spec::parse(vm.str(vm.expect_str(spec)?), "")
}

/// The type code, the precision, the separator and the flags among `z#0<`, where `<` stands for
/// any alignment. `None` if the spec is malformed.
fn read_spec(vm: &mut Vm, args: &Args) -> Result {
    vm.expect_str(args[0])?;
    let Ok(spec) = parse(vm, args[0]) else { return Ok(Value::None) };
    make_room(vm, &spec)?;
    let pads_with_zeros = spec.zero_padded && spec.width > 0;
    let flags = [spec.unsigned_zero, spec.alternate, pads_with_zeros, spec.align.is_some()];
    let flags = "z#0<".chars().zip(flags).filter_map(|(flag, is_set)| is_set.then_some(flag));
    let parts = [
        vm.new_string(String::from_iter(spec.code)),
        spec.precision.map_or(Value::None, Value::from),
        vm.new_string(String::from_iter(spec.separator)),
        vm.new_string(flags.collect()),
    ];
    Ok(vm.new_tuple(&parts))
}

/// Adds the sign, the separators and the padding. `NaN` and `Infinity` get no leading zeros.
fn lay_out(vm: &mut Vm, args: &Args) -> Result {
    let (mut spec, is_negative) = (parse(vm, args[0])?, vm.truth(args[1])?);
    make_room(vm, &spec)?;
    let (magnitude, mut text) = (vm.str(vm.expect_str(args[2])?), String::new());
    spec.zero_padded &= magnitude.starts_with(|c: char| c.is_ascii_digit());
    Numeral::written(is_negative, magnitude).lay_out(&mut text, &spec);
    Ok(vm.new_string(text))
}
