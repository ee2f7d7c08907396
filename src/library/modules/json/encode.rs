//! From values to JSON text, as the attributes of a `JSONEncoder` say.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use crate::runtime::{Args, ClassId, Error, Id, Result, Str, Value, Vm, float_repr};

pub fn encode(vm: &mut Vm, args: &Args) -> Result {
    let text = |vm: &mut Vm, value| vm.expect_str(value).map(|id| vm.str(id).to_owned());
    let setting = |vm: &mut Vm, name| vm.get_attr(args[0], name).and_then(|it| text(vm, it));
    let is_set = |vm: &mut Vm, name| vm.get_attr(args[0], name).and_then(|it| vm.truth(it));
    let mut encoder = Encoder {
        out: String::new(),
        indent: args.given(2).map(|indent| text(vm, indent)).transpose()?,
        depth: 0,
        item_separator: setting(vm, "item_separator")?,
        key_separator: setting(vm, "key_separator")?,
        is_ascii: is_set(vm, "ensure_ascii")?,
        allows_nan: is_set(vm, "allow_nan")?,
        sorts_keys: is_set(vm, "sort_keys")?,
        skips_keys: is_set(vm, "skipkeys")?,
        open: is_set(vm, "check_circular")?.then(FxHashSet::default),
        default: vm.get_attr(args[0], "default")?,
    };
    encoder.value(vm, args[1]).map(|()| vm.new_string(encoder.out))
}

struct Encoder {
    out: String,
    indent: Option<String>,
    depth: usize,
    item_separator: String,
    key_separator: String,
    is_ascii: bool,
    allows_nan: bool,
    sorts_keys: bool,
    /// Whether a key that JSON cannot have is left out, rather than refused.
    skips_keys: bool,
    /// The addresses of the values that are being written, if cycles are looked for.
    open: Option<FxHashSet<u64>>,
    default: Value,
}

impl Encoder {
    fn value(&mut self, vm: &mut Vm, value: Value) -> Result<()> {
        vm.tick()?;
        if let Value::Str(id) = vm.unwrapped(value) {
            return self.string(vm, id);
        }
        if self.scalar(vm, value)? {
            return Ok(());
        }
        if self.open.as_mut().is_some_and(|open| !open.insert(value.address())) {
            return Err(Error::value("Circular reference detected"));
        }
        vm.nested(|vm| match vm.unwrapped(value) {
            Value::List(_) | Value::Tuple(_) => self.array(vm, value),
            _ if vm.is_instance(value, ClassId::DICT) => self.object(vm, value),
            _ => vm.call(self.default, &[value]).and_then(|stand_in| self.value(vm, stand_in)),
        })?;
        self.open.iter_mut().for_each(|open| _ = open.remove(&value.address()));
        Ok(())
    }

    /// Writes a number, a boolean or `None`, and says whether it was one.
    fn scalar(&mut self, vm: &mut Vm, value: Value) -> Result<bool> {
        match vm.unwrapped(value) {
            Value::None => self.out += "null",
            Value::True => self.out += "true",
            Value::False => self.out += "false",
            number @ (Value::Int(_) | Value::BigInt(_)) => {
                vm.push_builtin_repr(&mut self.out, number)?
            }
            Value::Float(x) => match x.get() {
                x if x.is_finite() => self.out += &float_repr(x),
                x if !self.allows_nan => {
                    let shown = float_repr(x);
                    return Err(Error::value(format!(
                        "Out of range float values are not JSON compliant: {shown}"
                    )));
                }
                x if x.is_nan() => self.out += "NaN",
                x => self.out += if x < 0.0 { "-Infinity" } else { "Infinity" },
            },
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn string(&mut self, vm: &mut Vm, id: Id<Str>) -> Result<()> {
        let is_escaped = |c: char| c < ' ' || c == '"' || c == '\\' || self.is_ascii && c > '~';
        let (length, escapes) =
            (vm.str(id).len(), vm.str(id).chars().filter(|&c| is_escaped(c)).count());
        vm.check_room(escapes.saturating_mul(8).saturating_add(length + self.out.len()))?;
        let (text, mut copied) = (vm.str(id), 0);
        self.out.push('"');
        for (at, c) in text.char_indices().filter(|&(_, c)| is_escaped(c)).take(escapes) {
            self.out += &text[copied..at];
            copied = at + c.len_utf8();
            match "\"\\\x08\x0c\n\r\t".find(c) {
                Some(rank) => self.out.extend(['\\', b"\"\\bfnrt"[rank].into()]),
                None => c
                    .encode_utf16(&mut [0; 2])
                    .iter()
                    .for_each(|it| _ = write!(self.out, "\\u{it:04x}")),
            }
        }
        self.out += &text[copied..];
        self.out.push('"');
        vm.spend(length)
    }

    fn new_line(&mut self, vm: &mut Vm) -> Result<()> {
        let margin =
            self.indent.as_ref().map_or(0, |indent| indent.len().saturating_mul(self.depth));
        vm.check_room(self.out.len().saturating_add(margin))?;
        if let Some(indent) = &self.indent {
            self.out.push('\n');
            (0..self.depth).for_each(|_| self.out += indent);
        }
        vm.spend(margin)
    }

    /// Writes `items` between brackets, with `write`.
    fn enclose<T>(
        &mut self,
        vm: &mut Vm,
        [opening, closing]: [char; 2],
        items: Vec<T>,
        write: impl Fn(&mut Self, &mut Vm, T) -> Result<()>,
    ) -> Result<()> {
        let (mark, is_empty) = (vm.pin_mark(), items.is_empty());
        self.out.push(opening);
        self.depth += 1;
        for (rank, item) in items.into_iter().enumerate() {
            self.out += if rank > 0 { &self.item_separator } else { "" };
            self.new_line(vm)?;
            write(self, vm, item)?;
            vm.release(mark, &[]);
        }
        self.depth -= 1;
        if !is_empty {
            self.new_line(vm)?;
        }
        self.out.push(closing);
        Ok(())
    }

    fn array(&mut self, vm: &mut Vm, sequence: Value) -> Result<()> {
        let items = vm.collect(sequence)?;
        self.enclose(vm, ['[', ']'], items, Self::value)
    }

    fn object(&mut self, vm: &mut Vm, mapping: Value) -> Result<()> {
        let mut members = self.members(vm, mapping)?;
        if self.skips_keys {
            members.retain(|&(key, _)| {
                key.is_none() || vm.as_str(key).is_some() || vm.as_number(key).is_some()
            });
        }
        self.enclose(vm, ['{', '}'], members, |encoder, vm, (key, value)| {
            encoder.key(vm, key)?;
            encoder.out += &encoder.key_separator;
            encoder.value(vm, value)
        })
    }

    fn members(&self, vm: &mut Vm, mapping: Value) -> Result<Vec<(Value, Value)>> {
        if let (Value::Dict(dict), false) = (mapping, self.sorts_keys) {
            let members: Vec<_> = vm[dict].iter().collect();
            return Ok(members
                .into_iter()
                .map(|(key, value)| (vm.pin(key), vm.pin(value)))
                .collect());
        }
        let items = vm.call_method(mapping, "items", &[])?;
        let items = vm.call(Value::Class(ClassId::LIST), &[items])?;
        if self.sorts_keys {
            vm.call_method(items, "sort", &[])?;
        }
        let pair = |&item: &Value| match vm.items(item) {
            Some(&[key, value]) if matches!(item, Value::Tuple(_)) => Ok((key, value)),
            _ => Err(Error::value("items must return 2-tuples")),
        };
        vm.items(items).unwrap_or_default().iter().map(pair).collect()
    }

    fn key(&mut self, vm: &mut Vm, key: Value) -> Result<()> {
        if let Value::Str(id) = vm.unwrapped(key) {
            return self.string(vm, id);
        }
        self.out.push('"');
        if !self.scalar(vm, key)? {
            let found = vm.type_name(key);
            return Err(Error::type_error(format!(
                "keys must be str, int, float, bool or None, not {found}"
            )));
        }
        self.out.push('"');
        Ok(())
    }
}
