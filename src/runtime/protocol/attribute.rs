//! `object.name`: reading, assigning and deleting.

use crate::runtime::heap::Shared;
use crate::runtime::{
    Call, ClassId, Complaint, Descriptor, Dict, Error, Heap, Id, Instance, Name, Owner, Result,
    Super, Value, Vm,
};

impl Heap {
    /// Whether a class attribute comes before the instance's own.
    pub(in crate::runtime) fn is_data_descriptor(&self, found: Value) -> bool {
        match found {
            Value::Property(property) => property.set.is_some(),
            Value::Instance(id) => ["__set__", "__delete__"]
                .into_iter()
                .any(|name| self.lookup_override(self[id].class, name).is_some()),
            _ => matches!(self.state(found), Some(Descriptor::Property { .. })),
        }
    }

    /// Whether instances take any attribute: they do unless each of their classes has `__slots__`.
    pub fn has_dict(&self, class: ClassId) -> bool {
        self.ancestry(class).any(|class| match &self[class].slots {
            Some(slots) => slots.iter().any(|slot| &**slot == "__dict__"),
            None => !self[class].is_builtin || class == ClassId::BASE_EXCEPTION,
        })
    }

    fn slots_allow(&self, class: ClassId, name: &str) -> bool {
        self.has_dict(class) || self.slot_names(class).any(|slot| &**slot == name)
    }

    pub fn slot_names(&self, class: ClassId) -> impl Iterator<Item = &Name> {
        self.ancestry(class).flat_map(|class| self[class].slots.iter().flatten())
    }

    /// A class attribute as `object` has it, if reading it binds nothing and runs nothing.
    #[inline]
    pub(in crate::runtime) fn plain_shared(&self, shared: Shared, object: Value) -> Option<Value> {
        let value = self.shared_value(shared)?;
        let is_plain = match value {
            Value::Function(_) => matches!(object, Value::Class(_)),
            Value::Instance(id) => self.lookup_override(self[id].class, "__get__").is_none(),
            Value::Native(_) | Value::Property(_) | Value::Object(_) => false,
            _ => true,
        };
        is_plain.then_some(value)
    }

    /// Whether an attribute of `object` is in its class, or else in its slots.
    pub(in crate::runtime) fn has_only_class_attributes(&self, object: Value) -> bool {
        !matches!(object, Value::Class(_) | Value::Module(_) | Value::Function(_) | Value::Bound(_))
            && self.state::<Super>(object).is_none()
    }
}

impl Vm {
    pub fn get_attr(&mut self, object: Value, name: &str) -> Result {
        let found = match self.builtin_attr(object, name) {
            Ok(Some(value)) => return Ok(self.pin(value)),
            Err(error) if !self.is_raised(&error, ClassId::ATTRIBUTE_ERROR) => return Err(error),
            missing => missing,
        };
        match self.lookup_override(self.class_of(object), "__getattr__") {
            Some(hook) => {
                let name = self.new_str(name);
                self.call_found(hook, object, Call::new(&[name]))
            }
            None => Err(found.err().unwrap_or_else(|| self.no_attribute(object, name))),
        }
    }

    /// `getattr(object, name, None)`
    pub fn find_attr(&mut self, object: Value, name: &str) -> Result<Option<Value>> {
        let value = self.get_attr(object, name);
        self.unless_raised(value, ClassId::ATTRIBUTE_ERROR)
    }

    /// `object.__getattribute__`
    pub fn builtin_attr(&mut self, object: Value, name: &str) -> Result<Option<Value>> {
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
            Value::Bound(id)
                if found.is_none() || matches!(name, "__doc__" | "__module__" | "__dict__") =>
            {
                self.nested(|vm| vm.builtin_attr(vm[id].function, name))?
            }
            _ if let Some(&above) = self.state::<Super>(object)
                && name != "__class__" =>
            {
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
        let (object, heir) = match receiver {
            Value::Class(own) if self.is_subclass(own, class) => (None, own),
            _ => (Some(receiver), self.class_of(receiver)),
        };
        self.lookup_after(heir, class, name).map(|found| self.bind(found, object, heir)).transpose()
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
            return self.set_through(descriptor, object, value);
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

    /// Sets or, with [`Value::Unbound`], deletes what a data descriptor stands for.
    pub fn set_through(&mut self, descriptor: Value, object: Value, value: Value) -> Result<()> {
        match (descriptor, self.state::<Descriptor>(descriptor).copied(), value.bound()) {
            (Value::Property(property), _, Some(value)) if let Some(set) = property.set => {
                set(self, object, value)
            }
            (Value::Property(property), ..) => {
                Err(Error::type_error(format!("{} may not be deleted", property.name)))
            }
            (Value::Object(_), Some(Descriptor::Property { set, delete, .. }), value) => {
                match value {
                    Some(value) if !set.is_none() => self.call(set, &[object, value]).map(drop),
                    None if !delete.is_none() => self.call(delete, &[object]).map(drop),
                    Some(_) => Err(self.lacks_role(descriptor, object, "setter")?),
                    None => Err(self.lacks_role(descriptor, object, "deleter")?),
                }
            }
            (_, _, Some(value)) => {
                self.call_method(descriptor, "__set__", &[object, value]).map(drop)
            }
            (_, _, None) => self.call_method(descriptor, "__delete__", &[object]).map(drop),
        }
    }

    #[cold]
    pub(in crate::runtime) fn lacks_role(
        &mut self,
        property: Value,
        object: Value,
        role: &str,
    ) -> Result<Error> {
        let name = match self.find_attr(property, "__name__")? {
            Some(name) => self.repr(name)? + " ",
            None => String::new(),
        };
        let class = self[self.class_of(object)].qualified_name();
        Ok(Error::attribute(format!("property {name}of '{class}' object has no {role}")))
    }

    /// Sets or, with [`Value::Unbound`], deletes an instance's own attribute. Returns the old value.
    pub fn set_field(&mut self, instance: Id<Instance>, name: &str, value: Value) -> Option<Value> {
        let class = self[instance].class;
        let slot = self[class].layout.get_index_of(name).unwrap_or_else(|| {
            if self.lookup(class, name).is_some() {
                // From now on an instance may hide this method.
                self.forget_sites(class);
            }
            self[class].layout.insert_full(name.into()).0
        });
        self.heap.replace_slot(instance, slot, value).bound()
    }
}
