//! Building instances: `__new__`, then `__init__`, and the built-in value inside.

use super::Vm;
use crate::runtime::{Call, ClassId, Complaint, Error, Exception, Id, Native, Result, Set, Value};

impl Vm {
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
        if let Some(metaclass) = self[class].metaclass
            && let Some(method) = self.lookup_override(metaclass, "__call__")
        {
            return self.call_found(method, Value::Class(class), call);
        }
        if call.keywords.is_empty() && self.takes_shortcuts() && self.is_plain_exception(class) {
            return Ok(self.build(|heap| heap.add_exception(class, call.positional.to_vec())));
        }
        let has_init = self.lookup_override(class, "__init__").is_some();
        let instance = match self.lookup_override(class, "__new__") {
            Some(new) => {
                let new = self.bind(new, None, class)?;
                self.call_on(new, Value::Class(class), call)?
            }
            None if has_init && self.is_filled_by_init(class) => self.new_unfilled(class),
            None if has_init => self.new_instance(class, Call::new(call.positional))?,
            None => self.new_instance(class, call)?,
        };
        if self.is_instance(instance, class)
            && let Some(init) = self.lookup_override(self.class_of(instance), "__init__")
        {
            let result = self.call_found(init, instance, call)?;
            self.check_init_result(result)?;
        }
        Ok(instance)
    }

    /// Settled here and not at start-up, where most exceptions would never serve.
    fn is_plain_exception(&mut self, class: ClassId) -> bool {
        let inherits = |name| {
            self.lookup_override(class, name) == self.lookup_override(ClassId::BASE_EXCEPTION, name)
        };
        self[class].plain_exception = self[class].plain_exception
            || (self.is_exception_class(class) && inherits("__init__") && inherits("__new__"));
        self[class].plain_exception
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
        let base = self.builtin_base(class);
        let immutable = [
            C::INT,
            C::BOOL,
            C::FLOAT,
            C::COMPLEX,
            C::STR,
            C::BYTES,
            C::TUPLE,
            C::FROZENSET,
            C::RANGE,
            C::SLICE,
            C::TYPE,
        ];
        !immutable.contains(&base)
            && self[base]
                .native
                .is_some_and(|native| native.constructor.is_some() && native.next.is_none())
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

    /// `object.__init__(object, …)`, and the `__init__` of the built-in classes that have no other.
    pub fn init_base(&mut self, object: Value, call: Call) -> Result<()> {
        let class = self.class_of(object);
        let has = |name| self.lookup_override(class, name).is_some();
        if self.is_filled_by_init(class) {
            match (object, self.new_base(class, call)?) {
                (Value::Instance(instance), base) => self[instance].base = base,
                (Value::Object(old), Value::Object(new)) => {
                    self[old].state = std::mem::replace(&mut self[new].state, Box::new(()));
                }
                _ => {}
            }
        } else if has_arguments(call)
            && (has("__init__") || !has("__new__") && self.constructor(class).is_none())
        {
            let owner = if has("__init__") { "object" } else { &self[class].name };
            return Err(Error::type_error(format!(
                "{owner}.__init__() takes exactly one argument (the instance to initialize)"
            )));
        }
        Ok(())
    }

    fn new_base(&mut self, class: ClassId, call: Call) -> Result {
        if self.is_exception_class(class) {
            let exception = Exception { args: call.positional.to_vec(), ..Exception::default() };
            return Ok(self.new_object_of(ClassId::OBJECT, exception));
        }
        let has = |class, name| self.lookup_override(class, name).is_some();
        match self.constructor(class) {
            Some(constructor) if has(self.builtin_base(class), "__init__") => {
                self.run_native(constructor, Call::default())
            }
            Some(constructor) => self.run_native(constructor, call),
            None if has_arguments(call) && has(class, "__new__") => Err(Error::type_error(
                "object.__new__() takes exactly one argument (the type to instantiate)",
            )),
            None if has_arguments(call) && !has(class, "__init__") => {
                Err(Complaint::NoConstructor(class).into())
            }
            None if let Some(names) = self.abstract_methods(class) => {
                Err(self.abstract_error(class, names))
            }
            None => Ok(Value::Unbound),
        }
    }

    /// The names of those that keep the class from having instances, if there are some.
    pub(super) fn abstract_methods(&self, class: ClassId) -> Option<Id<Set>> {
        match self[class].attributes.get("__abstractmethods__")? {
            &(Value::FrozenSet(names) | Value::Set(names)) if !self[names].is_empty() => {
                Some(names)
            }
            _ => None,
        }
    }

    #[cold]
    fn abstract_error(&self, class: ClassId, names: Id<Set>) -> Error {
        let mut names: Vec<_> = self[names].iter().filter_map(|name| self.as_str(name)).collect();
        names.sort_unstable();
        Error::type_error(format!(
            "Can't instantiate abstract class {} without an implementation for abstract method{} '{}'",
            self[class].name,
            if names.len() > 1 { "s" } else { "" },
            names.join("', '")
        ))
    }
}

fn has_arguments(call: Call) -> bool {
    !call.positional.is_empty() || !call.keywords.is_empty()
}
