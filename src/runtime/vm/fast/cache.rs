//! Where an op last found its attribute or its method.

use std::cell::Cell;

use crate::runtime::heap::Linked;
use crate::runtime::{ClassId, Id, ModuleId, Value};

/// What was found holds for the objects of one class, or for one module.
#[derive(Clone, Copy, PartialEq)]
pub struct Owner(u32);

impl Owner {
    const NOBODY: Self = Self(u32::MAX);
    const MODULES: u32 = 1 << 31;
}

impl From<ClassId> for Owner {
    #[inline(always)]
    fn from(class: ClassId) -> Self {
        Self(class.0 as u32)
    }
}

impl From<ModuleId> for Owner {
    #[inline(always)]
    fn from(module: ModuleId) -> Self {
        Self(module.0 as u32 | Self::MODULES)
    }
}

pub struct Cache {
    owner: Cell<Owner>,
    /// A slot of the instance or of the globals.
    slot: Cell<u32>,
    /// Kept alive by its class, any change to which empties the caches.
    method: Cell<Value>,
}

impl Cache {
    pub fn empty() -> Self {
        Self { owner: Owner::NOBODY.into(), slot: 0.into(), method: Cell::default() }
    }

    #[inline(always)]
    pub fn slot(&self, owner: impl Into<Owner>) -> Option<usize> {
        (self.owner.get() == owner.into()).then(|| self.slot.get() as usize)
    }

    #[inline(always)]
    pub fn method(&self, class: ClassId) -> Option<Value> {
        (self.owner.get() == class.into()).then(|| self.method.get())
    }

    pub fn remember_slot(&self, owner: impl Into<Owner>, slot: usize) {
        self.owner.set(owner.into());
        self.slot.set(slot as u32);
    }

    pub fn remember_method(&self, class: ClassId, method: Value) {
        self.owner.set(class.into());
        self.method.set(method);
    }

    /// The code that a call op entered last. Only a guess, to be checked.
    #[inline(always)]
    pub fn expected_code(&self) -> Id<Linked> {
        Id::new(self.slot.get() as usize)
    }

    #[inline(always)]
    pub fn expect_code(&self, code: Id<Linked>) {
        self.slot.set(code.0 as u32);
    }

    pub fn forget(&self) {
        self.owner.set(Owner::NOBODY);
    }
}
