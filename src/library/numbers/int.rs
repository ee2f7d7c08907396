//! The classes `int` and `bool`.

use std::borrow::Cow;

use num_bigint::{BigInt, Sign};
use num_traits::{Signed, Zero};

use super::parse::{IntLiteral, literal_text};

use crate::library::rounding::{small_integer_part, try_truncate};
use crate::library::special;
use crate::library::text::arguments::str_argument;
use crate::library::text::{format, to_bytes};
use crate::runtime::{
    Args, ClassId, Complaint, Doc, Error, Heap, Native, NativeClass, Param, Property, Result,
    Value, Vm, natural_size,
};

pub static INT: NativeClass = NativeClass {
    constructor: Some(
        Native::function("int", &[Param::optional("x"), Param::optional("base")], construct)
            .quick(quick_construct),
    ),
    methods: &[format::INT_METHODS, METHODS, special::methods!(INT)],
    properties: &[
        Property::new("real", Vm::expect_index),
        Property::new("imag", |_, _| Ok(Value::Int(0))),
        Property::new("numerator", Vm::expect_index),
        Property::new("denominator", |_, _| Ok(Value::Int(1))),
    ],
    doc: Some(Doc {
        summary: "Les entiers. int(x) convertit une chaîne, ou tronque un flottant.",
        example: ">>> int(\"42\"), int(3.9), int(\"101\", 2)\n(42, 3, 5)",
    }),
    ..NativeClass::core("int", ClassId::INT)
};

pub static BOOL: NativeClass = NativeClass {
    constructor: Some(
        Native::function("bool", &[Param::optional("x")], |vm, args| {
            vm.truth(args.get(0).unwrap_or(Value::False)).map(Value::from)
        })
        .by_position()
        .quick(|heap, args| {
            if let &[value] = args { heap.plain_truth(value).map(Value::from) } else { None }
        }),
    ),
    doc: Some(Doc {
        summary: "Les booléens, True et False. Zéro, None et ce qui est vide valent False.",
        example: ">>> bool(0), bool(\"a\"), bool([])\n(False, True, False)",
    }),
    ..NativeClass::core("bool", ClassId::BOOL)
};

const METHODS: &[Native] = &[
    Native::method("bit_length", &[], |vm, args| Ok(Value::Int(receiver(vm, args)?.bits() as i64))),
    Native::method("bit_count", &[], |vm, args| {
        Ok(Value::Int(receiver(vm, args)?.magnitude().count_ones() as i64))
    }),
    Native::method("conjugate", &[], |vm, args| vm.expect_index(args[0])),
    Native::method("is_integer", &[], |_, _| Ok(Value::True)),
    Native::method("as_integer_ratio", &[], |vm, args| {
        vm.expect_index(args[0]).map(|n| vm.new_tuple(&[n, Value::Int(1)]))
    }),
    Native::method(
        "to_bytes",
        &[Param::optional("length"), Param::optional("byteorder"), Param::keyword("signed")],
        as_bytes,
    ),
    Native::class_method(
        "from_bytes",
        &[Param::required("bytes"), Param::optional("byteorder"), Param::keyword("signed")],
        from_bytes,
    ),
];

fn receiver<'a>(heap: &'a Heap, args: &Args) -> Result<Cow<'a, BigInt>> {
    heap.as_big_int(args[0]).ok_or_else(|| heap.wrong_type("int", args[0]))
}

/// An integer argument of any size.
pub fn to_big_int(vm: &mut Vm, value: Value) -> Result<BigInt> {
    let integer = vm.expect_index(value)?;
    Ok(vm.as_big_int(integer).unwrap_or_default().into_owned())
}

fn quick_construct(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    match *args {
        [Value::Float(x)] => small_integer_part(x.get()),
        [Value::Str(id)] if let [digit @ b'0'..=b'9'] = *heap.str(id).as_bytes() => {
            Some(Value::Int((digit - b'0').into()))
        }
        [Value::Str(id)] if heap[id].chars() <= 20 => {
            heap.str(id).trim_ascii().parse().ok().map(Value::Int)
        }
        [Value::Str(id), Value::Int(base @ 2..=36)] if heap[id].chars() <= 64 => {
            i64::from_str_radix(heap.str(id), base.unsigned_abs() as u32).ok().map(Value::Int)
        }
        [value] => value.small_int().map(Value::Int),
        [] => Some(Value::Int(0)),
        _ => None,
    }
}

fn construct(vm: &mut Vm, args: &Args) -> Result {
    match (args.get(0), args.get(1)) {
        (None, None) => Ok(Value::Int(0)),
        (None, Some(_)) => Err(Error::type_error("int() missing string argument")),
        (Some(value), None) if let Some(integer) = try_truncate(vm, value)? => Ok(integer),
        (Some(value), None) => parse(vm, value, 10)?.ok_or_else(|| {
            Complaint::Inconvertible { to: ClassId::INT, found: vm.class_of(value) }.into()
        }),
        (Some(value), Some(base)) => {
            let Value::Int(base @ (0 | 2..=36)) = vm.expect_index(base)? else {
                return Err(Error::value("int() base must be >= 2 and <= 36, or 0"));
            };
            parse(vm, value, base.unsigned_abs() as u32)?.ok_or_else(|| {
                Error::type_error("int() can't convert non-string with explicit base")
            })
        }
    }
}

/// `None` if `value` is not text.
fn parse(vm: &mut Vm, value: Value, base: u32) -> Result<Option<Value>> {
    let Some(text) = literal_text(vm, value) else { return Ok(None) };
    let work = 8 * text.len();
    let Some(literal) = IntLiteral::read(text, base) else {
        let shown: String = vm.repr(value)?.chars().take(200).collect();
        return Err(Complaint::NotAnIntLiteral { base, text: shown.into() }.into());
    };
    vm.check_int_bits(literal.bits())?;
    vm.spend(work)?;
    vm.new_int(literal.value()).map(Some)
}

/// How `to_bytes` and `from_bytes` lay an integer out.
struct Layout {
    big_endian: bool,
    signed: bool,
}

impl Layout {
    fn read(vm: &mut Vm, args: &Args, role: &str) -> Result<Self> {
        let order = args.get(2).map(|order| str_argument(vm, order, role)).transpose()?;
        let big_endian = match order.map(|order| vm.str(order)) {
            None | Some("big") => true,
            Some("little") => false,
            Some(_) => return Err(Error::value("byteorder must be either 'little' or 'big'")),
        };
        Ok(Self { big_endian, signed: vm.truth(args.get(3).unwrap_or(Value::False))? })
    }

    /// Turns little-endian bytes to this order, and back.
    fn arrange(&self, mut bytes: Vec<u8>) -> Vec<u8> {
        if self.big_endian {
            bytes.reverse();
        }
        bytes
    }
}

fn as_bytes(vm: &mut Vm, args: &Args) -> Result {
    let length = args.get(1).map_or(Ok(1), |length| vm.expect_int(length))?;
    let layout = Layout::read(vm, args, "to_bytes() argument 'byteorder'")?;
    let length =
        natural_size(length).ok_or_else(|| Error::value("length argument must be non-negative"))?;
    vm.check_room(length)?;
    let n = receiver(vm, args)?;
    let mut bytes = match layout.signed {
        _ if n.is_zero() => Vec::new(),
        true => n.to_signed_bytes_le(),
        false if n.is_negative() => {
            return Err(Error::overflow("can't convert negative int to unsigned"));
        }
        false => n.magnitude().to_bytes_le(),
    };
    if bytes.len() > length {
        return Err(Error::overflow("int too big to convert"));
    }
    bytes.resize(length, if n.is_negative() { u8::MAX } else { 0 });
    Ok(vm.new_bytes(layout.arrange(bytes)))
}

fn from_bytes(vm: &mut Vm, args: &Args) -> Result {
    let layout = Layout::read(vm, args, "from_bytes() argument 'byteorder'")?;
    let bytes = layout.arrange(to_bytes(vm, args[1])?);
    let integer = vm.new_int(if layout.signed {
        BigInt::from_signed_bytes_le(&bytes)
    } else {
        BigInt::from_bytes_le(Sign::Plus, &bytes)
    })?;
    vm.call(args[0], &[integer])
}
