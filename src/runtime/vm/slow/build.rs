//! The ops that build a value out of several, or take one apart.

use crate::compile::{Conversion, Reg};
use crate::runtime::{
    Caller, ClassId, Complaint, Dict, Error, Result, Value, Vm, escape_non_ascii,
};

impl Vm {
    pub(super) fn join_registers(&mut self, first: Reg, count: u16) -> Result {
        let parts = self.copy_registers(first, count);
        let size = parts.iter().filter_map(|&part| self.as_str(part)).map(str::len).sum();
        self.check_room(size)?;
        let mut text = String::with_capacity(size);
        text.extend(parts.iter().filter_map(|&part| self.as_str(part)));
        Ok(self.new_string(text))
    }

    pub(super) fn format_field(
        &mut self,
        dst: Reg,
        value: Value,
        conversion: Option<Conversion>,
        spec: Option<Value>,
    ) -> Result {
        let is_shown_by_str = |vm: &Self| {
            matches!(value, Value::Instance(_))
                && vm.lookup_override(vm.class_of(value), "__format__").is_none()
        };
        let text = match conversion {
            None if spec.is_none() && is_shown_by_str(self) => {
                return self.str_for(Caller::Op(dst), value);
            }
            Some(Conversion::Str) if spec.is_none() => return self.str_for(Caller::Op(dst), value),
            Some(Conversion::Repr) if spec.is_none() => {
                return self.repr_for(Caller::Op(dst), value);
            }
            None => return self.format(value, spec),
            Some(Conversion::Str) => self.text_of(value)?,
            Some(Conversion::Repr) => self.repr(value)?,
            Some(Conversion::Ascii) => escape_non_ascii(&self.repr(value)?),
        };
        let text = self.new_string(text);
        self.format(text, spec)
    }

    pub(super) fn spread_into(&mut self, collection: Value, items: Value) -> Result<()> {
        match collection {
            Value::Set(set) => self.set_update(set, items),
            Value::Dict(dict) => {
                if self.dict_merge(dict, items)? {
                    return Ok(());
                }
                Err(Error::type_error(format!(
                    "'{}' object is not a mapping",
                    self.type_name(items)
                )))
            }
            _ if !self.is_iterable(items) => Err(Error::type_error(format!(
                "Value after * must be an iterable, not {}",
                self.type_name(items)
            ))),
            _ => self.extend(self.expect_list(collection)?, items),
        }
    }

    pub(super) fn merge_keywords(
        &mut self,
        keywords: Value,
        mapping: Value,
        callee: Value,
    ) -> Result<()> {
        let (keywords, added) = (self.expect_dict(keywords)?, self.new_dict(Dict::default()));
        let misuse = |vm: &Self, what: String| {
            Error::type_error(format!("{}() {what}", vm.callee_name(callee)))
        };
        if !self.dict_merge(added, mapping)? {
            let given = self.type_name(mapping);
            return Err(misuse(self, format!("argument after ** must be a mapping, not {given}")));
        }
        for (key, value) in self[added].iter().collect::<Vec<_>>() {
            if self.dict_get(keywords, key)?.is_some() {
                let key = self.repr(key)?;
                return Err(misuse(
                    self,
                    format!("got multiple values for keyword argument {key}"),
                ));
            }
            self.dict_set(keywords, key, value)?;
        }
        Ok(())
    }

    fn callee_name(&self, callee: Value) -> String {
        match callee {
            Value::Function(function) => {
                let module = self.module_name(self.module_of(function));
                format!("{module}.{}", self.code_of(function).qualified_name)
            }
            Value::Native(native) | Value::Verb(native) => native.name.to_owned(),
            Value::Class(class) => self[class].full_name(),
            _ => self.type_name(callee).to_owned(),
        }
    }

    /// Exactly `count` items, as in `a, b = iterable`.
    pub fn unpack(&mut self, iterable: Value, count: usize) -> Result<Vec<Value>> {
        self.check_unpackable(iterable)?;
        let (mut cursor, mut items) = (self.cursor(iterable)?, Vec::with_capacity(count));
        while let Some(item) = self.advance(&mut cursor)? {
            if items.len() == count {
                return Err(Complaint::TooManyValues { expected: count }.into());
            }
            items.push(item);
        }
        if items.len() < count {
            let (expected, got) = (count, items.len());
            return Err(Complaint::TooFewValues { expected, got, is_starred: false }.into());
        }
        Ok(items)
    }

    pub(super) fn unpack_starred(
        &mut self,
        iterable: Value,
        before: usize,
        after: usize,
    ) -> Result<Vec<Value>> {
        self.check_unpackable(iterable)?;
        let mut items = self.collect(iterable)?;
        let (least, got) = (before + after, items.len());
        if got < least {
            return Err(Complaint::TooFewValues { expected: least, got, is_starred: true }.into());
        }
        let starred = self.new_list(items.drain(before..got - after).collect());
        items.insert(before, starred);
        Ok(items)
    }

    fn check_unpackable(&self, value: Value) -> Result<()> {
        if self.is_iterable(value) {
            Ok(())
        } else {
            Err(Complaint::NotUnpackable(self.class_of(value)).into())
        }
    }

    pub(super) fn make_function(&mut self, child: u32, defaults: Reg) -> Value {
        let linked = self.linked().children[child as usize];
        let code = &self.codes[linked].code;
        let registers = &self.stack[self.frame().base as usize..];
        let defaults =
            registers[defaults.index()..][..code.signature.defaults.len()].iter().copied();
        let captured = code.captures.iter().map(|cell| registers[cell.index()]);
        Value::Function(self.heap.add_function((linked, code), defaults, captured))
    }

    /// `bases` is a tuple.
    pub(super) fn make_class(&mut self, namespace: Value, bases: Value) -> Result {
        let bases = self.collect(bases)?.into_iter().map(|base| self.class_behind(base));
        let bases = bases.collect::<Result<Vec<_>>>()?;
        let (code, module) = (std::rc::Rc::clone(&self.linked().code), self.linked().module);
        let mut attributes = vec![
            ("__qualname__".into(), self.new_str(&code.qualified_name)),
            ("__firstlineno__".into(), code.source.line(code.span).number.into()),
        ];
        attributes.extend(code.doc.as_ref().map(|doc| ("__doc__".into(), self.new_str(doc))));
        attributes.extend(self.keywords(self[self.expect_dict(namespace)?].iter())?);
        let assigned = code.attributes_of_self().iter().map(|name| self.new_str(name)).collect();
        attributes.push(("__static_attributes__".into(), self.new_tuple_from(assigned)));
        self.new_class(&code.name, &bases, module, attributes).map(Value::Class)
    }

    pub(super) fn prepare_class(&mut self, bases: Value) -> Result {
        let metaclass_of =
            |base: &Value| if let Value::Class(base) = *base { self[base].metaclass } else { None };
        match self.items(bases).unwrap_or_default().iter().find_map(metaclass_of) {
            Some(metaclass) => {
                let name = self.new_string(self.linked().code.name.to_string());
                self.call_method(Value::Class(metaclass), "__prepare__", &[name, bases])
            }
            None => Ok(Value::Dict(self.new_dict(Default::default()))),
        }
    }

    /// A base may be written `list[int]`.
    pub(super) fn class_behind(&mut self, base: Value) -> Result<ClassId> {
        match base {
            Value::Class(base) => Ok(base),
            _ if let Some(Value::Class(origin)) = self.find_attr(base, "__origin__")? => Ok(origin),
            _ => Err(Error::type_error(format!(
                "bases must be types, not '{}'",
                self.type_name(base)
            ))),
        }
    }
}
