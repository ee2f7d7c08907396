//! Values as text: `repr`, `str` and `format`.

use compact_str::ToCompactString;

use super::quote::{is_printable, push_quoted};
use super::{float_repr, has_own_protocols};
use crate::runtime::{
    Binding, Bound, Call, Caller, ClassId, Complaint, Dict, DictView, Error, Heap, Id, Range,
    Result, Sequel, Slice, Str, Value, Vm,
};

impl Heap {
    /// `str(value)`, for a string or a small number.
    #[inline(never)]
    pub fn quick_str(&mut self, value: Value) -> Option<Value> {
        match value {
            Value::Str(_) => Some(value),
            Value::Int(digit @ 0..10) => {
                Some(Value::Str(self.add_char((b'0' + digit.unsigned_abs() as u8).into())))
            }
            Value::Int(n) => Some(Value::Str(self.add_str(&n.to_compact_string()))),
            Value::Float(x) => Some(Value::Str(self.add_string(float_repr(x.get())))),
            _ => None,
        }
    }
}

impl Vm {
    pub fn repr(&mut self, value: Value) -> Result<String> {
        let mut out = String::new();
        self.push_repr(&mut out, value).map(|()| out)
    }

    /// `str(value)`
    pub fn text_of(&mut self, value: Value) -> Result<String> {
        let mut out = String::new();
        self.push_text(&mut out, value).map(|()| out)
    }

    /// `str(value)`, as a value.
    pub fn str_of(&mut self, value: Value) -> Result {
        match self.heap.quick_str(value) {
            Some(text) => Ok(self.pin(text)),
            None => self.text_of(value).map(|text| self.new_string(text)),
        }
    }

    /// `str(value)`, as the last thing that a native does.
    pub fn str_for(&mut self, caller: Caller, value: Value) -> Result {
        if let Some(method) = self.python_method(value, "__str__") {
            let check = Sequel::new(|vm, _, text| vm.checked_text("__str__", text).map(Value::Str));
            return self.call_then(caller, method, Call::new(&[value]), check);
        }
        let falls_back_on_repr = matches!(self.unwrapped(value), Value::Instance(_))
            && self.lookup_override(self.class_of(value), "__str__").is_none();
        if falls_back_on_repr { self.repr_for(caller, value) } else { self.str_of(value) }
    }

    /// `repr(value)`, as the last thing that a native does.
    pub fn repr_for(&mut self, caller: Caller, value: Value) -> Result {
        let Some(method) = self.python_method(value, "__repr__") else {
            return self.repr(value).map(|text| self.new_string(text));
        };
        let check = Sequel::new(|vm, _, text| vm.checked_text("__repr__", text).map(Value::Str));
        self.call_then(caller, method, Call::new(&[value]), check)
    }

    fn checked_text(&self, method: &'static str, returned: Value) -> Result<Id<Str>> {
        let Value::Str(text) = self.unwrapped(returned) else {
            return Err(Complaint::ReturnedNoText { method, found: self.class_of(returned) }.into());
        };
        Ok(text)
    }

    /// `format(value, spec)`
    pub fn format(&mut self, value: Value, spec: Option<Value>) -> Result {
        let spec = spec.filter(|&spec| self.as_str(spec) != Some(""));
        if spec.is_some() || has_own_protocols(value) {
            let given = spec.unwrap_or_else(|| self.new_str(""));
            match self.call_special(value, "__format__", &[given])? {
                Some(text) if self.as_str(text).is_some() => return Ok(self.unwrapped(text)),
                Some(other) => {
                    let kind = self.type_name(other);
                    return Err(Error::type_error(format!(
                        "__format__ must return a str, not {kind}"
                    )));
                }
                None if spec.is_some() => {
                    let kind = self.type_name(value);
                    return Err(Error::type_error(format!(
                        "unsupported format string passed to {kind}.__format__"
                    )));
                }
                None => {}
            }
        }
        self.str_of(value)
    }

    /// Appends `str(value)`.
    pub fn push_text(&mut self, out: &mut String, value: Value) -> Result<()> {
        if has_own_protocols(value) && self.push_by_method(out, value, "__str__")? {
            return Ok(());
        }
        match self.unwrapped(value) {
            Value::Str(id) => {
                self.check_room(out.len() + self.str(id).len())?;
                out.push_str(self.str(id));
                self.spend(self[id].chars())
            }
            _ => self.push_repr(out, value),
        }
    }

    /// Appends `repr(value)`.
    pub fn push_repr(&mut self, out: &mut String, value: Value) -> Result<()> {
        if has_own_protocols(value) && self.push_by_method(out, value, "__repr__")? {
            return Ok(());
        }
        self.push_builtin_repr(out, value)
    }

    fn push_by_method(
        &mut self,
        out: &mut String,
        value: Value,
        name: &'static str,
    ) -> Result<bool> {
        let Some(text) = self.call_special(value, name, &[])? else { return Ok(false) };
        out.push_str(self.str(self.checked_text(name, text)?));
        self.check_room(out.len()).map(|()| true)
    }

    /// Runs `show`, unless `value` is already being shown: it then contains itself.
    pub fn unless_cycle<T>(
        &mut self,
        value: Value,
        show: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let address = self.pin(value).address();
        if !self.being_shown.insert(address) {
            return Ok(None);
        }
        let shown = self.nested(show);
        self.being_shown.remove(&address);
        shown.map(Some)
    }

    pub fn push_builtin_repr(&mut self, out: &mut String, value: Value) -> Result<()> {
        let (inner, before) = (self.unwrapped(value), out.len());
        match inner {
            Value::Int(n) => out.push_str(&n.to_compact_string()),
            Value::Str(id) => {
                self.check_room(out.len() + self.str(id).len())?;
                push_quoted(out, self.str(id).chars(), is_printable);
            }
            Value::Bytes(id) => {
                self.check_room(out.len() + 4 * self[id].0.len())?;
                out.push('b');
                push_quoted(out, self[id].0.iter().map(|&byte| char::from(byte)), |c| {
                    matches!(c, ' '..='~')
                });
            }
            Value::List(_) => self.push_items(out, inner, "[", "]")?,
            Value::Tuple(id) => {
                self.push_items(out, inner, "(", if self[id].len() == 1 { ",)" } else { ")" })?
            }
            Value::Dict(dict) => self.push_dict(out, dict)?,
            Value::Set(id) | Value::FrozenSet(id) => {
                match (self[id].is_empty(), self.type_name(value).to_owned()) {
                    (true, name) => out.push_str(&(name + "()")),
                    (false, name) if self.being_shown.contains(&inner.address()) => {
                        out.push_str(&(name + "(...)"))
                    }
                    _ if self.class_of(value) == ClassId::SET => {
                        self.push_items(out, inner, "{", "}")?
                    }
                    (false, name) => self.push_items(out, inner, &(name + "({"), "})")?,
                }
            }
            _ if self.state::<DictView>(value).is_some() => {
                self.push_items(out, inner, &format!("{}([", self.type_name(value)), "])")?;
            }
            _ if let Some(&Slice(parts)) = self.state(value) => {
                let parts = self.new_tuple(&parts);
                self.push_items(out, parts, "slice(", ")")?;
            }
            Value::Bound(id)
                if let Bound { function: Value::Function(function), receiver } = self[id] =>
            {
                out.push_str(&format!(
                    "<bound method {} of ",
                    self.code_of(function).qualified_name
                ));
                self.nested(|vm| vm.push_repr(out, receiver))?;
                out.push('>');
            }
            _ => out.push_str(&self.flat_repr(value)),
        }
        let is_leaf = matches!(inner, Value::Str(_) | Value::BigInt(_));
        self.spend(if is_leaf { 8 * (out.len() - before) } else { 64 })
    }

    fn push_items(
        &mut self,
        out: &mut String,
        items: Value,
        open: &str,
        close: &str,
    ) -> Result<()> {
        out.push_str(open);
        let mut separator = "";
        let shown = self.unless_cycle(items, |vm| {
            vm.for_each(items, |vm, item| {
                out.push_str(std::mem::replace(&mut separator, ", "));
                vm.check_room(out.len())?;
                vm.push_repr(out, item)
            })
        })?;
        out.push_str(if shown.is_some() { close } else { "..." });
        out.push_str(if shown.is_some() { "" } else { close.trim_start_matches(',') });
        Ok(())
    }

    fn push_dict(&mut self, out: &mut String, dict: Id<Dict>) -> Result<()> {
        out.push('{');
        let shown = self.unless_cycle(Value::Dict(dict), |vm| {
            let (mark, mut position) = (vm.pin_mark(), 0);
            while let Some((key, value, next)) = vm[dict].entry_from(position) {
                vm.release(mark, &[key, value]);
                vm.check_room(out.len())?;
                out.push_str(if position == 0 { "" } else { ", " });
                vm.push_repr(out, key)?;
                out.push_str(": ");
                vm.push_repr(out, value)?;
                position = next;
            }
            Ok(())
        })?;
        out.push_str(if shown.is_some() { "}" } else { "...}" });
        Ok(())
    }

    /// `<__main__.Point object at 0x…>`
    pub fn default_repr(&self, value: Value) -> String {
        format!("<{} object at {:#x}>", self[self.class_of(value)].full_name(), value.address())
    }

    /// The text of a value that shows no other.
    fn flat_repr(&self, value: Value) -> String {
        match self.unwrapped(value) {
            Value::Unbound | Value::None => "None".to_owned(),
            Value::False => "False".to_owned(),
            Value::True => "True".to_owned(),
            Value::Ellipsis => "Ellipsis".to_owned(),
            Value::NotImplemented => "NotImplemented".to_owned(),
            Value::BigInt(id) => self[id].to_string(),
            Value::Float(x) => float_repr(x.get()),
            Value::Range(id) => match self[id] {
                Range { start, stop, step: 1 } => format!("range({start}, {stop})"),
                Range { start, stop, step } => format!("range({start}, {stop}, {step})"),
            },
            Value::Class(class) => format!("<class '{}'>", self[class].full_name()),
            Value::Module(module) => {
                let file = self.global(module, "__file__").and_then(|file| self.as_str(file));
                let origin =
                    file.map_or_else(|| "(built-in)".to_owned(), |file| format!("from '{file}'"));
                format!("<module '{}' {origin}>", self.module_name(module))
            }
            Value::Native(native) if native.binding == Binding::Method => {
                let kind =
                    if native.class() == ClassId::SLOT_WRAPPER { "slot wrapper" } else { "method" };
                let owner = self.owner_of(native).unwrap_or(ClassId::OBJECT);
                format!("<{kind} '{}' of '{}' objects>", native.name, self[owner].name)
            }
            Value::Native(native) | Value::Verb(native) => {
                format!("<built-in function {}>", native.name)
            }
            Value::Property(property) => format!("<attribute '{}'>", property.name),
            Value::Function(id) => {
                format!("<function {} at {:#x}>", self.code_of(id).qualified_name, value.address())
            }
            Value::Generator(id) => {
                let name = &self.code_of(self[id].function).qualified_name;
                format!("<generator object {name} at {:#x}>", value.address())
            }
            Value::Bound(id)
                if let Bound { function: Value::Native(native), receiver } = self[id] =>
            {
                let title = match native.class_once_bound() {
                    ClassId::METHOD_WRAPPER => format!("method-wrapper '{}'", native.name),
                    _ => format!("built-in method {}", native.name),
                };
                format!(
                    "<{title} of {} object at {:#x}>",
                    self.type_name(receiver),
                    receiver.address()
                )
            }
            _ => self.default_repr(value),
        }
    }
}
