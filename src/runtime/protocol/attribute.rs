//! `object.name`: reading, assigning and deleting.

use crate::runtime::{
    Call, ClassId, Complaint, Descriptor, Dict, Error, Heap, Id, Instance, Owner, Result, Super,
    Value, Vm,
};

impl Heap {
    /// Whether a class attribute comes before the instance's own.
    pub(in crate::runtime) fn is_data_descriptor(&self, found: Value) -> bool {
        match found {
            Value::Property(property) => property.set.is_some(),
            Value::Instance(id) => self.lookup_override(self[id].class, "__set__").is_some(),
            _ => matches!(self.state(found), Some(Descriptor::Property { .. })),
        }
    }

    /// `__slots__` restricts an instance's attributes only if every one of its classes has it.
    fn slots_allow(&self, class: ClassId, name: &str) -> bool {
        let mut own_classes =
            self.ancestry(class).take_while(|&class| !self[class].is_builtin).peekable();
        own_classes.peek().is_none() && class != ClassId::OBJECT
            || own_classes.any(|class| match self[class].attributes.get("__slots__") {
                Some(&slots) => {
                    // A private name is mangled in the code, and not in `__slots__`.
                    let matches = |slot: &str| {
                        slot == name || (slot.starts_with("__") && name.ends_with(slot))
                    };
                    self.items(slots)
                        .unwrap_or(&[slots])
                        .iter()
                        .any(|&slot| self.as_str(slot).is_none_or(matches))
                }
                None => true,
            })
    }

    /// Whether an attribute of `object` is in its class, or else in its slots.
    pub(in crate::runtime) fn has_only_class_attributes(&self, object: Value) -> bool {
        !matches!(object, Value::Class(_) | Value::Module(_) | Value::Function(_) | Value::Bound(_))
            && self.state::<Super>(object).is_none()
    }
}

impl Vm {
    pub fn get_attr(&mut self, object: Value, name: &str) -> Result {
        if let Some(value) = self.builtin_attr(object, name)? {
            return Ok(self.pin(value));
        }
        if let Some(hook) = self.lookup_override(self.class_of(object), "__getattr__") {
            let name = self.new_str(name);
            return self.call_found(hook, object, Call::new(&[name]));
        }
        Err(self.no_attribute(object, name))
    }

    /// `getattr(object, name, None)`
    pub fn find_attr(&mut self, object: Value, name: &str) -> Result<Option<Value>> {
        let value = self.get_attr(object, name);
        self.unless_raised(value, ClassId::ATTRIBUTE_ERROR)
    }

    fn builtin_attr(&mut self, object: Value, name: &str) -> Result<Option<Value>> {
        let class = self.class_of(object);
        let found = self.lookup(class, name);
        let own = match object {
            Value::Instance(_) if found.is_some_and(|found| self.is_data_descriptor(found)) => None,
            Value::Instance(id) => self.field(id, name),
            Value::Module(module) => self.module_member(module, name)?,
            Value::Class(_) if matches!(found, Some(Value::Property(_))) => None,
            Value::Class(own) => {
                self.lookup(own, name).map(|found| self.bind(found, None, own)).transpose()?
            }
            Value::Function(id) if let Some(attributes) = self[id].attributes => {
                let key = self.new_str(name);
                self.dict_get(attributes, key)?
            }
            Value::Bound(id) if found.is_none() => {
                self.nested(|vm| vm.builtin_attr(vm[id].function, name))?
            }
            _ if let Some(&above) = self.state::<Super>(object) => {
                return self.inherited_attr(above, name);
            }
            _ => None,
        };
        match (own, found) {
            (None, Some(found)) => self.bind(found, Some(object), class).map(Some),
            _ => Ok(own),
        }
    }

    fn inherited_attr(
        &mut self,
        Super { class, receiver }: Super,
        name: &str,
    ) -> Result<Option<Value>> {
        let Some(found) = self[class].base.and_then(|base| self.lookup(base, name)) else {
            return Ok(None);
        };
        match receiver {
            Value::Class(own) => self.bind(found, None, own),
            _ => self.bind(found, Some(receiver), self.class_of(receiver)),
        }
        .map(Some)
    }

    #[cold]
    pub fn no_attribute(&self, object: Value, name: &str) -> Error {
        let owner = match object {
            Value::Module(module) => Owner::Module(module),
            Value::Class(class) => Owner::Class(class),
            _ => Owner::ObjectOf(self.class_of(object)),
        };
        self.blame_absence(object, name, Complaint::NoAttribute { owner, name: name.into() }.into())
    }

    /// Says so if the missing name is one that Python has.
    pub(in crate::runtime) fn blame_absence(
        &self,
        object: Value,
        name: &str,
        error: Error,
    ) -> Error {
        let in_class = |class| {
            let mut natives = self.ancestry(class).filter_map(|class| self[class].native);
            natives.find(|native| native.absent.contains(&name)).map(|native| native.name)
        };
        let owner = match object {
            Value::Module(module) => self
                .native_module(module)
                .filter(|native| native.absent.contains(&name))
                .map(|native| native.name),
            Value::Class(class) => in_class(class).or_else(|| in_class(ClassId::TYPE)),
            _ => in_class(self.class_of(object)),
        };
        match owner {
            Some(owner) => {
                error.not_their_fault().with_hint(format!("pupitre n'a pas {owner}.{name}."))
            }
            None => error,
        }
    }

    pub fn set_attr(&mut self, object: Value, name: &str, value: Value) -> Result<()> {
        self.assign_attr(object, name, "__setattr__", value)
    }

    pub fn delete_attr(&mut self, object: Value, name: &str) -> Result<()> {
        self.assign_attr(object, name, "__delattr__", Value::Unbound)
    }

    fn assign_attr(
        &mut self,
        object: Value,
        name: &str,
        hook: &'static str,
        value: Value,
    ) -> Result<()> {
        let Some(hook) = self.lookup_override(self.class_of(object), hook) else {
            return self.builtin_set_attr(object, name, value);
        };
        let args = [self.new_str(name), value];
        self.call_found(hook, object, Call::new(&args[..if value.is_unbound() { 1 } else { 2 }]))
            .map(drop)
    }

    /// `object.__setattr__`; or `object.__delattr__` if `value` is unbound.
    pub fn builtin_set_attr(&mut self, object: Value, name: &str, value: Value) -> Result<()> {
        let found = self.lookup(self.class_of(object), name);
        if let Some(descriptor) = found.filter(|&found| self.is_data_descriptor(found)) {
            return self.set_through(descriptor, object, name, value);
        }
        let old = match object {
            Value::Instance(instance) if self.slots_allow(self[instance].class, name) => {
                self.set_field(instance, name, value)
            }
            Value::Class(class) => self.set_class_attribute(class, name, value)?,
            Value::Module(module) => {
                let old = self.global(module, name);
                self.set_global(module, name, value);
                old
            }
            Value::Function(function) => {
                let attributes =
                    self[function].attributes.unwrap_or_else(|| self.new_dict(Dict::default()));
                self[function].attributes = Some(attributes);
                let key = self.new_str(name);
                match value {
                    Value::Unbound => self.dict_remove(attributes, key)?,
                    _ => self.dict_set(attributes, key, value).map(|()| None)?,
                }
            }
            _ => {
                let (class, kind) = (self.class_of(object), self.type_name(object));
                return Err(match found {
                    Some(_) => {
                        Error::attribute(format!("'{kind}' object attribute '{name}' is read-only"))
                    }
                    None => Complaint::NoRoomForAttribute { class, name: name.into() }.into(),
                });
            }
        };
        if value.is_unbound() && old.is_none() {
            Err(self.no_attribute(object, name))
        } else {
            Ok(())
        }
    }

    fn set_through(
        &mut self,
        descriptor: Value,
        object: Value,
        name: &str,
        value: Value,
    ) -> Result<()> {
        let lacking = |vm: &Self| {
            let role = if value.is_unbound() { "deleter" } else { "setter" };
            Error::attribute(format!(
                "property '{name}' of '{}' object has no {role}",
                vm.type_name(object)
            ))
        };
        match (descriptor, self.state::<Descriptor>(descriptor).copied(), value.bound()) {
            (Value::Property(property), _, Some(value)) if let Some(set) = property.set => {
                set(self, object, value)
            }
            (_, Some(Descriptor::Property { set, .. }), Some(value)) if !set.is_none() => {
                self.call(set, &[object, value]).map(drop)
            }
            (_, Some(Descriptor::Property { delete, .. }), None) if !delete.is_none() => {
                self.call(delete, &[object]).map(drop)
            }
            (Value::Instance(_), None, Some(value)) => {
                self.call_method(descriptor, "__set__", &[object, value]).map(drop)
            }
            (Value::Instance(_), None, None) => {
                self.call_method(descriptor, "__delete__", &[object]).map(drop)
            }
            _ => Err(lacking(self)),
        }
    }

    /// Sets or, with [`Value::Unbound`], deletes an instance's own attribute. Returns the old value.
    pub fn set_field(&mut self, instance: Id<Instance>, name: &str, value: Value) -> Option<Value> {
        let class = self[instance].class;
        let slot = self[class].layout.get_index_of(name).unwrap_or_else(|| {
            if self.lookup(class, name).is_some() {
                // From now on an instance may hide this method.
                self.forget_sites();
            }
            self[class].layout.insert_full(name.into()).0
        });
        self.heap.replace_slot(instance, slot, value).bound()
    }
}
