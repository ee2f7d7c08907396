//! Modules and their variables. Every global of every module is one slot of a single table.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Vm;
use crate::compile::GlobalId;
use crate::runtime::{Builtin, ClassId, Complaint, Error, Name, NativeModule, Result, Value};
use crate::source::SourceFile;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModuleId(pub(in crate::runtime) usize);

impl ModuleId {
    pub const MAIN: Self = Self(0);
}

pub struct Module {
    pub name: Name,
    pub native: Option<&'static NativeModule>,
    /// What it was read from, if that is a file of the user's.
    pub file: Option<Rc<SourceFile>>,
    slots: IndexMap<Name, GlobalId, FxBuildHasher>,
}

pub struct Global {
    pub value: Value,
    /// What the name means while it is unbound, once that has been looked up.
    pub builtin: Value,
    pub name: Name,
}

impl Vm {
    /// An empty namespace, which `import` does not know.
    pub fn new_module(&mut self, name: &str) -> ModuleId {
        let module = ModuleId(self.modules.len());
        self.modules.push(Module {
            name: name.into(),
            native: None,
            file: None,
            slots: IndexMap::default(),
        });
        let name = self.new_str(name);
        self.set_global(module, "__name__", name);
        self.set_global(module, "__doc__", Value::None);
        module
    }

    pub fn module_name(&self, module: ModuleId) -> &Name {
        &self.modules[module.0].name
    }

    pub fn native_module(&self, module: ModuleId) -> Option<&'static NativeModule> {
        self.modules[module.0].native
    }

    /// Whether a built-in module defines the class, in Rust or in Python.
    pub fn is_of_built_in_module(&self, class: ClassId) -> bool {
        self.registry.module(&self[class].module).is_some()
            && self.imported(&self[class].module).is_none_or(|it| self.native_module(it).is_some())
    }

    /// The variables of a module, without the members of a native one that nobody has asked for.
    pub fn globals(&self, module: ModuleId) -> impl Iterator<Item = (&Name, Value)> {
        let slots = self.modules[module.0].slots.iter();
        slots.filter_map(|(name, id)| Some((name, self.globals[id.0 as usize].value.bound()?)))
    }

    pub fn global(&self, module: ModuleId, name: &str) -> Option<Value> {
        self.globals[self.existing_slot(module, name)?.0 as usize].value.bound()
    }

    /// [`Value::Unbound`] deletes the variable.
    pub fn set_global(&mut self, module: ModuleId, name: &str, value: Value) {
        let slot = self.slot(module, name);
        self.globals[slot.0 as usize].value = value;
    }

    /// Makes `name` one variable in both modules, for the code that is compiled from now on.
    pub fn share_global(&mut self, name: &str, from: ModuleId, to: ModuleId) {
        let slot = self.slot(from, name);
        self.modules[to.0].slots.insert(name.into(), slot);
    }

    pub(super) fn existing_slot(&self, module: ModuleId, name: &str) -> Option<GlobalId> {
        self.modules[module.0].slots.get(name).copied()
    }

    pub(in crate::runtime) fn slot(&mut self, module: ModuleId, name: &str) -> GlobalId {
        let slots = &mut self.modules[module.0].slots;
        if let Some(&slot) = slots.get(name) {
            return slot;
        }
        let (slot, name) = (GlobalId(self.globals.len() as u32), Name::from(name));
        slots.insert(Name::clone(&name), slot);
        self.globals.push(Global { value: Value::Unbound, builtin: Value::Unbound, name });
        slot
    }

    /// A variable of a module, or a member of its declaration.
    pub fn module_member(&mut self, module: ModuleId, name: &str) -> Result<Option<Value>> {
        if let Some(value) = self.global(module, name) {
            return Ok(Some(value));
        }
        let declared = self
            .native_module(module)
            .and_then(|native| native.members().find(|&(member, _)| member == name));
        let Some((_, member)) = declared else { return Ok(None) };
        let value = self.builtin_value(member)?;
        self.set_global(module, name, value);
        Ok(Some(value))
    }

    /// Makes [`globals`](Self::globals) complete for a native module.
    pub fn load_all_members(&mut self, module: ModuleId) -> Result<()> {
        let members = self.native_module(module).into_iter().flat_map(NativeModule::members);
        members.into_iter().try_for_each(|(name, _)| self.module_member(module, name).map(drop))
    }

    pub fn builtin_value(&mut self, builtin: Builtin) -> Result {
        Ok(match builtin {
            Builtin::Function(native) => Value::Native(native),
            Builtin::Verb(native) => Value::Verb(native),
            Builtin::Class(class) => Value::Class(self.class(class)),
            Builtin::Exception(class) => Value::Class(class),
            Builtin::Constant(constant) => (constant.build)(self)?,
        })
    }

    /// Takes a built-in name or a native module away, so that it cannot stand in for the user's own definition.
    pub fn withhold(&mut self, name: &str) {
        self.withheld.insert(name.into());
        for global in self.globals.iter_mut().filter(|global| &*global.name == name) {
            global.builtin = Value::Unbound;
        }
    }

    pub fn is_withheld(&self, name: &str) -> bool {
        self.withheld.contains(name)
    }

    pub(super) fn load_global(&mut self, module: ModuleId, slot: GlobalId) -> Result {
        let Global { value, builtin, name } = &self.globals[slot.0 as usize];
        if let Some(value) = value.bound().or(builtin.bound()) {
            return Ok(value);
        }
        let name = Name::clone(name);
        if let Some(member) = self.module_member(module, &name)? {
            return Ok(member);
        }
        let found = self
            .registry
            .builtin(&name)
            .filter(|_| self.native_module(module).is_some() || !self.is_withheld(&name));
        let builtin = self.builtin_value(found.ok_or_else(|| self.name_error(&name))?)?;
        self.globals[slot.0 as usize].builtin = builtin;
        Ok(builtin)
    }

    pub(super) fn delete_global(&mut self, slot: GlobalId) -> Result<()> {
        let deleted = std::mem::take(&mut self.globals[slot.0 as usize].value);
        deleted
            .bound()
            .map(drop)
            .ok_or_else(|| self.name_error(&self.globals[slot.0 as usize].name))
    }

    fn name_error(&self, name: &str) -> Error {
        let error = Error::from(Complaint::Undefined(name.into()));
        if self.registry.packages().any(|package| package.absent.contains(&name)) {
            return error.not_their_fault().with_hint(format!("pupitre n'a pas {name}."));
        }
        error
    }

    /// As in CPython, `_` is a built-in: a variable of that name hides it.
    pub(super) fn set_last_echoed(&mut self, module: ModuleId, value: Value) {
        let slot = self.slot(module, "_");
        self.globals[slot.0 as usize].builtin = value;
    }
}
