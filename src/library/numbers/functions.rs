//! The built-in functions on numbers: `abs`, `round`, `divmod`, `pow`, `bin`, `oct` and `hex`.

use compact_str::{CompactString, format_compact};
use num_traits::Signed;

use super::int::to_big_int;
use super::{modular, round};
use crate::library::rounding::{integer_part, small_integer_part};
use crate::runtime::{
    Args, BinaryOp, Complaint, Complex, Error, Heap, Native, Number, Param, Result, Value, Vm,
};

const X: &[Param] = &[Param::required("x")];

pub const FUNCTIONS: &[Native] = &[
    Native::function("abs", X, abs).by_position().doc("Renvoie la valeur absolue d'un nombre.", ">>> abs(-3)\n3").quick(quick_abs),
    Native::function("round", &[Param::required("number"), Param::optional("ndigits")], round).by_name().doc("Arrondit à l'entier le plus proche, ou à ndigits décimales. À égale distance, choisit le voisin pair.", ">>> round(3.14159, 2), round(2.5)\n(3.14, 2)")
        .quick(quick_round),
    Native::function("divmod", &[Param::required("x"), Param::required("y")], divmod).by_position().doc("Renvoie le quotient et le reste d'une division euclidienne.", ">>> divmod(17, 5)\n(3, 2)")
        .quick(quick_divmod),
    Native::function(
        "pow",
        &[Param::required("base"), Param::required("exp"), Param::optional("mod")],
        pow,
    ).by_name()
    .quick(quick_pow),
    Native::function("bin", X, |vm, args| in_base(vm, args, "#b")).by_position().quick(|heap, args| quick_in_base(heap, args, |n| format_compact!("{n:#b}"))).doc("Écrit un entier en base 2.", ">>> bin(10)\n'0b1010'"),
    Native::function("oct", X, |vm, args| in_base(vm, args, "#o")).by_position().quick(|heap, args| quick_in_base(heap, args, |n| format_compact!("{n:#o}"))),
    Native::function("hex", X, |vm, args| in_base(vm, args, "#x")).by_position().quick(|heap, args| quick_in_base(heap, args, |n| format_compact!("{n:#x}"))).doc("Écrit un entier en base 16.", ">>> hex(255)\n'0xff'"),
];

/// Calls a special method if `object` is an instance that has it.
pub fn overridden(
    vm: &mut Vm,
    object: Value,
    name: &'static str,
    args: &[Value],
) -> Result<Option<Value>> {
    if matches!(object, Value::Instance(_) | Value::Object(_)) {
        vm.call_special(object, name, args)
    } else {
        Ok(None)
    }
}

fn abs(vm: &mut Vm, args: &Args) -> Result {
    overridden(vm, args[0], "__abs__", &[])?.map_or_else(|| builtin_abs(vm, args[0]), Ok)
}

pub fn builtin_abs(vm: &mut Vm, value: Value) -> Result {
    match (vm.as_number(value), vm.as_big_int(value)) {
        (Some(Number::Float(x)), _) => Ok(x.abs().into()),
        (_, Some(n)) => vm.new_int(n.abs()),
        _ => Err(Complaint::Operand { operator: "abs()", found: vm.class_of(value) }.into()),
    }
}

fn quick_abs(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    match *args {
        [Value::Int(n)] => n.checked_abs().map(Value::Int),
        [Value::Float(x)] => Some(x.get().abs().into()),
        [z @ Value::Object(_)] => {
            let &Complex { re, im } = heap.state(z)?;
            Some(re.hypot(im)).filter(|modulus| modulus.is_finite()).map(Value::from)
        }
        _ => None,
    }
}

fn round(vm: &mut Vm, args: &Args) -> Result {
    if let Some(result) = overridden(vm, args[0], "__round__", args.given(1).as_slice())? {
        return Ok(result);
    }
    builtin_round(vm, args[0], args.given(1))
}

pub fn builtin_round(vm: &mut Vm, number: Value, decimals: Option<Value>) -> Result {
    if vm.as_number(number).is_none() {
        return Err(Complaint::NotRoundable(vm.class_of(number)).into());
    }
    let decimals = decimals
        .map(|decimals| vm.expect_index(decimals).and_then(|n| vm.slice_bound(n)))
        .transpose()?;
    match (vm.unwrapped(number), decimals) {
        (Value::Float(x), None) => integer_part(vm, x.get().round_ties_even()),
        (Value::Float(x), Some(decimals)) => match round::float(x.get(), decimals) {
            rounded if rounded.is_infinite() && x.get().is_finite() => {
                Err(Error::overflow("rounded value too large to represent"))
            }
            rounded => Ok(rounded.into()),
        },
        (integer, None | Some(0..)) => vm.expect_index(integer),
        (integer, Some(decimals)) => {
            let rounded = round::integer(&to_big_int(vm, integer)?, decimals.unsigned_abs());
            vm.new_int(rounded)
        }
    }
}

fn quick_round(_: &mut Heap, args: &[Value]) -> Option<Value> {
    match *args {
        [Value::Float(x)] => small_integer_part(x.get().round_ties_even()),
        [Value::Float(x), Value::Int(decimals @ 0..=20)] => {
            Some(round::float(x.get(), decimals).into())
        }
        [n @ Value::Int(_)] | [n @ Value::Int(_), Value::Int(0..)] => Some(n),
        _ => None,
    }
}

fn divmod(vm: &mut Vm, args: &Args) -> Result {
    let (a, b) = (args[0], args[1]);
    for (object, name, other) in [(a, "__divmod__", b), (b, "__rdivmod__", a)] {
        if let Some(result) = overridden(vm, object, name, &[other])?
            .filter(|&result| result != Value::NotImplemented)
        {
            return Ok(result);
        }
    }
    builtin_divmod(vm, a, b)
}

pub fn builtin_divmod(vm: &mut Vm, a: Value, b: Value) -> Result {
    match (vm.as_number(a), vm.as_number(b)) {
        (Some(Number::Float(_)), Some(Number::Int(0))) | (Some(_), Some(Number::Float(0.0))) => {
            Err(Error::zero_division("float divmod()"))
        }
        (Some(_), Some(_)) => {
            let (a, b) = (vm.unwrapped(a), vm.unwrapped(b));
            let pair = [vm.binary(BinaryOp::FloorDiv, a, b)?, vm.binary(BinaryOp::Mod, a, b)?];
            Ok(vm.new_tuple(&pair))
        }
        _ => Err(Error::type_error(format!(
            "unsupported operand type(s) for divmod(): '{}' and '{}'",
            vm.type_name(a),
            vm.type_name(b)
        ))),
    }
}

fn quick_divmod(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[Value::Int(a), Value::Int(b @ 1..)] = args else { return None };
    Some(Value::Tuple(heap.add_tuple(&[a.div_euclid(b).into(), a.rem_euclid(b).into()])))
}

fn pow(vm: &mut Vm, args: &Args) -> Result {
    let Some(modulus) = args.given(2) else { return vm.binary(BinaryOp::Pow, args[0], args[1]) };
    if let Some(result) = overridden(vm, args[0], "__pow__", &[args[1], modulus])? {
        return Ok(result);
    }
    modular_power(vm, [args[0], args[1], modulus])
}

pub fn modular_power(vm: &mut Vm, operands: [Value; 3]) -> Result {
    if let [Some(base), Some(exponent), Some(modulus)] =
        operands.map(|n| vm.as_big_int(n).map(|n| n.into_owned()))
    {
        return modular::power(vm, &base, &exponent, &modulus).and_then(|power| vm.new_int(power));
    }
    if operands.iter().any(|&operand| matches!(vm.unwrapped(operand), Value::Float(_))) {
        return Err(Error::type_error(
            "pow() 3rd argument not allowed unless all arguments are integers",
        ));
    }
    let types = operands.map(|operand| vm.type_name(operand)).join("', '");
    Err(Error::type_error(format!("unsupported operand type(s) for ** or pow(): '{types}'")))
}

fn quick_pow(_: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[Value::Int(base), Value::Int(exponent @ 0..), Value::Int(modulus @ 1..)] = args else {
        return None;
    };
    Some(Value::Int(modular::small_power(
        base.rem_euclid(modulus) as u64,
        exponent.cast_unsigned(),
        modulus.cast_unsigned(),
    ) as i64))
}

fn in_base(vm: &mut Vm, args: &Args, spec: &str) -> Result {
    let (integer, spec) = (vm.expect_index(args[0])?, vm.new_str(spec));
    vm.format(integer, Some(spec))
}

fn quick_in_base(
    heap: &mut Heap,
    args: &[Value],
    write: fn(i64) -> CompactString,
) -> Option<Value> {
    let &[Value::Int(n @ 0..)] = args else { return None };
    Some(Value::Str(heap.add_str(&write(n))))
}
