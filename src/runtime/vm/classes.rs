//! Creating classes and changing them.

use smallvec::{SmallVec, smallvec};

use super::{ModuleId, Vm};
use crate::compile::CodeKind;
use crate::runtime::{
    Class, ClassId, Descriptor, Error, Lineage, Name, NativeClass, Result, Value,
};

const CONTAINER_METHODS: [&str; 4] = ["__getitem__", "__setitem__", "__contains__", "__iter__"];

impl Vm {
    pub(super) fn attach_core_methods(&mut self) {
        let packages = self.registry.packages();
        for native in
            packages.flat_map(|package| package.classes.iter().chain(package.unnamed_classes))
        {
            if let Lineage::Is(class) = native.lineage {
                self[class].native = Some(native);
            }
        }
    }

    /// The class that a declaration stands for in this machine.
    pub fn class(&mut self, native: &'static NativeClass) -> ClassId {
        if let Some(class) = self.known_class(native) {
            return class;
        }
        let base = match native.lineage {
            Lineage::Is(class) => return class,
            Lineage::Extends(base) => base,
        };
        let class = self.add_class(Class {
            name: match native.is_named_in_full {
                true => format!("{}.{}", native.module, native.name).into(),
                false => native.name.into(),
            },
            qualified_name: native.is_named_in_full.then(|| native.name.into()),
            module: native.module.into(),
            base: Some(base),
            bases: smallvec![base],
            mro: self[base].mro.clone(),
            native: Some(native),
            is_builtin: true,
            ..Class::default()
        });
        self.heap.native_classes.insert(std::ptr::from_ref(native).addr(), class);
        class
    }

    /// A class as a `class` statement makes it, still to be [announced](Self::announce_class).
    pub fn new_class(
        &mut self,
        name: &str,
        bases: &[ClassId],
        module: ModuleId,
        attributes: Vec<(Name, Value)>,
    ) -> Result<ClassId> {
        let bases = if bases.is_empty() { &[ClassId::OBJECT] } else { bases };
        let mut class = Class {
            name: name.to_owned().into(),
            module: self.module_name(module).to_string().into(),
            base: Some(self.leading_base(bases)?),
            bases: bases.into(),
            metaclass: bases.iter().find_map(|&base| self[base].metaclass),
            mro: self.linearised(bases)?,
            attributes: attributes.into_iter().collect(),
            ..Class::default()
        };
        if let Some(name) = ["__del__", "__getattribute__"]
            .iter()
            .find(|&&name| class.attributes.contains_key(name))
        {
            return Err(Error::unsupported(&format!("la méthode spéciale {name}")));
        }
        self.take_names(&mut class)?;
        class.slots = self.declared_slots(&class)?;
        class.attributes.entry("__doc__".into()).or_insert(Value::None);
        if class.attributes.contains_key("__eq__") {
            class.attributes.entry("__hash__".into()).or_insert(Value::None);
        }
        for name in ["__init_subclass__", "__class_getitem__"] {
            if let Some(hook @ &mut Value::Function(_)) = class.attributes.get_mut(name) {
                *hook = self.new_object_of(ClassId::CLASS_METHOD, Descriptor::ClassMethod(*hook));
            }
        }
        Ok(self.add_class(class))
    }

    /// `__qualname__` and `__module__` are kept apart from the attributes.
    fn take_names(&self, class: &mut Class) -> Result<()> {
        if let Some(name) = class.attributes.shift_remove("__qualname__") {
            let refusal =
                || format!("type __qualname__ must be a str, not {}", self.type_name(name));
            class.qualified_name =
                Some(self.as_str(name).ok_or_else(|| Error::type_error(refusal()))?.into());
        }
        let module = class.attributes.shift_remove("__module__");
        if let Some(module) = module.and_then(|module| self.as_str(module)) {
            class.module = module.to_owned().into();
        }
        Ok(())
    }

    fn declared_slots(&mut self, class: &Class) -> Result<Option<Box<[Name]>>> {
        let Some(&declared) = class.attributes.get("__slots__") else { return Ok(None) };
        let slots =
            if self.as_str(declared).is_some() { vec![declared] } else { self.collect(declared)? };
        let name_of = |slot| {
            let slot = self.as_str(slot).ok_or_else(|| {
                Error::type_error(format!(
                    "__slots__ items must be strings, not '{}'",
                    self.type_name(slot)
                ))
            })?;
            let is_private = slot.starts_with("__") && !slot.ends_with("__");
            let name = match class.name.trim_start_matches('_') {
                owner if is_private && !owner.is_empty() => format!("_{owner}{slot}"),
                _ => slot.to_owned(),
            };
            if class.attributes.contains_key(&*name) {
                return Err(Error::value(format!(
                    "'{name}' in __slots__ conflicts with class variable"
                )));
            }
            Ok(Name::from(name))
        };
        slots.into_iter().map(name_of).collect::<Result<_>>().map(Some)
    }

    /// Tells its attributes their names, its metaclass that it exists, then its bases that they have an heir.
    pub fn announce_class(&mut self, class: ClassId) -> Result<()> {
        let objects = self[class]
            .attributes()
            .filter(|(_, value)| matches!(value, Value::Instance(_) | Value::Object(_)));
        let objects: Vec<_> = objects.map(|(name, object)| (Name::clone(name), object)).collect();
        objects.iter().for_each(|&(_, object)| _ = self.pin(object));
        for (name, object) in objects {
            let name = self.new_str(&name);
            self.call_special(object, "__set_name__", &[Value::Class(class), name])?;
        }
        self.call_special(Value::Class(class), "__init__", &[])?;
        // The second hook does the work of `ABCMeta`, whatever the first one is.
        let hooks =
            [self.lookup_after(class, class, "__init_subclass__"), self.lookup(class, "_abc_impl")];
        hooks
            .into_iter()
            .flatten()
            .try_for_each(|hook| self.call_class_hook(hook, class, &[]).map(drop))
    }

    /// Its `mro` does not start with itself yet.
    fn add_class(&mut self, mut class: Class) -> ClassId {
        let id = ClassId(self.heap.classes.len());
        class.mro.insert(0, id);
        self.heap.charge(size_of::<Class>() + size_of_val(&*class.mro));
        class.bases.iter().for_each(|&base| self[base].subclasses.push(id));
        self.heap.classes.push(class);
        self.heap.has_changed_tables = true;
        self.refresh_shortcuts(id);
        id
    }

    fn refresh_shortcuts(&mut self, class: ClassId) {
        let has = |name| self.lookup_override(class, name).is_some();
        let is_plain = self.builtin_base(class) == ClassId::OBJECT;
        let plain_identity = is_plain && !has("__eq__") && !has("__ne__") && !has("__hash__");
        let plain_truth = is_plain && !has("__bool__") && !has("__len__");
        let plain_init = match self.lookup_override(class, "__init__") {
            Some(Value::Function(init))
                if is_plain
                    && !has("__new__")
                    && self[class].metaclass.is_none()
                    && self.abstract_methods(class).is_none() =>
            {
                Some(init).filter(|&init| self.code_of(init).kind != CodeKind::Generator)
            }
            _ => None,
        };
        let mut own = self.ancestry(class).flat_map(|class| self[class].attributes.keys());
        let plain_container =
            matches!(self.builtin_base(class), ClassId::DICT | ClassId::TUPLE | ClassId::LIST)
                && !own.any(|name| CONTAINER_METHODS.contains(&&**name));
        drop(own);
        let class = &mut self[class];
        class.plain_exception = false;
        class.plain_container = plain_container;
        (class.plain_identity, class.plain_truth) = (plain_identity, plain_truth);
        class.plain_init = plain_init;
    }

    /// Sets or, with [`Value::Unbound`], deletes an attribute of a class. Returns the old value.
    pub(in crate::runtime) fn set_class_attribute(
        &mut self,
        class: ClassId,
        name: &str,
        value: Value,
    ) -> Result<Option<Value>> {
        if self[class].is_builtin {
            let class = &self[class].name;
            let message = format!("cannot set '{name}' attribute of immutable type '{class}'");
            return Err(Error::type_error(message));
        }
        let attributes = &mut self[class].attributes;
        let old = match (value, attributes.get_mut(name)) {
            (Value::Unbound, _) => attributes.shift_remove(name),
            (_, Some(place)) => Some(std::mem::replace(place, value)),
            (_, None) => attributes.insert(name.into(), value),
        };
        self.overrides.forget(name);
        let family = self.family(class);
        self.charge_work(256 * family.len());
        for &member in &family {
            self[member].resolved.get_mut().remove(name);
        }
        // A counter kept in the class changes often, and no cache depends on it.
        let is_data = |value: Value| {
            !(value.is_unbound()
                || self.is_callable(value)
                || self.is_data_descriptor(value)
                || matches!(value, Value::Object(_)))
        };
        if !(old.is_some_and(is_data) && is_data(value)) || name == "__abstractmethods__" {
            for member in family {
                self.refresh_shortcuts(member);
                self.forget_sites(member);
            }
        }
        Ok(old)
    }

    /// A class and all those that inherit from it.
    fn family(&self, class: ClassId) -> SmallVec<[ClassId; 4]> {
        let (mut family, mut seen) = (SmallVec::<[ClassId; 4]>::from_slice(&[class]), 0);
        while let Some(&member) = family.get(seen) {
            for &heir in &self[member].subclasses {
                if self[heir].bases.len() == 1 || !family.contains(&heir) {
                    family.push(heir);
                }
            }
            seen += 1;
        }
        family
    }

    /// Empties the caches that depend on a class.
    pub(in crate::runtime) fn forget_sites(&mut self, class: ClassId) {
        for dependent in std::mem::take(&mut self[class].dependents) {
            // It may have been freed, or replaced by code that has nothing to forget.
            if let Some(code) = self.codes.as_slice().get(dependent) {
                code.forget(class);
                self.heap.spend(code.ops.len());
            }
        }
    }

    /// The nearest built-in class among `class` and its bases.
    pub fn builtin_base(&self, class: ClassId) -> ClassId {
        self.ancestry(class).find(|&class| self[class].is_builtin).unwrap_or(ClassId::OBJECT)
    }
}
