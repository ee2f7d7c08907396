//! What a front end is handed, to start shells of its own without knowing what they are made of.

use std::sync::Arc;

use super::inspect::product_names;
use super::{Host, Shell, Stream};
use crate::platform::Platform;
use crate::runtime::{Builtin, Registry, State, Tracer, Vm};

/// The built-in names of the language, and the computer underneath.
#[derive(Clone)]
pub struct Edition {
    pub(super) registry: &'static Registry,
    pub(crate) platform: Arc<dyn Platform>,
}

/// How a shell keeps its edition within reach of its natives.
#[derive(Default)]
struct Handed(Option<Edition>);

impl State for Handed {
    fn trace(&self, _: &mut Tracer) {}
}

impl Edition {
    pub(crate) fn new(registry: &'static Registry, platform: Arc<dyn Platform>) -> Self {
        Self { registry, platform }
    }

    pub(super) fn of(vm: &mut Vm) -> Self {
        vm.shared::<Handed>().0.clone().expect("every shell comes from an edition")
    }

    pub fn shell(&self, host: impl Host) -> Shell {
        let mut vm = Vm::new(self.registry, Box::new(host));
        *vm.shared() = Handed(Some(self.clone()));
        Shell { vm }
    }

    /// A shell that is not meant to run anything, but to read code.
    pub(crate) fn mute_shell(&self) -> Shell {
        self.shell(Mute)
    }

    /// The classes, functions and constants that pupitre adds to Python.
    pub(crate) fn product_names(&self) -> impl Iterator<Item = &'static str> {
        product_names(self.registry).iter().copied()
    }

    pub(crate) fn builtin_names(&self) -> impl Iterator<Item = &'static str> {
        self.registry.builtins().map(|(name, _)| name)
    }

    /// The methods that can be called as functions, such as `enfiler`.
    pub(crate) fn method_verbs(&self) -> impl Iterator<Item = &'static str> {
        let builtins = self.registry.builtins();
        builtins.filter_map(|(name, builtin)| matches!(builtin, Builtin::Verb(_)).then_some(name))
    }

    /// Each built-in module, with the names that it defines in Rust.
    pub(crate) fn modules(&self) -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
        let modules = self.registry.modules();
        modules.map(|module| (module.name, module.members().map(|(name, _)| name).collect()))
    }

    /// Whether the built-in class of this name has this method.
    pub(crate) fn class_has(&self, class: &str, method: &str) -> bool {
        let Some(Builtin::Class(native)) = self.registry.builtin(class) else { return false };
        let vm = &mut self.mute_shell().vm;
        let class = vm.class(native);
        vm.lookup(class, method).is_some()
    }
}

impl Shell {
    pub(crate) fn builtin(&self, name: &str) -> Option<BuiltinKind> {
        self.vm.registry().builtin(name).map(BuiltinKind::of)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BuiltinKind {
    Function,
    /// A method that can be called as a function.
    Verb,
    Class,
    Constant,
}

impl BuiltinKind {
    fn of(builtin: Builtin) -> Self {
        match builtin {
            Builtin::Function(_) => Self::Function,
            Builtin::Verb(_) => Self::Verb,
            Builtin::Class(_) | Builtin::Exception(_) => Self::Class,
            Builtin::Constant(_) => Self::Constant,
        }
    }
}

struct Mute;

impl Host for Mute {
    fn write(&mut self, _: Stream, _: &str) -> std::io::Result<()> {
        Ok(())
    }
}
