//! `template % values`: each `%(key)flags width.precision code` is read as a format spec.
//!
//! Bytes go through the same code, each as the character of the same number.

use compact_str::CompactString;

use super::fields::converted;
use super::spec::{Align, Cursor, Sign, Spec};
use super::{SHORT_RESULT, character_at, format_float, integer_field};
use crate::library::rounding::try_truncate;
use crate::library::text::arguments::single_char;
use crate::runtime::{Args, Error, Result, Value, Vm, clamped_size};

/// What the template is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Material {
    Text,
    Bytes,
}

/// The right side of `%`.
struct Operands {
    material: Material,
    /// A tuple, whose items are used in turn, or a single value.
    values: Value,
    is_tuple: bool,
    used: usize,
    mapping: Option<Value>,
}

impl Operands {
    fn new(vm: &Vm, material: Material, values: Value) -> Self {
        let inner = vm.unwrapped(values);
        let is_mapping = match inner {
            Value::Tuple(_) | Value::Str(_) => false,
            _ if material == Material::Bytes && vm.bytes_of(inner).is_some() => false,
            Value::Dict(_) | Value::List(_) | Value::Range(_) | Value::Bytes(_) => true,
            _ => vm.lookup(vm.class_of(values), "__getitem__").is_some(),
        };
        Self {
            material,
            values,
            is_tuple: matches!(inner, Value::Tuple(_)),
            used: 0,
            mapping: is_mapping.then_some(values),
        }
    }

    fn peek(&self, vm: &Vm) -> Option<Value> {
        match self.is_tuple {
            true => vm.items(vm.unwrapped(self.values))?.get(self.used).copied(),
            false => (self.used == 0).then_some(self.values),
        }
    }

    fn next(&mut self, vm: &Vm) -> Result {
        let next = self
            .peek(vm)
            .ok_or_else(|| Error::type_error("not enough arguments for format string"));
        self.used += 1;
        next
    }

    /// Reads `key)`, whose value becomes the only operand.
    fn select(&mut self, vm: &mut Vm, cursor: &mut Cursor) -> Result<()> {
        let mapping = self.mapping.ok_or_else(|| Error::type_error("format requires a mapping"))?;
        let key =
            cursor.until_closed('(', ')').ok_or_else(|| Error::value("incomplete format key"))?;
        let key = match self.material {
            Material::Text => vm.new_str(key),
            Material::Bytes => vm.new_bytes(narrowed(key)),
        };
        (self.values, self.used) = (vm.get_item(mapping, key)?, 0);
        Ok(())
    }

    /// Reads a width or a precision, which `*` takes from the operands.
    fn size(&mut self, vm: &mut Vm, cursor: &mut Cursor, name: &str) -> Result<i64> {
        if !cursor.eat('*') {
            let size = cursor.number().map_err(|_| Error::value(format!("{name} too big")))?;
            return Ok(size.unwrap_or(0) as i64);
        }
        let size = self.next(vm)?;
        if vm.as_big_int(size).is_some() {
            vm.expect_int(size)
        } else {
            Err(Error::type_error("* wants int"))
        }
    }
}

pub fn format(vm: &mut Vm, args: &Args) -> Result {
    let template = CompactString::new(vm.str(vm.expect_str(args[0])?));
    fill(vm, &template, Material::Text, args[1]).map(|text| vm.new_string(text))
}

pub fn format_bytes(vm: &mut Vm, template: Value, values: Value) -> Result<Vec<u8>> {
    let template = widened(vm, template)?;
    fill(vm, &template, Material::Bytes, values).map(|text| narrowed(&text))
}

fn widened(vm: &mut Vm, bytes: Value) -> Result<String> {
    vm.check_room(2 * vm.expect_bytes(bytes)?.len())?;
    Ok(vm.expect_bytes(bytes)?.iter().copied().map(char::from).collect())
}

fn narrowed(text: &str) -> Vec<u8> {
    text.chars().map(|c| c as u8).collect()
}

fn fill(vm: &mut Vm, template: &str, material: Material, values: Value) -> Result<String> {
    let (mut cursor, mut operands) = (Cursor(template), Operands::new(vm, material, values));
    let (mut result, mark) =
        (String::with_capacity(template.len().max(SHORT_RESULT)), vm.pin_mark());
    while !cursor.0.is_empty() {
        if !cursor.eat('%') {
            result.push_str(cursor.take_until(|c| c == '%'));
        } else if cursor.eat('%') {
            result.push('%');
        } else {
            let mut spec = read_spec(vm, &mut cursor, &mut operands)?;
            let mut value = operands.next(vm)?;
            if material == Material::Bytes {
                value = as_text_field(vm, value, &mut spec)?;
            }
            if !push_field(vm, &mut result, value, spec)? {
                return Err(unsupported_code(template, &cursor, spec));
            }
            vm.check_room(result.len())?;
            vm.release(mark, &[]);
        }
        vm.tick()?;
    }
    if operands.mapping.is_none() && operands.peek(vm).is_some() {
        let what = if material == Material::Text { "string" } else { "bytes" };
        return Err(Error::type_error(format!(
            "not all arguments converted during {what} formatting"
        )));
    }
    Ok(result)
}

/// Turns a field of bytes into the field of text that gives the same characters.
fn as_text_field(vm: &mut Vm, value: Value, spec: &mut Spec) -> Result {
    match spec.code {
        Some('r') => spec.code = Some('a'),
        Some('s' | 'b') => {
            let bytes = match vm.bytes_of(value) {
                Some(_) => Some(value),
                None => vm.call_special(value, "__bytes__", &[])?,
            };
            let bytes = bytes.ok_or_else(|| {
                Error::type_error(format!(
                    "%b requires a bytes-like object, or an object that implements __bytes__, not '{}'",
                    vm.type_name(value)
                ))
            })?;
            spec.code = Some('s');
            return widened(vm, bytes).map(|text| vm.new_string(text));
        }
        Some('c') if let Some(&[byte]) = vm.bytes_of(value) => return Ok(Value::Int(byte.into())),
        Some('c') => {
            let refusal =
                || Error::type_error("%c requires an integer in range(256) or a single byte");
            let byte = vm.try_index(value)?.ok_or_else(refusal)?;
            let is_byte = matches!(byte, Value::Int(0..256));
            return is_byte
                .then_some(byte)
                .ok_or_else(|| Error::overflow("%c arg not in range(256)"));
        }
        _ => {}
    }
    Ok(value)
}

fn read_spec(vm: &mut Vm, cursor: &mut Cursor, operands: &mut Operands) -> Result<Spec> {
    if cursor.eat('(') {
        operands.select(vm, cursor)?;
    }
    let flags = cursor.take_until(|c| !matches!(c, '-' | '+' | ' ' | '#' | '0'));
    let has = |flag| flags.chars().any(|c| c == flag);
    let width = operands.size(vm, cursor, "width")?;
    let precision = cursor.eat('.').then(|| operands.size(vm, cursor, "precision")).transpose()?;
    cursor.next_if(|c| matches!(c, 'h' | 'l' | 'L'));
    let is_left = has('-') || width < 0;
    Ok(Spec {
        align: is_left.then_some(Align::Left),
        sign: if has('+') { Some(Sign::Always) } else { has(' ').then_some(Sign::Space) },
        alternate: has('#'),
        zero_padded: has('0') && !is_left,
        width: clamped_size(width.unsigned_abs()),
        precision: precision.map(clamped_size),
        code: Some(cursor.next_if(|_| true).ok_or_else(|| Error::value("incomplete format"))?),
        ..Spec::default()
    })
}

/// Says whether the code is known.
fn push_field(vm: &mut Vm, out: &mut String, value: Value, spec: Spec) -> Result<bool> {
    let is_bare = spec.width == 0 && spec.precision.is_none() && spec.sign.is_none();
    let (text, precision) = match (spec.code.unwrap_or_default(), value) {
        ('s', _) | ('d', Value::Int(_)) if is_bare => {
            return vm.push_text(out, value).map(|()| true);
        }
        (code @ ('d' | 'i' | 'u' | 'o' | 'x' | 'X'), _) => {
            let integer = integer(vm, value, code)?;
            return integer_field(vm, out, integer, &spec).map(|()| true);
        }
        ('e' | 'E' | 'f' | 'F' | 'g' | 'G', _) => {
            return format_float(vm, out, value, &spec).map(|()| true);
        }
        ('c', _) => (Some(character(vm, value)?), None),
        (code, _) => (converted(vm, value, code)?, spec.precision),
    };
    let Some(text) = text else { return Ok(false) };
    let spec = Spec { zero_padded: false, precision, ..spec };
    vm.check_room(spec.padding_bytes())?;
    spec.fit(out, spec.align.unwrap_or(Align::Right), &text);
    Ok(true)
}

fn integer(vm: &mut Vm, value: Value, code: char) -> Result {
    let (integer, expected) = match code {
        'd' | 'i' | 'u' => (try_truncate(vm, value)?, "a real number"),
        _ => (vm.try_index(value)?, "an integer"),
    };
    integer.ok_or_else(|| {
        Error::type_error(format!(
            "%{code} format: {expected} is required, not {}",
            vm.type_name(value)
        ))
    })
}

fn character(vm: &mut Vm, value: Value) -> Result<String> {
    match single_char(vm, value) {
        Some(c) => Ok(c.into()),
        None => character_at(
            vm.try_index(value)?.ok_or_else(|| Error::type_error("%c requires int or char"))?,
        ),
    }
}

/// `cursor` is just after the code.
fn unsupported_code(template: &str, cursor: &Cursor, spec: Spec) -> Error {
    let code = spec.code.unwrap_or_default();
    let shown = if matches!(code, '\x1f'..='~') { code } else { '?' };
    let index = template.chars().count() - cursor.0.chars().count() - 1;
    Error::value(format!(
        "unsupported format character '{shown}' ({:#x}) at index {index}",
        u32::from(code)
    ))
}
