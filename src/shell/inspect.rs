//! What a checker asks about a shell's variables and its last exception. It runs none of the user's code.

mod witness;

use std::collections::HashSet;
use std::sync::OnceLock;

use super::{Session, Shell};
use crate::runtime::{Exception, Fault, ModuleId, Name, Registry, Value, Vm};

pub(crate) use crate::runtime::ReachedHole;

/// Commands of the prompt that Python has too.
const SHARED_WITH_PYTHON: [&str; 3] = ["exit", "help", "quit"];

/// Who provides a name that the user has not bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fallback {
    Python,
    /// `Pile`, `taille`: CPython would raise a `NameError`.
    Product,
}

/// Where the last exception comes from.
pub(crate) struct Diagnosis {
    /// The name and the line of the innermost source.
    pub place: Option<(String, usize)>,
    /// It comes from a `raise` or an `assert`.
    pub is_deliberate: bool,
    /// It comes from something that Python has and pupitre lacks.
    pub is_unsupported: bool,
}

/// A value inside an object, known by its class.
pub(crate) struct Part {
    pub class: String,
    /// Those that the user has written in the class.
    pub attributes: Vec<String>,
}

impl Shell {
    pub(crate) fn is_bound(&self, name: &str) -> bool {
        self.variable(name).is_some()
    }

    /// Whether a call could change what `name` holds.
    pub(crate) fn holds_mutable(&self, name: &str) -> bool {
        use Value::{Class, Dict, Generator, Instance, List, Object, Set, Tuple};
        self.variable(name).is_some_and(|value| match value {
            Tuple(_) => {
                self.vm.items(value).is_some_and(|items| items.iter().any(|&item| !is_scalar(item)))
            }
            _ => matches!(
                value,
                List(_) | Dict(_) | Set(_) | Instance(_) | Object(_) | Generator(_) | Class(_)
            ),
        })
    }

    pub(crate) fn holds_module(&self, name: &str) -> bool {
        matches!(self.variable(name), Some(Value::Module(_)))
    }

    pub(crate) fn holds_dict(&self, name: &str) -> bool {
        matches!(self.variable(name), Some(Value::Dict(_)))
    }

    pub(crate) fn are_aliases(&self, first: &str, second: &str) -> bool {
        self.variable(first)
            .zip(self.variable(second))
            .is_some_and(|(first, second)| first == second)
    }

    pub(crate) fn fallback(&self, name: &str) -> Option<Fallback> {
        fallback_in(self.vm.registry(), name).filter(|_| !self.vm.is_withheld(name))
    }

    /// What `from module import *` would bind, if `module` is built in. It runs the module's code.
    pub(crate) fn exports(&mut self, module: &str) -> Option<Vec<Name>> {
        let name = self.vm.registry().module(module)?.name;
        let mark = self.vm.pin_mark();
        let module = self.vm.import(name).and_then(|it| self.vm.load_all_members(it).map(|()| it));
        self.vm.release(mark, &[]);
        let names = self.vm.globals(module.ok()?).map(|(name, _)| name);
        Some(names.filter(|name| !name.starts_with('_')).cloned().collect())
    }

    /// Whether `matplotlib` is in use, and has a function or a method of this name.
    pub(crate) fn is_of_matplotlib(&self, name: &str) -> bool {
        crate::figures::is_of_matplotlib(&self.vm, name)
    }

    pub(crate) fn diagnosis(&mut self) -> Option<Diagnosis> {
        let exception = self.vm.shared::<Session>().exception?;
        let Exception { steps, fault, unsupported, .. } = self.vm.state(exception)?;
        let place = steps
            .first()
            .map(|step| (step.code.source.name.clone(), step.code.source.line(step.span).number));
        Some(Diagnosis {
            place,
            is_deliberate: matches!(fault, Some(Fault::Raise)),
            is_unsupported: *unsupported,
        })
    }

    /// The names that the user has written in the class that `name` holds, and in its ancestors.
    pub(crate) fn own_attributes(&self, name: &str) -> Vec<String> {
        self.variable(name).map(|class| own_attributes(&self.vm, class)).unwrap_or_default()
    }

    /// The classes of the object in `name`, of its attributes, and of the items of those.
    pub(crate) fn parts(&self, name: &str) -> Option<Vec<Part>> {
        let vm = &self.vm;
        let whole @ Value::Instance(object) = self.variable(name)? else { return None };
        let fields = vm.fields(object).map(|(_, field)| field).chain([whole]);
        let items = |field| vm.items(field).into_iter().flatten().copied().chain([field]);
        let part = |value| Part {
            class: vm.type_name(value).to_owned(),
            attributes: own_attributes(vm, Value::Class(vm.class_of(value))),
        };
        Some(fields.flat_map(items).map(part).collect())
    }

    /// Each variable that holds an instance, with what `object.__repr__` gives for it.
    pub(crate) fn addresses(&self) -> impl Iterator<Item = (&str, String)> {
        let variables = self.vm.globals(ModuleId::MAIN);
        let objects = variables.filter(|(_, value)| matches!(value, Value::Instance(_)));
        objects.map(|(name, object)| (&**name, self.vm.default_repr(object)))
    }

    /// A measure of all that has run, which does not depend on the machine.
    pub(crate) fn work_done(&self) -> i64 {
        self.vm.work_done()
    }

    fn variable(&self, name: &str) -> Option<Value> {
        self.vm.global(self.vm.settings.namespace, name)
    }
}

pub(super) fn fallback_in(registry: &'static Registry, name: &str) -> Option<Fallback> {
    let builtin = registry.builtin(name)?;
    let is_product = (builtin.as_verb().is_some() || product_names(registry).contains(name))
        && !SHARED_WITH_PYTHON.contains(&name);
    Some(if is_product { Fallback::Product } else { Fallback::Python })
}

pub(super) fn own_attributes(vm: &Vm, class: Value) -> Vec<String> {
    let Value::Class(class) = class else { return Vec::new() };
    let written = vm.ancestry(class).filter(|&class| !vm[class].is_builtin());
    written.flat_map(|class| vm[class].attributes()).map(|(name, _)| name.to_string()).collect()
}

fn is_scalar(value: Value) -> bool {
    use Value::{BigInt, False, Float, Int, None, Str, True};
    matches!(value, None | False | True | Int(_) | BigInt(_) | Float(_) | Str(_))
}

/// The names of the packages that help presents to pupils.
pub(super) fn product_names(registry: &'static Registry) -> &'static HashSet<&'static str> {
    static NAMES: OnceLock<HashSet<&str>> = OnceLock::new();
    NAMES.get_or_init(|| {
        let mut names = HashSet::new();
        for package in registry.packages().filter(|package| package.title.is_some()) {
            names.extend(
                package.functions.iter().copied().flatten().flat_map(|native| native.names()),
            );
            names.extend(package.classes.iter().map(|class| class.name));
            names.extend(package.constants.iter().map(|constant| constant.name));
        }
        names.retain(|name| !SHARED_WITH_PYTHON.contains(name));
        names
    })
}
