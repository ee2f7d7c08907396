//! `template % values`: each `%(key)flags width.precision code` is read as a format spec.

use compact_str::CompactString;

use super::fields::converted;
use super::spec::{Align, Cursor, Sign, Spec};
use super::{SHORT_RESULT, character_at, format_float, integer_field};
use crate::library::numbers::try_truncate;
use crate::library::text::arguments::single_char;
use crate::runtime::{Args, Error, Result, Value, Vm, clamped_size};

/// The right side of `%`.
struct Operands {
    /// A tuple, whose items are used in turn, or a single value.
    values: Value,
    is_tuple: bool,
    used: usize,
    mapping: Option<Value>,
}

impl Operands {
    fn new(vm: &Vm, values: Value) -> Self {
        let inner = vm.unwrapped(values);
        let is_mapping = match inner {
            Value::Tuple(_) | Value::Str(_) => false,
            Value::Dict(_) | Value::List(_) | Value::Range(_) | Value::Bytes(_) => true,
            _ => vm.lookup(vm.class_of(values), "__getitem__").is_some(),
        };
        Self {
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
        let key = vm.new_str(key);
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
    let (mut cursor, mut operands) = (Cursor(&template), Operands::new(vm, args[1]));
    let (mut result, mark) =
        (String::with_capacity(template.len().max(SHORT_RESULT)), vm.pin_mark());
    while !cursor.0.is_empty() {
        if !cursor.eat('%') {
            result.push_str(cursor.take_until(|c| c == '%'));
        } else if cursor.eat('%') {
            result.push('%');
        } else {
            let spec = read_spec(vm, &mut cursor, &mut operands)?;
            let value = operands.next(vm)?;
            if !push_field(vm, &mut result, value, spec)? {
                return Err(unsupported_code(&template, &cursor, spec));
            }
            vm.check_room(result.len())?;
            vm.release(mark, &[]);
        }
        vm.tick()?;
    }
    if operands.mapping.is_none() && operands.peek(vm).is_some() {
        return Err(Error::type_error("not all arguments converted during string formatting"));
    }
    Ok(vm.new_string(result))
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
