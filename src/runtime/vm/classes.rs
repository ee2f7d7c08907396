//! Creating classes, changing them, and building their instances.

use smallvec::SmallVec;

use super::{ModuleId, Vm};
use crate::compile::CodeKind;
use crate::runtime::{
    Call, Class, ClassId, Complaint, Error, Exception, Id, Instance, Lineage, Name, Native,
    NativeClass, Result, Value,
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
        if let Some(&(_, class)) = self.native_classes.iter().find(|(known, _)| *known == native) {
            return class;
        }
        let base = match native.lineage {
            Lineage::Is(class) => return class,
            Lineage::Extends(base) => base,
        };
        let class = self.add_class(Class {
            name: native.name.into(),
            module: native.module.into(),
            base: Some(base),
            native: Some(native),
            is_builtin: true,
            ..Class::default()
        });
        self.native_classes.push((native, class));
        class
    }

    /// A class as a `class` statement makes it.
    pub fn new_class(
        &mut self,
        name: &str,
        base: ClassId,
        module: ModuleId,
        attributes: Vec<(Name, Value)>,
    ) -> Result<ClassId> {
        if base != ClassId::OBJECT && !self.can_be_extended(base) {
            let name = &self[base].name;
            return Err(match base {
                ClassId::TYPE => Error::unsupported("les métaclasses"),
                _ => Error::type_error(format!("type '{name}' is not an acceptable base type")),
            });
        }
        let mut class = Class {
            name: name.to_owned().into(),
            module: self.module_name(module).to_string().into(),
            base: Some(base),
            attributes: attributes.into_iter().collect(),
            ..Class::default()
        };
        if let Some(name) = ["__del__", "__getattribute__"]
            .iter()
            .find(|&&name| class.attributes.contains_key(name))
        {
            return Err(Error::unsupported(&format!("la méthode spéciale {name}")));
        }
        if class.attributes.contains_key("__eq__") {
            class.attributes.entry("__hash__".into()).or_insert(Value::None);
        }
        class.attributes.entry("__doc__".into()).or_insert(Value::None);
        Ok(self.add_class(class))
    }

    fn can_be_extended(&self, base: ClassId) -> bool {
        use ClassId as C;
        let is_final = [C::TYPE, C::NONE, C::BOOL, C::RANGE, C::SLICE, C::FUNCTION, C::GENERATOR];
        !is_final.contains(&base)
    }

    fn add_class(&mut self, class: Class) -> ClassId {
        let id = ClassId(self.heap.classes.len());
        self.heap.charge(size_of::<Class>());
        if let Some(base) = class.base {
            self[base].subclasses.push(id);
        }
        self.heap.classes.push(class);
        self.refresh_shortcuts(id);
        id
    }

    fn refresh_shortcuts(&mut self, class: ClassId) {
        let has = |name| self.lookup_override(class, name).is_some();
        let is_plain = self.builtin_base(class) == ClassId::OBJECT;
        let plain_identity = is_plain && !has("__eq__") && !has("__ne__") && !has("__hash__");
        let plain_truth = is_plain && !has("__bool__") && !has("__len__");
        let plain_init = match self.lookup_override(class, "__init__") {
            Some(Value::Function(init)) if is_plain && !has("__new__") => {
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
        for &member in &family {
            self[member].resolved.get_mut().remove(name);
        }
        // A counter kept in the class changes often, and no cache depends on it.
        let is_data = |value: Value| {
            !value.is_unbound() && !self.is_callable(value) && !matches!(value, Value::Object(_))
        };
        if !(old.is_some_and(is_data) && is_data(value)) {
            family.into_iter().for_each(|member| self.refresh_shortcuts(member));
            self.forget_sites();
        }
        Ok(old)
    }

    /// A class and all those that inherit from it.
    fn family(&self, class: ClassId) -> SmallVec<[ClassId; 4]> {
        let (mut family, mut seen) = (SmallVec::<[ClassId; 4]>::from_slice(&[class]), 0);
        while let Some(&member) = family.get(seen) {
            family.extend_from_slice(&self[member].subclasses);
            seen += 1;
        }
        family
    }

    pub(in crate::runtime) fn forget_sites(&self) {
        self.codes
            .iter()
            .flat_map(|code| &code.ops)
            .for_each(|instruction| instruction.cache.forget());
    }

    /// The nearest built-in class among `class` and its bases.
    pub fn builtin_base(&self, class: ClassId) -> ClassId {
        self.ancestry(class).find(|&class| self[class].is_builtin).unwrap_or(ClassId::OBJECT)
    }

    fn constructor(&self, class: ClassId) -> Option<&'static Native> {
        self[self.builtin_base(class)].native?.constructor.as_ref()
    }

    /// Whether its objects are what its constructor returns, with no [`Instance`] around them.
    fn is_built_by_constructor(&self, class: ClassId) -> bool {
        self[class].is_builtin && class != ClassId::OBJECT && !self.is_exception_class(class)
    }

    /// The native to run, when that is all it takes to build an object.
    pub(super) fn sole_constructor(&self, class: ClassId) -> Option<&'static Native> {
        self.is_built_by_constructor(class).then(|| self.constructor(class))?
    }

    pub(super) fn instantiate(&mut self, class: ClassId, call: Call) -> Result {
        if self.is_built_by_constructor(class) {
            return match self.constructor(class) {
                Some(constructor) => self.run_native(constructor, call),
                None => Err(Error::type_error(format!(
                    "cannot create '{}' instances",
                    self[class].name
                ))),
            };
        }
        let init = self
            .lookup_override(class, "__init__")
            .filter(|init| !matches!(init, Value::Native(_)));
        let instance = match self.lookup_override(class, "__new__") {
            Some(new) => {
                let new = self.bind(new, None, class)?;
                self.call_on(new, Value::Class(class), call)?
            }
            None if init.is_some() && self.is_filled_by_init(class) => self.new_unfilled(class),
            None if init.is_some() => self.new_instance(class, Call::new(call.positional))?,
            None => self.new_instance(class, call)?,
        };
        if let Some(init) = init.filter(|_| self.is_instance(instance, class)) {
            let result = self.call_found(init, instance, call)?;
            self.check_init_result(result)?;
        }
        Ok(instance)
    }

    pub(super) fn check_init_result(&self, result: Value) -> Result<()> {
        if result.is_none() {
            Ok(())
        } else {
            Err(Complaint::InitReturned(self.class_of(result)).into())
        }
    }

    /// Whether the arguments are for `__init__` alone, as with a list and unlike a tuple.
    fn is_filled_by_init(&self, class: ClassId) -> bool {
        use ClassId as C;
        let immutable = [C::INT, C::FLOAT, C::STR, C::BYTES, C::TUPLE, C::FROZENSET];
        !immutable.contains(&self.builtin_base(class)) && !self.is_exception_class(class)
    }

    /// A base that cannot be built without arguments waits for `super().__init__`.
    fn new_unfilled(&mut self, class: ClassId) -> Value {
        self.new_instance(class, Call::default())
            .unwrap_or_else(|_| self.new_bare_instance(class, Value::Unbound))
    }

    /// An instance on which no `__init__` has run. `base` is unbound for a plain class.
    pub fn new_bare_instance(&mut self, class: ClassId, base: Value) -> Value {
        let instance = self.heap.add_instance(class);
        self[instance].base = base;
        self.pin(Value::Instance(instance))
    }

    /// `object.__new__(class, …)`, and the `__new__` of every built-in class.
    pub fn new_instance(&mut self, class: ClassId, call: Call) -> Result {
        let base = self.new_base(class, call)?;
        Ok(if self.is_built_by_constructor(class) {
            base
        } else {
            self.new_bare_instance(class, base)
        })
    }

    /// `object.__init__(instance, …)`, and the `__init__` of every built-in class.
    pub fn init_base(&mut self, instance: Id<Instance>, call: Call) -> Result<()> {
        let class = self[instance].class;
        let has_arguments = !call.positional.is_empty() || !call.keywords.is_empty();
        if let Some(exception) = self.state_mut::<Exception>(Value::Instance(instance)) {
            exception.args = call.positional.to_vec();
        } else if self.builtin_base(class) == ClassId::OBJECT && has_arguments {
            let message =
                "object.__init__() takes exactly one argument (the instance to initialize)";
            return Err(Error::type_error(message));
        } else if self.is_filled_by_init(class) {
            self[instance].base = self.new_base(class, call)?;
        }
        Ok(())
    }

    fn new_base(&mut self, class: ClassId, call: Call) -> Result {
        if self.is_exception_class(class) {
            if !call.keywords.is_empty() {
                let message = format!("{}() takes no keyword arguments", self[class].name);
                return Err(Error::type_error(message));
            }
            let exception = Exception { args: call.positional.to_vec(), ..Exception::default() };
            return Ok(self.new_object_of(ClassId::OBJECT, exception));
        }
        match self.constructor(class).filter(|_| self.builtin_base(class) != ClassId::OBJECT) {
            Some(constructor) => self.run_native(constructor, call),
            None if call.positional.is_empty() && call.keywords.is_empty() => Ok(Value::Unbound),
            None => Err(Complaint::NoConstructor(class).into()),
        }
    }
}
