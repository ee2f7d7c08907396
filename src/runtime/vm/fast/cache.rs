//! Where an op last found its attribute or its method.

use std::cell::{Cell, OnceCell};

use crate::runtime::heap::{Linked, Shared};
use crate::runtime::value::ShortId;
use crate::runtime::{ClassId, Function, Heap, Id, ModuleId, Object, Value};

/// What was found holds for the objects of one class, for one class, or for one module.
#[derive(Clone, Copy, PartialEq)]
pub struct Owner(u32);

impl Owner {
    const NOBODY: Self = Self(u32::MAX);
    const GIVEN_UP: Self = Self(u32::MAX - 1);
    const CLASSES: u32 = 1 << 30;
    const MODULES: u32 = 1 << 31;

    #[inline(always)]
    pub fn objects_of(class: ClassId) -> Self {
        Self(class.0 as u32)
    }

    #[inline(always)]
    pub fn of(heap: &Heap, object: Value) -> Self {
        match object {
            Value::Class(class) => Self(class.0 as u32 | Self::CLASSES),
            Value::Module(module) => Self(module.0 as u32 | Self::MODULES),
            _ => Self::objects_of(heap.class_of(object)),
        }
    }
}

/// The values in it are kept alive by their class, any change to which empties its caches.
#[derive(Clone, Copy)]
pub enum Found {
    /// It takes the object as its first argument.
    Method(Value),
    /// A slot of the instance.
    Field(u32),
    /// A slot of the globals.
    Variable(u32),
    /// It is read afresh each time, since a counter kept in a class changes often.
    Shared(Shared),
    /// A property, a static method or a class method.
    Descriptor(Id<Object>),
    /// What an import gives each time.
    Module(ModuleId),
    /// What `super()` finds in a method of the class `passed`.
    Inherited { passed: u32, method: ShortId<Function> },
}

pub struct Cache {
    owner: Cell<Owner>,
    found: Cell<Found>,
    code: Cell<ShortId<Linked>>,
}

impl Default for Cache {
    fn default() -> Self {
        let code = Cell::new(Id::new(0).into());
        Self { owner: Owner::NOBODY.into(), found: Found::Field(0).into(), code }
    }
}

impl Cache {
    #[inline(always)]
    pub fn found(&self, owner: Owner) -> Option<Found> {
        (self.owner.get() == owner).then(|| self.found.get())
    }

    #[inline(always)]
    pub fn field(&self, class: ClassId) -> Option<usize> {
        let Found::Field(slot) = self.found(Owner::objects_of(class))? else { return None };
        Some(slot as usize)
    }

    #[inline(always)]
    pub fn method(&self, class: ClassId) -> Option<Value> {
        let Found::Method(method) = self.found(Owner::objects_of(class))? else { return None };
        Some(method)
    }

    /// What it held for another owner goes to `overflow`.
    pub fn remember(&self, owner: Owner, found: Found, overflow: &Overflow) {
        let (former, former_found) = (self.owner.replace(owner), self.found.replace(found));
        if former != owner && former != Owner::NOBODY {
            let way = &overflow.0.get_or_init(Box::default)[former.0 as usize % WAYS];
            way.owner.set(former);
            way.found.set(former_found);
        }
    }

    /// The code that a call op entered last. Only a guess, to be checked.
    #[inline(always)]
    pub fn expected_code(&self) -> Id<Linked> {
        self.code.get().into()
    }

    #[inline(always)]
    pub fn expect_code(&self, code: Id<Linked>) {
        self.code.set(code.into());
    }

    /// For an op that only offers a shortcut: it has proved a detour here.
    pub fn give_up(&self) {
        self.owner.set(Owner::GIVEN_UP);
    }

    #[inline(always)]
    pub fn has_given_up(&self) -> bool {
        self.owner.get() == Owner::GIVEN_UP
    }

    fn forget(&self, class: ClassId) {
        if self.owner.get().0 & !Owner::CLASSES == class.0 as u32 {
            self.owner.set(Owner::NOBODY);
        }
    }
}

/// Classes are numbered in turn, so a family of this size has no two members in one way.
const WAYS: usize = 16;

/// What a site has found for owners other than the latest, if it has met several.
#[derive(Default)]
pub struct Overflow(OnceCell<Box<[Cache; WAYS]>>);

impl Overflow {
    #[inline(always)]
    pub fn found(&self, owner: Owner) -> Option<Found> {
        self.0.get()?[owner.0 as usize % WAYS].found(owner)
    }
}

impl Linked {
    /// Empties the caches that depend on a class.
    pub(in crate::runtime) fn forget(&self, class: ClassId) {
        let others = self.overflows.iter().filter_map(|overflow| overflow.0.get());
        let caches = self.ops.iter().map(|instruction| &instruction.cache);
        caches.chain(others.flat_map(|ways| &**ways)).for_each(|cache| cache.forget(class));
    }
}
