//! `_pupitre`: what the modules written in Python cannot do by themselves.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::library::modules::{READ_ONLY, REFUSAL};
use crate::library::text::format::FOR_EXACT_NUMBERS;
use crate::runtime::{
    Args, ClassId, Lineage, Native, NativeClass, NativeModule, Number, Param, Result, Value, Vm,
};

pub static MODULE: NativeModule = NativeModule {
    functions: &[
        &REFUSAL,
        &READ_ONLY,
        &NAMING,
        &FOR_EXACT_NUMBERS,
        &[
            Native::function("_set_metaclass", METACLASS_PARAMS, set_metaclass),
            Native::function("_length", &[Param::required("integer")], length),
        ],
    ],
    classes: &[&METACLASS],
    ..NativeModule::new("_pupitre")
};

pub static NAMING: [Native; 2] = [
    Native::function("_name_in_full", &[Param::rest("classes")], name_in_full),
    Native::function("_calling_module", &[], |vm, _| {
        Ok(vm.new_string(vm.module_name(vm.users_module()).to_string()))
    }),
];

/// The base of a metaclass, which `type` itself cannot be. The machine calls its `__prepare__`
/// before the body of a class, its `__init__` (with no argument) after it, and its other special
/// methods as for any object.
static METACLASS: NativeClass =
    NativeClass { lineage: Lineage::Extends(ClassId::TYPE), ..NativeClass::new("_Metaclass") };

const METACLASS_PARAMS: &[Param] = &[Param::required("cls"), Param::required("metaclass")];

fn set_metaclass(vm: &mut Vm, args: &Args) -> Result {
    let base = vm.class(&METACLASS);
    match (args[0], args[1]) {
        (Value::Class(class), Value::Class(metaclass))
            if !vm[class].is_builtin() && vm.is_subclass(metaclass, base) =>
        {
            vm[class].metaclass = Some(metaclass);
            Ok(Value::None)
        }
        _ => Err(vm.wrong_type("metaclass", args[1])),
    }
}

/// How many decimal digits an integer has.
fn length(vm: &mut Vm, args: &Args) -> Result {
    let small = |n: u128| Value::Int(i64::from(n.checked_ilog10().unwrap_or(0)) + 1);
    let n = match vm.as_number(args[0]) {
        Some(Number::Int(n)) => return Ok(small(n.unsigned_abs().into())),
        Some(Number::Big(n)) => n.magnitude(),
        _ => return Err(vm.wrong_type("int", args[0])),
    };
    if let Some(n) = n.to_u128() {
        return Ok(small(n));
    }
    let shift = n.bits() - 64;
    let leading = (n >> shift).to_f64().unwrap_or(1.0);
    let logarithm = leading.log10() + shift as f64 * std::f64::consts::LOG10_2;
    let nearest = logarithm.round().to_u32().unwrap_or(0);
    let reaches_it = match logarithm - f64::from(nearest) {
        gap if gap.abs() > 1e-6 => gap > 0.0,
        _ => *n >= BigUint::from(10_u8).pow(nearest),
    };
    Ok(Value::Int(i64::from(nearest) + i64::from(reaches_it)))
}

/// CPython's messages cite the module of these classes: `'collections.deque' object has no…`.
fn name_in_full(vm: &mut Vm, args: &Args) -> Result {
    for &class in args.rest {
        if let Value::Class(class) = class {
            let class = &mut vm[class];
            class.qualified_name = Some(class.qualified_name().into());
            class.name = class.full_name().into();
        }
    }
    Ok(Value::None)
}
