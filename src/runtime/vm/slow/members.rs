//! The ops on attributes and methods, which fill their caches.

use crate::compile::{Reg, SiteId};
use crate::runtime::vm::call::takes_receiver;
use crate::runtime::vm::fast::{Found, Owner};
use crate::runtime::{Call, ClassId, Descriptor, Result, Value, Vm};

impl Vm {
    pub(super) fn get_attr_at(&mut self, dst: Reg, object: Value, site: SiteId) -> Result<()> {
        let name = self.site_name(site);
        if let Value::Instance(_) = object
            && let Some(found @ Found::Descriptor(property)) = self.locate(object, &name)
            && let Some(&Descriptor::Property { get: get @ Value::Function(_), .. }) =
                self.state(Value::Object(property))
        {
            self.remember_at(site, object, found);
            return self.call_into(dst, get, Call::new(&[object]));
        }
        let value = self.get_attr(object, &name)?;
        self.locate(object, &name).inspect(|&found| self.remember_at(site, object, found));
        self.set_register(dst, value);
        Ok(())
    }

    pub(super) fn set_attr_at(&mut self, object: Value, site: SiteId, value: Value) -> Result<()> {
        let name = self.site_name(site);
        self.set_attr(object, &name, value)?;
        let is_plain = self.lookup_override(self.class_of(object), "__setattr__").is_none();
        // A special attribute is also remembered by `lookup_override`.
        let is_assignable = |found: &Found| match found {
            Found::Shared(_) => matches!(object, Value::Class(_)) && !name.starts_with("__"),
            _ => true,
        };
        if is_plain && let Some(found) = self.locate(object, &name).filter(is_assignable) {
            self.remember_at(site, object, found);
        }
        Ok(())
    }

    /// The method and its receiver, or any other attribute and an unbound value.
    pub(super) fn load_method_at(&mut self, object: Value, site: SiteId) -> Result<[Value; 2]> {
        let name = self.site_name(site);
        if let Some(found @ Found::Method(method)) = self.locate(object, &name) {
            self.remember_at(site, object, found);
            return Ok([method, object]);
        }
        let attribute = self.get_attr(object, &name)?;
        self.locate(object, &name).inspect(|&found| self.remember_at(site, object, found));
        Ok([attribute, Value::Unbound])
    }

    /// The method that `super(class, receiver)` has, and its receiver, if it is an ordinary one.
    pub(super) fn inherited_method_at(
        &mut self,
        call: [Value; 3],
        site: SiteId,
    ) -> Option<[Value; 2]> {
        let [Value::Class(ClassId::SUPER), Value::Class(passed), receiver @ Value::Instance(_)] =
            call
        else {
            return None;
        };
        let method = self.lookup_after(self.class_of(receiver), passed, &self.site_name(site))?;
        if let Value::Function(method) = method {
            let found = Found::Inherited { passed: passed.0 as u32, method: method.into() };
            self.remember_at(site, receiver, found);
        }
        takes_receiver(method).then_some([method, receiver])
    }

    pub(super) fn import_at(&mut self, site: SiteId) -> Result {
        let path = self.site_name(site);
        let module = self.import_for_caller(&path)?;
        // The compiler imports these at each `case` of a `match`, and nothing ever replaces them.
        if path.starts_with('_') && self.native_module(module).is_some() {
            let overflow = &self.linked().overflows[site.0 as usize];
            let owner = Owner::objects_of(ClassId::MODULE);
            self.instruction().cache.remember(owner, Found::Module(module), overflow);
        }
        Ok(Value::Module(module))
    }

    pub(super) fn import_name_at(&mut self, module: Value, site: SiteId) -> Result {
        let name = self.site_name(site);
        let value = self.import_name(self.expect_module(module)?, &name)?;
        self.locate(module, &name).inspect(|&found| self.remember_at(site, module, found));
        Ok(value)
    }

    /// Where an attribute is, if that is the same for all the objects of the same [`Owner`].
    fn locate(&self, object: Value, name: &str) -> Option<Found> {
        if let Value::Module(module) = object {
            return self.existing_slot(module, name).map(|slot| Found::Variable(slot.0));
        }
        let class = self.class_of(object);
        let found = self.lookup(class, name);
        let comes_first = found.is_some_and(|found| self.is_data_descriptor(found));
        match (object, found) {
            (Value::Class(_), Some(Value::Property(_))) => None,
            (Value::Class(own), _) if !comes_first => self.locate_in_class(own, name),
            _ if !self.has_only_class_attributes(object) => None,
            (_, Some(Value::Object(property))) if comes_first => {
                let has_fallback = self.lookup_override(class, "__getattr__").is_some();
                (!has_fallback).then_some(Found::Descriptor(property))
            }
            _ if comes_first => None,
            _ if let Some(slot) = self[class].layout.get_index_of(name) => {
                Some(Found::Field(slot as u32))
            }
            (_, Some(method)) if takes_receiver(method) => Some(Found::Method(method)),
            _ => self.locate_in_class(class, name),
        }
    }

    fn locate_in_class(&self, class: ClassId, name: &str) -> Option<Found> {
        match self.lookup(class, name)? {
            found @ Value::Object(wrapper) => match self.state(found)? {
                Descriptor::Property { .. } => None,
                _ => Some(Found::Descriptor(wrapper)),
            },
            _ => self.shared_attribute(class, name).map(Found::Shared),
        }
    }

    fn remember_at(&mut self, site: SiteId, object: Value, found: Found) {
        let overflow = &self.linked().overflows[site.0 as usize];
        self.instruction().cache.remember(Owner::of(self, object), found, overflow);
        let class = if let Value::Class(class) = object { class } else { self.class_of(object) };
        let code = self.frame().linked;
        self[class].dependents.insert(code.0);
    }
}
