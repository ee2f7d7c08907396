//! Formatting: the `__format__` methods behind f-strings, `str.format`, and `%`.

mod exact;
mod fields;
mod number;
pub(super) mod percent;
mod spec;
mod template;

use num_traits::Signed;

use super::arguments::str_argument;
use super::character;
use crate::runtime::{Args, Complex, Error, Heap, Native, Number, Param, Result, Value, Vm};
pub use exact::FOR_EXACT_NUMBERS;
use number::Numeral;
use spec::{Align, Sign, Spec, unknown_code};

/// Most results fit in this many bytes.
const SHORT_RESULT: usize = 96;
const SPEC: &[Param] = &[Param::required("format_spec")];

pub const STR_METHODS: &[Native] = &[
    Native::method("__format__", SPEC, |vm, args| with_spec(vm, args, format_str))
        .quick(quick_format),
    Native::method("__mod__", &[Param::required("value")], percent::format),
    Native::method("__rmod__", &[Param::required("value")], |vm, args| {
        match vm.unwrapped(args[1]) {
            template @ Value::Str(_) => vm.call_method(template, "__mod__", &[args[0]]),
            _ => Ok(Value::NotImplemented),
        }
    }),
    Native::method("format", &[Param::rest("args"), Param::keywords("kwargs")], fields::format),
    Native::method("format_map", &[Param::required("mapping")], fields::format_map),
];
pub const INT_METHODS: &[Native] =
    &[Native::method("__format__", SPEC, |vm, args| with_spec(vm, args, format_int))
        .quick(quick_format)];
pub const FLOAT_METHODS: &[Native] =
    &[Native::method("__format__", SPEC, |vm, args| with_spec(vm, args, format_float))
        .quick(quick_format)];

pub const COMPLEX_METHODS: &[Native] =
    &[Native::method("__format__", SPEC, |vm, args| with_spec(vm, args, format_complex))];

fn with_spec(
    vm: &mut Vm,
    args: &Args,
    format: fn(&mut Vm, &mut String, Value, &Spec) -> Result<()>,
) -> Result {
    let spec = match vm.str(str_argument(vm, args[1], "__format__() argument")?) {
        "" => return vm.str_of(args[0]),
        spec => Spec::parse(spec, vm.type_name(args[0]))?,
    };
    let mut text = String::with_capacity(SHORT_RESULT);
    format(vm, &mut text, args[0], &spec).map(|()| vm.new_string(text))
}

fn quick_format(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[value, Value::Str(spec)] = args else { return None };
    heap.add_text_with(|heap, text| push_short_field(heap, text, value, heap.str(spec)))
}

/// Appends a short string or a small number, in a narrow field. Otherwise it appends nothing.
fn push_short_field(heap: &Heap, out: &mut String, value: Value, spec: &str) -> Option<()> {
    let spec = (1..=SHORT_RESULT).contains(&spec.len()).then(|| Spec::parse(spec, "").ok())??;
    (spec.width.max(spec.precision.unwrap_or(0)) <= SHORT_RESULT).then_some(())?;
    let numeral = match (value, spec.code) {
        (Value::Str(id), _) if heap[id].chars() <= SHORT_RESULT => {
            return spec.format_str(out, heap.str(id), "").ok();
        }
        (Value::Int(n), None | Some('d' | 'b' | 'o' | 'x' | 'X'))
            if spec.precision.is_none() && !spec.unsigned_zero =>
        {
            Numeral::integer(n < 0, n.unsigned_abs(), &spec)
        }
        (Value::Int(n), Some('f')) => Numeral::float(n as f64, &spec)?,
        (Value::Float(x), _) => Numeral::float(x.get(), &spec)?,
        _ => return None,
    };
    numeral.lay_out(out, &spec);
    Some(())
}

fn format_str(vm: &mut Vm, out: &mut String, value: Value, spec: &Spec) -> Result<()> {
    let id = vm.expect_str(value)?;
    vm.check_room(spec.padding_bytes().saturating_add(vm.str(id).len()))?;
    spec.format_str(out, vm.str(id), vm.type_name(value))
}

fn format_int(vm: &mut Vm, out: &mut String, value: Value, spec: &Spec) -> Result<()> {
    let refuse = |message| Err(Error::value(message));
    match spec.code.unwrap_or('d') {
        'e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%' => format_float(vm, out, value, spec),
        code if !matches!(code, 'b' | 'c' | 'd' | 'n' | 'o' | 'x' | 'X') => {
            Err(unknown_code(code, vm.type_name(value)))
        }
        _ if spec.precision.is_some() => {
            refuse("Precision not allowed in integer format specifier")
        }
        _ if spec.unsigned_zero => {
            refuse("Negative zero coercion (z) not allowed in integer format specifier")
        }
        'c' if spec.sign.is_some() => refuse("Sign not allowed with integer format specifier 'c'"),
        'c' if spec.alternate => {
            refuse("Alternate form (#) not allowed with integer format specifier 'c'")
        }
        'c' => {
            vm.check_room(spec.padding_bytes())?;
            character_at(vm.unwrapped(value))
                .map(|c| spec.pad(out, spec.number_align(), &[], &[&c]))
        }
        _ => integer_field(vm, out, value, spec),
    }
}

/// What the code `c` makes of an integer.
fn character_at(code: Value) -> Result<String> {
    character(code)?
        .map(String::from)
        .ok_or_else(|| Error::overflow("%c arg not in range(0x110000)"))
}

/// Leaves room for a number's padding and digits, which are copied as they are laid out.
fn make_room(vm: &mut Vm, spec: &Spec) -> Result<()> {
    let digits = spec.precision.unwrap_or(0);
    if i32::try_from(digits).is_err() {
        return Err(Error::value("precision too big"));
    }
    vm.check_room(spec.padding_bytes().saturating_add(digits).saturating_mul(2))
}

fn integer_field(vm: &mut Vm, out: &mut String, value: Value, spec: &Spec) -> Result<()> {
    make_room(vm, spec)?;
    let numeral = match vm.as_number(value) {
        Some(Number::Int(n)) => Numeral::integer(n < 0, n.unsigned_abs(), spec),
        Some(Number::Big(n)) => Numeral::integer(n.is_negative(), n.magnitude(), spec),
        _ => return Err(vm.wrong_type("int", value)),
    };
    let before = out.len();
    numeral.lay_out(out, spec);
    vm.spend(8 * (out.len() - before))
}

fn format_float(vm: &mut Vm, out: &mut String, value: Value, spec: &Spec) -> Result<()> {
    make_room(vm, spec)?;
    let numeral = Numeral::float(vm.expect_float(value)?, spec);
    let unknown = || unknown_code(spec.code.unwrap_or_default(), vm.type_name(value));
    numeral.map(|numeral| numeral.lay_out(out, spec)).ok_or_else(unknown)
}

fn format_complex(vm: &mut Vm, out: &mut String, value: Value, spec: &Spec) -> Result<()> {
    let refuse =
        |what| Err(Error::value(format!("{what} is not allowed in complex format specifier")));
    match *spec {
        Spec { code: Some('%'), .. } => return Err(unknown_code('%', vm.type_name(value))),
        _ if spec.fill() == '0' => return refuse("Zero padding"),
        Spec { align: Some(Align::AfterSign), .. } => return refuse("Alignment flag '='"),
        _ => make_room(vm, spec)?,
    }
    let (z, is_plain) = (*vm.expect_state::<Complex>(value)?, spec.code.is_none());
    let part = |x, sign| {
        let code = spec.code.or(spec.precision.map(|_| 'g'));
        let (spec, mut text) = (Spec { width: 0, sign, code, ..*spec }, String::new());
        let unknown = || unknown_code(code.unwrap_or_default(), vm.type_name(value));
        Numeral::float(x, &spec).ok_or_else(unknown)?.lay_out(&mut text, &spec);
        if code.is_none() && text.ends_with(".0") {
            text.truncate(text.len() - if spec.alternate { 1 } else { 2 });
        }
        Ok::<_, Error>(text)
    };
    let text = if is_plain && z.is_imaginary() {
        part(z.im, spec.sign)? + "j"
    } else {
        let both = part(z.re, spec.sign)? + &part(z.im, Some(Sign::Always))? + "j";
        if is_plain { format!("({both})") } else { both }
    };
    spec.pad(out, spec.align.unwrap_or(Align::Right), &[], &[&text]);
    Ok(())
}
