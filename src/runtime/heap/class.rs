//! Classes, their instances, and the search for a name among their ancestors.

use std::borrow::Cow;
use std::cell::RefCell;
use std::hint::cold_path;
use std::ops::{Index, IndexMut};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Collectable, Function, Heap, Spares, Tracer, VALUE_BYTES, buffer_bytes};
use crate::runtime::{Id, Name, Native, NativeClass, Value};

/// How many lookups a class remembers.
const RESOLVED_NAMES: usize = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ClassId(pub(in crate::runtime) usize);

impl ClassId {
    /// `==`, for constants.
    pub const fn is(self, other: Self) -> bool {
        self.0 == other.0
    }
}

#[derive(Default)]
pub struct Class {
    pub name: Cow<'static, str>,
    /// `Outer.Inner`, if that is more than the name.
    pub qualified_name: Option<Name>,
    /// `builtins`, `__main__`…
    pub module: Cow<'static, str>,
    /// Among its bases, the first of those that decide what is inside an instance.
    pub base: Option<ClassId>,
    pub bases: SmallVec<[ClassId; 2]>,
    /// Its own class, if that is not `type`. Heirs inherit it. Only built-in modules give one.
    pub metaclass: Option<ClassId>,
    /// Itself, then its ancestors in the order in which names are looked for.
    pub(in crate::runtime) mro: SmallVec<[ClassId; 4]>,
    /// The names that its `__slots__` gives.
    pub(in crate::runtime) slots: Option<Box<[Name]>>,
    pub(in crate::runtime) subclasses: Vec<ClassId>,
    /// The Rust side of a built-in class.
    pub native: Option<&'static NativeClass>,
    /// Changed through `Vm::set_attr`, which keeps the caches right.
    pub(in crate::runtime) attributes: IndexMap<Name, Value, FxBuildHasher>,
    /// Every attribute that an instance has had. Its rank here is its slot there.
    pub(in crate::runtime) layout: IndexSet<Name, FxBuildHasher>,
    /// The outcome of past lookups, unbound for a name that is missing.
    pub(in crate::runtime) resolved: RefCell<FxHashMap<Name, Value>>,
    /// The places, in their arena, of the codes whose caches depend on it.
    pub(in crate::runtime) dependents: FxHashSet<usize>,
    pub(in crate::runtime) is_builtin: bool,
    /// The `__init__` to run, when that is all it takes to build an instance.
    pub(in crate::runtime) plain_init: Option<Id<Function>>,
    /// Whether an instance is known to be an exception that only keeps its arguments.
    pub(in crate::runtime) plain_exception: bool,
    /// Whether instances are hashed and compared by identity.
    pub(in crate::runtime) plain_identity: bool,
    /// Whether instances are indexed, searched and iterated as the value inside them is.
    pub(in crate::runtime) plain_container: bool,
    /// Whether instances are always true.
    pub(in crate::runtime) plain_truth: bool,
}

impl Class {
    /// What a class written in Python defines itself, in order.
    pub fn attributes(&self) -> impl Iterator<Item = (&Name, Value)> {
        self.attributes.iter().map(|(name, &value)| (name, value))
    }

    pub fn subclasses(&self) -> &[ClassId] {
        &self.subclasses
    }

    pub fn is_builtin(&self) -> bool {
        self.is_builtin
    }

    pub fn qualified_name(&self) -> &str {
        self.qualified_name.as_deref().unwrap_or(&self.name)
    }

    /// `int`, `__main__.Point`.
    pub fn full_name(&self) -> String {
        match &*self.module {
            "builtins" => self.qualified_name().to_owned(),
            module => format!("{module}.{}", self.qualified_name()),
        }
    }

    #[inline]
    fn own(&self, name: &str) -> Option<Value> {
        self.attributes.get(name).copied().or_else(|| self.native?.member(name))
    }

    pub(super) fn trace(&self, tracer: &mut Tracer) {
        tracer.bytes += size_of::<Self>()
            + (self.attributes.len() + self.layout.len() + self.resolved.borrow().len()) * 64;
        tracer.visit_all(self.attributes.values());
    }
}

/// Where a class attribute is: in which class, and at which rank there.
#[derive(Clone, Copy)]
pub struct Shared {
    holder: u32,
    rank: u32,
}

/// Such a class attribute may be replaced by another with no notice, so no lookup remembers it.
#[inline(always)]
fn is_counter(value: Value) -> bool {
    matches!(value, Value::Int(_) | Value::Float(_))
}

/// How many attributes an instance holds without a buffer: enough for a tree's node.
const NEAR_SLOTS: usize = 3;

#[derive(Default)]
#[repr(C)] // The class is read with each attribute: they had better share a line of the cache.
pub struct Instance {
    pub class: ClassId,
    near: [Value; NEAR_SLOTS],
    far: Box<[Value]>,
    /// The list, `Pile` or exception inside an instance of a subclass of one. Else unbound.
    pub base: Value,
}

impl Instance {
    #[inline(always)]
    pub(in crate::runtime) fn slot(&self, slot: usize) -> Option<&Value> {
        if slot < NEAR_SLOTS {
            return self.near.get(slot);
        }
        cold_path();
        self.far.get(slot - NEAR_SLOTS)
    }

    #[inline(always)]
    pub(in crate::runtime) fn slot_mut(&mut self, slot: usize) -> Option<&mut Value> {
        if slot < NEAR_SLOTS {
            return self.near.get_mut(slot);
        }
        cold_path();
        self.far.get_mut(slot - NEAR_SLOTS)
    }

    fn slots(&self) -> impl Iterator<Item = &Value> {
        self.near.iter().chain(&self.far)
    }
}

impl Heap {
    #[inline(always)]
    pub fn class_of(&self, value: Value) -> ClassId {
        match value {
            Value::Instance(id) => self[id].class,
            Value::Object(id) => self[id].class,
            Value::Unbound | Value::None => ClassId::NONE,
            Value::False | Value::True => ClassId::BOOL,
            Value::Ellipsis => ClassId::ELLIPSIS,
            Value::NotImplemented => ClassId::NOT_IMPLEMENTED,
            Value::Int(_) | Value::BigInt(_) => ClassId::INT,
            Value::Float(_) => ClassId::FLOAT,
            Value::Native(native) => native.class(),
            Value::Verb(_) => ClassId::BUILTIN_FUNCTION,
            Value::Property(_) => ClassId::GETSET,
            Value::Class(id) => self[id].metaclass.unwrap_or(ClassId::TYPE),
            Value::Module(_) => ClassId::MODULE,
            Value::Str(_) => ClassId::STR,
            Value::Bytes(_) => ClassId::BYTES,
            Value::Range(_) => ClassId::RANGE,
            Value::List(_) => ClassId::LIST,
            Value::Tuple(_) => ClassId::TUPLE,
            Value::Dict(_) => ClassId::DICT,
            Value::Set(_) => ClassId::SET,
            Value::FrozenSet(_) => ClassId::FROZENSET,
            Value::Function(_) => ClassId::FUNCTION,
            Value::Bound(id) if let Value::Native(native) = self[id].function => {
                native.class_once_bound()
            }
            Value::Bound(_) => ClassId::METHOD,
            Value::Generator(_) => ClassId::GENERATOR,
            Value::Cell(_) => ClassId::OBJECT,
        }
    }

    pub fn type_name(&self, value: Value) -> &str {
        &self[self.class_of(value)].name
    }

    /// A class, then its ancestors up to `object`, in Python's method resolution order.
    #[inline]
    pub fn ancestry(&self, class: ClassId) -> impl Iterator<Item = ClassId> {
        self[class].mro.iter().copied()
    }

    #[inline]
    pub fn is_subclass(&self, class: ClassId, ancestor: ClassId) -> bool {
        self.ancestry(class).any(|class| class == ancestor)
    }

    #[inline]
    pub fn is_instance(&self, value: Value, class: ClassId) -> bool {
        self.is_subclass(self.class_of(value), class)
    }

    /// What a class or one of its bases defines under `name`, not yet bound. Runs no Python code.
    pub fn lookup(&self, class: ClassId, name: &str) -> Option<Value> {
        if let Some(&found) = self[class].resolved.borrow().get(name) {
            return found.bound();
        }
        let found = self.ancestry(class).find_map(|class| self[class].own(name));
        let mut resolved = self[class].resolved.borrow_mut();
        if resolved.len() < RESOLVED_NAMES && !found.is_some_and(is_counter) {
            resolved.insert(name.into(), found.unwrap_or_default());
        }
        found
    }

    /// Where [`lookup`](Self::lookup) finds a name, if that is in a class written in Python.
    pub(in crate::runtime) fn shared_attribute(
        &self,
        class: ClassId,
        name: &str,
    ) -> Option<Shared> {
        let holder = self.ancestry(class).find(|&class| self[class].own(name).is_some())?;
        let rank = self[holder].attributes.get_index_of(name)?;
        Some(Shared { holder: holder.0 as u32, rank: rank as u32 })
    }

    #[inline(always)]
    pub(in crate::runtime) fn shared_value(
        &self,
        Shared { holder, rank }: Shared,
    ) -> Option<Value> {
        Some(*self.classes.get(holder as usize)?.attributes.get_index(rank as usize)?.1)
    }

    #[inline]
    pub(in crate::runtime) fn replace_shared_number(
        &mut self,
        Shared { holder, rank }: Shared,
        number: Value,
    ) -> Option<()> {
        let attributes = &mut self.classes.get_mut(holder as usize)?.attributes;
        let (_, place) = attributes.get_index_mut(rank as usize)?;
        (is_counter(*place) && is_counter(number)).then(|| *place = number)
    }

    /// The class that `Vm::class` gives, if it has been asked for.
    #[inline]
    pub fn known_class(&self, native: &'static NativeClass) -> Option<ClassId> {
        self.native_classes.get(&std::ptr::from_ref(native).addr()).copied()
    }

    /// As [`lookup`](Self::lookup), among the ancestors of `class` that come after `passed`.
    pub fn lookup_after(&self, class: ClassId, passed: ClassId, name: &str) -> Option<Value> {
        let mro = &self[class].mro;
        let rest = &mro[mro.iter().position(|&class| class == passed)? + 1..];
        match *rest.first()? {
            next if self[next].mro.len() == rest.len() => self.lookup(next, name),
            _ => rest.iter().find_map(|&class| self[class].own(name)),
        }
    }

    /// The built-in class that has this method.
    pub fn owner_of(&self, method: &'static Native) -> Option<ClassId> {
        let has = |class: &Class| {
            class.native.is_some_and(|native| native.all_methods().any(|own| own == method))
        };
        method.owner.or_else(|| self.classes.iter().position(has).map(ClassId))
    }

    /// As [`lookup`](Self::lookup), without what every object inherits from `object`.
    #[inline(always)]
    pub fn lookup_override(&self, class: ClassId, name: &'static str) -> Option<Value> {
        self.overrides.get(class, name, || {
            let mut below_object =
                self.ancestry(class).take_while(|&class| class != ClassId::OBJECT);
            below_object.find_map(|class| self[class].own(name))
        })
    }

    /// The dict or tuple inside an instance of a subclass that leaves its protocols alone.
    #[inline]
    pub fn plain_container(&self, instance: Id<Instance>) -> Option<Value> {
        self[instance].base.bound().filter(|_| self[self[instance].class].plain_container)
    }

    /// As [`items`](Self::items), also for a named tuple and its like.
    #[inline(always)]
    pub fn plain_items(&self, value: Value) -> Option<&[Value]> {
        match value {
            Value::Instance(instance) => self.items(self.plain_container(instance)?),
            _ => self.items(value),
        }
    }

    /// The built-in value inside an instance of a subclass of its type; any other value as it is.
    #[inline(always)]
    pub fn unwrapped(&self, value: Value) -> Value {
        match value {
            Value::Instance(id) => self[id].base.bound().unwrap_or(value),
            _ => value,
        }
    }

    /// Reads these values, which are soon to be used. Fetched together, they cost one wait for the
    /// memory and not one each.
    #[inline]
    pub fn warm(&self, values: impl Iterator<Item = Value>) {
        let glance = |value| match value {
            Value::Instance(id) => self[id].class.0 + usize::from(self[id].near[1].is_unbound()),
            _ => 0,
        };
        std::hint::black_box(values.map(glance).sum::<usize>());
    }

    /// The attributes that an instance holds itself. Runs no Python code.
    pub fn fields(&self, instance: Id<Instance>) -> impl Iterator<Item = (&Name, Value)> {
        let named = self[self[instance].class].layout.iter().zip(self[instance].slots());
        named.filter_map(|(name, value)| Some((name, value.bound()?)))
    }

    pub fn field(&self, instance: Id<Instance>, name: &str) -> Option<Value> {
        let instance = &self[instance];
        instance.slot(self[instance.class].layout.get_index_of(name)?)?.bound()
    }

    #[inline(always)]
    pub fn add_instance(&mut self, class: ClassId) -> Id<Instance> {
        // A class whose instances each have their own names must not make them all large.
        const EXPECTED_SLOTS: usize = 32;
        let far = self[class].layout.len().min(EXPECTED_SLOTS).saturating_sub(NEAR_SLOTS);
        self.charge(size_of::<Instance>() + buffer_bytes(far * VALUE_BYTES));
        // A dead instance has given up its buffer.
        let (id, instance) = self.instances.vacancy(Instance::default);
        (instance.class, instance.base, instance.near) =
            (class, Value::Unbound, Default::default());
        if far > 0 {
            let mut slots = self.spares.take(far);
            slots.resize(far, Value::Unbound);
            instance.far = slots.into_boxed_slice();
        }
        id
    }

    /// Stores in a slot that the instance may not have yet, and returns what was there.
    pub(in crate::runtime) fn replace_slot(
        &mut self,
        instance: Id<Instance>,
        slot: usize,
        value: Value,
    ) -> Value {
        if let Some(place) = self[instance].slot_mut(slot) {
            return std::mem::replace(place, value);
        }
        let mut far = std::mem::take(&mut self[instance].far).into_vec();
        let count = (slot - NEAR_SLOTS + 1).max(2 * far.len());
        self.charge((count - far.len()) * VALUE_BYTES);
        far.resize(count, Value::Unbound);
        far[slot - NEAR_SLOTS] = value;
        self[instance].far = far.into_boxed_slice();
        Value::Unbound
    }
}

impl Collectable for Instance {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.base);
        tracer.visit_all(self.slots());
    }

    fn bytes(&self) -> usize {
        buffer_bytes(size_of_val(&*self.far))
    }

    #[inline(always)]
    fn clear(&mut self, spares: &mut Spares) {
        if !self.far.is_empty() {
            spares.give(std::mem::take(&mut self.far).into_vec());
        }
    }
}

impl Index<ClassId> for Heap {
    type Output = Class;

    #[inline(always)]
    fn index(&self, id: ClassId) -> &Class {
        &self.classes[id.0]
    }
}

impl IndexMut<ClassId> for Heap {
    fn index_mut(&mut self, id: ClassId) -> &mut Class {
        self.has_changed_tables = true;
        &mut self.classes[id.0]
    }
}
